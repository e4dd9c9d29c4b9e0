"""A game belongs to the evening on which it began, and stays there."""

import json
import os
import tomllib
from datetime import datetime

import pytest

from tests.playlog.test_history import BY_HAND
from tests.support import Scrap, sample_moves

at = datetime.fromisoformat


def dates(cli, path):
    """The game's day in the history, the recap, the CSV and the file for BG Stats."""
    return {
        cli("history", "--json").data["games"][0]["date"],
        cli("recap", path, "--json").data["date"],
        cli("export", "csv", "--json").data["rows"][0]["date"],
        json.loads(cli("export", "bgstats").out)["plays"][0]["playDate"][:10],
    }


@pytest.mark.parametrize(
    ("started", "finished", "day", "minutes"),
    [
        ("2024-03-01T21:30+01:00", "2024-03-02T00:20+01:00", "2024-03-01", 170),
        ("2024-03-01T21:30-08:00", "2024-03-08T22:00-08:00", "2024-03-01", 0),
        ("2024-03-02T00:10+01:00", "2024-03-02T02:00+01:00", "2024-03-02", 110),
        ("2024-03-02T00:00+01:00", "2024-03-02T15:00+01:00", "2024-03-02", 0),
    ],
)
def test_a_whole_game_belongs_to_the_day_on_which_it_began(cli, save, started, finished, day, minutes):
    path = save(Scrap("fest", *sample_moves("fest")), on=finished, started=at(started))
    assert dates(cli, path) == {day}
    assert json.loads(cli("export", "bgstats").out)["plays"][0]["durationMin"] == minutes


@pytest.mark.parametrize(
    ("started", "day"),
    [
        ("2024-03-01T23:55", "2024-03-01"),
        ("2024-03-02T00:15", "2024-03-01"),
        ("2024-03-02T04:00", "2024-03-02"),
        ("2024-03-02T00:00", "2024-03-02"),
    ],
)
def test_a_scorepad_from_the_small_hours_closes_the_evening_before(cli, pad, started, day):
    path = pad({"A": 2, "B": 1}, on="2024-03-02T04:20+01:00", started=at(f"{started}+01:00"))
    assert dates(cli, path) == {day}


def test_undo_redo_and_corrections_leave_the_date(cli, pad):
    path = pad({"A": 2, "B": 1}, on="2024-03-01T22:00+01:00")
    cli("undo", path)
    assert "finished" not in tomllib.loads(path.read_text())
    cli("redo", path)
    cli("edit", path, 3, "--delete")
    cli("move", path, "B: score lineup 5", "finish")
    assert tomllib.loads(path.read_text())["finished"] == at("2024-03-01T22:00+01:00")
    assert dates(cli, path) == {"2024-03-01"}


def test_correcting_a_game_without_dates_leaves_it_on_its_files_day(cli, home):
    home.games.mkdir(parents=True)
    (path := home.games / "ours.toml").write_text(BY_HAND)
    os.utime(path, (datetime(2023, 7, 9, 12).timestamp(),) * 2)
    cli("undo", path)
    cli("redo", path)
    assert dates(cli, path) == {"2023-07-09"}
