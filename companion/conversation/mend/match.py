"""The "Match the table" page: a grid of every value that the app tracks, to correct any that the board contradicts."""

from companion.conversation.form import NoLongerFits
from companion.conversation.page import COMMANDS_THAT_KEEP_FORM, Choice, Controls, Picked, Pointed, Question, Typed
from companion.conversation.place import BaseDevice
from companion.conversation.play.grid_place import GridPlace
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task, ask
from companion.core.blocks import At, Block, GridCell, GridRow
from companion.core.corrections import all_settings, correction, typed_value
from companion.core.game import AnyGame
from companion.core.table import Setting
from companion.core.values import Number
from companion.forms import correcting
from companion.forms.steps import Flow, Takes

_Figure = tuple[int | None, Setting]
"""A correctable value: its owner's seat (None if it belongs to no player) and its `Setting`."""


class MatchPlace(GridPlace):
    NAME = "match"
    HEADING = "correct a figure"
    CAN_FORCE = True
    CONTROLS = Controls(
        help="Move to a figure that differs from the cardboard, and type what the cardboard says, or press Enter to pick it."
        " A correction sets off no benefit. Where a value is printed on several steps, 3+ is the second step with a 3.",
        keys={"flip": "/"},
        hints={"number": "what the table says, then Enter", "words": "or type what the table says"},
        typing="cells",
        phone_title="Correct a figure",
    )

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._is_of_players = shared.game.setup.depth != "faders"
        self._is_picking = False
        """Whether the open form is asking for one cell's new value. Moving the cursor then cancels it."""
        self.cursor = (0, 1 + (self.seat or 0))

    def _figures(self) -> dict[At, _Figure]:
        """Return the correctable values by grid position, with a row for each kind and a column for each owner."""
        rows: dict[str, int] = {}
        figures = {}
        for seat, setting in all_settings(self.table):
            if (seat is not None) == self._is_of_players:
                figures[rows.setdefault(setting.key, len(rows)), 1 + (seat or 0)] = seat, setting
        return figures

    def can_edit_column(self, column: int) -> bool:
        """Return True, since anyone may correct any player's figure."""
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

    def blocks(self) -> list[Block]:
        return [self.grid()]

    def question(self) -> Question:
        other_side = "The board's figures" if self._is_of_players else "The players' figures"
        choices = [Choice("flip", other_side, self._flip), Choice("back", "Done", self.leave)]
        if (figure := self._figures().get(self.cursor)) is None:
            return Question("There is nothing to correct here yet", choices, default="flip")
        if self.device.IS_PHONE:
            return Question("Tap the figure that differs from the table", choices)
        seat, setting = figure
        whose = "" if seat is None else f"{self.table.name(seat)} · "
        is_number = isinstance(setting.kind, Number)
        return Question(
            f"{whose}{setting.label}: {setting.say(setting.value)}",
            [Choice("correct", "Correct it", self.tapped), *choices],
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
                raise NoLongerFits(f"There is no {setting.label} to correct any more.")
            return correcting.correct(self.table, seat, now[0])

        self._is_picking = True
        try:
            line = yield from ask(picker)
        finally:
            self._is_picking = False
        yield from self.enter_line(line, self.seen)

    def interrupt_form(self, reply: Pointed | Picked) -> bool:
        if self._is_picking and reply not in COMMANDS_THAT_KEEP_FORM:
            self.tasks.drop_all()
            return True
        return super().interrupt_form(reply)

    def typed(self, reply: Typed) -> Task[None]:
        """Write in the cell and keep the cursor there, since most cells need no correction."""
        return super().typed(reply._replace(moves_on=False))

    def move_for_cell(self, game: AnyGame, at: At, typed: str) -> str:
        seat, setting = self._figures()[at]
        value = (
            correcting.position_of_printed(setting, typed)
            if setting.printed
            else typed_value(game.table, setting, typed)
        )
        return str(correction(game.table, seat, setting, value))


def _cell(figure: _Figure | None) -> GridCell | None:
    if figure is None:
        return None
    _, setting = figure
    return GridCell(setting.say(setting.value), is_minor=not (setting.value or setting.printed))
