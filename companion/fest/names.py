"""Names as the cardboard prints them, and places on it in words. Saved lines, JSON and box keys keep what was typed."""

from functools import lru_cache

from companion.core.text.english import counted, printed_name
from companion.core.text.matching import find
from companion.fest.sums import EXAMPLE_GENRES


@lru_cache(maxsize=64)
def genre_name(genre: str) -> str:
    """A genre typed in small letters gets the rulebook's spelling, where the rulebook names it."""
    if genre != genre.lower():
        return genre
    return find(genre, EXAMPLE_GENRES) or printed_name(genre)


def with_article(words: str) -> str:
    """Such as "a Punk artist" or "an Alternative artist"."""
    article = "an" if words[0].lower() in "aeiou" else "a"
    return f"{article} {words}"


@lru_cache(maxsize=256)
def say_tile(sort: str, name: str | None, *, is_free: bool = False) -> str:
    """Such as "a free Punk artist" or, for a tile that the table has named, "Orange Day, a Punk artist"."""
    tile = with_article(f"free {sort}" if is_free else sort)
    return f"{printed_name(name)}, {tile}" if name else tile


def say_step(step: int) -> str:
    """Where a token stands, in words that cannot be taken for a printed value."""
    return f"{counted(step, 'step')} up" if step else "start"


def say_line(line: int) -> str:
    """Where a knob points, in words that cannot be taken for a volume."""
    return f"{counted(line, 'line')} up" if line else "lowest line"
