"""Finds rules in one game or in both. The command line uses it too."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.conversation.games import GAMES, chapters_of
from companion.core.topics import Topic, look_up, near_misses


class Rule(NamedTuple):
    game: str
    topic: Topic
    chapter: str
    """Its heading in the index."""

    @property
    def game_title(self) -> str:
        return GAMES[self.game].title


def find_rules(game: str | None, words: str) -> list[Rule]:
    """Best first, across the games. With no words, every rule."""
    if not words.strip():
        return _every_rule(game)
    return _searched(look_up, game, words)


def nearest_rules(game: str | None, words: str) -> list[Rule]:
    """What to offer when no rule is found."""
    return _searched(near_misses, game, words)


def _every_rule(game: str | None) -> list[Rule]:
    games = [key for key in GAMES if game in (None, key)]
    return [Rule(key, topic, title) for key in games for title, topics in chapters_of(key).items() for topic in topics]


def _searched(search: Callable[[Sequence[Topic], str], list[Topic]], game: str | None, words: str) -> list[Rule]:
    rules: dict[Topic, list[Rule]] = {}
    for rule in _every_rule(game):
        rules.setdefault(rule.topic, []).append(rule)
    return [rule for topic in search(list(rules), words) for rule in rules[topic]]
