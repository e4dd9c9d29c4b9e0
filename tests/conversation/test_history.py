"""The list of saved games, and the exports that are made from it."""

import webbrowser

from tests.conversation.person import Person
from tests.conversation.reading import latest_games
from tests.conversation.saved_games import FEST, pad, saved
from tests.playlog.figures import outcomes


def in_the_history(home):
    person = Person.alone(home)
    person.pick("history")
    return person


def test_history_lists_past_a_damaged_file_and_copies_deletes_and_restores(home):
    saved(home, "fest", FEST)
    (home.games / "cut.toml").write_text("game = ")
    person = Person.alone(home)
    assert any("cut.toml" in game for game in latest_games(person))
    person.pick("history")
    assert outcomes(person.page) == ["Simone won", "cut.toml"]
    person.pick("copy")
    assert len(home.saved()) == 3
    person.pick("delete", "no")
    assert len(home.saved()) == 3
    person.pick("delete", "yes")
    assert len(home.saved()) == 2
    person.pick("trash", "restore", "trash", "export")
    assert len(home.saved()) == 3
    assert (home.root / "keepsakes" / "games.csv").read_text(encoding="utf-8-sig").count("\nfest,") == 3


def test_the_export_is_made_for_semicolon_locales_too(home):
    pad(home, ["Ann: score tracks 2", "finish"])
    in_the_history(home).pick("export")
    assert (home.root / "keepsakes" / "games-semicolons.csv").read_bytes().startswith(b"\xef\xbb\xbfgame;date;")


def test_the_person_is_told_when_no_browser_opened(home, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    saved(home, "fest", ["Zoë: score tracks 2", "finish"], "scorepad", ("Zoë", "B"))
    person = in_the_history(home)
    person.pick("recap", "page", "yes")
    assert person.page.message[0].parts[0].tone == "warning"
