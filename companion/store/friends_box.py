"""Adds a friend's box to the user's, as a change that can be undone."""

from collections.abc import Sequence
from pathlib import Path

from companion.core.box import Box
from companion.core.errors import Unwritable
from companion.core.schema import Path as RowPath
from companion.store import boxes, files, undo_log
from companion.store.box_merge import Merge, merge, taking
from companion.store.home import Home


def merged_with(home: Home, theirs: Box, taken: Sequence[RowPath] = ()) -> Merge:
    """What `add_box` would do. The disagreements that are `taken` are settled their way."""
    first = merge(boxes.users_box(home, theirs.schema.game), theirs)
    if not taken:
        return first
    box = first.box
    for head in taken:
        box = taking(box, theirs, head)
    rest = merge(box, theirs)  # with one length for a track, say, its other columns fit too
    return rest._replace(mine=first.mine, added=list(dict.fromkeys([*first.added, *taken, *rest.added])))


def add_box(home: Home, theirs: Box, what: str, taken: Sequence[RowPath] = ()) -> tuple[Merge, Path | None]:
    """Also returns where the box before is kept, if there was one and it has changed."""
    path = home.box(theirs.schema.game)
    files.make_folder_for(path)
    with files.locked(path):
        merged = merged_with(home, theirs, taken)
        if merged.box == merged.mine:
            return merged, None
        edit = undo_log.Edit(undo_log.name_in(home, path), undo_log.bytes_at(path), boxes.dumps(merged.box))
        entry = undo_log.record(home, undo_log.Logged("box", what, {}, [edit]))
        try:
            return merged, boxes.supersede(home, merged.box)
        except Unwritable:
            undo_log.forget(entry)
            raise
