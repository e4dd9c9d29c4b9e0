import pytest

from companion.core.corrections import all_settings
from companion.hair.board import board
from tests.checks import at_path, each, owed, refusal

TABLE = {
    "round 4": 4,
    "phase drama": "drama",
    "turn Joan": "Joan",
    "start Lita": "Lita",
    "tucked party": "party",
    "flyers.2 Lita,Axl": ["Axl", "Lita"],
    "boosts.3 2": 2,
    "dice.song Joan,Axl": ["Joan", "Axl"],
}
BAND = {
    **{f"{key} 9": 9 for key in ("awesome", "volume", "drama", "picks.rock", "deal.awesome")},
    **{f"{key} yes": True for key in ("album", "kickass", "manager_used")},
    "groupies 2": 2,
    "fans 400": 400,
    "deal.fans 275": 275,
    "songs hit:ballad": [{"quality": "hit", "type": "ballad"}],
    "gear merch,keg": ["merch", "keg"],
    "stickers 1,2": [1, 2],
    "placed 6,2": [6, 2],
    "emergency no": False,
    "rockers.bass 3/1/0+fans:25": "3/1/0+fans:25",
    "manager Kat": "Kat",
    "talents Shred,Wail": ["Shred", "Wail"],
    "album_needs.ballad 2": 2,
}
ROUND = [
    "song 5 type=anthem",
    "song 1 type=anthem",
    "gear 5 merch",
    "gear 1 roadie",
    "practice 5",
    "practice 1",
    "pass",
]


def test_every_setting_is_tried_below(bands):
    tried = {line.split()[0].split(".")[0] for line in TABLE | BAND}
    assert {setting.key.split(".")[0] for _, setting in all_settings(bands().game.table)} == tried


@pytest.mark.parametrize("line", TABLE)
def test_setting_the_table(bands, line):
    assert at_path(bands(f"set {line}").view, line.split()[0]) == TABLE[line]


@pytest.mark.parametrize("line", BAND)
def test_setting_a_band_sets_nothing_off(bands, line):
    game, key = bands(f"Lita: set {line}"), line.split()[0]
    assert (at_path(game.view["players"][1], key), owed(game)) == (BAND[line], [])
    assert each(game, "awesome") == [0, 9 if key == "awesome" else 0, 0]


@pytest.mark.parametrize("line", ["fans 30", "picks.rock 13", "awesome -1", "boosts.gear 4"])
def test_an_impossible_figure_is_refused(bands, line):
    refusal(bands(), f"set {line}", "corrections")


def test_a_milestone_that_was_corrected_away_can_be_earned(bands):
    assert bands("set fans 400; set fans 375; gain fans:25").player("Axl").awesome == 4


def test_a_deleted_die_leaves_the_later_phases_and_rounds_in_step(bands):
    game = bands("set flyers.1 Lita", *ROUND, "next", "take fans", "next", "gear 1 merch", players=("Axl", "Lita"))
    game.game = game.game.edit(game.game.lines.index("Lita: practice 1") + 1, None)
    assert [game.game.lines[number - 1] for number in game.view["flagged"]] == ["Lita: pass", "next"]
    assert (game.view["round"], game.view["turn"], each(game, "fans")) == (2, "Axl", [0, 25])


def test_a_sticker_lost_to_an_edit_flags_one_show(bands):
    game = bands("set fans 200", "show bourbon-bar 1", "set turn Axl", "show velvet-hall 1")
    game.play("set turn Axl", "show spacewood 1")
    game.game = game.game.edit(5, "practice 1")
    assert game.view["flagged"] == [7]


def test_an_edit_that_ends_a_win_check_early_keeps_its_rounds(hair):
    game = hair(
        "Axl: set awesome 3; set album yes; set kickass yes", "next", "Axl: set awesome 9", "next", depth="check"
    )
    game.game = game.game.edit(1, "Axl: set awesome 30")
    assert (game.view["flagged"], game.view["round"], game.view["phase"]) == ([6], 3, "flyers")


@pytest.mark.parametrize(("name", "has_note"), [("sam", True), ("Pat", False)])
def test_another_manager_does_not_inherit_the_note(bands, name, has_note):
    game = bands('Axl: hire Sam note="draws two"', f"Axl: set manager {name}").game
    assert ["draws two" in card.does for card in board(game.table).bands[0].cards] == [has_note]
