"""The fields of the cards that print figures: a Rocker, a Show, an Album and the back of a Record Deal."""

from collections.abc import Iterator

from companion.core.benefits import Benefit, Counted, Gain
from companion.core.values import Digit, InSteps, Number
from companion.forms.cards import CardField
from companion.forms.pickers import finish_gain
from companion.forms.steps import Flow, Option, choose, with_id
from companion.hair.forms.card_fields import (
    GainOptions,
    Printed,
    choice_field,
    counted_option,
    gains_field,
    number_field,
)
from companion.hair.rulebook import (
    ALBUM_SONGS,
    BEST_ROCKER_RATING,
    FAN_STEP,
    MAX_FANS,
    RATINGS,
    RESULTS,
    ROLES,
    SONG_TYPES,
)
from companion.hair.values import ASSETS, DEAL_AWESOME, DEAL_FANS, REWARD_GAINS, SETLIST, TESTED

_LEVELS = [Option(numeral, level) for level, numeral in enumerate(("I", "II", "III"), 1)]
_FANS_MOVE = f"Fans move in {FAN_STEP}s"
_TO_PLAY = {
    "fans": ("To Play: Fans", "How many Fans?", InSteps(_FANS_MOVE, MAX_FANS, range(25, 251, FAN_STEP))),
    "songs": ("or Songs", "Or how many Songs?", Number(0, usual=range(1, 6))),
    "volume": ("or pay Volume", "Or how much Volume can a band pay?", Number(0, usual=range(1, 6))),
}
_LOWEST_SCORES = {"rocked": Number(1, 99, range(5, 14)), "kicked": Number(1, 99, range(9, 18))}
_REWARDS: GainOptions = [
    *(counted_option("awesome", amount, str(amount)) for amount in range(1, 6)),
    counted_option("fans", 25, "f"),
    counted_option("fans", 50, "g"),
    Option("Other…", [Option(sort.label, kind) for kind, sort in REWARD_GAINS.items()], key=".", id="gains"),
    Option("Nothing", None, key="-", id="nothing"),
]
_SETLIST_SONGS = [*(Option(label, key) for key, label in SETLIST.songs.labels.items()), Option("No bonus", "", key="-")]


# A Rocker.


def rocker_fields(values: Printed) -> Iterator[CardField]:
    """Yield a Rocker's fields. The instrument is left out if it is given."""
    if not values.get("is_for_a_band"):
        roles = [Option(role.capitalize(), key) for key, role in ROLES.items()]
        yield choice_field(values, "plays", "Instrument", "Which instrument is at the top left?", roles)
    for key, label in RATINGS.items():
        yield number_field(values, key, label, f"{label}, on the card's left edge?", Digit(0, BEST_ROCKER_RATING))
    asset = values.get("asset")
    if asset:
        said, picked = f"Talent and {ASSETS.say(asset)}", asset.kind
    elif values.get("talent") is None:
        said, picked = "", ""
    else:
        said, picked = ("Talent (a +)", "talent") if values["talent"] else ("Nothing", "none")
    lit = [] if asset and asset.kind != "gear" else [picked]  # the amount must stay in view
    yield CardField("corners", "Extras", said, _ask_corners, lit, need="needed", icon="talent")


def _ask_corners() -> Flow[Printed]:
    options = [Option("Nothing", "", key="0"), Option("Talent (a +)", "talent")]
    options += [Option(f"Talent and {sort.label}", kind) for kind, sort in ASSETS.types.items()]
    where = "Bottom left, a + is a Talent. Top right, a picture is Volume, Fans or Gear."
    mark = yield from choose("What does this Rocker bring?", options, detail=[where], id="corners")
    asset = None
    if mark == "gear":  # the token is drawn anew in each game
        asset = Gain(mark)
    elif mark in ASSETS.types:
        asset = yield from with_id("asset", finish_gain(ASSETS, mark, None))
    return {"talent": bool(mark), "asset": asset}


def rocker_parts(rows: Printed) -> Printed:
    return dict(zip(RATINGS, rows.get("ratings") or (), strict=False))


def rocker_rows(values: Printed) -> Printed:
    return {"ratings": tuple(values[key] for key in RATINGS)}


# A Show.


def show_fields(values: Printed) -> Iterator[CardField]:
    yield choice_field(values, "level", "Venue", "At which venue does it lie?", _LEVELS)._replace(icon="show")
    for need, (label, prompt, kind) in _TO_PLAY.items():
        yield number_field(values, need, label, f"“To Play”, at the top: {prompt}", kind, zero="None")
    ratings = [Option(label, key) for key, label in TESTED.labels.items()]
    tested = choice_field(values, "tests", "Rating added to die", "Which rating is added to the die?", ratings)
    yield tested._replace(icon="die")
    for (name, kind), result in zip(_LOWEST_SCORES.items(), ("ROCKED", "KICKED ASS"), strict=True):
        field = number_field(values, name, f"{result} starts at", f"What is the lowest score for {result}?", kind)
        yield field._replace(icon="scores")
    for result, label in RESULTS.items():
        prompt = f"What is the reward for {label.upper()}?"
        field = gains_field(values, f"{result} reward", f"{label.upper()} reward", prompt, _REWARDS)
        yield field._replace(icon="awesome")
    counting = choice_field(
        values, "counts", "Setlist bonus for", "Which Songs earn its Setlist bonus?", _SETLIST_SONGS
    )
    yield counting._replace(icon="song")
    if values.get("counts"):
        field = gains_field(values, "each", "Bonus for each", "What does each such Song earn?", _REWARDS[:-1])
        yield field._replace(icon="awesome")


def _to_play_parts(to_play: Benefit | None) -> dict[str, int]:
    if to_play is None:
        return {}
    return dict.fromkeys(_TO_PLAY, 0) | {need.kind: need.amount for option in to_play for need in option}


def show_parts(rows: Printed) -> Printed:
    parts: dict[str, object] = {**_to_play_parts(rows.get("play"))}
    parts |= {f"{result} reward": reward for result, reward in zip(RESULTS, rows.get("rewards") or (), strict=False)}
    if (setlist := rows.get("setlist")) is not None:
        parts["counts"], parts["each"] = setlist or ("", None)
    return parts


def show_rows(values: Printed) -> Printed:
    """Return a Show's long rows. "To Play" is kept unless it was changed, as the box can say more than the fields."""
    needs, to_play = {need: values[need] for need in _TO_PLAY}, values.get("play")
    if needs != _to_play_parts(to_play):
        to_play = tuple((Counted(need, amount),) for need, amount in needs.items() if amount)
    rewards = tuple(values[f"{result} reward"] for result in RESULTS)
    setlist = (values["counts"], values["each"]) if values["counts"] else ()
    return {"play": to_play, "rewards": rewards, "setlist": setlist}


# An Album and a Record Deal.


def album_fields(values: Printed) -> Iterator[CardField]:
    for kind, label in SONG_TYPES.items():
        prompt = f"How many {label}s are at the bottom of the card?"
        yield number_field(values, kind, f"{label}s", prompt, Digit(0, ALBUM_SONGS))._replace(icon="song")


def deal_fields(values: Printed) -> Iterator[CardField]:
    yield number_field(values, "awesome", "Awesome", "How much Awesome does it ask for?", DEAL_AWESOME)
    yield number_field(values, "fans", "Fans", "How many Fans does it ask for?", DEAL_FANS)._replace(
        ends_card="by_enter"
    )
