"""The table on phones alone, with no app in the terminal."""

import json
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.games import listening_from, opened
from companion.cli.options import GameName, Host, HostName, Port, group, to_read
from companion.cli.output import is_terminal, print_lines
from companion.core.errors import Unreadable

if TYPE_CHECKING:
    import asyncio

    from companion.conversation.server import Listening, Server
    from companion.conversation.session import Session

commands = group("")
_LOOK_SECONDS = 2


@commands.command()
def serve(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(help="A saved game. Default: a phone picks one.", callback=to_read)
    ] = None,
    demo: Annotated[GameName | None, typer.Option(case_sensitive=False, help="A half-played game.")] = None,
    host: Host = None,
    port: Port = None,
    name: HostName = None,
    new_code: Annotated[bool, typer.Option("--new-code", help="Shut out everyone who has scanned so far.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help='First print one line, {"url": …}.')] = False,
) -> None:
    """Let phones join, with no app in the terminal. Ctrl+C ends it."""
    import asyncio

    from companion.conversation.session import Session
    from companion.store.home import Home

    if file and demo:
        raise Unreadable("Give a saved game or --demo, not both.")

    async def until_stopped() -> None:
        stop = _set_by_signals()  # before there is a demo's folder to be left behind
        session = Session(Home.default())
        try:
            if file:
                session.connected.begin_with(session.share(opened(file)))
            elif demo:
                session.connected.begin_with(session.demo(demo.value))
            if new_code:
                session.phone_code(is_new=True)
            await _serve(session, listening_from(context, host, port, name), stop, as_json)
        finally:
            session.close()

    with suppress(KeyboardInterrupt):
        asyncio.run(until_stopped())


def _set_by_signals() -> "asyncio.Event":
    """On Windows, Ctrl+C cancels the running task instead."""
    import asyncio

    stop = asyncio.Event()
    if sys.platform != "win32":
        numbers = [signal.SIGINT, signal.SIGTERM]
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
            numbers.append(signal.SIGHUP)
        for number in numbers:
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def _serve(session: "Session", listening: "Listening", stop: "asyncio.Event", as_json: bool) -> None:
    import asyncio

    from companion.web.server import PhoneServer

    server = PhoneServer(session, listening)
    try:
        if as_json:
            urls = [address.url for address in server.addresses]
            print_lines([json.dumps({"url": urls[0], "urls": urls, "warnings": server.warnings})])
        shown = None
        while not stop.is_set():
            if server.addresses[0] != shown:  # also once the code's day is over, or the laptop is on another network
                shown = server.addresses[0]
                _print_invitation(server)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _LOOK_SECONDS)
    finally:
        server.close()
        await server.closed()


def _print_invitation(server: "Server") -> None:
    """The code and its address come last, so that they are what stays in view in a low window."""
    from companion.cli.codes import print_code
    from companion.conversation.start.phones import IF_NOBODY_ARRIVES

    first, *others = server.addresses
    advice = [*IF_NOBODY_ARRIVES, *(f"On {other.network}, try {other.url}" for other in others)]
    print_lines(["If nobody can join:", *(f"· {line}" for line in advice)])
    print_code(first.url, has_colours=is_terminal(sys.stdout))
    print_lines([f"Scan the code, or open {first.url}", *(f"⚠ {warning}" for warning in server.warnings)])
    print_lines(["Every move is saved as it is made. Ctrl+C ends this."])
