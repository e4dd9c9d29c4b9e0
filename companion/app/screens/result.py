"""What the screens of a game's result share."""

from collections.abc import Iterator, Sequence

from companion.app.screens.kinds import ReadingScreen
from companion.app.text import GOOD, Part, flowed


class ResultScreen(ReadingScreen):
    KEYS = {"recap": "r", "correct": "c", "home": "h"}


def record_lines(records: Sequence[str], width: int) -> Iterator[Part]:
    for sentence in records:
        yield from flowed(("★ ", GOOD), [(sentence, GOOD)], width)
