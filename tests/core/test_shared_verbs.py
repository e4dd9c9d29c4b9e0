"""What `set`, `take` and `skip` say, in both games."""

import pytest

from companion.core.errors import Ambiguous, Refused
from companion.core.receipts import FigureChange
from tests.support import sample_moves

BANDS_MADE = sample_moves("hair")[:7]


def last(scrap):
    return scrap.game.replay.receipts[-1]


def test_a_correction_says_whose_figure_went_from_what_to_what(fest):
    assert last(fest("Janis: set money 23")).changes == [FigureChange("Janis", "money", 20, 23, label="money")]


def test_a_correction_of_the_tables_has_no_owner(hair):
    assert last(hair(*BANDS_MADE, "Axl: set round 3")).changes == [FigureChange(None, "round", 1, 3, label="round")]


def test_a_position_is_told_by_what_is_printed_there(fest):
    (change,) = last(fest("set knobs.metal 2", rows={"knob": "1 3 7 9"})).changes
    assert (str(change.before), str(change.after)) == ("1", "7")


def test_a_correction_to_the_same_value_changes_no_figure(fest):
    assert last(fest("Janis: set money 20")).changes == []


def test_a_forced_correction_tells_the_value_that_was_booked(fest):
    assert last(fest("! Janis: set money 70")).changes == [FigureChange("Janis", "money", 20, 50, label="money")]


def test_the_headlines(fest, hair, snapshot):
    games = [
        fest("Janis: set money 23"),
        fest("Janis: set money 20"),
        fest("! Janis: set money 70"),
        fest("Janis: gain money:2/hype:1", "take money"),
        fest("! Janis: take money:2+sponsor:1"),
        fest("Janis: gain money:2/hype:1", "skip"),
        fest("Janis: gain build:2", "skip"),
        fest("! Janis: skip"),
        hair(*BANDS_MADE, "Axl: set round 3"),
        hair(*BANDS_MADE, "Axl: gain flyers:2", "Axl: skip flyers"),
        hair(*BANDS_MADE, "Axl: gain flyers:1", "Axl: skip flyers"),
        hair(*BANDS_MADE, "! Axl: take anthem"),
    ]
    assert [(receipt.line, receipt.headline) for receipt in map(last, games)] == snapshot


def test_a_refused_option_keeps_its_spellings_apart_from_its_words(fest, snapshot):
    with pytest.raises(Refused) as raised:
        fest("Janis: gain money:2/hype:1", "take sponsor:3")
    assert (raised.value.message, raised.value.way_on, raised.value.notation) == snapshot


def test_an_unclear_option_is_asked_about_in_words(fest):
    with pytest.raises(Ambiguous) as raised:
        fest("Janis: gain money:2/money:1+hype:1", "take money")
    assert raised.value.choices == [
        ("2 money", "Janis: take money:2"),
        ("1 money + 1 hype", "Janis: take money:1+hype:1"),
    ]
