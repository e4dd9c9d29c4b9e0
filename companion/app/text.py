"""Styled text for the screens. It is assembled, never parsed as markup, so that users' text stays text."""

from collections.abc import Iterable, Sequence
from itertools import takewhile, zip_longest

from textual.content import Content
from textual.style import Style

from companion.core.blocks import Span, Tone, Words, spans
from companion.core.text.user_text import printable
from companion.games import GAMES

Part = str | tuple[str, str] | Content

DIM = "$foreground 62%"
FAINT = "$foreground 30%"
KEY = "bold $text-accent"
GOOD = "bold $text-success"
WARN = "bold $text-warning"
BAD = "bold $text-error"
MARKED = "bold reverse $text-primary"
HUES = ("primary", "accent", "warning", "success", "secondary", "error")
LIGHT, HEAVY = "╭╮╰╯─│", "┏┓┗┛━┃"
"""The corners and edges of a frame."""
TALL = 36
"""From this height of the window on, screens use their roomier layouts."""

_TONES: dict[Tone, str] = {"quiet": DIM, "strong": "bold", "lead": KEY, "good": GOOD, "warning": WARN, "bad": BAD}
_MOODS = {"between": "secondary", "won": "success", "past": "warning"}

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


def text(*parts: Part) -> Content:
    if len(parts) == 1 and isinstance(parts[0], Content):
        return parts[0]
    return Content.assemble(*map(_printable, parts), strip_control_codes=False)  # `printable` has replaced them


def _printable(part: Part) -> Part:
    if isinstance(part, str):
        return printable(part)
    if isinstance(part, tuple):
        return printable(part[0]), part[1]
    return part


def styled(words: Words) -> Content:
    """Return a block's words in the app's styles."""
    return text(words) if isinstance(words, str) else text(*((span.text, _style(span)) for span in spans(words)))


def _style(span: Span) -> str:
    if span.seat is None and not span.game:
        return _TONES.get(span.tone, "")
    colour = colour_of(span.game) if span.seat is None else seat_hue(span.seat)
    return f"bold {colour}" if span.tone == "strong" else colour


def colour_of(mood: str) -> str:
    """Return the colour of a game, given its key, or of any other mood of a headline."""
    return f"$text-{GAMES[mood].look.colour if mood in GAMES else _MOODS.get(mood, 'primary')}"


def hue(number: int) -> str:
    """Return the colour of a genre, or of anything else that is told apart by its number."""
    return f"$text-{HUES[number % len(HUES)]}"


def seat_hue(seat: int) -> str:
    """Return the colour of a player's pieces. The app sets these variables for the game in view."""
    return f"$seat-{seat}"


def fit(part: Part, width: int) -> Content:
    """Return the text exactly `width` cells wide: padded, or cut with an ellipsis."""
    line = text(part)
    if line.cell_length > width:
        line = line.truncate(max(width, 0), ellipsis=width > 1)
    return line.pad_right(max(0, width - line.cell_length))


def told_apart(labels: Sequence[str], width: int) -> list[str]:
    """Cut each label to the width. Labels that would then read alike lose the beginning that they share instead."""
    cut = [fit(label, width).plain.rstrip() for label in labels]
    for alike in {each for each in cut if cut.count(each) > 1}:
        places = [at for at, each in enumerate(cut) if each == alike]
        columns = zip(*(labels[at] for at in places), strict=False)
        shared = "".join(column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns))
        start = shared.rfind(" ") + 1  # whole words are kept, unless the shared part of one fills the width
        if len(shared) - start > width // 2:
            start = len(shared) - width // 2
        if start > 1:
            for at, label in zip(places, told_apart([f"…{labels[at][start:]}" for at in places], width), strict=True):
                cut[at] = label
    return cut


def right(part: Part, width: int) -> Content:
    line = text(part)
    return fit(line.pad_left(max(0, width - line.cell_length)), width)


def centred(part: Part, width: int) -> Content:
    line = text(part)
    return fit(line.pad_left(max(0, (width - line.cell_length) // 2)), width)


def joined(parts: Iterable[Part], joint: Part = (" · ", FAINT)) -> Content:
    return text(joint).join([text(part) for part in parts])


def stacked(lines: Iterable[Part]) -> Content:
    return Content("\n").join([text(line) for line in lines])


def tagged(line: Content, **meta: object) -> Content:
    """Return the text with tags, from which a click learns what it has hit."""
    return line.stylize(Style.from_meta(meta))


def with_cursor(lines: Sequence[Content], row: int, at: int, width: int) -> list[Content]:
    """Return the lines of a list's row, tagged for clicks, and highlighted if the cursor is at that row."""
    full = [tagged(fit(line, width), row=row) for line in lines]
    return [line.stylize_before("bold underline on $primary 35%") for line in full] if row == at else full


def meter(value: int, most: int, width: int, style: str, marks: str = "▰▱") -> Content:
    """Draw a bar that is full only when the value has reached the most, and empty only at 0."""
    if value >= most:
        filled = width
    elif value <= 0:
        filled = 0
    else:
        filled = min(width - 1, max(1, round(value * width / most)))
    return text((marks[0] * filled, style), (marks[1] * (width - filled), FAINT))


def panel(
    title: Part, lines: Sequence[Part], width: int, style: str = FAINT, height: int = 0, edges: str = LIGHT
) -> list[Content]:
    """Draw a frame of exactly this width, with at least `height` lines inside."""
    head = fit(
        text(" ", (title, "bold") if isinstance(title, str) else title, " "),
        min(width - 3, text(title).cell_length + 2),
    )
    top = text((edges[0] + edges[4], style), head, (edges[4] * (width - 3 - head.cell_length) + edges[1], style))
    body = [
        text((edges[5], style), fit(line, width - 2), (edges[5], style))
        for line in [*lines, *[""] * (height - len(lines))]
    ]
    return [top, *body, text((edges[2] + edges[4] * (width - 2) + edges[3], style))]


def beside(*blocks: Sequence[Part], gap: int = 0) -> list[Content]:
    widths = [max((text(line).cell_length for line in block), default=0) for block in blocks]
    return [
        joined((fit(line, width) for line, width in zip(row, widths, strict=True)), " " * gap)
        for row in zip_longest(*blocks, fillvalue="")
    ]


def shares(width: int, count: int) -> list[int]:
    """Split a width into `count` nearly equal widths that add up exactly."""
    each, left_over = divmod(width, count)
    return [each + 1] * left_over + [each] * (count - left_over)


def letters(words: str) -> list[str] | None:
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


def big(words: object, style: str) -> list[Content]:
    """Return three lines: the words in large letters if there are such letters, or else on the middle line."""
    return [text((line, style)) for line in letters(str(words)) or ("", str(words), "")]


def wrapped(part: Part, width: int) -> list[Content]:
    return [line.rstrip() for line in text(part).wrap(max(width, 8))]


def flowed(head: Part, items: Sequence[Part], width: int, joint: Part = (" · ", FAINT)) -> list[Content]:
    """Put the items behind the head, as many to a line as fit. Further lines are indented as far as the head is long."""
    indent, lines = text(head).cell_length, list[Content]()
    for item in map(text, items):
        if lines and text(lines[-1], joint, item).cell_length <= width - indent:
            lines[-1] = text(lines[-1], joint, item)
        else:
            lines += wrapped(item, width - indent)
    return [text(head if number == 0 else " " * indent, line) for number, line in enumerate(lines)]


def starred(sentences: Iterable[str], width: int) -> list[Content]:
    """Return each sentence behind a star, as new records are shown."""
    return [line for sentence in sentences for line in flowed(("★ ", GOOD), [(sentence, GOOD)], width)]
