"""Reads `[!] [Player:] verb values`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.moves import Field, Move, Verb
from companion.core.table import AnyTable
from companion.core.text.english import listed
from companion.core.text.matching import VERY_CLOSE, find, fold, nearest, pick, slug
from companion.core.text.quoting import QUOTED, quote, split, tokens, unquote
from companion.core.text.user_text import checked_length, cited
from companion.core.values import PLAYER, Parsed, Reading

_NOT_PLAIN = re.compile('[";#]')
_CLOSED = re.compile(rf'(?:{QUOTED}|[^"])*+')
_LONGEST_LINE = limits.LINE * 100


def split_moves(line: str) -> list[str]:
    """The moves of a line, without its comment."""
    if len(line) > _LONGEST_LINE:
        raise Unreadable(f"A line can have {_LONGEST_LINE:,} characters at most.")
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
    head, *after_colon = split(text, ":", 1)
    if after_colon and reading.table:
        players = reading.table.setup.players
        if head in players and head == quote(head):  # the saved spelling, which needs no search
            return forced, head, after_colon[0]
        if names_a_player(head, players):
            return forced, PLAYER.parse(head, reading), after_colon[0]
    return forced, None, text


def names_a_player(head: str, players: Sequence[str]) -> bool:
    """For the text before a move's first colon. That of `gain money:2` is several words, and nobody's name."""
    return len(tokens(head)) == 1 or find(unquote(head), players) is not None


def parse_move(text: str, table: AnyTable, *, prefix: bool = False, partial: bool = False) -> Move:
    """One move. With `prefix` a word may be cut short; with `partial` required fields may be left out."""
    reading = Reading(table, prefix)
    forced, player, text = parse_head(checked_length(text, "A move"), reading)
    words = tokens(text)
    if not words:
        raise Unreadable(f"A move needs a verb: {listed(table.verbs, 'or')}.")
    verb = table.verbs.get(words[0]) or table.verbs[pick(words[0], table.verbs, "move", prefix=prefix)]
    values = parse_values(verb, words[1:], reading)
    lacking = [field.usage for field in verb.fields if field.name not in values and field.is_needed(values)]
    if lacking and not partial:
        raise Unreadable(f"{verb.name} still needs {listed(lacking)}. Write it as: {verb.usage}")
    return Move(verb, player, values, forced)


def parse_values(verb: Verb, words: list[str], reading: Reading) -> dict[str, Parsed]:
    """The fields that the words after a verb fill, in three passes.

    1. Words that say which field they are for: `cost=4`, or a field's own word such as `free`.
    2. A remembered tile, if the move names one. Its printed values fill the fields that the move leaves out.
    3. The other, bare words. Each goes to the first field that is still empty, in the verb's order.
    """
    values: dict[str, Parsed] = {}
    bare = _read_keyed(verb, words, values, reading)
    recalled: dict[str, Parsed] = {}
    if verb.known_by and reading.table and verb.name in reading.table.named:
        bare = _read_tile_name(verb, bare, values, reading.table)
        recalled = _recalled(verb, values, bare, reading.table)
    _read_bare(verb, bare, values, recalled, reading)
    return recalled | values


def _put(values: dict[str, Parsed], field: Field, value: object) -> None:
    if field.name in values:
        raise Unreadable(f"{field.name} is given twice.")
    values[field.name] = value


def _read_keyed(verb: Verb, words: list[str], values: dict[str, Parsed], reading: Reading) -> list[str]:
    """Adds to `values` each word that says which field it is for, and returns the others."""
    bare = []
    for word in words:
        parts = split(word, "=", 1) if "=" in word else [word]
        if len(parts) == 2:
            key, raw = parts
            field = verb.by_name.get(key) or verb.by_name[_key(verb, key, reading)]
            _put(values, field, _value(field, raw, reading))
        elif fold(word) in verb.by_word:
            _put_word(verb, fold(word), values)
        else:
            bare.append(word)
    return bare


def _put_word(verb: Verb, word: str, values: dict[str, Parsed]) -> None:
    field = verb.by_word[word]
    _put(values, field, field.words[word])


def _read_bare(
    verb: Verb, bare: list[str], values: dict[str, Parsed], recalled: dict[str, Parsed], reading: Reading
) -> None:
    """Adds the bare words to `values`, passing over the fields that were recalled."""
    for at, word in enumerate(bare):
        field = _first_empty(verb, values, recalled)
        expects_bare_word = field is not None and field.bare
        if not expects_bare_word and (meant := _field_word_meant(verb, word, reading)):
            _put_word(verb, meant, values)
        elif field is None or (field.name == verb.known_by and not field.bare):  # a stray word never names a tile
            raise Unreadable(f"{cited(word)} is one value too many. Write it as: {verb.usage}")
        elif field.rest:
            _put(values, field, _value(field, " ".join(bare[at:]), reading))
            return
        else:
            _put(values, field, _value(field, word, reading))


def _first_empty(verb: Verb, values: dict[str, Parsed], recalled: dict[str, Parsed]) -> Field | None:
    """The next field to take a bare word. One that has words of its own takes none."""
    for field in verb.fields:
        if not field.words and field.name not in values and field.name not in recalled:
            return field
    return None


def _field_word_meant(verb: Verb, word: str, reading: Reading) -> str | None:
    """The field's own word, such as `free`, that this is a loose spelling of. A slip for one is an error."""
    if meant := find(word, verb.by_word, prefix=reading.prefix):
        return meant
    if not word[-1].isdigit() and (slip := nearest(word, verb.by_word, VERY_CLOSE)):
        raise Unreadable(f"{verb.name} has no {cited(word)}. Did you mean {cited(slip)}?")
    return None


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
        raise error.at(field.name) from None


def _read_tile_name(verb: Verb, bare: list[str], values: dict[str, Parsed], table: AnyTable) -> list[str]:
    """Adds to `values` a remembered tile that the first bare word names, and returns the bare words that are left."""
    if verb.known_by in values or not bare:
        return bare
    tile = find(unquote(bare[0]), table.named[verb.name])
    if not tile:
        return bare
    first = verb.fields[0]
    if first.printed and find(quote(tile), first.kind.words(table)):  # a genre or category of that name comes first
        return bare
    values[verb.known_by] = tile
    return bare[1:]


def _recalled(verb: Verb, values: dict[str, Parsed], bare: list[str], table: AnyTable) -> dict[str, Parsed]:
    """The printed values of the tile that the move names.

    There are none if the move gives the first printed field itself, such as the genre: it then spells the tile out anew.
    """
    tile = find(values.get(verb.known_by, ""), table.named[verb.name])
    if not tile:
        return {}
    first_printed = next(field for field in verb.fields if field.printed)
    if first_printed.name in values or not all(_is_figure_or_field_word(verb, word) for word in bare):
        return {}
    return recall(verb, tile, table)


def _is_figure_or_field_word(verb: Verb, word: str) -> bool:
    return word.lstrip("+-").isdigit() or find(word, verb.by_word, prefix=True) is not None


def recall(verb: Verb, name: str, table: AnyTable) -> dict[str, Parsed]:
    """What was remembered of a tile. A value that this game cannot read, such as a genre not in play, is left out."""
    values = {}
    for word in tokens(table.named[verb.name][name]):
        key, *rest = split(word, "=", 1)
        try:
            values[key] = verb.by_name[key].kind.parse(rest[0], Reading(table))
        except (Unreadable, LookupError):
            continue
    return values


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
