"""Helpers for laying out several lines of styled text: paragraphs, frames, columns and large letters."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from textual.content import Content

from companion.app.styles import DIM, FAINT, GOOD, WARN
from companion.app.text import Part, cut, fit, joined, tagged, text

THIN, HEAVY = "╭╮╰╯─│", "┏┓┗┛━┃"
"""The corners and edges of a frame."""
TALL = 36
"""The least window height, in lines, at which screens use their roomier layouts."""

# Each glyph is five rows of pixels, top to bottom. A row is one hexadecimal number; M, N and W are five pixels wide.
_GLYPHS = {
    **{"A": "2 5 7 5 5", "B": "6 5 6 5 6", "C": "3 4 4 4 3", "D": "6 5 5 5 6", "E": "7 4 6 4 7", "F": "7 4 6 4 4"},
    **{"G": "3 4 5 5 3", "H": "5 5 7 5 5", "I": "7 2 2 2 7", "J": "1 1 1 5 2", "K": "5 5 6 5 5", "L": "4 4 4 4 7"},
    **{"M": "11 1b 15 11 11", "N": "11 19 15 13 11", "O": "2 5 5 5 2", "P": "6 5 6 4 4", "Q": "2 5 5 6 3"},
    **{"R": "6 5 6 5 5", "S": "3 4 2 1 6", "T": "7 2 2 2 2", "U": "5 5 5 5 7", "V": "5 5 5 5 2"},
    **{"W": "11 11 15 1b 11", "X": "5 5 2 5 5", "Y": "5 5 2 2 2", "Z": "7 1 2 4 7", " ": "0 0 0 0 0"},
    **{"0": "7 5 5 5 7", "1": "2 6 2 2 7", "2": "7 1 7 4 7", "3": "7 1 3 1 7", "4": "5 5 7 1 1", "5": "7 4 7 1 7"},
    **{"6": "7 4 7 5 7", "7": "7 1 1 1 1", "8": "7 5 7 5 7", "9": "7 5 7 1 7", "–": "0 0 7 0 0", "-": "0 0 7 0 0"},
}
_WIDTHS = {"M": 5, "N": 5, "W": 5, " ": 1}


def stacked(lines: Iterable[Part]) -> Content:
    return Content("\n").join([text(line) for line in lines])


def with_cursor(lines: Sequence[Content], row: int, at: int, width: int) -> list[Content]:
    """Make the `lines` of list row number `row` clickable, and highlight them if it is the cursor's row, `at`."""
    full = [tagged(fit(line, width), row=row) for line in lines]
    return [line.stylize_before("bold underline on $primary 35%") for line in full] if row == at else full


def sign_of_more(above: int, below: int) -> Content:
    """Say how many of a list's items are out of view. A click on either half gets the tag `scroll`, -1 or 1."""
    up = tagged(text((f" ↑ {above} more above ", WARN)), scroll=-1) if above else ""
    down = tagged(text((f" ↓ {below} more below ", WARN)), scroll=1) if below else ""
    return text(up, down)


def panel(
    title: Part, lines: Sequence[Part], width: int, style: str = FAINT, height: int = 0, edges: str = THIN
) -> list[Content]:
    """Draw a frame of exactly this width, with at least `height` lines inside."""
    head = cut(text(" ", (title, "bold") if isinstance(title, str) else title, " "), width - 3)
    top = text((edges[0] + edges[4], style), head, (edges[4] * (width - 3 - head.cell_length) + edges[1], style))
    side = (edges[5], style)
    body = [text(side, fit(line, width - 2), side) for line in [*lines, *[""] * (height - len(lines))]]
    return [top, *body, text((edges[2] + edges[4] * (width - 2) + edges[3], style))]


def beside(*blocks: Sequence[Part], gap: int = 0) -> list[Content]:
    """Put columns of lines side by side, `gap` cells apart."""
    widths = [max((text(line).cell_length for line in block), default=0) for block in blocks]
    return [
        joined((fit(line, width) for line, width in zip(row, widths, strict=True)), " " * gap)
        for row in zip_longest(*blocks, fillvalue="")
    ]


def split_width(width: int, count: int) -> list[int]:
    """Split a width into `count` nearly equal widths that add up exactly."""
    each, left_over = divmod(width, count)
    return [each + 1] * left_over + [each] * (count - left_over)


def large_letters(words: str) -> list[str] | None:
    """Return the words in capitals three lines high, or None if a character has no glyph."""
    if not all(character in _GLYPHS for character in words.upper()):
        return None
    lines = ["", "", ""]
    for character in words.upper():
        rows = [*(int(row, 16) for row in _GLYPHS[character].split()), 0]
        bits = range(_WIDTHS.get(character, 3) - 1, -1, -1)
        for line in range(3):
            upper, lower = rows[2 * line : 2 * line + 2]
            lines[line] += "".join(" ▄▀█"[(upper >> bit & 1) * 2 + (lower >> bit & 1)] for bit in bits) + " "
    return lines


def large_text(words: object, style: str) -> list[Content]:
    """Draw `words` in letters three lines high. If a glyph is missing, put ordinary text on the middle line."""
    return [text((line, style)) for line in large_letters(str(words)) or ("", str(words), "")]


def wrapped(part: Part, width: int) -> list[Content]:
    return [line.rstrip() for line in text(part).wrap(max(width, 8))]


def flowed(head: Part, items: Sequence[Part], width: int, joint: Part = (" · ", FAINT)) -> list[Content]:
    """Join `items` with `joint` and wrap them to `width`, with `head` before the first line as a hanging indent."""
    indent, lines = text(head).cell_length, list[Content]()
    for item in map(text, items):
        if lines and text(lines[-1], joint, item).cell_length <= width - indent:
            lines[-1] = text(lines[-1], joint, item)
        else:
            lines += wrapped(item, width - indent)
    return [text(head if number == 0 else " " * indent, line) for number, line in enumerate(lines)]


def one_line(head: Part, items: Sequence[Part], width: int, joint: Part = (" · ", FAINT)) -> Content:
    """Draw `head` and as many whole `items` as fit in `width`, and count the others."""
    for count in range(len(items), 0, -1):
        rest = [(f"{len(items) - count} more", DIM)] if count < len(items) else []
        if (line := text(head, joined([*items[:count], *rest], joint))).cell_length <= width:
            return line
    return cut(text(head, joined(items, joint)), width)


def starred(sentences: Iterable[str], width: int) -> list[Content]:
    """Draw each sentence in green after a ★, which is how new records are shown."""
    return [line for sentence in sentences for line in flowed(("★ ", GOOD), [(sentence, GOOD)], width)]
