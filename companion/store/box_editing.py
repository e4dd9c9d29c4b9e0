"""Gives the user a copy of their box to edit by hand, and saves only what they changed in it."""

import re
import zlib
from contextlib import suppress
from pathlib import Path

from companion.core.box import Box, slugs
from companion.core.errors import Unreadable
from companion.core.schema import dotted
from companion.core.text.user_text import cited
from companion.games import GAMES
from companion.store import boxes, files, toml_files
from companion.store.box_merge import Values, stored_values
from companion.store.home import Home

_STAMP = re.compile(rb"Leave this line in: draft ([0-9a-f]{8})")


class BoxDraft:
    """A temporary copy of the user's box file, to edit in a text editor.

    A snapshot of the box, the "base", is saved beside the draft, to tell later what was edited. A draft with unsaved
    edits is reused. Its last line names its base, since an editor may still hold an older draft.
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
        """Return the base files of all drafts so far, oldest first."""
        return sorted(self.path.parent.glob(self._base_of("*").name), key=lambda base: base.stat().st_mtime)

    @property
    def _base(self) -> Path:
        """The path of the snapshot that the draft started from, or of the newest if it names none. It may not exist."""
        if found := _STAMP.search(files.read_bytes(self.path)):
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
        """Apply the draft's changes to the box and delete the draft. Return the new box, or None if nothing changed."""
        edited = boxes.read_box(self.path, self.game)
        try:
            base = boxes.box_of(toml_files.read(self._base, "box", game=self.game), self._base)
        except Unreadable:
            base = Box(GAMES[self.game].schema())
        with files.locked(self.home.box(self.game)):
            now = boxes.users_box_if_readable(self.home, self.game)
            merged = edited if now is None else self._merged(base, edited, now)
            if merged != now:
                boxes.save_keeping_copy(self.home, merged)
        self.discard()
        return None if merged == now else merged

    def _merged(self, base: Box, edited: Box, now: Box) -> Box:
        """Apply the user's edits, from `base` to `edited`, to the current box `now`.

        Raise `Unreadable` if a row was also changed in `now`. On the next try the draft's value wins.
        """
        ours = _changes(base, edited)
        changed_meanwhile = {slugs(at) for at in _changes(base, now)}
        in_draft, in_box = _by_slug(edited), _by_slug(now)
        clashes: Values = {}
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


def _by_slug(box: Box) -> Values:
    return {slugs(at): value for at, value in stored_values(box).items()}


def _changes(before: Box, after: Box) -> Values:
    """Return the rows that differ between two boxes, with None for a removed row."""
    old, new = stored_values(before), stored_values(after)
    gone: Values = {at: None for at in old if at not in new}
    return gone | {at: value for at, value in new.items() if old.get(at) != value}


def _blank(game: str) -> bytes:
    """Return an empty box file that lists each row as a comment."""
    lines = [f'game = "{game}"', ""]
    for row in GAMES[game].schema().rows:
        key = ".".join(row.path).replace("*", "NAME")
        lines.append(f"# {key} =   # {row.title}. {row.where}".strip())
    return "".join(f"{line}\n" for line in lines).encode()
