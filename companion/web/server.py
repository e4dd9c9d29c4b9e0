"""The server, which runs in the caller's event loop beside whatever else does."""

from __future__ import annotations

import asyncio
import socket
from contextlib import suppress
from itertools import count

from companion.conversation.score.reveal import BEAT_SECONDS
from companion.conversation.server import Address, Listening
from companion.conversation.session import Session
from companion.web import network
from companion.web.connections import Connections
from companion.web.guard import Guard
from companion.web.guests import Guests
from companion.web.limits import Limits
from companion.web.routes import Routes

_TICKS_BETWEEN_LOOKS = 10
"""At the adapters, since the laptop may join another network."""


class PhoneServer:
    """A `Doorway`. It listens from the moment that it is made, which must be within a running loop."""

    def __init__(self, session: Session, listening: Listening, limits: Limits | None = None) -> None:
        limits = limits or Limits()
        self._evening, self._listening = session, listening
        self._host = listening.host or network.EVERY_NETWORK
        self._wanted_ports = self._ports_to_try()
        listener = network.listen(self._host, self._wanted_ports)
        self._bound_to: str = listener.getsockname()[0]
        self.port: int = listener.getsockname()[1]
        session.keep_preference("port", str(self.port))
        self._adapters = self._adapters_now()
        self._code = session.phone_code()
        self.guests = Guests(session, limits.devices)
        app = Guard(Routes(self.guests, self._code_now, limits).app(), self._names(), limits)
        self._connections = Connections(app, listener, limits)
        self._ticking = asyncio.create_task(self._tick())

    def _ports_to_try(self) -> list[int]:
        """The last evening's comes first unless one is named, so that phones find the laptop again after a restart."""
        if self._listening.port:
            return [self._listening.port]
        last = self._evening.preference("port") or ""
        ports = [int(last)] if last.isdecimal() and len(last) <= 5 and 0 < int(last) < 2**16 else []
        return ports if self._listening.port == 0 else [*ports, network.USUAL_PORT]

    def _names(self) -> list[str]:
        own = socket.gethostname()
        names = ["localhost", own, f"{own.partition('.')[0]}.local", self._host]
        return [*names, self._listening.name] if self._listening.name else names

    def _adapters_now(self) -> list[network.Adapter]:
        if self._listening.name:
            return [network.Adapter("", self._listening.name)]
        if network.is_everywhere(self._bound_to):
            return network.ranked(network.adapters())
        return [network.Adapter("", self._host)]

    @property
    def addresses(self) -> list[Address]:
        code = self._code_now()
        return [
            Address(f"http://{network.in_url(each.address)}:{self.port}/{code}", each.name) for each in self._adapters
        ]

    @property
    def warnings(self) -> list[str]:
        warnings = []
        if self._listening.port != 0 and self.port != self._wanted_ports[0]:
            warnings.append(f"Port {self._wanted_ports[0]} is not free, so this is port {self.port}.")
        if network.is_everywhere(self._bound_to):
            if not self._listening.name and network.leads_nowhere(self._adapters[0]):
                warnings.append("The laptop is on no network. Join a Wi-Fi or a phone's hotspot.")
        elif network.is_loopback(self._bound_to) and not self._listening.name:
            warnings.append("With this --host, only the laptop's own browser can join.")
        if not self._code.is_kept:
            warnings.append("The code could not be saved, so a restart will need a new scan.")
        return warnings

    def _code_now(self) -> str:
        if self._code.has_expired:
            self.renew_code()
        return self._code.text

    def renew_code(self) -> None:
        self._code = self._evening.phone_code(is_new=True)
        self.guests.send_all_away()
        self._evening.connected.tell_hosts()

    async def _tick(self) -> None:
        for tick in count():
            await asyncio.sleep(BEAT_SECONDS / 2)
            self._code_now()
            self._keep_listening()
            self.guests.poll()
            if tick % 2:
                self.guests.beat()
            if not tick % _TICKS_BETWEEN_LOOKS:
                self._look_at_adapters()

    def _keep_listening(self) -> None:
        """On Windows, asyncio closes the listening socket when one accept fails."""
        if not self._connections.is_listening:
            with suppress(OSError):  # the next tick tries again
                self._connections.accept_on(network.listen_on(self._host, self.port))

    def _look_at_adapters(self) -> None:
        before, self._adapters = self._adapters, self._adapters_now()
        if self._adapters != before:
            self._evening.connected.tell_hosts()

    def close(self) -> None:
        """Nothing listens from now on. `closed` waits for the requests that were under way."""
        self._ticking.cancel()
        self._connections.close()
        self.guests.close()

    async def closed(self) -> None:
        with suppress(asyncio.CancelledError):
            await self._ticking
        await self._connections.closed()
