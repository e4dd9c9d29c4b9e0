"""The rule look-up: a few lines on each rule, found by whatever a table might call it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from companion.core.text.matching import fold, nearest

_FILLERS = frozenset({"a", "an", "and", "at", "can", "do", "for", "how", "i", "in", "is", "of", "the", "to", "what"})


class Topic(NamedTuple):
    """One rule. A `Breach` names it by its key."""

    key: str
    title: str
    text: str
    ruling: str = ""
    """What the companion does where the rulebook is silent or says two things."""
    aliases: tuple[str, ...] = ()


def _stems(text: str) -> list[str]:
    """The words, spelled so that a singular and its plural come out the same."""
    words = re.findall(r"[^\W_]+", re.sub(r"['’]", "", fold(text)))
    singulars = (re.sub(r"(?<=\d)s$|(?<=sh|ix)es$|(?<=..[^s])s$", "", word) for word in words)
    return [re.sub(r"(?<=...)y$", "ie", word) for word in singulars]


def _rank(topic: Topic, wanted: list[str]) -> tuple[int, int] | None:
    """Lower is better: a whole name, then words of the names, then their beginnings, then the text."""
    names = [_stems(name) for name in (topic.key, topic.title, *topic.aliases)]
    if wanted in names:
        return 0, min(names.index(wanted), 2)
    named, body = [word for name in names for word in name], _stems(f"{topic.text} {topic.ruling}")
    if all(word in named for word in wanted):
        return 1, 0
    if all(any(each.startswith(word) for each in named) for word in wanted):
        return 2, not names[0][0].startswith(wanted[0])
    hits = [3 * named.count(word) + sum(each.startswith(word) for each in body) for word in wanted]
    return (3, -sum(hits)) if all(hits) else None


def look_up(topics: Sequence[Topic], word: str) -> list[Topic]:
    """The topics that a word or phrase may mean, best first; with no word, all of them."""
    if not word.strip():
        return list(topics)
    said = _stems(word[:200])
    wanted = [each for each in said if each not in _FILLERS] or said
    if not wanted:
        return []
    if found := _ranked(topics, said, wanted):
        return found
    names = {each for topic in topics for each in _stems(" ".join((topic.key, topic.title, *topic.aliases)))}
    return _ranked(topics, [nearest(each, sorted(names), 0.75) or each for each in wanted])


def _ranked(topics: Sequence[Topic], *phrases: list[str]) -> list[Topic]:
    ranks = {topic: [rank for phrase in phrases if (rank := _rank(topic, phrase))] for topic in topics}
    return sorted((topic for topic in topics if ranks[topic]), key=lambda topic: min(ranks[topic]))


CORRECTIONS = Topic(
    "corrections",
    "Correcting the books",
    "The table has the last word. ! in front of a move enters it although a rule is against it. set KEY VALUE puts "
    "a figure right and triggers nothing, while gain and lose book a card's effect. Any earlier move can be changed, "
    "and later moves that no longer fit are flagged.",
    aliases=("set", "force", "undo", "edit", "mistake", "flagged", "gain", "lose"),
)
