"""The box: the printed values of the user's own copy, which the rulebooks leave out."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from companion.core.errors import Missing, Unreadable
from companion.core.text.matching import find, nearest, pick, slug
from companion.core.text.quoting import quote, split, tokens, unquote
from companion.core.text.user_text import checked_length, checked_text, cited
from companion.core.values import Kind, Switch

Path = tuple[str, ...]


@dataclass(frozen=True)
class Row:
    """One question. In the path, `*` stands for a card's name."""

    path: Path
    kind: Kind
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
    layout: Callable[[str, Mapping[str, str]], Sequence[str]] | None = None
    """Draws the card from its name and its rows in plain words."""


class Doubt(NamedTuple):
    """Rows that cannot all be right."""

    wording: str
    """With a {} where each of the rows is named."""
    rows: tuple[Path, ...]

    def naming(self, name_of: Callable[[Path], str]) -> str:
        return self.wording.format(*map(name_of, self.rows))

    def __str__(self) -> str:
        return self.naming(".".join)


@dataclass(frozen=True)
class Schema:
    game: str
    rows: Sequence[Row]
    cards: Sequence[Card] = ()
    rulebook: Mapping[str, Any] = field(default_factory=dict)
    """What the rulebook itself states, shaped like a box."""
    doubts: Callable[[Box], list[Doubt]] = lambda box: []
    questions: Callable[[Box, int], Sequence[str]] = lambda box, players: ()
    """The keys to ask for in an interview before a game of so many players."""

    @cached_property
    def tree(self) -> dict[str, Any]:
        root: dict[str, Any] = {}
        for row in (*self.rows, INVENTED, NAMED):
            node = root
            for part in row.path[:-1]:
                node = node.setdefault(part, {})
            node[row.path[-1]] = row
        return root

    @cached_property
    def stated(self) -> Box:
        return Box(self, self.rulebook)

    def locate(self, key: str) -> tuple[Path, Any]:
        """The path that a dotted key means, and the row or the table of rows there."""
        node: Any = self.tree
        path: list[str] = []
        for part in map(unquote, split(checked_length(key, "A key"), ".")):
            if isinstance(node, Row):
                raise Unreadable(f"{dotted(path)} has no part {cited(part)}.")
            path.append(
                checked_text(part) if "*" in node else pick(part, node, f"key under {dotted(path) or 'the box'}:")
            )
            node = node.get("*") or node[path[-1]]
        return tuple(path), node

    def card(self, path: Path) -> Card | None:
        fits = (card for card in self.cards if len(card.path) == len(path))
        return next((card for card in fits if all(a in ("*", b) for a, b in zip(card.path, path, strict=True))), None)

    def rows_at(self, key: str) -> dict[Path, Row]:
        """The rows that a key's question covers: one, or those of a card."""
        path, node = self.locate(key)
        if isinstance(node, Row):
            return {path: node}
        if not self.card(path):
            raise Unreadable(
                f"{dotted(path)} is not one question. Add one of: {', '.join(node).replace('*', 'a name')}."
            )
        return {(*path, part): row for part, row in node.items()}

    def question(self, key: str) -> tuple[str, str]:
        """What a key asks for, and where to look."""
        path, node = self.locate(key)
        card = self.card(path) or self.card(path[:-1])
        if card is None:
            return node.title, node.where
        title = card.title.format(path[len(card.path) - 1])
        return (f"{title}: {node.title}", node.where or card.where) if isinstance(node, Row) else (title, card.where)

    def shape(self, key: str) -> str:
        """How an answer is written."""
        rows = self.rows_at(key)
        if len(rows) == 1:
            return next(iter(rows.values())).kind.placeholder
        return " ".join(f"[{path[-1]}=…]" if row.optional else f"{path[-1]}=…" for path, row in rows.items())

    def parse_answer(self, key: str, answer: str) -> dict[Path, Any]:
        """The rows that an answer gives. A card takes its values in order, or each by `key=`."""
        rows, answer = self.rows_at(key), checked_length(answer.strip(), "An answer")
        given = dict.fromkeys(rows, answer) if len(rows) == 1 or answer == "-" else _dealt(rows, tokens(answer))
        return {path: _read(path, rows[path].kind.parse, raw) for path, raw in given.items()}


INVENTED = Row(("invented",), Switch(), "Whether the numbers are made up")
NAMED = Row(("named", "*", "*"), Kind(), "A remembered tile")
_HEADER = ("format", "game", "kind")


def dotted(path: Sequence[str]) -> str:
    return ".".join(quote(part, always="." in part) for part in path)


def _dealt(rows: Mapping[Path, Row], words: list[str]) -> dict[Path, str]:
    """A word with a `key=` goes to that row. The others go to the remaining rows, in order."""
    paths = {path[-1]: path for path in rows}
    given: dict[Path, str] = {}
    bare = []
    for word in words:
        key, *value = split(word, "=", 1)
        if value and nearest(key, paths, 0.75):  # a setlist bonus has an equals sign of its own
            given[paths[pick(key, paths, "key")]] = value[0]
        else:
            bare.append(word)
    for path, row in rows.items():
        if bare and path not in given:
            count = 1 if "," in bare[0] else row.kind.width
            given[path], bare = " ".join(bare[:count]), bare[count:]
    if bare or not given:
        raise Unreadable(f"The values are, in this order: {' '.join(paths)}.")
    return given


def _read(path: Path, read: Callable[[Any], Any], raw: object) -> Any:
    try:
        return read(raw)
    except Unreadable as error:
        raise Unreadable(f"{dotted(path)}: {error.message}", key=dotted(path)) from None


class Box:
    """Checked rows, looked up by path. A box never changes; `with_rows` makes another."""

    def __init__(self, schema: Schema, data: Mapping[str, Any] | None = None) -> None:
        self.schema = schema
        self.rows: dict[Path, Any] = {}
        self.unknown: list[str] = []
        self.data = self._tidied({k: v for k, v in (data or {}).items() if slug(k) not in _HEADER}, schema.tree, ())
        """The rows in their one spelling, with the keys that the companion does not know left as they were."""
        self._index = {tuple(map(slug, path)): value for path, value in self.rows.items()}
        self._found: dict[Path, Any] = {}

    def _tidied(self, data: object, node: dict[str, Any], at: Path) -> dict[str, Any]:
        if not isinstance(data, Mapping):
            raise Unreadable(f"{dotted(at)}: a table of keys belongs here, not {cited(data)}.", key=dotted(at))
        tidy: dict[str, Any] = {}
        seen: set[str] = set()
        given = {slug(written) for written in data}
        lacking = [known for known in node if slug(known) not in given and known != NAMED.path[0]]
        for written, stored in data.items():
            key = _read(at, checked_text, written) if "*" in node else find(written, node)
            if key is None:
                if slip := nearest(written, lacking, 0.75):
                    raise Unreadable(f"There is no key {cited(dotted((*at, written)))}. Did you mean {cited(slip)}?")
                self.unknown.append(dotted((*at, written)))
                tidy[written] = stored
                continue
            if slug(key) in seen:
                raise Unreadable(f"{dotted((*at, key))} is given twice, in two spellings.")
            seen.add(slug(key))
            below = node.get("*") or node[key]
            if isinstance(below, Row):
                self.rows[*at, key] = _read((*at, key), below.kind.load, stored)
                tidy[key] = below.kind.dump(self.rows[*at, key])
            else:
                tidy[key] = self._tidied(stored, below, (*at, key))
        return tidy

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Box) and self.data == other.data

    @property
    def invented(self) -> bool:
        return bool(self.rows.get(INVENTED.path))

    @property
    def named(self) -> dict[str, dict[str, str]]:
        return dict(self.data.get("named", {}))

    def get(self, *path: str) -> Any:
        """The row, from this box or else from the rulebook, or None."""
        if path not in self._found:
            key = tuple(map(slug, path))
            self._found[path] = self._index.get(key, self.schema.stated._index.get(key))
        return self._found[path]

    def need(self, *path: str) -> Any:
        if (value := self.get(*path)) is None:
            whole_card = self.schema.card(path[:-1]) and not any(self._under(path[:-1]))
            raise self.missing(dotted(path[:-1] if whole_card else path))
        return value

    def missing(self, key: str) -> Missing:
        title, where = self.schema.question(key)
        return Missing(f"The box does not know {key} yet. {title}. {where}".strip(), key, self.schema.game)

    def _under(self, path: Path) -> Iterator[Path]:
        wanted = tuple(map(slug, path))
        for each in (*self.rows, *self.schema.stated.rows):
            if tuple(map(slug, each[: len(path)])) == wanted:
                yield each

    def names(self, group: str) -> list[str]:
        """The cards known in a group, such as `shows`."""
        if (group, "*") not in self._found:
            spellings = {slug(path[1]): path[1] for path in reversed(list(self._under((group,))))}
            self._found[group, "*"] = sorted(spellings.values(), key=slug)
        return list(self._found[group, "*"])

    def own(self, path: Path) -> Any:
        """The row as this box itself has it, or None."""
        return self._index.get(tuple(map(slug, path)))

    def stored(self, path: Path, value: Any) -> Any:
        """A row's value as a file holds it."""
        return None if value is None else self.schema.locate(dotted(path))[1].kind.dump(value)

    def with_rows(self, rows: Mapping[Path, Any]) -> Box:
        """With these rows answered; None forgets one."""
        return self.with_stored({path: self.stored(path, value) for path, value in rows.items()})

    def with_stored(self, rows: Mapping[Path, Any]) -> Box:
        data = copy.deepcopy(self.data)
        for path, value in rows.items():
            _put(data, path, value)
        return Box(self.schema, data)

    def without_named(self) -> Box:
        return Box(self.schema, {key: value for key, value in self.data.items() if key != "named"})


def _put(data: dict[str, Any], path: Path, value: object) -> None:
    key = next((each for each in data if slug(each) == slug(path[0])), path[0])
    if len(path) > 1:
        _put(data.setdefault(key, {}), path[1:], value)
    else:
        data[key] = value
    if data[key] is None or data[key] == {}:
        del data[key]
