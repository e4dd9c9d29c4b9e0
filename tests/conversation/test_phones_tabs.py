"""A phone's three tabs, its Menu, and where Back leads."""

import pytest

from companion.conversation.places import TABS
from companion.web.menu import menu_of
from tests.conversation.phones import Standalone, at_scorepad, gathered, on_disk
from tests.conversation.saved_games import HAIR, saved


def stack(person):
    return [place.NAME for place in person.device.places]


@pytest.mark.parametrize("page", ["log", "match", "box", "details", "sums", "share", "scores", "plan", "home"])
def test_every_page_is_one_tap_from_each_tab_and_switching_piles_nothing_up(home, page):
    _, janis = gathered(home, ["Janis"], "fest")
    janis.do(page)
    before = stack(janis)
    for tab in ("history", "rules", "history", "to_play", "rules", "history", "rules"):
        janis.do(tab)
        assert (janis.device.tab, stack(janis)) == (tab, before if tab == "to_play" else [*before, tab])
    janis.back()
    assert stack(janis) == before


def test_a_form_keeps_its_answers_while_other_tabs_are_looked_at(home):
    _, janis = gathered(home, ["Janis"], "fest")
    janis.pick("book", "punk", "4")
    before = janis.question
    janis.do("history", "rules", "to_play")
    assert (janis.question.step, janis.question.line) == (before.step, before.line)


def test_a_scorepads_form_which_refuses_other_commands_lets_the_tabs_and_share_through(home):
    _, ann = at_scorepad(home, ["Ann"])
    ann.pick("objective")
    step = ann.question.step
    for command in ("history", "share"):
        ann.do(command)
        assert ann.place == command
        ann.back()
    assert ann.question.step == step


def test_the_play_log_keeps_its_form_and_its_own_tab_leads_to_its_first_page(home):
    saved(home, "hair", HAIR)
    person = Standalone(home)
    person.do("history")
    person.pick("stats", "filter")
    step = person.question.step
    person.do("to_play", "rules", "history")
    assert (stack(person), person.question.step) == (["home", "history", "stats"], step)
    person.do("history")
    assert stack(person) == ["home", "history"]


def test_the_play_log_is_read_again_once_the_game_has_changed(home):
    laptop, axl = gathered(home, ["Axl"], "hair", HAIR[:-1])
    axl.do("history")
    (before,) = [place for place in axl.device.places if place.NAME in TABS]
    axl.do("to_play")
    laptop.type(HAIR[-1])
    axl.do("history")
    assert axl.place == "history"
    assert before not in axl.device.places


def test_back_closes_a_win_checks_pad_before_it_goes_home(home):
    _, lita = gathered(home, ["Lita"], "hair", depth="check")
    lita.touch(0, 2)
    assert lita.question.figure
    lita.back()
    assert (lita.place, lita.question.figure) == ("check", None)
    lita.back()
    assert lita.place == "home"


def test_a_refusal_outlasts_the_other_tabs_and_back_forgets_it(home):
    _, janis = gathered(home, ["Janis"], "fest")
    janis.type("build wc 50")
    janis.do("history", "rules", "to_play")
    assert janis.page.ways_on
    janis.back()
    assert (janis.place, janis.page.ways_on, on_disk(janis).lines) == ("table", (), ())


def test_the_menu_has_a_handful_on_top_and_nothing_twice(home):
    _, janis = gathered(home, ["Janis"], "fest")
    menu = menu_of(janis.page, janis.device)
    ids = [item.id for items in (menu.on_top, *(group.items for group in menu.groups)) for item in items]
    assert ids[: len(menu.on_top)] == ["scores", "plan", "log", "sums", "share", "home"]
    time_left, players = ["forecast", "clock", "pack_away", "put_back"], ["details", "box", "seat", "for 1", "for 2"]
    assert ids[len(menu.on_top) :] == ["redo", "amend", "match", *time_left, "lesson", "table_setup", *players]
