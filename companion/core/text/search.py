"""Ranks short entries by how well they answer a question, and tells whether each fits at all.

An entry scores for each of the question's words that it has, the more the rarer the word is among the entries (BM25).
It scores again for the one of its names or sample questions that is most like the whole question.
"""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import pairwise, product
from math import log, pow
from typing import NamedTuple

from companion.core.text.matching import nearest
from companion.core.text.terms import Term, stem_of, synonyms_by_stem, terms_of
from companion.core.text.vocabulary import SYNONYMS

_IN_A_NAME = 3.0
_IN_A_QUESTION = 1.5
"""What a word counts for there, against 1 in the text."""
_SATURATION = 1.2
_LENGTH_EFFECT = 0.4
"""BM25's k1 and b."""
_LIGHT = 0.4
"""What a light word counts for."""
_SYNONYM = 0.7
_BEGUN = 0.8
"""What a word counts for if it is only a synonym, or only the start of one."""
_LIKENESS = 0.7
_PAIRS = 0.15
"""What the likest phrase and words in the same order can add, against 1 for having every word."""
_QUESTION_FIRST = 0.7
"""In a likeness, having the whole question matters more than having nothing else."""
_SLIP = 0.8
_SHORTEST_SLIP = 5
_LEAST_SCORE = 0.66
"""What an entry must score to fit, unless it has every word that matters."""
_LEAST_SCORE_WITH_A_STRANGE_WORD = 0.85
"""A word that no entry has may be just what the question is about, as borrow is in borrowing money."""


class Document(NamedTuple):
    names: Sequence[str]
    questions: Sequence[str]
    text: str


class Hit(NamedTuple):
    position: int
    """Of the entry."""
    score: float
    fits: bool


class _Wanted(NamedTuple):
    """One word of the question."""

    readings: dict[str, float]
    """The stems that it may stand for, and how surely."""
    weight: float
    is_light: bool


class _Indexed:
    """One entry, as stems."""

    def __init__(self, entry: Document) -> None:
        names = [terms_of(name) for name in entry.names]
        questions = [terms_of(question) for question in entry.questions]
        text = terms_of(entry.text)
        self.phrases = [phrase for phrase in (*names, *questions) if phrase]
        self.terms = {term for part in (*self.phrases, text) for term in part}
        self.pairs = {(one.stem, two.stem) for part in (*self.phrases, text) for one, two in pairwise(part)}
        self.counts: dict[str, float] = dict(Counter(term.stem for term in text))
        for phrases, worth in ((names, _IN_A_NAME), (questions, _IN_A_QUESTION)):
            for term in (term for phrase in phrases for term in phrase):
                self.counts[term.stem] = self.counts.get(term.stem, 0) + worth
        self.length = sum(self.counts.values())


class Index:
    def __init__(self, entries: Sequence[Document]) -> None:
        self._entries = [_Indexed(entry) for entry in entries]
        self._usual_length = sum(entry.length for entry in self._entries) / max(1, len(entries))
        self._entries_with = Counter(stem for entry in self._entries for stem in entry.counts)
        self._words = sorted({term.word for entry in self._entries for term in entry.terms})

    def search(self, question: str) -> list[Hit]:
        """The entries that have any word which matters in the question, best first."""
        terms = list({term.stem: term for term in terms_of(question)}.values())
        wanted = [self._wanted(term) for term in terms]
        telling = [word for word in wanted if not word.is_light] or wanted
        least = _LEAST_SCORE if all(word.readings for word in telling) else _LEAST_SCORE_WITH_A_STRANGE_WORD
        hits = []
        for position, entry in enumerate(self._entries):
            found = [word for word in telling if _sureness(word, entry.counts)]
            if found:
                score = self._score(entry, wanted)
                hits.append(Hit(position, score, score >= least or found == telling))
        return sorted(hits, key=lambda hit: -hit.score)

    # Reading the question.

    def _wanted(self, term: Term) -> _Wanted:
        readings = self._readings(term.stem)
        if not readings and not term.is_light:
            readings = self._completions(term.word) or self._corrections(term.word)
        surest = max(readings, key=lambda stem: (readings[stem], self._entries_with[stem]), default=term.stem)
        return _Wanted(readings, self._weight(Term(term.word, surest)), term.is_light)

    def _readings(self, stem: str) -> dict[str, float]:
        readings = {**dict.fromkeys(synonyms_by_stem().get(stem, ()), _SYNONYM), stem: 1.0}
        return {stem: sureness for stem, sureness in readings.items() if stem in self._entries_with}

    def _completions(self, start: str) -> dict[str, float]:
        return {stem_of(word): _BEGUN for word in self._words if word.startswith(start)}

    def _corrections(self, word: str) -> dict[str, float]:
        """A slip seldom spoils the first letter, and in a short word it cannot be told from another word."""
        if len(word) < _SHORTEST_SLIP:
            return {}
        known = [*self._words, *(each for spoken in SYNONYMS.values() for each in spoken)]
        meant = nearest(word, (each for each in known if each[0] == word[0]), _SLIP)
        return self._readings(stem_of(meant)) if meant else {}

    def _rarity(self, stem: str) -> float:
        having = self._entries_with[stem]
        return log(1 + (len(self._entries) - having + 0.5) / (having + 0.5))

    def _weight(self, term: Term) -> float:
        return self._rarity(term.stem) * (_LIGHT if term.is_light else 1)

    # Scoring an entry.

    def _score(self, entry: _Indexed, wanted: Sequence[_Wanted]) -> float:
        words = sum(word.weight * self._presence(entry, word) for word in wanted) / sum(word.weight for word in wanted)
        likeness = max((self._likeness(phrase, wanted) for phrase in entry.phrases), default=0)
        return words + _LIKENESS * likeness + _PAIRS * _share_of_pairs(entry, wanted)

    def _presence(self, entry: _Indexed, word: _Wanted) -> float:
        """From 0 towards 1, the more the entry uses the word."""
        count = sum(entry.counts.get(stem, 0) * sureness**2 for stem, sureness in word.readings.items())
        damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * entry.length / self._usual_length)
        return count / (count + damping)

    def _likeness(self, phrase: Sequence[Term], wanted: Sequence[_Wanted]) -> float:
        """1 where the phrase has just the question's words, and 0 where it has none."""
        stems = {term.stem for term in phrase}
        found = sum(word.weight * _sureness(word, stems) for word in wanted)
        if not found:
            return 0
        weights = {term.stem: self._weight(term) for term in phrase}
        asked = sum(weight * max(word.readings.get(stem, 0) for word in wanted) for stem, weight in weights.items())
        of_the_question = found / sum(word.weight for word in wanted)
        of_the_phrase = asked / sum(weights.values())
        return pow(of_the_question, _QUESTION_FIRST) * pow(of_the_phrase, 1 - _QUESTION_FIRST)


def _sureness(word: _Wanted, stems: Container[str]) -> float:
    """How surely the word is among the stems."""
    return max((sureness for stem, sureness in word.readings.items() if stem in stems), default=0)


def _share_of_pairs(entry: _Indexed, wanted: Sequence[_Wanted]) -> float:
    """How many of the question's neighbouring words are neighbours in the entry too."""
    pairs = list(pairwise(wanted))
    found = [(one, two) for one, two in pairs if not entry.pairs.isdisjoint(product(one.readings, two.readings))]
    return len(found) / max(1, len(pairs))
