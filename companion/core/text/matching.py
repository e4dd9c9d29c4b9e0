"""Which known word a person means: in any letter case, cut short, or with a slip."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.text.english import listed
from companion.core.text.user_text import checked_text, cited


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Two names are the same name when they fold to the same text."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text.strip()[: limits.LINE]).casefold())


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """Like `fold`, and blind to full-width letters and the difference between a space, a hyphen and an underscore."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", fold(text)))


def checked_names(names: Iterable[str], what: str) -> tuple[str, ...]:
    """The names, each printable and no two the same."""
    seen: dict[str, str] = {}
    for name in (checked_text(name, f"{what}'s name") for name in names):
        if fold(name) in seen:
            raise Unreadable(f"{cited(seen[fold(name)])} and {cited(name)} are the same {what}: change one of them.")
        seen[fold(name)] = name
    return tuple(seen.values())


def find(word: str, known: Iterable[str], *, prefix: bool = False) -> str | None:
    """The known word that is meant. An exact match beats a loose one, which beats a unique prefix."""
    known = list(known)
    if word in known:
        return word
    for same in (fold, slug):
        if len(found := [each for each in known if same(each) == same(word)]) == 1:
            return found[0]
    if prefix and word and len(found := [each for each in known if slug(each).startswith(slug(word))]) == 1:
        return found[0]
    return None


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that this one is probably a slip for."""
    import difflib

    slugs = {slug(each): each for each in known}
    close = difflib.get_close_matches(slug(word[:80]), slugs, n=1, cutoff=cutoff)
    return slugs[close[0]] if close else None


def pick(word: str, known: Iterable[str], what: str, *, prefix: bool = False) -> str:
    """Like `find`, but says what would have been understood."""
    known = list(known)
    if (found := find(word, known, prefix=prefix)) is not None:
        return found
    if prefix and word and (several := [each for each in known if slug(each).startswith(slug(word))]):
        raise Unreadable(f"{cited(word)} could be {listed(several, 'or')}.")
    guess = nearest(word, known)
    hint = (
        f"Did you mean {cited(guess)}?" if guess else f"Use {listed(known, 'or')}." if known else "There is none yet."
    )
    raise Unreadable(f"There is no {what} {cited(word)}. {hint}")
