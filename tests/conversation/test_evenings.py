"""A whole evening, from the home screen to the winner. The benchmarks play every sample so, and count the keys."""

from tests.conversation.evenings import Host
from tests.conversation.guided import ScreenlessHands
from tests.conversation.person import Person


async def box_questions_of_an_evening(home, sample):
    """Play the sample, check its figures and its winner, and return what the box asked."""
    person = Person.alone(home)
    host = Host(ScreenlessHands(person), sample)
    await host.play_evening()
    got, expected = host.outcome()
    person.device.session.close()
    assert got == expected
    return host.box_questions


async def test_a_second_evening_reaches_the_same_winner_with_no_box_question(home):
    assert await box_questions_of_an_evening(home, "fest") != []
    assert await box_questions_of_an_evening(home, "fest") == []
