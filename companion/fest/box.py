"""The schema of a Fest Season box: its printed values, the question that asks for each, and the benefit types."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import cast

from companion.core.benefits import NOTE, Benefit, Benefits, GainType
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.limits import NUMBER
from companion.core.partial_rows import values_past_the_end
from companion.core.schema import LAST, Card, Doubt, HouseRule, Row, RowPath, Schema, Series
from companion.core.text.english import capital, counted
from companion.core.values import PLAIN, ListOf, Number, Reading, Word
from companion.fest.rulebook import FADERS, MONEY_CAP, PLAYERS, SLOTS, STAGE_TILES, STARS, TRACKS, say_line, say_step

FACE = "☺"
_BOOKING = Word("booking", {"any-slot": "in any slot", "no-needs": "ignoring its needs"})
BENEFITS = Benefits(
    {
        "money": GainType("money", range(1, 10)),
        "hype": GainType("hype", range(1, 10), icon=FACE),
        "amenities": GainType("amenities", range(1, 4), is_mostly_one=True),
        "attendance": GainType("attendance", range(1, 4), is_mostly_one=True),
        "ticket": GainType("ticket price", range(1, 4), is_mostly_one=True),
        "sponsor": GainType("sponsor income", range(1, 6)),
        "draw": GainType("project into the hand"),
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
_WHAT_IT_GIVES = "what does it give?"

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
    )
    for players in PLAYERS:
        for fader in FADERS:
            yield Row(
                ("faders", str(players), fader),
                FaderSpaces(BENEFITS, "space", joint=" ", least=1),
                f"The {fader} fader's spaces ({players} players)",
                f"Main board: the benefit to the right of each space, from just above the {players}-player start to the top.",
                series=_fader_series(players, fader),
            )


def _fader_series(players: int, fader: str) -> Series:
    """Return the questions that ask for a fader's spaces one by one. Every player count shares one printed track."""
    return Series(
        1,
        lambda space: f"{capital(fader)} fader, space {space}",
        _WHAT_IT_GIVES,
        f"Main board: count up from the {players}-player start. The benefit is to the right of the space.",
        last_at=("faders", str(players), fader),
        last_title=f"The {fader} fader's length",
        last_question=f"The {fader} fader: how many spaces above its {players}-player start?",
        last_where="Main board: count up to the top space, and not the start itself.",
        same_track=tuple(("faders", str(other), fader) for other in PLAYERS if other != players),
        unlikely=_UNLOCKS,
        steers=True,
        is_steered=True,
    )


def _step_title(label: str, step: int) -> str:
    return f"{capital(label)} track, {say_step(step) if step else 'the start'}"


def _setup_rows() -> Iterator[Row]:
    for seat in range(1, max(PLAYERS) + 1):
        yield Row(("setup", str(seat), "money"), Number(0, MONEY_CAP, range(10, 31)), "starting money")
        yield Row(("setup", str(seat), "stage"), STARS, "stars of the starting stage")
        yield Row(("setup", str(seat), "projects"), Number(0, 9, range(5)), "projects in hand")


def _hype_and_knob_rows() -> Iterator[Row]:
    yield Row(
        HYPE,
        ListOf(BENEFITS, "space", joint=" ", least=1),
        "The hype track",
        "Player board: the benefit on each space after the start, to the last.",
        series=Series(
            1,
            lambda space: f"Hype space {space}",
            _WHAT_IT_GIVES,
            "Player board: count along the hype track, from the first space after the start.",
            last_at=(LAST, "hype"),
            last_title="The hype track's length",
            last_question="The hype track: how many spaces after the start?",
            last_where="Player board: count up to the last space, and not the start itself.",
            unlikely=_UNLOCKS,
            steers=True,
            is_steered=True,
        ),
    )
    yield Row(
        KNOB,
        _number_list("line", 1, rising=True),
        "The volume at each line of a knob",
        "Main board: from the lowest line. A line with no number repeats the one before.",
        series=Series(
            0,
            lambda line: f"A knob, {say_line(line)}",
            "which volume?",
            "Main board: count from a knob's lowest line. A line with no number repeats the one before.",
            usual=range(1, 10),
            last_at=(LAST, "knob"),
            last_title="A knob's lines",
            last_question="A knob: how many lines above its lowest?",
            no_such="It stops before",
            stated={0: 1},
            repeats=True,
        ),
    )


def _track_rows() -> Iterator[Row]:
    for track, label in TRACKS.items():
        elsewhere = [unlock for unlock, its_track in _UNLOCKS.items() if its_track != track]
        steps = f"Main board, {label} track, from the lowest step (the start):"
        values = Series(
            0,
            partial(_step_title, label),
            "which number is on its left?",
            f"Main board: the {label} track. Its lowest step is the start.",
            usual=range(13),
            last_at=(LAST, track),
            last_title=f"The {label} track's length",
            last_question=f"The {label} track: how many steps above the start?",
            no_such="It ends before",
            is_steered=True,
        )
        yield Row(
            ("tracks", track, "values"),
            _number_list("step", 0, rising=True),
            f"The {label} values",
            f"{steps} the numbers on the left.",
            like="values",
            series=values._replace(repeats=True),
        )
        yield Row(
            ("tracks", track, "vp"),
            _number_list("step", -NUMBER),
            f"The {label} VP column",
            f"{steps} the VP on the right.",
            like="vp",
            series=values._replace(asks="how many VP are on its right?", usual=range(25)),
        )
        yield Row(
            ("tracks", track, "benefits"),
            ListOf(BENEFITS, "step", joint=" ", least=1),
            f"The {label} benefits",
            f"{steps} each step's benefit.",
            series=values._replace(asks=_WHAT_IT_GIVES, stated={0: ()}, steers=True, unlikely=elsewhere),
        )


def _lineup_rows() -> Iterator[Row]:
    slots = [f"slot {slot}" for slot in SLOTS]
    artists = [f"{count} booked" for count in range(len(SLOTS) + 1)]
    for stars in STAGE_TILES:
        board = f"A {stars}-star lineup board:"
        yield Row(
            ("lineups", str(stars), "hype"),
            _number_list("slot", 0, labels=slots),
            f"The {stars}-star hype multipliers",
            f"{board} the × beside each of the 4 slots, from the bottom.",
            like="hype",
            series=Series(
                1,
                partial("{}-star lineup, slot {}".format, stars),
                "which hype multiplier?",
                f"{board} the × beside the slot. Slots count from the bottom.",
                usual=range(1, 6),
                steers=True,
            ),
        )
        yield Row(
            ("lineups", str(stars), "vp"),
            _number_list("count", -NUMBER, labels=artists),
            f"The {stars}-star stage VP",
            f"{board} the table at its foot, for 0 to 4 artists.",
            like="stage",
            series=Series(
                0,
                partial(_stage_title, stars),
                "how many VP?",
                f"{board} the table at its foot. An empty stage costs VP, so put a minus in front.",
                usual=range(-6, 13),
            ),
        )


def _stage_title(stars: int, artists: int) -> str:
    return f"{stars}-star stage with {counted(artists, 'artist') if artists else 'no artist'}"


def _scoring_rows() -> Iterator[Row]:
    yield Row(
        GENRE_VP,
        _number_list("volume", -NUMBER),
        "VP for each artist, by volume",
        "Main board, by the knobs: the VP at volume 1, 2, and so on.",
        series=Series(
            1,
            lambda volume: f"Volume {volume}",
            "how many VP for each artist?",
            "Main board: the table by the knobs.",
            usual=range(13),
            last_at=(LAST, "genre_vp"),
            last_title="The highest volume",
            last_question="The VP table by the knobs: which is its highest volume?",
            no_such="It ends before",
        ),
    )
    yield Row(
        PROJECT_SETS,
        _number_list("set of", 0, rising=True),
        "VP for sets of projects",
        "Player board: the VP for a set of 1, 2, … different categories.",
        series=Series(
            1,
            lambda size: f"A set of {counted(size, 'project')}",
            "how many VP?",
            "Player board: the VP for a set of different categories.",
            usual=range(21),
            last_at=(LAST, "project_sets"),
            last_title="The largest set of projects",
            last_question="Sets of projects: how many are in the largest set that is printed?",
            no_such="No set is that large",
        ),
    )
    yield Row(
        ("rules", "clash"),
        CLASH.kind,
        CLASH.title,
        "The rulebook says both. Its scoring section has only the same genre clash.",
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


def _draw_setup_card(name: str, said: Mapping[str, str], settled: Mapping[str, object]) -> list[str]:
    return [
        f"╭─ Setup card {name} ─────────────────────────────╮",
        f"│ money {said['money']:<6} stage ★ {said['stage']:<6} projects {said['projects']:<6}│",
        "╰────────────────────────────────────────────╯",
    ]


_WHO_HOLDS_IT = "The first player holds card 1, the next card 2, and so on."
SCHEMA = Schema(
    "fest",
    [*_fader_rows(), *_setup_rows(), *_hype_and_knob_rows(), *_track_rows(), *_lineup_rows(), *_scoring_rows()],
    [Card(("setup", "*"), "Setup card {}", _WHO_HOLDS_IT, is_read_back=False, layout=_draw_setup_card)],
    doubts=_doubts,
    questions=_questions,
)
