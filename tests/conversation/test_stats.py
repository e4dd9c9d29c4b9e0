"""The filter, the statistics' tabs and pages, new records, and what must wait for the reveal."""

import shutil
from datetime import date

import pytest

from companion.core.blocks import Text
from companion.core.setup import Details
from companion.core.setup_changes import with_details
from tests.conversation.person import Person
from tests.conversation.phones import at_scorepad, columns, gathered
from tests.conversation.reading import latest_games
from tests.conversation.saved_games import FEST, HAIR, pad, saved
from tests.playlog.figures import first_table, outcomes, rows_of


def played(home, winner, day, place=""):
    file = pad(home, [f"{winner}: score tracks 5", "finish"])
    file.change(lambda game: with_details(game, Details(day, place)))


@pytest.fixture
def person(home, built_once):

    def build():
        played(home, "Ann", date(2024, 2, 1), "The Cellar")
        played(home, "Bob", date(2024, 3, 1), "The Cellar")
        played(home, "Bob", date(2024, 4, 1))
        saved(home, "hair", HAIR)

    built_once(build)
    person = Person.alone(home)
    person.pick("history")
    return person


def wins(person):
    return [row[:3] for row in rows_of(first_table(person.page))]


def test_the_filter_is_in_the_headline_and_goes_to_the_statistics_and_back(person, wording):
    person.pick("filter", "place", "The Cellar", "filter", "since")
    person.type("1/3/2024")
    assert person.question.step == "since"
    person.type("March 2024")
    assert len(outcomes(person.page)) == 1
    wording(*person.page.headline[:2])
    person.pick("stats")
    wording(*person.page.headline[:2])
    assert wins(person) == [("Bob", "1", "1"), ("Ann", "1", "0")]
    person.pick("unfilter", "filter", "player", "Lita")
    person.back()
    assert outcomes(person.page) == ["Lita won"]


def test_a_filter_that_nothing_fits_can_be_cleared(person):
    person.pick("filter", "game", "hair", "filter", "player", "Ann")
    assert (person.page.blocks, person.question.default) == ([], "unfilter")
    person.accept()
    assert len(outcomes(person.page)) == 4


def test_the_export_and_the_picked_game_follow_the_filter(home, person):
    person.pick("filter", "place", "The Cellar", "export")
    assert (home.root / "keepsakes" / "games.csv").read_text(encoding="utf-8-sig").count("\n") == 1 + 2 * 2
    person.point(1)
    person.pick("delete", "yes", "unfilter")
    assert [row[0] for row in rows_of(first_table(person.page))[1:]] == ["2024-04-01", "2024-03-01"]


def test_a_players_page_opens_from_the_statistics_and_goes_back_to_them(person):
    person.pick("stats", "rivals", "player", "Bob")
    assert [column.mark for column in person.page.blocks[1].columns] == ["2", "★", "★"]
    person.pick("filter", "game", "hair")
    assert {type(block) for block in person.page.blocks} == {Text}
    person.back()
    assert person.page.blocks[0].open == "rivals"


def test_the_history_gives_no_winner_away_before_the_reveal(home):
    played(home, "Ann", date(2024, 2, 1))
    laptop, _ = gathered(home, ["Janis"], "fest", FEST)
    shutil.copy(laptop.file.path, home.games / "again.toml")
    laptop.do("history")
    assert outcomes(laptop.page) == ["being scored", "Ann won"]
    assert {"copy", "recap"}.isdisjoint(choice.id for choice in laptop.question.choices)
    laptop.pick("export")
    assert laptop.page.message[0].parts[-1].text
    assert "Simone" not in (home.root / "keepsakes" / "games.csv").read_text(encoding="utf-8-sig")
    laptop.pick("stats")
    assert wins(laptop) == [("Ann", "1", "1"), ("Bob", "1", "0")]
    assert laptop.page.blocks[1].words.tone == "warning"


def test_a_record_reaches_every_device_as_the_reveal_ends(home, wording):
    played(home, "Ann", date(2024, 2, 1))
    laptop, phone = at_scorepad(home, ["Ann"], columns(Ann=3, Bob=9, Cy=4))
    laptop.do("scores")
    assert phone.question.topic == "revealing"
    while phone.question.topic == "revealing":
        assert (laptop.page.board.records, phone.page.board.records) == ((), ())
        phone.device.beat()
    assert laptop.page.board.records == phone.page.board.records != ()
    wording(*laptop.page.board.records)


def test_neither_a_second_file_nor_the_trash_gives_the_winner_away(home):
    laptop, _ = gathered(home, ["Janis"], "fest", FEST)
    shutil.copy(laptop.file.path, home.games / "again.toml")
    laptop.do("home")
    assert ["being scored" in game for game in latest_games(laptop)] == [True]
    laptop.pick("history", "delete", "yes", "trash")
    assert outcomes(laptop.page) == ["being scored"]
