"""What the box lacks is asked for once, as a move needs it or from its list."""

from companion.store.boxes import users_box
from tests.conversation.person import Person
from tests.conversation.saved_games import HAIR, saved


def answer_setup_card(person, money):
    person.type(money)
    person.press("1")
    person.type("1")


def test_an_empty_box_is_asked_once_and_the_move_goes_on(home):
    person = Person.alone(home, saved(home, "fest", players=("Ann", "Bo"), empty_box=True))
    person.type("build wc 5")
    answer_setup_card(person, "20")
    answer_setup_card(person, "21")
    person.type("3", "money:2")
    assert person.figures("money") == [17, 21]
    assert users_box(home, "fest").data["parts"] == {"faders": {"2": {"construction": {"1": "money:2"}}}}
    later = Person.alone(home, saved(home, "fest", players=("Cy", "Di"), empty_box=True))
    later.type("build wc 6")
    assert later.figures("money") == [16, 21]


def test_a_move_whose_box_question_is_left_is_handed_back(home, wording):
    file = saved(home, "fest")
    file.change(lambda game: game.with_known_rows({("faders", "3", "artist"): None}))
    person = Person.alone(home, file)
    person.press("4")
    person.back()
    wording(person.said)
    assert (person.page.draft.text, person.game.lines) == ("Janis: collect", ())


def test_a_new_show_card_comes_before_the_waiting_token_that_counts_for_its_score(home):
    person = Person.alone(home, saved(home, "hair", [*HAIR[:9], "set boosts.1 1"]))
    person.press("6", "+")
    person.type("Roxy")
    person.press("1", "n", "n", "n", "1")
    person.type("7", "11")
    person.press("1", "3", "4", "-", "y", "4")
    person.pick("rock:1")
    assert person.figures("awesome")[0] == 1 + 3  # as headliner, a 4 rocks with ROCK 2 raised to 3 by the token
