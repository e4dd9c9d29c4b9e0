"""How a Rocker is written: `3/1/0`, and with an Asset `0/0/1+gear:pyro`."""

from companion.core.benefits import Gains
from companion.core.errors import Unreadable
from companion.core.text.quoting import split
from companion.core.text.user_text import cited
from companion.core.values import PLAIN, Digit, Kind, ListOf, Reading
from companion.hair import sums
from companion.hair.box import BENEFITS
from companion.hair.state import Rocker

RATINGS = ListOf(Digit(0, 3), joint="/", labels=list(sums.RATINGS.values()))
ASSETS = Gains({kind: BENEFITS.gains.sorts[kind] for kind in ("volume", "fans", "gear")}, "Asset")


class Rockers(Kind[Rocker]):
    placeholder = "R/H/S"

    def parse(self, raw: str, reading: Reading = PLAIN) -> Rocker:
        ratings, *assets = split(raw, "+", 3)
        if len(split(ratings, "/")) != len(sums.RATINGS):
            raise Unreadable(f"{cited(raw)} is not a Rocker's ROCK/HOTNESS/SONGWRITING, such as 3/1/0.")
        return Rocker(RATINGS.parse(ratings), tuple(ASSETS.parse(asset, reading) for asset in assets))

    def write(self, value: Rocker) -> str:
        return "+".join([RATINGS.write(value.ratings), *map(str, value.assets)])

    def say(self, value: Rocker) -> str:
        return " + ".join([RATINGS.say(value.ratings), *map(ASSETS.say, value.assets)])
