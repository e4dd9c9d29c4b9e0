"""Warnings that come while they can still be acted on, and actions that stay in the menu with their reason."""

import pytest

from companion.conversation.page import Typed
from companion.fest.forms.menu import what_now
from tests.conversation.person import Person, as_text
from tests.conversation.saved_games import saved
from tests.fest.facts import mentions, notes

TWO_STAGES = ("set boards 1,2; set lineups.1.2 rock",)
FULL = "set lineups.1.1 rock; set lineups.1.2 rock; set lineups.1.3 rock"


def warnings(game, line):
    return notes(game, line, "warn")


@pytest.mark.parametrize(
    ("rule", "artist", "clashes"),
    [
        ("genre", "rock slot=2", True),
        ("genre", "rock slot=1", False),
        ("genre", "punk slot=2", False),
        ("any", "punk slot=2", True),
    ],
)
def test_a_clash_is_told_as_it_is_booked_by_the_tables_rule(fest, rule, artist, clashes):
    told = warnings(fest(*TWO_STAGES, rules={"clash": rule}), f"book {artist} cost=1 hype=0 stars=2")
    assert [mentions(text, "Janis", "Rock", 2) for text in told] == [True] * clashes


def test_the_slot_and_the_preview_show_a_clash_before_it_is_booked(home):
    person = Person.alone(home, saved(home, "fest", TWO_STAGES))
    person.pick("book", "rock", "1", "0", "2")
    assert ["⚠" in choice.hint for choice in person.question.choices] == [False, True, False, False]
    person.press("2")
    assert mentions(as_text(person.device.preview(Typed(""))), "Janis", "Rock", "Janis", "Rock", 2)
    assert len(person.game.lines) == 2


def test_money_lost_over_50_is_added_up_over_the_move(fest):
    game = fest("set money 49", "set faders.artist 1")  # the next space gives 2, and Collect 5
    (warning,) = warnings(game, "collect")
    assert game.game.entered[-1].lost == {"Janis": 6} and mentions(warning, "Janis", 6)


def test_an_empty_stage_is_told_only_in_the_last_turns(fest):
    assert warnings(fest(), "collect") == []
    (warning,) = warnings(fest("set master 4"), "collect")
    assert mentions(warning, "Janis", "−2")
    assert warnings(fest("set master 4"), "book rock 1 0 1 1") == []


def test_the_refresh_that_starts_the_last_turns_warns_those_who_still_have_one(fest):
    told = warnings(fest("set master 4; set faders.artist 3; set turn Simone"), "book rock 1 0 1 1")
    assert mentions(told[-1], "Tarja", "−3") and not mentions(told[-1], "Janis") and not mentions(told[-1], "Simone")


def test_the_turns_menu_warns_of_the_empty_stage_too(fest):
    hints = [what_now(fest(f"set master {at}").game.table, ()).options[2].hint for at in (0, 4)]
    assert ["⚠" in hint for hint in hints] == [False, True]


def barred(game):
    return [option.id for option in what_now(game.game.table, ()).options if option.is_barred and option.hint]


def test_an_impossible_action_stays_with_its_reason(fest):
    assert barred(fest()) == []
    assert barred(fest(FULL)) == ["book"]
    assert barred(fest("fader artist")) == ["build", "stage", "project", "sell"]
    assert barred(fest(FULL, "gain book")) == ["book free using=book", "book"]


def test_picking_it_gives_the_whole_reason_and_books_nothing(home):
    person = Person.alone(home, saved(home, "fest", [FULL]))
    person.press("3")
    assert person.question.step == "despite" and mentions(person.question.prompt, "Janis")
    person.accept()
    assert (person.question.step, len(person.game.lines)) == ("turn Janis", 3)
