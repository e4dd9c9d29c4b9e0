"""Backing up and restoring, and boxes to and from friends."""

from collections.abc import Iterator, Sequence

from textual import events

from companion.app.screens.kinds import ReadingScreen
from companion.app.text import DIM, GOOD, KEY, WARN, Part, fit, panel, tagged, text, wrapped
from companion.conversation.page import Picked
from companion.conversation.playlog.backup import BackupBoard, Job, Report

_WIDEST = 96
_COLOURS = ("$text-primary", "$text-accent")


class BackupScreen(ReadingScreen):
    GUIDE = (
        "A backup is one file with all your games, boxes and people. Restoring it only adds: no game of yours is"
        " overwritten, and you see what will change first. A friend's box fills the gaps in yours, and where the two"
        " disagree you choose. Both can be undone here, even on another day."
    )
    KEYS = {"back_up": "b", "restore": "r", "share": "s", "add": "f"}

    @property
    def span(self) -> int:
        return min(self.app.size.width, _WIDEST)

    def lines(self, width: int) -> Iterator[Part]:
        board = self.board_as(BackupBoard)
        gap = [""] if self.is_tall else []
        yield ""
        if board.report:
            title = (board.report.title, f"bold {_COLOURS[0]}")
            yield from panel(title, [*gap, *_report(board.report, width - 2), *gap], width, _COLOURS[0])
            return
        yield from wrapped(text((" On this computer: ", DIM), (board.holdings, "bold")), width)
        for (heading, jobs), colour in zip(board.groups, _COLOURS, strict=True):
            lines = [*gap, *(line for job in jobs for line in (self._job(job, width - 2), *gap))]
            yield ""
            yield from panel((heading, f"bold {colour}"), lines, width, colour)

    def _job(self, job: Job, width: int) -> Part:
        line = text(" ", (self.KEYS[job.choice], KEY), "  ", fit((job.title, "bold"), 20), (job.summary, DIM))
        return tagged(fit(line, width), choice=job.choice)

    def on_click(self, event: events.Click) -> None:
        if "choice" in event.style.meta and not self.page.question.is_in_form:
            self.send(Picked(event.style.meta["choice"]))


def _report(report: Report, width: int) -> Iterator[Part]:
    change = ("✓" if report.is_done else "+", GOOD)
    for item in report.items:
        yield from _marked(change if item.is_change else ("·", DIM), item.text, width)
        yield from (text("     ", (game, DIM)) for game in item.about)
    for warning in report.warnings:
        yield from _marked(("⚠", WARN), (warning, WARN), width)


def _marked(mark: Part, words: Part, width: int) -> Sequence[Part]:
    first, *rest = wrapped(words, width - 4)
    return [text(" ", mark, " ", first), *(text("   ", line) for line in rest)]
