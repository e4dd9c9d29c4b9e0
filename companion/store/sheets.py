"""Fest Season's figures from a file: a sheet's or a game's scores, and a game's clock."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from companion.core.box import Box
from companion.core.errors import Missing, Unreadable
from companion.core.keys import fill_in, place, tables_in
from companion.core.words import cited, find, slug
from companion.fest.box import CLASH, SCHEMA
from companion.fest.clock import Clock, TurnsLeft
from companion.fest.pad import FACTS, sheet_of
from companion.fest.ranking import Verdict, judge
from companion.fest.rules import RULES, verdict
from companion.fest.scoring import CATEGORIES, clash_matters
from companion.fest.sheet import read_sheet
from companion.fest.state import Table, clock, turns_left
from companion.fest.sums import TRACKS
from companion.store import boxes, files
from companion.store.games import AnyGame, GameFile
from companion.store.home import Home
from companion.store.strays import say_unread

T = TypeVar("T")
_PLAYERS_KEYS = ("name", *CATEGORIES, *FACTS, "counts")


class Scored(NamedTuple):
    verdict: Verdict
    invented: bool
    notes: list[str]


def score_file(path: Path, home: Home, box_path: Path | None, rules: Mapping[str, str]) -> Scored:
    """A game scores by its own box, and borrows from the given one, or the user's, only what it lacks."""
    document = files.read(path, "sheet", "game", game="fest")
    house = RULES.checked_house(rules) if rules else {}
    if document.kind == "game":
        saved = GameFile(path, home)
        game = saved.game.but(house={**saved.game.house, **house})
        game, result = _borrowing(game, lambda: boxes.chosen_box(home, "fest", box_path), verdict)
        sheet, box, is_settled = sheet_of(game.table), game.box, house or game.box.get("rules", "clash")
        notes = list(saved.unread) if house else saved.warnings
    else:
        box = boxes.chosen_box(home, "fest", box_path)
        with place(files.named(path)):
            notes = _settle_sheet(document.data) + boxes.unread_keys(box)
            sheet = read_sheet(document.data, box, box.get("rules", "clash") or CLASH.default)
        sheet.clash = house.get("clash", sheet.clash)
        result, is_settled = judge(sheet, box), house or box.get("rules", "clash") or find("rules", document.data)
    if not is_settled and clash_matters(sheet, box):
        notes.append(
            "The rulebook has two readings of the clash, and they differ here. For the other, add --rule clash=any."
        )
    return Scored(result, box.invented, notes)


def _settle_sheet(data: dict[str, Any]) -> list[str]:
    """Moves the keys that TOML has put under the wrong table, as `strays` does for games. Returns warnings."""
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
    tables = [data.get(find(name, data) or name) for name in ("genres", "objectives")]
    return any(isinstance(table, dict) and find(key, table) for table in tables)


def _players_tables(data: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Every table within a player's own, such as their counts and their lineup."""
    return [table for player in _players(data) for _, table in tables_in(player)]


def _players(data: Mapping[str, Any]) -> list[dict[str, Any]]:
    stored = data.get(find("players", data) or "players")
    return [each for each in stored if isinstance(each, dict)] if isinstance(stored, list) else []


def _is_a_players(data: Mapping[str, Any], key: str) -> bool:
    """A player's key that a player lacks, and that none of them uses as a genre's or an objective's name."""
    if not find(key, _PLAYERS_KEYS) or any(find(key, table) for table in _players_tables(data)):
        return False
    return any(not find(key, player) for player in _players(data))


def _borrowing(game: AnyGame, lender: Callable[[], Box], read: Callable[[Table], T]) -> tuple[AnyGame, T]:
    while True:
        try:
            return game, read(game.table)
        except Missing as missing:
            if not missing.game or (richer := game.borrow(missing.key, lender())) is None:
                raise
            game = richer


def clock_of_file(path: Path, home: Home) -> tuple[Clock, TurnsLeft, tuple[str, ...]]:
    def read(table: Table) -> tuple[Clock, TurnsLeft]:
        now, left = clock(table), turns_left(table)
        if now is None or left is None:
            keys = SCHEMA.questions(table.box, len(table.seats))
            raise table.box.missing(
                next(
                    key
                    for key in keys
                    if key.startswith(("master", "faders")) and table.box.get(*key.split(".")) is None
                )
            )
        return now, left

    files.read(path, "game", game="fest")
    saved = GameFile(path, home)
    return *_borrowing(saved.game, lambda: saved.lender, read)[1], saved.game.setup.players
