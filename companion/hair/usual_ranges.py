"""How far Hair Band's figures go before one is asked about. docs/app.md gives the reasons."""

from collections.abc import Iterator, Sequence

from companion.core.surprises import Bound, Bounds
from companion.hair import rulebook
from companion.hair.deal import FRONT_AWESOME, FRONT_FANS, Contender
from companion.hair.values import LOSE

_ONE_DIGIT = 9
"""For the small amounts on cards and tokens, where the rulebook's largest is 5."""

_AWESOME = Bound("Awesome", 99)
_FANS = Bound("Fans", 2 * max(rulebook.MILESTONES) - rulebook.FAN_STEP)
_VOLUME = Bound("Volume", rulebook.MAX_VOLUME + 8)
_DEAL_AWESOME = Bound("Awesome to reach", 2 * FRONT_AWESOME, FRONT_AWESOME // 2)
_DEAL_FANS = Bound("Fans to reach", 2 * FRONT_FANS, FRONT_FANS // 2)
SPEND = _VOLUME._replace(label="the Volume spent")
BONUS = Bound("a bonus", _ONE_DIGIT, -_ONE_DIGIT)
SETLIST = Bound("the Songs on a setlist", 3 * rulebook.ALBUM_SONGS)

_FIELDS = {
    "spend": SPEND,
    "bonus": BONUS,
    "fee": Bound("a fee in Volume", _ONE_DIGIT),
    "deal.awesome": _DEAL_AWESOME._replace(label="the Awesome on a Record Deal"),
    "deal.fans": _DEAL_FANS._replace(label="the Fans on a Record Deal"),
}
_GAINS = {
    "volume": Bound("Volume at one time", rulebook.MAX_VOLUME),
    "awesome": Bound("Awesome at one time", FRONT_AWESOME // 2),
    "fans": Bound("Fans at one time", FRONT_FANS - rulebook.FAN_STEP),
    "flyers": Bound("Flyers at one time", _ONE_DIGIT),
    "boosts": Bound("Boost tokens at one time", _ONE_DIGIT),
    "drama": Bound("Drama cards at one time", _ONE_DIGIT),
    "song": Bound("Songs at one time", _ONE_DIGIT),
    "gear": Bound("Gear at one time", _ONE_DIGIT),
    "groupie": Bound("a number of Groupies", rulebook.GROUPIE_TOKENS, is_rule=True),
    **{name: Bound(f"{label} at one time", _ONE_DIGIT) for name, label in rulebook.RATINGS.items()},
}
_GAINS |= {LOSE + kind: bound for kind, bound in _GAINS.items()}


_SETTINGS = {
    "awesome": _AWESOME,
    "fans": _FANS,
    "deal.awesome": _DEAL_AWESOME,
    "deal.fans": _DEAL_FANS,
    "volume": _VOLUME,
    "drama": Bound("Drama cards", _ONE_DIGIT),
    "round": Bound("the round", 29),
}
BOUNDS = Bounds(_FIELDS, _GAINS, _SETTINGS)


def surprises_in(bands: Sequence[Contender]) -> Iterator[str]:
    """For a win check whose figures were typed all at once."""
    for band in bands:
        figures = {
            "awesome": band.awesome,
            "fans": band.fans,
            "deal.awesome": band.needs_awesome,
            "deal.fans": band.needs_fans,
        }
        for key, value in figures.items():
            yield from _SETTINGS[key].surprises(value, band.name)
