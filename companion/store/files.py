"""Reading and writing the companion's TOML files: any encoding, clear errors, a lock, and no half-written file."""

import codecs
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from companion.core import limits
from companion.core.errors import Unreadable, Unwritable
from companion.core.text.matching import find, nearest, pick, slug
from companion.core.text.user_text import cited, printable
from companion.core.toml_keys import place
from companion.core.values import Number
from companion.store import disk
from companion.store.strays import lift_top_keys
from companion.store.toml_tables import value_of

FORMAT = 1
GAMES = {"fest": "Fest Season", "hair": "Hair Band"}
KINDS = ("game", "box", "sheet")
_OPENING = "# Saved by Table Companion. A whole file closes with the line: # end"
_CLOSING = "# end"
_LOCK_SECONDS = 10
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
    game: str
    kind: str
    data: dict[str, Any]


def named(path: Path) -> str:
    return printable(str(path))


def read_bytes(path: Path) -> bytes:
    try:
        raw = disk.read(path, limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Unreadable(f"{named(path)} cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    if len(raw) > limits.FILE_BYTES:
        raise Unreadable(f"{named(path)} is larger than {limits.FILE_BYTES // 1_000_000} MB, which is the limit.")
    return raw


def changed_at(path: Path) -> datetime | None:
    try:
        return datetime.fromtimestamp(int(path.stat().st_mtime)).astimezone()
    except (OSError, ValueError, OverflowError):
        return None


def decode(raw: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte order mark, and with any line ending."""
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), None)
    if encoding is None and len(raw) > 1 and (raw[0] == 0) != (raw[1] == 0):
        encoding = "utf-16-le" if raw[0] else "utf-16-be"
    try:
        text = raw.decode(encoding or "utf-8-sig")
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


def _toml(text: str) -> dict[str, Any]:
    too_deep = Unreadable(f"It is nested more than {limits.NESTING} levels deep, which is the limit.")
    if _DEEP_KEY.search(_TEXT_OR_COMMENT.sub("a", text)):
        raise too_deep
    if _has_too_many_keys(text):
        raise Unreadable(f"It has more than {limits.KEYS:,} keys, tables and lists, which is the limit.")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Unreadable(_syntax_error(text, str(error))) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise Unreadable(f"It holds a number far past the limit of {limits.NUMBER:,}.") from None
    level: list[Any] = [data]
    for _ in range(limits.NESTING):
        if any(len(key) > limits.NOTE for node in level if isinstance(node, dict) for key in node):
            raise Unreadable(f"It has a key of more than {limits.NOTE} characters, which is the limit.")
        below = [item for node in level for item in (node.values() if isinstance(node, dict) else node)]
        if any(type(item) is int and item.bit_length() > 64 for item in below):
            raise Unreadable(f"It holds a number far past the limit of {limits.NUMBER:,}.")
        level = [item for item in below if isinstance(item, dict | list)]
    if level:
        raise too_deep
    return data


def _syntax_error(text: str, message: str) -> str:
    found = re.search(r"line (\d+)", message)
    if not found:
        return f"It stops in the middle, as if it were cut off: {printable(message[:200])}."
    line = text.split("\n")[int(found[1]) - 1]
    hint = " Use straight quotes, not curly ones." if re.search("[“”‘’]", line) else ""
    if message.startswith("Cannot overwrite"):
        hint = (
            " The table has that key already. A key belongs to the last [heading] above it: move it, or join the two."
        )
    return f"It is not valid TOML: {printable(message[:200])}, in {cited(line.strip())}.{hint}"


def parse(raw: bytes, path: Path, *kinds: str, game: str | None = None) -> Document:
    """A file's keys, once it is known to be of one of these kinds, for this game, in a format that can be read."""
    with place(named(path)):
        text = _as_typed(decode(raw))
        if text.lstrip().startswith(_OPENING) and not _CLOSED.search(text):
            raise Unreadable(
                f"It is cut off: its closing line, {cited(_CLOSING)}, is missing. If the rest is whole, add that line."
            )
        if not (data := _toml(text)):
            raise Unreadable("It is empty.")
        lift_top_keys(data, is_box=kinds == ("box",) or slug(str(data.get("kind"))) == "box")
        document = _identified(data, game)
        if (kinds and document.kind not in kinds) or game not in (None, document.game):
            wanted = f"{GAMES[game]} " if game else ""
            raise Unreadable(f"It is a {GAMES[document.game]} {document.kind}, not a {wanted}{' or '.join(kinds)}.")
        return document


def read(path: Path, *kinds: str, game: str | None = None) -> Document:
    return parse(read_bytes(path), path, *kinds, game=game)


def _identified(data: dict[str, Any], expected: str | None) -> Document:
    with place("format"):
        version = Number(1).load(value_of(data, "format") if value_of(data, "format") is not None else FORMAT)
    if version > FORMAT:
        raise Newer(
            f"It has format {version}, from a newer Table Companion; this one reads format {FORMAT}. Update the app."
        )
    if value_of(data, "game") is None and (slip := nearest("game", data, 0.75)):
        raise Unreadable(f"There is no key {cited(slip)}. Did you mean 'game'?")
    if (game := value_of(data, "game") or expected) is None:
        raise Unreadable('It does not say which game it is for. Add game = "fest" or game = "hair".')
    titles = {title: key for key, title in GAMES.items()}
    game = titles.get(find(str(game), titles) or "") or pick(str(game), GAMES, "game")
    players = data.get(nearest("players", data, 0.75) or "players")
    is_sheet = isinstance(players, dict) or (
        isinstance(players, list) and any(isinstance(each, dict) for each in players)
    )
    guess = "sheet" if is_sheet else "box" if players is None and value_of(data, "moves") is None else "game"
    return Document(game, pick(str(value_of(data, "kind") or guess), KINDS, "kind of file"), data)


def dumps(game: str, kind: str, data: Mapping[str, Any]) -> bytes:
    import tomli_w

    return f"{_OPENING}\n{tomli_w.dumps({'format': FORMAT, 'game': game, 'kind': kind, **data})}\n{_CLOSING}\n".encode()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns any failure of the disk into an error that says what happened."""
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Unwritable(f"{named(path)} cannot be saved: {cause}. Nothing in it has changed.") from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps every other companion from changing the file. The system frees the lock if this process dies."""
    from filelock import FileLock, Timeout

    with writing(path):
        target = disk.real(path)
        lock = FileLock(target.with_name(f".{target.name}.lock"))
        try:
            lock.acquire(timeout=_LOCK_SECONDS, poll_interval=0.01)
        except Timeout:
            raise Unwritable(f"{named(path)} is being held by another program. Try again.") from None
    try:
        yield
    finally:
        lock.release()


def write(path: Path, raw: bytes) -> None:
    """Replaces a game or a box, whole or not at all. Call it under the lock."""
    if not fits(raw):
        limit = f"{limits.FILE_BYTES // 1_000_000} MB or {limits.KEYS:,} keys"
        raise Unwritable(f"{named(path)} would grow past {limit}, which is the limit.")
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
    return Unwritable(f"{named(path)} exists already, and is never overwritten. Choose another name.")


def check_replaceable(path: Path, raw: bytes) -> None:
    """Refuses to let an export take the place of a game, a sheet, or a file of ours that cannot be read now."""
    with writing(path):
        if not path.is_file() or not path.stat().st_size:
            return
        is_ours = path.suffix.lower() == ".toml" or disk.read(path, len(_OPENING)) == _OPENING.encode()
    try:
        old = read(path)
    except Unreadable:
        if is_ours:
            raise Unwritable(
                f"{named(path)} may be a saved game, and is not overwritten. Choose another name."
            ) from None
        return
    if old.kind != "box" or not raw.startswith(_OPENING.encode()) or parse(raw, path).game != old.game:
        raise Unwritable(f"{named(path)} is a saved {old.kind}, and is not overwritten. Choose another name.")


def write_new(path: Path, raw: bytes) -> bool:
    """False, with nothing written, if there is such a file already."""
    if os.path.lexists(path):
        return False
    with locked(path):
        if os.path.lexists(path):
            return False
        write(path, raw)
        return True
