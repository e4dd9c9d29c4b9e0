"""A finished scorepad that gets a new column or row has no result until that is filled in."""

import pytest

from tests.conversation.phones import at_scorepad, columns, on_disk, places
from tests.conversation.saved_games import saved
from tests.conversation.test_details import at_row

FINISHED = [*columns(Ann=7, Bob=5, Cy=3), "finish"]
TRIO_PAD = [*columns(Janis=7, Simone=5, Tarja=3), "finish"]


@pytest.mark.parametrize("seats", [[], ["Ann"]])
def test_a_player_who_is_added_after_the_reveal_is_not_saved_with_zeros(home, seats):
    everyone = laptop, *_ = at_scorepad(home, seats, FINISHED[:-1])
    laptop.pick("winner", "skip")
    at_row(laptop, "+ Add a player")
    laptop.accept()
    laptop.type("Ed", "Jazz", "Folk")
    laptop.pick("yes")
    laptop.back()
    assert (set(places(*everyone)), laptop.file.record.result, on_disk(laptop).result) == ({"scorepad"}, None, None)
    assert laptop.question.topic == "cell"
    laptop.do("undo")
    assert on_disk(laptop).result.winners == ("Ann",)


@pytest.mark.parametrize(
    ("seats", "winners"),
    [
        (["Janis", "Simone", "Tarja", "Ed"], None),
        (["Janis", "Simone", "Ed"], None),
        (["Janis", "Simone", "Tarja", "--genres", "metal,punk,alternative,rock,jazz"], None),
        (["Tarja", "Simone", "Janis"], ["Janis"]),
        (["Simone", "Tarja", "--genres", "metal,punk,alternative,rock"], ["Simone"]),
    ],
)
def test_new_seats_keep_the_result_only_if_nothing_is_left_to_fill_in(home, cli, seats, winners):
    file = saved(home, "fest", TRIO_PAD, "scorepad")
    assert cli("seats", file.path, *seats).status == 0
    result = cli("show", file.path, "--json").data["result"]
    assert (result and result["winners"]) == winners
    cli("undo", file.path)
    assert cli("show", file.path, "--json").data["result"]["winners"] == ["Janis"]


def test_a_band_that_is_added_to_a_signed_win_check_takes_the_signing_back(home, cli):
    bands = [f"{name}: set awesome 3; set fans 25" for name in ("Lita", "Joan")]
    file = saved(home, "hair", ["Axl: set awesome 31; set fans 250; set album yes", *bands, "next"], "check")
    assert file.game.result
    cli("seats", file.path, "Axl", "Lita", "Joan", "Ed")
    assert cli("show", file.path, "--json").data["result"] is None


def test_every_phone_is_asked_for_an_end_objective_that_is_added_after_the_reveal(home):
    _, ann, bob, cy = at_scorepad(home, ["Ann", "Bob", "Cy"], FINISHED)
    cy.do("rules")
    bob.pick("correct", "objective")
    bob.type("9 6 3", "1")
    assert cy.cue
    cy.do("to_question")
    assert [(each.question.topic, each.question.field) for each in (ann, cy)] == [("cell", "count")] * 2
    ann.type("0")
    cy.type("2")
    assert [(each.name, each.total) for each in on_disk(cy).result.standings] == [("Cy", 12), ("Bob", 11), ("Ann", 7)]


def test_a_phone_is_not_asked_for_the_cells_that_finish_has_counted_as_0(home):
    _, cy = at_scorepad(home, ["Cy"], [*columns(Ann=7, Bob=5), "finish"])
    cy.pick("correct")
    assert cy.question.topic == "done"
