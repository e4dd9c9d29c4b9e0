"""A screen on a saved game: it follows changes from elsewhere, saves its own, and gets past a failed save."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.content import Content

from companion.app.screens.base import Frame
from companion.app.text import BAD, DIM, WARN, Part, joined, receipts, stacked, text
from companion.core.differences import differences
from companion.core.errors import CompanionError, Overtaken, Unwritable
from companion.core.game import AnyGame
from companion.core.text.user_text import printable
from companion.guide.pickers import confirm
from companion.guide.steps import Flow, Option, Step, Takes
from companion.store.games import GameFile

_WATCH_SECONDS = 0.5
_NOTICE_SECONDS = 12


class FileScreen(Frame):
    def __init__(self, file: GameFile) -> None:
        super().__init__()
        self.file = file
        self._trouble = ""
        self._said_of = file.game.lines
        """The moves as they were when the message was given."""

    @property
    def game(self) -> AnyGame:
        return self.file.game

    def on_mount(self) -> None:
        self.set_interval(_WATCH_SECONDS, self.watch_file)
        self.call_next(self._warn_of_file)

    def _warn_of_file(self) -> None:
        """Keys that are not read, and whatever speaks against the saved result."""
        if warnings := self.file.warnings:
            self.say(stacked([*((f"⚠ {warning}", WARN) for warning in warnings), self.said]))

    def say(self, message: Part) -> None:
        self._said_of = self.game.lines
        super().say(message)

    def on_screen_resume(self) -> None:
        if self._said_of != self.game.lines:
            self.say("")

    def watch_file(self) -> None:
        """Shows what another terminal has done to the game."""
        if not self.is_active:
            return
        before = self.game
        try:
            changed, self._trouble = self.file.refresh(), ""
        except CompanionError as error:
            if error.message != self._trouble:
                self._trouble = error.message
                self.say(text((error.message, BAD), " The game is still here: the Menu can save it elsewhere."))
            return
        if changed and (self.game.lines, self.game.box, self.game.house) == (before.lines, before.box, before.house):
            self._warn_of_file()
            self.redraw()
        elif changed:
            lines = [text(("From another terminal: ", WARN), self._news(before))]
            if self.prompt.busy:
                lines.insert(0, text(("The open question was closed, and nothing of it is booked.", WARN)))
                self.prompt.drop_flows()
            self.say(stacked(lines))
            self._warn_of_file()
            self.redraw()

    def _news(self, before: AnyGame) -> Content:
        if self.game.lines[: len(before.lines)] == before.lines != self.game.lines:
            return receipts(self.game.replay.receipts[-1:])
        return joined(differences(before.table, self.game.table))

    def save(self, write: Callable[[], AnyGame], then: Callable[[AnyGame], object], line: str = "") -> None:
        """Runs one of the file's changes, and on success goes on with `then`."""
        try:
            game = write()
        except CompanionError as error:
            self.failed(error, partial(self.save, write, then, line), line)
        else:
            if self.file.notice:
                self.notify(printable(self.file.notice), severity="warning", timeout=_NOTICE_SECONDS, markup=False)
            then(game)

    def failed(self, error: CompanionError, again: Callable[[], object], line: str = "") -> None:
        if isinstance(error, Overtaken):
            latest = receipts(self.game.replay.receipts[-1:])
            self.say(stacked([(error.message, WARN), text(("Last move  ", DIM), latest)]))
            self.redraw()
            return
        self.complain(error)
        if isinstance(error, Unwritable):
            self.prompt.run(self._after_failed_save, lambda path: self._save_elsewhere(path, again))

    def _after_failed_save(self) -> Flow[Path | None]:
        if (yield from confirm("The change is not saved yet. Try again?", "Try again", "Save the game elsewhere")):
            return None
        return (yield from self._elsewhere())

    def _elsewhere(self) -> Flow[Path]:
        import tempfile

        places = [folder / self.file.path.name for folder in (Path.home(), Path(tempfile.gettempdir()))]
        options = [Option(str(place.parent), place) for place in places]
        hint = "a folder or a file, then Enter"
        path: Path = yield Step("In which folder?", options, self.file.place_for, hint, default=-1, takes=Takes.TEXT)
        return path

    def _save_elsewhere(self, path: Path | None, then: Callable[[], object]) -> None:
        try:
            if path:
                self.file.save_as(path)
                self.notify(printable(f"The game now lives in {path}"), markup=False)
        except CompanionError as error:
            self.failed(error, then)
        else:
            then()

    def action_save_elsewhere(self) -> None:
        self.prompt.run(self._elsewhere, lambda path: self._save_elsewhere(path, self.redraw))
