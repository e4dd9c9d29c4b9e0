"""What the box remembers of the cast: Rockers, Albums, the deals' backs, and a Show that is known in part."""

import re

import pytest

from companion.core.box import ready_cards
from companion.hair.board import board
from companion.hair.box import SCHEMA
from tests.checks import asked, owed, refusal
from tests.hair.reading import names_in

REBEL_YELLOW = 'Doro: band singer="Ronnie Rouge" guitar="Mykle Maddox" bass="Redd Barron" drums="Patty Cakes"'
ROWS = {
    'rockers."Dick Whisky"': "plays=bass ratings=1/0/3",
    'rockers."Foxxy Pearl"': "plays=bass ratings=310",
    "rockers.Rich": "plays=bass ratings=0/0/1 talent=yes asset=fans:50",
    "deals.Arista": "awesome=33 fans=225",
}


@pytest.fixture
def doro(hair):
    return lambda *lines: hair(*lines, players=("Doro", "Lita"), box=ready_cards(SCHEMA), rows=ROWS)


def with_bass(bass):
    return f"Doro: band singer=1/1/1 guitar=1/1/1 bass={bass} drums=1/1/1"


def band(game):
    return game.game.table.state.bands[0]


def test_rebel_yellow_starts_at_3_2_and_2_with_two_talents_and_a_gear_token_to_draw(doro):
    game = doro()
    game.play(REBEL_YELLOW)
    assert list(game.player("Doro").ratings.values()) == [3, 2, 2]
    assert names_in(game, "owed", "Ronnie", "Mykle", "Redd", "Patty") == [["Patty"], ["Ronnie"], ["Patty"]]
    assert owed(game) == [("Doro", "gear", 1)]
    game.play("Doro: talent Early at=practice; talent Hookup at=any once; gain gear:merch")
    assert ([each.rocker for each in band(game).talents], owed(game)) == (["singer", "drums"], [])
    assert board(game.game.table).bands[0].rockers[3].name == "Patty Cakes"


def test_the_gear_that_was_drawn_can_follow_the_name(doro):
    game = doro(with_bass('"Stacy London"+gear:merch'))
    assert (game.player("Doro").gear, owed(game)) == (["merch"], [])


def test_doro_replaces_dick_whisky_with_foxxy_pearl(doro):
    game = doro(with_bass('"Dick Whisky"'))
    game.play('Doro: replace bass "Foxxy Pearl"')
    assert re.search("Dick Whisky.*Foxxy Pearl", game.game.entered[0].headline)
    assert list(game.player("Doro").picks.values()) == [4 + 2, 3 + 1, 6 - 3]


def test_a_named_rockers_talent_and_asset_come_and_go_with_them(doro):
    game = doro(with_bass("Rich"), 'Doro: talent "Work & Play"')
    assert game.player("Doro").fans == 50
    game.play('Doro: replace bass "Stacy London"')
    assert (game.player("Doro").fans, game.player("Doro").talents) == (0, [])
    assert (band(game).talents_due, owed(game)) == (("bass",), [("Doro", "gear", 1)])
    game.play("Doro: gain gear:merch; replace bass 1/1/1")
    assert (band(game).talents_due, band(game).rocker_names, owed(game)) == ((), {}, [("Doro", "drop", 1)])


def test_a_rocker_must_be_known_and_play_the_instrument(doro):
    assert asked(doro().play, with_bass("Nobody")) == "rockers.Nobody"
    refusal(doro(), with_bass('"Patty Cakes"'), "auditions")


@pytest.mark.parametrize(("rocker", "is_same"), [("0/0/1+fans:25", True), ("2/2/2", False), ("-", False)])
def test_a_rocker_who_is_corrected_to_other_ratings_loses_the_name_and_the_talent_mark(doro, rocker, is_same):
    corrected = band(doro(with_bass("Rich"), f"Doro: set rockers.bass {rocker}"))
    assert (corrected.rocker_names, corrected.talents_due) == (({"bass": "Rich"}, ("bass",)) if is_same else ({}, ()))


def test_an_album_and_a_deals_back_by_name(doro):
    game = doro("Doro: album name=thunderbone; deal name=arista")
    assert game.player("Doro").album_needs == {"anthem": 2, "ballad": 1, "scorcher": 2}
    assert (game.player("Doro").deal, game.player("Doro").band) == ({"awesome": 33, "fans": 225}, "Thunderbone")
    assert asked(game.play, "Lita: deal name=Geffen") == "deals.Geffen"


def test_a_show_is_asked_for_only_as_far_as_this_performance_needs(bands):
    rows = {"shows.Attic": "level=1 play=volume:2 tests=rock rocked=7", "rewards.Attic.sucked": "awesome:1"}
    game = bands("show Attic 1 pay", rows=rows)
    assert game.player("Axl").awesome == 1 + 1
    assert asked(game.play, "show Attic 5 pay") == "shows.Attic.kicked"
    rows |= {"shows.Attic.kicked": "11"}
    assert asked(bands(rows=rows).play, "show Attic 5 pay") == "shows.Attic.rewards"
    assert bands("show Attic 5 pay", rows=rows | {"rewards.Attic.rocked": "fans:50"}).player("Axl").fans == 50
