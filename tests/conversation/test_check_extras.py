"""The win check for a table that wants more: Volume and ratings, Songs, Shows, Flyer rewards and phases."""

from companion.conversation.page import Picked
from companion.hair.check_mode import PHASES
from tests.conversation.person import Person
from tests.conversation.phones import TRIO, at_once, gathered, on_disk
from tests.conversation.saved_games import saved

VOLUME = 7
AMP = "Ann: set volume 5; set ratings.rock 4; set ratings.songwriting 3"


def at_check(home, *lines):
    return Person.alone(home, saved(home, "hair", lines, "check", TRIO, empty_box=True))


def on_phones(home, *lines):
    return gathered(home, ["Ann", "Bob"], "hair", lines, "check", players=TRIO, empty_box=True)


def rows(person):
    return [row.label for row in person.page.board.grid.rows]


def test_one_choice_shows_the_rows_and_they_stay_with_the_game_once_one_is_set(home):
    person = at_check(home)
    assert (len(rows(person)), "song" in person.ids) == (7, False)
    person.pick("extras")
    assert (rows(person)[7:], person.game.lines) == (["Volume", "ROCK", "HOTNESS", "SONGWRITING"], ())
    person.point(VOLUME, 1)
    person.type("2", "4", "0", "7")
    assert ("6" in person.said, person.page.board.grid.cursor) == (True, (VOLUME + 3, 1))
    person.type("3")
    assert person.page.board.grid.cursor == (VOLUME, 2)
    assert person.figures("ratings")[0] == {"rock": 4, "hotness": 0, "songwriting": 3}
    again = Person.alone(home, person.file)
    assert [cell.figure for cell in again.page.board.grid.rows[VOLUME].cells] == ["2", "2?", "2?"]


def test_hiding_the_rows_leaves_no_cursor_to_write_in_another(home):
    person = at_check(home, AMP)
    person.point(VOLUME, 1)
    person.pick("extras")
    person.type("9")
    assert (len(rows(person)), bool(person.said), len(person.game.lines)) == (7, True, 3)


def test_a_song_asks_only_for_what_is_unknown_and_one_key_books_it(home):
    person = at_check(home, AMP)
    person.pick("song", "Ann", "4", "yes")
    results = [(option.id, option.value["spend"]) for option in person.step.options[:3]]
    assert results == [("b-side", 0), ("rockin", 2), ("hit", 8)]
    person.press("2")
    assert person.game.lines[-1] == "Ann: write 4 first spend=2"
    person.pick("song", "Bob", "6", "no", "5")
    person.type("2")
    person.pick("hit")
    assert (person.figures("awesome"), person.figures("volume")[:2]) == ([2, 4, 0], [3, 0])
    person.do("undo")
    assert person.figures("given")[1] == []


def test_a_result_that_is_too_dear_asks_what_the_knob_shows(home):
    person = at_check(home, AMP)
    person.pick("song", "Ann", "4", "yes", "hit")
    assert person.question.step == "volume"
    person.type("9")
    person.pick("hit")
    assert (person.figures("awesome")[0], person.figures("volume")[0]) == (4, 1)


def test_gear_and_a_search_count_before_the_song_is_booked(home):
    person = at_check(home, AMP)
    person.pick("song", "Ann", "5", "no", "bonus", "4", "search", "hit")
    assert (person.figures("awesome")[0], person.figures("volume")[0]) == (4, 3)


def test_the_rulebooks_show_needs_no_question_about_the_box(home):
    _, ann, _ = on_phones(home, AMP)
    ann.pick("show", "spacewood", "6", "no", "2", "0", "kicked-ass")
    assert [ann.figures(name)[0] for name in ("awesome", "fans", "volume", "kickass")] == [5, 25, 1, True]


def test_a_card_that_the_box_lacks_in_part_is_asked_for_before_the_die(home):
    person = at_check(home, AMP)
    person.pick("show", "Ann", "bourbon-bar")
    person.pick("1", "rock", "enter")
    person.pick("4", "yes", "0", "1", "rocked")
    assert (person.figures("awesome")[0], person.figures("fans")[0]) == (1 + 2, 25)


def test_a_show_by_hand_refuses_odd_fans(home):
    person = at_check(home, AMP)
    person.pick("show", "Cy", "by_hand", "3", "kicked-ass", "yes", "4")
    person.type("30")
    assert ("25" in person.said, person.question.step) == (True, "fans")
    person.type("50")
    person.pick("kicked-ass")
    assert [person.figures(name)[2] for name in ("awesome", "fans", "kickass")] == [5, 50, True]


def test_each_flyer_reward_is_one_key_until_every_location_has_paid(home):
    person = at_check(home, AMP)
    person.pick("rewards")
    person.press("1", "4", "4")
    assert (person.figures("awesome"), person.figures("fans")) == ([2, 0, 0], [0, 50, 0])
    person.pick("rewards")
    assert (person.question.is_in_form, bool(person.said)) == (False, True)


def test_a_flyer_reward_is_not_carried_into_the_next_round(home):
    _, ann, bob = on_phones(home, AMP)
    ann.pick("rewards")
    assert ann.ids == ["Ann awesome", "Ann fans", "done"]
    bob.pick("end")
    assert (ann.question.is_in_form, bool(ann.said), ann.game.lines[-1]) == (False, True, "next")


def test_the_phases_go_round_with_their_chores(home):
    person = at_check(home, AMP)
    person.pick("phases", "dice", "on", "on", "on")
    assert person.page.board.phases.chores == PHASES["reset"].chores
    person.pick("on")
    assert (person.game.view()["round"], person.page.board.phases.at) == (2, 0)
    person.do("undo")
    assert f"{PHASES['dice'].title} → {PHASES['reset'].title}" in person.said
    person.pick("phases", "off")
    assert person.page.board.phases is None


def test_two_phones_go_on_by_one_phase(home):
    _, ann, bob = on_phones(home, "phase dice")
    at_once((ann, Picked("on")), (bob, Picked("on")))
    assert on_disk(ann).lines == ("phase dice", "phase drama")


def test_a_booked_song_is_mended_from_the_log(home):
    person = at_check(home, AMP, "Ann: write 4 first spend=2")
    person.do("log")
    person.pick("change", "field die 1", "enter")
    if person.question.is_in_form:
        person.press("y")
    assert person.figures("awesome")[0] == 0
