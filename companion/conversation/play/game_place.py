"""The base class of places where moves are entered. Start reading at `GamePlace.enter`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from companion.conversation.box.answers import ask_box_then_go_on, offer_corrections, save_box_rows
from companion.conversation.mend.reports import ChangeReport
from companion.conversation.messages import NOT_BOOKED, Advice, Message, line, remark, with_advice
from companion.conversation.page import Choice, Picked, Pointed, Revision
from companion.conversation.play.file_place import FilePlace
from companion.conversation.play.undo import redo, undo
from companion.conversation.task import Task, ask, confirm_or_withdraw
from companion.core.blocks import LabelledReceipt, Span
from companion.core.box import Box
from companion.core.errors import Ambiguous, CompanionError, Missing, Refused, Unreadable
from companion.core.game import AnyGame, Operation
from companion.core.look_ahead import MoveAhead, look_ahead
from companion.core.moves import Move
from companion.core.notation import parse_head, parse_move, split_moves
from companion.core.receipts import Receipt, summarize
from companion.core.values import Reading
from companion.forms.box_cards import Need
from companion.forms.move_form import LineWithRows, MissingInForm, amend, fill, which_meaning
from companion.forms.steps import Flow
from companion.forms.teaching import RowsToSave

_MOST_SURPRISES = 3
_SAVE_AND_BOOK = "Save, and go on"


class MoveInput(NamedTuple):
    """Lines of moves that are about to be entered."""

    text: str
    seen: Revision | None
    """The game's revision when the user gave the input, or None if the moves are valid at any revision."""
    is_typed: bool = False
    """Whether the user typed the text, in which case words may be abbreviated."""
    needs_same_revision: bool = False
    """Whether any change since `seen` invalidates the moves, as when "+2" was added to a displayed value."""
    postponed: Move | None = None
    """A move that has to wait for what these moves give. It is kept as its player's plan."""

    @property
    def moves(self) -> list[list[str]]:
        """The text split into lines, and each line into its moves."""
        return [split_moves(line) for line in self.text.split("\n")]

    def enter(self, game: AnyGame) -> AnyGame:
        if self.postponed and self.postponed.player:
            game = game.keeping(self.postponed.player, str(self.postponed))
        return game.enter(self.text.split("\n"), prefix=self.is_typed)

    def with_move(self, position: int, meant: str) -> "MoveInput":
        """Return the input with the move at this position, counted from 0 across all lines, replaced by `meant`."""
        lines = self.moves
        for moves in lines:
            if 0 <= position < len(moves):
                moves[position] = meant
            position -= len(moves)
        return self._replace(text="\n".join(map("; ".join, lines)))

    def forced(self) -> "MoveInput":
        """Return a copy with "!" before every move, so that the moves are accepted even if they break a rule."""
        lines = ["; ".join(f"! {move.lstrip('! ')}" for move in moves) for moves in self.moves]
        return self._replace(text="\n".join(lines))


class GamePlace(FilePlace):
    """A place where moves can be entered, undone and redone."""

    CAN_FORCE = False
    """Whether the place offers to force a refused move."""
    _users_box: Box | None = None
    """The user's box as it was when its corrections were last offered here."""

    @property
    def _types_moves(self) -> bool:
        return self.CONTROLS.typing == "moves"

    def follow_game(self) -> None:
        """Report others' changes, and offer corrections from the user's box on arrival and whenever it changes."""
        super().follow_game()
        if self.IS_A_JOB and not (self.tasks.form or self.device.only_watches):
            with suppress(Unreadable):
                if (users_box := self.shared.file.lender) is not self._users_box:
                    self._users_box = users_box
                    self.tasks.run(partial(offer_corrections, self))

    def commands(self) -> list[Choice]:
        commands = [*super().commands(), *self.game_commands()]
        if self.NAME not in ("details", "mend"):
            hint = "Rename a player or a genre; seats, colours, who has to leave; date, place and note"
            commands.append(Choice("details", "Players and details", partial(self.show, "details"), hint))
        commands.append(Choice("share", "Share", partial(self.show, "share"), "The recap, BG Stats or the game's file"))
        lesson = partial(self.device.show, "lesson", game=self.game_type.key)
        commands.append(Choice("lesson", "How to play", lesson, "A lesson of five minutes"))
        if self.IS_A_JOB and self.shared.job.is_entered_during_play:
            set_up = partial(self.show, "table_setup")
            commands.append(Choice("table_setup", "Set up the table", set_up, "Where every piece starts"))
        if self.IS_A_JOB and self.shared.can_be_paused:
            is_suggested = self.shared.is_paused and not self.tasks.form
            commands += [
                Choice(
                    "pack_away",
                    "Pack away",
                    partial(self.show, "pack_away"),
                    "Stop for today: what to photograph and pack",
                ),
                Choice(
                    "put_back",
                    "Put pieces back",
                    self._put_back,
                    "Where every piece goes, after packing away",
                    is_suggested=is_suggested,
                ),
            ]
        if not self.device.IS_PHONE:
            commands += [
                Choice("recap", "Recap", partial(self.show, "recap"), "The race and the story so far"),
                Choice("save_elsewhere", "Save elsewhere", self.save_elsewhere, "Go on with this game in another file"),
            ]
        return commands

    def game_commands(self) -> list[Choice]:
        """Return the commands for the open game, by default Undo, Redo, Log and Box. Subclasses change the list."""
        commands = [
            Choice("undo", "Undo", self.undo),
            Choice("redo", "Redo", self.redo),
            Choice("log", "Log", partial(self.show, "log")),
            Choice("box", "Box", self.open_box),
        ]
        return [command for command in commands if command.id != self.NAME]

    def open_box(self) -> Task[None] | None:
        self.show("box")
        return None

    def _put_back(self) -> None:
        """Open "Put pieces back" on every device if the game was paused. During play, nobody else is disturbed."""
        if self.shared.is_paused:
            self.show_on_all_devices("put_back")
        else:
            self.show("put_back")

    def go_to_scoring(self) -> None:
        """Open the final scoring on every device or, if the game already has a result, on this device only."""
        assert self.game_type.scoring
        if self.shared.result:
            self.show(self.game_type.scoring.place)
        else:
            self.show_on_all_devices(self.game_type.scoring.place)

    # Entering a move.

    def enter(self, entry: MoveInput) -> Task[None]:
        """Validate and save the moves, after asking for any missing detail or confirmation. Raise on failure."""
        if not entry.text.strip():
            return
        entry, after = yield from self._ask_until_bookable(entry)
        if after.surprises:
            self.say()
            doubts = after.surprises[:_MOST_SURPRISES]
            yield from confirm_or_withdraw(
                "Is that right?", doubts, id="surprise", yes="Yes, enter it", no="No, a mistake", if_dropped=NOT_BOOKED
            )
        elif self.shared.was_just_changed_by_other_than(self.device) and _repeats_last_move(after):
            done = f"A moment ago: {after.entered[0].sentence}."
            yield from confirm_or_withdraw("Enter it a second time?", [done], id="repeat", no="No, that was the same")
        self._restore_input_on_failure(entry)
        yield from self.book(entry)

    def enter_line(self, move: Move | str, seen: Revision | None = None) -> Task[None]:
        """Enter a move that the app generated, rather than one the user typed. `seen` is as in `MoveInput`."""
        return self.enter(MoveInput(str(move), seen))

    def enter_guided(self, start: Callable[[], Flow[str]]) -> Task[None]:
        """Ask the questions of the flow that `start` creates, and enter the move that it returns."""
        began, stage = self.seen, self.stage
        while True:
            try:
                text = yield from ask(start)
                break
            except MissingInForm as unfinished:
                yield from ask_box_then_go_on(self, partial(_need_of_form, unfinished, self.game.box))
                start = partial(self._fill_in, unfinished.so_far)
            except RowsToSave as taught:
                yield from save_box_rows(self, taught.rows)
                start = partial(self._fill_in, taught.so_far)
        if isinstance(text, LineWithRows) and text.rows:
            yield from save_box_rows(self, text.rows)
        # A form outlives other people's moves. One that names nobody must not be carried into the next phase or round.
        yield from self.enter_line(text, self.seen if self.stage == stage else began)

    def enter_setup_card(self, move: Move) -> Task[None]:
        """Fill in and enter a card of the set-up. It is valid whatever the others play meanwhile."""
        yield from self.enter_line((yield from ask(partial(self._fill_in, move))))

    def operation(self, entry: MoveInput) -> Operation:
        """Return the function that applies `entry` to a game. By default it appends the moves."""
        return entry.enter

    def revision_for(self, entry: MoveInput) -> Revision | None:
        """Return the revision that the game must still have for the moves to be booked, or None if any will do.

        Moves that name their player need none, since the rules check them again. Others would go to whoever is next.
        """
        reading = Reading(self.game.table, prefix=True)
        all_name_a_player = all(parse_head(move, reading)[1] for moves in entry.moves for move in moves)
        return None if all_name_a_player and not entry.needs_same_revision else entry.seen

    def book(self, entry: MoveInput) -> Task[None]:
        """Save moves that have been validated and confirmed, and show their receipt."""
        game = yield from self.commit(self.operation(entry), self.revision_for(entry))
        self.tasks.hold("")
        self.say(LabelledReceipt(Span("✓", "good"), summarize(game.entered)))
        self.booked(game)

    def booked(self, game: AnyGame) -> None:
        """Hook called after moves are saved from this place. `game` includes them."""

    def _ask_until_bookable(self, entry: MoveInput) -> Task[tuple[MoveInput, AnyGame]]:
        """Ask about ambiguous moves and missing box values. Return the resolved input and the resulting game."""
        while True:
            try:
                after = self._game_after(entry, self.revision_for(entry))
            except Ambiguous as ambiguous:
                meant = yield from ask(partial(which_meaning, ambiguous), NOT_BOOKED)
                entry = entry.with_move(ambiguous.position, meant)
                continue
            except CompanionError as error:
                self._restore_input_on_failure(entry)
                if isinstance(error, Missing) and error.game:
                    yield from self._ask_box_for(entry)
                    continue
                if isinstance(error, Refused) and error.rule:
                    self.rule = (self.game_type.key, error.rule)
                    self.ways_on = self.ways_on_from(entry) if self.CAN_FORCE else ()
                raise
            if not any(receipt.unchecked_keys for receipt in after.entered):
                return entry, after
            yield from self._ask_box_for(entry)

    def _game_after(self, entry: MoveInput, seen: Revision | None = None) -> AnyGame:
        """Return the game after `entry`, unsaved. A broken rule is raised in preference to a missing box value."""
        try:
            return self.shared.preview(self.operation(entry), seen=seen)
        except Missing as missing:
            if not missing.breaches:
                raise
            refusal = Refused.of(missing.breaches)
            refusal.move, refusal.line = missing.move, missing.line
            raise refusal from None

    def _ask_box_for(self, entry: MoveInput) -> Task[None]:
        """Ask on one card for all the printed values that `entry` needs."""

        def needs(game: AnyGame) -> Need:
            try:
                if game.replay.missing:  # as a preview does, so that both meet the same missing value
                    game = game.with_needs_from(self.shared.file.lender)
                entered = self.operation(entry)(game).entered
            except Missing as missing:
                is_asked = missing.game and not missing.breaches
                return Need(missing.part, _SAVE_AND_BOOK, missing.way_on) if is_asked else Need()
            except CompanionError:  # it is shown once the answers are saved
                return Need()
            unchecked = (key for receipt in entered for key in receipt.unchecked_keys)
            price = entered[0].price if len(entered) == 1 else None
            return Need(next(unchecked, ""), f"Save and pay {price}" if price and price > 0 else _SAVE_AND_BOOK)

        return ask_box_then_go_on(self, needs)

    def _look_ahead(self, entry: MoveInput) -> MoveAhead:
        """Return what is sure about `entry` although values are missing. Nothing is, if an earlier move is edited."""
        if self.operation(entry) != entry.enter:
            return MoveAhead()
        return look_ahead(self.table, entry.text.split("\n"), self.shared.file.lender, prefix=entry.is_typed)

    def _restore_input_on_failure(self, entry: MoveInput) -> None:
        """Arrange for the move's text to return to the input line if it fails, so that the user can edit it."""
        if self._types_moves and "\n" not in entry.text:
            self.tasks.hold(entry.text)

    def _fill_in(self, move: Move) -> Flow[str]:
        return fill(self.table, move)

    @property
    def stage(self) -> tuple[str, str]:
        """The phase and the round that the game is in."""
        return self.table.state.phase, self.game.rules.chapter(self.table)

    # Refusals and previews.

    def failed(self, error: CompanionError) -> None:
        super().failed(error)
        if self._types_moves and isinstance(error, Refused) and error.breaches:
            self.say(*with_advice(self.message, Advice.FORCE))

    def ways_on_from(self, refused: MoveInput, *more: Choice) -> list[Choice]:
        """Return the choices to offer after a refusal, such as forcing the move. A phone may also reopen its form."""
        ways_on = [
            *more,
            Choice("rules", "Why? The rule"),
            Choice("force", "We played it so: enter it anyway", partial(self.enter, refused.forced())),
            Choice("forget", "Forget it"),
        ]
        if self.device.IS_PHONE and self._types_moves and not refused.is_typed and len(split_moves(refused.text)) == 1:
            change = partial(self.enter_guided, lambda: amend(self.table, parse_move(refused.text, self.table)))
            ways_on.insert(0, Choice("change", "Change it", change))
        return ways_on

    def preview(self, text: str, *, is_typed: bool = False) -> Message | None:
        if not text.strip() or (is_typed and not self._types_moves):
            return None
        entry = MoveInput(text, None, is_typed)
        try:
            return self.preview_entry(entry)
        except Missing:
            return _preview_before_values(self._look_ahead(entry))
        except CompanionError as error:
            return (remark(f"{error.message} {error.notation}", "quiet"),)

    def preview_entry(self, entry: MoveInput) -> Message:
        """Return the receipt that the moves would get, or the rule that they would break. Other errors are raised."""
        try:
            return (_not_yet_booked(self._game_after(entry).entered),)
        except Refused as refusal:
            return (line(Span("Not allowed  ", "bad"), refusal.message),)

    # Undo and redo.

    def undo(self) -> Task[None]:
        if report := (yield from undo(self)):
            self.after_undo_or_redo(report)

    def redo(self) -> Task[None]:
        self.after_undo_or_redo((yield from redo(self)))

    def after_undo_or_redo(self, report: ChangeReport) -> None:
        """Hook called after an undo or a redo from this place."""

    def interrupt_form(self, reply: Pointed | Picked) -> bool:
        if reply == Picked("redo"):
            self.brief_message = (line(Span("Finish what you have begun first.", "warning"), Advice.GO_BACK),)
            return False
        return super().interrupt_form(reply)


def _not_yet_booked(receipts: Sequence[Receipt]) -> LabelledReceipt:
    """Return the preview of moves: "Book this Punk artist for 4?" for a purchase, or else "If Axl practiced"."""
    summary, first = summarize(receipts).as_record(), receipts[0]
    if len(receipts) == 1 and first.proposal:
        return LabelledReceipt(Span(""), summary._replace(headlines=(f"{first.proposal} {_for(first.price)}?",)))
    is_players = first.player and first.sentence.startswith(first.player)
    return LabelledReceipt(Span("If" if is_players else "Not entered yet:", "lead"), summary)


def _for(price: int | None) -> str:
    if not price:
        return "for free"
    return f"for {price}" if price > 0 else f"and get {-price}"


def _repeats_last_move(game: AnyGame) -> bool:
    """Return whether the move just entered duplicates the one before it, and repeating it has an effect."""
    if len(game.entered) != 1 or len(game.lines) < 2 or game.lines[-2] != game.lines[-1]:
        return False
    move = game.entered[0].move
    return bool(move and move.player and move.verb.name not in ("set", "score", "count"))


def _need_of_form(missing: Missing, box: Box, game: AnyGame) -> Need:
    """Return the value that a form found `missing` in `box`. Once the box has changed, the form looks again."""
    return Need(missing.part if game.box == box else "", "Save and go on", missing.way_on)


def _preview_before_values(ahead: MoveAhead) -> Message:
    """Return the preview of a move for which the box lacks values."""
    move = ahead.headline if ahead.price is None else f"{ahead.headline} {_for(ahead.price)}"
    first = remark("Next, the app asks for a few numbers that are printed on the boards.", "quiet")
    return (line(Span("If ", "lead"), Span(move, "strong")), first) if ahead.headline else (first,)


def abridged(lines: Sequence[str], most: int = 6) -> list[str]:
    """Shorten `lines` to at most `most` by replacing the middle with a line such as "… 4 more …"."""
    if len(lines) <= most:
        return list(lines)
    return [*lines[: most - 2], f"… {len(lines) - most + 1} more …", lines[-1]]
