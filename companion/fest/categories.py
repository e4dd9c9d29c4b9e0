"""Project categories as people write them. The rulebook names none, so any word can be one, but not any text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from companion.core.errors import Unreadable
from companion.core.text.matching import fold, nearest
from companion.core.text.quoting import split, unquote
from companion.core.text.user_text import checked_text, cited

_JOINTS = re.compile(r"[\s+/&|]+")
_COUNT = re.compile(r"\d\s*[x×*]|(?:\bx|[×*])\s*\d|^\d+\s|[:(]\s*\d|\d\s*(?:vp|pts?|points?)$", re.IGNORECASE)
_ONLY_A_FIGURE = re.compile(r"[\d\s!-/:-@\[-`{-~−–×]+")
_NO_CATEGORIES = ("and", "none", "nothing", "n/a")
SEPARATORS = re.compile("[,;，、；]")


def is_of_several_words(name: str) -> bool:
    return bool(_JOINTS.search(name))


def words_of(name: str) -> list[str]:
    return _JOINTS.split(fold(name))


def checked_category(text: str) -> str:
    """The name, unless it is plainly something else: a number, a count of projects, or a whole list."""
    name = checked_text(text, "category")
    words = words_of(name)
    if _ONLY_A_FIGURE.fullmatch(name) or _COUNT.search(name) or fold(name) in _NO_CATEGORIES:
        raise Unreadable(
            f"{cited(name)} is not a category. Give the points, or each project's category: food, food, art."
        )
    if SEPARATORS.search(name) or len(set(words)) < len(words):
        raise Unreadable(f"{cited(name)} looks like several projects in one. Write them apart: food, food, art.")
    return name


def check_cell(text: str) -> None:
    """Spaces and commas both part a cell's projects, so a name of several words must be in quotes."""
    parts = [part for part in split(text, ",") if part]
    for part in parts:
        words = [word for word in split(part, " ") if word]
        if len(parts) > 1 and len(words) > 1:
            raise Unreadable(
                f"Is {cited(' '.join(words))} one category? Put it in quotes if so, or else commas between all."
            )
        for word in words:
            if is_of_several_words(checked_category(unquote(word))) and '"' not in word:
                raise Unreadable(f"Is {cited(word)} one category? Put it in quotes if so, or else spaces between.")


def say_lone(name: str) -> str:
    """For a cell that holds one unknown word, which may well be a figure that was mistyped."""
    return f"{cited(name)} is no number, so it counts as one project of that category."


def doubt_about(name: str) -> list[str]:
    """For one project's category, where text that is plainly something else is booked all the same."""
    try:
        checked_category(name)
    except Unreadable:
        return [f"{cited(name)} does not look like the name of one category."]
    return []


def slips(names: Sequence[str], known: Iterable[str] = ()) -> Iterator[str]:
    """A sentence for each new name that is nearly an earlier one. Names that only a number parts are meant to differ."""
    seen = {fold(name): name for name in known}
    for name in names:
        if fold(name) not in seen:
            others = [other for other in seen.values() if _letters(other) != _letters(name)]
            if slip := nearest(name, others, 0.8):
                yield f"{cited(name)} counts as another category than {cited(slip)}."
            seen[fold(name)] = name


def _letters(name: str) -> str:
    return re.sub(r"\d", "", fold(name))
