"""A box as it is given away: without the name of anyone who has played here."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.core.box import Box, ready_cards
from companion.core.errors import Unreadable, Unwritable
from companion.core.schema import NAMED
from companion.core.schema import Path as RowPath
from companion.core.text.matching import find, slug
from companion.core.text.quoting import QUOTED, tokens, unquote
from companion.core.values import Stored
from companion.store import boxes, files, undo_records
from companion.store.box_merge import Entries, Merge, Values, merge, taking
from companion.store.boxes import guests
from companion.store.home import Home
from companion.store.people import read_people
from companion.store.recent import saved_games
from companion.store.record import Record

_NOTE = re.compile(rf"(\bnote[:=])({QUOTED}|[^\s+/,]+)")
_GEAR = re.compile(rf"\bgear:({QUOTED}|[^\s+/,]+)")
_PLAIN_NOTE = '"see the cardboard"'
_LETTER = "[a-z\u00c0-\u052f]"
"""Of the scripts that put spaces between words."""


class Shared(NamedTuple):
    box: Box
    left_out: list[RowPath]
    """The entries that are called after a player, or cannot do without the name."""
    reworded: list[RowPath]
    """The entries whose reminder named a player, and now says to see the cardboard."""


def players_of(record: Record) -> Iterator[str]:
    """Also those whom the game has had, by its steps of undo and redo."""
    yield from record.setup.players
    for steps in (record.tables["undo"], record.tables["redo"]):
        with suppress(TypeError, LookupError, AttributeError):  # damaged steps name nobody
            for swap in (swap for step in steps for swap in step.get("swaps", ())):
                if tuple(swap["path"]) in (("rename", "player"), ("setup", "players")):
                    yield from _texts([swap.get("old", ""), swap.get("new", "")])


def known_names(home: Home) -> set[str]:
    """Everyone in a saved or a deleted game, among the people, or in a game elsewhere that has added to a box."""
    games = (*saved_games(home), *saved_games(home.trash))
    names = {name for saved in games if saved.record for name in players_of(saved.record)}
    with suppress(Unreadable):
        names.update(name for person in read_people(home).values() for name in (person.name, *person.also))
    return names | guests(home)


class _Names:
    """Finds a name as a word of its own, in any letter case. A lone Latin letter or a number is nobody's name."""

    def __init__(self, names: Iterable[str]) -> None:
        words = {word for word in map(slug, names) if not re.fullmatch(r"[a-z]?|[\d-]+", word)}
        self._pattern = re.compile(rf"(?<!{_LETTER})(?:{'|'.join(map(re.escape, words)) or '(?!)'})s?(?!{_LETTER})")

    def are_in(self, texts: Iterable[str]) -> bool:
        return any(self._pattern.search("-".join(map(slug, text.split()))) for text in texts)

    def out_of_notes(self, value: Stored) -> Stored:
        def plain(note: re.Match[str]) -> str:
            return note[1] + _PLAIN_NOTE if self.are_in([unquote(note[2])]) else note[0]

        if isinstance(value, list):
            return [self.out_of_notes(item) for item in value]
        return _NOTE.sub(plain, value) if isinstance(value, str) else value


def shared_box(box: Box, names: Iterable[str]) -> Shared:
    """Only what people word themselves is searched, so a player called Rock or Hype costs the box no printed row."""
    players, entries = _Names(names), Entries(box)
    changes: Values = {}
    left_out, reworded = [], []
    for head in entries.heads:
        values = entries.at(head)
        plain = {path: players.out_of_notes(value) if path in box.rows else value for path, value in values.items()}
        if players.are_in(text for path, value in plain.items() for text in _own_words(box, path, value)):
            changes |= dict.fromkeys(values)
            left_out.append(head)
        elif plain != values:
            changes |= plain
            reworded.append(head)
    changes |= {path: None for path in _empty_tables(box.data) if players.are_in(path)}
    return Shared(box.with_stored(changes), left_out, reworded)


def _own_words(box: Box, path: RowPath, value: Stored) -> Iterator[str]:
    """Whatever in a row, or under an unknown key, is neither the companion's word nor the rulebook's."""
    if path not in box.rows:
        yield from (*path, *_texts(value))
        return
    if path[0] == NAMED.path[0]:
        yield from path[1:]
        yield from (unquote(word.partition("=")[2]) for word in tokens(_NOTE.sub("", value)))
        return
    is_on_a_named_card = any(row.path[:2] == (path[0], "*") for row in box.schema.rows)
    if is_on_a_named_card and not find(path[1], ready_cards(box.schema).names(path[0])):
        yield path[1]
    yield from (unquote(gear) for text in _texts(value) for gear in _GEAR.findall(text))


def _texts(value: Stored) -> Iterator[str]:
    """The keys and texts anywhere in a value."""
    if isinstance(value, dict):
        yield from _texts([*value, *value.values()])
    elif isinstance(value, list | tuple):
        yield from (text for item in value for text in _texts(item))
    elif isinstance(value, str):
        yield value


def _empty_tables(table: dict[str, Stored], at: RowPath = ()) -> Iterator[RowPath]:
    """Such as a card's heading with no row under it."""
    for key, value in table.items():
        if value == {}:
            yield (*at, key)
        elif isinstance(value, dict):
            yield from _empty_tables(value, (*at, key))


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
        edit = undo_records.Edit(undo_records.name_in(home, path), undo_records.bytes_at(path), boxes.dumps(merged.box))
        entry = undo_records.record(home, undo_records.Logged("box", what, {}, [edit]))
        try:
            return merged, boxes.supersede(home, merged.box)
        except Unwritable:
            undo_records.forget(entry)
            raise
