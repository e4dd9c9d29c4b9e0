"""Lists, counts and ordinals in English."""

import re
from collections.abc import Iterable
from functools import lru_cache


def listed(items: Iterable[object], joint: str = "and") -> str:
    """Join items as in "Axl, Lita and Joan"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joint} {words[-1]}"


def counted(count: int, thing: str, things: str | None = None) -> str:
    """Put a count before a noun, as in "1 Flyer" and "2 Flyers". `things` is an irregular plural."""
    if count == 1:
        return f"1 {thing}"
    return f"{count} {things or thing + 's'}"


def some(count: int, thing: str) -> str:
    """Put "a", "an" or a count before a noun, as in "a Flyer" and "2 Flyers"."""
    if count != 1:
        return counted(count, thing)
    return f"an {thing}" if thing[0].lower() in "aeiou" else f"a {thing}"


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=1024)
def printed_name(name: str) -> str:
    """Format a saved name for display: `bourbon-bar` becomes Bourbon Bar. A name that has a capital is unchanged."""
    if name != name.lower():
        return name
    if " " not in name and name.strip("-") == name:
        name = name.replace("-", " ")
    return re.sub(r"(?:^|(?<=[ -]))\w", lambda first: first[0].upper(), name)


def number_or_unknown(number: int | None) -> str:
    """Return the number as text, or "?" if it is None."""
    return "?" if number is None else str(number)
