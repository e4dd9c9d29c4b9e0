"""The books of a Hair Band table."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from companion.core import table
from companion.core.benefits import Bundle, Gain
from companion.core.box import Box
from companion.core.moves import Move
from companion.core.table import Setup, State
from companion.hair import rulebook
from companion.hair.deal import FRONT_AWESOME, FRONT_FANS, NUMBERS, Contender
from companion.hair.values import DEEDS

DEEDS_AT = {location: DEEDS.get(location, DEEDS["show"]) for location in rulebook.LOCATIONS}

REMAINING_FANS = "remaining_fans"
"""How `set fans` is saved where it goes below a milestone of an earlier round, which a stored `set fans` lets pay again."""

RoundPhase = Literal["dice", "drama", "flyers", "reset"]


class Song(NamedTuple):
    quality: str
    type: str | None
    round: int = 0
    awesome: int = 0
    """What it paid, to take back if it is lost in the same round."""
    title: str | None = None

    def __str__(self) -> str:
        name = rulebook.song_name(self.quality, self.type)
        return f"“{self.title}” ({name})" if self.title else name


class Rocker(NamedTuple):
    ratings: tuple[int, ...]
    assets: Bundle = ()


class Talent(NamedTuple):
    name: str
    at: str
    rocker: str | None
    once: bool
    note: str | None
    counted: Literal["by itself", "once described", "by hand"] = "once described"
    """Who works out its effect. Unless it is counted by itself, it is only a reminder to begin with."""


class Die(NamedTuple):
    seat: int
    value: int
    space: int | None
    """The dice space that it took, from 1; None beside or on top of the others."""


class Reward(NamedTuple):
    """One location's Flyer reward of this round."""

    seat: int
    taken: Bundle = ()
    """Empty while it is owed, or once it has been given up."""


@dataclass
class Band:
    name: str
    formed: bool = False
    has_left: bool = False
    volume: int = rulebook.STARTING_VOLUME
    awesome: int = 0
    fans: int = 0
    groupies: int = 0
    groupies_given: bool = True
    """In a win check by itself, the count is known only once it has been set in this round."""
    never_set: tuple[str, ...] = ()
    """In a win check by itself: which of Awesome and Fans nobody has read off the band's knobs."""
    counts_from_zero: bool = True
    """In a win check by itself: its gains have been booked from the start, so they add up to its Awesome and Fans."""
    has_entered: bool = False
    """In a win check by itself: it has set or gained towards one of the Record Deal's four figures in this round."""
    set_this_round: frozenset[str] = frozenset()
    """In a win check by itself: which of those four."""
    once_a_round: frozenset[str] = frozenset()
    """In a win check by itself: the places of this round's Songs and Shows where a band has only one die."""
    given: tuple[str, ...] = ()
    """In a win check by itself: which of Volume and the ratings are known, by their keys in `given.py`."""
    picks: dict[str, int] = field(default_factory=lambda: dict.fromkeys(rulebook.RATINGS, 0))
    rockers: dict[str, Rocker] = field(default_factory=dict)
    rocker_names: dict[str, str] = field(default_factory=dict)
    unassigned_assets: Bundle = ()
    """The Assets that were entered without their Rockers."""
    may_have_unassigned_asset: tuple[str, ...] = ()
    """The instruments whose Rockers could have brought one of those."""
    talents: tuple[Talent, ...] = ()
    talents_due: tuple[str, ...] = ()
    """The instruments whose Rockers have a +, and whose Talent has not been entered."""
    album_card: str = ""
    """The name on its Album card, if that was given."""
    title: str = ""
    """The band's own name. `name` is its player's."""
    wants_song_titles: bool = False
    manager: str = ""
    manager_note: str = ""
    emergency: bool = True
    gear: tuple[str, ...] = ()
    songs: list[Song] = field(default_factory=list)
    album: tuple[int, ...] = ()
    """How many Songs of each type it takes; empty while that is not known."""
    is_album_in_part: bool = False
    """Corrections have given the card's Song types one at a time, and they do not add up to five yet."""
    album_done: bool = False
    """The table has said that the Album is complete, whatever Songs the books have."""
    album_denied_with: tuple[Song, ...] | None = None
    """The Songs that the band had when the table said that its Album is not complete."""
    deal: dict[str, int] = field(default_factory=lambda: {"awesome": FRONT_AWESOME, "fans": FRONT_FANS})
    kickass: bool = False
    stickers: tuple[str, ...] = ()
    milestones: dict[int, int] = field(default_factory=dict)
    """The round in which each Fan milestone paid."""
    earlier_milestones: tuple[int, ...] = ()
    """Those that it had reached when the round before ended. They never pay again."""
    is_awesome_as_set: bool = False
    """Awesome was last changed by a correction, so it holds nothing that another correction should take back."""
    awesome_to_correct: int = 0
    """What the correction under way adds to Awesome, or takes from it."""
    enters_rolls: bool = False
    """Its roll was entered in the round before."""
    # The rest lasts one round.
    used: tuple[str, ...] = ()
    """The Gear and Talents that have had their once a round."""
    just_booked: tuple[tuple[str, Gain], ...] = ()
    """Each card and what it booked with the latest die, use or Drama card. Booking the same by hand is asked about."""
    past_line: tuple[str, ...] = ()
    corrected_away: tuple[int | str, ...] = ()
    """The Fan milestones, and the ratings past the white line, whose Awesome a correction has taken back."""
    corrected_over: tuple[str, ...] = ()
    """The ratings that a correction has put past the white line in this round, with no Awesome."""
    drama: int = 0
    resolved: int = 0
    passed_over: int = 0
    """How many Drama cards were still unresolved when the table ended the Drama phase."""
    manager_used: bool = False
    beast: bool = False
    rolled: tuple[int, ...] | None = None
    """The dice still in hand, where the roll was entered."""
    placed: tuple[int, ...] = ()
    visited: tuple[str, ...] = ()

    def new_round(self) -> None:
        self.past_line, self.drama, self.resolved, self.manager_used, self.beast = (), 0, 0, False, False
        self.enters_rolls, self.used, self.just_booked = self.rolled is not None, (), ()
        self.rolled, self.placed, self.visited = None, (), ()
        self.corrected_away, self.corrected_over, self.passed_over = (), (), 0

    def held(self, sort: str) -> int:
        """How many Songs the band has of a type, or of a quality."""
        return sum(sort in (song.type, song.quality) for song in self.songs)

    @property
    def unresolved_drama(self) -> int:
        return max(0, self.drama - self.resolved)

    @property
    def deeds(self) -> tuple[str, ...]:
        """What the band did in this round, in the words of the Drama cards' conditions."""
        return tuple(dict.fromkeys(DEEDS_AT[location] for location in self.visited)) or ("did nothing",)

    @property
    def has_album(self) -> bool:
        if self.album_done or not self.knows_album:
            return self.album_done
        return not self.songs_lacking and self.album_denied_with != tuple(self.songs)

    @property
    def song_count(self) -> int:
        """A complete Album has five Songs, even if the books lack them."""
        return max(len(self.songs), rulebook.ALBUM_SONGS if self.album_done else 0)

    @property
    def knows_album(self) -> bool:
        return bool(self.album) and not self.is_album_in_part

    @property
    def songs_lacking(self) -> dict[str, int]:
        """How many more Songs of each type the Album card takes."""
        wanted = zip(rulebook.SONG_TYPES, self.album, strict=False)
        return {kind: count - self.held(kind) for kind, count in wanted if count > self.held(kind)}

    def lost_song(self, song: Song | None) -> None:
        """Takes back the table's word that the Album is complete, unless the card is known to do without that Song."""
        if not (song and song.type and self.knows_album) or song.type in self.songs_lacking:
            self.album_done = False

    @property
    def contender(self) -> Contender:
        return Contender(
            self.name,
            self.awesome,
            self.fans,
            self.has_album,
            self.kickass,
            self.groupies,
            self.deal["awesome"],
            self.deal["fans"],
            self.groupies_given,
            self.has_left,
            tuple(key for key in self.never_set if not (self.counts_from_zero and getattr(self, key))),
        )


@dataclass
class Strip(State):
    bands: list[Band] = field(default_factory=list)
    round: int = 1
    start: int = 0
    flyers: dict[str, list[list[int]]] = field(default_factory=dict)
    """At each place, the stack on each space that is taken, as seats from the bottom up."""
    boosts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(rulebook.LOCATIONS, 0))
    signed: tuple[Contender, ...] = ()
    """The figures on which the deal was signed, while that signing stands."""
    on_top: dict[str, str] = field(default_factory=dict)
    """The Show that was said to be on top at a venue, until one is performed there."""
    put_under: dict[str, str] = field(default_factory=dict)
    """The Show that last went to the bottom of each venue's pile."""
    round_phase: RoundPhase | None = None
    """In a win check by itself: where a table is that follows the phases. No rule reads it."""
    # The rest lasts one round.
    flyer_rewards: tuple[tuple[int, str], ...] = ()
    """In a win check by itself: the seat and the side of each that was taken."""
    rewards: dict[str, Reward] | None = None
    """By place, once the Flyers phase has begun: who gets each Flyer reward."""
    dice: dict[str, list[Die]] = field(default_factory=dict)
    shows: dict[str, str] = field(default_factory=dict)
    tucked: str | None = None
    tuck_taken: bool = False
    fourth: tuple[int, ...] | None = None
    """Once all have placed three: who may still place a fourth die."""
    fourth_decided: tuple[int, ...] = ()
    """Who has placed a fourth die, kept it, or been passed over."""

    @property
    def card_waits_at(self) -> str | None:
        """The location of the tucked Drama card, until someone takes it."""
        return None if self.tuck_taken else self.tucked

    def tops(self, place: str) -> list[int]:
        """The seat of each Flyer that counts at the place."""
        return [stack[-1] for stack in self.flyers.get(place, ())]

    def dice_on_spaces(self, location: str) -> list[Die]:
        """The dice that fill a location's spaces, without those beside or on top of them."""
        return [die for die in self.dice.get(location, ()) if die.space]

    def turn_order(self, first: int) -> list[int]:
        """The seats from this one on, without those who have left."""
        seats = [(first + step) % len(self.bands) for step in range(len(self.bands))]
        return [seat for seat in seats if not self.bands[seat].has_left]


Table = table.Table[Strip]
Play = table.Play[Strip]


def start(setup: Setup, box: Box) -> Strip:
    """With three players each band starts with a Groupie, and with four Lucky 7 takes Flyers."""
    count = len(setup.players)
    is_full = setup.depth == "full"
    groupies = 1 if is_full and count == 3 else 0
    never_set = () if is_full else NUMBERS
    places = (*rulebook.VENUES, rulebook.LUCKY_7) if count == 4 else rulebook.VENUES
    return Strip(
        phase="setup" if is_full else "flyers",
        turn=None,
        bands=[Band(name, groupies=groupies, groupies_given=is_full, never_set=never_set) for name in setup.players],
        flyers={place: [] for place in places},
    )


def band_of(table: Table, move: Move) -> Band:
    return table.state.bands[table.seat_of(move.player)]


def flyer_place(location: str) -> str:
    """A location's key among the places for Flyers, where Lucky 7 goes by its number."""
    return rulebook.LUCKY_7 if location == "party" else location


def place_name(place: str) -> str:
    """The printed name of a place for Flyers."""
    return rulebook.LOCATIONS["party" if place == rulebook.LUCKY_7 else place]


def dice_spaces(table: Table, location: str) -> int | None:
    """None where the box does not know, or the user declined to say."""
    if location in rulebook.DICE_SPACES:
        return rulebook.DICE_SPACES[location]
    spaces: int | None = table.box.get("spaces", str(len(table.setup.players)), location)
    return spaces or None
