"""The last question before something is booked."""

from collections.abc import Sequence
from functools import partial

from companion.conversation.messages import NOT_BOOKED
from companion.conversation.tasks.running import Task, Withdrawn, ask
from companion.guide.pickers import confirm


def confirm_or_withdraw(
    prompt: str, detail: Sequence[str] = (), *, yes: str = "Yes", no: str = "No", if_dropped: str = ""
) -> Task[None]:
    """Raises Withdrawn on a no. Neither answer is the default, so that a stray Enter books nothing."""
    if not (yield from ask(partial(confirm, prompt, yes, no, detail, -1), if_dropped)):
        raise Withdrawn(NOT_BOOKED)
