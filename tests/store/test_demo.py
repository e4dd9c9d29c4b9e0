"""The demos are games that a good player would recognise."""

from pathlib import Path

import pytest

from companion.conversation.play.plan_report import say_kept_plan
from companion.core.box import Box
from companion.fest.scorepad import scores_of
from companion.store.demo import demo_game, demo_lines
from companion.store.games import new_game
from tests.support import PLAYERS

ENDINGS = Path(__file__).parent / "demo_endings"
each_demo = pytest.mark.parametrize("name", ["fest", "hair"])


@pytest.fixture
def file(name, tmp_path):
    return demo_game(name, tmp_path / "demo")


def moves_of(game, *verbs):
    return [receipt.move for receipt in game.replay.receipts if receipt.move.verb.name in verbs]


@each_demo
def test_every_move_is_legal_and_in_its_saved_spelling(file, name):
    entered = new_game(name, file.game.setup, file.game.box).enter(demo_lines(name))
    assert entered.lines == file.game.lines
    assert not any(receipt.forced or receipt.surprises or receipt.unchecked_keys for receipt in entered.entered)
    assert file.game.replay.flagged == []


@each_demo
def test_nothing_is_given_up_or_booked_by_hand(file):
    assert moves_of(file.game, "skip", "set", "gain", "lose", "manager", "score", "count") == []


@each_demo
def test_it_is_labelled_invented_and_opens_with_nothing_owed_or_lacking(file, name):
    view = file.game.view()
    assert (view["invented"], file.record.demo, file.game.setup.players) == (True, True, PLAYERS[name])
    assert (view["owed"], view["needs"], file.warnings) == ([], [], [])


@each_demo
def test_it_can_be_played_to_the_end_from_past_half_way_with_no_box_question(file, name):
    ending = (ENDINGS / f"{name}.moves").read_text(encoding="utf-8").splitlines()
    ended = file.game.enter(ending)
    assert len(ended.result.winners) == 1
    assert not any(receipt.unchecked_keys for receipt in ended.entered)
    assert 0.5 < len(file.game.lines) / len(ended.lines) < 0.7


@each_demo
def test_only_waiting_players_have_plans_and_each_is_possible_when_its_turn_comes(file, name):
    game = file.game
    planners = [kept.player for kept in game.plans]
    assert planners and game.view()["turn"] not in planners
    for kept in game.plans:
        assert say_kept_plan(game, Box(game.box.schema), kept.line)[1]
    turn = {"fest": "Tarja: collect", "hair": "Axl: song 5 type=scorcher"}[name]
    played = game.enter([turn, *(kept.line for kept in game.plans)])
    assert not any(map(played.plan_of, planners))


@each_demo
def test_the_players_entered_their_own_moves_but_for_the_last(file):
    movers = [receipt.move.player or "" for receipt in file.game.replay.receipts]
    *authors, stand_in = file.game.entered_by
    assert authors == movers[:-1]
    assert stand_in in file.game.setup.players and stand_in != movers[-1]


def test_fest_season_has_named_tiles_filling_stages_and_close_scores(tmp_path):
    game = demo_game("fest", tmp_path).game
    played = [move["name"] for move in moves_of(game, "book", "build", "project")]
    to_be_had = [tile for tiles in game.named.values() for tile in tiles]
    assert all(played) and set(game.named) == {"book", "build", "project"}
    assert len({*played, *to_be_had}) == len(played) + len(to_be_had)
    assert not any(receipt.texts("warn") for receipt in game.replay.receipts)

    state = game.table.state
    assert len(state.objectives) == 4 and all(card.measure for card in state.objectives.values())
    for player in state.players:
        assert all(board.artists for board in player.boards)
        assert sum(len(board.artists) for board in player.boards) >= 5
    totals = [score.total for score in scores_of(game.table)]
    assert max(totals) - min(totals) <= 6


def test_each_tile_that_is_still_to_be_had_can_be_picked_by_name(tmp_path):
    game = demo_game("fest", tmp_path).game
    for verb, tiles in game.named.items():
        for tile in tiles:
            slot = "slot=1 board=1" if verb == "book" else ""
            assert tile in game.enter([f'{verb} "{tile}" {slot}'], force=True).entered[0].headline


def test_each_hair_band_has_named_cards_and_is_on_its_way_to_a_deal(tmp_path):
    state = demo_game("hair", tmp_path).game.table.state
    for band in state.bands:
        assert len(band.rocker_names) == 4 and band.title and band.manager and band.talents
        assert len(band.songs) >= 2 and all(song.title for song in band.songs)
        assert 12 <= band.awesome < band.deal["awesome"] and 100 <= band.fans < band.deal["fans"]
        assert len(band.stickers) >= 2
    assert any(band.gear for band in state.bands)
    assert all(state.flyers.values())
