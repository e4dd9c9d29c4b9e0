"""Sheet files, which hold Fest Season's final scoring. `strays` says how a key comes to stand under the wrong table."""

from pathlib import Path

from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.text.matching import find, slug
from companion.core.text.user_text import cited
from companion.core.toml_keys import place
from companion.core.values import Stored
from companion.fest.box import CLASH
from companion.fest.pad import FACTS
from companion.fest.scoring import CATEGORIES, Sheet
from companion.fest.sheet import check_possible, pass_over, read_sheet
from companion.fest.sums import TRACKS
from companion.store import files
from companion.store.toml_tables import KeyPath, TomlTable, fill_in, table_of, tables_in, value_of

_PLAYER_KEYS = ("name", *CATEGORIES, *FACTS, "counts")
_NAMING_TABLES = ("genres", "objectives")
"""Their keys are names of the user's choosing, which may also be the names of a player's keys."""


def sheet_in(document: files.Document, path: Path, box: Box, clash: str | None = None) -> tuple[Sheet, list[str]]:
    """Return a file's sheet, and a warning for each key that is passed over. `clash` replaces the sheet's own rule."""
    data = document.data
    with place(files.named(path)):
        warnings = []
        for player in _players(data):
            warnings += _settle_player(data, player)
        _settle_sheet(data)
        sheet = read_sheet(data, box, box.get("rules", "clash") or CLASH.default)
        sheet.clash = clash or sheet.clash
        check_possible(sheet, box)
        return sheet, warnings


def _settle_player(data: TomlTable, player: TomlTable) -> list[str]:
    """Moves a player's keys up from the tables within their own, and returns a warning for each that stays unread."""
    warnings = []
    for at, table in list(tables_in(player)):
        is_tracks = slug(at[0]) == "tracks"
        for key, value in list(table.items()):
            if (is_tracks and find(key, TRACKS)) or _is_genre_or_objective(data, key):
                continue
            if find(key, _PLAYER_KEYS) and fill_in(player, [key], value):
                del table[key]
            elif is_tracks and not _place_on_sheet(key, value):
                warnings.append(pass_over(".".join((*at, key)), value))
    return warnings


def _settle_sheet(data: TomlTable) -> None:
    """Moves the keys of the whole sheet to their places. A player's key among the genres or objectives is an error."""
    for at, table in [((), data), *tables_in(data)]:
        where = tuple(map(slug, at))
        for key, value in list(table.items()):
            meant = _place_on_sheet(key, value)
            if meant and meant != (*where, slug(key)):
                if not fill_in(data, meant, value):
                    raise Unreadable(
                        f"{cited(key)} is given twice, with different values. Keep one, under [{meant[0]}]."
                    )
                del table[key]
            elif len(where) == 1 and where[0] in _NAMING_TABLES and _is_lost_by_a_player(data, key):
                raise Unreadable(
                    f"{cited(key)} stands under [{where[0]}], and so is no player's."
                    " Move it up into its [[players]] table."
                )


def _place_on_sheet(key: str, value: Stored) -> KeyPath | None:
    """Where a key of the whole sheet belongs. A player's own `objectives` are never a table."""
    if slug(key) in (*_NAMING_TABLES, "rules") and isinstance(value, dict):
        return (slug(key),)
    if slug(key) == "clash" and isinstance(value, str) and not value.strip().isdigit():
        return "rules", "clash"
    return None


def _players(data: TomlTable) -> list[TomlTable]:
    stored = value_of(data, "players")
    if not isinstance(stored, list):
        return []
    return [player for player in stored if isinstance(player, dict)]


def _is_genre_or_objective(data: TomlTable, key: str) -> bool:
    return any(find(key, table_of(data, name)) for name in _NAMING_TABLES)


def _is_lost_by_a_player(data: TomlTable, key: str) -> bool:
    """Whether this is a player's key that one of them lacks, and that none uses as a genre's or an objective's name."""
    if not find(key, _PLAYER_KEYS):
        return False
    players = _players(data)
    for player in players:
        if any(find(key, table) for _, table in tables_in(player)):
            return False
    return any(not find(key, player) for player in players)
