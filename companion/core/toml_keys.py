"""Reads a TOML table's keys as people write them: in any letter case, with spaces for underscores, or with a typo."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.core.errors import Unreadable
from companion.core.text.matching import VERY_CLOSE, find, nearest
from companion.core.text.user_text import cited


class Keys:
    """A TOML table sorted into `known` entries, with their keys normalized, and `unknown` ones.

    An unknown key that looks like a typo for an absent known key raises `Unreadable`. The `minor` keys are recognized
    too, but not checked for typos.
    """

    def __init__(self, data: Mapping[str, Any], known: Sequence[str], minor: Sequence[str] = ()) -> None:
        self.known: dict[str, Any] = {}
        self.unknown: dict[str, Any] = {}
        for written, value in data.items():
            if (key := find(written, (*known, *minor))) is None:
                self.unknown[written] = value
            elif key in self.known:
                raise Unreadable(f"{key} is given twice, in two spellings.")
            else:
                self.known[key] = value
        absent = [key for key in known if key not in self.known]
        for written in self.unknown if absent else ():
            if slip := nearest(written, absent, VERY_CLOSE):
                raise Unreadable(f"There is no key {cited(written)}. Did you mean {cited(slip)}?")

    def get(self, key: str, default: Any = None) -> Any:
        return self.known.get(key, default)

    def table(self, key: str) -> dict[str, Any]:
        value = self.get(key, {})
        if not isinstance(value, dict):
            raise Unreadable(f"a table of keys belongs here, not {cited(value)}.").at(key)
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        value = self.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise Unreadable('a list of texts in quotes belongs here, such as ["a", "b"].').at(key)
        return tuple(value)
