"""Works out what a move is and what it costs while the box still lacks some of its values."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.core import partial_rows
from companion.core.benefits import Benefits, Gain
from companion.core.box import Box
from companion.core.errors import CompanionError, Missing
from companion.core.receipts import Receipt
from companion.core.replay import enter
from companion.core.schema import Row, RowPath
from companion.core.table import AnyTable
from companion.core.values import Number, Parsed

_FAR = 50
"""A dummy last position for a list row, so high that no move reaches it."""
_MOST_VALUES = 40


class MoveAhead(NamedTuple):
    headline: str = ""
    price: int | None = None
    """What the move costs, or None if it has no price or that rests on a missing value."""


def look_ahead(table: AnyTable, lines: Sequence[str], lender: Box, *, prefix: bool = False) -> MoveAhead:
    """Try the one move in `lines` twice, with different dummy values in the box's gaps. Return what both agree on."""
    first, second = (_try(table, lines, lender, prefix, number) for number in (1, 2))
    if len(first) != 1:
        return MoveAhead()
    is_price_sure = [each.price for each in second] == [first[0].price]
    return MoveAhead(first[0].headline, first[0].price if is_price_sure else None)


def _try(table: AnyTable, lines: Sequence[str], lender: Box, prefix: bool, number: int) -> list[Receipt]:
    """Return the receipts of `lines`, with each value that `lender` lacks too replaced by a dummy based on `number`."""
    box = table.box
    for _ in range(_MOST_VALUES):
        try:
            return enter(replace(table, box=box), lines, force=True, prefix=prefix)
        except Missing as missing:
            rows = box.rows_to_borrow(missing.part, lender) or dummy_rows(box, missing.part, number)
        except CompanionError:
            break
        if not rows:
            break
        box = box.with_rows(rows)
    return []


def dummy_rows(box: Box, key: str, number: int) -> dict[RowPath, Parsed]:
    """Return rows that stand in for the value `key` in try `number`, or {} if there is no dummy for it."""
    if part := partial_rows.part_of(box, key):
        return {part.path: _FAR if part.position is None else _dummy_value(part.kind, number)}
    path, row = box.schema.locate(key)
    return {path: row.kind.parse(str(number))} if isinstance(row, Row) and isinstance(row.kind, Number) else {}


def _dummy_value(kind: object, number: int) -> Parsed:
    """Return a dummy answer for try `number`. A benefit is empty in try 1, and in 2 a choice that holds the turn."""
    if not isinstance(kind, Benefits):
        return number
    side = (Gain(next(iter(kind.gains.types))),)
    return () if number == 1 else (side, side)
