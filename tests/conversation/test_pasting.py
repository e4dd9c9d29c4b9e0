"""A paste is taken whole or not at all."""

import pytest

from tests.conversation.person import Person
from tests.conversation.reading import is_error
from tests.conversation.saved_games import PAIR, pad, saved
from tests.fest.facts import mentions


def setting_up(home, command):
    person = Person.alone(home)
    person.do(command)
    return person


@pytest.mark.parametrize("pasted", ["Ann\nBob\nCy\n", "Ann\r\nBob\r\n\r\nCy", "Ann\rBob\rCy", "Ann\tBob\tCy\n"])
def test_a_paste_of_names_fills_the_form(home, pasted):
    person = setting_up(home, "new fest scorepad")
    person.paste(pasted)
    person.accept()
    assert person.game.setup.players == ("Ann", "Bob", "Cy")


def test_too_many_pasted_names_are_refused_together(home):
    person = setting_up(home, "new hair check")
    person.paste("A\nB\nC\nD\nE")
    assert is_error(person) and mentions(person.said, 4, 5)
    assert person.page.unsaved == ""


@pytest.mark.parametrize(
    ("cursor", "pasted"), [((9, 2), "23\t40\n"), ((0, 1), "Money\t23\t40"), ((0, 1), "\tBob\tAnn\nmoney\t40\t23\n")]
)
def test_a_spreadsheet_row_is_shown_and_then_fills_its_cells(home, cursor, pasted):
    person = Person.alone(home, pad(home))
    person.point(*cursor)
    person.paste(pasted)
    assert mentions(person.reads, "Ann 23") and mentions(person.reads, "Bob 40")
    assert person.game.lines == ()
    person.press("y")
    assert sorted(person.game.lines) == ["Ann: score money 23", "Bob: score money 40"]
    person.do("undo", "undo")
    assert person.game.lines == ()


def test_a_pasted_genre_row_counts_artists_once_its_vp_is_known(home):
    person = Person.alone(home, pad(home))
    person.paste("3\t2\t1\n\t5\t\n")
    person.press("y")
    person.pick("totals")
    assert [total.points for total in person.page.board.totals] == [2 * 3 + 5, 3]


@pytest.mark.parametrize(("pasted", "facts"), [("1\t2\t3\t4", [4]), ("Money\t5\tlots", ["Money", "Bob"])])
def test_a_paste_that_does_not_fit_books_nothing(home, pasted, facts):
    person = Person.alone(home, pad(home))
    person.paste(pasted)
    assert is_error(person) and mentions(person.said, *facts)
    assert person.game.lines == ()


def test_a_pasted_column_fills_a_band_in_the_win_check(home):
    person = Person.alone(home, saved(home, "hair", (), "check", PAIR))
    person.paste("31\n275\nyes\nno\n")
    person.press("y")
    assert person.game.lines == ("Ann: set awesome 31", "Ann: set fans 275", "Ann: set album yes")


def test_pasted_moves_are_shown_and_entered_together_or_not_at_all(home):
    person = Person.alone(home, saved(home, "fest"))
    person.paste("collect\nbuild wc 49\n")
    person.press("y")
    assert mentions(person.said, 2, "build wc 49")
    assert person.game.lines == ()
    person.paste("collect\nstage 2\n")
    assert "stage 2" in person.reads
    person.press("y")
    assert person.game.lines == ("Janis: collect", "Simone: stage 2")
