"""Fest Season's scorepad: a column for each player, a row for each genre and category."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.kinds.asking import Asking, Offer
from companion.conversation.kinds.grid_place import Cell, Grid, GridPlace, Row
from companion.conversation.messages import LabelledReceipt, Span, line, remark
from companion.conversation.page import Figure
from companion.conversation.pasting import At
from companion.conversation.reports import ChangeReport
from companion.conversation.reveal import Reveal
from companion.conversation.shared_game import SharedGame
from companion.conversation.tasks.box_answers import AnsweredElsewhere, ask_box, with_box_answers
from companion.conversation.tasks.confirming import confirm_or_withdraw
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
from companion.fest.scoring import CATEGORIES, Score, doubts, tally
from companion.guide import forms, pickers
from companion.guide.steps import Flow, Takes, with_detail

if TYPE_CHECKING:
    from companion.conversation.device import Device

_WORTH_COLUMN = 1


class Total(NamedTuple):
    points: int
    is_waiting: bool
    """It waits for a printed table that the box lacks."""


class Progress(NamedTuple):
    filled: int
    cells: int
    is_finished: bool
    """The column's last cell is filled, whatever was passed over on the way."""


class ScorepadBoard(NamedTuple):
    grid: Grid
    """Its first column holds each genre's VP for an artist, and its first rows are the genres'."""
    genres: int
    totals: tuple[Total, ...]
    """Empty while they are kept for the reveal, as they are where the table has phones."""
    progress: tuple[Progress, ...]
    """By seat."""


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
    COUNTS_FROM_CELL = False
    IS_A_JOB = True
    HAS_NEWS_FOR_PHONES = False

    def __init__(self, device: Device, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._last_pad = _pad_of(self.game)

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
        self.changed_hands()
        return self._ask_lacking()

    def changed_hands(self) -> None:
        """The cursor goes to where the pad, or the seat's own column, was left off."""
        blank = [at for at in self.open_cells() if self._is_blank(at)]
        own = [at for at in blank if at[1] != _WORTH_COLUMN]
        self.cursor, self.is_done = (0, 1), self.game.setup.depth == "full" or self.table.state.finished
        if self.device.IS_PHONE and own:
            self.cursor = min(at for at in blank if at[0] == own[0][0])
        elif self.device.IS_PHONE:
            self.is_done = True
        elif self.table.state.pad and own:
            self.cursor = own[0]
        self._say_doubts()

    def follow_game(self) -> None:
        """An end objective that someone else has added gives a finished column one more cell."""
        super().follow_game()
        if self.is_done and self.seat is not None and not self.form:
            counts = [at for at in self.open_cells() if self._pad.cells[at].is_count and self._is_blank(at)]
            if counts and self.device.IS_PHONE and not self.table.state.finished:
                self.cursor, self.is_done = counts[0], False

    def headings(self) -> tuple[str, ...]:
        return "VP each", *self.game.setup.players

    def rows(self) -> tuple[Row, ...]:
        return tuple(
            Row(row.label, tuple(Cell(cell.points, cell.facts) if cell else None for cell in row.cells))
            for row in self._pad.rows
        )

    def board(self) -> ScorepadBoard:
        totals = tuple(Total(score.total, bool(score.lacking)) for score in self._pad.scores)
        are_hidden = self.device.evening.gathering.phones and not self.table.state.finished
        progress = tuple(map(self._progress, self.table.seats))
        return ScorepadBoard(self.grid(), len(self.game.setup.genres), () if are_hidden else totals, progress)

    def _progress(self, seat: int) -> Progress:
        filled = [not self._is_blank(at) for at in self._pad.cells if at[1] == self.FIRST_PLAYER_COLUMN + seat]
        return Progress(filled.count(True), len(filled), filled[-1])

    def game_commands(self) -> list[Offer]:
        return [*super().game_commands(), Offer("scores", "Winner", self._reveal)]

    def resting(self) -> Asking:
        offers = [Offer("winner", "Winner!", self._reveal), Offer("objective", "End objective", self._add_objective)]
        if not self.is_done:
            cell = self._pad.cells[self.cursor]
            offers.insert(0, Offer("next", "Next", self._pass_over))
            figure = Figure(cell.answer, is_sum=cell.is_sum, advice=cell.advice)
            if self.cursor[1] == _WORTH_COLUMN:
                figure = figure._replace(blank="")
            return Asking(cell.prompt, offers, "cell", "next", Takes.NUMBER, hint=cell.hint, figure=figure)
        if self._lacking():
            return Asking("Totals with a ? wait for a printed table", offers, "lacking", default="winner")
        if self.seat is not None and (others := self._yet_to_finish()):
            return Asking(f"Your column is done. Waiting for {listed(others)}", offers, "waiting", waits_for=others)
        return Asking("All filled in", offers, "done", default="winner")

    def _yet_to_finish(self) -> tuple[str, ...]:
        """The other players whose columns are still being filled in."""
        others = [seat for seat in self.table.seats if seat != self.seat and not self._progress(seat).is_finished]
        return tuple(self.players[seat] for seat in others)

    def cell_line(self, game: AnyGame, at: At, typed: str) -> str:
        pad = self._pad if game is self.game else _pad_of(game)
        return str(pad.cells[at].write(typed))

    def write(self, text: str, *, moves_on: bool) -> Task[None]:
        yield from super().write(text, moves_on=moves_on)
        yield from self._ask_lacking()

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
        ahead = [at for at in self.open_cells() if at > self.cursor]
        if self.device.IS_PHONE:
            ahead = [at for at in ahead if self._is_blank(at)]
        elif self.seat is not None:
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
        """Asking a second time, while a tie-break waits on somebody's phone, is answering it for them."""
        is_being_asked = any(place.form for name in self.players for place in self._pads_of(name))
        unfinished = [self.players[seat] for seat in self.table.seats if not self._progress(seat).is_finished]
        if unfinished and self.device.evening.gathering.phones and not self.table.state.finished:
            detail = [f"Not finished: {listed(unfinished)}."]
            yield from confirm_or_withdraw("Reveal the winner all the same?", detail, no="No, wait")
        yield from self._settle_and_reveal(stands_in=is_being_asked)

    def _settle_and_reveal(self, *, stands_in: bool) -> Task[None]:
        """Asks whatever the winner still depends on. Whoever gives the last answer starts the reveal for everyone.

        The tied are asked on their own phones. With `stands_in` they are asked here as well.
        """
        while tie := (yield from with_box_answers(self, self._open_tie)):
            on_phones = self._call_on(tie)
            here = [name for name in tie.lacking if stands_in or name not in on_phones]
            if not here:
                self.say(remark(f"A tie for first place! The tie-break waits for {listed(on_phones)}.", "warning"))
                return
            yield from self._ask_tie(tie, next((name for name in here if name == self.device.player), here[0]))
        if not self.table.state.finished:
            yield from self.commit(lambda game: game.enter(["finish"]), self.seen)
        self.is_done = True
        self.shared.reveal = Reveal(len(CATEGORIES), self.shared.tell_all)
        self.gather_at("scores")

    def _pads_of(self, name: str) -> list[ScorepadPlace]:
        """The other phones on which this player has their own column in view."""
        phones = [phone for phone in self.device.evening.gathering.phones_of(name) if phone.player == name]
        places = [phone.places[-1] for phone in phones]
        return [place for place in places if isinstance(place, ScorepadPlace) and place is not self]

    def _call_on(self, tie: TieNeeds) -> list[str]:
        """Puts the tie-break to the other tied players who have phones, and returns their names."""
        others = [name for name in tie.lacking if name != self.device.player and self._pads_of(name)]
        for name in others:
            for place in self._pads_of(name):
                place.catch_up()
                if not place.form:
                    place.run(partial(place._answer_call, tie, name))
                place.device.changed()
        return others

    def _answer_call(self, tie: TieNeeds, name: str) -> Task[None]:
        self.say()
        yield from self._ask_tie(tie, name)
        yield from self._settle_and_reveal(stands_in=False)

    def _ask_tie(self, tie: TieNeeds, name: str) -> Task[None]:
        fact = yield from ask(partial(self._tie_question, tie, name))
        yield from self.enter(Entry(str(moves.SCORE(name, row=tie.breaker.fact, value=str(fact))), None))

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
