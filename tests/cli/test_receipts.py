"""What `move`, `edit`, `undo`, `redo` and `log` print. In `game`, it is Simone's turn, and she has 23 money."""

import re

from companion.store.games import GameFile
from tests.support import EXAMPLES, GENRES, PLAYERS, ROOT


def test_a_receipt_has_a_line_for_each_player_and_one_for_the_table(cli, game):
    assert cli("move", game, "stage 1").out.splitlines()[:-1] == [
        "  2  Simone built a 1-star stage",
        "     Saved as: Simone: stage 1",
        "     Janis  money 25 → 27 (ticket price)",
        "     Tarja  money 24 → 26 (ticket price)",
        "     Table  construction fader 0 → 1",
        "     To do:",
        "       - Refill the construction market",
        "       - Give Simone a 1-star lineup board",
        "     Next: Tarja's turn",
    ]


def test_the_receipt_in_the_docs_is_what_is_printed(cli, tmp_path):
    page, game = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8"), tmp_path / "game.toml"
    receipt, line = re.search(r"```text\n(.*?Saved as: (.*?)\n.*?)```", page, re.DOTALL).groups()
    setup = ["--genres", ",".join(GENRES[:5]), "--box", EXAMPLES / "fest-box.toml", "--file", game]
    cli("new", "fest", *PLAYERS["fest"], *setup)
    assert cli("move", game, line).out.startswith(receipt)


def test_a_receipt_in_json_has_its_parts(cli, game):
    (receipt,) = cli("move", game, "build wc cost=3 gives=book", "--json").data["receipts"]
    assert (receipt["headline"], receipt["chapter"]) == ("Simone built a WC construction", "Round 1")
    assert receipt["receipt"][0] == receipt["headline"]
    assert {"player": "Simone", "figure": "money", "from": 23, "to": 20, "why": "construction"} in receipt["changes"]
    assert [change["figure"] for change in receipt["changes"] if change["player"] is None] == ["construction fader"]
    assert (receipt["owed"], receipt["warnings"]) == (["Simone owes: free artist"], [])
    assert receipt["tips"] == ["Refill the construction market if 3 or fewer are left"]


def test_a_move_that_names_a_new_tile_has_its_receipt(cli, game):
    receipts = cli("move", game, "project food cost=6 name=Burgers", "--json").data["receipts"]
    assert [receipt["number"] for receipt in receipts] == [2]


def test_what_is_owed_is_said_once_and_then_with_each_later_move(cli, game):
    assert cli("move", game, "build wc cost=3 gives=book").out.count("Simone owes: free artist") == 1
    assert cli("move", game, "Janis: gain money:1").out.count("Simone owes: free artist") == 1


def test_a_forced_move_says_which_rule_it_broke(cli, game):
    said = cli("move", game, "! build wc cost=30").out
    assert "construction (forced)\n" in said
    assert "Warning: Simone has 23 money" in said


def test_an_edit_lists_the_moves_that_it_makes_illegal(cli, game):
    cli("move", game, "build wc cost=23")  # without Janis's collecting, Simone has only her 21
    edit = ["edit", game, 1, "Janis: build water cost=1", "--dry-run"]
    said = cli(*edit).out
    assert re.search(r"−  Janis collected.*\n +Janis: collect\n +\+  Janis built a Water construction\n", said)
    assert "Newly flagged:\n  2  Simone built a WC construction\n     Simone has 21 money" in said
    assert "Next:" not in said
    data = cli(*edit, "--json").data
    assert [each["move"] for each in data["removed"] + data["added"]] == ["Janis: collect", "Janis: build water cost=1"]
    assert [(each["number"], each["why"][:19]) for each in data["newly_flagged"]] == [(2, "Simone has 21 money")]


def test_undo_names_the_move_and_redo_gives_its_receipt(cli, game):
    cli("move", game, "stage 1")
    assert cli("undo", game).out.startswith("Took back move 2.\n  −  Simone built a 1-star stage\n")
    assert "- Give Simone a 1-star lineup board\n     Next: Tarja's turn\n" in cli("redo", game).out


def test_the_log_has_sentences_under_their_rounds_or_the_saved_lines(cli, game):
    cli("move", game, "stage 1", "stage 2", "build wc cost=3")
    log, notation = cli("log", game).out, cli("log", game, "--notation").out
    assert re.findall(r"(?m)^(?:Round \d|  \d)", log) == ["Round 1", "  1", "  2", "  3", "Round 2", "  4"]
    assert "  2  Simone built a 1-star stage\n     Janis  money 25 → 27 (ticket price)\n" in log
    assert ("stage 1" in log, "  2  Simone: stage 1\n" in notation, "built" in notation) == (False, True, False)


def test_the_log_says_who_entered_another_players_move(cli, game, home):
    saved = GameFile(game, home)
    saved.change(lambda played: played.enter(["stage 1"]).made_by("Tarja"))
    saved.change(lambda played: played.enter(["stage 2"]).made_by("Tarja"))
    assert re.findall(r"(\w+) built .* \(entered by (\w+)\)", cli("log", game).out) == [("Simone", "Tarja")]
    assert [each["entered_by"] for each in cli("log", game, "--json").data["moves"]] == [None, "Tarja", "Tarja"]


def test_a_line_that_cannot_be_read_stands_for_itself_in_the_log(cli, game):
    lines = f'"Janis: colect", "{" " * 100}"'
    game.write_text(game.read_text("utf-8").replace('"Janis: collect"', lines), encoding="utf-8")
    assert "  1  Janis: colect\n     Flagged: There is no move 'colect'." in cli("log", game).out
    assert cli("log", game, "--json").data["moves"][0]["receipt"] == ["Janis: colect"]
