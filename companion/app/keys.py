"""Assigns keys to choices, and tells a key that picks one from a letter of a typed move."""

import os
import re
from collections.abc import Collection, Sequence
from itertools import takewhile

from companion.conversation.page import Page
from companion.core.text.matching import VERY_CLOSE, nearest, slug

DELETING = ("delete", "forget", "drop")
"""The ids of the choices that take something away. Each of them asks first."""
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
"""The keys that mean the same on every screen, by the choice's id. No page gives one of them to another choice."""
HARMLESS = (
    *("open", "answer", "change", "correct", "merge", "restore", "first_lengths", "scores"),
    *("back", "skip", "others", "trash", "unfilter", "flip", "fill", "next", "start"),
)
"""The ids of the choices that a page may mark for Enter by itself. None of them books a move or deletes anything."""
VS_CODE_KEYS = {"command_palette": "F2", "rules": "F4", "quit": "Ctrl+C"}
"""Second keys for the actions whose usual keys VS Code's terminal keeps for itself."""

_DIGITS = "1234567890"
_SIGNS = "$%^~|_"
_VOWELS = set("aeiou")
_SHORTEST_WORD = 3
_LETTERS_BELOW = dict(zip(_DIGITS, ("q", "qw", "we", "er", "rt", "ty", "yu", "ui", "io", "op"), strict=True))
_SAME_KEY = str.maketrans(
    "йцукенгшщзфыівапролдячсмитьςερτυθιοπασδφγηξκλζχψωβνμ",
    "qwertyuiopassdfghjklzxcvbnmwertyuiopasdfghjklzxcvbnm",
)


def spare_key(label: str, taken: Collection[str], *, may_be_letter: bool, may_be_digit: bool) -> str:
    """Return a key for a choice that has none: the initial of one of its words if that is free, or else any other."""
    keys = [*_DIGITS, *_SIGNS] if may_be_digit else [*_SIGNS]
    if may_be_letter:
        keys[:0] = [*re.findall(r"\b[a-z]", label.lower()), *re.findall("[a-z]", label.lower())]
    return next((key for key in keys if key not in taken and key not in SHARED_KEYS.values()), "")


def is_in_vs_code() -> bool:
    return os.environ.get("TERM_PROGRAM") == "vscode"


def latin(character: str) -> str:
    """Return the small Latin letter that shares a key with a Cyrillic or Greek one."""
    return character.lower().translate(_SAME_KEY)


class LastAnswer:
    """Remembers a one-key answer, so that an Enter or the rest of its word, typed out of habit, can be ignored."""

    def __init__(self) -> None:
        self.was_one_key = False
        """Whether the latest answer was a single key, so that an Enter may follow out of habit."""
        self.rest_of_word = ""
        """The rest of the answer's first word, such as "es" after `y`."""

    def answered(self, key: str, label: str = "") -> None:
        word = re.match(rf"{re.escape(key)}(\w+)", label.lower())
        self.was_one_key, self.rest_of_word = True, word[1] if word else ""

    def forget(self) -> None:
        self.was_one_key, self.rest_of_word = False, ""


# Telling a stray key from a letter of a typed move, by spelling alone.


def first_words(page: Page) -> list[str]:
    """Return the verbs and names that a typed move can begin with. There are none where no moves are typed."""
    verbs = [command.id.removeprefix("move ") for command in page.commands if command.id.startswith("move ")]
    return [slug(word) for word in (*verbs, *page.players)] if verbs else []


def begins_move(text: str, words: Sequence[str]) -> bool:
    """Return whether the text is the start of one of these first words."""
    return any(word.startswith(slug(text.lstrip('!"'))) for word in words)


def last_letters(text: str) -> str:
    """Return the run of letters that the text ends with."""
    return "".join(takewhile(str.isalpha, reversed(text)))[::-1]


def is_inside_move(before: str, key: str, words: Sequence[str]) -> bool:
    """Return whether a key that follows this text belongs to a typed move, spelt rightly or not.

    That takes two letters that begin a move, or three that are nearly its first word. A letter also belongs to any
    three that can be spoken. So `song5`, `snog5` and `play` pick nothing, while `b2`, `qw2` and `qwy` do.
    """
    if " " in before or ":" in before:
        return True
    if not words or len(before) < 2:
        return False
    if begins_move(before[:2], words):
        return True
    if len(before) < _SHORTEST_WORD:
        return False
    return bool(nearest(before, words, VERY_CLOSE)) or (key.isalpha() and not _VOWELS.isdisjoint(before.lower()))


def is_near_miss(initial: str, digit: str, words: Sequence[str]) -> bool:
    """Return whether a digit's key is beside the second letter of a move, as 0 is beside the o of `song`."""
    return any(begins_move(initial + letter, words) for letter in _LETTERS_BELOW.get(digit, ""))


def is_slip_in_move(initial: str, letter: str, words: Sequence[str]) -> bool:
    """Return whether two letters begin a move if a typo between them is ignored, as in `s0ng`."""
    return any(word[:1] == initial.lower() and letter.lower() in word[1:3] for word in words)
