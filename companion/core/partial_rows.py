"""The box's list rows, such as a track's spaces, while only some of their values are known.

Each value is kept under a key of its own, so that two people's answers never overwrite each other. Once a row has all
of its values, they are joined, and the box is as if the row had been given whole.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, Protocol, cast

from companion.core.errors import Unreadable
from companion.core.schema import LAST, Doubt, Part, Row, RowPath, Schema, list_of, series_of
from companion.core.values import Parsed


class KnownRow(NamedTuple):
    """The values and the length known so far of a list row that can be filled in one value at a time."""

    values: Mapping[int, Parsed]
    """The known values, by position."""
    first: int
    last: int | None
    """The last position, or None until the row's end is known."""
    furthest: int
    """The highest position that the row can have."""

    def within(self, position: int) -> int:
        """Clamp `position` to the highest that the row can have."""
        return min(position, self.furthest)

    def at(self, position: int) -> Parsed:
        """Return the value at `position`, or None if unknown. Past a shortened row's end, return its last value."""
        return self.values.get(self.within(position))

    @property
    def length(self) -> int | None:
        return None if self.last is None else self.last - self.first + 1

    @property
    def is_whole(self) -> bool:
        return len(self.values) == self.length

    def in_order(self) -> tuple[Parsed, ...]:
        return tuple(self.values[position] for position in sorted(self.values))


class BoxRows(Protocol):
    """The members of a `Box` that this module reads."""

    schema: Schema
    parts: dict[RowPath, Part]

    @property
    def rows_in_part(self) -> list[Row]: ...

    def own(self, path: RowPath) -> Parsed: ...

    def known(self, path: RowPath) -> KnownRow: ...


def known(box: BoxRows, row: Row) -> KnownRow:
    """Collect a list row's known values and its last position.

    For a row that was not given whole, add the values from the rulebook and from other rows of its track.
    """
    series, last = series_of(row), _last(box, row)
    values = _own_values(box, row)
    if _whole(box, row) is None:
        values = {**series.stated, **_from_same_track(box, row, last), **values}
    furthest = series.first + list_of(row).most - 1 if last is None else last
    return KnownRow({at: value for at, value in values.items() if at <= furthest}, series.first, last, furthest)


def _whole(box: BoxRows, row: Row) -> tuple[Parsed, ...] | None:
    """Return the row's values if the box has them as one complete list, or None if it has only parts or the length."""
    whole = box.own(row.path)
    return whole if isinstance(whole, tuple) else None


def _own_parts(box: BoxRows, row: Row) -> dict[int, Parsed]:
    own = {path: part.position for path, part in box.parts.items() if part.row is row}
    return {position: box.own(path) for path, position in own.items() if position is not None}


def _own_values(box: BoxRows, row: Row) -> dict[int, Parsed]:
    if whole := _whole(box, row):
        return dict(enumerate(whole, series_of(row).first))
    return _own_parts(box, row)


def columns_beside(box: BoxRows, row: Row) -> list[Row]:
    """Return `row`, then the other rows that are columns of the same printed track and so share its last position."""
    last_at = series_of(row).last_at
    others = [other for other in box.schema.in_series.values() if last_at and series_of(other).last_at == last_at]
    return [row, *(other for other in others if other is not row)]


def _last(box: BoxRows, row: Row) -> int | None:
    series = series_of(row)
    if not series.last_at:
        return series.first + list_of(row).most - 1
    for column in columns_beside(box, row):
        if whole := _whole(box, column):
            return series.first + len(whole) - 1
    return cast(int | None, box.own(series.last_at))


def same_track_offsets(box: BoxRows, row: Row, last: int | None) -> Iterator[tuple[Row, int]]:
    """Yield (other row, offset) for each row on `row`'s track, where position + offset is the same space in that row.

    `last` is `row`'s last position. A row is skipped unless both its last position and `last` are known.
    """
    for path in series_of(row).same_track:
        other = box.schema.in_series[path]
        other_last = _last(box, other)
        if last is not None and other_last is not None:
            yield other, other_last - last


def _from_same_track(box: BoxRows, row: Row, last: int | None) -> dict[int, Parsed]:
    """Return values for `row`, by position, taken from other rows on its track. Skip spaces on which they disagree."""
    said: dict[int, list[Parsed]] = {}
    for other, shift in same_track_offsets(box, row, last):
        for position, value in _own_values(box, other).items():
            if position - shift >= series_of(row).first:
                said.setdefault(position - shift, []).append(value)
    return {position: values[0] for position, values in said.items() if len(set(values)) == 1}


def is_blank(box: BoxRows, row: Row) -> bool:
    """Return whether the box has no values at all for `row` or for any other row on the same track."""
    rows = [row, *(box.schema.in_series[path] for path in series_of(row).same_track)]
    return not any(_own_values(box, each) for each in rows)


def row_of(box: BoxRows, key: str) -> Row | None:
    """Return the list row that `key` names, or names one value of. Return None unless that row has a `Series`."""
    path, _ = box.schema.locate(key)
    part = box.schema.part(path)
    return part.row if part else box.schema.in_series.get(path)


def part_of(box: BoxRows, key: str) -> Part | None:
    """Return the single value of a list row that `key` names, as a `Part`. Return None for a whole row or a card."""
    path, _ = box.schema.locate(key)
    row = box.schema.in_series.get(path)
    if row and series_of(row).last_at == path:  # a fader's length is kept in its row's own place
        return Part(row, None)
    return box.schema.part(path)


def value_of(box: BoxRows, part: Part) -> Parsed:
    """Return the box's value for `part`, which is one position of a list row or its end. Return None if unknown."""
    row = box.known(part.row.path)
    return row.last if part.position is None else row.values.get(part.position)


def highest_position(box: BoxRows, row: Row) -> int:
    """Return the highest position with a value in `row` or in another column of its track, or else the first one."""
    given = (position for column in columns_beside(box, row) for position in _own_values(box, column))
    return max([series_of(row).first, *given])


def may_end_before(box: BoxRows, part: Part) -> bool:
    """Return whether the row's unknown end may come before `part`, so that its question offers "no such space"."""
    if part.position is None or not part.series.no_such or box.known(part.row.path).last is not None:
        return False
    return part.position > highest_position(box, part.row)


def values_past_the_end(box: BoxRows) -> Iterator[Doubt]:
    """Yield a `Doubt` for each list row with a value stored beyond its last position. The value is kept but unused."""
    for row in box.rows_in_part:
        furthest, highest = box.known(row.path).furthest, max(_own_parts(box, row), default=0)
        if highest > furthest:
            ender = next((column for column in columns_beside(box, row) if _whole(box, column)), row)
            yield Doubt(f"{{}} ends at position {furthest}, but {{}} has a value at {highest}.", (ender.path, row.path))


def changes_to_end_at(box: BoxRows, row: Row, last: int) -> dict[RowPath, Parsed]:
    """Return the box edits that give `row` and the columns beside it a new last position, dropping what is past it."""
    rows: dict[RowPath, Parsed] = {series_of(row).last_at: last}
    for column in columns_beside(box, row):
        own, whole = _own_values(box, column), _whole(box, column)
        if whole and last in own:
            rows[column.path] = tuple(value for at, value in own.items() if at <= last)
        elif whole and series_of(column).last_at == column.path:  # the length takes the list's place
            rows |= {Part(column, at).path: value for at, value in own.items()}
        elif not whole:
            rows |= {Part(column, at).path: None for at in own if at > last}
    return rows


def rows_to_borrow(box: BoxRows, row: Row, lender: BoxRows) -> dict[RowPath, Parsed]:
    """Return the entries, by path, to copy from `lender` to fill the gaps that `box` has in the list row `row`."""
    ours, theirs = box.known(row.path), lender.known(row.path)
    if _whole(box, row):
        return {}
    agrees = ours.last in (None, theirs.last) and all(theirs.at(at) == value for at, value in ours.values.items())
    is_long_enough = theirs.furthest >= highest_position(box, row)
    if (whole := _whole(lender, row)) and agrees and is_long_enough and not _own_parts(box, row):
        return {row.path: whole}
    new = {at: value for at, value in theirs.values.items() if at not in ours.values and at <= ours.furthest}
    rows = {Part(row, position).path: value for position, value in new.items()}
    if ours.last is None and theirs.last is not None and is_long_enough:
        rows[series_of(row).last_at] = theirs.last
    return rows


def changes_to_split(box: BoxRows, changed: Collection[RowPath]) -> dict[RowPath, Parsed]:
    """Return the box edits that split a complete list row into single values, if `changed` gives it a new end."""
    rows: dict[RowPath, Parsed] = {}
    for row in box.schema.in_series.values():
        last_at = series_of(row).last_at
        has_new_end = last_at[:1] == (LAST,) and last_at in changed and box.own(last_at) is not None
        if has_new_end and _whole(box, row) and box.own(last_at) != box.known(row.path).last:
            rows[row.path] = None
            rows |= {Part(row, position).path: value for position, value in _own_values(box, row).items()}
    return rows


def changes_to_join(box: BoxRows, changed: Collection[RowPath]) -> dict[RowPath, Parsed]:
    """Return the box edits that merge single values into complete list rows, after the `changed` paths were set."""
    rows: dict[RowPath, Parsed] = {}
    for row in box.rows_in_part:
        for column in columns_beside(box, row):
            rows |= _changes_to_join_row(box, column, changed)
    return rows


def _changes_to_join_row(box: BoxRows, row: Row, changed: Collection[RowPath]) -> dict[RowPath, Parsed]:
    """Return the box edits that merge `row`'s single values into one list, or {} if they cannot be merged yet.

    A single value overrides an existing list only if its path is in `changed`. Values from another row of the same
    track are never copied in, since they depend on this row's length.
    """
    own, now = _own_parts(box, row), box.known(row.path)
    rows: dict[RowPath, Parsed] = {}
    if _whole(box, row):
        given = {at: value for at, value in own.items() if Part(row, at).path in changed and at in now.values}
        rows[row.path] = list_of(row).checked(now._replace(values={**now.values, **given}).in_order())
    elif now.is_whole and now.values.keys() == {*own, *series_of(row).stated}:
        with suppress(Unreadable):  # values that cannot stand together stay apart, where each can be corrected
            rows[row.path] = list_of(row).checked(now.in_order())
    if not rows:
        return {}
    if series_of(row).last_at[:1] == (LAST,):
        rows[series_of(row).last_at] = None
    is_given_anew = row.path in changed
    return rows | {Part(row, at).path: None for at in own if at in now.values or is_given_anew}
