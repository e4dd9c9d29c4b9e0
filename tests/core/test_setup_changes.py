"""Names, seats and details can be corrected, and each correction is a step of undo."""

import json
from datetime import date

import pytest

from companion.core.errors import Refused, Unreadable
from companion.core.setup import Details
from companion.core.setup_changes import dropped_moves, recoloured, rename, reseat, with_details
from tests.random_games import random_game
from tests.support import Scrap

ODD_NAMES = ["Mary Jo", 'O"Neil: x', "free", "-", "7", "a,b=c", "#1; go", "Zoë.2"]


def books(game, old="", new=""):
    """The view as text. Flyers are listed by name, so their order may change with one."""
    view = game.view()
    text = json.dumps({**view, "flyers": None}, ensure_ascii=False)
    return text.replace(f'"{old}"', json.dumps(new, ensure_ascii=False)) if old else text


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", ["fest", "hair"])
def test_any_name_leaves_the_books_as_they_were(game, seed):
    played = random_game(game, seed)
    olds = [played.setup.players[seed % 2], *played.setup.genres[:1]]
    for old, new in zip(olds, ODD_NAMES[2 * seed :], strict=False):
        renamed = rename(played, old, new)
        assert json.loads(books(renamed)) == json.loads(books(played, old, new))
        assert not [line for line in renamed.lines if old in line]
        assert renamed.undo().lines == played.lines
        assert renamed.undo().redo().lines == renamed.lines


def test_a_player_is_renamed_wherever_a_move_names_them():
    game = Scrap("hair").game.but(
        lines=(
            "lita: gain fans:25 # Lita's",
            "set start Lita",
            "set flyers.1 Lita,Axl",
            "! Axl: post 1:Lita 2",
            "Lita: x",
        )
    )
    assert rename(game, "lita", "Lita F").lines == (
        '"Lita F": gain fans:25 # Lita\'s',
        'set start "Lita F"',
        'set flyers.1 "Lita F",Axl',
        '! Axl: post 1:"Lita F" 2',
        '"Lita F": x',
    )


def test_a_genre_is_renamed_and_a_tile_of_that_name_is_not():
    lines = ["set knobs.metal 1", "set volumes.metal 2", "Janis: set lineups.1.2 metal", "worth metal 3"]
    lines += ["Janis: book metal cost=1 hype=0 stars=1 slot=1 name=metal", "Janis: score lineup.metal 2x"]
    game = Scrap("fest").game.but(lines=tuple(lines))
    assert rename(game, "Metal", "Ska").lines == (
        "set knobs.Ska 1",
        "set volumes.Ska 2",
        "Janis: set lineups.1.2 Ska",
        "worth Ska 3",
        "Janis: book Ska cost=1 hype=0 stars=1 slot=1 name=metal",
        "Janis: score lineup.Ska 2x",
    )


def test_steps_plans_and_authors_follow_a_new_name():
    game = Scrap("fest", "Janis: score money 5", depth="scorepad").game.made_by("Janis")
    game = game.edit(1, "Janis: score money 10").enter(["Janis: score venue 3"]).undo()
    renamed = rename(game.keeping("Janis", "Janis: score venue 9").passing("album Janis"), "Janis", "Jo")
    assert renamed.undos[0].removed == ("Jo: score money 5",)
    assert renamed.undos[0].removed_by == ("Jo",)
    assert renamed.plan_of("Jo") == "Jo: score venue 9"
    assert renamed.passed[0].question == "album Jo"
    assert renamed.redo().lines == ("Jo: score money 10", "Jo: score venue 3")
    assert renamed.undo().undo().lines == ("Janis: score money 5",)


def test_a_name_within_another_players_is_left_alone():
    game = Scrap("hair", players=("Ann", "Mary Ann", "Ann Lee")).game
    for name in game.setup.players:
        game = game.passing(f"album {name}")
    questions = [each.question for each in rename(game, "Ann", "Jo").passed]
    assert questions == ["album Jo", "album Mary Ann", "album Ann Lee"]


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("Janis", "simone", "'Simone'"),
        ("metal", "PUNK", "'punk'"),
        ("Janice", "Jo", "'Janis'"),
        ("Janis", " ", None),
        ("Janis", "Janis", "'Janis'"),
    ],
)
def test_a_bad_renaming_is_refused(old, new, named):
    with pytest.raises(Unreadable, match=named):
        rename(Scrap("fest").game, old, new)


def test_a_name_that_is_a_player_and_a_genre_needs_saying_which():
    game = Scrap("fest", players=["Rock", "Jo"]).game
    with pytest.raises(Unreadable) as raised:
        rename(game, "rock", "Ska")
    assert "--genre" in raised.value.notation
    assert rename(game, "rock", "Ska", "genre").setup == (
        ("Rock", "Jo"),
        "full",
        ("metal", "punk", "alternative", "Ska"),
    )


def test_a_scorepad_keeps_each_column_through_new_seats():
    game = Scrap("fest", "Janis: score money 5", "Tarja: score money 20", depth="scorepad").game
    game = with_details(game, Details(colours=("red", "", "blue")))
    seated = reseat(game, ["tarja", "Stevie", "Janis", "Simone"])
    assert seated.setup.players == ("Tarja", "Stevie", "Janis", "Simone")
    assert len(seated.setup.genres) == 7
    assert seated.table.state.pad == {(0, "money"): "20", (2, "money"): "5"}
    assert seated.details.colours == ("blue", "", "red", "")
    assert (seated.undo().setup, seated.undo().details) == (game.setup, game.details)


def test_a_dropped_player_takes_their_moves_and_an_unused_genre_along():
    lines = ["Janis: score money 5", "Simone: score money 9", "Tarja: score lineup.hip-hop 4"]
    game = Scrap("fest", *lines, depth="scorepad").game
    fewer = reseat(game, ["Janis", "Tarja"])
    assert fewer.setup.genres == ("metal", "punk", "alternative", "hip-hop")
    assert [receipt.line for receipt in dropped_moves(game, fewer)] == ["Simone: score money 9"]
    assert fewer.undo().lines == game.lines


def test_a_genre_with_figures_is_dropped_only_by_name():
    game = Scrap("fest", depth="scorepad").game
    game = game.enter([f"worth {genre} 2" for genre in game.setup.genres])
    with pytest.raises(Unreadable) as raised:
        reseat(game, ["Janis", "Tarja"])
    assert "--genres" in raised.value.notation
    assert len(reseat(game, ["Janis", "Tarja"], game.setup.genres[1:]).lines) == 4


def test_a_dropped_name_can_be_given_to_another_player_and_all_be_undone():
    game = Scrap("hair", "Lita: set awesome 3", "Joan: set awesome 9", depth="check").game
    changed = rename(reseat(game, ["Axl", "Lita"]), "Lita", "Joan")
    assert changed.lines == ("Joan: set awesome 3",)
    assert changed.undo().undo().lines == game.lines
    assert changed.undo().undo().redo().redo().lines == changed.lines


def test_seats_are_fixed_by_the_first_turn():
    game = Scrap("fest", "objective a speed 5 3").game
    assert reseat(game, ["Simone", "Janis", "Tarja"]).view()["turn"] == "Simone"
    with pytest.raises(Refused):
        reseat(game.enter(["collect"]), ["Simone", "Janis", "Tarja"])


def test_details_are_one_step_of_undo_and_decide_the_format():
    game = Scrap("hair", depth="check").game
    noted = with_details(game, Details(date(2025, 3, 1), " The Cabin ", counts=False))
    assert noted.details == Details(date(2025, 3, 1), "The Cabin", "", False)
    assert noted.latest.what == "the change of the date, place and counting"
    assert (game.format, noted.format, noted.undo().details) == (1, 2, Details())


def test_two_players_cannot_have_one_colour():
    with pytest.raises(Unreadable, match=r"Axl.*Joan"):
        with_details(Scrap("hair").game, Details(colours=("red", "", "Red")))
    assert recoloured(("red", "blue", ""), 1, "red") == ("blue", "red", "")
