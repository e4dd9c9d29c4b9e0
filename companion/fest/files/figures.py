"""Fest Season's figures from a file: a sheet's or a game's scores, and a game's clock."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from companion.core.box import Box
from companion.core.text.matching import find
from companion.fest.box import SCHEMA
from companion.fest.clock import Clock, TurnsLeft
from companion.fest.files.sheets import sheet_in
from companion.fest.finishing import why_no_result
from companion.fest.pad import sheet_of
from companion.fest.ranking import Verdict, judge
from companion.fest.rules import RULES, verdict
from companion.fest.scoring import Sheet, clash_matters
from companion.fest.state import Table, clock, turns_left
from companion.store import boxes, doubts, files
from companion.store.games import GameFile
from companion.store.home import Home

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
