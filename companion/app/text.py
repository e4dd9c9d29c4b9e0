"""Styled text for the screens. It is assembled, never parsed as markup, so that users' text stays text."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from textual.content import Content
from textual.style import Style

from companion.app.letters import letters
from companion.core.text.user_text import printable

Part = str | tuple[str, str] | Content

DIM = "$foreground 62%"
FAINT = "$foreground 30%"
KEY = "bold $text-accent"
GOOD = "bold $text-success"
WARN = "bold $text-warning"
BAD = "bold $text-error"
HUES = ("primary", "accent", "warning", "success", "secondary", "error")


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


def hue(number: int) -> str:
    """The colour of a genre, or of anything else that is told apart by its number."""
    return f"$text-{HUES[number % len(HUES)]}"


def seat_hue(seat: int) -> str:
    """The colour of a player's pieces. The app sets these variables for the game in view."""
    return f"$seat-{seat}"


def fit(part: Part, width: int) -> Content:
    """Exactly so many cells wide: padded, or cut with an ellipsis."""
    line = text(part)
    if line.cell_length > width:
        line = line.truncate(max(width, 0), ellipsis=width > 1)
    return line.pad_right(max(0, width - line.cell_length))


def told_apart(labels: Sequence[str], width: int) -> list[str]:
    """Each cut to the width. Labels that would then read alike give up the beginning that they share instead."""
    cut = [fit(label, width).plain.rstrip() for label in labels]
    for alike in {each for each in cut if cut.count(each) > 1}:
        places = [at for at, each in enumerate(cut) if each == alike]
        shared = _shared_start([labels[at] for at in places])
        start = shared.rfind(" ") + 1  # whole words are kept, unless the shared part of one fills the width
        if len(shared) - start > width // 2:
            start = len(shared) - width // 2
        if start > 1:
            for at, label in zip(places, told_apart([f"…{labels[at][start:]}" for at in places], width), strict=True):
                cut[at] = label
    return cut


def _shared_start(labels: Sequence[str]) -> str:
    shared = labels[0]
    while not all(label.startswith(shared) for label in labels):
        shared = shared[:-1]
    return shared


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
    """The same text, which tells a click what it hit."""
    return line.stylize(Style.from_meta(meta))


def meter(value: int, most: int, width: int, style: str, marks: str = "▰▱") -> Content:
    """Full only when the value has reached the most, and empty only at 0."""
    if value >= most:
        filled = width
    elif value <= 0:
        filled = 0
    else:
        filled = min(width - 1, max(1, round(value * width / most)))
    return text((marks[0] * filled, style), (marks[1] * (width - filled), FAINT))


def panel(
    title: Part, lines: Sequence[Part], width: int, style: str = FAINT, height: int = 0, edges: str = "╭╮╰╯─│"
) -> list[Content]:
    """A box of exactly this width, with at least `height` lines inside."""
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


HEAVY = "┏┓┗┛━┃"


def beside(*blocks: Sequence[Part], gap: int = 0) -> list[Content]:
    widths = [max((text(line).cell_length for line in block), default=0) for block in blocks]
    return [
        joined((fit(line, width) for line, width in zip(row, widths, strict=True)), " " * gap)
        for row in zip_longest(*blocks, fillvalue="")
    ]


def shares(width: int, count: int) -> list[int]:
    """Widths that add up exactly."""
    each, left_over = divmod(width, count)
    return [each + 1] * left_over + [each] * (count - left_over)


def big(words: object, style: str) -> list[Content]:
    """Three lines high, where the words have such letters."""
    return [text((line, style)) for line in letters(str(words)) or ("", str(words), "")]


def wrapped(part: Part, width: int) -> list[Content]:
    return [line.rstrip() for line in text(part).wrap(max(width, 8))]


def flowed(head: Part, items: Sequence[Part], width: int, joint: Part = (" · ", FAINT)) -> list[Content]:
    """The items behind the head, as many to a line as fit. Further lines are indented as far as the head is long."""
    indent, lines = text(head).cell_length, list[Content]()
    for item in map(text, items):
        if lines and text(lines[-1], joint, item).cell_length <= width - indent:
            lines[-1] = text(lines[-1], joint, item)
        else:
            lines += wrapped(item, width - indent)
    return [text(head if number == 0 else " " * indent, line) for number, line in enumerate(lines)]
