"""The page "Who has won?", and the win check's look ahead."""

import pytest

from companion.conversation.phone import WATCH
from companion.conversation.session import Session
from companion.core.blocks import Items, walk
from companion.store.index import index
from tests.conversation.person import Person
from tests.conversation.phones import TRIO, OnPhone, Standalone, gathered
from tests.conversation.saved_games import saved

LEVEL = [f"tick {seat} {key}" for seat in (0, 1) for key in ("awesome", "album", "fans")]


def ticked(person):
    return [
        item.choice
        for each in walk(person.page.blocks)
        if isinstance(each, Items)
        for item in each.items
        if item.is_ticked
    ]


@pytest.mark.parametrize("start", [Person.alone, Standalone, lambda home: OnPhone(Session(home))])
def test_every_device_settles_a_tie_break_and_saves_nothing(home, start):
    person = start(home)
    person.do("settle", *LEVEL)
    person.pick("answer")
    person.type("31", "36")
    assert (person.question.topic, "Band B" in person.question.prompt) == ("verdict", True)
    assert (ticked(person), list(home.saved())) == (LEVEL, [])


def test_a_tick_drops_the_open_question_and_the_earlier_answers(home):
    person = Standalone(home)
    person.do("settle", *LEVEL)
    person.pick("answer")
    person.do("tick 2 fans")
    assert (person.question.is_in_form, person.question.default) == (False, "answer")
    person.pick("answer")
    person.type("31", "36")
    person.do("tick 2 fans")
    assert (ticked(person), person.question.default) == (LEVEL, "answer")


def test_answers_can_be_given_again_and_the_ticks_cleared(home):
    person = Person.alone(home)
    person.do("sums")
    person.pick("hair settle")
    person.do(*LEVEL)
    for choice, figures, winner in (("answer", ("31", "36"), "Band B"), ("again", ("41", "36"), "Band A")):
        person.pick(choice)
        person.type(*figures)
        assert winner in person.question.prompt
    person.pick("clear")
    assert ticked(person) == []


def test_settling_on_a_phone_leaves_the_table_at_its_game(home):
    laptop, ann = gathered(home, ["Ann"], "hair", depth="check", players=TRIO)
    ann.do("home", "settle", *LEVEL[:3])
    assert (ann.question.topic, laptop.place, laptop.game.lines) == ("verdict", "check", ())


def test_a_round_ends_with_who_is_close_on_every_screen(home, snapshot):
    lines = [
        "Ann: set awesome 18; set fans 175; set groupies 0",
        "Bob: set awesome 9; set fans 250; set album yes",
        "Cy: set awesome 17; set fans 175; set groupies 0",
    ]
    laptop, *others = gathered(home, ["Cy", WATCH], "hair", lines, "check", players=TRIO)
    for each in others:
        assert each.place == "check"
    laptop.do("end_round")
    assert laptop.said == snapshot
    assert [each.said for each in others] == [laptop.said] * 2


@pytest.mark.parametrize(
    "lines",
    [[], ["Ann: set album yes; set fans 175"], [f"{name}: set awesome 3; set fans 0" for name in TRIO]],
    ids=["nothing given", "partly given", "far off"],
)
def test_the_look_ahead_takes_no_missing_figure_for_zero(home, snapshot, lines):
    person = Person.alone(home, saved(home, "hair", lines, "check", TRIO))
    person.do("end_round")
    assert (person.game.view()["round"], person.said) == (2, snapshot)


def test_a_band_only_would_sign_until_the_round_is_ended(home):
    lines = [
        "Ann: set awesome 30; set fans 250; set album yes",
        *(f"{name}: set awesome 3; set fans 0" for name in TRIO[1:]),
    ]
    person = Person.alone(home, saved(home, "hair", lines, "check", TRIO))
    before = person.page.board.check
    person.do("end_round")
    after = person.page.board.check
    assert [("would sign" in each.headline, each.is_final) for each in (before, after)] == [
        (True, False),
        (False, True),
    ]


def test_a_tie_is_not_offered_for_logging(home):
    person = Standalone(home)
    person.do("settle", *LEVEL)
    person.pick("answer")
    person.type("31", "31")
    person.pick("0", "0", "250", "250")
    assert (person.question.topic, person.ids) == ("verdict", ["again", "clear"])


@pytest.mark.parametrize("start", [Person.alone, Standalone, lambda home: OnPhone(Session(home))])
def test_a_verdict_can_be_logged_as_a_result_with_no_figures(home, start):
    person = start(home)
    person.do("settle", *LEVEL[:3])
    person.pick("log_it")
    person.type("Axl", "Lita")
    person.pick("next", "winner Lita")
    (entry,) = index(home).entries
    assert (entry.game, entry.result.winners) == ("hair", ("Lita",))
    assert [each.total for each in entry.result.standings] == [None, None]
