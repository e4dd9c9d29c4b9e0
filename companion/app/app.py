"""The app: its screens by name, the command palette, and what happens after an unexpected error."""

from __future__ import annotations

import asyncio
import shutil
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen

from companion.app import themes
from companion.app.keyboard import Habit
from companion.app.screens.base import TALL, Frame
from companion.app.screens.home import DEPTHS, HomeScreen
from companion.core.errors import CompanionError
from companion.core.text.user_text import printable
from companion.store.files import GAMES
from companion.store.home import Home
from companion.store.preferences import keep_preference, preference

if TYPE_CHECKING:
    from companion.core.table import Setup
    from companion.store.games import GameFile

_FIRST_SCREENS = {"full": "table", "faders": "tracker", "scorepad": "scorepad", "check": "check"}
_DEPTHS_OF = {"fest": ("scorepad", "faders", "full"), "hair": ("check", "full")}
_SIGNALLED = 128
"""Shells report a program that a signal ended as this plus the signal's number."""
_LONGEST_WAIT_SECONDS = 5


async def _briefly(event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), _LONGEST_WAIT_SECONDS)


class Companion(App[None]):
    TITLE = "Table Companion"
    CSS_PATH = "app.tcss"
    VERTICAL_BREAKPOINTS = [(0, "-low"), (TALL, "-tall")]
    BINDINGS = [
        Binding("ctrl+p,f2", "command_palette", "Menu", priority=True, tooltip="Search everything that the app can do"),
        Binding("ctrl+q", "quit", "Quit", priority=True, tooltip="Close the app; everything is saved already"),
        Binding("ctrl+c", "interrupt", priority=True, show=False),
    ]

    def __init__(self, home: Home, file: GameFile | None = None, demo: str | None = None) -> None:
        super().__init__()
        self.home, self.file, self._demo = home, file, demo
        self._scratch: list[Path] = []
        self.habit = Habit()
        self._last_key = ""
        self._warned_of = ""
        """Typed text that has kept the app from closing once."""
        self.farewell = ""
        """What to print once the terminal is back to normal."""
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        chosen = None if demo else preference(home, "theme")
        self.theme = chosen if chosen and chosen in self.available_themes else themes.DARK.name

    async def on_event(self, event: events.Event) -> None:
        """Each key is dealt with before the next is sent on, so that keys typed ahead reach the screen they are for."""
        if isinstance(event, events.MouseDown):
            self.habit.forget()
        is_new_key = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        screen = self.screen if is_new_key and self.screen_stack else None
        if isinstance(screen, Frame) and not screen.is_ready.is_set():
            await _briefly(screen.is_ready)
        await super().on_event(event)
        if isinstance(screen, Frame):
            taken = asyncio.Event()
            if screen.prompt.line.call_later(taken.set):
                await _briefly(taken)
        if is_new_key:
            self._last_key = getattr(event, "key", "")

    def on_mount(self) -> None:
        self._end_on_signals()
        if self._demo:
            self.demo(self._demo)
        elif self.file:
            self.open(self.file)
        else:
            self.push_screen(HomeScreen())
        if not self._demo:
            self.theme_changed_signal.subscribe(self, lambda theme: self._keep_theme(theme.name))

    def _keep_theme(self, name: str) -> None:
        if name != (preference(self.home, "theme") or themes.DARK.name):
            keep_preference(self.home, "theme", name)

    def _end_on_signals(self) -> None:
        """Closes in good order when told to stop, so that the terminal is left as it was found."""
        for name in ("SIGTERM", "SIGHUP"):
            if (number := getattr(signal, name, None)) and not self.is_headless:
                with suppress(NotImplementedError):  # Windows stops a program without telling it
                    asyncio.get_running_loop().add_signal_handler(number, self.close, _SIGNALLED + number)

    def close(self, status: int = 0) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Frame) and (typed := screen.unbooked()):
                self.farewell = f"Typed, but not saved: {printable(typed)}"
        self.exit(return_code=status)

    async def action_quit(self) -> None:
        """A figure that is typed is booked first. One that cannot be booked holds the app open only once."""
        screen = self.screen
        if isinstance(screen, Frame) and screen.unbooked() not in ("", self._warned_of):
            self._warned_of = screen.unbooked()
            screen.leaving(self.close)
        else:
            self.close()

    async def action_interrupt(self) -> None:
        if selected := self.screen.get_selected_text():
            self.copy_to_clipboard(selected)
            self.screen.clear_selection()
        elif self._last_key == "ctrl+c":
            await self.action_quit()
        else:
            self.notify("Press Ctrl+C once more to close the app.")

    def action_command_palette(self) -> None:
        from companion.app.commands import Menu

        if isinstance(self.screen, Frame):
            self.screen.leaving(lambda: self.push_screen(Menu(id="--command-palette")))

    def search_themes(self) -> None:
        from textual.theme import ThemeProvider

        from companion.app.commands import Menu

        self.push_screen(Menu(providers=[ThemeProvider], placeholder="Search for themes…"))

    def on_unmount(self) -> None:
        for folder in self._scratch:
            shutil.rmtree(folder, ignore_errors=True)

    def show(self, name: str, file: GameFile, **more: Any) -> None:
        """Opens a game's screen on top. Each is imported only now, which keeps the first paint quick."""
        if name == "interview":
            name, more = "box", {"ask_all": True}
        elif name == "scores" and file.record.game == "hair":
            name = "signing"
        screen = getattr(import_module(f"companion.app.screens.{name}"), f"{name.title()}Screen")
        self.push_screen(screen(file, **more))

    def go_home(self) -> None:
        while len(self.screen_stack) > 1 and not isinstance(self.screen, HomeScreen):
            self.pop_screen()
        if not isinstance(self.screen, HomeScreen):
            self.push_screen(HomeScreen())

    def leave(self) -> None:
        """Closes the top screen. Under the last one is always the home screen."""
        self.pop_screen() if len(self.screen_stack) > 2 else self.switch_screen(HomeScreen())

    def open(self, file: GameFile) -> None:
        while len(self.screen_stack) > 1 and not getattr(self.screen, "LISTS_GAMES", False):
            self.pop_screen()
        self.file = file
        self.show(_FIRST_SCREENS[file.game.setup.depth], file)

    def announce(self, message: Content) -> None:
        """Says something on every open screen, so that it outlasts the one on top."""
        for screen in self.screen_stack:
            if isinstance(screen, Frame):
                screen.say(message)

    def _complain(self, error: CompanionError) -> None:
        if isinstance(self.screen, Frame):
            self.screen.complain(error)

    def resume(self, path: Path, screen: str | None = None) -> None:
        from companion.store.games import GameFile

        try:
            file = GameFile(path, self.home)
            self.show(screen, file) if screen else self.open(file)
        except CompanionError as error:
            self._complain(error)

    def set_up(self, game: str, depth: str) -> None:
        from companion.app.screens.setup import SetupScreen

        self.push_screen(SetupScreen(self.home, game, depth))

    def start(self, game: str, setup: Setup, like: GameFile | None = None) -> None:
        """A new game. The rematch of a demo is a demo."""
        from companion.store.boxes import users_box
        from companion.store.games import GameFile, new_game

        try:
            demo = like if like and like.record.demo else None
            box = demo.game.box if demo else users_box(self.home, game)
            self.open(GameFile.create(new_game(game, setup, box), demo.home if demo else self.home, demo=bool(demo)))
        except CompanionError as error:
            self._complain(error)

    def demo(self, game: str) -> None:
        import tempfile

        from companion.store.demo import demo_game

        self._scratch.append(Path(tempfile.mkdtemp(prefix="table-companion-demo-")))
        self.open(demo_game(game, self._scratch[-1]))

    def action_history(self) -> None:
        from companion.app.screens.history import HistoryScreen

        self.push_screen(HistoryScreen())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from companion.app.commands import screen_commands

        yield from screen_commands(screen)
        yield SystemCommand("Home", "The first screen", self.go_home)
        yield SystemCommand("History", "Every saved game, and the statistics", self.action_history)
        for game, title in GAMES.items():
            for depth in _DEPTHS_OF[game]:
                yield SystemCommand(
                    f"New: {title}, {DEPTHS[depth]}", "Start with the players' names", partial(self.set_up, game, depth)
                )
            yield SystemCommand(f"Demo: {title}", "A half-played game with invented numbers", partial(self.demo, game))
        other = themes.LIGHT if self.current_theme.dark else themes.DARK
        yield SystemCommand(
            "Light or dark", f"Switch to the {other.name} theme", partial(setattr, self, "theme", other.name)
        )
        yield SystemCommand("Theme", "Pick any theme", self.action_change_theme)

    def _fatal_error(self) -> None:
        """In place of Textual's traceback: the details go to a file, and the user hears how to go on."""
        import tempfile
        import traceback

        lines = ["Table Companion had to stop, which is our fault. Every move that was confirmed is saved."]
        is_saved = self.file and not self.file.record.demo
        lines.append(
            f'To go on: companion play "{self.file.path}"' if self.file and is_saved else "To go on: companion"
        )
        with (
            suppress(OSError),
            tempfile.NamedTemporaryFile(
                "w", prefix="table-companion-", suffix=".log", delete=False, encoding="utf-8"
            ) as log,
        ):
            traceback.print_exception(self._exception, file=log)
            lines.append(f"Details for a bug report: {log.name}")
        self.farewell = "\n".join(lines)
        self.panic()


def launch(file: GameFile | None = None, demo: str | None = None) -> int:
    app = Companion(Home.default(), file, demo)
    app.run()
    if app.farewell:
        print(app.farewell, file=sys.stderr)
    return app.return_code or 0
