"""`box import --merge`, `box undo`, and an export that names nobody."""

import tomllib

import pytest

from companion.store.people import Person, change_people
from companion.store.trash import delete_game
from tests.support import EXAMPLES

GENRES = ("--genres", "metal,punk,rock,pop")


@pytest.fixture
def friends(cli, tmp_path):
    cli("box", "set", "fest", "master", 5)
    path = tmp_path / "friend.toml"
    path.write_text('game = "fest"\nmaster = 6\nknob = [1, 2]\ngenre_vp = [1, 3]')
    return path


def rows(cli, game="fest"):
    exported = tomllib.loads(cli("box", "export", game).out)
    return {key: value for key, value in exported.items() if key not in ("format", "game", "kind")}


def test_a_merge_adds_and_lists_both_values(cli, friends, home):
    assert cli("box", "import", "--merge", friends, "--json").data["added"] == ["knob", "genre_vp"]
    assert rows(cli) == {"master": 5, "knob": [1, 2], "genre_vp": [1, 3]}
    saved = home.box("fest").read_bytes()
    again = cli("box", "import", "fest", friends, "--merge", "--json").data
    assert (again["added"], again["kept"], again["rows"], home.box("fest").read_bytes()) == ([], None, 3, saved)
    assert [(each["key"], each["mine"], each["theirs"]) for each in again["disagreements"]] == [("master", "5", "6")]


def test_a_dry_run_saves_nothing(cli, friends):
    assert cli("box", "import", "--merge", "--dry-run", friends, "--json").data["added"] == ["knob", "genre_vp"]
    assert (rows(cli), cli("box", "undo").status) == ({"master": 5}, 1)
    assert cli("box", "import", "--dry-run", friends).status == 2


def test_their_value_is_taken_by_its_key_and_each_step_is_undone(cli, friends):
    cli("box", "import", "--merge", friends)
    assert "'master'" in cli("box", "import", "--merge", friends, "--take", "mastr").err
    assert cli("box", "import", "--merge", friends, "--take", "master", "--json").data["disagreements"] == []
    assert rows(cli)["master"] == 6
    assert cli("box", "undo", "hair").status == 1
    cli("box", "undo")
    assert rows(cli) == {"master": 5, "knob": [1, 2], "genre_vp": [1, 3]}
    cli("box", "set", "fest", "genre_vp", 1, 4)
    assert cli("box", "undo", "fest", "--json").data["kept"] == ["genre_vp"]
    assert rows(cli) == {"master": 5, "genre_vp": [1, 4]}


def test_invented_numbers_and_a_damaged_box_are_refused(cli, friends, home):
    assert "invented" in cli("box", "import", "--merge", EXAMPLES / "fest-box.toml").err
    assert rows(cli) == {"master": 5}
    home.box("fest").write_text("master = ")
    assert cli("box", "import", "--merge", friends).status == 2
    assert home.box("fest").read_text() == "master = "


@pytest.mark.parametrize("where", ["games", "trash", "elsewhere"])
def test_a_tile_that_was_named_after_a_player_is_not_shared(cli, home, tmp_path, where):
    path = tmp_path / "night.toml" if where == "elsewhere" else home.games / "night.toml"
    cli("new", "fest", "Mary Ann", "Зоя", *GENRES, "--box", EXAMPLES / "fest-box.toml", "--file", path)
    moves = ["build wc 5 name=mary-ann's-loo", 'build wc 5 name="Бар ЗОЯ"', 'build water 6 name="Annex"']
    assert cli("move", path, *moves).status == 0
    if where == "trash":
        delete_game(home, path)
    assert len(cli("box", "show", "fest", "--json").data["named"]["build"]) == 3
    assert list(rows(cli)["named"]["build"]) == ["Annex"]
    assert "Mary Ann's Loo" in cli("box", "export", "fest").err


def test_cards_and_reminders_name_no_player_and_bands_and_songs_never_get_in(cli, tmp_path):
    path = tmp_path / "strip.toml"
    cli("new", "hair", "Axl", "Kat", "Rock", "--box", EXAMPLES / "hair-box.toml", "--file", path)
    moves = ['Axl: name "Axl Attack"', 'Axl: talent Solo at=song note="only for Axl"', 'Kat: hire "Kat Diamond"']
    assert cli("move", path, *moves).status == 0
    for key, *values in (
        ["albums.Axl", "2", "1", "2"],
        ["gear.Wig", "at=show", "tests=rock", 'gives=bonus:1+note:"lent by AXL"'],
        ["drama.Gift", "at=any", 'gives=gear:"Axl hat"'],
    ):
        assert cli("box", "set", "hair", key, *values, "--file", path).status == 0
    wig = {"at": "show", "gives": 'bonus:1+note:"see the cardboard"', "tests": "rock"}
    shared = rows(cli, "hair")
    assert (shared["gear"], set(shared)) == ({"Wig": wig}, {"gear", "named"})
    assert shared["named"] == {"talent": {"Solo": 'at=song note="see the cardboard"'}}
    from_the_game = cli("box", "export", "hair", "--file", path).out
    assert "axl" not in from_the_game.lower()
    assert tomllib.loads(from_the_game)["gear"]["Wig"] == wig


def test_the_rulebooks_cards_are_shared_whoever_plays(cli):
    cli("new", "hair", "Kat", "Merch")
    cli("box", "set", "hair", "managers.Kat Diamond", "fee=2", "die=any")
    assert rows(cli, "hair") == {"managers": {"Kat Diamond": {"fee": 2, "die": "any"}}}


def test_unknown_keys_and_comments_name_nobody_either(cli, home):
    change_people(home, lambda _: {"robert": Person("Robert", also=("Bob",))})
    home.box("hair").parent.mkdir()
    home.box("hair").write_text(
        '# Robert typed this\ngame = "hair"\nowner = "bob"\nshelf = "top"\n[lent]\nto = ["Robert"]\n[albums.Bob]'
    )
    assert rows(cli, "hair") == {"shelf": "top"}
    assert "Robert" not in cli("box", "export", "hair").out


def test_a_name_that_a_game_once_had_is_not_shared(cli, home):
    home.games.mkdir(parents=True)
    step = '{what = "x", moves = 0, swaps = [{path = ["rename", "player"], old = "Bill", new = "Axl"}]}'
    (home.games / "a.toml").write_text(f'game = "hair"\nplayers = ["Axl", "Lita"]\nundo = [{step}]')
    cli("box", "set", "hair", "albums.Bill", 2, 1, 2)
    assert rows(cli, "hair") == {}


@pytest.mark.parametrize("typed", ["l.a.", "managers.L.A.", 'managers."L.A."'])
def test_a_card_is_taken_by_its_name_or_by_a_key_that_lost_its_quotes(cli, tmp_path, typed):
    cli("box", "set", "hair", 'managers."L.A."', "gives=volume:1")
    theirs = tmp_path / "theirs.toml"
    theirs.write_text('game = "hair"\nkind = "box"\nmanagers."L.A.".gives = "volume:2"')
    assert cli("box", "import", "--merge", theirs, "--take", typed, "--json").data["disagreements"] == []


def test_a_backup_is_no_box(cli, tmp_path, wording):
    cli("box", "set", "fest", "master", "5")
    cli("backup", tmp_path / "b.zip")
    wording(cli("backup", tmp_path / "b.zip").out)
    wording(cli("box", "import", "--merge", tmp_path / "b.zip").err)
