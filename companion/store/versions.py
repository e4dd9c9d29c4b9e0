"""Compares several files of the same game: which is later, which have diverged, and which the statistics use."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Literal

from companion.core.errors import CompanionError, Unreadable
from companion.core.game import AnyGame
from companion.core.progress import tracked
from companion.core.replay import one_move_per_line
from companion.core.result import Result
from companion.store import ancestry, files, results, toml_files
from companion.store.ancestry import Identity, possible_groups
from companion.store.box_merge import holds_all
from companion.store.game_record import REPLAY_STATS, Record, game_id, record_of, renamed_result
from companion.store.games import game_of, load_document

Relation = Literal["same", "earlier", "later", "diverged"]


class Version:
    """One file of a game, which is parsed and replayed only as far as a comparison needs."""

    def __init__(self, path: Path, raw: bytes) -> None:
        self.path, self.raw = path, raw

    @classmethod
    def of(cls, path: Path, raw: bytes) -> Version | None:
        """Return the version in a file's bytes, or None for a box or a sheet. Raise `Unreadable` for a damaged file."""
        version = cls(path, raw)
        return version if version._document.kind == "game" and version.raw_record else None

    @cached_property
    def _document(self) -> toml_files.Document:
        return toml_files.parse(self.raw, self.path)

    @cached_property
    def raw_record(self) -> Record:
        """The record as first parsed, before misplaced keys are moved. It is cheap, since it loads no game rules."""
        if record := record_of(self._document, self.path):
            return record
        raise Unreadable(f"{self.path.name} is no game.")

    @cached_property
    def _loaded(self) -> tuple[Record, AnyGame | None]:
        listed = self.raw_record
        try:
            return load_document(self._document, self.path)[:2]
        except Unreadable:
            return listed, None

    @property
    def record(self) -> Record:
        return self._loaded[0]

    @property
    def game(self) -> AnyGame | None:
        """The game, or None if its box or its set-up cannot be read."""
        return self._loaded[1]

    @cached_property
    def ancestry(self) -> ancestry.Ancestry:
        return ancestry.ancestry_of(self.record)

    @cached_property
    def checked(self) -> Record:
        """The record with its result checked against the moves, as the history shows it."""
        return results.checked(self.record, self.game) if self.game else self.record

    @cached_property
    def renamings(self) -> list[tuple[object, object]]:
        """The old and the new name of each renamed player, in the order of the renamings."""
        swaps = [swap for step in self.game.undos for swap in step.swaps] if self.game else []
        return [(swap.old, swap.new) for swap in swaps if swap.path == ("rename", "player")]


def compare(one: Version, other: Version) -> Relation:
    """Return whether `one` is the same as, earlier than, later than or diverged from `other`, by content alone."""
    if one.raw == other.raw:
        return "same"
    if _has_all_new_players(one, other):
        return "diverged"
    is_earlier, is_later = (
        ancestry.contains_latest_of(other.ancestry, one.ancestry),
        ancestry.contains_latest_of(one.ancestry, other.ancestry),
    )
    if not (is_earlier or is_later):
        is_earlier, is_later = _is_later_by_moves(other, one), _is_later_by_moves(one, other)
    if is_earlier and is_later:
        return "same" if _have_same_content(one, other) else "diverged"
    if is_earlier:
        return "earlier"
    return "later" if is_later else "diverged"


def read_version(path: Path) -> Version:
    return Version(path, files.read_bytes(path))


def compare_files(one: Path, other: Path) -> Relation:
    return compare(read_version(one), read_version(other))


def _has_all_new_players(one: Version, other: Version) -> bool:
    """Return whether one file was given all new players by hand, as when a copy is made into another game."""
    if not set(one.record.setup.players).isdisjoint(other.record.setup.players) or one.renamings or other.renamings:
        return False
    return not (ancestry.is_unedited(one.record) and ancestry.is_unedited(other.record))


def _have_same_content(one: Version, other: Version) -> bool:
    """Return whether two versions have the same set-up, details and moves, and no conflicting results."""
    mine, theirs = one.record, other.record
    if (mine.setup, mine.details) != (theirs.setup, theirs.details):
        return False
    if one_move_per_line(mine.lines) != one_move_per_line(theirs.lines):
        return False
    return not (mine.result and theirs.result and results.differ(mine.result, theirs.result))


# Comparing by moves, for files of earlier releases and for versions too old to be in the other's ancestry.


def _is_later_by_moves(later: Version, earlier: Version) -> bool:
    """Return whether `earlier`'s content can be reached from `later` by undoing or redoing its moves and edits."""
    new, old = later.record, earlier.record
    if later.game is None or earlier.game is None or (new.game, new.started) != (old.game, old.started):
        return False
    if earlier.ancestry[ancestry.own_checksum(earlier.ancestry)] != ancestry.FIRST_VISIT:
        return False  # it was reached by an undo, so a later file would have it in its ancestry
    if not all(new.unknown.get(key) == value for key, value in old.unknown.items() if key != REPLAY_STATS):
        return False
    if old.digest and old.digest == new.digest and old.is_result_trusted != new.is_result_trusted:
        return old.is_result_trusted  # the other is this one, changed by hand
    if any(_extends(undone, earlier.game) for undone in _redo_states(later.game) if undone.lines == earlier.game.lines):
        return True
    if any(_descends_from(later.game, undone) for undone in _redo_states(earlier.game, most=1)):
        return False
    return any(_descends_from(later.game, game) for game in _before_shared_renamings(earlier.game, later.game))


def _redo_states(game: AnyGame, most: int | None = None) -> Iterator[AnyGame]:
    """Yield the game after each successive redo, up to `most` of them."""
    with suppress(CompanionError):
        for _ in game.redos[:most]:
            game = game.redo()
            yield game


def _undo_states(game: AnyGame) -> Iterator[AnyGame]:
    """Yield the game, and then what it was before each of its undo steps."""
    yield game
    with suppress(CompanionError):
        while game.undos:
            game = game.but(lines=game.lines[: game.undos[-1].moves], redos=()).undo()
            yield game


def _before_shared_renamings(game: AnyGame, other: AnyGame) -> Iterator[AnyGame]:
    """Yield `game`, and if `other` has the same set-up, also `game` with its trailing renames undone one by one."""
    yield game
    if game.setup == other.setup:
        with suppress(CompanionError):
            while game.undos and game.undos[-1].swaps_in("rename") and game.undos[-1].moves == len(game.lines):
                game = game.undo()
                yield game


def _descends_from(game: AnyGame, earlier: AnyGame) -> bool:
    """Return whether `game` has all of `earlier`'s moves, either now or at some point in its undo history."""
    return any(_extends(each, earlier) for each in _undo_states(game))


def _extends(game: AnyGame, earlier: AnyGame) -> bool:
    """Return whether `game` equals `earlier`, apart from added moves and added box rows."""
    count = len(earlier.lines)
    if len(game.undos) < len(earlier.undos) or (game.undos and game.undos[-1].moves > count):
        return False
    if (game.setup, game.details, game.lines[:count]) != (earlier.setup, earlier.details, earlier.lines):
        return False
    return game.house == earlier.house and holds_all(game.box, earlier.box)


# Several files at once.


def same_or_later(version: Version, others: Iterable[Version]) -> Version | None:
    """Return the first of `others` that is the same as `version` or later, or None."""
    return next((other for other in others if compare(version, other) in ("same", "earlier")), None)


def latest(versions: Sequence[Version]) -> list[Version]:
    """Return the versions that no other supersedes. Of identical versions, only the first is returned."""
    kept = [
        version
        for at, version in enumerate(versions)
        if not same_or_later(version, versions[:at])
        and all(compare(version, each) != "earlier" for each in versions[at + 1 :])
    ]
    return kept or list(versions)


def agree(one: Version, other: Version) -> bool:
    """Return whether two versions have the same result and status in the statistics, allowing for renamed players."""
    mine, theirs = one.checked, other.checked
    if (mine.details.counts, mine.is_disputed) != (theirs.details.counts, theirs.is_disputed):
        return False
    return not (
        results.differ(mine.result, theirs.result)
        and results.differ(_renamed_like(other, mine.result), theirs.result)
        and results.differ(mine.result, _renamed_like(one, theirs.result))
    )


def _renamed_like(version: Version, result: Result | None) -> Result | None:
    """Apply the player renames in `version`'s undo history to `result`."""

    def name(player: str) -> str:
        for old, new in version.renamings:
            player = str(new) if player == old else player
        return player

    return renamed_result(result, name)


def one_that_counts(diverged: Sequence[Version]) -> Version | None:
    """Choose which of a game's diverged versions the statistics use, or return None if their results conflict.

    Every computer makes the same choice. A finished version beats an unfinished one, unless that one was finished and
    then undone, which is a conflict.
    """
    if len(diverged) == 1:
        return diverged[0]
    finished = [each for each in diverged if each.checked.result]
    if finished and any(each.record.first_finished and not each.checked.result for each in diverged):
        return None
    best = max(
        finished or diverged,
        key=lambda each: (len(each.renamings), len(each.record.lines), ancestry.own_checksum(each.ancestry)),
    )
    return best if all(agree(best, each) for each in finished) else None


# Which files are of one game.


def identity(record: Record) -> Identity:
    players, lines = _beginning(record)
    opening = ascii((record.game, record.started and record.started.timestamp(), players, lines[:2]))
    return Identity(game_id(record), bool(record.id), f"{zlib.crc32(opening.encode()):08x}" if lines else "")


def _beginning(record: Record) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the players and moves. For a hand-written file with no start time, return them with all edits undone."""
    if record.started is None and record.tables["undo"]:
        with suppress(Unreadable):
            *_, first = _undo_states(game_of(record))
            return first.setup.players, first.lines
    return record.setup.players, one_move_per_line(record.lines)


def by_game(candidates: Sequence[Version]) -> list[list[Version]]:
    """Split a group from `possible_groups` by game. A file with no id joins an earlier or later version of itself."""
    games = {game_id(each.raw_record): game_id(each.raw_record) for each in candidates}
    if len(games) > 1:
        in_order = sorted(
            candidates,
            key=lambda each: (_beginning(each.raw_record), bool(each.raw_record.id), game_id(each.raw_record)),
        )
        for at, version in reversed(list(enumerate(in_order))):
            if not version.raw_record.id and (
                match := _same_game_as(version, in_order[at + 1 : at + 2], in_order[max(0, at - 1) : at])
            ):
                games[game_id(version.raw_record)] = games[game_id(match.raw_record)]
    groups: dict[str, list[Version]] = {}
    for each in candidates:
        groups.setdefault(games[game_id(each.raw_record)], []).append(each)
    return list(groups.values())


def _same_game_as(version: Version, longer: Sequence[Version], shorter: Sequence[Version]) -> Version | None:
    """Find a game for a file with no id: a same or later version in `longer`, or an earlier one in `shorter`."""
    saved = (each for each in shorter if each.raw_record.id and compare(version, each) == "later")
    return same_or_later(version, longer) or next(saved, None)


def readable_versions(contents: dict[Path, bytes]) -> list[Version]:
    """Return a version for each of the files that is a readable game."""
    found: list[Version] = []
    for path, raw in tracked(contents.items(), "Reading games"):
        with suppress(Unreadable):
            found += filter(None, [Version.of(path, raw)])
    return found


def games_among(versions: Sequence[Version]) -> list[list[Version]]:
    """Group versions by game, keeping their order within each group."""
    groups = possible_groups([identity(each.raw_record) for each in versions])
    return [game for group in groups for game in by_game([versions[at] for at in group])]
