"""The sample box's tracks give 0 2 4 7 10 14 18 24 VP. Amenities go from 0 to 7, and attendance from 1 to 10."""

from functools import partial

import pytest

from companion.core.errors import Refused
from companion.fest.finishing import gaps
from companion.fest.score_checks import tie_break_range
from companion.fest.scorepad import sheet_of
from companion.store.boxes import read_box
from tests.support import sample_box

IMPOSSIBLE = [
    ("tracks", 24, 25),
    ("tracks", 5, 31),
    ("tracks", 0, -1),
    ("tracks", [2, 4, 7], [3, 5, 6]),
    ("tracks", [2, 4, 24], [2, 4, 31]),
    ("objectives", 0, -8),
    ("objectives", [8, 5, 7, 6, 0], [8, 5, 7, 6, 9]),
    ("amenities", 7, 9),
    ("attendance", 10, 11),
    ("attendance", 1, 0),
]


@pytest.fixture
def fest(fest, real_box):
    return partial(fest, box=read_box(real_box))


def cell(figures):
    return " ".join(map(str, figures)) if isinstance(figures, list) else figures


@pytest.mark.parametrize(("key", "possible", "impossible"), IMPOSSIBLE)
def test_a_sheet_is_refused(score, key, possible, impossible):
    assert (score({key: possible}).status, score({key: impossible}).status) == (0, 2)


@pytest.mark.parametrize(
    ("depth", "row", "possible", "impossible"),
    [("scorepad", *case) for case in IMPOSSIBLE] + [("full", *case) for case in IMPOSSIBLE[:7]],
)
def test_a_cell_is_refused_unless_it_is_forced(fest, depth, row, possible, impossible):
    game = fest(f"Janis: score {row} {cell(possible)}", depth=depth)
    assert game.game.surprises == []
    with pytest.raises(Refused):
        game.play(f"Janis: score {row} {cell(impossible)}")
    game.play(f"! Janis: score {row} {cell(impossible)}")
    assert gaps(game.game.table).conflicts == []


@pytest.mark.parametrize(("line", "total"), [("tracks 31", 31), ("tracks 3 5 6", 3), ("objectives 8+5+7+6+9", 35)])
def test_a_saved_cell_still_scores(fest, line, total):
    game = fest(depth="scorepad").game.but(lines=(f"Janis: score {line}", "Janis: score amenities 9", "finish"))
    assert (game.result.standings[0].total, game.replay.flagged) == (total, [])


def test_invented_tracks_rule_out_nothing(fest):
    game = fest("Janis: score tracks 31; score amenities 9", depth="scorepad", box=sample_box("fest"))
    assert gaps(game.game.table).conflicts == []


def test_only_what_the_box_knows_of_the_tracks_is_held_against_a_figure(fest):
    fest("Janis: score tracks 31; score tracks 3 5 6; score amenities 9", depth="scorepad", box={})
    game = fest(depth="scorepad", box={}, rows={"tracks.ticket.vp": "0 2 4"})
    game.play("Janis: score tracks -1", "Janis: score tracks 4 31 3")
    for figures in ("5", "1 3 3"):
        with pytest.raises(Refused):
            game.play(f"Janis: score tracks {figures}")


@pytest.mark.parametrize(("fact", "ends"), [("amenities", (0, 7)), ("attendance", (1, 10))])
def test_the_tie_break_offers_only_what_is_on_the_track(fest, fact, ends):
    table = fest(depth="scorepad").game.table
    answers = tie_break_range(sheet_of(table), 0, fact)
    assert (answers.low, answers.high) == ends


def test_vp_for_the_lineup_need_an_artist(fest, score):
    sheets = [{"artists": 0}, {"stages": {"1": [0]}}, {"artists": 4}, {"lineup": 0, "artists": 0}]
    assert [score({"lineup": 22, **keys}).status for keys in sheets] == [2, 2, 0, 0]
    with pytest.raises(Refused):
        fest("Janis: score lineup 22; score artists 0", depth="scorepad")


@pytest.mark.parametrize(("markers", "cards", "status"), [(3, 1, 0), (4, 1, 2), (0, 4, 0), (1, 4, 2), (0, 5, 2)])
def test_markers_and_ranked_objectives_come_to_four_cards_at_most(score, markers, cards, status):
    counts = {f"a{number}": 1 for number in range(cards)}
    ann = {"name": "Ann", "objectives": [5] * markers, "counts": counts}
    ann |= dict.fromkeys(("lineup", "tracks", "venue", "projects", "stages", "money"), 0)
    assert score({}, players=[ann], objectives={name: [9] for name in counts}).status == status


def test_four_markers_and_an_end_objective_stop_a_scorepads_finish(fest):
    game = fest("Janis: score objectives 8+5+7+6", "objective a2 end 9", depth="scorepad")
    with pytest.raises(Refused):
        game.play("finish")
