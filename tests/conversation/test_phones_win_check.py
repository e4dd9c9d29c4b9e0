"""Hair Band's win check on phones."""

import pytest

from companion.conversation.page import Picked, Pointed, Typed, Written
from companion.conversation.phone import WHOLE_TABLE
from companion.store.games import GameFile
from tests.conversation.phones import TRIO, at_once, gathered, on_disk, places

AWESOME, FANS, ALBUM, KICK_ASS = 0, 1, 2, 3
CLOSE = ["Ann: set awesome 30; set fans 250; set album yes", "Bob: set awesome 29; set fans 275; set album yes"]
CY = "Cy: set awesome 9; set fans 50"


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
    assert ("25" in ann.said, bob.said, laptop.figures("fans")[0]) == (True, "", 0)


def test_two_phones_end_one_round(home):
    _, ann, bob = at_check(home)
    at_once((ann, Picked("end")), (bob, Picked("end")))
    assert on_disk(ann).lines == ("next",)


def test_nobody_signs_until_each_band_has_given_its_figures_on_its_own_phone(home):
    everyone = _, ann, bob = at_check(home, CLOSE[:1])
    ann.pick("end")
    assert (on_disk(ann).result, ann.question.waits_for, bool(bob.cue), ann.cue) == (None, ("Bob", "Cy"), True, "")
    bob.type("35", "300")
    bob.pick("album", "yes")
    assert (ann.question.waits_for, bob.question.waits_for) == (("Cy",), ("Cy",))
    ann.act_for("Cy")
    ann.pick("unknown")
    standings = [(each.name, each.categories.get("awesome")) for each in on_disk(ann).result.standings]
    assert (standings, set(places(*everyone))) == ([("Bob", 35), ("Ann", 30), ("Cy", None)], {"signing"})


@pytest.mark.parametrize("seat", [None, WHOLE_TABLE])
def test_the_laptop_and_the_whole_table_ask_too(home, seat):
    laptop, *phones = gathered(home, [seat] if seat else [], "hair", CLOSE[:1], "check", players=TRIO[:2])
    person = phones[0] if phones else laptop
    person.do("end_round")
    person.type("12", "0")
    assert on_disk(person).result is None
    person.pick("yes")
    assert on_disk(person).result.standings[1].categories == {"requirements": 0, "awesome": 12, "fans": 0}


def test_a_figure_that_could_decide_cannot_be_left_out(home):
    _, ann, bob = at_check(home, [CY, "Bob: set fans 275; set album yes"])
    ann.pick("end")
    assert (ann.question.waits_for, [each.id for each in bob.question.choices]) == (("Bob",), ["play_on"])


def test_figures_from_an_earlier_round_are_confirmed_by_their_band(home):
    _, ann, bob = at_check(home, [CY, "Bob: set awesome 3; set fans 25", "next", CLOSE[0], CY])
    ann.pick("end")
    bob.write(AWESOME, 2, "+")
    assert (on_disk(ann).result, ann.question.waits_for) == (None, ("Bob",))
    bob.pick("yes")
    assert on_disk(ann).result.standings[2].total == 4


ROUND_TWO = ["Ann: set awesome 20; set fans 200", "Bob: set awesome 35; set fans 225", CY, "next", CLOSE[0], CY]


def test_a_rival_who_is_halfway_through_its_entries_is_asked_before_the_signing(home):
    _, ann, bob = at_check(home, ROUND_TWO)
    bob.write(FANS, 2, "+")
    ann.pick("end")
    assert (on_disk(ann).result, ann.question.waits_for) == (None, ("Bob",))
    bob.write(ALBUM, 2, "yes")
    bob.pick("yes")
    assert on_disk(ann).result.winners == ("Bob",)


@pytest.mark.parametrize(
    "bob", ["set awesome 12", "reward awesome", "set awesome 35; set fans 250; set album no; set kickass no"]
)
def test_a_rival_who_cannot_matter_or_has_entered_everything_is_not_asked(home, bob):
    _, ann, _ = at_check(home, [*ROUND_TWO, f"Bob: {bob}", "Ann: set groupies 4"])
    ann.pick("end")
    assert on_disk(ann).result.winners == ("Ann",)


def test_the_question_about_a_bands_figures_leads_to_its_knobs(home):
    _, ann, bob = at_check(home, ROUND_TWO)
    ann.pick("end")
    bob.pick("awesome")
    bob.type("38")
    bob.pick("fans")
    bob.type("275")
    bob.pick("album", "yes")
    assert on_disk(ann).result.standings[0].categories == {"requirements": 3, "awesome": 38, "fans": 275}


def test_the_end_of_a_round_can_be_called_off(home):
    _, ann, bob = at_check(home, CLOSE[:1])
    ann.pick("end")
    bob.reply(Picked("play_on"))
    assert (ann.question.topic, on_disk(ann).passed, on_disk(ann).result) == ("done", (), None)


def test_each_band_counts_and_cashes_its_groupies_on_its_own_phone(home):
    everyone = _, ann, bob = at_check(home, [*CLOSE, CY])
    ann.pick("end")
    bob.pick("yes")
    at_once((ann, Typed("0")), (bob, Typed("1")))
    assert (ann.question.waits_for, bob.ids[0]) == (("Bob",), "cash Bob 1")
    bob.pick("cash Bob 1")
    assert on_disk(ann).result.winners == ("Bob",)  # level at 30 Awesome, and ahead on Fans
    assert set(places(*everyone)) == {"signing"}


def test_a_second_end_of_a_round_is_told_and_asked_about(home):
    laptop, ann, bob = at_check(home)
    assert not bob.said
    ann.pick("end")
    assert all("1" in person.said for person in (laptop, ann, bob))
    bob.pick("end")
    assert on_disk(bob).lines == ("next",)
    bob.pick("no", "end", "yes")
    bob.write(AWESOME, 2, "+")
    ann.pick("end")
    assert on_disk(bob).view()["round"] == 4


def test_only_a_phase_that_another_device_has_just_begun_is_asked_about(home):
    _, ann, bob = at_check(home, ["phase dice"])
    assert not bob.said
    ann.reply(Picked("on"))
    bob.reply(Picked("on"))
    assert (on_disk(ann).view()["round_phase"], "Drama" in bob.said) == ("drama", True)
    ann.reply(Picked("on"))
    assert (on_disk(ann).view()["round_phase"], bob.question.is_in_form) == ("flyers", False)


def test_every_step_of_two_devices_counts(home):
    laptop, ann, other = gathered(home, ["Ann", WHOLE_TABLE], "hair", depth="check", players=TRIO)
    for _ in range(5):
        at_once((ann, Written(AWESOME, 1, "+")), (other, Written(AWESOME, 1, "+")), (laptop, Picked("more")))
    at_once((ann, Written(AWESOME, 1, "-")), (laptop, Typed("+2")), (other, Written(FANS, 1, "-")))
    assert (laptop.figures("awesome")[0], laptop.figures("fans")[0], other.said) == (16, 0, "")


def test_undo_takes_back_one_step_of_several_devices(home):
    laptop, ann, other = gathered(home, ["Ann", "Ann"], "hair", ["Ann: set awesome 20"], "check", players=TRIO)
    for person in (ann, ann, other):
        person.write(AWESOME, 1, "+")
    for person, left in ((ann, 22), (other, 21), (ann, 20)):
        person.do("undo")
        person.pick("yes")
        assert laptop.figures("awesome")[0] == left


def test_undo_of_a_step_leaves_a_figure_that_was_given_since(home):
    laptop, ann, other = gathered(home, ["Ann", "Ann"], "hair", ["Ann: set awesome 20"], "check", players=TRIO)
    ann.write(AWESOME, 1, "+")
    other.write(AWESOME, 1, "27")
    ann.do("undo")
    ann.pick("yes")
    assert laptop.figures("awesome")[0] == 27


@pytest.mark.parametrize("row", [ALBUM, KICK_ASS])
def test_two_taps_on_the_same_page_turn_a_switch_once(home, row):
    laptop, ann, _ = at_check(home)
    at_once((ann, Written(row, 1, "yes")), (laptop, Pointed(row, 1, is_tap=True)))
    assert (len(on_disk(ann).lines), ann.page.board.dials[0][row].value) == (1, True)
    assert not laptop.question.is_in_form


def test_a_tap_that_reverses_another_devices_is_asked_about(home):
    laptop, ann, other = gathered(home, ["Ann", "Ann"], "hair", depth="check", players=TRIO)
    assert not other.said
    ann.write(ALBUM, 1, "yes")
    other.write(ALBUM, 1, "no")  # its page changed under the finger
    other.pick("no")
    assert (laptop.figures("album")[0], other.question.topic) == (True, "done")
    other.write(ALBUM, 1, "no")
    other.pick("yes")
    assert laptop.figures("album")[0] is False
    other.write(ALBUM, 1, "yes")
    assert laptop.figures("album")[0] is True


def test_a_step_counts_from_a_figure_that_another_program_saves_at_the_last_moment(home, monkeypatch):
    _, ann, _ = at_check(home)
    change = ann.file.change

    def overtaken(operation):
        monkeypatch.setattr(ann.file, "change", change)
        GameFile(ann.file.path, home).change(lambda game: game.enter(["Ann: set awesome 7"]))
        return change(operation)

    monkeypatch.setattr(ann.file, "change", overtaken)
    ann.write(AWESOME, 1, "+")
    assert ann.figures("awesome")[0] == 8


def test_a_second_look_at_the_result_takes_nobody_along(home):
    _, ann, bob = at_check(home, [CLOSE[0], "next"])
    for person in (ann, bob):
        person.pick("correct")
    ann.pick("end")
    assert places(ann, bob) == ["signing", "check"]


def test_a_stepper_that_is_tapped_during_a_question_says_why_it_does_nothing(home):
    _, axl = gathered(home, ["Axl"], "hair", depth="check")
    axl.pick("cash")
    axl.write(0, 1, "5")
    assert (bool(axl.said), axl.question.step, on_disk(axl).lines) == (True, "cash", ())


def test_a_reward_is_paid_once_when_another_phone_undoes_the_flyers_phase_and_goes_on_again(home):
    lines = ["Axl: band 4 4 4", "Lita: band 4 4 4", "set flyers.1 Lita", "set phase drama"]
    _, axl, lita = gathered(home, ["Axl", "Lita"], "hair", lines, players=("Axl", "Lita"))
    axl.pick("next")
    lita.pick("fans:25")
    axl.do("undo")
    axl.pick("yes", "next")
    books = on_disk(lita).view()
    assert (books["phase"], books["owed"], books["flagged"], lita.figures("fans")) == ("flyers", [], [], [0, 25])
