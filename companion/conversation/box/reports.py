"""What a merge of two boxes and a shared box come to, in words. The app and the command line both say these."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

from companion.core import parts
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.game import AnyGame
from companion.core.schema import INVENTED, NAMED, Doubt, Path, dotted
from companion.core.text.english import capital, counted, listed, printed_name
from companion.forms.box_questions import say_answer, say_so_far
from companion.games import GAMES, announced_result
from companion.hair.box import ONE_REWARD
from companion.hair.rulebook import RESULTS
from companion.store.box_merge import RULES, Disagreement, Entries, Merge, card_facts, default_rule, merge, taking
from companion.store.box_sharing import Shared
from companion.store.games import GameFile

_NOT_KNOWN = "not known yet"
_MOST_SINGLED_OUT = 2
_MOST_LISTED = 5


class BothSides(NamedTuple):
    key: str
    title: str
    mine: str
    theirs: str


def some_of(items: Iterable[str]) -> str:
    """The first few, and how many more there are."""
    words = list(items)
    if len(words) > _MOST_LISTED + 1:
        words[_MOST_LISTED:] = [f"{len(words) - _MOST_LISTED} more"]
    return listed(words)


def title_of(box: Box, head: Path) -> str:
    if dotted(head) in box.unknown:
        return f"The key {dotted(head)}"
    if head[0] == NAMED.path[0]:
        return f"The remembered {printed_name(head[2])} ({head[1]})"
    title = box.schema.question(dotted(head))[0]
    return f"House rule: {title}" if head[0] == RULES else title


def both_sides(merged: Merge) -> list[BothSides]:
    return [_both_sides(merged.box, merged.theirs, each) for each in merged.disagreements]


def _both_sides(mine: Box, theirs: Box, disagreement: Disagreement) -> BothSides:
    head, _, doubt = disagreement
    ours, other = (_side(box, disagreement, is_known=dotted(head) not in theirs.unknown) for box in (mine, theirs))
    if doubt:
        other += f" (then: {say_doubt(mine, doubt)})"
    return BothSides(dotted(head), title_of(theirs, head), ours, other)


def say_doubt(box: Box, doubt: Doubt) -> str:
    return doubt.naming(lambda path: f"“{box.schema.question(dotted(path))[0]}”")


def _side(box: Box, disagreement: Disagreement, *, is_known: bool) -> str:
    head, rows, _ = disagreement
    if not is_known or head[0] == NAMED.path[0]:
        return ", ".join(map(str, Entries(box).at(head).values())) or "nothing"
    if row := box.schema.in_series.get(head):
        if 0 < len(rows) <= _MOST_SINGLED_OUT:
            return " · ".join(_one_value(box, path) for path in rows)
        return say_answer(box, dotted(head)) or say_so_far(box, row) or _NOT_KNOWN
    if box.schema.card(head):
        facts = card_facts(box, head)
        return " · ".join(_fact(box, path, facts[path]) for path in rows or facts) or _NOT_KNOWN
    if head[0] == RULES and box.own(head) is None:
        return f"not settled, so {box.schema.row(dotted(head)).kind.say(default_rule(box, head))}"
    return say_answer(box, dotted(head)) or _NOT_KNOWN


def _one_value(box: Box, path: Path) -> str:
    part = box.schema.part(path)
    assert part
    return f"{part.title}: {part.kind.say(parts.value_of(box, part))}"


def _fact(box: Box, path: Path, value: object) -> str:
    row = box.schema.row(dotted(path))
    label = f"reward if it {RESULTS[path[-1]].upper()}" if path[0] == ONE_REWARD else row.label
    return f"{label}: {row.kind.say(value)}"


def say_merge(merged: Merge) -> str:
    """In the present tense, so that it serves before the change and after."""
    box = f"Your {GAMES[merged.box.schema.game].title} box"
    gains = counted(len(merged.added), "entry", "entries") if merged.added else "nothing new"
    if not merged.disagreements:
        return f"{box} gains {gains}."
    return f"{box} gains {gains}, and keeps its own for {counted(len(merged.disagreements), 'that differs', 'that differ')}."


def merge_warnings(merged: Merge) -> list[str]:
    if not merged.box.invented:
        return []
    if merged.theirs.invented:
        return ["Its numbers are invented, and your box is marked so."]
    return ["Your box holds invented numbers, and stays marked so."]


def sharing_warnings(box: Box, shared: Shared) -> list[str]:
    said = []
    for heads, what in ((shared.left_out, "left out"), (shared.reworded, "a reminder is reworded")):
        if heads:
            said.append(f"{capital(what)} for naming a player: {some_of(title_of(box, head) for head in heads)}.")
    return said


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
