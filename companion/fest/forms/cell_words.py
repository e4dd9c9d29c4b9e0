"""What a scorepad cell's points come from, in words that need no notation."""

from companion.core.text.english import counted, listed, printed_name
from companion.fest.pad import track_tokens
from companion.fest.scoring import Column, Score

Wordings = tuple[str, ...]
"""The same facts in full, and then ever shorter for a narrow cell. Empty where the points say it all."""


def genre_words(column: Column, score: Score, genre: str, vp_each: int | None, written: str) -> Wordings:
    if slots := sorted(slot for artist, slot in column.slots if artist == genre):
        is_scored = genre in score.genres
        return _artists_in_slots(slots, score.genres[genre] // vp_each if is_scored and vp_each else len(set(slots)))
    if genre in column.scoring_artists:
        return (counted(column.scoring_artists[genre], "artist"),)
    return _sum(written)


def _artists_in_slots(slots: list[int], scoring: int) -> Wordings:
    artists = counted(len(slots), "artist")
    where = f"in {'slot' if len(slots) == 1 else 'slots'} {listed(slots)}"
    if scoring == len(slots):
        return f"{artists} {where}", artists
    verb = "scores" if scoring == 1 else "score"
    return f"{artists} {where}; {scoring} {verb}", f"{scoring} of {artists}", f"{scoring} of {len(slots)}"


def category_words(column: Column, score: Score, category: str, written: str) -> Wordings:
    if category == "tracks" and (tokens := track_tokens(category, written)):
        return f"the lowest of {listed(tokens)}", "the lowest", "lowest"
    if category in column.points:
        return _sum(written)
    if category == "tracks" and category in score.working:
        return score.working[category], "the lowest", "lowest"
    if category == "projects" and column.projects:
        count = len(column.projects)
        return listed(map(printed_name, column.projects)), counted(count, "project"), counted(count, "card")
    if category == "stages" and column.boards:
        boards = [f"{counted(artists, 'artist')} on a {stars}-star" for stars, artists in column.boards]
        return listed(boards), counted(len(boards), "stage")
    if category == "money" and "money" in column.facts:
        return f"{column.facts['money']} money left", f"{column.facts['money']} money"
    return ()


def count_words(count: int) -> Wordings:
    """For an end objective."""
    return f"{count} counted", f"has {count}"


def _sum(written: str) -> Wordings:
    """A sum stands as it was written. One figure is the points themselves."""
    figures = written.lower().removesuffix("vp").strip()
    if not figures or figures.lstrip("+-−").isdecimal():
        return ()
    return (figures.replace("x", "×").replace("*", "×"),)
