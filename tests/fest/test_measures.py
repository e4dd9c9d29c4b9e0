"""Objectives that the books count."""

import pytest

from companion.core.errors import Unreadable
from companion.fest.board import board
from companion.fest.objectives import MEASURES, card_name
from companion.fest.rules import verdict
from tests.checks import refusal
from tests.fest.facts import mentions, notes
from tests.support import GENRES

FOUR = ("Simone", "Joan", "Tarja", "Stevie")
FESTIVAL = (
    "set boards 1,3,3; set lineups.1.1 punk; set lineups.1.2 punk; set lineups.1.3 rock; set lineups.1.4 punk",
    "Janis: set lineups.2.1 rock; set lineups.2.4 metal; set lineups.2.3 punk",
    "Janis: set constructions.wc 3; set constructions.photo 1; set venue 7; set projects art,Art,food",
    "Janis: set amenities 2; set attendance 4; set ticket 3; set sponsors 6; set money 13; set hand 2",
)
COUNTED_BY_HAND = {
    **{"amenities": 2, "attendance": 4, "ticket": 3, "lowest-track": 2, "sponsors": 6, "money": 13},
    **{"constructions": 4, "construction-types": 2, "same-construction": 3, "venue": 7},
    **{"wc": 3, "water": 0, "consumable": 0, "photo": 1, "service": 0},
    **{"artists": 7, "genres": 3, "genre-pairs": 2, "same-genre": 4},
    **{"day-artists": 3, "night-artists": 4, "top-slots": 2},
    **{"stages": 3, "stage-sizes": 2, "stars": 7, "full-stages": 1},
    **{"projects": 3, "project-types": 2, "same-project": 2, "hand": 2},
}


def objectives_vp(game):
    return {score.name: score.categories["objectives"] for score in verdict(game.game.table).scores}


def test_every_measure_counts_what_its_name_says(fest):
    player = fest(*FESTIVAL).game.table.state.players[0]
    assert {key: measure.count(player) for key, measure in MEASURES.items()} == COUNTED_BY_HAND


def test_every_cards_name_can_be_saved(fest):
    for key in MEASURES:
        fest(f'objective "{card_name(key, 12)}" speed 5 measure={key} goal=12')
        fest(f'objective "{card_name(key, None)}" end 5 measure={key}')


def test_the_rulebooks_end_objective_ranks_itself(fest):
    steps = [f"{name}: set attendance {step}" for name, step in zip(FOUR, (5, 5, 3, 1), strict=True)]
    game = fest("objective a2 end 9 5 2 measure=attendance", *steps, players=FOUR)
    assert objectives_vp(game) == {"Simone": 9, "Joan": 9, "Tarja": 5, "Stevie": 2}


def test_the_farthest_token_wins_where_two_steps_show_the_same_value_and_the_start_places_no_marker(fest):
    game = fest("objective a2 end 9 5 2 measure=ticket", "Janis: set ticket 1", "Simone: set ticket 2")
    assert objectives_vp(game) == {"Simone": 9, "Janis": 5, "Tarja": 0}


def test_a_count_by_hand_overrides_until_it_is_cleared(fest):
    game = fest("objective a2 end 9 5 2 measure=money")  # 20, 21 and 22
    game.play("Janis: count a2 30")
    assert objectives_vp(game) == {"Janis": 9, "Tarja": 5, "Simone": 2}
    game.play("Janis: count a2 -")
    assert objectives_vp(game) == {"Tarja": 9, "Simone": 5, "Janis": 2}
    assert game.player("Janis").counts == {"a2": 20}


def test_the_rulebooks_speed_objectives_are_met_in_one_turn(fest):
    game = fest(
        "objective a speed 8 5 measure=construction-types goal=5",
        "objective b speed 7 4 measure=genre-pairs goal=3",
        "set boards 1,2",
        *(f"Janis: set lineups.{1 + at % 2}.{1 + at // 2} {GENRES[at // 2]}" for at in range(6)),
        *(f"Janis: set constructions.{each} 1" for each in ("wc", "water", "photo", "service")),
    )
    assert game.player("Janis").progress == {"a": 4, "b": 3}
    assert mentions(refusal(game, "claim a", "objectives"), "A", 5, "Janis", 4)
    assert any(mentions(tip, "Janis", "A", 8) for tip in notes(game, "build consumable 3", "tip"))
    game.play("Janis: claim a; claim b")
    assert objectives_vp(game)["Janis"] == 15


def test_the_board_shows_each_players_progress_until_they_have_a_marker(fest):
    game = fest("objective a speed 8 5 measure=stages goal=2", "stage 1", "Janis: claim a")
    (card,) = board(game.game.table).objectives
    assert [(each.name, each.reading) for each in card.progress] == [("Simone", "1/2"), ("Tarja", "1/2")]


def test_a_speed_card_on_a_track_goes_by_the_printed_value(fest):
    game = fest("objective a speed 8 measure=attendance goal=3")
    assert not notes(game, "gain attendance:1", "tip")
    assert notes(game, "gain attendance:1", "tip")  # two steps up, where 3 is printed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("objective a end 5 measure=money goal=3", "speed"),
        ("objective a speed 5 goal=3", "measure="),
        ("objective a end 5 measure=atendance", "attendance"),
    ],
)
def test_a_card_that_makes_no_sense_is_not_taken(fest, line, cause):
    with pytest.raises(Unreadable, match=cause):
        fest(line)


def test_a_scorepad_counts_a_measured_card_by_hand(fest):
    game = fest("objective a2 end 9 5 measure=money", "Simone: count a2 1", depth="scorepad")
    assert objectives_vp(game) == {"Simone": 9, "Janis": 0, "Tarja": 0}


def test_a_correction_that_drops_the_measure_says_so(fest):
    assert notes(fest("objective a end 8 5 measure=money"), "objective a end 9 5", "warn")
