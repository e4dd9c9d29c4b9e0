"""Benefits, and the further benefits that they trigger on the hype track and the three main tracks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import cast

from companion.core.benefits import Benefit, Bundle, Gain
from companion.core.errors import Unreadable
from companion.core.table import Owed
from companion.core.text.english import listed
from companion.fest import ledger
from companion.fest.box import BENEFITS, HYPE
from companion.fest.rulebook import TRACKS, UNLOCKS, Track
from companion.fest.setup import need_setup
from companion.fest.state import OwedBenefit, Play

ANY_SLOT, NO_NEEDS = "book:any-slot", "book:no-needs"
FREE_ACTIONS = ("build", "book", ANY_SLOT, NO_NEEDS)
_FIGURES: dict[str, ledger.Figure] = {"money": "money", "sponsor": "sponsors", "draw": "hand", "hype": "hype"}


@lru_cache(maxsize=16)
def say_free_action(kind: str) -> str:
    """Return the display name of a kind of free action: "free artist (in any slot)" for `book:any-slot`."""
    return BENEFITS.say(BENEFITS.parse(kind))


def say_owed(owed: Owed) -> str:
    if owed.kind == "choice":
        return f"a choice of {BENEFITS.say(owed.options)}"
    if owed.kind == "hype":
        return f"{BENEFITS.say(owed.options)} after that"
    action = say_free_action(owed.kind)
    return f"a {action}, {owed.count} times" if owed.count > 1 else f"a {action}"


def refuse_free_action(play: Play, kind: str) -> None:
    """Record that the move breaks a rule by taking a free action that the player has not earned."""
    gap = f"{play.name} has no {say_free_action(kind)} to use."
    play.breach("free-action", gap, "Pay for it, as the turn's action", "Leave out free and give its cost.")


def _all_owed(play: Play) -> list[OwedBenefit]:
    return cast(list[OwedBenefit], play.state.owed)


def _owed_ids_after(play: Play, last_id: int) -> frozenset[int]:
    return frozenset(owed.id for owed in _all_owed(play) if owed.id > last_id)


class Chain:
    """Gives a player a benefit, then any benefits that it triggers, and so on.

    Each hype space pays at most once in a chain, so a chain cannot loop. The methods' `why` is a short reason
    that the receipt shows beside each change.
    """

    def __init__(self, play: Play, seat: int | None = None, hype_spaces: frozenset[int] = frozenset()) -> None:
        self.play = play
        self.seat = play.seat if seat is None else seat
        self.player = play.state.players[self.seat]
        self.hype_spaces = hype_spaces

    def benefit(self, benefit: Benefit, why: str = "") -> None:
        """Give the player a benefit. If it has several options, record that the player has yet to choose one."""
        if len(benefit) > 1:
            self.owe("choice", options=benefit)
        elif benefit:
            for gain in benefit[0]:
                self.gain(gain, why)

    def owe(self, kind: str, count: int = 1, options: Benefit = (), waits_for: frozenset[int] = frozenset()) -> None:
        self.play.state.last_owed_id += 1
        id, spaces = self.play.state.last_owed_id, self.hype_spaces
        self.play.owe(OwedBenefit(self.seat, kind, count, options, id=id, hype_spaces=spaces, waits_for=waits_for))

    def gain(self, gain: Gain, why: str = "") -> None:
        kind, amount, details = gain
        if amount == 0:
            return
        if kind == "hype":
            self.hype(amount, why)
        elif kind == "draw":
            ledger.add(self.play, self.player, "hand", amount, why or "benefit")
        elif kind in _FIGURES:
            ledger.add(self.play, self.player, _FIGURES[kind], amount, why)
        elif kind in TRACKS:
            self.climb(kind, amount, why)
        elif kind in UNLOCKS:
            ledger.set_unlocked(self.play, self.player, kind, is_unlocked=True)
        elif kind == "note":
            self.play.chore(f"Remember: {details[0]}")
        else:
            self.owe(":".join([kind, *details]), amount)
            self.play.explain("free", self.seat)

    def hype(self, steps: int, why: str) -> None:
        """Advance the hype token and give the benefit where it lands. At the last space it stops, then returns to 0."""
        play, player = self.play, self.player
        last = play.box.need_last(HYPE)
        space = min(player.hype + steps, last)
        ledger.add(play, player, "hype", space - player.hype, why)
        if space == last:
            ledger.add(play, player, "hype", -last, "end of the track")
        if space in self.hype_spaces:
            play.note(f"Hype space {space} has just paid its benefit, and does not pay again")
            return
        self.hype_spaces |= {space}
        play.explain("hype", self.seat)
        self.benefit(play.box.need_value(HYPE, space), f"hype space {space}")

    def climb(self, track: Track, steps: int, why: str = "") -> None:
        """Move a token up a track, and then give the benefit of every step that it has reached or passed."""
        box, path, before = self.play.box, ("tracks", track, "benefits"), getattr(self.player, track)
        benefits: list[Benefit] = []
        for step in range(before + 1, before + steps + 1):
            if box.reach(path, step) < step:
                break
            benefits.append(box.need_value(path, step))
        ledger.move_token(self.play, self.player, track, before + len(benefits), why)
        if len(benefits) < steps:
            self.play.note(f"The {TRACKS[track]} cube stops at the top")
        for benefit in benefits:
            self.benefit(benefit, f"{TRACKS[track]} track")


def grant(play: Play, benefits: Sequence[Benefit], why: str = "") -> None:
    """Give the moving player `benefits` in order. Hype is postponed until earlier choices and free actions are done."""
    last_id = play.state.last_owed_id
    for benefit in benefits:
        chain = Chain(play)
        if len(benefit) != 1:
            chain.benefit(benefit)
            continue
        for gain in benefit[0]:
            if gain.kind == "hype" and gain.amount and (earlier := _owed_ids_after(play, last_id)):
                play.box.need_last(HYPE)
                chain.owe("hype", options=((gain,),), waits_for=earlier)
            else:
                chain.gain(gain, why)


@contextmanager
def settling(play: Play, settled: Owed | None) -> Iterator[None]:
    """Wrap the use of the owed benefit `settled`, so that hype waiting for it also waits for what it triggers."""
    last_id = play.state.last_owed_id
    yield
    if not isinstance(settled, OwedBenefit):
        return
    new_ids = _owed_ids_after(play, last_id)
    for owed in _all_owed(play):
        if settled.id in owed.waits_for:
            owed.waits_for |= new_ids
        if owed.id in new_ids and (owed.kind, owed.options) == (settled.kind, settled.options):
            owed.repeats = settled.repeats + 1


def release_hype(play: Play) -> None:
    """Carry out each postponed hype gain whose earlier choices and free actions are all done."""
    while True:
        ids = _owed_ids_after(play, 0)
        ready = [owed for owed in _all_owed(play) if owed.kind == "hype" and owed.waits_for.isdisjoint(ids)]
        if not ready:
            return
        play.state.settle(ready[0])
        take(play, ready[0], ready[0].options[0])


def take(play: Play, owed: Owed | None, bundle: Bundle) -> None:
    """Give the player `bundle`, the option that they chose for `owed`, with any benefits that it triggers."""
    need_setup(play)
    with settling(play, owed):
        chain = Chain(play, owed.seat, owed.hype_spaces) if isinstance(owed, OwedBenefit) else Chain(play)
        chain.benefit((bundle,), "benefit")


def skip(play: Play, owed: Owed) -> None:
    """Give up an owed benefit. A player who gives up a free action receives their ticket price instead."""
    play.state.settle(owed, 1)
    if owed.kind in FREE_ACTIONS:
        ledger.pay_ticket_price(play, play.state.players[owed.seat])
        play.explain("skip")


def gain(play: Play) -> None:
    need_setup(play)
    play.headline(f"{play.name} gained {listed(map(BENEFITS.say, play.move['benefits']))}")
    grant(play, play.move["benefits"])


def lose(play: Play) -> None:
    """Take the move's benefits, such as money or track steps, from the player. Values stop at 0; nothing triggers."""
    need_setup(play)
    play.headline(f"{play.name} lost {listed(map(BENEFITS.say, play.move['benefits']))}")
    player = play.state.players[play.seat]
    for benefit in filter(None, play.move["benefits"]):
        if len(benefit) > 1:
            raise Unreadable("Enter only the loss that the player chose.")
        for kind, amount, details in benefit[0]:
            if kind in _FIGURES:
                ledger.add(play, player, _FIGURES[kind], -amount)
            elif kind in TRACKS:
                ledger.move_token(play, player, kind, max(0, getattr(player, kind) - amount))
            elif kind in UNLOCKS:
                ledger.set_unlocked(play, player, kind, is_unlocked=False)
            elif kind == "note":
                play.chore(f"Remember: {details[0]}")
            else:
                raise Unreadable("A free action cannot be lost, only given up.", notation="Its move is skip.")
