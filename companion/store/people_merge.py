"""Carries out a merge of two people, or its undoing, in every game or in none."""

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.core.amending import rename
from companion.core.changes import Swap
from companion.core.errors import CompanionError, Overtaken, Refused, Unreadable, Unwritable
from companion.core.game import AnyGame
from companion.core.text.english import counted
from companion.core.text.matching import fold, nearest
from companion.core.text.user_text import checked_text, cited
from companion.core.toml_keys import place
from companion.games import GAMES
from companion.store import files, history, journal, versions
from companion.store.doubts import checked
from companion.store.games import GameFile, load
from companion.store.home import Home
from companion.store.journal import Draft, Pending
from companion.store.people import (
    Merge,
    People,
    dump_merges,
    dump_people,
    everyone,
    merge_of,
    merge_table,
    merges_path,
    people_path,
    read_merges,
    read_people,
    with_merge,
    without_merge,
)
from companion.store.recent import saved_games
from companion.store.record import Record, game_id


class Played(NamedTuple):
    path: Path
    record: Record
    is_in_trash: bool

    def seated(self, name: str) -> str | None:
        """The name as this game spells it, if that person sits in it."""
        return next((player for player in self.record.setup.players if fold(player) == fold(name)), None)


class Renamed(NamedTuple):
    game: Played
    old: str
    new: str


class Unread(NamedTuple):
    path: Path
    problem: str


class MergePlan(NamedTuple):
    merge: Merge
    is_undo: bool
    changes: list[Renamed]
    """Newest first, and then those in the trash."""
    unread: list[Unread]
    """Files that stay as they are, whoever sits in them."""
    passed_over: int = 0
    """For an undoing, the merge's games that are gone or no longer have the new name."""


def every_game(home: Home) -> tuple[list[Played], list[Unread]]:
    """Return all games but the demos, with those in the trash last. A game's earlier files are left out, and stay earlier."""
    games, unread = [], []
    for folder in (home, home.trash):
        found = []
        for path, record, problem, _ in saved_games(folder):
            if record is None:
                unread.append(Unread(path, problem))
            elif not record.demo:
                found.append(Played(path, record, folder is not home))
        dated = (game._replace(record=history.dated(game.record, game.path)) for game in _latest(found))
        games += sorted(dated, key=lambda game: history.play_order(game.record), reverse=True)
    return games, unread


def _latest(games: Sequence[Played]) -> Iterator[Played]:
    for positions in versions.possible_twins([versions.identity(game.record) for game in games]):
        twins = {games[at].path: games[at] for at in positions}
        if len(twins) == 1:
            yield from twins.values()
            continue
        read = [versions.Version(path, files.read_bytes(path)) for path in twins]
        for game in versions.by_game(
            sorted(read, key=lambda each: versions.plainest_first(each.path, has_id=bool(each.listed.id)))
        ):
            yield from (twins[each.path] for each in versions.latest(game))


def plan_merge(home: Home, old: str, new: str) -> MergePlan:
    """`new` is spelled as that person is already, unless only its letter case tells it from `old`."""
    games, unread = every_game(home)
    people = read_people(home)
    names = everyone((name for game in games for name in game.record.setup.players), people)
    old, new = _known(old, names, people), checked_text(new)
    if fold(old) != fold(new):
        new = names.get(fold(new), new)
        if shared := [game for game in games if game.seated(old) and game.seated(new)]:
            raise _refusal(
                f"{old} and {new} both sat in {counted(len(shared), 'game')}, so they are two people:", shared
            )

    changes = []
    for game in games:
        if (seated := game.seated(old)) and seated != new and (opened := _opened(game, unread)):
            changes.append(Renamed(_as_listed(game, opened), seated, new))
    if old == new and not changes:
        raise Unreadable(f"{cited(new)} is spelled like that in every game already.")
    if old == new:
        old = changes[0].old
    before = {key: people[key] for key in (fold(old), fold(new)) if key in people}
    merge = Merge(old, new, {game_id(each.game.record): each.old for each in changes}, before)
    return MergePlan(merge, False, changes, unread)


def _known(name: str, names: dict[str, str], people: People) -> str:
    if fold(name) in names:
        return names[fold(name)]
    for person in people.values():
        if fold(name) in map(fold, person.also):
            raise Unreadable(f"{cited(name)} has been merged into {cited(person.name)} already.")
    guess = nearest(name, names.values())
    hint = f" Did you mean {cited(guess)}?" if guess else ""
    raise Unreadable(f"Nobody is called {cited(name)}.{hint}")


def _opened(game: Played, unread: list[Unread]) -> AnyGame | None:
    """None for a game that cannot be opened, which is added to `unread`."""
    try:
        return load(files.read_bytes(game.path), game.path)[1]
    except Unreadable as error:
        unread.append(Unread(game.path, error.message))
        return None


def _as_listed(game: Played, opened: AnyGame) -> Played:
    """With the result that the history gives it. A game that was written by hand has one only by its moves."""
    return game if game.record.is_sure else game._replace(record=checked(game.record, opened))


def _refusal(cause: str, games: Sequence[Played]) -> Refused:
    lines = [
        f"  {history.day(game.record)}  {GAMES[game.record.game].title}  {files.named(game.path)}" for game in games
    ]
    error = Refused("\n".join([cause, *lines]))
    error.way_on = "Nothing has changed. If a name is wrong there, rename that player first."
    return error


def plan_undo(home: Home) -> MergePlan:
    """For the latest merge. Its games are known by their ids, so they may have been played on, moved or deleted."""
    games, unread = every_game(home)
    if not (merges := read_merges(home)):
        raise Refused("There is no merge to undo.")
    merge = merges[-1]
    files_with = Counter(game.record.id for game in games)
    changes = []
    for game in games:
        record, seated = game.record, game.seated(merge.new)
        if record.id in merge.games and seated and (opened := _opened(game, unread)):
            old = merge.games[record.id]
            if seated != old and (files_with[record.id] == 1 or _was_renamed(opened, merge)):
                changes.append(Renamed(_as_listed(game, opened), seated, old))
    if fold(merge.old) != fold(merge.new) and (
        shared := [each.game for each in changes if each.game.seated(merge.old)]
    ):
        raise _refusal(f"{merge.old} has since taken another seat in {counted(len(shared), 'game')}:", shared)
    passed_over = set(merge.games) - {each.game.record.id for each in changes}
    return MergePlan(merge, True, changes, unread, len(passed_over))


def _was_renamed(game: AnyGame, merge: Merge) -> bool:
    swaps = (swap for step in game.undos for swap in step.swaps_in("rename"))
    return any((fold(str(swap.old)), swap.new) == (fold(merge.old), merge.new) for swap in swaps)


def carry_out(home: Home, plan: MergePlan) -> None:
    """Raises Overtaken, with nothing changed, if the plan would now have other games in it."""
    with journal.held(home):
        _finish_or_drop(home)
        now = plan_undo(home) if plan.is_undo else plan_merge(home, plan.merge.old, plan.merge.new)
        if _gist(now) != _gist(plan):
            raise Overtaken("The games changed meanwhile, so nothing was done. Look again, and repeat it.")
        note = json.dumps({"merge": merge_table(now.merge), "is_undo": now.is_undo})
        journal.commit(home, note, drafts(home, now))
        _finish_or_drop(home)


def _gist(plan: MergePlan) -> tuple[str, str, set[Path]]:
    return fold(plan.merge.old), plan.merge.new, {each.game.path for each in plan.changes}


def settle(home: Home) -> None:
    """Finishes a merge that was committed, and drops one that was not. `Home.settled` calls it."""
    if not journal.is_held():
        with journal.held_if_needed(home) as is_ours:
            if is_ours:
                _finish_or_drop(home)


def drafts(home: Home, plan: MergePlan) -> list[Draft]:
    """Every file as it is to be. Raises where a game cannot take the name. Nothing is written."""
    tags = {each.game.path: game_id(each.game.record) for each in plan.changes}
    made = []
    for path in (*tags, people_path(home), merges_path(home)):
        made_from = journal.digest_at(path)
        if raw := _drafted(home, plan.merge, path, is_undo=plan.is_undo):
            made.append(Draft(path, made_from, raw, tags.get(path, "")))
    return made


def _drafted(home: Home, merge: Merge, path: Path, *, is_undo: bool) -> bytes | None:
    """None if the file has nothing to change."""
    if path == people_path(home):
        change = without_merge if is_undo else with_merge
        return dump_people(change(read_people(home), merge))
    if path == merges_path(home):
        merges = read_merges(home)
        if merges[-1:] == [merge]:
            merges.pop()
        return dump_merges(merges if is_undo else [*merges, merge])
    file = GameFile(path, home)
    file.record = replace(file.record, id=game_id(file.record))
    old, new = (merge.new, merge.games.get(file.record.id, merge.old)) if is_undo else (merge.old, merge.new)
    seated = next((name for name in file.game.setup.players if fold(name) == fold(old)), new)
    if seated == new:
        return None
    with place(files.named(path)):
        game = _renamed_back(file.game, seated, new) if is_undo else rename(file.game, seated, new, "player")
    return file.bytes_with(game)


def _renamed_back(game: AnyGame, name: str, earlier: str) -> AnyGame:
    """Where the merge is still the game's latest change, it goes without a trace."""
    merged = (Swap(("rename", "player"), earlier, name),)
    if not game.undos or (game.undos[-1].swaps, game.undos[-1].moves) != (merged, len(game.lines)):
        return rename(game, name, earlier, "player")
    undone = game.undo()
    return undone.but(redos=undone.redos[:-1], latest=undone.latest)


def _finish_or_drop(home: Home) -> None:
    try:
        if committed := journal.committed(home):
            merge, is_undo = _read_note(committed.note)
            for pending in committed.pending:
                for each in _where_it_is(home, pending):
                    journal.put_in_place(each, partial(_drafted_again, home, merge, is_undo=is_undo))
    except CompanionError as cause:
        error = Unwritable(f"A merge of two people is half done, and cannot be finished yet. {cause.message}")
        error.way_on = (
            "Mend that, and the next command or start finishes it."
            f" Or delete the folder {files.named(home.journal)}, which leaves each game whole, under either name."
        )
        raise error from None
    journal.clear(home)


def _read_note(note: str) -> tuple[Merge, bool]:
    try:
        data = json.loads(note)
        return merge_of(data["merge"]), bool(data["is_undo"])
    except (ValueError, LookupError, TypeError):
        raise Unreadable("Its journal is damaged.") from None


def _where_it_is(home: Home, pending: Pending) -> list[Pending]:
    """A game may have gone to the trash meanwhile, or come back. Nothing is left of one that is gone for good."""
    if not pending.tag or os.path.lexists(pending.path):
        return [pending]
    moved = [game.path for game in every_game(home)[0] if game_id(game.record) == pending.tag]
    unchanged = [path for path in moved if journal.digest_at(path) == pending.made_from]
    return [pending._replace(path=path) for path in (unchanged or moved)[:1]]


def _drafted_again(home: Home, merge: Merge, path: Path, *, is_undo: bool) -> bytes | None:
    """For a file that was saved meanwhile. If it has been damaged, or cannot take the name any more, that stands."""
    try:
        return _drafted(home, merge, path, is_undo=is_undo)
    except Unreadable:
        return None
