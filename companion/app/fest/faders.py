"""Draws Fest Season's faders, horizontally or vertically."""

from collections.abc import Sequence
from operator import add

from textual.content import Content

from companion.app.layout import large_text, split_width
from companion.app.styles import DIM, FAINT, WARN
from companion.app.text import Part, centred, fit, text
from companion.fest.board import Fader

COLOURS = {
    "master": "$text-error",
    "construction": "$text-warning",
    "artist": "$text-accent",
    "project": "$text-success",
}
_NARROWEST = 7
_TALL = 22
"""The least height, in lines, at which a big fader's position is drawn in large digits."""


def horizontal_fader(fader: Fader, width: int) -> Content:
    """Draw a fader as `Artist  ●━━●━━▆──◆──◎ 2/4`, where ◆ is a space with a benefit."""
    colour, room = COLOURS[fader.name], width - 20
    length = fader.length or fader.at
    gap = max(0, min(5, (room - 1) // max(1, length) - 1))
    track = [(_mark(fader, 0), colour)]
    for space in range(1, length + 1):
        if space <= fader.at:
            track += [("━" * gap, colour), (_mark(fader, space), colour)]
        else:
            track += [("─" * gap, FAINT), (_mark(fader, space), DIM)]
    if fader.length is None:
        track.append(("╌╌", FAINT))
    is_near_its_end = fader.length is not None and fader.at + 1 >= fader.length
    name = fit((fader.title, f"bold {colour}"), 13)
    return text(" ", name, fit(text(*track), room), " ", (fader.reading, WARN if is_near_its_end else "bold"))


def _mark(fader: Fader, space: int) -> str:
    if space == fader.at:
        return "▆"
    if space < fader.at:
        return "●"
    if space == fader.length:
        return "◎"
    if space in fader.unknown:
        return "?"
    return "◆" if fader.benefit_at(space) else "○"


def vertical_fader(fader: Fader, width: int, height: int, *, labels: bool = False) -> list[Content]:
    """Draw a fader vertically in exactly `height` lines, scaled down if it has more spaces than that."""
    length = fader.length or max(fader.at + 1, 4)

    def row_of(space: int) -> int:
        return round((height - 1) * (1 - space / length))

    space_by_row = {row_of(space): space for space in range(length + 1)}
    handle_row = row_of(min(fader.at, length))
    indent = " " if labels else " " * min((width - 5) // 2, width - 7)
    lines = []
    for row in range(height):
        space = space_by_row.get(row)
        if row == handle_row:
            rail = text(("▐███▌", COLOURS[fader.name]))
        else:
            rail = _rail(fader, is_space=space is not None, is_passed=row > handle_row)
        label = "" if space is None else _label(fader, space, in_words=labels)
        lines.append(fit(text(indent, rail, " ", (label, DIM)), width))
    return lines


def _rail(fader: Fader, *, is_space: bool, is_passed: bool) -> Content:
    tick = ("──", DIM) if is_space and fader.length else ("  ", "")
    middle: Part
    if is_passed:
        middle = ("┃", COLOURS[fader.name])
    elif is_space:
        middle = ("┼", DIM)
    else:
        middle = ("│", FAINT)
    return text(tick, middle, tick)


def _label(fader: Fader, space: int, *, in_words: bool) -> str:
    """Return the label of a fader's space: ★ for game end, ↺ for a refresh, and its benefit (◆ unless `in_words`)."""
    benefit, end = fader.benefit_at(space), ""
    if space == fader.length:
        end = "★" if fader.name == "master" else "↺"
    if space in fader.unknown and not end:
        return "?"
    if in_words:
        return f"{end} {benefit}".strip()
    if benefit and not end:
        return "◆"
    return end


def fader_widths(faders: Sequence[Fader], width: int, frame: int = 0) -> list[int]:
    """Split `width` among vertical faders, so that each has room for its name and for `frame` cells around it."""
    least = [max(len(fader.title), _NARROWEST) + frame for fader in faders]
    return list(map(add, least, split_width(width - sum(least), len(faders))))


def big_fader(fader: Fader, width: int, height: int) -> list[Content]:
    """Draw a vertical fader that fills a panel, above its position and its name."""
    colour = f"bold {COLOURS[fader.name]}"
    if height >= _TALL:
        foot = [*large_text(fader.at, colour), text((f"of {fader.length or '?'}", DIM))]
    else:
        foot = [text((fader.reading, "bold"))]
    foot.append(text((fader.title, colour)))
    track = vertical_fader(fader, width, max(2, height - len(foot)), labels=width > 18 and bool(fader.benefits))
    return [*track, *(centred(line, width) for line in foot)]


def column(fader: Fader, width: int, height: int, *, labels: bool = False) -> list[Content]:
    """Draw a vertical fader with its name and its position, such as 2/4, underneath."""
    foot = [text((fader.title, f"bold {COLOURS[fader.name]}")), text((fader.reading, "bold"))]
    return [
        *vertical_fader(fader, width, height - 2, labels=labels),
        *(fit(text(" ", line), width) if labels else centred(line, width) for line in foot),
    ]
