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
