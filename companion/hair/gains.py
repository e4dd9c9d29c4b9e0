"""Gaining and losing: the knobs, the ratings, Songs and Gear, and progress that is undone."""

from collections.abc import Iterable

from companion.core.benefits import Benefit, Bundle, Gain
from companion.core.errors import Unreadable
from companion.core.limits import held
from companion.core.table import Owed, check_room
from companion.core.text.english import counted, listed
from companion.core.text.matching import slug
from companion.hair import sums
from companion.hair.box import BENEFITS
from companion.hair.cards import need_card
from companion.hair.state import Play, Song

_KNOBS = {"volume": "volume", "awesome": "awesome", "groupie": "groupies", "drama": "drama"}
SONG_TYPE_CHOICE: Benefit = tuple((Gain(kind),) for kind in sums.SONG_TYPES)


def say_owed(owed: Owed) -> str:
    if owed.options == SONG_TYPE_CHOICE:
        return "the new Song's type"
    if owed.options:
        return f"choose {BENEFITS.say(owed.options)}" + (f" ({owed.source})" if owed.source else "")
    return {
        "flyers": f"post {counted(owed.count, 'Flyer')}",
        "boosts": f"enter {counted(owed.count, 'Boost token')}",
        "drop": f"return {owed.count} Gear",
        "volume": f"spend Volume, {owed.count} over {sums.MAX_VOLUME}",
    }[owed.kind]


class Books:
    """One band's books during a move."""

    def __init__(self, play: Play, seat: int | None = None) -> None:
        self.play = play
        self.seat = play.seat if seat is None else seat
        self.band = play.state.bands[self.seat]

    def benefits(self, benefits: Iterable[Benefit], source: str = "") -> None:
        for benefit in benefits:
            if len(benefit) > 1:
                self.play.owe(Owed(self.seat, "choice", options=benefit, source=source))
            elif benefit:
                self.bundle(benefit[0], source)

    def bundle(self, bundle: Bundle, source: str = "") -> None:
        for kind, amount, details in bundle:
            if kind == "note":
                self.play.note(f"{source}: {details[0]}" if source else details[0], "tip")
            elif kind == "song":
                if not details:
                    raise Unreadable("Say which Song, as in song:rockin:anthem.")
                self.song(details[0], details[1], 0)
            elif kind == "gear":
                if not details:
                    raise Unreadable("Say which Gear, as in gear:synergy.")
                self.gear(details[0])
            elif kind == "kickass":
                self.band.kickass = True
                self.play.note(f"{self.band.name} has Kicked Ass at a level III Show")
            elif kind in ("flyers", "boosts"):
                self.owe(kind, amount)
            else:
                self.change(kind, amount, source)

    def lose(self, bundle: Bundle, source: str = "") -> None:
        for kind, amount, details in bundle:
            if kind == "note":
                self.play.note(details[0], "tip")
            elif kind == "song":
                for _ in range(min(amount, len(self.band.songs) + 1)):
                    self.lose_song(details)
            elif kind == "gear":
                self.lose_gear(details[0] if details else None, amount)
            elif kind == "kickass":
                self.band.kickass = False
                self.play.note(f"{self.band.name} loses the Kick Ass requirement")
            elif kind in ("flyers", "boosts"):
                raise Unreadable("Flyers come down with unpost; what is owed is given up with skip.")
            else:
                self.change(kind, -amount, source)

    def owe(self, kind: str, count: int) -> None:
        """Adds to what the band owes of a kind."""
        if count > 0 and (owed := self.play.state.owed_by(self.seat, kind)):
            owed[0].count = held(owed[0].count + count)
            self.play.note(f"{self.band.name} owes: {say_owed(owed[0])}", "owed")
        elif count > 0:
            self.play.owe(Owed(self.seat, kind, count))

    def change(self, kind: str, amount: int, source: str = "") -> None:
        """Turns a knob or moves a marker. A loss stops at 0."""
        if amount == 0:
            return
        if kind == "fans":
            self._fans(amount, source)
        elif kind in sums.RATINGS:
            self._picks(kind, amount, source)
        else:
            before = getattr(self.band, _KNOBS[kind])
            setattr(self.band, _KNOBS[kind], held(before + amount))
            self._note(BENEFITS.gains.sorts[kind].label, before, held(before + amount), source)

    def _note(self, label: str, before: int, after: int, source: str, tail: str = "") -> None:
        who = "" if self.seat == self.play.seat else f"{self.band.name}: "
        self.play.note(
            f"{who}{label} {after - before:+}{f' ({source})' if source else ''} → {after}{tail}".replace(" -", " −", 1)
        )

    def pay(self, volume: int, what: str) -> None:
        if volume > self.band.volume:
            self.play.breach(
                "volume", f"{self.band.name} has {self.band.volume} Volume, and {what} costs {volume}.", "Spend less"
            )
        self.change("volume", -volume, what)

    def _fans(self, amount: int, source: str) -> None:
        band, now = self.band, self.play.state.round
        if amount % sums.FAN_STEP:
            self.play.breach(
                "fans",
                f"Fans move in {sums.FAN_STEP}s, and {abs(amount)} is not such a number.",
                "Read the amount again",
            )
        before, band.fans = band.fans, held(band.fans + amount, 0, 9975)
        self._note("Fans", before, band.fans, source)
        for fans, awesome in sums.MILESTONES.items():
            if before < fans <= band.fans and fans not in band.milestones:
                band.milestones[fans] = now
                self.change("awesome", awesome, f"{fans} Fans")
            elif band.fans < fans and band.milestones.get(fans) == now:
                del band.milestones[fans]
                self.change("awesome", -awesome, f"{fans} Fans undone")

    def _picks(self, rating: str, amount: int, source: str) -> None:
        band, before = self.band, self.band.picks[rating]
        after = band.picks[rating] = held(before + amount, 0, sums.PICK_SPACES)
        self._note(f"{sums.RATINGS[rating]} pick", before, after, source, f", rating {sums.rating(after)}")
        if before < sums.WHITE_LINE <= after:
            band.past_line += (rating,)
            self.change("awesome", 1, "white line")
        elif after < sums.WHITE_LINE <= before and rating in band.past_line:
            band.past_line = tuple(each for each in band.past_line if each != rating)
            self.change("awesome", -1, "white line undone")

    def song(self, quality: str, kind: str | None, awesome: int) -> None:
        check_room(self.band.songs, "Songs for one band")
        self.band.songs.append(Song(quality, kind, self.play.state.round, awesome))
        self.play.chore(f"take a {sums.QUALITIES[quality]} {sums.SONG_TYPES[kind] if kind else 'Song'}")
        self.change("awesome", awesome)
        if kind is None:
            self.play.owe(Owed(self.seat, "choice", options=SONG_TYPE_CHOICE))

    def lose_song(self, which: tuple[str, ...]) -> None:
        songs = self.band.songs
        at = next((at for at in reversed(range(len(songs))) if songs[at][: len(which)] == which), None)
        if at is None:
            self.play.note(f"{self.band.name} has no such Song to lose")
            return
        song = songs.pop(at)
        self.play.chore(f"discard the {sums.QUALITIES[song.quality]} {sums.SONG_TYPES.get(song.type or '', 'Song')}")
        if song.round == self.play.state.round:
            self.change("awesome", -song.awesome, "Song undone")
        if song.type is None:
            for owed in [each for each in self.play.state.owed_by(self.seat) if each.options == SONG_TYPE_CHOICE][:1]:
                self.play.state.settle(owed)

    def gear(self, name: str) -> None:
        self.play.box.need("gear", need_card(self.play.box, "gear", name), "at")
        self.play.box.need("gear", name, "gives")
        check_room(self.band.gear, "Gear for one band")
        self.band.gear += (name,)
        self.play.chore(f"take the Gear {name}")
        dropping = self.play.state.count_owed(self.seat, "drop")
        self.owe("drop", len(self.band.gear) - sums.MAX_GEAR - dropping)

    def lose_gear(self, name: str | None, count: int = 1) -> None:
        """With no name, the band owes the choice of which."""
        gear = list(self.band.gear)
        at = next((at for at, each in enumerate(gear) if slug(each) == slug(name or "")), None)
        if name is None and gear:
            self.owe("drop", min(count, len(gear)))
        elif at is None:
            self.play.note(f"{self.band.name} has no {name or 'Gear'} to lose")
        else:
            self.play.chore(f"return {gear.pop(at)} to the bag")
            self.band.gear = tuple(gear)
            for owed in self.play.state.owed_by(self.seat, "drop"):
                self.play.state.settle(owed, 1)


def gain(play: Play) -> None:
    Books(play).benefits(play.move["benefits"])


def lose(play: Play) -> None:
    for benefit in play.move["benefits"]:
        if len(benefit) > 1:
            raise Unreadable("A loss cannot be a choice: enter the side that the player chose.")
        Books(play).lose(benefit[0] if benefit else ())


def take(play: Play, owed: Owed | None, bundle: Bundle) -> None:
    songs = play.state.bands[play.seat].songs
    for gain in bundle:
        if gain.kind not in sums.SONG_TYPES:
            Books(play).bundle((gain,), owed.source if owed else "")
        elif untyped := [at for at, song in enumerate(songs) if song.type is None]:
            songs[untyped[-1]] = songs[untyped[-1]]._replace(type=gain.kind)
            play.note(f"the Song is of type {sums.SONG_TYPES[gain.kind]}")


def skip(play: Play, owed: Owed) -> None:
    play.state.settle(owed)
    band = play.state.bands[owed.seat]
    if owed.kind == "volume":
        band.volume = sums.MAX_VOLUME
        play.note(f"Volume is cut to {sums.MAX_VOLUME}; the rulebook wants it spent", "warn")
    elif owed.kind == "drop" and len(band.gear) > sums.MAX_GEAR:
        play.breach(
            "gear",
            f"{band.name} carries {len(band.gear)} Gear, and there is room for {sums.MAX_GEAR}.",
            f"Drop {listed(band.gear, 'or')}",
        )


def boost(play: Play) -> None:
    tokens, owed = play.move["tokens"], play.state.owed_by(play.seat, "boosts")
    due = owed[0].count if owed else 0
    if len(tokens) > due:
        play.breach(
            "boost",
            f"{play.name} is owed {counted(due, 'Boost token')}, not {len(tokens)}.",
            "Enter one item for each token",
        )
    if owed:
        play.state.settle(owed[0], len(tokens))
    Books(play).benefits(tokens, "Boost")
