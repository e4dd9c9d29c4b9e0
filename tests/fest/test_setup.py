import pytest

from companion.core.errors import Unreadable
from companion.core.setup import Setup
from companion.store.games import new_game
from tests.checks import asked, each
from tests.support import sample_box


def test_setup_cards_go_out_by_seat(fest):
    game = fest(players="ABCDE")
    assert each(game, "money") == [20, 21, 22, 23, 24]
    assert each(game, "boards") == [[1], [1], [2], [2], [3]]
    assert each(game, "hand") == [1, 1, 1, 2, 2]
    assert set(game.view["volumes"].values()) == {1}


@pytest.mark.parametrize(("players", "genres"), [("AB", 4), ("ABC", 5), ("ABCD", 7), ("ABCDE", 8)])
def test_genres_by_number_of_players(players, genres):
    assert len(new_game("fest", Setup(tuple(players)), sample_box("fest")).setup.genres) == genres
    with pytest.raises(Unreadable, match=rf"\b{genres}\b.*\b6\b"):
        new_game("fest", Setup(tuple(players), genres=tuple("uvwxyz")), sample_box("fest"))


@pytest.mark.parametrize("players", ["A", "ABCDEF"])
def test_two_to_five_play(players):
    with pytest.raises(Unreadable, match=r"\b2\b.*\b5\b"):
        new_game("fest", Setup(tuple(players)), sample_box("fest"))


def test_an_empty_box_is_asked_and_never_guessed(fest):
    game = fest(box={})
    assert each(game, "money") == [None] * 3
    assert game.view["turns_left"] == {"min": None, "max": None}
    assert asked(game.play, "collect") == "setup.1"


def test_a_move_asks_only_for_the_rows_that_it_needs(fest):
    cards = {f"setup.{seat}": "20 1 1" for seat in (1, 2, 3)}
    assert asked(fest(box={}, rows=cards).play, "build wc cost=3") == "faders.3.construction"
    game = fest("build wc cost=3", box={}, rows=cards | {"faders.3.construction": "- - -"})
    assert each(game, "money") == [17, 20, 20]
    assert asked(game.play, "stage 1") == "tracks.ticket.values"
