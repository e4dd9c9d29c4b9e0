"""The moves of a win check by itself: Songs, Shows, Flyer rewards and phases."""

import re

import pytest

from companion.core.errors import Ambiguous, Missing, Unreadable
from companion.hair.dice_moves import PERFORM
from companion.hair.forms import check_forms
from tests.checks import refusal
from tests.forms.answering import answer

CARD = {"tests": "hotness", "rocked": 6, "kicked": 9}
BOX = {
    "shows": {
        "cellar": {**CARD, "rewards": ["volume:2+flyers:1", "awesome:2/fans:25", "awesome:3"]},
        "attic": {**CARD, "rewards": ["-", "awesome:2/fans:25", "-"], "setlist": "hit=awesome:1/volume:1"},
    }
}


@pytest.fixture
def check(hair):
    return lambda *lines: hair(*lines, depth="check", box=BOX).game


def axl(game, *keys):
    return [game.view()["players"][0][key] for key in keys]


def numbers(game, tone):
    """Return the numbers in the last receipt's notes of a tone."""
    return [int(each) for text in game.replay.receipts[-1].texts(tone) for each in re.findall(r"\d+", text)]


def test_robs_song_is_a_b_side_until_he_spends_two_volume(check):
    plain = check("Axl: write 4 first rating=3 volume=5")
    assert (axl(plain, "awesome", "volume"), numbers(plain, "tip")) == ([0, 5], [2])
    assert axl(check("Axl: write 4 first rating=3 volume=5 spend=2 search"), "awesome", "volume") == [2, 1]


def test_a_rating_and_the_volume_are_remembered(check):
    game = check("Axl: write 1 rating=4 volume=6", "Axl: write 6 spend=4")
    assert axl(game, "awesome", "volume", "given") == [4, 2, ["volume", "ratings.songwriting"]]
    assert numbers(game, "chore") == [6]  # its Drama card


def test_volume_that_was_never_given_is_left_to_the_table(check):
    game = check("Axl: write 4 rating=2 spend=6")
    assert (axl(game, "awesome", "given"), numbers(game, "chore")) == ([2, ["ratings.songwriting"]], [6])


def test_five_songs_do_not_hold_up_the_round_for_an_album_card(check):
    game = check("Axl: set awesome 30; set fans 250", *["Axl: write 1 rating=1"] * 5, "next")
    assert game.view()["round"] == 2


def test_blackie_kicks_ass_at_spacewood_and_passes_a_milestone(check):
    game = check(
        "Axl: set fans 275; set volume 8",
        "Axl: perform spacewood 6 rating=4 flyers=2 spend=4 fee=4 headliner setlist=2",
    )
    assert axl(game, "awesome", "fans", "volume", "kickass") == [1 + 5 + 2 + 2, 300, 0, True]


@pytest.mark.parametrize(("venue", "kickass"), [(2, False), (3, True)])
def test_a_result_by_hand_meets_the_requirement_only_at_level_three(check, venue, kickass):
    game = check(f"Axl: perform {venue} result=kicked-ass reward=awesome:3,fans:50")
    assert axl(game, "awesome", "fans", "kickass") == [3, 50, kickass]


def test_a_cards_level_is_wanted_only_where_it_could_meet_the_requirement(check):
    assert axl(check("Axl: set kickass yes", "Axl: perform cellar 6 rating=3"), "awesome") == [3]
    with pytest.raises(Missing) as missing:
        check("Axl: perform cellar 6 rating=3")
    assert missing.value.key == "shows.cellar.level"


def test_each_choice_is_made_in_the_move_and_nothing_is_owed(check):
    with pytest.raises(Ambiguous) as second:
        check("Axl: perform attic 3 rating=3 setlist=2 take=fans:25")
    assert [line.rpartition(",")[2] for _, line in second.value.choices] == ["awesome:2", "volume:2"]
    game = check(second.value.choices[0][1])
    assert (axl(game, "awesome", "fans"), game.view()["owed"]) == ([2, 25], [])


def test_a_reward_that_the_win_check_does_not_track_is_a_chore(check):
    game = check("Axl: perform cellar 1 rating=1 volume=10")
    assert (axl(game, "volume"), numbers(game, "chore"), numbers(game, "warn")) == ([12], [1], [11])


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("Axl: write 4", "ratings"),
        ("Axl: write 4 rating=3 volume=3 spend=4", "volume"),
        ("Axl: write 4 rating=3 spend=3", "volume"),
        ("Axl: set ratings.rock 7", "corrections"),
        ("Axl: reward fans; reward fans; reward fans; reward fans", "majority"),
        ("Axl: set awesome 30; set fans 250; set album yes; next; phase dice", "round"),
    ],
)
def test_what_cannot_be_is_refused(hair, line, rule):
    refusal(hair(depth="check"), line, rule)


@pytest.mark.parametrize("line", ["Axl: perform 2 4", "Axl: perform spacewood result=rocked"])
def test_a_show_takes_either_a_card_or_a_result(check, line):
    with pytest.raises(Unreadable) as raised:
        check(line)
    assert "result" in raised.value.notation


def test_flyer_rewards_pay_milestones_and_begin_anew_each_round(check):
    game = check("Axl: set fans 250", "Axl: reward fans; reward fans; reward awesome", "next", "Axl: reward awesome")
    assert axl(game, "awesome", "fans") == [2 + 2 + 2, 300]


def test_next_ends_the_whole_round_from_any_phase(check):
    views = [check(*lines, "next").view() for lines in ([], ["phase drama"], ["phase drama", "phase off"])]
    assert [(view["round"], view["round_phase"]) for view in views] == [(2, None), (2, "dice"), (2, None)]


@pytest.mark.parametrize(
    ("line", "version"),
    [
        ("Axl: set awesome 3; set groupies 1; cash; next", 1),
        ("Axl: set volume 2", 2),
        ("Axl: set Ratings.Rock 0", 2),
        ("Axl: write 1 rating=1", 2),
        ("Axl: perform 1 result=sucked", 2),
        ("Axl: reward fans", 2),
        ("phase off", 2),
    ],
)
def test_only_a_line_that_the_first_release_cannot_read_raises_the_format(check, line, version):
    assert check(line).format == version


def test_the_command_line_moves_shows_undoes_and_tells_the_story(cli, tmp_path):
    file = tmp_path / "game.toml"
    cli("new", "hair", "Axl", "Lita", "--depth", "check", "--file", file)
    moved = cli(
        "move", file, "phase flyers; Axl: write 4 first rating=3 volume=5 spend=2; perform spacewood 6 rating=4"
    )
    assert (moved.status, "format = 2" in file.read_text(encoding="utf-8")) == (0, True)
    rows = [line.split() for line in cli("show", file).out.splitlines()]
    assert (["Volume", "3", "?"] in rows, "Flyers phase" in cli("show", file).out) == (True, True)
    assert cli("recap", file).status == 0
    assert cli("undo", file, "--json").data["players"][0]["awesome"] == 2


@pytest.mark.parametrize(("rewards", "hints"), [({}, ["", "", ""]), ({"rocked": "awesome:2"}, ["", "→ 2 Awesome", ""])])
def test_every_result_is_offered_for_a_show_whose_rewards_are_not_all_known(hair, rewards, hints):
    box = {"shows": {"cellar": {**CARD, "setlist": "-"}}, "rewards": {"cellar": rewards}}
    table = hair("Axl: set volume 8; set ratings.hotness 3", depth="check", box=box).game.table
    begun = PERFORM("Axl", card="cellar")
    check_forms.need_rows(table, begun)
    results = [("sucked", 0), ("rocked", 2), ("kicked-ass", 8)]  # 2 + 3, against 6 and 9
    run = answer(check_forms.show(table, begun), "2", "no", "0")
    assert [(each.id, each.value["spend"]) for each in run.steps[-1].options[:3]] == results
    assert [option.hint for option in run.steps[-1].options[:3]] == hints
