"""A game's race and story, and the keepsakes that can be made of it."""

from __future__ import annotations

from functools import partial

from companion.conversation.messages import line
from companion.conversation.page import Choice, Controls, Headline, Question
from companion.conversation.score.code import CodePlace
from companion.conversation.score.result_place import ResultPlace
from companion.conversation.task import Task, ask
from companion.core.blocks import Block, Span
from companion.forms.steps import confirm
from companion.playlog import exports
from companion.playlog.recap import Recap, recap_blocks, recap_html, recap_of
from companion.store import history


class RecapPlace(ResultPlace):
    NAME = "recap"
    CONTROLS = Controls(
        help="↑ and ↓ scroll. The web page is one file that works on any phone, with no network.",
        keys={"page": "w", "code": "s"},
    )

    def headline(self) -> Headline:
        return Headline(f"{self.game_type.title} · recap", self.tags(), "between")

    def blocks(self) -> list[Block]:
        return recap_blocks(self._recap())

    def _recap(self) -> Recap:
        file = self.shared.file
        return recap_of(self.game, history.dated(file.record, file.path))

    def question(self) -> Question:
        offers = [Choice("back", "Back", self.leave), Choice("page", "Save as a web page", self._save_page)]
        if history.record_if_counting(self.shared.file):
            offers.append(Choice("code", "QR code for BG Stats", self._show_code))
        return Question("Keep it?", offers, "reading", default="back")

    def _save_page(self) -> Task[None]:
        file = self.shared.file
        path = exports.save_in_data_folder(
            file.home, file.path.with_suffix(".html").name, recap_html(self._recap()).encode()
        )
        self.say(line(Span("✓ Saved as ", "good"), str(path)))
        is_wanted = yield from ask(partial(confirm, "Open it in the browser?", "Yes", "No"))
        if is_wanted and not exports.open_in_browser(path):
            self.say(line(Span("No browser opened. The page is saved as ", "warning"), str(path)))

    def _show_code(self) -> None:
        self.device.open(CodePlace(self.device, exports.bgstats_link(history.as_listed(self.shared.file))))
