"""Several files of one game: the later counts, and between parted ones the user picks."""

import os
import re
import shutil
import tomllib
from itertools import permutations
from pathlib import Path

import pytest

from companion.core.errors import Unreadable
from companion.store.games import GameFile
from companion.store.recent import latest_game
from companion.store.trash import delete_game, restore_game
from tests.backups import AXL, LITA, fill_disk_after, rewrite, snapshot, without_keys
from tests.conversation.person import Person
from tests.conversation.reading import latest_games
from tests.playlog.figures import outcomes
from tests.support import ROOT

START = "Axl: set awesome 31; set fans 250"
REST = "Axl: set album yes; next"
BY_HAND = 'game = "hair"\ndepth = "check"\nplayers = ["Axl", "Lita"]\nmoves = {}\n'


def copied(path, name="night (conflicted copy).toml"):
    return Path(shutil.copy(path, path.with_name(name)))


def touch(path):
    os.utime(path, (4e9, 4e9))


def by_hand(laptop, *moves, name="night"):
    laptop.home.games.mkdir(parents=True, exist_ok=True)
    path = laptop.home.games / f"{name}.toml"
    path.write_text(BY_HAND.format(list(moves)))
    return path


@pytest.fixture
def shared(a, b, built_once):
    """Both laptops have the game that Axl won."""
    built_once(lambda: (a.plays(AXL), b.restores(a.backup())))


@pytest.fixture
def parted(shared, a, b):
    """Lita has won on one laptop, and Axl with 40 on the other. The first has both versions."""
    a("move", a.night, LITA)
    b("edit", b.night, 1, "Axl: set awesome 40")
    assert a.restores(b.backup()) == ["version"]


@pytest.mark.parametrize("is_old", [False, True])
def test_the_last_backup_wins_in_any_order_of_restores(a, laptop, is_old):
    path, backups = a.plays(), []
    for line in (START, REST, LITA):
        a("move", path, line)
        if is_old:
            without_keys(path, "versions")
        backups.append(a.backup())
    for number, order in enumerate(permutations(backups)):
        new = laptop(f"new{number}")
        new.restores(*order)
        assert [each.read_bytes() for each in new.home.saved()] == [path.read_bytes()]
    assert new.winners == ["Lita"]


@pytest.mark.parametrize("is_old", [False, True])
def test_a_touched_copy_of_an_earlier_version_counts_nowhere(a, is_old):
    path = a.plays(AXL)
    copy = copied(path, "a.toml")
    a("move", path, LITA)
    for each in (path, copy) if is_old else ():
        without_keys(each, "versions")
    touch(copy)
    assert [(each["file"], each["earlier_files"]) for each in a.listed] == [(str(path), [str(copy)])]
    assert (a.winners, latest_game(a.home)) == (["Lita"], path)
    assert re.findall(r"win check · (\w+) ", " ".join(latest_games(Person.alone(a.home)))) == ["Lita"]
    assert [row["player"] for row in a("export", "csv", copy, path, "--json").data["rows"] if row["winner"]] == ["Lita"]
    a("export", "csv", copy, status=1)


def test_an_earlier_file_opens_as_the_later_in_the_app_and_says_so_on_the_command_line(a):
    path = a.plays(AXL)
    copy = copied(path)
    a("move", path, LITA)
    assert Person.alone(a.home).device.session.games.resume(copy).file.path == path
    (warning,) = a("edit", copy, 1, "Axl: set awesome 40", "--json").data["warnings"]
    assert (str(path) in warning, a.winners, [each["parted"] for each in a.listed]) == (True, [], [True, True])


CHANGES = {
    "undo": ["undo", "FILE"],
    "rename": ["rename", "FILE", "Axl", "Axel"],
    "details": ["details", "FILE", "--note", "Loud"],
    "left out": ["details", "FILE", "--no-counts"],
    "seats": ["seats", "FILE", "Lita", "Axl"],
    "edit": ["edit", "FILE", 1, "Axl: set awesome 40"],
    "box": ["box", "set", "hair", "shows.roxy.level", 2, "--file", "FILE"],
    "merge": ["people", "merge", "Axl", "Axel"],
}


@pytest.mark.parametrize("change", CHANGES)
def test_each_change_is_a_later_version_and_so_is_taking_it_back(shared, a, b, change):
    back = {"undo": ["redo", "FILE"], "merge": ["people", "undo"]}.get(change, ["undo", "FILE"])
    backups = [a.backup()]
    for words in (CHANGES[change], back):
        a(*(a.night if word == "FILE" else word for word in words))
        backups.append(a.backup())
        assert b.restores(backups[-1]) == ["later"]
        b.restores(*backups[:-1])
        assert [each.read_bytes() for each in b.home.saved()] == [a.night.read_bytes()]


def test_a_merge_on_one_laptop_renames_the_games_on_the_other(a, b):
    for name in "xyz":
        a.plays(AXL, name=name)
    b.restores(a.backup())
    a("people", "merge", "Axl", "Axel")
    b.restores(a.backup())
    assert (b.winners, len(b.home.saved())) == (["Axel"] * 3, 3)


def test_a_merge_leaves_an_earlier_file_earlier(a):
    path = a.plays(AXL)
    touch(copied(path))
    a("move", path, LITA)
    a("people", "merge", "Lita", "Joan")
    assert (a.winners, len(a.listed)) == (["Joan"], 1)


def test_the_earlier_version_comes_back_with_undo(shared, a, b):
    before = snapshot(b.home.root)
    a("move", a.night, LITA)
    b.restores(a.backup())
    assert b.winners == ["Lita"]
    assert b("restore", "--undo", "--json").data["reverted"] == ["games/night.toml"]
    assert snapshot(b.home.root) == before


@pytest.mark.parametrize("files_written", range(3))
def test_a_restore_that_fails_puts_the_earlier_version_back(shared, a, b, monkeypatch, files_written):
    before = snapshot(b.home.root)
    a("move", a.night, LITA)
    a.plays(name="other")
    backup = a.backup()
    fill_disk_after(monkeypatch, files_written)
    b("restore", backup, status=2)
    assert snapshot(b.home.root) == before


def test_the_same_changes_made_on_two_laptops_do_not_part_them(shared, a, b):
    for laptop, pairs in ((a, ["Axl Axel", "Lita Joan"]), (b, ["Lita Joan", "Axl Axel"])):
        for pair in pairs:
            halfway = laptop.backup()
            laptop("people", "merge", *pair.split())
    a("move", a.night, LITA.replace("Lita", "Joan"))
    a.restores(b.backup(), halfway)
    b.restores(a.backup())
    assert (a.winners, b.winners, len(a.listed), len(b.listed)) == (["Joan"], ["Joan"], 1, 1)


def test_one_merge_made_before_and_after_a_correction_does_not_part_them(shared, a, b):
    a("move", a.night, LITA)
    for laptop in (a, b):
        laptop("people", "merge", "Axl", "Axel")
    assert (b.restores(a.backup()), b.winners) == (["later"], ["Lita"])


def test_an_undo_is_not_overruled_by_a_note_made_elsewhere(a, b):
    a.plays(AXL, LITA)
    b.restores(a.backup())
    a("undo", a.night)
    b("details", b.night, "--note", "Loud")
    assert (a.restores(b.backup()), a.winners) == (["version"], [])


@pytest.mark.parametrize("change", ["details", "merge"])
def test_parted_versions_with_one_result_count_once_and_alike_on_both(shared, a, b, change):
    a(*(a.night if word == "FILE" else word for word in CHANGES[change]))
    b("details", b.night, "--place", "The Cabin")
    a.restores(b.backup())
    b.restores(a.backup())
    assert a.winners == b.winners == ["Axel" if change == "merge" else "Axl"]
    assert a("export", "csv").out == b("export", "csv").out
    assert sorted(each["counts"] for each in a.listed) == [False, True]


def test_a_finished_version_counts_beside_an_unfinished_one(a, b):
    a.plays(START)
    b.restores(a.backup())
    a("move", a.night, "Lita: set awesome 3")
    b("move", b.night, REST)
    assert (a.restores(b.backup()), a.winners) == (["version"], ["Axl"])


def test_parted_results_count_for_nobody_and_say_so(parted, a):
    assert [(each["parted"], each["counts"], bool(each["warning"])) for each in a.listed] == [(True, False, True)] * 2
    assert a.winners == []
    assert "companion keep" in a("stats", "--json").data["hair"]["warnings"][0]
    for said in (a("history").out, a("export", "csv").err, a("show", a.night).out, a("recap", a.night).err):
        assert "companion keep" in " ".join(said.split())
    a("export", "bgstats", a.night, status=1)
    assert " ".join(latest_games(Person.alone(a.home))).count("versions differ") == 1
    assert [each["other_games"] for each in a("people", "--json").data["people"]] == [1, 1]


def test_a_pick_travels_and_the_other_version_waits_in_the_trash(parted, a, b):
    old, theirs = b.backup(), b.night.read_bytes()
    (trashed,) = a("keep", a.night, "--json").data["trashed"]
    assert (Path(trashed).read_bytes(), a.winners) == (theirs, ["Lita"])
    b.restores(a.backup(), old)
    a.restores(old)
    assert (a.winners, b.winners, len(a.listed), len(b.listed)) == (["Lita"], ["Lita"], 1, 1)
    assert [each.read_bytes() for each in b.home.trash.saved()] == [theirs]
    a("keep", a.night, status=1)
    restore_game(a.home, Path(trashed))
    assert [each["parted"] for each in a.listed] == [True, True]


def test_opposite_picks_are_asked_about_again(parted, a, b):
    b.restores(a.backup())
    a("keep", a.night)
    b("keep", b.night)
    a.restores(b.backup())
    assert (a.winners, b.winners) == ([], ["Axl"])


@pytest.mark.parametrize(("choice", "winner"), [("keep", "Lita"), ("delete", "Axl")])
def test_the_history_in_the_app_picks_too(parted, a, b, choice, winner):
    person = Person.alone(a.home)
    person.pick("history")
    person.point(outcomes(person.page).index("Lita won"))
    person.pick(choice, "yes")
    b.restores(a.backup())
    assert (a.winners, b.winners, len(outcomes(person.page))) == ([winner], [winner], 1)


def test_a_change_by_hand_is_a_later_version(shared, a, b):
    rewrite(a.night, "awesome 31", "awesome 33")
    assert (a.restores(b.backup()), b.restores(a.backup())) == (["earlier"], ["later"])
    a("accept", a.night)
    assert (b.restores(a.backup()), b.listed[0]["warning"]) == (["later"], None)


def test_an_old_file_changed_by_hand_is_a_later_version(a, b):
    without_keys(a.plays(AXL), "versions")
    b.restores(a.backup())
    rewrite(a.night, "awesome 31", "awesome 33")
    assert b.restores(a.backup()) == ["later"]


def test_changes_by_an_earlier_release_follow_the_line_that_it_left_alone(shared, a, b):
    def line():
        return tomllib.loads(a.night.read_text())["versions"]

    written, backups = line(), []
    for words in (["move", a.night, LITA], ["rename", a.night, "Lita", "Joan"]):
        a(*words)
        rewrite(a.night, line(), written)
        backups.append(a.backup())
    assert (b.restores(*reversed(backups)), b.winners) == (["here"], ["Joan"])


def test_an_undo_in_an_earlier_release_is_the_later_version(a):
    path = a.plays(AXL, LITA)
    touch(without_keys(copied(path), "versions"))
    a("undo", path)
    without_keys(path, "versions")
    assert (a.winners, len(a.listed)) == (["Axl"], 1)


def test_an_old_file_is_known_after_an_upgrade_and_many_changes(a):
    without_keys(a.plays(AXL), "versions")
    old = a.backup()
    file = GameFile(a.night, a.home)
    for _ in range(4):
        file.step(lambda game: game.undo())
    for number in range(120):
        file.change(lambda game, number=number: game.enter([f"Lita: set awesome {number % 7}"]))
    a("move", a.night, LITA)
    assert (a.restores(old), a.winners) == (["earlier"], ["Lita"])


def test_the_line_stays_short_and_still_reaches_the_first_version(a):
    file = GameFile(a.plays(START), a.home)
    first = a.backup()
    for number in range(300):
        file.change(lambda game, number=number: game.enter([f"Lita: set awesome {number % 7}"]))
        if number == 200:
            middle = a.backup()
    for _ in range(100):
        file.step(lambda game: game.undo())
        file.step(lambda game: game.redo())
    assert len(file.record.versions) < 500
    assert (a.restores(first), a.restores(middle)) == (["earlier"], ["earlier"])


def test_the_copy_that_an_earlier_restore_made_is_a_version(a):
    shutil.copytree(ROOT / "tests" / "fixtures" / "restored-copy", a.home.games)
    copy = a.home.games / "night-copy.toml"
    assert (a.winners, [each["copy"] for each in a.listed]) == (["Lita"], [False])
    tried = copy.read_text().replace("awesome 35", "awesome 36")
    a("details", copy, "--note", "Loud")
    assert (a.winners, len(a.listed)) == (["Lita"], 1)
    copy.write_text(tried)
    assert (a.winners, sorted(each["copy"] for each in a.listed)) == (["Axl"], [False, True])


def test_a_file_with_no_id_is_known_however_it_goes_on(a, b):
    by_hand(a, START)
    backups = [a.backup()]
    by_hand(a, START, REST)
    backups.append(a.backup())
    a("move", a.night, LITA)
    a("rename", a.night, "Lita", "Joan")
    backups.append(a.backup())
    rewrite(without_keys(a.night, "versions"), 'id = "', 'id = "0')  # as an earlier release gave it one
    a.restores(*backups[:2])
    b.restores(*backups, *backups)
    assert (a.winners, b.winners, len(a.home.saved()), len(b.home.saved())) == (["Joan"], ["Joan"], 1, 1)


def test_two_games_begun_from_one_file_by_hand_are_two(a):
    for name in ("template", "first", "second"):
        by_hand(a, START, name=name)
    a("move", a.home.games / "first.toml", REST)
    a("move", a.home.games / "second.toml", REST, LITA)
    assert a.winners == ["Axl", "Lita"]


def test_a_game_whose_start_was_deleted_counts_once_it_is_finished_elsewhere(a, b):
    a.plays(START)
    b.restores(a.backup())
    delete_game(a.home, a.night)
    b("move", b.night, REST)
    assert (a.restores(b.backup()), a.winners) == (["added"], ["Axl"])


def test_a_deleted_game_stays_deleted_until_it_has_another_result(shared, a, b):
    delete_game(a.home, a.night)
    assert a.restores(b.backup()) == ["deleted"]
    b("people", "merge", "Axl", "Axel")
    assert (a.restores(b.backup()), a.listed) == (["trash"], [])
    b("move", b.night, LITA)
    assert (a.restores(b.backup()), a.winners) == (["added"], ["Lita"])


def test_a_backups_trash_takes_no_game_out_of_the_history(shared, a, b):
    a("undo", a.night)
    delete_game(a.home, a.night)
    assert (b.restores(a.backup()), b.winners) == (["trash"], ["Axl"])


def test_deleting_a_game_leaves_no_earlier_file_to_count(a):
    path = a.plays(AXL)
    copied(path)
    a("move", path, LITA)
    trashed = delete_game(a.home, path)
    assert a.listed == []
    restore_game(a.home, trashed)
    assert (a.winners, a.home.trash.saved()) == (["Lita"], [])


def test_a_signing_that_was_taken_back_is_not_overruled_by_a_note_made_elsewhere(shared, a, b):
    a("undo", a.night)
    b("details", b.night, "--note", "Loud")
    assert (a.restores(b.backup()), a.winners) == (["version"], [])


def test_two_names_corrected_on_two_laptops_leave_the_pick_to_the_user(shared, a, b):
    a("rename", a.night, "Axl", "Joan")
    b("people", "merge", "Lita", "Lyta")
    a.restores(b.backup())
    assert (a.winners, [each["parted"] for each in a.listed]) == ([], [True, True])


def test_a_copy_with_all_new_players_does_not_swallow_its_original(a, b):
    path = a.plays(AXL)
    path.with_name("second.toml").write_text(path.read_text().replace("Axl", "Joan").replace("Lita", "Cy"))
    b.restores(a.backup())
    assert sorted(each["players"] for each in b.listed) == [["Axl", "Lita"], ["Joan", "Cy"]]


def test_a_file_with_no_id_is_not_doubled_by_a_correction(a):
    figures = {"Axl": ["awesome 31", "fans 250", "album yes"], "Lita": ["awesome 3", "fans 300", "album yes"]}
    by_hand(a, *(f"{name}: set {figure}" for name in figures for figure in figures[name]), "next")
    backup = a.backup()
    rewrite(a.night, "awesome 3'", "awesome 35'")
    assert (a.restores(backup), a.restores(backup), a.winners) == (["version"], ["here"], [])
    a("keep", a.night)
    assert (a.restores(backup), a.winners) == (["earlier"], ["Lita"])


def test_an_open_game_is_not_exchanged_for_another_of_the_same_players(a, wording):
    file, other = GameFile(a.plays(START), a.home), a.plays(LITA, name="other")
    other.replace(a.night)
    with pytest.raises(Unreadable) as refused:
        file.change(lambda game: game.enter(["Axl: set awesome 33"]))
    wording(refused.value.message)
    assert a.winners == ["Lita"]


def test_undoing_a_restore_does_not_bring_back_a_game_that_was_deleted_since(shared, a, b):
    a("move", a.night, LITA)
    b.restores(a.backup())
    delete_game(b.home, b.night)
    assert (b("restore", "--undo", "--json").data["kept"], b.listed) == (["games/night.toml"], [])
