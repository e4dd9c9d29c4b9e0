"""The rule look-up."""

from collections.abc import Iterator, Sequence

from companion.app.screens.kinds import ReadingScreen
from companion.app.text import DIM, KEY, WARN, Part, text, wrapped
from companion.app.widgets.chips import Chip
from companion.conversation.lookup.rule_search import Rule
from companion.conversation.lookup.rules import Chapter, RulesBoard
from companion.conversation.page import Reply, Searching


class RulesScreen(ReadingScreen):
    GUIDE = (
        "Type a question as you would ask it at the table, or a word such as groupie. The answer names the "
        "rulebook's section. A ruling is what the app does where the rulebook is unclear."
    )

    def typing(self, typed: str) -> None:
        if typed.strip():
            self.page = self.companion.device.answer(self.page.question.id, Searching(typed))
            self._scroll.scroll_home(animate=False)
            self.draw()

    def answered(self, reply: Reply) -> None:
        self._scroll.scroll_home(animate=False)

    def unfinished(self) -> list[str]:
        return []

    def chips(self) -> list[Chip]:
        """The topics are too many for chips. The index lists them, and typing offers those that fit."""
        return [self.chip(choice) for choice in self.page.question.choices if choice.id == "back"]

    def lines(self, width: int) -> Iterator[Part]:
        board, width = self.board_as(RulesBoard), min(width, 100)
        if board.has_no_answer:
            yield from _no_answer(board.nearest, width)
        elif board.found:
            for rule in board.found:
                yield from _rule(rule, width)
        else:
            yield from _index(board.chapters, width)


def _rule(rule: Rule, width: int) -> Iterator[Part]:
    yield from ("", text((rule.topic.title, KEY), (f"  {rule.game_title}", DIM)))
    yield from wrapped(rule.topic.text, width)
    if rule.topic.section:
        yield from wrapped((f"Rulebook: {rule.topic.section}", DIM), width)
    if rule.topic.ruling:
        yield from wrapped(text(("Our ruling  ", WARN), rule.topic.ruling), width)


def _no_answer(nearest: Sequence[Rule], width: int) -> Iterator[Part]:
    yield from ("", ("No rule fits that.", WARN))
    yield from wrapped("The rulebook may not cover it, or may use other words.", width)
    if nearest:
        yield from ("", ("The nearest, which may be about something else:", DIM))
    for rule in nearest:
        yield from _rule(rule, width)


def _index(chapters: Sequence[Chapter], width: int) -> Iterator[Part]:
    for chapter in chapters:
        yield from ("", text((chapter.title, KEY), (f"  {chapter.game_title}", DIM)))
        yield from wrapped(" · ".join(rule.topic.title for rule in chapter.entries), width)
