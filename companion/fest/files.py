"""Scores a score sheet file or a saved game, and reads a saved game's fader positions."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from companion.core.box import Box
from companion.core.errors import Unreadable, errors_at
from companion.core.result import Calculation
from companion.core.text.matching import find, slug
from companion.core.text.user_text import cited
from companion.core.values import Stored
from companion.fest.finishing import why_no_result
from companion.fest.master_fader import FaderState
from companion.fest.ranking import Verdict, judge
from companion.fest.rulebook import TRACKS
from companion.fest.rules import RULES, verdict
from companion.fest.score_checks import find_conflicts, tie_break_conflicts
from companion.fest.scorepad import sheet_of
from companion.fest.scoring import Sheet, all_clashes, clash_matters
from companion.fest.sheet import PLAYER_KEYS, read_sheet, warn_of_unknown_key
from companion.fest.state import Table, fader_state, unknown_faders
from companion.store import boxes, files, results, toml_files
from companion.store.games import GameFile
from companion.store.home import Home
from companion.store.toml_tables import KeyPath, TomlTable, fill_in, table_of, tables_in, value_of

_TWO_READINGS = "The rulebook has two readings of the clash, and they differ here. For the other, add --rule clash=any."
_USER_KEYED_TABLES = ("genres", "objectives")
"""The TOML tables whose keys the user chooses. A key there may equal a player's key, such as `money`."""


def score_file(path: Path, home: Home, box_path: Path | None, rules: Mapping[str, str]) -> tuple[Verdict, bool]:
    """Score a sheet file or a saved game. Return the verdict, and whether the box has invented (demo) numbers.

    Raises for missing or impossible values. A game uses `box_path`, or else the user's box, only for values that
    its own box lacks. A trusted saved result is returned unchanged, unless `rules` gives house rules.
    """
    document = toml_files.read(path, "sheet", "game", game="fest")
    house = RULES.checked_house(rules) if rules else {}
    if document.kind == "game":
        return _score_game(GameFile(path, home), box_path, house)
    return _score_sheet(document, path, boxes.chosen_box(home, "fest", box_path), house)


def score_as_sum(path: Path, home: Home) -> tuple[Calculation, bool]:
    """Score a file as a `Calculation` with a line for each player. Also return whether it used demo numbers."""
    found, is_invented = score_file(path, home, None, {})
    working = []
    for score in found.scores:
        parts = " + ".join(f"{points} {category}" for category, points in score.categories.items())
        working.append(f"{score.name} {score.total} = {parts.replace('+ -', '− ')}")
    working += all_clashes(found.scores)
    if found.is_final:
        working += found.steps
    return Calculation(found.headline, found.view(), working, [*found.warnings, *found.surprises]), is_invented


def _score_game(saved: GameFile, box_path: Path | None, house: Mapping[str, str]) -> tuple[Verdict, bool]:
    game = saved.game.but(house={**saved.game.house, **house})
    lender = cache(lambda: boxes.chosen_box(saved.home, "fest", box_path))  # read once, and only if a row is lacking
    if not house and (stored := results.standing_result(saved.record, saved.game)):
        return Verdict.of_stored(stored)._replace(warnings=saved.warnings), game.box.invented
    is_being_played = game.setup.depth == "full" and game.table.state.phase != "over"
    if not is_being_played and (error := why_no_result(game.table)):
        raise error
    game, judged = game.read_borrowing(verdict, lender)
    # Under other house rules, it is no surprise that the saved result differs.
    notes = saved.unread if house else saved.warnings + _clash_notes(sheet_of(game.table))
    return judged._replace(warnings=[*judged.warnings, *notes], is_final=not is_being_played), game.box.invented


def _score_sheet(document: toml_files.Document, path: Path, box: Box, house: Mapping[str, str]) -> tuple[Verdict, bool]:
    with errors_at(files.named(path)):
        notes = [note for player in _players(document.data) for note in _move_player_keys(document.data, player)]
        _move_sheet_keys(document.data)
        sheet = read_sheet(document.data, box)
        sheet.clash = house.get("clash", sheet.clash)
        if conflicts := [*find_conflicts(sheet), *(each.sentence for each in tie_break_conflicts(sheet))]:
            raise Unreadable(" ".join(conflicts))
    notes += boxes.unread_keys(box)
    if not house and not find("rules", document.data):
        notes += _clash_notes(sheet)
    judged = judge(sheet)
    return judged._replace(warnings=[*judged.warnings, *notes]), box.invented


def _clash_notes(sheet: Sheet) -> list[str]:
    """Return a warning if the two rules for clashing artists give different scores and the box picks neither."""
    return [_TWO_READINGS] if not sheet.box.get("rules", "clash") and clash_matters(sheet) else []


def fader_state_of_file(path: Path, home: Home) -> tuple[FaderState, tuple[str, ...]]:
    """Return a saved game's fader state and player names. Raises `Missing` if a fader's length is unknown."""
    toml_files.read(path, "game", game="fest")  # refuses any other file
    saved = GameFile(path, home)
    _, now = saved.game.read_borrowing(_need_fader_state, lambda: saved.lender)
    return now, saved.game.setup.players


def _need_fader_state(table: Table) -> FaderState:
    if now := fader_state(table):
        return now
    raise table.box.missing(unknown_faders(table)[0])


def _move_player_keys(data: TomlTable, player: TomlTable) -> list[str]:
    """Move keys such as `money` that were written under one of `player`'s TOML subtables up into `player`.

    Return a warning for each unknown key under `tracks`.
    """
    warnings = []
    for at, table in list(tables_in(player)):
        is_tracks = slug(at[0]) == "tracks"
        for key, value in list(table.items()):
            if (is_tracks and find(key, TRACKS)) or any(find(key, table_of(data, name)) for name in _USER_KEYED_TABLES):
                continue
            if find(key, PLAYER_KEYS) and fill_in(player, [key], value):
                del table[key]
            elif is_tracks and not _shared_key_path(key, value):
                warnings.append(warn_of_unknown_key(".".join((*at, key)), value))
    return warnings


def _move_sheet_keys(data: TomlTable) -> None:
    """Move misplaced `genres`, `objectives`, `rules` and `clash` keys to where they belong in a sheet's TOML.

    Raises `Unreadable` for a player's key, such as `money`, that was written under [genres] or [objectives].
    """
    for at, table in [((), data), *tables_in(data)]:
        where = tuple(map(slug, at))
        for key, value in list(table.items()):
            meant = _shared_key_path(key, value)
            if meant and meant != (*where, slug(key)):
                if not fill_in(data, meant, value):
                    twice = f"{cited(key)} is given twice, with different values. Keep one, under [{meant[0]}]."
                    raise Unreadable(twice)
                del table[key]
            elif len(where) == 1 and where[0] in _USER_KEYED_TABLES and _is_misplaced_player_key(data, key):
                lost = f"{cited(key)} stands under [{where[0]}], and so is no player's."
                raise Unreadable(f"{lost} Move it up into its [[players]] table.")


def _shared_key_path(key: str, value: Stored) -> KeyPath | None:
    """Return where a sheet-wide key belongs, such as ("rules", "clash") for `clash`, or None for any other key."""
    if slug(key) in (*_USER_KEYED_TABLES, "rules") and isinstance(value, dict):
        return (slug(key),)
    if slug(key) == "clash" and isinstance(value, str) and not value.strip().isdigit():
        return "rules", "clash"
    return None


def _players(data: TomlTable) -> list[TomlTable]:
    stored = value_of(data, "players")
    return [player for player in stored if isinstance(player, dict)] if isinstance(stored, list) else []


def _is_misplaced_player_key(data: TomlTable, key: str) -> bool:
    """Return whether `key` is a player's key that some player lacks, and not the name of a genre or objective."""
    players = _players(data)
    is_a_name = any(find(key, table) for player in players for _, table in tables_in(player))
    return bool(find(key, PLAYER_KEYS)) and not is_a_name and any(not find(key, player) for player in players)
