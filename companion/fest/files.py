"""Fest Season's figures from a file: a sheet's or a game's scores, and a game's clock."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.text.matching import find, slug
from companion.core.text.user_text import cited
from companion.core.toml_keys import place
from companion.core.values import Stored
from companion.fest.box import CLASH, SCHEMA
from companion.fest.finishing import why_no_result
from companion.fest.master_fader import Clock, TurnsLeft
from companion.fest.ranking import Verdict, judge
from companion.fest.rulebook import TRACKS
from companion.fest.rules import RULES, verdict
from companion.fest.scorepad import FACTS, sheet_of
from companion.fest.scoring import CATEGORIES, Sheet, clash_matters
from companion.fest.sheet import check_possible, pass_over, read_sheet
from companion.fest.state import Table, clock, turns_left
from companion.store import boxes, doubts, files
from companion.store.games import GameFile
from companion.store.home import Home
from companion.store.toml_tables import KeyPath, TomlTable, fill_in, table_of, tables_in, value_of

_TWO_READINGS = "The rulebook has two readings of the clash, and they differ here. For the other, add --rule clash=any."


class Scored(NamedTuple):
    verdict: Verdict
    invented: bool
    notes: list[str]


def score_file(path: Path, home: Home, box_path: Path | None, rules: Mapping[str, str]) -> Scored:
    """Score a sheet or a game. A game borrows from the given box, or the user's, only what its own lacks.

    Raises for figures that are missing or impossible. A saved result that stands is given as it was saved.
    """
    document = files.read(path, "sheet", "game", game="fest")
    house = RULES.checked_house(rules) if rules else {}
    if document.kind == "game":
        return _score_game(GameFile(path, home), box_path, house)
    return _score_sheet(document, path, boxes.chosen_box(home, "fest", box_path), house)


def _score_game(saved: GameFile, box_path: Path | None, house: Mapping[str, str]) -> Scored:
    game = saved.game.but(house={**saved.game.house, **house})
    lender = cache(lambda: boxes.chosen_box(saved.home, "fest", box_path))  # read once, and only if a row is lacking
    if not house and (stored := doubts.standing_result(saved.record, saved.game)):
        return Scored(Verdict.of_stored(stored), game.box.invented, saved.warnings)
    is_being_played = game.setup.depth == "full" and game.table.state.phase != "over"
    if not is_being_played and (error := why_no_result(game.table)):
        raise error
    game, judged = game.read_borrowing(verdict, lender)
    judged = judged._replace(is_final=not is_being_played)
    if house:  # the saved result is by other rules, so that it differs is nothing to warn of
        return Scored(judged, game.box.invented, list(saved.unread))
    return Scored(judged, game.box.invented, saved.warnings + _clash_notes(sheet_of(game.table), game.box))


def _score_sheet(document: files.Document, path: Path, box: Box, house: Mapping[str, str]) -> Scored:
    sheet, notes = sheet_in(document, path, box, house.get("clash"))
    notes += boxes.unread_keys(box)
    judged = judge(sheet, box)
    if not house and not find("rules", document.data):
        notes += _clash_notes(sheet, box)
    return Scored(judged, box.invented, notes)


def _clash_notes(sheet: Sheet, box: Box) -> list[str]:
    """A note if the box does not say how the table reads the clash, and that changes a score."""
    if not box.get("rules", "clash") and clash_matters(sheet, box):
        return [_TWO_READINGS]
    return []


def clock_of_file(path: Path, home: Home) -> tuple[Clock, TurnsLeft, tuple[str, ...]]:
    """A saved game's clock, the turns that are left, and its players."""
    files.read(path, "game", game="fest")  # refuses any other file
    saved = GameFile(path, home)
    _, (now, left) = saved.game.read_borrowing(_need_clock, lambda: saved.lender)
    return now, left, saved.game.setup.players


def _need_clock(table: Table) -> tuple[Clock, TurnsLeft]:
    """Raises Missing for the first fader whose length the box lacks."""
    now, left = clock(table), turns_left(table)
    if now is not None and left is not None:
        return now, left
    keys = SCHEMA.questions(table.box, len(table.seats))
    lengths = [key for key in keys if key.startswith(("master", "faders"))]
    lacking = [key for key in lengths if table.box.get(*key.split(".")) is None]
    raise table.box.missing(lacking[0])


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
