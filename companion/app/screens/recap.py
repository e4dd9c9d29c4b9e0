"""A game's race and story, and the keepsakes that can be made of it."""

from collections.abc import Iterator
from functools import partial

from companion.app.boards.chart import chart
from companion.app.boards.tables import text_table
from companion.app.screens.base import Page
from companion.app.screens.result import ResultScreen
from companion.app.text import DIM, GOOD, WARN, Part, fit, hue, text, wrapped
from companion.core.errors import CompanionError
from companion.core.pickers import confirm
from companion.core.steps import Option, Step
from companion.store import exports, history
from companion.store.keepsakes import keep
from companion.store.recap import recap
from companion.store.recent import Saved


class RecapScreen(ResultScreen):
    GUIDE = "↑ and ↓ scroll. The web page is one file that works on any phone, with no network."

    def heading(self) -> tuple[Part, Part, str]:
        return f"{self.game.rules.title} · recap", self.tags(), "secondary"

    def lines(self, width: int) -> Iterator[Part]:
        told = recap(self.game, self.file.record)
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
        if history.counting([history.completed(Saved(self.file.path, self.file.record))]):
            options.append(Option("QR code for BG Stats", self._code, key="q"))
        return Step("Keep it?", options, hint="↑ ↓ scroll")

    def _page_of_it(self) -> None:
        from companion.store.recap_html import recap_html

        try:
            page = recap_html(recap(self.game, self.file.record)).encode()
            path = keep(self.file.home, self.file.path.with_suffix(".html").name, page)
        except CompanionError as error:
            self.complain(error)
            return
        self.say(text(("✓ Saved as ", GOOD), str(path)))
        show = partial(self.app.open_url, path.absolute().as_uri())
        self.prompt.run(partial(confirm, "Open it in the browser?", "Yes", "No"), lambda yes: yes and show())

    def _code(self) -> None:
        try:
            record = history.completed(Saved(self.file.path, self.file.record)).record or self.file.record
            self.app.push_screen(CodeScreen(exports.qr_lines(exports.bgstats_link(record))))
        except CompanionError as error:
            self.complain(error)


class CodeScreen(Page):
    HEADING = "BG Stats · scan this with the phone (not yet tried in BG Stats)"

    def __init__(self, code: list[str]) -> None:
        super().__init__()
        self._code = code

    def lines(self, width: int) -> Iterator[Part]:
        size, needs = self.app.size, (len(self._code[0]) + 4, len(self._code) + 9)
        if size.width >= needs[0] and size.height >= needs[1]:
            yield from ((line, "#000000 on #ffffff") for line in self._code)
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
