"""The rule look-up: a few lines on each rule, found by whatever a table might call it."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from companion.core import limits
from companion.core.text.matching import VERY_CLOSE, fold, nearest

_FILLERS = frozenset({"a", "an", "and", "at", "can", "do", "for", "how", "i", "in", "is", "of", "the", "to", "what"})
_PLURAL_ENDING = re.compile(r"(?<=\d)s$|(?<=sh|ix)es$|(?<=..[^s])s$")
"""As in 7s, refreshes and songs, but not in ass."""
_FINAL_Y = re.compile(r"(?<=...)y$")
_NAME_WEIGHT = 3
"""How many words of a topic's text one word of its names is worth."""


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

    @property
    def names(self) -> tuple[str, ...]:
        """What it is called, from the most to the least official."""
        return (self.key, self.title, *self.aliases)


class _Match(IntEnum):
    """Where in a topic all the wanted words are, best first."""

    ITS_KEY = 0
    ITS_TITLE = 1
    AN_ALIAS = 2
    WORDS_OF_ITS_NAMES = 3
    START_OF_ITS_KEY = 4
    STARTS_OF_ITS_NAMES = 5
    ITS_TEXT = 6


class _Rank(NamedTuple):
    """How well a topic fits. The lowest sorts first."""

    match: _Match
    minus_hits: int = 0
    """Among topics that match only in their text, the one that uses the words most often comes first."""


@lru_cache(maxsize=4096)
def _stems(text: str) -> list[str]:
    """The words, spelled so that a singular and its plural come out the same: amenity and amenities as amenitie."""
    without_apostrophes = re.sub(r"['’]", "", fold(text))
    words = re.findall(r"[^\W_]+", without_apostrophes)
    return [_FINAL_Y.sub("ie", _PLURAL_ENDING.sub("", word)) for word in words]


def _rank(topic: Topic, wanted: list[str]) -> _Rank | None:
    """None unless each wanted word is somewhere in the topic."""
    match = _match_in_names(topic, wanted)
    if match is not None:
        return _Rank(match)
    name_words = _name_words(topic)
    text_words = _stems(f"{topic.text} {topic.ruling}")
    hits = [_NAME_WEIGHT * name_words.count(word) + len(_starting_with(word, text_words)) for word in wanted]
    return _Rank(_Match.ITS_TEXT, -sum(hits)) if all(hits) else None


def _match_in_names(topic: Topic, wanted: list[str]) -> _Match | None:
    key, title, *aliases = map(_stems, topic.names)
    if wanted == key:
        return _Match.ITS_KEY
    if wanted == title:
        return _Match.ITS_TITLE
    if wanted in aliases:
        return _Match.AN_ALIAS
    name_words = _name_words(topic)
    if all(word in name_words for word in wanted):
        return _Match.WORDS_OF_ITS_NAMES
    if all(_starting_with(word, name_words) for word in wanted):
        return _Match.START_OF_ITS_KEY if key[0].startswith(wanted[0]) else _Match.STARTS_OF_ITS_NAMES
    return None


def _name_words(topic: Topic) -> list[str]:
    return _stems(" ".join(topic.names))


def _starting_with(start: str, words: list[str]) -> list[str]:
    return [word for word in words if word.startswith(start)]


def look_up(topics: Sequence[Topic], word: str) -> list[Topic]:
    """The topics that a word or phrase may mean, best first; with no word, all of them.

    A phrase is tried as it was said and without its fillers. If neither finds anything, its words are taken for slips.
    """
    if not word.strip():
        return list(topics)
    said = _stems(word[: limits.NOTE])
    wanted = [each for each in said if each not in _FILLERS] or said
    if not wanted:
        return []
    if found := _ranked(topics, said, wanted):
        return found
    known = sorted({each for topic in topics for each in _name_words(topic)})
    corrected = [nearest(each, known, VERY_CLOSE) or each for each in wanted]
    return _ranked(topics, corrected)


def _ranked(topics: Sequence[Topic], *phrases: list[str]) -> list[Topic]:
    """The topics that fit any of the phrases, each placed by the phrase that fits it best."""
    best: dict[Topic, _Rank] = {}
    for topic in topics:
        ranks = [_rank(topic, phrase) for phrase in phrases]
        if fitting := [rank for rank in ranks if rank is not None]:
            best[topic] = min(fitting)
    return sorted(best, key=lambda topic: best[topic])


CORRECTIONS = Topic(
    "corrections",
    "Correcting the books",
    "The table has the last word. ! in front of a move enters it although a rule is against it. set KEY VALUE puts "
    "a figure right and triggers nothing, while gain and lose book a card's effect. Any earlier move can be changed, "
    "and later moves that no longer fit are flagged.",
    aliases=("set", "force", "undo", "edit", "mistake", "flagged", "gain", "lose"),
    without_notation="The table has the last word. A move that a rule is against can be entered anyway. Correcting a "
    "figure puts it right and triggers nothing, while gaining and losing book a card's effect. Any earlier move can be "
    "changed in the log, and later moves that no longer fit are flagged.",
)
