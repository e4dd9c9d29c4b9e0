"""What the command palette offers for the screen in view."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from textual.app import SystemCommand
from textual.await_complete import AwaitComplete
from textual.command import CommandPalette, DiscoveryHit
from textual.screen import Screen

from companion.app.screens.base import Frame
from companion.app.screens.entry import EntryScreen
from companion.app.screens.game import GameScreen
from companion.guide import forms

_NOTHING = DiscoveryHit("", lambda: None)


class Menu(CommandPalette):
    """Closes once and runs one command, however many Enters arrive together."""

    _is_closed = False

    def dismiss(self, result: None = None) -> AwaitComplete:
        if self._is_closed:
            self._selected_command = _NOTHING
            return AwaitComplete()
        self._is_closed = True
        return super().dismiss(result)


def screen_commands(screen: Screen[Any]) -> Iterator[SystemCommand]:
    """Titles are the app's own words only, because the palette reads them as markup."""
    if isinstance(screen, Frame):
        for key, binding, action in screen.bound_keys():
            if binding.action != "command_palette":
                yield SystemCommand(
                    binding.description, f"{binding.tooltip} ({key})", partial(screen.run_action, action)
                )
    if isinstance(screen, GameScreen):
        show = partial(screen.companion.show, file=screen.file)
        yield SystemCommand("Recap", "The race and the story so far, and keepsakes", partial(show, "recap"))
        yield SystemCommand("Save elsewhere", "Go on with this game in another file", screen.action_save_elsewhere)
    if isinstance(screen, EntryScreen):
        for verb in screen.table.verbs.values():
            start = partial(forms.any_move, screen.table, verb)
            yield SystemCommand(
                f"Move: {verb.title}",
                f"Typed as: {verb.name}",
                partial(screen.prompt.run, start, screen.enter),
                discover=False,
            )
