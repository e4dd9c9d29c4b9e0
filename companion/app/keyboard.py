"""What people's keyboards, terminals and habits do to the keys that reach the app."""

import os

SPARE_KEYS = {"command_palette": "F2", "rules": "F4", "quit": "Ctrl+C"}
"""For the actions whose usual keys VS Code's terminal keeps for itself."""

_SAME_KEY = str.maketrans(
    "йцукенгшщзфыівапролдячсмитьςερτυθιοπασδφγηξκλζχψωβνμ",
    "qwertyuiopassdfghjklzxcvbnmwertyuiopasdfghjklzxcvbnm",
)
_REST_OF_WORD = {"y": "es", "n": "o"}


def is_in_vs_code() -> bool:
    return os.environ.get("TERM_PROGRAM") == "vscode"


def latin(character: str) -> str:
    """The small letter on the same key, for a Cyrillic or a Greek layout."""
    return character.lower().translate(_SAME_KEY)


class Habit:
    """The Enter that many people press after a one-key answer, or after spelling out yes or no, answers nothing."""

    def __init__(self) -> None:
        self._rest: str | None = None

    @property
    def is_due(self) -> bool:
        return self._rest is not None

    def answered(self, key: str) -> None:
        self._rest = _REST_OF_WORD.get(key, "")

    def forget(self) -> None:
        self._rest = None

    def explains(self, typed: str) -> bool:
        """Whether Enter, with this text on the line, only finishes the last answer."""
        return self.is_due and typed.lower() in ("", self._rest)
