"""Plans: what a move would come to if it were its player's turn. Nothing is booked."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from companion.core import parts, whose
from companion.core.benefits import Benefits, Gain
from companion.core.box import Box
from companion.core.corrections import SET
from companion.core.errors import CompanionError, Missing, Unreadable
from companion.core.notation import parse_move, split_moves
from companion.core.receipts import Receipt, Summary, summarize
from companion.core.replay import apply, enter
from companion.core.schema import Path, Row
from companion.core.table import AnyPlay, AnyTable, Play
from companion.core.values import Number, Parsed


class ScoreChange(NamedTuple):
    """In one player's own score."""

    by_category: Mapping[str, int]
    """Those that change, and are known."""
    lacking: Sequence[Missing] = ()
    """For each category that may change, but by a value that the box lacks."""

    @property
    def total(self) -> int | None:
        return None if self.lacking else sum(self.by_category.values())


class Sums(NamedTuple):
    """One heading of what a player can see at a glance."""

    title: str
    items: tuple[str, ...]
    note: str = ""
    """How to read them."""


class Planning(Protocol):
    """What each game's `guide/planning.py` has."""

    CURRENCY: str
    POINTS: str

    def give_turn(self, play: AnyPlay) -> list[str]:
        """Makes it the player's turn, with nothing done in it yet. Returns what that takes for granted."""

    def score_change(self, before: AnyTable, after: AnyTable, seat: int) -> ScoreChange: ...

    def outlook(self, after: AnyTable, receipts: Sequence[Receipt]) -> list[str]:
        """What the moves bring about beyond their figures."""

    def glance(self, table: AnyTable, seat: int) -> list[Sums]: ...


class Plan(NamedTuple):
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
        """Without what only a booked move calls for."""
        summary = summarize(self.receipts)
        return summary._replace(warnings=(*summary.warnings, *self.assumptions), chores=(), next_up=())


def on_turn(table: AnyTable, planning: Planning, player: str) -> tuple[AnyTable, list[str]]:
    """A table of its own, on which it is the player's turn, and what that takes for granted."""
    table = replace(table.copy(), is_what_if=True)
    return table, planning.give_turn(Play(table, SET(player)))


def plan(table: AnyTable, planning: Planning, line: str, player: str | None = None, *, prefix: bool = False) -> Plan:
    """`player` makes a move that names nobody. A refusal is part of the plan; what cannot be worked out is raised."""
    texts = split_moves(line)
    if not texts:
        raise Unreadable("There is no move to plan.")
    first = parse_move(texts[0], table, prefix=prefix)
    if first.verb.whose is not whose.nobody:
        player = first.player or player or first.verb.whose(table, first, None)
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


class _Guess(NamedTuple):
    ahead: QuestionsAhead
    receipts: list[Receipt]


def look_ahead(table: AnyTable, lines: Sequence[str], lender: Box, *, prefix: bool = False) -> QuestionsAhead:
    """What the lender knows is no question."""
    first, second = (_guess(table, lines, lender, prefix, number) for number in (1, 2))
    ahead = first.ahead._replace(titles=first.ahead.titles[: len(second.ahead.titles)])
    if len(first.receipts) != 1:
        return ahead
    (receipt,) = first.receipts
    is_price_sure = [each.price for each in second.receipts] == [receipt.price]
    return ahead._replace(headline=receipt.headline, price=receipt.price if is_price_sure else None)


def _guess(table: AnyTable, lines: Sequence[str], lender: Box, prefix: bool, number: int) -> _Guess:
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
            return _Guess(QuestionsAhead(tuple(sure), likely, is_exact), receipts)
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
    return _Guess(QuestionsAhead(tuple(sure), likely, is_exact=False), [])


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
