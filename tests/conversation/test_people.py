"""The People place, and the history's ways to a game's details and a rematch."""

import pytest

from companion.core.blocks import plain
from companion.core.setup_changes import rename
from companion.store.people_merge import carry_out, plan_merge, plan_undo
from tests.conversation.person import Person
from tests.conversation.phones import gathered
from tests.conversation.saved_games import FEST, PAIR, pad
from tests.conversation.test_details import at_row
from tests.playlog.figures import first_table, rows_of


@pytest.fixture
def person(home):
    for _ in range(2):
        pad(home, ["Ann: score tracks 5", "finish"]).change(lambda game: rename(game, "Ann", "Annika"))
    pad(home, ["Ann: score tracks 5", "finish"]).change(lambda game: rename(game, "Ann", "Anika"))
    return Person.alone(home)


def names(person):
    return [row[0] for row in person.page.blocks[0].rows]


def test_a_likely_slip_is_merged_after_a_look_at_its_games_and_undone(person):
    person.pick("people")
    table, note = person.page.blocks
    assert (table.rows[table.at][0], "Anika and Annika" in plain(note.words)) == ("Anika", True)
    person.accept()
    person.accept()
    assert ([row[2] for row in person.page.blocks[0].rows], person.ids) == (["Bob"], ["yes", "no"])
    assert person.question.default is None
    person.pick("yes")
    assert names(person) == ["Annika", "Bob"]
    person.pick("unmerge", "yes")
    assert names(person) == ["Anika", "Annika", "Bob"]


def test_going_back_from_the_preview_changes_nothing(person):
    person.pick("people", "merge", "Annika")
    person.back()
    assert names(person) == ["Anika", "Annika", "Bob"]


def test_two_who_met_are_refused(person):
    person.pick("people", "merge", "Bob")
    assert person.page.message[0].parts[0].tone == "bad"
    assert names(person) == ["Anika", "Annika", "Bob"]


def test_the_history_leads_to_a_games_details_and_shows_the_change(person):
    person.pick("history", "details")
    at_row(person, "Place")
    person.accept()
    person.type("The Cellar")
    person.pick("back")
    assert (person.place, "The Cellar" in rows_of(first_table(person.page))[0][-1]) == ("history", True)


def test_a_rematch_from_the_history_asks_who_starts(person):
    person.pick("history", "rematch")
    person.pick("Bob")
    assert person.game.setup.players[0] == "Bob"


def test_no_win_is_counted_before_the_reveal(home):
    laptop, _ = gathered(home, ["Janis"], "fest", FEST)
    laptop.do("home")
    laptop.pick("people")
    listing = laptop.page.blocks[0]
    assert listing.header[-3:] == ("Games", "Wins", "Not counted")
    assert [row[-3:] for row in listing.rows] == [("0", "0", "1")] * 3


def test_an_open_game_and_its_phones_follow_a_merge_and_its_undoing(home):
    laptop, ann = gathered(home, ["Ann"], "fest", ["Ann: score tracks 5"], "scorepad", players=PAIR, empty_box=True)
    carry_out(home, plan_merge(home, "Ann", "Annika"))
    laptop.device.poll()
    assert (laptop.page.players, ann.page.players, ann.device.holder) == (
        ("Annika", "Bob"),
        ("Annika", "Bob"),
        "Annika",
    )
    carry_out(home, plan_undo(home))
    laptop.device.poll()
    assert (laptop.page.players, ann.page.players, ann.device.holder) == (PAIR, PAIR, "Ann")
