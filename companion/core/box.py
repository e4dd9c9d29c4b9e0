"""The box: the printed values of the user's own copy, which the rulebooks leave out."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, cast

from companion.core.errors import Missing, Unreadable
from companion.core.text.english import printed_name
from companion.core.text.matching import VERY_CLOSE, find, nearest, pick, slug
from companion.core.text.quoting import quote, split, tokens, unquote
from companion.core.text.user_text import checked_length, checked_text, cited
from companion.core.values import AnyKind, Kind, Parsed, Stored, Switch, Word

Path = tuple[str, ...]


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

    @property
    def label(self) -> str:
        return self.short or self.path[-1]


@dataclass(frozen=True)
class Card:
    """Rows that are asked for together, because they are printed together."""

    path: Path
    title: str
    where: str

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


@dataclass(frozen=True)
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

    @cached_property
    def tree(self) -> Tree:
        root: Tree = {}
        for row in (*self.rows, INVENTED, NAMED):
            level = root
            for part in row.path[:-1]:
                level = cast(Tree, level.setdefault(part, {}))
            level[row.path[-1]] = row
        return root

    @cached_property
    def stated(self) -> Box:
        """The box that holds only what the rulebook states."""
        return Box(self, self.rulebook)

    def locate(self, key: str) -> tuple[Path, Row | Tree]:
        """The path that a dotted key means, and the row or the table of rows there."""
        node: Row | Tree = self.tree
        path: list[str] = []
        for part in map(unquote, split(checked_length(key, "A key"), ".")):
            if isinstance(node, Row):
                raise Unreadable(f"{dotted(path)} has no part {cited(part)}.")
            if "*" in node:
                path.append(checked_text(part))
            else:
                path.append(pick(part, node, f"key under {dotted(path) or 'the box'}:"))
            node = _below(node, path[-1])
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
        return {path: _read(path, rows[path].kind.parse, raw) for path, raw in given.items()}


INVENTED = Row(("invented",), Switch(), "Whether the numbers are made up")
NAMED = Row(("named", "*", "*"), Kind[str](), "A remembered tile")
_HEADER = ("format", "game", "kind")


def dotted(path: Sequence[str]) -> str:
    """The path as a key, such as `shows.Attic.level`."""
    return ".".join(quote(part, always="." in part) for part in path)


def _slugs(path: Path) -> Path:
    return tuple(map(slug, path))


def _below(level: Tree, key: str) -> Row | Tree:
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


def _read(path: Path, read: Callable[[Stored], Parsed], raw: object) -> Parsed:
    """What `read` makes of the value. An error says which key it is about."""
    try:
        return read(raw)
    except Unreadable as error:
        raise Unreadable(error.message, key=dotted(path)).at(dotted(path)) from None


class Box:
    """Checked rows, looked up by path. A box never changes; `with_rows` makes another."""

    def __init__(self, schema: Schema, data: Mapping[str, Stored] | None = None) -> None:
        self.schema = schema
        self.rows: dict[Path, Parsed] = {}
        self.unknown: list[str] = []
        """The dotted keys that the companion does not know."""
        body = {key: value for key, value in (data or {}).items() if slug(key) not in _HEADER}
        self.data = self._read_table(body, schema.tree, ())
        """The rows in their one spelling, with the keys that the companion does not know left as they were."""
        self._by_slugs = {_slugs(path): value for path, value in self.rows.items()}
        self._looked_up: dict[Path, Parsed] = {}
        self._names: dict[str, list[str]] = {}

    def _read_table(self, data: object, level: Tree, at: Path) -> dict[str, Stored]:
        """Reads the file's table at the path `at` against that level of the schema, and all the tables within it.

        Each row that it meets goes into `rows`, and each unknown key into `unknown`. It returns the table as it is
        saved: known keys and their values in their one spelling, and unknown ones untouched, so that none is lost.
        """
        if not isinstance(data, Mapping):
            raise Unreadable(f"a table of keys belongs here, not {cited(data)}.", key=dotted(at)).at(dotted(at))
        tidy: dict[str, Stored] = {}
        seen: set[str] = set()
        absent = _absent_keys(level, data)
        for written, stored in data.items():
            key = _read(at, checked_text, written) if "*" in level else find(written, level)
            if key is None:
                self._note_unknown((*at, written), absent)
                tidy[written] = stored
            elif slug(key) in seen:
                raise Unreadable(f"{dotted((*at, key))} is given twice, in two spellings.")
            else:
                seen.add(slug(key))
                tidy[key] = self._read_value(stored, _below(level, key), (*at, key))
        return tidy

    def _read_value(self, stored: object, node: Row | Tree, path: Path) -> Stored:
        if not isinstance(node, Row):
            return self._read_table(stored, node, path)
        self.rows[path] = _read(path, node.kind.load, stored)
        return node.kind.dump(self.rows[path])

    def _note_unknown(self, path: Path, absent: list[str]) -> None:
        """An unknown key that looks like one that the table lacks is a slip, and an error."""
        if slip := nearest(path[-1], absent, VERY_CLOSE):
            raise Unreadable(f"There is no key {cited(dotted(path))}. Did you mean {cited(slip)}?")
        self.unknown.append(dotted(path))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Box) and self.data == other.data

    @property
    def invented(self) -> bool:
        return bool(self.rows.get(INVENTED.path))

    @property
    def named(self) -> dict[str, dict[str, str]]:
        """The remembered tiles' printed values, by verb and name."""
        return dict(self.data.get("named", {}))

    def get(self, *path: str) -> Parsed:
        """The row, from this box or else from the rulebook, or None."""
        if path not in self._looked_up:
            self._looked_up[path] = self._by_slugs.get(_slugs(path), self.schema.stated.own(path))
        return self._looked_up[path]

    def need(self, *path: str) -> Parsed:
        """Like `get`, but raises `Missing`: for the whole card if none of it is known, and otherwise for the row."""
        value = self._looked_up.get(path) or self.get(*path)  # the first spares a call, which replay feels
        if value is not None:
            return value
        above = path[:-1]
        if self.schema.card(above) and not self._paths_under(above):
            raise self.missing(dotted(above))
        raise self.missing(dotted(path))

    def missing(self, key: str) -> Missing:
        title, where = self.schema.question(key)
        return Missing(f"The box does not know {key} yet. {title}. {where}".strip(), key, self.schema.game)

    def _paths_under(self, start: Path) -> list[Path]:
        """This box's own come before the rulebook's."""
        wanted = _slugs(start)
        return [path for path in (*self.rows, *self.schema.stated.rows) if _slugs(path[: len(start)]) == wanted]

    def names(self, group: str) -> list[str]:
        """The cards known in a group, such as `shows`, each in its first spelling."""
        if group not in self._names:
            spellings: dict[str, str] = {}
            for path in self._paths_under((group,)):
                spellings.setdefault(slug(path[1]), path[1])
            self._names[group] = sorted(spellings.values(), key=slug)
        return list(self._names[group])

    def own(self, path: Path) -> Parsed:
        """The row as this box itself has it, or None."""
        return self._by_slugs.get(_slugs(path))

    def stored(self, path: Path, value: object) -> Stored:
        """A row's value as a file holds it."""
        return None if value is None else self.schema.row(dotted(path)).kind.dump(value)

    def with_rows(self, rows: Mapping[Path, object]) -> Box:
        """With these rows answered; None forgets one."""
        return self.with_stored({path: self.stored(path, value) for path, value in rows.items()})

    def with_stored(self, rows: Mapping[Path, object]) -> Box:
        """Like `with_rows`, for values as a file holds them."""
        if not rows:
            return self
        data = copy.deepcopy(self.data)
        for path, value in rows.items():
            _put(data, path, value)
        return Box(self.schema, data)

    def without_named(self) -> Box:
        if "named" not in self.data:
            return self
        return Box(self.schema, {key: value for key, value in self.data.items() if key != "named"})


def _absent_keys(level: Tree, written: Iterable[str]) -> list[str]:
    """The keys that a table could have and does not. Nobody writes `named` by hand, so nothing is a slip for it."""
    given = set(map(slug, written))
    return [key for key in level if slug(key) not in given and key != NAMED.path[0]]


def _put(data: dict[str, Stored], path: Path, value: object) -> None:
    """Sets a value under the spellings that are there already. None removes it, and any table that it leaves empty."""
    key = next((each for each in data if slug(each) == slug(path[0])), path[0])
    if len(path) > 1:
        _put(data.setdefault(key, {}), path[1:], value)
    else:
        data[key] = value
    if data[key] is None or data[key] == {}:
        del data[key]
