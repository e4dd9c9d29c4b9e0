"""A whole evening, from the home screen to the winner. The benchmarks play every sample so, and count the keys."""

from tests.conversation.evenings import Guest, Host, play_as_guests, rematch_after
from tests.conversation.guided import ScreenlessHands
from tests.conversation.person import Person
from tests.conversation.phones import joining
from tests.conversation.screens import screens_of_turns
from tests.support import PLAYERS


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


async def test_a_routine_die_takes_one_tap_and_a_second_evening_100_at_most(home):
    laptop = Person.alone(home, await rematch_after(home, "hair-cards"))
    guests = {name: Guest(ScreenlessHands(joining(laptop, name)), "hair-cards") for name in PLAYERS["hair"]}
    assert set(await play_as_guests(guests)) == {1}
    assert max(len(guest.hands.pressed) for guest in guests.values()) < 100  # one more takes the seat


async def test_a_turn_with_an_empty_box_takes_two_screens_at_most(home):
    assert max(screens for _, screens in await screens_of_turns(home)) == 2
