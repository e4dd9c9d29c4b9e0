"""The schema of a game's box: its rows and cards, their keys, and how an answer is written."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, cast

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.lazy import Lazy
from companion.core.text.english import listed, printed_name
from companion.core.text.matching import VERY_CLOSE, nearest, pick
from companion.core.text.quoting import quote, split, tokens, unquote
from companion.core.text.user_text import checked_length, checked_text, cited
from companion.core.values import AnyKind, Kind, ListOf, Number, Parsed, Stored, Switch, Word

RowPath = tuple[str, ...]
PieceShape = Literal["fader", "track", "lineup", "knob", "path", "table", "card", "dice"]
"""The kind of piece that a value is printed on. The first three are read from the bottom up."""
_NOTHING: Mapping[str, Any] = {}
PARTS, LAST = "parts", "last"
"""The box file's sections for partly known list rows: their single values, and their last positions."""


class Series(NamedTuple):
    """How to ask for a list row, such as a track's spaces, one value at a time."""

    first: int
    """The position of the first value."""
    title: Callable[[int], str]
    """Returns the title of the value at a position, such as "Hype space 9"."""
    asks: Callable[[int], str]
    """Returns the question for the value at a position."""
    where: str
    """Where on the cardboard to look for a value."""
    piece: str
    """The title of the piece's picture."""
    heading: str
    """What the row holds, as its column on the picture is headed."""
    label: Callable[[int], str] = str
    """Returns what the picture calls a position."""
    start: str = ""
    """What the picture calls the place before the first position, where nothing is printed."""
    usual: range | None = None
    """The numbers to offer."""
    last_at: RowPath = ()
    """The box path that stores the row's last position, or () if its length is fixed. A track's columns share it."""
    last_title: str = ""
    last_question: str = ""
    last_where: str = ""
    """Where to look for the row's end, if that differs from `where`."""
    no_such: str = ""
    """The label of the option that says the row ends before this position. If empty, the end is asked for first."""
    stated: Mapping[int, Parsed] = {}
    """The values that the rulebook states, by position."""
    same_track: tuple[RowPath, ...] = ()
    """The other rows that are printed on the same track. They share its last space, but start elsewhere."""
    repeats: str = ""
    """The label of the option that repeats the value before, which stands for {}. Empty if values seldom repeat."""
    unlikely: Collection[str] = ()
    """The kinds of gain that the rulebook does not put on this row. Its question lists them only under "Other…"."""


class Row(NamedTuple):
    """The definition of one entry in the box: a printed value or a list of them. `*` in `path` is a card's name."""

    path: RowPath
    kind: AnyKind
    title: str
    where: str = ""
    """Where on the cardboard to look."""
    optional: bool = False
    like: str = ""
    """A group name for rows that often have the same printed values. One row's answer is suggested for the others."""
    short: str = ""
    """The row's label on its card. Without it, the last part of its path is shown."""
    series: Series | None = None
    asks: str = ""
    """The question for the row, if its title is none."""
    shape: PieceShape = "card"
    """How to draw the piece that the row is printed on."""

    @property
    def label(self) -> str:
        return self.short or self.path[-1]


def series_of(row: Row) -> Series:
    """Return `row.series`, asserting that it is not None."""
    assert row.series
    return row.series


def list_of(row: Row) -> ListOf[Parsed]:
    """Return `row.kind` cast to `ListOf`, which it is for every row that has a series."""
    return cast(ListOf[Parsed], row.kind)


class Part(NamedTuple):
    """A reference to the value at one position of a list row, or to the row's last position if `position` is None."""

    row: Row
    position: int | None

    @property
    def series(self) -> Series:
        return series_of(self.row)

    @property
    def path(self) -> RowPath:
        """The path at which the box keeps this value while the row is known only in part."""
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
        return self.series.last_question if self.position is None else self.series.asks(self.position)


class Card(NamedTuple):
    """The definition of a group of box rows that are printed together on one piece, and so are asked for together."""

    path: RowPath
    title: str
    where: str
    noun: str = ""
    """What such a card is called, such as "Show". Empty unless each card of the group has its own name."""

    def covers(self, path: RowPath) -> bool:
        return len(path) == len(self.path) and all(
            own in ("*", part) for own, part in zip(self.path, path, strict=True)
        )

    def name_in(self, path: RowPath) -> str:
        """Return the card's printed name from the path of the card, or of one of its rows."""
        return printed_name(path[len(self.path) - 1])


class PrintedPiece(NamedTuple):
    """A piece of cardboard whose printed values one person can enter on one screen."""

    id: str
    title: str
    keys: tuple[str, ...]
    """The keys of its rows, or of its card."""


class HouseRule(NamedTuple):
    title: str
    kind: Word
    default: str


class Doubt(NamedTuple):
    """A contradiction between rows of the box."""

    wording: str
    """The message, with a {} for the name of each of `rows`."""
    rows: tuple[RowPath, ...]

    def naming(self, name_of: Callable[[RowPath], str]) -> str:
        return self.wording.format(*map(name_of, self.rows))

    def __str__(self) -> str:
        return self.naming(".".join)


Tree = dict[str, "Row | Tree"]
"""Rows nested by the parts of their paths. A level has either fixed keys or only `*`, which stands for any name."""


class Schema:
    """The definition of the rows and cards that a game's box can hold."""

    def __init__(
        self,
        game: str,
        rows: Sequence[Row],
        cards: Sequence[Card] = (),
        rulebook: Mapping[str, Stored] = _NOTHING,
        doubts: Callable[[Any], list[Doubt]] = lambda box: [],
        questions: Callable[[Any, int], Sequence[str]] = lambda box, players: (),
        ready: Mapping[str, Stored] = _NOTHING,
        later_groups: Collection[str] = (),
        is_later_row: Callable[[RowPath, Parsed], bool] = lambda path, value: False,
        split_rows: Mapping[str, str] = _NOTHING,
        describing: Mapping[str, str] = _NOTHING,
        interviews: Mapping[str, Lazy[Any]] = _NOTHING,
        named_gains: Collection[str] = (),
        pieces: Callable[[int], Sequence[PrintedPiece]] = lambda players: (),
    ) -> None:
        self.game = game
        self.rows = rows
        self.cards = cards
        self.rulebook = rulebook
        """The values that the rulebook states, shaped like a box file."""
        self.doubts = doubts
        """Returns the contradictions in a `Box`."""
        self.questions = questions
        """Returns the keys to ask for before a game, given a `Box` and the number of players."""
        self.pieces = pieces
        """Returns the pieces that a game of this many players uses, in the order of laying them out."""
        self.ready = ready
        """Whole cards from the rulebook, shaped like a box file. A game uses one only after borrowing it."""
        self.later_groups = later_groups
        """The card groups added in format 2. In a format 1 file, the same keys may hold the user's own notes."""
        self.is_later_row = is_later_row
        """Returns whether a row outside `later_groups`, or this value of it, needs format 2."""
        self.split_rows = split_rows
        """Maps each card row whose items can be stored one by one, as `ROW.CARD.ITEM`, to its card group."""
        self.describing = describing
        """Maps a verb to the card group whose cards supersede that verb's remembered tiles of the same name."""
        self.interviews = interviews
        """Maps a card group to the game's custom `Interview`, which asks for a whole card of that group."""
        self.named_gains = named_gains
        """The kinds of gain that name a card, as in `KIND:NAME`. Sharing a box looks there for players' names."""

    def is_later(self, path: RowPath, value: Parsed = None) -> bool:
        """Return whether saving the row at `path`, with this value, needs file format 2."""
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
    def in_series(self) -> dict[RowPath, Row]:
        """The list rows that can be filled in one value at a time, by path."""
        return {row.path: row for row in self.rows if row.series}

    def _rows_of_parts(self) -> Iterator[Row]:
        for row in self.in_series.values():
            yield Row((PARTS, *row.path, "*"), list_of(row).item, row.title, row.where)
            last = Part(row, None)
            if last.path[:1] == (LAST,):
                yield Row(last.path, last.kind, last.title, row.where)

    def part(self, path: RowPath) -> Part | None:
        """Return the `Part` of a list row stored at `path`, or None if `path` is not under `parts` or `last`."""
        if path[0] == PARTS and (row := self.in_series.get(path[1:-1])):
            return Part(row, read_at(path, lambda text: _position(row, text), path[-1]))
        if path[0] == LAST:
            return next((Part(row, None) for row in self.in_series.values() if series_of(row).last_at == path), None)
        return None

    def locate(self, key: str) -> tuple[RowPath, Row | Tree]:
        """Resolve a dotted key such as `shows.Attic.level` to its path, and the `Row` or the subtree at that path."""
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
        """Return the `Row` for a dotted key. The caller must know that the key names a row and not a group."""
        return cast(Row, self.locate(key)[1])

    def card(self, path: RowPath) -> Card | None:
        return next((card for card in self.cards if card.covers(path)), None)

    def rows_at(self, key: str) -> dict[RowPath, Row]:
        """Return the rows that a key's question covers: one row, or all the rows of a card."""
        path, node = self.locate(key)
        if isinstance(node, Row):
            return {path: node}
        if not self.card(path):
            parts = ", ".join(node).replace("*", "a name")
            raise Unreadable(f"{dotted(path)} is not one question. Add one of: {parts}.")
        return {(*path, part): row for part, row in node.items() if isinstance(row, Row)}

    def question(self, key: str) -> tuple[str, str]:
        """Return the title of a row's or a card's question, and where on the cardboard to look."""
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
        """Return a hint on how to type an answer for `key`, such as `N` for a row or `level=… play=…` for a card."""
        rows = self.rows_at(key)
        if len(rows) == 1:
            return next(iter(rows.values())).kind.placeholder
        return " ".join(f"[{path[-1]}=…]" if row.optional else f"{path[-1]}=…" for path, row in rows.items())

    def parse_answer(self, key: str, answer: str) -> dict[RowPath, Parsed]:
        """Parse a typed answer for `key` into values by row path. A card's values come in order, or as `name=value`."""
        rows = self.rows_at(key)
        answer = checked_length(answer.strip(), "An answer")
        is_for_every_row = len(rows) == 1 or answer == "-"
        given = dict.fromkeys(rows, answer) if is_for_every_row else _words_by_row(rows, tokens(answer))
        return {path: read_at(path, rows[path].kind.parse, raw) for path, raw in given.items()}


INVENTED = Row(("invented",), Switch(), "Whether the numbers are made up")
NAMED = Row(("named", "*", "*"), Kind[str](), "A remembered tile")


def dotted(path: Sequence[str]) -> str:
    """Join a path into a dotted key, such as `shows.Attic.level`."""
    return ".".join(quote(part, always="." in part) for part in path)


def _check_name_is_whole(key: str, above: Sequence[str]) -> None:
    """Raise `Unreadable` if `key` ends in an unquoted card name with a final full stop, which needs quotes."""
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
    """Return the child of a tree level for `key`. A `*` child matches any key."""
    return level.get("*") or level[key]


def _words_by_row(rows: Mapping[RowPath, Row], words: list[str]) -> dict[RowPath, str]:
    """Assign an answer's words to a card's rows: by their `key=`, and the others to the remaining rows in order."""
    paths = {path[-1]: path for path in rows}
    given: dict[RowPath, str] = {}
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


def read_at(path: RowPath, read: Callable[[Stored], Parsed], raw: object) -> Parsed:
    """Return `read(raw)`, and add the row's key to any error."""
    try:
        return read(raw)
    except Unreadable as error:
        raise Unreadable(error.message, key=dotted(path)).at(dotted(path)) from None
