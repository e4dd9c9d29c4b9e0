"""No winner comes of figures that are missing or impossible. The limits are the rulebook's."""

import tomllib

import pytest
import tomli_w

from companion.core.errors import Ambiguous, Refused
from companion.fest.finishing import gaps
from companion.fest.ranking import UnbrokenTie
from companion.fest.rules import verdict
from companion.fest.scorepad import scores_of
from tests.conversation.phones import columns
from tests.conversation.saved_games import FEST, saved
from tests.support import ROOT

PLAYED, COUNTS = FEST[:-6], FEST[-6:]
FULL_PAD = columns(Janis=7, Simone=5, Tarja=3)


def points(game, category, seat=0):
    return scores_of(game.game.table)[seat].categories[category]


def winners(game):
    return game.game.result and game.game.result.winners


def test_a_whole_game_has_a_result_only_once_every_count_is_in(fest):
    game = fest(*PLAYED)
    for count in COUNTS:
        assert winners(game) is None
        game.play(count)
    assert winners(game) == ("Simone",)


def test_the_table_can_end_a_game_without_its_counts_and_is_asked_first(fest):
    game = fest(*PLAYED, "finish")
    assert len(game.game.surprises) == 1
    assert [each.total for each in game.game.result.standings] == [48 - 9, 36 - 16, 27 - 13]
    assert fest(*FEST, "finish").game.surprises == []


def test_a_whole_game_waits_for_the_objectives_that_it_was_not_told_of(fest):
    game = fest(*(line for line in FEST if "b2" not in line))
    assert winners(game) is None
    game.play("Janis: score objectives 7; Simone: score objectives 18; Tarja: score objectives 7")
    assert winners(game) == ("Simone",)


@pytest.mark.parametrize(
    ("depth", "lines"),
    [("full", PLAYED), ("full", FEST[:-1]), ("scorepad", FULL_PAD[1:]), ("faders", ["Janis: score venue 9"])],
)
def test_no_command_names_a_winner_while_a_figure_is_missing(home, cli, depth, lines):
    path = saved(home, "fest", lines, depth).path
    assert cli("show", path, "--json").data["result"] is None
    assert [game["winners"] for game in cli("history", "--json").data["games"]] == [[]]
    assert cli("recap", path, "--json").data["winners"] == []
    scored = cli("fest", "score", path, "--json")
    assert (scored.status, scored.data["code"]) == (3, "missing")


def test_a_game_under_way_is_scored_as_it_stands_but_has_no_winner_line(home, cli, snapshot):
    path = saved(home, "fest", FEST[:27]).path
    assert cli("fest", "score", path, "--json").data["finished"] is False
    assert cli("fest", "score", path).out.splitlines()[-2] == snapshot
    assert cli("fest", "score", saved(home, "fest", FULL_PAD, "scorepad").path, "--json").data["finished"] is True


@pytest.mark.parametrize(
    ("change", "mend"),
    [
        ("Simone: score venue -", "Simone: score venue 1"),
        ("objective a2 end 1", "Janis: count a2 1; Simone: count a2 0; Tarja: count a2 0"),
        ("Simone: score venue 2", "Janis: score artists 2; Simone: score artists 1"),
        ("worth metal 3; Janis: score lineup.metal 4", "Janis: score lineup.metal 3"),
    ],
    ids=["a cell is cleared", "an end objective is added", "a new tie", "a new conflict"],
)
def test_finish_does_not_cover_a_gap_that_comes_later(fest, change, mend):
    game = fest(*FULL_PAD, "finish", change, depth="scorepad")
    assert winners(game) is None
    game.play(mend)
    assert winners(game) == ("Janis",)


@pytest.mark.parametrize("cell", ["10+7+14", "10 + 7 + 14", "10, 7, 14", "10 7 14vp"])
def test_three_figures_for_the_tracks_are_the_three_tokens(fest, cell):
    game = fest(f"Janis: score tracks {cell}", depth="scorepad")
    assert (points(game, "tracks"), game.game.lines) == (7, ("Janis: score tracks 10 7 14",))


@pytest.mark.parametrize(
    ("possible", "impossible", "forced_vp"),
    [
        ("money 50", "money 51", 10),
        ("money 10vp", "money 11vp", 11),
        ("money 0vp", "money -1vp", -1),
        ("tracks 7", "tracks 10+7", 17),
        ("tracks 7vp", "tracks 2x7", 14),
        ("lineup.punk 4x2", "lineup.punk 5x2", 10),
        ("lineup 0", "lineup -3", -3),
        ("projects 0", "projects -3", -3),
        ("projects safety safety", "projects safety safty", 3),
        ("completed 4", "completed 5", 0),
    ],
)
def test_an_impossible_cell_is_refused_unless_it_is_forced(fest, possible, impossible, forced_vp):
    game = fest(f"Janis: score {possible}", depth="scorepad")
    with pytest.raises(Refused):
        game.play(f"Janis: score {impossible}")
    game.play(f"! Janis: score {impossible}", "Simone: score venue 40", "finish")
    assert {each.name: each.total for each in game.game.result.standings}["Janis"] == forced_vp


@pytest.mark.parametrize(
    ("sound", "conflicting"),
    [
        ("lineup.punk 2x5", "lineup.punk 2x4"),
        ("lineup.punk 10", "lineup.punk 11"),
        ("lineup.punk 20", "lineup.punk 25"),
        ("lineup.punk 2x; score stages 1:3", "stages 1:1"),
        ("lineup.punk @1,2; score stages 1:2", "lineup.punk @2,2"),
        ("lineup 5", "lineup.punk 1x"),
        ("lineup.punk 3x; Simone: score lineup.punk 4x; Tarja: score lineup.punk 3x", "lineup.punk 4x"),
        ("stages 3:0 3:0 3:0; Simone: score stages 3:0 3:0 3:0", "stages 3:0 3:0 3:0 3:0"),
    ],
)
def test_cells_that_conflict_stop_the_finish(fest, sound, conflicting):
    game = fest("worth punk 5", "Tarja: score venue 60", f"Janis: score {sound}", depth="scorepad")
    assert gaps(game.game.table).conflicts == []
    game.play(f"Janis: score {conflicting}")
    with pytest.raises(Refused):
        game.play("finish")
    game.play("! finish")
    assert winners(game) == ("Tarja",)


@pytest.mark.parametrize(("cell", "vp"), [("tracks 10+7+14", 31), ("money 75", 15), ("lineup.punk 5x2", 10)])
def test_a_saved_cell_keeps_its_reading_but_an_unfinished_pad_is_asked_about_it(fest, cell, vp):
    game = fest(depth="scorepad")
    game.game = game.game.but(lines=(f"Janis: score {cell}",))
    with pytest.raises(Refused):
        game.play("finish")
    old = game.game.but(lines=(*game.game.lines, "finish"))
    assert (old.result.standings[0].total, old.replay.flagged) == (vp, [])


@pytest.mark.parametrize(
    ("cells", "wrong", "right"),
    [
        ("lineup.punk 3x", "artists 2", "artists 4"),
        ("lineup.punk 15", "artists 2", "artists 3"),
        ("lineup.punk 5; score lineup.rock 4", "artists 1", "artists 2"),
        ("lineup.punk @1,1", "artists 3", "artists 2"),
        ("stages 1:3", "artists 4", "artists 3"),
        ("objectives 8+5", "completed 1", "completed 2"),
        ("objectives 8; objective a2 end 9; Janis: count a2 1", "completed 1", "completed 2"),
        ("tracks 10", "attendance 4", "attendance 5"),
        ("tracks 10", "amenities 3", "amenities 4"),
    ],
)
def test_a_tie_break_answer_must_fit_the_column(fest, cells, wrong, right):
    game = fest("worth punk 5", f"Janis: score {cells}", depth="scorepad", rows={"invented": "no"})
    with pytest.raises(Refused) as refused:
        game.play(f"Janis: score {wrong}")
    assert refused.value.rule == "ties"
    game.play(f"Janis: score {right}")


@pytest.mark.parametrize("fact", ["artists", "attendance", "amenities", "completed"])
def test_a_tie_break_answer_must_fit_a_whole_games_books(fest, fact):
    with pytest.raises(Refused):
        fest(f"Janis: score {fact} 3")


TIED = ["worth punk 0", *columns(Janis=5, Simone=5, Tarja=3), "Janis: score lineup.punk 1x"]
ANSWERS = ["Janis: score artists 1", "Simone: score artists 2", "finish"]


def test_a_tie_break_answer_goes_with_the_cell_that_is_corrected_or_mended(fest):
    game = fest(*TIED, *ANSWERS, depth="scorepad")
    assert winners(game) == ("Simone",)
    assert game.game.edit(len(TIED), "Janis: score lineup.punk 3x").result is None
    assert game.game.edit(len(TIED), "Janis: score lineup.punk @1,2,3").result.winners == ("Janis",)
    game.play("Janis: score lineup.punk 3x")
    assert winners(game) is None
    game.play("! Janis: score artists 1")
    assert winners(game) == ("Simone",)


@pytest.mark.parametrize(
    ("written", "change", "category", "before", "after"),
    [
        ("score money 45", "set money 10", "money", 9, 2),
        ("score venue 12", "set venue 3", "venue", 12, 3),
        ("score projects 20", "set projects a,b", "projects", 20, 3),
        ("score stages 9", "set boards 3", "stages", 9, -5),
        ("score lineup.punk 9", "set lineups.1.1 punk", "lineup", 9, 1),
        ("set lineups.1.1 punk; worth punk 7", "set volumes.punk 3", "lineup", 7, 3),
        ("objective a end 9 measure=stages; Janis: count a 0", "set boards 1,1", "objectives", 0, 9),
    ],
)
def test_what_is_written_over_the_books_goes_when_they_change(fest, written, change, category, before, after):
    game = fest(f"Janis: {written}", "Janis: set hand 3", "Simone: set money 1")
    assert points(game, category) == before
    game.play(f"Janis: {change}")
    assert points(game, category) == after


def test_points_that_are_written_over_the_money_leave_no_money_for_the_tie_break(fest):
    game = fest("Janis: set money 24; Simone: set money 11; Tarja: set money 0; Janis: score money 2vp")
    with pytest.raises(UnbrokenTie) as tie:
        verdict(game.game.table)
    assert (tie.value.key, tie.value.lacking) == ("money", ["Janis"])


def test_the_end_follows_a_master_fader_that_is_corrected_between_rounds(fest):
    game = fest(*FEST, "set master 4")
    assert (game.view["phase"], game.view["turn"], game.game.table.state.round, winners(game)) == (
        "play",
        "Janis",
        10,
        None,
    )
    game.play("set master 5")
    assert (game.game.table.state.last_round, winners(game)) == (9, ("Simone",))


def test_a_free_booking_that_could_be_of_two_kinds_is_asked_about(fest):
    game = fest("gain book:any-slot,book:no-needs")
    with pytest.raises(Ambiguous) as asked:
        game.play("book punk hype=0 stars=1 slot=1 free")
    game.play(asked.value.choices[1][1])
    assert [owed["kind"] for owed in game.view["owed"]] == ["book:any-slot"]


def test_a_result_that_was_saved_without_its_counts_stands(cli, tmp_path):
    stored = tomllib.loads((ROOT / "tests/fixtures/format-1/fest-full.toml").read_text(encoding="utf-8"))
    old = {key: value for key, value in stored.items() if key not in ("undo", "redo")} | {"moves": stored["moves"][:-6]}
    (tmp_path / "old.toml").write_text(tomli_w.dumps(old), encoding="utf-8")
    scored = cli("fest", "score", tmp_path / "old.toml", "--json").data
    recap = cli("recap", tmp_path / "old.toml", "--json").data
    assert (
        [each["total"] for each in scored["scores"]] == [each["total"] for each in recap["standings"]] == [48, 36, 27]
    )
    assert scored["winners"] == recap["winners"] == ["Simone"]
    assert scored["warnings"] and cli("recap", tmp_path / "old.toml", "--html").status == 0
