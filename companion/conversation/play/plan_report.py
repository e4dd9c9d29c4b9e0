"""Evaluates a "What if?" plan on a saved game and formats its price and score, for the app and the command line."""

from functools import partial

from companion.core.blocks import Span
from companion.core.box import Box
from companion.core.errors import CompanionError, Missing, Refused
from companion.core.game import AnyGame
from companion.core.plans import Plan, Planning, plan
from companion.core.setup import RESULT_ONLY
from companion.core.text.english import capital
from companion.games import GAMES


def evaluate_plan(game: AnyGame, lender: Box, line: str, player: str | None = None, *, prefix: bool = False) -> Plan:
    """Evaluate the moves in `line` without saving. Values missing from the game's box come from the box `lender`.

    Raise `Missing` if the moves need a value that neither box has. If only the score needs it, the plan lists it.
    """
    if game.setup.depth == RESULT_ONLY:
        raise Refused("Only this game's result is known, so it has no move to plan.")
    work_out = partial(plan, planning=GAMES[game.rules.game].planning(), line=line, player=player, prefix=prefix)
    while True:
        game, worked_out = game.read_borrowing(work_out, lambda: lender)
        keys = [missing.key for missing in worked_out.score.lacking if missing.game]
        if (richer := game.borrow_any(keys, lender)) is None:
            return worked_out
        game = richer


def verdict_lines(plan: Plan, planning: Planning) -> list[tuple[str | Span, ...]]:
    """Return two lines: whether a plan is possible and at what price, and how it changes the score."""
    verdict = Span("✗ Not possible  ", "bad") if plan.refusals else Span("✓ Possible  ", "good")
    price = Span(capital(say_price(plan, planning)), "strong")
    return [
        (verdict, price, *(f" · {each}" for each in plan.outlook)),
        (Span("Score  ", "lead"), say_score(plan, planning)),
    ]


def say_price(plan: Plan, planning: Planning) -> str:
    """Say what a plan costs or pays, such as "costs 12 money, 3 more than you have"."""
    if plan.price < 0:
        return f"pays {-plan.price} {planning.CURRENCY}"
    price = f"costs {plan.price} {planning.CURRENCY}" if plan.price else "costs nothing"
    return f"{price}, {plan.short} more than you have" if plan.short else price


def say_score(plan: Plan, planning: Planning) -> str:
    """Say how a plan changes its player's score, such as "+3 VP (venue +4, money −1)". The total is never given."""
    score, points = plan.score, planning.POINTS
    parts = ", ".join(f"{name} {_signed(change)}" for name, change in score.by_category.items() if name != points)
    if score.total is None:
        return f"{parts}; the rest of the {points} are not known yet" if parts else f"the {points} are not known yet"
    total = f"{_signed(score.total)} {points}" if score.total else f"no change in {points}"
    return f"{total} ({parts})" if parts else total


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def say_kept_plan(game: AnyGame, lender: Box, kept: str) -> tuple[str, bool]:
    """Return a sentence on what a kept plan would do now, and whether it is still possible."""
    try:
        plan = evaluate_plan(game, lender, kept)
    except Missing:
        return "The plan needs a printed number that the app does not know yet", True
    except CompanionError as error:
        return f"⚠ The plan no longer fits. {error.message}", False
    if plan.refusals:
        return f"⚠ The plan is not possible now. {plan.refusals[0]}", False
    return (
        f"If you play the plan: {plan.receipts[0].headline} · {say_price(plan, GAMES[game.rules.game].planning())}",
        True,
    )
