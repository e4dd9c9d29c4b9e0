"""The steps of undo and redo, the passed questions and the kept plans, to and from a game file's tables."""

from collections.abc import Sequence
from typing import Any
from zlib import crc32

from companion.core.changes import Change, KeptPlan, Pass, Swap
from companion.core.errors import Unreadable
from companion.core.game import AnyGame
from companion.core.notation import split_moves
from companion.core.schema import dotted
from companion.core.setup import Details
from companion.core.table import AnyRules
from companion.core.text.matching import checked_names
from companion.core.text.user_text import checked_text
from companion.core.toml_keys import Keys
from companion.store.record import read_detail

_STEP_KEYS = ("what", "moves", "start", "removed", "added", "swaps")
_AUTHOR_KEYS = ("by", "removed_by", "added_by", "is_take_back")


def read_changes(stored: Any, rules: AnyRules) -> tuple[Change, ...]:
    """Steps of undo that a hand has damaged are dropped; the game itself is whole without them."""
    try:
        changes = []
        for keys in (Keys(each, _STEP_KEYS, _AUTHOR_KEYS) for each in stored or ()):
            swaps = [Keys(swap, Swap._fields) for swap in keys.get("swaps", ())]
            changes.append(
                Change(
                    str(keys.known["what"]),
                    int(keys.known["moves"]),
                    int(keys.get("start", 0)),
                    keys.texts("removed"),
                    keys.texts("added"),
                    tuple(_swap(swap, rules) for swap in swaps),
                    str(keys.get("by", "")),
                    _authors(keys, "removed"),
                    _authors(keys, "added"),
                    keys.get("is_take_back") is True,
                )
            )
    except (Unreadable, LookupError, TypeError, ValueError, AttributeError, OverflowError):
        return ()
    return tuple(changes)


def _authors(keys: Keys, lines: str) -> tuple[str, ...]:
    """Who entered a step's removed or added lines, if there is one name for each."""
    names = keys.texts(f"{lines}_by")
    return names if len(names) == len(keys.texts(lines)) else ()


def read_passes(stored: Any) -> tuple[Pass, ...]:
    """Passes that a hand has damaged are dropped, and their questions are asked again."""
    try:
        passes = [Keys(each, Pass._fields).known for each in stored or ()]
        return tuple(Pass(str(each["question"]), int(each["after"])) for each in passes)
    except (Unreadable, LookupError, TypeError, ValueError, AttributeError, OverflowError):
        return ()


def read_plans(stored: Any) -> tuple[KeptPlan, ...]:
    """Plans that a hand has damaged are dropped."""
    try:
        plans = [Keys(each, KeptPlan._fields).known for each in stored or ()]
        kept = [
            KeptPlan(str(each["player"]), str(each["line"]), int(each["after"]), each.get("is_private") is True)
            for each in plans
        ]
        return tuple(each for each in kept if split_moves(each.line))
    except (Unreadable, LookupError, TypeError, ValueError, AttributeError, OverflowError):
        return ()


def plan_table(plan: KeptPlan) -> dict[str, object]:
    return {key: value for key, value in plan._asdict().items() if value is not False}


def _swap(keys: Keys, rules: AnyRules) -> Swap:
    """Raises where the swap could not be applied."""
    group, *at = keys.texts("path")
    if group == "rules":
        (name,) = at
        kind = rules.house_rules[name].kind
        return Swap((group, name), kind.load(keys.known["old"]), kind.load(keys.known["new"]))
    if group in ("rename", "setup", "details"):
        (name,) = at
        return Swap((group, name), *(_amended(keys, end, group, name) for end in ("old", "new")))
    path, _ = rules.schema.locate(dotted(at))
    row = rules.schema.row(dotted(at))

    def stored(end: str) -> object:
        return row.kind.dump(row.kind.load(keys.known[end])) if end in keys.known else None

    return Swap(("box", *path), stored("old"), stored("new"))


def _amended(keys: Keys, end: str, group: str, name: str) -> object:
    """The old or the new value in a change of a name, the seats or a detail."""
    if group == "details":
        return read_detail(name, keys.known[end]) if end in keys.known else getattr(Details(), name)
    if (group, name) in (("rename", "player"), ("rename", "genre")):
        return checked_text(keys.known[end])
    if (group, name) in (("setup", "players"), ("setup", "genres")):
        return checked_names(keys.texts(end), "name")
    raise LookupError(name)


def change_table(change: Change) -> dict[str, object]:
    """Empty parts are left out."""
    swaps = [{key: value for key, value in swap._asdict().items() if value is not None} for swap in change.swaps]
    table = {**change._asdict(), "swaps": swaps}
    return {key: value for key, value in table.items() if value or key == "moves"}


def with_fewer_steps(game: AnyGame) -> AnyGame:
    """Without the more distant half of undo and redo, so that they never keep a move from being saved."""
    undos, redos = (steps[(len(steps) + 1) // 2 :] for steps in (game.undos, game.redos))
    return game.but(undos=undos, redos=redos, latest=game.latest, entered=game.entered)


_WHOLE_TABLE = "-"


def checksum(players: Sequence[str], lines: Sequence[str]) -> str:
    text = "\n".join([*players, *lines])
    return f"{crc32(text.encode(errors='replace')):08x}"


def write_authors(authors: Sequence[str], players: Sequence[str]) -> str:
    """A character for each move: its author's seat from 1, or a dash."""
    seats = {name: str(number) for number, name in enumerate(players, 1)}
    return "".join(seats.get(author, _WHOLE_TABLE) for author in authors)


def read_authors(seats: str, stored_checksum: str, players: Sequence[str], lines: Sequence[str]) -> tuple[str, ...]:
    """Empty where a hand or an older release has changed the moves since, as the seats may then have slipped."""
    if not seats or len(seats) != len(lines) or stored_checksum != checksum(players, lines):
        return ()
    names = {str(number): name for number, name in enumerate(players, 1)}
    return tuple(names.get(seat, "") for seat in seats)
