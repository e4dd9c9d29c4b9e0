"""A die with more to fill in is one card. Every band here has ratings of 2 and 2 Volume."""

import re

from tests.conversation.test_cards import at_turn, numbers_in


def button(person):
    return person.question.card.button.label


def test_a_routine_die_is_booked_with_no_card(home):
    person = at_turn(home)
    person.pick("practice")
    assert person.question.card is None
    person.pick("3")
    assert person.game.lines[-1] == "Axl: practice 3"


def test_a_songs_score_follows_its_fields_in_any_order_and_only_the_button_books_it(home):
    person = at_turn(home, "Axl: set volume 4")
    before = person.game.lines
    person.pick("song", "field type ballad", "field spend 2", "field die 4")
    assert re.search(r"8.*B-Side", button(person))  # 4 + 2 + the first space + 1 for the Volume
    person.pick("field spend 4")
    assert re.search(r"9.*Rockin'", button(person))
    assert person.game.lines == before
    person.pick("card enter")
    assert person.game.lines[-1] == "Axl: song 4 type=ballad spend=4"


def test_more_volume_than_the_band_has_bars_the_button_and_can_be_forced(home):
    person = at_turn(home)
    person.pick("song", "field type anthem", "field die 5", "field spend", "another")
    person.type("4")
    assert person.question.card.button.is_barred
    person.pick("card force")
    assert person.game.lines[-1] == "! Axl: song 5 type=anthem spend=4"


def test_a_show_that_must_be_paid_for_says_so_and_another_show_drops_the_payment(home):
    person = at_turn(home, "Axl: set fans 25")
    person.pick("show", "bourbon-bar", "field die 3")
    assert (person.card["pay"], "−2 Volume" in person.question.card.note) == ("yes", True)
    person.pick("field card", "field card tin-roof", "card enter")
    assert person.game.lines[-1] == "Axl: show tin-roof 3"


def test_a_flyer_from_a_token_at_the_venue_is_posted_first_and_adds_to_the_score(home):
    person = at_turn(home, "Axl: set fans 25", "set boosts.1 1")
    person.pick("show", "tin-roof", "4", "flyers:1")
    assert numbers_in(button(person)) == [4 + 2]
    person.pick("field post 1")
    assert numbers_in(button(person)) == [4 + 2 + 1]


def test_a_card_that_is_picked_again_is_not_used(home):
    person = at_turn(home, 'Axl: hire "Kat Diamond"; roll 1 1 2 2')
    person.pick("song", "field die 2", "field use use Kat Diamond 1", "field die 6")
    assert (person.card["was"], person.card["die"]) == ("2", "6")
    person.pick("field use use Kat Diamond 1", "field die 1", "field type anthem", "card enter")
    assert person.game.lines[-1] == "Axl: song 1 type=anthem"


def test_a_full_location_asks_whose_die_the_manager_stacks_on(home):
    person = at_turn(home, 'Axl: hire "Kat Diamond"; set volume 3; set groupies 0')
    person.type("! Lita: print 1; skip; ! Joan: print 1; skip; set turn Axl")
    person.pick("print", "field stack 2", "field die 3", "card enter")
    assert person.game.lines[-1] == "Axl: print 3 stack=2 manager=2"
