"""A change to a figure of the win check takes the signing back."""

import pytest

from tests.checks import refusal
from tests.hair.reading import notes

FIGURES = (
    "Axl: set awesome 30; set fans 250; set album yes",
    "Lita: set awesome 29; set fans 275; set album yes; set groupies 1",
)


@pytest.fixture(params=["check", "full"])
def unsigned(request, hair, bands):
    return hair(*FIGURES, depth="check") if request.param == "check" else bands(*FIGURES, "set phase flyers")


@pytest.fixture
def signed(unsigned):
    unsigned.play("next")
    assert unsigned.game.result.winners == ("Axl",)
    return unsigned


@pytest.mark.parametrize(
    ("change", "winners"),
    [
        ("Lita: cash", ("Lita",)),
        ("Lita: set awesome 31", ("Lita",)),
        ("Lita: deal awesome=28; set kickass yes", ("Lita",)),
        ("Axl: set awesome 35", ("Axl",)),
        ("Axl: set album no", None),
    ],
)
def test_a_change_takes_the_signing_back_as_one_step(signed, change, winners):
    before = signed.game
    signed.play(change)
    assert signed.game.entered[0].reopens_game and notes(signed, "warn")
    changed = signed.game
    assert (signed.view["phase"], signed.view["round"], changed.result) == ("flyers", 1, None)
    assert (changed.undo().lines, changed.undo().result) == (before.lines, before.result)
    assert changed.undo().redo().lines == changed.lines
    signed.play("next")
    assert (signed.game.result and signed.game.result.winners, signed.view["flagged"]) == (winners, [])


def test_what_the_win_check_does_not_read_leaves_the_signing(signed):
    signed.play("set round 7", "Axl: set awesome 30", "Joan: set kickass no")
    assert signed.game.result.winners == ("Axl",)
    refusal(signed, "next", "round")
    signed.play("Lita: cash", "next")
    assert (signed.game.result.winners, signed.view["round"]) == (("Lita",), 7)


def test_moves_entered_together_come_to_the_same(unsigned):
    lines = ("next", "Lita: cash", "next", "Axl: set awesome 31", "next")
    together = unsigned.game.enter(lines)
    for line in lines:
        unsigned.play(line)
    assert (together.lines, together.result.winners) == (unsigned.game.lines, ("Axl",))


def test_a_move_inserted_after_the_signing_takes_it_back_too(signed):
    edited = signed.game.edit(len(signed.game.lines) + 1, "Lita: cash", insert=True)
    assert (edited.result, edited.lines[-1], edited.undo().lines) == (None, "Lita: cash", signed.game.lines)
    assert edited.enter(["next"]).result.winners == ("Lita",)


def test_a_stored_change_after_the_signing_replays_as_it_did(signed):
    assert signed.game.but(lines=(*signed.game.lines, "Lita: cash")).result.winners == ("Lita",)


@pytest.mark.parametrize(("lines", "round_", "winners"), [(["next"], 2, None), (["Lita: cash", "next"], 1, ("Lita",))])
def test_a_stored_game_that_is_over_with_no_result_goes_on(signed, lines, round_, winners):
    signed.game = signed.game.but(lines=(*signed.game.lines, "Axl: set awesome 20"))
    assert (signed.view["phase"], signed.game.result) == ("over", None)
    signed.play(*lines)
    assert (signed.view["round"], signed.view["flagged"], signed.player("Axl").awesome) == (round_, [], 20)
    assert (signed.game.result and signed.game.result.winners) == winners


def test_the_command_line_has_the_same_rule(cli, tmp_path):
    file = tmp_path / "check.toml"
    cli("new", "hair", "Axl", "Lita", "--depth", "check", "--file", file)
    cli("move", file, *FIGURES, "next")
    moved = cli("move", file, "Axl: set awesome 20", "--json").data
    assert (moved["phase"], moved["result"], moved["receipts"][0]["number"]) == ("flyers", None, 8)
    assert cli("undo", file, "--json").data["result"]["winners"] == ["Axl"]
