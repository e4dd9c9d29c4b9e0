"""Parses and formats the values in Hair Band's moves and box: dice, places, names, benefits, Rockers and Shows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from companion.core.benefits import NOTE, Benefit, Benefits, Bundle, Gains, GainType
from companion.core.errors import Unreadable
from companion.core.lazy import Lazy
from companion.core.text.english import printed_name
from companion.core.text.quoting import quote, split
from companion.core.text.user_text import cited
from companion.core.values import PLAIN, PLAYER, Digit, Kind, ListOf, Name, Number, Reading, Word
from companion.hair import rulebook
from companion.hair.rulebook import FAN_STEP, FLYER_PLACES, LOCATIONS, RATINGS, VENUES

if TYPE_CHECKING:  # the calculators start without it
    from companion.core.table import AnyTable

DIE = Digit(1, 6)
SMALL = Number(usual=range(10))
VOLUME = Number(usual=range(rulebook.MAX_VOLUME + 1))
WHITE_NUMBER = Number(0, rulebook.MAX_RATING)
DEAL_AWESOME = Number(usual=range(20, 41))
DEAL_FANS = Number(usual=range(150, 401, FAN_STEP))

GEAR = Name("Gear", lambda table: table.box.names("gear"), picked=True, printed=printed_name)
MANAGER_NAME = Name("Manager", lambda table: table.box.names("managers"), printed=printed_name)
TALENT_NAME = Name("Talent", lambda table: table.box.names("talents"), printed=printed_name)
ROCKER_NAME = Name("Rocker", lambda table: table.box.names("rockers"), printed=printed_name)
ALBUM_NAME = Name("Album", lambda table: table.box.names("albums"), printed=printed_name)
DRAMA_CARD = Name("Drama card", lambda table: table.box.names("drama"), printed=printed_name)
SHOW_CARD = Name("Show", lambda table: table.box.names("shows"), printed=printed_name)

VERDICTS = ("dodged", "suffered")
SONG_TYPE = Word("Song type", rulebook.SONG_TYPES)
QUALITY = Word("quality", rulebook.QUALITIES)
INSTRUMENT = Word("Rocker", rulebook.ROCKERS)
TESTED = Word("rating", {name: RATINGS[name] for name in ("rock", "hotness")})
LOCATION = Word("location", LOCATIONS)
_VENUE_NAMES = {venue: LOCATIONS[venue] for venue in VENUES}
_OTHER_LOCATIONS = {key: name for key, name in LOCATIONS.items() if key not in VENUES}
WHERE = Word("place", _OTHER_LOCATIONS | {"show": "any venue", "any": "anywhere"} | _VENUE_NAMES)

TOKENS = {
    "volume": GainType("Volume", range(1, 10)),
    "awesome": GainType("Awesome", range(1, 10)),
    "fans": GainType("Fans", range(25, 201, 25)),
    "flyers": GainType("Flyers", range(1, 5), one="Flyer"),
    **{name: GainType(label, range(1, 5)) for name, label in RATINGS.items()},
    "groupie": GainType("Groupie"),
}
"""The kinds of gain that a Boost token can show."""
GAINS = TOKENS | {
    "song": GainType("Song", details=(QUALITY, SONG_TYPE), plain="The latest"),
    "gear": GainType("Gear", details=(GEAR,), plain="Any Gear"),
    "boosts": GainType("Boost tokens", range(1, 5), one="Boost token"),
    "drama": GainType("Drama card"),
    "kickass": GainType("Kick Ass at III"),
    "note": NOTE,
}
REWARD_GAINS = {kind: sort for kind, sort in GAINS.items() if kind not in ("song", "gear", "kickass")}
"""The kinds of gain that a Show card can pay."""


class PrintedBenefits(Benefits):
    """The value type for benefits printed on a card. It rejects Fans that are not a multiple of 25."""

    def parse(self, raw: str, reading: Reading = PLAIN) -> Benefit:
        benefit = super().parse(raw, reading)
        if any(gain.kind.endswith("fans") and gain.amount % FAN_STEP for bundle in benefit for gain in bundle):
            raise Unreadable(f"Fans move in {FAN_STEP}s, so {cited(raw)} cannot be right.")
        return benefit


BENEFITS = Benefits(GAINS)
GAINED = Benefits(GAINS | {kind: GAINS[kind]._replace(plain=None) for kind in ("song", "gear")})
"""What a band gets by a move. Its form insists on which Song or Gear that is."""
REWARD = PrintedBenefits(REWARD_GAINS)
ASSETS = Gains({kind: GAINS[kind] for kind in ("volume", "fans", "gear")}, "Asset")
TO_PLAY = Benefits(
    {
        "fans": GainType("Fans", range(25, 301, 25)),
        "songs": GainType("Songs", range(1, 6), one="Song"),
        "volume": GainType("Volume paid", range(1, 7)),
    }
)
"""A Show's "To Play" requirements, any one of which is enough."""


def show_name(card: str) -> str:
    """Return a Show card's printed name, or a venue's name such as "Venue II" if `card` is a venue's number."""
    return _VENUE_NAMES.get(card) or printed_name(card)


class Setlist(Kind[tuple[str, Benefit]]):
    """A setlist bonus, written `hit=fans:25`: which Songs count, and what each of them pays."""

    songs = Word("Song quality or type", rulebook.QUALITIES | rulebook.SONG_TYPES)

    def parse(self, raw: str, reading: Reading = PLAIN) -> tuple[str, Benefit]:
        songs, *reward = split(raw, "=", 1)
        if not reward:
            raise Unreadable(f"{cited(raw)} is not a setlist bonus such as hit=fans:25.")
        return self.songs.parse(songs, reading), REWARD.parse(reward[0], reading)

    def write(self, value: tuple[str, Benefit]) -> str:
        return f"{value[0]}={REWARD.write(value[1])}"

    def say(self, value: tuple[str, Benefit]) -> str:
        return f"{REWARD.say(value[1])} for each {self.songs.say(value[0])}"


class Songs(Kind[tuple[str, str | None]]):
    """A Song's quality and, if it is known, its type, written `hit:anthem`."""

    picker = Lazy("companion.hair.forms.pickers:ask_song")

    def parse(self, raw: str, reading: Reading = PLAIN) -> tuple[str, str | None]:
        quality, *song_type = split(raw, ":", 1)
        return QUALITY.parse(quality, reading), SONG_TYPE.parse(song_type[0], reading) if song_type else None

    def write(self, value: tuple[str, str | None]) -> str:
        return ":".join(filter(None, value))

    def say(self, value: tuple[str, str | None]) -> str:
        return rulebook.song_name(*value)


class Posting(NamedTuple):
    """Where one Flyer is posted or taken down."""

    place: str
    over: str | None = None
    """The player whose Flyer is covered or taken down."""

    @property
    def id(self) -> str:
        return POSTING.write(self)


class Postings(Kind[Posting]):
    """A place for a Flyer, written `2`, or with the player whose Flyer is covered, `2:Lita`."""

    picker = Lazy("companion.hair.forms.pickers:ask_posting")
    placeholder = "VENUE[:BAND]"
    _places = Word("Flyer place", FLYER_PLACES)

    def parse(self, raw: str, reading: Reading = PLAIN) -> Posting:
        place, *over = split(raw, ":", 1)
        return Posting(self._places.parse(place), PLAYER.parse(over[0], reading) if over else None)

    def write(self, value: Posting) -> str:
        return f"{value.place}:{quote(value.over)}" if value.over else value.place

    def say(self, value: Posting) -> str:
        return f"{FLYER_PLACES[value.place]} over {value.over}" if value.over else FLYER_PLACES[value.place]

    def words(self, table: "AnyTable | None") -> Sequence[str]:
        return list(table.state.flyers) if table else ()


class _Ratings(ListOf[int]):
    """A Rocker's ROCK, HOTNESS and SONGWRITING, written `3/1/0` or just `310`."""

    def __init__(self) -> None:
        super().__init__(Digit(0, rulebook.BEST_ROCKER_RATING), joint="/", labels=list(RATINGS.values()))
        self.width = 1

    def parse(self, raw: str, reading: Reading = PLAIN) -> tuple[int, ...]:
        is_run_together = len(raw) == len(self.labels) and raw.isdecimal()
        return super().parse("/".join(raw) if is_run_together else raw, reading)

    def say(self, value: Sequence[int]) -> str:
        return ", ".join(f"{label} {rating}" for label, rating in zip(self.labels, value, strict=True))

    def dump(self, value: Sequence[int]) -> object:
        return self.write(value)


class Rocker(NamedTuple):
    """A Rocker card, given by its ratings or by its name. For a named one, the box has the ratings."""

    ratings: tuple[int, ...] = ()
    assets: Bundle = ()
    """The Rocker's Assets. For a named Rocker they override the box's, for example to say which Gear was drawn."""
    name: str = ""


class Rockers(Kind[Rocker]):
    """A Rocker, written `3/1/0`, with an Asset `0/0/1+gear:pyro`, or as a name if `by_name` allows that."""

    picker = Lazy("companion.hair.forms.rocker_forms:ask_rocker")

    def __init__(self, *, by_name: bool) -> None:
        self.by_name = by_name
        self.placeholder = "R/H/S|NAME" if by_name else "R/H/S"

    def parse(self, raw: str, reading: Reading = PLAIN) -> Rocker:
        card, *assets = split(raw, "+", 3)
        if self.by_name and not _looks_like_ratings(card) and not split(card, "/")[1:]:
            rocker = Rocker(name=ROCKER_NAME.parse(card, reading))
        elif len(card if card.isdecimal() else split(card, "/")) == len(RATINGS):
            rocker = Rocker(ROCKER_RATINGS.parse(card))
        else:
            raise Unreadable(f"{cited(raw)} is not a Rocker's ROCK/HOTNESS/SONGWRITING, such as 3/1/0.")
        return rocker._replace(assets=tuple(ASSETS.parse(asset, reading) for asset in assets))

    def write(self, value: Rocker) -> str:
        name = value.name and quote(value.name, always=_looks_like_ratings(value.name))
        return "+".join([name or ROCKER_RATINGS.write(value.ratings), *map(str, value.assets)])

    def say(self, value: Rocker) -> str:
        card = printed_name(value.name) or ROCKER_RATINGS.say(value.ratings)
        return " + ".join([card, *map(ASSETS.say, value.assets)])

    def words(self, table: "AnyTable | None") -> Sequence[str]:
        return ROCKER_NAME.words(table) if self.by_name else ()


def _looks_like_ratings(text: str) -> bool:
    return not text or text[0] in "-0123456789"


SETLIST, POSTING, ROCKER_RATINGS = Setlist(), Postings(), _Ratings()
ROCKER_CARD, ROCKER_OR_NAME = Rockers(by_name=False), Rockers(by_name=True)
