import csv
import io
import json
from datetime import datetime
from urllib.parse import parse_qs, urlsplit

import pytest
import segno

from companion.core.errors import Unwritable
from companion.core.text.qr_codes import qr_lines
from companion.playlog import exports
from companion.store.history import counting_entries, saved_of
from companion.store.index import index
from tests.support import Scrap


def records(home):
    return [saved_of(entry).record for entry in counting_entries(index(home).entries)]


def test_csv_guards_names_and_leaves_numbers_alone(home, pad):
    pad({"=1+1": {"lineup": 9, "stages": -4}, "-2": 4, "@x": 3, "007": 2, '2Pac, "Z"': {"stages": -1}})
    rows = list(csv.DictReader(io.StringIO(exports.csv_text(records(home)))))
    assert [(row["player"], row["total"], row["winner"]) for row in rows] == [
        ("'=1+1", "5", "1"),
        ("'-2", "4", "0"),
        ("'@x", "3", "0"),
        ("'007", "2", "0"),
        ('2Pac, "Z"', "-1", "0"),
    ]
    assert rows[0]["stages"] == "-4"


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("True", "FALSE", "May 5", "5 March", "Oct-25", "$5", ".5", "7 pm", "#N/A")),
        *((name, name) for name in ("May", "Mark 2", "Player 1", "Sam 2", "E", "R2D2", "Truman")),
    ],
)
def test_csv_keeps_a_name_as_text_and_marks_no_more_than_it_must(home, pad, name, cell):
    pad({name: 9, "Bob": 4})
    assert next(csv.DictReader(io.StringIO(exports.csv_text(records(home)))))["player"] == cell


def test_the_link_has_the_games_end_and_the_file_its_start(home, check):
    check({"Axl": (31, 250), "Lita": (3, 25)}, on="2024-03-01T22:45+01:00", started="2024-03-01T21:00+01:00")
    (record,) = records(home)
    link = json.loads(parse_qs(urlsplit(exports.bgstats_link(record)).query)["data"][0])
    assert (link["playDate"], link["durationMin"]) == ("2024-03-01 21:45:00", 105)
    assert exports.bgsplay([record])["plays"][0]["playDate"] == "2024-03-01 21:00:00"


def test_a_game_that_was_joined_under_way_has_no_duration(home, save):
    lines = ["set round 7", "Axl: set awesome 31; set fans 250; set album yes", "next"]
    save(Scrap("hair", *lines, depth="check", box={}), on="2024-03-01T22:45+01:00", started="2024-03-01T22:00+01:00")
    assert exports.bgsplay(records(home))["plays"][0]["durationMin"] == 0


def test_the_file_refers_to_each_player_once(home, pad, check):
    pad({"Axl": 10, "Janis": 12}, on="2024-03-02T21:30:00+01:00")
    check({"AXL": (30, 250), "Lita": (30, 275)}, on="2024-03-01T21:30:00+01:00")
    data = exports.bgsplay(records(home))
    names = {each["id"]: each["name"] for each in data["players"]}
    games = {each["id"]: each["name"] for each in data["games"]}
    assert (sorted(names.values()), names[data["userInfo"]["meRefId"]]) == (["Axl", "Janis", "Lita"], "Axl")
    assert [(games[each["gameRefId"]], each["playDate"], each["manualWinner"]) for each in data["plays"]] == [
        ("Fest Season", "2024-03-02 21:30:00", False),
        ("Hair Band", "2024-03-01 21:30:00", True),
    ]
    assert [
        (names[each["playerRefId"]], each["score"], each["rank"], each["winner"], each["startPlayer"])
        for each in data["plays"][0]["playerScores"]
    ] == [("Axl", "10", 2, False, True), ("Janis", "12", 1, True, False)]


@pytest.mark.parametrize("keys", [{}, {"id": ""}])
def test_uuids_outlast_a_new_name_and_other_games(home, pad, keys):
    path = pad({"A": 2, "B": 1}, on="2024-03-01T20:00+00:00", **keys)
    first = exports.bgsplay(records(home))
    path.rename(path.with_name("renamed.toml"))
    pad({"C": 2, "A": 1}, **keys)
    second = exports.bgsplay(records(home))
    newer, older = (play["uuid"] for play in second["plays"])
    assert older == first["plays"][0]["uuid"]
    assert newer != older
    assert {each["uuid"] for each in first["players"]} < {each["uuid"] for each in second["players"]}


def test_a_tie_is_exported_without_a_winner(home, check):
    started = datetime.fromisoformat("2024-03-01T20:00+00:00")
    check({"Axl": (30, 250), "Lita": (30, 250)}, on="2024-03-01T21:15+00:00", started=started)
    (play,) = exports.bgsplay(records(home))["plays"]
    assert [each["winner"] for each in play["playerScores"]] == [False, False]
    assert (play["manualWinner"], play["durationMin"]) == (True, 75)


def test_the_link_holds_the_play_in_utc(home, pad):
    pad({"Zoë & #1+%": 10, "B": 12}, on="2024-03-02T00:30:00+01:00", box={"invented": True})
    link = urlsplit(exports.bgstats_link(records(home)[0]))
    data = json.loads(parse_qs(link.query)["data"][0])
    assert (link.netloc, link.path) == ("app.bgstatsapp.com", "/createPlay.html")
    assert (data["playDate"], data["comments"]) == ("2024-03-01 23:30:00", "Invented box numbers")
    assert [(each["name"], each["score"], each["winner"]) for each in data["players"]] == [
        ("Zoë & #1+%", 10, False),
        ("B", 12, True),
    ]


def test_the_half_blocks_are_the_codes_dark_modules_in_a_quiet_zone():
    lines = qr_lines("encore")
    assert (len(lines[0]), len(lines), lines[0].strip(), lines[1][:10]) == (25, 13, "", "  █▀▀▀▀▀█ ")
    modules = [[int(cell in dark) for cell in line[2:-2]] for line in lines for dark in ("▀█", "▄█")]
    assert modules[2:23] == [list(row) for row in segno.make_qr("encore", error="L").matrix]


def test_too_much_for_a_qr_code_is_an_error_for_the_user():
    with pytest.raises(Unwritable):
        qr_lines("x" * 3000)
