"""Entering moves at the table, typed and guided."""

import pytest

from companion.conversation.page import Typed
from companion.core.errors import Unreadable
from companion.core.values import ListOf, Number
from companion.forms.pickers import ask
from companion.forms.steps import Option, Step, Takes, numbered
from companion.store.games import GameFile
from tests.conversation.person import Person, as_text
from tests.conversation.saved_games import FEST, HAIR, saved, stored
from tests.fest.facts import mentions
from tests.forms.answering import answer

DICE_PHASE = HAIR[:9]
FIRST_ROUND = [line for line in HAIR[:29] if " roll " not in line]


def shortcuts(person):
    return [choice.shortcut for choice in person.question.choices]


def test_a_typed_move_is_previewed_then_saved(home):
    file = saved(home, "fest")
    person = Person.alone(home, file)
    assert mentions(as_text(person.device.preview(Typed("bo pu 4 3 1 2"))), 20, 19, "−4", "+3")
    assert stored(file, home) == ()
    person.type("bo pu 4 3 1 2")
    assert stored(file, home) == ("Janis: book punk cost=4 hype=3 stars=1 slot=2 board=1",)


def test_only_open_slots_and_affordable_costs_are_offered(home):
    person = Person.alone(home, saved(home, "fest", ["Janis: set money 3; set lineups.1.1 rock"]))
    person.press("3", "1")
    assert [each.id for each in person.question.choices if not each.is_barred] == ["1", "2", "3", "more"]
    person.type("3")
    person.press("1")
    assert [each.shortcut for each in person.question.choices if not each.is_barred] == ["2", "3"]


def test_bookkeeping_between_turns_asks_whose_it_is(home):
    person = Person.alone(home, saved(home, "fest", ["stage 1"]))
    person.type("gain money:5")
    person.pick("Janis: gain money:5")
    assert person.figures("money")[0] == 25


def test_the_others_are_asked_for_their_discards(home):
    person = Person.alone(home, saved(home, "fest", ["sell 0"]))
    assert person.question.step == "discard Simone"
    person.type("0", "1")
    assert person.figures("money") == [20, 21, 26]


def test_a_named_tile_is_picked_by_name_in_a_later_game(home):
    Person.alone(home, saved(home, "fest")).type('book punk 6 3 1 1 name="Orange Day"')
    person = Person.alone(home, saved(home, "fest"))
    person.press("3", "1", "2", "y")
    assert person.game.lines == ('Janis: book punk cost=6 hype=3 stars=1 slot=2 board=1 name="Orange Day"',)


def test_a_round_starts_with_the_sixes_and_the_tuck(home):
    person = Person.alone(home, saved(home, "hair", FIRST_ROUND))
    person.press("+", "1", "3")
    assert person.game.lines[-2:] == ("Axl: beast", "Lita: tuck print")


def test_each_drama_card_is_booked(home):
    person = Person.alone(home, saved(home, "hair", HAIR[:24]))
    person.press("2", "-", "3")
    person.type("2")
    person.press("y", "9")
    assert person.game.lines[-2:] == ("Axl: drama at=practice loses=volume:2", "Lita: emergency")


def test_a_flyer_place_keeps_its_number_as_its_key(home):
    person = Person.alone(home, saved(home, "hair", [*DICE_PHASE, "gain flyers:9", "post 1 1 1"]))
    while "1" in shortcuts(person):
        person.press("1")
    person.press("3")
    assert person.game.lines[-1] == "Axl: post 3"


def test_an_objective_on_the_table_is_not_offered_again(home):
    person = Person.alone(home, saved(home, "fest"))
    person.type("objective A1 speed 8 5", "claim A1")
    person.press("9")
    assert person.card["id"] == "A2"
    person.fill(id=None)
    assert person.ids == ["A2", "B1", "B2", "another"]


@pytest.mark.parametrize(("takes", "kept"), [(Takes.CHOICE, "5-n"), (Takes.NUMBER, "n"), (Takes.TEXT, "")])
def test_no_key_that_could_be_typed_picks_an_option(takes, kept):
    step = Step("", [Option(key, key, key=key) for key in "5-n"], takes=takes, id="keys")
    assert "".join(option.key for option in step.options) == kept


@pytest.mark.parametrize(
    ("labels", "keys"),
    [
        (["+2 hype", "+1 hype"], ["2", "1"]),
        (["+2 Awesome", "+25 Fans"], ["1", "3"]),
        (["+25 Fans", "+3 Awesome", "Gear"], ["1", "3", "4"]),
        (["+1 amenities", "+1 attendance"], ["1", "2"]),
    ],
)
def test_a_digit_never_picks_an_option_with_another_number(labels, keys):
    assert [option.key for option in numbered(Option(label, None) for label in labels)] == keys


def test_too_many_values_for_a_row_are_not_cut_off():
    run = answer(ask(ListOf(Number(), labels=["a", "b", "c"], joint=" "), "Three?", id="three"), "1")
    with pytest.raises(Unreadable, match=r"\b2\b.*\b3\b"):
        run.steps[-1].read("2 3 4")


def test_an_end_objectives_count_of_twelve_is_twelve(home):
    person = Person.alone(home, saved(home, "fest", FEST[:46]))
    person.press("1")
    assert person.question.takes is Takes.NUMBER
    person.type("12")
    assert person.game.lines[46:] == ("Janis: count a2 12",)


def test_a_note_that_starts_with_a_digit_stays_a_note(home):
    person = Person.alone(home, saved(home, "hair", DICE_PHASE))
    person.press(".")
    person.pick("hire")
    person.press("1")
    person.type("Doc")
    person.press("2", "0")
    assert person.question.takes is Takes.TEXT
    person.type("1 more Volume a round")
    person.pick("anytime")
    person.accept()
    assert person.game.box.get("managers", "Doc", "gives")[0][0].details == ("1 more Volume a round",)


@pytest.mark.parametrize(("key", "typed", "rest"), [("5", [], ["art", "4", "draw ticket"]), ("6", ["1"], [])])
def test_a_market_position_is_asked_for_in_one_way(home, key, typed, rest):
    person = Person.alone(home, saved(home, "fest", ["set faders.project 1"]))
    person.press(key)
    person.type(*typed)
    assert person.question.field == "fee"
    assert person.question.takes is Takes.NUMBER
    person.type("-2", *rest)
    assert person.game.replay.receipts[-1].move["fee"] == -2


@pytest.mark.parametrize(
    ("game", "lines", "keys", "typed", "asked"),
    [
        ("fest", [], "11", ["30"], "cost"),
        ("fest", [], "31", ["24"], "cost"),
        ("fest", ["set faders.project 1"], "5", ["0", "art", "30"], "cost"),
        ("fest", ["Janis: set money 5", "set faders.project 1"], "6", ["0", "9"], "fee"),
    ],
)
def test_a_price_that_cannot_be_paid_is_refused_at_its_question(home, game, lines, keys, typed, asked):
    person = Person.alone(home, saved(home, game, lines))
    before = person.game.lines
    person.press(*keys)
    person.type(*typed)
    assert (person.step.field, person.game.lines) == (asked, before)
    assert "⚠" in person.reads or person.question.card.warnings


def test_the_table_may_insist_on_a_price(home):
    person = Person.alone(home, saved(home, "fest"))
    person.press("1", "1")
    person.type("24", "24")
    assert person.step.field == "cost"
    person.press("!")
    assert person.game.lines == ("! Janis: build wc cost=24",)


def test_a_receipt_is_not_left_standing_after_the_books_change_at_another_place(home):
    person = Person.alone(home, saved(home, "fest"))
    person.type("build wc 5")
    assert person.said
    person.do("match")
    person.type("40")
    person.back()
    assert (person.place, person.said) == ("table", "")


@pytest.mark.parametrize(
    ("game", "lines", "keys", "next_question"),
    [
        ("hair", FIRST_ROUND, "0", "turn Lita"),
        ("fest", ["sell 0"], "n", "discard Tarja"),
        ("fest", FEST[:46], "1", "count Janis a2"),
    ],
)
def test_a_passed_question_is_not_asked_again_after_reopening(home, game, lines, keys, next_question):
    file = saved(home, game, lines)
    Person.alone(home, file).press(*keys)
    assert Person.alone(home, GameFile(file.path, home)).question.step == next_question


def test_a_pass_is_taken_back_by_going_back_and_by_undoing_the_move_before_it(home):
    person = Person.alone(home, saved(home, "fest", ["sell 0"]))
    person.press("n")
    person.back()
    assert person.question.step == "discard Simone"
    person.press("n")
    person.do("undo", "redo")
    assert person.question.step == "discard Simone"


def test_a_single_answer_that_the_rules_refuse_brings_up_the_card(home):
    person = Person.alone(home, saved(home, "hair", [*DICE_PHASE, "set volume 4"]))
    person.pick("manager")
    person.type("5")
    assert (person.card["fee"], person.ids) == ("5", ["force"])
