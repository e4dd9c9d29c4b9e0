"""Assigns keyboard shortcuts to choices, and guesses whether a key press is a shortcut or part of a typed move."""

import os
import re
from collections.abc import Collection, Sequence
from itertools import takewhile

from companion.conversation.page import Page, Question
from companion.core.text.matching import VERY_CLOSE, nearest, slug
from companion.forms.steps import Takes

DELETING = ("delete", "forget", "drop")
"""The ids of the choices that delete something. Each of them asks for confirmation."""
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
    *("back", "skip", "others", "trash", "unfilter", "flip", "fill", "next", "forward", "start", "tick"),
    *("done", "table_setup", "lesson"),
)
"""The ids of the choices that may be preselected for Enter. None of them books a move or deletes anything."""
_NOTHING = ("none", "nothing", "0", "as_it_is", "done")
"""The ids of a form's answers that mean "nothing" or "nothing more". The first that a question has gets the key n."""
VS_CODE_KEYS = {"command_palette": "F2", "rules": "F4", "quit": "Ctrl+C"}
"""Alternative keys for the actions whose usual keys VS Code's terminal intercepts."""

_DIGITS = "1234567890"
SIGNS = "$%^~|_"
_VOWELS = set("aeiou")
_SHORTEST_WORD = 3
_LETTERS_BELOW = dict(zip(_DIGITS, ("q", "qw", "we", "er", "rt", "ty", "yu", "ui", "io", "op"), strict=True))
_SAME_KEY = str.maketrans(
    "йцукенгшщзфыівапролдячсмитьςερτυθιοπασδφγηξκλζχψωβνμ",
    "qwertyuiopassdfghjklzxcvbnmwertyuiopasdfghjklzxcvbnm",
)


def spare_key(label: str, taken: Collection[str], *, may_be_letter: bool, may_be_digit: bool) -> str:
    """Return an unused shortcut for `label`: one of its letters (initials first), a digit or a symbol, or else ""."""
    keys = [*_DIGITS, *SIGNS] if may_be_digit else [*SIGNS]
    if may_be_letter:
        keys[:0] = [*re.findall(r"\b[a-z]", label.lower()), *re.findall("[a-z]", label.lower())]
    return next((key for key in keys if key not in taken and key not in SHARED_KEYS.values()), "")


def nothing_among(question: Question) -> int | None:
    """Return the index of the form's answer that means "nothing", unless n is taken or could begin another answer."""
    choices = [choice for choice in question.choices if not choice.cell]
    ids = ["" if choice.label.isdecimal() else choice.id for choice in choices]
    at = next((ids.index(id) for id in _NOTHING if id in ids), None)
    if at is None or not question.is_in_form or question.takes is Takes.TEXT:
        return None
    is_searched = any(not each.shortcut and each.label[:1] in "Nn" for each in choices if each is not choices[at])
    return None if is_searched or any(each.shortcut == "n" for each in choices) else at


def is_in_vs_code() -> bool:
    return os.environ.get("TERM_PROGRAM") == "vscode"


def latin(character: str) -> str:
    """Return `character` in lower case, with a Cyrillic or Greek letter mapped to the Latin one on the same key."""
    return character.lower().translate(_SAME_KEY)


class LastAnswer:
    """Remembers a one-key answer such as `y`, so that an Enter or "es" typed after it out of habit can be ignored."""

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
    """Return the verbs and player names that can start a typed move, as slugs, or [] if `page` takes no moves."""
    verbs = [command.id.removeprefix("move ") for command in page.commands if command.id.startswith("move ")]
    return [slug(word) for word in (*verbs, *page.players)] if verbs else []


def begins_move(text: str, words: Sequence[str]) -> bool:
    """Return whether `text`, ignoring a leading ! or quote, is a prefix of one of `words`."""
    return any(word.startswith(slug(text.lstrip('!"'))) for word in words)


def last_letters(text: str) -> str:
    """Return the run of letters that the text ends with."""
    return "".join(takewhile(str.isalpha, reversed(text)))[::-1]


def is_inside_move(before: str, key: str, words: Sequence[str]) -> bool:
    """Return whether `key`, typed after `before`, is part of a move (perhaps misspelt) and so not a shortcut.

    It is if `before` has a space or a colon, starts with the first two letters of one of `words`, or has three or more
    letters and nearly matches one. A letter also is after any three that include a vowel. So the last key of `song5`,
    `snog5` and `play` is text, while that of `b2`, `qw2` and `qwy` is a shortcut.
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
    """Return whether `digit` may be a typo for a neighbouring key that starts a move, as in `s0` for `so(ng)`."""
    return any(begins_move(initial + letter, words) for letter in _LETTERS_BELOW.get(digit, ""))


def is_typo_in_move(initial: str, letter: str, words: Sequence[str]) -> bool:
    """Return whether one of `words` starts with `initial` and has `letter` second or third, as for `s0n(g)`."""
    return any(word[:1] == initial.lower() and letter.lower() in word[1:3] for word in words)
