"""Somewhere a device can be, such as the home page, the table or the log. It runs the tasks that are begun there."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.conversation.asking import Asking, Identity, Offer, from_step, line_for_number
from companion.conversation.form import Form, NoLongerFits
from companion.conversation.messages import LabelledReceipt, Line, Message, complaint, remark
from companion.conversation.page import (
    Back,
    Controls,
    Draft,
    Headline,
    Pasted,
    Picked,
    Pointed,
    Reply,
    Revision,
    Searching,
    Suggestion,
    Typed,
    Written,
)
from companion.conversation.task import Act, Running, Task, Withdrawn
from companion.core.blocks import Art, Block
from companion.core.errors import CompanionError
from companion.forms.steps import Takes

if TYPE_CHECKING:
    from companion.conversation.device import Device
    from companion.conversation.shared_game import SharedGame

_TOO_LATE = "The question changed meanwhile, so nothing was done. This is the question now."


class Place:
    NAME = ""
    """By which a front end picks the drawing."""
    CONTROLS = Controls()
    LISTS_GAMES = False
    """Games are opened from here, so it stays beneath them."""
    IS_A_JOB = False
    """A game is played or scored here, and not only looked at or mended."""
    SHOWS_CODE = False
    """Phones join by what it shows."""
    BEGINS_ANEW = False
    """A device that is called here opens it again, even if it is here already."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self.message: Message = ()
        """Stands until the next one."""
        self.aside: Message = ()
        """Shown in place of the message until the next reply."""
        self.draft: Draft | None = None
        self.seen: Revision = 0
        """The revision at which the person gave the latest reply."""
        self.rule: tuple[str | None, str] = (None, "")
        """The game and the topic that the rule look-up opens on."""
        self.unanswered: dict[int, Identity] = {}
        """The identity of each question that was put here since the last answer, by its serial."""
        self.shows_totals = False
        """They were asked for here, ahead of the reveal."""
        self._tasks: list[Running] = []

    # What each place gives.

    def headline(self) -> Headline:
        raise NotImplementedError

    def blocks(self) -> Sequence[Block]:
        """Return what the page shows between its headline and its question."""
        board = self.board()
        return [] if board is None else [Art(board)]

    def board(self) -> object:
        """Return the data for a page that is all drawn by hand."""
        return None

    def resting(self) -> Asking:
        """The question while no form is open."""
        raise NotImplementedError

    def commands(self) -> list[Offer]:
        return [Offer("rules", "Rules", self.look_up_rule)]

    def ways_on(self) -> list[Offer]:
        """What can be done about the move that was just refused."""
        return []

    def opened(self) -> Task[None] | None:
        """Called once, as the device arrives."""
        return None

    def resumed(self) -> None:
        """Called as the place above it is left."""

    def closed(self) -> None:
        """Called as the device leaves for good."""

    def typed(self, reply: Typed) -> Task[None] | None:
        """Takes text while no form is open."""
        self.draft = Draft(reply.text, "to edit")
        return None

    def pasted(self, reply: Pasted) -> Task[None] | None:
        cells = [cell for row in reply.rows for cell in row if cell]
        self.draft = Draft(reply.typed + " ".join(cells), "to edit")
        return None

    def pointed(self, reply: Pointed) -> Task[None] | None:
        return None

    def written(self, reply: Written) -> Task[None] | None:
        return None

    def searching(self, text: str) -> None:
        """Lets the board follow the words so far."""

    def went_back(self) -> Task[None] | None:
        """Takes `Back` while no form is open."""
        self.leave()
        return None

    def suggestions(self, text: str) -> Sequence[Suggestion] | None:
        """What to offer for half-typed text while no form is open. With None, the text narrows the choices."""
        return None

    def preview_text(self, text: str) -> Message | None:
        """What typed text would do, while no form is open."""
        return None

    def preview_line(self, line: str) -> Message | None:
        """What a move that is spelled out in full would do."""
        return None

    def stands_alone(self, reply: Reply) -> bool:
        """Whether a reply means the same whatever the question is, as a typed move does."""
        return False

    def interrupt_form(self, reply: Pointed | Picked) -> bool:
        """Deals with the open form as the cursor moves or a command is picked. False if the reply goes no further.

        A move of the cursor drops the form. A command leaves it waiting.
        """
        if isinstance(reply, Pointed):
            self.drop_tasks()
        return True

    def poll(self) -> None:
        """Looks for changes by other programs."""

    def beat(self) -> None:
        """Moves on whatever plays by itself."""

    def changed_hands(self) -> None:
        """Called once the device answers for another seat."""

    def cue(self, player: str) -> str:
        """Return a few words for that player's phone, if the table waits for them here."""
        return ""

    def follow_game(self) -> None:
        """Takes in what has happened to the game since the last page."""

    @property
    def players(self) -> tuple[str, ...]:
        return ()

    @property
    def colours(self) -> tuple[str, ...]:
        return ()

    @property
    def is_outdated(self) -> bool:
        """Whether its game has other seats or names by now, so that the place has to be made again."""
        return False

    @property
    def open_game(self) -> SharedGame | None:
        return None

    @property
    def has_step_back(self) -> bool:
        """Whether `Back` would take something back here, while no form is open."""
        return False

    @property
    def saved_at(self) -> Path | None:
        return None

    @property
    def revision(self) -> Revision:
        return 0

    @property
    def game_now(self) -> object:
        """The game, if the place has one. Once it is another object, the open form's answers are given again."""
        return None

    @property
    def unsaved(self) -> str:
        return next((task.held for task in self._tasks if task.held), "")

    def failed(self, error: CompanionError) -> None:
        """Shows why a task has ended."""
        self.say(*complaint(error))

    # What each place can use.

    def say(self, *lines: Line | LabelledReceipt) -> None:
        self.message = lines

    def leave(self) -> None:
        self.device.leave()

    def look_up_rule(self) -> None:
        self.device.look_up_rule(*self.rule)

    def hold(self, text: str) -> None:
        """Sets the text that is handed back if the running task fails. With "", the typed text counts as taken."""
        self._tasks[-1].held = text

    @property
    def form(self) -> Form[object] | None:
        return self._tasks[-1].form if self._tasks else None

    def drop_tasks(self) -> None:
        """All that wait for an answer, and so not one that is calling."""
        for task in [task for task in self._tasks if task.form]:
            self._tasks.remove(task)
            task.drop()

    # What the device calls.

    def asking(self) -> Asking:
        if self.form and self.form.step:
            return from_step(self.form.step, self._pick_in_form)
        return self.resting()

    def catch_up(self) -> None:
        """Brings the place, and its open form, up to the game as it is now."""
        self.follow_game()
        while self.form and self._tasks[-1].game_when_asked is not self.game_now:
            self._work_form(self.form.follow)

    def take(self, reply: Reply, offer: Offer | None, *, is_command: bool) -> None:
        """Acts on a reply. `offer` is what a `Picked` stands for."""
        self.aside = ()
        cell = Pointed(reply.row, reply.column) if isinstance(reply, Pointed | Written) else None
        if self.form and cell and not self.interrupt_form(cell):
            return
        if self.form and offer and is_command and not self.interrupt_form(Picked(offer.id)):
            return
        if not is_command:
            self.draft = None
        if offer and self.form and not is_command:
            offer.act()  # it answers the running task's form, and begins no task of its own
        elif offer:
            self.run(offer.act)
        elif self.form:
            self._take_in_form(self.form, reply)
        else:
            self._take_at_rest(reply)

    def turn_down(self, reply: Reply) -> None:
        """For a reply to a question that someone else's change has replaced. Typed text is handed back."""
        self.unanswered.clear()
        self.aside = (remark(_TOO_LATE, "warning"), *self.message)
        self.draft = Draft(reply.text, "withdrawn") if isinstance(reply, Typed) else None

    def preview_typed(self, text: str) -> Message | None:
        """With no text, a form previews the move so far."""
        if not (self.form and self.form.step):
            return self.preview_text(text)
        if text and self.form.step.takes is Takes.NUMBER:
            return self.preview_line(line_for_number(self.form.step, text))
        return self.preview_line(self.form.step.line)

    def run(self, act: Act, held: str = "") -> None:
        """Begins an act as a task of its own."""

        def task() -> Task[None]:
            if steps := act():
                yield from steps

        running = Running(task(), held)
        self._tasks.append(running)
        self._step(running, running.start)

    def _take_at_rest(self, reply: Reply) -> None:
        match reply:
            case Typed():
                self.run(partial(self.typed, reply), held=reply.text)
            case Pasted(rows, typed) if any(map(any, rows)):
                pasted = Pasted([row or [""] for row in rows], typed)
                self.run(partial(self.pasted, pasted), held=typed)
            case Pointed():
                self.run(partial(self.pointed, reply))
            case Written():
                self.run(partial(self.written, reply))
            case Searching():
                self.searching(reply.text)
            case Back():
                self.run(self.went_back)

    def _take_in_form(self, form: Form[object], reply: Reply) -> None:
        if isinstance(reply, Typed):
            self._type_in_form(form, reply.text.strip())
        elif isinstance(reply, Back):
            self.back_in_form()

    def _pick_in_form(self, index: int) -> None:
        assert self.form
        self._work_form(partial(self.form.pick, index))

    def _type_in_form(self, form: Form[object], text: str) -> None:
        if not (form.step and form.step.read):
            self.draft = Draft(text, "to edit")
            return
        try:
            value = form.step.read(text)
        except CompanionError as error:
            self.aside, self.draft = complaint(error), Draft(text, "refused")
        else:
            self._work_form(partial(form.type, text, value))

    def back_in_form(self) -> None:
        """To the step before. At the first, the task is dropped."""
        assert self.form
        if self.form.can_go_back:
            self._work_form(self.form.back)
            return
        if self.form.if_dropped:
            self.message, self.aside = (), (remark(self.form.if_dropped, "warning"),)
        running = self._tasks.pop()
        running.drop()
        if running.held:
            self.draft = Draft(running.held, "withdrawn")

    def _work_form(self, work: Callable[[], None]) -> None:
        running = self._tasks[-1]
        self._step(running, partial(running.work_form, work))

    def _step(self, running: Running, step: Callable[[], None]) -> None:
        """Lets a task go on until it asks or ends."""
        try:
            with self.device.session.lock_timeout():
                step()
        except CompanionError as error:
            self._end_with(error, running.held)
        running.game_when_asked = self.game_now
        if running.form is None and running in self._tasks:
            self._tasks.remove(running)

    def _end_with(self, error: CompanionError, held: str) -> None:
        if isinstance(error, Withdrawn):
            self.say(remark(error.message, "quiet"))
        elif isinstance(error, NoLongerFits):
            closed = remark(f"The open question was closed, and nothing of it is booked. {error.message}", "warning")
            self.say(closed, *self.message)
        else:
            self.failed(error)
        if held:
            self.draft = Draft(held, "withdrawn" if isinstance(error, Withdrawn | NoLongerFits) else "refused")
