"""Gets a value that the user's own box lacks, where there is no game to keep it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from companion.conversation.kinds.place import Place
from companion.conversation.messages import Span, line
from companion.conversation.tasks.running import Task, ask
from companion.core.box import Box
from companion.core.errors import Missing
from companion.guide.box_questions import what_is_needed
from companion.store import boxes

T = TypeVar("T")
_IF_DROPPED = "Not answered, so the sum was not worked out."


def with_users_box(place: Place, attempt: Callable[[], T]) -> Task[T]:
    """Calls `attempt` until the user's box has all that it needs."""
    home = place.device.evening.home
    while True:
        try:
            return attempt()
        except Missing as missing:
            if not missing.game:
                raise
            place.say(line(Span("Asked once, then remembered in your box.", "lead")))
            box = boxes.users_box(home, missing.game)
            rows = yield from ask(partial(what_is_needed, box, missing.part), _IF_DROPPED)
            boxes.change_box(home, missing.game, partial(Box.with_rows, rows=rows))
            place.say()
