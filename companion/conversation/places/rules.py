"""The rule look-up."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.kinds.asking import Asking, Offer
from companion.conversation.kinds.place import Place
from companion.conversation.messages import remark
from companion.conversation.page import Headline, Picked, Suggestion, Typed
from companion.conversation.rule_search import Rule, find_rules
from companion.guide.steps import Takes

if TYPE_CHECKING:
    from companion.conversation.device import Device

_MOST_SHOWN = 3


class RulesBoard(NamedTuple):
    found: tuple[Rule, ...]
    every: tuple[Rule, ...]
    """The index, for while nothing is found."""


def _id(rule: Rule) -> str:
    return f"{rule.game} {rule.topic.key}"


class RulesPlace(Place):
    NAME = "rules"

    def __init__(self, device: Device, game: str | None, word: str) -> None:
        super().__init__(device)
        self._game = game
        self._every = find_rules(game, "")
        self._found = self._find(word)[:1]

    def _find(self, words: str) -> list[Rule]:
        return find_rules(self._game, words) if words.strip() else []

    def headline(self) -> Headline:
        return Headline("Rules, in our own words")

    def board(self) -> RulesBoard:
        return RulesBoard(tuple(self._found), tuple(self._every))

    def commands(self) -> list[Offer]:
        return []

    def resting(self) -> Asking:
        topics = [Offer(_id(rule), rule.topic.title, partial(self._show, rule)) for rule in self._every]
        offers = [Offer("back", "Back", self.leave), *topics]
        return Asking("Which rule?", offers, default="back", takes=Takes.TEXT, hint="a word: groupie, clash, refresh …")

    def _show(self, rule: Rule) -> None:
        self._found = [rule]

    def suggestions(self, text: str) -> list[Suggestion]:
        return [Suggestion(rule.topic.title, Picked(_id(rule))) for rule in self._find(text)]

    def searching(self, text: str) -> None:
        self._found = self._find(text)[:_MOST_SHOWN]

    def typed(self, reply: Typed) -> None:
        self.searching(reply.text)
        if self._found:
            self.say()
        else:
            self.say(remark("No rule goes by that word.", "quiet"))
