"""What people's keyboards, terminals and habits do to the keys that reach the app."""

import os
import re

SPARE_KEYS = {"command_palette": "F2", "rules": "F4", "quit": "Ctrl+C"}
"""For the actions whose usual keys VS Code's terminal keeps for itself."""

_SAME_KEY = str.maketrans(
    "йцукенгшщзфыівапролдячсмитьςερτυθιοπασδφγηξκλζχψωβνμ",
    "qwertyuiopassdfghjklzxcvbnmwertyuiopasdfghjklzxcvbnm",
)


def is_in_vs_code() -> bool:
    return os.environ.get("TERM_PROGRAM") == "vscode"


def latin(character: str) -> str:
    """The small letter on the same key, for a Cyrillic or a Greek layout."""
    return character.lower().translate(_SAME_KEY)


class Habit:
    """Remembers a one-key answer, after which many people spell out the rest of its word, or press Enter."""

    def __init__(self) -> None:
        self.is_due = False
        """Whether the latest key was a single one, so that an Enter may follow out of habit."""
        self.rest = ""
        """The rest of the answer's first word, such as "es" after `y`."""

    def answered(self, key: str, label: str = "") -> None:
        word = re.match(rf"{re.escape(key)}(\w+)", label.lower())
        self.is_due, self.rest = True, word[1] if word else ""

    def forget(self) -> None:
        self.is_due, self.rest = False, ""
