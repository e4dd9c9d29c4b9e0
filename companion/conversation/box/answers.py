"""Fills in box values that a game lacks, from the user's box or by asking, and offers it the user's corrections."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import TypeVar

from companion.conversation.box.corrections import corrections
from companion.conversation.form import NoLongerFits
from companion.conversation.mend.reports import say_differences
from companion.conversation.messages import NOT_BOOKED, remark
from companion.conversation.place import Place
from companion.conversation.play.file_place import FilePlace
from companion.conversation.task import Task, ask, confirm_or_withdraw
from companion.core.blocks import Span
from companion.core.box import Box
from companion.core.errors import CompanionError, Missing
from companion.core.game import AnyGame, Game
from companion.forms.box_cards import Need, ask_needed, has_own_interview, interview
from companion.forms.box_questions import question_key
from companion.forms.steps import Flow, confirm
from companion.forms.teaching import Rows
from companion.store import boxes

T = TypeVar("T")
Needs = Callable[[AnyGame], Need]
"""Returns the next value that something lacks in a game."""
TITLE = "What is printed on the pieces?"
_ASKED_ONCE = "The app asks once, and then remembers."
_NOT_ANSWERED = "The question was not answered, so nothing new is entered."
_MOST_CORRECTIONS_SHOWN = 4


class AnsweredElsewhere(NoLongerFits):
    """Raised to close a question about a box value when another device has answered it first."""

    def __init__(self) -> None:
        super().__init__("Someone else has answered it.")


def ask_for_card(box_now: Callable[[], Box], key: str, if_dropped: str = "") -> Task[Rows]:
    """Ask for the card or the row `key`. Raise `AnsweredElsewhere` if someone else changes it first."""

    def values() -> list[object]:
        return [box_now().get(*path) for path in box_now().schema.rows_at(question_key(box_now(), key))]

    at_first = values()

    def questions() -> Flow[Rows]:
        if values() != at_first:
            raise AnsweredElsewhere
        return interview(box_now(), key)

    return ask(questions, if_dropped)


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


def lacking_keys(keys_of: Callable[[AnyGame], Sequence[str]]) -> Needs:
    """Return the `Needs` that asks for values until `keys_of` a game names no more."""
    return lambda game: Need(next(iter(keys_of(game)), ""))


def lacked_by(attempt: Callable[[AnyGame], object]) -> Needs:
    """Return the `Needs` that asks for values until `attempt` on a game no longer lacks one."""

    def needs(game: AnyGame) -> Need:
        try:
            attempt(game)
        except Missing as missing:
            return Need(missing.part, note=missing.way_on) if missing.game else Need()
        except CompanionError:  # the caller meets it again, once the answers are saved
            return Need()
        return Need()

    return needs


def ask_box(place: FilePlace, needs: Needs, title: str = TITLE) -> Task[None]:
    """Fill in the values that `needs` names: copy them from the user's box, or else ask on one card and save them.

    Raise `AnsweredElsewhere` if someone else gives all of them first.
    """

    def need_after(rows: Rows) -> Need:
        game = place.game.with_known_rows(rows) if rows else place.game
        while (need := needs(game)).key and (richer := game.borrow(need.key, place.shared.file.lender)):
            game = richer
        return need._replace(note=need.note or _ASKED_ONCE)

    def questions() -> Flow[Rows]:
        if not (key := need_after({}).key) or has_own_interview(place.game.box, key):
            raise AnsweredElsewhere
        return ask_needed(place.game.box, title, need_after)

    def answers(need: Need) -> Task[Rows]:
        if has_own_interview(place.game.box, need.key):
            place.say(*([remark(need.note, "warning")] if need.note else []))
            rows = yield from ask_for_card(lambda: place.game.box, need.key, _NOT_ANSWERED)
        else:
            place.say()
            rows = yield from ask(questions, _NOT_ANSWERED)
        place.say()
        return rows

    while (need := needs(place.game)).key:
        yield from borrow_or_ask(place, need.key, answers(need))


def borrow_or_ask(place: FilePlace, key: str, answers: Task[Rows]) -> Task[None]:
    """Copy the value `key` from the user's box. If that lacks it too, run `answers` and save the rows."""
    if place.game.borrow(key, place.shared.file.lender):
        yield from place.commit(lambda game: game.borrow(key, place.shared.file.lender) or game)
    else:
        yield from save_box_rows(place, (yield from answers))


def ask_box_then_go_on(place: FilePlace, needs: Needs) -> Task[None]:
    """Call `ask_box` for a pending change. If someone else answers first, confirm that the change is still wanted."""
    try:
        yield from ask_box(place, needs)
    except AnsweredElsewhere:
        question = "Another player has just copied the printed values that were missing. Go on with your entry?"
        yield from confirm_or_withdraw(question, id="answered_elsewhere", if_dropped=NOT_BOOKED)


def with_box_answers(place: FilePlace, attempt: Callable[[AnyGame], T]) -> Task[T]:
    """Return what `attempt` makes of the game, after asking for whatever values the game's box lacks for it."""
    while True:
        try:
            return attempt(place.game)
        except Missing as missing:
            if not missing.game:
                raise
        yield from ask_box_then_go_on(place, lacked_by(attempt))


def with_users_box_answers(place: Place, attempt: Callable[[], T]) -> Task[T]:
    """Call `attempt` and return its result. Whenever the user's box lacks a value, ask for it and retry."""
    home = place.device.session.home
    while True:
        try:
            return attempt()
        except Missing as missing:
            if not missing.game:
                raise
            game, key = missing.game, missing.part
        box = boxes.users_box(home, game)
        questions = partial(interview, box, key) if has_own_interview(box, key) else partial(_ask_once, box, key)
        rows = yield from ask(questions, "Not answered, so the sum was not worked out.")
        boxes.change_box(home, game, partial(Box.with_rows, rows=rows))


def _ask_once(box: Box, key: str) -> Flow[Rows]:
    return ask_needed(box, TITLE, lambda rows: Need("" if rows else key, note=_ASKED_ONCE))


def offer_corrections(place: FilePlace) -> Task[None]:
    """Offer to copy corrected values from the user's box into an unfinished game. The first device to answer wins."""
    if not (offered := corrections(place.shared.file)):
        return

    def question() -> Flow[bool]:
        if corrections(place.shared.file) != offered:
            raise AnsweredElsewhere
        detail = [each.sentence for each in offered[:_MOST_CORRECTIONS_SHOWN]]
        if len(offered) > _MOST_CORRECTIONS_SHOWN:
            detail.append(f"In all, {len(offered)} things differ.")
        prompt = "Your box has been corrected. Use that in this game too?"
        return confirm(prompt, "Yes, correct it", "No, play on", detail, -1, id="box_corrected")

    def corrected(game: AnyGame) -> AnyGame:
        return game.checked_successor(game.answer({path: row for each in offered for path, row in each.rows.items()}))

    with suppress(AnsweredElsewhere):
        if not (yield from ask(question)):
            yield from place.commit(lambda game: reduce(Game.passing, [each.question for each in offered], game))
            return
        yield from with_box_answers(place, corrected)
        after = yield from place.commit(corrected)
        place.say(place.report(place.shared.file.before, after).shown(Span("✓", "good"), "This game is corrected"))
