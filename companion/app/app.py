"""The app: its screens by name, the command palette, and what happens after an unexpected error."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen

from companion.app import themes
from companion.app.screens.base import TALL, Frame
from companion.app.screens.home import DEPTHS, HomeScreen
from companion.core.errors import CompanionError
from companion.store.files import GAMES
from companion.store.home import Home
from companion.store.theme import chosen_theme, keep_theme

if TYPE_CHECKING:
    from companion.core.table import Setup
    from companion.store.games import GameFile

_FIRST_SCREENS = {"full": "table", "faders": "tracker", "scorepad": "scorepad", "check": "check"}
_DEPTHS_OF = {"fest": ("scorepad", "faders", "full"), "hair": ("check", "full")}


class Companion(App[None]):
    TITLE = "Table Companion"
    CSS_PATH = "app.tcss"
    VERTICAL_BREAKPOINTS = [(0, "-low"), (TALL, "-tall")]
    BINDINGS = [
        Binding("ctrl+p", "command_palette", "Menu", priority=True, tooltip="Search everything that the app can do"),
        Binding("ctrl+q", "quit", "Quit", priority=True, tooltip="Close the app; everything is saved already"),
    ]

    def __init__(self, home: Home, file: GameFile | None = None, demo: str | None = None) -> None:
        super().__init__()
        self.home, self.file, self._demo = home, file, demo
        self._scratch: list[Path] = []
        self.farewell = ""
        """What to print once the terminal is back to normal."""
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        chosen = None if demo else chosen_theme(home)
        self.theme = chosen if chosen and chosen in self.available_themes else themes.DARK.name

    def on_mount(self) -> None:
        if self._demo:
            self.demo(self._demo)
        elif self.file:
            self.open(self.file)
        else:
            self.push_screen(HomeScreen())
        if not self._demo:
            self.theme_changed_signal.subscribe(self, lambda theme: keep_theme(self.home, theme.name, themes.DARK.name))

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
