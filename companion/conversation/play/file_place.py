"""The base class of places that show an open game. It reports other people's changes, and saves its own."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Self

from companion.conversation.mend.reports import ChangeReport, report_change, say_differences
from companion.conversation.messages import Advice, Line, Message, error_message, has_advice, line, remark, with_advice
from companion.conversation.page import Headline, Revision
from companion.conversation.place import BaseDevice, Place
from companion.conversation.play.own_actions import OwnActions
from companion.conversation.shared_game import Author, SharedGame, reported_parts
from companion.conversation.task import Task, ask
from companion.conversation.visibility import may_see
from companion.core.blocks import LabelledReceipt, Span
from companion.core.differences import as_lines, difference, differences
from companion.core.errors import CompanionError, StaleChange, Unwritable
from companion.core.game import AnyGame, Operation
from companion.core.receipts import Summary, summarize
from companion.core.setup_changes import amendments
from companion.core.table import AnyTable
from companion.forms.steps import Flow, Option, ask_text, choose, confirm
from companion.store.results import is_being_scored

LAST_MOVE = Span("Last move", "quiet")
EARLIER = Span("Earlier:", "quiet")
_MOVES_LOOKED_AT = 20


class FilePlace(Place):
    """A place that shows an open game."""

    HEADING = ""
    """The page's name, shown after the game's title in the headline."""
    HAS_NEWS_FOR_PHONES = True
    """Whether a phone at this place is told of other people's changes."""
    SURVIVES_SEAT_CHANGES = False
    """Whether the place can stay open when its game's seats or names change. Other places are opened anew."""
    shared: SharedGame

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self.game_type = shared.type
        self.rule = (shared.type.key, "")
        self._followed = shared.game
        """The game as it was when the message was last set or checked."""
        self._file_warnings: list[str] | None = None
        """The file's warnings as of the last page. None until the first page."""
        self._read_error: CompanionError | None = None
        """Why the file could not be read, as of the last page."""
        self._setup = shared.game.setup
        self._unsubscribe = shared.subscribe(device.changed)

    def closed(self) -> None:
        self._unsubscribe()

    @property
    def game(self) -> AnyGame:
        return self.shared.game

    @property
    def table(self) -> AnyTable:
        """The game state that moves entered here apply to. Subclasses may use an earlier or hypothetical one."""
        return self.game.table

    @property
    def players(self) -> tuple[str, ...]:
        return self.game.setup.players

    @property
    def seat(self) -> int | None:
        """The seat of the player that this device answers for. None if it answers for everyone or for a non-player."""
        return self.players.index(self.device.player) if self.device.player in self.players else None

    @property
    def own_seat(self) -> int | None:
        """The seat of the player whom this device calls "you": its holder, even while they answer for another."""
        return self.players.index(self.device.holder) if self.device.holder in self.players else None

    @property
    def author(self) -> Author:
        return Author(self.device, None if self.seat is None else self.device.holder)

    @property
    def own_actions(self) -> OwnActions:
        return self.shared.actions_of(self.device)

    @property
    def hides_totals(self) -> bool:
        return not may_see("totals", self.shared, self.device)

    @property
    def hides_note(self) -> bool:
        return not may_see("note", self.shared, self.device)

    def show(self, name: str, **arguments: object) -> None:
        """Open the place called `name` for this game, on this device only. The arguments go to its constructor."""
        self.device.show(name, self.shared, **arguments)

    def show_on_all_devices(self, name: str) -> None:
        """Open the place called `name` for this game, on every device."""
        self.device.act_for(None)
        self.shared.opened_for_all_at[name] = len(self.game.lines)
        self.show(name)
        self.device.session.connected.lead_to_place(name, self.shared, self.device)

    def headline(self) -> Headline:
        return Headline(f"{self.game_type.title} · {self.HEADING}", self.headline_aside(), self.game_type.key)

    def headline_aside(self, first: str = "") -> str:
        """Return the headline's side text: `first`, then any count of flagged moves and any demo-box warning."""
        tags = [first] if first else []
        if flagged := self.game.replay.flagged:
            tags.append(f"⚑ {len(flagged)} to check")
        if self.game.box.invented:
            tags.append("made-up numbers")
        return " · ".join(tags)

    def cue(self, player: str) -> str:
        """Return banner text for `player`'s phone, such as "Your turn", or "" if they have nothing to do here."""
        return ""

    def report(self, before: AnyGame, after: AnyGame) -> ChangeReport:
        """Describe a change, leaving out any scores that this device must not see."""
        return report_change(before, after, hides_scores=self._hides_scores(before, after), hides_note=self.hides_note)

    def _hides_scores(self, *games: AnyGame) -> bool:
        was_secret = any(map(is_being_scored, games)) and not self.device.has_asked_for_totals(self.shared)
        return self.hides_totals or was_secret

    def last_move(self, label: Span) -> Message:
        """Return the last move's receipt under `label`. A player's phone adds the player's own, until the next turn."""
        latest = LabelledReceipt(label, self.shared.cached(_last_receipt))
        earlier = _own_earlier_receipt(self.game, self.device.holder) if self.device.holder else []
        return latest, *(LabelledReceipt(EARLIER, summary) for summary in earlier)

    def say(self, *lines: Line | LabelledReceipt) -> None:
        self._followed = self.game
        super().say(*lines)

    def failed(self, error: CompanionError) -> None:
        has_missed_a_move = isinstance(error, StaleChange) and self.game.lines
        self.say(*error_message(error), *(self.last_move(LAST_MOVE) if has_missed_a_move else ()))

    # Changes of seats and names.

    def follow_seats(self) -> None:
        """Open the place anew if the seats or names have changed. Any open form is dropped."""
        if self.SURVIVES_SEAT_CHANGES or self._setup == self.game.setup:
            return
        self.device.act_for(None)
        if self.tasks.form:
            closed = "The names or seats have changed. The open question was closed, and nothing of it is saved."
            self.device.notify(closed, is_warning=True)
        self.tasks.drop_all()
        self.reopen()
        self.closed()

    def reopen(self) -> None:
        """Replace this place in the device's stack by a new one of its kind."""
        places = self.device.places
        places[places.index(self)] = new = type(self)(self.device, self.shared)
        new.tasks.run(new.opened)
        new.copy_state_from(self)

    def copy_state_from(self, outdated: Self) -> None:
        """Copy state, such as the message, from the `outdated` place that this one replaces after a change of seats."""
        self.message, self.shows_totals = outdated.message, outdated.shows_totals
        self._followed, self._file_warnings = outdated._followed, outdated._file_warnings

    # Other people's changes.

    def follow_game(self) -> None:
        """Update the message to report other devices' changes, and any errors or warnings about the game's file."""
        self._tell_read_error()
        before, self._followed = self._followed, self.game
        if self.shared.was_changed_by(self.device):
            if before.lines != self.game.lines:  # at another place, so what was said here is out of date
                self.say()
        elif reported_parts(before) != reported_parts(self.game) and (
            self.HAS_NEWS_FOR_PHONES or not self.device.IS_PHONE
        ):
            if self._has_same_figures(before):  # the pieces may not have been moved yet, so the receipt stays
                self.say(*(item for item in self.message if isinstance(item, LabelledReceipt)), *self._news(before))
            else:
                self.brief_message = ()
                self.say(*self._news(before))
        self._tell_file_warnings()

    def _has_same_figures(self, before: AnyGame) -> bool:
        is_same_play = (before.lines, before.setup) == (self.game.lines, self.game.setup)
        return is_same_play and not differences(before.table, self.game.table, hides_scores=True)

    def _news(self, before: AnyGame) -> Message:
        """Return a message that describes how someone else has changed the game since `before`."""
        now, by = self.game, self.shared.changed_by
        if amended := list(amendments(before, now, hides_note=self.hides_note)):
            return (line(self._done_by("Changed", by), f" {say_differences(amended)}"),)
        if len(now.lines) > len(before.lines) and now.lines[: len(before.lines)] == before.lines:
            if by and now.entered_by:  # a page that was not looked at may have missed several players' moves
                by = by._replace(player=now.entered_by[-1])
            is_own_move = by and by.player in (None, "", now.replay.receipts[-1].player)
            return self.last_move(Span("") if is_own_move else self._done_by("Entered", by))
        is_shorter = len(now.lines) < len(before.lines)
        effect = difference(before.table, now.table, hides_scores=self._hides_scores(before), goes_back=is_shorter)
        if is_shorter and before.lines[: len(now.lines)] == now.lines:
            first = before.replay.receipts[len(now.lines)]
            label = Span("Undone:", "warning") if by and by.player == first.player else self._done_by("Undone", by)
            return (LabelledReceipt(label, effect._replace(headlines=(first.sentence,))),)
        if before.lines == now.lines and not (as_lines(effect) and any(each.player for each in now.replay.receipts)):
            return () if self.device.IS_GUEST else (line(self._done_by("Entered", by), " what a piece or card shows."),)
        what = "a printed value" if before.lines == now.lines else "an earlier move"
        return (LabelledReceipt(self._done_by("Corrected", by), effect._replace(headlines=(what,))),)

    def _done_by(self, done: str, by: Author | None) -> Span:
        """Return the label that says where a change came from, such as "Undone by Axl:"."""
        if by is None:
            has_no_laptop = self.device.IS_PHONE and not self.device.IS_GUEST
            return Span(f"{done} meanwhile:" if has_no_laptop else f"{done} in another terminal:", "warning")
        return Span(f"{done} by {by.player}:" if by.player else f"{done} at the table:", "warning")

    def _tell_read_error(self) -> None:
        """Show an error once when the game's file becomes unreadable, and clear it when the file is readable again."""
        known, self._read_error = self._read_error, self.shared.read_error
        if self._read_error and self._read_error is not known:
            self.message = with_advice(error_message(self._read_error), Advice.SAVE_ELSEWHERE)
        elif not self._read_error and has_advice(self.message, Advice.SAVE_ELSEWHERE):
            self.message = ()

    def _tell_file_warnings(self) -> None:
        """Show the file's warnings, such as of unknown keys, on arrival and after another program has changed it."""
        file, known = self.shared.file, self._file_warnings
        self._file_warnings = file.short_warnings if self.device.IS_PHONE else file.warnings
        if self._file_warnings != known and (known is None or self.shared.changed_by is None):
            self.say(*(remark(f"⚠ {warning}", "warning") for warning in self._file_warnings), *self.message)

    # Saving.

    def commit(self, change: Operation, seen: Revision | None = None) -> Task[AnyGame]:
        """Save `change` and return the new game. Raise `StaleChange` if `seen` is given and the revision differs."""
        return self.save(lambda: self.shared.commit(change, by=self.author, seen=seen))

    def save(self, write: Callable[[], AnyGame]) -> Task[AnyGame]:
        """Call `write` and return the game that it saves. If writing fails, offer to retry or to use another file."""
        try:
            game = write()
        except Unwritable as error:
            yield from self._after_failed_save(error)
            game = yield from self.save(write)
            self.say()
            return game
        if self.seen == self.shared.revision_before_commit:  # the person has seen all but their own change
            self.seen = self.shared.revision
        if self.shared.file.notice:
            self.device.notify(self.shared.file.notice, is_warning=True)
        return game

    def save_elsewhere(self) -> Task[None]:
        """Ask for a folder, and go on with the game in a file there."""
        path = yield from ask(self._which_folder)
        try:
            self._move_to(path)
        except Unwritable as error:
            yield from self._after_failed_save(error)

    def _after_failed_save(self, error: Unwritable) -> Task[None]:
        self.say(*error_message(error))
        question, self.unsaved = partial(self._again_or_elsewhere, self.shared.revision), "the last answer"
        try:
            while path := (yield from ask(question)):
                try:
                    return self._move_to(path)
                except Unwritable as other:
                    self.say(*error_message(other))
        finally:
            self.unsaved = ""

    def _again_or_elsewhere(self, failed_at: Revision) -> Flow[Path | None]:
        """Ask how to go on after a failed save. Return the new file's path, or None to try the same file again."""
        id, prompt = "save again", "The change is not saved yet. Try again?"
        if self.shared.revision != failed_at:
            id = "still needed"
            prompt = "The change is not saved, and someone may have entered it since. Is it still needed?"
        if self.device.IS_PHONE:
            return (yield from choose(prompt, [Option[Path | None]("Try again", None, id="yes")], 0, id=id))
        if (yield from confirm(prompt, "Try again", "Save the game elsewhere", id=id)):
            return None
        return (yield from self._which_folder())

    def _which_folder(self) -> Flow[Path]:
        file, hint = self.shared.file, "a folder or a file, then Enter"
        folders = {"own folder": Path.home(), "temporary folder": Path(tempfile.gettempdir())}
        options = [Option(str(folder), folder / file.path.name, id=id) for id, folder in folders.items()]
        return ask_text("In which folder?", file.place_for, options, hint, id="folder")

    def _move_to(self, path: Path) -> None:
        self.shared.file.save_as(path)
        self.device.notify(f"The game is now saved in {path}")


def _last_receipt(game: AnyGame) -> Summary:
    return summarize(game.replay.receipts[-1:])


def _own_earlier_receipt(game: AnyGame, player: str) -> list[Summary]:
    """Return the summary of `player`'s last move in a list, if others have moved since but have taken no turn."""
    receipts = game.replay.receipts
    for receipt in reversed(receipts[-_MOVES_LOOKED_AT:]):
        if receipt.chapter != receipts[-1].chapter:
            break
        if receipt.player == player and receipt is not receipts[-1]:
            return [summarize([receipt])._replace(owed=(), next_up=(), is_record=True, is_earlier=True)]
        if receipt.player == player or (receipt.move and receipt.move.verb.action):
            break
    return []
