"""Progress of slow work. The work loops over `tracked(...)`, and a front end draws it inside `reporting_to(...)`."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import NamedTuple, TypeVar

T = TypeVar("T")

QUIET_SECONDS = 0.5
"""How long a loop runs before its progress is first shown, unless it has more than `MANY_ITEMS`."""
MANY_ITEMS = 5000
"""A loop over more items than this shows progress at once, since the work is slow even if each loop is quick."""
SECONDS_BETWEEN_REPORTS = 0.1


class Progress(NamedTuple):
    """The progress of a slow loop: `done` items out of `total`."""

    title: str
    done: int
    total: int


Reporter = Callable[[Progress | None], None]
"""Draws the progress, or removes it when given None. It is called on the thread that does the work."""

_reporter: ContextVar[Reporter | None] = ContextVar("reporter", default=None)


@contextmanager
def reporting_to(reporter: Reporter) -> Iterator[None]:
    """Send the progress of the work in this block to `reporter`."""
    token = _reporter.set(reporter)
    try:
        yield
    finally:
        _reporter.reset(token)


def tracked(items: Collection[T], title: str) -> Iterator[T]:
    """Yield `items` while reporting progress under `title`. Nothing is reported for a short, quick loop."""
    reporter = _reporter.get()
    if reporter is None:
        yield from items
        return
    next_report = monotonic() + (0 if len(items) > MANY_ITEMS else QUIET_SECONDS)
    is_shown = False
    try:
        for done, item in enumerate(items):
            if monotonic() >= next_report:
                reporter(Progress(title, done, len(items)))
                is_shown = True
                next_report = monotonic() + SECONDS_BETWEEN_REPORTS
            yield item
    finally:
        if is_shown:
            reporter(None)
