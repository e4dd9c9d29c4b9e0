"""The scorepad asks about what is missing or impossible before it names a winner."""

import pytest

from companion.conversation.page import Picked
from companion.conversation.phone import WATCH, WHOLE_TABLE
from tests.conversation.person import Person
from tests.conversation.phones import at_scorepad, columns, on_disk
from tests.conversation.saved_games import FEST, saved

SPARSE = ["Ann: score tracks 7; score money 20", *columns(Bob=5, Cy=3)]
TIED = ["worth metal 1", *columns(Ann=2, Bob=5, Cy=3), "Ann: score lineup.metal 3x"]
VENUE, MONEY, TIE = 7, 10, 11
ANN, BOB = 2, 3


@pytest.mark.parametrize("seats", [[], [WHOLE_TABLE], ["Bob"]])
def test_empty_cells_are_asked_about_before_a_winner_is_saved(home, seats):
    *_, person = at_scorepad(home, seats, SPARSE)
    assert [each.is_finished for each in person.page.board.progress] == [False, True, True]
    person.do("scores")
    person.press("n")
    assert (person.place, on_disk(person).result) == ("scorepad", None)
    person.do("scores")
    person.press("y")
    assert on_disk(person).result.standings[0][:3] == ("Ann", 1, 7 + 4)
    assert "Ann: score venue 0" in on_disk(person).lines


def test_past_the_last_cell_one_answer_books_the_zeros_and_enter_books_nothing(home):
    (laptop,) = at_scorepad(home, [], SPARSE)
    laptop.point(MONEY, BOB + 1)
    laptop.accept()
    laptop.accept()
    assert (laptop.page.board.grid.cursor, len(laptop.game.lines)) == ((0, ANN), 24)
    laptop.point(MONEY, BOB + 1)
    laptop.accept()
    laptop.pick("zeros")
    assert on_disk(laptop).result.winners == ("Ann",)


def test_a_cell_that_is_filled_during_the_question_is_not_made_0(home):
    laptop, ann = at_scorepad(home, ["Ann"], SPARSE)
    laptop.pick("winner")
    ann.write(VENUE, ANN, "9")
    laptop.press("y")
    assert on_disk(ann).result.standings[0].total == 7 + 4 + 9


def test_a_cell_that_is_cleared_during_the_tie_break_is_asked_about(home):
    laptop, cy = at_scorepad(home, ["Cy"], TIED)
    laptop.pick("winner")
    laptop.type("3")
    cy.write(VENUE, BOB + 1, "-")
    laptop.type("2")
    assert (laptop.place, on_disk(cy).result) == ("scorepad", None)
    laptop.press("y")
    assert on_disk(cy).result.winners == ("Ann",)


def test_a_whole_game_that_lacks_objectives_is_asked_about_once(home):
    person = Person.alone(home, saved(home, "fest", [line for line in FEST if "b2" not in line]))
    person.device.show("scorepad", person.device.session.games.share(person.file))
    person.pick("winner")
    assert on_disk(person).result is None
    person.press("y")
    person.pick("genre")
    assert on_disk(person).result.winners == ("Simone",)


def test_figures_that_conflict_are_scored_only_if_the_table_says_so(home):
    (laptop,) = at_scorepad(home, [], ["worth metal 3", *columns(Ann=2, Bob=5, Cy=3), "Ann: score lineup.metal 4"])
    laptop.pick("winner", "no")
    assert on_disk(laptop).result is None
    laptop.pick("winner", "yes")
    assert (on_disk(laptop).lines[-1], on_disk(laptop).result.winners) == ("! finish", ("Ann",))


@pytest.mark.parametrize("seats", [[], ["Ann"]])
def test_an_impossible_figure_is_refused_and_can_be_forced(home, seats):
    *_, person = at_scorepad(home, seats)
    person.point(MONEY, ANN)
    person.type("75")
    assert on_disk(person).lines == ()
    person.pick("force")
    assert on_disk(person).lines == ("! Ann: score money 75",)


def test_a_paste_with_an_impossible_figure_books_nothing(home):
    (laptop,) = at_scorepad(home, [])
    laptop.paste("Venue\t1\t2\t3\nMoney\t10\t75\t5")
    assert (on_disk(laptop).lines, "75" in laptop.said) == ((), True)


def test_a_tie_break_takes_no_fewer_artists_than_score_and_its_answers_can_be_corrected(home):
    (laptop,) = at_scorepad(home, [], TIED)
    laptop.pick("winner")
    laptop.type("1")
    assert not on_disk(laptop).table.state.pad.get((0, "artists"))
    laptop.type("3", "4")
    laptop.pick("skip", "correct")
    assert on_disk(laptop).result.winners == ("Bob",)
    assert [cell and cell.figure for cell in laptop.page.board.grid.rows[TIE].cells] == [None, "3", "4", None]
    laptop.point(TIE, BOB)
    laptop.type("2")
    assert on_disk(laptop).result.winners == ("Ann",)


def test_the_money_for_a_tie_break_must_give_the_points_on_the_pad(home):
    facts = [f"{name}: score {fact} 1" for name in ("Ann", "Bob") for fact in ("artists", "attendance", "amenities")]
    facts += ["Ann: score completed 0; score money 4vp", "Bob: score completed 0; score money 21"]
    (laptop,) = at_scorepad(home, [], [*columns(Ann=5, Bob=5, Cy=3), *facts])
    laptop.pick("winner")
    laptop.type("4", "25", "24")
    assert on_disk(laptop).result[:2] == (("Ann",), "money")
    assert on_disk(laptop).lines[-2:] == ("Ann: score money 24", "finish")


def test_a_whole_game_with_a_new_tie_or_an_empty_count_goes_back_to_its_checklist(home):
    person = Person.alone(home, saved(home, "fest", [*FEST, "finish", "Tarja: count b2 -"]))
    person.pick("yes")
    person.type("1")
    assert on_disk(person).result.winners == ("Simone",)


@pytest.mark.parametrize(("answer", "venue"), [("keep", "5"), ("replace", "4"), ("add", "9")])
def test_of_two_devices_at_one_cell_the_second_is_asked(home, answer, venue):
    _, ann, tablet = at_scorepad(home, ["Ann", WHOLE_TABLE])
    for person in (ann, tablet):
        person.point(VENUE, ANN)
        assert person.question.figure.now is None
    ann.type("5")
    tablet.type("4")
    tablet.pick(answer)
    assert on_disk(ann).table.state.pad == {(0, "venue"): venue}


def test_a_figure_that_only_repeats_the_books_is_not_written_over_them(home):
    person = Person.alone(home, saved(home, "fest", FEST))
    person.pick("yes", "yes", "to_scorepad")
    person.point(VENUE + 2, ANN)
    person.type("8")
    assert (person.game.table.state.pad, person.page.board.grid.cursor) == ({}, (VENUE + 2, BOB))


def test_the_only_card_that_can_be_claimed_is_named_before_it_is_booked(home):
    person = Person.alone(home, saved(home, "fest", ["objective a1 speed 8,5"]))
    person.pick("Janis: claim")
    assert person.game.view()["objectives"] == {"a1": ["Janis"]}


def test_the_stars_of_an_artist_for_any_slot_are_asked_for(home):
    person = Person.alone(home, saved(home, "fest", ["gain book:any-slot"]))
    person.pick("book free using=book:any-slot", "punk")
    person.press("0")
    assert person.ids[:3] == ["1", "2", "3"]


def test_a_player_with_empty_cells_is_called_back_from_the_log(home):
    _, ann, bob = at_scorepad(home, ["Ann", "Bob"], SPARSE)
    for person in (ann, bob):
        person.do("log")
    assert (bool(ann.cue), bool(bob.cue)) == (True, False)


def test_the_watch_screen_gets_no_total_by_any_reply(home):
    laptop, screen = at_scorepad(home, [WATCH], SPARSE)
    laptop.pick("totals")
    for reply in ("totals", "winner", "scores", "zeros"):
        screen.reply(Picked(reply))
        assert (screen.place, screen.page.board.totals, "11" in screen.reads) == ("scorepad", (), False)


def test_tracks_above_the_printed_row_are_refused_and_can_be_forced(home):
    file = saved(home, "fest", depth="scorepad", empty_box=True)
    file.answer(file.game.box.schema.parse_answer("tracks.ticket.vp", "0 2 4 7 10 14 18 24"))
    person = Person.alone(home, file)
    person.point(5, 2)
    person.type("31")
    assert ("24" in person.said, person.game.lines) == (True, ())
    person.pick("force")
    assert person.game.lines == ("! Janis: score tracks 31",)
