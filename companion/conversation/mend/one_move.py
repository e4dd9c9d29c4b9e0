"""Changing or inserting one earlier move, on the table as it was then."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.conversation.asking import Asking, Offer
from companion.conversation.mend.log_entries import TableBoard, table_board
from companion.conversation.mend.mending import MOVE_CHANGED, mend, on_same_moves
from companion.conversation.messages import line, remark
from companion.conversation.page import Draft, Headline, Revision
from companion.conversation.play.game_place import MoveInput
from companion.conversation.play.moves_place import EveryQuestion, MovesPlace
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task
from companion.core.blocks import Span
from companion.core.corrections import SET
from companion.core.game import Operation
from companion.core.moves import Move
from companion.core.table import AnyTable
from companion.forms import move_form
from companion.forms.correcting import correct_instead
from companion.forms.menus import AnyMove, Guided, Menu
from companion.forms.steps import Step

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice


class MendPlace(MovesPlace):
    NAME = "mend"

    def __init__(self, device: BaseDevice, shared: SharedGame, number: int, *, insert: bool = False) -> None:
        super().__init__(device, shared)
        self._number, self._is_insertion = number, insert
        self._opened_on = shared.game
        self._receipt = shared.game.replay.receipts[number - 1]

    @property
    def table(self) -> AnyTable:
        return self.game.table_before(min(self._number, len(self.game.lines) + 1))

    def opened(self) -> Task[None]:
        if not self._is_insertion:
            self.say(line(Span(f"{self._number:>3} ", "quiet"), self._receipt.sentence))
            yield from self._open_form()

    def follow_game(self) -> None:
        if self.game.lines[: self._number] == self._opened_on.lines[: self._number]:
            super().follow_game()
        else:
            self.tasks.drop_all()
            self.device.announce(remark(MOVE_CHANGED, "warning"))
            self.leave()

    def headline(self) -> Headline:
        doing = "Insert before" if self._is_insertion else "Change"
        return Headline(f"{doing} move {self._number} · the table as it was", self.tags(), "past")

    def board(self) -> TableBoard:
        return table_board(self.game, self.table, self._number - 1)

    def game_commands(self) -> list[Offer]:
        return []

    def menu(self, seat: int | None) -> Menu | None:
        """For an insertion, the moves that the whole table was offered at the time."""
        if not (self._is_insertion and self.game.setup.depth == "full"):
            return None
        menu = self.info.menus().what_now(self.table, EveryQuestion())
        moves = [option for option in menu.options if isinstance(option.value, Move | Guided | AnyMove)]
        return Step(f"Which move was left out? {menu.prompt}", moves, default=-1)

    def resting(self) -> Asking:
        if menu := self.menu(None):
            return self.asking_menu(menu, self.info.menus().EXAMPLE_CORRECTION)
        if self._is_insertion:
            offers = [Offer("pick", "Pick a move", self.any_move)]
        else:
            offers = [
                Offer("form", "Its form", self._open_form),
                Offer("another", "Another move", self.any_move),
                Offer("text", "Edit its text", self._edit_text, needs_laptop=True),
            ]
        return Asking("What should the move be?", offers, "what instead")

    def _open_form(self) -> Task[None]:
        """A correction's own form is in the notation's words, which a phone is spared."""
        if move := self._receipt.move:
            form = correct_instead if move.verb is SET and self.device.IS_PHONE else move_form.amend
            yield from self.enter_guided(lambda: form(self.table, move))

    def _edit_text(self) -> None:
        self.draft = Draft(self._receipt.line, "to edit")

    def operation(self, entry: MoveInput) -> Operation:
        return on_same_moves(
            self._opened_on,
            self._number,
            lambda game: game.edit(self._number, entry.text, insert=self._is_insertion, prefix=entry.is_typed),
        )

    def revision_for(self, entry: MoveInput) -> Revision | None:
        """Later moves do not change the table as it was, and `operation` checks the earlier ones."""
        return None

    def book(self, entry: MoveInput) -> Task[None]:
        if not entry.is_typed:
            self.tasks.hold("")
        if (yield from mend(self, self.operation(entry))):
            self.leave()
