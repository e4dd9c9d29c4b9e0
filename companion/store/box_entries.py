"""A box as entries: the values that are compared, taken and left out together, such as all the rows of one card."""

from collections.abc import Iterator

from companion.core.box import Box
from companion.core.schema import LAST, PARTS, Path, Schema, dotted
from companion.core.text.matching import slug
from companion.core.values import Stored
from companion.hair.box import ONE_REWARD
from companion.store.toml_tables import TomlTable

Values = dict[Path, Stored]
"""As a file holds them. Where they are a change, None removes one."""


def slugs(path: Path) -> Path:
    return tuple(map(slug, path))


def values_of(box: Box) -> Values:
    """Every row, and every key that the box does not know."""
    unknown = set(box.unknown)

    def within(table: TomlTable, at: Path) -> Iterator[tuple[Path, Stored]]:
        for key, value in table.items():
            if (*at, key) in box.rows or dotted((*at, key)) in unknown:
                yield (*at, key), value
            else:
                yield from within(value, (*at, key))

    return dict(within(box.data, ()))


def head_of(schema: Schema, row: Path) -> Path:
    """The path of the entry that a row belongs to: its card's, its whole row's, or its own."""
    if part := schema.part(row):
        return part.row.path
    if row[0] == ONE_REWARD:
        return ("shows", row[1])
    return row[:-1] if schema.card(row[:-1]) else row


class Entries:
    """A box's values by entry. An entry is found however its name is spelled."""

    def __init__(self, box: Box) -> None:
        self.heads: list[Path] = []
        self._values: dict[Path, Values] = {}
        for path, value in values_of(box).items():
            head = head_of(box.schema, path) if path in box.rows else path
            if slugs(head) not in self._values:
                self.heads.append(head)
            self._values.setdefault(slugs(head), {})[path] = value

    def at(self, head: Path) -> Values:
        return self._values.get(slugs(head), {})


def carried_over(now: Box, old: Box, new: Box) -> tuple[Box, list[Path]]:
    """Makes the change from `old` to `new` in a box that has gone its own way since it was `old`.

    An entry that was changed on that way stays as it is now, and is listed.
    """
    boxes = (now, old, new)
    whole = {path for path in now.schema.in_series if any(isinstance(box.own(path), tuple) for box in boxes)}
    in_now, in_old, in_new = (_pieces(box, whole) for box in boxes)
    changes: Values = {}
    kept = []
    for key in {**in_old, **in_new}:
        present, before, after = (pieces.get(key, {}) for pieces in (in_now, in_old, in_new))
        if _is_same(before, after) or _is_same(present, after):
            continue
        if _is_same(present, before):
            changes |= dict.fromkeys(present) | after
        elif present:
            first = next(iter(present))
            kept.append(head_of(now.schema, first) if first in now.rows else first)
    ends = {path: changes.pop(path) for path in list(changes) if path[0] == LAST}
    box = now.with_stored(changes)
    return box.with_stored({path: end for path, end in ends.items() if not _ends_by_itself(box, path)}), kept


def _ends_by_itself(box: Box, last: Path) -> bool:
    """Whether a whole row says where the track ends."""
    part = box.schema.part(last)
    return part is not None and box.own(last) is None and box.known(part.row.path).last is not None


def _pieces(box: Box, whole: set[Path]) -> dict[Path, Values]:
    """Like entries, except that the values of a row which is only known in part stand each by itself."""
    pieces: dict[Path, Values] = {}
    for path, value in values_of(box).items():
        head = head_of(box.schema, path) if path in box.rows else path
        stands_alone = path[0] == LAST or (path[0] == PARTS and head not in whole)
        pieces.setdefault(slugs(path if stands_alone else head), {})[path] = value
    return pieces


def _is_same(one: Values, other: Values) -> bool:
    return {slugs(path): value for path, value in one.items()} == {slugs(path): value for path, value in other.items()}
