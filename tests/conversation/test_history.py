"""The list of saved games, and the keepsakes that are made from it."""

import webbrowser

from companion.conversation.playlog.history import DamagedFile
from tests.conversation.person import Person
from tests.conversation.saved_games import FEST, pad, saved


def in_the_history(home):
    person = Person.alone(home)
    person.pick("History")
    return person


def test_history_lists_past_a_damaged_file_and_copies_deletes_and_restores(home):
    saved(home, "fest", FEST)
    (home.games / "cut.toml").write_text("game = ")
    person = Person.alone(home)
    assert "cut.toml cannot be read" in [game.title for game in person.page.board.latest]
    person.pick("History")
    played, damaged = person.page.board.games
    assert (played.outcome, damaged) == ("Simone won", DamagedFile("cut.toml"))
    person.pick("Copy")
    assert len(home.saved()) == 3
    person.pick("Delete", "Leave it")
    assert len(home.saved()) == 3
    person.pick("Delete", "Delete it")
    assert len(home.saved()) == 2
    person.pick("Trash", "Restore", "Back to the history", "Export all")
    assert len(home.saved()) == 3
    assert (home.root / "keepsakes" / "games.csv").read_text(encoding="utf-8-sig").count("\nfest,") == 3


def test_the_export_is_made_for_semicolon_locales_too(home):
    pad(home, ["Ann: score tracks 2", "finish"])
    in_the_history(home).pick("Export all")
    assert (home.root / "keepsakes" / "games-semicolons.csv").read_bytes().startswith(b"\xef\xbb\xbfgame;date;")


def test_the_person_is_told_when_no_browser_opened(home, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    saved(home, "fest", ["Zoë: score tracks 2", "finish"], "scorepad", ("Zoë", "B"))
    person = in_the_history(home)
    person.pick("Recap", "Save as a web page", "Yes")
    assert "No browser opened" in person.said
