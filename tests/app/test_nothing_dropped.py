"""What is typed or pasted is booked, or the user is told."""

import pytest

from companion.conversation.page import Pointed
from companion.store.games import GameFile
from companion.store.index import index
from tests.app.driver import using
from tests.conversation.saved_games import PAIR, pad, saved, stored

ANN_31_BOB_28 = ["Ann: score tracks 31", "Bob: score tracks 28"]


def go_to_bobs_money(user):
    """In one step, where the arrows take fourteen."""
    user.app.screen.send(Pointed(9, 3))


async def test_a_figure_typed_without_enter_counts_for_the_winner(home):
    async with using(home, pad(home, ANN_31_BOB_28)) as user:
        await user.press(*["down"] * 12, "right", "right", *"40", "ctrl+s", "y")
    result = index(home).entries[0].result
    assert [(each.name, each.total) for each in result.standings] == [("Bob", 28 + 40 // 5), ("Ann", 31)]


async def test_a_scorepad_cell_is_booked_by_any_key_that_leaves_it(home):
    file = pad(home)
    async with using(home, file) as user:
        scorepad = user.app.screen
        for money, key in enumerate(
            ["up", "down", "tab", "shift+tab", "ctrl+l", "ctrl+b", "ctrl+p", "f2", "ctrl+q"], 10
        ):
            if user.app.screen is not scorepad:
                await user.press("escape")
            go_to_bobs_money(user)
            await user.press(*str(money), key)
            assert stored(file, home)[-1] == f"Bob: score money {money}", key


@pytest.mark.parametrize("words", ["Ctrl+L", "Ctrl+P", "·  "])
async def test_a_scorepad_cell_is_booked_by_a_click_elsewhere(home, words):
    async with using(home, pad(home)) as user:
        go_to_bobs_money(user)
        await user.press(*"40")
        await user.click(words, last=False)
        await user.sees()
        assert user.game.lines == ("Bob: score money 40",)


async def test_tab_goes_to_the_next_cell(home):
    async with using(home, pad(home)) as user:
        await user.press("tab", *"12", "tab", "7", "tab")
        assert user.game.lines == ("Ann: score lineup.metal 12", "Bob: score lineup.metal 7")


async def test_a_cell_that_cannot_be_booked_is_not_left(home):
    async with using(home, pad(home, ANN_31_BOB_28)) as user:
        go_to_bobs_money(user)
        for key in ("down", "tab", "ctrl+s", "ctrl+l"):
            await user.press(*"4o", key)
            assert "'4o'" in user.message
            assert (user.page.board.grid.cursor, user.prompt.line.value, len(user.game.lines)) == ((9, 3), "4o", 2), key
            await user.press("escape")


async def test_quitting_over_a_cell_that_cannot_be_booked_says_so(home):
    async with using(home, pad(home)) as user:
        await user.press(*"4o", "ctrl+q")
        assert "'4o'" in await user.sees()
        await user.press("ctrl+q")
    assert "4o" in user.app.exit_message()


@pytest.mark.parametrize("key", ["escape", "ctrl+z"])
async def test_taking_back_a_typed_figure_says_so_and_leaves_the_books(home, key):
    async with using(home, pad(home, ANN_31_BOB_28)) as user:
        await user.press(*"12", key)
        assert "'12'" in user.message and not user.prompt.line.value
        assert len(user.game.lines) == 2


async def test_the_win_check_books_a_typed_figure_before_it_signs(home):
    lines = ["Ann: set awesome 30; set fans 250; set album yes; set groupies 0", "Bob: set fans 275; set album yes"]
    async with using(home, saved(home, "hair", [*lines, "Bob: set groupies 0"], "check", PAIR)) as user:
        await user.press("right", *"31", "ctrl+s")
        assert user.game.result.winners == ("Bob",)


async def test_the_match_grid_books_a_typed_figure_as_the_cursor_moves(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press("ctrl+t", *"33", "tab", *"12", "down")
        assert user.figures("money") == [33, 12, 22]


async def test_a_sign_counts_from_the_figure_in_the_win_check(home):
    async with using(home, saved(home, "hair", ["Ann: set awesome 12; set fans 100"], "check", PAIR)) as user:
        await user.enter("+2", "-")
        ann = user.game.view()["players"][0]
        assert (ann["awesome"], ann["fans"]) == (14, 75)


async def test_the_names_form_asks_before_it_forgets_and_keeps_a_name_left_by_an_arrow(home):
    async with using(home) as user:
        await user.press("1", *"2Pac", "enter", *"-M-?", "down", "escape")
        assert "2Pac" in user.question.prompt and "-M-?" in user.question.prompt
        await user.press("escape", "enter")
        assert user.game.setup.players == ("2Pac", "-M-?")


async def test_a_paste_reaches_the_names_form_and_the_scorepad(home, snapshot):
    async with using(home) as user:
        await user.press("1")
        await user.paste("Ann\r\nBob\r\n")
        await user.press("enter")
        await user.paste("Money\t23\t40")
        assert user.question.detail == snapshot
        await user.press("y")
        assert user.game.lines == ("Ann: score money 23", "Bob: score money 40")


async def test_a_paste_of_moves_reaches_the_table(home):
    async with using(home, saved(home, "fest")) as user:
        await user.paste("collect\nstage 2\n")
        assert "stage 2" in await user.sees()
        await user.press("y")
        assert user.game.lines == ("Janis: collect", "Simone: stage 2")


async def test_escape_codes_never_reach_the_line(home):
    file = saved(home, "fest", ["collect"])
    file.path.write_text(file.path.read_text().replace("Janis: collect", "coll\\u001b[2Ject"))
    async with using(home, GameFile(file.path, home)) as user:
        await user.paste("\x1b[31mcollect\x1b[0m\x07")
        assert user.prompt.line.value == "collect�"
        await user.press("escape", "ctrl+r", "3")
        assert user.prompt.line.value == "coll�[2Ject"
        assert "\x1b" not in await user.sees()


async def test_a_figure_far_out_gets_one_question(home):
    async with using(home, pad(home)) as user:
        user.app.screen.send(Pointed(6, 3))  # Bob's venue
        await user.enter("300")
        assert user.question.step == "surprise" and "300" in await user.sees()
        await user.press("enter", "ctrl+s")
        assert user.game.lines == ()
        await user.press("n")
        await user.enter("30")
        await user.press("up", "up")
        await user.enter("900")
        await user.press("y")
        assert user.game.lines == ("Bob: score venue 30", "Ann: score objectives 900")


async def test_keys_typed_ahead_reach_the_screen_that_they_are_for(home):
    async with using(home) as user:
        await user.burst("4", *"Ann", "enter", *"Bob", "enter", "enter", *"12", "enter")
        assert user.game.lines == ("Ann: set awesome 12",)


async def test_an_enter_typed_before_the_app_starts_arrives_as_a_line_feed_and_counts(home):
    async with using(home) as user:
        await user.burst("4", *"Ann", "ctrl+j", *"Bob", "ctrl+j", "ctrl+j", *"12", "ctrl+j")
        assert user.game.lines == ("Ann: set awesome 12",)


async def test_keys_typed_ahead_do_not_answer_a_question_that_was_not_seen(home, snapshot):
    async with using(home, saved(home, "hair", (), "check", PAIR)) as user:
        await user.burst(*"225", "enter", *"250", "enter", "y", "enter", "n", "enter")
        assert (user.game.lines, user.question.step) == ((), "surprise")
        assert user.message == snapshot
        await user.press("n")
        await user.enter("25")
        assert user.game.lines == ("Ann: set awesome 25",)


async def test_a_word_with_a_y_in_it_is_no_yes(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press("2", "3", *"play", "enter")
        assert user.game.lines == ()


async def test_the_figures_behind_a_refused_one_do_not_slide_into_its_cell(home, snapshot):
    async with using(home, pad(home)) as user:
        await user.burst("tab", *"1O", "enter", "8", "enter", "9", "enter")
        assert user.game.lines == ()
        assert user.message == snapshot


async def test_each_answer_of_a_tie_break_is_kept_and_undo_clears_only_what_is_typed(home):
    async with using(home, pad(home, ["Ann: score tracks 5", "Bob: score tracks 5"])) as user:
        await user.press("ctrl+s", "y", "3", "enter", "9", "ctrl+z")
        assert user.question.step == "tie Bob artists"
        assert user.game.lines[-1] == "Ann: score artists 3"


async def test_undo_takes_back_a_half_typed_move_and_not_the_one_before(home):
    async with using(home, saved(home, "fest", ["collect"])) as user:
        await user.press(*"stage", "ctrl+z")
        assert (user.prompt.line.value, len(user.game.lines)) == ("", 1)


async def test_one_name_too_many_replaces_nobody(home, snapshot):
    async with using(home) as user:
        await user.press("4")
        await user.enter("Ann", "Bob", "Cy", "Di", "Ed")
        assert user.message == snapshot
        await user.press("escape", "up")
        await user.enter("Ed", "")
        assert user.game.setup.players == ("Ann", "Bob", "Ed", "Di")


async def test_ctrl_s_books_a_figure_in_the_match_grid(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press("ctrl+t", *"13", "ctrl+s", *"+2", "enter")
        assert user.game.lines == ("Janis: set money 13", "Janis: set money 15")


async def test_a_move_whose_box_question_is_left_is_handed_back(home, snapshot):
    file = saved(home, "fest")
    file.change(lambda game: game.with_known_rows({("faders", "3", "artist"): None}))
    async with using(home, file) as user:
        await user.press("4", "y", "escape")
        assert user.message == snapshot
        assert (user.prompt.line.value, user.game.lines) == ("Janis: collect", ())


async def test_editing_keys_keep_their_place_in_a_burst_and_the_pad_shows_a_sum(home, snapshot):
    async with using(home, pad(home)) as user:
        await user.burst("tab", "9", "ctrl+u", *"+2", "home", "3", "enter")
        assert user.message == snapshot


async def test_the_next_figure_is_not_joined_to_a_refused_one(home):
    async with using(home, saved(home, "hair", depth="check")) as user:
        await user.burst("tab", "2", "enter", *"75", "enter")
        assert (user.prompt.line.value, user.game.lines) == ("2", ())
        await user.press("backspace", *"275", "enter")
        assert user.game.lines == ("Axl: set fans 275",)


async def test_a_stray_digit_does_not_jam_the_logs_keys(home):
    async with using(home, saved(home, "fest", ["collect"])) as user:
        await user.press("ctrl+l", "2", "w")
        assert (user.prompt.line.value, "Janis: collect" in await user.reads()) == ("", True)
