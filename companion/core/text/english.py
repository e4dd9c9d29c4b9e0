"""Lists, counts and ordinals in English."""

import re
from collections.abc import Iterable


def listed(items: Iterable[object], joint: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def counted(count: int, thing: str, things: str | None = None) -> str:
    return f"{count} {thing if count == 1 else things or thing + 's'}"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def printed_name(name: str, *, keep_hyphens: bool = False) -> str:
    """A name as the cardboard prints it: `bourbon-bar` is Bourbon Bar. One with a capital of its own stays as it is."""
    if name != name.lower():
        return name
    if not keep_hyphens and " " not in name and name.strip("-") == name:
        name = name.replace("-", " ")
    return re.sub(r"(?:^|(?<=[ -]))\w", lambda first: first[0].upper(), name)
