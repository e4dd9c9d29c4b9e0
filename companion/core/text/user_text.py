"""Checks the text that a user gives, and makes it safe to show."""

import re
import unicodedata

from companion.core import limits
from companion.core.errors import Unreadable

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Replace every character that could control a terminal."""
    return _UNPRINTABLE.sub("�", text.replace("\t", " "))


def cited(text: object) -> str:
    """Quote a user's text for an error message, shortened and made printable."""
    shown = printable(str(text)[:61])
    return f"'{shown[:57]}…'" if len(shown) > 60 else f"'{shown}'"


def checked_text(text: str, what: str = "name", most: int = limits.NAME) -> str:
    """Return the text stripped, or raise `Unreadable` if it is empty, too long or unprintable."""
    text = text.strip()
    if not text:
        raise Unreadable(f"A {what} cannot be empty.")
    if len(text) > most and len(unicodedata.normalize("NFC", text[: limits.LINE])) > most:
        raise Unreadable(f"The {what} {cited(text)} is longer than {most} characters.")
    if _UNPRINTABLE.search(text):
        raise Unreadable(f"The {what} {cited(text)} holds a character that cannot be printed.")
    return text


def checked_length(text: str, what: str) -> str:
    if len(text) > limits.LINE:
        raise Unreadable(f"{what} can have {limits.LINE:,} characters at most.")
    return text
