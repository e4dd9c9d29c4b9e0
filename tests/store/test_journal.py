"""Changes to several files are whole or not made at all, wherever this release or an earlier one was killed."""

import errno
from itertools import count
from pathlib import Path

import pytest

from companion.core.errors import StaleChange
from companion.store import files, journal, undo_imports
from companion.store.games import GameFile
from companion.store.journal import FileDraft, HalfDone
from companion.store.people_merge import carry_out, plan_undo
from tests.processes import exit_status, start
from tests.store.crashes import CHANGES, contents, lay_out, read_crashes, record_crashes

RELEASES = {name: read_crashes(Path(__file__).with_name(f"crashes_of_{name}.json")) for name in ("1_1", "1_2")}
LIST = "people/journal/commit.json"


@pytest.fixture(scope="module")
def crashes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crashes")
    assert exit_status(start(record_crashes, folder, folder / "crashes.json")) == 0
    return read_crashes(folder / "crashes.json")


@pytest.fixture(params=RELEASES)
def earlier(request):
    return RELEASES[request.param]


def settled(home, state):
    lay_out(home.root, state)
    return contents(home.settled().root)


def assert_all_or_nothing(home, states):
    before, after = states[0], states[-1]
    outcomes = [settled(home, state) for state in states]
    committed = next(at for at, state in enumerate(states) if LIST in state)
    assert before != after
    assert outcomes == [before] * committed + [after] * (len(states) - committed)


def in_use(state):
    return {name: text for name, text in state.items() if not name.startswith("undo/") and not name.endswith(".bak")}


def players(home):
    return {path.stem: GameFile(path, home).game.setup.players for path in home.saved()}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_all_or_nothing_wherever_it_is_killed(home, crashes, change):
    assert_all_or_nothing(home, crashes[change])


@pytest.mark.parametrize("change", ["restore", "add"])
def test_an_undo_brings_back_every_byte(crashes, change):
    assert in_use(crashes[f"un{change}"][-1]) == crashes[change][0]


@pytest.mark.parametrize("change", ["merge", "unmerge"])
def test_a_merge_that_an_earlier_release_left_half_done_is_finished_or_dropped(home, earlier, change):
    assert_all_or_nothing(home, earlier[change])


def test_a_merge_by_an_earlier_release_is_undone(home, earlier):
    lay_out(home.root, earlier["merge"][-1])
    carry_out(home, plan_undo(home))
    assert players(home) == {"one": ("Jannis", "Bo"), "two": ("Bo", "JANNIS")}


@pytest.mark.parametrize("change", ["restore", "add"])
def test_what_an_earlier_release_did_or_began_or_began_to_undo_is_undone(home, earlier, change):
    states = [state for state in (*earlier[change], *earlier[f"un{change}"]) if "undo/1.json" in state]
    assert len(states) > 3
    for state in states:
        lay_out(home.root, state)
        undo_imports.undo(home)
        assert (in_use(contents(home.root)), undo_imports.latest(home)) == (earlier[change][0], None)


@pytest.fixture(params=["this release", *RELEASES])
def half_merged(request, home, crashes):
    states = RELEASES.get(request.param, crashes)["merge"]
    lay_out(home.root, next(state for state in states if LIST in state))


def test_a_note_written_by_hand_before_a_merge_is_finished_stays(home, half_merged):
    path = home.games / "one.toml"
    path.write_text(path.read_text().replace("[details]", '[details]\nnote = "By hand"'))
    game = GameFile(path, home).game
    assert (game.setup.players, game.details.note) == (("Janis", "Bo"), "By hand")


def test_a_merge_follows_a_game_that_was_moved_and_brings_back_none_that_is_gone(home, half_merged):
    (home.games / "one.toml").rename(home.games / "moved.toml")
    (home.games / "two.toml").unlink()
    assert players(home) == {"moved": ("Janis", "Bo")}


@pytest.mark.parametrize("change", ["restore", "unrestore"])
def test_a_game_that_was_edited_before_a_restore_or_its_undo_is_finished_stays(home, crashes, change):
    state = next(state for state in crashes[change] if LIST in state)
    edited = dict.fromkeys(["games/two.toml", "games/three.toml"], "# by hand")
    assert settled(home, state | edited) == crashes[change][-1] | edited


def drafts(home):
    lay_out(home.root, {"games/a.toml": "old", "games/b.toml": "old"})
    old = journal.digest(b"old")
    return [FileDraft(home.games / "a.toml", old, b"new"), FileDraft(home.games / "b.toml", old, None)]


def test_a_file_that_changed_since_the_plan_stops_the_change(home):
    planned = drafts(home)
    (home.games / "b.toml").write_text("edited")
    with pytest.raises(StaleChange):
        journal.commit(home, planned)
    assert contents(home.root) == {"games/a.toml": "old", "games/b.toml": "edited"}


def test_a_change_that_fails_after_its_commit_is_finished_later(home, monkeypatch):
    tries, move = count(), files.move

    def failing_once(draft, path):
        if next(tries) == 0:
            raise OSError(errno.ENOSPC, "No space left on device")
        move(draft, path)

    monkeypatch.setattr(files, "move", failing_once)
    with pytest.raises(HalfDone):
        journal.commit(home, drafts(home))
    assert contents(home.settled().root) == {"games/a.toml": "new"}
