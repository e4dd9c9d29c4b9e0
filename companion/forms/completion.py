"""What could come next in a half-typed line."""

import re
from typing import NamedTuple

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.moves import Move
from companion.core.notation import parse_head, parse_move
from companion.core.table import AnyTable
from companion.core.text.matching import slug
from companion.core.text.quoting import QUOTED, quote, split
from companion.core.values import Reading

_WORD = re.compile(rf'(?:{QUOTED}?|[^\s";])++')  # the last quote may still be open


class _Candidates(NamedTuple):
    kept: str
    """The start of the last word that stays as it is, such as `gives=money:2+`."""
    words: list[str]
    """What could follow that."""


def complete(line: str, table: AnyTable) -> list[tuple[str, str]]:
    """Each word that could be meant, with the whole line as it would read after it."""
    if len(line) > limits.LINE:
        return []
    word = next((found[0] for found in _WORD.finditer(line) if found.end() == len(line)), "")
    before = line.removesuffix(word)
    try:
        kept, candidates = _candidates(split(before, ";")[-1], word, table)
    except Unreadable:
        return []
    typed = slug(word.removeprefix(kept).lstrip('"'))
    completions = []
    for candidate in dict.fromkeys(candidates):
        if slug(candidate.lstrip('"')).startswith(typed):
            space = "" if candidate.endswith("=") else " "
            completions.append((candidate, before + kept + candidate + space))
    return completions


def _candidates(so_far: str, word: str, table: AnyTable) -> _Candidates:
    """For the last word of a move that begins with `so_far`."""
    _, player, rest = parse_head(so_far, Reading(table, prefix=True))
    if rest:
        return _after_verb(parse_move(so_far, table, prefix=True, partial=True), word, table)
    words = list(table.verbs)
    if not player:
        words += [f"{quote(name)}:" for name in table.setup.players]
    return _Candidates("!" if word.startswith("!") else "", words)


def _after_verb(move: Move, word: str, table: AnyTable) -> _Candidates:
    """After a `key=`, its values. Otherwise the values of a bare field that is due, or else the fields still empty."""
    last_part = split(word, "=,+/")[-1]
    kept = word[: len(word) - len(last_part)]
    if "=" in kept:
        keyed = move.verb.by_name.get(kept.split("=")[0].lower())
        return _Candidates(kept, list(keyed.kind.words(table)) if keyed else [])
    empty = [field for field in move.verb.fields if field.name not in move.values]
    words: list[str] = []
    if empty and empty[0].bare and empty[0].required:
        words += empty[0].kind.words(table)
        if not move.values:
            words += map(quote, table.named.get(move.verb.name, ()))
    else:
        for field in empty:
            words += field.words or [f"{field.name}="]
    return _Candidates(kept, words)
