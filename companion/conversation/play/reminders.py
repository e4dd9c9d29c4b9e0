"""Keeps what a player has to do with their pieces because of other people's moves, until that player acts."""

from typing import NamedTuple

from companion.conversation.messages import Message
from companion.conversation.play.file_place import EARLIER
from companion.conversation.start.first_game import has_anyone_moved
from companion.core.blocks import LabelledReceipt
from companion.core.differences import difference
from companion.core.game import AnyGame
from companion.core.receipts import Instruction, Summary, ToDo, summarize
from companion.core.undo_history import Pass

_MOST_HEADLINES = 2


class Reminder(NamedTuple):
    headline: str
    instructions: tuple[Instruction, ...]


class Reminders:
    """One player's instructions since their own last move, oldest first. Those of undos and corrections count too."""

    def __init__(self, game: AnyGame, player: str) -> None:
        self.player, self._game = player, game
        self._kept: list[Reminder] = []
        self._last_pass: Pass | None = None
        self._add_moves(0)

    def follow(self, game: AnyGame, own_action: object, *, is_own_change: bool) -> None:
        """Add the instructions for all that has changed since the last call. `own_action` is the phone's latest."""
        if isinstance(own_action, Pass) and own_action != self._last_pass:
            self._kept, self._last_pass = [], own_action
        before, self._game = self._game, game
        known = len(before.lines)
        if len(game.lines) > known and game.lines[:known] == before.lines:
            self._add_moves(known)
        elif before.setup != game.setup or (is_own_change and before.lines != game.lines):
            self._kept = []
        elif (before.lines, before.box) != (game.lines, game.box) and has_anyone_moved(before):
            self._add("A move was undone or corrected", difference(before.table, game.table, hides_scores=True))

    def below(self, message: Message) -> Message:
        """Return one receipt with the kept instructions that `message` does not show, or () if there are none."""
        shown = [self._own(item.summary) for item in message if isinstance(item, LabelledReceipt)]
        kept = self._kept[:-1] if self._kept and self._kept[-1].instructions in shown else self._kept
        if not kept:
            return ()
        headlines = list(dict.fromkeys(each.headline for each in kept))
        if len(headlines) > _MOST_HEADLINES:
            headlines[1:] = ["more moves"]
        to_do = ToDo(self.player, tuple(instruction for each in kept for instruction in each.instructions))
        return (LabelledReceipt(EARLIER, Summary(tuple(headlines), pieces=(to_do,), is_earlier=True)),)

    def _add_moves(self, start: int) -> None:
        receipts = self._game.replay.receipts[start:]
        own = [at for at, receipt in enumerate(receipts) if receipt.player == self.player]
        if own:
            self._kept, receipts = [], receipts[own[-1] + 1 :]
        for receipt in receipts:
            self._add(receipt.sentence, summarize([receipt]))

    def _add(self, headline: str, summary: Summary) -> None:
        """Keep the player's part of `summary`. A marker's new position replaces its old one; cards and tokens add up."""
        if new := self._own(summary):
            moved = {each.piece for each in new if each.piece.partition(".")[0] in self._game.rules.markers}
            left = [
                Reminder(earlier, tuple(each for each in instructions if each.piece not in moved))
                for earlier, instructions in self._kept
            ]
            self._kept = [*(each for each in left if each.instructions), Reminder(headline, new)]

    def _own(self, summary: Summary) -> tuple[Instruction, ...]:
        return () if summary.is_record else dict(summary.pieces).get(self.player, ())
