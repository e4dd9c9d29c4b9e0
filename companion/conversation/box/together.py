"""Describing the box together: its open rows are dealt out among the phones, one at a time."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.box.answers import AnsweredElsewhere
from companion.conversation.box.rows import GameBox
from companion.conversation.messages import line, remark
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task
from companion.core.blocks import Span
from companion.core.text.english import counted
from companion.forms.box_questions import say_answer

if TYPE_CHECKING:
    from companion.conversation.device import Device


class DealtRow(NamedTuple):
    title: str
    answer: str | None
    dealt_to: str
    """Who is answering it now, if anyone."""


class TogetherBoard(NamedTuple):
    rows: tuple[DealtRow, ...]

    @property
    def known(self) -> int:
        return sum(1 for row in self.rows if row.answer is not None)

    @property
    def by_state(self) -> list[DealtRow]:
        """Those that are being answered, those that wait, and those that are known."""
        return sorted(self.rows, key=lambda row: (row.answer is not None, not row.dealt_to))


class TogetherPlace(GameBox):
    NAME = "together"
    HEADING = "the box, together"

    def __init__(self, device: Device, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._deal = shared.deal
        self._deal.rows[self] = None
        self._seen_rows: list[str] = []
        """A row that was put back is dealt here again only after all the others."""

    def opened(self) -> Task[None] | None:
        """The laptop shows the progress, and takes a row only if it is asked to."""
        is_dealt_in = self.device.IS_PHONE and self.device.is_awake and not self.device.only_watches
        return self._describe() if is_dealt_in else None

    def closed(self) -> None:
        self.drop_tasks()
        del self._deal.rows[self]
        super().closed()
        self.shared.tell_all()

    def follow_game(self) -> None:
        """The board shows the others' answers, so they are no news."""
        is_complete = not self.unknown_keys()
        if is_complete or not self._deal.is_on:
            self.leave()
        if is_complete:
            self.device.announce(remark("✓ The box is complete.", "good"))

    def board(self) -> TogetherBoard:
        holders = {key: _called(place.device) for place, key in self._deal.rows.items()}
        return TogetherBoard(
            tuple(
                DealtRow(self._title(key), say_answer(self.box, key), holders.get(key, "")) for key in self.all_keys()
            )
        )

    def game_commands(self) -> list[Offer]:
        offers = [Offer("stop", "Back to the game", self.leave, "The rest is asked for when a move needs it")]
        if self.form and self._free_rows():
            offers.append(Offer("another_row", "Another row", self._swap))
        return offers

    def resting(self) -> Asking:
        unknown, offers = self.unknown_keys(), []
        if self._free_rows():
            offers.append(Offer("take", "Take a row", self._describe))
        else:
            offers += [
                Offer(f"take {key}", f"Take over: {self._title(key)}", partial(self._describe, key)) for key in unknown
            ]
        offers.append(Offer("back", "Back to the game", self.leave))
        return Asking(f"{counted(len(unknown), 'row')} to go", offers, "progress")

    def _title(self, key: str) -> str:
        return self.box.schema.question(key)[0]

    def _free_rows(self) -> list[str]:
        free = [key for key in self.unknown_keys() if key not in self._deal.rows.values()]
        return sorted(free, key=self._seen_rows.count)

    def _swap(self) -> Task[None]:
        self.drop_tasks()
        return self._describe()

    def _describe(self, first: str | None = None) -> Task[None]:
        while key := first or next(iter(self._free_rows()), None):
            first = None
            self._seen_rows.append(key)
            self._hold_row(key)
            try:
                with suppress(AnsweredElsewhere):
                    yield from self.ask_row(key)
                    self.say(line(Span("✓ ", "good"), self._title(key)))
            finally:
                self._hold_row(None)
            if key in self.unknown_keys():  # the change that its answer would make was declined
                return

    def _hold_row(self, key: str | None) -> None:
        self._deal.rows[self] = key
        self.shared.tell_all()


def _called(device: Device) -> str:
    return device.holder or "the table"
