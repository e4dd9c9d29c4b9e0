"""The log as sentences, by rounds."""

from companion.conversation.session import Session
from companion.core.blocks import plain
from tests.conversation.person import Person
from tests.conversation.reading import cursor, items
from tests.conversation.saved_games import HAIR, saved
from tests.fest.facts import mentions

TWO_ROUNDS = ["build wc 5", "collect", "stage 1", "book hip-hop 2 2 1 2", "! build water 49"]


def log_of(home, game, lines):
    person = Person.alone(home, saved(home, game, lines))
    person.do("log")
    return person


def test_moves_are_sentences_under_their_rounds(home, snapshot):
    assert [(item.heading, plain(item.label)) for item in items(log_of(home, "fest", TWO_ROUNDS))] == snapshot


def test_the_notation_is_one_choice_away(home):
    person = log_of(home, "fest", TWO_ROUNDS)
    sentences = items(person)
    person.pick("notation")
    assert [plain(item.label) for item in items(person)] == list(person.game.lines)
    assert person.game.lines[-1] in person.question.prompt
    person.pick("notation")
    assert items(person) == sentences
    assert person.game.replay.receipts[-1].sentence in person.question.prompt


def test_a_number_jumps_to_its_move_and_shows_its_receipt(home):
    person = log_of(home, "fest", TWO_ROUNDS)
    person.type("1")
    assert mentions(person.said, "Janis", 20, 15)
    person.type("6")
    assert (person.page.draft, cursor(person)) == (("6", "refused"), 0)


def test_the_log_goes_by_rounds(home):
    person, visited = log_of(home, "fest", TWO_ROUNDS), []
    for command in ("earlier_round", "earlier_round", "earlier_round", "later_round", "later_round"):
        person.do(command)
        visited.append(cursor(person) + 1)
    assert visited == [4, 1, 1, 4, 5]


def test_no_sentence_of_the_hair_sample_holds_notation_or_an_id(home):
    sentences = " ".join(plain(item.label) for item in items(log_of(home, "hair", HAIR)))
    assert "Bourbon Bar" in sentences
    assert not any(sign in sentences for sign in ("=", "bourbon-bar", "custom-instruments", "3:Axl", "fans:"))


def test_a_move_says_who_entered_it_where_that_was_somebody_else(home):
    janis = Person(Session(home), saved(home, "fest"), "Janis")
    janis.type("collect", "stage 1")
    janis.do("log")
    assert [mentions(item.label[-1].text, "Janis") for item in items(janis)] == [False, True]


def test_a_discard_after_the_last_seats_sale_belongs_to_that_round(home):
    person = log_of(home, "fest", ["collect", "collect", "sell 0", "Janis: discard 1", "stage 1"])
    assert [bool(item.heading) for item in items(person)] == [True, False, False, False, True]
