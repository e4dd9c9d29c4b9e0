"""Keys as people write them in a file: any letter case, spaces for underscores, and the odd slip."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from companion.core.errors import Unreadable
from companion.core.text.matching import find, nearest
from companion.core.text.user_text import cited


class Keys:
    """A table's known keys under their own spelling.

    An unknown key that looks like an absent one is an error, unless that one is `minor`: nothing is misread without it.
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
            if slip := nearest(written, absent, 0.75):
                raise Unreadable(f"There is no key {cited(written)}. Did you mean {cited(slip)}?")

    def get(self, key: str, default: Any = None) -> Any:
        return self.known.get(key, default)

    def table(self, key: str) -> dict[str, Any]:
        if not isinstance(value := self.get(key, {}), dict):
            raise Unreadable(f"{key}: a table of keys belongs here, not {cited(value)}.")
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        value = self.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise Unreadable(f'{key}: a list of texts in quotes belongs here, such as ["a", "b"].')
        return tuple(value)


@contextmanager
def place(where: object) -> Iterator[None]:
    """Puts the place in front of any reading error raised inside."""
    try:
        yield
    except Unreadable as error:
        if not error.message.startswith(f"{where}: "):
            error.message = f"{where}: {error.message}"
            error.args = (error.message,)
        raise
