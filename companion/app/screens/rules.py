"""The rule look-up."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module

from companion.app.screens.base import Page
from companion.app.text import DIM, Part, text, wrapped
from companion.core.topics import Topic, look_up
from companion.guide.steps import Option, Step, Takes
from companion.store.files import GAMES


class RulesScreen(Page):
    HEADING = "Rules, in our own words"
    GUIDE = (
        "Type a word, such as groupie, clash or refresh. A ruling is what the app does where the rulebook is unclear."
    )

    def __init__(self, game: str | None, word: str) -> None:
        super().__init__()
        self._topics = {
            each: import_module(f"companion.{each}.topics").TOPICS for each in GAMES if game in (None, each)
        }
        self._found: list[tuple[str, Topic]] = self._look_up(word)[:1]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "rules"

    def _look_up(self, word: str) -> list[tuple[str, Topic]]:
        return [
            (game, topic) for game, topics in self._topics.items() for topic in (look_up(topics, word) if word else ())
        ]

    def lines(self, width: int) -> Iterator[Part]:
        width = min(width, 100)
        for game, topic in self._found:
            yield from ("", text((topic.title, "bold $text-accent"), (f"  {GAMES[game]}", DIM)))
            yield from wrapped(topic.text, width)
            if topic.ruling:
                yield from (text(), *wrapped(text(("Our ruling  ", "bold $text-warning"), topic.ruling), width))
        if not self._found:
            for game, topics in self._topics.items():
                yield from ("", (GAMES[game], "bold $text-accent"))
                yield from wrapped((" · ".join(topic.key for topic in topics), DIM), width)

    def _options(self, found: list[tuple[str, Topic]]) -> list[Option]:
        return [Option(topic.title, partial(self._show, [(game, topic)])) for game, topic in found]

    def resting(self) -> Step:
        every = [(game, topic) for game, topics in self._topics.items() for topic in topics]
        return Step(
            "Which rule?",
            [Option("Back", self.action_back), *self._options(every)],
            hint="a word: groupie, clash, refresh …",
            takes=Takes.TEXT,
        )

    def suggestions(self, line: str) -> list[Option]:
        self._found = self._look_up(line.strip())[:3]
        self.draw()
        return self._options(self._look_up(line.strip()))

    def typed(self, line: str) -> None:
        self.prompt.line.put("")
        self.say("" if self._look_up(line.strip()) else ("No rule goes by that word.", DIM))
        self._show(self._look_up(line.strip())[:3])

    def _show(self, found: list[tuple[str, Topic]]) -> None:
        self._found = found
        self.redraw()
