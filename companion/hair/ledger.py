"""Changes a band's Awesome, Fans, Volume, ratings, Songs, Gear and owed actions, and records that on the receipt."""

from collections.abc import Iterable, Sequence

from companion.core.benefits import Benefit, Gain
from companion.core.errors import Unreadable
from companion.core.limits import clamp
from companion.core.receipts import FigureChange
from companion.core.table import Owed, check_room
from companion.core.text.english import counted, listed, printed_name
from companion.core.text.matching import slug
from companion.hair import rulebook
from companion.hair.box import need_card
from companion.hair.deal import too_many_groupies
from companion.hair.effects import GIVES, as_loss, effects_of, say_loss
from companion.hair.rulebook import FAN_STEP, MAX_VOLUME, RATINGS, WHITE_LINE, white_number
from companion.hair.state import Play, Song, without, without_one
from companion.hair.values import BENEFITS

_TASKS = ("choice", "flyers", "boosts", "drop", "volume", "gear", "unpost", "talent")
"""Owed actions. `drop` returns Gear, `gear` draws Gear, `unpost` takes down Flyers and `talent` discards Talents."""
OWED_KINDS = (*_TASKS, "manager", "rocker", *rulebook.ROCKERS)
"""Every `Owed.kind`: an action from `_TASKS`, or the Manager or Rocker that the band must replace."""
SONG_TYPE_CHOICE: Benefit = tuple((Gain(song_type),) for song_type in rulebook.SONG_TYPES)
_COUNTERS = {
    "volume": ("volume", "Volume"),
    "awesome": ("awesome", "Awesome"),
    "groupie": ("groupies", "Groupies"),
    "drama": ("drama", "Drama cards"),
}
"""Maps each kind of gain that is a plain counter to its attribute of `Band` and its label on a receipt."""
_MARKERS = {f"picks.{key}": f"{rating} marker" for key, rating in RATINGS.items()}


def say_owed(owed: Owed) -> str:
    """Return an owed action as an instruction, such as "post 2 Flyers", with any reason in brackets."""
    return f"{_say_task(owed)} ({owed.source})" if owed.source else _say_task(owed)


def _say_task(owed: Owed) -> str:
    if owed.options == SONG_TYPE_CHOICE:
        return "say which type the new Song is"
    if owed.options:
        has_losses = any(as_loss(gain) for side in owed.options for gain in side)
        return f"choose between: {GIVES.say(owed.options)}" if has_losses else f"choose {BENEFITS.say(owed.options)}"
    if owed.kind in rulebook.ROCKERS:
        return say_loss(Gain("rocker", 1, (owed.kind,)))
    tasks = {
        "flyers": f"post {counted(owed.count, 'Flyer')}",
        "boosts": f"draw {counted(owed.count, 'Boost token')}",
        "drop": f"return {owed.count} Gear to the bag",
        "volume": f"spend at least {owed.count} Volume, to get down to {MAX_VOLUME}",
        "gear": f"draw {owed.count} Gear",
    }
    return tasks.get(owed.kind) or say_loss(Gain("flyers" if owed.kind == "unpost" else owed.kind, owed.count))


def check_fan_step(play: Play, fans: int, way_on: str) -> None:
    if fans % FAN_STEP:
        play.breach("fans", f"Fans come in steps of {FAN_STEP}, so {fans} is not possible.", way_on)


class Ledger:
    """Changes one band's figures, and writes each change on the receipt with its `source` as the reason."""

    def __init__(self, play: Play, seat: int | None = None) -> None:
        self.play = play
        self.seat = play.seat if seat is None else seat
        self.band = play.state.bands[self.seat]

    def record(self, figure: str, before: int, after: int, source: str = "", key: str = "", item: str = "") -> None:
        """Add a line such as "Fans +25 → 75" to the receipt, unless `before` equals `after`."""
        if before == after:
            return
        label = _MARKERS.get(key, figure)
        text = f"{label} +{after - before}" if after > before else f"{label} −{before - after}"
        if source:
            text += f" ({source})"
        if self.seat != self.play.seat:
            text = f"{self.band.name}: {text}"
        change = FigureChange(self.band.name, figure, before, after, source, key, item=item, label=label)
        self.play.changed(change, f"{text} → {after}")

    def explain(self, rule: str) -> None:
        self.play.explain(rule, self.seat)

    def use_boosts(self, tokens: Sequence[Benefit]) -> None:
        """Give the rewards of Boost tokens, and after the last one say to return them to the bag."""
        self.receive(tokens, "Boost token")
        if tokens and not self.play.state.count_owed(self.seat, "boosts"):
            self.play.chore("Put your Boost tokens in the bag, except Groupies")

    def receive(self, benefits: Iterable[Benefit], source: str = "") -> None:
        """Give the band each benefit. One with several alternatives becomes a choice that the band owes."""
        for benefit in benefits:
            if len(benefit) > 1:
                self.play.owe(Owed(self.seat, "choice", options=benefit, source=source))
            elif benefit:
                for gain in benefit[0]:
                    self.gain(gain, source)

    def gain(self, gain: Gain, source: str = "") -> None:
        """Give the band one gain. Flyers and Boost tokens are left for the player to post or enter in a later move."""
        kind, amount, details = gain
        if kind == "note":
            self.play.note(f"Remember {source}: {details[0]}" if source else details[0], "tip")
        elif kind == "song":
            if not details:
                raise Unreadable("Say which Song is gained.", notation="Write it as in song:rockin:anthem.")
            self.add_song(details[0], details[1], 0, source)
        elif kind == "gear":
            if not details:
                raise Unreadable("Say which Gear is gained.", notation="Write it as in gear:synergy.")
            self.add_gear(details[0], source)
            self.settle("gear")
        elif kind == "kickass":
            self.set_kick_ass(True)
        elif kind in ("flyers", "boosts"):
            self.owe(kind, amount)
        else:
            self.change(kind, amount, source)

    def lose(self, loss: Gain, source: str = "") -> int:
        """Subtract `loss` from the band, as far as it has that much, and return the amount subtracted."""
        kind, amount, details = loss
        if kind == "note":
            self.play.note(details[0], "tip")
            return 0
        if kind == "song":
            return sum(self._lose_song(details) for _ in range(min(amount, self.band.song_count)))
        if kind == "gear" and details:
            return int(self.lose_gear(details[0]))
        if kind == "gear":
            self.owe("drop", min(amount, len(self.band.gear)), source)
            return min(amount, len(self.band.gear))
        if kind == "kickass":
            return int(self.set_kick_ass(False))
        if kind in ("flyers", "boosts"):
            message = (
                "Flyers and Boost tokens are not lost: take a Flyer down, or give up those that are still to come."
            )
            raise Unreadable(message, notation="The moves are unpost and skip.")
        return -self.change(kind, -amount, source)

    def owe(self, kind: str, count: int, source: str = "") -> None:
        """Add `count` to the band's owed actions of `kind`, which is one of `OWED_KINDS`."""
        if count <= 0:
            return
        if owed := self.play.state.owed_by(self.seat, kind):
            earlier, notes = self.play.table.say_owed(owed[0]), self.play.receipt.notes
            notes[:] = [note for note in notes if note.text != earlier]  # the new count includes it
            owed[0].count = clamp(owed[0].count + count)
            if source not in owed[0].source:
                owed[0].source = ", ".join(filter(None, [owed[0].source, source]))
            self.play.note(self.play.table.say_owed(owed[0]), "owed")
        else:
            self.play.owe(Owed(self.seat, kind, count, source=source))

    def settle(self, kind: str, count: int = 1) -> int:
        """Mark `count` of the band's owed actions of `kind` as done, and return how many were owed before."""
        for owed in self.play.state.owed_by(self.seat, kind):
            due = owed.count
            self.play.state.settle(owed, count)
            return due
        return 0

    def change(self, kind: str, amount: int, source: str = "") -> int:
        """Add `amount` to one of the band's numbers, such as "fans", stopping at 0. Return the actual change."""
        if amount == 0:
            return 0
        if kind == "fans":
            return self._change_fans(amount, source)
        if kind in RATINGS:
            return self._move_rating_marker(kind, amount, source)
        attribute, figure = _COUNTERS[kind]
        before: int = getattr(self.band, attribute)
        after = clamp(before + amount)
        setattr(self.band, attribute, after)
        self.record(figure, before, after, source, attribute)
        if kind == "awesome":
            self.band.is_awesome_as_set = False
            if before < self.band.deal["awesome"] <= after:
                self.explain("near")
        elif kind == "volume" and after >= MAX_VOLUME:
            self.explain("raise")
        elif kind == "groupie" and amount > 0:
            self.check_groupies(is_drawn=True)
            self.explain("groupie")
        return after - before

    def take_drama_card(self, why: str, *, is_hidden: bool = False) -> None:
        """Give the band one Drama card, with an instruction of its own that ends in `why`."""
        before = self.band.drama
        self.band.drama = clamp(before + 1)
        self.record("Drama cards", before, self.band.drama, why, "hidden" if is_hidden else "drawn", item=why)

    def _change_fans(self, amount: int, source: str) -> int:
        """Add `amount` to the Fans. A milestone pays its Awesome once, and can be undone only in the same round."""
        band, now, before = self.band, self.play.state.round, self.band.fans
        check_fan_step(self.play, abs(amount), "Read the amount again")
        band.fans = clamp(before + amount, 0, rulebook.MAX_FANS)
        self.record("Fans", before, band.fans, source, "fans")
        if before < band.deal["fans"] <= band.fans:
            self.explain("near")
        for fans, awesome in rulebook.MILESTONES.items():
            if before < fans <= band.fans and fans not in band.milestones:
                band.milestones[fans] = now
                self.change("awesome", awesome, f"{fans} Fans")
                self.explain("milestone")
            elif band.fans < fans and band.milestones.get(fans) == now:
                del band.milestones[fans]
                self.change("awesome", -awesome, f"{fans} Fans undone")
        return band.fans - before

    def _move_rating_marker(self, rating: str, amount: int, source: str) -> int:
        """Move the marker on a rating's track by `amount` spaces, and return how far it could move.

        Raising it past the track's white line earns 1 Awesome. Lowering it again in the same round takes that back.
        """
        band, before = self.band, self.band.picks[rating]
        after = band.picks[rating] = clamp(before + amount, 0, rulebook.PICK_SPACES)
        reasons = [source] if source else []
        if white_number(after) != white_number(before):
            reasons.append(f"rating {white_number(after)}")
        self.record(f"{RATINGS[rating]} picks", before, after, ": ".join(reasons), f"picks.{rating}")
        self.explain("ratings")
        if before < WHITE_LINE <= after:
            band.past_line += (rating,)
            self.change("awesome", 1, "past the white line")
            self.explain("white line")
        elif after < WHITE_LINE <= before and rating in band.past_line:
            band.past_line = without(band.past_line, rating)
            self.change("awesome", -1, "white line undone")
        return after - before

    def check_groupies(self, *, is_drawn: bool = False) -> None:
        """Refuse a new move while the bands hold more Groupies than are in play.

        A Groupie that was just drawn does exist, so a rival's count must be wrong. That gives only a warning.
        """
        bands, own = self.play.state.bands, self.band
        held = {band.name: band.groupies for band in bands if band.groupies_given or band is own}
        if not (self.play.is_new and own.groupies and (gap := too_many_groupies(held, len(bands)))):
            return
        if is_drawn and own.groupies <= rulebook.groupies_in_play(len(bands)):
            self.play.note(f"{gap} Correct the count that is wrong", "warn")
        else:
            self.play.breach("groupie", gap, "Correct the count that is wrong", "Write NAME: set groupies N.")

    def pay(self, volume: int, purpose: str) -> None:
        receipt = self.play.receipt
        receipt.price = (receipt.price or 0) + volume
        if volume > self.band.volume:
            receipt.short += volume - self.band.volume
            gap = f"{self.band.name} has {self.band.volume} Volume, and {purpose} costs {volume}."
            self.play.breach("volume", gap, "Spend less")
        self.change("volume", -volume, purpose)

    def pay_for_score(self) -> None:
        """Pay the Volume that the move spends on its Song score or Performance score."""
        spend = self.play.move["spend"]
        if spend % rulebook.VOLUME_PER_POINT:
            gap = f"Volume is spent 2 at a time, so {spend} is not possible."
            self.play.breach("volume", gap, f"Spend {spend - 1} or {spend + 1}")
        self.pay(spend, "raising the score")

    def cut_volume(self) -> None:
        """Throw away any Volume over 11."""
        self.change("volume", min(0, MAX_VOLUME - self.band.volume), "not spent")

    def set_kick_ass(self, is_met: bool) -> bool:
        """Set whether the band has Kicked Ass at a level III Show, and return whether the value changed."""
        if self.band.kickass == is_met:
            return False
        self.band.kickass = is_met
        before, after = ("no", "yes") if is_met else ("yes", "no")
        self.play.changed(
            FigureChange(self.band.name, "Kick Ass at III", before, after, key="kickass"), f"Kick Ass at III → {after}"
        )
        return True

    def add_stickers(self, venues: Iterable[str]) -> None:
        for venue in venues:
            before = self.band.stickers
            self.band.stickers = tuple(sorted((*before, venue)))
            self.record(
                "Stickers", len(before), len(before) + 1, "first Show there", "stickers", rulebook.LOCATIONS[venue]
            )
            self.explain("sticker")

    def add_song(
        self, quality: str, kind: str | None, awesome: int, source: str = "", title: str | None = None
    ) -> None:
        """Add a Song and the Awesome that it pays. If `kind` is None, the band owes the Song's type."""
        songs = self.band.songs
        check_room(songs, "Songs for one band")
        songs.append(Song(quality, kind, self.play.state.round, awesome, title))
        self.record("Songs", len(songs) - 1, len(songs), source, "songs", rulebook.song_name(quality, kind))
        self.explain("song")
        self.change("awesome", awesome, "Song")
        if kind is None:
            self.play.owe(Owed(self.seat, "choice", options=SONG_TYPE_CHOICE))

    def _lose_song(self, details: tuple[str, ...]) -> bool:
        """Discard the latest Song that matches `details` (quality and type, or empty). Return False if none does."""
        band, state, had_album = self.band, self.play.state, self.band.has_album
        fitting = [at for at, song in enumerate(band.songs) if song[: len(details)] == details]
        if not fitting and len(band.songs) == band.song_count:
            return False
        song = band.songs.pop(fitting[-1]) if fitting else None
        band.reopen_album(song)
        if song:
            name = rulebook.song_name(song.quality, song.type)
            self.record("Songs", len(band.songs) + 1, len(band.songs), key="songs", item=name)
            if song.round == state.round:
                self.change("awesome", -song.awesome, "Song undone")
            types_owed = [owed for owed in state.owed_by(self.seat) if owed.options == SONG_TYPE_CHOICE]
            if song.type is None and types_owed:
                state.settle(types_owed[0])
        if had_album and not band.has_album:
            self.play.note(f"{band.name}'s Album is no longer complete", "warn")
        return True

    def add_gear(self, name: str, source: str = "") -> None:
        """Add a Gear token, which the box must describe. A band that then has more than three must return one."""
        box, band = self.play.box, self.band
        effects = effects_of(box, "gear", need_card(box, "gear", name))
        check_room(band.gear, "Gear for one band")
        band.gear += (name,)
        self.record("Gear", len(band.gear) - 1, len(band.gear), source, "gear", printed_name(name))
        self.play.note(f"What {printed_name(name)} does: {listed(map(str, effects), 'or')}")
        self.explain("gear")
        too_many = len(band.gear) - rulebook.MAX_GEAR - self.play.state.count_owed(self.seat, "drop")
        self.owe("drop", too_many, f"a band can hold only {rulebook.MAX_GEAR}")

    def lose_gear(self, name: str, source: str = "") -> bool:
        """Remove the Gear token `name` from the band. Return False if the band has no such token."""
        gear = self.band.gear
        token = next((each for each in gear if slug(each) == slug(name)), None)
        if token is None:
            return False
        self.band.gear = without_one(gear, token)
        self.record("Gear", len(gear), len(gear) - 1, source, "gear", printed_name(token))
        self.play.note(f"Return {printed_name(token)} to the bag", "chore")
        self.settle("drop")
        return True
