"""The state of a Hair Band game: the board, and each band."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from companion.core import table
from companion.core.benefits import Bundle, Gain
from companion.core.box import Box
from companion.core.errors import Ambiguous
from companion.core.moves import Move
from companion.core.setup import Setup
from companion.core.table import State
from companion.core.text.english import listed
from companion.hair import rulebook
from companion.hair.deal import TERMS, Contender
from companion.hair.rulebook import DEEDS, PICK_SPACES, VENUES
from companion.hair.values import Rocker

T = TypeVar("T")
RoundPhase = Literal["dice", "drama", "flyers", "reset"]
REMAINING_FANS = "remaining_fans"
"""The key saved for a `set fans` that drops below a milestone of an earlier round, so that it cannot pay again."""


def without(items: tuple[T, ...], unwanted: object) -> tuple[T, ...]:
    return tuple(item for item in items if item != unwanted)


def without_one(items: tuple[T, ...], unwanted: T) -> tuple[T, ...]:
    """Return the items without the first copy of `unwanted`, if there is one."""
    at = items.index(unwanted) if unwanted in items else len(items)
    return items[:at] + items[at + 1 :]


class Song(NamedTuple):
    quality: str
    type: str | None
    round: int = 0
    awesome: int = 0
    """The Awesome that the Song paid, which is taken back if the Song is lost in the same round."""
    title: str | None = None

    def __str__(self) -> str:
        name = rulebook.song_name(self.quality, self.type)
        return f"“{self.title}” ({name})" if self.title else name


class Talent(NamedTuple):
    name: str
    at: str
    rocker: str | None
    once: bool
    note: str | None
    counted: Literal["by itself", "once described", "by hand"] = "once described"
    """Who applies the effect: the app ("by itself"), the players until the box describes it, or always the players."""


class Die(NamedTuple):
    seat: int
    value: int
    space: int | None
    """The number of the die's space, from 1, or None for a die beside or on top of the others."""


class FlyerReward(NamedTuple):
    """The band that has the most Flyers at one location in this round, and the reward that it chose."""

    seat: int
    taken: Bundle = ()
    """The chosen reward. Empty if the band has not chosen yet, or has given the reward up."""


@dataclass
class Band:
    """One player's Band board and cards."""

    name: str
    """The player's name. The band's own name is `title`."""
    title: str = ""
    wants_song_titles: bool = False
    formed: bool = False
    has_left: bool = False
    volume: int = rulebook.STARTING_VOLUME
    awesome: int = 0
    fans: int = 0
    groupies: int = 0
    picks: dict[str, int] = field(default_factory=lambda: dict.fromkeys(rulebook.RATINGS, 0))
    deal: dict[str, int] = field(default_factory=rulebook.FRONT_TERMS.copy)
    kickass: bool = False
    stickers: tuple[str, ...] = ()
    milestones: dict[int, int] = field(default_factory=dict)
    """Maps each Fan milestone reached, such as 300, to the round in which it paid, or to 0 if set by a correction."""
    earlier_milestones: tuple[int, ...] = ()
    """The Fan milestones that were reached in earlier rounds, and never pay again."""
    requirements_reported: int = 0
    """How many of the Record Deal's requirements the band had met when a receipt last said what it needs."""
    enters_rolls: bool = False
    """Whether the band's roll was entered in the round before."""

    rockers: dict[str, Rocker] = field(default_factory=dict)
    rocker_names: dict[str, str] = field(default_factory=dict)
    unassigned_assets: Bundle = ()
    """The Assets that were entered without saying which Rocker brought them."""
    may_have_unassigned_asset: tuple[str, ...] = ()
    """The instruments whose Rockers could have brought an unassigned Asset."""
    talents: tuple[Talent, ...] = ()
    talents_due: tuple[str, ...] = ()
    """The instruments whose Rockers have a +, but no Talent yet."""
    manager: str = ""
    manager_note: str = ""
    emergency: bool = True
    gear: tuple[str, ...] = ()

    songs: list[Song] = field(default_factory=list)
    album_card: str = ""
    album: dict[str, int] = field(default_factory=dict)
    """How many Songs of each type the Album card takes. Empty while the card is not known."""
    is_album_partial: bool = False
    """Whether corrections have left `album` adding up to something other than five Songs."""
    album_done: bool = False
    """Whether the players have declared the Album complete, whichever Songs were entered."""
    album_denied_with: tuple[Song, ...] | None = None
    """The band's Songs when the players declared its Album incomplete. That holds until the Songs change."""

    # For corrections.py, which takes back or restores the Awesome that a corrected figure had paid.
    is_awesome_as_set: bool = False
    """Whether Awesome was last changed by a correction, so that other corrections must leave it alone."""
    awesome_to_correct: int = 0
    """The Awesome that the current correction adds or takes away."""
    awesome_revoked_for: tuple[int | str, ...] = ()
    """The Fan milestones and the ratings whose Awesome a correction has taken back in this round."""
    corrected_past_line: tuple[str, ...] = ()
    """The ratings that a correction has moved past the white line in this round, which earns no Awesome."""

    # For check mode only.
    given: tuple[str, ...] = ()
    """Which optional values (Volume and the ratings) a player has entered, as keys from `check_mode.KEYS`."""
    groupies_given: bool = True
    """Whether the count of Groupies has been given in this round."""
    never_set: tuple[str, ...] = ()
    """Which of "awesome" and "fans" no player has ever entered directly with `set`."""
    counts_from_zero: bool = True
    """Whether every gain has been booked since the start, so that Awesome and Fans are known without being set."""
    has_entered: bool = False
    """Whether the band has entered a gain or one of the Record Deal's four values in this round."""
    set_this_round: frozenset[str] = frozenset()
    """The keys of the Record Deal's requirements whose values were entered with `set` in this round."""
    limited_places_used: frozenset[str] = frozenset()
    """The places limited to one die a round (the venues, and the first Song space) that the band has used."""

    # For one round of a whole game.
    rolled: tuple[int, ...] | None = None
    """The dice still in hand, or None if the roll was not entered."""
    placed: tuple[int, ...] = ()
    visited: tuple[str, ...] = ()
    beast: bool = False
    manager_used: bool = False
    used: tuple[str, ...] = ()
    """The once-a-round Gear and Talents that have been used."""
    just_booked: tuple[tuple[str, Gain], ...] = ()
    """The gains that cards booked in the band's latest move, each with the card's name."""
    past_line: tuple[str, ...] = ()
    """The ratings that have earned Awesome for passing the white line."""
    drama: int = 0
    resolved: int = 0
    skipped_drama: int = 0
    """How many Drama cards were still unresolved when the players ended the Drama phase."""

    def new_round(self) -> None:
        self.past_line, self.drama, self.resolved, self.manager_used, self.beast = (), 0, 0, False, False
        self.enters_rolls, self.used, self.just_booked = self.rolled is not None, (), ()
        self.rolled, self.placed, self.visited = None, (), ()
        self.awesome_revoked_for, self.corrected_past_line, self.skipped_drama = (), (), 0

    def rating(self, name: str) -> int:
        return rulebook.white_number(self.picks[name])

    def rocker_called(self, instrument: str) -> str:
        """Return a Rocker's name, or words such as "the drummer" for one who has none."""
        return self.rocker_names.get(instrument) or f"the {rulebook.ROLES[instrument]}"

    @property
    def free_picks(self) -> dict[str, int]:
        """Return how many pick spaces each Rating marker can still move."""
        return {rating: PICK_SPACES - picks for rating, picks in self.picks.items()}

    @property
    def raise_spaces(self) -> int:
        """Return how many spaces in all the move `raise` advances the Rating markers: four, or all that are left."""
        return min(rulebook.RAISE_SPACES, sum(self.free_picks.values()))

    def count_songs(self, sort: str) -> int:
        """Count the band's Songs of one type or of one quality."""
        return sum(sort in (song.type, song.quality) for song in self.songs)

    @property
    def unresolved_drama(self) -> int:
        return max(0, self.drama - self.resolved)

    @property
    def deeds(self) -> tuple[str, ...]:
        """Return what the band did in this round, in the words of the Drama cards' conditions."""
        return tuple(dict.fromkeys(DEEDS.get(each, DEEDS["show"]) for each in self.visited)) or ("did nothing",)

    @property
    def has_album(self) -> bool:
        if self.album_done or not self.knows_album:
            return self.album_done
        return not self.songs_lacking and self.album_denied_with != tuple(self.songs)

    @property
    def song_count(self) -> int:
        """Count the band's Songs. A complete Album counts as five, even if fewer were entered."""
        return max(len(self.songs), rulebook.ALBUM_SONGS if self.album_done else 0)

    @property
    def knows_album(self) -> bool:
        return bool(self.album) and not self.is_album_partial

    @property
    def songs_lacking(self) -> dict[str, int]:
        """Return how many more Songs of each type the Album needs, omitting the types that are complete."""
        types = [song.type for song in self.songs]
        return {kind: lack for kind, count in self.album.items() if (lack := count - types.count(kind)) > 0}

    def reopen_album(self, song: Song | None) -> None:
        """Clear `album_done` after losing `song`, unless the Album card is known not to need that Song."""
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


Phase = Literal["setup", "play", "dice", "drama", "flyers", "over"]
"""A whole game's rounds go through `dice`, `drama` and `flyers`. Check mode stays in `flyers` until it is `over`."""


@dataclass
class Strip(State):
    """The state of a Hair Band game: the board (the Sunset Strip), the bands, and how far the round has come."""

    phase: Phase = "play"
    bands: list[Band] = field(default_factory=list)
    round: int = 1
    start: int = 0
    flyers: dict[str, list[list[int]]] = field(default_factory=dict)
    """For each place, the stack of Flyers on each filled space, as seats from the bottom up."""
    boosts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(rulebook.LOCATIONS, 0))
    signed: tuple[Contender, ...] = ()
    """Each band's values when the game was won, to detect later changes. Empty if the game has not been won."""
    on_top: dict[str, str] = field(default_factory=dict)
    """For each venue, the Show that a player said is on top, until one is performed there."""
    put_under: frozenset[str] = frozenset()
    """The Shows that have gone to the bottom of their piles."""
    round_phase: RoundPhase | None = None
    """In check mode, the phase that the players have marked. No rule depends on it."""

    # For one round.
    flyer_rewards: tuple[tuple[int, str], ...] = ()
    """In check mode, each Flyer reward taken in this round, as the seat and "awesome" or "fans"."""
    rewards: dict[str, FlyerReward] | None = None
    """Who gets the Flyer reward of each place, or None until the Flyers phase."""
    dice: dict[str, list[Die]] = field(default_factory=dict)
    shows: dict[str, str] = field(default_factory=dict)
    """The Show that has been performed at each venue."""
    tucked: str | None = None
    tuck_taken: bool = False
    fourth: tuple[int, ...] | None = None
    """The seats that may still place a fourth die, or None until all have placed three."""
    fourth_decided: tuple[int, ...] = ()
    """The seats that have placed a fourth die, declined to, or been skipped."""

    @property
    def tucked_card_at(self) -> str | None:
        """Return the location of the tucked Drama card, or None once someone has taken it."""
        return None if self.tuck_taken else self.tucked

    @property
    def has_round_begun(self) -> bool:
        return bool(self.dice or self.tucked)

    def tops(self, place: str) -> list[int]:
        """Return the owner (a seat) of the top Flyer of each stack at one location of the board."""
        return [stack[-1] for stack in self.flyers.get(place, ())]

    def dice_on_spaces(self, location: str) -> list[Die]:
        """Return the dice that fill a location's spaces, without those beside or on top of them."""
        return [die for die in self.dice.get(location, ()) if die.space]

    def turn_order(self, first: int) -> list[int]:
        """Return the seats clockwise from `first`, without the bands that have left."""
        seats = [(first + step) % len(self.bands) for step in range(len(self.bands))]
        return [seat for seat in seats if not self.bands[seat].has_left]


Table = table.Table[Strip]
Play = table.Play[Strip]


def start(setup: Setup, box: Box) -> Strip:
    """Return a new game's state. With three players each band has a Groupie, and with four Lucky 7 takes Flyers."""
    count = len(setup.players)
    is_full = setup.depth == "full"
    groupies = 1 if is_full and count == 3 else 0
    never_set = () if is_full else tuple(TERMS)
    places = rulebook.FLYER_PLACES if count == 4 else VENUES
    return Strip(
        phase="setup" if is_full else "flyers",
        turn=None,
        bands=[Band(name, groupies=groupies, groupies_given=is_full, never_set=never_set) for name in setup.players],
        flyers={place: [] for place in places},
    )


def band_of(table: Table, move: Move) -> Band:
    return table.state.bands[table.seat_of(move.player)]


def ambiguity(move: Move, field: str, question: str, answers: Sequence[tuple[str, object]]) -> Ambiguous:
    """Return an `Ambiguous` error that asks for the move's missing `field`. `answers` are (label, value) pairs."""
    meanings = [(label, str(move.but(**{field: value}))) for label, value in answers]
    spellings = listed((f"{field}={move.verb.by_name[field].kind.write(value)}" for _, value in answers), "or")
    return Ambiguous(question, meanings, f"Add {spellings}.")


def dice_spaces(table: Table, location: str) -> int | None:
    """Return how many dice spaces a location has, or None if the box does not know or says not to count."""
    if location in rulebook.DICE_SPACES:
        return rulebook.DICE_SPACES[location]
    spaces: int | None = table.box.get("spaces", str(len(table.setup.players)), location)
    return spaces or None
