"""The page on which the four faders and the turn are put where they stand on the board, as after a missed tap."""

from typing import NamedTuple

from companion.conversation.messages import UNCHANGED, remark
from companion.conversation.page import Choice, Controls, Pointed, Question, Reply, Typed, Written
from companion.conversation.place import BaseDevice
from companion.conversation.play.game_place import GamePlace, MoveInput
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task
from companion.core.blocks import Art, Block
from companion.core.corrections import correction
from companion.core.errors import Unreadable
from companion.core.game import Operation
from companion.core.table import Setting
from companion.core.values import Number
from companion.fest.board import Fader, faders
from companion.fest.corrections import settings
from companion.fest.rulebook import ALL_FADERS
from companion.forms.steps import Takes

TURN_ROW = len(ALL_FADERS)
"""The row for whose turn it is, which takes a seat counted from 1. The rows before it are the faders."""
_LAST_DIGIT = 9
"""A position up to this is one key. On a longer fader it is typed, and needs Enter."""


class Slider(NamedTuple):
    fader: Fader
    """The fader, at the position that it has been given on this page."""
    was: int
    """Its position in the books."""
    highest: int
    """The highest position that it can rest on."""


class MatchBoard(NamedTuple):
    sliders: tuple[Slider, ...]
    seat: int
    """The seat that is given the turn."""
    cursor: int
    ends_game: bool
    """Whether these positions mean that the game is over."""


class MatchFadersPlace(GamePlace):
    """Collects new positions, and books them all as one line of `set` moves. It needs the faders' lengths."""

    NAME = "match_faders"
    HEADING = "correct the faders"
    CONTROLS = Controls(
        help="← and → pick a fader, and ↑ and ↓ move it. A digit puts it on that space and goes on to the next. The last"
        " column is whose turn it is. = saves it all, and one Undo takes it back. Nobody gets money for it.",
        keys={"match": "="},
        hints={"faders": "← → pick · ↑ ↓ move · or type the space"},
        phone_title="Correct the faders",
    )

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._cursor = 0
        self._given: dict[int, int] = {}
        """The numbers that have been given here, by row. The other rows follow the books."""

    def _fader_settings(self) -> list[Setting]:
        by_key = {setting.key: setting for setting in settings(self.table, None)}
        return [by_key[name if name == "master" else f"faders.{name}"] for name in ALL_FADERS]

    def _board(self) -> MatchBoard:
        state, sliders = self.table.state, []
        for row, (fader, setting) in enumerate(zip(faders(self.table), self._fader_settings(), strict=True)):
            assert isinstance(setting.kind, Number)
            sliders.append(Slider(fader._replace(at=self._given.get(row, fader.at)), fader.at, setting.kind.high))
        seat, master = self._given.get(TURN_ROW, (state.turn or 0) + 1) - 1, sliders[0].fader
        is_between_rounds = seat == 0 and not (state.turn == 0 and state.turn_open)
        return MatchBoard(tuple(sliders), seat, self._cursor, is_between_rounds and master.at == master.length)

    def blocks(self) -> list[Block]:
        return [Art(self._board())]

    def commands(self) -> list[Choice]:
        """Return no commands that change the game, since an Undo here would seem to be about the sliders."""
        return [command for command in super().commands() if command.id == "rules"]

    def question(self) -> Question:
        choices = [Choice("match", "That matches the board", self._book), Choice("back", "Cancel", self.leave)]
        prompt = "Put the faders where they stand on the board"
        is_long = self._cursor < TURN_ROW and self._board().sliders[self._cursor].highest > _LAST_DIGIT
        takes = Takes.NUMBER if is_long and not self.device.IS_PHONE else Takes.CHOICE
        return Question(prompt, choices, "faders", default="match", takes=takes)

    def take(self, reply: Reply) -> Task[None] | None:
        match reply:
            case Pointed(row) if row <= TURN_ROW:
                self._cursor = row
            case Written(row, _, text) if row <= TURN_ROW:
                self._give(row, text)
            case Typed(text):
                self._give(self._cursor, text)
                self._cursor = min(self._cursor + 1, TURN_ROW)
            case _:
                return super().take(reply)
        return None

    def _give(self, row: int, text: str) -> None:
        if row == TURN_ROW:
            allowed, refusal = Number(1, len(self.players)), f"Give the player's seat, from 1 to {len(self.players)}."
        else:
            slider = self._board().sliders[row]
            allowed = Number(0, slider.highest)
            refusal = f"The {slider.fader.name} fader can stand 0 to {slider.highest} spaces above its start."
            if slider.highest != slider.fader.length:
                refusal += " At its end it goes back to 0."
        try:
            self._given[row] = allowed.parse(text.strip())
        except Unreadable:
            raise Unreadable(refusal) from None
        self._cursor = row
        self.say()

    def operation(self, entry: MoveInput) -> Operation:
        return lambda game: entry.enter(game).as_one_step("the correction of the faders")

    def _book(self) -> Task[None]:
        board, table = self._board(), self.table
        turn = next(setting for setting in settings(table, None) if setting.key == "turn")
        wanted: list[tuple[Setting, object]] = [(turn, "" if board.ends_game else self.players[board.seat])]
        wanted += zip(self._fader_settings(), (slider.fader.at for slider in board.sliders), strict=True)
        moves = [str(correction(table, None, setting, value)) for setting, value in wanted if value != setting.value]
        if moves:
            yield from self.enter_line("; ".join(moves), self.seen)
        else:
            self.say(remark(UNCHANGED, "quiet"))
        said = self.message
        self.leave()
        self.device.places[-1].say(*said)
