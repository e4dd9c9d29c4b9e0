"""Draws a QR code."""

from textual.content import Content

from companion.app.text import text
from companion.conversation.score.code import CodeBoard

_COLOURS = {True: "#000000", False: "#ffffff"}


def draw_code(code: CodeBoard, *, has_colours: bool) -> list[Content]:
    if not has_colours:
        return [text(line) for line in code.plain_lines]
    return [text(*(("▄", f"{_COLOURS[lower]} on {_COLOURS[upper]}") for upper, lower in row)) for row in code.cells]
