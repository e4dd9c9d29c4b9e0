"""Plays a sample game as a whole evening, from the home screen to the winner."""

import json
from enum import Enum
from functools import partial
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

from companion.conversation.page import Picked
from companion.core.errors import Missing
from companion.core.notation import parse_move
from companion.core.text.quoting import quote
from companion.forms.menus import AskBox, DismissQuestion, OpenPage
from tests.conversation import card_answers
from tests.conversation.box_answers import answer_box_question, asked_key
from tests.conversation.describing import describe
from tests.conversation.guided import GuidedPlayer, Route, ScreenlessHands, same, totals, typing
from tests.conversation.person import Person
from tests.support import EXAMPLES, GENRES, PLAYERS, Scrap, sample_box, sample_moves


class Stage(Enum):
    SET_UP = "set-up"
    OBJECTIVES = "objectives"
    MOVES = "moves"
    END = "after the last move"


class Sample(NamedTuple):
    game: str
    files: str
    """The start of the names of its box and its figures in examples/."""


SAMPLES = {
    "fest": Sample("fest", "fest"),
    "hair": Sample("hair", "hair"),
    "hair-cards": Sample("hair", "hair-cards"),
    "hair-by-hand": Sample("hair", "hair-cards"),
}
"""By the start of the name of its moves' file."""
_WHOLE_GAME_KEYS = {"fest": "3", "hair": "5"}
_AUDITIONS = ("band", "talent", "hire", "album")
"""In the order in which each band is asked."""


_CARDS = {
    "a1": ("First to 2 artists", "measure=artists goal=2"),
    "a2": ("Most projects", "measure=projects"),
    "b1": ("First to 2 stages", "measure=stages goal=2"),
    "b2": ("Most Consumable constructions", "measure=consumable"),
}
"""The sample does not say what its objectives measure. These give the claims and the ranks that it has."""


def with_measures(lines):
    """The lines with each objective described by what it measures, so that nobody counts by hand."""
    for line in lines:
        words = line.split()
        if words[0] == "objective":
            name, measure = _CARDS[words[1]]
            yield " ".join(["objective", quote(name), *words[2:], measure])
        elif words[1] == "claim":
            yield f"{words[0]} claim {quote(_CARDS[words[2]][0])}"
        elif words[1] != "count":
            yield line


def with_whole_cards(lines):
    """The lines with each Drama card's loss on the card's own line, as the app books a card that has no name."""
    for (before, line), after in zip(pairwise(["", *lines]), [*lines[1:], ""], strict=True):
        if line.endswith("drama suffered"):
            _, verb, loss, *_ = after.split()
            yield f"{line} loses={loss if verb == 'lose' else f'rocker:{loss}'}"
        elif not (before.endswith("drama suffered") and line.split()[1] == "lose"):
            yield line


def staged_lines(name):
    """The sample's lines in the order in which the app asks for them, each with its stage of the evening."""
    game, files = SAMPLES[name]
    lines = list((with_measures if game == "fest" else with_whole_cards)(sample_moves(name)))
    moves = [receipt.move for receipt in Scrap(game, *lines, box=sample_box(files)).game.entered]
    actions = [number for number, move in enumerate(moves) if move.verb.action]
    auditions, others = {}, []
    for number, (line, move) in enumerate(zip(lines, moves, strict=True)):
        if move.verb.name == "deal":
            continue  # it is entered with the Album
        if move.verb.name in _AUDITIONS and number < actions[0]:
            auditions[PLAYERS[game].index(move.player), _AUDITIONS.index(move.verb.name), number] = line
        elif move.verb.name == "objective":
            others.append((Stage.OBJECTIVES, line))
        elif number <= actions[-1]:
            others.append((Stage.MOVES, line))
        else:
            others.append((Stage.END, line))
    return [*((Stage.SET_UP, auditions[place]) for place in sorted(auditions)), *others]


class BoxQuestion(NamedTuple):
    stage: Stage
    key: str
    values: int


class BoxAnsweringHands:
    """Hands that answer whatever the box asks after a reply, so that the player of the moves never meets it."""

    def __init__(self, hands, host):
        self.hands, self.host = hands, host

    def __getattr__(self, name):
        return getattr(self.hands, name)

    async def press(self, route):
        await self.hands.press(route)
        while key := asked_key(self.user):
            await self.host.tell_box(key, partial(answer_box_question, key=key, sample=self.host.sample))


class Host(GuidedPlayer):
    """Begins at the home screen, and plays a first evening or a later one, as the data folder has it.

    `stage`, `subject` and `box_key` say what is being answered, for a benchmark that counts the keys.
    """

    def __init__(self, hands, name):
        self.name, (self.game, self.files) = name, SAMPLES[name]
        self.sample = sample_box(self.files)
        moves = [each.move for each in Scrap(self.game, *sample_moves(name), box=self.sample).game.entered]
        self.deals = {move.player: move for move in moves if move.verb.name == "deal"}
        self.stage, self.subject, self.box_key, self.box_questions = Stage.SET_UP, "", None, []
        super().__init__(BoxAnsweringHands(hands, self))

    async def play_evening(self):
        await self.set_up()
        for stage, staged in groupby(staged_lines(self.name), itemgetter(0)):
            self.stage = stage
            lines = [self.with_own_genres(line) for _, line in staged]
            while lines:
                await self.play_next(lines, self.enter)
        if self.game == "fest":
            await self.score()

    async def tell_box(self, key, answer):
        """`answer` is given a player, and returns how many printed values they gave."""
        self.box_key = key
        self.box_questions.append(BoxQuestion(self.stage, key, await answer(GuidedPlayer(self.hands.hands))))
        self.box_key = None

    async def set_up(self):
        """Takes the genres that are proposed, and fills in no piece ahead of time."""
        self.subject = "new game"
        if any(choice.id == "rematch" for choice in self.user.question.choices):
            await self.hands.press(Route(["m"], Picked("rematch")))
            await self.hands.press(Route(["1"], Picked(self.user.question.choices[0].id)))
        else:
            await self.hands.press(Route([_WHOLE_GAME_KEYS[self.game]], Picked(f"new {self.game} full")))
            for name in PLAYERS[self.game]:
                await self.hands.press(typing(name))
            await self.hands.press(Route(["enter"], Picked("start")))
        if (setup_cards := self.find(lambda option: isinstance(option.value, AskBox))) is not None:
            await self.choose(setup_cards)

    def with_own_genres(self, line):
        """The sample spells its genres in its own way."""
        for in_sample, on_table in zip(GENRES, self.user.game.setup.genres, strict=False):
            line = line.replace(f"book {in_sample} ", f"book {quote(on_table)} ")
        return line

    async def play_next(self, lines, play):
        self.subject = parse_move(lines[0], self.user.game.table).verb.name
        await super().play_next(lines, play)

    async def enter(self, line):
        move = parse_move(line, self.user.game.table)
        if enter_card := card_answers.BY_VERB.get(move.verb.name):
            await enter_card(self, move)
        else:
            await self.play(line)

    async def teach(self, group, name):
        await self.tell_box(f"{group}.{name}", partial(describe, sample=self.sample, group=group, name=name))

    async def score(self):
        """Goes through the rest of the checklist and the scorepad, and skips the reveal."""
        self.stage, self.subject = Stage.END, "scores"
        while self.user.device.places[-1].NAME == "table":
            await self.choose(self.find(lambda option: isinstance(option.value, DismissQuestion | OpenPage)))
        await self.hands.press(Route(["="], Picked("winner")))
        await self.hands.press(Route(["right"], Picked("skip")))

    def spelled_out(self, line):
        """The host sees the cardboard, and so knows what the app has yet to ask."""
        try:
            return super().spelled_out(line)
        except Missing:
            return self.user.game.with_known_rows(self.sample.rows).enter([line]).entered[0].move

    async def pick_tile(self, move):
        """A tile that is remembered just as it is printed is picked by its name."""

        def is_the_tile(option):
            return bool(option.value) and all(
                same(move[name], value) for name, value in option.value.items() if name != "tile"
            )

        await self.choose(self.find(is_the_tile) or 0)

    def outcome(self):
        """What the evening came to, beside what the sample says it must."""
        played = self.user.game
        figures = json.loads((EXAMPLES / f"{self.files}-game.json").read_text(encoding="utf-8"))
        result = figures["score" if self.game == "fest" else "win"]
        got, expected = {}, {}
        got["players"], expected["players"] = totals(self.files, played)
        got["announced"], expected["announced"] = [self.user.device.page().headline.name], result["winners"]
        if self.game == "fest":
            got["totals"] = {each.name: each.total for each in played.result.standings}
            expected["totals"] = {each["name"]: each["total"] for each in result["scores"]}
        return got, expected


async def rematch_after(home, sample):
    """Play the sample as a first evening on the laptop, and return the file of its rematch."""
    for part in (Host.play_evening, Host.set_up):
        person = Person.alone(home)
        await part(Host(ScreenlessHands(person), sample))
        file = person.file
        person.device.session.close()
    return file


async def pass_questions(hands, mover):
    """Those whom the mover waits for say no to their questions, where they can."""
    while True:
        waited_for = [GuidedPlayer(hands[name], mouse=True) for name in mover.question.waits_for]
        passes = [(each, each.find(lambda option: isinstance(option.value, DismissQuestion))) for each in waited_for]
        passes = [(each, number) for each, number in passes if number is not None]
        if not passes:
            return
        await passes[0][0].choose(passes[0][1])


class Guest(Host):
    """Plays one seat of a second evening on a phone, by taps alone."""

    def __init__(self, hands, name):
        super().__init__(hands, name)
        self.mouse = True


async def play_as_guests(guests):
    """Play the guests' sample, and return the taps of each routine die: one whose move is a location and a die alone.

    A move that is nobody's is entered by the first player.
    """
    first, routine = next(iter(guests.values())), []
    hands = {name: guest.hands for name, guest in guests.items()}
    lines = [line for _, line in staged_lines(first.name)]
    while lines:
        move = parse_move(lines[0], first.user.game.table)
        guest = guests.get(move.player, first)
        await pass_questions(hands, guest.user)
        if move.verb.action or move.verb.name == "tuck":
            await pass_own_questions(hands, guest)
        before = len(guest.hands.pressed)
        await guest.play_next(lines, guest.enter)
        if move.verb.action and set(move.values) == {"die"}:
            routine.append(len(guest.hands.pressed) - before)
    got, expected = totals(first.files, first.user.game)
    assert got == expected, f"The game on phones differs from the sample:\n{got}\n{expected}"
    return routine


async def pass_own_questions(hands, guest):
    """Say no to the optional questions that stand before a player's tuck or die, and have the others do so."""
    while not guest.user.step.id.startswith(("tuck", "turn")):
        await guest.choose(guest.find(lambda option: isinstance(option.value, DismissQuestion)))
        await pass_questions(hands, guest.user)


async def audition_as_guests(guests):
    """Enter each band of the guests' sample with its Talents, Manager and Album. Return each player's taps."""
    first = next(iter(guests.values()))
    for stage, line in staged_lines(first.name):
        if stage is Stage.SET_UP:
            await guests[parse_move(line, first.user.game.table).player].enter(line)
    assert first.user.step.id.startswith("tuck"), "The auditions ask for more."
    return {name: len(guest.hands.pressed) for name, guest in guests.items()}
