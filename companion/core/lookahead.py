"""What the box would be asked before some moves could be booked. Stand-ins for its answers find that out.

A stand-in never leaves this file: only the questions do, and figures that come out the same whatever stands in.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.core import parts
from companion.core.benefits import Benefits, Gain
from companion.core.box import Box
from companion.core.errors import CompanionError, Missing
from companion.core.receipts import Receipt
from companion.core.replay import enter
from companion.core.schema import Path, Row
from companion.core.table import AnyTable
from companion.core.values import Number, Parsed

_FAR = 50
"""For a length: so far that no end is reached."""
_MOST_QUESTIONS = 40


class QuestionsAhead(NamedTuple):
    titles: tuple[str, ...]
    """Of the questions that will be asked, whatever the answers are."""
    likely: int
    """How many there will be if no answer sets anything off."""
    is_exact: bool
    """No answer can lead to another question."""
    headline: str = ""
    price: int | None = None


class _Trial(NamedTuple):
    ahead: QuestionsAhead
    receipts: list[Receipt]


def look_ahead(table: AnyTable, lines: Sequence[str], lender: Box, *, prefix: bool = False) -> QuestionsAhead:
    """What the lender knows is no question."""
    first, second = (_try(table, lines, lender, prefix, number) for number in (1, 2))
    ahead = first.ahead._replace(titles=first.ahead.titles[: len(second.ahead.titles)])
    if len(first.receipts) != 1:
        return ahead
    (receipt,) = first.receipts
    is_price_sure = [each.price for each in second.receipts] == [receipt.price]
    return ahead._replace(headline=receipt.headline, price=receipt.price if is_price_sure else None)


def _try(table: AnyTable, lines: Sequence[str], lender: Box, prefix: bool, number: int) -> _Trial:
    """Enters the lines again and again, with one more stand-in each time. `number` stands in for any figure.

    `box` has the stand-ins, and `real` only what the lender gave. Once an answer could have steered the move another
    way, a later question is sure only if it would come up on every way.
    """
    box = real = table.box
    sure: list[str] = []
    likely, was_steered = 0, False
    met: set[Path] = set()
    while likely < _MOST_QUESTIONS:
        try:
            receipts = enter(replace(table, box=box), lines, force=True, prefix=prefix)
        except Missing as missing:
            key = missing.part
        except CompanionError:
            break
        else:
            unchecked = dict.fromkeys(key for receipt in receipts for key in receipt.unchecked_keys)
            is_exact = not was_steered and all(box.lent(key, lender) for key in unchecked)
            return _Trial(QuestionsAhead(tuple(sure), likely, is_exact), receipts)
        if lent := box.lent(key, lender):
            box, real = box.with_rows(lent), real.with_rows(real.lent(key, lender))
            continue
        part = parts.part_of(box, key)
        title = part.title if part else box.schema.question(key)[0]
        likely += 1
        if not was_steered or (part and _is_asked_anyway(real, part.row, part.position, met)):
            sure.append(title)
        if part:
            if part.position is not None:
                met.add(part.row.path)
            was_steered = was_steered or _steers(part.row, part.position) or parts.may_end_before(real, part)
            box = box.with_rows({part.path: _FAR if part.position is None else _stand_in(part.kind, number)})
        elif _is_one_number(box, key):
            box = box.with_rows({box.schema.locate(key)[0]: box.schema.row(key).kind.parse(str(number))})
        else:
            break
    return _Trial(QuestionsAhead(tuple(sure), likely, is_exact=False), [])


def _steers(row: Row, position: int | None) -> bool:
    return position is None or bool(row.series and row.series.steers)


def _is_asked_anyway(box: Box, row: Row, position: int | None, met: set[Path]) -> bool:
    """After an answer that steers, some value of a blank row is still sure to be wanted, though not which."""
    if position is None or not (row.series and row.series.is_steered):
        return True
    return parts.is_blank(box, row) and row.path not in met


def _stand_in(kind: object, number: int) -> Parsed:
    """A benefit is nothing in the first trial, and in the second a choice, which puts off the end of the turn."""
    if not isinstance(kind, Benefits):
        return number
    side = (Gain(next(iter(kind.gains.sorts))),)
    return () if number == 1 else (side, side)


def _is_one_number(box: Box, key: str) -> bool:
    node = box.schema.locate(key)[1]
    return isinstance(node, Row) and isinstance(node.kind, Number)
