"""Fest Season's rules in our own words, for the look-up."""

from companion.core.topics import CORRECTIONS
from companion.fest.topics import artists, ending, objectives, projects, setup, turns, venue

CHAPTERS = {
    "Before the game": setup.TOPICS,
    "Turns and money": turns.TOPICS,
    "The venue": venue.TOPICS,
    "Artists": artists.TOPICS,
    "Projects and benefits": projects.TOPICS,
    "Objectives": objectives.TOPICS,
    "The end and scoring": ending.TOPICS,
    "The companion": (CORRECTIONS,),
}
TOPICS = tuple(topic for chapter in CHAPTERS.values() for topic in chapter)
