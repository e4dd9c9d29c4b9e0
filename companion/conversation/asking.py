"""A question together with what each of its choices does. A page gets the question alone."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from companion.conversation.page import Choice, Figure, Question, QuestionId
from companion.conversation.task import Act, Task
from companion.forms.steps import GridPosition, Step, Takes

T = TypeVar("T")


class Offer(NamedTuple):
    id: str
    label: str
    act: Act
    hint: str = ""
    shortcut: str = ""
    line: str = ""
    """The move to preview for it."""
    needs_laptop: bool = False
    """It works on the laptop's files or its screen, or in the notation, so that no phone is offered it."""
    part: str = ""
    is_barred: bool = False
    cell: GridPosition | None = None
    is_option: bool = False

    @property
    def choice(self) -> Choice:
        return Choice(
            self.id,
            self.label,
            self.hint,
            self.shortcut,
            bool(self.line),
            self.part,
            self.is_barred,
            self.cell,
            self.is_option,
        )


class Identity(NamedTuple):
    """What makes a question this one. An answer that was given to another is not taken."""

    asked: tuple[object, ...]
    offers: dict[str, tuple[str, str]]
    """The label and the move of each, by its id."""

    def shares_choice(self, other: "Identity", choice: str) -> bool:
        """Whether the two differ only in their other choices."""
        return self.asked == other.asked and choice in self.offers and self.offers[choice] == other.offers.get(choice)


class Asking(NamedTuple):
    """`Question` explains the fields."""

    prompt: str
    offers: Sequence[Offer] = ()
    topic: str = ""
    default: str | None = None
    takes: Takes = Takes.CHOICE
    detail: Sequence[str] = ()
    hint: str = ""
    reads_text: bool = False
    line: str = ""
    """The move as far as it is filled in."""
    waits_for: tuple[str, ...] = ()
    figure: Figure | None = None
    field: str = ""
    is_typed_first: bool = False
    step: str = ""

    def question(self, question_id: QuestionId, *, is_in_form: bool) -> Question:
        choices = tuple(offer.choice for offer in self.offers)
        detail = tuple(self.detail)
        return Question(
            question_id,
            self.prompt,
            choices,
            self.takes,
            detail,
            self.default,
            self.hint,
            self.topic,
            self.reads_text,
            is_in_form,
            self.waits_for,
            self.figure,
            self.field,
            self.is_typed_first,
            self.step,
        )

    @property
    def identity(self) -> Identity:
        offers = {offer.id: (offer.label, offer.line) for offer in self.offers}
        return Identity((self.step, self.prompt, tuple(self.detail), self.line), offers)


def from_step(step: Step[T], pick: Callable[[int], Task[None] | None]) -> Asking:
    """A step of guided entry. `pick` is called with the index of the option that is picked."""
    offers = [
        Offer(
            option.id,
            option.label,
            partial(pick, index),
            option.hint,
            option.key,
            option.line,
            part=option.part,
            is_barred=option.is_barred,
            cell=option.cell,
            is_option=True,
        )
        for index, option in enumerate(step.options)
    ]
    return Asking(
        step.prompt,
        offers,
        default=offers[step.default].id if 0 <= step.default < len(offers) else None,
        takes=step.takes,
        detail=step.detail,
        hint=step.hint,
        reads_text=step.read is not None,
        line=step.line,
        waits_for=step.waits_for,
        field=step.field,
        is_typed_first=step.is_typed_first,
        step=step.id,
    )


def line_for_number(step: Step[T], typed: str) -> str:
    """The move to preview while a number is typed: that of the option for the same number."""
    return next((option.line for option in step.options if typed in (option.label, str(option.value))), "")
