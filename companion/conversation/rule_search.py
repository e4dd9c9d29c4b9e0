"""Finds rules in one game or in both. The command line uses it too."""

from typing import NamedTuple

from companion.conversation.games import GAMES, topics_of
from companion.core.topics import Topic, look_up


class Rule(NamedTuple):
    game: str
    topic: Topic

    @property
    def game_title(self) -> str:
        return GAMES[self.game].title


def find_rules(game: str | None, words: str) -> list[Rule]:
    """Best first, across the games. With no words, every rule."""
    topics = {key: topics_of(key) for key in GAMES if game in (None, key)}
    if not words.strip():
        return [Rule(key, topic) for key, own in topics.items() for topic in own]
    every = list(dict.fromkeys(topic for own in topics.values() for topic in own))
    return [Rule(key, topic) for topic in look_up(every, words) for key, own in topics.items() if topic in own]
