"""The server for phones, which runs in the caller's event loop."""

import asyncio
import socket
from contextlib import suppress
from itertools import count

from companion.conversation.score.reveal import BEAT_SECONDS
from companion.conversation.session import Address, ListenSettings, Session
from companion.web import network
from companion.web.clients import Clients
from companion.web.connections import HttpServer
from companion.web.guard import Guard, Limits
from companion.web.routes import Routes

_TICKS_BETWEEN_ADAPTER_CHECKS = 10


class PhoneServer:
    """The `Server` that phones join. It starts to listen when it is created, which needs a running event loop."""

    def __init__(self, session: Session, listening: ListenSettings, limits: Limits | None = None) -> None:
        limits = limits or Limits()
        self._session, self._listening = session, listening
        self._host = listening.host or network.EVERY_NETWORK
        self._wanted_ports = self._ports_to_try()
        listener = network.listen(self._host, self._wanted_ports)
        self._bound_to: str = listener.getsockname()[0]
        self.port: int = listener.getsockname()[1]
        session.keep_preference("port", str(self.port))
        self._adapters = self._adapters_now()
        self._code = session.phone_code()
        self.clients = Clients(session, limits.devices)
        app = Guard(Routes(self.clients, self._code_now, limits).app(), self._names(), limits)
        self.http = HttpServer(app, listener, limits)
        self._ticking = asyncio.create_task(self._tick())

    def _ports_to_try(self) -> list[int]:
        """Return the requested port, or else the last used one and the default, so phones survive a restart."""
        if self._listening.port:
            return [self._listening.port]
        last = self._session.preference("port") or ""
        ports = [int(last)] if last.isdecimal() and len(last) <= 5 and 0 < int(last) < 2**16 else []
        return ports if self._listening.port == 0 else [*ports, network.USUAL_PORT]

    def _names(self) -> list[str]:
        """Return the host names under which phones may reach the laptop."""
        own = socket.gethostname()
        names = ["localhost", own, f"{own.partition('.')[0]}.local", self._host]
        return [*names, self._listening.name] if self._listening.name else names

    def _adapters_now(self) -> list[network.Adapter]:
        """Return the addresses to show to phones, the likeliest first."""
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
            if not self._listening.name and network.is_unreachable(self._adapters[0]):
                warnings.append("The laptop is on no network. Join a Wi-Fi or a phone's hotspot.")
        elif network.is_loopback(self._bound_to) and not self._listening.name:
            warnings.append("With this --host, only the laptop's own browser can join.")
        if not self._code.is_kept:
            warnings.append("The code could not be saved, so a restart will need a new scan.")
        return warnings

    def _code_now(self) -> str:
        """Return the secret code, after renewing it if it has expired."""
        if self._code.has_expired:
            self.renew_code()
        return self._code.text

    def renew_code(self) -> None:
        self._code = self._session.phone_code(is_new=True)
        self.clients.remove_all()
        self._session.connected.redraw_laptop()

    async def _tick(self) -> None:
        """Do the periodic work: check the code, the socket and the networks, and poll and animate each phone."""
        for tick in count():
            await asyncio.sleep(BEAT_SECONDS / 2)
            self._code_now()
            self._keep_listening()
            for client in self.clients:
                client.poll()
                if tick % 2:
                    client.beat()
            if not tick % _TICKS_BETWEEN_ADAPTER_CHECKS:
                self._check_adapters()

    def _keep_listening(self) -> None:
        """Reopen the listening socket if it is closed. On Windows, asyncio closes it when one accept fails."""
        if not self.http.is_listening:
            with suppress(OSError):  # the next tick tries again
                self.http.accept_on(network.listen_on(self._host, self.port))

    def _check_adapters(self) -> None:
        before, self._adapters = self._adapters, self._adapters_now()
        if self._adapters != before:
            self._session.connected.redraw_laptop()

    def close(self) -> None:
        """Stop listening and disconnect every phone. Await `closed` to let the requests in progress finish."""
        self._ticking.cancel()
        self.http.close()
        self.clients.close()

    async def closed(self) -> None:
        with suppress(asyncio.CancelledError):
            await self._ticking
        await self.http.closed()
