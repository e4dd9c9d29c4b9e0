"""Tells a stray key from a letter of a typed move, by spelling alone."""

from collections.abc import Sequence
from itertools import takewhile

from companion.conversation.page import Page
from companion.core.text.matching import VERY_CLOSE, nearest, slug

_VOWELS = set("aeiou")
_SHORTEST_WORD = 3
_LETTERS_BELOW = dict(zip("1234567890", ("q", "qw", "we", "er", "rt", "ty", "yu", "ui", "io", "op"), strict=True))


def first_words(page: Page) -> list[str]:
    """Return the verbs and names that a typed move can begin with. There are none where no moves are typed."""
    verbs = [command.id.removeprefix("move ") for command in page.commands if command.id.startswith("move ")]
    return [slug(word) for word in (*verbs, *page.players)] if verbs else []


def begins_move(text: str, words: Sequence[str]) -> bool:
    return any(word.startswith(slug(text.lstrip('!"'))) for word in words)


def last_letters(text: str) -> str:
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
    """Return whether a move begins with these two letters, if the key between them was a slip, as in `s0ng`."""
    return any(word[:1] == initial.lower() and letter.lower() in word[1:3] for word in words)
