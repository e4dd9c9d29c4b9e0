"""A place where a game is changed. Entering a move is `enter`, from top to bottom."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from companion.conversation.box.answers import ask_box_then_go_on, learn_rows, offer_corrections
from companion.conversation.mend.reports import ChangeReport
from companion.conversation.messages import NOT_BOOKED, Advice, Message, line, remark, with_advice
from companion.conversation.page import Choice, Picked, Pointed, Revision
from companion.conversation.play import undoing
from companion.conversation.play.entry import MoveInput
from companion.conversation.play.file_place import FilePlace
from companion.conversation.play.previews import questions_first, still_waiting
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task, ask, confirm_or_withdraw
from companion.core.blocks import LabelledReceipt, Span
from companion.core.box import Box
from companion.core.errors import Ambiguous, CompanionError, Missing, Refused, Unreadable
from companion.core.game import AnyGame, Operation
from companion.core.moves import Move
from companion.core.notation import parse_move, split_moves
from companion.core.plans import QuestionsAhead, look_ahead
from companion.core.receipts import summarize
from companion.forms.move_form import Unfinished, amend, fill, which_meaning
from companion.forms.steps import Flow
from companion.forms.teaching import Taught, TeachingLine

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice

_MOST_SURPRISES = 3


class GamePlace(FilePlace):
    CAN_FORCE = False
    """Whether a refused move is offered to be forced."""

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._users_box: Box | None = None

    def follow_game(self) -> None:
        """A corrected box is offered once each time that the device comes to the game, and whenever the box changes."""
        super().follow_game()
        if self.IS_A_JOB and not (self.tasks.form or self.device.only_watches):
            with suppress(Unreadable):
                if (users_box := self.shared.file.lender) is not self._users_box:
                    self._users_box = users_box
                    self.tasks.run(partial(offer_corrections, self))

    def commands(self) -> list[Choice]:
        return [
            *super().commands(),
            *self.game_commands(),
            *self._details_command(),
            Choice(
                "recap",
                "Recap",
                partial(self.show, "recap"),
                "The race and the story so far, and keepsakes",
                needs_laptop=True,
            ),
            Choice(
                "save_elsewhere",
                "Save elsewhere",
                self.save_elsewhere,
                "Go on with this game in another file",
                needs_laptop=True,
            ),
        ]

    def _details_command(self) -> list[Choice]:
        if self.NAME in ("details", "mend"):
            return []
        hint = "Rename a player or a genre; seats, colours, who has to leave; date, place and note"
        return [Choice("details", "Players and details", partial(self.show, "details"), hint)]

    def game_commands(self) -> list[Choice]:
        offers = [
            Choice("undo", "Undo", self.undo),
            Choice("redo", "Redo", self.redo),
            Choice("log", "Log", partial(self.show, "log")),
            Choice("box", "Box", self.open_box),
        ]
        return [offer for offer in offers if offer.id != self.NAME]

    def go_to_scoring(self) -> None:
        """Take the table to the final scoring. Once the result is known, only this device goes, to look or to correct."""
        assert self.info.scoring
        if self.shared.result:
            self.show(self.info.scoring.place)
        else:
            self.gather_at(self.info.scoring.place)

    def open_box(self) -> Task[None] | None:
        self.show("box")
        return None

    # Entering a move.

    def operation(self, entry: MoveInput) -> Operation:
        """What entering lines does at this place."""
        return entry.enter

    def revision_for(self, entry: MoveInput) -> Revision | None:
        """The revision that the game must still have for an entry to be taken."""
        return entry.needs_revision(self.game)

    def enter(self, entry: MoveInput) -> Task[None]:
        """Books lines of moves, after asking whatever must be known first. It raises if they are not booked."""
        if not entry.text.strip():
            return
        entry, after = yield from self._settled(entry)
        if after.surprises:
            yield from self._confirm_surprises(after.surprises)
        elif self.shared.was_just_changed_by_other_than(self.device) and _repeats_last_move(after):
            done = f"A moment ago: {after.entered[0].sentence}."
            yield from confirm_or_withdraw("Book it a second time?", [done], no="No, that was the same")
        self._hand_back_on_failure(entry)
        yield from self.book(entry)

    def book(self, entry: MoveInput) -> Task[None]:
        """Saves an entry that has nothing left to ask, and gives its receipt."""
        game = yield from self.commit(self.operation(entry), self.revision_for(entry))
        self.tasks.hold("")
        self.say(LabelledReceipt(Span("✓", "good"), summarize(game.entered)))
        self.booked(game)

    def booked(self, game: AnyGame) -> None:
        """Called with the game that a new entry has made."""

    def _settled(self, entry: MoveInput) -> Task[tuple[MoveInput, AnyGame]]:
        """The entry once it has one meaning and the box has its values, and the game that it would make."""
        while True:
            try:
                after = self._would_make(entry, self.revision_for(entry))
            except Ambiguous as ambiguous:
                meant = yield from ask(partial(which_meaning, ambiguous), NOT_BOOKED)
                entry = entry.with_move(ambiguous.position, meant)
                continue
            except CompanionError as error:
                self._hand_back_on_failure(entry)
                if isinstance(error, Missing) and error.game:
                    waiting = still_waiting(self.ahead(entry, error), error.way_on)
                    yield from ask_box_then_go_on(self, error.part, waiting=waiting)
                    continue
                if isinstance(error, Refused) and error.rule:
                    self.ways_on, self.rule = self._ways_on(entry), (self.info.key, error.rule)
                raise
            unchecked = [key for receipt in after.entered for key in receipt.unchecked_keys]
            if not unchecked:
                return entry, after
            yield from ask_box_then_go_on(self, unchecked[0])

    def _would_make(self, entry: MoveInput, seen: Revision | None = None) -> AnyGame:
        """A move that has broken a rule already is refused at once, and not after the box's questions."""
        try:
            return self.shared.preview(self.operation(entry), seen=seen)
        except Missing as missing:
            if not missing.breaches:
                raise
            refusal = Refused.of(missing.breaches)
            refusal.move, refusal.line = missing.move, missing.line
            raise refusal from None

    def ahead(self, entry: MoveInput, missing: Missing) -> QuestionsAhead:
        """The questions that an entry waits for. Only the first is sure where it does not go at the game's end."""
        if self.operation(entry) == entry.enter:
            ahead = look_ahead(self.table, entry.text.split("\n"), self.shared.file.lender, prefix=entry.is_typed)
            if ahead.titles:
                return ahead
        return QuestionsAhead((self.game.box.schema.question(missing.part)[0],), 1, is_exact=False)

    def _hand_back_on_failure(self, entry: MoveInput) -> None:
        """Where moves are typed, a guided one that fails is handed back as text, so that its answers are not lost."""
        if self.TYPES_MOVES and "\n" not in entry.text:
            self.tasks.hold(entry.text)

    def _confirm_surprises(self, surprises: list[str]) -> Task[None]:
        """One gentle question about figures far outside what the game produces."""
        self.say()
        yield from confirm_or_withdraw(
            "Is that right?", surprises[:_MOST_SURPRISES], yes="Yes, book it", no="No, a slip", if_dropped=NOT_BOOKED
        )

    def enter_guided(self, start: Callable[[], Flow[str]]) -> Task[None]:
        """Asks a flow's questions, and enters the line that they come to."""
        began, part_of_game = self.seen, self._part_of_game()
        while True:
            try:
                text = yield from ask(partial(self.guided, start))
                break
            except Unfinished as unfinished:
                yield from ask_box_then_go_on(self, unfinished.part, unfinished.way_on)
                start = partial(self._fill_in, unfinished.so_far)
            except Taught as taught:
                yield from learn_rows(self, taught.rows)
                start = partial(self._fill_in, taught.so_far)
        if isinstance(text, TeachingLine) and text.rows:
            yield from learn_rows(self, text.rows)
        # A form outlives other people's moves. One that names nobody must not be carried into the next phase or round.
        seen = self.seen if self._part_of_game() == part_of_game else began
        yield from self.enter(MoveInput(str(text), seen))

    def guided(self, start: Callable[[], Flow[str]]) -> Flow[str]:
        """The flow as this place asks it."""
        return start()

    def _fill_in(self, move: Move) -> Flow[str]:
        return fill(self.table, move)

    def _part_of_game(self) -> tuple[str, str]:
        return self.table.state.phase, self.game.rules.chapter(self.table)

    # A refusal.

    def failed(self, error: CompanionError) -> None:
        super().failed(error)
        if self.TYPES_MOVES and isinstance(error, Refused) and error.breaches:
            self.say(*with_advice(self.message, Advice.FORCE))

    def _ways_on(self, refused: MoveInput) -> list[Choice]:
        if not self.CAN_FORCE:
            return []
        return [
            *self.own_ways_on(refused),
            Choice("rules", "Why? The rule"),
            Choice("force", "The table says otherwise: force it", partial(self.enter, refused.forced())),
            Choice("forget", "Forget it"),
        ]

    def own_ways_on(self, refused: MoveInput) -> list[Choice]:
        """Where the move cannot be edited as text, its form is opened again."""
        if not (self.device.IS_PHONE and self.TYPES_MOVES) or refused.is_typed or len(split_moves(refused.text)) > 1:
            return []
        change = partial(self.enter_guided, lambda: amend(self.table, parse_move(refused.text, self.table)))
        return [Choice("change", "Change it", change)]

    # Previews.

    def preview(self, text: str, *, is_typed: bool = False) -> Message | None:
        return None if is_typed else self.preview_entry(MoveInput(text, None))

    def preview_entry(self, entry: MoveInput) -> Message | None:
        if not entry.text.strip():
            return None
        try:
            after = self._would_make(entry)
        except Missing as missing:
            return questions_first(self.ahead(entry, missing))
        except Refused as refusal:
            return (line(Span("Not allowed  ", "bad"), refusal.message),)
        except CompanionError as error:
            return (remark(f"{error.message} {error.notation}", "quiet"),)
        return (LabelledReceipt(Span("Would be", "lead"), summarize(after.entered)),)

    # Undo and redo.

    def undo(self) -> Task[None]:
        if report := (yield from undoing.undo(self)):
            self.stepped(report)

    def redo(self) -> Task[None]:
        self.stepped((yield from undoing.redo(self)))

    def stepped(self, report: ChangeReport) -> None:
        """Called after an undo or a redo."""

    def interrupt_form(self, reply: Pointed | Picked) -> bool:
        if reply == Picked("redo"):
            self.aside = (line(Span("Finish what you have begun first.", "warning"), Advice.GO_BACK),)
            return False
        return super().interrupt_form(reply)


def _repeats_last_move(game: AnyGame) -> bool:
    """Return whether one player's move has been entered twice running, and would count twice."""
    if len(game.entered) != 1 or len(game.lines) < 2 or game.lines[-2] != game.lines[-1]:
        return False
    move = game.entered[0].move
    return bool(move and move.player and move.verb.name not in ("set", "score", "count"))
