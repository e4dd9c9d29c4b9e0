"""The one list of games. No other shared file names a game."""

from companion.fest.definition import FEST_SEASON
from companion.hair.definition import HAIR_BAND

GAMES = {game.key: game for game in (FEST_SEASON, HAIR_BAND)}
