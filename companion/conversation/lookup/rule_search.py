"""Finds rules in one game or in both. The command line uses it too."""

import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from companion.core.topics import Topic, look_up, near_misses
from companion.games import GAMES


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
    return [rule for key in GAMES if game in (None, key) for rule in _rules_of(key)]


@cache
def _rules_of(game: str) -> list[Rule]:
    """Read a game's rule texts, followed by those that both games share."""
    files = (GAMES[game].rule_texts, Path(__file__).with_name("rule_texts.toml"))
    return [
        Rule(game, Topic.from_toml(key, fields), chapter)
        for file in files
        for chapter, topics in tomllib.loads(file.read_text(encoding="utf-8")).items()
        for key, fields in topics.items()
    ]


def _searched(search: Callable[[Sequence[Topic], str], list[Topic]], game: str | None, words: str) -> list[Rule]:
    rules: dict[Topic, list[Rule]] = {}
    for rule in _every_rule(game):
        rules.setdefault(rule.topic, []).append(rule)
    return [rule for topic in search(list(rules), words) for rule in rules[topic]]
