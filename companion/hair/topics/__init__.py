"""Hair Band's rules in our own words, for the look-up."""

from companion.core.topics import CORRECTIONS
from companion.hair.topics import band, deal, dice, drama, flyers, locations, setup, shows, songs

CHAPTERS = {
    "Before the game": setup.TOPICS,
    "The band": band.TOPICS,
    "Rounds and dice": dice.TOPICS,
    "Gear, Volume and parties": locations.TOPICS,
    "Flyers": flyers.TOPICS,
    "Songs": songs.TOPICS,
    "Shows": shows.TOPICS,
    "Drama": drama.TOPICS,
    "Winning": deal.TOPICS,
    "The companion": (CORRECTIONS,),
}
TOPICS = tuple(topic for chapter in CHAPTERS.values() for topic in chapter)
