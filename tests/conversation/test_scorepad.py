"""Fest Season's scorepad and its fader tracker."""

from tests.conversation.person import Person
from tests.conversation.saved_games import FEST, saved


def totals(person):
    return [total.points for total in person.page.board.totals]


def test_the_scorepad_ranks_an_end_objective_and_warns(home):
    person = Person.alone(home, saved(home, "fest", depth="scorepad", empty_box=True))
    person.type("3", "10vp")
    assert "each Metal artist is worth 3" in person.said
    person.pick("End objective")
    person.press("1")
    person.type("9 6 3", "4", "4", "2")
    assert totals(person) == [19, 9, 6]


def test_a_cell_that_cannot_be_read_stays_and_undo_returns_to_its_cell(home):
    person = Person.alone(home, saved(home, "fest", depth="scorepad", empty_box=True))
    person.accept()
    person.type("four")
    assert "not a number or a sum" in person.said
    person.type("4", "5")
    person.do("undo")
    person.type("6")
    assert totals(person) == [4, 6, 0]


def test_the_scorepad_asks_for_the_tables_that_its_totals_wait_for(home):
    file = saved(home, "fest", FEST[:46])
    file.change(lambda game: game.with_known_rows({("project_sets",): None}))
    person = Person.alone(home, file)
    person.device.show("scorepad", person.device.evening.share(file))
    assert "A set of 3 projects: how many VP?" in person.reads
    person.back()
    assert "wait for a printed table" in person.reads


def test_the_tracker_joins_a_game_under_way(home):
    person = Person.alone(home, saved(home, "fest", depth="faders"))
    person.pick("Already under way")
    person.type("4", "3", "0", "2")
    person.press("3")
    view = person.game.view()
    assert (view["master"], list(view["faders"].values()), view["turn"]) == (4, [3, 0, 2], "Tarja")
    assert view["turns_left"] == {"min": 1, "max": 7}  # at most 0 + 3 + 2 + 1, then on to the last seat
