"""Reads the bands that are typed for a one-off win check, such as `Axl awesome=31 fans=250 album needs=fans:225`."""

import re
from collections.abc import Sequence

from companion.core.errors import Refused, Unreadable, errors_at
from companion.core.text.matching import VERY_CLOSE, checked_names, find, fold, nearest, pick
from companion.core.text.quoting import QUOTED, split, unquote
from companion.core.text.user_text import cited
from companion.core.values import Number, Parsed, Switch
from companion.hair.deal import TERMS, Contender, too_many_groupies
from companion.hair.rulebook import FAN_STEP, GROUPIE_TOKENS

_FLAGS = ("album", "kickass")
_KEYS = ("awesome", "fans", "groupies", "needs", *_FLAGS)


def read_contenders(texts: Sequence[str]) -> list[Contender]:
    if len(texts) > 4:
        raise Unreadable(f"Hair Band takes 4 bands at most, not {len(texts)}.")
    bands = [_read_contender(text) for text in texts]
    checked_names((band.name for band in bands), "band")
    held = {band.name: band.groupies for band in bands}
    if sum(held.values()) > GROUPIE_TOKENS:
        raise Refused(f"The box has {GROUPIE_TOKENS} Groupies, and the bands are given {sum(held.values())}.")
    if len(bands) > 2 and (gap := too_many_groupies(held, len(bands))):  # two may be the leaders of three
        raise Refused(gap)
    return bands


def _is_part_of_name(words: Sequence[str]) -> bool:
    """Return whether `words[0]` continues a band's name, and is not a value such as `fans=250` or `no album`."""
    word = fold(words[0])
    if word.startswith('"') and "=" not in word:
        return True
    if re.search(r"=|:.|^[\d.,+-]+$", word) or nearest(word.rstrip("0123456789:,") or word, _KEYS, VERY_CLOSE):
        return False
    following = fold(words[1]) if words[1:] else ""
    if word in ("no", "not", "without"):
        return not nearest(following, (*_FLAGS, "kick", "kicked"), VERY_CLOSE)
    return not (word.startswith("kick") and following.startswith("ass"))


def _read_contender(text: str) -> Contender:
    words = re.findall(rf'(?:{QUOTED}|[^\s"])+', text)
    if not words or split(words[0], "=")[1:]:
        raise Unreadable(f"{cited(text)} does not start with the band's name.")
    name = [words.pop(0)]
    while words and _is_part_of_name(words):
        name.append(words.pop(0))
    (shown,) = checked_names([unquote(" ".join(name).removesuffix(":"))], "band")
    with errors_at(shown):
        band = _read_figures(shown, words)
    for key, fans in (("fans=", band.fans), ("needs=fans:", band.needs_fans)):
        if fans % FAN_STEP:
            raise Refused(f"{shown}: Fans move in {FAN_STEP}s, so {key}{fans} cannot be right.")
    return band


def _read_figures(name: str, words: Sequence[str]) -> Contender:
    """Parse the words after a band's name, such as `awesome=31 fans=250 album`, into a `Contender`."""
    figures: dict[str, Parsed] = {}
    for word in words:
        written, sign, raw = word.partition("=")
        key = find(written.replace("-", ""), _KEYS) or pick(written, _KEYS, "key")
        if key in figures:
            raise Unreadable(f"{key} is given twice.")
        with errors_at(key):
            if key in _FLAGS:
                figures[key] = Switch().parse(raw if sign else "yes")
            else:
                figures[key] = raw if key == "needs" else Number().parse(raw)
    with errors_at("needs"):
        for term in filter(None, split(figures.pop("needs", ""), ",")):
            kind, _, raw = term.partition(":")
            figures[f"needs_{pick(kind, TERMS, 'requirement')}"] = Number().parse(raw)
    not_given = tuple(key for key in TERMS if key not in figures)
    return Contender(name, **figures, groupies_given="groupies" in figures, not_given=not_given)
