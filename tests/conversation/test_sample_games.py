"""Both sample games, played from start to end through guided entry."""

import pytest

from tests.conversation.guided import GuidedPlayer, ScreenlessHands, remember_categories, totals
from tests.conversation.person import Person
from tests.conversation.saved_games import saved
from tests.support import Scrap, sample_box, sample_moves


@pytest.mark.parametrize("game", ["fest", "hair"])
async def test_a_sample_game_gives_its_figures(home, game):
    person = Person.alone(home, saved(home, game))
    await GuidedPlayer(ScreenlessHands(person)).play_turns(sample_moves(game))
    got, expected = totals(game, person.game)
    assert got == expected


async def test_a_sample_game_gives_its_figures_with_nothing_typed(home):
    remember_categories(home, "fest")
    person = Person.alone(home, saved(home, "fest"))
    await GuidedPlayer(ScreenlessHands(person), mouse=True).play_turns(sample_moves("fest"))
    got, expected = totals("fest", person.game)
    assert got == expected


@pytest.mark.parametrize("sample", ["hair-cards", "hair-by-hand"])
def test_described_cards_and_their_effects_entered_by_hand_give_the_same_figures(sample):
    got, expected = totals("hair-cards", Scrap("hair", *sample_moves(sample), box=sample_box("hair-cards")).game)
    assert got == expected
