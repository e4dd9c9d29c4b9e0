"""What a game's box can hold: its rows and cards, their keys, and how an answer is written."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.lazy import Lazy
from companion.core.text.english import listed, printed_name
from companion.core.text.matching import VERY_CLOSE, nearest, pick
from companion.core.text.quoting import quote, split, tokens, unquote
from companion.core.text.user_text import checked_length, checked_text, cited
from companion.core.values import AnyKind, Kind, ListOf, Number, Parsed, Stored, Switch, Word

if TYPE_CHECKING:
    from companion.core.box import Box

Path = tuple[str, ...]
PARTS, LAST = "parts", "last"
"""The tables that hold the single values, and the last positions, of rows that are known in part."""


@dataclass(frozen=True)
class Series:
    """How a row that is a list is known, and asked for, one value at a time. Each value has a position."""

    first: int
    """The position of its first value."""
    title: Callable[[int], str]
    """Of the value at a position, such as "Hype space 9"."""
    asks: str
    """What follows that title in the question."""
    where: str
    usual: range | None = None
    """The numbers to offer."""
    last_at: Path = ()
    """Where the box keeps its last position, unless the row's kind fixes that. The columns of a track share it."""
    last_title: str = ""
    last_question: str = ""
    last_where: str = ""
    """Where to look for the end, if not as for a value."""
    no_such: str = ""
    """The answer that the row ends before the position that is asked for. Without one, the last position comes first."""
    stated: Mapping[int, Parsed] = field(default_factory=dict)
    """What the rulebook itself says."""
    same_track: tuple[Path, ...] = ()
    """Rows that run along the same printed track to the same end, from another start."""
    repeats: bool = False
    """A value is often the same as the one before it."""
    unlikely: Collection[str] = ()
    """Kinds of gain that the rulebook puts elsewhere, and so get no key of their own here."""
    steers: bool = False
    """A value can change which other values a move needs."""
    is_steered: bool = False
    """Which of its values a move needs can depend on such a value."""


@dataclass(frozen=True)
class Row:
    """One question. In the path, `*` stands for a card's name."""

    path: Path
    kind: AnyKind
    title: str
    where: str = ""
    """Where on the cardboard to look."""
    optional: bool = False
    like: str = ""
    """Rows with the same `like` are often printed alike, so one answer is offered for the others."""
    short: str = ""
    """Its name beside the other rows of a card, where the last part of its path would puzzle."""
    series: Series | None = None

    @property
    def label(self) -> str:
        return self.short or self.path[-1]


def series_of(row: Row) -> Series:
    """Of a row that is known to have one."""
    assert row.series
    return row.series


def list_of(row: Row) -> ListOf[Parsed]:
    """The kind of a row that has a series."""
    return cast(ListOf[Parsed], row.kind)


class Part(NamedTuple):
    """One value of a row that has a series or, with no position, where that row ends."""

    row: Row
    position: int | None

    @property
    def series(self) -> Series:
        return series_of(self.row)

    @property
    def path(self) -> Path:
        """Where the box keeps it while the row is known in part."""
        if self.position is None:
            return self.series.last_at
        return (PARTS, *self.row.path, str(self.position))

    @property
    def kind(self) -> AnyKind:
        if self.position is None:
            return Number(self.series.first, self.series.first + limits.ITEMS - 1, range(self.series.first, 21))
        return list_of(self.row).item

    @property
    def title(self) -> str:
        return self.series.last_title if self.position is None else self.series.title(self.position)

    @property
    def where(self) -> str:
        if self.position is None and self.series.last_where:
            return self.series.last_where
        return self.series.where

    @property
    def question(self) -> str:
        return self.series.last_question if self.position is None else f"{self.title}: {self.series.asks}"


@dataclass(frozen=True)
class Card:
    """Rows that are asked for together, because they are printed together."""

    path: Path
    title: str
    where: str
    is_read_back: bool = True
    """False where the answers show on the board at once, so that only one that looks wrong needs a second look."""
    is_asked_by_row: bool = False
    """In mid-move, a person is asked only for the row that is needed."""
    noun: str = ""
    """What one such card is called, such as "Show". Only cards that have names of their own have one."""
    layout: Callable[[str, Mapping[str, str], Mapping[str, object]], Sequence[str]] | None = None
    """Draws the card as printed, from its name, each row's text and the values of the rows that are known."""

    def covers(self, path: Path) -> bool:
        if len(path) != len(self.path):
            return False
        return all(own in ("*", part) for own, part in zip(self.path, path, strict=True))

    def name_in(self, path: Path) -> str:
        """The printed name of the card that a path leads to or through."""
        return printed_name(path[len(self.path) - 1])


class HouseRule(NamedTuple):
    title: str
    kind: Word
    default: str


class Doubt(NamedTuple):
    """Rows that cannot all be right."""

    wording: str
    """With a {} where each of the rows is named."""
    rows: tuple[Path, ...]

    def naming(self, name_of: Callable[[Path], str]) -> str:
        return self.wording.format(*map(name_of, self.rows))

    def __str__(self) -> str:
        return self.naming(".".join)


Tree = dict[str, "Row | Tree"]
"""Rows under the parts of their paths. A level has either fixed keys or only `*`, which stands for any name."""


@dataclass(frozen=True, eq=False)
class Schema:
    """All that a game's box can hold."""

    game: str
    rows: Sequence[Row]
    cards: Sequence[Card] = ()
    rulebook: Mapping[str, Stored] = field(default_factory=dict)
    """What the rulebook itself states, shaped like a box."""
    doubts: Callable[[Box], list[Doubt]] = lambda box: []
    questions: Callable[[Box, int], Sequence[str]] = lambda box, players: ()
    """The keys to ask for in an interview before a game of so many players."""
    ready: Mapping[str, Stored] = field(default_factory=dict)
    """Whole cards from the rulebook that count only once a game has borrowed them. Shaped like a box."""
    later_groups: Collection[str] = ()
    """The groups of cards that format 1 lacks. A file of that format may have used their keys for notes of its own."""
    is_later_row: Callable[[Path, Parsed], bool] = lambda path, value: False
    """Whether format 1 lacks a row of another group, or this value of it."""
    split_rows: Mapping[str, str] = field(default_factory=dict)
    """The cards' rows whose items can be known singly, each with its cards' group. They are kept as `ROW.CARD.ITEM`."""
    describing: Mapping[str, str] = field(default_factory=dict)
    """By verb, the group of cards that takes the place of its remembered tiles."""
    interviews: Mapping[str, Lazy[Any]] = field(default_factory=dict)
    """By group of cards, the `Interview` in the game's forms that asks for such a card in place of row after row."""

    def is_later(self, path: Path, value: Parsed = None) -> bool:
        """Whether it takes format 2 to hold the row."""
        return path[0] in (PARTS, LAST, *self.later_groups) or self.is_later_row(path, value)

    @cached_property
    def tree(self) -> Tree:
        root: Tree = {}
        for row in (*self.rows, *self._rows_of_parts(), INVENTED, NAMED):
            level = root
            for part in row.path[:-1]:
                level = cast(Tree, level.setdefault(part, {}))
            level[row.path[-1]] = row
        return root

    @cached_property
    def in_series(self) -> dict[Path, Row]:
        """The rows that can be known in part."""
        return {row.path: row for row in self.rows if row.series}

    def _rows_of_parts(self) -> Iterator[Row]:
        for row in self.in_series.values():
            yield Row((PARTS, *row.path, "*"), list_of(row).item, row.title, row.where)
            last = Part(row, None)
            if last.path[:1] == (LAST,):
                yield Row(last.path, last.kind, last.title, row.where)

    def part(self, path: Path) -> Part | None:
        """What a path under `parts` or `last` stands for. None for any other path."""
        if path[0] == PARTS and (row := self.in_series.get(path[1:-1])):
            return Part(row, read_at(path, lambda text: _position(row, text), path[-1]))
        if path[0] == LAST:
            return next((Part(row, None) for row in self.in_series.values() if series_of(row).last_at == path), None)
        return None

    def locate(self, key: str) -> tuple[Path, Row | Tree]:
        """The path that a dotted key means, and the row or the table of rows there."""
        node: Row | Tree = self.tree
        path: list[str] = []
        for part in map(unquote, split(checked_length(key, "A key"), ".")):
            if isinstance(node, Row):
                raise Unreadable(f"{dotted(path)} has no part {cited(part)}.")
            if "*" in node:
                _check_name_is_whole(key, path)
                path.append(checked_text(part))
            else:
                path.append(pick(part, node, f"key under {dotted(path) or 'the box'}:"))
            node = below(node, path[-1])
        return tuple(path), node

    def row(self, key: str) -> Row:
        """The row of a dotted key that is known to mean one."""
        return cast(Row, self.locate(key)[1])

    def card(self, path: Path) -> Card | None:
        return next((card for card in self.cards if card.covers(path)), None)

    def rows_at(self, key: str) -> dict[Path, Row]:
        """The rows that a key's question covers: one, or those of a card."""
        path, node = self.locate(key)
        if isinstance(node, Row):
            return {path: node}
        if not self.card(path):
            parts = ", ".join(node).replace("*", "a name")
            raise Unreadable(f"{dotted(path)} is not one question. Add one of: {parts}.")
        return {(*path, part): row for part, row in node.items() if isinstance(row, Row)}

    def question(self, key: str) -> tuple[str, str]:
        """What the key of a row or a card asks for, and where to look."""
        path, node = self.locate(key)
        card = self.card(path) or self.card(path[:-1])
        if part := self.part(path):
            return part.title, part.where
        if card is None:
            row = self.row(key)
            return row.title, row.where
        title = card.title.format(card.name_in(path))
        if isinstance(node, Row):
            return f"{title}: {node.title}", node.where or card.where
        return title, card.where

    def shape(self, key: str) -> str:
        """How an answer is written."""
        rows = self.rows_at(key)
        if len(rows) == 1:
            return next(iter(rows.values())).kind.placeholder
        return " ".join(f"[{path[-1]}=…]" if row.optional else f"{path[-1]}=…" for path, row in rows.items())

    def parse_answer(self, key: str, answer: str) -> dict[Path, Parsed]:
        """The rows that an answer gives. A card takes its values in order, or each by `key=`."""
        rows = self.rows_at(key)
        answer = checked_length(answer.strip(), "An answer")
        is_for_every_row = len(rows) == 1 or answer == "-"
        given = dict.fromkeys(rows, answer) if is_for_every_row else _words_by_row(rows, tokens(answer))
        return {path: read_at(path, rows[path].kind.parse, raw) for path, raw in given.items()}


INVENTED = Row(("invented",), Switch(), "Whether the numbers are made up")
NAMED = Row(("named", "*", "*"), Kind[str](), "A remembered tile")


def dotted(path: Sequence[str]) -> str:
    """The path as a key, such as `shows.Attic.level`."""
    return ".".join(quote(part, always="." in part) for part in path)


def _check_name_is_whole(key: str, above: Sequence[str]) -> None:
    """A full stop at the end of a key belongs to a card's name and needs quotes."""
    name = ".".join(key.split(".")[len(above) :])
    if '"' not in key and name.strip(". ") and name.endswith("."):
        raise Unreadable(f"A name with a full stop goes in quotes. In a shell, write '{dotted([*above, name])}'.")


def _position(row: Row, text: str) -> int:
    first, most = series_of(row).first, list_of(row).most
    position = Number(first, first + most - 1).parse(text)
    if str(position) != text:
        raise Unreadable(f"Write that position as {position}.")
    return position


def below(level: Tree, key: str) -> Row | Tree:
    return level.get("*") or level[key]


def _words_by_row(rows: Mapping[Path, Row], words: list[str]) -> dict[Path, str]:
    """A word with a `key=` goes to that row. The others go to the remaining rows, in order."""
    paths = {path[-1]: path for path in rows}
    given: dict[Path, str] = {}
    bare = []
    for word in words:
        key, *value = split(word, "=", 1)
        if value and nearest(key, paths, VERY_CLOSE):  # a setlist bonus has an equals sign of its own
            given[paths[pick(key, paths, "key")]] = value[0]
        elif value and key.isalnum() and any(row.optional for row in rows.values()):
            raise Unreadable(f"There is no key {cited(key)}. Use {listed(paths, 'or')}.")
        else:
            bare.append(word)
    for path, row in rows.items():
        if bare and path not in given:
            count = 1 if "," in bare[0] else row.kind.width
            given[path] = " ".join(bare[:count])
            bare = bare[count:]
    if bare or not given:
        raise Unreadable(f"The values are, in this order: {' '.join(paths)}.")
    return given


def read_at(path: Path, read: Callable[[Stored], Parsed], raw: object) -> Parsed:
    """What `read` makes of the value. An error says which key it is about."""
    try:
        return read(raw)
    except Unreadable as error:
        raise Unreadable(error.message, key=dotted(path)).at(dotted(path)) from None
