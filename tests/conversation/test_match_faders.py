"""Matching the faders to the board, and the forecast's pages."""

import pytest

from companion.conversation.page import Picked
from companion.conversation.phone import WATCH, StandalonePhone
from companion.core.blocks import TableBlock
from companion.fest.pages.match import TURN_ROW
from tests.conversation.phones import TRIO, OnPhone, gathered, on_disk, places
from tests.conversation.reading import is_error, of_kind, texts, was_too_late


def matching(home, lines=()):
    laptop, ann, bob = gathered(home, ["Ann", "Bob"], "fest", lines, "faders", players=TRIO)
    bob.pick("under_way")
    return laptop, ann, bob


def positions(person):
    view = on_disk(person).view()
    return [view["master"], *view["faders"].values(), view["turn"]]


def test_a_missed_tap_is_booked_at_once_and_undone_at_once(home):
    _, _, bob = matching(home)
    bob.write(2, 0, "1")
    bob.write(TURN_ROW, 0, "2")
    assert on_disk(bob).lines == ()
    bob.pick("match")
    assert (bob.place, bob.cue, positions(bob)) == ("tracker", "Your turn", [0, 0, 1, 0, "Bob"])
    bob.do("undo")
    assert on_disk(bob).lines == ()


@pytest.mark.parametrize("way_out", ["back", "match"])
def test_cancelling_or_changing_nothing_books_nothing(home, way_out):
    _, _, bob = matching(home)
    bob.write(1, 0, "2" if way_out == "back" else "0")
    bob.pick(way_out)
    assert (bob.place, on_disk(bob).lines) == ("tracker", ())


@pytest.mark.parametrize(
    ("row", "text"), [(0, "6"), (1, "4"), (1, "-1"), (1, "x"), (1, ""), (TURN_ROW, "0"), (TURN_ROW, "4")]
)
def test_a_position_that_cannot_be_is_refused(home, row, text):
    _, _, bob = matching(home)
    before = bob.page.board
    bob.write(row, 0, text)
    assert is_error(bob) and bob.page.board == before


@pytest.mark.parametrize(("seat", "turn"), [("1", None), ("3", "Cy")])
def test_the_master_fader_at_the_top_ends_the_game_only_between_rounds(home, seat, turn):
    _, _, bob = matching(home, ["fader artist"])
    bob.write(0, 0, "5")
    bob.write(TURN_ROW, 0, seat)
    assert bob.page.board.ends_game == (turn is None)
    bob.pick("match")
    assert positions(bob) == [5, 0, 1, 0, turn]


def test_a_game_that_ended_by_a_slip_goes_on(home):
    laptop, *_ = gathered(home, [], "fest", ["set master 5", "set turn -"], "faders", players=TRIO)
    laptop.do("under_way")
    laptop.type("4")
    laptop.accept()
    assert (positions(laptop), laptop.question.topic) == ([4, 0, 0, 0, "Ann"], "fader")


def test_a_move_that_was_not_seen_is_not_overwritten(home):
    _, ann, bob = matching(home)
    bob.write(2, 0, "3")
    asked = bob.question.id
    ann.pick("project")
    bob.device.answer(asked, Picked("match"))
    assert was_too_late(bob) and positions(bob) == [0, 0, 0, 1, "Bob"]
    bob.pick("match")
    assert positions(bob) == [0, 0, 3, 1, "Bob"]


def test_a_phone_with_no_laptop_matches_and_forecasts_for_the_player_on_turn(home):
    laptop, *_ = gathered(home, [], "fest", depth="faders", players=TRIO)
    phone = OnPhone(laptop.device.session)
    phone.device = StandalonePhone(laptop.device.session)
    phone.pick("under_way")
    phone.write(TURN_ROW, 0, "3")
    phone.pick("match")
    board = phone.page.board
    assert (positions(phone)[-1], board.forecast.player(board.own_seat).who) == ("Cy", "Cy")


def test_every_screen_names_a_refresh_and_has_its_own_forecast(home):
    people = gathered(home, ["Ann", "Bob", WATCH], "fest", ["set faders.artist 3"], "faders", players=TRIO)
    assert places(*people) == ["tracker"] * 4
    people[1].pick("artist")
    assert all("artist fader" in each.page.board.latest_refresh for each in people)
    assert ["for you" in each.page.headline.aside for each in people] == [False, True, True, False]


def test_a_whole_game_has_the_forecast_and_the_same_matching(home):
    laptop, bob = gathered(home, ["Bob"], "fest", ["collect"], players=TRIO)
    laptop.do("forecast")
    bob.do("forecast")
    chances, faders, players = of_kind(laptop.page, TableBlock)
    assert "for Bob" in texts(laptop)[0] and bob.page.board.own_seat == 1
    assert (max(bar.share for bar in chances.bars), len(faders.rows), len(players.rows)) == (1, 3, 3)
    bob.pick("match_faders")
    bob.write(3, 0, "2")
    bob.pick("match")
    assert (bob.place, positions(bob)) == ("forecast", [0, 0, 1, 2, "Bob"])


def test_a_whole_game_with_no_lengths_has_no_forecast_yet(home):
    laptop, *_ = gathered(home, [], "fest", empty_box=True)
    laptop.do("forecast")
    assert (of_kind(laptop.page, TableBlock), laptop.ids) == ([], ["back"])
