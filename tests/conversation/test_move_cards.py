"""Fest Season's moves on their cards. The prices are those of the rulebook's examples."""

import pytest

from companion.fest.box import BENEFITS
from companion.store.games import GameFile
from tests.conversation.person import Person
from tests.conversation.saved_games import saved
from tests.fest.facts import mentions
from tests.support import sample_box

PAST_THE_PROJECT = "set faders.project 1"
"""The sample's project fader gives a project on its first space, which is taken before the card opens."""


def at_card(home, verb, *lines, **options):
    person = Person.alone(home, saved(home, "fest", lines, **options))
    person.pick(verb)
    return person


def button(person):
    return person.question.card.button.label


def test_an_artists_price_follows_the_cost_and_the_genres_volume(home):
    person = at_card(home, "book", "set knobs.metal 1")
    person.fill(cost=4)
    assert button(person) == "Book it"
    person.fill(genre="metal")
    assert button(person) == "Book it for 8"
    person.fill(genre="punk")
    assert button(person) == "Book it for 4"


def test_a_projects_price_counts_its_space_and_its_category(home):
    person = at_card(home, "project", "project fun 1", "collect", "collect")
    person.fill(fee=1, cost=14, category="fun")
    assert button(person) == "Complete it for 18"
    person.fill(fee="hand")
    person.pick("card enter")
    assert person.game.lines[-1] == "Janis: project fun cost=14 hand"


@pytest.mark.parametrize(("verb", "values"), [("build", {"category": "wc", "cost": 5}), ("stage", {"stars": 1})])
def test_a_places_benefit_has_no_answer_lit_and_a_button_beside_the_cards_own(home, verb, values):
    person = at_card(home, verb)
    person.fill(**values)
    card = person.question.card
    (gives,) = [field for field in card.fields if field.name == "gives"]
    assert not gives.picked and card.button.hint
    person.pick(card.reminders[0].id)
    assert person.question.field == "gives"
    person.pick("field gives ticket", "field gives amenities")
    assert not (person.question.card.reminders or person.question.card.button.hint)
    person.pick("card enter")
    assert person.game.lines[-1].endswith(" gives=ticket:1,amenities:1")


def test_keys_stop_at_a_places_benefit_and_a_second_one_can_follow(home):
    person = at_card(home, "stage")
    person.press("1", "5", "3")
    assert person.game.lines == ()
    person.press("n", "2", "1", "n")
    assert person.game.lines == ("Janis: stage 1 gives=ticket:1,amenities:1", "Simone: stage 1")


def test_a_market_space_is_never_guessed(home):
    person = at_card(home, "sell", PAST_THE_PROJECT)
    person.fill(count=2)
    person.pick("card enter")
    assert (person.game.lines, person.question.field, button(person)) == ((PAST_THE_PROJECT,), "fee", "Sell 2 for 10")
    person.fill(fee=-2)
    assert person.card["fee"] == "get 2"
    person.pick("card enter")
    assert person.game.lines[1:] == ("Janis: sell 2 fee=-2",)


def test_a_number_typed_for_the_space_takes_the_project_out_of_the_hand_again(home):
    person = at_card(home, "project", "project fun 1", "collect", "collect")
    person.fill(category="fun", cost=2, fee="hand")
    person.fill(fee=None)
    person.type("4")
    person.pick("card enter")
    assert person.game.lines[-1] == "Janis: project fun cost=2 fee=4"


def test_the_only_stage_and_the_only_slot_are_filled_in(home):
    person = at_card(home, "book", "Janis: set lineups.1.1 rock; set lineups.1.2 rock")
    assert (person.card["stars"], person.card["slot"]) == ("★", "slot 3")


def test_a_slot_gives_the_stars_of_its_stage(home):
    person = at_card(home, "book", "stage 3", "collect", "collect")
    assert person.card["stars"] == ""
    person.fill(slot="2 1")
    assert person.card["stars"] == "★★★"


def test_benefits_are_added_with_no_tap_to_end_the_list_and_stay_in_place(home):
    person = at_card(home, "project", PAST_THE_PROJECT)

    def drawn():
        return [each.id for field in person.question.card.fields if field.name == "gives" for each in field.options]

    person.fill(fee=0)
    person.type("fun")
    before = drawn()
    person.pick("field gives attendance", "field gives attendance", "field gives draw", "field gives take_back")
    assert drawn()[: len(before)] == before
    person.fill(gives="hype choice", cost=3)
    person.pick("card enter")
    assert person.game.lines[1:] == ("Janis: project fun cost=3 gives=attendance:2,hype:1/hype:2",)


def test_a_remembered_tile_takes_two_taps_and_replaces_all_of_another(home):
    Person.alone(home, saved(home, "fest")).type("build wc 5 2 1 amenity name=Loos", "build water 6 name=Tap")
    person = at_card(home, "build")
    person.pick("field tile Loos", "card enter")
    person.pick("build", "field tile Loos", "field tile", "field tile Tap", "card enter")
    assert person.game.lines == (
        "Janis: build wc cost=5 vp=2 sponsor=1 amenity name=Loos",
        "Simone: build water cost=6 name=Tap",
    )


def test_a_refused_move_says_why_on_its_card_and_can_be_forced(home):
    person = at_card(home, "book")
    person.fill(genre="punk", cost=4, hype=1, slot="1 4")
    person.pick("card enter")
    assert person.game.lines == () and mentions(person.question.card.warnings[0], 4, "Janis")
    person.pick("card force")
    assert person.game.lines == ("! Janis: book punk cost=4 hype=1 stars=1 slot=4 board=1",)


def test_a_price_that_is_too_high_is_pointed_out_before_the_card_is_whole(home):
    person = at_card(home, "book", "Janis: set money 3")
    person.fill(genre="punk", cost=4)
    assert mentions(person.question.card.warnings[0], "Janis", 3, 4)
    person.fill(cost=3)
    assert person.question.card.warnings == ()


@pytest.mark.parametrize("verb", ["build", "stage", "book", "project", "sell"])
def test_with_only_the_setup_cards_known_a_card_is_filled_in_with_no_box_question(home, verb):
    setup_cards = {path: value for path, value in sample_box("fest").rows.items() if path[0] == "setup"}
    game = saved(home, "fest", empty_box=True).game.with_known_rows(setup_cards)
    person = Person.alone(home, GameFile.create(game, home))
    person.pick(verb)
    while lacking := [field for field in person.question.card.fields if field.is_needed and not field.said]:
        assert person.question.step.startswith("move.")
        person.pick(lacking[0].options[0].id)
    assert not person.question.card.button.is_barred


def test_a_plan_is_worked_out_on_the_same_card_whatever_it_costs(home):
    person = at_card(home, "plan", "Janis: set money 3")
    person.pick("build")
    person.fill(category="wc", cost=12)
    assert (button(person), person.question.card.warnings) == ("Work it out", ())
    person.pick("card enter")
    assert "keep" in person.ids and len(person.game.lines) == 1


def test_a_last_number_that_was_refused_waits_for_the_button_once_it_can_be_paid(home):
    janis = at_card(home, "sell", PAST_THE_PROJECT, "Janis: set money 1")
    janis.type("0", "3")
    assert janis.question.card.button.is_barred
    Person(janis.device.session, janis.file).type("Janis: gain money:9")
    assert (janis.card["fee"], janis.question.card.warnings) == ("pay 3", ())
    janis.pick("card enter")
    assert janis.game.lines[-1] == "Janis: sell 0 fee=3"


@pytest.mark.parametrize("is_typed", [False, True])
def test_a_choice_beside_a_fader_is_made_before_the_action(home, is_typed):
    file = saved(home, "fest", ["Janis: set attendance 3", "Janis: set ticket 2"])
    spaces = BENEFITS.parse("hype/attendance"), (), (), ()
    file.change(lambda game: game.with_known_rows({("faders", "3", "artist"): spaces}))
    person = Person.alone(home, file)
    before = person.figures("money")[0]
    person.type("collect") if is_typed else person.pick("collect")
    assert person.figures("money")[0] == before
    person.press("2")
    assert (person.figures("attendance")[0], person.figures("money")[0]) == (4, before + 5 + 3)  # steps 4 and 2
    assert "choice" not in person.said
    assert person.game.lines[2:] == ("Janis: fader artist", "Janis: take attendance", "Janis: collect")


def beside_the_artist_fader(home, benefit, *lines):
    file = saved(home, "fest", lines)
    file.change(lambda game: game.with_known_rows({("faders", "3", "artist"): (BENEFITS.parse(benefit), (), (), ())}))
    return Person.alone(home, file)


def test_a_free_artist_beside_a_fader_raises_the_price_of_the_turns_own(home):
    """The knob's second line has volume 1 and its third has 2, so the second artist costs 4 × 2 of Janis's 20."""
    person = beside_the_artist_fader(home, "book", "set knobs.punk 1")
    person.type("book punk cost=4 hype=0 stars=1 slot=2")
    assert person.figures("money")[0] == 20
    assert "collect" not in person.ids and "book_plan" not in person.ids
    assert "comes first" in person.question.detail[0]
    person.type("book punk free hype=0 stars=1 slot=1")
    assert person.ids[0] == person.question.default == "book_plan"
    person.pick("book_plan")
    assert (person.figures("money")[0], person.game.table.state.turn) == (12, 1)


def test_a_project_beside_a_fader_is_taken_before_the_card_opens(home):
    person = Person.alone(home, saved(home, "fest", ["Janis: set hand 1"]))
    person.pick("sell")
    assert (person.game.lines[-1], person.figures("hand")[0]) == ("Janis: fader project", 2)
    person.pick("sell")
    assert "field count 3" in [option.id for option in person.question.card.options]


def test_a_sale_waits_if_its_fader_turns_out_to_give_a_project(home):
    file = saved(home, "fest", empty_box=True)
    rows = {path: row for path, row in sample_box("fest").rows.items() if path != ("faders", "3", "project")}
    file.change(lambda game: game.with_known_rows(rows))
    person = Person.alone(home, file)
    person.type("sell 1", "5")  # the fader's length, from which the other player counts give its spaces
    assert (person.game.lines, person.question.default) == (("Janis: fader project",), "book_plan")


def test_a_free_construction_beside_a_fader_counts_for_the_money_collected(home):
    """It takes the attendance from 4 to 5, and the ticket price is 2."""
    person = beside_the_artist_fader(home, "build", "Janis: set attendance 3")
    person.pick("collect")
    person.do("undo")
    assert person.game.table.state.moved is None
    person.pick("collect")
    person.type("build wc free gives=attendance")
    person.pick("collect")
    assert person.figures("money")[0] == 20 + 5 + 2


def test_a_card_opens_after_the_choice_beside_a_fader_that_may_pay_for_it(home):
    person = beside_the_artist_fader(home, "money:2/attendance", "Janis: set money 2")
    person.pick("book")
    person.pick(next(id for id in person.ids if "money" in id))
    person.pick("book")
    person.fill(genre="punk", cost=4, hype=0, slot="1 1")
    person.pick("card enter")
    assert (person.figures("money")[0], person.game.table.state.turn) == (0, 1)


def test_a_category_says_whose_card_shows_its_icon(home):
    person = at_card(home, "project", "project fun 1")
    (fun,) = (each for each in person.question.card.options if each.label == "Fun")
    assert fun.hint == "like Janis's 1st"
