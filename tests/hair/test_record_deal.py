import pytest

from companion.core.errors import Unreadable
from companion.hair.band_text import read_contenders
from companion.hair.deal import win_check
from companion.hair.signing import check
from tests.checks import narrowed, refusal, sample_figures
from tests.hair.reading import names_in
from tests.support import sample_moves

THREE = "awesome=30 fans=250 album"


@pytest.mark.parametrize(
    ("axl", "lita", "outcome", "winners", "decided_by"),
    [
        ("awesome=29 fans=250 album", "awesome=99 fans=225 kickass", "play-on", [], None),
        (THREE, "awesome=99 fans=500", "win", ["Axl"], "alone"),
        ("fans=250 album kickass", "awesome=99 album", "win", ["Axl"], "alone"),
        ("awesome=99 fans=500 album", f"{THREE} kickass", "win", ["Lita"], "requirements"),
        ("awesome=31 fans=250 album", "awesome=30 fans=275 kickass", "win", ["Axl"], "awesome"),
        (THREE, "awesome=30 fans=275 kickass", "win", ["Lita"], "fans"),
        (THREE, "awesome=30 fans=250 kickass", "tie", ["Axl", "Lita"], None),
        (f"{THREE} needs=fans:275", "awesome=28 fans=250 album needs=awesome:28", "win", ["Lita"], "alone"),
    ],
)
def test_the_win_check(axl, lita, outcome, winners, decided_by):
    result = win_check(read_contenders([f"Axl {axl}", f"Lita {lita}"]))
    assert (result.outcome, result.winners, result.decided_by) == (outcome, winners, decided_by)


def test_a_band_that_loses_a_tie_break_is_out_of_the_next():
    bands = ["Axl awesome=31 fans=250 album", "Lita awesome=31 fans=275 album", "Joan awesome=30 fans=500 album"]
    assert win_check(read_contenders(bands))[2:4] == (["Lita"], "fans")


@pytest.mark.parametrize(("groupies", "warnings"), [(1, 0), (2, 1)])
def test_groupies_are_pointed_out_only_where_they_change_the_result(groupies, warnings):
    bands = ["Axl awesome=31 fans=275 album", f"Lita {THREE} groupies={groupies}"]
    assert len(win_check(read_contenders(bands)).warnings) == warnings


def test_the_rounds_end_warns_of_a_groupie_that_would_have_won(bands):
    game = bands("set awesome 29; set fans 250; set kickass yes; set phase flyers")
    game.play("next")
    assert names_in(game, "warn", "Axl", "1") == [["Axl", "1"]]
    game.game = game.game.undo()
    game.play("Axl: cash", "next")
    assert game.game.result.winners == ("Axl",)


def test_the_deal_is_signed_only_after_the_flyers_phase(bands):
    game = bands(
        "set awesome 30; set fans 225; set kickass yes; set flyers.1 Axl", "set phase drama; next", "take fans"
    )
    assert (game.view["phase"], game.game.result) == ("flyers", None)
    game.play("next")
    assert game.game.result[:2] == (("Axl",), "alone")
    refusal(game, "practice 1", "round")


def test_the_back_of_the_deal(bands):
    assert bands("Axl: deal awesome=28 fans=275; set awesome 28; set fans 250").player("Axl").met == ["awesome"]


def test_an_unknown_album_that_could_decide_the_game_is_asked_for(bands):
    game = bands("set awesome 30; set fans 250; set songs hit,hit,hit,hit,hit; set phase flyers")
    refusal(game, "next", "album")


def test_a_win_check_kept_from_round_to_round_ends_in_a_tie(hair):
    game = hair("Axl: set awesome 30; set album yes; Lita: set awesome 30; set kickass yes", "next", depth="check")
    assert (game.view["round"], game.game.result) == (2, None)
    game.play("Axl: set fans 250; Lita: set fans 250", "next")
    assert (game.view["phase"], game.game.result[:2]) == ("over", (("Axl", "Lita"), "tie"))
    assert [each.place for each in game.game.result.standings] == [1, 1, 3]


@pytest.mark.parametrize(("depth", "phase"), [("check", "flyers"), ("full", "dice")])
def test_a_forced_next_plays_on_after_the_end(hair, depth, phase):
    game = hair("Axl: set awesome 30; set album yes; set kickass yes", depth=depth)
    game.play("set phase flyers; next" if depth == "full" else "next")
    refusal(game, "next", "round")
    game.play("! next")
    assert (game.view["phase"], game.view["round"], game.game.result) == (phase, 2, None)


def test_the_sample_game(hair):
    moves, figures = sample_moves("hair"), sample_figures("hair")
    game = hair(*moves[:190])
    assert narrowed(game.view, figures["show after move 190"]) == figures["show after move 190"]
    game.play(*moves[190:])
    assert narrowed(game.view, figures["show"]) == figures["show"]
    assert narrowed(check(game.game.table.state).view(), figures["win"]) == figures["win"]


@pytest.mark.parametrize("words", ["no album", "kick ass", "fans:250", "fans250", "30,5", "Fans: 250", "not kickass"])
def test_a_figure_never_becomes_part_of_a_name(words):
    with pytest.raises(Unreadable):
        read_contenders([f"Axl {words} awesome=30"])


@pytest.mark.parametrize("name", ["Rebel Yellow", "Mary Ann:", "Dr No", "Mötley Crüe U2", 'The "Fans"'])
def test_a_name_can_have_several_words(name):
    (band,) = read_contenders([f"{name} awesome=30"])
    assert (band.name, band.awesome) == (name.replace('"', "").rstrip(":"), 30)
