"""Reads a band as the win check takes it: `Axl awesome=31 fans=250 album`."""

import re
from collections.abc import Sequence

from companion.core.errors import Refused, Unreadable
from companion.core.text.matching import VERY_CLOSE, checked_names, find, fold, nearest, pick
from companion.core.text.quoting import QUOTED, split, unquote
from companion.core.text.user_text import cited
from companion.core.toml_keys import place
from companion.core.values import Number, Switch
from companion.hair.deal import FRONT_AWESOME, FRONT_FANS, NUMBERS, Contender, too_many_groupies
from companion.hair.rulebook import FAN_STEP, GROUPIE_TOKENS

_FLAGS = ("album", "kickass")
_KEYS = ("awesome", "fans", "groupies", "needs", *_FLAGS)


def read_contenders(texts: Sequence[str]) -> list[Contender]:
    if len(texts) > 4:
        raise Unreadable(f"Hair Band takes 4 bands at most, not {len(texts)}.")
    bands = [_contender(text) for text in texts]
    checked_names((band.name for band in bands), "band")
    held = {band.name: band.groupies for band in bands}
    if sum(held.values()) > GROUPIE_TOKENS:
        raise Refused(f"The box has {GROUPIE_TOKENS} Groupies, and the bands are given {sum(held.values())}.")
    if len(bands) > 2 and (gap := too_many_groupies(held, len(bands))):  # two may be the leaders of three
        raise Refused(gap)
    return bands


def _is_part_of_name(words: Sequence[str]) -> bool:
    """Whether the first of the words goes on with the band's name. What could be a figure, or deny one, does not."""
    word = fold(words[0])
    if word.startswith('"') and "=" not in word:
        return True
    if re.search(r"=|:.|^[\d.,+-]+$", word) or nearest(word.rstrip("0123456789:,") or word, _KEYS, VERY_CLOSE):
        return False
    following = fold(words[1]) if words[1:] else ""
    if word in ("no", "not", "without"):
        return not nearest(following, (*_FLAGS, "kick", "kicked"), VERY_CLOSE)
    return not (word.startswith("kick") and following.startswith("ass"))


def _contender(text: str) -> Contender:
    words = re.findall(rf'(?:{QUOTED}|[^\s"])+', text)
    if not words or split(words[0], "=")[1:]:
        raise Unreadable(f"{cited(text)} does not start with the band's name.")
    name = [words.pop(0)]
    while words and _is_part_of_name(words):
        name.append(words.pop(0))
    (shown,) = checked_names([unquote(" ".join(name).removesuffix(":"))], "band")
    with place(shown):
        band = _with_figures(shown, words)
    for key, fans in (("fans=", band.fans), ("needs=fans:", band.needs_fans)):
        if fans % FAN_STEP:
            raise Refused(f"{shown}: Fans move in {FAN_STEP}s, so {key}{fans} cannot be right.")
    return band


def _with_figures(name: str, words: Sequence[str]) -> Contender:
    numbers: dict[str, int] = {}
    flags: dict[str, bool] = {}
    needs: str | None = None
    for word in words:
        written, sign, raw = word.partition("=")
        key = find(written.replace("-", ""), _KEYS) or pick(written, _KEYS, "key")
        if key in numbers or key in flags or (key == "needs" and needs is not None):
            raise Unreadable(f"{key} is given twice.")
        with place(key):
            if key == "needs":
                needs = raw
            elif key in _FLAGS:
                flags[key] = Switch().parse(raw if sign else "yes")
            else:
                numbers[key] = Number().parse(raw)
    with place("needs"):
        terms = _terms(needs or "")
    return Contender(
        name,
        awesome=numbers.get("awesome", 0),
        fans=numbers.get("fans", 0),
        album=flags.get("album", False),
        kickass=flags.get("kickass", False),
        groupies=numbers.get("groupies", 0),
        needs_awesome=terms["awesome"],
        needs_fans=terms["fans"],
        groupies_given="groupies" in numbers,
        not_given=tuple(key for key in NUMBERS if key not in numbers),
    )


def _terms(text: str) -> dict[str, int]:
    """Reads `awesome:33,fans:225`. What it leaves out is as on the front of the card."""
    terms = {"awesome": FRONT_AWESOME, "fans": FRONT_FANS}
    for term in filter(None, split(text, ",")):
        kind, _, raw = term.partition(":")
        terms[pick(kind, terms, "requirement")] = Number().parse(raw)
    return terms
