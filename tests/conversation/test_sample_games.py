"""Both sample games, played from start to end through guided entry."""

import statistics

import pytest

from tests.conversation.guided import Guided, ScreenlessHands, remember_categories, totals
from tests.conversation.person import Person
from tests.conversation.saved_games import saved
from tests.support import sample_moves


@pytest.mark.parametrize(("game", "most"), [("fest", 8), ("hair", 4)])
async def test_a_sample_game_gives_its_figures_in_few_keys(home, game, most):
    person = Person.alone(home, saved(home, game))
    turns = await Guided(ScreenlessHands(person)).play_turns(sample_moves(game))
    got, expected = totals(game, person.game)
    assert got == expected
    assert statistics.median(turns) <= most


async def test_a_sample_game_gives_its_figures_with_nothing_typed(home):
    remember_categories(home, "fest")
    person = Person.alone(home, saved(home, "fest"))
    turns = await Guided(ScreenlessHands(person), mouse=True).play_turns(sample_moves("fest"))
    got, expected = totals("fest", person.game)
    assert got == expected
    assert statistics.median(turns) <= 6
