"""Changing the past, and matching the table."""

from functools import partial

import pytest

from companion.conversation.form import Form
from companion.forms import move_form
from tests.conversation.person import Person
from tests.conversation.saved_games import FEST, HAIR, TURNS, saved
from tests.fest.facts import mentions


def in_the_log(home, number):
    person = Person.alone(home, saved(home, "fest", TURNS))
    person.do("log")
    person.point(number - 1)
    return person


def test_an_old_move_is_changed_in_its_form_and_the_difference_is_shown_once(home):
    person = in_the_log(home, 1)
    person.pick("change")
    person.press("2")
    person.type("2")
    person.accept()
    assert mentions(person.said, "Janis", "money", 20) and person.said.count("money") == 1
    assert person.figures("money") == [20, 17, 24]
    person.do("undo")
    assert person.figures("money") == [17, 17, 24]


def test_a_deletion_names_the_move_that_it_flags_and_an_insertion_mends_it(home):
    person = in_the_log(home, 2)
    person.pick("delete")
    assert mentions(person.question.detail[-2], "⚑", 3, "Tarja", "Simone")
    person.press("y")
    assert mentions(person.page.headline.aside, "⚑", 1)
    person.pick("insert")
    person.press("4")
    assert person.game.lines[1:] == ("Simone: collect", "Tarja: stage 1")
    assert person.game.replay.flagged == []


def test_the_log_goes_back_to_a_move_and_undo_returns(home):
    person = in_the_log(home, 1)
    person.pick("rewind")
    person.press("y")
    assert len(person.game.lines) == 1
    person.do("undo")
    assert len(person.game.lines) == 3


def test_the_last_turn_is_amended(home):
    person = Person.alone(home, saved(home, "fest", TURNS))
    person.do("amend")
    person.press("1", "3", "y")
    assert person.game.lines[-1] == "Tarja: stage 3"


@pytest.mark.parametrize(("game", "lines"), [("fest", FEST), ("hair", HAIR[:70])])
def test_every_field_of_every_kind_of_move_can_be_opened(home, game, lines):
    played = saved(home, game, lines).game
    for number, receipt in enumerate(played.replay.receipts, 1):
        form = Form(partial(move_form.amend, played.table_before(number), receipt.move))
        form.begin()
        for field in [field for field in form.step.card.fields if field.prompt or field.is_folded]:
            form.pick_on_card(field.opener)
            assert form.step.options or form.step.read
            form.back()
        form.pick(0)
        assert form.result == receipt.line


def test_matching_the_table_takes_printed_values(home):
    person = Person.alone(home, saved(home, "fest"))
    person.do("match")
    person.point(0, 2)
    person.type("33")
    person.point(5, 2)
    person.type("8")
    assert [person.figures(name)[1] for name in ("money", "attendance", "mud")] == [33, 6, True]
