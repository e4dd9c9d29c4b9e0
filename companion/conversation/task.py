"""A task is one piece of work from top to bottom, such as entering a move with all that it has to ask.

It is a generator that yields a `Form` whenever it needs answers, and is sent the form's result. Unlike a flow it may
change things, so it is never run again. To fail, it raises a `CompanionError`, which its place then shows.
"""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import TypeVar, cast

from companion.conversation.form import Form
from companion.conversation.messages import NOT_BOOKED
from companion.core.errors import CompanionError
from companion.forms.steps import Flow, confirm

T = TypeVar("T")
Task = Generator[Form[object], object, T]
Act = Callable[[], Task[None] | None]
"""What a choice does: something at once, or a task."""


class Withdrawn(CompanionError):
    """Ends a task because the person has thought better of it. The message says what that leaves."""


def ask(start: Callable[[], Flow[T]], if_dropped: str = "") -> Task[T]:
    """Puts a flow's questions to the person. `start` is called again whenever the game changes under them."""
    return cast(T, (yield Form(start, if_dropped)))


class Running:
    """A task under way. Its methods raise whatever ends the task."""

    def __init__(self, task: Task[None], held: str) -> None:
        self._task = task
        self.held = held
        """Typed text that the task has not taken yet. It is handed back if the task fails or is dropped."""
        self.form: Form[object] | None = None
        """What the task waits for; None once it is over."""
        self.game_when_asked: object = None
        """The game for which the form's flow was last run."""

    def start(self) -> None:
        self._go_on(lambda: next(self._task))

    def work_form(self, work: Callable[[], None]) -> None:
        """Does something to the form. The task is told if that ends the form, with a result or an error."""
        assert self.form
        if resume := self._outcome(self.form, work):
            self._go_on(resume)

    def drop(self) -> None:
        self._task.close()
        self.form = None

    def _outcome(self, form: Form[object], work: Callable[[], None]) -> Callable[[], Form[object]] | None:
        """How to resume the task after this work, or None while the form still asks."""
        try:
            work()
        except CompanionError as error:
            failure = error
            return lambda: self._task.throw(failure)
        if form.step is None:
            return lambda: self._task.send(form.result)
        return None

    def _go_on(self, resume: Callable[[], Form[object]] | None) -> None:
        """Runs the task up to the next form that has something to ask, or to its end."""
        while resume:
            self.form = None
            try:
                form = resume()
            except StopIteration:
                return
            self.form = form
            resume = self._outcome(form, form.begin)


def confirm_or_withdraw(
    prompt: str, detail: Sequence[str] = (), *, yes: str = "Yes", no: str = "No", if_dropped: str = ""
) -> Task[None]:
    """Raises Withdrawn on a no. Neither answer is the default, so that a stray Enter books nothing."""
    if not (yield from ask(partial(confirm, prompt, yes, no, detail, -1), if_dropped)):
        raise Withdrawn(NOT_BOOKED)
