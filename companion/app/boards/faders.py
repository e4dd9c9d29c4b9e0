"""Fest Season's faders, lying down or standing up."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from companion.app.text import DIM, FAINT, WARN, Part, centred, fit, text
from companion.core.benefits import Benefit
from companion.fest.box import BENEFITS
from companion.fest.state import Table, fader_length, fader_path, turns_left
from companion.fest.sums import FADERS

COLOURS = {
    "master": "$text-error",
    "construction": "$text-warning",
    "artist": "$text-accent",
    "project": "$text-success",
}


class Fader(NamedTuple):
    name: str
    at: int
    length: int | None
    benefits: Sequence[Benefit] = ()

    @property
    def reading(self) -> str:
        return f"{self.at}/{self.length or '?'}"


def faders_of(table: Table) -> list[Fader]:
    found = [Fader("master", table.state.master, table.box.get("master"))]
    for name in FADERS:
        spaces = table.box.get(*fader_path(table, name))
        found.append(
            Fader(
                name, table.state.faders[name], fader_length(table, name), spaces if isinstance(spaces, tuple) else ()
            )
        )
    return found


def span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least}–{most}"


def how_near(table: Table) -> str:
    left = turns_left(table)
    if table.state.phase == "over" or left is None:
        return ""
    last = table.state.master >= table.box.get("master")
    return f"{'LAST TURNS: ' * last}{span(*left)} turn{'s' * (left.max > 1)} left"


def lying(fader: Fader, width: int) -> Content:
    """`Artist  ●━━●━━■──◆──◎ 2/4`, where ◆ is a space with a benefit."""
    colour, room = COLOURS[fader.name], width - 20
    length = fader.length or fader.at
    gap = max(0, min(5, (room - 1) // max(1, length) - 1))
    track = [("■" if fader.at == 0 else "●", colour)]
    for space in range(1, length + 1):
        done, is_end = space <= fader.at, space == fader.length
        has_benefit = space <= len(fader.benefits) and fader.benefits[space - 1]
        mark = "■" if space == fader.at else "●" if done else "◎" if is_end else "◆" if has_benefit else "○"
        track += [(("━" if done else "─") * gap, colour if done else FAINT), (mark, colour if done else DIM)]
    tail = text(*track, ("╌╌" * (fader.length is None), FAINT))
    near = fader.length is not None and fader.at + 1 >= fader.length
    return text(
        " ",
        fit((fader.name.title(), f"bold {colour}"), 13),
        fit(tail, room),
        " ",
        (fader.reading, WARN if near else "bold"),
    )


def standing(fader: Fader, width: int, height: int, *, labels: bool = False) -> list[Content]:
    """The fader upright, in exactly `height` lines. Where the spaces outnumber the lines, it is drawn to scale."""
    colour, length = COLOURS[fader.name], fader.length or max(fader.at + 1, 4)
    spaces = {round((height - 1) * (1 - space / length)): space for space in range(length + 1)}
    knob = round((height - 1) * (1 - min(fader.at, length) / length))
    lines = []
    for row in range(height):
        space = spaces.get(row)
        rail = ("┃", colour) if row > knob else ("│", FAINT)
        tick = ("──", DIM) if space is not None and fader.length else ("  ", "")
        mark: Part = (
            text(("▐███▌", colour))
            if row == knob
            else text(tick, rail if space is None or row > knob else ("┼", DIM), tick)
        )
        gives = (
            BENEFITS.say(fader.benefits[space - 1])
            if space and space <= len(fader.benefits) and fader.benefits[space - 1]
            else ""
        )
        end = ("★" if fader.name == "master" else "↺") * (space is not None and space == fader.length)
        label = f"{end} {gives}".strip() if labels else end or "◆" * bool(gives)
        lines.append(fit(text(" " * (1 if labels else (width - 5) // 2), mark, " ", (label, DIM)), width))
    return lines


def column(fader: Fader, width: int, height: int, *, labels: bool = False) -> list[Content]:
    name = fader.name.title() if width > 12 else {"construction": "Constr."}.get(fader.name, fader.name.title())
    foot = [text((name, f"bold {COLOURS[fader.name]}")), text((fader.reading, "bold"))]
    return [
        *standing(fader, width, height - 2, labels=labels),
        *(fit(text(" ", line), width) if labels else centred(line, width) for line in foot),
    ]
