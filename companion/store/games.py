"""Game files. Every change goes through `GameFile.change`: lock, read again, apply, write, sync, rename."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from companion.core import limits
from companion.core.box import Box, dotted
from companion.core.box import Path as RowPath
from companion.core.errors import CompanionError, Missing, Unreadable, Unwritable
from companion.core.game import Change, Game, Swap
from companion.core.keys import Keys, place
from companion.core.replay import one_to_a_line
from companion.core.result import Result
from companion.core.table import Rules, Setup
from companion.core.words import find
from companion.store import boxes, files
from companion.store.catalog import rules_of
from companion.store.home import Home
from companion.store.record import Record, read_record, result_table

AnyGame = Game[Any]
Operation = Callable[[AnyGame], AnyGame]


def _now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def game_of(record: Record) -> AnyGame:
    rules = rules_of(record.game)
    with place("rules"):
        house = rules.checked_house(Keys(record.tables["rules"], list(rules.house_rules)).known)
    with place("box"):
        box = Box(rules.schema, record.tables["box"])
    if len(lines := one_to_a_line(record.lines)) > limits.MOVES:
        raise Unreadable(f"It has {len(lines):,} moves, and the limit is {limits.MOVES:,}.")
    return Game(
        rules,
        rules.checked_setup(record.setup),
        box,
        house,
        lines,
        _changes(record.tables["undo"], rules),
        _changes(record.tables["redo"], rules),
    )


def _changes(stored: Any, rules: Rules[Any]) -> tuple[Change, ...]:
    """Steps of undo that a hand has damaged are dropped; the game itself is whole without them."""
    try:
        changes = []
        for keys in (Keys(each, Change._fields) for each in stored or ()):
            swaps = [Keys(swap, Swap._fields) for swap in keys.get("swaps", ())]
            changes.append(
                Change(
                    str(keys.known["what"]),
                    int(keys.known["moves"]),
                    int(keys.get("start", 0)),
                    keys.texts("removed"),
                    keys.texts("added"),
                    tuple(_swap(swap, rules) for swap in swaps),
                )
            )
    except (Unreadable, LookupError, TypeError, ValueError, AttributeError, OverflowError):
        return ()
    return tuple(changes)


def _swap(keys: Keys, rules: Rules[Any]) -> Swap:
    """Raises where the swap could not be applied."""
    group, *at = keys.texts("path")
    if group == "rules":
        (name,) = at
        kind = rules.house_rules[name].kind
        return Swap((group, name), kind.load(keys.known["old"]), kind.load(keys.known["new"]))
    path, row = rules.schema.locate(dotted(at))
    kind = row.kind
    return Swap(
        ("box", *path), *(kind.dump(kind.load(keys.get(end))) if end in keys.known else None for end in ("old", "new"))
    )


def _change_table(change: Change) -> dict[str, Any]:
    swaps = [{key: value for key, value in swap._asdict().items() if value is not None} for swap in change.swaps]
    return {key: value for key, value in {**change._asdict(), "swaps": swaps}.items() if value or key == "moves"}


def _dumps(record: Record, game: AnyGame) -> bytes:
    def with_unknown(name: str, table: Mapping[str, Any], known: Sequence[str]) -> dict[str, Any]:
        stored = record.tables.get(name, {})
        return {**table, **{key: value for key, value in stored.items() if not find(key, known)}}

    data = {
        "id": record.id,
        "demo": record.demo,
        "started": record.started or record.tables.get("started"),
        "finished": record.finished,
        "depth": game.setup.depth,
        "players": game.setup.players,
        "genres": game.setup.genres,
        "moves": game.lines,
        "rules": with_unknown("rules", game.house, list(game.house)),
        "result": with_unknown("result", result_table(record.result) if record.result else {}, Result._fields),
        "box": game.box.data,
        "undo": [_change_table(change) for change in game.undos],
        "redo": [_change_table(change) for change in game.redos],
    }
    kept = {key: value for key, value in data.items() if value or key in ("moves", "box")}
    return files.dumps(record.game, "game", {**kept, **record.unknown})


def new_game(game: str, setup: Setup, box: Box, house: Mapping[str, object] | None = None) -> AnyGame:
    """A house rule that is given, or that the box remembers, counts as settled."""
    rules = rules_of(game)
    remembered = {name: value for name in rules.house_rules if (value := box.get("rules", name))}
    settled = rules.checked_house({**remembered, **(house or {})})
    given = rules.checked_house(house or {}) if house else {}
    rows: dict[RowPath, str] = {("rules", name): value for name, value in given.items()}
    return Game(rules, rules.checked_setup(setup), box.without_named().with_rows(rows), settled, named=box.named)


class GameFile:
    """One saved game. `game` is the file as it was last read or written."""

    def __init__(self, path: Path, home: Home) -> None:
        self.path, self.home = path, home
        self.record: Record
        self.game: AnyGame
        self._raw: bytes | None = None
        self._lender: tuple[object, Box] | None = None
        self.refresh()

    @classmethod
    def create(cls, game: AnyGame, home: Home, path: Path | None = None, *, demo: bool = False) -> GameFile:
        """Saves a game under a new name in the data folder, or at a path that must be free."""
        now = _now()
        record = Record(game.rules.game, game.setup, uuid.uuid4().hex, demo, now, game.result and now, game.result)
        return cls(
            _write_new(_dumps(record, game), [path] if path else home.fresh_paths(record.game, game.setup.players)),
            home,
        )

    def refresh(self) -> bool:
        """Reads the file again, and says whether someone else has changed it."""
        raw, known = files.read_bytes(self.path), self._raw is not None
        if raw == self._raw:
            return False
        document = files.parse(raw, self.path, "game")
        with place(files.named(self.path)):
            record = read_record(document)
            game = game_of(record)
        if known and (game.rules, game.setup) == (self.game.rules, self.game.setup):
            game = self.game.but(box=game.box, house=game.house, lines=game.lines, undos=game.undos, redos=game.redos)
        self.record, self.game, self._raw = record, game, raw
        self._remember()
        return True

    @property
    def lender(self) -> Box:
        """The user's box, from which the game borrows what it lacks."""
        path = self.home.box(self.record.game)
        try:
            stamp: object = path.read_bytes() if path.stat().st_size <= limits.FILE_BYTES else object()
        except OSError:
            stamp = None
        if self._lender is None or self._lender[0] != stamp:
            self._lender = stamp, boxes.users_box(self.home, self.record.game)
        return self._lender[1]

    @property
    def result_differs(self) -> bool:
        """The file holds a result, and replay gives another."""
        return self.record.result is not None and self.record.result != self.game.result

    def preview(self, operation: Operation) -> AnyGame:
        """What the change would give, borrowing from the user's box as it goes. Nothing is written."""
        game = self._supplied(self.game) if self.game.replay.missing else self.game
        while True:
            try:
                changed = operation(game)
            except Missing as missing:
                if not missing.game or (richer := game.borrow(missing.key, self.lender)) is None:
                    raise
            else:
                if (richer := self._with_wonders(game, changed)) is None:
                    return changed
            game = richer

    def _supplied(self, game: AnyGame) -> AnyGame:
        with suppress(Unreadable):
            return game.supplied(self.lender)
        return game

    def _with_wonders(self, game: AnyGame, changed: AnyGame) -> AnyGame | None:
        """The game with a row that the new moves could do without, if the user's box has it."""
        keys = dict.fromkeys(key for receipt in changed.entered for key in receipt.wonders)
        with suppress(Unreadable):
            return next(filter(None, (game.borrow(key, self.lender) for key in keys)), None)
        return None

    def change(self, operation: Operation) -> AnyGame:
        """The changed game, which is on the disk by the time this returns."""
        with files.locked(self.path):
            self.refresh()
            game = self.preview(operation)
            if not (game.latest and game.latest.swaps):
                game = self._supplied(game)
            is_same = (game.lines, game.box, game.house) == (self.game.lines, self.game.box, self.game.house)
            result = (is_same and self.record.result) or game.result
            finished = result and (self.record.finished or _now())
            record = replace(self.record, id=self.record.id or uuid.uuid4().hex, finished=finished, result=result)
            while not files.fits(raw := _dumps(record, game)) and (game.undos or game.redos):
                game = _with_fewer_steps(game)
            files.write(self.path, raw)
            self.record, self.game, self._raw = record, game, raw
        self._remember(each for receipt in game.entered for each in receipt.learned)
        return game

    def answer(self, rows: Mapping[RowPath, Any], *, undoable: bool = True) -> AnyGame:
        """Puts rows in the game's box and, unless that one is invented, in the user's."""
        game = self.change(lambda game: game.answer(rows) if undoable else game.knowing(rows))
        if not game.box.invented:
            boxes.change_box(self.home, self.record.game, lambda box: box.with_rows(rows))
        return game

    def step(self, operation: Operation) -> AnyGame:
        """Undo or redo. Where that takes back an answer, or gives it again, the user's box follows."""
        game = self.change(operation)
        swaps = [swap for swap in (game.latest.swaps if game.latest else ()) if swap.path[0] == "box"]
        if swaps and not game.box.invented:

            def follow(box: Box) -> Box:
                return box.with_stored(
                    {at[1:]: new for at, old, new in swaps if box.stored(at[1:], box.own(at[1:])) == old}
                )

            with suppress(CompanionError):
                boxes.change_box(self.home, self.record.game, follow)
        return game

    def save_as(self, path: Path) -> None:
        """Goes on in another file, as when this one's folder is full or read-only."""
        raw = _dumps(self.record, self.game)
        self.path, self._raw = _write_new(raw, [path]), raw

    def _remember(self, learned: Iterable[tuple[str, str, str]] = ()) -> None:
        """Keeps named tiles in the user's box. They only save keys, so a box that fails stops no move."""
        with suppress(CompanionError):
            new: dict[RowPath, str] = {("named", group, name): text for group, name, text in learned}
            if any(self.lender.own(path) != text for path, text in new.items()):
                boxes.change_box(self.home, self.record.game, lambda box: box.with_rows(new))
            if (named := self.lender.named) != self.game.named:
                self.game = self.game.but(named=named)


def _with_fewer_steps(game: AnyGame) -> AnyGame:
    """Without the more distant half of undo and redo, so that they never keep a move from being saved."""
    undos, redos = (steps[(len(steps) + 1) // 2 :] for steps in (game.undos, game.redos))
    return game.but(undos=undos, redos=redos, latest=game.latest, entered=game.entered)


def _write_new(raw: bytes, paths: Iterable[Path]) -> Path:
    for path in paths:
        with files.writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        if files.write_new(path, raw):
            return path
    raise Unwritable(f"{files.named(path)} exists already, and is never overwritten. Choose another name.")
