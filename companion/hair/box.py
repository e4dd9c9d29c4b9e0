"""Hair Band's benefits, the cards that the rulebook describes, and the questions that its box answers."""

from collections.abc import Iterator

from companion.core.benefits import NOTE, Benefit, Benefits, Sort
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.schema import Card, Doubt, HouseRule, Row, Schema, dotted
from companion.core.text.english import printed_name
from companion.core.text.quoting import split
from companion.core.text.user_text import cited
from companion.core.values import PLAIN, Digit, Kind, ListOf, Maybe, Name, Number, Reading, Switch, Word
from companion.hair import sums

GEAR = Name("Gear", lambda table: table.box.names("gear"), picked=True, printed=printed_name)
DIE = Digit(1, 6)
MANAGER_NAME = Name("Manager", printed=printed_name)
TALENT_NAME = Name("Talent", printed=printed_name)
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
_PRINTED = {kind: sort for kind, sort in _SORTS.items() if kind not in ("song", "gear", "kickass")}


class Printed(Benefits):
    """What a card pays. Fans come in 25s."""

    def parse(self, raw: str, reading: Reading = PLAIN) -> Benefit:
        benefit = super().parse(raw, reading)
        if any(gain.kind == "fans" and gain.amount % sums.FAN_STEP for bundle in benefit for gain in bundle):
            raise Unreadable(f"Fans move in {sums.FAN_STEP}s, so {cited(raw)} cannot be right.")
        return benefit


REWARD = Printed(_PRINTED)
_GEAR_GIVES = Printed({"bonus": Sort("on the score", range(1, 7)), **_PRINTED})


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


EMERGENCY = HouseRule("Emergency Call tokens", Word("setting", ("on", "off")), "on")


def _rows() -> Iterator[Row]:
    yield Row(("rules", "emergency"), EMERGENCY.kind, EMERGENCY.title, "They are optional: one for each band.")
    for players in "234":
        for location in ("practice", "print", "party", "song"):
            yield Row(
                ("spaces", players, location),
                Maybe(Number(1, 9), "never full", 0),
                f"dice spaces at {sums.LOCATIONS[location]}",
                short=sums.LOCATIONS[location],
            )
    yield Row(("shows", "*", "level"), Digit(1, 3), "its level (the numeral on its back)")
    yield Row(("shows", "*", "play"), TO_PLAY, "To Play", short="To Play")
    yield Row(("shows", "*", "tests"), TESTED, "the rating that it tests", short="rating")
    yield Row(("shows", "*", "rocked"), Number(1, 99, range(4, 19)), "the lowest score that ROCKED", short="ROCKED")
    kicked = Number(1, 99, range(6, 21))
    yield Row(("shows", "*", "kicked"), kicked, "the lowest score that KICKED ASS", short="KICKED ASS")
    yield Row(("shows", "*", "rewards"), ListOf(REWARD, joint=" ", labels=list(sums.RESULTS.values())), "the rewards")
    yield Row(("shows", "*", "setlist"), Maybe(Setlist(), "no setlist bonus", ()), "the setlist bonus")
    yield Row(("gear", "*", "at"), WHERE, "where it works (its colour)", short="location")
    yield Row(("gear", "*", "gives"), _GEAR_GIVES, "what it gives there", short="effect")
    yield Row(
        ("gear", "*", "tests"),
        Maybe(TESTED, "whatever is tested"),
        "the rating that it adds to",
        optional=True,
        short="rating",
    )
    yield Row(("gear", "*", "once"), Switch(), "has it a trash can (one use)?", optional=True, short="trash can")
    for kind, label in sums.SONG_TYPES.items():
        yield Row(("albums", "*", kind), Number(0, sums.ALBUM_SONGS), f"{label}s")


def _doubts(box: Box) -> list[Doubt]:
    doubts = []
    for name in box.names("shows"):
        rocked, kicked = box.get("shows", name, "rocked"), box.get("shows", name, "kicked")
        if rocked and kicked and kicked <= rocked:
            wording = f"{{}} ({kicked}) must be higher than {{}} ({rocked})."
            doubts.append(Doubt(wording, (("shows", name, "kicked"), ("shows", name, "rocked"))))
    for name in box.names("albums"):
        counts = [box.get("albums", name, kind) for kind in sums.SONG_TYPES]
        if None not in counts and sum(counts) != sums.ALBUM_SONGS:
            wording = f"{{}} has {sum(counts)} Songs, and an Album has {sums.ALBUM_SONGS}."
            doubts.append(Doubt(wording, (("albums", name),)))
    return doubts


def _questions(box: Box, players: int) -> list[str]:
    return [
        "rules.emergency",
        f"spaces.{players}",
        *(dotted((group, name)) for group in ("shows", "gear", "albums") for name in box.names(group)),
    ]


RULEBOOK = {
    "shows": {
        "bourbon-bar": {
            "play": "fans:50/songs:1/volume:2",
            "rocked": 8,
            "kicked": 12,
            "rewards": ["awesome:1", "awesome:2", "awesome:2+fans:25"],
            "setlist": "hit=fans:25",
        },
        "spacewood": {
            "level": 3,
            "tests": "rock",
            "rocked": 10,
            "kicked": 14,
            "rewards": ["awesome:1", "awesome:4", "awesome:5+fans:25"],
            "setlist": "ballad=awesome:1",
        },
    },
    "gear": {
        "synergy": {"at": "practice", "gives": "volume:1"},
        "street-team": {"at": "print", "gives": "flyers:1"},
        "producer": {"at": "song", "gives": "bonus:4", "once": True},
        "body-guard": {"at": "party", "gives": "awesome:1"},
        "merch": {"at": "show", "gives": "fans:50", "once": True},
        "custom-instruments": {"at": "show", "gives": "bonus:2", "tests": "rock"},
        "roadie": {"at": "any", "gives": 'note:"may change the die before it is placed"'},
    },
    "albums": {"thunderbone": {"anthem": 2, "ballad": 1, "scorcher": 2}},
}
PAY_TO_PLAY = {"spacewood": 4}
"""All that the rulebook says of Spacewood's requirements."""

SCHEMA = Schema(
    "hair",
    list(_rows()),
    [
        Card(
            ("spaces", "*"),
            "Dice spaces with {} players",
            "Count the dotted spaces on the board. They only tell when a location is full.",
        ),
        Card(("shows", "*"), "The Show {}", "Read its card from the top."),
        Card(("gear", "*"), "The Gear {}", "Read its token."),
        Card(("albums", "*"), "The Album of {}", "Count the Song types at the foot of its card."),
    ],
    RULEBOOK,
    _doubts,
    _questions,
)
