"""Whole evenings, from the home screen to the winner."""

import pytest

from companion.store.home import Home
from tests.app.driver import AppHands, using
from tests.conversation.evenings import Host
from tests.conversation.guided import ScreenlessHands
from tests.conversation.person import Person


async def tally_of(hands, game):
    """Of an evening that has come to the sample's figures and has announced its winner."""
    host = Host(hands, game)
    tally = await host.play_evening()
    got, expected = host.outcome()
    assert got == expected
    return tally


async def screenless_tally(home, game):
    person = Person.alone(home)
    try:
        return await tally_of(ScreenlessHands(person), game)
    finally:
        person.device.session.close()


@pytest.mark.parametrize("game", ["fest", "hair"])
async def test_a_second_evening_reaches_the_same_winner_with_no_box_question(home, game):
    first = await screenless_tally(home, game)
    second = await screenless_tally(home, game)
    assert first.values > 0
    assert second.box_questions == []


async def test_described_cards_give_the_books_of_effects_by_hand_in_30_percent_fewer_keys(home, tmp_path):
    """The figures that both must come to are the first release's, for the game by hand."""
    keys = {}
    for name, folder in (("hair-cards", home), ("hair-by-hand", Home(tmp_path / "other home"))):
        await screenless_tally(folder, name)
        second = await screenless_tally(folder, name)
        assert second.box_questions == []
        keys[name] = second.keys
    assert keys["hair-cards"] <= 0.7 * keys["hair-by-hand"]


async def test_the_keys_that_are_counted_play_the_evening_in_the_app(home, tmp_path):
    async with using(home) as user:
        in_app = await tally_of(AppHands(user), "fest")
    assert in_app.keys == user.presses
    assert in_app == await screenless_tally(Home(tmp_path / "other home"), "fest")
