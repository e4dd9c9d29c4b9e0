"""What a finished game's file stores to spare the statistics a replay is never out of date."""

import pytest

from companion.core.result import ReplayStats
from companion.games import GAMES
from companion.store import game_record, toml_files
from companion.store import index as indexing
from companion.store.games import GameFile
from companion.store.versions import compare_files
from tests.backups import rewrite
from tests.conversation.saved_games import FEST, HAIR, saved
from tests.playlog.figures import stats


def stored(path, home):
    return GameFile(path, home).record.replay_stats


def without_key(path):
    document = toml_files.read(path)
    del document.data[game_record.REPLAY_STATS]
    path.write_bytes(toml_files.dumps_table(document.data))


def test_the_samples_give_what_files_of_this_version_hold(home):
    """If this fails on purpose, raise REPLAY_STATS_VERSION."""
    fest, hair = (saved(home, game, moves).record.replay_stats for game, moves in (("fest", FEST), ("hair", HAIR)))
    assert (game_record.REPLAY_STATS_VERSION, fest) == (1, ReplayStats(9, True, []))
    assert (hair.rounds, hair.has_every_turn, [len(band["met"]) for band in hair.by_seat]) == (14, True, [2, 3, 2])


def test_the_statistics_replay_only_the_files_that_store_nothing_and_give_the_same(home, monkeypatch):
    paths = [saved(home, "fest", FEST).path, saved(home, "hair", HAIR).path]
    with monkeypatch.context() as patch:
        patch.setattr("companion.store.summarising.load_document", None)
        from_the_files = stats(home)
    for path in paths:
        without_key(path)
    assert indexing.index(home).entries[0].replay_stats is None
    assert stats(home) == from_the_files
    assert from_the_files["hair"].rounds == [(3, 1, 14, 14, 14)]


@pytest.mark.parametrize(("old", "new"), [("[14,", "[15,"), ('"next",', '"next", "set round 2",'), ("[14,", "[")])
def test_an_edit_by_hand_voids_them(home, old, new):
    path = saved(home, "hair", HAIR).path
    rewrite(path, old, new)
    assert stored(path, home) is None


def test_an_earlier_release_keeps_the_key_through_a_save_and_that_voids_it(home):
    file = saved(home, "hair", HAIR)
    old = file.record.unknown[game_record.REPLAY_STATS]
    file.change(lambda game: game.edit(2, "Axl: hire Sal", insert=True, force=True))
    file.path.write_bytes(toml_files.dumps_table({**toml_files.read(file.path).data, game_record.REPLAY_STATS: old}))
    assert (stored(file.path, home), stats(home)["hair"].managers) == (None, [("Sal", 1, 0)])


def test_another_version_voids_them(home, monkeypatch):
    path = saved(home, "hair", HAIR).path
    monkeypatch.setattr(game_record, "REPLAY_STATS_VERSION", game_record.REPLAY_STATS_VERSION + 1)
    assert stored(path, home) is None


def test_they_go_with_the_result_and_outlast_a_new_name(home, cli, monkeypatch):
    path = saved(home, "hair", HAIR).path
    before = stored(path, home)
    cli("undo", path)
    assert game_record.REPLAY_STATS not in toml_files.read(path).data
    cli("redo", path)
    monkeypatch.setattr(GAMES["hair"].playlog(), "replay_stats", None)
    assert cli("rename", path, "Lita", "Doro").status == 0
    assert stored(path, home) == before


def test_they_do_not_part_two_files_of_one_game(home, tmp_path):
    path = saved(home, "hair", HAIR).path
    (other := tmp_path / "other.toml").write_bytes(path.read_bytes())
    without_key(other)
    assert compare_files(other, path) != "diverged"
