"""How a Rocker is written: `3/1/0`, and with an Asset `0/0/1+gear:pyro`."""

from companion.core.benefits import Gains
from companion.core.errors import Unreadable
from companion.core.table import AnyTable
from companion.core.text.quoting import split
from companion.core.text.user_text import cited
from companion.core.values import PLAIN, Digit, Kind, ListOf, Reading
from companion.guide.pickers import ask, finish_gain
from companion.guide.steps import Flow, Option, choose
from companion.hair import sums
from companion.hair.box import BENEFITS
from companion.hair.state import Rocker

_RATINGS = ListOf(Digit(0, 3), joint="/", labels=list(sums.RATINGS.values()))
_ASSETS = Gains({kind: BENEFITS.gains.sorts[kind] for kind in ("volume", "fans", "gear")}, "Asset")


class Rockers(Kind):
    placeholder = "R/H/S"

    def parse(self, raw: str, reading: Reading = PLAIN) -> Rocker:
        ratings, *assets = split(raw, "+", 3)
        if len(split(ratings, "/")) != len(sums.RATINGS):
            raise Unreadable(f"{cited(raw)} is not a Rocker's ROCK/HOTNESS/SONGWRITING, such as 3/1/0.")
        return Rocker(_RATINGS.parse(ratings), tuple(_ASSETS.parse(asset, reading) for asset in assets))

    def write(self, value: Rocker) -> str:
        return "+".join([_RATINGS.write(value.ratings), *map(str, value.assets)])

    def ask(self, prompt: str, table: AnyTable | None) -> Flow[Rocker]:
        ratings = []
        for label in _RATINGS.labels:
            ratings.append((yield from ask(_RATINGS.item, f"{prompt} {label}?")))
        options = [Option("None", None, key="0"), *(Option(sort.label, kind) for kind, sort in _ASSETS.sorts.items())]
        kind = yield from choose(f"{prompt} Asset (top right corner)?", options)
        return Rocker(tuple(ratings), ((yield from finish_gain(_ASSETS, kind, table, named=True)),) if kind else ())
