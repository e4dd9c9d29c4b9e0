"""A plan's sums in words, for every front end."""

from companion.conversation.play.planning import plan_on
from companion.core.box import Box
from companion.core.errors import CompanionError, Missing
from companion.core.game import AnyGame
from companion.core.plans import Plan, Planning
from companion.games import GAMES


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def say_price(plan: Plan, planning: Planning) -> str:
    if plan.price < 0:
        return f"pays {-plan.price} {planning.CURRENCY}"
    price = f"costs {plan.price} {planning.CURRENCY}" if plan.price else "costs nothing"
    return f"{price}, {plan.short} short" if plan.short else price


def say_score(plan: Plan, planning: Planning) -> str:
    """Such as "+3 VP (venue +4, money −1)". It is the change alone, and never the total."""
    score = plan.score
    parts = [f"{category} {_signed(vp)}" for category, vp in score.by_category.items() if category != planning.POINTS]
    if score.total is None:
        known = f"{', '.join(parts)}; the rest of the " if parts else "the "
        return f"{known}{planning.POINTS} are not known yet"
    total = f"{_signed(score.total)} {planning.POINTS}" if score.total else f"no change in {planning.POINTS}"
    return f"{total} ({', '.join(parts)})" if parts else total


def say_kept_plan(game: AnyGame, lender: Box, kept: str) -> tuple[str, bool]:
    """A kept plan as it stands now, and whether it is still possible."""
    try:
        plan = plan_on(game, lender, kept)
    except Missing:
        return "The plan waits for a value from the box", True
    except CompanionError as error:
        return f"⚠ The plan no longer fits. {error.message}", False
    if plan.refusals:
        return f"⚠ The plan is not possible now. {plan.refusals[0]}", False
    return f"The plan: {plan.receipts[0].headline} · {say_price(plan, GAMES[game.rules.game].planning())}", True
