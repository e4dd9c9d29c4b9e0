"""In the sample box the lock is on step 3 of the amenities, and the shovel on step 2 of the attendance."""

import pytest

from companion.core.errors import Refused

HEADLINER = "book punk cost=1 hype=1 stars=1 slot=4"


def test_the_top_slot_is_open_once_the_token_is_corrected_onto_the_lock(fest):
    game = fest("Janis: set amenities 3", HEADLINER)
    assert game.game.replay.flagged == []
    with pytest.raises(Refused):
        fest("Janis: gain amenities:3", "Janis: set amenities 2", HEADLINER)


@pytest.mark.parametrize(("track", "unlock", "step"), [("amenities", "slots", 3), ("attendance", "mud", 2)])
def test_an_unlock_follows_its_token_both_ways_and_nothing_is_paid(fest, track, unlock, step):
    game = fest()
    for to, is_open in [(step - 1, False), (step, True), (7, True), (step, True), (step - 1, False), (7, True)]:
        game.play(f"Janis: set {track} {to}")
        janis = game.player("Janis")
        assert (getattr(janis, track), getattr(janis, unlock), janis.money) == (to, is_open, 20)


def test_one_undo_or_a_mend_takes_both_back(fest):
    game = fest("Janis: set amenities 3").game
    assert (game.lines, game.format) == (("Janis: set tokens.amenities 3",), 3)
    for changed in (game.undo(), game.edit(1, "Janis: set amenities 2")):
        assert (changed.table.state.players[0].slots, changed.format) == (False, 1)


def test_a_stored_correction_moves_only_the_token(fest):
    janis = fest().game.but(lines=("Janis: set amenities 3",)).table.state.players[0]
    assert (janis.amenities, janis.slots) == (3, False)


def test_slots_that_were_opened_by_hand_stay_open_while_the_token_moves_below_the_lock(fest):
    assert fest("Janis: set slots yes; set amenities 2; set amenities 1").player("Janis").slots
