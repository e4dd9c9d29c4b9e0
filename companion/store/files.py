"""Reading and writing the companion's TOML files: any encoding, clear errors, a lock, and no half-written file."""

import codecs
import errno
import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from companion.core import limits
from companion.core.errors import Unreadable, Unwritable
from companion.core.text.matching import VERY_CLOSE, nearest, pick, slug
from companion.core.text.user_text import cited, printable
from companion.core.toml_keys import place
from companion.core.values import Number, Stored
from companion.games import GAMES
from companion.store import disk
from companion.store.toml_tables import TomlTable, lift_top_keys, value_of

FORMAT = 3
"""The latest. A file says the earliest that can hold it, so that older releases go on reading what they can."""
FileKind = Literal["game", "box", "sheet"]
KINDS: tuple[FileKind, ...] = ("game", "box", "sheet")
OPENING = "# Saved by Table Companion. A whole file closes with the line: # end"
_CLOSING = "# end"
_NO_LOCKS = (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)
"""What a network drive with no locks answers. It is written without one."""
_LOCK_SECONDS = 10
_BRIEF_LOCK_SECONDS = 0.1
_is_in_a_hurry = ContextVar("is_in_a_hurry", default=False)
_TOO_DEEP = f"It is nested more than {limits.NESTING} levels deep, which is the limit."
_HUGE_NUMBER = f"It holds a number far past the limit of {limits.NUMBER:,}."
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]++){{{limits.NESTING}}}")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200b\u202f\u3000\ufeff]")
_FENCED = re.compile(r"\s*+```\w*+[ \t]*+(\n.*\n)```\s*+", re.DOTALL)
_CLOSED = re.compile(r"^[^\S\n]*+#[^\S\n]*+end[^\S\n]*+$", re.MULTILINE)


class Newer(Unreadable):
    """A file from a later release."""


class Document(NamedTuple):
    """A file's keys, and what they say that it is."""

    game: str
    kind: FileKind
    data: TomlTable


def named(path: Path) -> str:
    """The path as a message shows it."""
    return printable(str(path))


def _cause(error: OSError | ValueError) -> str:
    return str(getattr(error, "strerror", None) or error)


def read_bytes(path: Path) -> bytes:
    try:
        raw = disk.read(path, limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Unreadable(f"{named(path)} cannot be read: {_cause(error)}.") from None
    if len(raw) > limits.FILE_BYTES:
        raise Unreadable(f"{named(path)} is larger than {limits.FILE_BYTES // 1_000_000} MB, which is the limit.")
    return raw


def changed_at(path: Path) -> datetime | None:
    try:
        return datetime.fromtimestamp(int(path.stat().st_mtime)).astimezone()
    except (OSError, ValueError, OverflowError):
        return None


def _encoding(raw: bytes) -> str:
    """By the byte order mark. Without one, UTF-16 shows in the zero that is half of its first letter."""
    for mark, name in _MARKS:
        if raw.startswith(mark):
            return name
    if len(raw) > 1 and raw[:2].count(0) == 1:
        return "utf-16-le" if raw[0] else "utf-16-be"
    return "utf-8-sig"


def decode(raw: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte order mark, and with any line ending."""
    if raw.startswith(b"PK\x03\x04"):
        raise Unreadable("It is a zip file. If it is a backup, restore it.")
    try:
        text = raw.decode(_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"Line {line} is not UTF-8 or UTF-16 text. Save the file as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _as_typed(text: str) -> str:
    """Without what pasting brings along: a Markdown fence, and no-break spaces outside quotes. Lines keep their numbers."""
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    if _ODD_SPACE.search(text):
        either = re.compile(f"({_TEXT_OR_COMMENT.pattern})|{_ODD_SPACE.pattern}", re.DOTALL)
        text = either.sub(lambda found: found[1] or " ", text)
    return text


def _has_too_many_keys(text: str) -> bool:
    """Counts keys, tables and lists by their signs, since parsing a great many of them would take gigabytes."""

    def signs(text: str) -> int:
        return sum(map(text.count, ".=[{"))

    return signs(text) > limits.KEYS and signs(_TEXT_OR_COMMENT.sub("", text)) > limits.KEYS


def fits(raw: bytes) -> bool:
    """Whether a file of this size can be read back."""
    return len(raw) <= limits.FILE_BYTES and not _has_too_many_keys(raw.decode(errors="replace"))


def _toml(text: str) -> TomlTable:
    if _DEEP_KEY.search(_TEXT_OR_COMMENT.sub("a", text)):
        raise Unreadable(_TOO_DEEP)
    if _has_too_many_keys(text):
        raise Unreadable(f"It has more than {limits.KEYS:,} keys, tables and lists, which is the limit.")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Unreadable(_explain_syntax_error(text, str(error))) from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except ValueError:
        raise Unreadable(_HUGE_NUMBER) from None
    _check_limits(data, depth=1)
    return data


def _check_limits(node: TomlTable | list[Stored], depth: int) -> None:
    """Refuses a table or a list that lies too deep, or that has too long a key or too large a number anywhere in it."""
    if depth > limits.NESTING:
        raise Unreadable(_TOO_DEEP)
    if isinstance(node, dict) and any(len(key) > limits.NOTE for key in node):
        raise Unreadable(f"It has a key of more than {limits.NOTE} characters, which is the limit.")
    items = node.values() if isinstance(node, dict) else node
    for item in items:
        if isinstance(item, (dict, list)):
            _check_limits(item, depth + 1)
        elif isinstance(item, int) and item.bit_length() > 64:
            raise Unreadable(_HUGE_NUMBER)


def _explain_syntax_error(text: str, message: str) -> str:
    """Quotes the line that tomllib's message is about. Only that message says which line it is, and what is wrong."""
    shown = printable(message[:200])
    found = re.search(r"line (\d+)", message)
    if not found:
        return f"It stops in the middle, as if it were cut off: {shown}."
    line = text.split("\n")[int(found[1]) - 1]
    error = f"It is not valid TOML: {shown}, in {cited(line.strip())}."
    if message.startswith("Cannot overwrite"):
        advice = "A key belongs to the last [heading] above it: move it, or join the two."
        return f"{error} The table has that key already. {advice}"
    if re.search("[“”‘’]", line):
        return f"{error} Use straight quotes, not curly ones."
    return error


def _whole_toml(raw: bytes) -> TomlTable:
    text = _as_typed(decode(raw))
    if text.lstrip().startswith(OPENING) and not _CLOSED.search(text):
        raise Unreadable(
            f"It is cut off: its closing line, {cited(_CLOSING)}, is missing. If the rest is whole, add that line."
        )
    return _toml(text)


def keys_of(raw: bytes) -> TomlTable:
    """For a file that belongs to neither game."""
    data = _whole_toml(raw)
    _check_format(data)
    return data


def parse(raw: bytes, path: Path, *kinds: FileKind, game: str | None = None) -> Document:
    """A file's keys, once it is known to be of one of these kinds, for this game, in a format that can be read."""
    with place(named(path)):
        data = _whole_toml(raw)
        if not data:
            raise Unreadable("It is empty.")
        is_box = kinds == ("box",) or slug(str(data.get("kind"))) == "box"
        lift_top_keys(data, is_box=is_box)
        _check_format(data)
        document = Document(_game_of(data, game), _kind_of(data), data)
        if document.kind not in (kinds or KINDS) or game not in (None, document.game):
            wanted = f"{GAMES[game].title} " if game else ""
            raise Unreadable(
                f"It is a {GAMES[document.game].title} {document.kind}, not a {wanted}{' or '.join(kinds)}."
            )
        return document


def read(path: Path, *kinds: FileKind, game: str | None = None) -> Document:
    return parse(read_bytes(path), path, *kinds, game=game)


def _check_format(data: TomlTable) -> None:
    stored = value_of(data, "format")
    with place("format"):
        version = 1 if stored is None else Number(1).load(stored)
    if version > FORMAT:
        raise Newer(
            f"It has format {version}, from a newer Table Companion; this one reads up to {FORMAT}. Update the app."
        )


def _game_of(data: TomlTable, expected: str | None) -> str:
    """The game that the file names, by its key or its title; or else the one that is expected."""
    stored = value_of(data, "game")
    if stored is None and (slip := nearest("game", data, VERY_CLOSE)):
        raise Unreadable(f"There is no key {cited(slip)}. Did you mean 'game'?")
    game = stored or expected
    if game is None:
        raise Unreadable('It does not say which game it is for. Add game = "fest" or game = "hair".')
    for key, each in GAMES.items():
        if slug(str(game)) == slug(each.title):
            return key
    return pick(str(game), GAMES, "game")


def _kind_of(data: TomlTable) -> FileKind:
    """The kind that the file names, or else the one that its keys show."""
    if stored := value_of(data, "kind"):
        return pick(str(stored), KINDS, "kind of file")
    players = data.get(nearest("players", data, VERY_CLOSE) or "players")
    entries = players if isinstance(players, list) else [players]
    if any(isinstance(entry, dict) for entry in entries):
        return "sheet"
    if players is None and value_of(data, "moves") is None:
        return "box"
    return "game"


def dumps(game: str, kind: FileKind, data: TomlTable, version: int = 1) -> bytes:
    return framed({"format": version, "game": game, "kind": kind, **data})


def framed(data: TomlTable) -> bytes:
    """As TOML, between the two lines by which a file is known to be whole."""
    import tomli_w

    return f"{OPENING}\n{tomli_w.dumps(data)}\n{_CLOSING}\n".encode()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns any failure of the disk into an error that says what happened."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise Unwritable(f"{named(path)} cannot be saved: {_cause(error)}. Nothing in it has changed.") from None


def make_folder_for(path: Path) -> None:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)


@contextmanager
def short_lock_timeout() -> Iterator[None]:
    """Within this, a lock that another program holds is waited for only a moment."""
    token = _is_in_a_hurry.set(True)
    try:
        yield
    finally:
        _is_in_a_hurry.reset(token)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps every other companion from changing the file. The system frees the lock if this process dies."""
    from filelock import FileLock, Timeout

    with writing(path):
        target = disk.real(path)
        lock = FileLock(target.with_name(f".{target.name}.lock"))
        try:
            lock.acquire(timeout=_BRIEF_LOCK_SECONDS if _is_in_a_hurry.get() else _LOCK_SECONDS, poll_interval=0.01)
        except Timeout:
            raise Unwritable(f"{named(path)} is being held by another program. Try again.") from None
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
    try:
        yield
    finally:
        lock.release()


def check_fits(path: Path, raw: bytes) -> None:
    """Raise `Unwritable` if a file with these contents would be too large to read back."""
    if not fits(raw):
        limit = f"{limits.FILE_BYTES // 1_000_000} MB or {limits.KEYS:,} keys"
        raise Unwritable(f"{named(path)} would grow past {limit}, which is the limit.")


def write(path: Path, raw: bytes) -> None:
    """Replaces a game or a box, whole or not at all. Call it under the lock."""
    check_fits(path, raw)
    with writing(path):
        disk.replace(path, raw, is_locked=True)


def write_out(path: Path, raw: bytes) -> None:
    """Replaces any other file, of any size, whole or not at all. A pipe or a device is simply written to."""
    with writing(path):
        if not disk.is_stream(path):
            disk.replace(path, raw)
            return
        try:
            with path.open("ab") as stream:
                stream.write(raw)
        except OSError as error:
            if not disk.is_closed_pipe(error):
                raise


def taken(path: Path) -> Unwritable:
    """The error for a new file whose path is not free."""
    return Unwritable(f"{named(path)} exists already, and is never overwritten. Choose another name.")


def write_new(path: Path, raw: bytes) -> bool:
    """False, with nothing written, if there is such a file already."""
    if os.path.lexists(path):
        return False
    with locked(path):
        if os.path.lexists(path):
            return False
        write(path, raw)
        return True
