"""The app: a screen for each of the device's places, the command palette, and what happens after an unexpected error."""

from __future__ import annotations

import asyncio
import signal
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from companion.app import themes
from companion.app.keyboard import Habit
from companion.app.screens.frame import Frame
from companion.app.text import TALL
from companion.conversation.device import Device
from companion.conversation.session import Listening, Server
from companion.core.lazy import Lazy
from companion.core.text.user_text import printable
from companion.games import GAMES

if TYPE_CHECKING:
    from companion.web.server import PhoneServer

_SIGNALLED = 128
"""Shells report a program that a signal ended as this plus the signal's number."""
_LONGEST_WAIT_SECONDS = 5
_POLL_SECONDS = 0.5
_WARNING_SECONDS = 12


async def _briefly(event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), _LONGEST_WAIT_SECONDS)


_PAGE_SCREEN: Lazy[type[Frame]] = Lazy("companion.app.screens.page:PageScreen")
_SCREENS: dict[str, Lazy[type[Frame]]] = {
    "home": Lazy("companion.app.screens.home:HomeScreen"),
    "setup": Lazy("companion.app.screens.setup:SetupScreen"),
    "table": Lazy("companion.app.screens.table:TableScreen"),
    "log": Lazy("companion.app.screens.log:LogScreen"),
    "mend": Lazy("companion.app.screens.mend:MendScreen"),
    "match": Lazy("companion.app.screens.match:MatchScreen"),
    "details": Lazy("companion.app.screens.details:DetailsScreen"),
    "code": Lazy("companion.app.screens.code:CodeScreen"),
    "rules": Lazy("companion.app.screens.rules:RulesScreen"),
    "sums": Lazy("companion.app.screens.sums:SumsScreen"),
    "phones": Lazy("companion.app.screens.phones:PhonesScreen"),
    **{name: screen for game in GAMES.values() for name, screen in game.look.screens.items()},
}


class Companion(App[None]):
    TITLE = "Table Companion"
    CSS_PATH = "app.tcss"
    VERTICAL_BREAKPOINTS = [(0, "-low"), (TALL, "-tall")]
    BINDINGS = [
        Binding("ctrl+p,f2", "command_palette", "Menu", priority=True, tooltip="Search everything that the app can do"),
        Binding("ctrl+q", "quit", "Quit", priority=True, tooltip="Close the app; every booked move is saved"),
        Binding("ctrl+c", "interrupt", priority=True, show=False),
    ]

    def __init__(self, device: Device, *, keeps_theme: bool = True, listening: Listening | None = None) -> None:
        """The device is at its first place already."""
        self._colours = device.colours
        super().__init__()
        self.device = device
        device.session.make_server = partial(self._let_phones_in, listening or Listening())
        self._servers: list[PhoneServer] = []
        self._is_behind = False
        """Someone else's change is yet to be drawn."""
        self.habit = Habit()
        self.farewell = ""
        """What to print once the terminal is back to normal."""
        self._keeps_theme = keeps_theme
        self._last_key = ""
        self._last_notice = 0
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        # Assigning a theme makes Textual parse its style sheets a second time, which the usual one can be spared.
        self.set_reactive(App.theme, themes.DARK.name)
        self.stylesheet.set_variables(self.get_css_variables())
        chosen = device.session.preference("theme") if keeps_theme else None
        if chosen and chosen in self.available_themes:
            self.theme = chosen

    def get_css_variables(self) -> dict[str, str]:
        variables = super().get_css_variables()
        return variables | themes.seat_variables(variables, self._colours, is_dark=self.current_theme.dark)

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
            self._last_key = event.key if isinstance(event, events.Key) else ""

    def on_mount(self) -> None:
        self._end_on_signals()
        self.device.on_change = self._catch_up_soon
        self.device.is_being_typed_on = self._is_being_typed_on
        self.follow_device()
        self.set_interval(_POLL_SECONDS, self.device.poll)
        if self._keeps_theme:
            self.theme_changed_signal.subscribe(self, lambda theme: self._keep_theme(theme.name))

    async def on_unmount(self) -> None:
        self.device.on_change = lambda: None
        self.device.session.stop_server()
        for server in self._servers:
            await server.closed()

    def _let_phones_in(self, listening: Listening) -> Server:
        from companion.web.server import PhoneServer

        self._servers.append(PhoneServer(self.device.session, listening))
        return self._servers[-1]

    def _is_being_typed_on(self) -> bool:
        """The text, or a form, may be beneath the help or the rules."""
        return any(screen.unfinished() for screen in self._frames())

    def _catch_up_soon(self) -> None:
        """Not in the middle of a phone's answer, which may change the page several times."""
        if not self._is_behind:
            self._is_behind = self.call_later(self._catch_up)

    def _catch_up(self) -> None:
        self._is_behind = False
        self.follow_device()

    def _keep_theme(self, name: str) -> None:
        if name != (self.device.session.preference("theme") or themes.DARK.name):
            self.device.session.keep_preference("theme", name)

    def follow_device(self) -> None:
        """Shows the device's page, after closing and opening screens until there is one for each of its places."""
        page, places = self.device.page(), self.device.places
        self._use_colours(page.colours)
        while any(screen.place not in places for screen in self._frames()):
            self.pop_screen()
        shown = [screen for screen in self._frames() if screen.place is places[-1]]
        if not shown:
            self._close_help_and_menu()
            self.push_screen(_SCREENS.get(places[-1].NAME, _PAGE_SCREEN)()(places[-1], page))
        elif shown[0].page is not page:
            shown[0].show(page)
        if page.notice and page.notice.number != self._last_notice:
            self._last_notice = page.notice.number
            self._notify_of(page.notice.text, is_warning=page.notice.is_warning)

    def _use_colours(self, colours: tuple[str, ...]) -> None:
        if colours != self._colours:
            self._colours = colours
            self.refresh_css(animate=False)
            for screen in self._frames()[-1:]:
                if screen.shows_the_device and screen.is_ready.is_set():
                    screen.redraw()

    def _close_help_and_menu(self) -> None:
        """They lie on top of their place's own screen, and would come back into view with it."""
        frames = self._frames()
        own = next((screen for screen in frames if screen.place is frames[-1].place), None)
        while own and self.screen is not own:
            self.pop_screen()

    def open_help(self, about: Frame) -> None:
        from companion.app.screens.help import HelpScreen

        self.push_screen(HelpScreen(about))

    def _frames(self) -> list[Frame]:
        return [screen for screen in self.screen_stack if isinstance(screen, Frame)]

    def _notify_of(self, notice: str, *, is_warning: bool) -> None:
        if is_warning:
            self.notify(printable(notice), severity="warning", timeout=_WARNING_SECONDS, markup=False)
        else:
            self.notify(printable(notice), markup=False)

    def _end_on_signals(self) -> None:
        """Closes in good order when told to stop, so that the terminal is left as it was found."""
        for name in ("SIGTERM", "SIGHUP"):
            if (number := getattr(signal, name, None)) and not self.is_headless:
                with suppress(NotImplementedError):  # Windows stops a program without telling it
                    asyncio.get_running_loop().add_signal_handler(number, self.close, _SIGNALLED + number)

    def screens_left_by(self, choice: str, screen: Frame) -> list[Frame]:
        """Return the screens that lose what is under way on them if this is picked on `screen`."""
        frames = self._frames()
        if choice == "home":
            return [each for each in frames if each.place.NAME != "home"]
        if choice.startswith("move "):
            return [screen]
        if choice in ("start", "rematch") or choice.startswith("demo "):
            above_list = list(takewhile(lambda each: not each.place.LISTS_GAMES, reversed(frames)))
            return above_list[1:] if choice == "start" else above_list
        return []

    def ask_if_unfinished(self, screens: Sequence[Frame], prompt: str, then: Callable[[], object]) -> None:
        """Calls `then`: at once if nothing is half entered on these screens, and otherwise after a yes."""
        if unfinished := [sentence for screen in screens for sentence in screen.unfinished()]:
            from companion.app.screens.unfinished import UnfinishedScreen

            self.push_screen(UnfinishedScreen(self._frames()[-1], unfinished, prompt, then))
        else:
            then()

    def close(self, status: int = 0) -> None:
        self.farewell = "\n".join(printable(each) for screen in self._frames() for each in screen.unfinished())
        self.exit(return_code=status)

    def ask_to_close(self) -> None:
        """Books a figure that is typed in a grid, and asks about whatever else is half entered."""
        self._close_help_and_menu()
        screen = self._frames()[-1]
        if not screen.page.question.is_in_form:
            screen.leaving(lambda: None)
        self.ask_if_unfinished(self._frames(), "Close the app, and drop it?", self.close)

    async def action_quit(self) -> None:
        """The same key again is a yes."""
        from companion.app.screens.unfinished import UnfinishedScreen

        if isinstance(self.screen, UnfinishedScreen):
            self.close()
        else:
            self.ask_to_close()

    async def action_interrupt(self) -> None:
        if selected := self.screen.get_selected_text():
            self.copy_to_clipboard(selected)
            self.screen.clear_selection()
        elif self._last_key == "ctrl+c":
            self.clear_notifications()  # the first one's would cover a question
            await self.action_quit()
        else:
            self.notify("Press Ctrl+C once more to close the app.")

    def action_command_palette(self) -> None:
        from companion.app.commands import ByTitleOrHelp, Menu

        if isinstance(self.screen, Frame):
            self.screen.leaving(lambda: self.push_screen(Menu([ByTitleOrHelp], id="--command-palette")))

    def search_themes(self) -> None:
        from textual.theme import ThemeProvider

        from companion.app.commands import Menu

        self.push_screen(Menu(providers=[ThemeProvider], placeholder="Search for themes…"))

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        from companion.app.commands import only_one_of, screen_commands

        commands = list(screen_commands(screen)) if isinstance(screen, Frame) else []
        other = themes.LIGHT if self.current_theme.dark else themes.DARK
        switch = partial(setattr, self, "theme", other.name)
        commands.append(SystemCommand("Light or dark", f"Switch to the {other.name} theme", switch))
        commands.append(SystemCommand("Theme", "Pick any theme", self.action_change_theme))
        return only_one_of(commands)

    def _fatal_error(self) -> None:
        """The details go to a file, and the user hears how to go on. Textual has no public hook for its traceback."""
        import tempfile
        import traceback

        path = self.device.game_to_resume()
        lines = ["Table Companion had to stop, which is our fault. Every move that was confirmed is saved."]
        lines.append(f'To go on: companion play "{path}"' if path else "To go on: companion")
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


def launch(device: Device, *, keeps_theme: bool = True, listening: Listening | None = None) -> int:
    app = Companion(device, keeps_theme=keeps_theme, listening=listening)
    app.run()
    if app.farewell:
        print(app.farewell, file=sys.stderr)
    return app.return_code or 0
