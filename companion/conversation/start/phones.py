"""Joining with a phone: the laptop's page with the code to scan, and a phone's first pages."""

from functools import partial
from typing import NamedTuple

from companion.conversation.messages import remark
from companion.conversation.page import Choice, Controls, Headline, Question
from companion.conversation.phone import WATCH, WHOLE_TABLE, Phone, Seat
from companion.conversation.place import BaseDevice, Place
from companion.conversation.places import SEAT, WAITING
from companion.conversation.play.file_place import FilePlace
from companion.conversation.session import Address
from companion.conversation.start.home import TITLE
from companion.core.blocks import Art, Block, Item, Items, Section, Span, Text

IF_NOBODY_ARRIVES = (
    "Phone and laptop must be on the same Wi-Fi.",
    "If the laptop's firewall asks, allow it.",
    "Guest Wi-Fi and VPNs keep devices apart: use a phone's hotspot.",
)


class PhonesBoard(NamedTuple):
    """The data of the Phones page. The app lays it out by hand, since the QR code nearly fills a small window."""

    address: Address
    warnings: tuple[str, ...]
    guests: list[Block]
    """Blocks that list who has joined and who has no phone. Empty until somebody joins."""


class PhonesPlace(Place):
    """The laptop's page that shows the QR code for joining. Opening it starts the phones' server."""

    NAME = "phones"
    STAYS_ON_TOP = True
    CONTROLS = Controls(
        help="Each player points a phone's camera at the code, and taps their name. One scan serves the whole evening, and"
        " nothing leaves your network. The laptop goes on working beside the phones. After a restart of this app, open"
        " Phones again and they come back by themselves. A new code shuts out everyone who has the old one."
        f" If a phone cannot join: {' '.join(IF_NOBODY_ARRIVES)}",
        keys={"address": "a", "renew": "c", "stop": "o"},
    )

    def __init__(self, device: BaseDevice) -> None:
        super().__init__(device)
        self._server = device.session.start_server()
        self._addresses_skipped = 0

    def follow_game(self) -> None:
        """Leave if the server that this page shows has been stopped."""
        if self.device.session.server is not self._server:
            self.leave()

    def headline(self) -> Headline:
        return Headline("Phones · point the camera at the code", "nothing to install")

    def blocks(self) -> list[Block]:
        addresses = self._server.addresses
        address = addresses[self._addresses_skipped % len(addresses)]
        return [Art(PhonesBoard(address, tuple(self._server.warnings), self._guests()))]

    def _guests(self) -> list[Block]:
        connected = self.device.session.connected
        if not connected.phones:
            return []
        players = connected.game.game.setup.players if connected.game else ()
        awake = {phone.label for phone in connected.phones if phone.is_awake}
        items = []
        for name in dict.fromkeys(phone.label for phone in connected.phones):
            label = Span(name, "strong", players.index(name) if name in players else None)
            note, mark = ("joined", Span("●", "good")) if name in awake else ("asleep", Span("○", "quiet"))
            items.append(Item(label, note=note, mark=mark))
        missing = [name for name in players if not connected.phones_of(name)]
        items += [Item(Span(name, "quiet"), note="no phone", mark=Span("·", "quiet")) for name in missing]
        return [Items(items), *([Text(Span("Anyone can act for those with no phone.", "quiet"))] if missing else [])]

    def commands(self) -> list[Choice]:
        return []

    def question(self) -> Question:
        choices = [Choice("back", "Done", self.leave)]
        if len(self._server.addresses) > 1:
            choices.append(Choice("address", "Next address", self._next_address))
        choices += [Choice("renew", "New code", self._renew), Choice("stop", "Turn phones off", self._stop)]
        return Question("Phones stay on after Done", choices, "joining", default="back")

    def _next_address(self) -> None:
        self._addresses_skipped += 1

    def _renew(self) -> None:
        self._server.renew_code()
        self.device.notify("The old code no longer works. Every phone has to scan this one.")

    def _stop(self) -> None:
        self.device.session.stop_server()
        self.leave()
        self.device.announce(remark("Phones are off. None can join now.", "quiet"))


class WaitingPlace(Place):
    """The page that a watch-only phone shows while no game is open."""

    NAME = WAITING

    def headline(self) -> Headline:
        return Headline(TITLE)

    def commands(self) -> list[Choice]:
        return []

    def question(self) -> Question:
        return Question("This screen is watching. It follows as soon as a game starts.")


class SeatPlace(FilePlace):
    """The page on which a phone's holder says who they are."""

    NAME = SEAT
    SURVIVES_SEAT_CHANGES = True
    device: Phone

    def headline(self) -> Headline:
        return Headline(TITLE, self.headline_aside(), mood=self.game_type.key)

    def blocks(self) -> list[Block]:
        return [Section(self.game_type.title, aside=self.shared.job.title, look="poster", game=self.game_type.key)]

    def commands(self) -> list[Choice]:
        return []

    def follow_game(self) -> None:
        """Do nothing: other players' moves are not reported while a seat is being picked."""

    def went_back(self) -> None:
        """Cancel the change of seat and rejoin the game at its current stage. Do nothing if there is no seat yet."""
        if self.device.seat:
            self.device.take_seat(self.device.seat)

    def question(self) -> Question:
        """Ask "Who are you?". Seats that are taken are offered too, since a player may have scanned again."""
        take, choices = self.device.take_seat, []
        for seat, name in enumerate(self.players):
            is_taken = any(phone is not self.device for phone in self.device.session.connected.phones_of(name))
            hint = "has joined" if is_taken else ""
            choices.append(Choice(f"player {seat}", name, partial(take, Seat("player", name)), hint, part="seat"))
        choices.append(Choice("table", "The whole table", partial(take, WHOLE_TABLE), "one tablet, passed round"))
        choices.append(Choice("watch", "Watch", partial(take, WATCH), "a large screen for everyone"))
        return Question("Who are you?", choices, "seat")
