import pytest

from companion.core.corrections import all_settings
from tests.checks import at_path, each, owed, refusal
from tests.support import sample_moves

CARDS = "objective a speed 8,5; objective b end 9,6"
TABLE = {
    "turn Tarja": "Tarja",
    "phase over": "over",
    "master 3": 3,
    "faders.artist 3": 3,
    "knobs.punk 7": 7,
    "volumes.punk 3": 3,
    "objectives.a Tarja,Janis": ["Tarja", "Janis"],
}
PLAYER = {
    **{f"{key} 7": 7 for key in ("money", "sponsors", "hand", "hype", "amenities", "attendance", "ticket")},
    "slots yes": True,
    "mud yes": True,
    "venue -2": -2,
    "constructions.photo 2": 2,
    "projects art,food": ["art", "food"],
    "boards 1,3": [1, 3],
    "lineups.1.4 punk": "punk",
    "counts.b 4": 4,
}


def test_every_setting_is_tried_below(fest):
    tried = {line.split()[0].split(".")[0] for line in TABLE | PLAYER}
    assert {setting.key.split(".")[0] for _, setting in all_settings(fest(CARDS).game.table)} <= tried


@pytest.mark.parametrize("line", TABLE)
def test_setting_the_table(fest, line):
    game = fest(CARDS, f"set {line}")
    assert (at_path(game.view, line.split()[0]), each(game, "money")) == (TABLE[line], [20, 21, 22])


@pytest.mark.parametrize("line", PLAYER)
def test_setting_a_player_sets_nothing_off(fest, line):
    game, key = fest(CARDS), line.split()[0]
    before = game.view["players"][1]
    game.play(f"Simone: set {line}")
    after = game.view["players"][1]
    follows = {"lineups", {"amenities": "slots", "attendance": "mud"}.get(key)}
    assert (at_path(after, key), owed(game)) == (PLAYER[line], [])
    assert {name for name in after if after[name] != before[name]} - follows <= {key.split(".")[0]}


@pytest.mark.parametrize("line", ["money 51", "money -1", "hype 12", "ticket 8", "master 6", "faders.artist 4"])
def test_a_figure_off_its_track_is_refused(fest, line):
    refusal(fest(), f"set {line}", "corrections")


def test_a_forced_figure_is_held_on_its_track(fest):
    assert fest("! set money 70").player("Janis").money == 50


def test_any_one_deleted_move_flags_few_others_and_the_game_plays_on(fest):
    game = fest(*sample_moves("fest")).game
    flagged = [len(game.edit(number, None).replay.flagged) for number in range(1, len(game.lines) + 1)]
    assert 0 < max(flagged) <= 3


def test_an_edit_that_leaves_too_little_money_flags_that_move_alone(fest):
    game = fest("build wc cost=5", "collect", "collect", "build water cost=19", "collect", "collect")
    game.game = game.game.edit(1, "build wc cost=10")
    assert (game.view["flagged"], game.player("Janis").constructions["water"], game.view["turn"]) == ([4], 1, "Janis")
