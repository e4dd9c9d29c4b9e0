"""What a band still needs for its Record Deal, and whether it could sign in this round."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

from companion.core.benefits import Benefit
from companion.core.text.english import counted, listed
from companion.hair import cards, sums
from companion.hair.deal import TO_WIN
from companion.hair.effects import works_at
from companion.hair.flyers import majority
from companion.hair.held import known_uses
from companion.hair.state import Band, Table

_MAJORITY_AWESOME, _MAJORITY_FANS = 2, 25


class _Best(NamedTuple):
    """The most that one die could bring at a location."""

    location: str
    awesome: int
    fans: int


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

    It reckons with a Hit! for each Song, the best reward of the known Shows, the band's cards and Groupies, and Flyer
    majorities. It leaves out Boost tokens and Drama, which nobody can know.
    """
    state, band = table.state, table.state.bands[seat]
    if state.phase in ("setup", "over"):
        return False
    dice = 0
    if state.phase == "dice":
        has_fourth = state.fourth is None or seat in state.fourth
        dice = max(0, sums.DICE + (1 if has_fourth else 0) - len(band.placed))
    held = sum(majority(state, place) == seat for place in state.flyers)
    if state.phase == "flyers":
        held = state.count_owed(seat, "choice")
    placements = combinations_with_replacement(list(_best_dice(table, band)), dice)
    return any(_signs_with(table, band, each, held) for each in placements)


def _best_dice(table: Table, band: Band) -> Iterator[_Best]:
    uses = list(known_uses(table, band))
    for location in sums.LOCATIONS:
        rewards = [use.effect.rewards for use in uses if works_at(use.effect.at, location, list(sums.LOCATIONS))]
        awesome, fans = (sum(_most(reward, kind) for reward in rewards) for kind in ("awesome", "fans"))
        if location == "song":
            awesome += max(sums.QUALITY_AWESOME.values())
        if location in sums.VENUES:
            shows = list(_show_rewards(table, band, location))
            awesome += _most(cards.HEADLINER, "awesome") + max((each[0] for each in shows), default=0)
            fans += max((each[1] for each in shows), default=0)
        if awesome or fans or location == "print":
            yield _Best(location, awesome, fans)


def _most(benefit: Benefit, kind: str) -> int:
    return max((sum(gain.amount for gain in side if gain.kind == kind) for side in benefit), default=0)


def _show_rewards(table: Table, band: Band, venue: str) -> Iterator[tuple[int, int]]:
    """The most Awesome and the most Fans of each known result at the venue, with the setlist bonus."""
    box = table.box
    for card in box.names("shows"):
        if box.get("shows", card, "level") != int(venue):
            continue
        wanted, each_song = box.get("shows", card, "setlist") or ("", ())
        matching = sum(wanted in (song.quality, song.type) for song in band.songs)
        for reward in cards.known_rewards(box, card).values():
            awesome, fans = (_most(reward, kind) + matching * _most(each_song, kind) for kind in ("awesome", "fans"))
            yield awesome, fans


def _signs_with(table: Table, band: Band, dice: tuple[_Best, ...], majorities: int) -> bool:
    locations = [die.location for die in dice]
    venues = [location for location in locations if location in sums.VENUES]
    played = {*band.stickers, *venues}
    if len(set(venues)) < len(venues) or set(venues) & set(band.visited):
        return False
    if any(lower not in played for venue in venues for lower in sums.VENUES if lower < venue):
        return False
    songs_lacking = sum(_songs_lacking(band).values()) if band.album else sums.ALBUM_SONGS - len(band.songs)
    has_album = band.has_album or locations.count("song") >= songs_lacking
    has_kicked_ass = band.kickass or sums.VENUES[-1] in venues
    if "print" in locations:
        majorities = len(table.state.flyers)
    for as_fans in range(majorities + 1):
        fans = band.fans + sum(die.fans for die in dice) + _MAJORITY_FANS * as_fans
        awesome = band.awesome + band.groupies + sum(die.awesome for die in dice)
        awesome += _MAJORITY_AWESOME * (majorities - as_fans)
        awesome += sum(paid for mark, paid in sums.MILESTONES.items() if mark <= fans and mark not in band.milestones)
        best = band.contender._replace(awesome=awesome, fans=fans, album=has_album, kickass=has_kicked_ass)
        if len(best.met) >= TO_WIN:
            return True
    return False


def warning(table: Table) -> list[str]:
    """One line for the table, or none."""
    names = [band.name for seat, band in enumerate(table.state.bands) if could_sign(table, seat)]
    return [f"⚠ {listed(names)} could sign this round"] if names else []
