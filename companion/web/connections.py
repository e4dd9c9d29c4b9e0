"""HTTP on a listening socket: uvicorn's protocol, with a limit on the connections and on how long one may do nothing.

uvicorn's own `Server` is left out. It takes the signals, wakes the loop ten times a second, and is slow to stop.
"""

import asyncio
import logging
import socket
from http import HTTPStatus

import h11
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from companion.web.guard import HEADERS
from companion.web.limits import Limits

_ACCEPTED_AT_ONCE = 32
"""Each holds a file open until it is counted."""
_LAST_REQUESTS_SECONDS = 1


class Connections:
    def __init__(self, app: ASGIApp, listener: socket.socket, limits: Limits) -> None:
        logger = logging.getLogger("uvicorn")  # it would write over the app's screen
        logger.handlers, logger.propagate = [logging.NullHandler()], False
        self.config = uvicorn.Config(
            app,
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            timeout_keep_alive=int(limits.idle_seconds) + 1,
        )
        self.limits, self.server_state = limits, ServerState()
        self.is_closed = False
        self.accept_on(listener)

    @property
    def is_listening(self) -> bool:
        return self._listener.fileno() != -1

    def accept_on(self, listener: socket.socket) -> None:
        """Take connections from this socket, at first or in place of one that has been closed."""
        self._listener = listener
        self._server: asyncio.Server | None = None
        self._starting = asyncio.create_task(self._start())

    async def _start(self) -> None:
        if not self.is_closed:
            self._server = await asyncio.get_running_loop().create_server(
                lambda: _Connection(self), sock=self._listener, backlog=_ACCEPTED_AT_ONCE, start_serving=False
            )
            await self._server.start_serving()

    def close(self) -> None:
        """The port is free at once, and what a slow reader has yet to take is dropped."""
        self.is_closed = True
        (self._server or self._listener).close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()

    async def closed(self) -> None:
        await self._starting
        await asyncio.sleep(0)  # the transports close their sockets in the loop's next turn
        if self.server_state.tasks:
            await asyncio.wait(self.server_state.tasks, timeout=_LAST_REQUESTS_SECONDS)


class _Connection(H11Protocol):
    def __init__(self, owner: Connections) -> None:
        super().__init__(owner.config, owner.server_state, {})
        self._owner = owner
        self._watch: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        limits = self._owner.limits
        addresses = [each.client[0] for each in self.connections if isinstance(each, _Connection) and each.client]
        own = addresses.count(self.client[0]) if self.client else 0
        if self._owner.is_closed:
            transport.abort()
        elif len(addresses) > limits.connections or own > limits.connections_from_one:
            most = f"{limits.connections}, and {limits.connections_from_one} from one phone"
            self._refuse(HTTPStatus.SERVICE_UNAVAILABLE, f"Too many connections: the laptop takes {most}.")
        else:
            self._watch_anew()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._watch:
            self._watch.cancel()

    def on_response_complete(self) -> None:
        self._watch_anew()
        super().on_response_complete()

    def pause_writing(self) -> None:
        self._watch_anew()
        super().pause_writing()

    def _watch_anew(self) -> None:
        if self._watch:
            self._watch.cancel()
        self._watch = self.loop.call_later(self._owner.limits.idle_seconds, self._drop_if_idle)

    def _drop_if_idle(self) -> None:
        """uvicorn would wait for ever for a request that is never finished, and for a reader who has stopped."""
        is_answering = self.cycle is not None and not self.cycle.response_complete
        if is_answering and not self.flow.write_paused:
            self._watch_anew()
        else:
            self.transport.abort()

    def send_400_response(self, msg: str) -> None:
        """uvicorn's own has no content policy, and raises if the request has been answered already."""
        if self.conn.our_state not in (h11.IDLE, h11.SEND_RESPONSE):
            self.transport.close()
        else:
            self._refuse(HTTPStatus.BAD_REQUEST, "The laptop could not read the request as plain HTTP.")

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        headers = {**HEADERS, "content-type": "text/plain", "content-length": len(reason), "connection": "close"}
        lines = [f"HTTP/1.1 {status.value} {status.phrase}", *(f"{name}: {value}" for name, value in headers.items())]
        self.transport.write("\r\n".join([*lines, "", reason]).encode())
        self.transport.close()
