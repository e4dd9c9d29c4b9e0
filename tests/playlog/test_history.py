import os
import shutil
from datetime import datetime

import pytest

from companion.core.errors import Unreadable
from companion.store.games import GameFile, copy_game
from companion.store.index import index, trash_index
from companion.store.trash import delete_game, restore_game
from tests.playlog.figures import stats

BY_HAND = """game = "fest"
depth = "scorepad"
players = ["Janis", "Tarja"]
moves = ["Janis: score lineup 10", "Tarja: score lineup 12", "finish"]
"""


def test_games_are_listed_by_their_own_dates_and_demos_never(home, pad, save, fest):
    newest = pad({"A": 2, "B": 1}, on="2024-05-03T20:00+00:00")
    (damaged := home.games / "torn.toml").write_text("players = [")
    unfinished = save(fest("collect"), on="2024-05-02T20:00+00:00")
    oldest = pad({"A": 2, "B": 1}, on="2024-05-01T20:00+00:00")
    pad({"A": 2, "B": 1}, demo=True)
    listed = index(home)
    assert [each.path for each in listed.entries] == [newest, unfinished, oldest]
    assert [(each.path, "torn.toml" in each.problem) for each in listed.damaged] == [(damaged, True)]


def test_a_result_that_is_as_it_was_saved_needs_no_replay(home, pad, monkeypatch):
    pad({"A": 2, "B": 1}, on="2024-05-03T20:00+00:00")
    monkeypatch.setattr("companion.store.summarising.load_document", None)
    assert index(home).entries[0].result.winners == ("A",)


def test_a_game_written_by_hand_gets_its_result_and_the_date_of_its_file(home):
    home.games.mkdir(parents=True)
    (path := home.games / "ours.toml").write_text(BY_HAND)
    os.utime(path, (datetime(2023, 7, 9, 12).timestamp(),) * 2)
    (entry,) = index(home).entries
    assert (entry.result.winners, entry.day) == (("Tarja",), "2023-07-09")
    assert path.read_text() == BY_HAND


def test_a_game_that_cannot_be_set_up_is_listed_as_damaged(home):
    home.games.mkdir(parents=True)
    (home.games / "ours.toml").write_text(BY_HAND.replace(', "Tarja"]', "]"))
    assert "2 to 5 players" in index(home).damaged[0].problem


def test_a_copy_has_its_own_id_and_never_counts_even_once_changed(home, pad):
    original = pad({"A": 2, "B": 1})
    copy = GameFile(copy_game(home, original), home)
    assert copy.record.id != GameFile(original, home).record.id
    assert copy.change(lambda game: game.enter(["B: score lineup 7"])).result.winners == ("B",)
    assert {each.path: each.is_copy for each in index(home).entries} == {original: False, copy.path: True}
    assert [(each.name, each.plays, each.wins) for each in stats(home)["fest"].players] == [
        ("A", 1, 1),
        ("B", 1, 0),
    ]


def test_a_file_duplicated_by_hand_counts_once(home, pad):
    shutil.copy(pad({"A": 2, "B": 1}), home.games / "again.toml")
    assert (len(index(home).entries), stats(home)["fest"].plays) == (1, 1)


def test_a_deleted_game_comes_back_whole(home, pad):
    path = pad({"A": 2, "B": 1})
    before = path.read_bytes()
    binned = delete_game(home, path)
    assert (index(home).entries, [each.path for each in trash_index(home).entries]) == ([], [binned])
    assert restore_game(home, binned) == path
    assert (path.read_bytes(), trash_index(home).entries) == (before, [])


def test_games_of_one_name_never_replace_each_other(home, pad):
    first = delete_game(home, pad({"A": 2, "B": 1}))
    second = delete_game(home, pad({"A": 5, "B": 1}))
    pad({"A": 9, "B": 1})
    for binned in (first, second):
        restore_game(home, binned)
    assert sorted(each.result.standings[0].total for each in index(home).entries) == [2, 5, 9]


def test_deleting_what_is_not_there_says_so(home):
    with pytest.raises(Unreadable, match="no file"):
        delete_game(home, home.games / "gone.toml")
