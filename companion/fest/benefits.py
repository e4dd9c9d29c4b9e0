"""Benefits and the chains that they set off: hype, the three tracks, choices and free actions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, cast

from companion.core.benefits import Benefit, Bundle, Gain
from companion.core.errors import Unreadable
from companion.core.limits import clamp
from companion.core.table import Owed
from companion.core.text.english import capital, listed
from companion.fest import ledger
from companion.fest.box import BENEFITS, HYPE
from companion.fest.rulebook import TRACKS, UNLOCKS, Track
from companion.fest.state import Link, Play, Player, need_setup, printed

FreeAction = Literal["build", "book", "book:any-slot", "book:no-needs"]
FREE_ACTIONS: tuple[FreeAction, ...] = ("build", "book", "book:any-slot", "book:no-needs")


@lru_cache(maxsize=16)
def say_free_action(kind: str) -> str:
    """Such as "free artist (in any slot)"."""
    return BENEFITS.say(BENEFITS.parse(kind))


def say_owed(owed: Owed) -> str:
    if owed.kind == "choice":
        return f"choose {BENEFITS.say(owed.options)}"
    if owed.kind == "hype":
        return f"{BENEFITS.say(owed.options)}, waiting"
    action = say_free_action(owed.kind)
    return f"{action} ×{owed.count}" if owed.count > 1 else action


def _links(play: Play) -> list[Link]:
    """Everything that is owed. In this game, all of it is owed through a chain."""
    return cast(list[Link], play.state.owed)


def _ids_after(play: Play, last_id: int) -> frozenset[int]:
    """The ids of what is still owed, among all that became owed after `last_id` was given out."""
    return frozenset(link.id for link in _links(play) if link.id > last_id)


class Chain:
    """One benefit with all that it sets off. It lands on no hype space twice, so it always ends.

    A `source` is the word or two that stands beside each change on the receipt.
    """

    def __init__(self, play: Play, seat: int | None = None, met: frozenset[int] = frozenset()) -> None:
        self.play = play
        self.seat = play.seat if seat is None else seat
        self.player = play.state.players[self.seat]
        self.met = met
        """The hype spaces that the chain has landed on."""

    def benefit(self, benefit: Benefit, source: str = "") -> None:
        if len(benefit) > 1:
            self.owe("choice", options=benefit)
        elif benefit:
            self.bundle(benefit[0], source)

    def bundle(self, bundle: Bundle, source: str = "") -> None:
        for gain in bundle:
            self.gain(gain, source)

    def owe(self, kind: str, count: int = 1, options: Benefit = (), waits_for: frozenset[int] = frozenset()) -> None:
        state = self.play.state
        state.links += 1
        self.play.owe(Link(self.seat, kind, count, options, id=state.links, met=self.met, waits_for=waits_for))

    def gain(self, gain: Gain, source: str = "") -> None:
        play, player = self.play, self.player
        kind, amount, details = gain
        if amount == 0:
            return
        if kind == "money":
            ledger.collect(play, player, amount, source)
        elif kind == "hype":
            self.hype(amount, source)
        elif kind in TRACKS:
            self.climb(kind, amount, source)
        elif kind == "sponsor":
            ledger.add_sponsors(play, player, amount, source)
        elif kind == "draw":
            ledger.add_to_hand(play, player, amount, source)
        elif kind in UNLOCKS:
            ledger.set_unlocked(play, player, kind, is_unlocked=True)
        elif kind == "note":
            _remind(play, details[0])
        else:
            self.owe(":".join([kind, *details]), amount)

    def hype(self, steps: int, working: str = "") -> None:
        """Only the landing space pays. The last one stops the token and sends it back to the start.

        `working` says where the steps come from, beside the change on the receipt.
        """
        if steps == 0:
            return
        play, player = self.play, self.player
        last = play.box.need_last(HYPE)
        space = min(player.hype + steps, last)
        ledger.move_hype(play, player, space, working)
        if space == last:
            ledger.move_hype(play, player, 0, "restart")
        if space in self.met:
            play.note(f"Hype space {space} has paid already in this chain")
            return
        self.met |= {space}
        self.benefit(play.box.need_value(HYPE, space), "hype")

    def climb(self, track: Track, steps: int, source: str = "") -> None:
        """Every step reached or passed pays, once the token stands where it lands."""
        box, path = self.play.box, ("tracks", track, "benefits")
        before = getattr(self.player, track)
        benefits: list[Benefit] = []
        for step in range(before + 1, before + steps + 1):
            if box.reach(path, step) < step:
                break
            benefits.append(box.need_value(path, step))
        after = before + len(benefits)
        ledger.move_token(self.play, self.player, track, after, source)
        if after < before + steps:
            self.play.note(f"{capital(TRACKS[track])}: the token stops at the top")
        for benefit in benefits:
            self.benefit(benefit, f"{track} track")


def _remind(play: Play, text: str) -> None:
    play.chore(f"Remember: {text}")


def grant(play: Play, benefits: Sequence[Benefit], *, source: str = "") -> None:
    """A written list, from left to right. Hype waits for whatever an earlier item left owed."""
    last_id = play.state.links
    for benefit in benefits:
        chain = Chain(play)
        if len(benefit) != 1:
            chain.benefit(benefit)
            continue
        for gain in benefit[0]:
            earlier = _ids_after(play, last_id)
            if gain.kind == "hype" and gain.amount and earlier:
                play.box.need_last(HYPE)
                chain.owe("hype", options=((gain,),), waits_for=earlier)
            else:
                chain.gain(gain, source)


@contextmanager
def settling(play: Play, owed: Owed | None) -> Iterator[None]:
    """Whatever is newly owed inside the block takes the place of `owed`: hype that waited for that now waits for it."""
    last_id = play.state.links
    yield
    if not isinstance(owed, Link):
        return
    new_ids = _ids_after(play, last_id)
    for link in _links(play):
        if owed.id in link.waits_for:
            link.waits_for |= new_ids
        if link.id in new_ids and (link.kind, link.options) == (owed.kind, owed.options):
            link.repeats = owed.repeats + 1


def release_hype(play: Play) -> None:
    """Moves any hype that has nothing left to wait for."""
    while ready := _ready_hype(play):
        play.state.settle(ready)
        take(play, ready, ready.options[0])


def _ready_hype(play: Play) -> Link | None:
    still_owed = {link.id for link in _links(play)}
    for link in _links(play):
        if link.kind == "hype" and link.waits_for.isdisjoint(still_owed):
            return link
    return None


def take(play: Play, owed: Owed | None, bundle: Bundle) -> None:
    need_setup(play)
    with settling(play, owed):
        chain = Chain(play, owed.seat, owed.met) if isinstance(owed, Link) else Chain(play)
        chain.bundle(bundle)


def skip(play: Play, owed: Owed) -> None:
    """A free action that cannot be taken pays the ticket price instead."""
    play.state.settle(owed, 1)
    if owed.kind in FREE_ACTIONS:
        player = play.state.players[owed.seat]
        ledger.earn(play, player, printed(play.box, player, "ticket"), "ticket price")


def gain(play: Play) -> None:
    need_setup(play)
    play.headline(f"{play.name} gained {_say_benefits(play.move['benefits'])}")
    grant(play, play.move["benefits"])


def lose(play: Play) -> None:
    """A loss stops at 0 and sets nothing off."""
    need_setup(play)
    play.headline(f"{play.name} lost {_say_benefits(play.move['benefits'])}")
    for benefit in play.move["benefits"]:
        if len(benefit) > 1:
            raise Unreadable("A loss cannot be a choice: enter the side that the player chose.")
        for bundle in benefit:
            for loss in bundle:
                _lose(play, play.state.players[play.seat], loss)


def _say_benefits(benefits: Sequence[Benefit]) -> str:
    return listed(map(BENEFITS.say, benefits))


def _lose(play: Play, player: Player, loss: Gain) -> None:
    kind, amount, details = loss
    if kind == "money":
        ledger.collect(play, player, -amount)
    elif kind == "hype":
        ledger.move_hype(play, player, clamp(player.hype - amount))
    elif kind in TRACKS:
        ledger.move_token(play, player, kind, clamp(getattr(player, kind) - amount))
    elif kind == "sponsor":
        ledger.add_sponsors(play, player, -amount)
    elif kind == "draw":
        ledger.add_to_hand(play, player, -amount)
    elif kind in UNLOCKS:
        ledger.set_unlocked(play, player, kind, is_unlocked=False)
    elif kind == "note":
        _remind(play, details[0])
    else:
        raise Unreadable("A free action cannot be lost, only given up.", notation="Its move is skip.")
