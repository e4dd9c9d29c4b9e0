"""The figures of `lesson.toml`: the rulebook's numbers, and its examples as the rules work them out."""

from companion.core.box import Box
from companion.hair import rulebook
from companion.hair.box import SCHEMA
from companion.hair.deal import REQUIREMENTS, TO_WIN
from companion.hair.flyers import FLYER_REWARD
from companion.hair.scores import GRADES, show_chart, show_score, song_score
from companion.hair.values import BENEFITS

_DIE = 4
_ROCKERS = ((1, 1, 1), (1, 1, 2), (3, 1, 1), (1, 1, 0))
"""The ratings of the rulebook's example band."""


def figures() -> dict[str, object]:
    rock_spaces = rulebook.band_picks(_ROCKERS)["rock"]
    return {
        "requirements": len(REQUIREMENTS),
        "to_win": TO_WIN,
        **rulebook.FRONT_TERMS,
        "album_songs": rulebook.ALBUM_SONGS,
        "rockers": len(rulebook.ROCKERS),
        "starting_volume": rulebook.STARTING_VOLUME,
        "rock_sum": "+".join(str(rock) for rock, _, _ in _ROCKERS),
        "rock_spaces": rock_spaces,
        "rock_rating": rulebook.white_number(rock_spaces),
        "dice": rulebook.DICE,
        "die": _DIE,
        "practice": rulebook.practice_volume(_DIE),
        "flyers": rulebook.printed_flyers(_DIE),
        "boosts": rulebook.party_boosts(_DIE),
        "first_space": rulebook.FIRST_SPACE_BONUS,
        "volume_per_point": rulebook.VOLUME_PER_POINT,
        "search": rulebook.SEARCH_VOLUME,
        **_song(),
        **_show(),
        "flyer_reward": BENEFITS.say(FLYER_REWARD),
        "max_volume": rulebook.MAX_VOLUME,
        "raise_spaces": rulebook.RAISE_SPACES,
        "max_gear": rulebook.MAX_GEAR,
        "beast": rulebook.BEAST_AWESOME,
    }


def _song() -> dict[str, object]:
    die, songwriting = 5, 4
    score = song_score(die, songwriting, first=False, spend=0, bonus=0)
    example = {"song_die": die, "songwriting": songwriting, "song_score": score.total}
    return {**example, "song_quality": GRADES[score.grade], **score.chart}


def _show() -> dict[str, object]:
    """Work out the rulebook's Show at Spacewood, whose chart every box has."""
    die, rating, flyers = 6, 4, 2
    score = show_score(show_chart(Box(SCHEMA), "spacewood"), "ROCK", die, rating, flyers, spend=0, bonus=0)
    example = {"show_die": die, "show_rating": rating, "show_flyers": flyers, "show_score": score.total}
    return {**example, "show_result": GRADES[score.grade].title(), **score.chart}
