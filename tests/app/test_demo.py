"""Each thing that a demo suggests can be done. The snapshots of `test_look.py` hold the suggestions."""

import pytest

from tests.app.driver import using
from tests.web.wire import LOOPBACK


async def test_the_card_in_tarjas_hand_builds_for_free(home, snapshot):
    async with using(home, demo="fest") as user:
        await user.click_on("project", "Night Market", "hand")
        await user.click_chip(0)
        await user.click_on("Taco Truck")
        await user.press("n")
        assert user.game.lines[-2:] == (
            'Tarja: project food cost=9 gives=build,attendance hand name="Night Market"',
            'Tarja: build consumable cost=6 vp=1 sponsor=3 free name="Taco Truck"',
        )
        assert (user.message, user.question.detail) == snapshot


async def test_axls_talent_makes_a_5_a_rockin_song(home, snapshot):
    async with using(home, demo="hair") as user:
        await user.click_on("song", "5", "scorcher")
        await user.enter("Perm Burn")
        assert (user.message, user.question.detail) == snapshot


@pytest.mark.parametrize(("game", "player"), [("fest", "Janis"), ("hair", "Lita")])
async def test_the_kept_plan_is_found(home, snapshot, game, player):
    async with using(home, demo=game) as user:
        await user.press("*")
        await user.click_on("player", player)
        assert [line.rstrip() for line in (await user.lines())[1:4]] == snapshot


@pytest.mark.parametrize("game", ["fest", "hair"])
async def test_the_code_for_phones_is_shown_and_the_suggestions_wait(home, game):
    async with using(home, demo=game, listening=LOOPBACK) as user:
        suggestions = user.message
        await user.press("ctrl+n")
        assert user.place == "phones"
        await user.press("escape")
        assert "Ctrl+N" in suggestions and user.message == suggestions
