"""The box: the printed values of the user's own copy, which the rulebooks leave out."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from functools import cache

from companion.core import partial_rows
from companion.core.errors import Missing, Unreadable
from companion.core.partial_rows import KnownRow
from companion.core.progress import tracked
from companion.core.schema import (
    INVENTED,
    LAST,
    NAMED,
    PARTS,
    Doubt,
    Part,
    Row,
    RowPath,
    Schema,
    Tree,
    below,
    dotted,
    read_at,
)
from companion.core.text.matching import VERY_CLOSE, find, loose, nearest, slug, sort_key
from companion.core.text.user_text import checked_text, cited
from companion.core.values import Parsed, Stored

_HEADER = ("format", "game", "kind")


def slugs(path: RowPath) -> RowPath:
    """Return the path with each part as a slug, so that case, spaces and hyphens do not matter in comparisons."""
    return tuple(map(slug, path))


class Box:
    """The validated rows of a box, looked up by path. A box is immutable; `with_rows` returns a changed copy."""

    def __init__(self, schema: Schema, data: Mapping[str, Stored] | None = None) -> None:
        self.schema = schema
        self.rows: dict[RowPath, Parsed] = {}
        self.unknown: list[str] = []
        """The dotted keys in the file that the schema lacks."""
        body = {key: value for key, value in (data or {}).items() if slug(key) not in _HEADER}
        self.data = self._read_table(body, schema.tree, ())
        """The box as it is saved: each row in its standard spelling, and unknown keys as they were."""
        self._by_slugs = {slugs(path): value for path, value in self.rows.items()}
        self._looked_up: dict[RowPath, Parsed] = {}
        self._names: dict[str, list[str]] = {}
        self.memo: dict[RowPath, Parsed] = {}
        """A cache for values that a game's rules derive from a card's rows, by the card's path."""
        self._known: dict[RowPath, KnownRow] = {}
        self.parts = {path: part for path in self.rows if (part := schema.part(path))}
        """The entries that hold one value, or the last position, of a partly known list row, by path."""

    def _read_table(self, data: object, level: Tree, at: RowPath) -> dict[str, Stored]:
        """Parse `data`, the TOML table at the path `at`, recursively into `rows` and `unknown`.

        Return the table as it is saved: known keys and values in their standard spelling, and unknown ones untouched.
        """
        if not isinstance(data, Mapping):
            raise Unreadable(f"a table of keys belongs here, not {cited(data)}.", key=dotted(at)).at(dotted(at))
        tidy: dict[str, Stored] = {}
        seen: set[str] = set()
        entries = tracked(data.items(), "Reading the box") if "*" in level else data.items()
        for written, stored in entries:
            key = read_at(at, checked_text, written) if "*" in level else find(written, level)
            if key is None or self._is_users_own_note((*at, key), stored):
                self._note_unknown((*at, written), level, data)
                tidy[written] = stored
            elif slug(key) in seen:
                raise Unreadable(f"{dotted((*at, key))} is given twice, in two spellings.")
            else:
                seen.add(slug(key))
                tidy[key] = self._read_value(stored, below(level, key), (*at, key))
        return tidy

    def _is_users_own_note(self, path: RowPath, stored: object) -> bool:
        """Return whether a value is a user's note in a format 1 file, under a key that format 2 uses for cards."""
        return path[0] in self.schema.later_groups and len(path) <= 2 and not isinstance(stored, Mapping)

    def _read_value(self, stored: object, node: Row | Tree, path: RowPath) -> Stored:
        if not isinstance(node, Row):
            return self._read_table(stored, node, path)
        self.rows[path] = read_at(path, node.kind.load, stored)
        return node.kind.dump(self.rows[path])

    def _note_unknown(self, path: RowPath, level: Tree, written: Iterable[str]) -> None:
        """Record an unknown key. Raise `Unreadable` if it looks like a typo for a valid key not in `written`."""
        unwanted = {*map(slug, written), *self.schema.later_groups, NAMED.path[0], PARTS, LAST}
        if slip := nearest(path[-1], [key for key in level if slug(key) not in unwanted], VERY_CLOSE):
            raise Unreadable(f"There is no key {cited(dotted(path))}. Did you mean {cited(slip)}?")
        self.unknown.append(dotted(path))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Box) and self.data == other.data

    @property
    def invented(self) -> bool:
        return bool(self.rows.get(INVENTED.path))

    @property
    def rows_in_part(self) -> list[Row]:
        """The list rows that are only partly known: the box has some of their values, or only their last position."""
        return list({part.row.path: part.row for part in self.parts.values()}.values())

    @property
    def format(self) -> int:
        """The earliest file format that can hold the box."""
        return 2 if any(self.schema.is_later(path, value) for path, value in self.rows.items()) else 1

    @property
    def named(self) -> dict[str, Mapping[str, str]]:
        """The printed values of the tiles that the user has named, as {verb: {tile name: values in notation}}."""
        return self.tiles_without_cards(self.data.get("named", {}))

    def tiles_without_cards(self, named: Mapping[str, Mapping[str, str]]) -> dict[str, Mapping[str, str]]:
        """Return `named`, the tiles that the user has named, without those that this box has as a card of that name."""
        left = dict(named)
        for verb, group in self.schema.describing.items():
            if verb in named:
                cards = set(map(loose, self.names(group)))
                left[verb] = {name: text for name, text in named[verb].items() if loose(name) not in cards}
        return left

    def get(self, *path: str) -> Parsed:
        """Return a row's value from this box or else from the rulebook, or None."""
        if path not in self._looked_up:
            self._looked_up[path] = self._by_slugs.get(slugs(path), _rulebook_box(self.schema).own(path))
        return self._looked_up[path]

    def need(self, *path: str) -> Parsed:
        """Return a row's value from this box or else from the rulebook, or raise `Missing`."""
        value = self._looked_up.get(path) or self.get(*path)  # reading the cache first speeds up a replay
        if value is not None:
            return value
        raise self.missing_row(path)

    def missing_row(self, path: RowPath) -> Missing:
        """Build the `Missing` error for a row. It asks for the row's whole card if nothing of that card is known."""
        above = path[:-1]
        card = self.schema.card(above)
        return self.missing(dotted(above if card and not self._paths_under(above) else path))

    def missing(self, key: str) -> Missing:
        """Build the `Missing` error that asks the user for the row or card with this key."""
        title, where = self.schema.question(key)
        if self.schema.locate(key)[0] in [row.path for row in self.rows_in_part]:
            return Missing(f"The box does not know all of {key} yet. {title}. {where}".strip(), key, self.schema.game)
        return Missing(f"The box does not know {key} yet. {title}. {where}".strip(), key, self.schema.game)

    def known(self, path: RowPath) -> KnownRow:
        """Return the values and length known so far of a list row that can be filled in one value at a time."""
        if path not in self._known:
            self._known[path] = partial_rows.known(self, self.schema.in_series[path])
        return self._known[path]

    def need_value(self, path: RowPath, position: int) -> Parsed:
        """Return a list row's value at `position`, or its last value if it ends earlier. Raise `Missing` if unknown."""
        known = self.known(path)
        value = known.at(position)
        if value is None:
            raise self._missing_value(path, known.within(position))
        return value

    def need_last(self, path: RowPath) -> int:
        """Return the last position of a list row, such as a track's top space. Raise `Missing` if it is unknown."""
        last = self.known(path).last
        if last is None:
            raise self._missing_value(path, None)
        return last

    def reach(self, path: RowPath, position: int) -> int:
        """Clamp `position` to the end of a list row. Raise `Missing` if it is unknown whether the row is that long."""
        known = self.known(path)
        if known.last is None and position > max(known.values, default=-1):
            raise self._missing_value(path, known.within(position))
        return known.within(position)

    def _missing_value(self, path: RowPath, position: int | None) -> Missing:
        """Build the `Missing` error for one value of a list row. Its `key` is the row's, as scripts answer by row."""
        missing = self.missing(dotted(path))
        missing.part = dotted(Part(self.schema.in_series[path], position).path)
        return missing

    def rows_to_borrow(self, key: str, lender: Box) -> dict[RowPath, Parsed]:
        """Return the rows to copy to answer `key`: from `lender`, or else from a card in the rulebook. {} if none."""
        if row := partial_rows.row_of(self, key):
            return partial_rows.rows_to_borrow(self, row, lender)
        if rows := self._rows_to_borrow(key, lender):
            return rows
        is_blank = not self._paths_under(self.schema.locate(key)[0][:2])
        return self._rows_to_borrow(key, ready_cards(self.schema)) if is_blank else {}

    def _rows_to_borrow(self, key: str, lender: Box) -> dict[RowPath, Parsed]:
        path, _ = self.schema.locate(key)
        card = self.schema.card(path[:-1])
        return {
            at: lender.own(at)
            for at in self.schema.rows_at(dotted(path[:-1]) if card else key)
            if lender.own(at) not in (None, self.own(at)) and (at == path or self.own(at) is None)
        }

    def _paths_under(self, start: RowPath) -> list[RowPath]:
        """Return the paths of the rows below `start`: this box's first, and then the rulebook's."""
        wanted = slugs(start)
        return [path for path in (*self.rows, *_rulebook_box(self.schema).rows) if slugs(path[: len(start)]) == wanted]

    def names(self, group: str) -> list[str]:
        """Return the names of the cards known in a group, such as `shows`, sorted and each in its first spelling."""
        if group not in self._names:
            spellings: dict[str, str] = {}
            for path in self._paths_under((group,)):
                spellings.setdefault(slug(path[1]), path[1])
            self._names[group] = sorted(spellings.values(), key=sort_key)
        return list(self._names[group])

    def can_rename(self, card: RowPath) -> bool:
        """Return whether a card's name is the user's to change. The rulebook's own cards keep theirs."""
        return bool(self._paths_under(card)) and not _rulebook_box(self.schema)._paths_under(card)

    def checked_new_name(self, card: RowPath, name: str) -> str:
        """Return `name` as a new name for a card. Raise `Unreadable` if any card of its group has it."""
        if slug(name) == slug(card[1]):
            raise Unreadable("That is its name already: capitals, spaces and hyphens make no difference.")
        if self._paths_under((card[0], name)):
            raise Unreadable(f"The box has a card called {cited(name)} already. Give this one another name.")
        return name

    def own(self, path: RowPath) -> Parsed:
        """Return a row's value without falling back on the rulebook, or None if this box lacks it."""
        return self._by_slugs.get(slugs(path))

    def stored(self, path: RowPath, value: object) -> Stored:
        """Serialize `value` for the row at `path`, as it is saved in a TOML file. None stays None."""
        return None if value is None else self.schema.row(dotted(path)).kind.dump(value)

    def with_rows(self, rows: Mapping[RowPath, object]) -> Box:
        """Return a copy of the box with these rows set. A value of None removes the row."""
        return self.with_stored({path: self.stored(path, value) for path, value in rows.items()})

    def with_stored(self, rows: Mapping[RowPath, object]) -> Box:
        """Return a copy of the box with these rows set, like `with_rows`, but from values serialized as in a file."""
        if not rows:
            return self
        box = self._with_exactly(rows)
        for tidy in (partial_rows.changes_to_split, partial_rows.changes_to_join):
            if changes := tidy(box, rows):
                box = box._with_exactly({path: box.stored(path, value) for path, value in changes.items()})
        return box

    def _with_exactly(self, rows: Mapping[RowPath, object]) -> Box:
        data = copy.deepcopy(self.data)
        keys: dict[RowPath, dict[str, str]] = {}
        for path, value in rows.items():
            _put(data, path, value, keys)
        return Box(self.schema, data)

    def doubts_since(self, before: Box) -> list[Doubt]:
        """Return the contradictions that this box has and the box `before` did not."""
        doubts = self.schema.doubts(self)
        old = set(before.schema.doubts(before) if doubts else ())
        return [doubt for doubt in doubts if doubt not in old]

    def without_named(self) -> Box:
        """Return the box without its `named` section, which holds the tiles that the user has named."""
        if "named" not in self.data:
            return self
        return Box(self.schema, {key: value for key, value in self.data.items() if key != "named"})


@cache
def _rulebook_box(schema: Schema) -> Box:
    """Return the box that holds only what the rulebook states."""
    return Box(schema, schema.rulebook)


@cache
def ready_cards(schema: Schema) -> Box:
    """Return a box holding the complete cards that are shown in the rulebook."""
    return Box(schema, schema.ready)


def _put(
    data: dict[str, Stored], path: RowPath, value: object, keys: dict[RowPath, dict[str, str]], at: RowPath = ()
) -> None:
    """Set `value` at `path` in nested dicts, reusing existing keys that differ only in spelling.

    None removes the value, and any dict that this leaves empty. `keys` caches each dict's keys by their slugs. `at` is
    the path of `data`.
    """
    if at not in keys:
        keys[at] = {slug(key): key for key in reversed(data)}
    key = keys[at].setdefault(slug(path[0]), path[0])
    if len(path) == 1:
        data[key] = value
    elif isinstance(data.setdefault(key, {}), dict):
        _put(data[key], path[1:], value, keys, (*at, key))
    else:
        raise Unreadable(f"The box has a note of your own under {cited(key)}. Give that another name first.")
    if data[key] is None or data[key] == {}:
        del data[key], keys[at][slug(key)]
        keys.pop((*at, key), None)
