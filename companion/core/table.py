"""The types that rules are written against: a game's `Rules`, its state in a `Table`, and one move's `Play`."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, TypeVar, cast

from companion.core import limits
from companion.core.benefits import Benefit, Benefits
from companion.core.bounds import Bounds
from companion.core.box import Box
from companion.core.errors import Breach, CompanionError, Unreadable
from companion.core.moves import Move, Verb
from companion.core.receipts import FigureChange, Note, NoteTone, Receipt, Wordings
from companion.core.result import Result
from companion.core.schema import HouseRule, Schema
from companion.core.setup import Depth, Renaming
from companion.core.setup import Setup as Setup
from companion.core.text.matching import checked_names, pick
from companion.core.values import AnyKind, Parsed


class Setting(NamedTuple):
    """One value in the game's state that the `set` move can correct, such as a player's money. `put` changes it."""

    key: str
    label: str
    kind: AnyKind
    value: Parsed
    put: Callable[[Parsed], None]
    printed: Sequence[object] = ()
    """For a position on a track: the value printed at each position, if the box knows them."""
    derived: bool = False
    """Whether this is only another way to set some other setting. Lists of settings leave it out."""
    figure: str = ""
    """The value's name for programs, unless that is `label`."""

    def shown(self, value: Parsed) -> int | str:
        """Return `value` for display, as an int if possible. A track position becomes the value printed there."""
        if self.printed and value in range(len(self.printed)):
            printed = self.printed[value]
            return printed if isinstance(printed, int) else str(printed)
        said = self.kind.say(value)
        return value if isinstance(value, int) and said == str(value) else said

    def say(self, value: Parsed) -> str:
        return str(self.shown(value))


@dataclass(eq=True)
class Owed:
    """Something that a player still has to decide or place."""

    seat: int
    kind: str
    count: int = 1
    options: Benefit = ()
    source: str = ""

    @property
    def family(self) -> str:
        """The kind without its details: `book` for `book:any-slot`."""
        return self.kind.partition(":")[0]


@dataclass
class State:
    """The base class of a game's state: the phase, whose turn it is, and what is owed."""

    phase: str = "play"
    """The game's own key for what the players are doing. Every game ends in "over"."""
    turn: int | None = 0
    turn_open: bool = False
    """Whether the player on turn has begun the turn."""
    last: int | None = None
    """The seat that finished the previous turn, until the next turn begins."""
    owed: list[Owed] = field(default_factory=list)
    explained: set[tuple[int, str]] = field(default_factory=set, compare=False)
    """The rules that have been explained to the players, each as (seat, key in `Rules.explanations`)."""

    def owed_by(self, seat: int | None, kind: str | None = None) -> list[Owed]:
        """Return what a seat owes, oldest first: everything, or only one kind."""
        if not self.owed:
            return []
        return [owed for owed in self.owed if owed.seat == seat and kind in (None, owed.kind)]

    def count_owed(self, seat: int, kind: str) -> int:
        return sum(owed.count for owed in self.owed_by(seat, kind))

    def settle(self, owed: Owed, count: int | None = None) -> None:
        """Reduce `owed` by `count`, or entirely if `count` is None, and remove it once nothing is left."""
        owed.count -= owed.count if count is None else count
        self.owed = [each for each in self.owed if each.count > 0]


T = TypeVar("T")
S = TypeVar("S", bound=State)


@dataclass(frozen=True, eq=False)
class Rules(Generic[S]):
    """A game's rules, as the functions and data that the shared code calls."""

    game: str
    title: str
    seats: range
    depths: Mapping[Depth, str]
    """The name of each depth."""
    verbs: Mapping[Depth, Mapping[str, Verb]]
    schema: Schema
    benefits: Benefits
    house_rules: Mapping[str, HouseRule]
    set_up: Callable[[Setup], Setup]
    """Checks a set-up and fills in its defaults."""
    start: Callable[[Setup, Box], S]
    after_move: Callable[[Play[S]], None]
    view: Callable[[Table[S]], dict[str, Any]]
    settings: Callable[[Table[S], int | None], Sequence[Setting]]
    """Returns the values that `set` can correct for a seat, or the shared values for None."""
    figures: Callable[[Table[S]], Mapping[str, str | None]]
    """Returns {label: text} for the values, other than settings, whose changes are reported after an undo."""
    result: Callable[[Table[S]], Result | None]
    chapter: Callable[[Table[S]], str]
    """Names the part of the game that the next move is made in, such as "Round 3"."""
    say_owed: Callable[[Owed], str]
    """Returns the `{what}` of `owed_sentence`."""
    owed_sentence: str
    """Says what a player has yet to take or to do, such as "{name} gets {what}"."""
    bounds: Callable[[Table[S]], Bounds]
    renamed: Callable[[Move, Renaming], Move]
    """Returns the move with a renaming applied to its values."""
    totals: Callable[[Table[S]], Mapping[str, str | None]] = lambda table: {}
    """Returns {label: text} for the scores whose changes are reported after an undo. None is a hidden score."""
    wordings: Wordings = field(default_factory=dict)
    markers: tuple[str, ...] = ()
    """The keys of the `wordings` that say where a piece ends up, so that a later instruction replaces an earlier."""
    undoing: Mapping[str, str] = field(default_factory=dict)
    """How to reverse a chore that changes no figure, by the id of its note."""
    outdated_by: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For a verb, the keys of the `wordings` that its player must have followed by then, and is not reminded of."""
    explanations: Mapping[str, str] = field(default_factory=dict)
    """A sentence on each rule that a beginner meets, by key. The first are explained first."""
    price_rule: str = ""
    """The topic of the rule that a move breaks when its player cannot pay."""
    leave_verb: str = ""
    """The name of the verb with which a player leaves in mid-game, if the rules have one."""
    phase_titles: Mapping[str, str] = field(default_factory=dict)
    """The name of each phase of a game that has several, except the final phase "over"."""
    depths_kept_by_hand: tuple[Depth, ...] = ()
    """The depths at which `set` is the usual way to enter a figure, and is not called a correction."""

    def check_player_count(self, count: int) -> None:
        if count not in self.seats:
            raise Unreadable(f"{self.title} takes {self.seats[0]} to {self.seats[-1]} players, not {count}.")

    def checked_setup(self, setup: Setup) -> Setup:
        self.check_player_count(len(setup.players))
        depth = pick(setup.depth, self.depths, f"{self.title} depth")
        return self.set_up(Setup(checked_names(setup.players, "player"), depth, setup.genres))

    def checked_house(self, given: Mapping[str, object]) -> dict[str, str]:
        """Return the value of every house rule, as given or by default."""
        house = {name: rule.default for name, rule in self.house_rules.items()}
        for word, value in given.items():
            name = pick(word, self.house_rules, "house rule")
            house[name] = self.house_rules[name].kind.load(value)
        return house


@dataclass
class Table(Generic[S]):
    """A game's state at one moment, with the rules, set-up and box that are needed to read it."""

    rules: Rules[S]
    setup: Setup
    box: Box
    house: Mapping[str, str]
    state: S
    named: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The printed values of tiles that the user has named, by verb and name. Used for new moves, never in a replay."""
    is_what_if: bool = False
    """Whether the table is only for a plan. Forms then allow what the rules refuse, and give no reminders."""
    is_earlier: bool = False
    """Whether this is the table before a move that is being edited."""
    booked: Sequence[Move] = ()
    """If `is_earlier`: the game's moves up to and including the one that is being edited."""
    memo: dict[str, object] = field(default_factory=dict, init=False, repr=False, compare=False)
    """The results that `once` has cached. Every move empties it."""

    def once(self, key: str, work_out: Callable[[], T]) -> T:
        """Return `work_out()`, cached under `key` until the next move, so that devices share a slow calculation."""
        if key not in self.memo:
            self.memo[key] = work_out()
        return cast(T, self.memo[key])

    @property
    def verbs(self) -> Mapping[str, Verb]:
        return self.rules.verbs[self.setup.depth]

    @property
    def seats(self) -> range:
        return range(len(self.setup.players))

    def name(self, seat: int | None) -> str | None:
        return None if seat is None else self.setup.players[seat]

    def seat_of(self, name: str | None) -> int:
        """Return a player's place in turn order, from 0, or -1 for nobody."""
        return self.setup.players.index(name) if name else -1

    def say_owed(self, *owed: Owed) -> str:
        """Return a sentence, with no full stop, on what one player has yet to take or do: "Axl has to draw 1 Gear"."""
        what = "; ".join(map(self.rules.say_owed, owed))
        return self.rules.owed_sentence.format(name=self.name(owed[0].seat), what=what)

    def result_if_known(self) -> Result | None:
        """Return the result, or None until the game is over and all that decides it is known."""
        try:
            return self.rules.result(self)
        except CompanionError:
            return None

    def copy(self) -> Table[S]:
        """Return a copy of the table whose state can be changed freely."""
        return replace(self, state=pickle.loads(pickle.dumps(self.state)))


def check_room(items: Collection[object], what: str) -> None:
    """Raise `Unreadable` if `items` is at the size limit. Without one, endless forced moves take minutes to replay."""
    if len(items) >= limits.ITEMS:
        raise Unreadable(f"A game can have {limits.ITEMS} {what} at most.")


class Play(Generic[S]):
    """The context passed to a rule while it applies a move: the table, the move, and the receipt being written."""

    def __init__(self, table: Table[S], move: Move, *, is_new: bool = False) -> None:
        self.table = table
        self.state = table.state
        self.box = table.box
        self.is_new = is_new
        """Whether the move is being entered, not replayed. Only a new move may be read more strictly than before."""
        self.move = move
        self.seat = table.seat_of(move.player)
        self.name = move.player or ""
        self.receipt = Receipt("", wordings=table.rules.wordings)
        self._new_rules: list[tuple[int, str]] = []

    def headline(self, sentence: str) -> None:
        """Set the receipt's headline, in the past tense and with no full stop. Every verb does so once."""
        self.receipt.headline = sentence

    def note(self, text: str, tone: NoteTone = "book", id: str = "", instruction: str = "") -> None:
        self.receipt.notes.append(Note(tone, text, id=id, instruction=instruction))

    def changed(self, change: FigureChange, text: str, id: str = "") -> None:
        """Add a changed value to the receipt, both as data (`change`) and as a line to show (`text`)."""
        self.receipt.notes.append(Note("change", text, change, id))

    def chore(self, text: str) -> None:
        self.note(text, "chore", instruction=text)

    def place(self, key: str, item: str, count: int = 1) -> None:
        """Tell the moving player to place a tile, card or token. `key` picks the `Wording`."""
        self.receipt.placed.append(FigureChange(self.move.player, key, "", "", key=key, moved=count, item=item))

    def explain(self, rule: str, *seats: int) -> None:
        """Note that a rule matters in this move to these seats, by default to the moving player."""
        for seat in seats or (self.seat,):
            if (seat, rule) not in self.state.explained:
                self._new_rules.append((seat, rule))

    def add_explanations(self) -> None:
        """Put one new rule for each player on the receipt of a whole game's move. Others wait until they next matter."""
        if not self._new_rules or self.table.setup.depth != "full":
            return
        texts = self.table.rules.explanations
        for seat, rule in sorted(self._new_rules, key=lambda each: list(texts).index(each[1])):
            if (name := self.table.setup.players[seat]) not in self.receipt.explained:
                self.receipt.explained[name] = texts[rule]
                self.state.explained.add((seat, rule))

    def breach(self, rule: str, gap: str, way_on: str, notation: str = "") -> None:
        """Record a broken rule. The caller goes on, and applies the move as well as it can."""
        self.receipt.breaches.append(Breach(rule, gap, way_on, notation))

    def add_surprises(self, surprises: Iterable[str]) -> None:
        """Add warnings about probable typos to the receipt, without duplicates. Do nothing during a replay."""
        if self.is_new:
            self.receipt.surprises = tuple(dict.fromkeys((*self.receipt.surprises, *surprises)))

    def infer(self, **values: object) -> None:
        """Fill in fields of the move that the rules worked out, so that the saved line states them explicitly."""
        self.move = self.move.but(**values)

    def owe(self, owed: Owed) -> None:
        check_room(self.state.owed, "open choices and tasks")
        self.state.owed.append(owed)
        self.note(self.table.say_owed(owed), "owed")


AnyRules = Rules[Any]
AnyTable = Table[Any]
AnyPlay = Play[Any]
"""Shared code uses these three aliases, and reads only the attributes of `State`."""
