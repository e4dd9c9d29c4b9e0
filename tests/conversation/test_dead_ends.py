"""A question with nothing to pick says so, and is not put."""

from tests.conversation.person import Person
from tests.conversation.reading import is_error
from tests.conversation.saved_games import saved
from tests.fest.facts import mentions


def test_there_is_no_objective_to_count(home):
    person = Person.alone(home, saved(home, "fest"))
    person.pick("any_move", "count", "Janis")
    assert is_error(person) and mentions(person.said, "objective")
    assert not person.question.is_in_form
