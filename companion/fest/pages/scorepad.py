"""Fest Season's scorepad: a column for each player, a row for each genre and category."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from companion.conversation.box.answers import AnsweredElsewhere, ask_box, lacking_keys
from companion.conversation.mend.reports import ChangeReport
from companion.conversation.messages import NOT_BOOKED, line
from companion.conversation.page import Choice, Controls, Headline, NumberInput, Question, Typed
from companion.conversation.place import BaseDevice
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task, Withdrawn, ask, confirm_or_withdraw
from companion.core.blocks import Art, At, Block, Grid, GridRow, LabelledReceipt, Span
from companion.core.game import AnyGame
from companion.core.receipts import summarize
from companion.core.text.english import listed
from companion.fest import moves
from companion.fest.forms.cells import WORTH_COLUMN, Pad, PadCell, for_points
from companion.fest.forms.pieces import Tray
from companion.fest.pages.counting import RowSwitch
from companion.fest.pages.pad_cursor import PadCursor
from companion.fest.pages.winner import WinnerFinder
from companion.fest.scoring import all_clashes, all_lacking
from companion.forms import move_form
from companion.forms.steps import Option, Takes, choose


class Total(NamedTuple):
    """A player's score so far."""

    points: int
    is_waiting: bool
    """Whether part of the score is missing because the box lacks a printed table."""


class ColumnProgress(NamedTuple):
    """How many cells of a player's column are filled."""

    filled: int
    cells: int
    is_finished: bool


class ScorepadBoard(NamedTuple):
    """The scorepad, for the front ends to draw."""

    grid: Grid
    """The cells, with the genres' rows first. Column 1 holds each genre's VP for an artist."""
    genres: int
    """How many of the grid's first rows are genres."""
    totals: tuple[Total, ...]
    """Each player's total, by seat. Empty while the totals are hidden."""
    progress: tuple[ColumnProgress, ...]
    """How far each player's column is filled in, by seat."""
    is_paper: bool
    """Whether the paper pad is being copied. Column 1 then has no cells."""
    switch: RowSwitch | None
    """The two ways to fill in the cursor's row, if it has two."""
    tray: Tray | None
    """The pieces of the cursor's cell, while they are being counted."""
    first_player_column: int = WORTH_COLUMN + 1


class ScorepadPlace(PadCursor):
    NAME = "scorepad"
    CONTROLS = Controls(
        help="Type a cell and press Enter or Tab, and the next one is ready; Enter alone passes one over, and - clears it. Every"
        " cell takes points or a sum such as 8+5-3. Give a genre's VP once, and its row then takes artists; @1 3 gives"
        " their slots, so that clashes are found. Projects take categories (food food art), stages take stars:artists"
        " (3:4 1:2), tracks take all three VP. An end objective's row takes each player's count, and ranks them."
        " / switches a row between its points and counting its pieces one by one. % copies a filled-in paper pad,"
        " where every cell is points, and | then goes by row or by column."
        " Empty cells are asked about before the winner."
        " The totals stay hidden until the winner is revealed; * shows them on this screen.",
        keys={"winner": "=", "objective": "#", "totals": "*", "switch": "/", "paper": "%", "order": "|"},
        hints={"lacking": "= asks for it", "done": "= reveals the winner"},
        phone_labels={"objective": "Score an end objective…"},
        phone_title="Scorepad",
    )
    HEADING = "scorepad"
    ALLOWS_RELATIVE_VALUES = False
    IS_A_JOB = True
    HAS_NEWS_FOR_PHONES = False
    CAN_FORCE = True

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._winner = WinnerFinder(self)

    def opened(self) -> Task[None] | None:
        self.player_changed()
        return None if self.device.only_watches else self._ask_missing_box_values()

    def closed(self) -> None:
        self.tasks.drop_all()
        self._winner.close()
        super().closed()

    def _cell(self, at: At, pad: Pad | None = None) -> PadCell:
        """Return a cell as this device asks for it, which may be for its points."""
        cell = (pad or self._pad).cells[at]
        if cell.blank and (self._is_paper or self._counter.takes_points(cell)):
            return for_points(cell, self.players[cell.blank.seat])
        return cell

    @property
    def _cell_to_count(self) -> PadCell | None:
        """The cursor's cell, or None if there is none or the paper pad is being copied."""
        cells = self._pad.cells
        return None if self.is_done or self._is_paper or self.device.only_watches else cells[self.cursor]

    @property
    def _tray(self) -> Tray | None:
        cell = self._cell_to_count
        return self._counter.tray(cell) if cell else None

    # The page.

    def headline(self) -> Headline:
        headline = super().headline()
        return headline._replace(text=f"{self.game_type.title} · paper pad") if self._is_paper else headline

    def headings(self) -> tuple[str, ...]:
        return "" if self._is_paper else "VP each", *self.players

    def rows(self) -> tuple[GridRow, ...]:
        return tuple(self._pad.rows)

    def blocks(self) -> list[Block]:
        totals = tuple(Total(score.total, bool(score.lacking)) for score in self._pad.scores if not self.hides_totals)
        progress = tuple(map(self._progress, self.table.seats))
        genres, switch, tray = len(self.game.setup.genres), self._switch(), self._tray
        if self.tasks.form:
            switch = None
        return [Art(ScorepadBoard(self.grid(), genres, totals, progress, self._is_paper, switch, tray))]

    def _switch(self) -> RowSwitch | None:
        cell = self._cell_to_count
        return self._counter.switch(cell) if cell else None

    def _progress(self, seat: int) -> ColumnProgress:
        pad = self._pad
        column = [at for at, cell in pad.cells.items() if cell.blank and cell.blank.seat == seat]
        filled = [at for at in column if not pad.is_blank(at)]
        return ColumnProgress(len(filled), len(column), filled == column or bool(self.shared.result))

    def cue(self, player: str) -> str:
        """Return a label that calls `player` back from another page to a tie-break or their empty cells, or else ""."""
        if self.device.places[-1] is self or player not in self.players:
            return ""
        if self._winner.is_asking(player):
            return "Your tie-break"
        return "" if self._progress(self.players.index(player)).is_finished else "Your scores"

    def game_commands(self) -> list[Choice]:
        return [*super().game_commands(), Choice("scores", "Winner", self._winner.find)]

    def question(self) -> Question:
        choices = [
            Choice("winner", "Winner!", self._winner.find),
            Choice("objective", "End objective", self._add_objective),
        ]
        if self.shared.has_secret_totals:
            choices.append(Choice("totals", "Hide totals" if self.shows_totals else "Show totals", self._toggle_totals))
        if not self.is_done:
            return self._cell_question([Choice("next", "Next", self._skip), *choices, *self._ways_to_fill_in()])
        if _lacking_box_keys(self._pad):
            return Question(
                "The totals need a printed number that is not entered yet", choices, "lacking", default="winner"
            )
        if tied := self._winner.awaited:
            stand_in = Choice("winner", "Answer for them", self._winner.find)
            naming = Choice("name_winner", "Just name the winner", self._winner.name_winner)
            return Question(f"A tie for first place! Waiting for {listed(tied)}", [stand_in, naming], "tie")
        unfinished = [name for seat, name in enumerate(self.players) if not self._progress(seat).is_finished]
        if self.seat is not None and (others := tuple(name for name in unfinished if name != self.device.player)):
            return Question(f"Your column is done. Waiting for {listed(others)}", choices, "waiting", waits_for=others)
        if empty := self._pad.blanks:
            zeros = Choice("zeros", "All 0: show the winner", partial(self._winner.find, empty))
            choices = [zeros, Choice("fill", "Fill them in", self._go_to_first_blank), *choices]
            return Question(f"Empty cells: {len(empty)}. Are they all 0?", choices, "blanks", default="fill")
        return Question("All filled in", choices, "done", default="winner")

    def _ways_to_fill_in(self) -> list[Choice]:
        """Return the choices that switch the row, the paper pad's direction or the whole pad."""
        if self._is_paper:
            order = Choice("order", "Go by row" if self._goes_by_column else "Go by column", self._toggle_order)
            return [order, Choice("paper", "Let the app count", partial(self.enter_line, moves.PAPER(off=True)))]
        choices = []
        if switch := self._switch():
            choices.append(Choice("switch", switch.offer, self._flip_switch))
        if moves.PAPER.name in self.table.verbs:
            choices.append(Choice("paper", "Copy a paper pad", partial(self.enter_line, moves.PAPER())))
        return choices

    def _cell_question(self, choices: list[Choice]) -> Question:
        cell = self._cell(self.cursor)
        if self._cell_on_arrival[0] != cell.start or self.shared.was_changed_by(self.device):
            self._cell_on_arrival = cell.start, cell.written
        if self._cell_to_count and (counting := self._counter.question(cell, choices)):
            return counting
        advice = "" if self._is_paper else cell.advice
        blank = "" if self._is_at_worth else "0"
        figure = NumberInput(cell.answer, 0, cell.is_sum, advice, blank, is_signed=cell.row == "tracks")
        row = cell.blank.row if cell.blank and not cell.blank.is_count else "count"
        return Question(cell.prompt, choices, "cell", "next", Takes.NUMBER, hint=cell.hint, figure=figure, field=row)

    def _toggle_totals(self) -> None:
        """Show or hide the totals on this device. They are also put in the message, since their row may be out of view."""
        self.shows_totals = not self.shows_totals
        if self.hides_totals:
            self._say_warnings()  # in place of a message that may name a total
        else:
            totals = [f"{score.name} {score.reading}" for score in self._pad.scores]
            self.brief_message = (line(Span("Totals so far: ", "lead"), " · ".join(totals)),)

    def _say_warnings(self, *first: LabelledReceipt) -> None:
        """Show the receipts in `first`, then warnings of impossible values and of this device's player's clashes."""
        own = [score for seat, score in enumerate(self._pad.scores) if self.seat in (None, seat)]
        spans = [Span(f"⚠ {conflict} ", "warning") for conflict in self._pad.conflicts]
        spans += [Span(f"{clash} ", "quiet") for clash in all_clashes(own)]
        self.say(*first, *([line(*spans)] if spans else []))

    def player_changed(self) -> None:
        super().player_changed()
        self._say_warnings()

    # Writing.

    def _skip(self) -> Task[None]:
        """Go to the next cell. A phone first writes 0 in an empty one, so that the others can see its progress."""
        if (tray := self._tray) and tray.unfinished:
            self.brief_message = (line(Span(tray.unfinished, "warning")),)
        elif self.device.IS_PHONE and self._pad.is_blank(self.cursor) and not self._is_at_worth:
            yield from self.write("0", moves_on=True)
        else:
            self._say_warnings()
            self.advance()

    def after_undo_or_redo(self, report: ChangeReport) -> None:
        """Put the cursor on the cell that an undo or a redo has changed."""
        self._counter.drop_unfinished()
        lines = [receipt.line for receipt in (*report.removed, *report.added)]
        for at in self.editable_cells():
            if any(each.startswith(self._pad.cells[at].start) for each in lines):
                self.go_to(at)

    def move_for_cell(self, game: AnyGame, at: At, typed: str) -> str:
        cell = self._cell(at, None if game is self.game else Pad(game))
        is_as_the_books_say = game.setup.depth == "full" and not cell.written and typed == str(cell.answer)
        return "" if is_as_the_books_say else str(cell.write(typed))

    def typed(self, reply: Typed) -> Task[None]:
        if (cell := self._cell_to_count) and self._counter.asks_for_token(cell) and reply.text.strip():
            return self._counter.type_token(cell, reply.text.strip())
        return super().typed(reply)

    def write(self, text: str, *, moves_on: bool) -> Task[None]:
        given = self._pad.cells[self.cursor].points if self._is_at_worth else ""
        if self.device.IS_PHONE and given not in ("", text):
            prompt = f"It was given as {given} VP each. Make it {text} for everyone?"
            yield from confirm_or_withdraw(prompt, id="change worth", no=f"No, keep {given}")
        elif not (self.is_done or self._is_at_worth):
            text = yield from self._resolve_overwrite(text)
        yield from super().write(text, moves_on=moves_on)
        yield from self._ask_missing_box_values()

    def _resolve_overwrite(self, text: str) -> Task[str]:
        """Return the text to write. If another device just filled the cell, ask whether to keep, replace or add."""
        cell = self._cell(self.cursor)
        start, before = self._cell_on_arrival
        if start != cell.start or before == cell.written or cell.answer is None:
            return text
        options = [Option(f"Keep {cell.answer}", "", id="keep"), Option(f"Replace it with {text}", text, id="replace")]
        if text.isdecimal():
            total = str(cell.answer + int(text))
            options.append(Option(f"Add them: {total}", total, id="add"))
        prompt = f"Somebody else has just written {cell.answer} here. What should it be?"
        chosen = yield from ask(partial(choose, prompt, options, detail=[cell.prompt], id="overwrite"), NOT_BOOKED)
        self._cell_on_arrival = cell.start, cell.written
        if not chosen:
            self.advance()
            raise Withdrawn(NOT_BOOKED)
        return chosen

    def booked(self, game: AnyGame) -> None:
        """Show the receipt. Pieces speak for themselves, and are checked against other rows once all are laid."""
        if (tray := self._tray) and tray.row != "tracks":
            self.say()
        else:
            self._say_warnings(LabelledReceipt(Span(""), summarize(game.entered[-1:])))

    def _ask_missing_box_values(self) -> Task[None]:
        if _lacking_box_keys(self._pad):
            with suppress(AnsweredElsewhere):
                needs = lacking_keys(lambda game: _lacking_box_keys(Pad(game)))
                yield from ask_box(self, needs, "Before the points are added up")
            self._say_warnings()

    def _add_objective(self) -> Task[None]:
        """Ask for an end objective, and put the cursor at the start of its new row."""
        yield from self.enter_guided(lambda: move_form.fill(self.table, moves.DECLARE(type="end")))
        if counts := [at for at in self.editable_cells() if (blank := self._pad.cells[at].blank) and blank.is_count]:
            self.go_to(min(at for at in counts if at[0] == counts[-1][0]))


def _lacking_box_keys(pad: Pad) -> list[str]:
    """Return the keys of the box values that the totals still need."""
    return [missing.part for missing in all_lacking(pad.scores) if missing.game]
