"""Match the table: everything that the app tracks, in printed values, each open to correction."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.form import NoLongerFits
from companion.conversation.page import KEEP_THE_QUESTION, Picked, Pointed, Typed
from companion.conversation.play.game_place import MoveInput
from companion.conversation.play.grid_place import GridPlace
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task, ask
from companion.core.blocks import At, Grid, GridCell, GridRow
from companion.core.corrections import all_settings, correction, typed_value
from companion.core.game import AnyGame
from companion.core.table import Setting
from companion.core.values import Number
from companion.forms import correcting
from companion.forms.steps import Flow, Takes

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice

_Figure = tuple[int | None, Setting]
"""Whose figure it is, and the figure."""


class MatchBoard(NamedTuple):
    grid: Grid
    is_of_players: bool
    """The players' figures are shown, and not the table's."""


class MatchPlace(GridPlace):
    NAME = "match"
    HEADING = "match the table"
    CAN_FORCE = True

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._is_of_players = shared.game.setup.depth != "faders"
        self._is_picking = False
        """The open form is only a cell's picker, which does not hold the cursor."""
        self.cursor = (0, 1 + (self.seat or 0))

    def _figures(self) -> dict[At, _Figure]:
        """A row for each key, and a column for each owner."""
        rows: dict[str, int] = {}
        figures = {}
        for seat, setting in all_settings(self.table):
            if (seat is not None) == self._is_of_players:
                figures[rows.setdefault(setting.key, len(rows)), 1 + (seat or 0)] = seat, setting
        return figures

    def is_open_to_seat(self, column: int) -> bool:
        """Anyone may correct any figure."""
        return True

    def headings(self) -> tuple[str, ...]:
        return self.game.setup.players if self._is_of_players else ("The table",)

    def rows(self) -> tuple[GridRow, ...]:
        figures, columns = self._figures(), range(1, len(self.headings()) + 1)
        labels = {row: setting.label for (row, _), (_, setting) in figures.items()}
        return tuple(
            GridRow(labels[row], tuple(_cell(figures.get((row, column))) for column in columns))
            for row in sorted(labels)
        )

    def board(self) -> MatchBoard:
        return MatchBoard(self.grid(), self._is_of_players)

    def resting(self) -> Asking:
        other_side = "The board's figures" if self._is_of_players else "The players' figures"
        offers = [Offer("flip", other_side, self._flip), Offer("back", "Done", self.leave)]
        if (figure := self._figures().get(self.cursor)) is None:
            return Asking("There is nothing to correct here yet", offers, default="flip")
        seat, setting = figure
        whose = "" if seat is None else f"{self.table.name(seat)} · "
        is_number = isinstance(setting.kind, Number)
        return Asking(
            f"{whose}{setting.label}: {setting.say(setting.value)}",
            [Offer("correct", "Correct it", self.tapped), *offers],
            "number" if is_number else "words",
            default="correct",
            takes=Takes.NUMBER if is_number else Takes.CHOICE,
        )

    def _flip(self) -> None:
        self._is_of_players, self.cursor = not self._is_of_players, (0, 1)

    def tapped(self) -> Task[None]:
        seat, setting = self._figures()[self.cursor]

        def picker() -> Flow[str]:
            now = [each for owner, each in self._figures().values() if (owner, each.key) == (seat, setting.key)]
            if not now:
                raise NoLongerFits(f"The books no longer have {setting.label}.")
            return correcting.correct(self.table, seat, now[0])

        self._is_picking = True
        try:
            line = yield from ask(picker)
        finally:
            self._is_picking = False
        yield from self.enter(MoveInput(line, self.seen))

    def interrupt_form(self, reply: Pointed | Picked) -> bool:
        if self._is_picking and reply not in KEEP_THE_QUESTION:
            self.tasks.drop_all()
            return True
        return super().interrupt_form(reply)

    def typed(self, reply: Typed) -> Task[None]:
        """The cursor stays, since most cells need no correction."""
        return super().typed(reply._replace(moves_on=False))

    def cell_line(self, game: AnyGame, at: At, typed: str) -> str:
        seat, setting = self._figures()[at]
        value = correcting.printed_step(setting, typed) if setting.printed else typed_value(game.table, setting, typed)
        return str(correction(game.table, seat, setting, value))


def _cell(figure: _Figure | None) -> GridCell | None:
    if figure is None:
        return None
    _, setting = figure
    return GridCell(setting.say(setting.value), is_minor=not (setting.value or setting.printed))
