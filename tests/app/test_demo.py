"""Each thing that a demo suggests is done with the keys that it names."""

import pytest

from tests.app.driver import using
from tests.app.scenes import SCENES, scene
from tests.web.browser import LOOPBACK


async def test_the_card_in_tarjas_hand_builds_for_free(home):
    async with using(home, demo="fest") as user:
        assert "Play the card in Tarja's hand: pick Project, then Night Market." in await user.reads()
        await user.click("Project")
        await user.click("Night Market")
        await user.click("from the hand")
        await user.click("Free construction")
        await user.click("Taco Truck")
        await user.press("y")
        assert user.game.lines[-2:] == (
            'Tarja: project food cost=9 gives=build,attendance hand name="Night Market"',
            'Tarja: build consumable cost=6 vp=1 sponsor=3 free name="Taco Truck"',
        )
        shown = await user.reads()
        assert "The plan: Janis booked Cardigan Weather" in shown and "Try:" not in shown


async def test_axls_talent_makes_a_5_a_rockin_song(home):
    async with using(home, demo="hair") as user:
        assert "Let Axl's Talent Riff Machine add 2 to a Song: pick Song, then a 5." in await user.reads()
        await user.click("Song")
        await user.press("5")
        await user.click("Scorcher")
        await user.enter("Perm Burn")
        shown = await user.reads()
        assert "Axl wrote a Rockin' Scorcher, “Perm Burn”, with a 5" in shown
        assert "Riff Machine adds 2 · Song score 9" in shown
        assert "The plan: Lita practiced" in shown and "Try:" not in shown


@pytest.mark.parametrize(
    ("game", "player", "plan"), [("fest", "Janis", "booked Cardigan Weather"), ("hair", "Lita", "practiced with a 5")]
)
async def test_the_kept_plan_is_found(home, game, player, plan):
    async with using(home, demo=game) as user:
        assert f"See the plan that {player} has kept: press *, then Another player." in await user.reads()
        await user.press("*")
        await user.click("Another player")
        await user.click(player)
        shown = await user.reads()
        assert "✓ Possible" in shown and f"{player} {plan}" in shown


@pytest.mark.parametrize("game", ["fest", "hair"])
async def test_the_code_for_phones_is_shown_and_the_suggestions_wait(home, game):
    async with using(home, demo=game, listening=LOOPBACK) as user:
        assert "Take a seat with your phone: press Ctrl+N, and scan the code." in await user.reads()
        await user.press("ctrl+n")
        assert "point the camera at the code" in await user.reads()
        await user.press("escape")
        assert "Try:" in await user.reads()


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=str)
@pytest.mark.parametrize("name", ["fest-demo", "hair-demo"])
async def test_each_suggestion_takes_one_line_under_every_players_figures(home, name, size):
    async with scene(SCENES[name], home, size) as user:
        lines, players = await user.lines(), user.game.setup.players
    first = next(at for at, line in enumerate(lines) if line.startswith(" Try:"))
    assert [line.split()[0] for line in lines[first : first + 3]] == ["Try:", "Or:", "Or:"]
    assert all(line.rstrip().endswith(".") for line in lines[first : first + 3])
    books = "\n".join(line[:80] for line in lines[3:first])
    assert all(player in books for player in players)
