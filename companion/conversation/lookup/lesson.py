"""The page "Learn a game", and a game's lesson, which is read one card at a time."""

from functools import partial
from itertools import product

from companion.conversation.lookup.lesson_cards import GUIDES, lesson_cards
from companion.conversation.page import Choice, Controls, Headline, Question
from companion.conversation.place import BaseDevice, Place
from companion.core.blocks import Block, Item, Items, Section, SideBySide
from companion.games import GAMES


class LearnPlace(Place):
    NAME = "learn"
    CONTROLS = Controls(
        help="Read a game's lesson, or lay out its pieces step by step. Neither starts a game.",
        keys={f"{place} {key}": str(at) for at, (key, place) in enumerate(product(GAMES, GUIDES), 1)},
    )

    def headline(self) -> Headline:
        return Headline("Learn a game")

    def blocks(self) -> list[Block]:
        return [SideBySide([_poster(key) for key in GAMES])]

    def commands(self) -> list[Choice]:
        guides = [
            Choice(f"{place} {key}", guide.label, partial(self.device.show, place, game=key))
            for key, (place, guide) in product(GAMES, GUIDES.items())
        ]
        return [*super().commands(), *guides]

    def question(self) -> Question:
        return Question("Which game is on the table?", [Choice("back", "Back", self.leave, needs_laptop=True)])


def _poster(game: str) -> Section:
    items = [Item(guide.label, note=guide.summary, choice=f"{place} {game}") for place, guide in GUIDES.items()]
    return Section(GAMES[game].title, [Items(items)], look="poster", game=game)


class LessonPlace(Place):
    NAME = "lesson"
    CONTROLS = Controls(
        help="Enter shows the next card, and Esc the one before. The lesson changes nothing in your game.",
        keys={"skip": "s", "television": "t"},
        phone_foot=("skip", "television"),
    )

    def __init__(self, device: BaseDevice, game: str) -> None:
        super().__init__(device)
        self.rule = (game, "")
        self._game = game
        self._cards = lesson_cards(game)
        self._at = 0

    def headline(self) -> Headline:
        return Headline(f"How to play {GAMES[self._game].title}", mood=self._game)

    def blocks(self) -> list[Block]:
        card = self._cards[self._at]
        return [Section(card.title, card.blocks, look="poster", game=self._game)]

    def question(self) -> Question:
        choices = [Choice("back", "Back", self.went_back)] if self._at else []
        if self._at + 1 < len(self._cards):
            choices += [Choice("next", "Next", partial(self._turn, 1)), Choice("skip", "Skip the lesson", self.leave)]
        else:
            choices.append(Choice("next", "Done", self.leave))
        prompt = f"Card {self._at + 1} of {len(self._cards)}"
        return Question(prompt, choices, topic="lesson", default="next", has_step_back=self._at > 0)

    def went_back(self) -> None:
        if self._at:
            self._turn(-1)
        else:
            self.leave()

    def _turn(self, step: int) -> None:
        self._at += step
