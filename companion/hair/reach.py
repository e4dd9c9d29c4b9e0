"""What a band still needs for its Record Deal, and whether it could sign in this round."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, combinations_with_replacement

from companion.core.benefits import Benefit
from companion.core.text.english import counted, listed
from companion.hair import cards, sums
from companion.hair.books import SONG_TYPE_CHOICE
from companion.hair.deal import TO_WIN
from companion.hair.effects import Effect, can_act, effects_of, works_at
from companion.hair.flyers import majority
from companion.hair.held import known_uses
from companion.hair.state import Band, Table

_MAJORITY_AWESOME, _MAJORITY_FANS = 2, 25
_EVERYWHERE = tuple(sums.LOCATIONS)
_Haul = Counter[str]
"""The most of each kind of gain that something could bring."""


def needs(band: Band) -> list[str]:
    """What each open requirement still takes."""
    gaps = band.contender.missing
    if "album" in gaps and band.album:
        gaps["album"] = listed(counted(count, sums.SONG_TYPES[kind]) for kind, count in _songs_lacking(band).items())
    return list(gaps.values())


def say_needs(band: Band) -> str:
    lacking = TO_WIN - len(band.contender.met)
    if lacking <= 0:
        return f"{band.name} has what the deal takes"
    return f"The deal takes {lacking} of: {' · '.join(needs(band))}"


def _songs_lacking(band: Band) -> dict[str, int]:
    wanted = zip(sums.SONG_TYPES, band.album, strict=True)
    return {kind: count - band.held(kind) for kind, count in wanted if count > band.held(kind)}


def could_sign(table: Table, seat: int) -> bool:
    """Whether the band's best case for the rest of the round has three requirements.

    It reckons with a Hit! for each Song, the best reward of the known Shows, the band's cards and Groupies, known Gear
    that it could get, what it is owed, the white line, three 6s and Flyer majorities. It leaves out Boost tokens and
    Drama, which nobody can know.
    """
    if table.state.phase in ("setup", "over"):
        return False
    case = _BestCase(table, seat)
    placements = filter(case.could_meet_a_third, combinations_with_replacement(sums.LOCATIONS, case.dice))
    return any(case.signs_with(each) for each in placements if _may_play(case.band, each))


def _may_play(band: Band, locations: Sequence[str]) -> bool:
    """Each venue once in a round, and none before those below it."""
    venues = [location for location in locations if location in sums.VENUES]
    if len(set(venues)) < len(venues) or set(venues) & set(band.visited):
        return False
    return all(lower in (*band.stickers, *venues) for venue in venues for lower in sums.VENUES if lower < venue)


def _haul(benefit: Benefit) -> _Haul:
    """Of a choice, the best of every side."""
    return _best(_total(Counter({gain.kind: gain.amount}) for gain in side) for side in benefit)


def _best(hauls: Iterable[_Haul]) -> _Haul:
    best: _Haul = Counter()
    for haul in hauls:
        best |= haul
    return best


def _total(hauls: Iterable[_Haul]) -> _Haul:
    total: _Haul = Counter()
    for haul in hauls:
        total.update(haul)
    return total


class _Card:
    """What one way to use a card brings, besides its bonus."""

    def __init__(self, effect: Effect) -> None:
        self.effect, self.haul = effect, _haul(effect.rewards)
        self.locations = [each for each in sums.LOCATIONS if works_at(effect.at, each, _EVERYWHERE)]

    def brings(self, locations: Sequence[str], volume: int) -> _Haul:
        """With dice at these locations. A card that needs no die is used as often as its fee can be paid."""
        effect = self.effect
        times = sum(location in self.locations for location in locations)
        if effect.needs_no_die:
            times = volume // effect.fee if effect.fee else 1
        return _total([self.haul] * (times if effect.often == "always" else min(times, 1)))


class _BestCase:
    """All that one band could still get in this round."""

    def __init__(self, table: Table, seat: int) -> None:
        state, box = table.state, table.box
        self.table, self.band = table, state.bands[seat]
        self.dice = 0
        if state.phase == "dice":
            has_fourth = state.fourth is None or seat in state.fourth
            self.dice = max(0, sums.DICE + (1 if has_fourth else 0) - len(self.band.placed))
        self._majorities = sum(majority(state, place) == seat for place in state.flyers)
        self._cards = [_Card(use.effect) for use in known_uses(table, self.band) if use.effect.rewards]
        for_sale = (effects_of(box, "gear", name) for name in box.names("gear") if can_act(box, "gear", name))
        self._for_sale = [_Card(effect) for effects in for_sale for effect in effects if effect.rewards]
        gives_songs = any(card.haul["song"] for card in self._cards)
        needs_none = gives_songs or self.band.kickass or self.band.has_album
        self._song_dice = 0 if needs_none else self._songs_to_write()
        self._shows: dict[tuple[str, int], _Haul] = {}
        owed = state.owed_by(seat)
        self._due = _total(_haul(each.options) for each in owed if each.options != SONG_TYPE_CHOICE)
        self._due["flyers"] += state.count_owed(seat, "flyers")
        if state.phase == "dice" and self.band.rolled is None and not (self.band.placed or self.band.beast):
            self._due["awesome"] += sums.BEAST_AWESOME

    def could_meet_a_third(self, locations: Sequence[str]) -> bool:
        """A quick first test: Awesome and Fans are only two requirements."""
        return sums.VENUES[-1] in locations or locations.count("song") >= self._song_dice

    def signs_with(self, locations: Sequence[str]) -> bool:
        band = self.band
        has_kicked_ass = band.kickass or sums.VENUES[-1] in locations
        volume = band.volume + locations.count("practice") * (sums.practice_volume(6) + sums.FIRST_SPACE_BONUS)
        haul = _total([self._due, *(card.brings(locations, volume) for card in self._cards)])
        new_songs = locations.count("song") + haul["song"]
        has_album = band.has_album or new_songs >= self._songs_to_write()
        haul.update(_total(self._from_dice(locations, new_songs, volume)))
        majorities = self._majorities_with(bool(haul["flyers"]) or "print" in locations)
        awesome = band.awesome + band.groupies + haul["awesome"] + haul["groupie"] + self._white_lines(haul, volume)
        for as_fans in range(majorities + 1):
            fans = band.fans + haul["fans"] + _MAJORITY_FANS * as_fans
            marks = [paid for mark, paid in sums.MILESTONES.items() if mark <= fans and mark not in band.milestones]
            most = awesome + _MAJORITY_AWESOME * (majorities - as_fans) + sum(marks)
            best = band.contender._replace(awesome=most, fans=fans, album=has_album, kickass=has_kicked_ass)
            if len(best.met) >= TO_WIN:
                return True
        return False

    def _songs_to_write(self) -> int:
        """A Song whose type is still owed may be of any."""
        band = self.band
        if not band.album:
            return sums.ALBUM_SONGS - len(band.songs)
        return sum(_songs_lacking(band).values()) - sum(song.type is None for song in band.songs)

    def _majorities_with(self, has_flyers_to_post: bool) -> int:
        """In the Flyers phase their rewards are owed already."""
        state = self.table.state
        if state.phase == "flyers":
            return 0
        return len(state.flyers) if has_flyers_to_post else self._majorities

    def _from_dice(self, locations: Sequence[str], new_songs: int, volume: int) -> Iterator[_Haul]:
        for location in locations:
            if location == "song":
                yield Counter(awesome=max(sums.QUALITY_AWESOME.values()))
            elif location == "gear":
                yield _best(token.brings(locations, volume) for token in self._for_sale)
            elif location in sums.VENUES:
                yield self._show(location, new_songs)

    def _show(self, venue: str, new_songs: int) -> _Haul:
        """Where the box knows no Show of the venue's level, the best of any level stands in."""
        if (venue, new_songs) not in self._shows:
            box = self.table.box
            here = [card for card in box.names("shows") if box.get("shows", card, "level") == int(venue)]
            best = _best(self._reward(card, new_songs) for card in here or box.names("shows"))
            self._shows[venue, new_songs] = best + _haul(cards.HEADLINER)
        return self._shows[venue, new_songs]

    def _reward(self, card: str, new_songs: int) -> _Haul:
        """The best known result, with the setlist bonus."""
        box = self.table.box
        wanted, each_song = box.get("shows", card, "setlist") or ("", ())
        matching = new_songs + sum(wanted in (song.quality, song.type) for song in self.band.songs)
        return _total([_best(map(_haul, cards.known_rewards(box, card).values())), *[_haul(each_song)] * matching])

    def _white_lines(self, haul: _Haul, volume: int) -> int:
        """How many markers could pass the line, by cards and by raises."""
        below = {rating: picks for rating, picks in self.band.picks.items() if picks < sums.WHITE_LINE}
        gaps = sorted(max(0, sums.WHITE_LINE - picks - haul[rating]) for rating, picks in below.items())
        spaces = (volume + haul["volume"]) // sums.MAX_VOLUME * sums.RAISE_SPACES
        return sum(needed <= spaces for needed in accumulate(gaps))


def warning(table: Table) -> list[str]:
    """One line for the table, or none."""
    names = [band.name for seat, band in enumerate(table.state.bands) if could_sign(table, seat)]
    return [f"⚠ {listed(names)} could sign this round"] if names else []
