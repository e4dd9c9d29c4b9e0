"""A player's page."""

import pytest

from companion.core.blocks import Bar, Column, ColumnChart
from companion.core.text.plots import bar_text, plot


@pytest.fixture
def season(pad):
    games = [
        {"Ann": 40, "Bob": 30},
        {"Bob": 9, "Cy": 1},
        {"ANN": 20, "Bob": 10},
        {"Ann": 10, "Bob": 5, "Cy": 30},
        {"Ann": 30, "Cy": 35},
        {"Ann": 25, "Bob": 26, "Cy": 27},
    ]
    for day, columns in enumerate(games, 1):
        pad(columns, on=f"2024-05-0{day}T20:00+00:00")


@pytest.mark.usefixtures("season")
def test_form_streaks_and_rivals(cli):
    data = cli("stats", "--player", "ann", "--json").data
    page = data["fest"]["player"]
    assert (page["name"], page["plays"], page["wins"], page["even_share"]) == ("Ann", 5, 2, 2.17)
    assert [(each["total"], each["place"]) for each in page["form"]] == [(40, 1), (20, 1), (10, 2), (30, 2), (25, 3)]
    assert page["streaks"] == {"wins": 0, "without_win": 3, "longest": 2, "longest_ended": "2024-05-03"}
    assert [tuple(each.values()) for each in page["rivals"]] == [("Bob", 4, 3, 1, 0), ("Cy", 3, 0, 3, 0)]
    assert (page["best"]["total"], page["mean"]["total"], page["rivals_mean"]["total"]) == (40, 25, 23.29)
    assert data["hair"]["player"] is None


@pytest.mark.usefixtures("season")
def test_the_page_as_text(cli, wording):
    wording(cli("stats", "--player", "Ann").out)


@pytest.mark.usefixtures("season")
def test_the_groups_statistics_as_text_break_no_word(cli, pad, wording):
    pad({"Mary Ann": 9, "Bob": 1}, on="2024-05-07T20:00+00:00")
    text = cli("stats").out
    assert text.count(" Objectives ") == 2
    wording(text)


def test_a_chart_has_the_latest_games_that_fit_and_reaches_below_zero():
    columns = [Column(f"day {n}", value, "2") for n, value in enumerate([99, -4, 0, 6, 12])]
    drawn = plot(ColumnChart("", columns, "all", "last {count}"), width=4, height=2)
    assert (drawn.axis, ["".join(row) for row in drawn.rows]) == (["12", "-4"], ["  ▂█", "▁▄██"])
    assert (drawn.labels, drawn.caption) == ("day 1 to day 4", "last 4")


@pytest.mark.parametrize(
    ("bar", "drawn"),
    [(Bar(0), "·····"), (Bar(0.01), "■····"), (Bar(-1), "·····"), (Bar(0.75, 0.5), "■■|■·"), (Bar(1, 1), "■■■■|")],
)
def test_bars(bar, drawn):
    assert bar_text(bar, 5) == drawn
