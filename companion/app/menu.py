"""The app's menu (Textual's command palette), and the commands that it lists for the current screen."""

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
_WORD_MATCH_BONUS = 10_000


class CommandMenu(CommandPalette):
    """A command palette that ignores a second `dismiss`, which a quickly repeated Enter would cause."""

    _is_closed = False

    def dismiss(self, result: None = None) -> AwaitComplete:
        if self._is_closed:
            return AwaitComplete()
        self._is_closed = True
        return super().dismiss(result)


class CommandSearch(SystemCommandsProvider):
    """Searches the menu. A word match in the title ranks first, then one in the help text, then fuzzy matches."""

    async def search(self, query: str) -> Hits:
        matcher, word = self.matcher(query), re.compile(rf"\b{re.escape(query.strip())}", re.IGNORECASE)
        for title, about, run, _ in self.app.get_system_commands(self.screen):
            score = matcher.match(title)
            if word.search(title):
                score += 2 * _WORD_MATCH_BONUS
            elif len(query) >= _SHORTEST_WORD and word.search(about):
                score += _WORD_MATCH_BONUS
            if score:
                yield Hit(score, matcher.highlight(title), run, help=about)


def command_menu() -> CommandMenu:
    return CommandMenu([CommandSearch], id="--command-palette")


def theme_menu() -> CommandMenu:
    return CommandMenu([ThemeProvider], placeholder="Search for themes…")


def commands(app: App[None], screen: Screen[object]) -> list[SystemCommand]:
    """Return the menu's commands, wrapped so that only one of them runs even if Enter is pressed repeatedly."""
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
    """Yield menu entries for a screen's keys and commands. Titles are parsed as markup, so keep user text out."""
    for key, binding, run in screen.bound_keys():
        if binding.action != "command_palette":
            yield SystemCommand(binding.description, f"{binding.tooltip} ({key})", run)
    for command in screen.page.commands:
        if command.hint:  # the others have a key, or are the screen's own business
            is_a_move = command.id.startswith("move ")
            yield SystemCommand(command.label, command.hint, partial(screen.action_pick, command.id), not is_a_move)
