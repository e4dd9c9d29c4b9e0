"""The numbers, names and small charts that Hair Band's rulebook prints."""

from collections.abc import Sequence

STARTING_VOLUME = 2
MAX_VOLUME = 11
VOLUME_PER_POINT = 2
SEARCH_VOLUME = 2
SECOND_DRAW_VOLUME = 1
RAISE_SPACES = 4
PICK_SPACES = 12
MAX_RATING = 6
BEST_ROCKER_RATING = 3
WHITE_LINE = 9
"""The first pick space past the white line of the Ratings track."""
FAN_STEP = 25
MAX_FANS = 9975
"""The most Fans that the app accepts. The rulebook has no limit."""
MILESTONES = {300: 2, 400: 4, 500: 6}
"""The Fan milestones: maps a number of Fans to the Awesome that a band gains on reaching it."""
FRONT_TERMS = {"awesome": 30, "fans": 250}
"""The Awesome and Fans that the front of every Record Deal card requires."""
FIRST_SPACE_BONUS = 1
BEAST_AWESOME = 3
FACES = range(1, 7)
DICE = 3
"""How many dice every band places in a round."""
MAX_GEAR = 3
MAX_BOOSTS = 3
FLYER_SPACES = 3
ALBUM_SONGS = 5
SONG_CARDS = 72
GROUPIE_TOKENS = 4
GEAR_TOKENS = 17
FLYER_TOKENS = 25
"""How many Flyer tokens each band has."""

RATINGS = {"rock": "ROCK", "hotness": "HOTNESS", "songwriting": "SONGWRITING"}
ROLES = {"singer": "singer", "guitar": "guitar player", "bass": "bass player", "drums": "drummer"}
ROCKERS = tuple(ROLES)
SONG_TYPES = {"anthem": "Anthem", "ballad": "Power Ballad", "scorcher": "Scorcher"}
QUALITIES = {"b-side": "B-Side", "rockin": "Rockin'", "hit": "Hit!"}
QUALITY_SCORES = {"b-side": 0, "rockin": 9, "hit": 12}
QUALITY_AWESOME = {"b-side": 0, "rockin": 2, "hit": 4}
RESULTS = {"sucked": "sucked", "rocked": "rocked", "kicked-ass": "kicked ass"}
VENUES = ("1", "2", "3")
LUCKY_7 = "7"
"""Lucky 7's key as a place for Flyers. As a location for dice, its key is `party`."""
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
LOCATION_AIDS = {
    "gear": "take Gear",
    "practice": "get Volume",
    "print": "post Flyers",
    "party": "draw Boost tokens",
    "song": "write a Song",
    "show": "play a Show",
}
"""What a die does at each kind of location, in a few words."""
DEEDS = {
    "gear": "got Gear",
    "practice": "practiced",
    "print": "printed",
    "party": "partied",
    "song": "wrote a Song",
    "show": "performed",
}
"""For each kind of location, the words that Drama cards use for having placed a die there."""
COLOURS = {"practice": "yellow", "print": "purple", "party": "blue", "song": "green", "show": "red"}
"""The colour of each kind of location, by which Gear, Talents and Drama cards act. None is given for the Gear Shop."""
FLYER_PLACES = {venue: LOCATIONS[venue] for venue in VENUES} | {LUCKY_7: LOCATIONS["party"]}
DICE_SPACES = {"gear": 3, "1": 2, "2": 2, "3": 2}
"""The number of dice spaces at each location for which the rulebook gives it. The rest come from the user's box."""


def white_number(picks: int) -> int:
    """Convert a marker's position on the Ratings track (0 to 12 pick spaces) to its rating (0 to 6)."""
    return (picks + 1) // 2


def groupies_in_play(players: int) -> int:
    return GROUPIE_TOKENS - 2 if players in (2, 4) else GROUPIE_TOKENS


def band_picks(rockers: Sequence[Sequence[int]]) -> dict[str, int]:
    """Return each Rating marker's starting position: the sum of the Rockers' values for that rating."""
    return {name: sum(rocker[at] for rocker in rockers) for at, name in enumerate(RATINGS)}


def practice_volume(die: int) -> int:
    return 2 + (die + 1) // 2


def printed_flyers(die: int) -> int:
    return (die + 1) // 2


def party_boosts(die: int) -> int:
    return 2 if die <= 3 else 3


def song_name(quality: str, song_type: str | None = None) -> str:
    """Return a name such as "Rockin' Anthem", or "B-Side Song" while the type is not known."""
    return f"{QUALITIES[quality]} {SONG_TYPES[song_type] if song_type else 'Song'}"
