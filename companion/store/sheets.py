"""Fest Season's figures from a file: a sheet's or a game's scores, and a game's clock."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from companion.core.box import Box
from companion.core.errors import Missing
from companion.core.game import AnyGame
from companion.core.text.matching import find
from companion.core.toml_keys import place
from companion.fest.box import CLASH, SCHEMA
from companion.fest.clock import Clock, TurnsLeft
from companion.fest.pad import sheet_of
from companion.fest.ranking import Verdict, judge
from companion.fest.rules import RULES, verdict
from companion.fest.scoring import clash_matters
from companion.fest.sheet import read_sheet
from companion.fest.state import Table, clock, turns_left
from companion.store import boxes, files
from companion.store.games import GameFile
from companion.store.home import Home
from companion.store.sheet_strays import settle_sheet

T = TypeVar("T")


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
            notes = settle_sheet(document.data) + boxes.unread_keys(box)
            sheet = read_sheet(document.data, box, box.get("rules", "clash") or CLASH.default)
        sheet.clash = house.get("clash", sheet.clash)
        result, is_settled = judge(sheet, box), house or box.get("rules", "clash") or find("rules", document.data)
    if not is_settled and clash_matters(sheet, box):
        notes.append(
            "The rulebook has two readings of the clash, and they differ here. For the other, add --rule clash=any."
        )
    return Scored(result, box.invented, notes)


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
