"""Find the values that have been corrected in the user's box since an unfinished game copied them."""

import zlib
from typing import NamedTuple

from companion.conversation.results import announced_result
from companion.core.errors import Unreadable
from companion.core.game import AnyGame
from companion.core.schema import INVENTED, NAMED, Path, dotted
from companion.store.games import GameFile

_NOT_PRINTED = ("rules", NAMED.path[0], INVENTED.path[0])


class Correction(NamedTuple):
    sentence: str
    rows: dict[Path, object]
    """What the game's box would take. None removes a row."""
    question: str
    """The key under which the game remembers that the table has declined it."""


def corrections(file: GameFile) -> list[Correction]:
    """Return those that the table has not declined. Invented numbers never correct real ones, nor the reverse."""
    try:
        game, box, users_box = file.game, file.game.box, file.lender
    except Unreadable:  # that is said when a move needs the box
        return []
    has_news = any(box.own(path) != value for path, value in users_box.rows.items() if path[0] not in _NOT_PRINTED)
    if not has_news or box.invented != users_box.invented or announced_result(game):
        return []
    from companion.conversation.box.words import both_sides
    from companion.store.box_merge import merge, taking

    merged, found = merge(box, users_box), []
    for (head, _, doubt), sides in zip(merged.disagreements, both_sides(merged), strict=True):
        if doubt or head[0] in _NOT_PRINTED or dotted(head) in users_box.unknown:
            continue
        taken = taking(box, users_box, head)
        rows = {path: taken.own(path) for path in (*box.rows, *taken.rows) if taken.own(path) != box.own(path)}
        checksum = zlib.crc32(repr([taken.stored(path, value) for path, value in rows.items()]).encode())
        sentence = f"{sides.title}: this game has “{sides.mine}”, and your box now has “{sides.theirs}”."
        found.append(Correction(sentence, rows, f"box {sides.key} {checksum}"))
    declined = {each.question for each in game.passed}
    return [each for each in found if each.rows and each.question not in declined and not _is_outdated(each, game)]


def _is_outdated(correction: Correction, game: AnyGame) -> bool:
    """A game with invented numbers keeps its own corrections from the user's box, which then has the older value."""
    stored = {("box", *path): game.box.stored(path, value) for path, value in correction.rows.items()}
    swaps = (swap for step in game.undos for swap in step.swaps if swap.path in stored)
    return game.box.invented and any(swap.old == stored[swap.path] for swap in swaps)
