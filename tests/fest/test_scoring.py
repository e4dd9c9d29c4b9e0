import pytest

from companion.fest.ranking import UnbrokenTie
from companion.fest.rules import verdict
from companion.fest.scorepad import sheet_of
from companion.fest.scoring import clash_matters
from tests.checks import asked, narrowed, sample_figures
from tests.support import EXAMPLES, sample_moves

SHEET = ("fest", "score", EXAMPLES / "fest-sheet.toml", "--box", EXAMPLES / "fest-box.toml", "--json")
BREAKERS = {name: name for name in ("artists", "attendance", "amenities")} | {
    "completed": "objectives",
    "money": "money",
}


def janis(game):
    return next(score.categories for score in verdict(game.game.table).scores if score.name == "Janis")


def places(game):
    return [(each.name, each.place) for each in verdict(game.game.table).result.standings]


@pytest.mark.parametrize(
    ("books", "category", "vp"),
    [
        ("set volumes.metal 4; set lineups.1.1 metal; set lineups.1.2 metal; set lineups.1.3 punk", "lineup", 11),
        ("set amenities 7; set attendance 3; set ticket 5", "tracks", 7),
        ("build wc cost=0 vp=3; gain build; build water vp=2 free", "venue", 5),
        ("set projects a,a,a,b,b,c", "projects", 6 + 3 + 1),
        ("set projects a,b,c,d,e", "projects", 15),
        ("set boards 1,3; set lineups.1.1 metal; set lineups.1.2 metal", "stages", 1 - 5),
        ("set money 24", "money", 4),
        ("set money 25", "money", 5),
    ],
)
def test_each_category(fest, books, category, vp):
    assert janis(fest(books))[category] == vp


@pytest.mark.parametrize(
    ("clash", "other", "lineup", "matters"),
    [
        ("genre", "alternative", 3, False),
        ("any", "alternative", 3, False),
        ("genre", "punk", 3 + 5, True),
        ("any", "punk", 5, True),
    ],
)
def test_artists_at_the_same_time_clash_but_count_for_their_stages(fest, clash, other, lineup, matters):
    game = fest("set volumes.alternative 3; set volumes.punk 4; set boards 1,2", rules={"clash": clash})
    game.play(f"set lineups.1.3 alternative; set lineups.2.3 {other}")
    assert (janis(game)["lineup"], janis(game)["stages"]) == (lineup, 0)
    assert clash_matters(sheet_of(game.game.table)) is matters


@pytest.mark.parametrize("decider", BREAKERS)
def test_each_tie_breaker_outranks_the_later_ones(fest, decider):
    game = fest(depth="scorepad", players=("Janis", "Simone"), box={})
    for fact in BREAKERS:
        simone = 2 + (fact == decider) - (list(BREAKERS).index(fact) > list(BREAKERS).index(decider))
        game.play(f"Janis: score {fact} 2; Simone: score {fact} {simone}")
    assert verdict(game.game.table).result[:2] == (("Simone",), BREAKERS[decider])


def test_players_level_in_everything_share_the_victory(fest):
    game = fest("Simone: set money 20; Tarja: set money 0")
    assert verdict(game.game.table).result[:2] == (("Janis", "Simone"), "shared")
    assert places(game) == [("Janis", 1), ("Simone", 1), ("Tarja", 3)]


def test_a_tie_asks_only_for_the_next_fact_of_those_still_level(fest):
    game = fest(depth="scorepad", box={})
    assert asked(verdict, game.game.table) == "artists"
    game.play("Janis: score artists 4; Simone: score artists 5; Tarja: score artists 5; score attendance 3")
    with pytest.raises(UnbrokenTie) as tie:
        verdict(game.game.table)
    assert (tie.value.key, tie.value.lacking) == ("attendance", ["Simone"])
    game.play("Simone: score attendance 2")
    assert places(game) == [("Tarja", 1), ("Simone", 2), ("Janis", 3)]


def test_a_tie_break_compares_printed_values_and_not_steps(fest):
    game = fest(
        "Simone: set money 20; set amenities 1; Janis: set attendance 1", rows={"tracks.attendance.values": "1 1 2"}
    )
    assert verdict(game.game.table).result[:2] == (("Simone",), "amenities")


def test_an_artist_who_clashes_counts_for_the_tie_break(fest):
    game = fest("Janis: score lineup.metal @1,1; Simone: score lineup.metal @1; worth metal 3", depth="scorepad")
    assert verdict(game.game.table).result[:2] == (("Janis",), "artists")


def test_markers_of_both_kinds_are_completed_objectives(fest):
    game = fest("objective a speed 2; objective b end 3; objective c end 5")
    game.play("Janis: claim a; count b 1; Simone: count c 1")
    assert verdict(game.game.table).result[:2] == (("Janis",), "objectives")


def test_lower_ties_are_broken_where_the_facts_are_known_and_else_shared(fest):
    game = fest("Janis: score venue 9; Tarja: score artists 2", depth="scorepad", box={})
    assert places(game) == [("Janis", 1), ("Simone", 2), ("Tarja", 2)]
    game.play("Simone: score artists 1")
    assert places(game) == [("Janis", 1), ("Tarja", 2), ("Simone", 3)]


def test_the_least_negative_score_wins(fest):
    game = fest("Janis: score stages -5; Simone: score stages -2; Tarja: score stages -2-1", depth="scorepad")
    assert [each[:3] for each in verdict(game.game.table).result.standings] == [
        ("Simone", 1, -2),
        ("Tarja", 2, -3),
        ("Janis", 3, -5),
    ]


def test_the_sample_sheet_is_decided_by_artists(cli):
    data = cli(*SHEET).data
    assert [(each["name"], each["total"]) for each in data["scores"]] == [("Simone", 66), ("Janis", 66), ("Tarja", 49)]
    assert data["decided_by"] == "artists"


def test_the_other_clash_rule_costs_simone_the_sample_sheet(cli):
    scores = cli(*SHEET, "--rule", "clash=any").data["scores"]
    assert [(each["name"], each["total"]) for each in scores[:2]] == [("Janis", 66), ("Simone", 63)]


def test_the_sample_game(fest):
    moves, figures = sample_moves("fest"), sample_figures("fest")
    game = fest(*moves[:27])
    assert narrowed(game.view, figures["show after move 27"]) == figures["show after move 27"]
    game.play(*moves[27:])
    assert narrowed(game.view, figures["show"]) == figures["show"]
    assert narrowed(verdict(game.game.table).view(), figures["score"]) == figures["score"]
