"""Runs uvicorn on a listening socket, with limits on the number of connections and on how long one may be idle.

uvicorn's own settings count no connections per address, and time out neither a request that never arrives nor a reader
that has stopped. So its `http` setting is given a protocol that keeps these limits and passes every event on to uvicorn's.
"""

import asyncio
import logging
import socket
from contextlib import AbstractContextManager, nullcontext
from typing import Any, cast

import h11
import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.web.guard import HEADERS, Limits

_ACCEPTED_AT_ONCE = 32
"""Kept low, because each accepted connection holds a file open before it can be counted and refused."""
_LAST_REQUESTS_SECONDS = 1


class _EmbeddedServer(uvicorn.Server):
    """A uvicorn server that leaves Ctrl+C and the other signals to the program around it."""

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()


class HttpServer:
    """Serves an ASGI app in the running event loop, within the limits on connections."""

    def __init__(self, app: ASGIApp, listener: socket.socket, limits: Limits) -> None:
        logger = logging.getLogger("uvicorn")  # it would write over the app's screen
        logger.handlers, logger.propagate = [logging.NullHandler()], False
        self._app, self.limits = app, limits
        self.connections: dict[tuple[str, int], Connection] = {}
        """The open connections, by the address and port that they come from."""
        self.is_closed = False
        self._servers: dict[uvicorn.Server, asyncio.Task[None]] = {}
        self._requests: set[asyncio.Task[Any]] = set()
        self.accept_on(listener)

    @property
    def is_listening(self) -> bool:
        return self._listener.fileno() != -1

    def accept_on(self, listener: socket.socket) -> None:
        """Start accepting connections on `listener`. Connections from an earlier socket stay open."""
        owner, plain = self, self._config("h11")
        plain.load()

        class LimitedProtocol(Connection):
            def __init__(self, *arguments: object, **options: object) -> None:
                super().__init__(owner, plain.http_protocol_class(*arguments, **options))

        server = _EmbeddedServer(self._config(LimitedProtocol))
        self._listener = listener
        self._servers[server] = asyncio.create_task(server.serve([listener]))

    def _config(self, http: type[asyncio.Protocol] | str) -> uvicorn.Config:
        return uvicorn.Config(
            self._handle_request,
            interface="asgi3",
            http=http,
            ws="none",
            lifespan="off",
            workers=1,
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            backlog=_ACCEPTED_AT_ONCE,
            timeout_keep_alive=int(self.limits.idle_seconds) + 1,
        )

    async def _handle_request(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Pass a request to the app. Its connection does not count as idle until the response has ended."""
        if not (connection := self.connections.get(scope["client"])):
            return
        task = cast(asyncio.Task[Any], asyncio.current_task())
        self._requests.add(task)
        connection.count_requests(+1)
        try:
            await self._app(scope, receive, send)
        finally:
            connection.count_requests(-1)
            self._requests.remove(task)

    def close(self) -> None:
        """Free the port and drop every connection, without uvicorn's graceful shutdown, which waits for slow readers."""
        self.is_closed = True
        for server, serving in self._servers.items():
            server.should_exit = True  # enough for one that is still starting
            if server.started:
                for listening in server.servers:
                    listening.close()
                serving.cancel()
        for connection in list(self.connections.values()):
            connection.transport.abort()

    async def closed(self) -> None:
        """Wait until the servers and the last requests have ended."""
        await asyncio.wait([*self._servers.values(), *self._requests], timeout=_LAST_REQUESTS_SECONDS)


class Connection(asyncio.Protocol):
    """One TCP connection. If the limits allow it, its events are passed on to the protocol that speaks HTTP."""

    transport: asyncio.Transport

    def __init__(self, server: HttpServer, http: asyncio.Protocol) -> None:
        self._server, self._http = server, http
        self._open_requests = 0
        self.is_stalled = False
        """Whether the other end has stopped reading what is sent."""
        self._idle_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._peer = tuple(transport.get_extra_info("peername") or ())[:2]
        others, limits = self._server.connections, self._server.limits
        same_address = [peer for peer in others if peer[:1] == self._peer[:1]]
        if self._server.is_closed or not self._peer or self._peer in others:
            self.transport.abort()
        elif len(others) >= limits.connections or len(same_address) >= limits.connections_from_one:
            self.transport.write(_too_many_connections(limits))
            self.transport.close()
        else:
            others[self._peer] = self
            self._http.connection_made(transport)
            self._restart_idle_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._is_admitted:
            del self._server.connections[self._peer]
            self._restart_idle_timer()
            self._http.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        try:
            self._http.data_received(data)
        except h11.LocalProtocolError:  # uvicorn has tried to refuse a broken request that is already answered
            self.transport.close()

    def eof_received(self) -> bool | None:
        return self._http.eof_received()

    def pause_writing(self) -> None:
        self.is_stalled = True
        self._restart_idle_timer()
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self.is_stalled = False
        self._restart_idle_timer()
        self._http.resume_writing()

    def count_requests(self, change: int) -> None:
        """Note that a request on this connection has begun (+1) or has been answered (-1)."""
        self._open_requests += change
        self._restart_idle_timer()

    @property
    def _is_admitted(self) -> bool:
        return self._server.connections.get(self._peer) is self

    def _restart_idle_timer(self) -> None:
        """Cancel the idle timeout, and restart it if no request is open or the peer has stopped reading."""
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._is_admitted and (self.is_stalled or not self._open_requests):
            loop = asyncio.get_running_loop()
            self._idle_timer = loop.call_later(self._server.limits.idle_seconds, self.transport.abort)


def _too_many_connections(limits: Limits) -> bytes:
    """Return a raw HTTP 503 response, to send as soon as a connection over the limit is accepted."""
    most, from_one = limits.connections, limits.connections_from_one
    reason = f"Too many connections: the laptop takes {most}, and {from_one} from one phone."
    headers = {**HEADERS, "content-type": "text/plain", "content-length": len(reason), "connection": "close"}
    lines = ["HTTP/1.1 503 Service Unavailable", *(f"{name}: {value}" for name, value in headers.items()), "", reason]
    return "\r\n".join(lines).encode()
