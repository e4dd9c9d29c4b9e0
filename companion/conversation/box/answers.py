"""Fills in box values that a game lacks, from the user's box or by asking, and offers it the user's corrections."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import TypeVar

from companion.conversation.box.corrections import corrections
from companion.conversation.form import NoLongerFits
from companion.conversation.mend.reports import say_differences
from companion.conversation.messages import NOT_BOOKED, Message, line
from companion.conversation.place import Place
from companion.conversation.play.file_place import FilePlace
from companion.conversation.task import Task, ask, confirm_or_withdraw
from companion.core import partial_rows
from companion.core.blocks import Span
from companion.core.box import Box
from companion.core.errors import Missing
from companion.core.game import AnyGame, Game
from companion.core.schema import Part, RowPath, dotted
from companion.forms.box_questions import ask_needed_value, question_key
from companion.forms.steps import Flow, confirm
from companion.store import boxes

T = TypeVar("T")
Rows = Mapping[RowPath, object]
_MOST_CORRECTIONS_SHOWN = 4


class AnsweredElsewhere(NoLongerFits):
    """Raised to close a question about a box value when another device has answered it first."""

    def __init__(self) -> None:
        super().__init__("Someone else has answered it.")


def ask_for_rows(
    box_now: Callable[[], Box], key: str, question: Callable[[Box, str], Flow[Rows]], if_dropped: str = ""
) -> Task[Rows]:
    """Run `question` for the box value `key`. Raise `AnsweredElsewhere` if someone else sets that value first."""
    at_first = _answer(box_now(), key)

    def questions() -> Flow[Rows]:
        if _answer(box_now(), key) != at_first:
            raise AnsweredElsewhere
        return question(box_now(), key)

    return ask(questions, if_dropped)


def _answer(box: Box, key: str) -> list[object]:
    if part := box.schema.part(box.schema.locate(key)[0]):
        return [partial_rows.value_of(box, part)]
    return [box.get(*path) for path in box.schema.rows_at(question_key(box, key))]


def save_box_rows(place: FilePlace, rows: Rows) -> Task[AnyGame]:
    """Save `rows` in the game's box and the user's. If that alters past moves, confirm first and allow undo."""

    def changes_past(game: AnyGame) -> bool:
        is_replaced = any(game.box.own(path) is not None for path in rows) and not game.replay.missing
        return is_replaced and game.with_known_rows(rows).table.state != game.table.state

    def learned(game: AnyGame) -> AnyGame:
        return game.answer(rows) if changes_past(game) else game.with_known_rows(rows)

    if changes_past(place.game):
        differences = say_differences(place.report(place.game, learned(place.game)).differences)
        question, detail = "That changes earlier moves too. Go ahead?", [f"What would change: {differences}"]
        yield from confirm_or_withdraw(question, detail, id="changes_past", if_dropped=NOT_BOOKED)
    return (yield from place.save(partial(place.shared.commit, learned, rows=rows, by=place.author, seen=None)))


def ask_box(place: FilePlace, key: str, aside: str = "", waiting: Message = ()) -> Task[None]:
    """Fill in the game's missing box value `key`: copy it from the user's box, or else ask for it and save it.

    While asking, show the message `waiting` about the pending move, or else a default one with the warning `aside`.
    """
    lender = place.shared.file.lender
    if place.game.borrow(key, lender):
        yield from place.commit(lambda game: game.borrow(key, lender) or game)
    else:
        place.say(*(waiting or [line(Span("Asked once, then remembered. ", "lead"), Span(aside, "warning"))]))
        last, moves = place.last_value or (None, None)
        question = partial(ask_needed_value, last=last if moves == len(place.game.lines) else None)
        if_dropped = "Not answered. Whatever needed the answer is not booked."
        rows = yield from ask_for_rows(lambda: place.game.box, key, question, if_dropped)
        game = yield from save_box_rows(place, rows)
        part = _single_value(game.box, rows)
        place.last_value = (part, len(game.lines)) if part else None
    place.say()


def _single_value(box: Box, rows: Rows) -> Part | None:
    """Return which value of a multi-value row the answer `rows` set, or None if it set several or a whole row."""
    path, *others = rows
    part = partial_rows.part_of(box, dotted(path))
    if others or part is None or (part.position is None and box.known(part.row.path).is_whole):
        return None
    return part


def ask_box_while(place: FilePlace, lacking: Callable[[], Sequence[str]]) -> Task[None]:
    """Ask for missing box values one at a time, until `lacking` returns no more keys."""
    while keys := lacking():
        yield from ask_box(place, keys[0])


def ask_box_then_go_on(place: FilePlace, key: str, aside: str = "", waiting: Message = ()) -> Task[None]:
    """Call `ask_box` for a pending change. If someone else answers first, confirm that the change is still wanted."""
    try:
        yield from ask_box(place, key, aside, waiting)
    except AnsweredElsewhere:
        question = "Someone else has answered the box's question. Go on?"
        yield from confirm_or_withdraw(question, id="answered_elsewhere", if_dropped=NOT_BOOKED)


def with_box_answers(place: FilePlace, attempt: Callable[[], T]) -> Task[T]:
    """Call `attempt` and return its result. Whenever the game's box lacks a value, ask for it and retry."""
    return _answering(attempt, lambda _, missing: ask_box_then_go_on(place, missing.part, missing.way_on))


def with_users_box_answers(place: Place, attempt: Callable[[], T]) -> Task[T]:
    """Call `attempt` and return its result. Whenever the user's box lacks a value, ask for it and retry."""
    home = place.device.session.home

    def answer(game: str, missing: Missing) -> Task[None]:
        place.say(line(Span("Asked once, then remembered in your box.", "lead")))
        question = partial(ask_needed_value, boxes.users_box(home, game), missing.part)
        rows = yield from ask(question, "Not answered, so the sum was not worked out.")
        boxes.change_box(home, game, partial(Box.with_rows, rows=rows))
        place.say()

    return _answering(attempt, answer)


def _answering(attempt: Callable[[], T], answer: Callable[[str, Missing], Task[None]]) -> Task[T]:
    while True:
        try:
            return attempt()
        except Missing as missing:
            if not missing.game:
                raise
            yield from answer(missing.game, missing)


def offer_corrections(place: FilePlace) -> Task[None]:
    """Offer to copy corrected values from the user's box into an unfinished game. The first device to answer wins."""
    if not (offered := corrections(place.shared.file)):
        return

    def question() -> Flow[bool]:
        if corrections(place.shared.file) != offered:
            raise AnsweredElsewhere
        detail = [each.sentence for each in offered[:_MOST_CORRECTIONS_SHOWN]]
        if len(offered) > _MOST_CORRECTIONS_SHOWN:
            detail.append(f"In all, {len(offered)} rows differ.")
        prompt = "Your box has been corrected. Use that in this game too?"
        return confirm(prompt, "Yes, correct it", "No, play on", detail, -1, id="box_corrected")

    def corrected(game: AnyGame) -> AnyGame:
        return game.checked_successor(game.answer({path: row for each in offered for path, row in each.rows.items()}))

    with suppress(AnsweredElsewhere):
        if not (yield from ask(question)):
            yield from place.commit(lambda game: reduce(Game.passing, [each.question for each in offered], game))
            return
        yield from with_box_answers(place, lambda: place.shared.preview(corrected))
        after = yield from place.commit(corrected)
        place.say(place.report(place.shared.file.before, after).shown(Span("✓", "good"), "This game is corrected"))
