"""The schema of a Fest Season box: its printed values, the question that asks for each, and the benefit types."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import cast

from companion.core.benefits import NOTE, Benefit, Benefits, GainType
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.limits import NUMBER
from companion.core.partial_rows import values_past_the_end
from companion.core.schema import LAST, Card, Doubt, HouseRule, PrintedPiece, Row, RowPath, Schema, Series
from companion.core.text.english import capital, counted, ordinal
from companion.core.values import PLAIN, ListOf, Number, Reading, Word
from companion.fest.rulebook import (
    FADERS,
    MONEY_CAP,
    PLAYERS,
    SLOTS,
    STAGE_TILES,
    STARS,
    TRACKS,
    say_line,
    say_step,
    time_of_day,
)

FACE = "☺"
_BOOKING = Word("booking", {"any-slot": "in any slot", "no-needs": "ignoring requirements"})
BENEFITS = Benefits(
    {
        "money": GainType("money", range(1, 10)),
        "hype": GainType("hype", range(1, 10), icon=FACE),
        "amenities": GainType("amenities", range(1, 4), is_mostly_one=True),
        "attendance": GainType("attendance", range(1, 4), is_mostly_one=True),
        "ticket": GainType("ticket price", range(1, 4), is_mostly_one=True),
        "sponsor": GainType("sponsor income", range(1, 6)),
        "draw": GainType("project card to take"),
        "build": GainType("free construction"),
        "book": GainType("free artist", details=(_BOOKING,), detail_keys={"any-slot": "x", "no-needs": "z"}),
        "slots": GainType("time slots unlocked"),
        "mud": GainType("mud unlocked"),
        "note": NOTE,
    }
)

_CLASH_RULES = {"genre": "only the same genre clashes", "any": "any two artists clash"}
CLASH = HouseRule("Artists who play at the same time", Word("clash rule", _CLASH_RULES), "genre")
LENGTH = Number(1, 60, range(1, 21))
HYPE: RowPath = ("hype",)
KNOB: RowPath = ("knob",)
GENRE_VP: RowPath = ("genre_vp",)
PROJECT_SETS: RowPath = ("project_sets",)
_UNLOCKS = {"slots": "amenities", "mud": "attendance"}
"""The track that unlocks each permanent benefit (the top time slots, building on mud), by the rulebook."""
_UNEVEN_TRACK = {
    2: "One track has one length, but {{}} has {} steps and {{}} has {} steps.",
    3: "One track has one length, but {{}} has {} steps and {{}} has {} steps and {{}} has {} steps.",
}
_GIVES = "Gives"

FaderRow = int | Sequence[Benefit]


class FaderSpaces(ListOf[Benefit]):
    """The value type of an action fader in the box: a list of each space's benefit, or just the number of spaces.

    It is typed as a list because forms ask for one. Code that reads the value must also expect an int.
    """

    def parse(self, raw: str, reading: Reading = PLAIN) -> tuple[Benefit, ...]:
        if raw.lstrip("+-").replace(".", "", 1).isdigit():
            return cast(tuple[Benefit, ...], LENGTH.parse(raw))
        return super().parse(raw, reading)

    def write(self, value: FaderRow) -> str:
        return str(value) if isinstance(value, int) else super().write(value)

    def say(self, value: FaderRow) -> str:
        return f"{value} spaces" if isinstance(value, int) else super().say(value)

    def dump(self, value: FaderRow) -> object:
        return value if isinstance(value, int) else super().dump(value)


def _check_rising(values: Sequence[int]) -> None:
    for lower, higher in pairwise(values):
        if higher < lower:
            raise Unreadable(f"{higher} comes after {lower}: start from the lowest.")


def _number_list(each: str, low: int, *, rising: bool = False, labels: Sequence[str] = ()) -> ListOf[int]:
    usual = range(max(low, -6), 25)
    check = _check_rising if rising else lambda _: None
    return ListOf(Number(low, usual=usual), each, joint=" ", least=1, labels=labels, check=check)


def _fader_rows() -> Iterator[Row]:
    yield Row(
        ("master",),
        LENGTH,
        "How many moves take the master fader to its top",
        "Main board: count the spaces above its lowest position.",
        short="The master fader's length",
        asks="Look at the master fader's track. How many spaces are above its lowest one?",
        shape="fader",
    )
    for players in PLAYERS:
        for fader in FADERS:
            yield Row(
                ("faders", str(players), fader),
                FaderSpaces(BENEFITS, "space", joint=" ", least=1),
                f"The {fader} fader's spaces ({players} players)",
                f"Main board: the benefit to the right of each space, from just above the {players}-player start to the top.",
                series=_fader_series(players, fader),
                shape="fader",
            )


def _fader_series(players: int, fader: str) -> Series:
    """Return the questions that ask for a fader's spaces one by one. Every player count shares one printed track."""
    return Series(
        1,
        lambda space: f"{capital(fader)} fader, space {space}",
        lambda space: (
            f"Look at the {fader} fader, {counted(space, 'space')} above its start. What is shown on its right?"
        ),
        "The fader is on the main board. Your player aid explains the icons.",
        f"{capital(fader)} fader",
        _GIVES,
        start="Start",
        last_at=("faders", str(players), fader),
        last_title=f"The {fader} fader's length",
        last_question=f"Look at the {fader} fader's track. How many spaces are above its start?",
        last_where=f"The fader starts beside the mark for {players} players.",
        same_track=tuple(("faders", str(other), fader) for other in PLAYERS if other != players),
        unlikely=_UNLOCKS,
    )


def _step_title(label: str, column: str, step: int) -> str:
    return f"{capital(label)} track, {say_step(step)}: {column}"


def _step_question(label: str, question: str, step: int) -> str:
    at = f"{counted(step, 'step')} above its lowest" if step else "at its lowest step"
    return f"Look at the {label} track, {at}. {question}"


def _setup_rows() -> Iterator[Row]:
    for seat in map(str, range(1, max(PLAYERS) + 1)):
        money, stars = "How much money does the card show?", "How many stars does its stage have?"
        yield Row(("setup", seat, "money"), Number(0, MONEY_CAP, range(10, 31)), "starting money", asks=money)
        yield Row(("setup", seat, "stage"), STARS, "stars of the starting stage", short="stage stars", asks=stars)
        projects = "How many project cards does it show?"
        yield Row(("setup", seat, "projects"), Number(0, 9, range(5)), "projects in hand", asks=projects)


def _hype_and_knob_rows() -> Iterator[Row]:
    yield Row(
        HYPE,
        ListOf(BENEFITS, "space", joint=" ", least=1),
        "The hype track",
        "Player board: the benefit on each space after the start, to the last.",
        shape="path",
        series=Series(
            1,
            lambda space: f"Hype space {space}",
            lambda space: f"Look at the hype track, {counted(space, 'space')} after its start. What does it give?",
            "The hype track is on your own board. Your player aid explains the icons.",
            "Hype track",
            _GIVES,
            start="Start",
            last_at=(LAST, "hype"),
            last_title="The hype track's length",
            last_question="Look at the hype track. How many spaces come after its start?",
            unlikely=_UNLOCKS,
        ),
    )
    yield Row(
        KNOB,
        _number_list("line", 1, rising=True),
        "The volume at each line of a knob",
        "Main board: from the lowest line. A line with no number repeats the one before.",
        shape="knob",
        series=Series(
            0,
            lambda line: f"Knob, {say_line(line)}",
            lambda line: f"Look at a knob. What number is at the {ordinal(line)} line past its lowest?",
            "Each genre has a knob, on the main board.",
            "Volume knob",
            "Volume",
            label=lambda line: f"{line} up" if line else "Lowest",
            usual=range(1, 10),
            last_at=(LAST, "knob"),
            last_title="The lines around a knob",
            last_question="Look at a volume knob. How many lines come after its lowest one?",
            no_such="The knob does not turn that far",
            stated={0: 1},
            repeats="No number there: it stays {}",
        ),
    )


def _track_rows() -> Iterator[Row]:
    for track, label in TRACKS.items():
        elsewhere = [unlock for unlock, its_track in _UNLOCKS.items() if its_track != track]
        steps = f"Main board, {label} track, from the lowest step (the start):"
        values = Series(
            0,
            partial(_step_title, label, "number"),
            partial(_step_question, label, "What number is on its left?"),
            "The track is on the main board.",
            f"{capital(label)} track",
            "Number",
            label=lambda step: f"{step} up" if step else "Start",
            usual=range(12),
            last_at=(LAST, track),
            last_title=f"The {label} track's length",
            last_question=f"Look at the {label} track. How many steps are above its lowest one?",
            no_such="It has no such step",
        )
        yield Row(
            ("tracks", track, "values"),
            _number_list("step", 0, rising=True),
            f"The {label} values",
            f"{steps} the numbers on the left.",
            like="values",
            shape="track",
            series=values._replace(repeats="{} again"),
        )
        yield Row(
            ("tracks", track, "vp"),
            _number_list("step", -NUMBER),
            f"The {label} VP column",
            f"{steps} the VP on the right.",
            like="vp",
            shape="track",
            series=values._replace(
                title=partial(_step_title, label, "points"),
                asks=partial(_step_question, label, "How many victory points are on its right?"),
                heading="Points",
                usual=range(25),
            ),
        )
        yield Row(
            ("tracks", track, "benefits"),
            ListOf(BENEFITS, "step", joint=" ", least=1),
            f"The {label} benefits",
            f"{steps} each step's benefit.",
            shape="track",
            series=values._replace(
                title=partial(_step_title, label, "benefit"),
                asks=partial(_step_question, label, "What does that step give?"),
                heading=_GIVES,
                stated={0: ()},
                unlikely=elsewhere,
            ),
        )


def _lineup_rows() -> Iterator[Row]:
    slots = [f"slot {slot}" for slot in SLOTS]
    artists = [f"{count} booked" for count in range(len(SLOTS) + 1)]
    for stars in STAGE_TILES:
        board, look = f"A {stars}-star lineup board:", f"Look at a {stars}-star lineup board."
        yield Row(
            ("lineups", str(stars), "hype"),
            _number_list("slot", 0, labels=slots),
            f"The {stars}-star hype multipliers",
            f"{board} the × beside each of the 4 slots, from the bottom.",
            like="hype",
            shape="lineup",
            series=Series(
                1,
                partial("{}-star lineup, slot {}".format, stars),
                partial("{} What number follows the × at slot {}?".format, look),
                "Slot 1 is at the bottom.",
                f"{stars}-star lineup board",
                "Hype ×",
                label=lambda slot: f"Slot {slot}, {time_of_day(slot)}",
                usual=range(1, 6),
            ),
        )
        yield Row(
            ("lineups", str(stars), "vp"),
            _number_list("count", -NUMBER, labels=artists),
            f"The {stars}-star stage VP",
            f"{board} the table at its foot, for 0 to 4 artists.",
            like="stage",
            shape="table",
            series=Series(
                0,
                partial(_stage_title, stars),
                partial(_stage_question, look),
                "The table is at the bottom of the lineup board. Look out for a minus.",
                f"{stars}-star lineup board's table",
                "Points",
                label=lambda count: counted(count, "artist"),
                usual=range(-6, 13),
            ),
        )


def _stage_question(look: str, artists: int) -> str:
    return f"{look} How many victory points does it give for {counted(artists, 'artist')}?"


def _stage_title(stars: int, artists: int) -> str:
    return f"{stars}-star stage with {counted(artists, 'artist') if artists else 'no artist'}"


def _scoring_rows() -> Iterator[Row]:
    yield Row(
        GENRE_VP,
        _number_list("volume", -NUMBER),
        "VP for each artist, by volume",
        "Main board, by the knobs: the VP at volume 1, 2, and so on.",
        shape="table",
        series=Series(
            1,
            lambda volume: f"Points at volume {volume}",
            lambda volume: f"How many victory points is an artist worth at volume {volume}?",
            "The table is on the main board, by the knobs.",
            "The points for each volume",
            "Points",
            label=lambda volume: f"Volume {volume}",
            usual=range(13),
            last_at=(LAST, "genre_vp"),
            last_title="The highest volume",
            last_question="Look at the points by the knobs. What is the highest volume?",
            no_such="It has no such volume",
        ),
    )
    yield Row(
        PROJECT_SETS,
        _number_list("set of", 0, rising=True),
        "VP for sets of projects",
        "Player board: the VP for a set of 1, 2, … different categories.",
        shape="table",
        series=Series(
            1,
            lambda size: f"Points for {counted(size, 'project')}",
            lambda size: f"How many victory points does your board show for {counted(size, 'project')}?",
            "The table on your own board is for sets of projects that all differ in category.",
            "The points for projects",
            "Points",
            label=lambda size: counted(size, "project"),
            usual=range(21),
            last_at=(LAST, "project_sets"),
            last_title="The largest set of projects",
            last_question="Look at the points for projects. How many projects does the table go up to?",
            no_such="The table is shorter",
        ),
    )
    yield Row(
        ("rules", "clash"),
        CLASH.kind,
        CLASH.title,
        "The rulebook says both. Its part on scoring says the first.",
        asks="Two of a player's artists play at the same time. When does only one of them score?",
    )


def _doubts(box: Box) -> list[Doubt]:
    """Find rows that contradict each other, such as two columns of one track with different lengths."""
    doubts = list(values_past_the_end(box))
    for track in TRACKS:
        paths = [("tracks", track, name) for name in ("values", "vp", "benefits")]
        steps = {path: len(box.get(*path)) for path in paths if box.get(*path)}
        if len(set(steps.values())) > 1:
            doubts.append(Doubt(_UNEVEN_TRACK[len(steps)].format(*steps.values()), tuple(steps)))
    knob, genre_vp = box.get("knob"), box.get("genre_vp")
    if knob and genre_vp and knob[-1] > len(genre_vp):
        wording = f"{{}} goes to volume {knob[-1]}, but {{}} stops at volume {len(genre_vp)}."
        doubts.append(Doubt(wording, (KNOB, GENRE_VP)))
    return doubts


def _questions(box: Box, players: int) -> list[str]:
    """Return the box keys to ask for, in order, when the players enter all printed values before a game."""
    seats = [f"setup.{seat}" for seat in range(1, players + 1)]
    shared = [".".join(row.path) for row in SCHEMA.rows if row.path[0] not in ("master", "faders", "setup")]
    return [*seats, "master", *(f"faders.{players}.{fader}" for fader in FADERS), *shared]


def _pieces(players: int) -> list[PrintedPiece]:
    pieces = [PrintedPiece("master", "The master fader", ("master",))]
    pieces += [PrintedPiece(fader, f"The {fader} fader", (f"faders.{players}.{fader}",)) for fader in FADERS]
    for track, label in TRACKS.items():
        columns = tuple(f"tracks.{track}.{column}" for column in ("values", "benefits", "vp"))
        pieces.append(PrintedPiece(track, f"The {label} track", columns))
    pieces += [
        PrintedPiece("knob", "A volume knob", ("knob",)),
        PrintedPiece("genre_vp", "The points by the knobs", ("genre_vp",)),
        PrintedPiece("hype", "The hype track", ("hype",)),
        PrintedPiece("project_sets", "The points for projects", ("project_sets",)),
    ]
    for stars in STAGE_TILES:
        rows = (f"lineups.{stars}.hype", f"lineups.{stars}.vp")
        pieces.append(PrintedPiece(f"lineup{stars}", f"A {stars}-star lineup board", rows))
    seats = range(1, players + 1)
    return pieces + [PrintedPiece(f"setup{seat}", f"Setup card {seat}", (f"setup.{seat}",)) for seat in seats]


_WHO_HOLDS_IT = "The cards go round the table in order, from card 1 for the first player."
SCHEMA = Schema(
    "fest",
    [*_fader_rows(), *_setup_rows(), *_hype_and_knob_rows(), *_track_rows(), *_lineup_rows(), *_scoring_rows()],
    [Card(("setup", "*"), "Setup card {}", _WHO_HOLDS_IT)],
    doubts=_doubts,
    questions=_questions,
    pieces=_pieces,
)
