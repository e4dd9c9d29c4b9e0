import shlex
import subprocess
import sys

import pytest

from tests.checks import narrowed
from tests.support import EXAMPLES, ROOT

COMMANDS = [
    *(f"fest {name}" for name in ("score", "artist", "project", "collect", "turns")),
    *(f"hair {name}" for name in ("win", "song", "show", "ratings")),
    "rules",
]
TURNS = "fest turns --players 3 --top 5 --lengths 4,4,5"


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        ("fest artist --cost 4 --volume 2", {"price": 8, "hype": 0}),
        ("fest artist --cost 6 --volume 2 --hype 3 --multiplier 3", {"price": 12, "hype": 9}),
        ("fest project --cost 14 --fee 1 --same 1", {"price": 18}),
        ("fest project --cost 14 --fee -2", {"price": 12}),
        ("fest collect --attendance 5 --ticket 3", {"money": 8}),
        ("fest collect --attendance 1 --ticket 2", {"money": 5}),
        (f"{TURNS} --seat 2 --master 3 --faders 1,3,0", {"min": 5, "max": 14}),
        (f"{TURNS} --seat 2 --master 5", {"min": 2, "max": 2}),
        ("hair song --die 4 --rating 3 --first", {"score": 8, "quality": "b-side", "volume_to_next": 2}),
        ("hair song --die 4 --rating 3 --first --spend 2", {"score": 9, "quality": "rockin", "awesome": 2}),
        ("hair song --die 5 --rating 3 --bonus 4", {"quality": "hit", "awesome": 4, "volume_to_next": None}),
        (
            "hair show spacewood --die 6 --rating 4 --flyers 2",
            {"score": 12, "result": "rocked", "awesome": 4, "fans": 0},
        ),
        (
            "hair show spacewood --die 6 --rating 4 --flyers 2 --spend 4",
            {"score": 14, "result": "kicked-ass", "awesome": 5, "fans": 25},
        ),
        (
            "hair show bourbon-bar --die 1 --rating 2 --headliner --setlist 3",
            {"result": "sucked", "awesome": 2, "fans": 75},
        ),
        (
            "hair ratings 1/1/1 1/1/2 3/1/1 1/1/0",
            {
                "picks": {"rock": 6, "hotness": 4, "songwriting": 4},
                "ratings": {"rock": 3, "hotness": 2, "songwriting": 2},
            },
        ),
        ("hair ratings 3/2/0 3/2/0 3/2/0 0/2/0", {"ratings": {"rock": 5, "songwriting": 0}, "awesome": 1}),
        (
            'hair win "Axl awesome=31 fans=250 album" "Lita awesome=30 fans=275 kickass"',
            {"outcome": "win", "winners": ["Axl"], "decided_by": "awesome", "bands": [{"missing": ["kickass"]}, {}]},
        ),
    ],
)
def test_the_sum_and_its_working(cli, snapshot, line, figures):
    assert narrowed(cli(*shlex.split(line), "--json").data, figures) == figures
    assert cli(*shlex.split(line)).out == snapshot


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("fest artist --cost -1 --volume 2", "--cost"),
        ("fest artist --cost 4 --volume 0", "--volume"),
        ("fest project --cost 4 --same -1", "--same"),
        ("fest collect --attendance -1 --ticket 2", "--attendance"),
        ("fest turns --players 3", "--lengths"),
        (f"{TURNS} --seat 4", "--seat"),
        (f"{TURNS} --master 6", "--master"),
        (f"{TURNS} --faders 0,4,0", "artist"),
        (f"{TURNS} --faders 0,1", "--faders"),
        ("hair song --die 7 --rating 3", "--die"),
        ("hair song --die 4 --rating 7", "--rating"),
        ("hair song --die 4 --rating 3 --spend 3", "--spend"),
        ("hair show spacewood --die 4 --rating 3 --spend 1", "--spend"),
        ("hair show spacewood --die 4 --rating 3 --flyers 4", "--flyers"),
        ("hair ratings 1/1/1 1/4/2 3/1/1 1/1/0", "1/4/2"),
        ("hair ratings 1/1/1", "4 Rockers"),
        ('hair win "Axl fans=30" Lita', "fans=30"),
        ('hair win "Axl awsome=30" Lita', "awsome"),
        ('hair win "Axl album" "axl kickass"', "axl"),
    ],
)
def test_an_impossible_value_is_refused_by_name(cli, line, named):
    done = cli(*shlex.split(line))
    assert (done.status in (1, 2), done.out) == (True, "")
    assert named in done.err


def test_a_show_that_is_not_known_is_asked_for(cli):
    done = cli("hair", "show", "roxy", "--die", 3, "--rating", 2, "--json")
    assert (done.status, done.data["key"]) == (3, "shows.roxy")


def test_a_show_goes_by_its_printed_name(cli):
    assert cli("hair", "show", "bourbon-bar", "--die", 3, "--rating", 2).out.startswith("Bourbon Bar\n")


def test_a_reward_that_is_a_choice_is_left_out_of_the_totals(cli):
    done = cli("hair", "show", "tin-roof", "--die", 5, "--rating", 2, "--box", EXAMPLES / "hair-box.toml", "--json")
    assert [done.data[key] for key in ("awesome", "fans", "choices")] == [0, 0, ["awesome:2/fans:25"]]


def test_turns_and_the_win_check_read_a_saved_game(cli, tmp_path):
    fest, hair = tmp_path / "fest.toml", tmp_path / "hair.toml"
    cli("new", "fest", "Janis", "Simone", "Tarja", "--file", fest, "--box", EXAMPLES / "fest-box.toml")
    cli("move", fest, "set master 4; set faders.project 4")
    assert narrowed(cli("fest", "turns", fest, "--json").data, {"min": 0, "max": 0}) == {"min": 3, "max": 9}
    cli("new", "hair", "Axl", "Lita", "--file", hair)
    cli("move", hair, "Lita: gain awesome:30,fans:250,kickass")
    assert cli("hair", "win", hair, "--json").data["winners"] == ["Lita"]


@pytest.mark.parametrize("command", COMMANDS)
def test_the_example_in_the_help_runs(cli, command, monkeypatch):
    monkeypatch.chdir(ROOT)
    example = cli(*command.split(), "--help").out.partition("Example: companion ")[2].splitlines()[0]
    assert example.startswith(command)
    done = cli(*shlex.split(example))
    assert (done.status, done.err) == (0, "")


def test_the_one_off_commands_do_not_import_textual():
    script = """
import sys
from companion.cli.main import run
for line in sys.argv[1:]:
    assert run(line.split()) == 0, line
assert "textual" not in sys.modules
"""
    lines = [
        *("fest artist --cost 1 --volume 1", "fest project --cost 1", "fest collect --attendance 1 --ticket 1", TURNS),
        *("fest score examples/fest-sheet.toml --box examples/fest-box.toml", "hair win Axl Lita", "rules hype"),
        *("hair song --die 1 --rating 1", "hair show spacewood --die 1 --rating 1", "hair ratings" + " 1/1/1" * 4),
    ]
    done = subprocess.run([sys.executable, "-c", script, *lines], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
