"""Quotes the words of the notation, and splits a line outside its quotes."""

import re
from functools import lru_cache

QUOTED = r'"(?:[^"\\]|\\.)*+"'
_QUOTED = re.compile(QUOTED)
_TOKEN = re.compile(rf'(?:{QUOTED}|\s*+[,=]\s*+|[^\s"])++')
_SIGN = re.compile(r'[\s"\\;#:=,+/!]')


def quote(text: str, *, always: bool = False) -> str:
    """Quote `text` if needed to make it a single word of the notation. `unquote` gives the text back exactly."""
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
    """Split `raw` at any character in `signs` that is outside quotes, at most `most` times. Parts keep their quotes."""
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
    """Split a move into its words. Spaces beside a comma or an equals sign do not end a word."""
    return _TOKEN.findall(text)
