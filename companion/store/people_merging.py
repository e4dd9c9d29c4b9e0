"""Carries out a merge of two people, or its undoing, in every game or in none."""

import json
import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion.core.amending import rename
from companion.core.changes import Swap
from companion.core.errors import CompanionError, Overtaken, Unreadable, Unwritable
from companion.core.game import AnyGame
from companion.core.text.matching import fold
from companion.core.toml_keys import place
from companion.store import all_or_none, files
from companion.store.all_or_none import Draft, Pending
from companion.store.games import GameFile
from companion.store.home import Home
from companion.store.people import dump_people, people_path, read_people
from companion.store.people_merge_plans import MergePlan, every_game, plan_merge, plan_undo
from companion.store.people_merges import (
    Merge,
    dump_merges,
    merge_of,
    merge_table,
    merges_path,
    read_merges,
    with_merge,
    without_merge,
)
from companion.store.record import game_id


def carry_out(home: Home, plan: MergePlan) -> None:
    """Raises Overtaken, with nothing changed, if the plan would now have other games in it."""
    with all_or_none.held(home):
        _finish_or_drop(home)
        now = plan_undo(home) if plan.is_undo else plan_merge(home, plan.merge.old, plan.merge.new)
        if _gist(now) != _gist(plan):
            raise Overtaken("The games changed meanwhile, so nothing was done. Look again, and repeat it.")
        note = json.dumps({"merge": merge_table(now.merge), "is_undo": now.is_undo})
        all_or_none.commit(home, note, drafts(home, now))
        _finish_or_drop(home)


def _gist(plan: MergePlan) -> tuple[str, str, set[Path]]:
    return fold(plan.merge.old), plan.merge.new, {each.game.path for each in plan.changes}


def settle(home: Home) -> None:
    """Finishes a merge that was committed, and drops one that was not. `Home.settled` calls it."""
    if not all_or_none.is_held():
        with all_or_none.held_if_needed(home) as is_ours:
            if is_ours:
                _finish_or_drop(home)


def drafts(home: Home, plan: MergePlan) -> list[Draft]:
    """Every file as it is to be. Raises where a game cannot take the name. Nothing is written."""
    tags = {each.game.path: game_id(each.game.record) for each in plan.changes}
    made = []
    for path in (*tags, people_path(home), merges_path(home)):
        made_from = all_or_none.digest_at(path)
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
        if committed := all_or_none.committed(home):
            merge, is_undo = _read_note(committed.note)
            for pending in committed.pending:
                for each in _where_it_is(home, pending):
                    all_or_none.put_in_place(each, partial(_drafted_again, home, merge, is_undo=is_undo))
    except CompanionError as cause:
        error = Unwritable(f"A merge of two people is half done, and cannot be finished yet. {cause.message}")
        error.way_on = (
            "Mend that, and the next command or start finishes it."
            f" Or delete the folder {files.named(home.journal)}, which leaves each game whole, under either name."
        )
        raise error from None
    all_or_none.clear(home)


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
    unchanged = [path for path in moved if all_or_none.digest_at(path) == pending.made_from]
    return [pending._replace(path=path) for path in (unchanged or moved)[:1]]


def _drafted_again(home: Home, merge: Merge, path: Path, *, is_undo: bool) -> bytes | None:
    """For a file that was saved meanwhile. If it has been damaged, or cannot take the name any more, that stands."""
    try:
        return _drafted(home, merge, path, is_undo=is_undo)
    except Unreadable:
        return None
