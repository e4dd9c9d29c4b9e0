"""The `serve` command, which runs the phones' web server without the Textual app."""

import asyncio
import json
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.blocks import print_qr_code
from companion.cli.options import GameName, Host, HostName, Port, group, input_path
from companion.cli.output import print_lines
from companion.cli.user_files import open_game
from companion.conversation.session import ListenSettings, Session
from companion.conversation.start.phones import IF_NOBODY_ARRIVES
from companion.core.errors import Unreadable
from companion.store.home import Home
from companion.web.server import PhoneServer

commands = group()
_ADDRESS_CHECK_SECONDS = 2


@commands.command()
def serve(
    file: Annotated[
        Path | None, typer.Argument(help="A saved game. Default: a phone picks one.", callback=input_path)
    ] = None,
    demo: Annotated[GameName | None, typer.Option(case_sensitive=False, help="Serve a demo game.")] = None,
    host: Host = None,
    port: Port = None,
    name: HostName = None,
    new_code: Annotated[bool, typer.Option("--new-code", help="Make every phone scan a new code.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="First print the addresses as one line of JSON.")] = False,
) -> None:
    """Let phones join, with no app in the terminal. Ctrl+C ends it."""
    if file and demo:
        raise Unreadable("Give a saved game or --demo, not both.")

    async def until_stopped() -> None:
        stop = _stop_signal()  # before there is a demo's folder that a signal could leave behind
        session = Session(Home.default())
        try:
            if file:
                session.connected.keep_open(session.games.share(open_game(file)))
            elif demo:
                session.connected.keep_open(session.games.demo(demo.value))
            if new_code:
                session.phone_code(is_new=True)
            await _serve(PhoneServer(session, ListenSettings(host, port, name)), stop, as_json)
        finally:
            session.close()

    with suppress(KeyboardInterrupt):
        asyncio.run(until_stopped())


def _stop_signal() -> asyncio.Event:
    """Return an event that is set when the program is told to stop. On Windows, Ctrl+C cancels the task instead."""
    stop = asyncio.Event()
    if sys.platform != "win32":
        numbers = [signal.SIGINT, signal.SIGTERM]
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup ignores it
            numbers.append(signal.SIGHUP)
        for number in numbers:
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def _serve(server: PhoneServer, stop: asyncio.Event, as_json: bool) -> None:
    """Run the server until `stop` is set. Print how to join, and again whenever its address changes."""
    try:
        if as_json:
            urls = [address.url for address in server.addresses]
            print_lines([json.dumps({"url": urls[0], "urls": urls, "warnings": server.warnings})])
        shown = None
        while not stop.is_set():
            if server.addresses[0] != shown:
                shown = server.addresses[0]
                _print_invitation(server)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _ADDRESS_CHECK_SECONDS)
    finally:
        server.close()
        await server.closed()


def _print_invitation(server: PhoneServer) -> None:
    """Print how to join. The QR code and its URL come after the tips, to stay in view in a short window."""
    first, *others = server.addresses
    advice = [*IF_NOBODY_ARRIVES, *(f"On {other.network}, try {other.url}" for other in others)]
    print_lines(["If nobody can join:", *(f"· {line}" for line in advice)])
    print_qr_code(first.url)
    print_lines([f"Scan the code, or open {first.url}", *(f"⚠ {warning}" for warning in server.warnings)])
    print_lines(["Every move is saved as it is made. Ctrl+C ends this."])
