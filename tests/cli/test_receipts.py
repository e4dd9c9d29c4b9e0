"""What `move`, `edit`, `undo`, `redo` and `log` print. In `game`, it is Simone's turn, and she has 23 money."""

import re

import pytest

from companion.store.games import GameFile
from tests.conversation.saved_games import HAIR, saved
from tests.support import EXAMPLES, GENRES, PLAYERS, ROOT

SESSIONS = {
    "a receipt": [("move", "stage 1")],
    "a forced move": [("move", "! build wc cost=30")],
    "undo and redo": [("move", "stage 1"), ("undo",), ("redo",)],
    "an edit that flags a move": [("move", "build wc cost=23"), ("edit", 1, "Janis: build water cost=1", "--dry-run")],
    "the log": [("move", "stage 1", "stage 2", "build wc cost=3"), ("log",), ("log", "--notation")],
    "a plan": [("plan", "Tarja: book punk cost=30 hype=3 stars=1 slot=2")],
}


@pytest.mark.parametrize("name", SESSIONS)
def test_how_it_looks(cli, game, snapshot, name):
    assert "\n".join(cli(command, game, *rest).out for command, *rest in SESSIONS[name]) == snapshot


def test_the_receipt_in_the_docs_is_what_is_printed(cli, tmp_path):
    page, game = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8"), tmp_path / "game.toml"
    receipt, line = re.search(r"```text\n(.*?Saved as: (.*?)\n.*?)```", page, re.DOTALL).groups()
    setup = ["--genres", ",".join(GENRES[:5]), "--box", EXAMPLES / "fest-box.toml", "--file", game]
    cli("new", "fest", *PLAYERS["fest"], *setup)
    assert cli("move", game, line).out.startswith(receipt)


@pytest.mark.parametrize(
    ("kind", "depth", "moves", "chores"),
    [
        (
            "fest",
            "full",
            "stage 2",
            ["Refill the construction market from its bag", "Give Janis a 2-star lineup board"],
        ),
        ("fest", "full", "sell 0", ["Slide the projects along the arrows, and refill from the deck"]),
        ("fest", "faders", "set faders.artist 3; fader artist", ["Pay everyone their sponsors"]),
        ("hair", "full", "Axl: set gear body-guard; Axl: drop body-guard", ["Return Body Guard to the bag"]),
        ("hair", "full", "! Axl: show bourbon-bar 6 result=rocked", ["Put a Sticker on Venue I"]),
    ],
)
def test_json_lists_a_chore_even_if_an_instruction_covers_it(cli, home, kind, depth, moves, chores):
    file = saved(home, kind, HAIR[:9] if kind == "hair" else (), depth)
    receipt = cli("move", file.path, moves, "--json").data["receipts"][-1]
    assert set(chores) <= set(receipt["chores"])
    instructions = [each["text"] for each in receipt["instructions"]]
    assert len(instructions) == len(set(instructions))


def test_a_receipt_in_json_has_its_parts(cli, game, wording):
    (receipt,) = cli("move", game, "build wc cost=3 gives=book", "--json").data["receipts"]
    assert receipt["receipt"][0] == receipt["headline"]
    assert {"player": "Simone", "figure": "money", "from": 23, "to": 20, "why": "construction"} in receipt["changes"]
    assert [change["figure"] for change in receipt["changes"] if change["player"] is None] == ["construction fader"]
    assert [len(receipt[key]) for key in ("owed", "warnings", "tips")] == [1, 0, 1]
    wording(receipt["headline"], receipt["chapter"], *receipt["owed"], *receipt["tips"])


def test_a_move_that_names_a_new_tile_has_its_receipt(cli, game):
    receipts = cli("move", game, "project food cost=6 name=Burgers", "--json").data["receipts"]
    assert [receipt["number"] for receipt in receipts] == [2]


def test_what_is_owed_is_said_once_and_then_with_each_later_move(cli, game):
    printed = [cli("move", game, line).out for line in ("build wc cost=3 gives=book", "Janis: gain money:1")]
    (owed,) = cli("log", game, "--json").data["moves"][1]["owed"]
    assert [text.count(owed) for text in printed] == [1, 1]


def test_an_edit_lists_the_moves_that_it_makes_illegal(cli, game):
    cli("move", game, "build wc cost=23")  # without Janis's collecting, Simone has only her 21
    edit = ["edit", game, 1, "Janis: build water cost=1", "--dry-run"]
    data = cli(*edit, "--json").data
    assert [each["move"] for each in data["removed"] + data["added"]] == ["Janis: collect", "Janis: build water cost=1"]
    assert [(each["number"], "21" in each["why"]) for each in data["newly_flagged"]] == [(2, True)]


def test_the_log_says_who_entered_another_players_move(cli, game, home):
    saved = GameFile(game, home)
    saved.change(lambda played: played.enter(["stage 1"]).made_by("Tarja"))
    saved.change(lambda played: played.enter(["stage 2"]).made_by("Tarja"))
    headlines = re.findall(r"(?m)^  \d  .*", cli("log", game).out)
    assert [line.count("Tarja") for line in headlines] == [0, 1, 1]
    assert [each["entered_by"] for each in cli("log", game, "--json").data["moves"]] == [None, "Tarja", "Tarja"]


def test_a_line_that_cannot_be_read_stands_for_itself_in_the_log(cli, game):
    lines = f'"Janis: colect", "{" " * 100}"'
    game.write_text(game.read_text("utf-8").replace('"Janis: collect"', lines), encoding="utf-8")
    assert re.search(r"  1  \S* ?Janis: colect\n .*'colect'", cli("log", game).out)
    assert cli("log", game, "--json").data["moves"][0]["receipt"] == ["Janis: colect"]
