from functools import partial

import pytest

from companion.core.benefits import Benefits, GainType
from companion.core.errors import Unreadable
from companion.core.text.english import printed_name
from companion.core.values import ListOf, Maybe, Name, Number
from companion.forms import pickers
from companion.forms.steps import Option
from tests.forms.answering import Typed, answer

ask, number = partial(pickers.ask, id="value"), partial(pickers.number, id="value")
BENEFIT = Benefits({"money": GainType("money", range(1, 5)), "draw": GainType("card")})
DIGITS = ListOf(Number(0, 9), "figure", most=3)


def shows(**how):
    return Name("show", lambda table: ["bourbon-bar", "Attic"], printed=printed_name, **how)


@pytest.mark.parametrize("how", [{}, {"closed": True}, {"picked": True}])
def test_a_name_is_offered_as_it_is_printed_and_answered_as_it_is_saved(hair, how):
    run = answer(ask(shows(**how), "Which?", hair().game.table), "bourbon-bar")
    assert (run.labels[0], run.result) == ("Bourbon Bar", "bourbon-bar")


@pytest.mark.parametrize(
    ("typed", "saved"), [("bourbon-bar", "bourbon-bar"), ("Bourbon Bar ", "bourbon-bar"), ("bour", "bour")]
)
def test_a_typed_name_matches_either_spelling_but_never_a_beginning(hair, typed, saved):
    assert answer(ask(shows(), "Which?", hair().game.table), Typed(typed)).result == saved


def test_a_printed_name_that_is_no_spelling_of_the_saved_one_can_be_typed(hair):
    kind = Name("card", lambda table: ["a1"], printed=lambda name: f"Objective {name}")
    assert answer(ask(kind, "Which?", hair().game.table), Typed("Objective a1")).result == "a1"


def test_numbers_come_in_pages_that_stay_within_the_range():
    kind = Number(0, 12, range(5, 8))
    assert answer(number(kind, "How many?")).ids == ["5", "6", "7", "less", "more"]
    assert answer(number(kind, "How many?"), "more").ids == ["8", "9", "10", "11", "12", "less"]
    assert answer(number(kind, "How many?"), "less", "0").result == 0


def test_a_lone_minus_is_none_where_a_number_is_typed():
    assert answer(ask(Maybe(Number(1), "never full", 0), "Spaces?"), Typed("-")).result == 0


@pytest.mark.parametrize(
    ("answers", "value"),
    [
        (["done"], ()),
        (["1", "2", "take_back", "3", "done"], (1, 3)),
        (["1", "2", "3"], (1, 2, 3)),
        ([Typed("4 5")], (4, 5)),
        ([Typed("4"), Typed("5"), "done"], (4, 5)),
    ],
)
def test_a_list_ends_when_it_is_done_full_or_typed_at_once(answers, value):
    assert answer(ask(DIGITS, "Figures"), *answers).result == value


def test_more_items_than_fit_are_refused():
    with pytest.raises(Unreadable):
        answer(ask(DIGITS, "Figures"), "1", Typed("2 3 4"))


def test_a_full_list_that_fails_its_check_says_why_and_can_be_mended():
    def rising(values):
        if values[0] > values[1]:
            raise Unreadable("Start from the lowest.")

    run = answer(ask(ListOf(Number(), labels=("low", "high"), check=rising), "Ends"), "2", "1", "take_back", "3")
    assert (run.steps[2].id, run.steps[2].detail[-1]) == ("value.full", "Start from the lowest.")
    assert "2, 1" in run.steps[2].detail[0]
    assert run.result == (2, 3)


def test_a_benefit_grows_by_and_and_or():
    run = answer(ask(BENEFIT, "Gives?"), "money", "2", "and", "draw", "or", "money", "4", "done")
    assert BENEFIT.write(run.result) == "money:2+draw/money:4"


def test_a_place_on_a_track_can_give_nothing():
    track = ListOf(BENEFIT, least=2, most=2)
    assert track.write(answer(ask(track, "Track"), "none", "draw", "done").result) == "-,draw"


def test_a_short_cut_ends_the_picker_that_offered_it():
    pairs = ListOf(ListOf(Number(), least=2, most=2), "pair")
    same = [Option("As before", ((7, 7),), id="same")]
    assert answer(ask(pairs, "Pairs", None, same), "same").result == ((7, 7),)
    assert answer(ask(pairs, "Pairs", None, same), "1", "take_back", "2", "3", "done").result == ((2, 3),)
