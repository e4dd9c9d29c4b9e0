"""Fest Season's scorepad: a column for each player, a row for each genre and category."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.box.answers import AnsweredElsewhere, ask_box
from companion.conversation.mend.reports import ChangeReport
from companion.conversation.messages import NOT_BOOKED, line
from companion.conversation.page import Choice, Figure, Question
from companion.conversation.play.grid_place import GridPlace
from companion.conversation.play.previews import still_waiting
from companion.conversation.score.reveal import Reveal
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task, Withdrawn, ask, confirm_or_withdraw
from companion.core.blocks import At, Grid, GridCell, GridRow, LabelledReceipt, Span
from companion.core.game import AnyGame
from companion.core.plans import QuestionsAhead
from companion.core.receipts import summarize
from companion.core.text.english import listed
from companion.fest import moves
from companion.fest.finishing import Blank, gaps
from companion.fest.forms import cells
from companion.fest.pages.last_checks import LastChecks
from companion.fest.pages.tie_break import TieBreak
from companion.fest.scorepad import pad_conflicts, sheet_of
from companion.fest.scoring import CATEGORIES, Score, tally
from companion.forms import move_form
from companion.forms.steps import Option, Takes, choose
from companion.games import announced_result

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice

_WORTH_COLUMN = 1


class Total(NamedTuple):
    points: int
    is_waiting: bool
    """It waits for a printed table that the box lacks."""


class Progress(NamedTuple):
    filled: int
    cells: int
    is_finished: bool


class ScorepadBoard(NamedTuple):
    grid: Grid
    """Its first column holds each genre's VP for an artist, and its first rows are the genres'."""
    genres: int
    totals: tuple[Total, ...]
    """Empty while they are kept for the reveal."""
    progress: tuple[Progress, ...]
    """By seat."""
    first_player_column: int = _WORTH_COLUMN + 1


class _Pad(NamedTuple):
    game: AnyGame
    rows: list[cells.PadRow]
    cells: dict[At, cells.Cell]
    scores: list[Score]
    doubts: list[str]
    blanks: set[At]
    """The players' cells that have yet to be filled. Those that `finish` has counted as 0 are not among them."""


def _pad_of(game: AnyGame) -> _Pad:
    table = game.table
    sheet = sheet_of(table)
    scores = tally(sheet, table.box)
    rows = cells.pad_rows(table, sheet, scores)
    by_place = {
        (number, column): cell for number, row in enumerate(rows) for column, cell in enumerate(row.cells, 1) if cell
    }
    missing = set(gaps(table).blanks)
    empty = {at for at, cell in by_place.items() if cell.blank in missing}
    return _Pad(game, rows, by_place, scores, pad_conflicts(table), empty)


def _grid_cell(cell: cells.Cell) -> GridCell:
    in_full, *shorter = cell.facts or ("",)
    return GridCell(cell.points, in_full, shorter_facts=tuple(shorter))


def has_scoring_begun(game: AnyGame) -> bool:
    """Return whether the table has begun to fill in the scorepad. It may give up its tracker before the last turn."""
    state = game.table.state
    if state.phase == "over":
        return bool(state.finished or state.pad or state.worth)
    verbs = ["score", "worth", "finish"]
    if game.setup.depth != "full":
        verbs += ["objective", "count"]
    return any(receipt.move and receipt.move.verb.name in verbs for receipt in game.replay.receipts[-1:])


class ScorepadPlace(GridPlace):
    NAME = "scorepad"
    HEADING = "scorepad"
    FIRST_PLAYER_COLUMN = _WORTH_COLUMN + 1
    COUNTS_FROM_CELL = False
    IS_A_JOB = True
    HAS_NEWS_FOR_PHONES = False
    CAN_FORCE = True

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._last_pad = _pad_of(self.game)
        self._tie_break = TieBreak(self, self._start_reveal)
        self._last_checks = LastChecks(self)
        self._arrived_at = ("", "")
        """The cursor's cell, and what it held when the cursor came to it."""

    def closed(self) -> None:
        self.tasks.drop_all()
        self._tie_break.close()
        super().closed()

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
        return not self._pad.cells[at].points if at[1] == _WORTH_COLUMN else at in self._pad.blanks

    def _blank_cells(self) -> list[At]:
        """Those that this device has yet to fill, in order. A genre's VP counts only before one of them."""
        blank = [at for at in self.open_cells() if self._is_blank(at)]
        rows = {row for row, column in blank if column != _WORTH_COLUMN}
        return sorted((at for at in blank if at[0] in rows), key=self._in_column_order)

    def _in_column_order(self, at: At) -> tuple[int, At]:
        """A tablet is passed on once for each player. A genre's VP comes before the first column that lacks its row."""
        row, column = at
        if column == _WORTH_COLUMN:
            lacking = [each for each in self.open_cells() if each[0] == row and each != at and self._is_blank(each)]
            column = lacking[0][1] if lacking else column
        return column, at

    def opened(self) -> Task[None] | None:
        self.changed_hands()
        return None if self.device.only_watches else self._ask_lacking()

    def changed_hands(self) -> None:
        """The cursor goes to where the pad, or the seat's own column, was left off."""
        own = [at for at in self._blank_cells() if at[1] != _WORTH_COLUMN]
        self.cursor, self.is_done = (0, 1), self.game.setup.depth == "full" or self.table.state.finished
        if self.device.IS_PHONE:
            self.is_done = True
            self._go_to_a_blank()
        elif self.table.state.pad and own:
            self.cursor = min(own)
        self._say_doubts()

    def follow_game(self) -> None:
        super().follow_game()
        if self.device.IS_PHONE and self.is_done and not self.tasks.form:
            self._go_to_a_blank()

    def _go_to_a_blank(self) -> None:
        """A phone is not done while it has one: skipped, emptied by an undo, or added with an end objective."""
        if blank := self._blank_cells():
            self.cursor, self.is_done = blank[0], False

    def headings(self) -> tuple[str, ...]:
        return "VP each", *self.game.setup.players

    def rows(self) -> tuple[GridRow, ...]:
        return tuple(
            GridRow(row.label, tuple(_grid_cell(cell) if cell else None for cell in row.cells))
            for row in self._pad.rows
        )

    def board(self) -> ScorepadBoard:
        totals = tuple(Total(score.total, bool(score.lacking)) for score in self._pad.scores)
        progress = tuple(map(self._progress, self.table.seats))
        return ScorepadBoard(self.grid(), len(self.game.setup.genres), () if self.hides_totals else totals, progress)

    def _progress(self, seat: int) -> Progress:
        column = [at for at, cell in self._pad.cells.items() if cell.blank and cell.blank.seat == seat]
        filled = [at for at in column if not self._is_blank(at)]
        return Progress(len(filled), len(column), filled == column or bool(announced_result(self.game)))

    def cue(self, player: str) -> str:
        """Call a player back from another page for a tie-break, or while their column has empty cells."""
        if self.device.places[-1] is self or player not in self.players:
            return ""
        if self._tie_break.is_asking(player):
            return "Your tie-break"
        return "" if self._progress(self.players.index(player)).is_finished else "Your scores"

    def game_commands(self) -> list[Choice]:
        return [*super().game_commands(), Choice("scores", "Winner", self._reveal)]

    def resting(self) -> Question:
        offers = [Choice("winner", "Winner!", self._reveal), Choice("objective", "End objective", self._add_objective)]
        if self.shared.has_secret_totals:
            offers.append(Choice("totals", "Hide totals" if self.shows_totals else "Show totals", self._switch_totals))
        if not self.is_done:
            cell = self._pad.cells[self.cursor]
            self._note_arrival(cell)
            offers.insert(0, Choice("next", "Next", self._pass_over))
            figure = Figure(cell.answer, is_sum=cell.is_sum, advice=cell.advice)
            if self.cursor[1] == _WORTH_COLUMN:
                figure = figure._replace(blank="")
            row = cell.blank.row if cell.blank and not cell.blank.is_count else "count"
            return Question(cell.prompt, offers, "cell", "next", Takes.NUMBER, hint=cell.hint, figure=figure, field=row)
        if self._lacking():
            return Question("The totals wait for a printed table", offers, "lacking", default="winner")
        if tied := self._tie_break.awaited:
            stand_in = Choice("winner", "Answer for them", self._reveal)
            return Question(f"A tie for first place! Waiting for {listed(tied)}", [stand_in], "tie")
        if self.seat is not None and not announced_result(self.game) and (others := self._yet_to_finish()):
            return Question(f"Your column is done. Waiting for {listed(others)}", offers, "waiting", waits_for=others)
        if empty := gaps(self.table).blanks:
            fill = Choice("fill", "Fill them in", self._go_to_first_blank)
            zeros = Choice("zeros", "All 0: show the winner", partial(self._reveal, empty))
            prompt = f"Empty cells: {len(empty)}. Are they all 0?"
            return Question(prompt, [zeros, fill, *offers], "blanks", default="fill")
        return Question("All filled in", offers, "done", default="winner")

    def _go_to_first_blank(self) -> None:
        if blank := [at for at in self.open_cells() if at in self._pad.blanks]:
            self.cursor, self.is_done = blank[0], False

    def _note_arrival(self, cell: cells.Cell) -> None:
        changed_by = self.shared.changed_by
        if self._arrived_at[0] != cell.start or (changed_by and changed_by.device is self.device):
            self._arrived_at = cell.start, cell.written

    def _switch_totals(self) -> None:
        """On this device alone. They are said too, since the part of the pad that has them may be out of view."""
        self.shows_totals = not self.shows_totals
        if not self.hides_totals:
            totals = [f"{score.name} {score.total}{'?' if score.lacking else ''}" for score in self._pad.scores]
            self.aside = (line(Span("Totals so far: ", "lead"), " · ".join(totals)),)
        else:
            self._say_doubts()  # in place of a message that may name a total

    def _yet_to_finish(self) -> tuple[str, ...]:
        """The other players whose columns are still being filled in."""
        others = [seat for seat in self.table.seats if seat != self.seat and not self._progress(seat).is_finished]
        return tuple(self.players[seat] for seat in others)

    def cell_line(self, game: AnyGame, at: At, typed: str) -> str:
        pad = self._pad if game is self.game else _pad_of(game)
        cell = pad.cells[at]
        is_as_the_books_say = game.setup.depth == "full" and not cell.written and typed == str(cell.answer)
        return "" if is_as_the_books_say else str(cell.write(typed))

    def write(self, text: str, *, moves_on: bool) -> Task[None]:
        given = self._pad.cells[self.cursor].points if self.cursor[1] == _WORTH_COLUMN else ""
        if self.device.IS_PHONE and given not in ("", text):
            question = f"It was given as {given} VP each. Make it {text} for everyone?"
            yield from confirm_or_withdraw(question, no=f"No, keep {given}")
        elif not self.is_done:
            text = yield from self._settle_with_others(text)
        yield from super().write(text, moves_on=moves_on)
        yield from self._ask_lacking()

    def _settle_with_others(self, text: str) -> Task[str]:
        """Ask what the cell should hold, if another device has written in it since the cursor came there."""
        cell = self._pad.cells[self.cursor]
        start, before = self._arrived_at
        if start != cell.start or before == cell.written or cell.answer is None or self.cursor[1] == _WORTH_COLUMN:
            return text
        options = [Option(f"Keep {cell.answer}", ""), Option(f"Replace it with {text}", text)]
        if text.isdecimal():
            options.append(Option(f"Add them: {cell.answer + int(text)}", str(cell.answer + int(text))))
        prompt = f"Somebody else has just written {cell.answer} here. What should it be?"
        chosen = yield from ask(partial(choose, prompt, options, -1, detail=[cell.prompt]), NOT_BOOKED)
        self._arrived_at = cell.start, cell.written
        if not chosen:
            self.advance()
            raise Withdrawn(NOT_BOOKED)
        return chosen

    def booked(self, game: AnyGame) -> None:
        self._say_doubts(LabelledReceipt(Span(""), summarize(game.entered[-1:])))

    def _pass_over(self) -> Task[None]:
        """On a phone an empty cell becomes a 0, so that the others can see how far the column has come."""
        if self.device.IS_PHONE and self._is_blank(self.cursor) and self.cursor[1] != _WORTH_COLUMN:
            yield from self.write("0", moves_on=True)
        else:
            self._say_doubts()
            self.advance()

    def advance(self) -> None:
        """A player's own device passes over a genre's VP that somebody has given, and a phone over all that is filled."""
        if self.device.IS_PHONE:
            here = self._in_column_order(self.cursor)
            ahead = [at for at in self._blank_cells() if self._in_column_order(at) > here]
        else:
            ahead = [at for at in self.open_cells() if at > self.cursor]
        if self.seat is not None:
            ahead = [at for at in ahead if at[1] != _WORTH_COLUMN or self._is_blank(at)]
        if ahead:
            self.cursor = ahead[0]
        self.is_done = not ahead

    def _say_doubts(self, *first: LabelledReceipt) -> None:
        own = [score for seat, score in enumerate(self._pad.scores) if self.seat in (None, seat)]
        spans = [Span(f"⚠ {doubt} ", "warning") for doubt in self._pad.doubts]
        spans += [Span(f"{clash} ", "quiet") for score in own for clash in score.clashes]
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
        return [missing.part for score in self._pad.scores for missing in score.lacking if missing.game]

    def _ask_lacking(self) -> Task[None]:
        while lacking := self._lacking():
            with suppress(AnsweredElsewhere):
                to_go = QuestionsAhead(tuple(dict.fromkeys(lacking)), 0, is_exact=False)
                yield from ask_box(self, lacking[0], waiting=still_waiting(to_go, ""))
            self._say_doubts()

    def _add_objective(self) -> Task[None]:
        yield from self.enter_guided(lambda: move_form.fill(self.table, moves.DECLARE(type="end")))
        counts = [at for at in self.open_cells() if (blank := self._pad.cells[at].blank) and blank.is_count]
        if counts:
            last_row = counts[-1][0]
            self.cursor, self.is_done = min(at for at in counts if at[0] == last_row), False

    def _reveal(self, zeros: Sequence[Blank] = ()) -> Task[None]:
        """While a tie-break waits on somebody's phone, asking for the winner is answering it for them."""
        stands_in = bool(self._tie_break.awaited)
        yield from self._last_checks.settle(zeros)
        yield from self._tie_break.settle(stands_in=stands_in)
        if self._tie_break.awaited:
            self.is_done = True

    def _start_reveal(self) -> Task[None]:
        if (yield from self._last_checks.settle()):  # a cell was cleared or changed during the tie-break
            yield from self._tie_break.settle()
            return
        if not announced_result(self.game):
            finish = replace(moves.FINISH(), forced=bool(gaps(self.table).conflicts))
            yield from self.commit(lambda game: game.enter([str(finish)]), self.seen)
        self.is_done = True
        self.shared.reveal = Reveal(len(CATEGORIES), self.shared.tell_all)
        self.gather_at("scores")
