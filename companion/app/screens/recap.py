"""A game's race and story."""

from collections.abc import Iterator

from companion.app.boards.chart import chart
from companion.app.boards.tables import text_table
from companion.app.screens.kinds import ReadingScreen
from companion.app.text import DIM, GOOD, WARN, Part, fit, seat_hue, text, wrapped
from companion.conversation.score.recap import Recap
from companion.core.story import Story


class RecapScreen(ReadingScreen):
    GUIDE = "↑ and ↓ scroll. The web page is one file that works on any phone, with no network."
    KEYS = {"page": "w", "code": "s"}

    def lines(self, width: int) -> Iterator[Part]:
        told = self.board_as(Recap)
        yield from wrapped((told.headline, GOOD), width)
        if told.about:
            yield from wrapped(told.about, width)
        for note in told.notes:
            yield from wrapped((note, WARN), width)
        if told.race.series:
            yield told.race.measure, "bold $text-accent"
            yield from chart(told.race.series, min(width, 140), max(8, self.app.size.height // 3))
        if told.scores.rows:
            yield from ("", *text_table(told.scores, width))
        for sentence in told.won_or_lost.values():
            yield from wrapped(sentence, width)
        for story in told.stories:
            if story.lines:
                yield from ("", (story.heading, f"bold {seat_hue(self.page.players.index(story.name))}"))
                yield from _story(story, width)


def _story(story: Story, width: int) -> Iterator[Part]:
    labels = max(text(line.label).cell_length for line in story.lines) + 2
    for line in story.lines:
        label = line.label
        for part in wrapped(line.text, width - labels - 2):
            yield text("  ", fit((label, DIM), labels), part)
            label = ""
