"""A plan's sums in words, for every front end."""

from companion.conversation.games import planning_of
from companion.conversation.tasks.planning import plan_on
from companion.core.box import Box
from companion.core.errors import CompanionError, Missing
from companion.core.game import AnyGame
from companion.core.plans import Plan, Planning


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


def kept_plan(game: AnyGame, lender: Box, kept: str) -> tuple[str, str, bool]:
    """The label and the hint of the choice that books it, and whether the rules refuse it by now."""
    label = "Book the plan"
    try:
        plan = plan_on(game, lender, kept)
    except Missing:
        return label, "", False
    except CompanionError:
        return label, "no longer possible", True
    hint = f"{plan.receipts[0].headline}: {say_price(plan, planning_of(game.rules.game))}"
    return label, hint, bool(plan.refusals)
