import shutil
from itertools import count

import pytest

from companion.playlog.new_records import announcements, records_set_by
from companion.store.history import copy_game


@pytest.fixture
def play(home, pad):
    """Saves a scorepad a day after the one before, and gives what it announces."""
    days = count(1)

    def announced(columns, **keys):
        path = pad(columns, on=f"2024-05-{next(days):02}T20:00+00:00", **keys)
        return announcements(records_set_by(home, path))

    return announced


def test_a_record_must_beat_an_earlier_game_of_the_same_title(play, check):
    check({"Ann": (30, 250), "Bob": (1, 25)}, on="2024-01-01T20:00+00:00")
    assert play({"Ann": {"lineup": 10, "venue": 5, "stages": -2}, "Bob": {"stages": -3}}) == []
    assert play({"Ann": 3, "Bob": {"lineup": 10, "venue": 3}}) == []
    assert play({"Ann": {"venue": 6}, "Bob": {"lineup": 8, "venue": 6}}) == [
        "New records: 14 VP by Bob (was 13); 6 for Venue by Bob and Ann (was 5), against 2 earlier games."
    ]


def test_a_game_is_judged_against_those_played_before_it(home, pad):
    pad({"Ann": 10, "Bob": 1}, on="2024-05-01T20:00+00:00")
    second = pad({"Ann": 20, "Bob": 1}, on="2024-05-02T20:00+00:00")
    pad({"Ann": 30, "Bob": 1}, on="2024-05-03T20:00+00:00")
    entered_late = pad({"Ann": 5, "Bob": 1}, details={"date": "2020-01-01"})
    shutil.copy(second, home.games / "again.toml")
    assert records_set_by(home, second)[0] == ("record", "total", ("Ann",), 20, 10, 2)
    assert records_set_by(home, entered_late) == []


def test_games_that_do_not_count_neither_set_records_nor_hold_them(home, tmp_path, pad, play):
    play({"Ann": 10, "Bob": 1})
    assert play({"Ann": 90, "Bob": 1}, demo=True) == []
    assert play({"Ann": 80, "Bob": 1}, details={"counts": False}) == []
    best = pad({"Ann": 11, "Bob": 1})
    assert [(each.value, each.previous) for each in records_set_by(home, best)] == [(11, 10), (11, 10)]
    assert records_set_by(home, copy_game(home, best)) == []
    assert records_set_by(home, best.rename(tmp_path / best.name)) == []


def test_streaks_and_personal_bests(play):
    play({"Ann": 50, "Bob": 10})
    assert play({"Ann": 20, "Bob": 11}) == []
    assert play({"Ann": 20, "Bob": 12}) == ["Longest streak: 3 wins in a row by Ann (was 2), against 2 earlier games."]
    assert play({"Ann": 20, "Bob": 21}) == ["Personal best: 21 VP by Bob (was 12 in 3 games)."]
    assert [play({"Ann": 1, "Bob": 2}) for _ in range(2)] == [[], []]
    assert play({"Ann": 1, "Bob": 51}) == [
        "New records: 51 VP by Bob (was 50); 51 for Lineup by Bob (was 50), against 6 earlier games.",
        "Longest streak: 4 wins in a row by Bob (was 3), against 6 earlier games.",
    ]


def test_move_announces_with_the_move_that_ends_the_game(cli, check):
    check({"Axl": (30, 250), "Lita": (12, 300)}, on="2024-01-01T20:00+00:00")
    path = cli("new", "hair", "Axl", "Lita", "--depth", "check").out.strip()
    assert cli("move", path, "Lita: set awesome 35; set fans 275; set kickass yes", "--json").data["records"] == []
    assert "★ New record: 35 Awesome by Lita (was 30), against 1 earlier game." in cli("move", path, "next").out
    cli("undo", path)
    assert cli("move", path, "next", "--json").data["records"] == [
        {"kind": "record", "category": "awesome", "names": ["Lita"], "value": 35, "previous": 30, "plays": 1}
    ]
