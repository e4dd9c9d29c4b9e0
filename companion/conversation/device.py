"""`Device`, the interface that front ends use: it returns the `Page` to draw and handles the user's `Reply`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from companion.conversation.form import Form
from companion.conversation.messages import Message, error_message, remark
from companion.conversation.page import (
    CLOSE_CARD,
    Back,
    Choice,
    Draft,
    Page,
    Pasted,
    Picked,
    Pointed,
    Question,
    QuestionId,
    Reply,
    Searching,
    Suggestion,
    Typed,
    Written,
    line_for_number,
    question_for,
)
from companion.conversation.place import BaseDevice, Place
from companion.conversation.places import HOME, TABS, new_game_commands, place_commands
from companion.conversation.session import Session
from companion.conversation.task import Task
from companion.core.errors import CompanionError
from companion.forms.steps import ID_SUFFIX_MARK, Option, Takes

if TYPE_CHECKING:
    from companion.store.games import GameFile

TOO_LATE = "The question changed meanwhile, so nothing was done. This is the question now."


class _Shown(NamedTuple):
    """The cached current page, with its place and with its choices and commands by id, for handling a reply."""

    page: Page
    place: Place
    choices: dict[str, Choice]
    commands: dict[str, Choice]


class Device(BaseDevice):
    """The laptop's screen, and the base class of `Phone`. Call `start` before the first `page`."""

    def __init__(self, session: Session, holder: str | None = None) -> None:
        super().__init__(session, holder)
        self._shown: _Shown | None = None
        self._serial = 0
        self._answered = 0
        """The serial of the last question that got a reply."""
        self._unanswered: WeakKeyDictionary[Place, dict[int, Question]] = WeakKeyDictionary()
        """The questions that each place has shown since it last got an answer, by serial."""
        self._new_game_commands = list(new_game_commands(self.show, self._open_demo))

    def start(self, file: GameFile | None = None, demo: str | None = None) -> None:
        """Open the first page: the demo of the game whose key is `demo`, else the saved game `file`, else home."""
        self.session.connected.devices.append(self)
        if demo:
            self.open_game(self.session.games.demo(demo))
        elif file:
            self.open_game(self.session.games.share(file))
        else:
            self.go_home()

    def page(self) -> Page:
        return self._current().page

    def answer(self, question: QuestionId, reply: Reply) -> Page:
        """Act on a reply to a question, and return the next page. A second reply, as from a double tap, is ignored."""
        self._is_answering = True
        try:
            self.poll()
            self._receive(question, reply, self._current())
        finally:
            self._is_answering, self._is_out_of_date = False, True
        return self.page()

    def preview(self, reply: Picked | Typed) -> Message | None:
        """Return the receipt or refusal that `reply` would get, or None if there is nothing to preview.

        Empty text previews the open form's move as far as it is filled in.
        """
        shown = self._current()
        place, form = shown.place, shown.place.tasks.form
        if isinstance(reply, Picked):
            return place.preview(shown.choices[reply.id].line) if reply.id in shown.choices else None
        if not (form and form.step):
            return place.preview(reply.text, is_typed=True)
        if reply.text and form.step.takes is Takes.NUMBER:
            return place.preview(line_for_number(form.step, reply.text))
        return place.preview(form.step.line)

    def suggestions(self, text: str) -> Sequence[Suggestion] | None:
        """Return autocomplete suggestions for `text`, or None if it should just filter the question's choices."""
        place = self._current().place
        return None if place.tasks.form else place.suggestions(text)

    def can_read(self, text: str) -> bool:
        """Return whether the open form's question would take this text as its answer."""
        form = self._current().place.tasks.form
        if not (form and form.step and form.step.read):
            return False
        try:
            form.step.read(text.strip())
        except CompanionError:
            return False
        return True

    def poll(self) -> None:
        """Reload the current place's game if another program has changed its file. Call it periodically."""
        if shared := self.places[-1].shared:
            shared.poll()

    def game_to_resume(self) -> Path | None:
        """Return the path of this device's most recently opened game, ignoring demos, or None if none is open."""
        files = [place.shared.file for place in self.places if place.shared]
        return next((file.path for file in reversed(files) if not file.record.demo), None)

    @property
    def colours(self) -> tuple[str, ...]:
        """The players' colours, by seat, in the game that is open or is being set up."""
        return next(filter(None, (place.colours for place in reversed(self.places))), ())

    # Making the page.

    def _current(self) -> _Shown:
        if self._shown is None or self._is_out_of_date:
            self._shown = self._make_page(self._caught_up_place())
            self._is_out_of_date = False
        return self._shown

    def _make_page(self, place: Place) -> _Shown:
        form, game = place.tasks.form, self.game
        commands = self._usable([*place.commands(), *self._commands()])
        has_refusal_in_view = not form and (place.draft or self.IS_PHONE)
        ways_on = place.ways_on if has_refusal_in_view else ()
        question = _form_question(place, form) if form else place.question()
        question = _without_id_clashes([*commands, *ways_on], question._replace(choices=self._usable(question.choices)))
        page = Page(
            place.headline(),
            place.blocks(),
            place.shown_message(),
            self._with_id(question._replace(choices=_without_acts(question.choices)), place),
            _without_acts(commands),
            place.draft,
            _without_acts(ways_on),
            place.tasks.held or place.unsaved,
            self._notice,
            game.game.setup.players if game else (),
            self.colours,
            place.CONTROLS,
            place.receipt_number,
        )
        by_id = {command.id: command for command in commands}
        choices = {choice.id: choice for choice in (*question.choices, *ways_on) if choice.id not in by_id}
        if form and question.card:
            for option in question.card.options:
                pick = partial(place.tasks.answer_form, partial(form.pick_on_card, option))
                choices.setdefault(option.id, Choice(option.id, option.label, pick, line=option.line))
            close = partial(_drop_form, place, form)
            if question.card.is_on_another and form.can_go_back:
                close = partial(place.tasks.answer_form, form.close_top_card)
            choices[CLOSE_CARD] = Choice(CLOSE_CARD, "Close", close)
        return _Shown(self._page_as_shown(page), place, choices, by_id)

    def _page_as_shown(self, page: Page) -> Page:
        """Hook for `Phone` to remove the laptop's folder names from a page. The laptop shows the page unchanged."""
        return page

    def _usable(self, choices: Sequence[Choice]) -> list[Choice]:
        return [
            choice
            for choice in choices
            if not (choice.needs_laptop and self.IS_PHONE) and not (choice.needs_owner and self.IS_GUEST)
        ]

    def _with_id(self, question: Question, place: Place) -> Question:
        """Return `question` with its id set. The last page's serial is reused if it is unanswered and unchanged."""
        last = self._shown
        is_new = True
        if last and last.place is place and self._answered != self._serial:
            question = _with_stable_shortcuts(last.page.question, question)
            is_new = not _is_same(last.page.question, question)
        if is_new:
            self._serial += 1
            self._unanswered.setdefault(place, {})[self._serial] = question
        revision = place.shared.revision if place.shared else 0
        return question._replace(id=QuestionId(self._serial, revision), detail=tuple(question.detail))

    def _commands(self) -> list[Choice]:
        """Return the global commands, such as Home and History, without any (but Home) that opens this place."""
        commands = place_commands(self.show, has_server=self.session.make_server is not None)
        elsewhere = [command for command in commands if command.id != self.places[-1].NAME]
        return [Choice(HOME, "Home", self.go_home, "The first screen"), *elsewhere, *self._new_game_commands]

    def _open_demo(self, game: str) -> Task[None]:
        yield from self.confirm_other_game()
        self.open_game(self.session.games.demo(game))

    # Taking a reply.

    def _receive(self, question: QuestionId, reply: Reply, shown: _Shown) -> None:
        """Dispatch `reply` to the current place, unless it is a duplicate or its question has changed since."""
        place, unanswered = shown.place, self._unanswered[shown.place]
        is_text = isinstance(reply, Typed | Pasted)  # text may have waited in the input line while commands were run
        if question.serial not in unanswered or (question.serial <= self._answered and not is_text):
            return
        command = shown.commands.get(reply.id) if isinstance(reply, Picked) else None
        choice = shown.choices.get(reply.id) if isinstance(reply, Picked) else None
        is_answer = not (command or isinstance(reply, Searching))
        fits = not is_answer or _still_fits(reply, unanswered[question.serial], shown.page)
        if fits and isinstance(reply, Picked) and not (command or choice):
            return
        self._answered = self._serial
        if self.IS_PHONE and command and command.act and command.id in TABS:
            place.tasks.run(command.act)  # the place keeps its form, its message and its refusal
            return
        if is_answer:
            unanswered.clear()
        if is_answer or self.IS_PHONE:
            place.ways_on = ()
        if not fits:
            place.brief_message = (remark(TOO_LATE, "warning"), *place.message)
            place.draft = Draft(reply.text, "withdrawn") if isinstance(reply, Typed) else None
            return
        place.seen, place.brief_message = question.revision, ()
        if command:
            _run_command(place, command)
        else:
            _take_answer(place, reply, choice)


def _form_question(place: Place, form: Form[object]) -> Question:
    assert form.step
    question = question_for(form.step, lambda index: place.tasks.answer_form(partial(form.pick, index)))
    return question._replace(is_in_form=True, detail=(*form.lost, *question.detail))


def _without_acts(choices: Sequence[Choice]) -> tuple[Choice, ...]:
    return tuple(choice._replace(act=None) for choice in choices)


def _without_id_clashes(commands: Sequence[Choice], question: Question) -> Question:
    """Add a suffix to each option id that equals a command's id, such as that of a card called "home"."""
    taken = {command.id for command in commands}
    renamed = {
        choice.id: choice.id + ID_SUFFIX_MARK for choice in question.choices if choice.is_option and choice.id in taken
    }
    if not renamed:
        return question
    choices = [choice._replace(id=renamed.get(choice.id, choice.id)) for choice in question.choices]
    return question._replace(choices=choices, default=renamed.get(question.default or "", question.default))


def _with_stable_shortcuts(before: Question, question: Question) -> Question:
    """Return `question` with the digit shortcuts from `before`, so that keys do not shift when others add a choice."""
    digits = {choice.id: choice.shortcut for choice in before.choices if choice.shortcut.isdecimal()}
    has_moved = any(digits.get(choice.id, choice.shortcut) != choice.shortcut for choice in question.choices)
    if not has_moved or before.step != question.step:
        return question

    def key(choice: Choice) -> str:
        return digits.get(choice.id, "" if choice.shortcut in digits.values() else choice.shortcut)

    return question._replace(choices=tuple(choice._replace(shortcut=key(choice)) for choice in question.choices))


def _is_same(then: Question, now: Question, only_choice: str | None = None) -> bool:
    """Return whether two questions read the same. With `only_choice`, the other choices are not compared.

    The text is compared as well as the ids, since a reply is valid only for the names and numbers that the user saw.
    """

    def as_read(question: Question) -> object:
        choices = {each.id: (each.label, each.line) for each in question.choices if only_choice in (None, each.id)}
        button = question.card and (question.card.button.label, question.card.warnings)
        return question.step, question.prompt, tuple(question.detail), question.line, choices, button

    return as_read(then) == as_read(now)


def _still_fits(reply: Reply, then: Question, page: Page) -> bool:
    """Return whether `reply`, given to the earlier question `then`, still means the same on the current `page`."""
    now = page.question
    if _is_same(then, now) or isinstance(reply, Back | Pointed) or reply == Picked(CLOSE_CARD):
        return True
    if isinstance(reply, Picked):
        offered: list[Choice | Option[object]] = [*now.choices, *(now.card.options if now.card else ())]
        return any(choice.id == reply.id for choice in offered) and _is_same(then, now, reply.id)
    is_move = isinstance(reply, Pasted) or (isinstance(reply, Typed) and not reply.is_number)
    return not now.is_in_form and (isinstance(reply, Written) or (is_move and page.controls.typing == "moves"))


def _run_command(place: Place, command: Choice) -> None:
    """Run a command, even while a form is open. In a form, Undo goes back one question instead."""
    form = place.tasks.form
    if form and command.id == "undo":
        _go_back(place, form)
    elif command.act and (not form or place.interrupt_form(Picked(command.id))):
        place.tasks.run(command.act)


def _take_answer(place: Place, reply: Reply, choice: Choice | None) -> None:
    """Give a reply to the open form, or else to the place. `choice` is the choice that the reply picks, if any."""
    if place.tasks.form and isinstance(reply, Pointed | Written) and not place.interrupt_form(Pointed(*reply[:2])):
        return
    if not isinstance(reply, Searching):
        place.draft = None
    match place.tasks.form, reply:
        case None, Picked():
            if choice and choice.act:
                place.tasks.run(choice.act)
        case None, Pasted(rows, typed):
            if any(map(any, rows)):
                place.tasks.run(partial(place.take, Pasted([row or [""] for row in rows], typed)), held=typed)
        case None, _:
            place.tasks.run(partial(place.take, reply), held=reply.text if isinstance(reply, Typed) else "")
        case _, Picked() if choice and choice.act:
            choice.act()  # it answers the running task's form, and starts no task of its own
        case Form() as form, Typed(text):
            _type_in_form(place, form, text.strip())
        case Form() as form, Back():
            _go_back(place, form)


def _type_in_form(place: Place, form: Form[object], text: str) -> None:
    if not (form.step and form.step.read):
        place.draft = Draft(text, "to edit")
        return
    try:
        value = form.step.read(text)
    except CompanionError as error:
        place.brief_message, place.draft = error_message(error), Draft(text, "refused")
    else:
        place.tasks.answer_form(partial(form.type, text, value))


def _go_back(place: Place, form: Form[object]) -> None:
    """Go back to the form's previous question, or cancel its task if it is at the first question."""
    if form.can_go_back:
        place.tasks.answer_form(form.back)
    else:
        _drop_form(place, form)


def _drop_form(place: Place, form: Form[object]) -> None:
    if form.if_dropped:
        place.message, place.brief_message = (), (remark(form.if_dropped, "warning"),)
    if held := place.tasks.drop_latest():
        place.draft = Draft(held, "withdrawn")
