"""Hair Band's dice spaces: "do not count" is on offer, and is never taken for granted."""

import pytest

from companion.store.boxes import users_box
from tests.conversation.person import Person


@pytest.mark.parametrize("answer", [lambda person: person.press("n"), lambda person: person.type("-")])
def test_never_full_takes_its_key_or_a_minus_and_is_not_proposed(home, answer):
    person = Person.alone(home)
    person.pick("box", "hair", "3", "answer")
    assert ("practice" in person.question.step, person.question.default) == (True, None)
    answer(person)
    assert ("print" in person.question.step, users_box(home, "hair").get("spaces", "3", "practice")) == (True, 0)
