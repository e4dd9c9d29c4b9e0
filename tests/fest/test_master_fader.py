from functools import cache
from itertools import product

import pytest

from companion.fest.master_fader import FaderState
from tests.checks import asked, each, refusal
from tests.fest.facts import mentions, notes
from tests.support import sample_box

FOUR_NUMBERS = {"master": 2, "faders": {"3": {"construction": 2, "artist": 3, "project": 4}}}


@cache
def searched(players, seat, to_go, positions, lengths):
    """The shortest and the longest way to the end, by trying every fader on every turn."""
    ways = [after(players, seat, to_go, pushed(positions, fader), lengths) for fader in range(3)]
    return min(least for least, _ in ways), max(most for _, most in ways)


def pushed(positions, fader):
    return tuple(at + (each == fader) for each, at in enumerate(positions))


def after(players, seat, to_go, positions, lengths):
    reset = tuple(at % length for at, length in zip(positions, lengths, strict=True))
    to_go = max(0, to_go - (reset != positions))
    if to_go == 0 and seat == players - 1:
        return 1, 1
    return tuple(1 + turns for turns in searched(players, (seat + 1) % players, to_go, reset, lengths))


@pytest.mark.parametrize("lengths", [(1, 1, 1), (1, 4, 2), (3, 3, 3), (5, 2, 4)])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_turns_left_agree_with_a_search(players, lengths):
    for seat, to_go, positions in product(range(players), range(5), product(*map(range, lengths))):
        fader_state = FaderState(players, seat, to_go, positions, lengths)
        assert fader_state.turns_left() == searched(*fader_state[:5]), fader_state
        for fader in range(3):
            moved = fader_state._replace(positions=pushed(positions, fader), has_moved=True)
            assert moved.turns_left() == after(*moved[:5]), moved


def test_each_players_share_starts_with_whose_turn_it_is():
    """Two turns at least, and 1 + 1 + 2 + 1 = 5 at most, from the second of three seats."""
    fader_state = FaderState(3, 1, 1, (0, 0, 0), (2, 2, 3))
    assert [fader_state.turns_of(seat) for seat in range(3)] == [(0, 1), (1, 2), (1, 2)]


def test_the_faders_that_could_end_the_game_now():
    assert FaderState(3, 0, 1, (1, 0, 2), (2, 2, 3)).ending_faders() == ["construction", "project"]
    assert FaderState(3, 0, 2, (1, 0, 2), (2, 2, 3)).ending_faders() == []


def test_a_moved_fader_narrows_the_turns_left(fest):
    game = fest("set master 4; set faders.project 4")
    assert game.view["turns_left"] == {"min": 3, "max": 9}
    game.play("fader project")
    assert game.view["turns_left"] == {"min": 3, "max": 3}


def test_faders_only_from_four_numbers_to_the_winner(fest):
    game = fest("fader construction", depth="faders", box=FOUR_NUMBERS)
    assert mentions(notes(game, "fader construction", "chore")[0], "attendance", "ticket price")
    assert mentions(*notes(game, "fader artist; fader artist; fader artist", "warn"), "Tarja")
    game.play("fader project")
    assert (game.view["phase"], game.game.result, each(game, "money")) == ("over", None, [None] * 3)
    refusal(game, "fader project", "end")
    game.play("Simone: score venue 3", "finish")
    assert game.game.result.winners == ("Simone",)


def test_faders_only_can_join_a_game_under_way(fest):
    game = fest("set master 1; set faders.project 3; set turn Tarja", "fader project", depth="faders", box=FOUR_NUMBERS)
    assert game.view["phase"] == "over"


def test_faders_only_names_a_benefit_that_the_box_knows(fest):
    assert mentions(*notes(fest("fader artist", depth="faders"), "fader artist", "chore"), "2 money")


def test_a_full_game_needs_more_than_a_faders_length(fest):
    box = {key: rows for key, rows in sample_box("fest").data.items() if key != "faders"}
    assert asked(fest(box=box, rows={"faders.3.artist": "4"}).play, "collect") == "faders.3.artist"
