"""Gives each choice its key, so that a key means the same on every screen."""

import re
from collections.abc import Collection

DELETING = ("delete", "forget", "drop")
"""The choices that take something away. Each asks first."""
SHARED_KEYS = {
    **dict.fromkeys(DELETING, "x"),
    **dict.fromkeys(("undo", "undo_merge", "unmerge", "rewind"), "u"),
    **dict.fromkeys(("details", "note"), "d"),
    **dict.fromkeys(("yes", "zeros"), "y"),
    **dict.fromkeys(("no", "fill"), "n"),
    "rematch": "m",
    "quit": "q",
    "back": "Esc",
    "next": "Tab",
}
"""By the choice's id. No screen gives one of these keys to another choice."""
HARMLESS = (
    *("open", "answer", "change", "correct", "merge", "restore", "first_lengths", "scores"),
    *("back", "skip", "others", "trash", "unfilter", "flip", "fill", "next", "start"),
)
"""The choices that a page may mark for Enter by itself. None of them books a move or takes anything away."""

_DIGITS = "1234567890"
_SIGNS = "$%^~|_"


def spare_key(label: str, taken: Collection[str], *, may_be_letter: bool, may_be_digit: bool) -> str:
    """Return a key for a choice that has none: the initial of one of its words if that is free, or else any other."""
    keys = [*_DIGITS, *_SIGNS] if may_be_digit else [*_SIGNS]
    if may_be_letter:
        keys[:0] = [*re.findall(r"\b[a-z]", label.lower()), *re.findall("[a-z]", label.lower())]
    return next((key for key in keys if key not in taken and key not in SHARED_KEYS.values()), "")
