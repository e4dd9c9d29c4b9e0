"""Three data folders edit, back up and restore at random. The test tracks their ancestry by itself."""

import pickle
import random
import tomllib
from contextlib import suppress
from functools import cache
from itertools import combinations, count

import pytest

from companion.core.errors import Refused, Unreadable
from companion.core.setup_changes import rename, with_details
from companion.store.backup import write_backup
from companion.store.games import GameFile
from companion.store.home import Home
from companion.store.index import index, trash_index
from companion.store.people_merge import carry_out, plan_merge, plan_undo
from companion.store.restore import RestorePlan
from companion.store.trash import delete_game, keep_version, restore_game
from companion.store.versions import Version, compare
from tests.conversation.saved_games import saved


@pytest.fixture(autouse=True)
def each_text_parsed_once(monkeypatch):
    """Every restore reads the same few files again. Each reader still gets a copy of its own."""
    pickled = cache(lambda text, loads=tomllib.loads: pickle.dumps(loads(text)))
    monkeypatch.setattr(tomllib, "loads", lambda text: pickle.loads(pickled(text)))


class Friends:
    def __init__(self, root, seed):
        self.root, self.dice, self.numbers = root, random.Random(seed), count(31)
        self.homes = [Home(root / name) for name in "abc"]
        self.backups, self.deleted = [], set()
        self.ancestors = {}
        """Of each file's bytes: those of all the files that it was made from."""

    def changing(self, home, change):
        before = {path: path.read_bytes() for path in (*home.saved(), *home.trash.saved())}
        with suppress(Refused, Unreadable):
            change()
        for path, old in before.items():
            if path.exists() and (new := path.read_bytes()) != old:
                self.ancestors.setdefault(new, set()).update({old}, self.ancestors.get(old, ()))

    def edit(self, home, entry):
        file, number = GameFile(entry.path, home), next(self.numbers)
        player = self.dice.choice(file.game.setup.players)
        operation = self.dice.choice(
            [
                lambda game: game.enter([f"{player}: set awesome {number}; set fans 250; set album yes; next"]),
                lambda game: game.enter([f"{player}: set awesome {number}; set fans 250; set album yes; next"]),
                lambda game: game.edit(1, f"{player}: set awesome {number}"),
                lambda game: game.undo(),
                lambda game: game.undo(),
                lambda game: game.redo(),
                lambda game: rename(game, player, f"Name {number}"),
                lambda game: with_details(game, game.details._replace(note=f"Note {number}")),
            ]
        )
        self.changing(home, lambda: file.step(operation))

    def back_up(self, home):
        self.backups.append(write_backup(home, self.root / f"{len(self.backups)}.zip").path)
        return self.backups[-1]

    def restore(self, home, backup):
        before = [(entry, Version(entry.path, entry.path.read_bytes())) for entry in index(home).entries]
        RestorePlan(home, backup).carry_out()
        for entry, version in before:
            now = [Version(each.path, each.path.read_bytes()) for each in games(home)[entry.play_id]]
            assert {compare(version, each) for each in now} & {"same", "earlier"}
        assert not RestorePlan(home, backup).changes_anything

    def act(self):
        home, roll = self.dice.choice(self.homes), self.dice.random()
        entries = sorted(index(home).entries, key=lambda entry: entry.path)
        entry = self.dice.choice(entries) if entries else None
        if roll < 0.25 or entry is None:
            self.restore(home, self.dice.choice(self.backups[-4:]))
        elif roll < 0.45:
            self.back_up(home)
        elif roll < 0.8:
            self.edit(home, entry)
        elif roll < 0.85:
            old, new = self.dice.choice(entry.players), self.dice.choice(["Axel", "Joan"])
            self.changing(home, lambda: carry_out(home, plan_merge(home, old, new)))
        elif roll < 0.88:
            self.changing(home, lambda: carry_out(home, plan_undo(home)))
        elif entry.diverged_files and roll < 0.94:
            self.changing(home, lambda: keep_version(home, entry.path))
        elif roll < 0.97:
            if not entry.diverged_files:
                self.deleted.add(entry.play_id)
            self.changing(home, lambda: delete_game(home, entry.path))
        elif trashed := sorted(each.path for each in trash_index(home).entries):
            restore_game(home, self.dice.choice(trashed))

    def exchange(self):
        for _ in range(2):
            backups = [self.back_up(home) for home in self.homes]
            for home in self.homes:
                for backup in self.dice.sample(backups, len(backups)):
                    RestorePlan(home, backup).carry_out()


def games(home):
    found = {}
    for entry in index(home).entries:
        found.setdefault(entry.play_id, []).append(entry)
    assert all(sum(entry.counts for entry in entries) <= 1 for entries in found.values())
    return found


def facts(home):
    return {
        game: sorted((each.players, str(each.result), each.note, each.counts) for each in entries)
        for game, entries in games(home).items()
    }


@pytest.mark.parametrize("seed", range(4))
def test_folders_converge_and_no_game_vanishes_or_doubles(tmp_path, seed):
    friends = Friends(tmp_path, seed)
    for _ in range(2):
        saved(friends.homes[0], "hair", ["Axl: set awesome 30"], "check", ("Axl", "Lita"), empty_box=True)
    everything = set(games(friends.homes[0]))
    friends.back_up(friends.homes[0])
    for _ in range(60):
        friends.act()

    version = cache(lambda raw: Version(tmp_path, raw))
    for raw, ancestors in friends.ancestors.items():
        assert {compare(version(each), version(raw)) for each in ancestors} == {"earlier"}

    friends.exchange()
    for home in friends.homes:  # a game that one has deleted stays with the others, so its owner takes it back
        for entry in trash_index(home).entries:
            if entry.play_id not in games(home):
                restore_game(home, entry.path)
    friends.exchange()
    for home in friends.homes:
        assert set(games(home)) == everything
        for entries in games(home).values():
            if entries[0].diverged_files:
                keep_version(home, friends.dice.choice(entries).path)
        friends.exchange()
    for one, other in combinations(friends.homes, 2):
        assert facts(one) == facts(other)
    assert all(len(entries) == 1 and entries[0].counts == bool(entries[0].result) for entries in games(home).values())

    settled, some = facts(home), friends.dice.sample(friends.backups, 8)
    for backup in some:
        RestorePlan(home, backup).carry_out()
    assert set(facts(home)) == everything
    for game in everything - friends.deleted:  # a version that was only deleted has never been picked against
        assert facts(home)[game] == settled[game]

    forwards, backwards = Home(tmp_path / "forwards"), Home(tmp_path / "backwards")
    for new, order in ((forwards, some), (backwards, reversed(some))):
        for backup in order:
            RestorePlan(new, backup).carry_out()
    for game in everything - friends.deleted:
        assert facts(forwards).get(game) == facts(backwards).get(game)
