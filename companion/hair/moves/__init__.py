"""Every Hair Band move, defined once with how it is asked for, and which of them each depth has."""

from companion.core.corrections import SET
from companion.core.moves import Verb
from companion.core.setup import Depth
from companion.hair.moves.bands import ALBUM, BAND, CASH, DEAL, DROP, HIRE, MANAGER, NAME, RAISE, REPLACE, TALENT, USE
from companion.hair.moves.check import FLYER_REWARD, PERFORM, PHASE, WRITE
from companion.hair.moves.phases import (
    BEAST,
    BOOST,
    DRAMA,
    EMERGENCY,
    GAIN,
    LEAVE,
    LOSE,
    NEXT,
    PASS,
    POST,
    REJOIN,
    ROLL,
    SKIP,
    TAKE,
    TUCK,
    UNPOST,
)
from companion.hair.moves.placements import GEAR_SHOP, PARTY, PLACEMENTS, PRACTICE, PRINT, SHOW, SHOWING, SONG
from companion.hair.values import DIE, ROCKER

__all__ = [
    "ALBUM",
    "BAND",
    "BEAST",
    "BOOST",
    "CASH",
    "DEAL",
    "DIE",
    "DRAMA",
    "DROP",
    "EMERGENCY",
    "GAIN",
    "GEAR_SHOP",
    "HIRE",
    "LOSE",
    "MANAGER",
    "NAME",
    "NEXT",
    "PARTY",
    "PASS",
    "PLACEMENTS",
    "POST",
    "PRACTICE",
    "PRINT",
    "RAISE",
    "REJOIN",
    "REPLACE",
    "ROCKER",
    "ROLL",
    "SET",
    "SHOW",
    "SHOWING",
    "SKIP",
    "SONG",
    "TAKE",
    "TALENT",
    "TUCK",
    "UNPOST",
    "USE",
    "VERBS",
]

_AT_ANY_TIME = (GAIN, LOSE, MANAGER, CASH, RAISE, REPLACE, HIRE, TALENT, UNPOST, SET, DROP)
_IN_A_ROUND = (DRAMA, EMERGENCY, ROLL, BEAST, TUCK, *PLACEMENTS, PASS, POST, BOOST, TAKE, SKIP, NEXT)
_AT_SET_UP = (BAND, ALBUM, DEAL, NAME)
VERBS: dict[Depth, dict[str, Verb]] = {
    "full": {verb.name: verb for verb in (*_AT_ANY_TIME, *_IN_A_ROUND, *_AT_SET_UP, USE, SHOWING, LEAVE, REJOIN)},
    "check": {verb.name: verb for verb in (SET, CASH, DEAL, NEXT, WRITE, PERFORM, FLYER_REWARD, PHASE)},
}
