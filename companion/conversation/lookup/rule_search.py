"""Finds rules in the games' rule texts, for the app and the command line."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from companion.conversation.lookup.topic_index import Topic, TopicIndex
from companion.core.blocks import Section, Span, Text
from companion.games import GAMES


class Rule(NamedTuple):
    game: str
    topic: Topic
    chapter: str
    """The heading that the rule has in the index."""

    @property
    def id(self) -> str:
        return f"{self.game} {self.topic.key}"

    @property
    def game_title(self) -> str:
        return GAMES[self.game].title

    def section(self, *, has_notation: bool = True) -> Section:
        """Format the rule for display. Without `has_notation`, use its text for phones, which omits what to type."""
        topic = self.topic
        paragraphs = [Text(topic.text if has_notation else topic.without_notation or topic.text)]
        if topic.section:
            paragraphs.append(Text(Span(f"Rulebook: {topic.section}", "quiet")))
        if topic.ruling:
            paragraphs.append(Text((Span("The rulebook leaves this open. Our ruling: ", "warning"), topic.ruling)))
        return Section(topic.title, paragraphs, self.game_title)


def find_rules(game: str | None, words: str) -> list[Rule]:
    """Return the rules matching `words`, best first, or all if `words` is blank. `game` is None for every game."""
    game, words = _without_title(game, words)
    if not words.strip():
        return _every_rule(game)
    rules = _rules_for(_index(game).look_up(words), game)
    if rules and rules[0].topic.key == "lesson":  # other topics have only words such as "play" in common with it
        return [rule for rule in rules if rule.topic.key == "lesson"]
    return rules


def nearest_rules(game: str | None, words: str) -> list[Rule]:
    """Return the closest partial matches for `words`, to suggest when `find_rules` finds nothing."""
    game, words = _without_title(game, words)
    return _rules_for(_index(game).near_misses(words), game)


def _without_title(game: str | None, words: str) -> tuple[str | None, str]:
    """Cut a game's title from a question, as in "How do I play Hair Band?". Return that game's key and the rest."""
    for key, each in GAMES.items():
        rest, count = re.subn(re.escape(each.title), "", words, flags=re.IGNORECASE)
        if count and game in (None, key):
            return key, rest
    return game, words


def _every_rule(game: str | None) -> list[Rule]:
    return [rule for key in GAMES if game in (None, key) for rule in _rules_of(key)]


@cache
def _rules_of(game: str) -> list[Rule]:
    """Read a game's rule texts, followed by those that all games share."""
    files = (GAMES[game].rule_texts, Path(__file__).with_name("rule_texts.toml"))
    return [
        Rule(game, Topic.from_toml(key, fields), chapter)
        for file in files
        for chapter, topics in _read(file).items()
        if chapter != "synonyms"
        for key, fields in topics.items()
    ]


@cache
def _read(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


@cache
def _index(game: str | None) -> TopicIndex:
    tables = [_read(each.rule_texts)["synonyms"] for each in GAMES.values() if game in (None, each.key)]
    synonyms = {word: spoken for table in tables for word, spoken in table.items()}
    return TopicIndex(list(dict.fromkeys(rule.topic for rule in _every_rule(game))), synonyms)


def _rules_for(topics: Sequence[Topic], game: str | None) -> list[Rule]:
    return [rule for topic in topics for rule in _every_rule(game) if rule.topic == topic]
