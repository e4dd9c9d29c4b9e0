"""The rule look-up."""

from collections.abc import Iterator
from itertools import groupby

from companion.app.screens.kinds import ReadingScreen
from companion.app.text import DIM, KEY, WARN, Part, text, wrapped
from companion.conversation.page import Searching
from companion.conversation.places.rules import RulesBoard


class RulesScreen(ReadingScreen):
    GUIDE = (
        "Type a word, such as groupie, clash or refresh. A ruling is what the app does where the rulebook is unclear."
    )

    def typing(self, typed: str) -> None:
        if typed.strip():
            self.page = self.companion.device.answer(self.page.question.id, Searching(typed))
            self.draw()

    def lines(self, width: int) -> Iterator[Part]:
        board, width = self.board_as(RulesBoard), min(width, 100)
        for rule in board.found:
            yield from ("", text((rule.topic.title, KEY), (f"  {rule.game_title}", DIM)))
            yield from wrapped(rule.topic.text, width)
            if rule.topic.ruling:
                yield from (text(), *wrapped(text(("Our ruling  ", WARN), rule.topic.ruling), width))
        if not board.found:
            for title, rules in groupby(board.every, lambda rule: rule.game_title):
                yield from ("", (title, KEY))
                yield from wrapped((" · ".join(rule.topic.key for rule in rules), DIM), width)
