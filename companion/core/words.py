"""Names and words as people write them: quoting, matching, and "did you mean"."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from companion.core import limits
from companion.core.errors import Unreadable

QUOTED = r'"(?:[^"\\]|\\.)*+"'
_QUOTED = re.compile(QUOTED)
_TOKEN = re.compile(rf'(?:{QUOTED}|\s*+[,=]\s*+|[^\s"])++')
_SIGN = re.compile(r'[\s"\\;#:=,+/!]')
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Two names are the same name when they fold to the same text."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text.strip()[: limits.LINE]).casefold())


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """Like `fold`, and blind to full-width letters and the difference between a space, a hyphen and an underscore."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", fold(text)))


def quote(text: str, *, always: bool = False) -> str:
    """The text as one word of the notation. `unquote` gives it back exactly."""
    if always or text in ("", "-") or _SIGN.search(text):
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return text


def unquote(raw: str) -> str:
    if '"' not in raw:
        return raw
    return _QUOTED.sub(lambda found: re.sub(r'\\(["\\])', r"\1", found[0][1:-1]), raw)


@lru_cache(maxsize=64)
def _splitter(signs: str) -> re.Pattern[str]:
    # A quote that is never closed runs to the end, so that no stretch of the text is searched twice.
    return re.compile(f"{QUOTED}?|([{re.escape(signs)}])")


def split(raw: str, signs: str, most: int = -1) -> list[str]:
    """Splits at any of the signs, at `most` times, except inside quotes. The parts keep their quotes."""
    if '"' not in raw and len(signs) == 1:
        return [part.strip() for part in raw.split(signs, most)]
    parts: list[str] = []
    start = 0
    for found in _splitter(signs).finditer(raw):
        if found[1] and len(parts) != most:
            parts.append(raw[start : found.start()].strip())
            start = found.end()
    return [*parts, raw[start:].strip()]


def tokens(text: str) -> list[str]:
    """The words of a move. Spaces beside a comma or an equals sign do not end one."""
    return _TOKEN.findall(text)


def printable(text: str) -> str:
    """The text with whatever could steer a terminal replaced."""
    return _UNPRINTABLE.sub("�", text.replace("\t", " "))


def cited(text: object) -> str:
    """The user's text as an error message quotes it."""
    shown = printable(str(text)[:61])
    return f"'{shown[:57]}…'" if len(shown) > 60 else f"'{shown}'"


def checked_text(text: str, what: str = "name", most: int = limits.NAME) -> str:
    text = text.strip()
    if not text:
        raise Unreadable(f"A {what} cannot be empty.")
    if len(text) > most and len(unicodedata.normalize("NFC", text[: limits.LINE])) > most:
        raise Unreadable(f"The {what} {cited(text)} is longer than {most} characters.")
    if _UNPRINTABLE.search(text):
        raise Unreadable(f"The {what} {cited(text)} holds a character that cannot be printed.")
    return text


def checked_length(text: str, what: str) -> str:
    if len(text) > limits.LINE:
        raise Unreadable(f"{what} can have {limits.LINE:,} characters at most.")
    return text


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


def listed(items: Iterable[object], joint: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def counted(count: int, thing: str, things: str | None = None) -> str:
    return f"{count} {thing if count == 1 else things or thing + 's'}"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
