"""Points as people write them on a pad: a number, or a sum such as 8+5-3."""

import math
import re

from companion.core.errors import Unreadable
from companion.core.text.user_text import cited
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
