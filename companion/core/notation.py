"""Reads `[!] [Player:] verb values`."""

from __future__ import annotations

import re
from typing import Any

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.moves import Field, Move, Verb
from companion.core.table import AnyTable
from companion.core.text.english import listed
from companion.core.text.matching import find, fold, nearest, pick
from companion.core.text.quoting import QUOTED, quote, split, tokens, unquote
from companion.core.text.user_text import checked_length, cited
from companion.core.values import PLAYER, Reading

_NOT_PLAIN = re.compile('[";#]')
_CLOSED = re.compile(rf'(?:{QUOTED}|[^"])*+')


def split_moves(line: str) -> list[str]:
    """The moves of a line, without its comment."""
    if len(line) > limits.LINE * 100:
        raise Unreadable(f"A line can have {limits.LINE * 100:,} characters at most.")
    if not _NOT_PLAIN.search(line):
        return [line.strip()] if line.strip() else []
    text = split(line, "#", 1)[0]
    if '"' in text and not _CLOSED.fullmatch(text):
        raise Unreadable(f'A " is opened and never closed in {cited(line)}.')
    return [move for move in split(text, ";") if move]


def parse_head(text: str, reading: Reading) -> tuple[bool, str | None, str]:
    """Whether the move is forced, the player that it names, and the rest of it."""
    forced = text.startswith("!")
    text = text.lstrip("! \t")
    head, *rest = split(text, ":", 1)
    if rest and reading.table and head in reading.table.setup.players and head == quote(head):
        return forced, head, rest[0]
    if rest and reading.table and (len(tokens(head)) == 1 or find(unquote(head), reading.table.setup.players)):
        return forced, PLAYER.parse(head, reading), rest[0]
    return forced, None, text


def parse_move(text: str, table: AnyTable, *, prefix: bool = False, partial: bool = False) -> Move:
    """One move. With `prefix` a word may be cut short; with `partial` required fields may be left out."""
    reading = Reading(table, prefix)
    forced, player, text = parse_head(checked_length(text, "A move"), reading)
    if not (words := tokens(text)):
        raise Unreadable(f"A move needs a verb: {listed(table.verbs, 'or')}.")
    verb = table.verbs.get(words[0]) or table.verbs[pick(words[0], table.verbs, "move", prefix=prefix)]
    values = parse_values(verb, words[1:], reading)
    if not partial and (lacking := [f.usage for f in verb.fields if f.name not in values and f.is_needed(values)]):
        raise Unreadable(f"{verb.name} still needs {listed(lacking)}. Write it as: {verb.usage}")
    return Move(verb, player, values, forced)


def parse_values(verb: Verb, words: list[str], reading: Reading) -> dict[str, Any]:
    values: dict[str, Any] = {}
    bare: list[str] = []

    def fill(field: Field, value: object) -> None:
        if field.name in values:
            raise Unreadable(f"{field.name} is given twice.")
        values[field.name] = value

    for word in words:
        key, *rest = split(word, "=", 1) if "=" in word else (word,)
        if rest:
            field = verb.by_name.get(key) or verb.by_name[_key(verb, key, reading)]
            fill(field, _value(field, rest[0], reading))
        elif said := verb.by_word.get(fold(word)):
            fill(said, said.words[fold(word)])
        else:
            bare.append(word)

    recalled: dict[str, Any] = {}
    if verb.known_by and reading.table and verb.name in reading.table.named:
        if verb.known_by not in values and bare and (tile := _tile_called(bare[0], verb, reading.table)):
            values[verb.known_by], bare = tile, bare[1:]
        recalled = _recalled(verb, values, bare, reading.table)
    while bare:
        word = bare.pop(0)
        empty = next((f for f in verb.fields if not (f.words or f.name in values or f.name in recalled)), None)
        meant = find(word, verb.by_word, prefix=reading.prefix) if not (empty and empty.bare) else None
        if meant:
            fill(verb.by_word[meant], verb.by_word[meant].words[meant])
        elif not (empty and empty.bare) and not word[-1].isdigit() and (slip := nearest(word, verb.by_word, 0.75)):
            raise Unreadable(f"{verb.name} has no {cited(word)}. Did you mean {cited(slip)}?")
        elif empty is None or (empty.name == verb.known_by and not empty.bare):
            raise Unreadable(f"{cited(word)} is one value too many. Write it as: {verb.usage}")
        elif empty.rest:
            fill(empty, _value(empty, " ".join([word, *bare]), reading))
            break
        else:
            fill(empty, _value(empty, word, reading))
    return {**recalled, **values}


def _key(verb: Verb, key: str, reading: Reading) -> str:
    if not verb.fields:
        raise Unreadable(f"{verb.name} takes no values.")
    return pick(key, verb.by_name, f"{verb.name} field", prefix=reading.prefix)


def _value(field: Field, raw: str, reading: Reading) -> object:
    if not raw:
        raise Unreadable(f"{field.name}= has no value.")
    try:
        return field.kind.parse(raw, reading)
    except Unreadable as error:
        raise Unreadable(f"{field.name}: {error.message}") from None


def _tile_called(word: str, verb: Verb, table: AnyTable) -> str | None:
    """The remembered tile that a move's first word names. A genre or category of the same name comes first."""
    if not (tile := find(unquote(word), table.named[verb.name])):
        return None
    first = verb.fields[0]
    return None if first.printed and find(quote(tile), first.kind.words(table)) else tile


def _recalled(verb: Verb, values: dict[str, Any], bare: list[str], table: AnyTable) -> dict[str, Any]:
    """The printed values of the tile that the move names, unless it starts to spell that tile out anew."""
    if not (tile := find(values.get(verb.known_by, ""), table.named[verb.name])):
        return {}
    first = next(field for field in verb.fields if field.printed)
    words = [word for word in bare if not word.lstrip("+-").isdigit() and not find(word, verb.by_word, prefix=True)]
    return {} if first.name in values or words else recall(verb, tile, table)


def recall(verb: Verb, name: str, table: AnyTable) -> dict[str, Any]:
    """What was remembered of a tile. A value that this game cannot read, such as a genre not in play, is left out."""
    values = {}
    for word in tokens(table.named[verb.name][name]):
        key, *rest = split(word, "=", 1)
        try:
            values[key] = verb.by_name[key].kind.parse(rest[0], Reading(table))
        except (Unreadable, LookupError):
            continue
    return values
