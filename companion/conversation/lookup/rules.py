"""The rule look-up."""

from __future__ import annotations

from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.lookup.rule_search import Rule, find_rules, nearest_rules
from companion.conversation.page import Headline, Picked, Reply, Searching, Suggestion, Typed
from companion.conversation.place import Place
from companion.conversation.task import Task
from companion.core.topics import terms_of
from companion.forms.steps import Takes

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice

_MOST_SHOWN = 3
_MOST_SUGGESTED = 5
_EXAMPLES = {"fest": "Can I build on mud?", "hair": "Can I open for myself?", None: "Who wins a tie?"}


class Chapter(NamedTuple):
    """A part of the index."""

    game_title: str
    title: str
    entries: tuple[Rule, ...]

    @property
    def ids(self) -> set[str]:
        """Of the choices that show its rules."""
        return {_id(rule) for rule in self.entries}


class RulesBoard(NamedTuple):
    found: tuple[Rule, ...]
    every: tuple[Rule, ...]
    """The index, for while nothing is found."""
    has_no_answer: bool
    """Something was asked, and no rule fits it."""
    nearest: tuple[Rule, ...]
    """The rules that share the most with that question."""

    @property
    def chapters(self) -> list[Chapter]:
        grouped = groupby(self.every, lambda rule: (rule.game_title, rule.chapter))
        return [Chapter(game_title, title, tuple(rules)) for (game_title, title), rules in grouped]


def _id(rule: Rule) -> str:
    return f"{rule.game} {rule.topic.key}"


class RulesPlace(Place):
    NAME = "rules"

    def __init__(self, device: BaseDevice, game: str | None, word: str) -> None:
        super().__init__(device)
        self._game = game
        self._every = find_rules(game, "")
        self._found = self._find(word)[:1]
        self._unanswered = ""

    def _find(self, words: str) -> list[Rule]:
        return find_rules(self._game, words) if words.strip() else []

    def headline(self) -> Headline:
        return Headline("Rules, in our own words")

    def board(self) -> RulesBoard:
        nearest = nearest_rules(self._game, self._unanswered) if self._unanswered else []
        return RulesBoard(tuple(self._found), tuple(self._every), bool(self._unanswered), tuple(nearest))

    def commands(self) -> list[Offer]:
        return []

    def resting(self) -> Asking:
        topics = [Offer(_id(rule), rule.topic.title, partial(self._show, rule)) for rule in self._every]
        offers = [Offer("back", "Back", self.leave), *topics]
        prompt = "Ask a question, or name a rule"
        return Asking(prompt, offers, default="back", takes=Takes.TEXT, hint=_EXAMPLES[self._game])

    def _show(self, rule: Rule) -> None:
        self._found, self._unanswered = [rule], ""

    def suggestions(self, text: str) -> list[Suggestion]:
        rules = self._find(text) or nearest_rules(self._game, text)
        return [Suggestion(rule.topic.title, Picked(_id(rule))) for rule in rules[:_MOST_SUGGESTED]]

    def take(self, reply: Reply) -> Task[None] | None:
        if isinstance(reply, Searching):
            self.searching(reply.text)
        return super().take(reply)

    def searching(self, text: str) -> None:
        """A question that has got no further than "can I" is not yet one without an answer."""
        self._found = self._find(text)[:_MOST_SHOWN]
        self._unanswered = text if terms_of(text) and not self._found else ""

    def typed(self, reply: Typed) -> None:
        self.searching(reply.text)
        if not self._found:
            self._unanswered = reply.text.strip()
