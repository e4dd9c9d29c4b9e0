"""Loads, creates and changes game files. `GameFile.change` locks the file, reads it again, and saves the change."""

from __future__ import annotations

import uuid
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.core.box import Box
from companion.core.errors import CompanionError, Missing, Refused, Unreadable, errors_at
from companion.core.game import AnyGame, Game, Operation
from companion.core.lazy import Lazy
from companion.core.replay import one_move_per_line
from companion.core.schema import RowPath
from companion.core.setup import RESULT_ONLY, Depth, Details, Setup
from companion.core.table import AnyRules
from companion.core.text.english import listed
from companion.core.text.matching import checked_names
from companion.core.text.quoting import split, unquote
from companion.core.toml_keys import Keys
from companion.core.undo_history import KeptPlan
from companion.games import GAMES
from companion.store import (
    boxes,
    files,
    game_saving,
    misplaced_keys,
    results,
    toml_files,
    user_paths,
)
from companion.store.game_record import COPY_OF, Record, checked_moves, play_id, read_details, read_record
from companion.store.home import Home, free_game_path
from companion.store.turn_clock import read_clock, read_times
from companion.store.undo_steps import read_authors, read_changes, read_passes, read_plans

STILL_BEING_SCORED = "The game is still being scored. Reveal its winner in the app, or enter the move finish."
_RULES_FOR_RESULT: Lazy[Callable[..., AnyRules]] = Lazy("companion.core.result_only:rules_for_result")
_SAVED_PARTS = ("box", "house", "lines", "undos", "redos", "passed", "entered_by", "plans", "details", "times", "clock")


def load(raw: bytes, path: Path) -> tuple[Record, AnyGame, list[str]]:
    """Return a game file's record, its game, and a warning for each key that is not read."""
    return load_document(toml_files.parse(raw, path, "game"), path)


def load_document(document: toml_files.Document, path: Path) -> tuple[Record, AnyGame, list[str]]:
    """Return the record, the game and the warnings about unread keys, for a game file that is parsed already."""
    with errors_at(files.named(path)):
        unread = misplaced_keys.fix_game_keys(document.data, GAMES[document.game].rules())
        record = read_record(document)
        game = game_of(record)
    unread += read_details(record.tables["details"])[1]
    unread += [misplaced_keys.say_unread(("box", *map(unquote, split(key, ".")))) for key in game.box.unknown]
    return record, game, unread


def game_of(record: Record) -> AnyGame:
    """Build the game that a record describes. No move is replayed yet."""
    rules = _rules(record.game, record.setup.depth)
    with errors_at("box"):
        box = Box(rules.schema, record.tables["box"])
    with errors_at("rules"):
        house = rules.checked_house(
            _house_rules_in(box, rules.house_rules) | Keys(record.tables["rules"], list(rules.house_rules)).known
        )
    lines = checked_moves(one_move_per_line(record.lines))
    seats, checksum = record.tables["entered_by"], record.tables["entered_by_checksum"]
    return Game(
        rules,
        rules.checked_setup(record.setup),
        box,
        house,
        lines,
        read_changes(record.tables["undo"], rules),
        read_changes(record.tables["redo"], rules),
        passed=read_passes(record.tables["passed"]),
        entered_by=read_authors(seats, checksum, record.setup.players, lines),
        plans=read_plans(record.tables["kept_plans"]),
        details=record.details,
        times=read_times(record.tables["turn_clock"], lines),
        clock=read_clock(record.tables["turn_clock"]),
    )


def _rules(game: str, depth: Depth) -> AnyRules:
    rules = GAMES[game].rules()
    return _RULES_FOR_RESULT()(rules, GAMES[game].totals) if depth == RESULT_ONLY else rules


def _house_rules_in(box: Box, house_rules: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in house_rules if (value := box.get("rules", name))}


def new_game(
    game: str, setup: Setup, box: Box, house: Mapping[str, object] | None = None, details: Details | None = None
) -> AnyGame:
    """Return a game with no moves. The house rules come from `house`, or else from the box, or else the defaults."""
    rules = _rules(game, setup.depth)
    checked_names(setup.players, "player", is_new=True)
    settled = rules.checked_house({**_house_rules_in(box, rules.house_rules), **(house or {})})
    given = rules.checked_house(house or {}) if house else {}
    rows: dict[RowPath, str] = {("rules", name): value for name, value in given.items()}
    own_box = box.without_named().with_rows(rows)
    return Game(rules, rules.checked_setup(setup), own_box, settled, named=box.named, details=details or Details())


class GameFile:
    """One saved game. `game` is the file's content as it was last read or written."""

    def __init__(self, path: Path, home: Home) -> None:
        self.path, self.home = path, home.settled()
        self.record: Record
        self.game: AnyGame
        self.before: AnyGame
        """The game as it was in the file just before the latest change."""
        self.notice = ""
        """A warning if the latest change could not be copied to the user's box, or else an empty string."""
        self.unread: list[str] = []
        """A warning for each key in the file that is ignored because it is unknown, misplaced or invalid."""
        self.waits_for_reveal = False
        """Whether saves leave out the result while the game is being scored, as they do in the app."""
        self.version_warning = ""
        """A warning if another file holds a later or diverged version of this game. `recent.opened` sets it."""
        self._raw: bytes | None = None
        self._lender: tuple[bytes | None, Box] | None = None
        """The user's box, with the bytes that it was read from."""
        self.refresh()
        self.before = self.game

    @classmethod
    def create(cls, game: AnyGame, home: Home, path: Path | None = None, *, demo: bool = False) -> GameFile:
        """Save a new game, under a fresh name in the data folder or at a path that must be free."""
        now = game_saving.now()
        finished = now if game.result else None
        record = Record(game.rules.game, game.setup, uuid.uuid4().hex, demo, now, finished, game.result)
        places = [path] if path else home.fresh_paths(record.game, game.setup.players)
        return cls(_write_new(game_saving.save_of(record, game, None).raw, places), home)

    def refresh(self) -> bool:
        """Read the file again, and return whether someone else has changed it. After an error, `game` is unchanged."""
        raw, known = files.read_bytes(self.path), self._raw is not None
        if raw == self._raw:
            return False
        record, game, unread = load(raw, self.path)
        if known and not self._is_same_game(record, game):
            raise Unreadable(f"{files.named(self.path)} now holds another game: {_say_game(game)}.")
        if known and (game.rules, game.setup) == (self.game.rules, self.game.setup):
            game = self.game.but(**{part: getattr(game, part) for part in _SAVED_PARTS})  # keeps the replay so far
        self.record, self.game, self.unread, self._raw = record, game, unread, raw
        self._sync_named_tiles()
        return True

    def _is_same_game(self, record: Record, game: AnyGame) -> bool:
        """Return whether a re-read file is still this game: same id, and same players unless changed in the app."""
        if (game.rules, game.setup.depth) != (self.game.rules, self.game.setup.depth):
            return False
        if self.record.id and record.id not in ("", self.record.id):
            return False
        is_amended = any(step.is_amendment for step in (*game.undos, *game.redos, *self.game.undos))
        return game.setup.players == self.game.setup.players or (is_amended and self.record.id in ("", record.id))

    @property
    def lender(self) -> Box:
        """The user's box, from which the game borrows the rows that it lacks."""
        path = self.home.box(self.record.game)
        try:
            raw = files.read_bytes(path) if path.is_file() else None
        except OSError:
            raw = None
        if self._lender is None or self._lender[0] != raw:
            self._lender = raw, boxes.users_box(self.home, self.record.game)
        return self._lender[1]

    @property
    def checksum(self) -> int:
        """A checksum of the file as it was last read or written."""
        return zlib.crc32(self._raw or b"")

    @property
    def result_differs(self) -> bool:
        """Whether the file holds a result and the replay gives another."""
        return self.record.result is not None and results.differ(self.record.result, self.game.result)

    @property
    def warnings(self) -> list[str]:
        """The warnings to show wherever the game is opened: unread keys, other versions and a doubtful result."""
        return list(filter(None, [*self.unread, self.version_warning, self._doubt()]))

    @property
    def short_warnings(self) -> list[str]:
        """The gist of `warnings` for a phone, which names no other file and no command."""
        version = self.version_warning and "This game has another version. The play log lists both."
        doubt = self._doubt() and "This game's result is in doubt. The play log marks it if it does not count."
        return list(filter(None, [*self.unread, version, doubt]))

    def _doubt(self) -> str:
        doubt = results.checked(self.record, self.game).doubt
        return results.say_stands(self.record, self.game) if not doubt and self.result_differs else doubt

    def preview(self, operation: Operation) -> AnyGame:
        """Return the game after a change, borrowing missing rows from the user's box. Write nothing."""
        game = self._with_missing_rows(self.game) if self.game.replay.missing else self.game
        while True:
            try:
                changed = operation(game)
            except Missing as missing:
                if not missing.game or (richer := game.borrow_any((missing.key, missing.part), self.lender)) is None:
                    raise
            else:
                if (richer := self._with_optional_row(game, changed)) is None:
                    return changed
            game = richer

    def _with_missing_rows(self, game: AnyGame) -> AnyGame:
        """Fill in the box rows that the game's moves need but its own box lacks, from the user's box where possible."""
        with suppress(Unreadable):
            return game.with_needs_from(self.lender)
        return game

    def _with_optional_row(self, game: AnyGame, changed: AnyGame) -> AnyGame | None:
        """Return `game` with a row from the user's box that is needed to validate `changed`'s new moves, or None."""
        keys = dict.fromkeys(key for receipt in changed.entered for key in receipt.unchecked_keys)
        with suppress(Unreadable):
            return game.borrow_any(keys, self.lender) if keys else None
        return None

    def change(self, operation: Operation) -> AnyGame:
        """Apply a change to the file's current game under its lock, save it, and return the changed game."""
        self.notice = ""
        with files.locked(self.path):
            self.refresh()
            self.before = self.game
            game = self.preview(operation)
            if not (game.latest and game.latest.swaps):
                game = self._with_missing_rows(game)
            self._write(self._save_of(game))
            game = self.game
        self._sync_named_tiles(each for receipt in game.entered for each in receipt.named_tiles)
        return game

    def accept(self) -> AnyGame:
        """Replace a disputed or outdated stored result with the result that the moves give."""
        with files.locked(self.path):
            self.refresh()
            if self.game.result is None:
                raise Refused("The moves come to no result, so there is none to accept.")
            if self.record.is_being_scored:
                raise Refused(STILL_BEING_SCORED)
            accepted = replace(self._save_of(self.game).record, result=self.game.result, disputed=None, earlier=None)
            self._write(game_saving.save_of(accepted, self.game, self.record, result_stands=True))
        return self.game

    def _save_of(self, game: AnyGame) -> game_saving.PreparedSave:
        return game_saving.save_of_change(
            self.record, self.game, game, self.path, waits_for_reveal=self.waits_for_reveal
        )

    def _write(self, save: game_saving.PreparedSave) -> None:
        toml_files.write(self.path, save.raw)
        self.record, self.game, self._raw = save

    def answer(self, rows: Mapping[RowPath, object]) -> AnyGame:
        """Save printed values in the game's box and, unless that has made-up numbers (as in a demo), the user's."""
        return self.answer_by(lambda game: game.answer(rows), rows)

    def answer_by(self, operation: Operation, rows: Mapping[RowPath, object]) -> AnyGame:
        """Apply an operation that puts rows in the game's box, and copy those rows to the user's box."""
        game = self.change(operation)
        if not game.box.invented:
            self.tell_users_box(lambda box: box.with_rows(boxes.without_known_lengths(box, rows)))
        return game

    def tell_users_box(self, change: Callable[[Box], Box]) -> None:
        """Apply `change` to the user's box. A failure only sets `notice`, since the game has its own copy."""
        try:
            boxes.change_box(self.home, self.record.game, change)
            boxes.note_guests(self.home, self.path, self.game.setup.players)
        except CompanionError as error:
            self.notice = f"This game is saved, but your box is not, so later games will not know. {error.message}"

    def step(self, operation: Operation) -> AnyGame:
        """Apply an undo or a redo. If it changes rows of the game's box, change them in the user's box too."""
        game = self.change(operation)
        swaps = game.latest.swaps_in("box") if game.latest else []
        if swaps and not game.box.invented:

            def follow(box: Box) -> Box:
                return box.with_stored({at[1:]: new for at, old, new in swaps if boxes.holds(box, at[1:], old)})

            self.tell_users_box(follow)
        return game

    def bytes_with_plans(self, plans: tuple[KeptPlan, ...]) -> bytes:
        """Return the file's contents with only these kept plans. That leaves it the same version of the game."""
        if self._raw and plans == self.game.plans:
            return self._raw
        stands = results.stands(self.record, self.game)
        return game_saving.save_of(self.record, self.game.but(plans=plans), self.record, result_stands=stands).raw

    def place_for(self, typed: str) -> Path:
        """Turn a folder or file name that the user typed into a free path for `save_as`."""
        return user_paths.place_for(typed, self.path.name)

    def save_as(self, path: Path) -> None:
        """Save the game to a new file and use that file from now on, as when the old folder is full or read-only."""
        stands = results.stands(self.record, self.game)
        record, game, raw = game_saving.save_of(self.record, self.game, self.record, result_stands=stands)
        was_listed = self.home.holds(self.path)
        self.path, self.record, self.game, self._raw = _write_new(raw, [path]), record, game, raw
        if was_listed and not self.home.holds(path):
            with suppress(OSError):  # the link keeps the game in the history and in backups, if the folder takes one
                free_game_path(self.home.games, path.stem).symlink_to(path.absolute())

    def _sync_named_tiles(self, learned: Iterable[tuple[str, str, str]] = ()) -> None:
        """Save tiles that players just named to the user's box, and load all its named tiles. Ignore errors."""
        with suppress(CompanionError):
            new: dict[RowPath, str] = {("named", group, name): text for group, name, text in learned}
            if any(self.lender.own(path) != text for path, text in new.items()):
                boxes.change_box(self.home, self.record.game, lambda box: box.with_rows(new))
                boxes.note_guests(self.home, self.path, self.game.setup.players)
            if (named := self.lender.named) != self.game.named:
                self.game = self.game.but(named=named)


def _say_game(game: AnyGame) -> str:
    """Describe a game by its title, its depth and its players."""
    return f"{game.rules.title}, {game.rules.depths[game.setup.depth]}, with {listed(game.setup.players)}"


def _write_new(raw: bytes, places: Iterable[Path]) -> Path:
    """Write a new file at the first of the paths that is free, and return that path."""
    for path in places:
        if toml_files.write_new(path, raw):
            return path
    raise files.already_exists(path)


def copy_game(home: Home, path: Path) -> Path:
    """Save a copy of a game to experiment in, and return its path. The statistics ignore the copy."""
    file = GameFile(path, home)
    marked = {**file.record.unknown, COPY_OF: file.record.id or str(play_id(file.record))}
    file.record = replace(file.record, id=uuid.uuid4().hex, unknown=marked)
    file.save_as(free_game_path(home.games, f"{path.stem[:100]}-copy"))
    return file.path
