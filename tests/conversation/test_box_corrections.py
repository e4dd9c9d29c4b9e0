"""A value that is corrected in the user's box is offered to an unfinished game."""

import pytest

from companion.conversation.session import Session
from companion.store import boxes
from companion.store.games import GameFile
from tests.conversation.person import Person
from tests.conversation.phones import joining
from tests.conversation.saved_games import FEST, saved
from tests.support import sample_box

TYPO = ("setup", "1", "money")
"""The sample's box has 20 there."""


def with_corrected_box(home, lines):
    file = saved(home, "fest", lines)
    boxes.replace_box(home, sample_box("fest").with_rows({TYPO: 25}))
    return file


def reopened(file):
    return Person.alone(file.home, GameFile(file.path, file.home))


@pytest.mark.parametrize(("answer", "money"), [("yes", 25 - 5), ("no", 20 - 5)])
def test_the_game_is_asked_once_on_whichever_device(home, answer, money):
    laptop = Person(Session(home), with_corrected_box(home, ["build wc 5"]))
    phone = joining(laptop, "Simone")
    assert laptop.question.is_in_form
    phone.pick(answer)
    assert laptop.figures("money")[0] == money
    assert not (laptop.question.is_in_form or reopened(laptop.file).question.is_in_form)


def test_going_back_decides_nothing_and_a_later_correction_is_offered_after_a_no(home):
    file = with_corrected_box(home, ["build wc 5"])
    reopened(file).back()
    reopened(file).pick("no")
    boxes.change_box(home, "fest", lambda box: box.with_rows({TYPO: 24}))
    person = reopened(file)
    person.pick("yes")
    assert person.figures("money")[0] == 24 - 5


def test_a_finished_game_and_a_box_that_only_knows_more_ask_nothing(home):
    assert not reopened(with_corrected_box(home, [*FEST, "finish"])).question.is_in_form
    file = saved(home, "fest")
    file.change(lambda game: game.with_known_rows({("knob",): None}))
    boxes.replace_box(home, sample_box("fest"))
    assert not reopened(file).question.is_in_form


def test_the_command_line_names_the_difference_until_the_game_is_corrected(home, cli):
    path = with_corrected_box(home, ["build wc 5"]).path
    assert len(cli("move", path, "collect", "--json").data["warnings"]) == 1
    cli("box", "set", "fest", "setup.1.money", "25", "--file", path)
    assert cli("show", path, "--json").data["warnings"] == []
