"""Helpers for building one line of styled text. Nothing is parsed as markup, so users' text is shown literally."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from textual.content import Content
from textual.style import Style

from companion.app.styles import BAD, DIM, FAINT, GOOD, KEY, WARN, colour_of, seat_hue
from companion.core.blocks import Span, Tone, Words, spans
from companion.core.text.user_text import printable

Part = str | tuple[str, str] | Content
"""A piece of a line: plain text, text with the name of a style, or text that is already styled."""

_TONES: dict[Tone, str] = {"quiet": DIM, "strong": "bold", "lead": KEY, "good": GOOD, "warning": WARN, "bad": BAD}


def text(*parts: Part) -> Content:
    """Join the parts into one line, with any control characters replaced."""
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
    """Convert a block's `Words` to Textual content, mapping tones and seats to the app's styles."""
    return text(words) if isinstance(words, str) else text(*((span.text, _style(span)) for span in spans(words)))


def _style(span: Span) -> str:
    if span.seat is None and not span.game:
        return _TONES.get(span.tone, "")
    colour = colour_of(span.game) if span.seat is None else seat_hue(span.seat)
    return f"bold {colour}" if span.tone == "strong" else colour


def cut(part: Part, width: int) -> Content:
    """Return the text, cut with an ellipsis if it is wider than `width` cells."""
    line = text(part)
    return line.truncate(max(width, 0), ellipsis=width > 1) if line.cell_length > width else line


def fit(part: Part, width: int) -> Content:
    """Return the text exactly `width` cells wide: padded, or cut with an ellipsis."""
    line = cut(part, width)
    return line.pad_right(max(0, width - line.cell_length))


def cut_distinctly(labels: Sequence[str], width: int) -> list[str]:
    """Truncate `labels` to `width`. Any that would then look the same lose their common prefix instead."""
    short = [cut(label, width).plain.rstrip() for label in labels]
    for alike in {each for each in short if short.count(each) > 1}:
        places = [at for at, each in enumerate(short) if each == alike]
        columns = zip(*(labels[at] for at in places), strict=False)
        shared = "".join(column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns))
        start = shared.rfind(" ") + 1  # whole words are kept, unless the shared part of one fills the width
        if len(shared) - start > width // 2:
            start = len(shared) - width // 2
        if start > 1:
            for at, label in zip(
                places, cut_distinctly([f"…{labels[at][start:]}" for at in places], width), strict=True
            ):
                short[at] = label
    return short


def right(part: Part, width: int) -> Content:
    line = text(part)
    return fit(line.pad_left(max(0, width - line.cell_length)), width)


def centred(part: Part, width: int) -> Content:
    line = text(part)
    return fit(line.pad_left(max(0, (width - line.cell_length) // 2)), width)


def heading(title: str) -> Content:
    """Underline a column's heading without its padding, so that one space is enough to part it from the next."""
    before, words, after = title.partition(title.strip() or title)
    return text(before, (words, f"underline {DIM}") if words.strip() else words, after)


def joined(parts: Iterable[Part], joint: Part = (" · ", FAINT)) -> Content:
    return text(joint).join([text(part) for part in parts])


def tagged(line: Content, **meta: object) -> Content:
    """Return the text with metadata attached, which a click on that text then receives."""
    return line.stylize(Style.from_meta(meta))


def meter(value: int, most: int, width: int, style: str, marks: str = "▰▱") -> Content:
    """Draw `value` out of `most` as a bar. Rounding never makes a partly filled bar look full or empty."""
    if value >= most:
        filled = width
    elif value <= 0:
        filled = 0
    else:
        filled = min(width - 1, max(1, round(value * width / most)))
    return text((marks[0] * filled, style), (marks[1] * (width - filled), FAINT))
