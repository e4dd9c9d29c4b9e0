"""Merges two people by renaming one of them in every saved game, as one atomic change, and undoes such a merge."""

import json
import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import Refused, StaleChange, Unreadable, errors_at
from companion.core.game import AnyGame
from companion.core.progress import tracked
from companion.core.setup_changes import rename
from companion.core.text.english import counted
from companion.core.text.matching import fold, nearest
from companion.core.text.user_text import checked_text, cited
from companion.core.undo_history import Swap
from companion.games import GAMES
from companion.store import files, game_saving, journal, people
from companion.store.game_record import Record, game_id
from companion.store.games import load
from companion.store.history import GameSummary
from companion.store.home import Home
from companion.store.index import index, trash_index
from companion.store.journal import FileDraft, bytes_at, digest
from companion.store.people import Merge


class Renamed(NamedTuple):
    """A game in which a merge, or its undo, changes a player's name."""

    game: GameSummary
    is_in_trash: bool
    old: str
    new: str
    draft: FileDraft


class MergePlan(NamedTuple):
    """All that a merge of two people, or its undo, would change."""

    merge: Merge
    is_undo: bool
    changes: list[Renamed]
    """The games in which a player is renamed: newest first, with those in the trash last."""
    unread: dict[Path, str]
    """An error message for each file that cannot be read, and so will not be changed."""
    checksums: Mapping[str, str]
    """The checksum of each file in the data folder when the plan was made."""
    passed_over: int = 0
    """For an undo, how many of the merged games are gone or no longer have the new name."""


class _RenamableGame(NamedTuple):
    """A game's file, read so that a player can be renamed in it. A file with no id is given one."""

    path: Path
    digest: str
    record: Record
    game: AnyGame

    @classmethod
    def read(cls, path: Path) -> "_RenamableGame":
        raw = files.read_bytes(path)
        record, game, _ = load(raw, path)
        return cls(path, digest(raw), replace(record, id=game_id(record)), game)

    def draft(self, old: str, new: str, *, is_undo: bool) -> FileDraft:
        """Prepare the file's new contents with `old` renamed to `new`. Raise `Unreadable` if `new` is not allowed."""
        with errors_at(files.named(self.path)):
            game = _rename_back(self.game, old, new) if is_undo else rename(self.game, old, new, "player")
        raw = game_saving.save_of_change(self.record, self.game, game, self.path).raw
        return FileDraft(self.path, self.digest, raw, game_id=self.record.id)


class _AllGames:
    """The latest versions of all games in the data folder and its trash, except demos."""

    def __init__(self, home: Home) -> None:
        live, trashed = index(home), trash_index(home)
        self.games = [*live.entries, *trashed.entries]
        self.in_trash = {game.path for game in trashed.entries}
        self.unread = {each.path: each.problem for each in (*live.damaged, *trashed.damaged)}
        own_files = (people.people_path(home), people.merges_path(home))
        self.checksums = live.checksums | trashed.checksums | {str(path): digest(bytes_at(path)) for path in own_files}

    def read(self, game: GameSummary) -> _RenamableGame | None:
        """Read a game's file, or note why it cannot be read and return None."""
        try:
            return _RenamableGame.read(game.path)
        except Unreadable as error:
            self.unread[game.path] = error.message
            return None


def _spelling_among(players: Sequence[str], name: str) -> str | None:
    """Return the name as it is spelled among the players, or None if it is not among them."""
    return next((player for player in players if fold(player) == fold(name)), None)


def plan_merge(home: Home, old: str, new: str) -> MergePlan:
    """Plan renaming `old` to `new` in every game. If `new` is another known person, their existing spelling is used."""
    folder, known = _AllGames(home), people.read_people(home)
    names = people.everyone((name for game in folder.games for name in game.players), known)
    old, new = _known_spelling(old, names, known), checked_text(new)
    games = [
        (game, seated) for game in folder.games if (seated := _spelling_among(game.players, old)) and seated != new
    ]
    if fold(old) != fold(new):
        new = names.get(fold(new), new)
        if shared := [game for game, _ in games if _spelling_among(game.players, new)]:
            count = counted(len(shared), "game")
            raise _refusal(f"{old} and {new} both sat in {count}, so they are two people:", shared)
    changes = [
        Renamed(game, game.path in folder.in_trash, seated, new, saved.draft(seated, new, is_undo=False))
        for game, seated in tracked(games, "Renaming")
        if (saved := folder.read(game))
    ]
    if old == new:
        if not changes:
            raise Unreadable(f"{cited(new)} is spelled like that in every game already.")
        old = changes[0].old
    before = {key: known[key] for key in (fold(old), fold(new)) if key in known}
    merge = Merge(old, new, {each.draft.game_id: each.old for each in changes}, before)
    return MergePlan(merge, False, changes, folder.unread, folder.checksums)


def plan_undo(home: Home) -> MergePlan:
    """Plan undoing the latest merge. Games are found by id, so they may have been continued or moved since."""
    folder = _AllGames(home)
    if not (merges := people.read_merges(home)):
        raise Refused("There is no merge to undo.")
    merge = merges[-1]
    games = [(game, seated) for game in folder.games if (seated := _spelling_among(game.players, merge.new))]
    versions = Counter(game.play_id for game in folder.games)
    changes, shared = [], []
    for game, seated in tracked(games, "Renaming"):
        saved = folder.read(game)
        if saved is None or (old := merge.games.get(saved.record.id, seated)) == seated:
            continue
        if versions[game.play_id] > 1 and not _was_renamed(saved.game, merge):
            continue
        if _spelling_among(game.players, merge.old) not in (None, seated):
            shared.append(game)
        else:
            draft = saved.draft(seated, old, is_undo=True)
            changes.append(Renamed(game, game.path in folder.in_trash, seated, old, draft))
    if shared:
        raise _refusal(f"{merge.old} has since taken another seat in {counted(len(shared), 'game')}:", shared)
    passed_over = merge.games.keys() - {each.draft.game_id for each in changes}
    return MergePlan(merge, True, changes, folder.unread, folder.checksums, len(passed_over))


def _known_spelling(name: str, names: Mapping[str, str], known: people.People) -> str:
    """Return a person's name as their latest game spells it. Raise `Unreadable` if nobody has the name."""
    if fold(name) in names:
        return names[fold(name)]
    if person := people.merged_into(name, known):
        raise Unreadable(f"{cited(name)} has been merged into {cited(person)} already.")
    guess = nearest(name, names.values())
    hint = f" Did you mean {cited(guess)}?" if guess else ""
    raise Unreadable(f"Nobody is called {cited(name)}.{hint}")


def _refusal(cause: str, games: Sequence[GameSummary]) -> Refused:
    """Return a refusal that gives the cause and lists the games."""
    lines = [f"  {game.day}  {GAMES[game.game].title}  {files.named(game.path)}" for game in games]
    error = Refused("\n".join([cause, *lines]))
    error.way_on = "Nothing has changed. If a name is wrong there, rename that player first."
    return error


def _was_renamed(game: AnyGame, merge: Merge) -> bool:
    """Return whether the game's undo history includes the rename that `merge` made."""
    swaps = (swap for step in game.undos for swap in step.swaps_in("rename"))
    return any((fold(str(swap.old)), swap.new) == (fold(merge.old), merge.new) for swap in swaps)


def _rename_back(game: AnyGame, name: str, earlier: str) -> AnyGame:
    """Rename the player `name` back to `earlier`. If the merge was the last change, undo it and leave no redo."""
    merged = (Swap(("rename", "player"), earlier, name),)
    if not game.undos or (game.undos[-1].swaps, game.undos[-1].moves) != (merged, len(game.lines)):
        return rename(game, name, earlier, "player")
    undone = game.undo()
    return undone.but(redos=undone.redos[:-1], latest=undone.latest)


def carry_out(home: Home, plan: MergePlan) -> None:
    """Save a planned merge or undo. Raise `StaleChange`, with nothing changed, if it would now affect other games."""
    if _AllGames(home).checksums != plan.checksums:
        seen, plan = plan, plan_undo(home) if plan.is_undo else plan_merge(home, plan.merge.old, plan.merge.new)
        if _names_and_games(plan) != _names_and_games(seen):
            raise StaleChange("The games changed meanwhile, so nothing was done. Look again, and repeat it.")
    drafts = [*(each.draft for each in plan.changes), *_people_drafts(home, plan.merge, is_undo=plan.is_undo)]
    note = json.dumps({"merge": people.merge_table(plan.merge), "is_undo": plan.is_undo})
    journal.commit(home, drafts, note, _redrafter(home))


def _names_and_games(plan: MergePlan) -> tuple[str, str, set[Path]]:
    """Return the parts of a plan that the user has agreed to: the two names and the games."""
    return fold(plan.merge.old), plan.merge.new, {each.game.path for each in plan.changes}


def _people_drafts(home: Home, merge: Merge, *, is_undo: bool) -> list[FileDraft]:
    """Prepare the new contents of people.toml and merges.toml after a merge, or after its undo."""
    paths = (people.people_path(home), people.merges_path(home))
    digests = [digest(bytes_at(path)) for path in paths]
    known, merges = people.read_people(home), people.read_merges(home)
    if merges[-1:] == [merge]:
        merges.pop()
    if is_undo:
        contents = people.dump_people(people.without_merge(known, merge)), people.dump_merges(merges)
    else:
        contents = people.dump_people(people.with_merge(known, merge)), people.dump_merges([*merges, merge])
    return list(map(FileDraft, paths, digests, contents))


def recover(home: Home) -> None:
    """Finish or drop the change that a crash has left in the journal."""
    journal.recover(home, _redrafter(home))


def _redrafter(home: Home) -> journal.Redraft:
    """Return the function with which the journal renames a player in a file that changed during the merge."""

    @cache
    def paths_by_id() -> dict[str, Path]:
        folder = _AllGames(home)
        games = map(folder.read, tracked(folder.games[::-1], "Reading games"))
        return {saved.record.id: saved.path for saved in games if saved}

    return partial(_redraft, home, paths_by_id)


def _redraft(
    home: Home, paths_by_id: Callable[[], dict[str, Path]], note: str, path: Path, id_: str
) -> FileDraft | None:
    """Redo the merge for a file that was changed or moved while the merge was saved. Return None if that fails."""
    try:
        data = json.loads(note)
        merge, is_undo = people.parse_merge(data["merge"]), bool(data["is_undo"])
    except (ValueError, LookupError, TypeError):
        raise Unreadable("Its journal is damaged.") from None
    with suppress(Unreadable):
        if not id_:
            return next(each for each in _people_drafts(home, merge, is_undo=is_undo) if each.path == path)
        saved = _RenamableGame.read(path if os.path.lexists(path) else paths_by_id().get(id_, path))
        old, new = (merge.new, merge.games.get(id_, merge.old)) if is_undo else (merge.old, merge.new)
        if (seated := _spelling_among(saved.game.setup.players, old)) and seated != new:
            return saved.draft(seated, new, is_undo=is_undo)
    return None
