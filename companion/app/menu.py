"""The menu, which is Textual's command palette, and what it offers for the screen in view."""

import re
from collections.abc import Iterator
from functools import partial

from textual.app import App, SystemCommand
from textual.await_complete import AwaitComplete
from textual.command import CommandPalette, Hit, Hits
from textual.screen import Screen
from textual.system_commands import SystemCommandsProvider
from textual.theme import ThemeProvider

from companion.app.screens.page import PageScreen
from companion.app.styles import DARK_THEME, LIGHT_THEME

_SHORTEST_WORD = 3
_ABOVE_LETTERS = 10_000


class CommandMenu(CommandPalette):
    """A command palette that closes only once, however many Enters arrive together."""

    _is_closed = False

    def dismiss(self, result: None = None) -> AwaitComplete:
        if self._is_closed:
            return AwaitComplete()
        self._is_closed = True
        return super().dismiss(result)


class CommandSearch(SystemCommandsProvider):
    """Ranks commands: first by a word of their title, then by a word of their help, then by scattered letters."""

    async def search(self, query: str) -> Hits:
        matcher, word = self.matcher(query), re.compile(rf"\b{re.escape(query.strip())}", re.IGNORECASE)
        for title, about, run, _ in self.app.get_system_commands(self.screen):
            score = matcher.match(title)
            if word.search(title):
                score += 2 * _ABOVE_LETTERS
            elif len(query) >= _SHORTEST_WORD and word.search(about):
                score += _ABOVE_LETTERS
            if score:
                yield Hit(score, matcher.highlight(title), run, help=about)


def command_menu() -> CommandMenu:
    return CommandMenu([CommandSearch], id="--command-palette")


def theme_menu() -> CommandMenu:
    return CommandMenu([ThemeProvider], placeholder="Search for themes…")


def commands(app: App[None], screen: Screen[object]) -> list[SystemCommand]:
    """Return the menu's commands. Only the first of them to be called runs, however many Enters arrive together."""
    other = LIGHT_THEME if app.current_theme.dark else DARK_THEME
    offered = [
        *(_screen_commands(screen) if isinstance(screen, PageScreen) else ()),
        SystemCommand("Light or dark", f"Switch to the {other.name} theme", partial(setattr, app, "theme", other.name)),
        SystemCommand("Theme", "Pick any theme", app.action_change_theme),
    ]
    called: list[SystemCommand] = []

    def run(command: SystemCommand) -> object:
        called.append(command)
        return command.callback() if len(called) == 1 else None

    return [command._replace(callback=partial(run, command)) for command in offered]


def _screen_commands(screen: PageScreen) -> Iterator[SystemCommand]:
    """Yield a screen's bindings and its page's commands. No title may hold a user's text: the menu reads markup."""
    for key, binding, run in screen.bound_keys():
        if binding.action != "command_palette":
            yield SystemCommand(binding.description, f"{binding.tooltip} ({key})", run)
    for command in screen.page.commands:
        if command.hint:  # the others have a key, or are the screen's own business
            is_a_move = command.id.startswith("move ")
            yield SystemCommand(command.label, command.hint, partial(screen.action_pick, command.id), not is_a_move)
