"""Hair Band's board, bands and win check as display data, for any front end to draw."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from companion.core.errors import Missing
from companion.core.text.english import listed, printed_name
from companion.hair import check_mode, deal, rulebook, signing
from companion.hair.deal import Contender, WinCheck
from companion.hair.effects import Group, effects_of
from companion.hair.rulebook import LOCATIONS, PICK_SPACES, RATINGS, SONG_TYPES
from companion.hair.state import Band, Phase, Table, dice_spaces
from companion.hair.talents import is_reminder
from companion.hair.values import ROCKER_CARD


class Gauge(NamedTuple):
    """A number to draw as a meter, with its maximum or the target that it has to reach."""

    value: int
    target: int
    is_given: bool = True
    """False if no player has entered the number. `value` then holds only the gains that were booked."""

    @property
    def reading(self) -> str:
        if self.is_given:
            return str(self.value)
        return f"{self.value}?" if self.value else "?"

    @property
    def is_reached(self) -> bool:
        return self.value >= self.target


class PlacedDie(NamedTuple):
    seat: int
    value: int | None
    """The die's face, or None if it is unknown because a correction added the die."""


class Location(NamedTuple):
    """One of the eight places on the Sunset Strip."""

    key: str
    name: str
    short_name: str
    kind: str
    """The name of the move that places a die here: "show" for a venue, and otherwise the key."""
    aid: str
    """What a die does here, in a few words."""
    colour: str
    """The rulebook's name for the location's colour, or "" if it gives none."""
    symbol: str
    """A character that stands beside the colour, for those who cannot tell colours apart."""
    dice: tuple[PlacedDie, ...]
    free_spaces: int
    """How many dice spaces are empty. If the box does not know how many there are, one space is assumed."""
    has_known_spaces: bool
    flyers: tuple[int, ...]
    """For each filled Flyer space, the seat that owns the Flyer on top."""
    flyer_spaces: int
    """How many Flyer spaces the location has, which is 0 for most."""
    boosts: int
    has_tucked_card: bool


class Rating(NamedTuple):
    name: str
    value: int
    """The rating, from 0 to 6: the white number that the marker points to on the Ratings track."""
    picks: Gauge


class SongCount(NamedTuple):
    """A band's Songs of one type."""

    key: str
    name: str
    held: int
    wanted: int | None
    """How many Songs of this type the Album needs, or None if the Album card has not been entered."""


class RockerCard(NamedTuple):
    role: str
    printed: str
    """The three ratings and any Assets, such as "3/1/0 + 25 Fans"."""
    name: str = ""


class HeldCard(NamedTuple):
    """A Gear token, a Talent or the Manager."""

    sort: str
    name: str
    does: str
    is_used: bool
    """Whether a once-a-round card has been used in this round."""


class BandBoard(NamedTuple):
    name: str
    standing: Contender
    awesome: Gauge
    fans: Gauge
    has_album: bool
    album: Gauge | None
    """How many of the band's Songs count for the Album, or None if the Album card has not been entered."""
    has_kicked_ass: bool
    volume: Gauge
    ratings: tuple[Rating, ...]
    songs: tuple[SongCount, ...]
    groupies: int
    drama: int
    """How many Drama cards the band has drawn in this round."""
    unresolved_drama: int
    deeds: tuple[str, ...]
    """What the band did in this round, in the Drama cards' words, such as "partied"."""
    gear: tuple[str, ...]
    talents: tuple[str, ...]
    manager: str | None
    has_used_manager: bool
    has_emergency_call: bool
    placed: tuple[int, ...]
    """The values of the dice placed in this round."""
    rockers: tuple[RockerCard, ...]
    song_names: tuple[str, ...]
    sticker_venues: tuple[str, ...]
    title: str
    """The name that the player gave the band, or "". `name` is the player's name."""
    cards: tuple[HeldCard, ...]


class HairBoard(NamedTuple):
    round: int
    phase: Phase
    is_full: bool
    """Whether every move is tracked. If not (check mode), only Record Deal progress and Groupies are meaningful."""
    turn: int | None
    start: int
    """The start player's seat."""
    locations: tuple[Location, ...]
    bands: tuple[BandBoard, ...]


_PHASES: dict[Phase, str] = {
    "setup": "Forming bands",
    "dice": "Dice phase",
    "drama": "Drama phase",
    "flyers": "Flyers phase",
    "over": "Game over",
}
_SHORT_NAMES = {"gear": "Gear", "practice": "Practice", "print": "Print", "song": "Sundown"}
_SYMBOLS = {"gear": "⚙", "practice": "♯", "print": "⚑", "party": "♣", "song": "♫", "show": "★"}


def board(table: Table) -> HairBoard:
    state = table.state
    return HairBoard(
        round=state.round,
        phase=state.phase,
        is_full=table.setup.depth == "full",
        turn=state.turn,
        start=state.start,
        locations=tuple(_location(table, key) for key in LOCATIONS),
        bands=tuple(_band_board(table, band) for band in state.bands),
    )


def win_check(table: Table) -> WinCheck:
    """Return who would win if the round ended now, with remarks on missing numbers that could change that."""
    check = signing.check(table.state)
    steps = [*check.steps, *deal.say_deciding_figures(check.bands)]
    return check._replace(steps=steps, warnings=[*check.warnings, *deal.say_unknown_groupies(check.bands)])


def how_near(table: Table, own_seat: int | None = None) -> str:
    """Return the game's progress as text, such as "Round 3". Hair Band has no fixed number of rounds."""
    return f"Round {table.state.round}"


def status_phrases(table: Table) -> list[str]:
    state, parts, is_full = table.state, [how_near(table)], table.setup.depth == "full"
    if is_full or state.phase == "over":
        parts.append(_PHASES[state.phase])
    elif state.round_phase:  # a win check has phases only if the players follow them
        parts.append(f"{check_mode.PHASES[state.round_phase].title} phase")
    if state.turn is not None:
        parts.append(f"{table.name(state.turn)}'s turn")
    if is_full:
        parts.append(f"{table.name(state.start)} is the start player")
    return parts


def turns_to_go(table: Table) -> tuple[str, float]:
    """Count the dice still to be placed in this round, with one fourth die. Nothing says how many rounds are left."""
    state = table.state
    dice = sum(max(0, rulebook.DICE - len(band.placed)) for band in state.bands if not band.has_left)
    return "round end", dice + (1 + state.turn_open if state.fourth is None else len(state.fourth))


def _location(table: Table, key: str) -> Location:
    state, place = table.state, rulebook.LUCKY_7 if key == "party" else key
    spaces = dice_spaces(table, key) or 1
    kind = "show" if key in rulebook.VENUES else key
    return Location(
        key=key,
        name=LOCATIONS[key],
        short_name=_SHORT_NAMES.get(key, LOCATIONS[key]),
        kind=kind,
        aid=rulebook.LOCATION_AIDS[kind],
        colour=rulebook.COLOURS.get(kind, ""),
        symbol=_SYMBOLS[kind],
        dice=tuple(PlacedDie(die.seat, die.value or None) for die in state.dice.get(key, ())),
        free_spaces=max(0, spaces - len(state.dice_on_spaces(key))),
        has_known_spaces=dice_spaces(table, key) is not None,
        flyers=tuple(state.tops(place)),
        flyer_spaces=rulebook.FLYER_SPACES if place in state.flyers else 0,
        boosts=state.boosts[key],
        has_tucked_card=state.tucked_card_at == key,
    )


def _held_cards(table: Table, band: Band) -> Iterator[HeldCard]:
    def card(sort: str, group: Group, name: str, note: str | None, *, is_counted: bool = True) -> HeldCard:
        does = f"remember: {note}" if note else "apply it yourself"
        if is_counted:
            with suppress(Missing):
                does = listed(effects_of(table.box, group, name), "or")
        is_used = band.manager_used if group == "managers" else name in band.used
        return HeldCard(sort, printed_name(name), does, is_used)

    for name in band.gear:
        yield card("Gear", "gear", name, None)
    for talent in band.talents:
        yield card("Talent", "talents", talent.name, talent.note, is_counted=not is_reminder(table, talent))
    if band.manager:
        yield card("Manager", "managers", band.manager, band.manager_note)


def _band_board(table: Table, band: Band) -> BandBoard:
    standing = band.contender
    on_album = sum(band.album.values()) - sum(band.songs_lacking.values())
    ratings = [Rating(name, band.rating(key), Gauge(band.picks[key], PICK_SPACES)) for key, name in RATINGS.items()]
    songs = [SongCount(key, name, band.count_songs(key), band.album.get(key)) for key, name in SONG_TYPES.items()]
    rockers = [
        RockerCard(key, ROCKER_CARD.say(card), band.rocker_names.get(key, "")) for key, card in band.rockers.items()
    ]
    return BandBoard(
        name=band.name,
        standing=standing,
        awesome=Gauge(band.awesome, band.deal["awesome"], "awesome" not in standing.not_given),
        fans=Gauge(band.fans, band.deal["fans"], "fans" not in standing.not_given),
        has_album=band.has_album,
        album=Gauge(on_album, rulebook.ALBUM_SONGS) if band.album else None,
        has_kicked_ass=band.kickass,
        volume=Gauge(band.volume, rulebook.MAX_VOLUME),
        ratings=tuple(ratings),
        songs=tuple(songs),
        groupies=band.groupies,
        drama=band.drama,
        unresolved_drama=band.unresolved_drama,
        deeds=band.deeds,
        gear=tuple(printed_name(name) for name in band.gear),
        talents=tuple(printed_name(talent.name) for talent in band.talents),
        manager=printed_name(band.manager) or None,
        has_used_manager=band.manager_used,
        has_emergency_call=band.emergency,
        placed=band.placed,
        rockers=tuple(rockers),
        song_names=tuple(map(str, band.songs)),
        sticker_venues=tuple(LOCATIONS[venue] for venue in band.stickers),
        title=band.title,
        cards=tuple(_held_cards(table, band)),
    )
