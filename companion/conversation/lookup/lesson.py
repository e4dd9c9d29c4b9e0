"""The page "Learn a game", and a game's lesson, which is read one card at a time."""

from functools import partial
from itertools import product

from companion.conversation.lookup.lesson_cards import GUIDES, lesson_cards
from companion.conversation.page import Choice, Controls, Headline, Question
from companion.conversation.place import BaseDevice, Place
from companion.conversation.start.first_game import FirstGameOffer
from companion.core.blocks import Block, Item, Items, Section, SideBySide
from companion.core.setup_changes import has_fixed_seats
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
        return [
            *super().commands(),
            *(guide_choice(self.device, game, place) for game, place in product(GAMES, GUIDES)),
        ]

    def question(self) -> Question:
        return Question("Which game is on the table?", [Choice("back", "Back", self.leave, needs_laptop=True)])


def guide_choice(device: BaseDevice, game: str, place: str) -> Choice:
    """Return the choice that opens a game's guide. A set-up checklist is that of the open game, if it is this one."""

    def show() -> None:
        shared = device.game
        if shared and shared.type.key == game and shared.job.is_entered_during_play and place == "table_setup":
            device.show(place, shared)
        else:
            device.show(place, game=game)

    return Choice(f"{place} {game}", f"{GAMES[game].title}: {GUIDES[place].label}", show)


def _poster(game: str) -> Section:
    items = [Item(guide.label, note=guide.summary, choice=f"{place} {game}") for place, guide in GUIDES.items()]
    return Section(GAMES[game].title, [Items(items)], look="poster", game=game)


class LessonPlace(Place):
    NAME = "lesson"
    CONTROLS = Controls(
        help="Enter or → shows the next card, and Esc or ← the one before. The lesson changes nothing in your game.",
        keys={"skip": "s", "television": "t"},
        hints={"lesson": "Enter or → for the next card"},
        phone_foot=("television",),
    )

    def __init__(self, device: BaseDevice, game: str) -> None:
        super().__init__(device)
        self.rule = (game, "")
        self._game = game
        self._cards = lesson_cards(game)
        self._at = 0

    def closed(self) -> None:
        self._redraw_televisions()

    @property
    def holds_up_play(self) -> bool:
        shared = self.device.game
        return bool(shared and not shared.cached(has_fixed_seats))

    def headline(self) -> Headline:
        return Headline(f"How to play {GAMES[self._game].title}", mood=self._game)

    def blocks(self) -> list[Block]:
        card = self._cards[self._at]
        return [Section(card.title, card.blocks, look="poster", game=self._game)]

    @property
    def progress(self) -> str:
        return f"Card {self._at + 1} of {len(self._cards)}"

    def question(self) -> Question:
        choices = [Choice("back", "Back", self.went_back)] if self._at else []
        if self._at + 1 < len(self._cards):
            choices += [Choice("skip", "Skip", self._finish), Choice("forward", "Next", partial(self._turn, 1))]
        else:
            choices.append(Choice("forward", "Done", self._finish))
        if not all(map(self._is_shown_on, self._televisions())):
            choices.append(Choice("television", "Show on the big screen", self._show_on_televisions))
        return Question(self.progress, choices, topic="lesson", default="forward")

    def went_back(self) -> None:
        if self._at:
            self._turn(-1)
        else:
            self.leave()

    def _finish(self) -> None:
        if (shared := self.device.game) and shared.type.key == self._game:
            shared.state_of(FirstGameOffer).closed_on(self.device).add(self.NAME)
        self.leave()

    def _turn(self, step: int) -> None:
        self._at += step
        self._redraw_televisions()

    def _televisions(self) -> list[BaseDevice]:
        return [
            each for each in self.device.session.connected.phones if isinstance(each, BaseDevice) and each.only_watches
        ]

    def _is_shown_on(self, television: BaseDevice) -> bool:
        place = television.places[-1]
        return isinstance(place, WatchedLessonPlace) and place.lesson is self

    def _show_on_televisions(self) -> None:
        for television in self._televisions():
            television.open(WatchedLessonPlace(television, self))
        self._redraw_televisions()

    def _redraw_televisions(self) -> None:
        for television in self._televisions():
            television.changed()


class WatchedLessonPlace(Place):
    """A television's view of the card that another device is at. It closes with that lesson, or at the next move."""

    NAME = "lesson"

    def __init__(self, device: BaseDevice, lesson: LessonPlace) -> None:
        super().__init__(device)
        self.lesson = lesson

    def follow_game(self) -> None:
        if self.lesson not in self.lesson.device.places:
            self.leave()

    def headline(self) -> Headline:
        return self.lesson.headline()

    def blocks(self) -> list[Block]:
        return self.lesson.blocks()

    def question(self) -> Question:
        return Question(self.lesson.progress, topic="lesson")
