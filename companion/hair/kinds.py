"""Hair Band's kinds of value: its dice, places and names, its benefits, and what a Show card prints."""

from collections.abc import Sequence

from companion.core.benefits import NOTE, Benefit, Benefits, Gains, Sort
from companion.core.errors import Unreadable
from companion.core.text.english import printed_name
from companion.core.text.quoting import split
from companion.core.text.user_text import cited
from companion.core.values import PLAIN, Digit, Kind, ListOf, Name, Reading, Word
from companion.hair import sums

GEAR = Name("Gear", lambda table: table.box.names("gear"), picked=True, printed=printed_name)
DIE = Digit(1, 6)
MANAGER_NAME = Name("Manager", lambda table: table.box.names("managers"), printed=printed_name)
TALENT_NAME = Name("Talent", lambda table: table.box.names("talents"), printed=printed_name)
SHOW_CARD = Name("Show", lambda table: table.box.names("shows"), printed=printed_name)
SONG_TYPE = Word("Song type", sums.SONG_TYPES)
QUALITY = Word("quality", sums.QUALITIES)
LOCATION = Word("location", sums.LOCATIONS)
WHERE = Word(
    "place",
    {
        **{key: name for key, name in sums.LOCATIONS.items() if key not in sums.VENUES},
        "show": "any venue",
        "any": "anywhere",
        **{venue: sums.LOCATIONS[venue] for venue in sums.VENUES},
    },
)
ROCKER = Word("Rocker", sums.ROCKERS)
TESTED = Word("rating", {name: sums.RATINGS[name] for name in ("rock", "hotness")})

TOKENS = {
    "volume": Sort("Volume", range(1, 10)),
    "awesome": Sort("Awesome", range(1, 10)),
    "fans": Sort("Fans", range(25, 201, 25)),
    "flyers": Sort("Flyers", range(1, 5), one="Flyer"),
    **{name: Sort(label, range(1, 5)) for name, label in sums.RATINGS.items()},
    "groupie": Sort("Groupie"),
}
_SORTS = TOKENS | {
    "song": Sort("Song", details=(QUALITY, SONG_TYPE), plain="The latest"),
    "gear": Sort("Gear", details=(GEAR,), plain="Their choice"),
    "boosts": Sort("Boost tokens", range(1, 5), one="Boost token"),
    "drama": Sort("Drama card"),
    "kickass": Sort("Kick Ass at III"),
    "note": NOTE,
}
BENEFITS = Benefits(_SORTS)
PRINTED = {kind: sort for kind, sort in _SORTS.items() if kind not in ("song", "gear", "kickass")}


class Printed(Benefits):
    """What a card pays. Fans come in 25s."""

    def parse(self, raw: str, reading: Reading = PLAIN) -> Benefit:
        benefit = super().parse(raw, reading)
        if any(gain.kind.endswith("fans") and gain.amount % sums.FAN_STEP for bundle in benefit for gain in bundle):
            raise Unreadable(f"Fans move in {sums.FAN_STEP}s, so {cited(raw)} cannot be right.")
        return benefit


REWARD = Printed(PRINTED)


class ToPlay(Benefits):
    """A Show's requirements, any one of which will do."""

    def __init__(self) -> None:
        super().__init__(
            {
                "fans": Sort("Fans", range(25, 301, 25)),
                "songs": Sort("Songs", range(1, 6), one="Song"),
                "volume": Sort("Volume paid", range(1, 7)),
            }
        )


TO_PLAY = ToPlay()


class Setlist(Kind[tuple[str, Benefit]]):
    """`hit=fans:25`: what each Song of a quality or type pays."""

    songs = Word("Song quality or type", sums.QUALITIES | sums.SONG_TYPES)

    def parse(self, raw: str, reading: Reading = PLAIN) -> tuple[str, Benefit]:
        songs, *reward = split(raw, "=", 1)
        if not reward:
            raise Unreadable(f"{cited(raw)} is not a setlist bonus such as hit=fans:25.")
        return self.songs.parse(songs, reading), REWARD.parse(reward[0], reading)

    def write(self, value: tuple[str, Benefit]) -> str:
        songs, reward = value
        return f"{songs}={REWARD.write(reward)}"

    def say(self, value: tuple[str, Benefit]) -> str:
        songs, reward = value
        return f"{REWARD.say(reward)} for each {self.songs.say(songs)}"


class Ratings(ListOf[int]):
    """A Rocker's ROCK, HOTNESS and SONGWRITING: `3/1/0`, or just `310`."""

    def __init__(self) -> None:
        super().__init__(Digit(0, 3), joint="/", labels=list(sums.RATINGS.values()))
        self.width = 1

    def parse(self, raw: str, reading: Reading = PLAIN) -> tuple[int, ...]:
        is_run_together = len(raw) == len(self.labels) and raw.isdecimal()
        return super().parse("/".join(raw) if is_run_together else raw, reading)

    def dump(self, value: Sequence[int]) -> object:
        return self.write(value)


RATINGS = Ratings()
ASSETS = Gains({kind: _SORTS[kind] for kind in ("volume", "fans", "gear")}, "Asset")
