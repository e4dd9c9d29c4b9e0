import pytest

from tests.checks import each, owed, refusal


def books(game, *keys):
    return tuple(getattr(game.player("Janis"), key) for key in keys)


@pytest.mark.parametrize(("gains", "money", "amenities"), [("hype:3", 23, 0), ("hype,hype,hype", 25, 1)])
def test_each_hype_move_pays_only_where_it_lands(fest, gains, money, amenities):
    assert books(fest(f"gain {gains}"), "hype", "money", "amenities") == (3, money, amenities)


def test_moving_no_hype_pays_nothing(fest):
    assert books(fest("set hype 1", "gain hype:0", "book metal cost=0 hype=0 stars=1 slot=1"), "money") == (20,)


def test_the_last_space_stops_the_token_pays_and_resets(fest):
    assert books(fest("set hype 10", "gain hype:9"), "hype", "attendance", "ticket", "money") == (0, 1, 1, 20)


def test_hype_from_the_last_space_counts_from_the_start(fest):
    assert books(fest("gain hype:5", rows={"hype": "money:1 money:7 hype:2"}), "hype", "money") == (2, 27)


def test_a_space_met_twice_in_a_chain_pays_once(fest):
    game = fest("gain hype", rows={"hype": "money:1+hype hype"})
    assert books(game, "hype", "money") == (1, 21)


def test_a_chain_remembers_its_spaces_across_a_choice(fest):
    game = fest("gain hype", "take hype", rows={"hype": "hype/draw hype"})
    assert (books(game, "hype"), owed(game)) == ((1,), [])


def test_every_step_passed_pays_and_those_beyond_the_top_are_lost(fest):
    game = fest("gain attendance:9")
    assert books(game, "attendance", "mud", "money", "hand") == (7, True, 23, 2)
    game.play("gain attendance")
    assert owed(game) == [("Janis", "build", 1)]


def test_the_order_written_is_the_order_used(fest):
    """Ticket step 6 gives 2 hype: the landings are 2 and 3, or 1 and 3."""
    assert books(fest("set ticket 5", "gain ticket,hype"), "money", "amenities") == (23, 1)
    assert books(fest("set ticket 5", "gain hype,ticket"), "money", "amenities") == (25, 0)


def test_hype_waits_for_what_is_owed_before_it_and_for_all_that_sets_off(fest):
    game = fest("set amenities 4", "project art cost=0 gives=build,hype:3", "build wc amenity free")
    assert books(game, "hype") == (0,)
    game.play("take hype:1")
    assert (books(game, "hype", "money", "attendance"), game.view["turn"]) == ((4, 22, 1), "Simone")


def test_waiting_hype_can_be_taken_first(fest):
    game = fest("gain build,hype:3", "take hype")
    assert (books(game, "hype"), owed(game)) == ((3,), [("Janis", "build", 1)])


def test_what_is_owed_is_settled_in_any_order(fest):
    game = fest("project art cost=0 gives=build,draw/money:4,ticket/mud", "take mud", "build wc free", "take money")
    assert (books(game, "mud", "money"), game.view["turn"]) == ((True, 24), "Simone")


@pytest.mark.parametrize(("benefit", "paid"), [("build", 5), ("book", 5), ("book:any-slot", 5), ("draw/mud", 0)])
def test_a_free_action_that_is_skipped_pays_the_ticket_price(fest, benefit, paid):
    assert books(fest("set ticket 5", f"gain {benefit}", "skip"), "money") == (20 + paid,)


def test_a_free_construction_costs_nothing_and_moves_no_fader(fest):
    game = fest("gain build", "build wc cost=9 free")
    assert (books(game, "money"), game.view["faders"]["construction"]) == ((20,), 0)


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("build wc free", "free-action"),
        ("book metal hype=1 stars=1 slot=1 free", "free-action"),
        ("take ticket", "owed"),
        ("skip", "owed"),
    ],
)
def test_nothing_is_settled_that_is_not_owed(fest, line, rule):
    refusal(fest(), line, rule)


def test_a_loss_stops_at_0_and_sets_nothing_off(fest):
    game = fest("Simone: set hype 3; lose money:30,hype:2,ticket")
    assert (each(game, "money"), game.player("Simone").hype, game.player("Simone").ticket) == ([20, 0, 22], 1, 0)
