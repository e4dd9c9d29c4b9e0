"""What `set`, `take` and `skip` say, in both games."""

import pytest

from companion.core.errors import Ambiguous, Refused
from companion.core.receipts import FigureChange
from tests.support import sample_moves

BANDS_MADE = sample_moves("hair")[:7]


def last(scrap):
    return scrap.game.replay.receipts[-1]


def test_a_correction_says_whose_figure_went_from_what_to_what(fest):
    receipt = last(fest("Janis: set money 23"))
    assert receipt.headline == "Corrected Janis's money to 23"
    assert receipt.changes == [FigureChange("Janis", "money", 20, 23)]


def test_a_correction_of_the_tables_has_no_owner(hair):
    receipt = last(hair(*BANDS_MADE, "Axl: set round 3"))
    assert (receipt.headline, receipt.changes) == ("Corrected round to 3", [FigureChange(None, "round", 1, 3)])


def test_a_position_is_told_by_what_is_printed_there(fest):
    (change,) = last(fest("set knobs.metal 2", rows={"knob": "1 3 7 9"})).changes
    assert (str(change.before), str(change.after)) == ("1", "7")


def test_a_correction_to_the_same_value_changes_no_figure(fest):
    receipt = last(fest("Janis: set money 20"))
    assert (receipt.headline, receipt.changes) == ("Confirmed Janis's money as 20", [])


def test_a_forced_correction_tells_the_value_that_was_booked(fest):
    assert last(fest("! Janis: set money 70")).headline == "Corrected Janis's money to 50"


@pytest.mark.parametrize(
    ("lines", "headline"),
    [
        (["Janis: gain money:2/hype:1", "take money"], "Janis took 2 money"),
        (["! Janis: take money:2+sponsor:1"], "Janis took 2 money + 1 sponsor income"),
        (["Janis: gain money:2/hype:1", "skip"], "Janis gave up the choice of 2 money or 1 hype"),
        (["Janis: gain build:2", "skip"], "Janis gave up the free construction"),
        (["! Janis: skip"], "Janis had nothing to give up"),
    ],
)
def test_fest_seasons_headlines(fest, lines, headline):
    assert last(fest(*lines)).headline == headline


@pytest.mark.parametrize(
    ("lines", "headline"),
    [
        (["Axl: gain flyers:2", "Axl: skip flyers"], "Axl gave up 2 Flyers"),
        (["Axl: gain flyers:1", "Axl: skip flyers"], "Axl gave up 1 Flyer"),
        (["! Axl: take anthem"], "Axl chose Anthem"),
    ],
)
def test_hair_bands_headlines(hair, lines, headline):
    assert last(hair(*BANDS_MADE, *lines)).headline == headline


def test_a_refused_option_keeps_its_spellings_apart_from_its_words(fest):
    with pytest.raises(Refused) as raised:
        fest("Janis: gain money:2/hype:1", "take sponsor:3")
    assert raised.value.message == "No choice of Janis's offers 3 sponsor income."
    assert (raised.value.way_on, raised.value.notation) == (
        "Take 2 money or 1 hype.",
        "Write take money:2 or take hype:1.",
    )


def test_an_unclear_option_is_asked_about_in_words(fest):
    with pytest.raises(Ambiguous) as raised:
        fest("Janis: gain money:2/money:1+hype:1", "take money")
    assert raised.value.choices == [
        ("2 money", "Janis: take money:2"),
        ("1 money + 1 hype", "Janis: take money:1+hype:1"),
    ]
