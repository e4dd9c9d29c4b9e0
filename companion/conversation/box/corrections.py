"""Finds the values that have been corrected in the user's box since an unfinished game copied them."""

import zlib
from collections.abc import Callable
from typing import NamedTuple

from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.game import AnyGame
from companion.core.lazy import Lazy
from companion.core.schema import RowPath, dotted
from companion.games import announced_result
from companion.store.box_merge import NOT_PRINTED, BoxMerge, Disagreement, merge, with_theirs
from companion.store.games import GameFile

_SAY_CORRECTION: Lazy[Callable[[BoxMerge, Disagreement], str]] = Lazy(
    "companion.conversation.box.reports:say_correction"
)
"""Imported lazily because it loads `forms`, which the command line does not otherwise need to open a game."""


class Correction(NamedTuple):
    """One entry in which the user's box differs from a game's."""

    sentence: str
    rows: dict[RowPath, object]
    """The new row values to write to the game's box. None removes a row."""
    question: str
    """The id saved in the game if the players decline the correction, so that it is not offered again."""


def corrections(file: GameFile) -> list[Correction]:
    """Return the corrections that the players have not declined. A demo box and a real one never correct each other."""
    try:
        game, box, users_box = file.game, file.game.box, file.lender
    except Unreadable:  # the error is reported when a move needs the box
        return []
    differs = any(box.own(path) != value for path, value in users_box.rows.items() if path[0] not in NOT_PRINTED)
    if not differs or box.invented != users_box.invented or announced_result(game):
        return []
    merged = merge(box, users_box)
    printed = [each for each in merged.disagreements if each.key[0] not in NOT_PRINTED]
    found = [_correction(merged, each) for each in printed if not each.doubt and each.key not in merged.theirs.unknown]
    declined = {each.question for each in game.passed}
    return [each for each in found if each.rows and each.question not in declined and not _is_outdated(each, game)]


def _correction(merged: BoxMerge, disagreement: Disagreement) -> Correction:
    key, box = disagreement.key, merged.mine.box
    if key not in box.schema.in_series:  # only such a row depends on others, and a box may have thousands of cards
        box = Box(box.schema).with_stored(merged.mine[key])
    taken = with_theirs(box, merged.theirs, [key])
    rows = {path: taken.own(path) for path in (*box.rows, *taken.rows) if taken.own(path) != box.own(path)}
    checksum = zlib.crc32(repr([taken.stored(path, value) for path, value in rows.items()]).encode())
    return Correction(_SAY_CORRECTION()(merged, disagreement), rows, f"box {dotted(key)} {checksum}")


def _is_outdated(correction: Correction, game: AnyGame) -> bool:
    """Return whether `correction` would restore an old value that the players changed in this game's demo box."""
    stored = {("box", *path): game.box.stored(path, value) for path, value in correction.rows.items()}
    swaps = (swap for step in game.undos for swap in step.swaps if swap.path in stored)
    return game.box.invented and any(swap.old == stored[swap.path] for swap in swaps)
