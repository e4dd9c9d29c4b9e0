"""The master fader tracker: one key or one click a turn."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from textual.binding import Binding
from textual.widget import Widget

from companion.app.boards.board import headline, waited_for
from companion.app.boards.tracker import tracker
from companion.app.screens.game import GameScreen
from companion.app.text import Part, joined
from companion.app.widgets.picture import Picture
from companion.fest.board import tracker_board
from companion.fest.guide import lengths
from companion.fest.state import clock
from companion.fest.sums import FADERS
from companion.guide.steps import Option, Step


class TrackerScreen(GameScreen):
    HEADING = "fader tracker"
    GUIDE = (
        "After each turn, press the first letter of the fader that was moved, or 1, 2 or 3, or click it. The last key is always shown,"
        " so a double tap is easy to spot: Ctrl+Z takes it back. Turns left count the one that is being played."
    )
    BINDINGS = [
        Binding("ctrl+s", "scores", "Scorepad", tooltip="The scorepad, with the names filled in"),
        Binding("ctrl+t", "under_way", "Match", tooltip="Set the faders and the turn as they stand on the table"),
    ]

    def body(self) -> Iterable[Widget]:
        yield Picture(self._picture, self._clicked, classes="board")

    def _picture(self, width: int, height: int) -> list[Part]:
        return list(tracker(tracker_board(self.table, self.game.replay.receipts), width, height))

    def heading(self) -> tuple[Part, Part, str]:
        left, side, colour = headline(self.table)
        return left, joined(filter(None, [side, self.tags()]), " · "), colour

    def opened(self) -> None:
        if clock(self.table) is None:
            self._lengths()

    def shout(self) -> str:
        return self.table.name(waited_for(self.table)) or ""

    def resting(self) -> Step:
        table, now = self.table, clock(self.table)
        if now is None:
            return Step("Four numbers first: how long are the faders?", [Option("Enter them", self._lengths)])
        if table.state.phase == "over":
            return Step("That was the last turn", [Option("To the scorepad", self.action_scores, key="s", digit="7")])
        options = [
            Option(fader.title(), partial(self._move, fader), "refresh" if steps == 1 else "", fader[0], digit=digit)
            for fader, steps, digit in zip(FADERS, now.steps, "123", strict=True)
        ]
        if self.game.lines:
            options.append(Option("Undo", self.action_undo, key="u", digit="0"))
        else:
            options += [
                Option("Already under way", self.action_under_way, key="w", digit="8"),
                Option("Lengths", self._lengths, key="l", digit="9"),
            ]
        return Step(
            f"Which fader does {table.name(table.state.turn)} move?",
            options,
            hint="or click a fader",
            default=-1,
        )

    def _move(self, fader: str) -> None:
        self.enter(f"fader {fader}")

    def _clicked(self, meta: Mapping[str, Any]) -> None:
        if meta.get("fader") in FADERS and not self.prompt.busy and self.table.state.phase == "play":
            self._move(meta["fader"])

    def may_type(self, line: str) -> bool:
        """A stray letter must not stay on the line and swallow the keys that count."""
        return False

    def _lengths(self) -> None:
        def keep(rows: Any) -> None:
            self.save(lambda: self.file.answer(rows, undoable=clock(self.table) is not None), lambda _: self.redraw())

        self.prompt.run(partial(lengths.ask_lengths, self.table), keep)

    def action_under_way(self) -> None:
        if clock(self.table):
            self.prompt.run(partial(lengths.ask_positions, self.table), self.enter)

    def action_scores(self) -> None:
        self.companion.show("scorepad", self.file)

    def action_box(self) -> None:
        self._lengths()
