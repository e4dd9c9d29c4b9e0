"""Parses and saves the companion's TOML files: their header, format, limits and syntax errors."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any, Literal, NamedTuple

from companion.core import limits
from companion.core.errors import Unreadable, Unwritable, errors_at
from companion.core.lazy import Lazy
from companion.core.text.english import listed
from companion.core.text.matching import VERY_CLOSE, nearest, pick, slug
from companion.core.text.user_text import cited, printable
from companion.core.values import Number, Stored
from companion.games import GAMES
from companion.store import files
from companion.store.toml_tables import TomlTable, lift_top_keys, value_of

FORMAT = 3
"""The latest file format. A file states the earliest format that can hold it, so older releases read what they can."""
FileKind = Literal["game", "box", "sheet"]
KINDS: tuple[FileKind, ...] = ("game", "box", "sheet")
OPENING = "# Saved by Table Companion. A whole file closes with the line: # end"
_CLOSING = "# end"
_TOO_DEEP = f"It is nested more than {limits.NESTING} levels deep, which is the limit."
_HUGE_NUMBER = f"It holds a number far past the limit of {limits.NUMBER:,}."
_STRING_OR_COMMENT = (
    r'(?s:"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+)"
)
_DEEP_KEY = rf"(?:\.[\w \t-]++){{{limits.NESTING}}}"
_UNUSUAL_SPACE = "[\xa0\u2000-\u200b\u202f\u3000\ufeff]"
_MARKDOWN_FENCE = r"(?s)\s*+```\w*+[ \t]*+(\n.*\n)```\s*+"
_CLOSING_LINE = r"(?m)^[^\S\n]*+#[^\S\n]*+end[^\S\n]*+$"
_LINE_AND_COLUMN = r"(\d+)\D+\d+\)$"
"""Finds the two numbers that end tomllib's error. Before Python 3.14 the error has no attributes for them."""
_tomli_w: Lazy[Any] = Lazy("tomli_w")


class NewerFormat(Unreadable):
    """The error for a file from a later release."""


class Document(NamedTuple):
    """A parsed file: the game that it is for, its kind, and its keys."""

    game: str
    kind: FileKind
    data: TomlTable


def read(path: Path, *kinds: FileKind, game: str | None = None) -> Document:
    """Read a file and `parse` it."""
    return parse(files.read_bytes(path), path, *kinds, game=game)


def parse(raw: bytes, path: Path, *kinds: FileKind, game: str | None = None) -> Document:
    """Parse a game, box or score sheet file. Raise `Unreadable` if it does not match `kinds` or `game`, where given."""
    with errors_at(files.named(path)):
        data = _parse_toml(raw)
        if not data:
            raise Unreadable("It is empty.")
        lift_top_keys(data, is_box=kinds == ("box",) or slug(str(data.get("kind"))) == "box")
        _check_format(data)
        document = Document(_game_of(data, game), _kind_of(data), data)
        if document.kind not in (kinds or KINDS) or game not in (None, document.game):
            wanted = f"{GAMES[game].title} {listed(kinds, 'or')}" if game else listed(kinds, "or")
            raise Unreadable(f"It is a {GAMES[document.game].title} {document.kind}, not a {wanted}.")
        return document


def parse_table(raw: bytes) -> TomlTable:
    """Parse a TOML file that belongs to no game, such as the list of people."""
    data = _parse_toml(raw)
    _check_format(data)
    return data


def _parse_toml(raw: bytes) -> TomlTable:
    if raw.startswith(b"PK\x03\x04"):
        raise Unreadable("It is a zip file. If it is a backup, restore it.")
    text = _without_pasted_markup(files.decode(raw))
    if text.lstrip().startswith(OPENING) and not re.search(_CLOSING_LINE, text):
        raise Unreadable(
            f"It is cut off: its closing line, {cited(_CLOSING)}, is missing. If the rest is whole, add that line."
        )
    if re.search(_DEEP_KEY, re.sub(_STRING_OR_COMMENT, "a", text)):
        raise Unreadable(_TOO_DEEP)
    if _has_too_many_keys(text):
        raise Unreadable(f"It has more than {limits.KEYS:,} keys, tables and lists, which is the limit.")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Unreadable(_explain_syntax_error(text, error)) from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except ValueError:
        raise Unreadable(_HUGE_NUMBER) from None
    _check_limits(data, depth=1)
    return data


def _without_pasted_markup(text: str) -> str:
    """Remove a Markdown fence, and replace no-break spaces outside quotes. Lines keep their numbers."""
    if fenced := re.fullmatch(_MARKDOWN_FENCE, text):
        text = fenced[1]
    if not text.isascii() and re.search(_UNUSUAL_SPACE, text):
        text = re.sub(f"({_STRING_OR_COMMENT})|{_UNUSUAL_SPACE}", lambda found: found[1] or " ", text)
    return text


def _has_too_many_keys(text: str) -> bool:
    """Return whether the text exceeds the key limit. It counts punctuation, as parsing could take gigabytes."""

    def signs(text: str) -> int:
        return sum(map(text.count, ".=[{"))

    return signs(text) > limits.KEYS and signs(re.sub(_STRING_OR_COMMENT, "", text)) > limits.KEYS


def fits(raw: bytes) -> bool:
    """Return whether a file with these bytes is small enough to be read back."""
    return len(raw) <= limits.FILE_BYTES and not _has_too_many_keys(raw.decode(errors="replace"))


def _check_limits(node: TomlTable | list[Stored], depth: int) -> None:
    """Refuse a table or a list that is nested too deeply, or that holds too long a key or too large a number."""
    if depth > limits.NESTING:
        raise Unreadable(_TOO_DEEP)
    if isinstance(node, dict) and any(len(key) > limits.NOTE for key in node):
        raise Unreadable(f"It has a key of more than {limits.NOTE} characters, which is the limit.")
    for item in node.values() if isinstance(node, dict) else node:
        if isinstance(item, (dict, list)):
            _check_limits(item, depth + 1)
        elif isinstance(item, int) and item.bit_length() > 64:
            raise Unreadable(_HUGE_NUMBER)


def _explain_syntax_error(text: str, error: tomllib.TOMLDecodeError) -> str:
    """Return tomllib's error with the faulty line, and with advice if the cause is a common one."""
    shown = printable(str(error)[:200])
    position = re.search(_LINE_AND_COLUMN, str(error))
    if not position:
        return f"It stops in the middle, as if it were cut off: {shown}."
    *above, line = text.split("\n")[: int(position[1])]
    invalid = f"It is not valid TOML: {shown}, in {cited(line.strip())}."
    if _is_toml(line) and _is_toml("\n".join(above)):
        advice = "A key belongs to the last [heading] above it: move it, or join the two."
        return f"{invalid} The table has that key already. {advice}"
    if re.search("[“”‘’]", line):
        return f"{invalid} Use straight quotes, not curly ones."
    if "\0" in line:
        return f"Line {position[1]} is not UTF-8 text. Save the file as UTF-8."
    return invalid


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _check_format(data: TomlTable) -> None:
    stored = value_of(data, "format")
    with errors_at("format"):
        version = 1 if stored is None else Number(1).load(stored)
    if version > FORMAT:
        raise NewerFormat(
            f"It has format {version}, from a newer Table Companion; this one reads up to {FORMAT}. Update the app."
        )


def _game_of(data: TomlTable, expected: str | None) -> str:
    """Return the game that the file is for, such as "fest". Fall back on `expected` if the file has no `game` key."""
    stored = value_of(data, "game")
    if stored is None and (slip := nearest("game", data, VERY_CLOSE)):
        raise Unreadable(f"There is no key {cited(slip)}. Did you mean 'game'?")
    game = stored or expected
    if game is None:
        lines = listed((f'game = "{key}"' for key in GAMES), "or")
        raise Unreadable(f"It does not say which game it is for. Add {lines}.")
    by_title = {slug(each.title): key for key, each in GAMES.items()}
    return by_title.get(slug(str(game))) or pick(str(game), GAMES, "game")


def _kind_of(data: TomlTable) -> FileKind:
    """Return whether the file is a game, box or sheet: from its `kind` key, or else guessed from its other keys."""
    if stored := value_of(data, "kind"):
        return pick(str(stored), KINDS, "kind of file")
    players = data.get(nearest("players", data, VERY_CLOSE) or "players")
    if any(isinstance(entry, dict) for entry in (players if isinstance(players, list) else [players])):
        return "sheet"
    return "box" if players is None and value_of(data, "moves") is None else "game"


def dumps(game: str, kind: FileKind, data: TomlTable, version: int = 1) -> bytes:
    """Serialize a game or box file as TOML, starting with its `format`, `game` and `kind` keys."""
    return dumps_table({"format": version, "game": game, "kind": kind, **data})


def dumps_table(data: TomlTable) -> bytes:
    """Serialize `data` as TOML, between a header comment and an "# end" line that let a reader detect truncation."""
    return f"{OPENING}\n{_tomli_w().dumps(data)}\n{_CLOSING}\n".encode()


def check_fits(path: Path, raw: bytes) -> None:
    """Raise `Unwritable` if a file with these bytes would be too large to read back."""
    if not fits(raw):
        limit = f"{limits.FILE_BYTES // 1_000_000} MB or {limits.KEYS:,} keys"
        raise Unwritable(f"{files.named(path)} would grow past {limit}, which is the limit.")


def write(path: Path, raw: bytes) -> None:
    """Replace a game or box file atomically. The caller must hold the file's lock."""
    check_fits(path, raw)
    with files.writing(path):
        files.replace(path, raw, is_locked=True)


def write_new(path: Path, raw: bytes) -> bool:
    """Create a file and its folder. Return False, and write nothing, if the file exists already."""
    files.make_folder_for(path)
    if os.path.lexists(path):
        return False
    with files.locked(path):
        if os.path.lexists(path):
            return False
        write(path, raw)
        return True
