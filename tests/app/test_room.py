"""At 80×24, lists use the room that there is and say when they have more, and the boards are labelled in words."""

import re

import pytest

from companion.conversation.page import ClockFace
from companion.conversation.play import timing
from tests.app.scenes import CROWD, SCENES, Scene, scene

SMALL = (80, 24)
MOST_PLAYERS = {"fest": SCENES["fest-five"]._replace(lines=["book punk 4 3 1 2"]), "hair": SCENES["hair-four"]}


def out_of_view(seen):
    """Returns how many items the signs say there are above and below."""
    return [int(found[1]) if (found := re.search(rf"(\d+) more {side}", seen)) else 0 for side in ("above", "below")]


async def correcting_the_books(user):
    user.app.screen.action_pick("move set")
    await user.press("1")
    assert len(user.question.choices) > 20


@pytest.mark.parametrize("game", ["fest", "hair"])
async def test_all_of_a_player_s_books_are_in_view_to_be_corrected(home, game):
    async with scene(Scene(game, is_demo=True), home, SMALL) as user:
        await correcting_the_books(user)
        seen = await user.sees()
        assert [choice.label for choice in user.question.choices if choice.label not in seen] == []
        assert "more below" not in seen


async def test_a_list_that_cannot_fit_counts_the_rest_and_a_click_on_that_shows_it(home):
    async with scene(SCENES["hair-demo"], home, (80, 16)) as user:
        await correcting_the_books(user)
        labels = [chip.label for chip in user.prompt.chips.options]
        above, below = out_of_view(seen := await user.sees())
        assert (above, labels[-below - 1] in seen, labels[-below] in seen) == (0, True, False)
        first_hidden = labels[-below]
        await user.click("more below")
        above, _ = out_of_view(seen := await user.sees())
        assert (above > 0, first_hidden in seen) == (True, True)


async def test_the_log_says_how_many_moves_are_out_of_view(home):
    async with scene(SCENES["log-hair"], home, SMALL) as user:
        seen = await user.sees()
    numbers = [int(number) for number in re.findall(r"^ +(\d+) \w", seen, re.MULTILINE)]
    assert out_of_view(seen)[0] == numbers[0] - 1
    assert out_of_view(seen)[1] in (60 - numbers[-1], 61 - numbers[-1])  # the last one may be cut short


@pytest.mark.parametrize(
    ("game", "headings"),
    [
        ("fest", ("Money", "Sponsors", "Hype", "Amenities", "Attendance", "Ticket")),
        ("hair", ("Awesome", "Fans", "Album", "Kick Ass", "Volume", "ROCK", "HOTNESS", "SONGWRITING")),
    ],
)
async def test_the_most_players_have_a_line_each_under_headings_in_words(home, game, headings):
    async with scene(MOST_PLAYERS[game], home, SMALL) as user:
        lines, players = await user.lines(), user.page.players
    at = next(number for number, line in enumerate(lines) if all(heading in line for heading in headings))
    assert all(name[:3] in line for name, line in zip(players, lines[at + 1 :], strict=False))
    assert players == CROWD[: len(players)]


@pytest.mark.parametrize("game", ["fest", "hair"])
async def test_the_turn_s_menu_shows_each_action_s_whole_hint_with_the_most_players(home, game):
    async with scene(MOST_PLAYERS[game], home, SMALL) as user:
        seen, hints = await user.sees(), [choice.hint for choice in user.question.choices if choice.hint]
    assert len(hints) >= 6
    assert [hint for hint in hints if hint not in seen] == []


async def test_the_help_explains_the_marks_of_the_board(home):
    async with scene(SCENES["hair-demo"], home, (80, 60)) as user:
        await user.press("?")
        assert "A5 a 5 placed by Axl" in await user.reads()


async def test_a_receipt_that_must_be_short_still_says_what_to_do_with_each_piece(home):
    async with scene(SCENES["fest-five-refresh"], home, SMALL) as user:
        seen = " ".join((await user.sees()).split())
    for words in ("lay the artist on slot 2", "turn Punk knob up", "move hype to 4", "Refill the artist market"):
        assert words in seen


async def test_missing_objectives_are_asked_for_until_all_four_are_in(home):
    cards = [f"objective {name} speed 8,5,3" for name in ("a1", "a2", "b1", "b2")]
    async with scene(Scene("fest", cards[:3], players=CROWD[:3]), home, SMALL) as user:
        assert "lacks 1 objective card," in await user.sees()
        await user.press(*cards[3], "enter")
        assert "objective card" not in await user.sees()


async def test_a_field_that_needs_enter_has_a_box_and_one_that_takes_a_key_has_none(home):
    async with scene(Scene("fest", keys=["3"], is_demo=True), home, SMALL) as user:
        assert "] Enter" not in await user.sees()
        await user.press("0", "1", "4")
        assert "[4  ] Enter" in await user.sees()


async def test_every_benefit_has_a_key_that_picks_it(home):
    keys = [*"5hFood", "enter", "6", "enter"]
    async with scene(Scene("fest", ["set faders.project 1"], keys), home, SMALL) as user:
        keys = {chip.label: chip.key for chip in user.prompt.offered}
        assert len(set(keys.values()) - {""}) == len(keys)
        await user.press(keys["Mud unlocked"])
        assert "mud" in next(field.said for field in user.question.card.fields if field.label == "Benefits").lower()


@pytest.mark.parametrize("width", [80, 100])
async def test_the_clock_leaves_the_hint_whole(home, width):
    async with scene(SCENES["hair-late"]._replace(keys=[]), home, (width, 24)) as user:
        now = timing.now()
        clock = ClockFace(now, 0, now + 3600, "round may end at about", now)
        user.app.screen.show(user.page._replace(headline=user.page.headline._replace(clock=clock)))
        line = (await user.lines())[-2]
        assert (user.prompt.line.placeholder in line, "Turn" in line) == (True, True)
        assert (clock.ending in line) == (width > 80)
