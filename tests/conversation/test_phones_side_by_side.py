"""Three phones copy their cards at the same time, with an empty box. Nobody's entry closes another player's form."""

import random

import pytest

from companion.conversation.page import Picked, Typed
from companion.forms.steps import KEYS_ONLY, Takes
from tests.conversation.phones import TRIO, gathered

CLOSED = "was closed"
NEVER = ("any_move", "clock", "totals", "plan", "lesson", "table_setup", "skip", "deal", "emergency", "next")


def on_card(person, dice):
    """The next tap on a card: an answer for an empty field, and at last the button."""
    question = person.question
    field = next((each for each in question.card.fields if each.is_current), None)
    if field is None:
        if question.card.button.is_barred:  # its figures contradict each other
            return Picked(dice.choice([each for each in question.card.fields if each.is_needed]).opener.id)
        return Picked(question.card.button.id)
    if field.is_list and field.said and not question.card.lacking:
        return Picked(question.card.button.id)
    if field.is_list and field.said and "done" in person.ids:
        return Picked("done")
    return on_question(person, dice)


def on_question(person, dice):
    question = person.question
    if question.takes is Takes.TEXT:
        return Typed(dice.choice(["Tour Bus", "Tour Buss", "".join(dice.choices("bcdfghklm", k=8))]))
    offered = [each for each in question.choices if each.is_option and not each.is_barred and each.part != KEYS_ONLY]
    offered = [each for each in offered if each.hint != "does not apply"]
    usual = [each.id for each in offered if each.id not in NEVER and not each.id.startswith("field ")]
    return Picked(dice.choice(usual or [person.choice("skip").id]))


def tap_side_by_side(people, dice, is_busy, may_be_taken=lambda person, other: False):
    """Tap in a random order until nobody is busy. Returns how often a form stayed open while the game changed."""
    outlasted = 0
    for _ in range(900):
        busy = [each for each in people if is_busy(each)]
        if not busy:
            return outlasted
        person = dice.choice(busy)
        before, forms = person.game, {each: each.question for each in people if each.question.is_in_form}
        person.reply((on_card if person.question.card else on_question)(person, dice))
        for other, form in forms.items():
            if other is person or person.game is before:
                continue
            if not other.question.is_in_form and may_be_taken(form, person):
                assert "draw no other" in other.said
                continue
            assert CLOSED not in other.said, (form.card and form.card.title, form.prompt, other.said)
            assert other.question.is_in_form, (form.card and form.card.title, other.said)
            assert other.question.card or not form.card, (form.card.title, other.question.prompt)
            if form.card and not (other.question.card.warnings or has_lost_a_rocker(other, person)):
                asked_again = {"name"} if other.question.step.endswith("slip") else set()
                assert other.question.card.title == form.card.title
                assert filled(form.card) - asked_again <= filled(other.question.card), form.card.title
            outlasted += 1
    raise AssertionError(
        [(each.question.prompt, each.said, each.question.card and each.question.card.warnings) for each in busy]
    )


def filled(card):
    return {field.name for field in card.fields if field.said}


def has_lost_a_rocker(person, other):
    """Whether the page says that a pick is void, and it is a Rocker whom `other` has just taken."""
    void = [line.partition("“")[2].partition("”")[0] for line in person.question.detail if line.startswith("⚠ “")]
    return any(name in each.sentence for name in void[:1] for each in other.game.entered)


def has_taken(form, other):
    """Whether the card on the form is one that `other` has just added to their band."""
    sort, _, name = form.card.title.partition(": ") if form.card else ("", "", "")
    return sort in ("Talent", "Manager", "Album") and name.lower() in other.game.entered[-1].sentence.lower()


def may_copy_objective(person):
    return person.question.is_in_form or (person.question.waits_for and "Copy an objective card" in person.labels)


def is_asked(*steps):
    return lambda person: person.question.is_in_form or person.question.step.startswith(steps)


@pytest.mark.parametrize("seed", range(12))
def test_auditions(home, seed):
    _, *phones = gathered(home, TRIO, "hair", players=TRIO, empty_box=True)
    is_busy = is_asked("rockers", "owed", "talent", "manager", "album")
    assert tap_side_by_side(phones, random.Random(seed), is_busy, has_taken)
    assert all(band.formed for band in phones[0].game.table.state.bands)


@pytest.mark.parametrize("seed", range(12))
def test_drama_cards(home, seed):
    bands = [f"{name}: band rock=4 hotness=4 songwriting=4" for name in TRIO]
    dice = [f"{name}: {move}" for move in ("practice 6", "song 6 type=anthem") for name in TRIO]
    _, *phones = gathered(home, TRIO, "hair", [*bands, *dice, "set phase drama"], players=TRIO, empty_box=True)
    assert phones[0].game.table.state.phase == "drama"
    tap_side_by_side(phones, random.Random(seed), is_asked("drama ", "owed", "talent"), has_taken)
    assert [band.resolved >= 2 for band in phones[0].game.table.state.bands] == [True] * 3


@pytest.mark.parametrize("seed", range(3))
def test_setup_cards_and_objectives(home, seed):
    _, *phones = gathered(home, TRIO, "fest", players=TRIO, empty_box=True)
    assert tap_side_by_side(phones, random.Random(seed), is_asked("setup"))
    assert tap_side_by_side(phones, random.Random(seed), may_copy_objective)


def test_a_talent_stays_open_when_the_last_band_is_formed_and_when_a_round_ends(home):
    bands = ["Ann: band 4 4 4", "Bob: band 4 4 4 plus=singer"]
    laptop, bob = gathered(home, ["Bob"], "hair", bands, players=TRIO, empty_box=True)
    bob.pick(bob.ids[0])
    title = bob.question.card.title
    for line in ("Cy: band 4 4 4", "set round 2"):
        laptop.type(line)
        assert bob.question.card.title == title
    assert bob.game.table.state.round == 2


def test_a_talent_that_another_player_took_closes_the_form_and_says_how_to_go_on(home):
    bands = [f"{name}: band 4 4 4 plus=singer" for name in TRIO]
    _, ann, bob = gathered(home, ["Ann", "Bob"], "hair", bands, players=TRIO, empty_box=True)
    for person in (ann, bob):
        person.pick(person.ids[0])
    tap_side_by_side([ann], random.Random(0), is_asked())
    assert (bob.question.is_in_form, "draw no other" in bob.said) == (False, True)
    bob.pick(bob.ids[0])
    assert CLOSED not in bob.said


def test_a_like_name_that_another_player_saves_does_not_reopen_a_finished_rocker(home):
    _, ann, bob = gathered(home, ["Ann", "Bob"], "hair", players=TRIO, empty_box=True)
    for person, singer in ((ann, "Velvet Vane"), (bob, "Velvet Vale")):
        person.pick("another")
        person.type(singer)
        person.pick("1", "2", "3")
        person.press("0")
        person.reply(Picked("card enter"))
    before = bob.question.card
    tap_side_by_side([ann], random.Random(0), is_asked())
    assert "Velvet Vane" in ann.game.box.names("rockers")
    assert (bob.question.card.title, filled(bob.question.card)) == (before.title, {"singer"})
