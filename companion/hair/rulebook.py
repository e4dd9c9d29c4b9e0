"""The rulebook's own numbers and sums, which the game, the win check and the calculators all use."""

from collections.abc import Sequence

STARTING_VOLUME = 2
MAX_VOLUME = 11
VOLUME_PER_POINT = 2
SEARCH_VOLUME = 2
SECOND_DRAW_VOLUME = 1
RAISE_SPACES = 4
PICK_SPACES = 12
WHITE_LINE = 9
"""The first pick space past the line."""
FAN_STEP = 25
MAX_FANS = 9975
"""The companion's own limit; the rulebook has none."""
FIRST_SPACE_BONUS = 1
MILESTONES = {300: 2, 400: 4, 500: 6}
BEAST_AWESOME = 3
DICE = 3
"""What every band places in a round."""
MAX_GEAR = 3
MAX_BOOSTS = 3
FLYER_SPACES = 3
ALBUM_SONGS = 5
SONG_CARDS = 72
GROUPIE_TOKENS = 4

RATINGS = {"rock": "ROCK", "hotness": "HOTNESS", "songwriting": "SONGWRITING"}
ROCKERS = ("singer", "guitar", "bass", "drums")
ROLES = {"singer": "singer", "guitar": "guitar player", "bass": "bass player", "drums": "drummer"}
SONG_TYPES = {"anthem": "Anthem", "ballad": "Power Ballad", "scorcher": "Scorcher"}
QUALITIES = {"b-side": "B-Side", "rockin": "Rockin'", "hit": "Hit!"}
QUALITY_SCORES = {"b-side": 0, "rockin": 9, "hit": 12}
QUALITY_AWESOME = {"b-side": 0, "rockin": 2, "hit": 4}
RESULTS = {"sucked": "sucked", "rocked": "rocked", "kicked-ass": "kicked ass"}
VENUES = ("1", "2", "3")
LUCKY_7 = "7"
LOCATIONS = {
    "gear": "Gear Shop",
    "practice": "Practice Space",
    "print": "Pinkie's Printing",
    "party": "Lucky 7",
    "song": "Sundown Sound",
    "1": "Venue I",
    "2": "Venue II",
    "3": "Venue III",
}
DICE_SPACES = {"gear": 3, "1": 2, "2": 2, "3": 2}
"""The rulebook gives only these."""


def rating(picks: int) -> int:
    """Each white number has two pick spaces."""
    return (picks + 1) // 2


def groupies_in_play(players: int) -> int:
    """Setup returns two of the tokens to the box with two or four players."""
    return GROUPIE_TOKENS - 2 if players in (2, 4) else GROUPIE_TOKENS


def band_picks(rockers: Sequence[Sequence[int]]) -> dict[str, int]:
    return {name: sum(rocker[at] for rocker in rockers) for at, name in enumerate(RATINGS)}


def practice_volume(die: int) -> int:
    return 2 + (die + 1) // 2


def printed_flyers(die: int) -> int:
    return (die + 1) // 2


def party_boosts(die: int) -> int:
    return 2 if die <= 3 else 3


def song_name(quality: str, kind: str | None = None) -> str:
    """Such as "Rockin' Anthem", or "B-Side Song" while the type is not known."""
    return f"{QUALITIES[quality]} {SONG_TYPES[kind] if kind else 'Song'}"


def song_parts(die: int, songwriting: int, first: bool, spend: int, bonus: int) -> dict[str, int]:
    """What a Song score adds up."""
    return {
        "die": die,
        "SONGWRITING": songwriting,
        "first space": FIRST_SPACE_BONUS if first else 0,
        "Volume": spend // VOLUME_PER_POINT,
        "bonus": bonus,
    }


def show_parts(die: int, rating: int, flyers: int, spend: int, bonus: int, tests: str = "rating") -> dict[str, int]:
    """What a Performance score adds up."""
    return {"die": die, tests: rating, "Flyers": flyers, "Volume": spend // VOLUME_PER_POINT, "bonus": bonus}


def working(parts: dict[str, int]) -> str:
    """A score's sum, written out without the parts that are 0."""
    return " + ".join(f"{value} {name}" for name, value in parts.items() if value).replace("+ -", "− ")


def result_scores(rocked: int, kicked: int) -> dict[str, int]:
    """A Show's chart: the least score for each result."""
    return dict(zip(RESULTS, (0, rocked, kicked), strict=True))


def grade(score: int, chart: dict[str, int]) -> str:
    """The best line of a chart that the score reaches."""
    worst, *better = chart
    reached = [name for name in better if score >= chart[name]]
    return reached[-1] if reached else worst


def next_grades(score: int, chart: dict[str, int]) -> dict[str, int]:
    """The Volume that each better line of a chart would take."""
    better = list(chart.items())[1:]
    return {name: (least - score) * VOLUME_PER_POINT for name, least in better if least > score}
