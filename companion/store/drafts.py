"""A copy of the user's box to edit by hand. Only what was changed in it is carried over to the box."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.schema import dotted
from companion.core.text.user_text import cited
from companion.core.values import Stored
from companion.games import GAMES
from companion.store import boxes, files
from companion.store.box_merge import slugs
from companion.store.home import Home
from companion.store.toml_tables import KeyPath, TomlTable

Rows = dict[KeyPath, Stored]
_STAMP = re.compile(rb"Leave this line in: draft ([0-9a-f]{8})")


class Draft:
    """Beside the draft lies its base, the box as it was when the draft was made. An edited draft is taken up again.

    The draft's last line names its base, since an editor's window may save an older draft over a newer one.
    """

    def __init__(self, home: Home, game: str) -> None:
        self.home, self.game = home, game
        box = home.box(game)
        self.path = box.with_suffix(".draft.toml")
        with files.writing(self.path):
            if self.path.exists() and self.is_edited():
                return
            self.path.parent.mkdir(parents=True, exist_ok=True)
            raw = files.read_bytes(box) if box.exists() else _blank(game)
        stamp = f"{zlib.crc32(raw):08x}"
        with suppress(Unreadable):
            raw = files.decode(raw).encode()
        raw += f"\n# Leave this line in: draft {stamp}\n".encode()
        files.write_out(self._base_of(stamp), raw)
        files.write_out(self.path, raw)

    def _base_of(self, stamp: str) -> Path:
        return self.path.with_suffix(f".{stamp}.base")

    def _bases(self) -> list[Path]:
        """Those of every draft so far, oldest first."""
        return sorted(self.path.parent.glob(self._base_of("*").name), key=lambda base: base.stat().st_mtime)

    @property
    def _base(self) -> Path:
        """The base that the draft names, or the latest if it has lost that line. The file may not exist."""
        if found := _STAMP.search(files.read_bytes(self.path).replace(b"\0", b"")):
            return self._base_of(found[1].decode())
        bases = self._bases()
        return bases[-1] if bases else self._base_of("none")

    def is_edited(self) -> bool:
        return not self._base.exists() or files.read_bytes(self.path) != files.read_bytes(self._base)

    def discard(self) -> None:
        with suppress(OSError):
            for path in (self.path, *self._bases()):
                path.unlink(missing_ok=True)

    def keep(self) -> Box | None:
        """Saves the draft's changes and discards it. Returns the new box, or None if that is the same as before."""
        edited = boxes.read_box(self.path, self.game)
        try:
            base = boxes.box_of(files.read(self._base, "box", game=self.game), self._base)
        except Unreadable:
            base = Box(GAMES[self.game].schema())
        with files.locked(self.home.box(self.game)):
            now = boxes.users_box_if_whole(self.home, self.game)
            merged = edited if now is None else self._merged(base, edited, now)
            if merged != now:
                boxes.supersede(self.home, merged)
        self.discard()
        return None if merged == now else merged

    def _merged(self, base: Box, edited: Box, now: Box) -> Box:
        """A row that was changed on both sides stops the save once. After that warning, the draft's value holds."""
        ours = _changes(base, edited)
        changed_meanwhile = {slugs(at) for at in _changes(base, now)}
        in_draft, in_box = _by_slug(edited), _by_slug(now)
        clashes: Rows = {}
        for at in ours:
            row = slugs(at)
            if row in changed_meanwhile and in_box.get(row) != in_draft.get(row):
                clashes[at] = in_box.get(row)
        if not clashes:
            return now.with_stored(ours)
        files.write_out(self._base, boxes.dumps(base.with_stored(clashes)))
        lines = [
            f"{dotted(at)} became {_say(value)} while the editor was open, and the draft has {_say(ours[at])}."
            for at, value in clashes.items()
        ]
        raise Unreadable("\n".join([*lines, "What the draft has next time will be kept."]))


def _say(value: object) -> str:
    return "nothing" if value is None else cited(value)


def _rows(data: TomlTable, at: KeyPath = ()) -> Iterator[tuple[KeyPath, Stored]]:
    """Every value as a file holds it, under keys that the box does not know too."""
    for key, value in data.items():
        if isinstance(value, dict):
            yield from _rows(value, (*at, key))
        else:
            yield (*at, key), value


def _by_slug(box: Box) -> Rows:
    return {slugs(at): value for at, value in _rows(box.data)}


def _changes(before: Box, after: Box) -> Rows:
    """The rows that went, as None, and then those that came or changed."""
    old, new = dict(_rows(before.data)), dict(_rows(after.data))
    gone: Rows = {at: None for at in old if at not in new}
    return gone | {at: value for at, value in new.items() if old.get(at) != value}


def _blank(game: str) -> bytes:
    """An empty box, with each question as a comment."""
    lines = [f'game = "{game}"', ""]
    for row in GAMES[game].schema().rows:
        key = ".".join(row.path).replace("*", "NAME")
        lines.append(f"# {key} =   # {row.title}. {row.where}".strip())
    return "".join(f"{line}\n" for line in lines).encode()
