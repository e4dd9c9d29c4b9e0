"""Merges another box into the user's, entry by entry. Where the two disagree, the user's entry stays as it is.

An entry is the unit of a merge: a row with its parts, all rows of a card, or an unknown key.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple, cast

from companion.core import partial_rows
from companion.core.box import Box, slugs
from companion.core.errors import Unreadable
from companion.core.progress import tracked
from companion.core.schema import INVENTED, LAST, NAMED, Doubt, Part, Row, RowPath, Tree, below, dotted
from companion.core.text.matching import fold
from companion.core.text.quoting import tokens
from companion.core.values import Parsed, Stored
from companion.games import GAMES

RULES = "rules"
NOT_PRINTED = (RULES, NAMED.path[0], INVENTED.path[0])
"""The top-level keys of a box that are not printed values: house rules, named tiles and the `invented` flag."""
Values = dict[RowPath, Stored]
"""A box's values in their TOML form, by path. When used as a set of changes, None deletes the value."""


def stored_values(box: Box) -> Values:
    """Flatten a box into its values by path, including those under unknown keys."""
    unknown = set(box.unknown)

    def values_in(table: Mapping[str, Stored], above: RowPath) -> Iterator[tuple[RowPath, Stored]]:
        for key, value in table.items():
            path = (*above, key)
            if not isinstance(value, dict) or (unknown and dotted(path) in unknown):
                yield path, value
            else:
                yield from values_in(value, path)

    return dict(values_in(box.data, ()))


def entry_key(box: Box, path: RowPath) -> RowPath:
    """Return the path of the card or list that the value at `path` is part of, or `path` itself if it stands alone."""
    if path not in box.rows:
        return path
    if part := box.parts.get(path):
        return part.row.path
    if group := box.schema.split_rows.get(path[0]):
        return (group, path[1])
    return path[:-1] if box.schema.card(path[:-1]) else path


class Entries:
    """A box's values, grouped into the units that a merge compares: cards, rows and unknown keys. Looked up by slug."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.keys: list[RowPath] = []
        self.unknown: set[RowPath] = set()
        """The entries that are keys which the companion does not know."""
        self._values: dict[RowPath, Values] = {}
        self.card = cache(partial(CardValues, box))
        """Returns the `CardValues` of the card at a path, with caching."""
        for path, value in stored_values(box).items():
            key = entry_key(box, path)
            values = self._values.setdefault(slugs(key), {})
            if not values:
                self.keys.append(key)
            if path not in box.rows:
                self.unknown.add(key)
            values[path] = value

    def __getitem__(self, key: RowPath) -> Values:
        return self._values.get(slugs(key), {})


class Disagreement(NamedTuple):
    """A card or row of the other box that was not merged, because it conflicts with the user's box."""

    key: RowPath
    rows: tuple[RowPath, ...] = ()
    """The paths of the values that differ within the card or list. Empty if it differs as a whole."""
    doubt: Doubt | None = None
    """The consistency check that the box would fail with this entry added. None if the conflict is of another kind."""


class BoxMerge(NamedTuple):
    """Two boxes, and the result of adding the second to the first."""

    mine: Entries
    theirs: Entries
    box: Box
    added: list[RowPath]
    """The paths of the cards and rows that the merge added, or added values to."""
    disagreements: list[Disagreement]

    @property
    def changes_box(self) -> bool:
        return self.box != self.mine.box


def merge(my_box: Box, their_box: Box, *, takes_rules: bool = False) -> BoxMerge:
    """Add `their_box` to `my_box`. With `takes_rules`, also take their house rules where `my_box` has set none."""
    mine, theirs = Entries(my_box), Entries(their_box)
    box = _with_invented_mark(my_box, their_box)
    disagreements: dict[RowPath, Disagreement] = {}
    new: dict[RowPath, Values] = {}
    to_check: dict[RowPath, Values] = {}
    added = set()
    for key in tracked(theirs.keys, "Comparing the boxes"):
        if key == INVENTED.path:
            continue
        if row := box.schema.in_series.get(key):
            outcome = _series_disagreement(my_box, their_box, row) or _series_additions(box, their_box, row)
        else:
            outcome = _compare(mine, theirs, key, takes_rules=takes_rules)
        if isinstance(outcome, Disagreement):
            disagreements[key] = outcome
        elif row:  # one at a time, since a track's columns share their end
            before, box = box, _with_valid_entries(box, their_box, {key: outcome}, disagreements)
            if box != before:
                added.add(key)
        elif outcome:
            (to_check if mine[key] or key in theirs.unknown else new)[key] = outcome
    box = _with_valid_entries(box.with_stored(_joined(new)), their_box, to_check, disagreements)
    added |= {*new, *to_check} - disagreements.keys()
    in_order = [disagreements[key] for key in theirs.keys if key in disagreements]
    return BoxMerge(mine, theirs, box, [key for key in theirs.keys if key in added], in_order)


def holds_all(box: Box, other: Box) -> bool:
    """Return whether `box` has every row of `other`, with the same value."""
    if box == other:
        return True
    try:
        merged = merge(box, other, takes_rules=True)
    except Unreadable:
        return False
    return not (merged.added or merged.disagreements)


def with_theirs(box: Box, theirs: Entries, keys: Sequence[RowPath]) -> Box:
    """Overwrite the entries `keys` in `box` with those in `theirs`. A list of equal length keeps items they lack."""
    mine = Entries(box)
    changes = {key: dict.fromkeys(mine[key]) | theirs[key] for key in keys if key not in box.schema.in_series}
    box = box.with_stored(_joined(changes))
    for row in filter(None, map(box.schema.in_series.get, keys)):
        replacement = dict.fromkeys(Entries(box)[row.path]) | theirs[row.path]
        if isinstance(theirs.box.own(row.path), tuple):
            box = box.with_stored(replacement)
        elif _lengths_can_match(box, theirs.box, row):
            box = box.with_rows({Part(row, at).path: value for at, value in _own_values(theirs.box, row).items()})
            box = box.with_stored(_series_additions(box, theirs.box, row))
        else:  # their end may be known only from another column of the track
            box = box.with_stored(replacement | {Part(row, None).path: theirs.box.known(row.path).last})
    return box


def default_rule(box: Box, key: RowPath) -> str:
    """Return the default value of the house rule at the path `key`, such as ("rules", "clash")."""
    return GAMES[box.schema.game].rules().house_rules[key[1]].default


def _joined(entries: Mapping[RowPath, Values]) -> Values:
    return {path: value for values in entries.values() for path, value in values.items()}


def _stored(box: Box, rows: Mapping[RowPath, Parsed]) -> Values:
    return {path: box.stored(path, value) for path, value in rows.items()}


def _with_invented_mark(mine: Box, theirs: Box) -> Box:
    """If `theirs` has made-up numbers, flag `mine` as `invented` too, or raise `Unreadable` if it has real ones."""
    if mine.invented or not theirs.invented:
        return mine
    if any(path[0] not in NOT_PRINTED for path in mine.rows):
        title = GAMES[mine.schema.game].title
        raise Unreadable(f"The other {title} box has invented numbers, which are not added to your real ones.")
    return mine.with_rows({INVENTED.path: True})


def _with_valid_entries(
    box: Box, theirs: Box, entries: Mapping[RowPath, Values], refused: dict[RowPath, Disagreement]
) -> Box:
    """Add `entries` to `box`, skipping any that would make it invalid or inconsistent.

    Skipped entries are added to `refused`. Entries are tried in batches, since each try validates the whole box.
    """
    if not any(entries.values()):
        return box
    first, *others = entries
    try:
        richer = box.with_stored(_joined(entries))
    except Unreadable:
        blamed = {} if others else {first: Disagreement(first)}
    else:
        doubts = richer.doubts_since(box)
        their_own = set(theirs.schema.doubts(theirs) if doubts else ())
        if not (doubts := [doubt for doubt in reversed(doubts) if doubt not in their_own]):
            return richer
        keys = {slugs(key): key for key in entries}
        about = ((keys.get(slugs(entry_key(richer, row))), doubt) for doubt in doubts for row in doubt.rows)
        causes = {key: doubt for key, doubt in about if key} if others else {first: doubts[-1]}
        blamed = {key: Disagreement(key, doubt=doubt) for key, doubt in causes.items()}
    refused |= blamed
    rest = [(key, values) for key, values in entries.items() if key not in blamed]
    for group in [rest] if blamed else [rest[: len(rest) // 2], rest[len(rest) // 2 :]]:
        box = _with_valid_entries(box, theirs, dict(group), refused)
    return box


def _compare(mine: Entries, theirs: Entries, key: RowPath, *, takes_rules: bool) -> Disagreement | Values:
    """Compare one card or plain row in both boxes. Return a `Disagreement`, or else the values to add from `theirs`."""
    ours, other = mine[key], theirs[key]
    if key in theirs.unknown:
        would_replace_cards = not ours and len(key) == 1 and key[0] in mine.box.data
        differs = would_replace_cards or list(ours.values()) not in ([], list(other.values()))
    elif not ours:
        differs = key[0] == RULES and not takes_rules and theirs.box.own(key) != default_rule(mine.box, key)
    elif key not in theirs.box.rows:
        return {} if ours == other else _compare_cards(mine.card(key), theirs.card(key).values, key)
    elif key[0] == NAMED.path[0]:
        differs = sorted(tokens(fold(str(mine.box.own(key))))) != sorted(tokens(fold(theirs.box.own(key))))
    else:
        differs = mine.box.own(key) != theirs.box.own(key)
    if differs:
        return Disagreement(key)
    return {} if ours else other


# Cards.


class CardValues:
    """The values that a box has for one card, by path. A list whose items can be entered singly is split into items."""

    def __init__(self, box: Box, card: RowPath) -> None:
        self.rows = _rows_below(box, card)
        self.is_all_or_nothing = any(row.optional for row in self.rows.values())
        """Whether a missing row has a meaning, such as "no fee". A merge cannot add rows to such a card."""
        self.lists = {
            path: _rows_below(box, (path[-1], card[1])) for path in self.rows if path[-1] in box.schema.split_rows
        }
        """For each list on the card, by its path, the schema rows of its items."""
        values = {path: (box.get(*path) or None) if self.is_all_or_nothing else box.own(path) for path in self.rows}
        for path, items in self.lists.items():
            values.update(zip(items, values.pop(path) or map(box.own, items), strict=True))
            self.rows |= items
        self.values = {path: value for path, value in values.items() if value is not None}


def _rows_below(box: Box, table: RowPath) -> dict[RowPath, Row]:
    """Return the schema's rows that are direct children of the path `table`, by path."""
    level = box.schema.tree
    for key in table:
        level = cast(Tree, below(level, key))
    return {(*table, key): row for key, row in level.items() if isinstance(row, Row)}


def _compare_cards(ours: CardValues, other: Mapping[RowPath, Parsed], card: RowPath) -> Disagreement | Values:
    """Compare one card in two boxes. Return a `Disagreement` if they conflict, or else the values that ours lacks.

    If those supply the last missing items of a list, the whole list replaces its single items.
    """
    if ours.is_all_or_nothing:
        return {} if ours.values == other else Disagreement(card)
    if differing := tuple(path for path, value in ours.values.items() if other.get(path, value) != value):
        return Disagreement(card, differing)
    additions = {path: ours.rows[path].kind.dump(value) for path, value in other.items() if path not in ours.values}
    known = {**ours.values, **other}
    for path, items in ours.lists.items():
        if items.keys() & additions.keys() and items.keys() <= known.keys():
            additions |= dict.fromkeys(items) | {path: ours.rows[path].kind.dump(tuple(known[item] for item in items))}
    return additions


# Rows that can be known in part.


def _own_values(box: Box, row: Row) -> dict[int, Parsed]:
    """Return a list's items that were entered in this box, by position. Omit those from the rulebook or another row."""
    is_whole = isinstance(box.own(row.path), tuple)
    values = box.known(row.path).values
    return {at: value for at, value in values.items() if is_whole or box.own(Part(row, at).path) is not None}


def _lengths_can_match(mine: Box, theirs: Box, row: Row) -> bool:
    """Return whether the list `row` could have the same length in both boxes, given what each knows of it."""
    ours, other = mine.known(row.path), theirs.known(row.path)
    if ours.last is not None and other.last is not None:
        return ours.last == other.last
    return (
        partial_rows.highest_position(mine, row) <= other.furthest
        and partial_rows.highest_position(theirs, row) <= ours.furthest
    )


def _series_disagreement(mine: Box, theirs: Box, row: Row) -> Disagreement | None:
    """Return how the boxes disagree on a row's length or values, or None if they agree."""
    if not _lengths_can_match(mine, theirs, row):
        return Disagreement(row.path)
    ours = {} if partial_rows.is_blank(mine, row) else mine.known(row.path).values
    differing = [at for at, value in sorted(_own_values(theirs, row).items()) if ours.get(at, value) != value]
    return Disagreement(row.path, tuple(Part(row, at).path for at in differing)) if differing else None


def _series_additions(mine: Box, theirs: Box, row: Row) -> Values:
    """Return the items and length of the list `row` that `theirs` has and `mine` lacks. The boxes must not conflict."""
    if isinstance(mine.own(row.path), tuple):
        return {}
    end = Part(row, None).path
    if isinstance(whole := theirs.own(row.path), tuple):
        return _stored(mine, {row.path: whole, end: None} if end[:1] == (LAST,) else {row.path: whole})
    ours = _own_values(mine, row)
    additions = {Part(row, at).path: value for at, value in _own_values(theirs, row).items() if at not in ours}
    if mine.known(row.path).last is None and (last := theirs.known(row.path).last) is not None:
        additions[end] = last
    return _stored(mine, additions)
