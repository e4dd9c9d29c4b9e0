"""What to say of a move that waits for the box's answers."""

from companion.conversation.messages import Message, line
from companion.core.blocks import Span
from companion.core.plans import QuestionsAhead
from companion.core.text.english import capital

_MOST_TITLES = 4


def _how_many(ahead: QuestionsAhead, when: str) -> str:
    """Such as "one question first" or "at least 3 questions to go"."""
    sure = len(ahead.titles)
    questions = f"one question {when}" if sure == 1 else f"{sure} questions {when}"
    if ahead.is_exact:
        return questions
    if ahead.likely > sure:
        return f"at least {questions}, probably {ahead.likely}"
    return f"at least {questions}"


def _move(ahead: QuestionsAhead) -> str:
    return ahead.headline if ahead.price is None else f"{ahead.headline} · price {ahead.price}"


def questions_first(ahead: QuestionsAhead) -> Message:
    """The preview."""
    titles = [*ahead.titles[:_MOST_TITLES], "…"] if len(ahead.titles) > _MOST_TITLES else ahead.titles
    questions = line(Span(f"{capital(_how_many(ahead, 'first'))}: ", "lead"), " · ".join(titles))
    if not ahead.headline:
        return (questions,)
    return line(Span("Would be  ", "lead"), Span(_move(ahead), "strong")), questions


def still_waiting(ahead: QuestionsAhead, aside: str) -> Message:
    """Above each of the questions."""
    to_go = line(Span(f"Asked once, then remembered: {_how_many(ahead, 'to go')}. ", "lead"), Span(aside, "warning"))
    if not ahead.headline:
        return (to_go,)
    return line(Span("Waiting  ", "lead"), Span(_move(ahead), "strong")), to_go
