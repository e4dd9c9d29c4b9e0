"""The cache behind the history changes nothing but its speed."""

import os
import shutil
from datetime import datetime

import pytest

from companion.playlog.roster import roster
from companion.store import files, summarising, toml_files, trash
from companion.store import index as indexing
from companion.store.games import GameFile
from companion.store.index import index, trash_index
from tests.conversation.saved_games import FEST, HAIR, pad, saved
from tests.playlog.figures import stats

BY_HAND = 'game = "fest"\ndepth = "scorepad"\nplayers = ["A", "B"]\nmoves = ["B: score lineup 12", "finish"]\n'


@pytest.fixture
def settled(monkeypatch):
    """Files count as old from the moment at which they are written."""
    monkeypatch.setattr(indexing, "SETTLING_NS", -(10**9))


@pytest.fixture
def path(home):
    return pad(home, ["Ann: score tracks 2", "finish"]).path


def totals(home):
    return [(entry.path.name, entry.result.standings[0].total) for entry in index(home).entries]


def rewrite(path, old, new):
    """With the same size and time, as a careless restore may leave them."""
    before = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.usefixtures("settled", "path")
def test_a_warm_run_opens_no_game_and_gives_the_same(home, monkeypatch):
    saved(home, "fest", FEST)
    saved(home, "hair", HAIR)
    saved(home, "hair", HAIR[:20])
    (home.games / "ours.toml").write_text(BY_HAND)
    cold = index(home), stats(home), roster(home)
    assert sorted(cold[0].entries) == sorted(
        summarising.summary_of(path, summarising.as_listed(GameFile(path, home))) for path in home.saved()
    )
    monkeypatch.setattr(files, "read_bytes", None)
    monkeypatch.setattr(indexing, "_write_cache", None)
    assert (index(home), stats(home), roster(home)) == cold


def test_listing_replays_no_sound_game(home, monkeypatch):
    saved(home, "hair", HAIR)
    monkeypatch.setattr(summarising, "load_document", None)
    assert index(home).entries[0].result.winners == ("Lita",)


def test_an_edit_within_one_tick_of_the_clock_is_seen(home, path, monkeypatch):
    status = path.stat()
    monkeypatch.setattr(indexing.time, "time_ns", lambda: status.st_mtime_ns)
    assert totals(home) == [(path.name, 2)]
    rewrite(path, "tracks 2", "tracks 7")
    real = type(path).stat
    monkeypatch.setattr(type(path), "stat", lambda self, **how: status if self == path else real(self, **how))
    assert totals(home) == [(path.name, 7)]


@pytest.mark.usefixtures("settled")
def test_a_file_that_is_swapped_for_one_of_the_same_size_and_time_is_seen(home, path, tmp_path):
    assert totals(home) == [(path.name, 2)]
    rewrite(other := shutil.copy2(path, tmp_path / "other.toml"), "tracks 2", "tracks 7")
    other.replace(path)
    assert totals(home) == [(path.name, 7)]


@pytest.mark.usefixtures("settled")
def test_renames_deletions_and_restores_are_seen(home, path, monkeypatch):
    index(home)
    with monkeypatch.context() as patch:
        patch.setattr(toml_files, "parse", None)
        path = path.rename(path.with_name("best.toml"))
        assert totals(home) == [("best.toml", 2)]
    binned = trash.delete_game(home, path)
    assert (totals(home), [entry.path for entry in trash_index(home).entries]) == ([], [binned])
    trash.restore_game(home, binned)
    assert (totals(home), trash_index(home).entries) == ([("best.toml", 2)], [])
    path.write_text("players = [")
    assert (totals(home), [each.path for each in index(home).damaged]) == ([], [path])


@pytest.mark.usefixtures("settled")
def test_a_game_with_no_date_follows_its_files(home):
    home.games.mkdir(parents=True)
    (path := home.games / "ours.toml").write_text(BY_HAND)
    for year in (2022, 2023):
        os.utime(path, (datetime(year, 7, 9, 12).timestamp(),) * 2)
        assert index(home).entries[0].day == f"{year}-07-09"


def test_a_mended_game_is_replayed_again(home):
    file = saved(home, "hair", HAIR)
    assert stats(home)["hair"].managers == []
    file.change(lambda game: game.edit(2, "Axl: hire Sal", insert=True, force=True))
    assert stats(home)["hair"].managers == [("Sal", 1, 0)]


@pytest.mark.usefixtures("settled", "path")
@pytest.mark.parametrize(
    "damage",
    [
        lambda raw: b"",
        lambda raw: raw[:-9],
        lambda raw: b"\xff\x00" * 40,
        lambda raw: raw.replace(b"Ann", b"Eve").replace(b"album", b"fans"),
    ],
)
def test_a_damaged_cache_is_made_again(home, damage):
    saved(home, "hair", HAIR)
    before = stats(home)
    whole = {path: path.read_bytes() for path in (home.root / "cache").iterdir()}
    for path, raw in whole.items():
        path.write_bytes(damage(raw))
    assert (stats(home), len(whole)) == (before, 1)
    assert {path: path.read_bytes() for path in whole} == whole


def test_a_cache_of_another_layout_is_not_believed(home, path, monkeypatch):
    indexing._write_cache(home, "games", {str(path): "whatever it held"})
    monkeypatch.setattr(indexing, "LAYOUT", indexing.LAYOUT + 1)
    assert totals(home) == [(path.name, 2)]


def test_a_cache_that_cannot_be_written_is_done_without(home):
    saved(home, "hair", HAIR)
    (home.root / "cache").write_text("in the way")
    assert stats(home)["hair"].rounds == [(3, 1, 14, 14, 14)]


def test_looking_creates_no_data_folder(home):
    assert (stats(home)["fest"].plays, home.root.exists()) == (0, False)
