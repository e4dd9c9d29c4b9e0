"""A question with nothing to pick says so, and is not put."""

from tests.conversation.person import Person
from tests.conversation.saved_games import saved


def test_there_is_no_objective_to_count(home):
    person = Person.alone(home, saved(home, "fest"))
    person.pick("More", "Count an end objective", "Janis")
    assert "This game has no objective yet." in person.said
    assert not person.question.is_in_form
