import subprocess
import sys

from companion.hair.board import Gauge, board, how_near, win_check


def test_the_board_has_printed_names_and_values(bands):
    game = bands("tuck 3", "set flyers.1 Lita; set boosts.song 2", "gear 6 street-team", "party 2")
    drawn = board(game.game.table)
    places = {location.name: location for location in drawn.locations}
    assert (places["Gear Shop"].dice, places["Gear Shop"].free_spaces) == (((0, 6),), 2)
    assert (places["Venue I"].flyers, places["Venue I"].flyer_spaces, places["Lucky 7"].flyer_spaces) == ((1,), 3, 0)
    assert [name for name, place in places.items() if place.has_tucked_card] == ["Venue III"]
    assert places["Sundown Sound"].boosts == 2
    axl = drawn.bands[0]
    assert (axl.gear, axl.drama, axl.volume, axl.ratings[0]) == (
        ("Street Team",),
        1,
        Gauge(2, 11),
        ("ROCK", 2, Gauge(4, 12)),
    )
    assert [band.deeds for band in drawn.bands] == [("got Gear",), ("partied",), ("did nothing",)]
    assert (drawn.turn, how_near(game.game.table)) == (1, "Round 1")


def test_the_win_check_says_what_each_band_lacks(hair):
    table = hair("Axl: set awesome 30; set fans 250; set album yes", "Lita: set fans 175", depth="check").game.table
    check = win_check(table)
    assert (check.winners, check.outcome, board(table).is_full) == (["Axl"], "win", False)
    assert check.bands[0].met == ["awesome", "album", "fans"]
    assert check.bands[1].lacks == ["30 Awesome", "the Album", "75 Fans", "Kick Ass at level III"]


def test_the_show_calculator_loads_no_guided_entry():
    script = (
        "import sys; from companion.cli.main import run;"
        "run(['hair', 'show', 'spacewood', '--die', '5', '--rating', '3']); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.split()
    assert b"companion.hair.scores" in loaded
    assert {b"companion.forms", b"companion.core.blocks"}.isdisjoint(loaded)
