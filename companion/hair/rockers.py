"""How a Rocker is written: `3/1/0`, with an Asset `0/0/1+gear:pyro`, or by a name that the box knows."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.core.benefits import Bundle
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.lazy import Lazy
from companion.core.table import AnyTable
from companion.core.text.english import printed_name
from companion.core.text.quoting import quote, split
from companion.core.text.user_text import cited
from companion.core.values import PLAIN, Kind, Name, Reading
from companion.hair import rulebook
from companion.hair.scores import need_card
from companion.hair.state import Rocker
from companion.hair.values import ASSETS, RATINGS

NAME = Name("Rocker", lambda table: table.box.names("rockers"), printed=printed_name)


class Rockers(Kind[Rocker]):
    picker = Lazy("companion.hair.forms.pickers:ask_rocker")
    placeholder = "R/H/S"

    def parse(self, raw: str, reading: Reading = PLAIN) -> Rocker:
        ratings, *assets = split(raw, "+", 3)
        if len(ratings if ratings.isdecimal() else split(ratings, "/")) != len(rulebook.RATINGS):
            raise Unreadable(f"{cited(raw)} is not a Rocker's ROCK/HOTNESS/SONGWRITING, such as 3/1/0.")
        return Rocker(RATINGS.parse(ratings), tuple(ASSETS.parse(asset, reading) for asset in assets))

    def write(self, value: Rocker) -> str:
        return "+".join([RATINGS.write(value.ratings), *map(str, value.assets)])

    def say(self, value: Rocker) -> str:
        return " + ".join([RATINGS.say(value.ratings), *map(ASSETS.say, value.assets)])


class NamedRocker(NamedTuple):
    name: str
    assets: Bundle = ()
    """In place of the card's, as when it says which Gear was drawn."""


class Cast(Kind[Rocker | NamedRocker]):
    """A Rocker by ratings or by name. A name that starts with a digit needs its quotes."""

    picker = Lazy("companion.hair.forms.pickers:ask_rocker")
    placeholder = "R/H/S|NAME"

    def parse(self, raw: str, reading: Reading = PLAIN) -> Rocker | NamedRocker:
        name, *assets = split(raw, "+", 3)
        if not name or name[0] in "-0123456789" or split(name, "/")[1:]:
            return Rockers().parse(raw, reading)
        return NamedRocker(NAME.parse(name, reading), tuple(ASSETS.parse(asset, reading) for asset in assets))

    def write(self, value: Rocker | NamedRocker) -> str:
        if isinstance(value, Rocker):
            return Rockers().write(value)
        return "+".join([quote(value.name, always=value.name[0] in "-0123456789"), *map(str, value.assets)])

    def say(self, value: Rocker | NamedRocker) -> str:
        if isinstance(value, Rocker):
            return Rockers().say(value)
        return " + ".join([printed_name(value.name), *map(ASSETS.say, value.assets)])

    def words(self, table: AnyTable | None) -> Sequence[str]:
        return NAME.words(table)


def rocker_of(box: Box, given: Rocker | NamedRocker) -> Rocker:
    """The card's ratings and Asset. Raises `Missing` for a name that the box lacks."""
    if isinstance(given, Rocker):
        return given
    ratings = box.need("rockers", need_card(box, "rockers", given.name), "ratings")
    asset = box.get("rockers", given.name, "asset")
    on_card = (asset,) if asset else ()
    return Rocker(ratings, given.assets or on_card)
