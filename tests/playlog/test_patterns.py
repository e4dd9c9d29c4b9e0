"""Seats, lengths and what wins, each from only the games that know it."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.playlog.figures import rows_of, stats, tables
from tests.support import sample_box, sample_moves

EVENING = datetime(2024, 5, 1, 19, tzinfo=UTC)


def lasting(minutes):
    return {"started": EVENING, "finished": EVENING + timedelta(minutes=minutes)}


@pytest.fixture
def festival(fest):
    """Nine rounds, which Simone wins from the second of three seats."""
    return fest(*sample_moves("fest"))


def test_seats_go_by_the_number_of_players_and_scorepads_stay_apart(home, save, pad, festival):
    save(festival)
    pad({"A": 1, "B": 2, "C": 3})
    for columns in ({"A": 2, "B": 1}, {"B": 2, "A": 1}, {"A": 1, "B": 2}):
        pad(columns)
    assert stats(home)["fest"].seats == [(2, False, 3, [2, 1]), (3, False, 1, [0, 0, 1]), (3, True, 1, [0, 1, 0])]
    by_seat, by_entry = tables(home, "fest", "seats")
    assert (len(by_seat.rows), len(by_entry.rows), rows_of(by_entry)[0][2:]) == (3, 5, ("3", "2", "67%", "50%"))


def test_playing_time_comes_only_from_games_that_were_kept_as_they_were_played(home, save, pad, festival):
    for minutes in (60, 75, 120, 2, 17 * 60):
        save(festival, **lasting(minutes))
    save(festival, **lasting(90), details={"date": "2024-01-01"})
    pad({"A": 1, "B": 2, "C": 3}, **lasting(30))
    part = stats(home)["fest"]
    assert (part.plays, part.minutes, part.rounds) == (7, [(3, 3, 75, 60, 120)], [(3, 6, 9, 9, 9)])


def test_a_tracker_that_was_given_up_has_no_rounds(home, save, fest):
    scores = ("Janis: score lineup 3", "Simone: score lineup 2", "Tarja: score lineup 1", "finish")
    save(fest("fader artist", *scores, depth="faders"), **lasting(45))
    part = stats(home)["fest"]
    assert (part.rounds, part.minutes, part.seats) == ([], [(3, 1, 45, 45, 45)], [(3, True, 1, [1, 0, 0])])


def test_where_winners_get_their_points(home, pad):
    pad({"A": {"lineup": 20, "venue": 4}, "B": {"lineup": 10, "venue": 6}})
    pad({"A": {"lineup": 5}, "B": {"lineup": 10, "venue": 6}, "C": {"lineup": 3, "stages": -3}})
    points = stats(home)["fest"].points
    assert (points[0], points[1]) == (("lineup", 2, 15, 6), ("venue", 2, 5, 2))
    assert ("stages", 2, 0, -1) in points
    assert rows_of(tables(home, "fest", "winning")[0])[0] == ("Lineup", "15.0", "75%", "6.0", "+9.0")


def test_requirements_come_from_any_win_and_managers_and_rounds_only_from_whole_games(home, save, check, hair):
    """In the sample, Joan and Lita have all but the Album, and Axl has Awesome and the Album."""
    save(hair(*sample_moves("hair-cards"), box=sample_box("hair-cards")))
    check({"Axl": (30, 250), "Lita": (12, 250)}, **lasting(40))
    check({"Axl": (30, 250), "Lita": (30, 250)})
    part = stats(home)["hair"]
    assert part.requirements == [
        ("awesome", 2, 2, 2, 3),
        ("fans", 2, 2, 2, 3),
        ("kickass", 2, 2, 2, 3),
        ("album", 2, 0, 1, 3),
    ]
    assert part.deals == [(("awesome", "fans", "kickass"), 2)]
    assert part.managers == [("Mona Payola", 1, 1), ("Kat Diamond", 1, 0), ("Sly Sal", 1, 0)]
    assert (part.plays, part.rounds, part.minutes) == (3, [(3, 1, 6, 6, 6)], [])


def test_a_table_that_no_game_can_fill_has_a_note_instead(home, check):
    check({"Axl": (30, 250), "Lita": (12, 250)})
    empty = [*tables(home, "hair", "length"), tables(home, "hair", "winning")[-1]]
    assert [(table.rows, bool(table.note)) for table in empty] == [([], True)] * 3


def test_a_table_or_else_a_row_is_marked_under_five_games(home, pad):
    for _ in range(4):
        pad({"Ann": 2, "Bob": 1})
    wins, form = tables(home, "fest", "wins")
    assert (wins.aside.tone, form.aside.tone, any(wins.warnings)) == ("warning", "warning", False)
    pad({"Ann": 2, "Cy": 1})
    wins, form = tables(home, "fest", "wins")
    assert (wins.aside, form.aside.tone) == ("", "quiet")
    assert [row[0] for row, warning in zip(wins.rows, wins.warnings, strict=True) if warning] == ["Cy", "Bob"]
