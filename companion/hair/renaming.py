"""Where a Hair Band move names a player."""

from companion.core.moves import Move
from companion.core.renaming import Renaming
from companion.core.text.matching import fold
from companion.hair.flyers import Posting

_SET_TO_PLAYERS = ("turn", "start", "flyers", "dice")


def renamed(move: Move, renaming: Renaming) -> Move:
    values = {field: _with_postings(value, renaming) for field, value in move.values.items()}
    if move.verb.name == "set" and "value" in values and fold(move["key"] or "").partition(".")[0] in _SET_TO_PLAYERS:
        values["value"] = renaming.words(move["value"])
    if values.get("uncovers"):
        values["uncovers"] = renaming.player(move["uncovers"])
    return move.but(**values)


def _with_postings(value: object, renaming: Renaming) -> object:
    if isinstance(value, Posting):
        return value._replace(over=renaming.player(value.over)) if value.over else value
    if isinstance(value, tuple) and any(isinstance(item, Posting) for item in value):
        return tuple(_with_postings(item, renaming) for item in value)
    return value
