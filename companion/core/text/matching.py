"""Matches typed text to known words and names, allowing for letter case, abbreviations and typos."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.text.english import listed
from companion.core.text.user_text import checked_text, cited

W = TypeVar("W", bound=str)

VERY_CLOSE = 0.75
"""A strict similarity cutoff for `nearest`, for where an unknown word is often a new name and not a typo."""
_SHORTEST_WITH_A_TYPO = 3
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ´`＇", "'"))
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
"""Replaces the letters that Unicode does not split into a plain letter and an accent."""


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Normalize a name for comparison, so that letter case and the kind of apostrophe do not count."""
    return _without_case(text).translate(_APOSTROPHES)


def _without_case(text: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text.strip()[: limits.LINE]).casefold())


def sort_key(name: str) -> tuple[str, str]:
    """Return a key that sorts names as a dictionary does, with Émile before Zoe."""
    return _without_accents(fold(name)).translate(_PLAIN_LETTERS), fold(name)


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """Normalize a key: lower case, no full-width letters, and a hyphen for each run of spaces or underscores."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", _without_case(text)))


def loose(text: str) -> str:
    """Normalize a name for comparison, ignoring case, the kind of apostrophe, and spaces versus hyphens."""
    return slug(fold(text))


def checked_names(names: Iterable[str], what: str, *, is_new: bool = False) -> tuple[str, ...]:
    """Validate and strip names. Raise `Unreadable` if one is empty, too long or unprintable, or two are the same.

    Names that differ only in the kind of apostrophe count as the same only if `is_new`, so that stored ones still load.
    """
    seen: dict[str, str] = {}
    for given in names:
        name = checked_text(given, f"{what}'s name")
        key = fold(name) if is_new else _without_case(name)
        if key in seen:
            raise Unreadable(f"{cited(seen[key])} and {cited(name)} are the same {what}: change one of them.")
        seen[key] = name
    return tuple(seen.values())


def find(word: str, known: Iterable[W], *, prefix: bool = False) -> W | None:
    """Return the item of `known` that `word` matches, or None.

    An exact match wins, then a unique one that ignores case and separators, then (with `prefix`) a unique prefix.
    """
    known = list(known)
    if word in known:
        return word
    for spelling in (fold, slug, loose):
        alike = [each for each in known if spelling(each) == spelling(word)]
        if len(alike) == 1:
            return alike[0]
    longer = _starting_with(word, known) if prefix else []
    return longer[0] if len(longer) == 1 else None


def _starting_with(word: str, known: Iterable[W]) -> list[W]:
    if not word:
        return []
    return [each for each in known if loose(each).startswith(loose(word))]


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the known word that this word is probably a typo for, or None."""
    slugs = {slug(each): each for each in known}
    close = difflib.get_close_matches(slug(word[:80]), slugs, n=1, cutoff=cutoff)
    return slugs[close[0]] if close else None


def is_one_typo_apart(one: str, other: str) -> bool:
    """Return whether two names differ only by one letter, by two swapped letters, or in accents.

    Return False for names that differ only in case or only in digits, and for very short names.
    """
    shorter, longer = sorted((fold(one), fold(other)), key=len)
    if len(shorter) < _SHORTEST_WITH_A_TYPO or len(longer) - len(shorter) > 1:
        return False
    if _without_digits(shorter) == _without_digits(longer):
        return False
    return _is_one_edit(shorter, longer) or _without_accents(shorter) == _without_accents(longer)


def _is_one_edit(shorter: str, longer: str) -> bool:
    at = next((at for at, letter in enumerate(shorter) if letter != longer[at]), len(shorter))
    if len(shorter) < len(longer):
        return shorter[at:] == longer[at + 1 :]
    is_changed = shorter[at + 1 :] == longer[at + 1 :]
    is_swapped = shorter[at : at + 2] == longer[at : at + 2][::-1] and shorter[at + 2 :] == longer[at + 2 :]
    return is_changed or is_swapped


@lru_cache(maxsize=4096)
def _without_digits(name: str) -> str:
    return re.sub(r"\d", "", name)


@lru_cache(maxsize=4096)
def _without_accents(name: str) -> str:
    return "".join(sign for sign in unicodedata.normalize("NFD", name) if not unicodedata.combining(sign))


def pick(word: str, known: Iterable[W], what: str, *, prefix: bool = False) -> W:
    """Match `word` to an item of `known` as `find` does, but raise `Unreadable` with a suggestion if none matches."""
    known = list(known)
    if (found := find(word, known, prefix=prefix)) is not None:
        return found
    if prefix and (several := _starting_with(word, known)):
        raise Unreadable(f"{cited(word)} could be {listed(several, 'or')}.")
    if guess := nearest(word, known):
        raise Unreadable(f"There is no {what} {cited(word)}. Did you mean {cited(guess)}?")
    advice = f"Use {listed(known, 'or')}." if known else "There is none yet."
    raise Unreadable(f"There is no {what} {cited(word)}. {advice}")


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Map each name's `fold` form, which ignores case, to the first spelling of it in `names`."""
    found: dict[str, str] = {}
    for name in names:
        found.setdefault(fold(name), name)
    return found
