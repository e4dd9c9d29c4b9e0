"""Keeps what a player has to do with their pieces after its receipt has gone, until that player acts."""

from collections.abc import Callable
from typing import NamedTuple

from companion.conversation.messages import Message
from companion.conversation.play.file_place import EARLIER
from companion.conversation.start.first_game import has_anyone_moved
from companion.core.blocks import LabelledReceipt
from companion.core.differences import difference
from companion.core.game import AnyGame
from companion.core.receipts import Instruction, Receipt, Summary, ToDo, summarize
from companion.core.undo_history import Pass

_MOST_HEADLINES = 2


class Reminder(NamedTuple):
    headline: str
    instructions: tuple[Instruction, ...]
    is_own: bool
    """Whether it is from the player's own move."""


class Reminders:
    """One player's instructions since their own last move, oldest first. Those of undos and corrections count too.

    A question within their turn, such as a claim, invites a tap before the pieces are moved. So for as long as they go
    on with that turn, its instructions are kept as well.
    """

    def __init__(self, game: AnyGame, player: str) -> None:
        self.player, self._game = player, game
        self._kept: list[Reminder] = []
        self._is_turn_open = False
        """Whether the player has begun a turn and not ended it, as after a fader's move alone."""
        self._last_pass: Pass | None = None
        self._add_moves(0)

    def follow(self, game: AnyGame, own_action: object, *, is_own_change: bool) -> None:
        """Add the instructions for all that has changed since the last call. `own_action` is the phone's latest."""
        if isinstance(own_action, Pass) and own_action != self._last_pass:
            self._kept, self._last_pass = [each for each in self._kept if each.is_own], own_action
        before, self._game = self._game, game
        known = len(before.lines)
        if len(game.lines) > known and game.lines[:known] == before.lines:
            added = game.replay.receipts[known:]
            if is_own_change and all(receipt.player == self.player for receipt in added):
                self._add_move(*added)  # they share one receipt on the page
            else:
                self._add_moves(known)
        elif before.setup != game.setup or (is_own_change and before.lines != game.lines):
            self._kept, self._is_turn_open = [], False
        elif (before.lines, before.box) != (game.lines, game.box) and has_anyone_moved(before):
            self._add("A move was undone or corrected", difference(before.table, game.table, hides_scores=True))

    def below(self, message: Message) -> Message:
        """Return one receipt with the kept instructions that `message` does not show, or () if there are none."""
        shown = [item.summary for item in message if isinstance(item, LabelledReceipt) and self._own(item.summary)]
        kept = list(self._kept)
        texts = {each.text for summary in shown for each in self._own(summary)}
        if kept and all(each.text in texts for each in kept[-1].instructions):
            kept.pop()
        if not kept:
            return ()
        headlines = list(dict.fromkeys(each.headline for each in kept))
        if len(headlines) > _MOST_HEADLINES:
            headlines[1:] = ["more moves"]
        to_do = ToDo(self.player, tuple(instruction for each in kept for instruction in each.instructions))
        return (LabelledReceipt(EARLIER, Summary(tuple(headlines), pieces=(to_do,), is_earlier=True)),)

    def _add_moves(self, start: int) -> None:
        """Add the moves from index `start` on. Nothing is left of those before the player's latest turn."""
        receipts = self._game.replay.receipts[start:]
        turns = [at for at, receipt in enumerate(receipts) if self._is_own_turn(receipt)]
        for receipt in receipts[max(turns, default=0) :]:
            self._add_move(receipt)

    def _is_own_turn(self, receipt: Receipt) -> bool:
        return receipt.player == self.player and bool(receipt.move and receipt.move.takes_a_turn)

    def _add_move(self, receipt: Receipt, *entered_with_it: Receipt) -> None:
        is_own, summary = receipt.player == self.player, summarize([receipt, *entered_with_it])
        is_new_turn = self._is_own_turn(receipt) and not self._is_turn_open
        self._is_turn_open = is_own and (is_new_turn or self._is_turn_open) and not summary.next_up
        self._kept = [each for each in self._kept if each.is_own == is_own and not is_new_turn]
        if is_own and receipt.move and (outdated := self._game.rules.outdated_by.get(receipt.move.verb.name)):
            self._forget(lambda piece: piece.partition(".")[0] in outdated)
        self._add((receipt, *entered_with_it)[-1].sentence, summary, is_own=is_own)

    def _add(self, headline: str, summary: Summary, *, is_own: bool = False) -> None:
        """Keep the player's part of `summary`. A marker's new position replaces its old one; cards and tokens add up."""
        if new := self._own(summary):
            moved = {each.piece for each in new if each.piece.partition(".")[0] in self._game.rules.markers}
            self._forget(moved.__contains__)
            self._kept.append(Reminder(headline, new, is_own))

    def _forget(self, is_outdated: Callable[[str], bool]) -> None:
        """Drop the kept instructions for each piece that `is_outdated`."""
        left = [
            kept._replace(instructions=tuple(each for each in kept.instructions if not is_outdated(each.piece)))
            for kept in self._kept
        ]
        self._kept = [each for each in left if each.instructions]

    def _own(self, summary: Summary) -> tuple[Instruction, ...]:
        return () if summary.is_record else dict(summary.to_do()).get(self.player, ())
