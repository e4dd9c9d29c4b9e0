"""`plan`: what a move would come to."""

from collections.abc import Iterator, Sequence

from companion.cli.layout import hanging
from companion.cli.output import JsonObject
from companion.cli.reports.receipts import INDENT, change_data, effect_lines, follow_up_lines, receipt_texts
from companion.conversation.play.plan_words import say_price, say_score
from companion.core.plans import Plan, Planning
from companion.core.text.english import capital


def plan_data(plan: Plan, file_warnings: Sequence[str]) -> JsonObject:
    return {
        "allowed": not plan.refusals,
        "price": plan.price,
        "short": plan.short,
        "vp": plan.score.total,
        "warnings": [*plan.summary.warnings, *file_warnings],
        "receipt": [text for each in plan.receipts for text in receipt_texts(each)],
        "player": plan.player,
        "move": plan.line,
        "refusals": plan.refusals,
        "changes": [change_data(change) for receipt in plan.receipts for change in receipt.changes],
        "outlook": list(plan.outlook),
        "needs": list(dict.fromkeys(missing.key for missing in plan.score.lacking)),
    }


def plan_lines(plan: Plan, planning: Planning) -> Iterator[str]:
    summary = plan.summary
    yield from hanging("If   ", " · ".join(summary.headlines))
    yield from effect_lines(summary)
    yield from follow_up_lines(summary)
    yield from (INDENT + line for line in plan.outlook)
    verdict = "Not possible" if plan.refusals else "Possible"
    yield from hanging("", f"{verdict}. {capital(say_price(plan, planning))} · {say_score(plan, planning)}.")
    yield "Nothing was booked."
