"""A die with more to fill in is one card. Every band here has ratings of 2 and 2 Volume."""

import re

import pytest

from tests.conversation.describing import describe
from tests.conversation.guided import GuidedPlayer, ScreenlessHands
from tests.conversation.test_cards import at_turn, hints, numbers_in
from tests.support import sample_box


def button(person):
    return person.question.card.button.label


def go_to(person, show):
    """Begins a Show, or else Flyers, that the turn's menu does not offer."""
    person.pick("any_move", "show" if show else "print", "Axl")
    if show:
        person.pick("another")
        person.type(show)
        person.pick("card enter")


def test_a_routine_die_is_booked_with_no_card(home):
    person = at_turn(home)
    person.pick("practice")
    assert person.question.card is None
    person.pick("3")
    assert person.game.lines[-1] == "Axl: practice 3"


def test_the_pick_that_leaves_nothing_to_decide_books_the_die(home):
    person = at_turn(home)
    person.pick("song", "field die 4", "field type ballad")
    assert person.game.lines[-1] == "Axl: song 4 type=ballad"


def test_a_show_waits_while_volume_could_buy_a_better_result(home):
    person = at_turn(home, "Axl: set fans 25")
    before = person.game.lines
    person.pick("show", "tin-roof", "field die 4")  # 4 + ROCK 2, and 7 rocks
    assert person.game.lines == before
    person.pick("field spend 2")
    assert person.game.lines[-1] == "Axl: show tin-roof 4 spend=2"


def test_a_card_that_was_opened_for_its_rare_fields_waits_for_its_button(home):
    person = at_turn(home)
    person.pick("practice", "whole_form", "field die 3")
    assert person.card["die"] == "3"


async def test_copying_a_show_into_the_box_does_not_perform_it(home):
    person = at_turn(home, "Axl: set fans 25")
    person.pick("show", "field die 6", "field card another")
    person.type("Rats Nest")
    like_tin_roof = {"sample": sample_box("hair-cards"), "group": "shows", "name": "tin-roof"}
    await describe(GuidedPlayer(ScreenlessHands(person)), **like_tin_roof)
    assert (person.card["card"], person.card["die"]) == ("Rats Nest", "6")


def test_the_keys_of_rare_fields_work_before_the_last_pick_but_not_where_a_name_is_typed(home):
    person = at_turn(home, "Axl: set fans 25")
    person.pick("show")
    assert not {"v", "b"} & {choice.shortcut for choice in person.question.choices}
    person.pick("tin-roof")
    person.press("b")
    person.type("2")
    person.press("1")
    assert person.game.lines[-1] == "Axl: show tin-roof 1 bonus=2"


def test_the_dice_of_a_full_location_come_with_its_price(home):
    person = at_turn(home)
    person.type("! Lita: print 1; skip; ! Joan: print 1; skip; set turn Axl")
    person.pick("print")
    assert "is full: pay a Groupie" in person.reads


def test_a_show_that_went_under_its_pile_is_marked_and_listed_last(home):
    person = at_turn(home, "Axl: set fans 50")
    person.type("show tin-roof 3; ! next; next; next; tuck 3; set turn Axl")
    person.pick("show")
    assert person.ids.index("tin-roof") > person.ids.index("bourbon-bar")
    assert "under the pile" in hints(person)["tin-roof"]


def test_giving_up_volume_over_11_is_marked_before_it_is_picked(home):
    person = at_turn(home, "Axl: set volume 10")
    person.pick("practice", "1")  # 3, and 1 for the first space
    assert numbers_in(person.question.prompt) == [14, 11]
    assert [choice.id for choice in person.question.choices if choice.is_barred] == ["skip"]


def test_a_songs_score_follows_its_fields_and_the_button_books_it_if_the_type_came_first(home):
    person = at_turn(home, "Axl: set volume 4")
    before = person.game.lines
    person.pick("song", "field type ballad", "field spend 2", "field die 4")
    assert re.search(r"8.*B-Side", button(person))  # 4 + 2 + the first space + 1 for the Volume
    person.pick("field spend 0")
    assert re.search(r"7.*B-Side", button(person))
    assert person.game.lines == before
    person.pick("card enter")
    assert person.game.lines[-1] == "Axl: song 4 type=ballad"


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ("field spend 4", "Axl: song 4 type=anthem spend=4"),
        ("field die 6", "Axl: song 6 type=anthem"),
        ("field use use producer", "Axl: song 4 type=anthem use=producer"),
    ],
)
def test_a_songs_type_is_asked_again_when_its_score_moves_to_another_pile(home, change, line):
    person = at_turn(home, "Axl: set volume 4; gain gear:Producer")
    before = person.game.lines
    person.pick("song", "field die 4", "field type scorcher", change)  # 4 + 2 + the first space, and 9 is Rockin'
    [field] = [field for field in person.question.card.fields if field.name == "type"]
    assert not field.said
    assert re.search(r"B-Side card back.*Rockin' card", field.detail[0])
    person.pick("card enter")
    assert person.game.lines == before
    person.pick("field type anthem", *([] if "use" in change else ["card enter"]))
    assert person.game.lines[-1] == line


def test_more_volume_than_the_band_has_bars_the_button_and_can_be_forced(home):
    person = at_turn(home)
    person.pick("song", "field die 5", "field spend", "another")
    person.type("4")
    person.pick("field type anthem")
    assert person.question.card.button.is_barred
    person.pick("card force")
    assert person.game.lines[-1] == "! Axl: song 5 type=anthem spend=4"


def test_a_show_that_must_be_paid_for_says_so_and_another_show_drops_the_payment(home):
    person = at_turn(home, "Axl: set fans 25")
    person.pick("show", "bourbon-bar")
    assert (person.card["pay"], "pay 2 Volume" in person.question.card.note) == ("yes", True)
    person.pick("field card", "field card tin-roof", "field die 3")
    assert person.game.lines[-1] == "Axl: show tin-roof 3"


def test_a_flyer_from_a_token_at_the_venue_is_posted_first_and_adds_to_the_score(home):
    person = at_turn(home, "Axl: set fans 25", "set boosts.1 1")
    person.pick("show", "tin-roof", "4", "flyers:1")
    assert numbers_in(button(person)) == [4 + 2]
    person.pick("field post 1")
    assert (person.game.lines[-1], person.game.replay.receipts[-1].score) == (
        "Axl: show tin-roof 4 found=flyers:1 post=1",
        4 + 2 + 1,
    )


def test_a_card_that_is_picked_again_is_not_used(home):
    person = at_turn(home, 'Axl: hire "Kat Diamond"; roll 1 1 2 2')
    person.pick("song", "field die 2", "field use use Kat Diamond 1", "field die 6")
    assert (person.card["was"], person.card["die"]) == ("2", "6")
    person.pick("field use use Kat Diamond 1", "field die 1", "field type anthem")
    assert person.game.lines[-1] == "Axl: song 1 type=anthem"


def test_a_full_location_asks_whose_die_the_manager_stacks_on(home):
    person = at_turn(home, 'Axl: hire "Kat Diamond"; set volume 3; set groupies 0')
    person.type("! Lita: print 1; skip; ! Joan: print 1; skip; set turn Axl")
    person.pick("print", "field stack 2", "field die 3")
    assert person.game.lines[-1] == "Axl: print 3 stack=2 manager=2"


def test_boost_tokens_go_back_in_the_bag_only_after_the_last_one(home):
    person = at_turn(home)
    person.pick("party", "1", "awesome:1", "another", "fans")  # 2 tokens, and 1 for the first space
    assert person.ids[0] == "50"  # 25 Fans has an option of its own
    person.pick("50")
    assert "in the bag" not in person.said
    person.pick("awesome:1")
    assert "in the bag" in person.said


@pytest.mark.parametrize(
    ("lines", "show", "needs"),
    [
        ("Axl: set volume 0", "Bourbon Bar", r"50 Fans.*1 Song.*0 Volume"),
        ("Axl: set fans 200", "Spacewood", r"not yet performed at Venue I and Venue II"),
        ("Axl: set fans 25; show tin-roof 1; set turn Axl", "Tin Roof", r"in this round already"),
        ("Axl: set groupies 0; ! Lita: print 1; skip; ! Joan: print 1; skip; set turn Axl", None, r"are taken"),
    ],
)
def test_a_die_that_the_rules_refuse_is_refused_before_anything_is_taken(home, lines, show, needs):
    person = at_turn(home)
    person.type(f"{lines}; set boosts.1 1; set boosts.3 1; set boosts.print 1")
    go_to(person, show)
    card = person.question.card
    assert re.search(needs, " ".join(card.warnings))
    assert card.button.is_barred
    assert {field.name for field in card.fields} <= {"card"}


def test_a_refused_die_that_all_agree_to_is_then_filled_in(home):
    person = at_turn(home, "Axl: set volume 0", "set boosts.1 1")
    go_to(person, "Bourbon Bar")
    person.pick("card force", "field die 3", "awesome:1", "card force")
    assert person.game.lines[-1] == "! Axl: show bourbon-bar 3 pay found=awesome:1"


def test_the_card_names_the_die_as_its_last_pick_although_volume_is_still_on_offer(home):
    person = at_turn(home, "Axl: set fans 25")
    person.pick("show", "tin-roof")
    assert "“Die” last" in person.question.card.note
    person.pick("field die 4")
    assert "“Improve” last" in person.question.card.note


def test_a_show_that_is_out_of_reach_is_listed_and_says_what_it_needs(home):
    person = at_turn(home, "Axl: set volume 0")
    person.pick("show", "bourbon-bar")
    assert re.search(r"50 Fans.*1 Song", " ".join(person.question.card.warnings))


def test_a_manager_adds_to_a_show_that_is_entered_by_its_result(home):
    """Sly Sal adds 3 to the die, and the rating is shown beside it."""
    person = at_turn(home, 'Axl: hire "Sly Sal"', "Axl: set fans 100")
    person.pick("show", "1", "field fee 0", "field die 4")
    before = numbers_in(person.question.card.note)[0]
    (manager,) = (each.id for each in person.question.card.options if each.label == "Sly Sal")
    person.pick(manager)
    assert numbers_in(person.question.card.note)[0] == before + 3
