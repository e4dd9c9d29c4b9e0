"""What could come next in a half-typed line."""

import re

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.moves import Move
from companion.core.notation import parse_head, parse_move
from companion.core.table import AnyTable
from companion.core.text.matching import slug
from companion.core.text.quoting import QUOTED, quote, split
from companion.core.values import Reading

_WORD = re.compile(rf'(?:{QUOTED}?|[^\s";])++')  # the last quote may still be open


def complete(line: str, table: AnyTable) -> list[tuple[str, str]]:
    """Each word that could be meant, with the whole line as it would read after it."""
    if len(line) > limits.LINE:
        return []
    word = next((found[0] for found in _WORD.finditer(line) if found.end() == len(line)), "")
    before = line[: len(line) - len(word)]
    so_far = split(before, ";")[-1]
    try:
        _, player, rest = parse_head(so_far, Reading(table, prefix=True))
        if rest:
            keep, candidates = _after_verb(parse_move(so_far, table, prefix=True, partial=True), word, table)
        else:
            keep = "!" * word.startswith("!")
            candidates = [*table.verbs, *(() if player else (f"{quote(name)}:" for name in table.setup.players))]
    except Unreadable:
        return []
    typed = slug(word[len(keep) :].lstrip('"'))
    return [
        (each, before + keep + each + ("" if each.endswith("=") else " "))
        for each in dict.fromkeys(candidates)
        if slug(each.lstrip('"')).startswith(typed)
    ]


def _after_verb(move: Move, word: str, table: AnyTable) -> tuple[str, list[str]]:
    """The part of the last word that stays, and the candidates for the remainder."""
    keep = word[: len(word) - len(split(word, "=,+/")[-1])]
    if "=" in keep:
        field = move.verb.by_name.get(keep.split("=")[0].lower())
        return keep, list(field.kind.words(table)) if field else []
    empty = [field for field in move.verb.fields if field.name not in move.values]
    if empty and empty[0].bare and empty[0].required:
        remembered = [] if move.values else map(quote, table.named.get(move.verb.name, ()))
        return keep, [*empty[0].kind.words(table), *remembered]
    return keep, [each for field in empty for each in field.words or [f"{field.name}="]]
