"""What a game's rules are handed, and what they hand back."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from companion.core import limits
from companion.core.errors import Breach, CompanionError, Unreadable
from companion.core.words import checked_names, pick

if TYPE_CHECKING:
    from companion.core.benefits import Benefit, Benefits
    from companion.core.box import Box, Schema
    from companion.core.moves import Move, Verb
    from companion.core.result import Result
    from companion.core.settings import Setting
    from companion.core.steps import Step
    from companion.core.surprises import Bounds
    from companion.core.values import Word


class Setup(NamedTuple):
    """What is fixed when a game starts. Players are in turn order."""

    players: tuple[str, ...]
    depth: str = "full"
    genres: tuple[str, ...] = ()


@dataclass(eq=True)
class Owed:
    """Something that a player still has to decide or place."""

    seat: int
    kind: str
    count: int = 1
    options: Benefit = ()
    source: str = ""


@dataclass
class State:
    """The part of the books that both games keep."""

    phase: str = "play"
    turn: int | None = 0
    turn_open: bool = False
    """The player whose turn it is has begun it."""
    last: int | None = None
    """Who finished the turn before, until the next one begins."""
    owed: list[Owed] = field(default_factory=list)

    def owed_by(self, seat: int | None, kind: str | None = None) -> list[Owed]:
        return [owed for owed in self.owed if owed.seat == seat and kind in (None, owed.kind)] if self.owed else []

    def count_owed(self, seat: int, kind: str) -> int:
        return sum(owed.count for owed in self.owed_by(seat, kind))

    def settle(self, owed: Owed, count: int | None = None) -> None:
        """Takes so many off what is owed, or all of it."""
        owed.count -= owed.count if count is None else count
        self.owed = [each for each in self.owed if each.count > 0]


S = TypeVar("S", bound=State)


class Note(NamedTuple):
    """One item of a receipt. The tone is `book`, `chore`, `owed`, `turn`, `tip` or `warn`."""

    tone: str
    text: str


@dataclass
class Receipt:
    """What one line of a game came to."""

    line: str
    move: Move | None = None
    notes: list[Note] = field(default_factory=list)
    breaches: list[Breach] = field(default_factory=list)
    error: CompanionError | None = None
    """Why the line did nothing."""
    gist: str = ""
    """The outcome in a word or two, where a move has one: a Song's quality, a Show's result, money collected."""
    wonders: list[str] = field(default_factory=list)
    """Box keys that the move could do without, but that the app should ask about."""
    learned: list[tuple[str, str, str]] = field(default_factory=list)
    """Group, name and values of what is worth remembering for later games."""
    surprises: tuple[str, ...] = ()
    """For a new move: a sentence for each figure that is probably a slip. They neither refuse it nor flag it."""
    ends_game: bool = False
    """The move declared the result, and did nothing else."""
    reopens_game: bool = False
    """For a new move: it takes the latest move that ended the game out of the log."""

    @property
    def forced(self) -> bool:
        return self.move is not None and self.move.forced

    @property
    def flags(self) -> list[str]:
        if self.error:
            return [self.error.message]
        return [] if self.forced else [breach.gap for breach in self.breaches]


class HouseRule(NamedTuple):
    title: str
    kind: Word
    default: str


@dataclass(frozen=True, eq=False)
class Rules(Generic[S]):
    """One game, as the rest of the companion sees it."""

    game: str
    title: str
    seats: range
    depths: Mapping[str, str]
    """The title of each depth."""
    verbs: Mapping[str, Mapping[str, Verb]]
    """By depth."""
    schema: Schema
    benefits: Benefits
    house_rules: Mapping[str, HouseRule]
    set_up: Callable[[Setup], Setup]
    """Checks a set-up and fills in its defaults."""
    start: Callable[[Setup, Box], S]
    after_move: Callable[[Play[S]], None]
    view: Callable[[Table[S]], dict[str, Any]]
    settings: Callable[[Table[S], int | None], Sequence[Setting]]
    """What can be corrected for a seat, or for the table as a whole."""
    figures: Callable[[Table[S]], Mapping[str, str | None]]
    """What else can differ between two tables, by label and in words. None stands for a figure that is hidden."""
    result: Callable[[Table[S]], Result | None]
    menu: Callable[[Table[S], Collection[str]], Step]
    """What to do now, given the questions that were passed."""
    say_owed: Callable[[Owed], str]
    bounds: Callable[[Table[S]], Bounds]

    def checked_setup(self, setup: Setup) -> Setup:
        if len(setup.players) not in self.seats:
            seats = f"{self.seats[0]} to {self.seats[-1]}"
            raise Unreadable(f"{self.title} takes {seats} players, not {len(setup.players)}.")
        depth = pick(setup.depth, self.depths, f"{self.title} depth")
        return self.set_up(Setup(checked_names(setup.players, "player"), depth, setup.genres))

    def checked_house(self, given: Mapping[str, object]) -> dict[str, str]:
        """Every house rule, as given or by default."""
        house = {name: rule.default for name, rule in self.house_rules.items()}
        for word, value in given.items():
            name = pick(word, self.house_rules, "house rule")
            house[name] = self.house_rules[name].kind.load(value)
        return house


@dataclass
class Table(Generic[S]):
    """The books at one moment, with all that is needed to read them."""

    rules: Rules[S]
    setup: Setup
    box: Box
    house: Mapping[str, str]
    state: S
    named: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """What the user has named in any game, by group. Only entry reads it, never replay."""

    @property
    def verbs(self) -> Mapping[str, Verb]:
        return self.rules.verbs[self.setup.depth]

    @property
    def seats(self) -> range:
        return range(len(self.setup.players))

    def name(self, seat: int | None) -> str | None:
        return None if seat is None else self.setup.players[seat]

    def seat_of(self, name: str | None) -> int:
        return self.setup.players.index(name) if name else -1

    def copy(self) -> Table[S]:
        return replace(self, state=pickle.loads(pickle.dumps(self.state)))


def check_room(items: Collection[object], what: str) -> None:
    """No real game comes near the limit. Without it, a file of endless forced moves would take minutes to open."""
    if len(items) >= limits.ITEMS:
        raise Unreadable(f"A game can have {limits.ITEMS} {what} at most.")


class Play(Generic[S]):
    """One move being applied to a table, and the receipt being written for it."""

    def __init__(self, table: Table[S], move: Move, *, is_new: bool = False) -> None:
        self.table, self.state, self.box = table, table.state, table.box
        self.is_new = is_new
        """The move is being entered, not replayed. Only then may it be read more strictly than it once was."""
        self.move = move
        self.seat = table.seat_of(move.player)
        self.name = move.player or ""
        self.receipt = Receipt("")

    def note(self, text: str, tone: str = "book") -> None:
        self.receipt.notes.append(Note(tone, text))

    def chore(self, text: str) -> None:
        self.note(text, "chore")

    def breach(self, rule: str, gap: str, way_on: str) -> None:
        """Records a broken rule. The caller goes on and applies the move as well as it can."""
        self.receipt.breaches.append(Breach(rule, gap, way_on))

    def add_surprises(self, surprises: Iterable[str]) -> None:
        """Adds to the receipt's surprises, each once. A replay asks no questions, so it has none."""
        if self.is_new:
            self.receipt.surprises = tuple(dict.fromkeys((*self.receipt.surprises, *surprises)))

    def infer(self, **values: object) -> None:
        """Adds what was worked out to the move, so that the saved line spells it out."""
        self.move = self.move.but(**values)

    def owe(self, owed: Owed) -> None:
        check_room(self.state.owed, "things owed")
        self.state.owed.append(owed)
        self.note(f"{self.table.name(owed.seat)} owes: {self.table.rules.say_owed(owed)}", "owed")
