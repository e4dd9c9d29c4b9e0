"""What only a replay tells of a finished game. Each game is replayed once, when this is first wanted of it."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.core.corrections import SET
from companion.core.errors import Unreadable
from companion.core.game import AnyGame
from companion.store import cache, files
from companion.store.games import load
from companion.store.history import GameSummary
from companion.store.home import Home
from companion.store.index import Index

if TYPE_CHECKING:
    from companion.fest.state import Table as FestTable
    from companion.hair.state import Table as HairTable

_SAVE_EVERY = 200
"""Replays between two saves of the cache, so that a long first run that is cut short has not been for nothing."""
_CLOCK_KEYS = {"fest": ("master", "turn"), "hair": ("round",)}
"""The corrections that pass over turns."""


class ReplayStats(NamedTuple):
    rounds: int | None = None
    """None unless the game was kept from its first round to its last."""
    requirements: dict[str, list[str]] = {}
    """Hair Band: those that each player's band had met in the end."""
    managers: dict[str, str] = {}
    """Hair Band: the last Manager of each player who named one."""
    has_every_turn: bool = True
    """False if the game was joined when it was under way, so that its file does not tell how long it took."""


def courses(home: Home, listed: Index, entries: Iterable[GameSummary]) -> dict[Path, ReplayStats]:
    """For these of the listed games. A scorepad has none, nor has a file that has changed since it was listed."""
    wanted = {entry.path: listed.checksums[str(entry.path)] for entry in entries if entry.depth != "scorepad"}
    in_use = set(listed.checksums.values())
    known = {key: ReplayStats(*stored) for key, stored in cache.read(home, "courses").items() if key in in_use}
    lacking = [(path, checksum) for path, checksum in wanted.items() if checksum not in known]
    for start in range(0, len(lacking), _SAVE_EVERY):
        for path, checksum in lacking[start : start + _SAVE_EVERY]:
            if course := _replayed(path, checksum):
                known[checksum] = course
        cache.write(home, "courses", known)
    return {path: known[checksum] for path, checksum in wanted.items() if checksum in known}


def _replayed(path: Path, checksum: str) -> ReplayStats | None:
    try:
        raw = files.read_bytes(path)
        if cache.checksum(raw) != checksum:
            return None
        record, game, _ = load(raw, path)
    except Unreadable:
        return None
    if game.result is None and not (record.game == "fest" and game.table.state.phase == "over"):
        return ReplayStats()
    is_whole = has_every_turn(game)
    course = _fest_course(game.table, is_whole=is_whole) if record.game == "fest" else _hair_course(game.table)
    return course._replace(has_every_turn=is_whole)


def has_every_turn(game: AnyGame) -> bool:
    """Return whether every turn was entered: no correction or forced move has put the game's clock elsewhere.

    Corrections that only move a space from one action fader to another leave the number of turns as it was.
    """
    spaces = 0
    for receipt in game.replay.receipts:
        if game.rules.game == "fest" and any(breach.rule == "turn" for breach in receipt.breaches):
            return False
        if receipt.move and receipt.move.verb is SET and receipt.changes:
            key, change = receipt.move["key"], receipt.changes[0]
            if key in _CLOCK_KEYS[game.rules.game]:
                return False
            if key.startswith("faders."):
                spaces += int(change.after) - int(change.before)
    return spaces == 0


def _fest_course(table: "FestTable", *, is_whole: bool) -> ReplayStats:
    """A table may go to the scorepad before the master fader has reached its end."""
    top = table.box.get("master")
    is_played_out = top is not None and table.state.master >= top
    return ReplayStats(table.state.last_round if is_played_out and is_whole else None)


def _hair_course(table: "HairTable") -> ReplayStats:
    """A win check counts its rounds from whenever it was opened."""
    bands = table.state.bands
    return ReplayStats(
        table.state.round if table.setup.depth == "full" else None,
        {band.name: band.contender.met for band in bands},
        {band.name: band.manager for band in bands if band.manager},
    )
