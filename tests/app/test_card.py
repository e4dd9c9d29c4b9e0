"""A card in the terminal: every field is in view, and is reached by keys or by a click."""

from contextlib import asynccontextmanager

import pytest

from companion.conversation.task import ask
from companion.forms.cards import Card, CardField, fill_card
from tests.app.driver import using
from tests.conversation.saved_games import FEST, saved
from tests.forms.test_cards import ask_colour, ask_cost, ask_gift, flip


def tile(values, extras=0):
    def said(name):
        return str(values.get(name) or "")

    fields = [
        CardField("colour", "Colour", said("colour"), lambda: ask_colour(["red", "blue"]), [said("colour")], "needed"),
        CardField("cost", "Cost", said("cost"), ask_cost, need="needed", ends_card="by_enter"),
        CardField("gift", "Gift", said("gift"), ask_gift),
        *(CardField(f"x{number}", f"Extra {number}.", "", ask_gift) for number in range(extras)),
        CardField("free", "Free", said("free"), lambda: flip(values), need="rare"),
    ]
    warnings = ["Rather dear."] * (values.get("cost", 0) > 3)
    return Card("Tile", fields, f"Buy for {said('cost')}", "book punk 4 3 1 2", warnings)


@asynccontextmanager
async def filling(home, extras=0):
    """Opens the tile's card above a game's table. `user.entered` gets its values once it is entered."""
    async with using(home, saved(home, "fest", FEST[:4])) as user:
        user.entered = []

        def task():
            user.entered.append((yield from ask(lambda: fill_card(lambda values: tile(values, extras), id="tile"))))

        user.device.places[-1].tasks.run(task)
        user.device._is_out_of_date = True
        user.app.follow_device()
        await user.wait()
        yield user


def held(user):
    return {field.name: field.said for field in user.question.card.fields if field.said}


async def test_the_quick_keys_fill_the_card_and_the_enter_of_its_last_number_enters_it(home):
    async with filling(home) as user:
        seen = await user.sees()
        assert all(words in seen for words in ("Janis's turn", "Tile", "▶ Colour", "1 red", "Cost", "Gift", "Buy for"))
        assert "Punk artist" not in user.message
        await user.press("2", "3", "enter")
    assert user.entered == [{"colour": "blue", "cost": 3}]


@pytest.mark.parametrize("key", ["tab", "down", "up", "shift+tab"])
async def test_leaving_a_field_keeps_its_typed_number_and_enters_nothing(home, key):
    async with filling(home) as user:
        await user.press("1", "3", key)
        assert (held(user), user.entered) == ({"colour": "red", "cost": "3"}, [])
        assert "Buy for 3" in await user.sees()
        await user.press("enter")
    assert user.entered == [{"colour": "red", "cost": 3}]


async def test_a_refused_number_keeps_the_cursor_on_its_field(home):
    async with filling(home) as user:
        await user.press("1", "7", "7", "down")
        assert (user.question.field, user.prompt.line.value, held(user)) == ("cost", "77", {"colour": "red"})


async def test_the_arrows_pass_over_a_switch_without_flipping_it(home):
    async with filling(home) as user:
        await user.press(".")
        assert "▶ Free" in await user.sees()
        await user.press(*["down"] * 10)
        assert held(user) == {}
        await user.press("enter")
        assert held(user) == {"free": "True"}


async def test_a_key_does_not_answer_a_field_that_the_cursor_has_left(home):
    async with filling(home) as user:
        await user.press("up", "1")
        assert (held(user), user.prompt.card.rows.at) == ({}, "field colour")


async def test_clicks_fill_the_fields_in_any_order(home):
    async with filling(home) as user:
        await user.click("Cost  ")
        await user.click_on("2")
        await user.click("Buy for")
        assert user.entered == []
        await user.click("blue")
        await user.click("More")
        await user.click("Change it")
        await user.click("Buy for 2")
    assert user.entered == [{"cost": 2, "colour": "blue", "free": True}]


async def test_a_card_with_a_warning_is_not_entered_by_a_bare_enter(home):
    async with filling(home) as user:
        await user.press("1", "4", "enter", "enter")
        assert user.entered == []
        assert "Rather dear." in await user.sees()
        await user.press("y")
    assert user.entered == [{"colour": "red", "cost": 4}]


async def test_a_full_card_has_a_key_for_each_field_and_a_stray_key_with_enter_does_not_enter_it(home):
    async with filling(home) as user:
        await user.press("down", "2", "enter", "1", "q", "enter", "4", "1")
        assert "red ✓" in await user.sees()
        await user.press("2", "enter")
    assert user.entered == [{"colour": "blue", "cost": 2, "free": True}]


async def test_each_field_of_a_very_long_card_comes_into_view_with_the_button_and_the_preview(home):
    async with filling(home, extras=30) as user:
        assert "more fields below" in await user.sees()
        await user.press("1", "3", "down")
        for number in range(30):
            await user.press("down")
            lines = await user.lines()
            assert all(words in "".join(lines) for words in (f"▶ Extra {number}.", "Buy for", "Punk artist"))
            assert "Help" in lines[-1]
