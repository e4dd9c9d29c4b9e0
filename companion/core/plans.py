"""Works out what a player's planned moves would do, without booking them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from companion.core import default_player
from companion.core.corrections import SET
from companion.core.errors import Missing, Unreadable
from companion.core.notation import parse_move, split_moves
from companion.core.receipts import Receipt, Summary, summarize
from companion.core.replay import apply
from companion.core.table import AnyPlay, AnyTable, Play


class ScoreChange(NamedTuple):
    """How a plan would change its player's score."""

    by_category: Mapping[str, int]
    """The change in points for each scoring category in which it can be calculated."""
    lacking: Sequence[Missing] = ()
    """The missing box values on which the change in other categories depends."""

    @property
    def total(self) -> int | None:
        return None if self.lacking else sum(self.by_category.values())


class FigureList(NamedTuple):
    """A titled list of numbers shown beside a plan to help the player, such as the current project prices."""

    title: str
    items: tuple[str, ...]
    note: str = ""
    """A short explanation of the numbers."""


class Planning(Protocol):
    """The game-specific part of what-if plans. Each game has a module that implements this."""

    CURRENCY: str
    POINTS: str

    def give_turn(self, play: AnyPlay) -> list[str]:
        """Change the state so that the player's turn is just starting. Return a sentence for each assumption made."""

    def score_change(self, before: AnyTable, after: AnyTable, seat: int) -> ScoreChange: ...

    def outlook(self, after: AnyTable, receipts: Sequence[Receipt]) -> list[str]:
        """Return remarks on where the planned moves would leave the player, such as what a Record Deal still needs."""

    def glance(self, table: AnyTable, seat: int) -> list[FigureList]: ...


class Plan(NamedTuple):
    """The outcome of a what-if: what some moves would do if their player made them on their turn."""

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
        """The plan's receipts as one summary. It leaves out the instructions, and whose turn is next."""
        summary = summarize(self.receipts).as_record()
        return summary._replace(warnings=(*summary.warnings, *self.assumptions), next_up=())


def on_turn(table: AnyTable, planning: Planning, player: str) -> tuple[AnyTable, list[str]]:
    """Return a what-if copy of the table in which it is `player`'s turn, and a sentence for each assumption made."""
    table = replace(table.copy(), is_what_if=True)
    return table, planning.give_turn(Play(table, SET(player)))


def plan(table: AnyTable, planning: Planning, line: str, player: str | None = None, *, prefix: bool = False) -> Plan:
    """Simulate the moves in `line` without booking them. `player` makes any move that names no player.

    Broken rules are reported in the returned plan. A move that cannot be evaluated at all raises its error.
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
