"""`backup` and `restore`, between two computers."""

import os
import shutil
from pathlib import Path

import pytest

from companion.store import backup_zip
from companion.store.history import counting_entries
from companion.store.home import Home
from companion.store.index import index
from companion.store.people import Person, change_people, read_people
from companion.store.trash import delete_game
from tests.backups import fill_disk_after, members_of, snapshot, zipped
from tests.support import EXAMPLES

WIN = ["Axl: set awesome 31", "Axl: set fans 250", "Axl: set album yes", "next"]


@pytest.fixture
def other(tmp_path):
    return Home(tmp_path / "other")


@pytest.fixture
def there(cli, other, monkeypatch):
    """Runs a command line on the other computer."""

    def command(*arguments):
        with monkeypatch.context() as patch:
            patch.setenv("COMPANION_HOME", str(other.root))
            return cli(*arguments)

    return command


@pytest.fixture
def zip_path(tmp_path):
    return tmp_path / "backup.zip"


def played(run, home, name="night", moves=WIN):
    path = home.games / f"{name}.toml"
    assert run("new", "hair", "Axl", "Lita", "--depth", "check", "--file", path).status == 0
    assert run("move", path, *moves).status == 0
    return path


def outcomes(done):
    return [(game["outcome"], game["file"] and Path(game["file"]).name) for game in done.data["games"]]


def awesome_that_counts(home):
    return [entry.result.standings[0].total for entry in counting_entries(index(home).entries)]


@pytest.fixture
def full(cli, home, zip_path, built_once):
    """A data folder with one of everything, and its backup."""

    def build():
        os.utime(played(cli, home), ns=(0, 1_500_000_000_123_456_700))
        delete_game(home, played(cli, home, "mistake"))
        (home.root / "by hand.TOML").write_text('game = "hair"\nplayers = ["Зоя", "Bo"]', encoding="utf-16")
        (home.games / "torn.toml").write_bytes(b"\xff\x00 not a game")
        cli("box", "set", "fest", "master", 5)
        change_people(home, lambda _: {"axl": Person("Axl", {"hair": "red"})})
        wanted = snapshot(home.root)
        for name in ("phone-code", "port", "theme", "boxes/fest.draft.toml", "games/.night.toml.tmp"):
            (home.root / name).write_text("private")
        return wanted, cli("backup", zip_path, "--json").data

    return built_once(build)


def test_everything_arrives_byte_for_byte_with_its_time(full, there, other, zip_path):
    wanted, made = full
    assert (made["games"], made["trash"], made["boxes"], made["people"]) == (3, 1, ["fest"], 1)
    assert ["torn.toml" in warning for warning in made["warnings"]] == [True]
    assert set(members_of(zip_path)) == {*wanted, backup_zip.MANIFEST}
    done = there("restore", zip_path, "--json").data
    assert (done["changed"], done["people"], done["boxes"]["fest"]["added"]) == (True, ["Axl"], ["master"])
    assert ["torn.toml" in warning for warning in done["warnings"]] == [True]
    arrived = snapshot(other.root)
    assert {name: raw for name, (raw, _) in arrived.items()} == {name: raw for name, (raw, _) in wanted.items()}
    assert arrived["games/night.toml"][1] == 1_500_000_000_123_456_700
    assert arrived["by hand.TOML"] == wanted["by hand.TOML"]


def test_a_dry_run_and_a_second_restore_change_nothing(full, cli, there, home, other, zip_path):
    planned = outcomes(there("restore", zip_path, "--dry-run", "--json"))
    assert sorted(outcome for outcome, _ in planned) == ["added", "added", "added", "trash"]
    assert not other.root.exists()
    there("restore", zip_path)
    for run, folder in ((there, other.root), (cli, home.root)):
        before = snapshot(folder, but=()), sorted(folder.rglob("*"))
        assert outcomes(run("restore", zip_path, "--json")) == [("here", None)] * 4
        assert (snapshot(folder, but=()), sorted(folder.rglob("*"))) == before


def test_a_backup_that_was_unzipped_and_zipped_again_is_restored(cli, home, there, other, zip_path):
    os.utime(played(cli, home, "Зоя"), (0, 1_500_000_000))
    cli("backup", zip_path)
    members = {f"My backup/{name}".replace("Зоя", "╨ù╨╛╤Å"): raw for name, raw in members_of(zip_path).items()}
    litter = ["My backup/", "My backup/.DS_Store", "__MACOSX/My backup/games/._x.toml", "My backup/phone-code"]
    zip_path.write_bytes(zipped([*members.items(), *((name, b"") for name in litter)]))
    done = there("restore", zip_path, "--json")
    assert ["phone-code" in warning for warning in done.data["warnings"]] == [True]
    assert snapshot(other.root) == snapshot(home.root)


def test_another_game_of_the_same_name_gets_a_free_one_and_a_moved_game_is_known(cli, home, there, other, zip_path):
    moved = played(cli, home, "moved")
    played(cli, home)
    cli("backup", zip_path)
    theirs = played(there, other, moves=["Lita: set awesome 3"]).read_bytes()
    (other.root / "renamed.toml").write_bytes(moved.read_bytes().replace(b"\n", b"\r\n"))
    assert outcomes(there("restore", zip_path, "--json")) == [("here", None), ("added", "night-2.toml")]
    assert (other.games / "night.toml").read_bytes() == theirs


@pytest.fixture
def on_both(cli, home, other):
    """Starts one game on both computers, and returns its two files."""

    def start(moves):
        other.games.mkdir(parents=True)
        here = played(cli, home, moves=moves)
        return here, Path(shutil.copy2(here, other.games))

    return start


def test_a_game_that_was_played_on_here_is_not_brought_again(on_both, cli, there, zip_path):
    here, _ = on_both(WIN[:2])
    there("backup", zip_path)
    cli("move", here, *WIN[2:])
    assert outcomes(cli("restore", zip_path, "--json")) == [("earlier", None)]


def test_a_game_by_hand_is_known_after_a_save_has_given_it_an_id(cli, home, zip_path):
    home.games.mkdir(parents=True)
    path = home.games / "night.toml"
    path.write_text(f'game = "hair"\ndepth = "check"\nplayers = ["Axl", "Lita"]\nmoves = {WIN}')
    cli("backup", zip_path)
    cli("undo", path)
    cli("move", path, "next")
    cli("restore", zip_path)
    assert awesome_that_counts(home) == [31]


def test_people_are_joined_and_mine_win(cli, there, home, other, zip_path):
    mine = [Person("Robert", {"fest": "red"}, ("Bob",)), Person("Ann")]
    theirs = [
        Person("ROBERT", {"fest": "blue"}, ("Rob",)),
        Person("Bob", {"hair": "pink"}),
        Person("Anna", {"fest": "teal"}, ("Ann", "Annie")),
    ]
    change_people(home, lambda _: {person.name.lower(): person for person in mine})
    change_people(other, lambda _: {person.name.lower(): person for person in theirs})
    there("backup", zip_path)
    cli("restore", zip_path)
    assert list(read_people(home).values()) == [
        Person("Robert", {"fest": "red", "hair": "pink"}, ("Bob", "Rob")),
        Person("Ann"),
        Person("Anna", {"fest": "teal"}, ("Annie",)),
    ]
    assert cli("restore", zip_path, "--json").data["changed"] is False
    change_people(home, lambda people: people | {"cy": Person("Cy")})
    cli("restore", "--undo")
    assert list(read_people(home).values()) == [*mine, Person("Cy")]


def test_boxes_are_merged_and_an_invented_one_is_only_kept_beside_mine(cli, there, home, zip_path):
    cli("box", "set", "fest", "master", 5)
    cli("box", "set", "hair", "shows.roxy.level", 2)
    there("box", "set", "fest", "master", 6)
    there("box", "set", "fest", "knob", 1, 2)
    there("box", "import", EXAMPLES / "hair-box.toml")
    there("backup", zip_path)
    real = home.box("hair").read_bytes()
    done = cli("restore", zip_path, "--json").data
    assert [(each["mine"], each["theirs"]) for each in done["boxes"]["fest"]["disagreements"]] == [("5", "6")]
    assert ["invented" in warning for warning in done["warnings"]] == [True]
    shown = cli("box", "show", "fest", "--json").data
    assert (shown["master"], shown["knob"], home.box("hair").read_bytes()) == (5, [1, 2], real)
    assert [path.read_bytes() for path in home.root.glob("boxes/*.bak")] == [members_of(zip_path)["boxes/hair.toml"]]
    assert cli("restore", zip_path, "--json").data["changed"] is False


def test_a_damaged_box_makes_way_for_the_backups(full, cli, home, zip_path, wording):
    home.box("fest").write_text("master = ")
    wording(*cli("restore", zip_path, "--json").data["warnings"])
    assert cli("box", "show", "fest", "--json").data["master"] == 5
    assert [path.read_text() for path in home.root.glob("boxes/*.bak")] == ["master = "]
    cli("restore", "--undo")
    assert home.box("fest").read_text() == "master = "


def test_undo_takes_out_what_came_and_deletes_nothing(full, there, other, zip_path):
    wanted, _ = full
    there("restore", zip_path)
    undone = there("restore", "--undo", "--json").data
    assert (snapshot(other.root), undone["kept"]) == ({}, [])
    assert {name: raw for name, (raw, _) in snapshot(Path(undone["folder"])).items()} == {
        name: raw for name, (raw, _) in wanted.items()
    }
    assert (there("restore", "--undo").status, there("restore", zip_path, "--json").data["changed"]) == (1, True)


def test_undo_keeps_what_was_changed_since(full, there, other, zip_path):
    there("restore", zip_path)
    there("edit", other.games / "night.toml", 1, "Axl: set awesome 40")
    there("box", "set", "fest", "knob", 1, 2)
    assert there("restore", "--undo", "--json").data["kept"] == ["games/night.toml"]
    shown = there("box", "show", "fest", "--json").data
    assert (awesome_that_counts(other), shown["knob"], "master" in shown) == ([40], [1, 2], False)


@pytest.mark.parametrize("files", [0, 3, 6, 7])
def test_a_restore_onto_a_full_disk_leaves_nothing_behind(full, there, other, zip_path, monkeypatch, files, wording):
    fill_disk_after(monkeypatch, files)
    done = there("restore", zip_path)
    assert (done.status, snapshot(other.root, but=())) == (2, {})
    wording(done.err)


def test_a_backup_overwrites_only_a_backup(cli, home, tmp_path):
    game = played(cli, home)
    (tmp_path / "photos.zip").write_bytes(zipped([("cat.jpg", b"cat")]))
    (tmp_path / "notes").write_text("mine")
    for path in (game, tmp_path / "photos.zip", tmp_path / "notes"):
        before = path.read_bytes()
        assert (cli("backup", path).status, path.read_bytes()) == (2, before)
    assert "No such file or directory" in cli("backup", tmp_path / "nowhere" / "a.zip").err
    first, second = (Path(cli("backup", tmp_path, "--json").data["file"]) for _ in range(2))
    assert (first.parent, second.stem) == (tmp_path, f"{first.stem}-2")


def test_a_backup_with_a_game_that_is_not_here_is_kept(cli, there, home, zip_path):
    game = played(cli, home, moves=WIN[:1])
    cli("backup", zip_path)
    cli("move", game, *WIN[1:])
    assert cli("backup", zip_path, "--json").data["kept"] is None
    before = zip_path.read_bytes()
    assert Path(there("backup", zip_path, "--json").data["kept"]).read_bytes() == before


def test_a_backup_that_restore_would_refuse_is_not_written(cli, home, zip_path, monkeypatch, wording):
    played(cli, home)
    monkeypatch.setattr(backup_zip, "FILE_BYTES", 200)
    wording(cli("backup", zip_path).err)
    assert not zip_path.exists()


@pytest.mark.skipif(os.name != "posix", reason="No other system has such names.")
def test_names_that_other_systems_lack_are_changed(cli, home, there, other, zip_path):
    home.games.mkdir(parents=True)
    for number, name in enumerate(["a\\b:c.toml", "a_b_c.toml", "con.toml", "\x1b[31m.toml"]):
        (home.games / name).write_text(f'game = "hair"\nplayers = ["A{number}", "B"]')
    cli("backup", zip_path)
    assert there("restore", zip_path).status == 0
    assert {path.name for path in other.saved()} == {"a_b_c.toml", "a_b_c-2.toml", "_con.toml", "_[31m.toml"}


def test_years_of_games_make_the_trip(cli, home, there, other, zip_path):
    home.games.mkdir(parents=True)
    for number in range(3000):
        (home.games / f"{number}.toml").write_text(f'game = "hair"\nid = "{number}"\nplayers = ["Axl", "Lita"]')
    cli("backup", zip_path)
    assert len(there("restore", zip_path, "--dry-run", "--json").data["games"]) == 3000


def test_restore_wants_a_file_or_undo(cli, zip_path, tmp_path, wording):
    failed = [cli("restore", *words) for words in ([], [zip_path, "--undo"], [zip_path], [tmp_path])]
    assert [each.status for each in failed] == [2] * 4
    wording(*(each.err.strip() for each in failed))


def everyone(cli):
    return [(each["name"], each["games"], each["other_games"]) for each in cli("people", "--json").data["people"]]


def test_a_backup_from_before_a_merge_brings_no_game_back_under_the_old_name(cli, home, zip_path):
    played(cli, home, "finished")
    played(cli, home, "paused", WIN[:2])
    played_on = played(cli, home, "played on", WIN[:2])
    (home.games / "written.toml").write_text(
        f'game = "hair"\ndepth = "check"\nplayers = ["Axl", "Lita"]\nmoves = {WIN}'
    )
    cli("backup", zip_path)
    cli("people", "merge", "Axl", "Axel")
    cli("people", "merge", "Lita", "Joan")
    cli("move", played_on, "Axel: set album yes", "next")
    assert [outcome for outcome, _ in outcomes(cli("restore", zip_path, "--json"))] == [
        "here",
        "here",
        "earlier",
        "here",
    ]
    assert everyone(cli) == [("Axel", 3, 1), ("Joan", 3, 1)]


def test_a_game_by_hand_counts_once_after_a_merge_on_the_other_computer(cli, there, home, other, zip_path):
    for each in (home, other):
        each.games.mkdir(parents=True)
        (each.games / "night.toml").write_text(
            f'game = "hair"\ndepth = "check"\nplayers = ["Axl", "Lita"]\nmoves = {WIN}'
        )
    there("people", "merge", "Axl", "Axel")
    there("backup", zip_path)
    cli("restore", zip_path)
    assert awesome_that_counts(home) == [31]


def test_a_game_whose_details_changed_only_here_does_not_come_back(cli, home, tmp_path):
    path = cli("new", "hair", "Axl", "Lita", "--depth", "check", "--place", "The Cabin", "--json").data["file"]
    cli("backup", tmp_path / "early.zip")
    cli("details", path, "--place", "The Cellar", "--note", "Loud")
    assert [game["outcome"] for game in cli("restore", tmp_path / "early.zip", "--json").data["games"]] == ["here"]
    cli("backup", tmp_path / "late.zip")
    cli("undo", path)
    assert [game["outcome"] for game in cli("restore", tmp_path / "late.zip", "--json").data["games"]] == ["here"]
    assert cli("details", path, "--json").data["place"] == "The Cabin"
