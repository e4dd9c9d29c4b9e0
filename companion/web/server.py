"""The server, which runs in the caller's event loop beside whatever else does."""

from __future__ import annotations

import asyncio
import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.conversation.doorway import Address, Listening
from companion.conversation.evening import Evening
from companion.conversation.reveal import BEAT_SECONDS
from companion.web import network
from companion.web.guard import Guard
from companion.web.guests import Guests
from companion.web.limits import Limits
from companion.web.routes import Routes

_KEEP_ALIVE_SECONDS = 30


class _GuestInTheLoop(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The signals stay with whoever owns the loop."""
        yield


def _limited_protocol(limits: Limits) -> type[asyncio.Protocol]:
    class Limited(H11Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            addresses = [each.client[0] for each in self.connections if isinstance(each, Limited) and each.client]
            own = addresses.count(self.client[0]) if self.client else 0
            if len(addresses) > limits.connections or own > limits.connections_from_one:
                transport.write(b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\nToo many connections.")
                transport.close()

    return Limited


class PhoneServer:
    """A `Doorway`. It listens from the moment that it is made, which must be within a running loop."""

    def __init__(self, evening: Evening, listening: Listening, limits: Limits | None = None) -> None:
        limits = limits or Limits()
        self._evening, self._listening = evening, listening
        self._host = listening.host or network.EVERY_NETWORK
        self._socket = network.listen(self._host, self._ports_to_try())
        self.port: int = self._socket.getsockname()[1]
        evening.keep_preference("port", str(self.port))
        self._code = evening.phone_code()
        self.guests = Guests(evening, limits.devices)
        app = Guard(Routes(self.guests, self._code_now, limits).app(), self._names(), limits)
        logger = logging.getLogger("uvicorn")  # it would write over the app's screen
        logger.handlers, logger.propagate = [logging.NullHandler()], False
        config = uvicorn.Config(
            app,
            http=_limited_protocol(limits),
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=1,
        )
        self._server = _GuestInTheLoop(config)
        self._serving = asyncio.create_task(self._server.serve([self._socket]))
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

    def _adapters(self) -> list[network.Adapter]:
        """Looked up each time, since the laptop may have joined another network."""
        if self._listening.name:
            return [network.Adapter("", self._listening.name)]
        if network.is_everywhere(self._host):
            return network.ranked(network.adapters())
        return [network.Adapter("", self._host)]

    @property
    def addresses(self) -> list[Address]:
        code = self._code_now()
        return [
            Address(f"http://{network.in_url(each.address)}:{self.port}/{code}", each.name) for each in self._adapters()
        ]

    @property
    def warnings(self) -> list[str]:
        warnings = []
        if self._listening.port and self._listening.port != self.port:
            warnings.append(f"Port {self._listening.port} is not free, so this is port {self.port}.")
        if network.is_loopback(self._adapters()[0].address):
            cause = "The laptop is on no network" if network.is_everywhere(self._host) else "The host is loopback"
            warnings.append(f"{cause}, so only its own browser can join.")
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
        self._evening.gathering.tell_hosts()

    async def _tick(self) -> None:
        for tick in count():
            await asyncio.sleep(BEAT_SECONDS / 2)
            self._code_now()
            self.guests.poll()
            if tick % 2:
                self.guests.beat()

    def close(self) -> None:
        """Nothing is taken from now on. `closed` waits for the rest."""
        self._ticking.cancel()
        self._server.should_exit = True
        for server in getattr(self._server, "servers", ()):
            server.close()
        self.guests.send_all_away()
        for connection in list(self._server.server_state.connections):
            connection.transport.abort()

    async def closed(self) -> None:
        with suppress(asyncio.CancelledError):
            await self._ticking
        await self._serving
        self._socket.close()
