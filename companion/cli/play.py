"""The commands that start an interactive session: the app, a demo, or a server for phones alone."""

import asyncio
import json
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.blocks import print_qr_code
from companion.cli.options import GameName, Host, HostName, Port, WhichGame, group, to_read
from companion.cli.output import is_terminal, print_lines
from companion.cli.user_files import opened
from companion.conversation.session import Listening, Server, Session
from companion.conversation.start.phones import IF_NOBODY_ARRIVES
from companion.core.errors import Unreadable
from companion.core.lazy import Lazy
from companion.store.home import Home
from companion.store.recent import latest_game

if TYPE_CHECKING:
    from companion.web.server import PhoneServer

commands = group()
_OPEN_APP: Lazy[Callable[..., int]] = Lazy("companion.cli.launch:open_app")
_PHONE_SERVER: Lazy["type[PhoneServer]"] = Lazy("companion.web.server:PhoneServer")
_FIRST_GAME = next(iter(GameName))
_ADDRESS_CHECK_SECONDS = 2


def _listening(context: typer.Context, host: str | None, port: int | None, name: str | None) -> Listening:
    """Return the options for phones. Those after the command's name take precedence over those before it."""
    before = context.find_root().params
    return Listening(host or before["host"], before["port"] if port is None else port, name or before["name"])


@commands.command()
def play(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="A saved game. Default: the latest.", callback=to_read)] = None,
    host: Host = None,
    port: Port = None,
    name: HostName = None,
) -> None:
    """Open the app on a saved game."""
    saved = opened(file or latest_game(Home.default()), goes_to_later=True)
    raise typer.Exit(_OPEN_APP()(saved, listening=_listening(context, host, port, name)))


@commands.command()
def demo(
    context: typer.Context, game: WhichGame = _FIRST_GAME, host: Host = None, port: Port = None, name: HostName = None
) -> None:
    """Try a half-played game with invented numbers. Your files are not touched."""
    raise typer.Exit(_OPEN_APP()(demo=game.value, listening=_listening(context, host, port, name)))


@commands.command()
def serve(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(help="A saved game. Default: a phone picks one.", callback=to_read)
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
                session.connected.begin_with(session.games.share(opened(file)))
            elif demo:
                session.connected.begin_with(session.games.demo(demo.value))
            if new_code:
                session.phone_code(is_new=True)
            await _serve(_PHONE_SERVER()(session, _listening(context, host, port, name)), stop, as_json)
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


async def _serve(server: "PhoneServer", stop: asyncio.Event, as_json: bool) -> None:
    """Keep the server up until `stop` is set, and print the invitation again whenever its address changes."""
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


def _print_invitation(server: Server) -> None:
    """Print how to join. The QR code and its address come last, so that they stay in view in a low window."""
    first, *others = server.addresses
    advice = [*IF_NOBODY_ARRIVES, *(f"On {other.network}, try {other.url}" for other in others)]
    print_lines(["If nobody can join:", *(f"· {line}" for line in advice)])
    print_qr_code(first.url, has_colours=is_terminal(sys.stdout))
    print_lines([f"Scan the code, or open {first.url}", *(f"⚠ {warning}" for warning in server.warnings)])
    print_lines(["Every move is saved as it is made. Ctrl+C ends this."])
