"""Reports on merging and sharing boxes, and on undoing a merge or a restore, for the app and the command line."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from companion.core import partial_rows
from companion.core.blocks import Item, Span
from companion.core.progress import tracked
from companion.core.schema import NAMED, RowPath, dotted
from companion.core.text.english import counted, listed, printed_name
from companion.forms.box_questions import say_answer, say_doubt, say_so_far
from companion.games import GAMES
from companion.store import files
from companion.store.backup_zip import BOXES, PEOPLE
from companion.store.box_merge import RULES, BoxMerge, Disagreement, Entries, default_rule
from companion.store.box_sharing import SharedBox
from companion.store.undo_imports import Undone

DONE, UNCHANGED = Span("✓", "good"), Span("·", "quiet")
NOT_KNOWN = "not known yet"
_MOST_SINGLED_OUT = 2
_MOST_LISTED = 5


class BothSides(NamedTuple):
    """An entry on which two boxes disagree, with both values as text. The field names are public JSON keys."""

    key: str
    title: str
    mine: str
    theirs: str


def some_of(names: Iterable[str]) -> str:
    """Join `names` into an English list, shortening a long one to the first few "and 3 more"."""
    shown = list(names)
    if len(shown) > _MOST_LISTED + 1:
        shown[_MOST_LISTED:] = [f"{len(shown) - _MOST_LISTED} more"]
    return listed(shown)


def warning_items(warnings: Iterable[str]) -> list[Item]:
    return [Item(Span(warning, "warning"), mark=Span("⚠", "warning")) for warning in warnings]


def _title(entries: Entries, key: RowPath) -> str:
    if key in entries.unknown:
        return f"The key {dotted(key)}"
    if key[0] == NAMED.path[0]:
        return f"The remembered {printed_name(key[2])} ({key[1]})"
    title = entries.box.schema.question(dotted(key))[0]
    return f"House rule: {title}" if key[0] == RULES else title


def both_sides(merged: BoxMerge) -> list[BothSides]:
    """Describe each disagreement of a merge, with the value that each box has."""
    mine = Entries(merged.box) if merged.disagreements and merged.changes_box else merged.mine
    return [_both_sides(mine, merged.theirs, each) for each in tracked(merged.disagreements, "Listing differences")]


def _both_sides(mine: Entries, theirs: Entries, disagreement: Disagreement) -> BothSides:
    key, rows, doubt = disagreement
    if key in theirs.unknown or key[0] == NAMED.path[0]:
        ours, other = (", ".join(map(str, each[key].values())) or "nothing" for each in (mine, theirs))
    else:
        ours, other = (_say_entry(each, key, rows) or NOT_KNOWN for each in (mine, theirs))
    if doubt:
        other += f" (then: {say_doubt(mine.box, doubt)})"
    return BothSides(dotted(key), _title(theirs, key), ours, other)


def say_correction(merged: BoxMerge, disagreement: Disagreement) -> str:
    """Say how one entry differs between a game's box (`merged.mine`) and the user's box (`merged.theirs`)."""
    _, title, mine, theirs = _both_sides(merged.mine, merged.theirs, disagreement)
    return f"{title}: this game has “{mine}”, and your box now has “{theirs}”."


def _say_entry(entries: Entries, key: RowPath, differing: Sequence[RowPath]) -> str | None:
    """Format a box's value for `key`. For a card, or a row with few differences, show only the `differing` parts."""
    box = entries.box
    if row := box.schema.in_series.get(key):
        if not 0 < len(differing) <= _MOST_SINGLED_OUT:
            return say_answer(box, dotted(key)) or say_so_far(box, row)
        values = filter(None, map(box.schema.part, differing))
        return " · ".join(f"{part.title}: {part.kind.say(partial_rows.value_of(box, part))}" for part in values)
    if box.schema.card(key):
        card = entries.card(key)
        rows = {path: card.rows[path] for path in differing or card.values}
        return " · ".join(f"{row.label}: {row.kind.say(card.values[path])}" for path, row in rows.items())
    if key[0] == RULES and box.own(key) is None:
        return f"not settled, so {box.schema.row(dotted(key)).kind.say(default_rule(box, key))}"
    return say_answer(box, dotted(key))


def disagreement_items(sides: Iterable[BothSides], whose: str, *, shows_keys: bool = False) -> list[Item]:
    """Return an item for each disagreement, with both values. `whose` names the other box, as in "Your friend's"."""
    yours, others = (Span(f"{label:<{len(whose) + 2}}", "quiet") for label in ("Yours", whose))
    return [
        Item(
            (Span(title, "strong"), f" [{key}]" if shows_keys else ""),
            mark=Span("≠", "warning"),
            details=[(yours, mine), (others, Span(theirs, "lead"))],
        )
        for key, title, mine, theirs in sides
    ]


def say_merge(merged: BoxMerge) -> str:
    """Return a sentence on what a merge adds to the user's box, worded to suit both a preview and a report."""
    title = GAMES[merged.box.schema.game].title
    gains = counted(len(merged.added), "entry", "entries") if merged.added else "nothing new"
    if not merged.disagreements:
        return f"Your {title} box gains {gains}."
    differences = counted(len(merged.disagreements), "difference")
    return f"Your {title} box gains {gains}, and keeps its own values for {differences}."


def merge_warnings(merged: BoxMerge) -> list[str]:
    if not merged.box.invented:
        return []
    if merged.theirs.box.invented:
        return ["Its numbers are made up, and your box is marked so."]
    return ["Your box holds made-up numbers, and stays marked so."]


def sharing_warnings(shared: SharedBox) -> Iterator[str]:
    """Yield warnings about the entries that were omitted or reworded to keep players' names out of a shared box."""
    title = partial(_title, shared.original)
    if shared.left_out:
        yield f"Left out for naming a player: {some_of(map(title, shared.left_out))}."
    if shared.reworded:
        yield f"A reminder is reworded for naming a player: {some_of(map(title, shared.reworded))}."


def undo_items(undone: Undone, *, names_folder: bool = True) -> Iterator[Item]:
    """Yield an item for each thing that undoing a restore or a merge has done."""
    removed, reverted = (
        sum(not name.startswith((f"{BOXES}/", f"{PEOPLE}/")) for name in names)
        for names in (undone.removed, undone.reverted)
    )
    if removed:
        yield Item(f"Took {counted(removed, 'game')} out again.", mark=DONE)
    if reverted:
        yield Item(f"Brought back the earlier version of {counted(reverted, 'game')}.", mark=DONE)
    for key, game in GAMES.items():
        if f"{BOXES}/{key}.toml" in undone.reverted:
            yield Item(f"Your {game.title} box is changed back.", mark=DONE)
    if any(name.startswith(f"{PEOPLE}/") for name in undone.reverted):
        yield Item("The people are changed back.", mark=DONE)
    if undone.kept:
        yield Item(f"Changed since, and so kept: {some_of(undone.kept)}.", mark=UNCHANGED)
    if names_folder and (undone.removed or undone.reverted):
        yield Item(f"What went is still in {files.named(undone.folder)}", mark=UNCHANGED)
