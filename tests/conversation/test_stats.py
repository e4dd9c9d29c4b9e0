"""The filter, the statistics' tabs and pages, new records, and what must wait for the reveal."""

import shutil
from datetime import date

import pytest

from companion.core.amending import with_details
from companion.core.setup import Details
from tests.conversation.person import Person
from tests.conversation.phones import at_scorepad, columns, gathered
from tests.conversation.saved_games import FEST, HAIR, pad, saved


def played(home, winner, day, place=""):
    file = pad(home, [f"{winner}: score tracks 5", "finish"])
    file.change(lambda game: with_details(game, Details(day, place)))


@pytest.fixture
def person(home):
    played(home, "Ann", date(2024, 2, 1), "The Cellar")
    played(home, "Bob", date(2024, 3, 1), "The Cellar")
    played(home, "Bob", date(2024, 4, 1))
    saved(home, "hair", HAIR)
    person = Person.alone(home)
    person.pick("History")
    return person


def wins(person):
    return [row[:3] for row in person.page.board.blocks[0].block.figures.rows]


def test_the_filter_is_in_the_headline_and_goes_to_the_statistics_and_back(person):
    person.pick("Filter", "Place", "The Cellar", "Filter", "Date")
    person.type("1/3/2024")
    assert "Write the month as a word" in person.said
    person.type("March 2024")
    assert person.page.headline[:2] == ("History · at The Cellar since 1 March 2024", "1 of 4 games")
    person.pick("Stats")
    assert person.page.headline[:2] == ("Statistics · at The Cellar since 1 March 2024", "1 game")
    assert wins(person) == [("Bob", "1", "1"), ("Ann", "1", "0")]
    person.pick("Clear the filter", "Filter", "Player", "Lita")
    person.back()
    assert [game.outcome for game in person.page.board.games] == ["Lita won"]


def test_a_filter_that_nothing_fits_can_be_cleared(person):
    person.pick("Filter", "Game", "Hair Band", "Filter", "Player", "Ann")
    assert person.question.prompt == "No game fits the filter"
    person.accept()
    assert len(person.page.board.games) == 4


def test_the_export_and_the_picked_game_follow_the_filter(home, person):
    person.pick("Filter", "Place", "The Cellar", "Export these")
    assert (home.root / "keepsakes" / "games.csv").read_text(encoding="utf-8-sig").count("\n") == 1 + 2 * 2
    person.point(1)
    person.pick("Delete", "Delete it", "Clear the filter")
    assert [game.day for game in person.page.board.games[1:]] == ["2024-04-01", "2024-03-01"]


def test_a_players_page_opens_from_the_statistics_and_goes_back_to_them(person):
    person.pick("Stats", "Rivals", "A player's page", "Bob")
    assert [point.mark for point in person.page.board.blocks[0].block.points] == ["2", "★", "★"]
    person.pick("Filter", "Game", "Hair Band")
    assert (person.page.board.blocks, person.page.board.if_empty) == ((), "No finished game fits the filter.")
    person.back()
    assert [tab.label for tab in person.page.board.tabs if tab.is_open] == ["Rivals"]


def test_the_history_gives_no_winner_away_before_the_reveal(home):
    played(home, "Ann", date(2024, 2, 1))
    laptop, _ = gathered(home, ["Janis"], "fest", FEST)
    shutil.copy(laptop.file.path, home.games / "again.toml")
    laptop.do("history")
    assert [game.outcome for game in laptop.page.board.games] == ["being scored", "Ann won"]
    assert {"copy", "recap"}.isdisjoint(choice.id for choice in laptop.question.choices)
    laptop.pick("Export all")
    assert "left out until its reveal" in laptop.said
    assert "Simone" not in (home.root / "keepsakes" / "games.csv").read_text(encoding="utf-8-sig")
    laptop.pick("Stats")
    assert wins(laptop) == [("Ann", "1", "1"), ("Bob", "1", "0")]
    assert "is left out" in laptop.page.board.warnings[0]


def test_a_record_reaches_every_device_as_the_reveal_ends(home):
    played(home, "Ann", date(2024, 2, 1))
    laptop, phone = at_scorepad(home, ["Ann"], columns(Ann=3, Bob=9, Cy=4))
    laptop.do("scores")
    assert phone.question.topic == "revealing"
    while phone.question.topic == "revealing":
        assert (laptop.page.board.records, phone.page.board.records) == ((), ())
        phone.device.beat()
    told = ("New records: 9 VP by Bob (was 5); 9 for Tracks by Bob (was 5), against 1 earlier game.",)
    assert (laptop.page.board.records, phone.page.board.records) == (told, told)


def test_neither_a_second_file_nor_the_trash_gives_the_winner_away(home):
    laptop, _ = gathered(home, ["Janis"], "fest", FEST)
    shutil.copy(laptop.file.path, home.games / "again.toml")
    laptop.do("home")
    assert [game.progress for game in laptop.page.board.latest] == ["every move · being scored"]
    laptop.pick("History", "Delete", "Delete it", "Trash")
    assert [game.outcome for game in laptop.page.board.games] == ["being scored"]
