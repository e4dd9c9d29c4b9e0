"""Hair Band's win check, step by step."""

from collections.abc import Iterator

from textual.content import Content

from companion.app.text import DIM, GOOD, WARN, Part, joined, seat_hue, text, wrapped
from companion.hair.board import Standing, WinCheck

_HOW_MANY = {1: "one", 2: "two", 3: "three"}


def lamps(band: Standing) -> Content:
    """One for each requirement, lit where it is met."""
    met = len(band.met)
    lit = GOOD if met >= band.to_win else WARN
    return text(("▆▆" * met, lit), ("▁▁" * len(band.lacks), DIM), (f" {met}/{band.to_win}", "bold"))


def verdict(check: WinCheck, width: int, *, roomy: bool) -> Iterator[Part]:
    """The result and its reasons, what Groupies could change, and what each other band lacks."""
    if roomy:
        yield ""
    headline = (f"★ {check.headline}", GOOD) if check.winners else (check.headline, "bold")
    yield from wrapped(text(headline, f"  {check.steps[0]}"), width)
    for step in check.steps[1:]:
        yield from wrapped(step, width)
    for warning in check.warnings:
        yield from wrapped((f"♥ {warning}", WARN), width)
    if not check.warnings and any(band.groupies for band in check.bands):
        yield ("Cashing Groupies would change nothing.", DIM)
    if roomy:
        yield ""
    lines = [
        _lacks(band, seat) for seat, band in enumerate(check.bands) if band.lacks and band.name not in check.winners
    ]
    if len(lines) >= 4 and not roomy:
        lines = [joined(lines)]
    for line in lines:
        yield from wrapped(line, width)


def _lacks(band: Standing, seat: int) -> Content:
    if band.has_left:
        return text((f"{band.name} has left", DIM))
    short = band.to_win - len(band.met)
    verb = f" needs {_HOW_MANY[short]} of: " if short > 0 else " lacks "
    return text((band.name, f"bold {seat_hue(seat)}"), (verb, DIM), ", ".join(band.lacks))
