"""Fest Season's scorepad and its fader tracker."""

import pytest

from companion.fest.finishing import gaps
from companion.fest.rules import verdict
from tests.conversation.person import Person
from tests.conversation.reading import latest_games
from tests.conversation.saved_games import FEST, pad, saved
from tests.fest.facts import mentions


def totals(person):
    person.pick("totals")
    return [total.points for total in person.page.board.totals]


def test_the_scorepad_ranks_an_end_objective_and_warns(home):
    person = Person.alone(home, saved(home, "fest", depth="scorepad", empty_box=True))
    person.type("3", "10vp")
    (conflict,) = gaps(person.game.table).conflicts
    assert conflict in person.said
    person.pick("objective")
    person.type("9 6 3", "4", "4", "2")
    assert totals(person) == [19, 9, 6]


def test_a_cell_that_cannot_be_read_stays_and_undo_returns_to_its_cell(home):
    person = Person.alone(home, saved(home, "fest", depth="scorepad", empty_box=True))
    person.accept()
    person.type("four")
    assert ("four" in person.said, person.game.lines) == (True, ())
    person.type("4", "5")
    person.do("undo")
    person.type("6")
    assert totals(person) == [4, 6, 0]


def test_the_scorepad_asks_for_the_tables_that_its_totals_wait_for(home):
    file = saved(home, "fest", FEST[:46])
    file.change(lambda game: game.with_known_rows({("project_sets",): None}))
    person = Person.alone(home, file)
    person.device.show("scorepad", person.device.session.games.share(file))
    assert person.question.field == "parts.project_sets.3"
    person.back()
    assert person.question.topic == "lacking"


def test_the_totals_are_hidden_until_they_are_asked_for_and_an_undo_does_not_tell_them(home):
    person = Person.alone(home, pad(home, ["Ann: score venue 40; score tracks 7; Bob: score venue 5; score tracks 1"]))
    assert person.page.board.totals == ()
    person.do("undo", "redo")
    assert "47" not in person.said
    assert totals(person) == [47, 6]
    assert mentions(person.said, "Ann", 47, "Bob", 6)
    person.do("undo")
    assert mentions(person.said, "Bob", 6, 5)
    person.pick("totals")
    assert (person.page.board.totals, person.said) == ((), "")


def test_the_reveal_brings_the_totals_and_a_sentence_for_each_player(home):
    person = Person.alone(home, pad(home, ["Ann: score venue 9; score tracks 2; Bob: score venue 5; score tracks 3"]))
    person.pick("winner", "yes")
    assert [column.won_or_lost for column in person.page.board.columns] == ["", ""]
    person.pick("skip")
    assert [column.won_or_lost for column in person.page.board.columns] == list(
        verdict(person.game.table).won_or_lost.values()
    )
    person.pick("correct")
    assert [total.points for total in person.page.board.totals] == [11, 8]
    assert "totals" not in person.ids


def test_leaving_a_game_before_its_reveal_does_not_name_the_winner(home):
    person = Person.alone(home, saved(home, "fest", FEST))
    person.do("home")
    assert "being scored" in latest_games(person)[0]


@pytest.mark.parametrize(
    ("row", "written", "points"),
    [
        ("lineup.metal", "@2 2 2", "3"),
        ("lineup.metal", "@4 1", "6"),
        ("lineup.metal", "1x", "3"),
        ("lineup.metal", "12vp", "12"),
        ("tracks", "10 7 14", "7"),
        ("objectives", "8+5", "13"),
        ("venue", "-2", "-2"),
        ("money", "23", "4"),
        ("money", "4vp", "4"),
    ],
)
def test_a_cell_says_what_it_holds_in_words(home, snapshot, row, written, points):
    person = Person.alone(home, pad(home, ["worth metal 3", f"Ann: score {row} {written}"]))
    (cell,) = [each.cells[1] for each in person.page.board.grid.rows if each.cells[1].figure]
    assert cell.figure == points
    assert [cell.facts, *cell.shorter_facts] == snapshot


def test_a_whole_games_cells_name_what_was_played(home, snapshot):
    person = Person.alone(home, saved(home, "fest", FEST))
    person.pick("yes", "yes", "to_scorepad")
    simones = [(row.label, row.cells[2].figure, row.cells[2].facts) for row in person.page.board.grid.rows]
    assert [" | ".join(row) for row in simones] == snapshot


def test_the_tracker_joins_a_game_under_way(home):
    person = Person.alone(home, saved(home, "fest", depth="faders"))
    person.pick("under_way")
    person.type("4", "3", "0", "2", "3")
    person.accept()
    view = person.game.view()
    assert (view["master"], list(view["faders"].values()), view["turn"]) == (4, [3, 0, 2], "Tarja")
    assert view["turns_left"] == {"min": 1, "max": 7}  # at most 0 + 3 + 2 + 1, then on to the last seat
