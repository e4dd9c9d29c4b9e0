"""Where a Fest Season move names a player or a genre."""

from companion.core.moves import Move
from companion.core.renaming import Named, Renaming
from companion.core.text.matching import fold

_ENDS_IN_A_GENRE = ("lineup", "knobs", "volumes")
_SET_TO: dict[str, Named] = {"turn": "player", "objectives": "player", "lineups": "genre"}


def renamed(move: Move, renaming: Renaming) -> Move:
    values = dict(move.values)
    if "genre" in values:
        values["genre"] = renaming.genre(values["genre"])
    for field in values.keys() & {"row", "key"}:
        group, dot, rest = values[field].partition(".")
        if fold(group) in _ENDS_IN_A_GENRE:
            values[field] = group + dot + renaming.genre(rest)
        if "value" in values and field == "key" and _SET_TO.get(fold(group)) == renaming.named:
            values["value"] = renaming.words(values["value"])
    return move.but(**values)
