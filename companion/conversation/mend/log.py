"""Every move as a sentence, with its receipt and the way to mend it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.mend.log_entries import LogEntry, TableBoard, log_entries, table_board, turn_headline
from companion.conversation.mend.mending import MOVE_CHANGED, mend, on_same_moves
from companion.conversation.mend.one_move import MendPlace
from companion.conversation.messages import remark
from companion.conversation.page import Headline, Pointed, Typed
from companion.conversation.play.game_place import GamePlace
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task
from companion.core.blocks import LabelledReceipt, Span
from companion.core.errors import Overtaken, Unreadable
from companion.core.game import AnyGame, Operation
from companion.core.limits import clamp
from companion.core.receipts import Receipt, summarize
from companion.core.table import AnyTable
from companion.core.text.user_text import cited
from companion.forms.steps import Takes

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice


class LogBoard(NamedTuple):
    entries: tuple[LogEntry, ...]
    """The same object for as long as the moves stay the same."""
    number: int
    """The move that is picked, from 1. `Pointed` takes such a number as its row."""
    shows_notation: bool
    table_then: TableBoard | None
    """The table after that move, while it is shown in place of the list."""


class LogPlace(GamePlace):
    NAME = "log"
    HEADING = "the log"

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        flagged = self.game.replay.flagged
        self._picked = flagged[0] if flagged else len(self.game.lines)
        self._shows_table = False
        self._shows_notation = False
        self._listed = self.game, log_entries(self.game)

    @property
    def number(self) -> int:
        return min(max(self._picked, 1), len(self.game.lines))

    @property
    def _receipt(self) -> Receipt:
        return self.game.replay.receipts[self.number - 1]

    def _table_then(self) -> AnyTable:
        return self.game.table_before(self.number + 1)

    def opened(self) -> None:
        self._go_to(self.number)

    def headline(self) -> Headline:
        if not self._shows_table:
            chapter = self._receipt.chapter if self.game.lines else ""
            return super().headline()._replace(aside=self.tags(chapter))
        return Headline(f"After move {self.number} · {turn_headline(self._table_then()).text}", self.tags(), "past")

    def board(self) -> LogBoard:
        if self._listed[0] is not self.game:
            self._listed = self.game, log_entries(self.game)
        then = table_board(self.game, self._table_then(), self.number) if self._shows_table else None
        return LogBoard(self._listed[1], self.number, self._shows_notation, then)

    def resting(self) -> Asking:
        if not self.game.lines:
            return Asking("No moves yet", [Offer("back", "Back", self.leave)], default="back")
        receipt = self._receipt
        table_then = "The table at that move" if self.device.IS_PHONE else "Table then"
        offers = [
            Offer("change", "Change", partial(self._open_mend, insert=False)),
            Offer("insert", "Insert before", partial(self._open_mend, insert=True)),
            Offer("delete", "Delete", self._delete),
            Offer("table", "The list" if self._shows_table else table_then, self._flip_table),
            Offer(
                "notation", "Sentences" if self._shows_notation else "Notation", self._flip_notation, needs_laptop=True
            ),
        ]
        if self.number < len(self.game.lines):
            offers.append(Offer("rewind", "Undo back to here", self._rewind))
        if receipt.flags and receipt.move and not receipt.error:
            offers.append(Offer("stands", "It stands", self._let_stand))
        said = receipt.line if self._shows_notation else receipt.sentence
        return Asking(f"Move {self.number}: {said}", offers, "move", default="change", takes=Takes.NUMBER)

    def game_commands(self) -> list[Offer]:
        return [
            *super().game_commands(),
            Offer("earlier_round", "Round before", self._to_earlier_chapter),
            Offer("later_round", "Next round", self._to_later_chapter),
        ]

    def pointed(self, reply: Pointed) -> None:
        self._go_to(reply.row)

    def typed(self, reply: Typed) -> None:
        """Jumps to a move by its number."""
        text, count = reply.text.strip(), len(self.game.lines)
        if text not in map(str, range(1, count + 1)):
            raise Unreadable(f"There is no move {cited(text)}: they are numbered from 1 to {count}.")
        self._go_to(int(text))

    def _go_to(self, number: int) -> None:
        if not self.game.lines:
            return
        self._picked = clamp(number, 1, len(self.game.lines))
        receipt = self._receipt
        flags = [remark(f"⚑ {flag}", "bad") for flag in receipt.flags]
        if receipt.error or not receipt.move:
            self.say(*flags, remark("It does nothing.", "quiet"))
            return
        summary = summarize([receipt])._replace(headlines=(), next_up=())  # the question names the move
        warnings = tuple(warning for warning in summary.warnings if warning not in receipt.flags)
        self.say(*flags, LabelledReceipt(Span(""), summary._replace(warnings=warnings)))

    def _chapter_starts(self) -> list[int]:
        chapters = [receipt.chapter for receipt in self.game.replay.receipts]
        return [index + 1 for index, chapter in enumerate(chapters) if index == 0 or chapter != chapters[index - 1]]

    def _to_earlier_chapter(self) -> None:
        self._go_to(max((start for start in self._chapter_starts() if start < self.number), default=1))

    def _to_later_chapter(self) -> None:
        later = [start for start in self._chapter_starts() if start > self.number]
        self._go_to(min(later, default=len(self.game.lines)))

    def _flip_table(self) -> None:
        self._shows_table = not self._shows_table

    def _flip_notation(self) -> None:
        self._shows_notation = not self._shows_notation

    def _open_mend(self, *, insert: bool) -> None:
        self.device.open(MendPlace(self.device, self.shared, self.number, insert=insert))

    def _mend(self, change: Operation) -> Task[None]:
        self.aside = (remark(f"Move {self.number}: {self._receipt.sentence}", "strong"),)
        yield from mend(self, on_same_moves(self.game, self.number, change))

    def _delete(self) -> Task[None]:
        number = self.number
        return self._mend(lambda game: game.edit(number, None))

    def _let_stand(self) -> Task[None]:
        number, line = self.number, self._receipt.line
        return self._mend(lambda game: game.edit(number, line, force=True))

    def _rewind(self) -> Task[None]:
        number, lines = self.number, self.game.lines

        def rewound(game: AnyGame) -> AnyGame:
            if game.lines != lines:  # it would take along moves that nobody meant
                raise Overtaken(MOVE_CHANGED)
            return game.rewind(number)

        return self._mend(rewound)
