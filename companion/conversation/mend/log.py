"""The log, which lists every move with its receipt, and the page on which one earlier move is changed or inserted."""

from functools import partial

from companion.conversation.mend.mending import MOVE_CHANGED, mend, on_same_moves
from companion.conversation.messages import line, remark
from companion.conversation.page import Choice, Controls, Draft, Headline, Pointed, Question, Revision, Typed
from companion.conversation.place import BaseDevice
from companion.conversation.play.board import log_entries, table_board, turn_headline
from companion.conversation.play.game_place import GamePlace, MoveInput
from companion.conversation.play.moves_place import AllQuestionsPassed, MovesPlace
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task
from companion.core.blocks import Art, Block, Item, Items, LabelledReceipt, Span
from companion.core.corrections import SET
from companion.core.errors import StaleChange, Unreadable
from companion.core.game import AnyGame, Operation
from companion.core.limits import clamp
from companion.core.moves import Move
from companion.core.receipts import Receipt, summarize
from companion.core.table import AnyTable
from companion.core.text.user_text import cited
from companion.forms import move_form
from companion.forms.correcting import correct_instead
from companion.forms.menus import AnyMove, Menu, RunFlow
from companion.forms.steps import Step, Takes


class LogPlace(GamePlace):
    NAME = "log"
    HEADING = "the log"
    CONTROLS = Controls(
        help="↑ and ↓ pick a move, [ and ] go by rounds, and a move's number jumps to it. Whatever you change, the later"
        " moves are kept and played again. ⚑ marks a move that no longer fits the rules: it still counts, so change"
        " it, or force it if the table did play it.",
        keys={
            "change": "c",
            "insert": "i",
            "table": "t",
            "notation": "w",
            "stands": "!",
            "earlier_round": "[",
            "later_round": "]",
        },
        hints={"move": "then Enter, to jump to it; ↑ ↓ pick a move; [ ] a round"},
    )

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        flagged = self.game.replay.flagged
        self._picked = flagged[0] if flagged else len(self.game.lines)
        self._shows_table = False
        self._shows_notation = False

    @property
    def number(self) -> int:
        """The number of the move under the cursor, counted from 1."""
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
            title = "The log" if self.device.IS_PHONE else super().headline().text
            return Headline(title, self.headline_aside(chapter), self.game_type.key)
        return Headline(
            f"After move {self.number} · {turn_headline(self._table_then()).text}", self.headline_aside(), "past"
        )

    def blocks(self) -> list[Block]:
        moves = Items(self.shared.cached(_log_items, self._shows_notation), max(0, self.number - 1), is_paged=True)
        return [Art(table_board(self.game, self._table_then(), self.number)), moves] if self._shows_table else [moves]

    def question(self) -> Question:
        if not self.game.lines:
            return Question("No moves yet", [Choice("back", "Back", self.leave)], default="back")
        receipt = self._receipt
        table_then = "The table at that move" if self.device.IS_PHONE else "The table then"
        other_wording = "Sentences" if self._shows_notation else "Notation"
        choices = [
            Choice("change", "Change", partial(self._open_mend, insert=False)),
            Choice("insert", "Insert before", partial(self._open_mend, insert=True)),
            Choice("delete", "Delete", self._delete),
            Choice("table", "The list" if self._shows_table else table_then, self._flip_table),
            Choice("notation", other_wording, self._flip_notation, needs_laptop=True),
        ]
        if self.number < len(self.game.lines):
            choices.append(Choice("rewind", "Undo back to here", self._rewind))
        if receipt.flags and receipt.move and not receipt.error:
            choices.append(Choice("stands", "Keep it as it is", self._let_stand))
        said = receipt.line if self._shows_notation else receipt.sentence
        return Question(f"Move {self.number}: {said}", choices, "move", default="change", takes=Takes.NUMBER)

    def game_commands(self) -> list[Choice]:
        return [
            *super().game_commands(),
            Choice("earlier_round", "Round before", self._to_earlier_chapter),
            Choice("later_round", "Next round", self._to_later_chapter),
        ]

    def pointed(self, reply: Pointed) -> None:
        self._go_to(reply.row + 1)

    def typed(self, reply: Typed) -> None:
        """Jump to a move by its number."""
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
        summary = summarize([receipt]).as_record()._replace(headlines=(), next_up=())  # the question names the move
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

    def _mend(self, change: Operation, prompt: str = "") -> Task[None]:
        self.brief_message = (remark(f"Move {self.number}: {self._receipt.sentence}", "strong"),)
        yield from mend(self, on_same_moves(self.game, self.number, change), prompt=prompt)

    def _delete(self) -> Task[None]:
        number = self.number
        return self._mend(lambda game: game.edit(number, None), "Delete this move?")

    def _let_stand(self) -> Task[None]:
        number, line = self.number, self._receipt.line
        return self._mend(lambda game: game.edit(number, line, force=True))

    def _rewind(self) -> Task[None]:
        number, lines = self.number, self.game.lines

        def rewound(game: AnyGame) -> AnyGame:
            if game.lines != lines:  # it would take along moves that nobody meant
                raise StaleChange(MOVE_CHANGED)
            return game.rewind(number)

        return self._mend(rewound, "Take back every move after this one?")


def _log_items(game: AnyGame, as_notation: bool) -> list[Item]:
    """Return an item for each move, with a heading where a round begins."""
    items, chapter, digits = [], "", len(str(len(game.lines)))
    for entry in log_entries(game):
        heading = "" if entry.receipt.chapter == chapter else entry.receipt.chapter
        chapter = heading or chapter
        items.append(entry.item(game.setup.players, digits, as_notation=as_notation)._replace(heading=heading))
    return items


class MendPlace(MovesPlace):
    """The page for editing an earlier move or inserting one before it. It shows the game as it was at that point."""

    NAME = "mend"
    CONTROLS = Controls(
        help="This is the table just before the move. Change its details, or type another move. You are then told how"
        " to move the pieces, and are asked first if a later move would no longer fit. Ctrl+Z takes it back.",
        keys={"pick": "1", "form": "1", "another": "2", "text": "3"},
        hints={"what instead": "or type the move"},
        typing="moves",
    )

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

    def reopen(self) -> None:
        """Close this page after a change of seats instead of reopening it, since its move may no longer exist."""
        self.device.places.remove(self)

    def follow_game(self) -> None:
        if self.game.lines[: self._number] == self._opened_on.lines[: self._number]:
            super().follow_game()
        else:
            self.tasks.drop_all()
            self.device.announce(remark(MOVE_CHANGED, "warning"))
            self.leave()

    def headline(self) -> Headline:
        title = f"Insert before move {self._number}" if self._is_insertion else f"Change move {self._number}"
        return Headline(f"{title} · the table as it was", self.headline_aside(), "past")

    def blocks(self) -> list[Block]:
        return [Art(table_board(self.game, self.table, self._number - 1))]

    def game_commands(self) -> list[Choice]:
        return []

    def menu(self, seat: int | None) -> Menu | None:
        """Return the menu of moves that were available at that point, or None unless inserting into a whole game."""
        if not (self._is_insertion and self.game.setup.depth == "full"):
            return None
        menu = self.game_type.menus().what_now(self.table, AllQuestionsPassed())
        moves = [option for option in menu.options if isinstance(option.value, Move | RunFlow | AnyMove)]
        return Step(f"Which move was left out? {menu.prompt}", moves, default=-1, id="left out")

    def question(self) -> Question:
        if menu := self.menu(None):
            return self.menu_question(menu, self.game_type.menus().EXAMPLE_CORRECTION)
        if self._is_insertion:
            choices = [Choice("pick", "Pick a move", self.any_move)]
        else:
            choices = [
                Choice("form", "Change what was entered", self._open_form),
                Choice("another", "It was another move", self.any_move),
                Choice("text", "Edit its text", self._edit_text, needs_laptop=True),
            ]
        return Question("What should the move be?", choices, "what instead")

    def _open_form(self) -> Task[None]:
        """Open the move's form, prefilled. On a phone, a `set` move gets the correction pickers, not notation."""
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
        """Return None (any revision will do): later moves do not matter, and `operation` checks earlier ones."""
        return None

    def book(self, entry: MoveInput) -> Task[None]:
        if not entry.is_typed:
            self.tasks.hold("")
        if not self._is_insertion and entry.text == self._receipt.line:
            self.leave()  # nothing was changed, so there is nothing to save or to undo
        elif (yield from mend(self, self.operation(entry))):
            self.leave()
