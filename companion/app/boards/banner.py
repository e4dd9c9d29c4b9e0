"""The coloured band at the top of every screen."""

from textual.content import Content
from textual.geometry import Size

from companion.app.text import TALL, beside, fit, letters, right, seat_hue, text
from companion.app.text import colour_of as mood_colour
from companion.conversation.page import Headline

SMALLEST = Size(80, 24)


def colour_of(mood: str) -> str:
    return mood_colour(mood).removeprefix("$text-")


def frame_lines(window: Size) -> int:
    """The lines of the banner and of the keys at the foot."""
    return 4 if window.height >= TALL else 2


def banner(headline: Headline, window: Size, width: int, height: int) -> list[Content]:
    """Three lines high, it shows the headline's name in large letters if they fit."""
    colour = mood_colour(headline.mood) if headline.seat is None else seat_hue(headline.seat)
    if window.width < SMALLEST.width or window.height < SMALLEST.height:
        too_small = f"Window too small: {window.width}×{window.height}, needs {SMALLEST.width}×{SMALLEST.height}"
        headline, colour = Headline(too_small), "$text-error"
    left, tail = text(" ", headline.text), text(" ", headline.aside, " ")
    large = letters(headline.name) if height == 3 and headline.name else None
    if large and len(large[0]) < width // 2:
        rest = width - len(large[0]) - 2
        lines = beside([f"  {row}" for row in large], [right(tail, rest), fit(left, rest), ""])
    else:
        margin = [text(" " * width)] * (height // 2)
        lines = [*margin, text(fit(left, width - tail.cell_length), tail), *margin]
    return [line.stylize(f"bold reverse {colour}") for line in lines]
