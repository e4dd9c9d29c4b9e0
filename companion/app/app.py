"""The Textual app. It keeps one screen open for each place on the device's stack, and reports progress and crashes."""

import asyncio
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from io import StringIO
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING, Any

from rich.console import Console
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from companion.app.keys import LastAnswer
from companion.app.layout import TALL
from companion.app.screens.page import UNFINISHED, PageScreen
from companion.app.styles import DARK_THEME, LIGHT_THEME, seat_variables
from companion.app.text import fit, meter, text
from companion.conversation.device import Device
from companion.conversation.session import ListenSettings, Server
from companion.core.lazy import Lazy
from companion.core.progress import Progress, reporting_to
from companion.core.text.user_text import printable
from companion.games import GAMES

if TYPE_CHECKING:
    from companion.web.server import PhoneServer

_SIGNAL_EXIT_BASE = 128
"""A program that is killed by a signal exits with this code plus the signal's number."""
_EARLY_ENTER = "ctrl+j"
"""The terminal turns an Enter into this key if it is pressed before the app has started."""
_LONGEST_WAIT_SECONDS = 5
_POLL_SECONDS = 0.5
_WARNING_SECONDS = 12
_PROGRESS_BAR = 20
_WRITE_AT_LINE = "\x1b7\x1b[{number};1H\x1b[0;7m{text}\x1b[0m\x1b8"
"""Escape codes that write `text` in reverse video on terminal line `number`, and then restore the cursor."""
_SCREENS: dict[str, Lazy[type[PageScreen]]] = {
    "home": Lazy("companion.app.screens.home:HomeScreen"),
    "phones": Lazy("companion.app.screens.phones:PhonesScreen"),
    "piece": Lazy("companion.app.screens.piece:PieceScreen"),
    "log": Lazy("companion.app.screens.table:TableScreen"),
    **{name: screen for game in GAMES.values() for name, screen in game.look.screens.items()},
}
"""The screen class for each place that needs custom drawing, by the place's name."""
_SCREENS_BY_TYPING: dict[str, Lazy[type[PageScreen]]] = {
    "answers": Lazy("companion.app.screens.page:PageScreen"),
    "moves": Lazy("companion.app.screens.table:MovesScreen"),
    "names": Lazy("companion.app.screens.inputs:NamesScreen"),
    "cells": Lazy("companion.app.screens.inputs:GridScreen"),
    "search": Lazy("companion.app.screens.inputs:SearchScreen"),
}
_MENU: Lazy[Any] = Lazy("companion.app.menu")
_PHONE_SERVER: Lazy[type["PhoneServer"]] = Lazy("companion.web.server:PhoneServer")


async def _wait_briefly(event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), _LONGEST_WAIT_SECONDS)


class Companion(App[None]):
    TITLE = "Table Companion"
    CSS_PATH = "app.tcss"
    VERTICAL_BREAKPOINTS = [(0, "-low"), (TALL, "-tall")]
    BINDINGS = [
        Binding("ctrl+p,f2", "command_palette", "Menu", priority=True, tooltip="Search everything that the app can do"),
        Binding("ctrl+q", "quit", "Quit", priority=True, tooltip="Close the app; every move is already saved"),
        Binding("ctrl+c", "interrupt", priority=True, show=False),
    ]

    def __init__(self, device: Device, *, keeps_theme: bool = True, listening: ListenSettings | None = None) -> None:
        """Make the app for a started `device`. With `keeps_theme`, the user's theme is loaded and saved."""
        self._colours = device.colours
        super().__init__()
        self.device = device
        device.session.make_server = partial(self._start_phone_server, listening or ListenSettings())
        self._servers: list[PhoneServer] = []
        self._is_redraw_pending = False
        """Whether someone else's change is yet to be drawn."""
        self.last_answer = LastAnswer()
        self._dropped: list[str] = []
        """A sentence for each half-entered thing that closing the app has dropped."""
        self._traceback = StringIO()
        self.error_console = Console(file=self._traceback, width=200)  # Textual prints a fault's traceback here
        self._keeps_theme = keeps_theme
        self._last_key = ""
        self._last_notice = 0
        self.register_theme(DARK_THEME)
        self.register_theme(LIGHT_THEME)
        # Assigning a theme makes Textual parse its style sheets a second time, which the usual one can be spared.
        self.set_reactive(App.theme, DARK_THEME.name)
        self.stylesheet.set_variables(self.get_css_variables())
        chosen = device.session.preference("theme") if keeps_theme else None
        if chosen and chosen in self.available_themes:
            self.theme = chosen

    def get_css_variables(self) -> dict[str, str]:
        variables = super().get_css_variables()
        return variables | seat_variables(variables, self._colours, is_dark=self.current_theme.dark)

    async def on_event(self, event: events.Event) -> None:
        """Finish handling each key before taking the next, so that keys typed ahead reach the right screen."""
        if isinstance(event, events.MouseDown):
            self.last_answer.forget()
        if isinstance(event, events.Key) and event.key == _EARLY_ENTER:
            event = events.Key("enter", "\r")
        is_new_key = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        screen = self.screen if is_new_key and self.screen_stack else None
        if isinstance(screen, PageScreen) and not screen.is_ready.is_set():
            await _wait_briefly(screen.is_ready)
        await super().on_event(event)
        if isinstance(screen, PageScreen):
            taken = asyncio.Event()
            if screen.prompt.line.call_later(taken.set):
                await _wait_briefly(taken)
        if is_new_key:
            self._last_key = event.key if isinstance(event, events.Key) else ""

    def on_load(self) -> None:
        """Queue the first screen ahead of any key. Textual would draw it twice if it were opened while mounting."""
        self.call_later(self.follow_device)

    def on_mount(self) -> None:
        self._end_on_signals()
        self.device.on_change = self._schedule_redraw
        self.device.is_being_typed_on = lambda: bool(self._unfinished())
        self.set_interval(_POLL_SECONDS, self.device.poll)
        if self._keeps_theme:
            self.theme_changed_signal.subscribe(self, lambda theme: self._keep_theme(theme.name))

    async def on_unmount(self) -> None:
        self.device.on_change = lambda: None
        self.device.session.stop_server()
        for server in self._servers:
            await server.closed()

    def _start_phone_server(self, listening: ListenSettings) -> Server:
        self._servers.append(_PHONE_SERVER()(self.device.session, listening))
        return self._servers[-1]

    def _unfinished(self) -> list[str]:
        """Describe the unsaved input on every open screen, one sentence for each item."""
        return [sentence for screen in self.page_screens for sentence in screen.unfinished()]

    def _schedule_redraw(self) -> None:
        """Schedule a redraw after an outside change, such as a phone's move. Several changes share one redraw."""
        if not self._is_redraw_pending:
            self._is_redraw_pending = self.call_later(self._redraw_after_change)

    def _redraw_after_change(self) -> None:
        self._is_redraw_pending = False
        self.follow_device()

    def _keep_theme(self, name: str) -> None:
        if name != (self.device.session.preference("theme") or DARK_THEME.name):
            self.device.session.keep_preference("theme", name)

    def follow_device(self) -> None:
        """Open and close screens to match the device's stack of places, and show its current page."""
        page, places = self.device.page(), self.device.places
        self._use_colours(page.colours)
        while any(screen.place not in places for screen in self.page_screens):
            self.pop_screen()
        shown = [screen for screen in self.page_screens if screen.place is places[-1]]
        if not shown:
            self._close_help_and_menu()
            screen_class = _SCREENS.get(places[-1].NAME) or _SCREENS_BY_TYPING[page.controls.typing]
            self.push_screen(screen_class()(places[-1], page))
        elif shown[0].page is not page:
            shown[0].show(page)
        if page.notice and page.notice.number != self._last_notice:
            self._last_notice = page.notice.number
            if page.notice.is_warning:
                self.notify(printable(page.notice.text), severity="warning", timeout=_WARNING_SECONDS, markup=False)
            else:
                self.notify(printable(page.notice.text), markup=False)

    def _use_colours(self, colours: tuple[str, ...]) -> None:
        if colours != self._colours:
            self._colours = colours
            self.refresh_css(animate=False)
            for screen in self.page_screens[-1:]:
                if screen.shows_current_place and screen.is_ready.is_set():
                    screen.redraw()

    def _close_help_and_menu(self) -> None:
        """Close the help, the menu and any other screen above that of the current place."""
        screens = self.page_screens
        own = next((screen for screen in screens if screen.place is screens[-1].place), None)
        while own and self.screen is not own:
            self.pop_screen()

    @property
    def page_screens(self) -> list[PageScreen]:
        """The open screens, the topmost last. The menu is not one of them."""
        return [screen for screen in self.screen_stack if isinstance(screen, PageScreen)]

    def _end_on_signals(self) -> None:
        """Close the app cleanly on SIGTERM and SIGHUP, so that the terminal is restored."""
        for name in ("SIGTERM", "SIGHUP"):
            if (number := getattr(signal, name, None)) and not self.is_headless:
                with suppress(NotImplementedError):  # Windows stops a program without telling it
                    asyncio.get_running_loop().add_signal_handler(number, self.close, _SIGNAL_EXIT_BASE + number)

    def close(self, status: int = 0) -> None:
        self._dropped = self._unfinished()
        self.exit(return_code=status)

    def ask_to_close(self) -> None:
        """Close the app, after saving a grid's typed value and asking whether to discard any other unsaved input."""
        self._close_help_and_menu()
        screen = self.page_screens[-1]
        if not screen.page.question.is_in_form:
            screen.finish_typing(lambda: None)
        screen.ask_if_unfinished(self.page_screens, "Close the app, and drop it?", self.close)

    async def action_quit(self) -> None:
        """Handle Ctrl+Q. If the app is already asking whether to drop unsaved text, close it at once."""
        if type(self.screen) is UNFINISHED():
            self.close()
        else:
            self.ask_to_close()

    async def action_interrupt(self) -> None:
        """Handle Ctrl+C: copy the selected text, or close the app if the key is pressed twice."""
        if selected := self.screen.get_selected_text():
            self.copy_to_clipboard(selected)
            self.screen.clear_selection()
        elif self._last_key == "ctrl+c":
            self.clear_notifications()  # the first one's would cover a question
            await self.action_quit()
        else:
            self.notify("Press Ctrl+C once more to close the app.")

    def action_command_palette(self) -> None:
        if isinstance(self.screen, PageScreen):
            self.screen.finish_typing(lambda: self.push_screen(_MENU().command_menu()))

    def search_themes(self) -> None:
        self.push_screen(_MENU().theme_menu())

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        yield from _MENU().commands(self, screen)

    def show_progress(self, progress: Progress | None) -> None:
        """Draw a progress bar over the footer, or remove it if `progress` is None.

        Slow work blocks Textual's event loop, so the bar is written straight to the terminal.
        """
        if progress is None:
            self.screen.refresh()
        elif sys.__stdout__ and not self.is_headless:
            title, done, total = progress
            bar = meter(done, total, _PROGRESS_BAR, "")
            line = fit(text(f" {title}  ", bar, f"  {done} of {total}"), self.size.width - 1)
            sys.__stdout__.write(_WRITE_AT_LINE.format(number=self.size.height, text=line.plain))
            sys.__stdout__.flush()

    def exit_message(self) -> str:
        """Return what to print on exit: any text that was typed but not saved, or a crash notice with its log's path."""
        if not (details := self._traceback.getvalue()):
            return "\n".join(map(printable, self._dropped))
        path = self.device.game_to_resume()
        lines = ["Table Companion had to stop, which is our fault. Every move that was confirmed is saved."]
        lines.append(f'To go on: companion play "{path}"' if path else "To go on: companion")
        with (
            suppress(OSError),
            NamedTemporaryFile("w", prefix="table-companion-", suffix=".log", delete=False, encoding="utf-8") as log,
        ):
            log.write(details)
            lines.append(f"Details for a bug report: {log.name}")
        return "\n".join(lines)


def launch(device: Device, *, keeps_theme: bool = True, listening: ListenSettings | None = None) -> int:
    """Run the app until it is closed, and return its exit code."""
    app = Companion(device, keeps_theme=keeps_theme, listening=listening)
    with reporting_to(app.show_progress):
        app.run()
    if exit_message := app.exit_message():
        print(exit_message, file=sys.stderr)
    return app.return_code or 0
