"""Full-text search of the rule summaries, by a rule's name or by a question in a player's own words.

A topic scores for each of the question's words that it contains, and rarer words count for more (BM25).
It gets a bonus for whichever of its names and sample questions is most similar to the whole question.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise, product
from math import log, pow
from pathlib import Path
from typing import Any, NamedTuple

from companion.core import limits
from companion.core.lazy import Lazy
from companion.core.text.matching import fold, nearest, slug

# What a word counts for, against 1 for a word in a topic's text.
_IN_A_NAME = 3.0
_IN_A_QUESTION = 1.5
_MINOR_WORD = 0.4
_SYNONYM = 0.7
_PREFIX = 0.8

# BM25's k1 and b.
_SATURATION = 1.2
_LENGTH_EFFECT = 0.4

# What the most similar phrase, and words in the same order, can add to the 1 for having every word.
_SIMILARITY_WEIGHT = 0.7
_PAIRS_WEIGHT = 0.15

_RECALL_WEIGHT = 0.7
"""The weight of recall (the question's words found in a phrase) against precision in a phrase's similarity."""
_TYPO_SIMILARITY = 0.8
_MIN_TYPO_LENGTH = 5
_MIN_SCORE = 0.66
"""The minimum score for a match, unless the topic contains all of the question's significant words."""
_MIN_SCORE_WITH_UNKNOWN_WORD = 0.85
"""The higher minimum if a word is in no topic at all, since that word, such as "borrow", may be the point."""
_RUNNER_UP = 0.6
"""The fraction of the best score that another topic needs in order to be listed too."""
_MOST_NEAR_MISSES = 3

_STEMMER: Lazy[Callable[[str], Any]] = Lazy("snowballstemmer:stemmer")
_VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
_FILLERS = frozenset(_VOCABULARY["fillers"].split())
_LIGHT_WORDS = frozenset(_VOCABULARY["light_words"].split())


class Topic(NamedTuple):
    """A searchable summary of one rule. A `Breach` refers to it by `key`."""

    key: str
    title: str
    text: str
    ruling: str = ""
    """What the companion does where the rulebook is silent or contradicts itself."""
    aliases: tuple[str, ...] = ()
    without_notation: str = ""
    """The text for a phone, if the usual text says what to type."""
    section: str = ""
    """The rulebook's heading, or several with semicolons between. Empty for a topic on the companion itself."""
    questions: tuple[str, ...] = ()
    """Sample questions that the text answers. They are searched, but not shown."""
    guide: str = ""
    """The name of the place that the topic leads to, such as "lesson"."""

    @classmethod
    def from_toml(cls, key: str, fields: Mapping[str, Any]) -> "Topic":
        lists = {name: tuple(fields.get(name, ())) for name in ("aliases", "questions")}
        return cls(key, **{**fields, **lists})


class Term(NamedTuple):
    """A word of a text, with the stem by which it is compared."""

    word: str
    stem: str

    @property
    def is_minor(self) -> bool:
        return self.word in _LIGHT_WORDS or self.stem.isdigit()


def terms_of(text: str) -> list[Term]:
    """Return a text's words with their stems, without the filler words."""
    text = re.sub(
        r"(?i)\bset(?:ting)?(?: it| this| things)?[ -]up\b", "setup", text
    )  # which has nothing to do with a set of things
    return [Term(word, _stem(word)) for word in _words(text) if word not in _FILLERS]


@lru_cache(maxsize=2048)
def _words(text: str) -> tuple[str, ...]:
    """Split a text into lower-case words. Pinkie's is one word, and so is L.A."""
    joined = re.sub(r"['’]|(?<=\b[a-z])\.(?=[a-z]\b)", "", fold(text))
    return tuple(re.findall(r"[^\W_]+", joined))


@lru_cache(maxsize=2048)
def _stems(text: str) -> tuple[str, ...]:
    return tuple(map(_stem, _words(text)))


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    return _english_stemmer()(_VOCABULARY["spellings"].get(word) or re.sub(r"(?<=\d)s$", "", word))


@cache
def _english_stemmer() -> Callable[[str], str]:
    stem: Callable[[str], str] = _STEMMER()("english").stemWord
    return stem


class _QueryWord(NamedTuple):
    """One word of the search query, with its weight and the indexed stems that it may match."""

    candidates: dict[str, float]
    """A confidence from 0 to 1 for each stem that the word may mean: itself, a synonym, a completion or a fix."""
    weight: float
    is_minor: bool

    def confidence(self, stems: Container[str]) -> float:
        """Return the confidence, from 0 to 1, of this word's best match among `stems`."""
        return max((confidence for stem, confidence in self.candidates.items() if stem in stems), default=0)


class _IndexEntry:
    """The index entry for one topic: its phrases, word pairs and weighted stem counts."""

    def __init__(self, topic: Topic) -> None:
        names = [terms_of(name) for name in (topic.key, topic.title, *topic.aliases)]
        questions = [terms_of(question) for question in topic.questions]
        text = terms_of(f"{topic.text} {topic.ruling} {topic.section}")
        self.topic = topic
        self.phrases = [phrase for phrase in (*names, *questions) if phrase]
        self.words = {term.word for part in (*self.phrases, text) for term in part}
        self.pairs = {(one.stem, two.stem) for part in (*self.phrases, text) for one, two in pairwise(part)}
        self.counts: dict[str, float] = dict(Counter(term.stem for term in text))
        for phrases, worth in ((names, _IN_A_NAME), (questions, _IN_A_QUESTION)):
            for term in (term for phrase in phrases for term in phrase):
                self.counts[term.stem] = self.counts.get(term.stem, 0) + worth
        self.length = sum(self.counts.values())


class _Hit(NamedTuple):
    topic: Topic
    score: float
    fits: bool


class TopicIndex:
    """Searches a list of topics."""

    def __init__(self, topics: Sequence[Topic], synonyms: Mapping[str, str]) -> None:
        """`synonyms` maps a word of the rules to the space-separated words that a player may use instead."""
        self._topics = topics
        self._entries = [_IndexEntry(topic) for topic in topics]
        self._usual_length = sum(entry.length for entry in self._entries) / max(1, len(topics))
        self._entries_with = Counter(stem for entry in self._entries for stem in entry.counts)
        self._words = sorted({word for entry in self._entries for word in entry.words})
        self._spoken_words: list[str] = []
        self._synonyms: dict[str, list[str]] = {}
        for printed, spoken in {**_VOCABULARY["synonyms"], **synonyms}.items():
            self._spoken_words += spoken.split()
            for word in spoken.split():
                self._synonyms.setdefault(_stem(word), []).append(_stem(printed))

    def look_up(self, question: str) -> list[Topic]:
        """Return the topics that answer a word or a question, best first.

        Topics whose name matches come first. If there are none and the best score is too low, return [].
        """
        question = question[: limits.NOTE]
        named, hits = self._named(question), self._hits(question)
        if not (named or (hits and hits[0].fits)):
            return []
        return list(dict.fromkeys([*named, *(hit.topic for hit in hits if hit.score >= _RUNNER_UP * hits[0].score)]))

    def near_misses(self, question: str) -> list[Topic]:
        """Return the few best-scoring topics, however low their scores, for when `look_up` finds nothing."""
        return [hit.topic for hit in self._hits(question[: limits.NOTE])[:_MOST_NEAR_MISSES]]

    def _named(self, name: str) -> list[Topic]:
        """Find topics whose key, title or alias is `name`, exactly or by stems. Failing that, match a key prefix."""
        found = []
        for spelling in (_words, _stems):
            wanted = spelling(name)
            found += [topic for topic in self._topics if spelling(topic.key) == wanted]
            found += [topic for topic in self._topics if spelling(topic.title) == wanted]
            found += [topic for topic in self._topics if wanted in map(spelling, topic.aliases)]
        if found or not terms_of(name):  # a filler word is more likely the start of a question than of a key
            return found
        begun = [topic for topic in self._topics if topic.key.startswith(slug(name))]
        return sorted(begun, key=lambda topic: len(topic.key))

    def _hits(self, question: str) -> list[_Hit]:
        """Score each topic that contains a significant word of `question`, and return them best first."""
        wanted = [self._query_word(term) for term in {term.stem: term for term in terms_of(question)}.values()]
        significant = [word for word in wanted if not word.is_minor] or wanted
        least = _MIN_SCORE if all(word.candidates for word in significant) else _MIN_SCORE_WITH_UNKNOWN_WORD
        hits = []
        for entry in self._entries:
            if found := [word for word in significant if word.confidence(entry.counts)]:
                score = self._score(entry, wanted)
                hits.append(_Hit(entry.topic, score, score >= least or found == significant))
        return sorted(hits, key=lambda hit: -hit.score)

    def _query_word(self, term: Term) -> _QueryWord:
        candidates = self._candidate_stems(term.stem)
        if not candidates and not term.is_minor:
            completions = {_stem(word): _PREFIX for word in self._words if word.startswith(term.word)}
            candidates = completions or self._spelling_corrections(term.word)
        surest = max(candidates, key=lambda stem: (candidates[stem], self._entries_with[stem]), default=term.stem)
        return _QueryWord(candidates, self._weight(Term(term.word, surest)), term.is_minor)

    def _candidate_stems(self, stem: str) -> dict[str, float]:
        candidates = {**dict.fromkeys(self._synonyms.get(stem, ()), _SYNONYM), stem: 1.0}
        return {stem: confidence for stem, confidence in candidates.items() if stem in self._entries_with}

    def _spelling_corrections(self, word: str) -> dict[str, float]:
        """Spell-correct a long `word` to a known one with the same first letter. Return that word's stems, or {}."""
        known = (each for each in (*self._words, *self._spoken_words) if each[0] == word[0])
        meant = nearest(word, known, _TYPO_SIMILARITY) if len(word) >= _MIN_TYPO_LENGTH else None
        return self._candidate_stems(_stem(meant)) if meant else {}

    def _weight(self, term: Term) -> float:
        having = self._entries_with[term.stem]
        rarity = log(1 + (len(self._entries) - having + 0.5) / (having + 0.5))
        return rarity * _MINOR_WORD if term.is_minor else rarity

    def _score(self, entry: _IndexEntry, wanted: Sequence[_QueryWord]) -> float:
        words = sum(word.weight * self._term_frequency(entry, word) for word in wanted) / sum(
            word.weight for word in wanted
        )
        similarity = max((self._similarity(phrase, wanted) for phrase in entry.phrases), default=0)
        pairs = [not entry.pairs.isdisjoint(product(one.candidates, two.candidates)) for one, two in pairwise(wanted)]
        return words + _SIMILARITY_WEIGHT * similarity + _PAIRS_WEIGHT * sum(pairs) / max(1, len(pairs))

    def _term_frequency(self, entry: _IndexEntry, word: _QueryWord) -> float:
        """Return the BM25 term frequency of `word` in `entry`, scaled to lie between 0 and 1."""
        count = sum(entry.counts.get(stem, 0) * confidence**2 for stem, confidence in word.candidates.items())
        damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * entry.length / self._usual_length)
        return count / (count + damping)

    def _similarity(self, phrase: Sequence[Term], wanted: Sequence[_QueryWord]) -> float:
        """Rate a phrase from 0, if it has none of the question's words, to 1, if it has exactly those words."""
        stems = {term.stem for term in phrase}
        found = sum(word.weight * word.confidence(stems) for word in wanted)
        if not found:
            return 0
        weights = {term.stem: self._weight(term) for term in phrase}
        asked = sum(weight * max(word.candidates.get(stem, 0) for word in wanted) for stem, weight in weights.items())
        of_the_question = found / sum(word.weight for word in wanted)
        of_the_phrase = asked / sum(weights.values())
        return pow(of_the_question, _RECALL_WEIGHT) * pow(of_the_phrase, 1 - _RECALL_WEIGHT)
