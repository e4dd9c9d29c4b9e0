"""Tries moves without booking them: a player's plan, and the questions that the box would be asked first."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from companion.core import default_player, partial_rows
from companion.core.benefits import Benefits, Gain
from companion.core.box import Box
from companion.core.corrections import SET
from companion.core.errors import CompanionError, Missing, Unreadable
from companion.core.notation import parse_move, split_moves
from companion.core.receipts import Receipt, Summary, summarize
from companion.core.replay import apply, enter
from companion.core.schema import Row, RowPath
from companion.core.table import AnyPlay, AnyTable, Play
from companion.core.values import Number, Parsed


class ScoreChange(NamedTuple):
    """How a plan would change its player's score."""

    by_category: Mapping[str, int]
    """The change in each category that changes by a known amount."""
    lacking: Sequence[Missing] = ()
    """The missing box values on which the change in other categories depends."""

    @property
    def total(self) -> int | None:
        return None if self.lacking else sum(self.by_category.values())


class Sums(NamedTuple):
    """A titled list of figures that help a player to plan."""

    title: str
    items: tuple[str, ...]
    note: str = ""
    """Says how to read the figures."""


class Planning(Protocol):
    """What a game supplies for plans. Each game has a module with these members."""

    CURRENCY: str
    POINTS: str

    def give_turn(self, play: AnyPlay) -> list[str]:
        """Make it the player's turn, with nothing done yet. Return the assumptions that this takes."""

    def score_change(self, before: AnyTable, after: AnyTable, seat: int) -> ScoreChange: ...

    def outlook(self, after: AnyTable, receipts: Sequence[Receipt]) -> list[str]:
        """Return sentences on what the moves would bring about, beyond their figures."""

    def glance(self, table: AnyTable, seat: int) -> list[Sums]: ...


class Plan(NamedTuple):
    """What a line of moves would come to if it were its player's turn."""

    player: str | None
    receipts: Sequence[Receipt]
    score: ScoreChange
    outlook: Sequence[str]
    assumptions: Sequence[str]

    @property
    def line(self) -> str:
        return "; ".join(receipt.line for receipt in self.receipts)

    @property
    def refusals(self) -> list[str]:
        return list(dict.fromkeys(breach.gap for receipt in self.receipts for breach in receipt.breaches))

    @property
    def price(self) -> int:
        return sum(receipt.price or 0 for receipt in self.receipts)

    @property
    def short(self) -> int:
        return sum(receipt.short for receipt in self.receipts)

    @property
    def summary(self) -> Summary:
        """The plan's receipts as one summary, without the chores and the next turn that only booking brings."""
        summary = summarize(self.receipts)
        return summary._replace(warnings=(*summary.warnings, *self.assumptions), chores=(), next_up=())


def on_turn(table: AnyTable, planning: Planning, player: str) -> tuple[AnyTable, list[str]]:
    """Return a copy of the table on which it is the player's turn, and the assumptions that this takes."""
    table = replace(table.copy(), is_what_if=True)
    return table, planning.give_turn(Play(table, SET(player)))


def plan(table: AnyTable, planning: Planning, line: str, player: str | None = None, *, prefix: bool = False) -> Plan:
    """Try a line as a plan. `player` makes any move that names nobody.

    A broken rule is part of the plan. A move that cannot be worked out raises its error.
    """
    texts = split_moves(line)
    if not texts:
        raise Unreadable("There is no move to plan.")
    first = parse_move(texts[0], table, prefix=prefix)
    if first.verb.default_player is not default_player.nobody:
        player = first.player or player or first.verb.default_player(table, first, None)
    trials = [_try(table, texts, player, [], prefix)]
    if player and trials[0].breaches:
        given, assumptions = on_turn(table, planning, player)
        trials.append(_try(given, texts, player, assumptions, prefix))
    best = min(trials, key=lambda trial: trial.breaches)
    if best.missing:
        raise best.missing
    score = planning.score_change(best.before, best.after, table.seat_of(player)) if player else ScoreChange({})
    return Plan(player, best.receipts, score, planning.outlook(best.after, best.receipts), best.assumptions)


class _Trial(NamedTuple):
    before: AnyTable
    after: AnyTable
    receipts: list[Receipt]
    assumptions: list[str]
    missing: Missing | None

    @property
    def breaches(self) -> int:
        so_far = self.missing.breaches if self.missing else ()
        return len(so_far) + sum(len(receipt.breaches) for receipt in self.receipts)


def _try(table: AnyTable, texts: list[str], player: str | None, assumptions: list[str], prefix: bool) -> _Trial:
    trial = _Trial(table, replace(table.copy(), is_what_if=True), [], assumptions, None)
    for text in texts:
        move = replace(parse_move(text, trial.after, prefix=prefix), forced=False)
        try:
            receipt = apply(trial.after, move.by(move.player or player), is_new=True)
        except Missing as missing:
            return trial._replace(missing=missing)
        receipt.line = str(receipt.move)
        trial.receipts.append(receipt)
    return trial


_FAR = 50
"""The stand-in for a row's last position, so far away that no move reaches it."""
_MOST_QUESTIONS = 40


class QuestionsAhead(NamedTuple):
    """The questions that the box would be asked before some moves could be booked."""

    titles: tuple[str, ...]
    """The titles of the questions that will be asked whatever the answers are."""
    likely: int
    """The number of questions if no answer leads to another."""
    is_exact: bool
    """Whether no answer can lead to another question."""
    headline: str = ""
    price: int | None = None


def look_ahead(table: AnyTable, lines: Sequence[str], lender: Box, *, prefix: bool = False) -> QuestionsAhead:
    """Find the questions that the lines need answered and the lender cannot answer.

    The lines are tried twice, with different stand-ins for the answers. Only what both tries agree on is returned.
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
    """Enter the lines again and again, with one more stand-in each time. `number` stands in for any figure.

    `box` has the stand-ins, and `real` only what the lender gave. Once an answer could have steered the move another
    way, a later question is sure only if it would come up on every way.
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
            is_exact = not was_steered and all(box.lent(key, lender) for key in unchecked)
            return QuestionsAhead(tuple(sure), likely, is_exact), receipts
        if lent := box.lent(key, lender):
            box, real = box.with_rows(lent), real.with_rows(real.lent(key, lender))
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
            box = box.with_rows({part.path: _FAR if part.position is None else _stand_in(part.kind, number)})
            continue
        path, row = box.schema.locate(key)
        if not (isinstance(row, Row) and isinstance(row.kind, Number)):
            break
        box = box.with_rows({path: row.kind.parse(str(number))})
    return QuestionsAhead(tuple(sure), likely, is_exact=False), []


def _is_asked_anyway(box: Box, row: Row, position: int | None, met: set[RowPath]) -> bool:
    """Return whether a question about this row is sure to come, whichever way earlier answers steer the move."""
    if position is None or not (row.series and row.series.is_steered):
        return True
    return partial_rows.is_blank(box, row) and row.path not in met


def _stand_in(kind: object, number: int) -> Parsed:
    """Make up a value. A benefit is nothing in the first try, and in the second a choice, which keeps the turn open."""
    if not isinstance(kind, Benefits):
        return number
    side = (Gain(next(iter(kind.gains.types))),)
    return () if number == 1 else (side, side)
