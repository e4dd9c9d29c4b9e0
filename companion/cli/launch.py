"""Starts the Textual app. This module does not import typer, which would delay the app's first paint."""

import sys
from typing import TYPE_CHECKING

from companion.app.app import launch
from companion.cli.output import is_terminal, show_progress
from companion.conversation.device import Device
from companion.conversation.session import ListenSettings, Session
from companion.core.errors import Unreadable
from companion.core.progress import reporting_to
from companion.store.home import Home

if TYPE_CHECKING:
    from companion.store.games import GameFile


def open_app(file: "GameFile | None" = None, demo: str | None = None, listening: ListenSettings | None = None) -> int:
    """Run the app on a saved game, on a demo or on the home page, and return its exit status."""
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        raise Unreadable("The app needs a terminal. For scripts, see: companion --help")
    session = Session(Home.default())
    device = Device(session)
    try:
        with reporting_to(show_progress):
            device.start(file, demo)
        return launch(device, keeps_theme=not demo, listening=listening)
    finally:
        session.close()
