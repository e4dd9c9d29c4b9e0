"""A game's race and story, and the keepsakes that can be made of it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from companion.app.boards.chart import chart
from companion.app.boards.tables import text_table
from companion.app.screens.base import Page
from companion.app.screens.result import ResultScreen
from companion.app.text import DIM, GOOD, WARN, Part, fit, hue, text, wrapped
from companion.core.errors import CompanionError
from companion.guide.pickers import confirm
from companion.guide.steps import Option, Step
from companion.keepsakes import exports
from companion.keepsakes.folder import keep, open_in_browser
from companion.keepsakes.recap import Recap, recap
from companion.store import history
from companion.store.recent import Saved

_BLACK, _WHITE = "#000000", "#ffffff"


class RecapScreen(ResultScreen):
    GUIDE = "↑ and ↓ scroll. The web page is one file that works on any phone, with no network."

    def heading(self) -> tuple[Part, Part, str]:
        return f"{self.game.rules.title} · recap", self.tags(), "secondary"

    def _told(self) -> Recap:
        return recap(self.game, history.dated(self.file.record, self.file.path))

    def lines(self, width: int) -> Iterator[Part]:
        told = self._told()
        yield from wrapped((told.headline, GOOD), width)
        yield from (line for note in told.notes for line in wrapped((note, WARN), width))
        if told.race.series:
            yield told.race.measure, "bold $text-accent"
            yield from chart(told.race.series, min(width, 140), max(8, self.app.size.height // 3))
        yield from ["", *text_table(told.scores, width)] if told.scores.rows else []
        for story in (each for each in told.stories if each.lines):
            yield from ("", (story.name, f"bold {hue(self.game.setup.players.index(story.name))}"))
            labels = max(text(line.label).cell_length for line in story.lines) + 2
            for line in story.lines:
                for number, part in enumerate(wrapped(line.text, width - labels - 2)):
                    yield text("  ", fit((line.label * (number == 0), DIM), labels), part)

    def resting(self) -> Step:
        options = [Option("Back", self.action_back), Option("Save as a web page", self._page_of_it, key="w")]
        if history.counting([Saved(self.file.path, history.as_listed(self.file))]):
            options.append(Option("QR code for BG Stats", self._code, key="q"))
        return Step("Keep it?", options, hint="↑ ↓ scroll")

    def _page_of_it(self) -> None:
        from companion.keepsakes.recap_html import recap_html

        try:
            page = recap_html(self._told()).encode()
            path = keep(self.file.home, self.file.path.with_suffix(".html").name, page)
        except CompanionError as error:
            self.complain(error)
            return
        self.say(text(("✓ Saved as ", GOOD), str(path)))
        self.prompt.run(partial(confirm, "Open it in the browser?", "Yes", "No"), partial(self._open, path))

    def _open(self, path: Path, is_wanted: bool) -> None:
        if is_wanted and not open_in_browser(path):
            self.say(text(("No browser opened. The page is saved as ", WARN), str(path)))

    def _code(self) -> None:
        try:
            self.app.push_screen(CodeScreen(exports.bgstats_link(history.as_listed(self.file))))
        except CompanionError as error:
            self.complain(error)


class CodeScreen(Page):
    HEADING = "BG Stats · scan this with the phone (not yet tried in BG Stats)"

    def __init__(self, link: str) -> None:
        super().__init__()
        self._link, self._code = link, exports.qr_cells(link)

    def lines(self, width: int) -> Iterator[Part]:
        size, needs = self.app.size, (len(self._code[0]) + 4, len(self._code) + 9)
        if size.width >= needs[0] and size.height >= needs[1]:
            if self.app.no_color:
                yield from exports.qr_lines(self._link)
            else:
                yield from (text(*(_cell(*cell) for cell in row)) for row in self._code)
            return
        advice = "Make the text smaller (Ctrl or ⌘, and the minus key) until it appears."
        yield from [
            text(),
            *wrapped(
                (
                    f"The code needs {needs[0]}×{needs[1]} characters, and this window has {size.width}×{size.height}. {advice}",
                    WARN,
                ),
                width,
            ),
        ]


def _cell(upper: bool, lower: bool) -> Part:
    return exports.LOWER_HALF, f"{_BLACK if lower else _WHITE} on {_BLACK if upper else _WHITE}"
