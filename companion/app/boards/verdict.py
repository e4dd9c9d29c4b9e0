"""Hair Band's win check, step by step."""

from collections.abc import Iterator

from textual.content import Content

from companion.app.text import DIM, GOOD, WARN, Part, hue, joined, text, wrapped
from companion.hair.deal import TO_WIN, Check, Contender, open_questions

_HOW_MANY = {1: "one", 2: "two", 3: "three"}


def lamps(band: Contender) -> Content:
    """One for each requirement, lit where it is met."""
    met = len(band.met)
    return text(
        ("▆▆" * met, GOOD if met >= TO_WIN else WARN), ("▁▁" * len(band.missing), DIM), (f" {met}/{TO_WIN}", "bold")
    )


def verdict(check: Check, width: int, *, roomy: bool) -> Iterator[Part]:
    gap = [""] * roomy
    yield from gap
    yield from wrapped(
        text(
            (f"{'★ ' * bool(check.winners)}{check.headline}", GOOD if check.winners else "bold"), f"  {check.steps[0]}"
        ),
        width,
    )
    for step in check.steps[1:]:
        yield from wrapped(step, width)
    warnings = [*check.warnings, *open_questions(check.bands)]
    for warning in warnings:
        yield from wrapped((f"♥ {warning}", WARN), width)
    if not warnings and any(band.groupies for band in check.bands):
        yield ("Cashing Groupies would change nothing.", DIM)
    yield from gap
    lacks = [
        text(
            (band.name, f"bold {hue(seat)}"),
            (f" needs {_HOW_MANY[TO_WIN - len(band.met)]} of: " if len(band.met) < TO_WIN else " lacks ", DIM),
            ", ".join(band.missing.values()),
        )
        for seat, band in enumerate(check.bands)
        if band.missing and band.name not in check.winners
    ]
    for line in lacks if roomy or len(lacks) < 4 else [joined(lacks)]:
        yield from wrapped(line, width)
