"""Names as the cardboard prints them. Saved lines, JSON and box keys keep the spelling that was typed."""

from functools import lru_cache

from companion.core.text.english import printed_name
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
