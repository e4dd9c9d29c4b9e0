"""The rule look-up: a few lines on each rule, found by its name or by a question as a player would put it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from companion.core import limits
from companion.core.text.matching import slug
from companion.core.text.search import Document, Hit, Index
from companion.core.text.terms import stem_of, terms_of, words_of

_RUNNER_UP = 0.6
"""The share of the best score below which a topic is not worth showing beside the best."""
_MOST_NEAR_MISSES = 3


class Topic(NamedTuple):
    """One rule. A `Breach` names it by its key."""

    key: str
    title: str
    text: str
    ruling: str = ""
    """What the companion does where the rulebook is silent or says two things."""
    aliases: tuple[str, ...] = ()
    without_notation: str = ""
    """For a phone, in place of a text that says what to type."""
    section: str = ""
    """The rulebook's own heading, or several with semicolons between. Empty for a topic on the companion itself."""
    questions: tuple[str, ...] = ()
    """Some that the text answers, as a player would put them. They are searched, and not shown."""

    @classmethod
    def from_toml(cls, key: str, fields: Mapping[str, Any]) -> "Topic":
        lists = {name: tuple(fields.get(name, ())) for name in ("aliases", "questions")}
        return cls(key, **{**fields, **lists})

    @property
    def names(self) -> tuple[str, ...]:
        """What it is called, from the most to the least official."""
        return (self.key, self.title, *self.aliases)


def look_up(topics: Sequence[Topic], word: str) -> list[Topic]:
    """The topics that answer a word or a question, best first; with no word, all of them.

    A topic that goes by just that name comes first. Otherwise there is none unless the best one fits the question.
    """
    if not word.strip():
        return list(topics)
    word = word[: limits.NOTE]
    named = _named(topics, word) or _with_key_begun(topics, word)
    hits = _hits(topics, word)
    if not (named or (hits and hits[0].fits)):
        return []
    close = [topics[hit.position] for hit in hits if hit.score >= _RUNNER_UP * hits[0].score]
    return list(dict.fromkeys([*named, *close]))


def near_misses(topics: Sequence[Topic], word: str) -> list[Topic]:
    """For a question that nothing answers: the few topics that share the most with it."""
    return [topics[hit.position] for hit in _hits(topics, word[: limits.NOTE])[:_MOST_NEAR_MISSES]]


def _named(topics: Sequence[Topic], name: str) -> list[Topic]:
    """By key, then by title, then by alias; as it is spelled, before another form of its words."""
    found = []
    for spelling in (_spelling, _stems):
        wanted = spelling(name)
        found += [topic for topic in topics if spelling(topic.key) == wanted]
        found += [topic for topic in topics if spelling(topic.title) == wanted]
        found += [topic for topic in topics if wanted in map(spelling, topic.aliases)]
    return found


def _with_key_begun(topics: Sequence[Topic], start: str) -> list[Topic]:
    """For a key that is cut short, the shortest first. A filler is more likely the start of a question."""
    if not terms_of(start):
        return []
    return sorted((topic for topic in topics if topic.key.startswith(slug(start))), key=lambda topic: len(topic.key))


@lru_cache(maxsize=2048)
def _spelling(name: str) -> tuple[str, ...]:
    return tuple(words_of(name))


@lru_cache(maxsize=2048)
def _stems(name: str) -> tuple[str, ...]:
    return tuple(map(stem_of, words_of(name)))


def _hits(topics: Sequence[Topic], word: str) -> list[Hit]:
    return _index(tuple(topics)).search(word)


@lru_cache(maxsize=4)
def _index(topics: tuple[Topic, ...]) -> Index:
    return Index([Document(each.names, each.questions, f"{each.text} {each.ruling} {each.section}") for each in topics])
