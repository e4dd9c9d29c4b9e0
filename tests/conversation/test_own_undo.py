"""Undo takes back the last thing that was done on that device."""

import pytest

from companion.conversation.page import Picked
from companion.conversation.phone import WHOLE_TABLE, Seat
from companion.conversation.play.game_place import MoveInput
from companion.core import setup_changes
from tests.conversation.phones import TRIO, gathered, joining, on_disk

SALE = ["Simone: set hand 2", "Tarja: set hand 2", "sell 1"]


@pytest.mark.parametrize("on_laptop", [False, True])
def test_a_plan_that_was_just_kept_goes_and_the_turn_before_it_stays(home, on_laptop):
    laptop, janis = gathered(home, ["Janis"], "fest")
    person = laptop if on_laptop else janis
    person.type("collect")
    person.do("plan")
    person.type("Janis: stage 2")
    person.reply(Picked("keep"))
    person.do("undo")
    assert (on_disk(person).lines, on_disk(person).plan_of("Janis")) == (("Janis: collect",), None)
    person.do("undo")
    assert on_disk(person).lines == ()


def test_a_dropped_plan_comes_back(home):
    _, simone = gathered(home, ["Simone"], "fest")
    simone.do("plan")
    simone.type("stage 2")
    simone.pick("keep", "plan", "drop", "yes", "back")
    simone.do("undo")
    assert on_disk(simone).plan_of("Simone") == "Simone: stage 2"


@pytest.mark.parametrize("meanwhile", [[], ["Tarja: discard 1"]])
def test_a_mistaken_none_is_asked_again(home, meanwhile):
    laptop, simone = gathered(home, ["Simone"], "fest", SALE)
    asked = simone.question.step
    simone.pick("0")
    laptop.type(*meanwhile)
    simone.do("undo")
    assert (simone.question.step, len(on_disk(simone).lines)) == (asked, 3 + len(meanwhile))


def test_a_none_that_is_too_late_to_take_back_takes_back_no_move_instead(home):
    laptop, tarja = gathered(home, ["Tarja"], "fest", SALE)
    tarja.pick("0")
    laptop.type("Simone: collect")
    tarja.do("undo")
    assert (tarja.question.is_in_form, len(on_disk(tarja).lines)) == (False, 4)


def test_a_move_from_the_wrong_seat_is_taken_back_from_the_right_one(home):
    _, phone = gathered(home, ["Bob"], "fest", ["fader artist"], "faders", players=TRIO)
    phone.pick("project")
    phone.device.take_seat(Seat("player", "Ann"))
    phone.do("undo")
    assert on_disk(phone).lines == ("Ann: fader artist",)


def test_a_change_that_was_made_elsewhere_is_named_first(home):
    laptop, ann, tablet = gathered(home, ["Ann", WHOLE_TABLE], "fest", depth="faders", players=TRIO)
    laptop.pick("artist")
    for person in (ann, tablet):
        person.do("undo")
        assert (person.question.is_in_form, len(on_disk(ann).lines)) == (True, 1)
    laptop.pick("project")
    tablet.pick("yes")
    assert len(on_disk(ann).lines) == 2


def test_two_phones_in_one_seat_each_take_back_their_own(home):
    laptop, one = gathered(home, ["Janis"], "fest")
    other = joining(laptop, "Janis")
    one.type("Janis: gain money:1")
    other.type("Janis: gain money:2")
    one.do("undo")
    one.pick("yes")
    assert on_disk(one).lines == ("Janis: gain money:2",)


@pytest.mark.parametrize(
    ("answers", "lines"),
    [(["project"], ("Ann: fader project", "Bob: fader construction")), (["none", "yes"], ("Bob: fader construction",))],
)
def test_in_the_tracker_it_asks_which_fader_was_meant_once_the_next_player_has_moved(home, answers, lines):
    _, ann, bob = gathered(home, ["Ann", "Bob"], "fest", depth="faders", players=TRIO)
    ann.pick("artist")
    bob.pick("construction")
    ann.do("undo")
    ann.pick(*answers)
    assert on_disk(ann).lines == lines


def test_a_tap_that_began_to_end_the_round_is_taken_back_as_one(home):
    _, ann, bob = gathered(home, ["Ann", "Bob"], "hair", depth="check", players=TRIO[:2])
    for row, figure in enumerate(["31", "250", "yes"]):
        ann.write(row, 1, figure)
    ann.pick("end")
    bob.type("12")
    ann.do("undo")
    assert (bool(bob.cue), len(on_disk(ann).lines)) == (False, 4)


def test_a_renaming_does_not_change_what_was_done_last(home):
    laptop, lita = gathered(home, ["Lita"], "hair", depth="check")
    for line in ("Lita: set awesome 3", "next", "Lita: set awesome 4"):
        lita.device.game.commit(MoveInput(line, None).enter, by=lita.device.places[-1].author, seen=None)
    by = laptop.device.places[-1].author
    laptop.device.game.commit(lambda game: setup_changes.rename(game, "Lita", "Lyta"), by=by, seen=None)
    lita.do("undo")
    lita.pick("yes")
    assert on_disk(lita).lines == ("Lyta: set awesome 3", "next")


def test_a_second_scan_goes_on_from_what_the_closed_tab_did(home):
    laptop, closed = gathered(home, ["Janis"], "fest")
    closed.type("collect")
    closed.do("plan")
    closed.type("Janis: stage 2")
    closed.reply(Picked("keep"))
    closed.device.is_awake = False
    joining(laptop, "Janis").do("undo")
    assert (on_disk(laptop).lines, on_disk(laptop).plan_of("Janis")) == (("Janis: collect",), None)
