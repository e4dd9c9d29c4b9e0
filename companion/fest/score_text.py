"""Points as people write them on a pad: a number, or a sum such as 8+5-3."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence

from companion.core.errors import Unreadable
from companion.core.text.matching import fold, nearest
from companion.core.text.quoting import split, unquote
from companion.core.text.user_text import checked_text, cited
from companion.core.values import SIGNED, Number

_TERM = r"\d+(?:\s*[x×*]\s*\d+)?"
_SUM = re.compile(rf"[+-]?\s*{_TERM}(?:(?:\s*[+,-]\s*[+-]?|\s+){_TERM})*+")
_SIGNED_TERM = re.compile(r"([\s+,-]*)(\d+)(?:\s*[x×*]\s*(\d+))?")
_ONE_NUMBER = re.compile(r"(?<![\d.,])(\d++)[.,](\d++)(?![.,]\d)")
"""Two runs of digits with just a comma or a point between them. Three runs can only be a list."""
_THOUSANDS = re.compile(r"\d[\s,.]+0\d")
_COUNT = Number()


def _terms(text: str) -> list[tuple[int, list[int]]]:
    """Each term's sign and factors."""
    text = text.strip().replace("−", "-").replace("X", "x")
    if not _SUM.fullmatch(text):
        raise Unreadable(f"{cited(text)} is not a number or a sum such as 8+5-3.")
    terms = []
    for signs, *factors in _SIGNED_TERM.findall(text):
        sign = -1 if signs.count("-") % 2 else 1
        terms.append((sign, [_COUNT.parse(factor) for factor in factors if factor]))
    return terms


def figures_in(text: str) -> list[int]:
    """Return the terms of a sum: 8, 5 and -3 for `8+5-3`."""
    return [sign * math.prod(factors) for sign, factors in _terms(text)]


def add_up(text: str) -> int:
    """`8+5-3`, `8 5 -3` and `2x4+2` are all 10. Any comma adds: new text goes through `whole_numbers` first."""
    return SIGNED.parse(str(sum(figures_in(text))))


def working(text: str) -> str:
    """`8 5 -3` as `8+5-3 = 10`, and a single number as itself."""
    written = ""
    for sign, factors in _terms(text):
        written += "+" if sign > 0 else "-"
        written += "x".join(map(str, factors))
    written, total = written.removeprefix("+"), str(add_up(text))
    return total if written == total else f"{written} = {total}"


def whole_numbers(text: str) -> str:
    """The text with `12,0` as 12. Refuses `12,5`, `1,000` and `1 000`, rather than add their parts."""
    plain = _ONE_NUMBER.sub(_whole, text)
    if _THOUSANDS.search(plain):
        raise Unreadable(f"{cited(text)} looks like one number in groups. Write it without them, or with + to add.")
    return plain


def _whole(number: re.Match[str]) -> str:
    front, back = number[1], number[2]
    if back in ("0", "00"):
        return front
    if len(back) == 3:
        raise Unreadable(f"{cited(number[0])} is not a whole number in plain digits: countries read it differently.")
    raise Unreadable(f"{cited(number[0])} is not a whole number. To add the two, write {cited(f'{front}+{back}')}.")


_JOINTS = re.compile(r"[\s+/&|]+")
_COUNTED = re.compile(r"\d\s*[x×*]|(?:\bx|[×*])\s*\d|^\d+\s|[:(]\s*\d|\d\s*(?:vp|pts?|points?)$", re.IGNORECASE)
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
    if _ONLY_A_FIGURE.fullmatch(name) or _COUNTED.search(name) or fold(name) in _NO_CATEGORIES:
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
