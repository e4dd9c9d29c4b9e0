"""A phone with no browser: it makes the requests that static/link.js makes, on loopback."""

import asyncio
import json
import secrets
import socket
import ssl
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import httpx

from companion.conversation.session import ListenSettings, Session
from companion.web.guard import Limits
from companion.web.server import PhoneServer

LOOPBACK = ListenSettings("127.0.0.1", 0)
PATIENCE = 20
"""Seconds after which a test that hangs fails."""
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # httpx would load them all for each client


async def until(is_so):
    async with asyncio.timeout(PATIENCE):
        while not is_so():
            await asyncio.sleep(0.002)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Wire:
    """The way to one server, by the address that it shows."""

    def __init__(self, url):
        parts = urlsplit(url)
        self.port, self.code = parts.port, parts.path.lstrip("/")
        self.http = httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{self.port}", verify=_NO_CERTIFICATES, trust_env=False, timeout=PATIENCE
        )
        self._writers = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.http.aclose()
        for writer in self._writers:
            writer.transport.abort()

    async def post(self, path, **body):
        return await self.http.post(f"/{self.code}/{path}", json=body)

    async def join(self, seat=""):
        phone = WiredPhone(self)
        phone.view = (await self.post("join", phone=phone.id, seat=seat)).raise_for_status().json()
        return phone

    async def connect(self, sent=b""):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)
        self._writers.append(writer)
        writer.write(sent)
        return reader, writer

    def head(self, method, path, *headers):
        return "\r\n".join([f"{method} {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}", *headers, "", ""]).encode()

    async def raw(self, sent):
        """For what httpx would not send."""
        reader, _ = await self.connect(sent)
        return await response_from(reader)


async def response_from(reader):
    async with asyncio.timeout(PATIENCE):
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = httpx.Headers([line.split(": ", 1) for line in lines])
        body = await reader.readexactly(int(headers.get("content-length", 0)))
    return httpx.Response(int(status.split()[1]), headers=headers, content=body)


async def rest_of(reader):
    """What comes before the server hangs up."""
    async with asyncio.timeout(PATIENCE):
        try:
            return await reader.read()
        except ConnectionResetError:
            return b""


class WiredPhone:
    def __init__(self, wire):
        self.wire, self.id = wire, secrets.token_hex(12)
        self.view = self.reader = self.writer = None

    async def send(self, reply):
        return await self.wire.post("tap", phone=self.id, question=self.view["question"], reply=reply)

    async def tap(self, **reply):
        self.view = (await self.send(reply)).raise_for_status().json()
        return self.view["html"]

    async def listen(self):
        """Opens the stream, and takes its first view."""
        request = self.wire.head("GET", f"/{self.wire.code}/views?phone={self.id}", "Connection: close")
        self.reader, self.writer = await self.wire.connect(request)
        response = await response_from(self.reader)
        assert response.status_code == 200
        await self.sees("")
        return response

    async def sees(self, words):
        """Reads the stream up to a view with these words."""
        async with asyncio.timeout(PATIENCE):
            while True:
                line = await self.reader.readuntil(b"\n")
                if line.startswith(b"data: {"):
                    self.view = json.loads(line.removeprefix(b"data: "))
                    if words in self.view["html"]:
                        return


@asynccontextmanager
async def table(home, file=None, listening=LOOPBACK, **limits):
    """A server with no app, and the way to it. Nothing may reach the loop's handler, which prints a traceback."""
    session, unhandled = Session(home), []
    asyncio.get_running_loop().set_exception_handler(lambda loop, context: unhandled.append(context))
    if file:
        session.connected.keep_open(session.games.share(file))
    server = PhoneServer(session, listening, Limits(**limits))
    try:
        async with Wire(server.addresses[0].url) as wire:
            wire.server, wire.session = server, session
            yield wire
    finally:
        server.close()
        await server.closed()
        session.close()
    assert unhandled == []
