"""Gets a value that the box lacks, from the user's own box or from the person who met the gap."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from companion.conversation.kinds.file_place import FilePlace
from companion.conversation.messages import NOT_BOOKED, Span, line
from companion.conversation.tasks.confirming import confirm_or_withdraw
from companion.conversation.tasks.form import NoLongerFits
from companion.conversation.tasks.running import Task, ask
from companion.core.box import Box, Path
from companion.core.errors import Missing
from companion.core.game import AnyGame
from companion.guide.box_questions import interview, question_key
from companion.guide.steps import Flow

T = TypeVar("T")
Rows = Mapping[Path, object]
_IF_DROPPED = "Not answered. Whatever needed the answer is not booked."


class AnsweredElsewhere(NoLongerFits):
    def __init__(self) -> None:
        super().__init__("Someone else has answered it.")


def ask_for_rows(box_now: Callable[[], Box], key: str, if_dropped: str = "") -> Task[Rows]:
    """Puts one of the box's questions. Raises AnsweredElsewhere as soon as someone else changes its rows."""

    def answers() -> list[object]:
        box = box_now()
        return [box.get(*path) for path in box.schema.rows_at(question_key(box, key))]

    at_first = answers()

    def questions() -> Flow[Rows]:
        if answers() != at_first:
            raise AnsweredElsewhere
        return interview(box_now(), key)

    return ask(questions, if_dropped)


def learn_rows(place: FilePlace, rows: Rows) -> Task[AnyGame]:
    """Saves rows that the box lacked, in the game and in the user's own box."""
    commit = partial(
        place.shared.commit_rows, lambda game: game.with_known_rows(rows), rows, by=place.author, seen=None
    )
    return place.save(commit)


def ask_box(place: FilePlace, key: str, aside: str = "") -> Task[None]:
    """Takes a question's answer from the user's box, or else asks for it and remembers it."""
    lender = place.shared.file.lender
    if place.game.borrow(key, lender):
        yield from place.commit(lambda game: game.borrow(key, lender) or game)
    else:
        place.say(line(Span("Asked once, then remembered. ", "lead"), Span(aside, "warning")))
        rows = yield from ask_for_rows(lambda: place.game.box, key, _IF_DROPPED)
        yield from learn_rows(place, rows)
    place.say()


def ask_box_then_go_on(place: FilePlace, key: str, aside: str = "") -> Task[None]:
    """Like `ask_box`, where a change waits for the answer. Someone else's answer never books that change unasked."""
    try:
        yield from ask_box(place, key, aside)
    except AnsweredElsewhere:
        yield from confirm_or_withdraw("Someone else has answered the box's question. Go on?", if_dropped=NOT_BOOKED)


def with_box_answers(place: FilePlace, attempt: Callable[[], T]) -> Task[T]:
    """Calls `attempt` until the box has all that it needs."""
    while True:
        try:
            return attempt()
        except Missing as missing:
            if not missing.game:
                raise
            yield from ask_box_then_go_on(place, missing.key, missing.way_on)
