"""A place on a saved game: it follows everyone's changes, saves its own, and gets past a failed save."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from companion.conversation.mend.reports import ChangeReport, report_change, say_differences
from companion.conversation.messages import Advice, Line, Message, complaint, line, remark, with_advice
from companion.conversation.page import Headline, Revision
from companion.conversation.place import Place
from companion.conversation.play.news import earlier_for
from companion.conversation.play.own_actions import OwnActions
from companion.conversation.shared_game import Author, SharedGame, inputs_of
from companion.conversation.task import Task, ask
from companion.conversation.visibility import may_see
from companion.core.amending import amendments
from companion.core.blocks import LabelledReceipt, Span
from companion.core.corrections import differences
from companion.core.errors import CompanionError, Overtaken, Unwritable
from companion.core.game import AnyGame, Operation
from companion.core.receipts import summarize
from companion.core.schema import Part
from companion.core.table import AnyTable
from companion.forms.steps import Flow, Option, Step, Takes, choose, confirm, put
from companion.store.doubts import is_being_scored

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice


def _from(by: Author | None) -> Span:
    source = "another terminal" if by is None else by.player or "the table"
    return Span(f"From {source}:", "warning")


class FilePlace(Place):
    HEADING = ""
    HAS_NEWS_FOR_PHONES = True
    """Whether a phone is told of the others' changes here."""
    shared: SharedGame

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self.info = shared.type
        self.rule = (self.info.key, "")
        self.last_value: tuple[Part, int] | None = None
        """The box's value that was last given here, and how many moves the game had then."""
        self._followed = shared.game
        """The game as it was when the message was last given or checked."""
        self._file_warnings: list[str] | None = None
        """None until the first page."""
        self._trouble: Message = ()
        """Why the file could not be read at the last poll."""
        self._unsubscribe = shared.subscribe(device.changed)

    @property
    def game(self) -> AnyGame:
        return self.shared.game

    @property
    def table(self) -> AnyTable:
        """The books that moves are entered on here."""
        return self.game.table

    @property
    def players(self) -> tuple[str, ...]:
        return self.game.setup.players

    @property
    def seat(self) -> int | None:
        """None for the whole table, and for someone who is not in this game."""
        return self.players.index(self.device.player) if self.device.player in self.players else None

    @property
    def author(self) -> Author:
        return Author(self.device, None if self.seat is None else self.device.holder)

    @property
    def own_actions(self) -> OwnActions:
        return self.shared.actions_of(self.device)

    def take_over_from(self, outdated: Self) -> None:
        super().take_over_from(outdated)
        self._followed, self._file_warnings = outdated._followed, outdated._file_warnings

    def closed(self) -> None:
        self._unsubscribe()

    def show(self, name: str) -> None:
        self.device.show(name, self.shared)

    def gather_at(self, name: str) -> None:
        """Goes there, and takes the phones along."""
        self.device.act_for(None)
        self.shared.called_to[name] = len(self.game.lines)
        self.show(name)
        self.device.session.connected.lead_to_place(name, self.shared, self.device)

    @property
    def hides_totals(self) -> bool:
        return not may_see("totals", self.shared, self.device)

    def _hides_scores(self, *games: AnyGame) -> bool:
        was_secret = any(map(is_being_scored, games)) and not self.device.has_asked_for_totals(self.shared)
        return self.hides_totals or was_secret

    def report(self, before: AnyGame, after: AnyGame) -> ChangeReport:
        return report_change(before, after, hides_scores=self._hides_scores(before, after))

    def headline(self) -> Headline:
        return Headline(f"{self.info.title} · {self.HEADING}", self.tags(), self.info.key)

    def tags(self, *first: str) -> str:
        """What the headline must always say, after whatever else it has to."""
        tags = [tag for tag in first if tag]
        if flagged := self.game.replay.flagged:
            tags.append(f"⚑ {len(flagged)} flagged")
        if self.game.box.invented:
            tags.append("INVENTED demo box")
        return " · ".join(tags)

    def last_move(self, label: Span) -> Message:
        """On a player's phone, with what the moves before it have paid that player."""
        latest = LabelledReceipt(label, summarize(self.game.replay.receipts[-1:]))
        holder = self.device.holder if self.device.IS_PHONE else None
        return (latest, *earlier_for(holder, self.game)) if holder else (latest,)

    def say(self, *lines: Line | LabelledReceipt) -> None:
        self._followed = self.game
        super().say(*lines)

    def failed(self, error: CompanionError) -> None:
        if isinstance(error, Overtaken) and self.game.lines:
            self.say(*complaint(error), *self.last_move(Span("Last move", "quiet")))
        else:
            super().failed(error)

    # Following.

    def _tell_read_error(self) -> None:
        """Say once what is wrong with the file, and take that back once the file is mended."""
        error = self.shared.read_error
        trouble = with_advice(complaint(error), Advice.SAVE_ELSEWHERE) if error else ()
        if trouble != self._trouble:
            if trouble or self.message == self._trouble:
                self.message = trouble
            self._trouble = trouble

    def follow_game(self) -> None:
        self._tell_read_error()
        before, now, by = self._followed, self.game, self.shared.changed_by
        self._followed = now
        if by and by.device is self.device:
            if before.lines != now.lines:  # at another place, so what was said here is out of date
                self.say()
        elif inputs_of(before) != inputs_of(now) and (self.HAS_NEWS_FOR_PHONES or not self.device.IS_PHONE):
            news = self._news(before, by)
            if self._is_receipt_still_right(before):
                receipts = [item for item in self.message if isinstance(item, LabelledReceipt)]
                self.say(*receipts, *news)
            else:
                self.aside = ()
                self.say(*news)
        self._warn_of_file()

    def _is_receipt_still_right(self, before: AnyGame) -> bool:
        """A new value in the box or a note changes no figure, and the pieces may not have been moved yet."""
        if (before.lines, before.setup) != (self.game.lines, self.game.setup):
            return False
        return not differences(before.table, self.game.table, hides_scores=True)

    def _news(self, before: AnyGame, by: Author | None) -> Message:
        if amended := list(amendments(before, self.game)):
            return (line(_from(by), f" {say_differences(amended)}"),)
        kept, added = self.game.lines[: len(before.lines)], self.game.lines[len(before.lines) :]
        if added and kept == before.lines:
            if by and self.game.entered_by:  # a page that was not looked at may have missed several hands
                by = by._replace(player=self.game.entered_by[-1])
            return self.last_move(_from(by))
        return (self._other_news(before, _from(by)),)

    def _other_news(self, before: AnyGame, label: Span) -> Line:
        differs = differences(before.table, self.game.table, hides_scores=self._hides_scores(before))
        taken_back = before.replay.receipts[len(self.game.lines) :]
        if taken_back and before.lines[: len(self.game.lines)] == self.game.lines:
            return line(label, f" took back “{taken_back[0].sentence}”. ", Span(say_differences(differs), "quiet"))
        if before.lines == self.game.lines and not (differs and before.lines):
            return line(label, " the box has a new answer.")
        what = " changed an earlier move." if before.lines != self.game.lines and self.device.IS_PHONE else ""
        return line(label, f"{what} {say_differences(differs)}")

    def _warn_of_file(self) -> None:
        """Names keys that are not read, and whatever speaks against the saved result: as it opens or is changed outside."""
        warnings, known = self.shared.file.warnings, self._file_warnings
        self._file_warnings = warnings
        if warnings != known and (known is None or self.shared.changed_by is None):
            self.say(*(remark(f"⚠ {warning}", "warning") for warning in warnings), *self.message)

    # Saving.

    def commit(self, change: Operation, seen: Revision | None = None) -> Task[AnyGame]:
        return self.save(lambda: self.shared.commit(change, by=self.author, seen=seen))

    def save(self, write: Callable[[], AnyGame]) -> Task[AnyGame]:
        """Calls one of the shared game's commits until the change is on the disk, here or in another file."""
        has_failed = False
        while True:
            try:
                game = write()
                break
            except Unwritable as error:
                has_failed = True
                yield from self._after_failed_save(error)
        if has_failed:
            self.say()
        if self.seen == self.shared.revision_before_commit:  # the person has seen all but their own change
            self.seen = self.shared.revision
        if self.shared.file.notice:
            self.device.notify(self.shared.file.notice, is_warning=True)
        return game

    def _after_failed_save(self, error: Unwritable) -> Task[None]:
        self.say(*complaint(error))
        failed_at, self.unsaved = self.shared.revision, "the last answer"
        try:
            while path := (yield from ask(partial(self._again_or_elsewhere, failed_at))):
                try:
                    return self._move_to(path)
                except Unwritable as other:
                    self.say(*complaint(other))
        finally:
            self.unsaved = ""

    def _again_or_elsewhere(self, failed_at: Revision) -> Flow[Path | None]:
        prompt = "The change is not saved yet. Try again?"
        if self.shared.revision != failed_at:
            prompt = "The change is not saved, and someone may have entered it since. Is it still needed?"
        if self.device.IS_PHONE:
            return (yield from choose(prompt, [Option[Path | None]("Try again", None)], 0))
        if (yield from confirm(prompt, "Try again", "Save the game elsewhere")):
            return None
        return (yield from self._which_folder())

    def _which_folder(self) -> Flow[Path]:
        import tempfile

        file = self.shared.file
        options = [
            Option(str(folder), folder / file.path.name) for folder in (Path.home(), Path(tempfile.gettempdir()))
        ]
        return put(
            Step(
                "In which folder?",
                options,
                file.place_for,
                "a folder or a file, then Enter",
                default=-1,
                takes=Takes.TEXT,
            )
        )

    def _move_to(self, path: Path) -> None:
        self.shared.file.save_as(path)
        self.device.notify(f"The game now lives in {path}")

    def save_elsewhere(self) -> Task[None]:
        path = yield from ask(self._which_folder)
        try:
            self._move_to(path)
        except Unwritable as error:
            yield from self._after_failed_save(error)
