"""Benefits and the chains that they set off: hype, the three tracks, choices and free actions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import cast

from companion.core.benefits import Benefit, Bundle, Gain
from companion.core.errors import Unreadable
from companion.core.limits import held
from companion.core.table import Owed
from companion.fest import money
from companion.fest.box import BENEFITS
from companion.fest.state import Link, Play, need_setup, printed
from companion.fest.sums import TRACKS, at

FREE_ACTIONS = ("build", "book", "book:any-slot", "book:no-needs")
_UNLOCKS = {"slots": "the top time slots", "mud": "the mud"}


def say_owed(owed: Owed) -> str:
    if owed.kind == "choice":
        return f"choose {BENEFITS.say(owed.options)}"
    if owed.kind == "hype":
        return f"{BENEFITS.say(owed.options)}, waiting"
    return BENEFITS.say(BENEFITS.parse(owed.kind)) + (f" ×{owed.count}" if owed.count > 1 else "")


def _links(play: Play) -> list[Link]:
    return cast(list[Link], play.state.owed)


class Chain:
    """One benefit with all that it sets off. It lands on no hype space twice, so it always ends."""

    def __init__(self, play: Play, seat: int | None = None, met: frozenset[int] = frozenset()) -> None:
        self.play = play
        self.seat = play.seat if seat is None else seat
        self.player = play.state.players[self.seat]
        self.met = met

    def benefit(self, benefit: Benefit, source: str = "") -> None:
        if len(benefit) > 1:
            self.owe("choice", options=benefit)
        elif benefit:
            self.bundle(benefit[0], source)

    def bundle(self, bundle: Bundle, source: str = "") -> None:
        for gain in bundle:
            self.gain(gain, source)

    def owe(self, kind: str, count: int = 1, options: Benefit = (), waits_for: frozenset[int] = frozenset()) -> None:
        self.play.state.links += 1
        self.play.owe(
            Link(self.seat, kind, count, options, id=self.play.state.links, met=self.met, waits_for=waits_for)
        )

    def gain(self, gain: Gain, source: str = "") -> None:
        play, player, (kind, amount, details) = self.play, self.player, gain
        if amount == 0:
            return
        if kind == "money":
            money.collect(play, player, amount, source)
        elif kind == "hype":
            self.hype(amount)
        elif kind in TRACKS:
            self.climb(kind, amount)
        elif kind == "sponsor":
            player.sponsors = held(player.sponsors + amount)
            play.note(f"sponsor income +{amount} → {player.sponsors}")
        elif kind == "draw":
            player.hand = held(player.hand + amount)
            play.chore(f"{player.name} takes {'a project' if amount == 1 else f'{amount} projects'} into the hand")
        elif kind in _UNLOCKS:
            setattr(player, kind, True)
            play.chore(f"{player.name} unlocks {_UNLOCKS[kind]}: take the token")
        elif kind == "note":
            play.chore(details[0])
        else:
            self.owe(":".join([kind, *details]), amount)

    def hype(self, steps: int, working: str = "") -> None:
        """Only the landing space pays. The last one stops the token and sends it back to the start."""
        if steps == 0:
            return
        track: Sequence[Benefit] = self.play.box.need("hype")
        space = min(self.player.hype + steps, len(track))
        self.player.hype = space % len(track)
        landing = "the last space, then back to the start" if space == len(track) else f"space {space}"
        self.play.note(f"hype +{steps}{working} → {landing}")
        if space in self.met:
            self.play.note("that space has paid already in this chain", "tip")
            return
        self.met |= {space}
        self.benefit(track[space - 1], "hype")

    def climb(self, track: str, steps: int) -> None:
        """Every step reached or passed pays, once the token stands where it lands."""
        benefits: Sequence[Benefit] = self.play.box.need("tracks", track, "benefits")
        before = getattr(self.player, track)
        after = max(before, min(before + steps, len(benefits) - 1))
        setattr(self.player, track, after)
        values = self.play.box.get("tracks", track, "values")
        lands = f"value {at(values, after)}" if values else f"step {after}"
        lost = " (the top)" if after - before < steps else ""
        self.play.note(f"{TRACKS[track]} +{after - before} → {lands}{lost}")
        for benefit in benefits[before + 1 : after + 1]:
            self.benefit(benefit, TRACKS[track])


def grant(play: Play, benefits: Sequence[Benefit]) -> None:
    """A written list, from left to right. Hype waits for whatever an earlier item left owed."""
    first = play.state.links
    for benefit in benefits:
        chain = Chain(play)
        if len(benefit) != 1:
            chain.benefit(benefit)
            continue
        for gain in benefit[0]:
            earlier = frozenset(link.id for link in _links(play) if link.id > first)
            if gain.kind == "hype" and gain.amount and earlier:
                play.box.need("hype")
                chain.owe("hype", options=((gain,),), waits_for=earlier)
            else:
                chain.gain(gain)


@contextmanager
def settling(play: Play, owed: Owed | None) -> Iterator[None]:
    """Hype that waited for `owed` goes on to wait for whatever is newly owed inside the block."""
    first = play.state.links
    yield
    if isinstance(owed, Link):
        new = {link.id for link in _links(play) if link.id > first}
        for link in _links(play):
            if owed.id in link.waits_for:
                link.waits_for |= new
            if link.id in new and (link.kind, link.options) == (owed.kind, owed.options):
                link.repeats = owed.repeats + 1


def release_hype(play: Play) -> None:
    """Moves any hype that has nothing left to wait for."""
    while True:
        ids = {link.id for link in _links(play)}
        ready = next((link for link in _links(play) if link.kind == "hype" and not link.waits_for & ids), None)
        if ready is None:
            return
        play.state.settle(ready)
        take(play, ready, ready.options[0])


def take(play: Play, owed: Owed | None, bundle: Bundle) -> None:
    need_setup(play)
    with settling(play, owed):
        chain = Chain(play, owed.seat, owed.met) if isinstance(owed, Link) else Chain(play)
        chain.bundle(bundle)


def skip(play: Play, owed: Owed) -> None:
    play.state.settle(owed, 1)
    if owed.kind in FREE_ACTIONS:
        player = play.state.players[owed.seat]
        money.earn(play, player, printed(play.box, player, "ticket"), "ticket price")


def gain(play: Play) -> None:
    need_setup(play)
    grant(play, play.move["benefits"])


def lose(play: Play) -> None:
    """A loss stops at 0 and sets nothing off."""
    need_setup(play)
    player = play.state.players[play.seat]
    for benefit in play.move["benefits"]:
        if len(benefit) > 1:
            raise Unreadable("A loss cannot be a choice: enter the side that the player chose.")
        for kind, amount, details in benefit[0] if benefit else ():
            if kind in ("build", "book"):
                raise Unreadable("A free action cannot be lost: give it up with skip.")
            if kind == "note":
                play.chore(details[0])
            elif kind in _UNLOCKS:
                setattr(player, kind, False)
                play.chore(f"{player.name} gives back the token for {_UNLOCKS[kind]}")
            else:
                name = {"sponsor": "sponsors", "draw": "hand"}.get(kind, kind)
                before = getattr(player, name)
                setattr(player, name, held(before - amount))
                play.note(
                    f"{player.name}'s {name} −{before - getattr(player, name)}, {before} → {getattr(player, name)}"
                )
