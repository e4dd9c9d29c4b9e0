"""Tasks, and the class that runs them.

A task is one piece of work from start to end, such as entering a move with all the questions that it needs. It is a
generator that yields a `Form` whenever it needs answers, and is sent the form's result. Unlike a flow it may change
things, so it is never run again. It fails by raising a `CompanionError`, which its place shows.
"""

from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import TypeVar, cast

from companion.conversation.form import Form
from companion.conversation.messages import NOT_BOOKED
from companion.core.errors import CompanionError
from companion.forms.steps import Flow, confirm

T = TypeVar("T")
Task = Generator[Form[object], object, T]
Act = Callable[[], Task[None] | None]
"""What a choice does: it acts at once, or returns a task."""
_Resume = Callable[[], Form[object]]


class Withdrawn(CompanionError):
    """Ends a task because the person has changed their mind. The message says what was left undone."""


def ask(start: Callable[[], Flow[T]], if_dropped: str = "") -> Task[T]:
    """Ask a flow's questions and return its result. `start` is called again whenever the game changes meanwhile."""
    return cast(T, (yield Form(start, if_dropped)))


def confirm_or_withdraw(
    prompt: str, detail: Sequence[str] = (), *, id: str = "", yes: str = "Yes", no: str = "No", if_dropped: str = ""
) -> Task[None]:
    """Ask for a yes, and raise `Withdrawn` on a no. There is no default, so that a stray Enter books nothing."""
    if not (yield from ask(partial(confirm, prompt, yes, no, detail, -1, id=id), if_dropped)):
        raise Withdrawn(NOT_BOOKED)


class _Running:
    """A task that has begun."""

    def __init__(self, act: Act, held: str) -> None:
        self.task = _as_task(act)
        self.held = held
        self.form: Form[object] | None = None
        """The form that the task waits for. None while the task is at work, and once it has ended."""
        self.game: object = None
        """The game on which the form's flow last ran."""

    def after(self, work: Callable[[], None]) -> _Resume | None:
        """Do `work` on the form. Return how to resume the task if that ends the form, with a result or an error."""
        form = self.form
        assert form
        try:
            work()
        except CompanionError as error:
            return partial(self.task.throw, error)
        return None if form.step else partial(self.task.send, form.result)

    def advance(self, resume: _Resume | None) -> None:
        """Run the task up to the next form that has something to ask, or to its end."""
        while resume:
            self.form = None
            try:
                self.form = resume()
            except StopIteration:
                return
            resume = self.after(self.form.begin)


def _as_task(act: Act) -> Task[None]:
    yield from act() or ()


class TaskRunner:
    """The unfinished tasks of one place. Only the form of the latest is shown, and the others wait beneath it."""

    def __init__(
        self,
        current_game: Callable[[], object],
        on_error: Callable[[CompanionError, str], None],
        lock_timeout: Callable[[], AbstractContextManager[None]],
    ) -> None:
        """`on_error` is called with the error that has ended a task, and the typed text that the task held."""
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
        running = _Running(act, held)
        self._stack.append(running)
        self._step(running, lambda: running.advance(partial(next, running.task)))

    def work_form(self, work: Callable[[], None]) -> None:
        """Call `work`, which answers or rewinds the open form, and resume the task if the form is then finished."""
        running = self._stack[-1]
        self._step(running, lambda: running.advance(running.after(work)))

    def follow_game(self) -> None:
        """Give the open form its answers again if the game has changed since they were given."""
        while self.form and self._stack[-1].game is not self._current_game():
            self.work_form(self.form.follow)

    def drop_latest(self) -> str:
        """Abandon the task whose form is open, and return the typed text that it held."""
        running = self._stack.pop()
        running.task.close()
        return running.held

    def drop_all(self) -> None:
        """Abandon every task that waits for an answer. The task that calls this goes on."""
        for running in [running for running in self._stack if running.form]:
            self._stack.remove(running)
            running.task.close()

    def _step(self, running: _Running, step: Callable[[], None]) -> None:
        try:
            with self._lock_timeout():
                step()
        except CompanionError as error:
            self._on_error(error, running.held)
        running.game = self._current_game()
        if running.form is None and running in self._stack:
            self._stack.remove(running)
