from collections import Counter
from itertools import pairwise
from random import Random

import pytest
import tomli_w

from companion.fest.rules import verdict
from companion.store.games import GameFile
from tests.random_games import steps_of

FEST_SEEDS, HAIR_SEEDS = range(24), range(9)
GAMES = [*(("fest", seed) for seed in FEST_SEEDS[:8]), *(("hair", seed) for seed in HAIR_SEEDS[:3])]
ACTIONS = ("build", "stage", "book", "collect", "project", "sell")
PLACEMENTS = ("gear", "practice", "print", "party", "song", "show")


def actors(game):
    """Who took each turn's action."""
    moves = [receipt.move for receipt in game.replay.receipts]
    return [move.player for move in moves if move.verb.name in ACTIONS and not move.values.get("free")]


@pytest.mark.parametrize("seed", FEST_SEEDS)
def test_fest_keeps_its_invariants(seed):
    steps = steps_of("fest", seed)
    last, names = steps[-1], steps[-1].setup.players
    turns = actors(last)
    assert turns == list(names) * (len(turns) // len(names))
    assert (last.view()["master"], last.replay.flagged) == (last.box.get("master"), [])
    for game in steps:
        view, state = game.view(), game.table.state
        left = len(turns) - len(actors(game))
        if state.acted:  # the turn counts until it is over
            left += 1
        assert view["turns_left"]["min"] <= left <= view["turns_left"]["max"]
        for player in view["players"]:
            assert 0 <= player["money"] <= 50
            assert 0 <= player["hype"] < len(game.box.get("hype"))
            for track in ("amenities", "attendance", "ticket"):
                assert player[track] < len(game.box.get("tracks", track, "values"))


@pytest.mark.parametrize("seed", HAIR_SEEDS)
def test_hair_keeps_its_invariants(seed):
    steps = steps_of("hair", seed)
    views = [game.view() for game in steps]
    for before, view in pairwise(views):
        owing = {(item["player"], item["kind"]) for item in view["owed"]}
        assert all(len(tops) <= 3 for tops in view["flyers"].values())
        assert all(0 <= count <= 3 for count in view["boosts"].values())
        assert view["start"] == view["players"][(view["round"] - 1) % len(view["players"])]["name"]
        assert all(len(set(view["dice"][venue])) == len(view["dice"][venue]) for venue in "123")
        lowest = min(sum(band["placed"][:3]) for band in view["players"])
        for band in view["players"]:
            assert min(band["volume"], band["awesome"], band["fans"], band["groupies"]) >= 0
            assert (band["volume"] > 11) == ((band["name"], "volume") in owing)
            assert len(band["gear"]) <= 3 or (band["name"], "drop") in owing
            assert band["fans"] % 25 == 0
            assert all(0 <= picks <= 12 for picks in band["picks"].values())
            assert band["stickers"] == [1, 2, 3][: len(band["stickers"])]
            if view["phase"] in ("drama", "flyers"):
                assert len(band["placed"]) == 3 or (len(band["placed"]), sum(band["placed"][:3])) == (4, lowest)
        if before["phase"] == "flyers" and view["phase"] != "flyers":
            assert (view["phase"] == "over") == any(len(band["met"]) >= 3 for band in before["players"])
    assert steps[-1].result.winners
    assert views[-1]["flagged"] == []


def test_the_random_games_reach_every_action_and_placement():
    played = Counter(receipt.move.verb.name for case in GAMES for receipt in steps_of(*case)[-1].replay.receipts)
    assert {*ACTIONS, *PLACEMENTS, "take", "skip", "claim", "discard", "post", "raise", "pass", "lose"} <= set(played)


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_save_then_load_gives_the_same_state(name, seed, home):
    steps = steps_of(name, seed)
    for game in (Random(seed).choice(steps), steps[-1]):
        loaded = GameFile.create(game, home).game
        assert (loaded.table.state, loaded.view(), loaded.result) == (game.table.state, game.view(), game.result)


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_undo_restores_exactly_and_redo_returns(name, seed):
    steps = steps_of(name, seed)
    game = steps[-1]
    for earlier in reversed(steps[:-1]):
        for _ in game.lines[len(earlier.lines) :]:
            game = game.undo()
        assert (game.lines, game.table.state) == (earlier.lines, earlier.table.state)
    for _ in steps[-1].lines:
        game = game.redo()
    assert game.table.state == steps[-1].table.state


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_moves_in_any_order_replay_with_flags_and_within_range(name, seed):
    game = steps_of(name, seed)[-1]
    lines = Random(seed).sample(game.lines, len(game.lines))
    for force in ("", "! "):
        view = game.but(lines=tuple(force + line for line in lines)).view()
        assert view["flagged"] or force
        assert all(0 <= player.get("money", 0) <= 50 and player.get("volume", 0) >= 0 for player in view["players"])


def sheet_of_facts(game):
    view, box = game.view(), game.box
    cards = {line.split()[1]: [int(vp) for vp in line.split()[3].split(",")] for line in game.lines[:4]}
    players = []
    for player in view["players"]:
        claims = [
            cards[card][at.index(player["name"])] for card, at in view["objectives"].items() if player["name"] in at
        ]
        marked = 0
        for card, count in player["counts"].items():
            ahead = {other["counts"][card] for other in view["players"] if other["counts"][card] > count}
            if count > 0 and len(ahead) < len(cards[card]):
                marked += 1
        boards = [{slot: genre for slot, genre in board.items() if genre} for board in player["lineups"].values()]
        stages = {}
        for stars, board in zip(player["boards"], boards, strict=True):
            stages.setdefault(str(stars), []).append(len(board))
        players.append(
            {key: player[key] for key in ("name", "venue", "projects", "money", "counts")}
            | {track: box.get("tracks", track, "values")[player[track]] for track in ("amenities", "attendance")}
            | {
                "lineup": [f"{genre} {slot}" for board in boards for slot, genre in board.items()],
                "tracks": min(
                    box.get("tracks", each, "vp")[player[each]] for each in ("amenities", "attendance", "ticket")
                ),
                "objectives": claims,
                "completed": len(claims) + marked,
                "stages": stages,
            }
        )
    return {
        "game": "fest",
        "rules": view["rules"],
        "genres": {genre: box.get("genre_vp")[volume - 1] for genre, volume in view["volumes"].items()},
        "objectives": {card: cards[card] for card in ("a2", "b2")},
        "players": players,
    }


@pytest.mark.parametrize("seed", FEST_SEEDS)
def test_a_full_game_and_a_sheet_of_its_facts_score_the_same(seed, cli, tmp_path):
    game = steps_of("fest", seed)[-1]
    (tmp_path / "sheet.toml").write_text(tomli_w.dumps(sheet_of_facts(game)), encoding="utf-8")
    (tmp_path / "box.toml").write_text(tomli_w.dumps({"game": "fest", **game.box.data}), encoding="utf-8")
    scored = cli("fest", "score", tmp_path / "sheet.toml", "--box", tmp_path / "box.toml", "--json").data
    played = verdict(game.table).view()
    for key in ("winners", "decided_by", "scores"):
        assert scored[key] == played[key]
