"""Fest Season's scoring on phones: columns at the same time, hidden totals, tie-breaks and the reveal."""

import pytest

from companion.conversation.page import Picked, Typed
from companion.conversation.phone import WATCH, WHOLE_TABLE
from companion.conversation.session import Session
from companion.forms.steps import Takes
from companion.store.games import GameFile
from tests.conversation.person import Person
from tests.conversation.phones import at_once, at_scorepad, columns, gathered, joining, on_disk, places, steps, to_share
from tests.conversation.reading import grid_of, is_error, latest_games, shows_last_move
from tests.conversation.saved_games import FEST, saved
from tests.fest.facts import mentions
from tests.playlog.figures import first_table, outcomes, rows_of

CLEAR, TIED = columns(Ann=7, Bob=5, Cy=3), columns(Ann=5, Bob=5, Cy=3)
TRACKS, VENUE, MONEY = 5, 7, 10
ANN, BOB = 2, 3


def totals(person):
    return {column.name: sum(column.points) for column in person.page.board.columns}


def awaited(person):
    """Return the players for whose tie-break the page waits."""
    assert person.question.topic == "tie"
    return [name for name in person.page.players if mentions(person.question.prompt, name)]


def test_columns_are_filled_at_the_same_time_with_sums_and_negative_figures(home):
    laptop, ann, bob = at_scorepad(home, ["Ann", "Bob"], columns(Cy=1))
    ann.type("3")
    bob.pick("next")
    at_once((ann, Typed("2")), (bob, Typed("1")))
    for _ in range(4):
        at_once((ann, Picked("next")), (bob, Picked("next")))
        at_once((ann, Picked("next")), (bob, Picked("next")))
    for anns, bobs in [("10", "4"), ("8+5", "0"), ("1+3", "2"), ("0", "0"), ("-2", "7+1-2")]:
        at_once((ann, Typed(anns)), (bob, Typed(bobs)))
    ann.type("12")
    assert ann.question.waits_for == ("Bob",)
    bob.type("4")
    ann.pick("winner", "skip")
    assert totals(laptop) == {"Ann": 6 + 10 + 13 + 4 - 2 + 2, "Bob": 3 + 4 + 2 + 6, "Cy": 1}


def test_a_phone_writes_in_no_other_players_column(home):
    _, ann = at_scorepad(home, ["Ann"])
    ann.write(TRACKS, BOB, "9")
    ann.write(TRACKS, ANN, "8")
    assert on_disk(ann).lines == ("Ann: score tracks 8",)


def test_a_column_that_is_begun_at_the_bottom_is_not_done(home):
    laptop, ann = at_scorepad(home, ["Ann"], columns(Bob=1, Cy=2))
    ann.touch(MONEY, ANN)
    ann.type("5")
    assert (ann.question.topic, grid_of(ann.page).cursor) == ("cell", (0, 1))
    laptop.pick("winner")
    assert laptop.question.step == "blanks" and mentions(laptop.question.detail[0], "Ann", "Metal")
    laptop.pick("no")
    assert on_disk(ann).result is None


def test_an_end_objective_reopens_every_column(home):
    laptop, ann, tablet = at_scorepad(home, ["Ann", WHOLE_TABLE], CLEAR)
    laptop.pick("objective")
    laptop.type("9 6 3")
    assert [person.question.field for person in (ann, tablet)] == ["count", "count"]
    ann.type("2")
    assert ann.question.waits_for == ("Bob", "Cy")


def test_no_page_or_message_gives_a_total_before_the_reveal(home, snapshot):
    laptop, ann, bob, screen = at_scorepad(home, ["Ann", "Bob", WATCH], columns(Ann=40, Bob=5, Cy=3))
    ann.write(VENUE, ANN, "7")
    bob.write(VENUE, BOB, "1")
    assert shows_last_move(laptop, by="Bob")
    ann.do("undo")
    told = [ann.reads]
    ann.pick("yes")
    told += [ann.reads, laptop.reads]
    bob.do("undo")
    told += [bob.reads]
    assert all("venue" in text and "total" not in text and "47" not in text for text in told)
    assert [person.page.board.totals for person in (laptop, ann, screen)] == [(), (), ()]
    assert not to_share(ann)
    laptop.do("recap")
    assert laptop.place == "scorepad" and laptop.said == snapshot


def test_totals_that_one_device_asks_for_stay_hidden_on_the_others(home):
    laptop, ann, bob, screen = at_scorepad(home, ["Ann", "Bob", WATCH], columns(Ann=40, Bob=5, Cy=3))
    ann.pick("totals")
    assert [total.points for total in ann.page.board.totals] == [40, 5, 3]
    assert [person.page.board.totals for person in (laptop, bob, screen)] == [(), (), ()]


def test_a_whole_game_ends_through_the_checklist_and_nothing_names_the_winner_first(home):
    everyone = laptop, janis, simone, tarja = gathered(home, ["Janis", "Simone", "Tarja"], "fest", FEST[:-7])
    janis.do("scores")
    assert janis.place == "scores"
    laptop.type("; ".join(FEST[-7:]))
    laptop.do("scores")
    assert places(laptop, janis) == ["table", "table"]
    assert janis.cue and "page" not in to_share(janis)
    simone.do("home")
    assert "being scored" in latest_games(simone)[0]
    simone.do("to_play")
    laptop.do("history")
    (row,) = rows_of(first_table(laptop.page))
    assert row[-1].endswith("being scored · Janis, Simone, Tarja")
    laptop.back()
    for person in (simone, janis):
        while not person.question.waits_for:
            person.pick("yes")
    assert janis.question.waits_for == ("Tarja",)
    tarja.pick("yes", "yes", "to_scorepad")
    assert set(places(*everyone)) == {"scorepad"}
    assert not any("@" in row.cells[1].facts for row in janis.page.board.grid.rows)
    janis.pick("winner")
    while janis.place == "scorepad":  # the table's reading of a clash
        janis.press(janis.question.choices[0].shortcut)
    assert set(places(*everyone)) == {"scores"}
    assert on_disk(janis).lines[-1] == "finish"


def test_undoing_the_last_turn_does_not_tell_who_had_won(home):
    laptop, janis = gathered(home, ["Janis"], "fest", FEST[:-6])
    laptop.do("undo")
    assert "money" in laptop.said
    assert not any(word in laptop.said + janis.said for word in ("Winner", "total", "place"))


def test_the_tied_answer_on_their_own_phones_round_after_round_and_at_once(home):
    everyone = laptop, ann, bob, cy = at_scorepad(home, ["Ann", "Bob", "Cy"], TIED)
    cy.pick("winner")
    assert steps(ann, bob) == ["tie Ann artists", "tie Bob artists"]
    assert awaited(cy) == ["Ann", "Bob"]
    ann.type("4")
    assert awaited(ann) == ["Bob"]
    bob.type("4")
    assert steps(ann, bob) == ["tie Ann attendance", "tie Bob attendance"]
    at_once((ann, Typed("2")), (bob, Typed("3")))
    assert set(places(*everyone)) == {"scores"}
    assert on_disk(laptop).result[:2] == (("Bob",), "attendance")


@pytest.mark.parametrize("bob_is", ["without a phone", "asleep"])
def test_whoever_wants_the_winner_answers_for_a_tied_player_who_cannot(home, bob_is):
    laptop, ann, bob = at_scorepad(home, ["Ann", "Bob"], TIED)
    if bob_is == "asleep":
        bob.device.is_awake = False
    else:
        bob.device.close()
    laptop.pick("winner")
    assert steps(laptop, ann) == ["tie Bob artists", "tie Ann artists"]
    laptop.type("3")
    ann.type("4")
    assert (laptop.place, on_disk(ann).result.winners) == ("scores", ("Ann",))


@pytest.mark.parametrize("page", ["rules", "log", "home"])
@pytest.mark.parametrize("leaves_first", [True, False])
def test_a_tied_player_on_another_page_is_called_and_nobody_is_asked_in_their_place(home, page, leaves_first):
    _, ann, bob, cy = at_scorepad(home, ["Ann", "Bob", "Cy"], TIED)
    if leaves_first:
        bob.do(page)
    cy.pick("winner")
    if not leaves_first:
        bob.do("rules")
    ann.type("4")
    assert awaited(ann) == awaited(cy) == ["Bob"]
    assert (bob.place != "scorepad", bool(bob.cue)) == (True, True)
    bob.do("to_question")
    bob.type("5")
    assert (ann.place, on_disk(ann).result.winners) == ("scores", ("Bob",))


def test_the_call_goes_once_somebody_has_answered_for_the_player(home):
    _, ann, bob = at_scorepad(home, ["Ann", "Bob"], TIED)
    bob.do("rules")
    ann.pick("winner")
    ann.type("4")
    ann.pick("winner")
    ann.type("5")
    assert (bob.place, bob.cue) == ("scores", "")


@pytest.mark.parametrize("bob_is", ["asked something else", "entering for Cy"])
def test_a_tied_player_who_is_busy_at_the_scorepad_is_asked_there(home, bob_is):
    laptop, ann, bob = at_scorepad(home, ["Ann", "Bob"], TIED)
    if bob_is == "entering for Cy":
        bob.act_for("Cy")
    else:
        bob.pick("objective")
    laptop.pick("winner")
    assert awaited(laptop) == ["Ann", "Bob"]
    ann.type("4")
    bob.type("5")
    assert (bob.place, on_disk(ann).result.winners) == ("scores", ("Bob",))


def test_a_tied_player_who_has_gone_back_to_the_tracker_is_asked_too(home):
    _, ann, bob = gathered(home, ["Ann", "Bob"], "fest", TIED, "faders", players=("Ann", "Bob", "Cy"))
    bob.back()
    assert bob.place == "tracker"
    ann.pick("winner")
    assert steps(ann, bob) == ["tie Ann artists", "tie Bob artists"]


def test_a_tied_player_who_does_not_answer_can_be_answered_for(home):
    _, ann, bob = at_scorepad(home, ["Ann", "Bob"], TIED)
    ann.pick("winner")
    ann.type("3")
    ann.pick("winner")
    ann.type("4")
    assert (bob.place, on_disk(bob).result.winners) == ("scores", ("Bob",))


def test_nobody_waits_for_a_tied_player_who_has_backed_out(home):
    laptop, ann, bob = at_scorepad(home, ["Ann", "Bob"], TIED)
    laptop.pick("winner")
    bob.back()
    ann.device.close()
    assert bob.question.topic == laptop.question.topic == "done"


def test_the_reveal_keeps_one_pace_however_many_beat_time(home):
    laptop, ann, bob = at_scorepad(home, ["Ann", "Bob"], CLEAR)
    ann.pick("winner")
    phones, shown = [ann, bob], []
    for beat in range(7):
        laptop.do("reveal_next")
        for phone in phones:
            phone.device.beat()
        if beat == 2:
            phones = [phone for phone in phones if phone is not bob] + [joining(laptop, WATCH)]
            bob.device.close()
        shown.append({len(person.page.board.columns[0].points) for person in (laptop, *phones)})
        assert not (ann.page.board.winners or to_share(ann))
    assert shown == [{count} for count in range(1, 8)]
    for phone in phones:
        phone.device.beat()
    assert laptop.page.board.winners == ann.page.board.winners == ("Ann",)
    assert "plays" in to_share(ann)


def test_a_laptop_that_stays_behind_shows_no_total_until_the_reveal_is_over(home):
    laptop, ann = at_scorepad(home, ["Ann"], CLEAR)
    laptop.device.is_being_typed_on = lambda: True
    ann.pick("winner")
    assert laptop.page.board.totals == ()
    ann.pick("skip")
    assert [total.points for total in laptop.page.board.totals] == [7, 5, 3]


def test_a_correction_afterwards_is_revealed_again_to_all(home):
    everyone = laptop, ann, bob, screen = at_scorepad(home, ["Ann", "Bob", WATCH], [*CLEAR, "finish"])
    bob.pick("correct")
    bob.write(VENUE, BOB, "2")
    assert places(ann, screen) == ["scorepad", "scorepad"]  # level on 7
    bob.write(VENUE, BOB, "3")
    bob.pick("winner")
    assert {person.question.topic for person in everyone} == {"revealing"}
    ann.pick("skip")
    assert totals(laptop) == {"Bob": 8, "Ann": 7, "Cy": 3}


def test_a_genres_vp_that_someone_has_given_is_not_changed_unasked(home):
    _, ann, bob = at_scorepad(home, ["Ann", "Bob"])
    assert bob.question.figure.now is None
    ann.type("4")
    bob.touch(0, 1)
    bob.type("3")
    assert bob.question.step == "change worth" and mentions(bob.question.prompt, 4, 3)
    bob.pick("no")
    bob.type("4")
    assert on_disk(bob).table.state.worth == {"metal": 4}
    assert grid_of(bob.page).cursor == (0, BOB)


def test_a_tablet_is_passed_on_once_for_each_column(home):
    _, tablet = at_scorepad(home, [WHOLE_TABLE])
    while tablet.question.figure:
        tablet.type("2")
    writers = [line.partition(":")[0] for line in on_disk(tablet).lines if not line.startswith("worth")]
    assert writers == ["Ann"] * 11 + ["Bob"] * 11 + ["Cy"] * 11


@pytest.mark.parametrize(
    ("line", "typed", "mended"),
    [
        ("score tracks 4", "7", "score tracks 7"),
        ("score money 12", "31", "score money 31"),
        ("score stages 2", "7+1-2", "score stages 7+1-2"),
        ("score lineup.metal 2x", "3", "score lineup.metal 3x"),
        ("score lineup.punk 4", "6", "score lineup.punk 6"),
        ("score completed 1", "2", "score completed 2"),
    ],
)
def test_a_cell_is_mended_from_the_log_by_the_question_that_filled_it(home, line, typed, mended, snapshot):
    _, ann = at_scorepad(home, ["Ann"], ["worth metal 3", f"Ann: {line}"])
    ann.do("log")
    ann.pick("change", "field value")
    assert ann.question.takes is Takes.NUMBER and ann.question.prompt == snapshot
    ann.type(typed)
    ann.pick("enter")
    assert on_disk(ann).lines == ("worth metal 3", f"Ann: {mended}")


def test_a_number_that_is_picked_for_a_genre_counts_artists_as_a_typed_one_does(home):
    _, ann = at_scorepad(home, ["Ann"], ["worth metal 3", "Ann: score lineup.metal 2x"])
    ann.do("log")
    ann.pick("change", "field value")
    ann.type("1; finish")
    assert is_error(ann) and ann.page.draft.why == "refused"
    ann.pick("1", "enter")
    assert on_disk(ann).lines[-1] == "Ann: score lineup.metal 1x"


def test_the_lists_keep_the_winner_of_a_game_that_was_opened_by_a_relative_name(home, monkeypatch):
    path = saved(home, "fest", FEST).path
    monkeypatch.chdir(path.parent)
    laptop = Person(Session(home), GameFile(path.relative_to(path.parent), home))
    janis = joining(laptop, "Janis")
    janis.do("home")
    laptop.do("history")
    assert "being scored" in latest_games(janis)[0]
    assert outcomes(laptop.page) == ["being scored"]
