"""The master fader tracker on phones."""

from companion.conversation.page import Picked
from companion.conversation.phone import WHOLE_TABLE
from tests.conversation.phones import TRIO, at_once, gathered, on_disk
from tests.conversation.reading import was_too_late


def at_tracker(home, seats, **more):
    return gathered(home, seats, "fest", depth="faders", players=TRIO, **more)


def test_one_phone_gives_the_lengths_and_the_question_goes_from_every_screen(home):
    laptop, ann, bob = at_tracker(home, ["Ann", "Bob"], empty_box=True)
    bob.pick("first_lengths")
    bob.type("5", "4", "4")
    assert not ann.question.is_in_form
    bob.type("3")
    assert ("artist" in laptop.ids, "artist" in ann.ids, bob.question.waits_for) == (True, True, ("Ann",))


def test_joining_a_game_under_way_asks_for_the_lengths_and_goes_on_to_the_matching(home):
    _, ann = at_tracker(home, ["Ann"], empty_box=True)
    ann.do("under_way")
    ann.type("5", "4", "4", "3")
    assert ann.place == "match_faders"


def test_two_who_tap_for_the_same_turn_move_one_fader(home):
    _, ann, tablet = at_tracker(home, ["Ann", WHOLE_TABLE])
    at_once((ann, Picked("artist")), (tablet, Picked("project")))
    assert on_disk(ann).lines == ("Ann: fader artist",)
    assert was_too_late(tablet)
