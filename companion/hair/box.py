"""The schema of Hair Band's box: which printed values it stores, their validation, and the rulebook's own cards."""

from collections.abc import Iterator

from companion.core.box import Box
from companion.core.lazy import Lazy
from companion.core.schema import Card, Doubt, HouseRule, PrintedPiece, Row, RowPath, Schema, dotted
from companion.core.text.matching import VERY_CLOSE, find, nearest
from companion.core.text.user_text import checked_text, cited
from companion.core.values import AnyKind, Digit, ListOf, Maybe, Number, Parsed, Stored, Switch, Word
from companion.hair import effects, values
from companion.hair.effects import AFTER_SHOW, ANYTIME, GROUPS, SECOND, has_gain, places_of
from companion.hair.rulebook import ALBUM_SONGS, FAN_STEP, LOCATIONS, RESULTS, SONG_TYPES, VENUES
from companion.hair.values import REWARD, TESTED

ONE_REWARD = "rewards"
"""The section of the box that stores a Show's rewards one by one, if not those of all three results are known."""
_NAMED_CARDS = ("shows", *GROUPS, "drama", "rockers", "albums", "deals")
EMERGENCY = HouseRule("Emergency Call tokens", Word("setting", ("on", "off")), "on")

Cards = dict[str, dict[str, dict[str, Stored]]]
"""Card descriptions, nested as in `cards["managers"]["Kat Diamond"]["fee"]`."""
WHOLE_CARDS: Cards = {
    "talents": {"Work & Play": {"at": "party+show", "gives": "awesome:3"}},
    "managers": {"Kat Diamond": {"fee": 1, "die": "any", "fee2": 3, "die2": "stack"}},
    "rockers": {
        "Ronnie Rouge": {"plays": "singer", "ratings": "1/1/1", "talent": True},
        "Mykle Maddox": {"plays": "guitar", "ratings": "1/1/2", "talent": False},
        "Redd Barron": {"plays": "bass", "ratings": "3/1/1", "talent": False},
        "Stacy London": {"plays": "bass", "ratings": "0/0/1", "talent": True, "asset": "gear"},
        "Patty Cakes": {"plays": "drums", "ratings": "1/1/0", "talent": True, "asset": "gear"},
    },
}
"""The cards that the rulebook describes in full. A game can apply one only after copying it into its own box."""
PARTIAL_CARDS: Cards = {
    "talents": {"Early To Practice": {}, "Manager Hookup": {"once": True}},
    "managers": {"L.A.": {"die": "stack"}, "The Chuckster": {}},
    "rockers": {
        "Dick Whisky": {"plays": "bass", "ratings": "1/0/3"},
        "Foxxy Pearl": {"plays": "bass", "ratings": "3/1/0"},
    },
    "gear": {"Pyro": {}},
}
"""The cards that the rulebook only names, or describes in part."""


def need_card(box: Box, group: str, name: str) -> str:
    """Return a card's name as the box spells it. If it is unknown, raise `Missing`, suggesting any similar name."""
    if (known := find(name, box.names(group))) is not None:
        return known
    missing = box.missing(dotted((group, checked_text(name))))
    if slip := nearest(name, box.names(group), VERY_CLOSE):
        missing.way_on = f"Or did you mean {cited(slip)}?"
    raise missing


def _rows() -> Iterator[Row]:
    yield Row(("rules", "emergency"), EMERGENCY.kind, EMERGENCY.title, "They are optional: one for each band.")
    spaces = Maybe(Number(1, 9), "do not count", 0, is_usual=False)
    for players in "234":
        for key in ("practice", "print", "party", "song"):
            name = LOCATIONS[key]
            asks = f"How many dotted spaces for dice does {name} have? The app then knows when it is full."
            yield Row(("spaces", players, key), spaces, f"dice spaces at {name}", short=name, asks=asks, shape="dice")
    yield Row(("shows", "*", "level"), Digit(1, 3), "its level (the numeral on its back)")
    yield Row(("shows", "*", "play"), values.TO_PLAY, "To Play", short="To Play")
    yield Row(("shows", "*", "tests"), TESTED, "the rating that it tests", short="die plus")
    rocked, kicked = Number(1, 99, range(4, 19)), Number(1, 99, range(6, 21))
    yield Row(("shows", "*", "rocked"), rocked, "the lowest score that ROCKED", short="ROCKED")
    yield Row(("shows", "*", "kicked"), kicked, "the lowest score that KICKED ASS", short="KICKED ASS")
    yield Row(("shows", "*", "rewards"), ListOf(REWARD, joint=" ", labels=list(RESULTS.values())), "the rewards")
    yield Row(("shows", "*", "setlist"), Maybe(values.SETLIST, "no setlist bonus", ()), "the setlist bonus")
    for result, label in RESULTS.items():
        yield Row(
            (ONE_REWARD, "*", result), REWARD, f"A Show's reward if it {label}", short=f"reward if it {label.upper()}"
        )
    for group in GROUPS:
        yield from _ability_rows(group)
    yield from _ability_rows("managers", SECOND)
    yield Row(("drama", "*", "at"), effects.CONDITION, "its condition (its colour)", short="condition")
    yield Row(("drama", "*", "loses"), effects.LOSES, "what it takes away", optional=True, short="loss")
    yield Row(("drama", "*", "gives"), effects.DRAMA_GIVES, "what it gives", optional=True, short="effect")
    yield Row(("rockers", "*", "plays"), values.INSTRUMENT, "the instrument", optional=True, short="instrument")
    yield Row(("rockers", "*", "ratings"), values.ROCKER_RATINGS, "ROCK, HOTNESS and SONGWRITING")
    yield Row(("rockers", "*", "talent"), Switch(), "has the card a + for a Talent?", optional=True, short="Talent")
    yield Row(
        ("rockers", "*", "asset"),
        Maybe(values.ASSETS, "none"),
        "the extra at its top right (Asset)",
        optional=True,
        short="Extra",
    )
    yield Row(("deals", "*", "awesome"), values.DEAL_AWESOME, "the Awesome that it asks for", short="Awesome")
    yield Row(("deals", "*", "fans"), values.DEAL_FANS, "the Fans that it asks for", short="Fans")
    for kind, label in SONG_TYPES.items():
        yield Row(("albums", "*", kind), Number(0, ALBUM_SONGS), f"{label}s", short=f"{label}s")


def _ability_rows(group: str, suffix: str = "") -> Iterator[Row]:
    """Yield the schema's rows for a Gear token, a Talent or one Manager ability. `suffix` is added to each key."""

    def row(key: str, kind: AnyKind, title: str, short: str, *, optional: bool = True) -> Row:
        short = f"second ability, {short}" if suffix else short
        return Row((group, "*", key + suffix), kind, title, optional=optional, short=short)

    yield row("at", effects.WHEN, "where it works (its colour)", "works at", optional=group == "managers")
    yield row("gives", effects.GIVES, "what it gives there", "gives", optional=group != "gear")
    yield row("tests", Maybe(TESTED, "whatever is tested"), "the rating that it adds to", "only for")
    if group != "managers":
        yield row("once", Switch(), "has it a trash can (one use)?", "trash can")
        yield row("often", effects.OFTEN, "how often it works", "how often")
        yield row("optional", Switch(), "is it used only when its player chooses?", "optional")
    yield row("fee", effects.FEE, "its fee in Volume", "fee")
    yield row("loses", effects.LOSES, "what it takes away", "loss")
    yield row("die", Maybe(effects.DIE_CHANGE, "leaves the die alone"), "what it does to the die", "die")


def _doubts(box: Box) -> list[Doubt]:
    abilities = [(group, name, suffix) for group in GROUPS for name in box.names(group) for suffix in ("", SECOND)]
    return [
        *_odd_charts(box),
        *(doubt for each in abilities for doubt in _ineffective_rows(box, *each)),
        *_odd_fans(box),
    ]


def _odd_charts(box: Box) -> Iterator[Doubt]:
    """Yield a `Doubt` for each Show whose KICKED ASS score is not above ROCKED, and each Album not of five Songs."""
    for name in box.names("shows"):
        rocked, kicked = box.get("shows", name, "rocked"), box.get("shows", name, "kicked")
        if rocked and kicked and kicked <= rocked:
            wording = f"{{}} ({kicked}) must be higher than {{}} ({rocked})."
            yield Doubt(wording, (("shows", name, "kicked"), ("shows", name, "rocked")))
    for name in box.names("albums"):
        counts = [box.get("albums", name, kind) for kind in SONG_TYPES]
        if None not in counts and sum(counts) != ALBUM_SONGS:
            yield Doubt(f"{{}} has {sum(counts)} Songs, and an Album has {ALBUM_SONGS}.", (("albums", name),))


def _ineffective_rows(box: Box, group: str, name: str, suffix: str) -> Iterator[Doubt]:
    """Yield a `Doubt` for each part of an ability that can never apply, such as changing a die after a Show."""
    at = box.get(group, name, "at" + suffix) or box.get(group, name, "at") or "any"
    gives, die, tests = ((group, name, key + suffix) for key in ("gives", "die", "tests"))
    has_bonus = has_gain(box.get(*gives), "bonus")
    if at in (AFTER_SHOW, ANYTIME) and has_bonus:
        yield Doubt("{} has a bonus, but no score is being made then.", (gives,))
    if at in (AFTER_SHOW, ANYTIME) and box.get(*die):
        yield Doubt("{} changes a die, but none is being placed then.", (die,))
    if group != "gear" and at == "gear" and has_bonus:
        yield Doubt("{} has a bonus, but the Gear Shop has nothing to add it to.", (gives,))
    if group != "gear" and box.get(*tests) and not {"any", "show", *VENUES} & set(places_of(at)):
        yield Doubt("{} names a rating that only a Show tests.", (tests,))


def _odd_fans(box: Box) -> Iterator[Doubt]:
    fans = {("deals", name, "fans"): box.get("deals", name, "fans") or 0 for name in box.names("deals")}
    for name in box.names("rockers"):
        if (asset := box.get("rockers", name, "asset")) and asset.kind == "fans":
            fans["rockers", name, "asset"] = asset.amount
    for path, count in fans.items():
        if count % FAN_STEP:
            yield Doubt(f"{{}} has {count} Fans, and Fans move in {FAN_STEP}s.", (path,))


def _is_later_row(path: RowPath, value: Parsed) -> bool:
    """Return whether a row describes Gear in a way that file format 1 cannot store."""
    if path[0] != "gear":
        return False
    if path[-1] == "at":
        return value is not None and value not in values.WHERE.labels
    if path[-1] == "gives":
        return any(gain.kind not in ("bonus", *values.REWARD_GAINS) for side in value or () for gain in side)
    return path[-1] not in ("tests", "once")


def _questions(box: Box, players: int) -> list[str]:
    cards = (dotted((group, name)) for group in _NAMED_CARDS for name in box.names(group))
    return ["rules.emergency", f"spaces.{players}", *cards]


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
        "roadie": {"at": "any", "gives": "-", "die": "any"},
    },
    "albums": {"thunderbone": {"anthem": 2, "ballad": 1, "scorcher": 2}},
}
PAY_TO_PLAY = {"spacewood": 4}
"""The pay-to-play price in Volume of each Show for which the rulebook gives the price but no other requirement."""
_COUNT_SPACES = "With these numbers, the app can tell when a location is full."


SCHEMA = Schema(
    "hair",
    list(_rows()),
    [
        Card(("spaces", "*"), "Dice spaces with {} players", _COUNT_SPACES),
        Card(("shows", "*"), "The Show {}", "Read its card from the top.", noun="Show"),
        Card(("gear", "*"), "The Gear {}", "Read its token.", noun="Gear"),
        Card(("talents", "*"), "The Talent {}", "Read its card.", noun="Talent"),
        Card(("managers", "*"), "The Manager {}", "Read the card.", noun="Manager"),
        Card(("drama", "*"), "The Drama card {}", "Read its card.", noun="Drama card"),
        Card(("rockers", "*"), "The Rocker {}", "Read the card's left edge and its corners.", noun="Rocker"),
        Card(("albums", "*"), "The Album of {}", "Count the Song types at the foot of its card.", noun="Album"),
        Card(("deals", "*"), "The Record Deal {}", "Read the back of its card.", noun="Record Deal"),
    ],
    RULEBOOK,
    _doubts,
    _questions,
    pieces=lambda players: [PrintedPiece("spaces", "The board's spaces for dice", (f"spaces.{players}",))],
    ready=WHOLE_CARDS,
    later_groups=("talents", "managers", "drama", "rockers", "deals", ONE_REWARD),
    is_later_row=_is_later_row,
    split_rows={ONE_REWARD: "shows"},
    named_gains=("gear",),
    describing={"talent": "talents"},
    interviews=dict.fromkeys(_NAMED_CARDS, Lazy("companion.hair.forms.describing:describe_card")),
)
