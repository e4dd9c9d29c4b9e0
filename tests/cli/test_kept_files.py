"""No file is overwritten or left out."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from companion.cli.main import run
from companion.core.errors import Unreadable
from companion.playlog.exports import save_in_data_folder
from companion.store.games import GameFile
from companion.store.people import Person, change_people, people_path, read_people
from companion.store.trash import delete_game, restore_game
from companion.store.user_paths import typed_path
from tests.backups import AXL, LITA, members_of, rewrite, snapshot, zipped
from tests.support import EXAMPLES


def colour(laptop, name, colour):
    change_people(laptop.home, lambda people: people | {name.lower(): Person(name, {"hair": colour})})


@pytest.fixture
def usb(a, b, tmp_path, built_once):
    """A backup of the first laptop, all of which the second has too."""

    def build():
        a.plays(AXL)
        delete_game(a.home, a.plays(name="mistake"))
        shutil.copy(EXAMPLES / "fest-sheet.toml", a.home.games)
        a("box", "set", "fest", "master", 5)
        a("box", "set", "fest", "knob", 1, 2)
        colour(a, "Axl", "red")
        a("backup", tmp_path / "usb.zip")
        b.restores(tmp_path / "usb.zip")

    built_once(build)
    return tmp_path / "usb.zip"


LOSSES = {
    "a later version": lambda a, b, usb: (a("move", a.night, LITA), a("backup", usb)),
    "a parted version": lambda a, b, usb: (a("undo", a.night), a("backup", usb), b("move", b.night, LITA)),
    "a game that is only in the trash": lambda a, b, usb: delete_game(b.home, b.night),
    "the trash": lambda a, b, usb: shutil.rmtree(b.home.trash.root),
    "a sheet": lambda a, b, usb: rewrite(b.home.games / "fest-sheet.toml", "Janis", "Joan"),
    "a row": lambda a, b, usb: b.home.box("fest").write_text('game = "fest"\nmaster = 5'),
    "a row's value": lambda a, b, usb: b("box", "set", "fest", "master", 6),
    "a person": lambda a, b, usb: change_people(b.home, lambda _: {"cy": Person("Cy")}),
    "a colour": lambda a, b, usb: colour(b, "Axl", "blue"),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_backup_that_holds_more_is_kept_however_often_another_is_written(a, b, usb, loss):
    LOSSES[loss](a, b, usb)
    before = usb.read_bytes()
    kept = Path(b("backup", usb, "--json").data["kept"])
    assert b("backup", usb, "--json").data["kept"] is None
    a("backup", usb)
    b("backup", usb)
    assert kept.read_bytes() == before


def test_a_backup_that_holds_all_of_the_other_replaces_it(b, usb):
    b("move", b.night, LITA)
    b("people", "merge", "Axl", "Axel")
    b("box", "set", "fest", "genre_vp", 1, 2)
    restore_game(b.home, b.home.trash.root / "mistake.toml")
    assert b("backup", usb, "--json").data["kept"] is None


def test_the_box_before_an_import_is_backed_up_too(a, b):
    a("box", "set", "fest", "master", 5)
    mine = a.home.box("fest").read_bytes()
    a("box", "import", EXAMPLES / "fest-box.toml")
    backup = a.backup()
    b.restores(backup, backup)
    assert [path.read_bytes() for path in b.home.root.glob("boxes/*.bak")] == [mine]
    assert a("restore", backup, "--json").data["changed"] is False


def test_an_output_replaces_only_its_own_kind(a, tmp_path):
    game = a.plays(AXL)
    a("box", "set", "hair", "shows.roxy.level", 2)
    kinds = [
        [("export", "csv"), ("export", "csv", "--semicolons"), ("export", "csv", "--json")],
        [("export", "bgstats", *how) for how in ((), ("--link",), ("--qr",), ("--link", "--json"))],
        [("recap", game), ("recap", game, "--html"), ("recap", game, "--json")],
        [("box", "export", "hair")],
        [("box", "export", "fest")],
    ]
    for number, kind in enumerate(kinds):
        for command in (*kind, kind[0]):
            assert run([*map(str, command), "--output", str(tmp_path / str(number))]) == 0
    foreign = {"cv.txt": b"My life", "taxes.csv": b"game,cost\n", "a.html": b"<!doctype html>", "a.json": b"{}"}
    for name, raw in foreign.items():
        (tmp_path / name).write_bytes(raw)
    targets = [a.backup(), game, a.home.box("hair"), *(tmp_path / name for name in foreign)]
    before = snapshot(tmp_path)
    for number, (command, *_) in enumerate(kinds):
        for target in (*targets, *(tmp_path / str(other) for other in range(len(kinds)) if other != number)):
            a(*command, "--output", target, status=2)
    assert snapshot(tmp_path) == before


def test_the_apps_export_goes_beside_a_file_of_another_kind(a):
    a.plays(AXL)
    raw = a("export", "csv").out.encode()
    (a.home.root / "keepsakes").mkdir()
    (a.home.root / "keepsakes" / "games.csv").write_text("mine")
    assert [save_in_data_folder(a.home, "games.csv", raw).name for _ in range(2)] == ["games-2.csv"] * 2


def test_games_in_subfolders_are_listed_merged_backed_up_and_deleted(a, b):
    for name in ("2026/night", "2026/spring/night"):
        a.plays(AXL, name=name)
    (a.home.games / "2026/spring/night.toml").rename(a.home.games / "2026/spring/NIGHT.TOML")
    trashed = delete_game(a.home, a.plays(AXL, name="2025/old"))
    a("people", "merge", "Axl", "Axel")
    b.restores(a.backup())
    assert (b.winners, snapshot(b.home.games), snapshot(b.home.trash.root)) == (
        ["Axel"] * 2,
        snapshot(a.home.games),
        snapshot(a.home.trash.root),
    )
    assert (restore_game(a.home, trashed), a.winners) == (a.home.games / "2025/old.toml", ["Axel"] * 3)


def test_a_game_in_a_subfolder_is_found_by_its_name_unless_two_have_it(a):
    a.plays(AXL, name="2026/night")
    assert a("show", "night.toml", "--json").data["result"]["winners"] == ["Axl"]
    assert len(a("export", "csv", "night.toml", "--json").data["rows"]) == 2
    a.plays(name="2025/night")
    a("show", "night.toml", status=2)


@pytest.mark.skipif(os.name != "posix", reason="Links need a privilege elsewhere.")
def test_links_are_followed_once_and_never_into_the_trash(a, b):
    b.plays(AXL)
    a.plays(AXL, name="2026/night")
    delete_game(a.home, a.plays(AXL, name="mistake"))
    links = {"theirs": b.home.games, "again": "2026", "2026/up": "..", "top": "..", "bin": "../trash", "x": "x"}
    for name, target in links.items():
        (a.home.games / name).symlink_to(target)
    (b.home.games / "loop").symlink_to(".")
    assert sorted(members_of(a.backup()))[:2] == ["games/2026/night.toml", "games/theirs/night.toml"]
    assert (len(a.home.saved()), a.winners) == (2, ["Axl"] * 2)


@pytest.mark.skipif(os.name != "posix", reason="Links need a privilege elsewhere.")
def test_a_game_that_is_saved_elsewhere_stays_in_the_history(a, b, tmp_path):
    file = GameFile(a.plays(AXL), a.home)
    file.save_as(tmp_path / "elsewhere.toml")
    file.change(lambda game: game.enter([LITA]))
    b.restores(a.backup())
    assert a.winners == b.winners == ["Lita"]


def test_a_backup_that_powershell_zipped_again_is_restored(a, b, tmp_path):
    a.plays(AXL, name="2026/night")
    members = [("backup\\" + name.replace("/", "\\"), raw) for name, raw in members_of(a.backup()).items()]
    again = tmp_path / "again.zip"
    for name in ("..\\x.toml", "backup\\games\\..\\..\\x.toml", "C:\\x.toml", "\\x.toml", "\\\\host\\x.toml"):
        again.write_bytes(zipped([*members, (name, b"")]))
        b("restore", again, status=2)
    again.write_bytes(zipped([*members, ("backup\\games\\", b"")]))
    assert (b("restore", again, "--json").data["warnings"], b.winners) == ([], ["Axl"])
    assert b("backup", again, "--json").data["kept"] is None


@pytest.mark.skipif(os.name != "posix", reason="Windows' terminals escape nothing.")
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"/Mobile\ Documents/com\~apple\~CloudDocs ", "/Mobile Documents/com~apple~CloudDocs"),
        (r"/a\,b\ \[1\]\!\$\#/O\'Neil", "/a,b [1]!$#/O'Neil"),
        (r"'/O'\''Neil s'", "/O'Neil s"),
        ("/My  games/O'Neil's", "/My  games/O'Neil's"),
        ('"/My games"', "/My games"),
        ("“/My games”", "/My games"),
    ],
)
def test_a_dragged_path_is_unescaped_and_a_typed_one_is_not(typed, meant):
    assert typed_path(typed) == Path(meant)


@pytest.mark.skipif(os.name != "posix", reason="These are paths on Windows.")
@pytest.mark.parametrize("typed", [r"C:\Users\Axl", r'"C:\My games"', "'/never closed", "/games\\"])
def test_a_path_that_cannot_be_unescaped_is_refused(typed):
    with pytest.raises(Unreadable):
        typed_path(typed)


def test_a_merge_and_a_restore_need_no_modes_or_times(a, b, monkeypatch):
    def unsupported(*_, **__):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    a.plays(AXL)
    b.restores(a.backup())
    for name in ("chmod", "utime"):
        monkeypatch.setattr(os, name, unsupported)
    a("people", "merge", "Axl", "Axel")
    b.restores(a.backup())
    assert b.winners == ["Axel"]


def test_both_apostrophes_are_one_person_and_accents_sort_with_their_letters(a):
    for name in ("O'Neil", "O’Neil", "Zoe", "Émile"):
        a("rename", a.plays(AXL, name=str(len(a.home.saved()))), "Axl", name)
    people_path(a.home).parent.mkdir(exist_ok=True)
    people_path(a.home).write_text('[people."O\'Neil"]\nhair = "red"\n[people."O’Neil"]\nfest = "blue"', "utf-8")
    people = [(each["name"][0], each["wins"]) for each in a("people", "--json").data["people"]]
    assert people == [("É", 1), ("L", 0), ("O", 2), ("Z", 1)]
    assert list(read_people(a.home).values()) == [Person("O'Neil", {"hair": "red", "fest": "blue"})]


def test_a_shared_box_that_holds_more_is_kept(a, b, tmp_path):
    usb, earlier = tmp_path / "usb.toml", tmp_path / "usb-earlier.toml"
    a("box", "set", "fest", "master", 5)
    a("box", "export", "fest", usb)
    a("box", "set", "fest", "setup.1.money", 20)
    a("box", "export", "fest", usb)
    fuller = usb.read_bytes()
    assert not earlier.exists()
    b("box", "set", "fest", "master", 5)
    b("box", "export", "fest", usb)
    assert earlier.read_bytes() == fuller != usb.read_bytes()


def test_a_game_that_is_out_of_reach_is_named_and_stops_no_backup(a, tmp_path):
    a.plays(AXL)
    (a.home.games / "stick.toml").symlink_to(tmp_path / "unplugged" / "stick.toml")
    (a.home.games / ".cloud.toml.icloud").touch()
    damaged = [each["file"] for each in a("history", "--json").data["damaged"]]
    assert sorted(damaged) == [str(a.home.games / name) for name in ("cloud.toml", "stick.toml")]
    made = a("backup", tmp_path / "usb.zip", "--json").data
    assert (made["games"], len(made["warnings"])) == (1, 2)


def test_a_sync_programs_copy_of_a_box_is_backed_up(a, b):
    a("box", "set", "fest", "master", 5)
    copy = a.home.box("fest").rename(a.home.box("fest (conflicted copy)"))
    b.restores(a.backup())
    assert [path.read_bytes() for path in b.home.root.glob("boxes/*.bak")] == [copy.read_bytes()]


def test_a_backup_into_a_missing_folder_is_refused(a, tmp_path):
    a("backup", f"{tmp_path}/stick/", status=2)
    assert not (tmp_path / "stick").exists()


def test_a_drive_with_no_locks_is_written_to(a, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    a.plays(AXL)
    assert a.winners == ["Axl"]
