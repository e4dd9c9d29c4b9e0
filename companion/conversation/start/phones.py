"""The laptop's page for joining: the code to scan, and who has."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.messages import remark
from companion.conversation.page import Headline
from companion.conversation.place import Place
from companion.conversation.score.code import CodeBoard, code_board
from companion.conversation.session import Address

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice

IF_NOBODY_ARRIVES = (
    "Phone and laptop must be on the same Wi-Fi.",
    "If the laptop's firewall asks, allow it.",
    "Guest Wi-Fi and VPNs keep devices apart: use a phone's hotspot.",
)


class Joined(NamedTuple):
    name: str
    is_awake: bool


class PhonesBoard(NamedTuple):
    address: Address
    code: CodeBoard
    guests: tuple[Joined, ...]
    missing: tuple[str, ...]
    """The open game's players who have no phone."""
    warnings: tuple[str, ...]
    players: tuple[str, ...]


class PhonesPlace(Place):
    NAME = "phones"
    STAYS_ON_TOP = True

    def __init__(self, device: BaseDevice) -> None:
        super().__init__(device)
        self._doorway = device.session.start_server()
        self._turned = 0
        """How often the next address was asked for."""

    @property
    def players(self) -> tuple[str, ...]:
        shared = self.device.session.connected.game
        return shared.game.setup.players if shared else ()

    def follow_game(self) -> None:
        """Phones may have been turned off at another such page, further up."""
        if self.device.session.server is not self._doorway:
            self.leave()

    def headline(self) -> Headline:
        return Headline("Phones · point the camera at the code", "nothing to install")

    def board(self) -> PhonesBoard:
        addresses, connected = self._doorway.addresses, self.device.session.connected
        address = addresses[self._turned % len(addresses)]
        awake: dict[str, bool] = {}
        for phone in connected.phones:
            awake[phone.called] = phone.is_awake or awake.get(phone.called, False)
        guests = tuple(Joined(name, is_awake) for name, is_awake in awake.items())
        missing = tuple(name for name in self.players if not connected.phones_of(name))
        return PhonesBoard(
            address, code_board(address.url), guests, missing, tuple(self._doorway.warnings), self.players
        )

    def commands(self) -> list[Offer]:
        return []

    def resting(self) -> Asking:
        offers = [Offer("back", "Done", self.leave)]
        if len(self._doorway.addresses) > 1:
            offers.append(Offer("address", "Next address", self._next_address))
        offers += [Offer("renew", "New code", self._renew), Offer("stop", "Turn phones off", self._stop)]
        return Asking("Phones stay on after Done", offers, "joining", default="back")

    def _next_address(self) -> None:
        self._turned += 1

    def _renew(self) -> None:
        self._doorway.renew_code()
        self.device.notify("The old code is void. Every phone has to scan this one.")

    def _stop(self) -> None:
        self.device.session.stop_server()
        self.leave()
        self.device.announce(remark("Phones are off, and nothing listens.", "quiet"))
