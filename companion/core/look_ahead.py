"""Predicts which missing box values the user will be asked for before some moves can be booked."""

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
_MOST_QUESTIONS = 40


class QuestionsAhead(NamedTuple):
    """A prediction of the questions about missing box values that some moves will cause."""

    titles: tuple[str, ...]
    """The titles of the questions that will be asked whatever the answers are."""
    likely: int
    """The expected number of questions, assuming that no answer causes a further one."""
    is_exact: bool
    """Whether `likely` is certain, because no answer can cause a further question."""
    headline: str = ""
    price: int | None = None


def look_ahead(table: AnyTable, lines: Sequence[str], lender: Box, *, prefix: bool = False) -> QuestionsAhead:
    """Predict the questions about box values that entering `lines` will cause, apart from those `lender` can answer.

    The lines are tried twice, with different dummy answers. Only what both tries agree on is returned.
    """
    (first, receipts), (second, other_receipts) = (_guess(table, lines, lender, prefix, number) for number in (1, 2))
    ahead = first._replace(titles=first.titles[: len(second.titles)])
    if len(receipts) != 1:
        return ahead
    (receipt,) = receipts
    is_price_sure = [each.price for each in other_receipts] == [receipt.price]
    return ahead._replace(headline=receipt.headline, price=receipt.price if is_price_sure else None)


def _guess(
    table: AnyTable, lines: Sequence[str], lender: Box, prefix: bool, number: int
) -> tuple[QuestionsAhead, list[Receipt]]:
    """Collect the questions by entering `lines` repeatedly, filling each missing value with a dummy based on `number`.

    `box` has the dummy answers, and `real` only what the lender gave. After an answer that could change what the move
    needs, a question counts as sure only if it comes up whatever that answer is.
    """
    box = real = table.box
    sure: list[str] = []
    likely, was_steered = 0, False
    met: set[RowPath] = set()
    while likely < _MOST_QUESTIONS:
        try:
            receipts = enter(replace(table, box=box), lines, force=True, prefix=prefix)
        except Missing as missing:
            key = missing.part
        except CompanionError:
            break
        else:
            unchecked = dict.fromkeys(key for receipt in receipts for key in receipt.unchecked_keys)
            is_exact = not was_steered and all(box.rows_to_borrow(key, lender) for key in unchecked)
            return QuestionsAhead(tuple(sure), likely, is_exact), receipts
        if lent := box.rows_to_borrow(key, lender):
            box, real = box.with_rows(lent), real.with_rows(real.rows_to_borrow(key, lender))
            continue
        part = partial_rows.part_of(box, key)
        title = part.title if part else box.schema.question(key)[0]
        likely += 1
        if not was_steered or (part and _is_asked_anyway(real, part.row, part.position, met)):
            sure.append(title)
        if part:
            if part.position is not None:
                met.add(part.row.path)
            was_steered |= part.position is None or part.series.steers or partial_rows.may_end_before(real, part)
            box = box.with_rows({part.path: _FAR if part.position is None else _dummy_value(part.kind, number)})
            continue
        path, row = box.schema.locate(key)
        if not (isinstance(row, Row) and isinstance(row.kind, Number)):
            break
        box = box.with_rows({path: row.kind.parse(str(number))})
    return QuestionsAhead(tuple(sure), likely, is_exact=False), []


def _is_asked_anyway(box: Box, row: Row, position: int | None, met: set[RowPath]) -> bool:
    """Return whether this value will be asked for whatever the earlier answers are. `met` has the rows asked so far."""
    if position is None or not (row.series and row.series.is_steered):
        return True
    return partial_rows.is_blank(box, row) and row.path not in met


def _dummy_value(kind: object, number: int) -> Parsed:
    """Return a dummy answer for try `number`. A benefit is empty in try 1, and in 2 a choice that holds the turn."""
    if not isinstance(kind, Benefits):
        return number
    side = (Gain(next(iter(kind.gains.types))),)
    return () if number == 1 else (side, side)
