"""What a band still needs for its Record Deal, and whether it could sign in this round."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations_with_replacement
from operator import itemgetter

from companion.core.text.english import counted, listed
from companion.hair import sums
from companion.hair.best_case import BestCase
from companion.hair.deal import TO_WIN
from companion.hair.shows import lacks_sticker
from companion.hair.state import Band, Table


def needs(band: Band) -> list[str]:
    """What each open requirement still takes."""
    gaps = band.contender.missing
    if "album" in gaps and band.songs_lacking:
        gaps["album"] = listed(counted(count, sums.SONG_TYPES[kind]) for kind, count in band.songs_lacking.items())
    return list(gaps.values())


def say_needs(band: Band) -> str:
    lacking = TO_WIN - len(band.contender.met)
    if lacking <= 0:
        return f"{band.name} has what the deal takes"
    return f"{band.name} still needs {lacking} of: {' · '.join(needs(band))}"


def dice_to_sign(table: Table, seat: int, most: int = sums.DICE + 1) -> int | None:
    """The fewest of its remaining dice with which the band's best case has three requirements, if any number has.

    It reckons with the best die for each score and all the band's Volume, the best of the known Shows, the band's cards
    and Groupies, known Gear that it could get, what it is owed, the white line and Flyer majorities. It leaves out what
    is luck: Boost tokens, Drama, and three 6s that are yet to be rolled.
    """
    if table.state.phase in ("setup", "over") or table.state.bands[seat].has_left:
        return None
    case = BestCase(table, seat)
    for count in range(min(most, case.dice) + 1):
        placements = filter(case.could_meet_a_third, combinations_with_replacement(sums.LOCATIONS, count))
        if any(case.signs_with(each) for each in placements if _may_play(case.band, each)):
            return count
    return None


def _may_play(band: Band, locations: Sequence[str]) -> bool:
    """Each venue once in a round, and none before those below it."""
    venues = [location for location in locations if location in sums.VENUES]
    if len(set(venues)) < len(venues) or set(venues) & set(band.visited):
        return False
    return all(lower in venues for venue in venues for lower in lacks_sticker(band, venue))


def warning(table: Table) -> list[str]:
    """One line for the table, or none. A fourth die counts only once the band has placed its three."""
    return list(table.once("could sign", partial(_warning, table)))


def _warning(table: Table) -> list[str]:
    near = []
    for seat, band in enumerate(table.state.bands):
        if (dice := dice_to_sign(table, seat, most=max(1, sums.DICE - len(band.placed)))) is not None:
            near.append((dice, band.name))
    names = [f"{name} ({_say_dice(dice)})" for dice, name in sorted(near, key=itemgetter(0))]
    return [f"⚠ Could sign this round: {', '.join(names)}"] if names else []


def _say_dice(count: int) -> str:
    return {0: "as things stand", 1: "with 1 die"}.get(count, f"with {count} dice")
