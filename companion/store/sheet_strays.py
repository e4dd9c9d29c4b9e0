"""A sheet's keys that stand under the wrong table. `strays` says how that comes about."""

from collections.abc import Mapping
from typing import Any

from companion.core.errors import Unreadable
from companion.core.text.matching import find, slug
from companion.core.text.user_text import cited
from companion.fest.pad import FACTS
from companion.fest.scoring import CATEGORIES
from companion.fest.sums import TRACKS
from companion.store.strays import say_unread
from companion.store.toml_tables import fill_in, tables_in, value_of

_PLAYERS_KEYS = ("name", *CATEGORIES, *FACTS, "counts")


def settle_sheet(data: dict[str, Any]) -> list[str]:
    """Moves each such key to its place, and returns a warning for each that stays unread."""
    warnings = []
    for player in _players(data):
        for at, table in list(tables_in(player)):
            own = TRACKS if slug(at[0]) == "tracks" else ()
            for key, value in list(table.items()):
                if find(key, own) or _is_listed(data, key):
                    continue
                if find(key, _PLAYERS_KEYS) and fill_in(player, [key], value):
                    del table[key]
                elif own and not _place_on_sheet(key, value):
                    warnings.append(say_unread(("players", *at, key)))
    for at, table in [((), data), *tables_in(data)]:
        for key, value in list(table.items()):
            meant = _place_on_sheet(key, value)
            if meant and meant != tuple(map(slug, (*at, key))):
                if not fill_in(data, meant, value):
                    raise Unreadable(
                        f"{cited(key)} is given twice, with different values. Keep one, under [{meant[0]}]."
                    )
                del table[key]
            elif len(at) == 1 and slug(at[0]) in ("genres", "objectives") and _is_a_players(data, key):
                raise Unreadable(
                    f"{cited(key)} stands under [{slug(at[0])}], and so is no player's. Move it up into its [[players]] table."
                )
    return warnings


def _place_on_sheet(key: str, value: Any) -> tuple[str, ...] | None:
    """Where a key of the whole sheet belongs. A player's own `objectives` are never a table."""
    if slug(key) in ("genres", "objectives", "rules") and isinstance(value, dict):
        return (slug(key),)
    if slug(key) == "clash" and isinstance(value, str) and not value.strip().isdigit():
        return "rules", "clash"
    return None


def _is_listed(data: Mapping[str, Any], key: str) -> bool:
    """Genres and objectives have names of the user's choosing, which may also be the names of a player's keys."""
    tables = [value_of(data, name) for name in ("genres", "objectives")]
    return any(isinstance(table, dict) and find(key, table) for table in tables)


def _players_tables(data: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Every table within a player's own, such as their counts and their lineup."""
    return [table for player in _players(data) for _, table in tables_in(player)]


def _players(data: Mapping[str, Any]) -> list[dict[str, Any]]:
    stored = value_of(data, "players")
    return [each for each in stored if isinstance(each, dict)] if isinstance(stored, list) else []


def _is_a_players(data: Mapping[str, Any], key: str) -> bool:
    """A player's key that a player lacks, and that none of them uses as a genre's or an objective's name."""
    if not find(key, _PLAYERS_KEYS) or any(find(key, table) for table in _players_tables(data)):
        return False
    return any(not find(key, player) for player in _players(data))
