"""The table on phones alone, with no app in the terminal."""

import json
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.games import listening_from, opened
from companion.cli.options import GameName, Host, HostName, Port, group, to_read
from companion.cli.output import is_terminal, print_lines
from companion.core.errors import Unreadable

if TYPE_CHECKING:
    from companion.conversation.doorway import Doorway, Listening
    from companion.conversation.evening import Evening

commands = group("")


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

    from companion.conversation.evening import Evening
    from companion.store.home import Home

    if file and demo:
        raise Unreadable("Give a saved game or --demo, not both.")
    evening = Evening(Home.default())
    try:
        if file:
            evening.gathering.begin_with(evening.share(opened(file)))
        elif demo:
            evening.gathering.begin_with(evening.demo(demo.value))
        if new_code:
            evening.phone_code(is_new=True)
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(evening, listening_from(context, host, port, name), as_json))
    finally:
        evening.close()


async def _serve(evening: "Evening", listening: "Listening", as_json: bool) -> None:
    import asyncio

    from companion.web.server import PhoneServer

    stop = asyncio.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        with suppress(AttributeError, NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(getattr(signal, name), stop.set)
    server = PhoneServer(evening, listening)
    try:
        if as_json:
            urls = [address.url for address in server.addresses]
            print_lines([json.dumps({"url": urls[0], "urls": urls, "warnings": server.warnings})])
        _print_invitation(server)
        shown = server.addresses[0]
        while not stop.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 5)
            if server.addresses[0] != shown:  # the code's day is over, or the laptop is on another network
                shown = server.addresses[0]
                _print_invitation(server)
    finally:
        server.close()
        await server.closed()


def _print_invitation(doorway: "Doorway") -> None:
    from companion.cli.codes import print_code

    print_code(doorway.addresses[0].url, has_colours=is_terminal(sys.stdout))
    print_lines(_invitation(doorway))


def _invitation(doorway: "Doorway") -> Iterator[str]:
    from companion.conversation.places.phones import IF_NOBODY_ARRIVES

    first, *others = doorway.addresses
    yield f"Scan the code, or open {first.url}"
    yield from (f"Or, on {other.network}: {other.url}" for other in others)
    yield from doorway.warnings
    yield from IF_NOBODY_ARRIVES
    yield "Every move is saved as it is made. Ctrl+C ends this."
