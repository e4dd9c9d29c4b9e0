"""Hair Band's kinds of value: its dice, places and names, its benefits, and what a Show card prints."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from companion.core.benefits import NOTE, Benefit, Benefits, Bundle, Gain, Gains, Sort
from companion.core.errors import Unreadable
from companion.core.lazy import Lazy
from companion.core.schema import Row
from companion.core.text.english import counted, listed, printed_name
from companion.core.text.quoting import split
from companion.core.text.user_text import cited
from companion.core.values import PLAIN, Digit, Kind, ListOf, Maybe, Name, Parsed, Reading, Switch, Word
from companion.hair import rulebook

GEAR = Name("Gear", lambda table: table.box.names("gear"), picked=True, printed=printed_name)
DIE = Digit(1, 6)
MANAGER_NAME = Name("Manager", lambda table: table.box.names("managers"), printed=printed_name)
TALENT_NAME = Name("Talent", lambda table: table.box.names("talents"), printed=printed_name)
SHOW_CARD = Name("Show", lambda table: table.box.names("shows"), printed=printed_name)
SONG_TYPE = Word("Song type", rulebook.SONG_TYPES)
QUALITY = Word("quality", rulebook.QUALITIES)
LOCATION = Word("location", rulebook.LOCATIONS)
WHERE = Word(
    "place",
    {
        **{key: name for key, name in rulebook.LOCATIONS.items() if key not in rulebook.VENUES},
        "show": "any venue",
        "any": "anywhere",
        **{venue: rulebook.LOCATIONS[venue] for venue in rulebook.VENUES},
    },
)
ROCKER = Word("Rocker", rulebook.ROCKERS)
TESTED = Word("rating", {name: rulebook.RATINGS[name] for name in ("rock", "hotness")})

TOKENS = {
    "volume": Sort("Volume", range(1, 10)),
    "awesome": Sort("Awesome", range(1, 10)),
    "fans": Sort("Fans", range(25, 201, 25)),
    "flyers": Sort("Flyers", range(1, 5), one="Flyer"),
    **{name: Sort(label, range(1, 5)) for name, label in rulebook.RATINGS.items()},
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
        if any(gain.kind.endswith("fans") and gain.amount % rulebook.FAN_STEP for bundle in benefit for gain in bundle):
            raise Unreadable(f"Fans move in {rulebook.FAN_STEP}s, so {cited(raw)} cannot be right.")
        return benefit


REWARD = Printed(PRINTED)


class ToPlay(Benefits):
    """A Show's requirements, any one of which will do."""

    picker = Lazy("companion.hair.forms.pickers:ask_to_play")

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

    picker = Lazy("companion.hair.forms.pickers:ask_setlist")
    songs = Word("Song quality or type", rulebook.QUALITIES | rulebook.SONG_TYPES)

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
        super().__init__(Digit(0, 3), joint="/", labels=list(rulebook.RATINGS.values()))
        self.width = 1

    def parse(self, raw: str, reading: Reading = PLAIN) -> tuple[int, ...]:
        is_run_together = len(raw) == len(self.labels) and raw.isdecimal()
        return super().parse("/".join(raw) if is_run_together else raw, reading)

    def dump(self, value: Sequence[int]) -> object:
        return self.write(value)


RATINGS = Ratings()
ASSETS = Gains({kind: _SORTS[kind] for kind in ("volume", "fans", "gear")}, "Asset")

if TYPE_CHECKING:
    from companion.core.table import AnyTable

AFTER_SHOW, ANYTIME = "after-show", "anytime"
DEEDS = {
    "gear": "got Gear",
    "practice": "practiced",
    "print": "printed",
    "party": "partied",
    "song": "wrote a Song",
    "show": "performed",
}
"""What a band does at each colour of location, in the words of the Drama cards' conditions."""


class When(Word):
    """A place or a moment, or `party+show` for having done both in one round."""

    def __init__(self) -> None:
        super().__init__("place", {**WHERE.labels, AFTER_SHOW: "after a Show", ANYTIME: "at any time, with no die"})

    def parse(self, raw: str, reading: Reading = PLAIN) -> str:
        first, *second = split(raw, "+", 1)
        if not second:
            return super().parse(raw, reading)
        both = [WHERE.parse(each, reading) for each in (first, *second)]
        if "any" in both:
            raise Unreadable(f"{cited(raw)} does not name two places, as party+show does.")
        return "+".join(both)

    def say(self, value: str) -> str:
        if "+" in value:
            return f"{listed(map(WHERE.say, value.split('+')))} in one round"
        return super().say(value)


class Condition(When):
    """What a band must have done for a Drama card to hit."""

    def say(self, value: str) -> str:
        if value in ("any", ANYTIME):
            return "DUUUDE"
        deeds = [DEEDS.get(each) or f"performed at {rulebook.LOCATIONS[each]}" for each in places_of(value)]
        return f"if you {listed(deeds)}"


def places_of(when: str) -> list[str]:
    """The one or two places that a value of `When` names."""
    return when.replace(AFTER_SHOW, "show").split("+")


class DieChange(Kind[str]):
    """What a card does to a die before it is placed: one of `WORDS`, or `1:6` for turning a 1 into a 6."""

    WORDS = {
        "any": "changes the die",
        "up": "turns the die up by 1",
        "down": "turns the die down by 1",
        "step": "turns the die up or down by 1",
        "stack": "stacks the die on a rival's",
    }
    placeholder = "|".join([*WORDS, "N:N"])

    def parse(self, raw: str, reading: Reading = PLAIN) -> str:
        was, *now = split(raw, ":", 1)
        if not now:
            return Word("change to a die", self.WORDS).parse(raw, reading)
        before, after = DIE.parse(was), DIE.parse(now[0])
        if before == after:
            raise Unreadable(f"{cited(raw)} changes nothing. Give the die as rolled and as placed, such as 1:6.")
        return f"{before}:{after}"

    def say(self, value: str) -> str:
        return self.WORDS.get(value) or "turns a {} into a {}".format(*value.split(":"))

    def words(self, table: AnyTable | None) -> Sequence[str]:
        return list(self.WORDS)


def faces_after(change: str, was: int) -> list[int]:
    """What a die that was rolled so can be turned into."""
    by_word = {"any": range(1, 7), "up": [was + 1], "down": [was - 1], "step": [was - 1, was + 1]}
    faces = [int(change[-1])] if change.startswith(f"{was}:") else by_word.get(change, [])
    return [face for face in faces if 1 <= face <= 6 and face != was]


LOSE = "lose-"
"""Before a kind of loss, where gains and losses stand side by side."""
LOSSES = {
    **{kind: PRINTED[kind] for kind in ("awesome", "fans", "volume")},
    "song": Sort("Song"),
    "gear": Sort("Gear"),
    "rocker": Sort("Rocker", details=(ROCKER,), plain="Their choice"),
    "manager": Sort("Manager"),
    "flyers": PRINTED["flyers"],
    **{kind: PRINTED[kind] for kind in (*rulebook.RATINGS, "groupie")},
    "talent": Sort("Talent"),
}
_GAINS = {
    "bonus": Sort("on the score", range(1, 7)),
    **PRINTED,
    "gear": BENEFITS.gains.sorts["gear"]._replace(plain="Drawn from the bag"),
    "song": Sort("Song", details=(QUALITY, SONG_TYPE), needs_details=True),
}
FIRST_GAINS = ("bonus", *PRINTED)
"""Those that format 1 has for Gear."""


def say_loss(loss: Gain) -> str:
    """As a card would put it: "lose 50 Fans", "replace the drummer"."""
    kind, amount, details = loss
    if kind == "rocker":
        return f"replace the {rulebook.ROLES[details[0]]}" if details else f"replace {_some(amount, 'Rocker')}"
    if kind == "manager":
        return "replace the Manager"
    if kind == "song":
        return "lose the latest Song" if amount == 1 else f"lose the {amount} latest Songs"
    if kind == "flyers":
        return f"take down {_some(amount, 'Flyer')}"
    if kind in ("talent", "groupie"):
        return f"lose {_some(amount, LOSSES[kind].label)}"
    return f"lose {amount} {LOSSES[kind].label}"


def _some(count: int, thing: str) -> str:
    return f"a {thing}" if count == 1 else counted(count, thing)


def loss_in(gain: Gain) -> Gain | None:
    """The loss that a part of an outcome stands for, if it is one."""
    return gain._replace(kind=gain.kind.removeprefix(LOSE)) if gain.kind.startswith(LOSE) else None


def as_outcome(losses: Bundle) -> Bundle:
    return tuple(loss if loss.kind == "note" else loss._replace(kind=LOSE + loss.kind) for loss in losses)


class _SignedGains(Gains):
    def say(self, value: Gain) -> str:
        if loss := loss_in(value):
            return say_loss(loss)
        if value.kind == "bonus":
            return f"+{super().say(value)}"
        if value.kind == "note":
            return f"remember: {value.details[0]}"
        if value.kind == "gear":
            return f"the Gear {printed_name(value.details[0])}" if value.details else f"{value.amount} Gear"
        return super().say(value)


class Sides(Benefits):
    """Gains and losses side by side: `volume:2+lose-fans:25`. Several sides are a choice between outcomes."""

    def __init__(self, gains: Mapping[str, Sort]) -> None:
        super().__init__({})
        self.gains = _SignedGains({**gains, **{LOSE + kind: sort for kind, sort in LOSSES.items()}})


class Outcomes(Sides, Printed):
    """As a card prints them."""


class Losses(Printed):
    def say(self, value: Benefit) -> str:
        return GIVES.say(tuple(map(as_outcome, value)))


GIVES = Outcomes(_GAINS)
DRAMA_GIVES = Outcomes({kind: sort for kind, sort in _GAINS.items() if kind != "bonus"})
LOSES = Losses({**LOSSES, "note": NOTE})
WHEN, CONDITION = When(), Condition()
OFTEN = Word("frequency", {"always": "every time", "round": "once a round", "once": "one use"})
FEE = Digit(0, 9)
DIE_CHANGE = DieChange()
SECOND = "2"
"""After the name of a row of a Manager's second ability."""


def outcomes_of(gives: Benefit | None, loses: Benefit | None) -> Benefit:
    """Each side of what is gained, with each side of what is lost."""
    if not loses:
        return gives or ()
    return tuple((*as_outcome(lost), *gained) for lost in loses for gained in gives or [()])


def effect_rows(group: str, ability: str = "") -> Iterator[Row]:
    """What a Gear token, a Talent or one of a Manager's abilities can have, in the order of `box set`."""

    def row(name: str, kind: Kind[Parsed], title: str, short: str, *, optional: bool = True) -> Row:
        of_second = "second " if ability else ""
        return Row((group, "*", name + ability), kind, title, optional=optional, short=of_second + short)

    is_manager = group == "managers"
    yield row("at", WHEN, "where it works (its colour)", "location", optional=is_manager)
    yield row("gives", GIVES, "what it gives there", "effect", optional=group != "gear")
    yield row("tests", Maybe(TESTED, "whatever is tested"), "the rating that it adds to", "rating")
    if not is_manager:
        yield row("once", Switch(), "has it a trash can (one use)?", "trash can")
        yield row("often", OFTEN, "how often it works", "how often")
        yield row("optional", Switch(), "is it used only when its player chooses?", "optional")
    yield row("fee", FEE, "its fee in Volume", "fee")
    yield row("loses", LOSES, "what it takes away", "loss")
    yield row("die", Maybe(DIE_CHANGE, "leaves the die alone"), "what it does to the die", "die")


def drama_rows() -> Iterator[Row]:
    yield Row(("drama", "*", "at"), CONDITION, "its condition (its colour)", short="condition")
    yield Row(("drama", "*", "loses"), LOSES, "what it takes away", optional=True, short="loss")
    yield Row(("drama", "*", "gives"), DRAMA_GIVES, "what it gives", optional=True, short="effect")
