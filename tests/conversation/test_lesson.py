"""Reading a lesson, on each kind of device."""

import pytest

from companion.conversation.lookup.lesson_cards import lesson_cards
from companion.conversation.page import Picked
from companion.conversation.phone import WATCH
from companion.conversation.session import Session
from companion.games import GAMES
from tests.conversation.person import Person
from tests.conversation.phones import OnPhone, Standalone, gathered, joining, places


def card_at(person, game):
    (section,) = person.page.blocks
    return next(card.id for card in lesson_cards(game) if card.picture in section.blocks)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("start", [Person.alone, Standalone, lambda home: OnPhone(Session(home))])
def test_a_lesson_is_read_to_its_end_with_no_game(home, start, game):
    person, read = start(home), []
    person.pick("learn")
    person.do(f"lesson {game}")
    while person.place == "lesson":
        read.append(card_at(person, game))
        person.pick("forward")
    assert read == [card.id for card in lesson_cards(game)]
    assert (person.place, home.saved()) == ("learn", [])
    person.do(f"table_setup {game}")
    assert (person.place, person.device.game) == ("table_setup", None)


def test_each_phone_reads_at_its_own_pace_while_the_game_goes_on(home):
    laptop, axl, lita = gathered(home, ["Axl", "Lita"], "hair")
    axl.do("lesson")
    lita.do("lesson")
    axl.pick("forward", "forward", "back")
    laptop.type("Axl: set fans 50")
    assert (card_at(axl, "hair"), card_at(lita, "hair")) == ("band", "goal")
    axl.pick("skip")
    lita.back()
    assert places(laptop, axl, lita) == ["table"] * 3


def test_a_double_tap_turns_one_card(home):
    _, phone = gathered(home, ["Janis"], "fest")
    phone.do("lesson")
    question = phone.question.id
    for _ in range(2):
        phone.device.answer(question, Picked("forward"))
    assert card_at(phone, "fest") == "turn"


def test_a_television_follows_a_lesson_only_when_it_is_asked_to(home):
    laptop, phone = gathered(home, ["Janis"], "fest")
    phone.do("lesson")
    assert "television" not in phone.ids
    television, redraws = joining(laptop, WATCH), []
    assert television.place == "table"
    phone.pick("television")
    assert card_at(television, "fest") == "goal"
    television.device.on_change = lambda: redraws.append(card_at(television, "fest"))
    phone.pick("forward")
    assert (redraws, "television" in phone.ids) == (["turn"], False)
    television.device.on_change = lambda: None
    phone.pick("skip")
    assert television.place == "table"


@pytest.mark.parametrize("end", [lambda laptop, _: laptop.type("set master 1"), lambda _, phone: phone.device.close()])
def test_a_television_goes_back_to_the_game_at_a_move_or_when_the_reader_has_gone(home, end):
    laptop, phone, television = gathered(home, ["Janis", WATCH], "fest")
    phone.do("lesson")
    phone.pick("television")
    assert television.place == "lesson"
    end(laptop, phone)
    assert television.place == "table"


def test_the_look_up_opens_the_lesson_and_the_open_games_own_checklist(home):
    laptop, phone = gathered(home, ["Janis"], "fest")
    phone.do("rules")
    for question, place in (("How do I play?", "lesson"), ("how do we set up?", "table_setup")):
        phone.type(question)
        phone.pick(phone.page.blocks[1].items[0].choice)
        assert phone.place == place
        opened = phone.device.places[-1]
        phone.back()
    assert opened.shared is laptop.device.game
