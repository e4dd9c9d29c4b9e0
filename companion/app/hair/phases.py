"""Hair Band's four phases, with the chores of the one that the table is in."""

from collections.abc import Iterator

from companion.app.text import DIM, KEY, Part, joined, text, wrapped
from companion.hair.pages.check_round import Phases


def phase_lines(phases: Phases, width: int, *, roomy: bool) -> Iterator[Part]:
    """With little room, the chores share their lines."""
    titles = [
        (f" ▶ {title} ", "bold reverse $text-primary") if at == phases.at else (f" {title} ", DIM)
        for at, title in enumerate(phases.titles)
    ]
    if roomy:
        yield ""
    yield joined(titles, ("→", DIM))
    for chore in phases.chores if roomy else [joined(phases.chores)]:
        yield from wrapped(text(("» ", KEY), chore), width)
