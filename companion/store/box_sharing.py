"""Removes the players' names from a box that is to be shared, and adds a friend's box to the user's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.core.box import Box, ready_cards
from companion.core.errors import Unreadable
from companion.core.progress import tracked
from companion.core.schema import NAMED, RowPath
from companion.core.text.matching import find, slug
from companion.core.text.quoting import QUOTED, tokens, unquote
from companion.core.values import Stored
from companion.store import boxes, files, undo_imports
from companion.store.box_merge import BoxMerge, Entries, Values, merge, with_theirs
from companion.store.game_record import Record, record_in
from companion.store.home import Home
from companion.store.journal import bytes_at, copy_draft, name_in
from companion.store.people import read_people
from companion.store.toml_tables import tables_in
from companion.store.undo_imports import Edit, UndoRecord

_DETAIL = rf"({QUOTED}|[^\s+/,]+)"
_NOTE = re.compile(rf"(\bnote[:=]){_DETAIL}")
_PLAIN_NOTE = '"see the cardboard"'
_LETTER = "[a-z\u00c0-\u052f]"
"""Matches a letter of the scripts that put spaces between words."""


def merge_with_users_box(home: Home, theirs: Box) -> BoxMerge:
    """Return what adding a friend's box to the user's would give. Nothing is saved."""
    return merge(boxes.users_box(home, theirs.schema.game), theirs)


def taking_theirs(merged: BoxMerge, keys: Sequence[RowPath]) -> BoxMerge:
    """Return the merge with the conflicts at `keys` resolved by taking the other box's values."""
    if not keys:
        return merged
    again = merge(
        with_theirs(merged.box, merged.theirs, keys), merged.theirs.box
    )  # a track's other columns may fit now
    return again._replace(mine=merged.mine, added=list(dict.fromkeys([*merged.added, *keys, *again.added])))


def save_merge(home: Home, theirs: Box, what: str, taken: Sequence[RowPath] = ()) -> tuple[BoxMerge, Path | None]:
    """Merge a friend's box into the user's and save it, with an undo record that `what` describes.

    The friend's values win the conflicts at `taken`. Return the merge, and the path of a `.bak` copy of the old box, or
    None if there was no box or nothing changed.
    """
    game = theirs.schema.game
    path = home.box(game)
    old = bytes_at(path)
    merged = taking_theirs(merge(boxes.parse_box(old, path, game), theirs), taken)
    if not merged.changes_box:
        return merged, None
    bak = None if old is None else boxes.free_bak_path(path)
    record = UndoRecord("box", what, {}, [Edit(name_in(home, path), old, boxes.dumps(merged.box))])
    undo_imports.commit(home, record, [copy_draft(path, bak)] if bak else [])
    return merged, bak


class SharedBox(NamedTuple):
    """A copy of a box with the players' names removed, and the entries that were left out or reworded for that."""

    box: Box
    original: Entries
    left_out: list[RowPath]
    reworded: list[RowPath]
    """The entries with a reminder note that named a player, and was replaced by "see the cardboard"."""


def players_of(record: Record) -> Iterator[str]:
    """Yield the names of a game's players, including former names and players found in its undo and redo history."""
    yield from record.setup.players
    for steps in (record.tables["undo"], record.tables["redo"]):
        with suppress(TypeError, LookupError, AttributeError):  # damaged steps name nobody
            for swap in (swap for step in steps for swap in step.get("swaps", ())):
                if tuple(swap["path"]) in (("rename", "player"), ("setup", "players")):
                    yield from _texts([swap.get("old", ""), swap.get("new", "")])


def known_names(home: Home) -> set[str]:
    """Return every player name on record: from saved and deleted games, the people file and `boxes.guests`."""
    names = boxes.guests(home)
    for path in tracked([*home.saved(), *home.trash.saved()], "Reading games"):
        with suppress(Unreadable):
            if record := record_in(files.read_bytes(path), path):
                names.update(players_of(record))
    with suppress(Unreadable):
        names.update(name for person in read_people(home).values() for name in (person.name, *person.also))
    return names


class _NameFinder:
    """Finds players' names as whole words, in any letter case. A single Latin letter or a number is never a name."""

    def __init__(self, names: Iterable[str]) -> None:
        words = {word for word in map(slug, names) if not re.fullmatch(r"[a-z]?|[\d-]+", word)}
        self._pattern = re.compile(rf"(?<!{_LETTER})(?:{'|'.join(map(re.escape, words)) or '(?!)'})s?(?!{_LETTER})")

    def are_in(self, texts: Iterable[str]) -> bool:
        return any(self._pattern.search("-".join(map(slug, text.split()))) for text in texts)

    def reworded(self, value: Stored) -> Stored:
        """Return a row's value with each reminder that holds a name replaced by "see the cardboard"."""
        if isinstance(value, list):
            return [self.reworded(item) for item in value]
        if not isinstance(value, str):
            return value
        return _NOTE.sub(lambda note: note[1] + _PLAIN_NOTE if self.are_in([unquote(note[2])]) else note[0], value)


def shared_box(box: Box, names: Iterable[str]) -> SharedBox:
    """Remove the players' `names` from a box before it is shared. Only text that users typed is searched."""
    players, entries = _NameFinder(names), Entries(box)
    changes: Values = {}
    left_out, reworded = [], []
    for key in tracked(entries.keys, "Looking for names"):
        values = entries[key]
        plain = {path: players.reworded(value) if path in box.rows else value for path, value in values.items()}
        if players.are_in(text for path, value in plain.items() for text in _user_typed_texts(box, path, value)):
            changes |= dict.fromkeys(values)
            left_out.append(key)
        elif plain != values:
            changes |= plain
            reworded.append(key)
    changes |= {path: None for path, table in tables_in(box.data) if not table and players.are_in(path)}
    return SharedBox(box.with_stored(changes), entries, left_out, reworded)


def _user_typed_texts(box: Box, path: RowPath, value: Stored) -> Iterator[str]:
    """Yield the texts in a row, or under an unknown key, that come from neither the companion nor the rulebook."""
    if path not in box.rows:
        yield from (*path, *_texts(value))
    elif path[0] == NAMED.path[0]:
        yield from path[1:]
        yield from (unquote(word.partition("=")[2]) for word in tokens(_NOTE.sub("", value)))
    else:
        is_on_a_named_card = any(row.path[:2] == (path[0], "*") for row in box.schema.rows)
        if is_on_a_named_card and not find(path[1], ready_cards(box.schema).names(path[0])):
            yield path[1]
        for kind in box.schema.named_gains:
            yield from (unquote(name) for text in _texts(value) for name in re.findall(rf"\b{kind}:{_DETAIL}", text))


def _texts(value: Stored) -> Iterator[str]:
    """Yield the keys and texts anywhere in a value."""
    if isinstance(value, dict):
        yield from _texts([*value, *value.values()])
    elif isinstance(value, list | tuple):
        yield from (text for item in value for text in _texts(item))
    elif isinstance(value, str):
        yield value
