"""Hair Band's win check on phones."""

from companion.conversation.page import Picked, Written
from tests.conversation.phones import TRIO, at_once, gathered, on_disk, places

AWESOME, FANS, ALBUM, GROUPIES = 0, 1, 2, 4
CLOSE = ["Ann: set awesome 30; set fans 250; set album yes", "Bob: set awesome 29; set fans 275; set album yes"]


def at_check(home, lines=()):
    return gathered(home, ["Ann", "Bob"], "hair", lines, "check", players=TRIO, empty_box=True)


def test_each_band_turns_its_own_knobs_at_the_same_time(home):
    laptop, ann, bob = at_check(home)
    at_once((ann, Written(AWESOME, 1, "12")), (bob, Written(FANS, 2, "75")))
    at_once((ann, Written(ALBUM, 1, "yes")), (bob, Written(AWESOME, 2, "3")))
    bob.touch(FANS, 2)
    bob.type("100")
    assert (laptop.figures("awesome"), laptop.figures("fans")) == ([12, 3, 0], [0, 100, 0])
    assert bob.page.board.dials[0][ALBUM].value is True
    ann.write(FANS, 1, "30")
    assert ("move in 25s" in ann.said, bob.said) == (True, "")


def test_two_phones_end_one_round(home):
    _, ann, bob = at_check(home)
    at_once((ann, Picked("end")), (bob, Picked("end")))
    assert on_disk(ann).lines == ("next",)


def test_a_count_of_groupies_that_a_band_gives_meanwhile_is_not_asked_for(home):
    everyone = _, ann, bob = at_check(home, CLOSE)
    ann.pick("Sign it")
    assert ann.question.prompt == "Ann · how many Groupies in hand?"
    ann.type("0")
    assert ann.question.prompt == "Bob · how many Groupies in hand?"
    bob.write(GROUPIES, 2, "1")
    ann.pick("Bob cashes 1")
    assert on_disk(ann).result.winners == ("Bob",)  # level at 30 Awesome, and ahead on Fans
    assert set(places(*everyone)) == {"signing"}


def test_a_second_look_at_the_result_takes_nobody_along(home):
    _, ann, bob = at_check(home, [CLOSE[0], "next"])
    for person in (ann, bob):
        person.pick("Correct something")
    ann.pick("The result")
    assert places(ann, bob) == ["signing", "check"]


def test_a_stepper_that_is_tapped_during_a_question_says_why_it_does_nothing(home):
    _, axl = gathered(home, ["Axl"], "hair", depth="check")
    axl.pick("Cash a Groupie")
    axl.write(0, 1, "5")
    assert (axl.said, on_disk(axl).lines) == ("Answer the question below first.", ())
