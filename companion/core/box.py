"""The box: the printed values of the user's own copy, which the rulebooks leave out."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from functools import cache

from companion.core import parts
from companion.core.errors import Missing, Unreadable
from companion.core.parts import Known
from companion.core.schema import (
    INVENTED,
    LAST,
    NAMED,
    PARTS,
    Doubt,
    Part,
    Path,
    Row,
    Schema,
    Tree,
    below,
    dotted,
    read_at,
)
from companion.core.text.matching import VERY_CLOSE, find, nearest, slug, sort_key
from companion.core.text.user_text import checked_text, cited
from companion.core.values import Parsed, Stored

_HEADER = ("format", "game", "kind")


def _slugs(path: Path) -> Path:
    return tuple(map(slug, path))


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
        self._known: dict[Path, Known] = {}
        self.parts = {path: part for path in self.rows if (part := schema.part(path))}
        """What it holds of the rows that are known in part."""

    def _read_table(self, data: object, level: Tree, at: Path) -> dict[str, Stored]:
        """Reads the file's table at the path `at` against that level of the schema, and all the tables within it.

        Each row that it meets goes into `rows`, and each unknown key into `unknown`. It returns the table as it is
        saved: known keys and their values in their one spelling, and unknown ones untouched, so that none is lost.
        """
        if not isinstance(data, Mapping):
            raise Unreadable(f"a table of keys belongs here, not {cited(data)}.", key=dotted(at)).at(dotted(at))
        tidy: dict[str, Stored] = {}
        seen: set[str] = set()
        absent = [key for key in _absent_keys(level, data) if key not in self.schema.later_groups]
        for written, stored in data.items():
            key = read_at(at, checked_text, written) if "*" in level else find(written, level)
            if key is None or self._is_users_own_note((*at, key), stored):
                self._note_unknown((*at, written), absent)
                tidy[written] = stored
            elif slug(key) in seen:
                raise Unreadable(f"{dotted((*at, key))} is given twice, in two spellings.")
            else:
                seen.add(slug(key))
                tidy[key] = self._read_value(stored, below(level, key), (*at, key))
        return tidy

    def _is_users_own_note(self, path: Path, stored: object) -> bool:
        """Whether something that is no table stands where format 2 has a group of cards, or a card."""
        return path[0] in self.schema.later_groups and len(path) <= 2 and not isinstance(stored, Mapping)

    def _read_value(self, stored: object, node: Row | Tree, path: Path) -> Stored:
        if not isinstance(node, Row):
            return self._read_table(stored, node, path)
        self.rows[path] = read_at(path, node.kind.load, stored)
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
    def rows_in_part(self) -> list[Row]:
        """Those of which it holds single values, or only the end."""
        return list({part.row.path: part.row for part in self.parts.values()}.values())

    @property
    def format(self) -> int:
        """The earliest file format that can hold it."""
        return 2 if any(self.schema.is_later(path, value) for path, value in self.rows.items()) else 1

    @property
    def named(self) -> dict[str, Mapping[str, str]]:
        """The remembered tiles' printed values, by verb and name."""
        return self.undescribed(self.data.get("named", {}))

    def undescribed(self, named: Mapping[str, Mapping[str, str]]) -> dict[str, Mapping[str, str]]:
        """The remembered tiles, without those that this box has as cards."""
        left = dict(named)
        for verb, group in self.schema.describing.items():
            if verb in named:
                left[verb] = {name: text for name, text in named[verb].items() if not find(name, self.names(group))}
        return left

    def get(self, *path: str) -> Parsed:
        """The row, from this box or else from the rulebook, or None."""
        if path not in self._looked_up:
            self._looked_up[path] = self._by_slugs.get(_slugs(path), _stated(self.schema).own(path))
        return self._looked_up[path]

    def need(self, *path: str) -> Parsed:
        """Like `get`, but raises `Missing`: for the whole card if none of it is known, and otherwise for the row."""
        value = self._looked_up.get(path) or self.get(*path)  # the first spares a call, which replay feels
        if value is not None:
            return value
        raise self.missing_row(path)

    def missing_row(self, path: Path) -> Missing:
        """Its `key` is the whole card's if none of that is known, which is what a script answers."""
        above = path[:-1]
        card = self.schema.card(above)
        missing = self.missing(dotted(above if card and not self._paths_under(above) else path))
        if card and card.is_asked_by_row:
            missing.part = dotted(path)
        return missing

    def missing(self, key: str) -> Missing:
        title, where = self.schema.question(key)
        knows = "does not know"
        if self.schema.locate(key)[0] in [row.path for row in self.rows_in_part]:
            knows = "does not know all of"
        return Missing(f"The box {knows} {key} yet. {title}. {where}".strip(), key, self.schema.game)

    def known(self, path: Path) -> Known:
        """As much as is known of a row that has a series."""
        if path not in self._known:
            self._known[path] = parts.known(self, self.schema.in_series[path])
        return self._known[path]

    def need_value(self, path: Path, position: int) -> Parsed:
        """One value of a row, or its last for a position past its end. Raises `Missing` for just that value."""
        known = self.known(path)
        value = known.at(position)
        if value is None:
            raise self.missing_part(path, known.within(position))
        return value

    def need_last(self, path: Path) -> int:
        last = self.known(path).last
        if last is None:
            raise self.missing_part(path, None)
        return last

    def reach(self, path: Path, position: int) -> int:
        """The position, or the row's last if it ends before. Where neither is known, the value there is wanted."""
        known = self.known(path)
        if known.last is None and position > max(known.values, default=-1):
            raise self.missing_part(path, known.within(position))
        return known.within(position)

    def missing_part(self, path: Path, position: int | None) -> Missing:
        """Its `key` is the whole row's, which is what a script answers."""
        missing = self.missing(dotted(path))
        missing.part = dotted(Part(self.schema.in_series[path], position).path)
        return missing

    def lent(self, key: str, lender: Box) -> dict[Path, Parsed]:
        """The rows with which another box, or else a ready card, would add to the answer to a key's question."""
        if row := parts.row_of(self, key):
            return parts.lent(self, row, lender)
        if rows := self._rows_lent(key, lender):
            return rows
        is_blank = not self._paths_under(self.schema.locate(key)[0][:2])
        return self._rows_lent(key, ready_cards(self.schema)) if is_blank else {}

    def _rows_lent(self, key: str, lender: Box) -> dict[Path, Parsed]:
        path, _ = self.schema.locate(key)
        card = self.schema.card(path[:-1])
        return {
            at: lender.own(at)
            for at in self.schema.rows_at(dotted(path[:-1]) if card else key)
            if lender.own(at) not in (None, self.own(at)) and (at == path or self.own(at) is None)
        }

    def _paths_under(self, start: Path) -> list[Path]:
        """This box's own come before the rulebook's."""
        wanted = _slugs(start)
        return [path for path in (*self.rows, *_stated(self.schema).rows) if _slugs(path[: len(start)]) == wanted]

    def names(self, group: str) -> list[str]:
        """The cards known in a group, such as `shows`, each in its first spelling."""
        if group not in self._names:
            spellings: dict[str, str] = {}
            for path in self._paths_under((group,)):
                spellings.setdefault(slug(path[1]), path[1])
            self._names[group] = sorted(spellings.values(), key=sort_key)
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
        box = self._with_just(rows)
        for tidy in (parts.taking_apart, parts.putting_together):
            if changes := tidy(box, rows):
                box = box._with_just({path: box.stored(path, value) for path, value in changes.items()})
        return box

    def _with_just(self, rows: Mapping[Path, object]) -> Box:
        data = copy.deepcopy(self.data)
        spellings: dict[Path, dict[str, str]] = {}
        for path, value in rows.items():
            _put(data, (), path, value, spellings)
        return Box(self.schema, data)

    def doubts_since(self, before: Box) -> list[Doubt]:
        """What speaks against this box, and did not against the one that it was made from."""
        old = set(before.schema.doubts(before))
        return [doubt for doubt in self.schema.doubts(self) if doubt not in old]

    def without_named(self) -> Box:
        if "named" not in self.data:
            return self
        return Box(self.schema, {key: value for key, value in self.data.items() if key != "named"})


@cache
def _stated(schema: Schema) -> Box:
    """The box that holds only what the rulebook states."""
    return Box(schema, schema.rulebook)


@cache
def ready_cards(schema: Schema) -> Box:
    return Box(schema, schema.ready)


def _absent_keys(level: Tree, written: Iterable[str]) -> list[str]:
    """The keys that a table could have and does not. Nothing is a slip for those that nobody writes by hand."""
    given = set(map(slug, written))
    return [key for key in level if slug(key) not in given and key not in (NAMED.path[0], PARTS, LAST)]


def _put(data: dict[str, Stored], at: Path, path: Path, value: object, spellings: dict[Path, dict[str, str]]) -> None:
    """Set a value below the table at `at`, in the spellings that are there. None removes it, and any table left empty.

    `spellings` remembers each visited table's keys by their slugs, so that a large table is searched only once.
    """
    if at not in spellings:
        spellings[at] = {slug(each): each for each in reversed(data)}
    key = spellings[at].setdefault(slug(path[0]), path[0])
    if len(path) > 1:
        if not isinstance(data.setdefault(key, {}), dict):
            raise Unreadable(f"The box has a note of your own under {cited(key)}. Give that another name first.")
        _put(data[key], (*at, key), path[1:], value, spellings)
    else:
        data[key] = value
    if data[key] is None or data[key] == {}:
        del data[key], spellings[at][slug(key)]
