"""Fest Season's scorepad: a column for each player, a row for each genre and category."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.kinds.asking import Asking, Offer
from companion.conversation.kinds.grid_place import Cell, Grid, GridPlace, Row
from companion.conversation.messages import LabelledReceipt, Span, line
from companion.conversation.pasting import At
from companion.conversation.places.scores import ScoresPlace
from companion.conversation.reports import ChangeReport
from companion.conversation.shared_game import SharedGame
from companion.conversation.tasks.box_answers import AnsweredElsewhere, ask_box, with_box_answers
from companion.conversation.tasks.entry import Entry
from companion.conversation.tasks.form import NoLongerFits
from companion.conversation.tasks.running import Task, ask
from companion.core.game import AnyGame
from companion.core.receipts import summarize
from companion.core.text.english import listed
from companion.core.values import Number
from companion.fest import moves
from companion.fest.guide import cells
from companion.fest.pad import sheet_of
from companion.fest.ranking import TieNeeds
from companion.fest.rules import settled_verdict
from companion.fest.scoring import Score, doubts, tally
from companion.guide import forms, pickers
from companion.guide.steps import Flow, Takes, with_detail

if TYPE_CHECKING:
    from companion.conversation.device import Device

_WORTH_COLUMN = 1


class Total(NamedTuple):
    points: int
    is_waiting: bool
    """It waits for a printed table that the box lacks."""


class ScorepadBoard(NamedTuple):
    grid: Grid
    """Its first column holds each genre's VP for an artist, and its first rows are the genres'."""
    genres: int
    totals: tuple[Total, ...]


class _Pad(NamedTuple):
    game: AnyGame
    rows: list[cells.PadRow]
    cells: dict[At, cells.Cell]
    scores: list[Score]
    doubts: list[str]


def _pad_of(game: AnyGame) -> _Pad:
    table = game.table
    sheet = sheet_of(table)
    scores = tally(sheet, table.box)
    rows = cells.pad_rows(table, sheet, scores)
    by_place = {
        (number, column): cell for number, row in enumerate(rows) for column, cell in enumerate(row.cells, 1) if cell
    }
    return _Pad(game, rows, by_place, scores, list(doubts(sheet)))


class ScorepadPlace(GridPlace):
    NAME = "scorepad"
    HEADING = "scorepad"
    FIRST_PLAYER_COLUMN = 2

    def __init__(self, device: Device, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._last_pad = _pad_of(self.game)
        self.is_done = self.game.setup.depth == "full" or self.table.state.finished

    @property
    def _pad(self) -> _Pad:
        """A row that is added or taken out does not move the cursor to another cell."""
        if self._last_pad.game is not self.game:
            at_cursor = self._last_pad.cells.get(self.cursor)
            self._last_pad = _pad_of(self.game)
            for at, cell in self._last_pad.cells.items():
                if at_cursor and cell.start == at_cursor.start:
                    self.cursor = at
        return self._last_pad

    def _is_blank(self, at: At) -> bool:
        cell = self._pad.cells[at]
        return not cell.points and not cell.facts

    def opened(self) -> Task[None]:
        blank = [at for at in self.open_cells() if self._is_blank(at) and at[1] != _WORTH_COLUMN]
        if self.table.state.pad and blank:
            self.cursor = blank[0]
        self._say_doubts()
        return self._ask_lacking()

    def headings(self) -> tuple[str, ...]:
        return "VP each", *self.game.setup.players

    def rows(self) -> tuple[Row, ...]:
        return tuple(
            Row(row.label, tuple(Cell(cell.points, cell.facts) if cell else None for cell in row.cells))
            for row in self._pad.rows
        )

    def board(self) -> ScorepadBoard:
        totals = tuple(Total(score.total, bool(score.lacking)) for score in self._pad.scores)
        return ScorepadBoard(self.grid(), len(self.game.setup.genres), totals)

    def game_commands(self) -> list[Offer]:
        return [*super().game_commands(), Offer("scores", "Winner", self._reveal)]

    def resting(self) -> Asking:
        offers = [Offer("winner", "Winner!", self._reveal), Offer("objective", "End objective", self._add_objective)]
        if not self.is_done:
            cell = self._pad.cells[self.cursor]
            offers.insert(0, Offer("next", "Next", self._pass_over))
            return Asking(cell.prompt, offers, "cell", default="next", takes=Takes.NUMBER, hint=cell.hint)
        if self._lacking():
            return Asking("Totals with a ? wait for a printed table", offers, "lacking", default="winner")
        if self.seat is not None and (others := self._yet_to_begin()):
            return Asking(f"Your column is done. Waiting for {listed(others)}", offers, "waiting")
        return Asking("All filled in", offers, "done", default="winner")

    def _yet_to_begin(self) -> list[str]:
        begun = {at[1] - self.FIRST_PLAYER_COLUMN for at in self._pad.cells if not self._is_blank(at)}
        return [name for seat, name in enumerate(self.game.setup.players) if seat not in begun and seat != self.seat]

    def cell_line(self, game: AnyGame, at: At, typed: str) -> str:
        pad = self._pad if game is self.game else _pad_of(game)
        return str(pad.cells[at].write(typed))

    def write(self, text: str, *, moves_on: bool) -> Task[None]:
        yield from super().write(text, moves_on=moves_on)
        yield from self._ask_lacking()

    def booked(self, game: AnyGame) -> None:
        self._say_doubts(LabelledReceipt(Span(""), summarize(game.entered[-1:])))

    def _pass_over(self) -> None:
        self._say_doubts()
        self.advance()

    def advance(self) -> None:
        """A player's own device passes over a genre's VP that somebody has given already."""
        ahead = [at for at in self.open_cells() if at > self.cursor]
        if self.seat is not None:
            ahead = [at for at in ahead if at[1] != _WORTH_COLUMN or self._is_blank(at)]
        if ahead:
            self.cursor = ahead[0]
        self.is_done = not ahead

    def _say_doubts(self, *first: LabelledReceipt) -> None:
        spans = [Span(f"⚠ {doubt} ", "warning") for doubt in self._pad.doubts]
        spans += [Span(f"{clash} ", "quiet") for score in self._pad.scores for clash in score.clashes]
        if spans:
            self.say(*first, line(*spans))
        else:
            self.say(*first)

    def stepped(self, report: ChangeReport) -> None:
        """The cursor goes to the cell that an undo has emptied."""
        lines = [receipt.line for receipt in (*report.removed, *report.added)]
        for at in self.open_cells():
            if any(each.startswith(self._pad.cells[at].start) for each in lines):
                self.cursor, self.is_done = at, False

    def _lacking(self) -> list[str]:
        """The box rows that the totals wait for."""
        return [missing.key for score in self._pad.scores for missing in score.lacking if missing.game]

    def _ask_lacking(self) -> Task[None]:
        while lacking := self._lacking():
            with suppress(AnsweredElsewhere):
                yield from ask_box(self, lacking[0])
            self._say_doubts()

    def _add_objective(self) -> Task[None]:
        yield from self.enter_guided(lambda: forms.fill(self.table, moves.DECLARE(type="end")))
        counts = [at for at in self.open_cells() if self._pad.cells[at].is_count]
        if counts:
            last_row = counts[-1][0]
            self.cursor, self.is_done = min(at for at in counts if at[0] == last_row), False

    def _reveal(self) -> Task[None]:
        """Asks whatever the winner still depends on, and then reveals it."""
        while tie := (yield from with_box_answers(self, self._open_tie)):
            name = next((each for each in tie.lacking if each == self.author.player), tie.lacking[0])
            fact = yield from ask(partial(self._tie_question, tie, name))
            yield from self.enter(Entry(str(moves.SCORE(name, row=tie.breaker.fact, value=str(fact))), None))
        if not self.table.state.finished:
            yield from self.commit(lambda game: game.enter(["finish"]), self.seen)
        self.is_done = True
        self.device.open(ScoresPlace(self.device, self.shared, reveals=True))

    def _open_tie(self) -> TieNeeds | None:
        try:
            settled_verdict(self.table)
        except TieNeeds as tie:
            return tie
        return None

    def _tie_question(self, tie: TieNeeds, name: str) -> Flow[int]:
        """One player's fact at a time, so that each answer is booked as it is given."""
        now = self._open_tie()
        if now is None or now.breaker != tie.breaker or name not in now.lacking:
            raise NoLongerFits("The tie-break no longer needs it.")
        question = pickers.ask(Number(), f"Tie-break: {name}'s {tie.breaker.label}?")
        return with_detail([f"A tie for first place: {', '.join(tie.tied)}."], question)
