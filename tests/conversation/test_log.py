"""The log as sentences, by rounds."""

from companion.conversation.session import Session
from tests.conversation.person import Person
from tests.conversation.saved_games import HAIR, saved

TWO_ROUNDS = ["build wc 5", "collect", "stage 1", "book hip-hop 2 2 1 2", "! build water 49"]


def log_of(home, game, lines):
    person = Person.alone(home, saved(home, game, lines))
    person.do("log")
    return person


def test_moves_are_sentences_under_their_rounds(home):
    entries = log_of(home, "fest", TWO_ROUNDS).page.board.entries
    assert [(entry.receipt.chapter, entry.receipt.sentence) for entry in entries] == [
        ("Round 1", "Janis built a WC construction"),
        ("Round 1", "Simone collected money"),
        ("Round 1", "Tarja built a 1-star stage"),
        ("Round 2", "Janis booked a Hip Hop artist"),
        ("Round 2", "Simone built a Water construction"),
    ]


def test_the_notation_is_one_choice_away(home):
    person = log_of(home, "fest", TWO_ROUNDS)
    person.pick("Notation")
    assert (person.page.board.shows_notation, person.question.prompt) == (True, "Move 5: ! Simone: build water cost=49")
    person.pick("Sentences")
    assert person.question.prompt == "Move 5: Simone built a Water construction"


def test_a_number_jumps_to_its_move_and_shows_its_receipt(home):
    person = log_of(home, "fest", TWO_ROUNDS)
    person.type("1")
    assert "Janis money 20 → 15" in person.said
    person.type("6")
    assert (person.said, person.page.board.number) == ("There is no move '6': they are numbered from 1 to 5.", 1)


def test_the_log_goes_by_rounds(home):
    person, visited = log_of(home, "fest", TWO_ROUNDS), []
    for command in ("earlier_round", "earlier_round", "earlier_round", "later_round", "later_round"):
        person.do(command)
        visited.append(person.page.board.number)
    assert visited == [4, 1, 1, 4, 5]


def test_no_sentence_of_the_hair_sample_holds_notation_or_an_id(home):
    sentences = " ".join(entry.receipt.sentence for entry in log_of(home, "hair", HAIR).page.board.entries)
    assert "Bourbon Bar" in sentences
    assert not any(sign in sentences for sign in ("=", "bourbon-bar", "custom-instruments", "3:Axl", "fans:"))


def test_a_move_says_who_entered_it_where_that_was_somebody_else(home):
    janis = Person(Session(home), saved(home, "fest"), "Janis")
    janis.type("collect", "stage 1")
    janis.do("log")
    assert [entry.entered_by for entry in janis.page.board.entries] == ["", "Janis"]


def test_a_discard_after_the_last_seats_sale_belongs_to_that_round(home):
    entries = log_of(home, "fest", ["collect", "collect", "sell 0", "Janis: discard 1", "stage 1"]).page.board.entries
    assert [entry.receipt.chapter for entry in entries] == ["Round 1"] * 4 + ["Round 2"]
