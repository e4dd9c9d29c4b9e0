"""Find the latest change of one player or one device among everyone's."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from companion.core.changes import Change
from companion.core.errors import Refused, Unreadable
from companion.core.game import AnyGame
from companion.core.notation import parse_head
from companion.core.values import Reading


class OwnChange(NamedTuple):
    change: Change
    start: int
    """Where its lines begin now."""
    is_latest: bool
    """Nobody has changed anything since, so that a plain undo takes it back."""


def latest_change(game: AnyGame, is_own: Callable[[Change], bool]) -> OwnChange | None:
    """Changes that were since mended or taken back are passed over, and so are the take-backs themselves."""
    since: list[Change] = []
    for change in _newest_first(game):
        if change.changes_seats and since:
            return None
        if is_own(change) and not change.is_take_back:
            start = _start_after(change, since[::-1])
            if start is not None:
                return OwnChange(change, start, is_latest=not since)
        if change.changes_seats:  # what came before it was done at another table
            return None
        since.append(change)
    return None


def author_of(change: Change, game: AnyGame) -> str | None:
    """A move that was entered for a player on the whole table's device counts as that player's."""
    if change.by:
        return change.by
    if not change.is_one_new_move:
        return None
    try:
        return parse_head(change.added[0], Reading(game.table))[1]
    except Unreadable:
        return None


def _newest_first(game: AnyGame) -> Iterator[Change]:
    """The changes in the order in which the whole table's undo would take them back."""
    while True:
        try:
            earlier = game.but(redos=()).undo()
        except Refused:
            return
        is_renaming = earlier.redos[-1].swaps_in("rename")
        yield game.undos[len(earlier.undos)] if is_renaming else earlier.redos[-1]
        game = game.but(undos=game.undos[: len(earlier.undos)]) if is_renaming else earlier  # the names stay today's


def _start_after(change: Change, later_changes: Sequence[Change]) -> int | None:
    """Where a change's lines begin after later changes. None if one of those has touched its lines or its rows."""
    start, paths = change.start, {swap.path for swap in change.swaps}
    for later in later_changes:
        if any(swap.path in paths for swap in later.swaps):
            return None
        comes_after = later.start >= start + len(change.added)
        comes_before = later.start + len(later.removed) <= start
        if later.is_take_back and not change.added and later.start == start and later.added == change.removed:
            return None  # a deletion that was taken back already
        if comes_after or change.swaps:
            continue
        if not comes_before:
            return None
        start += len(later.added) - len(later.removed)
    return start
