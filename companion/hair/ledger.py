"""One band's books during a move: the knobs, the ratings, Songs and Gear, what it owes, and progress that is undone."""

from collections.abc import Iterable
from typing import Literal

from companion.core.benefits import Benefit, Bundle, Gain
from companion.core.errors import Unreadable
from companion.core.limits import clamp
from companion.core.receipts import FigureChange
from companion.core.table import Owed, check_room
from companion.core.text.english import counted, printed_name
from companion.core.text.matching import slug
from companion.hair import rulebook
from companion.hair.deal import too_many_groupies
from companion.hair.effects import effects_of
from companion.hair.scores import need_card
from companion.hair.state import Play, Song
from companion.hair.values import BENEFITS, GIVES, loss_in, say_loss

OwedKind = Literal[
    "choice",
    "flyers",
    "boosts",
    "drop",
    "volume",
    "gear",
    "unpost",
    "talent",
    "manager",
    "rocker",
    "singer",
    "guitar",
    "bass",
    "drums",
]
"""`drop` is Gear to return, `volume` is Volume over 11, `gear` is Gear to draw, `unpost` is Flyers to take down and
`talent` is Talents to discard. The rest are people to replace."""

SONG_TYPE_CHOICE: Benefit = tuple((Gain(kind),) for kind in rulebook.SONG_TYPES)
_COUNTERS = {
    "volume": ("volume", "Volume"),
    "awesome": ("awesome", "Awesome"),
    "groupie": ("groupies", "Groupies"),
    "drama": ("drama", "Drama cards"),
}
"""For each kind of gain that sets nothing off: the band's attribute, and the figure's name."""


def say_owed(owed: Owed) -> str:
    if owed.options == SONG_TYPE_CHOICE:
        return "the new Song's type"
    if owed.options:
        choice = f"choose {_say_options(owed.options)}"
        return f"{choice} ({owed.source})" if owed.source else choice
    if owed.kind == "flyers":
        return f"post {counted(owed.count, 'Flyer')}"
    if owed.kind == "boosts":
        return f"enter {counted(owed.count, 'Boost token')}"
    if owed.kind == "drop":
        return f"return {owed.count} Gear"
    if owed.kind == "volume":
        return f"spend Volume, {owed.count} over {rulebook.MAX_VOLUME}"
    if owed.kind == "gear":
        return f"draw {owed.count} Gear"
    if owed.kind in rulebook.ROCKERS:
        return say_loss(Gain("rocker", 1, (owed.kind,)))
    return say_loss(Gain("flyers" if owed.kind == "unpost" else owed.kind, owed.count))


def _say_options(options: Benefit) -> str:
    has_losses = any(loss_in(gain) for side in options for gain in side)
    return f"between: {GIVES.say(options)}" if has_losses else BENEFITS.say(options)


class Books:
    """Changes a band's figures, and writes each change on the receipt. A `source` is the reason shown beside it."""

    def __init__(self, play: Play, seat: int | None = None) -> None:
        self.play = play
        self.seat = play.seat if seat is None else seat
        self.band = play.state.bands[self.seat]

    def record(self, figure: str, before: int, after: int, why: str = "") -> None:
        """Writes a figure on the receipt, if it has changed."""
        if before == after:
            return
        text = f"{figure} +{after - before}" if after > before else f"{figure} −{before - after}"
        if why:
            text += f" ({why})"
        if self.seat != self.play.seat:
            text = f"{self.band.name}: {text}"
        self.play.changed(FigureChange(self.band.name, figure, before, after, why), f"{text} → {after}")

    def benefits(self, benefits: Iterable[Benefit], source: str = "") -> None:
        """Gives each benefit. One with several sides is owed as a choice."""
        for benefit in benefits:
            if len(benefit) > 1:
                self.play.owe(Owed(self.seat, "choice", options=benefit, source=source))
            elif benefit:
                self.bundle(benefit[0], source)

    def bundle(self, bundle: Bundle, source: str = "") -> None:
        for kind, amount, details in bundle:
            if kind == "note":
                self.play.note(f"Remember {source}: {details[0]}" if source else details[0], "tip")
            elif kind == "song":
                if not details:
                    raise Unreadable("Say which Song is gained.", notation="Write it as in song:rockin:anthem.")
                self.song(details[0], details[1], 0, source)
            elif kind == "gear":
                if not details:
                    raise Unreadable("Say which Gear is gained.", notation="Write it as in gear:synergy.")
                self.gear(details[0], printed_name(details[0]))
                self.settle("gear")
            elif kind == "kickass":
                self.set_kick_ass(True)
            elif kind == "flyers":
                self.owe("flyers", amount)
            elif kind == "boosts":
                self.owe("boosts", amount)
            else:
                self.change(kind, amount, source)

    def lose(self, bundle: Bundle, source: str = "") -> list[Gain]:
        """Takes as much of each as the band has, and returns what that came to."""
        losses = [gain._replace(amount=self._lose(gain, source)) for gain in bundle]
        return [loss for loss in losses if loss.amount]

    def _lose(self, gain: Gain, source: str) -> int:
        kind, amount, details = gain
        if kind == "note":
            self.play.note(details[0], "tip")
            return 0
        if kind == "song":
            return sum(self.lose_song(details) for _ in range(min(amount, self.band.song_count)))
        if kind == "gear":
            return self.lose_gear(details[0] if details else None, amount)
        if kind == "kickass":
            lost = 1 if self.band.kickass else 0
            self.set_kick_ass(False)
            return lost
        if kind in ("flyers", "boosts"):
            raise Unreadable(
                "Flyers and Boost tokens are not lost: take a Flyer down, or give up what is owed.",
                notation="The moves are unpost and skip.",
            )
        return -self.change(kind, -amount, source)

    def owe(self, kind: OwedKind, count: int) -> None:
        """Adds to what the band owes of a kind."""
        if count <= 0:
            return
        if owed := self.play.state.owed_by(self.seat, kind):
            owed[0].count = clamp(owed[0].count + count)
            self.play.note(f"{self.band.name} owes: {say_owed(owed[0])}", "owed")
        else:
            self.play.owe(Owed(self.seat, kind, count))

    def settle(self, *kinds: str) -> None:
        """Takes one off the first of these kinds that the band owes, if it owes any."""
        owed = [each for kind in kinds for each in self.play.state.owed_by(self.seat, kind)]
        if owed:
            self.play.state.settle(owed[0], 1)

    def change(self, kind: str, amount: int, source: str = "") -> int:
        """Turns a knob or moves a marker, and returns how far it went. A loss stops at 0."""
        if amount == 0:
            return 0
        if kind == "fans":
            return self._change_fans(amount, source)
        if kind in rulebook.RATINGS:
            return self._change_picks(kind, amount, source)
        attribute, figure = _COUNTERS[kind]
        before: int = getattr(self.band, attribute)
        after = clamp(before + amount)
        setattr(self.band, attribute, after)
        self.record(figure, before, after, source)
        if kind == "awesome":
            self.band.is_awesome_as_set = False
        elif kind == "groupie" and amount > 0:
            self.check_groupies(is_drawn=True)
        return after - before

    def check_groupies(self, *, is_drawn: bool = False) -> None:
        """Refuses a new move while the bands have more Groupies than are in play.

        A token that was drawn is there, so then it is a rival's count that is wrong. That stops the win check's cashing.
        """
        bands, own = self.play.state.bands, self.band
        held = {band.name: band.groupies for band in bands if band.groupies_given or band is own}
        if not (self.play.is_new and own.groupies and (gap := too_many_groupies(held, len(bands)))):
            return
        if is_drawn and own.groupies <= rulebook.groupies_in_play(len(bands)):
            self.play.note(f"{gap} Correct the count that is wrong", "warn")
        else:
            self.play.breach("groupie", gap, "Correct the count that is wrong", "Write NAME: set groupies N.")

    def pay(self, volume: int, what: str) -> None:
        receipt = self.play.receipt
        receipt.price = (receipt.price or 0) + volume
        if volume > self.band.volume:
            receipt.short += volume - self.band.volume
            gap = f"{self.band.name} has {self.band.volume} Volume, and {what} costs {volume}."
            self.play.breach("volume", gap, "Spend less")
        self.change("volume", -volume, what)

    def cut_volume(self) -> None:
        """Throws away any Volume over 11."""
        if self.band.volume > rulebook.MAX_VOLUME:
            self.change("volume", rulebook.MAX_VOLUME - self.band.volume, "not spent")

    def _change_fans(self, amount: int, source: str) -> int:
        """A milestone pays once. It is taken back only if the Fans are lost in the round in which it paid."""
        band, now = self.band, self.play.state.round
        if amount % rulebook.FAN_STEP:
            gap = f"Fans move in {rulebook.FAN_STEP}s, and {abs(amount)} is not such a number."
            self.play.breach("fans", gap, "Read the amount again")
        before = band.fans
        band.fans = clamp(before + amount, 0, rulebook.MAX_FANS)
        self.record("Fans", before, band.fans, source)
        for fans, awesome in rulebook.MILESTONES.items():
            if before < fans <= band.fans and fans not in band.milestones:
                band.milestones[fans] = now
                self.change("awesome", awesome, f"{fans} Fans")
            elif band.fans < fans and band.milestones.get(fans) == now:
                del band.milestones[fans]
                self.change("awesome", -awesome, f"{fans} Fans undone")
        return band.fans - before

    def _change_picks(self, rating: str, amount: int, source: str) -> int:
        """The white line pays whenever it is passed. That is taken back only within the same round."""
        band, before = self.band, self.band.picks[rating]
        after = clamp(before + amount, 0, rulebook.PICK_SPACES)
        band.picks[rating] = after
        reasons = [source] if source else []
        if rulebook.rating(after) != rulebook.rating(before):
            reasons.append(f"rating {rulebook.rating(after)}")
        self.record(f"{rulebook.RATINGS[rating]} picks", before, after, ": ".join(reasons))
        if before < rulebook.WHITE_LINE <= after:
            band.past_line += (rating,)
            self.change("awesome", 1, "white line")
        elif after < rulebook.WHITE_LINE <= before and rating in band.past_line:
            band.past_line = tuple(each for each in band.past_line if each != rating)
            self.change("awesome", -1, "white line undone")
        return after - before

    def set_kick_ass(self, is_met: bool) -> None:
        """Meets or loses the requirement to Kick Ass at a level III Show."""
        if self.band.kickass == is_met:
            return
        self.band.kickass = is_met
        before, after = ("no", "yes") if is_met else ("yes", "no")
        change = FigureChange(self.band.name, "Kick Ass at III", before, after)
        self.play.changed(change, f"Kick Ass at III → {after}")

    def add_stickers(self, venues: Iterable[str]) -> None:
        before = self.band.stickers
        self.band.stickers = tuple(sorted((*before, *venues)))
        self.record("Stickers", len(before), len(self.band.stickers))

    def song(self, quality: str, kind: str | None, awesome: int, source: str = "", title: str | None = None) -> None:
        """Adds a Song and the Awesome that it pays. Without a type, the band owes that."""
        songs = self.band.songs
        check_room(songs, "Songs for one band")
        songs.append(Song(quality, kind, self.play.state.round, awesome, title))
        self.record("Songs", len(songs) - 1, len(songs), source)
        self.change("awesome", awesome, "Song")
        if kind is None:
            self.play.owe(Owed(self.seat, "choice", options=SONG_TYPE_CHOICE))

    def lose_song(self, which: tuple[str, ...]) -> bool:
        """Discards the latest Song of that quality and type, or with `()` the latest of all. False if there is none."""
        band, state, had_album = self.band, self.play.state, self.band.has_album
        fitting = [at for at, song in enumerate(band.songs) if song[: len(which)] == which]
        if not fitting and len(band.songs) == band.song_count:
            return False
        song = band.songs.pop(fitting[-1]) if fitting else None
        band.lost_song(song)
        if song:
            self.record("Songs", len(band.songs) + 1, len(band.songs), rulebook.song_name(song.quality, song.type))
            if song.round == state.round:
                self.change("awesome", -song.awesome, "Song undone")
            types_owed = [owed for owed in state.owed_by(self.seat) if owed.options == SONG_TYPE_CHOICE]
            if song.type is None and types_owed:
                state.settle(types_owed[0])
        if had_album and not band.has_album:
            self.play.note(f"{band.name}'s Album is no longer complete", "warn")
        return True

    def gear(self, name: str, source: str = "") -> None:
        """Adds a Gear token that the box knows. With more than three, the band owes one back."""
        box, band = self.play.box, self.band
        effects_of(box, "gear", need_card(box, "gear", name))
        check_room(band.gear, "Gear for one band")
        band.gear += (name,)
        self.record("Gear", len(band.gear) - 1, len(band.gear), source)
        dropping = self.play.state.count_owed(self.seat, "drop")
        self.owe("drop", len(band.gear) - rulebook.MAX_GEAR - dropping)

    def lose_gear(self, name: str | None, count: int = 1, source: str = "") -> int:
        """Returns how many tokens go. With no name, the band owes the choice of which."""
        gear = self.band.gear
        if name is None:
            self.owe("drop", min(count, len(gear)))
            return min(count, len(gear))
        slugs = [slug(each) for each in gear]
        if slug(name) not in slugs:
            return 0
        at = slugs.index(slug(name))
        self.band.gear = gear[:at] + gear[at + 1 :]
        self.record("Gear", len(gear), len(gear) - 1, source)
        self.play.chore(f"Return {printed_name(gear[at])} to the bag")
        for owed in self.play.state.owed_by(self.seat, "drop"):
            self.play.state.settle(owed, 1)
        return 1
