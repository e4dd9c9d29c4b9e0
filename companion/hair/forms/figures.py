"""The figures of a Song or a Show that both the one-off sums and the win check ask for."""

from companion.core.box import Box
from companion.core.limits import NUMBER
from companion.core.values import Digit, InSteps, Number
from companion.hair import rulebook
from companion.hair.values import Setlist


def fans(usual: range) -> InSteps:
    return InSteps(f"Fans move in {rulebook.FAN_STEP}s", rulebook.MAX_FANS, usual)


RATING = Digit(0, rulebook.rating(rulebook.PICK_SPACES))
FLYERS = Digit(0, rulebook.FLYER_SPACES)
SPEND = InSteps("Volume is spent in twos", NUMBER, range(0, rulebook.MAX_VOLUME, rulebook.VOLUME_PER_POINT))
BONUS = Number(-NUMBER, usual=range(10))
SONGS = Number(0, rulebook.SONG_CARDS, range(rulebook.ALBUM_SONGS + 1))

ASK_DIE = "Which die was placed?"
ASK_FIRST = "Is the die on the first space?"
ASK_HEADLINER = "Headlining, on the first space?"
ASK_FLYERS = "How many of the band's Flyers are on top there?"
ASK_BONUS = "What do Gear and cards add to the score?"
ASK_SPEND = "How much Volume is spent on the score?"


def ask_rating(label: str) -> str:
    return f"{label} rating? The white number, not the pick space."


def ask_setlist(box: Box, card: str) -> str:
    """Empty for a card that is known to have no setlist bonus."""
    setlist = box.get("shows", card, "setlist")
    if setlist is None:
        return "How many of the band's Songs earn the card's setlist bonus?"
    return f"How many Songs earn the setlist bonus ({Setlist().say(setlist)})?" if setlist else ""
