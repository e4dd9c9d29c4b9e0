"""The limits on files, numbers and texts. docs/formats.md states them."""

FILE_BYTES = 2_000_000
MOVES = 10_000
NUMBER = 9_999
NAME = 40
NOTE = 200
LINE = 2_000
ITEMS = 60
NESTING = 20
KEYS = 100_000


def clamp(value: int, low: int = 0, high: int = NUMBER) -> int:
    """Return the value, or the nearest end of the range if it lies outside."""
    if value < low:
        return low
    return min(value, high)
