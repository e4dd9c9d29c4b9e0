"""The command palette: what it offers for the screen in view."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from textual.app import SystemCommand
from textual.await_complete import AwaitComplete
from textual.command import CommandPalette, Hit, Hits
from textual.system_commands import SystemCommandsProvider

from companion.app.screens.frame import Frame

_SHORTEST_WORD = 3
_ABOVE_LETTERS = 10_000


class Menu(CommandPalette):
    """Closes once, however many Enters arrive together."""

    _is_closed = False

    def dismiss(self, result: None = None) -> AwaitComplete:
        if self._is_closed:
            return AwaitComplete()
        self._is_closed = True
        return super().dismiss(result)


class ByTitleOrHelp(SystemCommandsProvider):
    """A word of a title counts most, then a word of the help, and last a title that has the letters somewhere."""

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


def screen_commands(screen: Frame) -> Iterator[SystemCommand]:
    """Titles are the app's own words only, because the palette reads them as markup."""
    for key, binding, run in screen.bound_keys():
        if binding.action != "command_palette":
            yield SystemCommand(binding.description, f"{binding.tooltip} ({key})", run)
    for command in screen.page.commands:
        if command.hint:  # the others have a key, or are the screen's own business
            is_a_move = command.id.startswith("move ")
            yield SystemCommand(command.label, command.hint, partial(screen.action_pick, command.id), not is_a_move)


def only_one_of(commands: Iterable[SystemCommand]) -> list[SystemCommand]:
    """The same commands, of which only the first to be called runs."""
    called: list[str] = []

    def run(command: SystemCommand) -> object:
        called.append(command.title)
        return command.callback() if len(called) == 1 else None

    return [command._replace(callback=partial(run, command)) for command in commands]
