"""Turns a text into the terms that a search compares: its words without fillers, each cut to its stem."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from companion.core.text.matching import fold
from companion.core.text.vocabulary import FILLERS, LIGHT_WORDS, SPELLINGS, SYNONYMS

_PLURAL_OF_A_NUMBER = re.compile(r"(?<=\d)s$")
_SET_UP = re.compile(r"\bset(?:ting)?[ -]up\b", re.IGNORECASE)
"""It has nothing to do with a set of projects."""


class Term(NamedTuple):
    word: str
    stem: str

    @property
    def is_light(self) -> bool:
        return self.word in LIGHT_WORDS or self.stem.isdigit()


def words_of(text: str) -> list[str]:
    """In lower case. Pinkie's is one word, and so is L.A."""
    joined = re.sub(r"['’]|(?<=\b[a-z])\.(?=[a-z]\b)", "", fold(text))
    return re.findall(r"[^\W_]+", joined)


def terms_of(text: str) -> list[Term]:
    words = words_of(_SET_UP.sub("setup", text))
    return [Term(word, stem_of(word)) for word in words if word not in FILLERS]


@lru_cache(maxsize=8192)
def stem_of(word: str) -> str:
    return _stemmer()(SPELLINGS.get(word, _PLURAL_OF_A_NUMBER.sub("", word)))


@cache
def _stemmer() -> Callable[[str], str]:
    import snowballstemmer

    stem: Callable[[str], str] = snowballstemmer.stemmer("english").stemWord
    return stem


@cache
def synonyms_by_stem() -> dict[str, list[str]]:
    """For the stem of a word that a player may say, the stems of the words that the rules may have for it."""
    found: dict[str, list[str]] = {}
    for printed, spoken in SYNONYMS.items():
        for word in spoken:
            found.setdefault(stem_of(word), []).append(stem_of(printed))
    return found
