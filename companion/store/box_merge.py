"""Adds another box to one's own. Where the two disagree, one's own row or card stays as it is, all of it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from companion.core import parts
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.schema import INVENTED, LAST, NAMED, PARTS, Doubt, Part, Path, Row, Schema, dotted
from companion.core.text.matching import fold, slug
from companion.core.text.quoting import tokens
from companion.core.values import Parsed, Stored
from companion.games import GAMES
from companion.hair.box import ONE_REWARD
from companion.hair.rulebook import RESULTS
from companion.hair.scores import known_rewards
from companion.store.toml_tables import TomlTable

Values = dict[Path, Stored]
"""As a file holds them. Where they are a change, None removes one."""


def slugs(path: Path) -> Path:
    return tuple(map(slug, path))


def values_of(box: Box) -> Values:
    """Every row, and every key that the box does not know."""
    unknown = set(box.unknown)

    def within(table: TomlTable, at: Path) -> Iterator[tuple[Path, Stored]]:
        for key, value in table.items():
            if (*at, key) in box.rows or dotted((*at, key)) in unknown:
                yield (*at, key), value
            else:
                yield from within(value, (*at, key))

    return dict(within(box.data, ()))


def head_of(schema: Schema, row: Path) -> Path:
    """The path of the entry that a row belongs to: its card's, its whole row's, or its own."""
    if part := schema.part(row):
        return part.row.path
    if row[0] == ONE_REWARD:
        return ("shows", row[1])
    return row[:-1] if schema.card(row[:-1]) else row


class Entries:
    """A box's values by entry. An entry is found however its name is spelled."""

    def __init__(self, box: Box) -> None:
        self.heads: list[Path] = []
        self._values: dict[Path, Values] = {}
        for path, value in values_of(box).items():
            head = head_of(box.schema, path) if path in box.rows else path
            if slugs(head) not in self._values:
                self.heads.append(head)
            self._values.setdefault(slugs(head), {})[path] = value

    def at(self, head: Path) -> Values:
        return self._values.get(slugs(head), {})


def carried_over(now: Box, old: Box, new: Box) -> tuple[Box, list[Path]]:
    """Makes the change from `old` to `new` in a box that has gone its own way since it was `old`.

    An entry that was changed on that way stays as it is now, and is listed.
    """
    boxes = (now, old, new)
    whole = {path for path in now.schema.in_series if any(isinstance(box.own(path), tuple) for box in boxes)}
    in_now, in_old, in_new = (_pieces(box, whole) for box in boxes)
    changes: Values = {}
    kept = []
    for key in {**in_old, **in_new}:
        present, before, after = (pieces.get(key, {}) for pieces in (in_now, in_old, in_new))
        if _is_same(before, after) or _is_same(present, after):
            continue
        if _is_same(present, before):
            changes |= dict.fromkeys(present) | after
        elif present:
            first = next(iter(present))
            kept.append(head_of(now.schema, first) if first in now.rows else first)
    ends = {path: changes.pop(path) for path in list(changes) if path[0] == LAST}
    box = now.with_stored(changes)
    return box.with_stored({path: end for path, end in ends.items() if not _ends_by_itself(box, path)}), kept


def _ends_by_itself(box: Box, last: Path) -> bool:
    """Whether a whole row says where the track ends."""
    part = box.schema.part(last)
    return part is not None and box.own(last) is None and box.known(part.row.path).last is not None


def _pieces(box: Box, whole: set[Path]) -> dict[Path, Values]:
    """Like entries, except that the values of a row which is only known in part stand each by itself."""
    pieces: dict[Path, Values] = {}
    for path, value in values_of(box).items():
        head = head_of(box.schema, path) if path in box.rows else path
        stands_alone = path[0] == LAST or (path[0] == PARTS and head not in whole)
        pieces.setdefault(slugs(path if stands_alone else head), {})[path] = value
    return pieces


def _is_same(one: Values, other: Values) -> bool:
    return {slugs(path): value for path, value in one.items()} == {slugs(path): value for path, value in other.items()}


RULES = "rules"


class Disagreement(NamedTuple):
    head: Path
    """Of the row, the card, the remembered tile or the unknown key."""
    rows: tuple[Path, ...] = ()
    """The card's rows or the row's single values that differ. Empty where it differs as a whole."""
    doubt: Doubt | None = None
    """Where no value differs, but theirs cannot stand beside another of mine."""


class Merge(NamedTuple):
    mine: Box
    theirs: Box
    box: Box
    """What comes of the two."""
    added: list[Path]
    """The entries that are new, or better known."""
    disagreements: list[Disagreement]


def merge(mine: Box, theirs: Box, *, takes_rules: bool = False) -> Merge:
    """A house rule that is not settled here counts as its default, unless `takes_rules` lets theirs settle it."""
    ours, other = Entries(mine), Entries(theirs)
    box = _labelled(mine, theirs)
    added, disagreements = [], []
    new: Values = {}
    for head in other.heads:
        if head == INVENTED.path:
            continue
        if disagreement := _disagreement(mine, theirs, head, ours, other, takes_rules=takes_rules):
            disagreements.append(disagreement)
        elif not ours.at(head) and head not in mine.schema.in_series and dotted(head) not in theirs.unknown:
            new |= other.at(head)  # all at once, since a box can have hundreds of cards
            added.append(head)
        elif news := _news(box, theirs, head, ours.at(head), other.at(head)):
            richer = _with_news(box, theirs, head, news)
            if isinstance(richer, Disagreement):
                disagreements.append(richer)
            elif richer != box:
                box = richer
                added.append(head)
    return Merge(mine, theirs, box.with_stored(new), added, disagreements)


def holds_all(box: Box, other: Box) -> bool:
    """Return whether the box has every row of the other, with the same value."""
    if box == other:
        return True
    try:
        merged = merge(box, other, takes_rules=True)
    except Unreadable:
        return False
    return not (merged.added or merged.disagreements)


def _labelled(mine: Box, theirs: Box) -> Box:
    """Invented numbers go only into a box that has no real ones, and take their label along."""
    if mine.invented or not theirs.invented:
        return mine
    if any(path[0] not in (RULES, NAMED.path[0], INVENTED.path[0]) for path in mine.rows):
        raise Unreadable(
            f"The other {GAMES[mine.schema.game].title} box has invented numbers, which are not added to your real ones."
        )
    return mine.with_rows({INVENTED.path: True})


def _with_news(box: Box, theirs: Box, head: Path, news: Values) -> Box | Disagreement:
    try:
        richer = box.with_stored(news)
    except Unreadable:
        return Disagreement(head)
    doubts = [doubt for doubt in richer.doubts_since(box) if doubt not in theirs.schema.doubts(theirs)]
    return Disagreement(head, doubt=doubts[0]) if doubts else richer


def _disagreement(
    mine: Box, theirs: Box, head: Path, ours: Entries, other: Entries, *, takes_rules: bool
) -> Disagreement | None:
    if row := mine.schema.in_series.get(head):
        return _in_series(mine, theirs, row)
    if not ours.at(head):
        is_house_rule = head[0] == RULES and head in theirs.rows
        is_news = is_house_rule and not takes_rules and theirs.own(head) != default_rule(mine, head)
        return Disagreement(head) if is_news else None
    if head not in theirs.rows and dotted(head) not in theirs.unknown:
        return _on_card(mine, theirs, head)
    if head not in theirs.rows:
        is_same = list(ours.at(head).values()) == list(other.at(head).values())
    elif head[0] == NAMED.path[0]:
        is_same = sorted(tokens(fold(str(mine.own(head))))) == sorted(tokens(fold(theirs.own(head))))
    else:
        is_same = mine.own(head) == theirs.own(head)
    return None if is_same else Disagreement(head)


def default_rule(box: Box, head: Path) -> str:
    return GAMES[box.schema.game].rules().house_rules[head[1]].default


def _news(box: Box, theirs: Box, head: Path, ours: Values, other: Values) -> Values:
    """What their entry adds to one that agrees with it."""
    if row := box.schema.in_series.get(head):
        return _series_news(box, theirs, row)
    if head in theirs.rows or dotted(head) in theirs.unknown:
        return {} if ours else other
    if is_described(box, head):
        return {}
    known = set(map(slugs, card_facts(box, head)))
    news = {path: value for path, value in card_facts(theirs, head).items() if slugs(path) not in known}
    if any(path[0] == ONE_REWARD for path in news):
        rewards = known_rewards(theirs, head[1]) | known_rewards(box, head[1])
        if len(rewards) == len(RESULTS):
            news |= {(ONE_REWARD, head[1], result): None for result in RESULTS}
            news[*head, "rewards"] = tuple(rewards[result] for result in RESULTS)
    return _stored(box, news)


def _stored(box: Box, rows: Mapping[Path, Parsed]) -> Values:
    return {path: box.stored(path, value) for path, value in rows.items()}


# Cards.


def is_described(box: Box, card: Path) -> bool:
    """Whether a row that the card lacks says something too, such as "no fee". Nothing can be added to such a card."""
    return any(row.optional for row in box.schema.rows_at(dotted(card)).values())


def card_facts(box: Box, card: Path) -> dict[Path, Parsed]:
    """What the box says of a card. A Show's rewards stand each by itself, however they are kept."""
    rows = box.schema.rows_at(dotted(card))
    if is_described(box, card):
        return {path: box.get(*path) for path in rows if box.get(*path)}
    facts = {path: box.own(path) for path in rows if box.own(path) is not None}
    if (*card, "rewards") in rows:
        whole = facts.pop((*card, "rewards"), None)
        for at, result in enumerate(RESULTS):
            reward = whole[at] if whole else box.own((ONE_REWARD, card[1], result))
            if reward is not None:
                facts[ONE_REWARD, card[1], result] = reward
    return facts


def _on_card(mine: Box, theirs: Box, card: Path) -> Disagreement | None:
    ours, other = card_facts(mine, card), card_facts(theirs, card)
    if is_described(mine, card):
        return None if ours == other else Disagreement(card)
    rows = tuple(path for path in ours if path in other and ours[path] != other[path])
    return Disagreement(card, rows) if rows else None


# Rows that can be known in part.


def _given(box: Box, row: Row) -> dict[int, Parsed]:
    """The row's values by position, without those that the rulebook or another fader lends."""
    values = box.known(row.path).values
    if isinstance(box.own(row.path), tuple):
        return dict(values)
    return {at: value for at, value in values.items() if box.own(Part(row, at).path) is not None}


def _have_one_length(mine: Box, theirs: Box, row: Row) -> bool:
    ours, other = mine.known(row.path), theirs.known(row.path)
    if ours.last is not None and other.last is not None:
        return ours.last == other.last
    return parts.highest_position(mine, row) <= other.furthest and parts.highest_position(theirs, row) <= ours.furthest


def _in_series(mine: Box, theirs: Box, row: Row) -> Disagreement | None:
    if not _have_one_length(mine, theirs, row):
        return Disagreement(row.path)
    ours = {} if parts.is_blank(mine, row) else mine.known(row.path).values
    differing = [at for at, value in sorted(_given(theirs, row).items()) if ours.get(at, value) != value]
    return Disagreement(row.path, tuple(Part(row, at).path for at in differing)) if differing else None


def _series_news(box: Box, theirs: Box, row: Row) -> Values:
    if isinstance(box.own(row.path), tuple):
        return {}
    end = Part(row, None).path
    if isinstance(whole := theirs.own(row.path), tuple):
        return _stored(box, {row.path: whole, end: None} if end[:1] == (LAST,) else {row.path: whole})
    ours = _given(box, row)
    news = {Part(row, at).path: value for at, value in _given(theirs, row).items() if at not in ours}
    if box.known(row.path).last is None and (last := theirs.known(row.path).last) is not None:
        news[end] = last
    return _stored(box, news)


def taking(mine: Box, theirs: Box, head: Path) -> Box:
    """My box with their side of one disagreement. Of a row that is as long as theirs, the values that they lack stay."""
    ours, other = Entries(mine).at(head), Entries(theirs).at(head)
    row = mine.schema.in_series.get(head)
    if row is None or isinstance(theirs.own(head), tuple):
        return mine.with_stored(dict.fromkeys(ours) | other)
    if not _have_one_length(mine, theirs, row):
        end = {Part(row, None).path: theirs.known(head).last}  # another column of their track may be what tells it
        return mine.with_stored(dict.fromkeys(ours) | other | end)
    box = mine.with_rows({Part(row, at).path: value for at, value in _given(theirs, row).items()})
    return box.with_stored(_series_news(box, theirs, row))
