"""Reads and completes the notation of a move: `[!] [Player:] verb values`."""

import re
from collections.abc import Sequence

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
    """Split a line into its moves, and drop its comment."""
    if len(line) > _LONGEST_LINE:
        raise Unreadable(f"A line can have {_LONGEST_LINE:,} characters at most.")
    if not _NOT_PLAIN.search(line):
        return [line.strip()] if line.strip() else []
    text = split(line, "#", 1)[0]
    if '"' in text and not _CLOSED.fullmatch(text):
        raise Unreadable(f'A " is opened and never closed in {cited(line)}.')
    return [move for move in split(text, ";") if move]


def parse_head(text: str, reading: Reading) -> tuple[bool, str | None, str]:
    """Parse the `!` and `Player:` that may start a move. Return (is forced, player or None, remaining text)."""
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
    """Return whether the text before a move's first colon is a player's name, unlike `gain money` in `gain money:2`."""
    return len(tokens(head)) == 1 or find(unquote(head), players) is not None


def parse_move(text: str, table: AnyTable, *, prefix: bool = False, partial: bool = False) -> Move:
    """Parse one move. With `prefix`, words may be abbreviated. With `partial`, required fields may be left out."""
    reading = Reading(table, prefix)
    forced, player, text = parse_head(checked_length(text, "A move"), reading)
    words = tokens(text)
    if not words:
        raise Unreadable(f"A move needs a verb: {listed(table.verbs, 'or')}.")
    verb = table.verbs.get(words[0]) or table.verbs[pick(words[0], table.verbs, "move", prefix=prefix)]
    values = parse_values(verb, words[1:], reading)
    move = Move(verb, player, values, forced)
    if not partial and (lacking := [field.usage for field in move.lacking]):
        raise Unreadable(f"{verb.name} still needs {listed(lacking)}. Write it as: {verb.usage}")
    return move


def parse_values(verb: Verb, words: list[str], reading: Reading) -> dict[str, Parsed]:
    """Parse the words after a verb into values by field name, in three passes.

    First come the words that identify their field: `cost=4`, or a keyword such as `free`. Then a remembered tile, if
    the move names one, fills the printed fields that the move leaves out. Last, each positional word goes to the first
    field that is still empty.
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
    """Parse each `name=value` and each keyword such as `free` into `values`. Return the remaining, positional words."""
    bare = []
    for word in words:
        parts = split(word, "=", 1) if "=" in word else [word]
        if len(parts) == 2:
            key, raw = parts
            if not verb.fields:
                raise Unreadable(f"{verb.name} takes no values.")
            if key not in verb.by_name:
                key = pick(key, verb.by_name, f"{verb.name} field", prefix=reading.prefix)
            field = verb.by_name[key]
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
    """Parse the positional words `bare` into the empty fields of `values`, skipping the fields in `recalled`."""
    for at, word in enumerate(bare):
        filled = values.keys() | recalled.keys()
        field = next((each for each in verb.fields if not each.words and each.name not in filled), None)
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


def _field_word_meant(verb: Verb, word: str, reading: Reading) -> str | None:
    """Return the verb's keyword, such as `free`, that `word` matches, or None. Raise `Unreadable` for a near miss."""
    if meant := find(word, verb.by_word, prefix=reading.prefix):
        return meant
    if not word[-1].isdigit() and (slip := nearest(word, verb.by_word, VERY_CLOSE)):
        raise Unreadable(f"{verb.name} has no {cited(word)}. Did you mean {cited(slip)}?")
    return None


def _value(field: Field, raw: str, reading: Reading) -> object:
    if not raw:
        raise Unreadable(f"{field.name}= has no value.")
    try:
        return field.kind.parse(raw, reading)
    except Unreadable as error:
        raise error.at(field.name) from None


def _read_tile_name(verb: Verb, bare: list[str], values: dict[str, Parsed], table: AnyTable) -> list[str]:
    """If the first word of `bare` names a remembered tile, store that name in `values`. Return the unused words."""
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
    """Return the remembered printed values of the tile that the move names, or {} if it names no such tile.

    Also return {} if the move gives the first printed field itself, such as the genre: it then describes the tile anew.
    """
    tile = find(values.get(verb.known_by, ""), table.named[verb.name])
    if not tile:
        return {}
    first_printed = next(field for field in verb.fields if field.printed)
    has_other_words = any(
        not word.lstrip("+-").isdigit() and not find(word, verb.by_word, prefix=True) for word in bare
    )
    if first_printed.name in values or has_other_words:
        return {}
    return recall(verb, tile, table)


def recall(verb: Verb, name: str, table: AnyTable) -> dict[str, Parsed]:
    """Return the field values saved for the tile `name`, except any that are invalid here, such as an absent genre."""
    values = {}
    for word in tokens(table.named[verb.name][name]):
        key, *rest = split(word, "=", 1)
        try:
            values[key] = verb.by_name[key].kind.parse(rest[0], Reading(table))
        except (Unreadable, LookupError):
            continue
    return values


_WORD = re.compile(rf'(?:{QUOTED}?|[^\s";])++')  # the last quote may still be open


def complete(line: str, table: AnyTable) -> list[tuple[str, str]]:
    """Return the completions for a half-typed line, as (suggested word, whole line with that word) pairs."""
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


def _candidates(so_far: str, word: str, table: AnyTable) -> tuple[str, list[str]]:
    """Return the start of `word` that completion keeps, such as `gives=money:2+`, and the words that can follow."""
    _, player, rest = parse_head(so_far, Reading(table, prefix=True))
    if rest:
        return _after_verb(parse_move(so_far, table, prefix=True, partial=True), word, table)
    words = list(table.verbs)
    if not player:
        words += [f"{quote(name)}:" for name in table.setup.players]
    return "!" if word.startswith("!") else "", words


def _after_verb(move: Move, word: str, table: AnyTable) -> tuple[str, list[str]]:
    """Return (prefix to keep, completions) for a word after the verb: a field's values, or empty fields' names."""
    last_part = split(word, "=,+/")[-1]
    kept = word[: len(word) - len(last_part)]
    if "=" in kept:
        keyed = move.verb.by_name.get(kept.split("=")[0].lower())
        return kept, list(keyed.kind.words(table)) if keyed else []
    empty = [field for field in move.verb.fields if field.name not in move.values]
    words: list[str] = []
    if empty and empty[0].bare and empty[0].required:
        words += empty[0].kind.words(table)
        if not move.values:
            words += map(quote, table.named.get(move.verb.name, ()))
    else:
        for field in empty:
            words += field.words or [f"{field.name}="]
    return kept, words
