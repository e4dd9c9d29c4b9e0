"""The rows on which the user's box and another disagree, each with both values and a way to take the other's."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.box.words import BothSides, both_sides, say_doubt
from companion.conversation.messages import Message, line, remark
from companion.conversation.page import Headline, Pointed
from companion.conversation.place import Place
from companion.conversation.task import Task, ask
from companion.core.blocks import Span
from companion.core.box import Box
from companion.core.limits import clamp
from companion.core.schema import Path
from companion.core.text.english import counted
from companion.forms.pickers import confirm
from companion.store import boxes, friends_box, undo_log
from companion.store.box_merge import merge

if TYPE_CHECKING:
    from companion.conversation.device import Device


class DisagreementsBoard(NamedTuple):
    rows: tuple[BothSides, ...]
    at: int
    whose: str
    """The other box, such as "Your friend's"."""


class _Open(NamedTuple):
    theirs: Box
    head: Path
    sides: BothSides


class DisagreementsPlace(Place):
    NAME = "disagreements"

    def __init__(self, device: Device, others: Sequence[Box], whose: str, message: Message = ()) -> None:
        super().__init__(device)
        self._home, self._others, self._whose = device.session.home, others, whose
        self.message = message
        self._taken: list[str] = []
        """The game of each change that was made here."""
        self._at = 0
        self._read()

    def _read(self) -> None:
        merges = [merge(boxes.users_box(self._home, theirs.schema.game), theirs) for theirs in self._others]
        self._open = [
            _Open(merged.theirs, each.head, sides)
            for merged in merges
            for each, sides in zip(merged.disagreements, both_sides(merged), strict=True)
        ]
        self.pointed(Pointed(self._at))

    def pointed(self, reply: Pointed) -> None:
        self._at = clamp(reply.row, 0, max(0, len(self._open) - 1))

    def headline(self) -> Headline:
        return Headline("Where the boxes disagree", counted(len(self._open), "row"), "between")

    def board(self) -> DisagreementsBoard:
        return DisagreementsBoard(tuple(each.sides for each in self._open), self._at, self._whose)

    def resting(self) -> Asking:
        undo = [Offer("undo", "Undo", self._undo)] if self._taken else []
        if not self._open:
            return Asking("The boxes agree now", [*undo, Offer("back", "Done", self.leave)], default="back")
        picked = self._open[self._at]
        offers = [Offer("take", "Take theirs", partial(self._take, [picked]))]
        if len(self._open) > 1:
            offers.append(Offer("take_all", f"Take all {len(self._open)}", partial(self._take, self._open)))
        offers += [*undo, Offer("back", "Done, keep mine", self.leave)]
        return Asking("Look at your cardboard: which is right?", offers, "row")

    def _take(self, chosen: Sequence[_Open]) -> Task[None]:
        question = f"Replace {len(chosen)} rows of your box with theirs?"
        if len(chosen) > 1 and not (yield from ask(partial(confirm, question, "Replace them", "Leave it", (), -1))):
            return
        what = chosen[0].sides.title if len(chosen) == 1 else counted(len(chosen), "row")
        doubts = []
        for theirs in self._others:
            if heads := [each.head for each in chosen if each.theirs is theirs]:
                merged = friends_box.add_box(self._home, theirs, f"taking “{what}”", heads)[0]
                if merged.box != merged.mine:
                    self._taken.append(theirs.schema.game)
                doubts += [say_doubt(merged.box, doubt) for doubt in merged.box.schema.doubts(merged.box)]
        self.say(line(Span("✓ Taken: ", "good"), what), *(remark(doubt, "warning") for doubt in doubts[:1]))
        self._read()

    def _undo(self) -> None:
        undone = undo_log.undo(self._home, "box", self._taken.pop())
        self.say(remark(f"✓ Took back {undone.what}.", "good"))
        self._read()
