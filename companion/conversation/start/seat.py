"""A phone's first page: whose is it?"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.page import Headline
from companion.conversation.phone import WATCH, WHOLE_TABLE, Seat
from companion.conversation.place import Place
from companion.conversation.play.file_place import FilePlace
from companion.conversation.shared_game import SharedGame

if TYPE_CHECKING:
    from companion.conversation.phone import Phone


class SeatBoard(NamedTuple):
    title: str
    job: str


class WaitingPlace(Place):
    """Where a screen that only watches is, until somebody opens a game."""

    NAME = "waiting"

    def headline(self) -> Headline:
        return Headline("Table Companion · unofficial")

    def commands(self) -> list[Offer]:
        return []

    def resting(self) -> Asking:
        return Asking("This screen is watching. It follows as soon as a game starts.")


class SeatPlace(FilePlace):
    NAME = "seat"
    TAKES_ANY_SEATS = True

    def __init__(self, phone: Phone, shared: SharedGame) -> None:
        super().__init__(phone, shared)
        self._phone = phone

    def headline(self) -> Headline:
        return Headline("Table Companion · unofficial", self.tags(), mood=self.info.key)

    def board(self) -> SeatBoard:
        return SeatBoard(self.info.title, self.info.job(self.game.setup.depth).title)

    def commands(self) -> list[Offer]:
        return []

    def follow_game(self) -> None:
        """The moves are no news to someone who has yet to sit down."""

    def went_back(self) -> None:
        """To where the table is by now."""
        if self._phone.seat:
            self._phone.take_seat(self._phone.seat)

    def resting(self) -> Asking:
        take = self._phone.take_seat
        offers = [
            Offer(f"player {seat}", name, partial(take, Seat("player", name)), self._whether_taken(name))
            for seat, name in enumerate(self.players)
        ]
        offers.append(Offer("table", "The whole table", partial(take, WHOLE_TABLE), "one tablet, passed round"))
        offers.append(Offer("watch", "Watch", partial(take, WATCH), "a large screen for everyone"))
        return Asking("Who are you?", offers, "seat")

    def _whether_taken(self, name: str) -> str:
        """A seat that is taken can be taken again, as after a second scan."""
        others = [phone for phone in self.device.session.connected.phones_of(name) if phone is not self.device]
        return "has joined" if others else ""
