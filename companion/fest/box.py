"""Fest Season's benefits, and the questions that its box answers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import cast

from companion.core.benefits import NOTE, Benefit, Benefits, Sort
from companion.core.box import Box, Card, Doubt, HouseRule, Row, Schema
from companion.core.errors import Unreadable
from companion.core.limits import NUMBER
from companion.core.values import PLAIN, Digit, ListOf, Number, Reading, Word
from companion.fest.sums import FADERS, GENRES_BY_PLAYERS, MONEY_CAP, SLOTS, STAGE_TILES, TRACKS

BOOKINGS = {"any-slot": "in any slot", "no-needs": "ignoring its needs"}
BENEFITS = Benefits(
    {
        "money": Sort("money", range(1, 10)),
        "hype": Sort("hype", range(1, 10)),
        "amenities": Sort("amenities", range(1, 4)),
        "attendance": Sort("attendance", range(1, 4)),
        "ticket": Sort("ticket price", range(1, 4)),
        "sponsor": Sort("sponsor income", range(1, 6)),
        "draw": Sort("project into the hand"),
        "build": Sort("free construction"),
        "book": Sort("free artist", details=(Word("booking", BOOKINGS),)),
        "slots": Sort("time slots unlocked"),
        "mud": Sort("mud unlocked"),
        "note": NOTE,
    }
)

CLASH = HouseRule(
    "Artists who play at the same time",
    Word("clash rule", {"genre": "only the same genre clashes", "any": "any two artists clash"}),
    "genre",
)
LENGTH = Number(1, 60, range(1, 21))


FaderRow = int | Sequence[Benefit]


class Spaces(ListOf[Benefit]):
    """A fader's track: the benefit on each space, or only how many spaces there are.

    Guided entry asks for it as a list, so it is one by type. Whoever reads the row must expect a bare number as well.
    """

    def parse(self, raw: str, reading: Reading = PLAIN) -> tuple[Benefit, ...]:
        is_number = raw.lstrip("+-").replace(".", "", 1).isdigit()
        if is_number:
            return cast(tuple[Benefit, ...], LENGTH.parse(raw))
        return super().parse(raw, reading)

    def write(self, value: FaderRow) -> str:
        return str(value) if isinstance(value, int) else super().write(value)

    def say(self, value: FaderRow) -> str:
        return f"{value} spaces" if isinstance(value, int) else super().say(value)

    def dump(self, value: FaderRow) -> object:
        return value if isinstance(value, int) else super().dump(value)


def _rising(values: Sequence[int]) -> None:
    for lower, higher in pairwise(values):
        if higher < lower:
            raise Unreadable(f"{higher} comes after {lower}: start from the lowest.")


def _numbers(each: str, low: int, *, rising: bool = False, labels: Sequence[str] = ()) -> ListOf[int]:
    usual = range(max(low, -6), 25)
    check = _rising if rising else lambda _: None
    return ListOf(Number(low, usual=usual), each, joint=" ", least=1, labels=labels, check=check)


def _fader_rows() -> Iterator[Row]:
    yield Row(
        ("master",),
        LENGTH,
        "How many moves take the master fader to its top",
        "Main board: count the spaces above its lowest position.",
    )
    for players in GENRES_BY_PLAYERS:
        for fader in FADERS:
            yield Row(
                ("faders", str(players), fader),
                Spaces(BENEFITS, "space", joint=" ", least=1),
                f"The {fader} fader's spaces ({players} players)",
                f"Main board: the benefit to the right of each space, from just above the {players}-player start to the top.",
            )


def _setup_rows() -> Iterator[Row]:
    for seat in range(1, max(GENRES_BY_PLAYERS) + 1):
        yield Row(("setup", str(seat), "money"), Number(0, MONEY_CAP, range(10, 31)), "starting money")
        yield Row(("setup", str(seat), "stage"), Digit(1, 3), "stars of the starting stage")
        yield Row(("setup", str(seat), "projects"), Number(0, 9, range(5)), "projects in hand")


def _hype_and_knob_rows() -> Iterator[Row]:
    yield Row(
        ("hype",),
        ListOf(BENEFITS, "space", joint=" ", least=1),
        "The hype track",
        "Player board: the benefit on each space after the start, to the last.",
    )
    yield Row(
        ("knob",),
        _numbers("line", 1, rising=True),
        "The volume at each line of a knob",
        "Main board: from the lowest line. A line with no number repeats the one before.",
    )


def _track_rows() -> Iterator[Row]:
    for track, label in TRACKS.items():
        steps = f"Main board, {label} track, from the lowest step (the start):"
        yield Row(
            ("tracks", track, "values"),
            _numbers("step", 0, rising=True),
            f"The {label} values",
            f"{steps} the numbers on the left.",
            like="values",
        )
        yield Row(
            ("tracks", track, "vp"),
            _numbers("step", -NUMBER),
            f"The {label} VP column",
            f"{steps} the VP on the right.",
            like="vp",
        )
        yield Row(
            ("tracks", track, "benefits"),
            ListOf(BENEFITS, "step", joint=" ", least=1),
            f"The {label} benefits",
            f"{steps} each step's benefit.",
        )


def _lineup_rows() -> Iterator[Row]:
    slots = [f"slot {slot}" for slot in SLOTS]
    artists = [f"{count} booked" for count in range(len(SLOTS) + 1)]
    for stars in STAGE_TILES:
        board = f"A {stars}-star lineup board:"
        yield Row(
            ("lineups", str(stars), "hype"),
            _numbers("slot", 0, labels=slots),
            f"The {stars}-star hype multipliers",
            f"{board} the × beside each of the 4 slots, from the bottom.",
            like="hype",
        )
        yield Row(
            ("lineups", str(stars), "vp"),
            _numbers("count", -NUMBER, labels=artists),
            f"The {stars}-star stage VP",
            f"{board} the table at its foot, for 0 to 4 artists.",
            like="stage",
        )


def _scoring_rows() -> Iterator[Row]:
    yield Row(
        ("genre_vp",),
        _numbers("volume", -NUMBER),
        "VP for each artist, by volume",
        "Main board, by the knobs: the VP at volume 1, 2, and so on.",
    )
    yield Row(
        ("project_sets",),
        _numbers("set of", 0, rising=True),
        "VP for sets of projects",
        "Player board: the VP for a set of 1, 2, … different categories.",
    )
    yield Row(
        ("rules", "clash"),
        CLASH.kind,
        CLASH.title,
        "The rulebook says both. Its scoring section has only the same genre clash.",
    )


def _doubts(box: Box) -> list[Doubt]:
    doubts = []
    for track in TRACKS:
        paths = [("tracks", track, name) for name in ("values", "vp", "benefits")]
        steps = {path: len(box.get(*path)) for path in paths if box.get(*path)}
        if len(set(steps.values())) > 1:
            lengths = " and ".join(f"{{}} has {count} steps" for count in steps.values())
            doubts.append(Doubt(f"One track has one length, but {lengths}.", tuple(steps)))
    knob, genre_vp = box.get("knob"), box.get("genre_vp")
    if knob and genre_vp and knob[-1] > len(genre_vp):
        wording = f"{{}} goes to volume {knob[-1]}, but {{}} stops at volume {len(genre_vp)}."
        doubts.append(Doubt(wording, (("knob",), ("genre_vp",))))
    return doubts


def _questions(players: int) -> list[str]:
    seats = [f"setup.{seat}" for seat in range(1, players + 1)]
    shared = [".".join(row.path) for row in SCHEMA.rows if row.path[0] not in ("master", "faders", "setup")]
    return [*seats, "master", *(f"faders.{players}.{fader}" for fader in FADERS), *shared]


SCHEMA = Schema(
    "fest",
    [*_fader_rows(), *_setup_rows(), *_hype_and_knob_rows(), *_track_rows(), *_lineup_rows(), *_scoring_rows()],
    [Card(("setup", "*"), "Setup card {}", "The first player holds card 1, the next card 2, and so on.")],
    doubts=_doubts,
    questions=lambda box, players: _questions(players),
)
