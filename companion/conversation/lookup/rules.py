"""The rule look-up: an index of the topics, and the rules that answer a typed question."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from companion.conversation.lookup.lesson import guide_choice
from companion.conversation.lookup.lesson_cards import GUIDES
from companion.conversation.lookup.rule_search import Rule, find_rules, nearest_rules
from companion.conversation.lookup.topic_index import terms_of
from companion.conversation.page import (
    Choice,
    Controls,
    Headline,
    Picked,
    Question,
    Reply,
    Searching,
    Suggestion,
    Typed,
)
from companion.conversation.place import BaseDevice, Place
from companion.conversation.task import Task
from companion.core.blocks import Block, Item, Items, Section, Span, Text
from companion.forms.steps import Takes
from companion.games import GAMES

_MOST_SHOWN = 3
_MOST_SUGGESTED = 5


class RulesPlace(Place):
    NAME = "rules"
    CONTROLS = Controls(
        help="Type a question as you would ask it at the table, or a word such as groupie. The answer names the "
        "rulebook's section. A ruling is what the app does where the rulebook is unclear.",
        typing="search",
    )

    def __init__(self, device: BaseDevice, game: str | None, word: str) -> None:
        """Start by showing the best match for `word`, if any. If `game` is None, search the rules of every game."""
        super().__init__(device)
        self._game = game
        self._all_rules = find_rules(game, "")
        self._found = self._find(word)[:1]
        self._unanswered = ""
        """The question that was typed, if no rule fits it."""

    def _find(self, words: str) -> list[Rule]:
        return find_rules(self._game, words) if words.strip() else []

    def headline(self) -> Headline:
        return Headline("Rules, in our own words")

    def blocks(self) -> list[Block]:
        """Return the rules that match the search, or the list of all topics if there is none. A phone gets both."""
        answer = list(self._no_answer() if self._unanswered else self._answer())
        return [*answer, *self._index()] if self.device.IS_PHONE or not answer else answer

    def _answer(self) -> Iterator[Block]:
        """Yield the rules that were found. On a phone, the first one that leads to a guide has its button beneath."""
        offered = set()
        for rule in self._found:
            yield self._rule(rule)
            if self.device.IS_PHONE and (guide := self._guide(rule)) and guide.id not in offered:
                offered.add(guide.id)
                yield Items([Item(guide.label, note=GUIDES[rule.topic.guide].summary, choice=guide.id)])

    def _guide(self, rule: Rule) -> Choice | None:
        return guide_choice(self.device, rule.game, rule.topic.guide) if rule.topic.guide else None

    def _rule(self, rule: Rule) -> Block:
        return rule.section(has_notation=not self.device.IS_PHONE)

    def _no_answer(self) -> Iterator[Block]:
        yield Text("")
        yield Text((Span("No rule fits that.", "warning"), " The rulebook may not cover it, or may use other words."))
        if nearest := nearest_rules(self._game, self._unanswered):
            yield Text(Span("These are the nearest, and may be about something else.", "quiet"))
            yield from map(self._rule, nearest)

    def _index(self) -> Iterator[Block]:
        for (game_title, chapter), rules in groupby(self._all_rules, lambda rule: (rule.game_title, rule.chapter)):
            items = [Item(rule.topic.title, choice=rule.id) for rule in rules]
            yield Section(chapter, [Items(items, is_inline=True)], game_title)

    def commands(self) -> list[Choice]:
        return []

    def question(self) -> Question:
        topics = [Choice(rule.id, rule.topic.title, partial(self._show, rule)) for rule in self._all_rules]
        guides = {guide.id: guide for guide in map(self._guide, self._all_rules) if guide}
        guides |= {guide.id: guide._replace(is_suggested=True) for guide in map(self._guide, self._found) if guide}
        choices = [Choice("back", "Back", self.leave), *guides.values(), *topics]
        example = GAMES[self._game].rule_question if self._game else "Who wins a tie?"
        return Question("Ask a question about the rules", choices, default="back", takes=Takes.TEXT, hint=example)

    def _show(self, rule: Rule) -> None:
        self._found, self._unanswered = [rule], ""

    def suggestions(self, text: str) -> list[Suggestion]:
        """Suggest the rules that match `text`, after the guide that each game's best one leads to."""
        rules = (self._find(text) or nearest_rules(self._game, text))[:_MOST_SUGGESTED]
        best = {rule.game: rule for rule in reversed(rules)}
        guides = [guide for game in GAMES if game in best and (guide := self._guide(best[game]))]
        labels = {guide.id: guide.label for guide in guides}
        labels |= {rule.id: rule.topic.title for rule in rules if rule.topic.key != "lesson"}
        return [Suggestion(label, Picked(id)) for id, label in labels.items()]

    def take(self, reply: Reply) -> Task[None] | None:
        """Search for the typed text. While it is only filler words, such as "can I", do not report "no match"."""
        if not isinstance(reply, Searching | Typed):
            return super().take(reply)
        self._found = self._find(reply.text)[:_MOST_SHOWN]
        is_question = isinstance(reply, Typed) or terms_of(reply.text)
        self._unanswered = reply.text.strip() if is_question and not self._found else ""
        return None
