"""Gets a value that the box lacks, from the user's own box or from the person who met the gap."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import TypeVar

from companion.conversation.box.reports import Correction, corrections
from companion.conversation.form import NoLongerFits
from companion.conversation.mend.reports import say_differences
from companion.conversation.messages import NOT_BOOKED, Message, line
from companion.conversation.place import Place
from companion.conversation.play.file_place import FilePlace
from companion.conversation.task import Task, ask, confirm_or_withdraw
from companion.core import parts
from companion.core.blocks import Span
from companion.core.box import Box
from companion.core.errors import Missing
from companion.core.game import AnyGame, Game
from companion.core.schema import Part, Path, dotted
from companion.forms.box_questions import question_key, what_is_needed
from companion.forms.steps import Flow, confirm
from companion.store import boxes

T = TypeVar("T")
Rows = Mapping[Path, object]
Question = Callable[[Box, str], Flow[Rows]]
_IF_DROPPED = "Not answered. Whatever needed the answer is not booked."


class AnsweredElsewhere(NoLongerFits):
    def __init__(self) -> None:
        super().__init__("Someone else has answered it.")


def ask_for_rows(box_now: Callable[[], Box], key: str, question: Question, if_dropped: str = "") -> Task[Rows]:
    """Puts one of the box's questions. Raises AnsweredElsewhere as soon as someone else changes its answer."""
    at_first = _answer(box_now(), key)

    def questions() -> Flow[Rows]:
        if _answer(box_now(), key) != at_first:
            raise AnsweredElsewhere
        return question(box_now(), key)

    return ask(questions, if_dropped)


def _answer(box: Box, key: str) -> list[object]:
    if part := box.schema.part(box.schema.locate(key)[0]):
        return [parts.value_of(box, part)]
    return [box.get(*path) for path in box.schema.rows_at(question_key(box, key))]


def learn_rows(place: FilePlace, rows: Rows) -> Task[AnyGame]:
    """Save rows in the game's box and in the user's own. If they change earlier moves, it asks and is a step of undo."""

    def changes_past(game: AnyGame) -> bool:
        is_replaced = any(game.box.own(path) is not None for path in rows) and not game.replay.missing
        return is_replaced and game.with_known_rows(rows).table.state != game.table.state

    def learned(game: AnyGame) -> AnyGame:
        return game.answer(rows) if changes_past(game) else game.with_known_rows(rows)

    if changes_past(place.game):
        differences = say_differences(place.report(place.game, learned(place.game)).differences)
        question = "That changes earlier moves too. Go ahead?"
        yield from confirm_or_withdraw(question, [f"On the table now: {differences}"], if_dropped=NOT_BOOKED)
    return (yield from place.save(partial(place.shared.commit_rows, learned, rows, by=place.author, seen=None)))


def ask_box(place: FilePlace, key: str, aside: str = "", waiting: Message = ()) -> Task[None]:
    """Takes a question's answer from the user's box, or else asks for it and remembers it.

    `key` is a `Missing.part`, and `waiting` tells of the move that needs the answer.
    """
    lender = place.shared.file.lender
    if place.game.borrow(key, lender):
        yield from place.commit(lambda game: game.borrow(key, lender) or game)
    else:
        place.say(*(waiting or [line(Span("Asked once, then remembered. ", "lead"), Span(aside, "warning"))]))
        question = partial(what_is_needed, last=_last_value(place))
        rows = yield from ask_for_rows(lambda: place.game.box, key, question, _IF_DROPPED)
        game = yield from learn_rows(place, rows)
        place.last_value = _one_value(game, rows)
    place.say()


def ask_box_while(place: FilePlace, lacking: Callable[[], Sequence[str]]) -> Task[None]:
    """Asks for the first key that is lacking, until none is."""
    while keys := lacking():
        yield from ask_box(place, keys[0])


def _one_value(game: AnyGame, rows: Rows) -> tuple[Part, int] | None:
    """The one value that these rows are, if that can be asked for again, and the count of moves."""
    path, *others = rows
    part = parts.part_of(game.box, dotted(path))
    if others or part is None or (part.position is None and game.box.known(part.row.path).is_whole):
        return None
    return part, len(game.lines)


def _last_value(place: FilePlace) -> Part | None:
    """The value that was given here last, for as long as no move has used it."""
    part, moves = place.last_value or (None, None)
    return part if moves == len(place.game.lines) else None


def ask_box_then_go_on(place: FilePlace, key: str, aside: str = "", waiting: Message = ()) -> Task[None]:
    """Like `ask_box`, where a change waits for the answer. Someone else's answer never books that change unasked."""
    try:
        yield from ask_box(place, key, aside, waiting)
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
            yield from ask_box_then_go_on(place, missing.part, missing.way_on)


_IF_SUM_DROPPED = "Not answered, so the sum was not worked out."


def with_users_box(place: Place, attempt: Callable[[], T]) -> Task[T]:
    """Calls `attempt` until the user's box has all that it needs."""
    home = place.device.session.home
    while True:
        try:
            return attempt()
        except Missing as missing:
            if not missing.game:
                raise
            place.say(line(Span("Asked once, then remembered in your box.", "lead")))
            box = boxes.users_box(home, missing.game)
            rows = yield from ask(partial(what_is_needed, box, missing.part), _IF_SUM_DROPPED)
            boxes.change_box(home, missing.game, partial(Box.with_rows, rows=rows))
            place.say()


_MOST_SHOWN = 4


def offer_corrections(place: FilePlace) -> Task[None]:
    """Every device is asked, and the first answer settles it."""
    if offered := corrections(place.shared.file):
        with suppress(AnsweredElsewhere):
            yield from _offer(place, offered)


def _offer(place: FilePlace, offered: list[Correction]) -> Task[None]:
    rows = {path: value for each in offered for path, value in each.rows.items()}

    def question() -> Flow[bool]:
        if corrections(place.shared.file) != offered:
            raise AnsweredElsewhere
        detail = [each.sentence for each in offered[:_MOST_SHOWN]]
        if offered[_MOST_SHOWN:]:
            detail.append(f"In all, {len(offered)} rows differ.")
        prompt = "Your box has been corrected. Use that in this game too?"
        return confirm(prompt, "Yes, correct it", "No, play on", detail, -1)

    def corrected(game: AnyGame) -> AnyGame:
        return game.checked_successor(game.answer(rows))

    if not (yield from ask(question)):
        yield from place.commit(lambda game: reduce(Game.passing, [each.question for each in offered], game))
        return
    yield from with_box_answers(place, lambda: place.shared.preview(corrected))
    after = yield from place.commit(corrected)
    differs = say_differences(place.report(place.shared.file.before, after).differences)
    place.say(line(Span("✓ This game is corrected. ", "strong"), differs))
