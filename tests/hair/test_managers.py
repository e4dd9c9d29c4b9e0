"""Managers that the box describes: a fee, and one ability in a round."""

import re

import pytest

from companion.core.errors import Ambiguous, Unreadable
from tests.checks import asked, refusal
from tests.hair.reading import names_in, score_of

MANAGERS = {
    'managers."L.A."': "fee=2 die=stack",
    "managers.Doc": "fee=1 gives=fans:25 fee2=3 gives2=awesome:2",
    "managers.Bob": "at=song fee=1 gives=bonus:2",
}


@pytest.fixture
def managed(bands):
    """Lita has 5 Volume and the Manager."""
    return lambda name, *lines: bands(f"Lita: hire {name}; set volume 5", *lines, rows=MANAGERS)


@pytest.fixture
def kat(managed):
    game = managed('"Kat Diamond"', "song 1 type=anthem", "Lita: roll 1 1 2 2")
    game.game = game.game.borrow(asked(game.play, "practice 5 was=1 manager"), game.game.box)
    return game


def test_kat_diamond_changes_a_die_for_1_volume(kat):
    kat.play("practice 5 was=1 manager")
    assert (kat.player("Lita").volume, kat.player("Lita").manager_used) == (5 - 1 + 5 + 1, True)


def test_kat_diamond_stacks_a_die_for_3_volume(kat):
    kat.play("song 2 type=anthem stack manager")
    assert (kat.player("Lita").volume, kat.game.lines[-1].endswith("manager=2")) == (2, True)


def test_kat_diamond_has_one_ability_in_a_round(kat):
    kat.play("gear 5 merch was=1 manager", "set turn Lita")
    refusal(kat, "song 2 stack manager", "manager")
    kat.play("set phase flyers; next; gear 5 merch manager")
    assert kat.player("Lita").volume == 5 - 1 - 1


@pytest.mark.parametrize("line", ["song 2 manager=2", "song 2 manager=3", "practice 2 stack manager", "Lita: manager"])
def test_kat_diamond_is_refused_what_her_card_does_not_say(kat, line):
    refusal(kat, line, "manager")


def test_the_fee_for_changing_a_die_is_due_before_the_boost_that_waits(kat):
    kat.play("Lita: set volume 0", "set boosts.practice 1")
    refusal(kat, "practice 5 was=1 manager found=volume:2", "volume")


def test_la_gets_the_bonus_of_the_first_space(managed):
    assert managed("L.A.", "practice 1", "practice 1 stack manager").player("Lita").volume == 5 - 2 + 3 + 1


def test_la_makes_a_co_headliner_and_leaves_the_second_space_free(managed):
    game = managed("L.A.", "show tin-roof 1 pay", "show tin-roof 1 pay stack manager", "show tin-roof 1 pay")
    assert [game.player(name).awesome for name in ("Axl", "Lita", "Joan")] == [1 + 1, 1 + 1, 1]
    assert game.player("Lita").volume == 5 - 2 - 2


def test_a_managers_bonus_counts_only_when_paid_for_and_only_at_its_place(managed):
    game = managed("Bob", "song 1 type=anthem")
    refusal(game, "practice 1 manager", "manager")
    assert score_of(game, "song 1 type=anthem") == 3
    assert score_of(game, "set turn Lita; song 1 type=anthem manager") == 5
    assert game.player("Lita").volume == 4


@pytest.mark.parametrize(
    ("line", "books"), [("manager way=1", (4, 25, 0)), ("use Doc way=2", (2, 0, 2)), ("manager 1", (4, 0, 0))]
)
def test_an_ability_without_a_die_is_booked_unless_only_the_fee_is_given(managed, line, books):
    game = managed("Doc", f"Lita: {line}")
    lita = game.player("Lita")
    assert (lita.volume, lita.fans, lita.awesome) == books
    refusal(game, "Lita: manager way=1", "manager")


def test_which_of_two_abilities_is_asked(managed):
    with pytest.raises(Ambiguous) as raised:
        managed("Doc", "Lita: manager")
    assert [line for _, line in raised.value.choices] == ["Lita: manager way=1", "Lita: manager way=2"]


def test_a_fee_by_hand_says_what_is_left_to_the_table_or_that_it_is_odd(managed):
    assert names_in(managed("Doc", "Lita: manager 3"), "tip", "2 Awesome", "25 Fans") == [["2 Awesome"]]
    (surprise,) = managed("Doc", "Lita: manager 2").game.surprises
    assert re.findall(r"\d", surprise) == ["1", "3", "2"]


def test_an_ability_needs_a_manager_a_description_and_the_volume(managed):
    game = managed("Chuck")
    assert asked(game.play, "Lita: manager") == "managers.Chuck"
    with pytest.raises(Unreadable) as raised:
        game.play("Axl: manager")
    assert "manager 1" in raised.value.notation
    refusal(game, "practice 1 manager", "manager")
    refusal(managed("Doc", "Lita: set volume 2"), "Lita: manager way=2", "volume")
