"""The master fader tracker: one key or one click a turn."""

from collections.abc import Iterable, Mapping

from textual.widget import Widget

from companion.app.fest.tracker_board import tracker
from companion.app.screens.frame import command_key
from companion.app.screens.kinds import GameScreen
from companion.app.text import Part
from companion.app.widgets.chips import Chip
from companion.app.widgets.picture import Picture
from companion.conversation.page import Choice, Picked
from companion.fest.board import TrackerBoard

_DIGITS = {
    "construction": "1",
    "artist": "2",
    "project": "3",
    "scores": "7",
    "under_way": "8",
    "lengths": "9",
    "undo": "0",
}


class TrackerScreen(GameScreen):
    GUIDE = (
        "After each turn, press the first letter of the fader that was moved, or 1, 2 or 3, or click it. The last key is"
        " always shown, so a double tap is easy to spot: Ctrl+Z takes it back. Turns left count the one that is being played."
    )
    BINDINGS = [
        command_key("ctrl+s", "scores", "Scorepad", "The scorepad, with the names filled in"),
        command_key("ctrl+t", "under_way", "Match", "Set the faders and the turn as they stand on the table"),
    ]
    KEYS = {
        "construction": "c",
        "artist": "a",
        "project": "p",
        "scores": "s",
        "under_way": "w",
        "lengths": "l",
    }
    HINTS = {"fader": "or click a fader"}

    def body(self) -> Iterable[Widget]:
        yield Picture(self._picture, self._clicked, classes="board")

    def _picture(self, width: int, height: int) -> list[Part]:
        return list(tracker(self.board_as(TrackerBoard), width, height))

    def least_body(self) -> int:
        return 17

    def chip(self, choice: Choice) -> Chip:
        return super().chip(choice)._replace(other_key=_DIGITS.get(choice.id, ""))

    def _clicked(self, meta: Mapping[str, object]) -> None:
        """A fader's name is the id of its choice."""
        for choice in self.page.question.choices:
            if choice.id == meta.get("fader"):
                self.send(Picked(choice.id))
                return
