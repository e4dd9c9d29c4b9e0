"""Fest Season's scoring on phones: columns at the same time, hidden totals, tie-breaks and the reveal."""

import pytest

from companion.conversation.page import Picked, Typed
from companion.conversation.phone import WATCH, WHOLE_TABLE
from companion.conversation.session import Session
from companion.forms.steps import Takes
from companion.store.games import GameFile
from tests.conversation.person import Person
from tests.conversation.phones import at_once, at_scorepad, columns, gathered, joining, on_disk, places, prompts
from tests.conversation.reading import latest_games
from tests.conversation.saved_games import FEST, saved
from tests.playlog.figures import first_table, outcomes, rows_of

CLEAR, TIED = columns(Ann=7, Bob=5, Cy=3), columns(Ann=5, Bob=5, Cy=3)
TRACKS, VENUE, MONEY = 5, 7, 10
ANN, BOB = 2, 3


def totals(person):
    return {column.name: sum(column.points) for column in person.page.board.columns}


def test_columns_are_filled_at_the_same_time_with_sums_and_negative_figures(home):
    laptop, ann, bob = at_scorepad(home, ["Ann", "Bob"], columns(Cy=1))
    ann.type("3")
    bob.pick("Next")
    at_once((ann, Typed("2")), (bob, Typed("1")))
    for _ in range(4):
        at_once((ann, Picked("next")), (bob, Picked("next")))
        at_once((ann, Picked("next")), (bob, Picked("next")))
    for anns, bobs in [("10", "4"), ("8+5", "0"), ("1+3", "2"), ("0", "0"), ("-2", "7+1-2")]:
        at_once((ann, Typed(anns)), (bob, Typed(bobs)))
    ann.type("12")
    assert ann.question.prompt == "Your column is done. Waiting for Bob"
    bob.type("4")
    ann.pick("Winner!", "Skip")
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
    assert ann.question.prompt.startswith("Metal: the VP")
    laptop.pick("Winner!")
    assert laptop.question.detail[0].startswith("Ann has no figure for Metal")
    laptop.pick("No")
    assert on_disk(ann).result is None


def test_an_end_objective_reopens_every_column(home):
    laptop, ann, tablet = at_scorepad(home, ["Ann", WHOLE_TABLE], CLEAR)
    laptop.pick("End objective")
    laptop.press("1")
    laptop.type("9 6 3")
    assert all("how many of what the card counts?" in prompt for prompt in prompts(ann, tablet))
    ann.type("2")
    assert ann.question.waits_for == ("Bob", "Cy")


def test_no_page_or_message_gives_a_total_before_the_reveal(home):
    laptop, ann, bob, screen = at_scorepad(home, ["Ann", "Bob", WATCH], columns(Ann=40, Bob=5, Cy=3))
    ann.write(VENUE, ANN, "7")
    bob.write(VENUE, BOB, "1")
    assert laptop.said.startswith("From Bob")
    ann.do("undo")
    told = [ann.reads]
    ann.pick("Yes")
    told += [ann.reads, laptop.reads]
    bob.do("undo")
    told += [bob.reads]
    assert all("venue on the scorepad" in text and "total" not in text and "47" not in text for text in told)
    assert [person.page.board.totals for person in (laptop, ann, screen)] == [(), (), ()]
    assert ann.device.downloads is None
    laptop.do("recap")
    assert (laptop.place, laptop.said) == ("scorepad", "The totals stay hidden until the reveal.")


def test_totals_that_one_device_asks_for_stay_hidden_on_the_others(home):
    laptop, ann, bob, screen = at_scorepad(home, ["Ann", "Bob", WATCH], columns(Ann=40, Bob=5, Cy=3))
    ann.pick("Show totals")
    assert [total.points for total in ann.page.board.totals] == [40, 5, 3]
    assert [person.page.board.totals for person in (laptop, bob, screen)] == [(), (), ()]


def test_a_whole_game_ends_through_the_checklist_and_nothing_names_the_winner_first(home):
    everyone = laptop, janis, simone, tarja = gathered(home, ["Janis", "Simone", "Tarja"], "fest", FEST[:-7])
    janis.do("scores")
    assert janis.place == "scores"
    laptop.type("; ".join(FEST[-7:]))
    laptop.do("scores")
    assert places(laptop, janis) == ["table", "table"]
    assert (janis.cue, janis.device.downloads) == ("Over to you", None)
    simone.do("home")
    assert "being scored" in latest_games(simone)[0]
    simone.back()
    laptop.do("history")
    (row,) = rows_of(first_table(laptop.page))
    assert row[-1].endswith("being scored · Janis, Simone, Tarja")
    laptop.back()
    for person in (simone, janis):
        while not person.question.waits_for:
            person.pick("Yes")
    assert janis.question.waits_for == ("Tarja",)
    tarja.pick("Yes", "Yes", "To the scorepad")
    assert set(places(*everyone)) == {"scorepad"}
    assert not any("@" in row.cells[1].facts for row in janis.page.board.grid.rows)
    janis.pick("Winner!")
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
    cy.pick("Winner!")
    assert prompts(ann, bob) == [f"Tie-break: {name}'s artists in the lineup?" for name in ("Ann", "Bob")]
    assert cy.question.prompt == "A tie for first place! Waiting for Ann and Bob"
    ann.type("4")
    assert ann.question.prompt == "A tie for first place! Waiting for Bob"
    bob.type("4")
    assert prompts(ann, bob) == ["Tie-break: Ann's attendance?", "Tie-break: Bob's attendance?"]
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
    laptop.pick("Winner!")
    assert [prompt.split("'")[0] for prompt in prompts(laptop, ann)] == ["Tie-break: Bob", "Tie-break: Ann"]
    laptop.type("3")
    ann.type("4")
    assert (laptop.place, on_disk(ann).result.winners) == ("scores", ("Ann",))


@pytest.mark.parametrize("page", ["rules", "log", "home"])
@pytest.mark.parametrize("leaves_first", [True, False])
def test_a_tied_player_on_another_page_is_called_and_nobody_is_asked_in_their_place(home, page, leaves_first):
    _, ann, bob, cy = at_scorepad(home, ["Ann", "Bob", "Cy"], TIED)
    if leaves_first:
        bob.do(page)
    cy.pick("Winner!")
    if not leaves_first:
        bob.do("rules")
    ann.type("4")
    assert prompts(ann, cy) == ["A tie for first place! Waiting for Bob"] * 2
    assert (bob.place != "scorepad", bob.cue) == (True, "Your tie-break")
    bob.do("to_question")
    bob.type("5")
    assert (ann.place, on_disk(ann).result.winners) == ("scores", ("Bob",))


def test_the_call_goes_once_somebody_has_answered_for_the_player(home):
    _, ann, bob = at_scorepad(home, ["Ann", "Bob"], TIED)
    bob.do("rules")
    ann.pick("Winner!")
    ann.type("4")
    ann.pick("Answer for them")
    ann.type("5")
    assert (bob.place, bob.cue) == ("scores", "")


@pytest.mark.parametrize("bob_is", ["asked something else", "entering for Cy"])
def test_a_tied_player_who_is_busy_at_the_scorepad_is_asked_there(home, bob_is):
    laptop, ann, bob = at_scorepad(home, ["Ann", "Bob"], TIED)
    if bob_is == "entering for Cy":
        bob.act_for("Cy")
    else:
        bob.pick("End objective")
    laptop.pick("Winner!")
    assert laptop.question.prompt == "A tie for first place! Waiting for Ann and Bob"
    ann.type("4")
    bob.type("5")
    assert (bob.place, on_disk(ann).result.winners) == ("scores", ("Bob",))


def test_a_tied_player_who_has_gone_back_to_the_tracker_is_asked_too(home):
    _, ann, bob = gathered(home, ["Ann", "Bob"], "fest", TIED, "faders", players=("Ann", "Bob", "Cy"))
    bob.back()
    assert bob.place == "tracker"
    ann.pick("Winner!")
    assert prompts(ann, bob) == [f"Tie-break: {name}'s artists in the lineup?" for name in ("Ann", "Bob")]


def test_a_tied_player_who_does_not_answer_can_be_answered_for(home):
    _, ann, bob = at_scorepad(home, ["Ann", "Bob"], TIED)
    ann.pick("Winner!")
    ann.type("3")
    ann.pick("Answer for them")
    ann.type("4")
    assert (bob.place, on_disk(bob).result.winners) == ("scores", ("Bob",))


def test_nobody_waits_for_a_tied_player_who_has_backed_out(home):
    laptop, ann, bob = at_scorepad(home, ["Ann", "Bob"], TIED)
    laptop.pick("Winner!")
    bob.back()
    ann.device.close()
    assert "Winner!" in bob.labels
    assert "Winner!" in laptop.labels


def test_the_reveal_keeps_one_pace_however_many_beat_time(home):
    laptop, ann, bob = at_scorepad(home, ["Ann", "Bob"], CLEAR)
    ann.pick("Winner!")
    phones, shown = [ann, bob], []
    for beat in range(7):
        laptop.do("reveal_next")
        for phone in phones:
            phone.device.beat()
        if beat == 2:
            phones = [phone for phone in phones if phone is not bob] + [joining(laptop, WATCH)]
            bob.device.close()
        shown.append({len(person.page.board.columns[0].points) for person in (laptop, *phones)})
        assert not (ann.page.board.winners or ann.device.downloads)
    assert shown == [{count} for count in range(1, 8)]
    for phone in phones:
        phone.device.beat()
    assert laptop.page.board.winners == ann.page.board.winners == ("Ann",)
    assert ann.device.downloads.bgstats_file()


def test_a_laptop_that_stays_behind_shows_no_total_until_the_reveal_is_over(home):
    laptop, ann = at_scorepad(home, ["Ann"], CLEAR)
    laptop.device.is_being_typed_on = lambda: True
    ann.pick("Winner!")
    assert laptop.page.board.totals == ()
    ann.pick("Skip")
    assert [total.points for total in laptop.page.board.totals] == [7, 5, 3]


def test_a_correction_afterwards_is_revealed_again_to_all(home):
    everyone = laptop, ann, bob, screen = at_scorepad(home, ["Ann", "Bob", WATCH], [*CLEAR, "finish"])
    bob.pick("Correct something")
    bob.write(VENUE, BOB, "2")
    assert places(ann, screen) == ["scorepad", "scorepad"]  # level on 7
    bob.write(VENUE, BOB, "3")
    bob.pick("Winner!")
    assert {person.question.topic for person in everyone} == {"revealing"}
    ann.pick("Skip")
    assert totals(laptop) == {"Bob": 8, "Ann": 7, "Cy": 3}


def test_a_genres_vp_that_someone_has_given_is_not_changed_unasked(home):
    _, ann, bob = at_scorepad(home, ["Ann", "Bob"])
    assert bob.question.figure.now is None
    ann.type("4")
    bob.type("3")
    assert bob.question.prompt == "It was given as 4 VP each. Make it 3 for everyone?"
    bob.pick("No, keep 4")
    bob.type("4")
    assert on_disk(bob).table.state.worth == {"metal": 4}
    assert "how many artists" in bob.question.prompt


def test_a_tablet_is_passed_on_once_for_each_column(home):
    _, tablet = at_scorepad(home, [WHOLE_TABLE])
    while tablet.question.figure:
        tablet.type("2")
    writers = [line.partition(":")[0] for line in on_disk(tablet).lines if not line.startswith("worth")]
    assert writers == ["Ann"] * 11 + ["Bob"] * 11 + ["Cy"] * 11


@pytest.mark.parametrize(
    ("line", "asked", "typed", "mended"),
    [
        ("score tracks 4", "tracks: the VP beside the lowest of the three tokens", "7", "score tracks 7"),
        ("score money 12", "money: the money left (not its VP)", "31", "score money 31"),
        ("score stages 2", "stages: the VP of the lineup boards", "7+1-2", "score stages 7+1-2"),
        ("score lineup.metal 2x", "Metal: how many artists score? (3 VP each)", "3", "score lineup.metal 3x"),
        ("score lineup.punk 4", "Punk: points", "6", "score lineup.punk 6"),
        ("score completed 1", "completed objectives: how many?", "2", "score completed 2"),
    ],
)
def test_a_cell_is_mended_from_the_log_by_the_question_that_filled_it(home, line, asked, typed, mended):
    _, ann = at_scorepad(home, ["Ann"], ["worth metal 3", f"Ann: {line}"])
    ann.do("log")
    ann.pick("Change", "value")
    assert (ann.question.prompt, ann.question.takes) == (f"Ann · {asked}", Takes.NUMBER)
    ann.type(typed)
    ann.pick("✓ Enter it", "Yes")
    assert on_disk(ann).lines == ("worth metal 3", f"Ann: {mended}")


def test_a_number_that_is_picked_for_a_genre_counts_artists_as_a_typed_one_does(home):
    _, ann = at_scorepad(home, ["Ann"], ["worth metal 3", "Ann: score lineup.metal 2x"])
    ann.do("log")
    ann.pick("Change", "value")
    ann.type("1; finish")
    assert "no ; # or =" in ann.said
    ann.pick("1", "✓ Enter it", "Yes")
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
