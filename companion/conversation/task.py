"""Tasks, and the class that runs them.

A task is one piece of work from start to end, such as entering a move with all the questions that it needs. It is a
generator that pauses in `ask` until a form is filled in. Unlike a flow it may change things, so it is never run again.
It fails by raising a `CompanionError`, which its place shows.
"""

from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from companion.conversation.form import Form
from companion.conversation.messages import NOT_BOOKED
from companion.core.errors import CompanionError
from companion.forms.steps import Flow, confirm

T = TypeVar("T")
Task = Generator[Form[object], Callable[[], None], T]
"""A generator that yields a `Form` when it needs input, and is sent a callback that applies the user's answer."""
Act = Callable[[], Task[None] | None]
"""The callback of a choice. It either does its work at once and returns None, or returns a task to run."""


class Withdrawn(CompanionError):
    """Raised to end a task that the user has cancelled. The message says what was not done."""


def ask(start: Callable[[], Flow[T]], if_dropped: str = "") -> Task[T]:
    """Ask a flow's questions and return its result. `start` creates the flow, and does so again if the game changes."""
    form = Form(start, if_dropped)
    form.begin()
    return (yield from finish(form))


def finish(form: Form[T]) -> Task[T]:
    """Ask the questions that a form has left, and return its result."""
    while form.step:
        answer = yield form
        answer()
    return form.result


def confirm_or_withdraw(
    prompt: str, detail: Sequence[str] = (), *, id: str = "", yes: str = "Yes", no: str = "No", if_dropped: str = ""
) -> Task[None]:
    """Ask a yes-or-no question, and raise `Withdrawn` on a no. It has no default, so a stray Enter does nothing."""
    if not (yield from ask(partial(confirm, prompt, yes, no, detail, -1, id=id), if_dropped)):
        raise Withdrawn(NOT_BOOKED)


@dataclass(eq=False)
class _Running:
    """A started task, with its unsaved typed text and the form that it is waiting on."""

    task: Task[None]
    held: str
    form: Form[object] | None = None
    """The form that the task waits for. None while the task is at work, and once it has ended."""
    game: object = None
    """The game when the task last ran, kept to detect that its form's answers need replaying."""


def _as_task(act: Act) -> Task[None]:
    yield from act() or ()


class TaskRunner:
    """Runs one place's tasks as a stack. Only the newest task's form is shown, and the others wait for it."""

    def __init__(
        self,
        current_game: Callable[[], object],
        on_error: Callable[[CompanionError, str], None],
        lock_timeout: Callable[[], AbstractContextManager[None]],
    ) -> None:
        """`on_error` is called when a task fails, with the error and the task's unsaved typed text."""
        self._current_game, self._on_error, self._lock_timeout = current_game, on_error, lock_timeout
        self._stack: list[_Running] = []

    @property
    def form(self) -> Form[object] | None:
        """The form that is waiting for an answer, if there is one."""
        return self._stack[-1].form if self._stack else None

    @property
    def held(self) -> str:
        """Typed text that a task has not saved yet."""
        return next((running.held for running in self._stack if running.held), "")

    def hold(self, text: str) -> None:
        """Set the text that goes back to the input line if the current task fails or is dropped."""
        self._stack[-1].held = text

    def run(self, act: Act, held: str = "") -> None:
        """Start `act` as a new task, and run it until it asks something or ends."""
        running = _Running(_as_task(act), held)
        self._stack.append(running)
        self._resume(running, partial(next, running.task))

    def answer_form(self, answer: Callable[[], None]) -> None:
        """Resume the waiting task with `answer`, a callback that answers its form or steps it back."""
        running = self._stack[-1]
        self._resume(running, partial(running.task.send, answer))

    def follow_game(self) -> None:
        """Replay the open form's answers if the game has changed since they were given."""
        while self.form and self._stack[-1].game is not self._current_game():
            self.answer_form(self.form.follow)

    def drop_latest(self) -> str:
        """Cancel the task whose form is open, and return its unsaved typed text."""
        running = self._stack.pop()
        running.task.close()
        return running.held

    def drop_all(self) -> None:
        """Cancel every task that is waiting on a form. A task that is running, such as the caller, is not affected."""
        for running in [running for running in self._stack if running.form]:
            self._stack.remove(running)
            running.task.close()

    def _resume(self, running: _Running, resume: Callable[[], Form[object]]) -> None:
        running.form = None
        try:
            with self._lock_timeout(), suppress(StopIteration):
                running.form = resume()
        except CompanionError as error:
            self._on_error(error, running.held)
        running.game = self._current_game()
        if running.form is None and running in self._stack:
            self._stack.remove(running)
