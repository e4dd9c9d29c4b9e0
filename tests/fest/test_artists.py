import pytest

from companion.core.errors import Ambiguous
from tests.checks import each, owed, refusal

ARTIST = "book metal cost=1 hype=0"


def test_metal_costs_4_times_the_volume_before_booking(fest):
    game = fest("set knobs.metal 2; Tarja: set money 20; set turn Tarja", "book metal cost=4 hype=0 stars=2 slot=1")
    assert (game.player("Tarja").money, game.view["volumes"]["metal"]) == (20 - 8, 3)


def test_simone_books_orange_day(fest):
    game = fest("Simone: set boards 3; set slots yes; set constructions.wc 2; set ticket 1", "set turn Simone")
    game.play("set volumes.punk 2", "book punk cost=6 hype=3 stars=3 slot=4 night needs=wc:2")
    simone = game.player("Simone")
    assert (simone.money, game.view["knobs"]["punk"], simone.hype, simone.ticket) == (21 - 12, 1 + 2, 9, 2)
    assert game.view["owed"][0]["options"] == ["amenities", "attendance"]
    game.play("take attendance")
    assert (game.player("Simone").attendance, game.view["turn"]) == (1, "Tarja")


def test_janis_collects_5_plus_3(fest):
    game = fest(
        "Janis: set attendance 4; set ticket 1; Stevie: set ticket 6; Simone: set ticket 3; set faders.artist 1",
        "collect",
        players=("Janis", "Stevie", "Simone"),
    )
    assert each(game, "money") == [20 + 2 + 8, 21 + 6, 22 + 4]


def test_collecting_pays_5_at_least(fest):
    assert each(fest("collect"), "money") == [25, 23, 24]


@pytest.mark.parametrize(("stars", "slot", "lines"), [(3, 4, 2), (3, 3, 1), (2, 4, 1), (1, 1, 1)])
def test_only_the_top_slot_of_three_stars_turns_the_knob_twice(fest, stars, slot, lines):
    game = fest(f"set boards {stars}; set slots yes", f"{ARTIST} stars={stars} slot={slot}")
    assert game.view["knobs"]["metal"] == lines


def test_a_knob_stops_at_its_last_line(fest):
    game = fest("set boards 3; set slots yes; set knobs.metal 6", f"{ARTIST} stars=3 slot=4")
    assert game.view["knobs"]["metal"] == 7


@pytest.mark.parametrize("place", ["1 slot=1", "3 slot=1", "2 slot=4", "2 slot=3 day", "2 slot=1 night", "2 slot=2"])
def test_a_slot_must_have_the_exact_stars_and_time_and_be_open(fest, place):
    refusal(fest("set boards 2; set lineups.1.2 punk"), f"{ARTIST} stars={place}", "lineup")


def test_the_lock_on_the_amenities_track_opens_slot_4(fest):
    game = fest("gain amenities:3", f"{ARTIST} stars=1 slot=4")
    assert game.player("Janis").lineups["1"]["4"] == "metal"


def test_the_board_is_needed_only_where_two_fit(fest):
    game = fest("set boards 1,2,1; set lineups.1.1 punk")
    with pytest.raises(Ambiguous) as asked:
        game.play(f"{ARTIST} stars=1 slot=2")
    assert [choice[1].split()[-1] for choice in asked.value.choices] == ["board=1", "board=3"]
    game.play(f"{ARTIST} stars=1 slot=1")
    assert game.player("Janis").lineups["3"]["1"] == "metal"


@pytest.mark.parametrize("move", [f"{ARTIST} stars=1 slot=1", "project art cost=1"])
@pytest.mark.parametrize(
    ("met", "unmet"),
    [("wc", "wc,wc"), ("wc,water:2", "water:3"), ("water", "photo"), ("attendance:8", "attendance:9")],
)
def test_requirements_count_constructions_and_printed_values(fest, move, met, unmet):
    game = fest("set constructions.wc 1; set constructions.water 2; set attendance 6")
    refusal(game, f"{move} needs={unmet}", "requirements")
    game.play(f"{move} needs={met}")
    assert game.view["turn"] == "Simone"


def test_a_free_artist_costs_nothing_but_turns_the_knob_and_moves_hype(fest):
    game = fest("project art cost=5 gives=book", "book metal cost=9 hype=2 stars=1 slot=1 free")
    janis = game.player("Janis")
    assert (janis.money, janis.hype, game.view["knobs"]["metal"], game.view["faders"]["artist"]) == (15, 2, 1, 0)


def test_ignoring_the_needs_still_takes_a_valid_slot(fest):
    game = fest("gain book:no-needs")
    refusal(game, f"{ARTIST} stars=2 slot=1 free", "lineup")
    refusal(game, f"{ARTIST} stars=1 slot=4 free", "lineup")
    game.play(f"{ARTIST} stars=1 slot=1 needs=wc free")
    assert owed(game) == []


def test_any_slot_ignores_stars_time_and_lock_but_not_the_needs(fest):
    game = fest("gain book:any-slot")
    refusal(game, f"{ARTIST} stars=1 slot=1 needs=wc free", "requirements")
    game.play("book metal hype=1 stars=3 slot=4 day free")
    assert (game.view["knobs"]["metal"], game.player("Janis").hype) == (1, 2), "the board's stars count, not the tile's"


@pytest.mark.parametrize(
    ("artist", "left"),
    [
        ("stars=1 slot=1", ["book:any-slot", "book:no-needs"]),
        ("stars=2 slot=1", ["book:no-needs", "book"]),
        ("stars=1 slot=1 needs=wc", ["book:any-slot", "book"]),
    ],
)
def test_free_spends_a_plain_booking_if_it_can(fest, artist, left):
    game = fest("gain book:any-slot,book:no-needs,book", f"{ARTIST} {artist} free")
    assert [kind for _, kind, _ in owed(game)] == left
