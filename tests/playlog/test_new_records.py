import shutil
from itertools import count

import pytest

from companion.playlog.new_records import announcements, records_set_by
from companion.store.games import copy_game


@pytest.fixture
def play(home, pad):
    """Saves a scorepad a day after the one before, and gives the records that it sets."""
    days = count(1)

    def announced(columns, **keys):
        path = pad(columns, on=f"2024-05-{next(days):02}T20:00+00:00", **keys)
        return records_set_by(home, path)

    return announced


def test_a_record_must_beat_an_earlier_game_of_the_same_title(play, check, wording):
    check({"Ann": (30, 250), "Bob": (1, 25)}, on="2024-01-01T20:00+00:00")
    assert play({"Ann": {"lineup": 10, "venue": 5, "stages": -2}, "Bob": {"stages": -3}}) == []
    assert play({"Ann": 3, "Bob": {"lineup": 10, "venue": 3}}) == []
    records = play({"Ann": {"venue": 6}, "Bob": {"lineup": 8, "venue": 6}})
    assert records == [("record", "total", ("Bob",), 14, 13, 2), ("record", "venue", ("Bob", "Ann"), 6, 5, 2)]
    wording(*announcements(records))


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


def test_streaks_and_personal_bests(play, wording):
    play({"Ann": 50, "Bob": 10})
    assert play({"Ann": 20, "Bob": 11}) == []
    assert play({"Ann": 20, "Bob": 12}) == [("streak", "wins", ("Ann",), 3, 2, 2)]
    best = play({"Ann": 20, "Bob": 21})
    assert best == [("personal best", "total", ("Bob",), 21, 12, 3)]
    assert [play({"Ann": 1, "Bob": 2}) for _ in range(2)] == [[], []]
    records = play({"Ann": 1, "Bob": 51})
    assert records == [
        ("record", "total", ("Bob",), 51, 50, 6),
        ("record", "lineup", ("Bob",), 51, 50, 6),
        ("streak", "wins", ("Bob",), 4, 3, 6),
    ]
    wording(*announcements([*best, *records]))


def test_move_announces_with_the_move_that_ends_the_game(cli, check, wording):
    check({"Axl": (30, 250), "Lita": (12, 300)}, on="2024-01-01T20:00+00:00")
    path = cli("new", "hair", "Axl", "Lita", "--depth", "check").out.strip()
    assert cli("move", path, "Lita: set awesome 35; set fans 275; set kickass yes", "--json").data["records"] == []
    wording(cli("move", path, "next").out.splitlines()[-1])
    cli("undo", path)
    assert cli("move", path, "next", "--json").data["records"] == [
        {"kind": "record", "category": "awesome", "names": ["Lita"], "value": 35, "previous": 30, "plays": 1}
    ]
