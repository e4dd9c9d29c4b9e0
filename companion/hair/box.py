"""The Talents, Managers and Rockers that the rulebook describes, as far as it does.

None of them acts until its rows are in a game's own box.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from companion.core.benefits import Benefit
from companion.core.box import Box
from companion.core.lazy import Lazy
from companion.core.schema import Card, Doubt, HouseRule, Path, Row, Schema, dotted
from companion.core.values import Digit, ListOf, Maybe, Number, Parsed, Stored, Switch, Word
from companion.hair import rulebook
from companion.hair.values import (
    AFTER_SHOW,
    ANYTIME,
    ASSETS,
    FIRST_GAINS,
    RATINGS,
    REWARD,
    ROCKER,
    SECOND,
    TESTED,
    TO_PLAY,
    WHERE,
    Setlist,
    drama_rows,
    effect_rows,
    places_of,
)

Cards = dict[str, dict[str, dict[str, Stored]]]
"""Rows, by group and name."""

WHOLE: Cards = {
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
IN_PART: Cards = {
    "talents": {"Early To Practice": {}, "Manager Hookup": {"once": True}},
    "managers": {"L.A.": {"die": "stack"}, "The Chuckster": {}},
    "rockers": {
        "Dick Whisky": {"plays": "bass", "ratings": "1/0/3"},
        "Foxxy Pearl": {"plays": "bass", "ratings": "3/1/0"},
    },
    "gear": {"Pyro": {}},
}


ONE_REWARD = "rewards"
"""The group that holds a Show's rewards while only some of the three are known."""
_GROUPS = ("shows", "gear", "talents", "managers", "drama", "rockers", "albums", "deals")
EMERGENCY = HouseRule("Emergency Call tokens", Word("setting", ("on", "off")), "on")


def _rows() -> Iterator[Row]:
    yield Row(("rules", "emergency"), EMERGENCY.kind, EMERGENCY.title, "They are optional: one for each band.")
    for players in "234":
        for location in ("practice", "print", "party", "song"):
            yield Row(
                ("spaces", players, location),
                Maybe(Number(1, 9), "never full", 0, is_usual=False),
                f"dice spaces at {rulebook.LOCATIONS[location]}",
                short=rulebook.LOCATIONS[location],
            )
    yield Row(("shows", "*", "level"), Digit(1, 3), "its level (the numeral on its back)")
    yield Row(("shows", "*", "play"), TO_PLAY, "To Play", short="To Play")
    yield Row(("shows", "*", "tests"), TESTED, "the rating that it tests", short="rating")
    yield Row(("shows", "*", "rocked"), Number(1, 99, range(4, 19)), "the lowest score that ROCKED", short="ROCKED")
    kicked = Number(1, 99, range(6, 21))
    yield Row(("shows", "*", "kicked"), kicked, "the lowest score that KICKED ASS", short="KICKED ASS")
    yield Row(
        ("shows", "*", "rewards"), ListOf(REWARD, joint=" ", labels=list(rulebook.RESULTS.values())), "the rewards"
    )
    yield Row(("shows", "*", "setlist"), Maybe(Setlist(), "no setlist bonus", ()), "the setlist bonus")
    for result, label in rulebook.RESULTS.items():
        yield Row((ONE_REWARD, "*", result), REWARD, f"A Show's reward if it {label}")
    yield from effect_rows("gear")
    yield from effect_rows("talents")
    yield from effect_rows("managers")
    yield from effect_rows("managers", SECOND)
    yield from drama_rows()
    yield Row(("rockers", "*", "plays"), ROCKER, "the instrument", optional=True)
    yield Row(("rockers", "*", "ratings"), RATINGS, "ROCK, HOTNESS and SONGWRITING")
    yield Row(("rockers", "*", "talent"), Switch(), "has the card a + for a Talent?", optional=True, short="Talent")
    yield Row(("rockers", "*", "asset"), Maybe(ASSETS, "none"), "the Asset", optional=True, short="Asset")
    yield Row(("deals", "*", "awesome"), Number(usual=range(20, 41)), "the Awesome that it asks for", short="Awesome")
    fans = Number(usual=range(150, 401, rulebook.FAN_STEP))
    yield Row(("deals", "*", "fans"), fans, "the Fans that it asks for", short="Fans")
    for kind, label in rulebook.SONG_TYPES.items():
        yield Row(("albums", "*", kind), Number(0, rulebook.ALBUM_SONGS), f"{label}s")


def _doubts(box: Box) -> list[Doubt]:
    doubts = []
    for name in box.names("shows"):
        rocked, kicked = box.get("shows", name, "rocked"), box.get("shows", name, "kicked")
        if rocked and kicked and kicked <= rocked:
            wording = f"{{}} ({kicked}) must be higher than {{}} ({rocked})."
            doubts.append(Doubt(wording, (("shows", name, "kicked"), ("shows", name, "rocked"))))
    for name in box.names("albums"):
        counts = [box.get("albums", name, kind) for kind in rulebook.SONG_TYPES]
        if None not in counts and sum(counts) != rulebook.ALBUM_SONGS:
            wording = f"{{}} has {sum(counts)} Songs, and an Album has {rulebook.ALBUM_SONGS}."
            doubts.append(Doubt(wording, (("albums", name),)))
    for group in ("gear", "talents", "managers"):
        doubts += [doubt for name in box.names(group) for doubt in _too_late(box, group, name)]
    for group in ("talents", "managers"):
        doubts += [doubt for name in box.names(group) for doubt in _adding_to_nothing(box, group, name)]
    return [*doubts, *_odd_fans(box)]


def _odd_fans(box: Box) -> Iterator[Doubt]:
    fans: dict[Path, int] = {
        ("deals", name, "fans"): box.get("deals", name, "fans") or 0 for name in box.names("deals")
    }
    for name in box.names("rockers"):
        if (asset := box.get("rockers", name, "asset")) and asset.kind == "fans":
            fans["rockers", name, "asset"] = asset.amount
    for path, count in fans.items():
        if count % rulebook.FAN_STEP:
            yield Doubt(f"{{}} has {count} Fans, and Fans move in {rulebook.FAN_STEP}s.", (path,))


def _adding_to_nothing(box: Box, group: str, name: str) -> Iterator[Doubt]:
    """The Gear Shop has no score or amount, and only a Show tests ROCK or HOTNESS."""
    for ability in ("", SECOND):
        at = box.get(group, name, "at" + ability) or box.get(group, name, "at") or "any"
        if at == "gear" and _has_bonus(box.get(group, name, "gives" + ability)):
            yield Doubt(
                "{} has a bonus, but the Gear Shop has nothing to add it to.", ((group, name, "gives" + ability),)
            )
        if box.get(group, name, "tests" + ability) and not {"any", "show", *rulebook.VENUES} & set(places_of(at)):
            yield Doubt("{} names a rating that only a Show tests.", ((group, name, "tests" + ability),))


def _has_bonus(gives: Benefit | None) -> bool:
    return any(gain.kind == "bonus" for side in gives or () for gain in side)


def _too_late(box: Box, group: str, name: str) -> Iterator[Doubt]:
    """A card that is used after a Show, or with no die, can raise no score and change no die."""
    for ability in ("", SECOND):
        if (box.get(group, name, "at" + ability) or box.get(group, name, "at")) not in (AFTER_SHOW, ANYTIME):
            continue
        if _has_bonus(box.get(group, name, "gives" + ability)):
            yield Doubt("{} has a bonus, but no score is being made then.", ((group, name, "gives" + ability),))
        if box.get(group, name, "die" + ability):
            yield Doubt("{} changes a die, but none is being placed then.", ((group, name, "die" + ability),))


def _is_later_row(path: Path, value: Parsed) -> bool:
    """Format 1 has only a part of the vocabulary for Gear."""
    if path[0] != "gear":
        return False
    if path[-1] == "at":
        return value is not None and value not in WHERE.labels
    if path[-1] == "gives":
        return any(gain.kind not in FIRST_GAINS for side in value or () for gain in side)
    return path[-1] not in ("tests", "once")


def _questions(box: Box, players: int) -> list[str]:
    return [
        "rules.emergency",
        f"spaces.{players}",
        *(dotted((group, name)) for group in _GROUPS for name in box.names(group)),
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
        "roadie": {"at": "any", "gives": "-", "die": "any"},
    },
    "albums": {"thunderbone": {"anthem": 2, "ballad": 1, "scorcher": 2}},
}
PAY_TO_PLAY = {"spacewood": 4}
"""All that the rulebook says of Spacewood's requirements."""


def _show_card(name: str, said: Mapping[str, str], settled: Mapping[str, object]) -> list[str]:
    rewards = [said["rewards"], "…", "…"]
    if "rewards" in settled:
        rewards = [REWARD.say(reward) for reward in cast(Sequence[Benefit], settled["rewards"])]
    by_result = dict(zip(rulebook.RESULTS, rewards, strict=True))
    return [
        f"┏━ {name} ━ level {said['level']}",
        f"┃ To Play      {said['play']}",
        f"┃ Score        die + {said['tests']} + Flyers",
        f"┃ SUCKED       {'0':>6}+  {by_result['sucked']}",
        f"┃ ROCKED       {said['rocked']:>6}+  {by_result['rocked']}",
        f"┃ KICKED ASS!  {said['kicked']:>6}+  {by_result['kicked-ass']}",
        f"┗━ Setlist     {said['setlist']}",
    ]


_DESCRIBE_CARD = Lazy[object]("companion.hair.forms.describing:describe_card")
SCHEMA = Schema(
    "hair",
    list(_rows()),
    [
        Card(
            ("spaces", "*"),
            "Dice spaces with {} players",
            "Count the dotted spaces on the board. They only tell when a location is full.",
        ),
        Card(("shows", "*"), "The Show {}", "Read its card from the top.", is_asked_by_row=True, layout=_show_card),
        Card(("gear", "*"), "The Gear {}", "Read its token."),
        Card(("talents", "*"), "The Talent {}", "Read its card."),
        Card(("managers", "*"), "The Manager {}", "Read the card."),
        Card(("drama", "*"), "The Drama card {}", "Read its card."),
        Card(("rockers", "*"), "The Rocker {}", "Read the card's left edge and its corners."),
        Card(("deals", "*"), "The Record Deal {}", "Read the back of its card."),
        Card(("albums", "*"), "The Album of {}", "Count the Song types at the foot of its card."),
    ],
    RULEBOOK,
    _doubts,
    _questions,
    ready=WHOLE,
    later_groups=("talents", "managers", "drama", "rockers", "deals", ONE_REWARD),
    is_later_row=_is_later_row,
    describing={"talent": "talents"},
    interviews={
        **dict.fromkeys(("gear", "talents", "managers"), _DESCRIBE_CARD),
        "drama": Lazy("companion.hair.forms.describing:describe_drama"),
        "rockers": Lazy("companion.hair.forms.card_forms:ask_rocker_card"),
        ONE_REWARD: Lazy("companion.hair.forms.pickers:ask_one_reward"),
    },
)
