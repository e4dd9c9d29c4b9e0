"""Compares the files of one game: which is the later, which have parted, and which of them counts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from companion.core.errors import CompanionError, Unreadable
from companion.core.game import AnyGame
from companion.core.replay import one_to_a_line
from companion.core.result import Result
from companion.store import descent, doubts
from companion.store.games import game_of, load
from companion.store.record import Record, game_id, record_in, renamed_result

Relation = Literal["same", "earlier", "later", "parted"]


class Version:
    """One file of a game. It is read no further than a comparison needs."""

    def __init__(self, path: Path, raw: bytes, listed: Record | None = None) -> None:
        self.path, self.raw, self._listed = path, raw, listed

    @classmethod
    def of(cls, path: Path, raw: bytes) -> Version | None:
        """Return None for a box or a sheet. Raises Unreadable."""
        record = record_in(raw, path)
        return cls(path, raw, record) if record else None

    @cached_property
    def listed(self) -> Record:
        """The record before its misplaced keys are moved, which takes no rules to read."""
        if record := self._listed or record_in(self.raw, self.path):
            return record
        raise Unreadable(f"{self.path.name} is no game.")

    @cached_property
    def _loaded(self) -> tuple[Record, AnyGame | None]:
        try:
            return load(self.raw, self.path)[:2]
        except Unreadable:
            return self.listed, None

    @property
    def record(self) -> Record:
        return self._loaded[0]

    @property
    def game(self) -> AnyGame | None:
        """None if its box or its set-up cannot be read."""
        return self._loaded[1]

    @cached_property
    def descent(self) -> descent.Descent:
        return descent.descent_of(self.record)

    @cached_property
    def checked(self) -> Record:
        """The record with the result that the history lists."""
        return doubts.checked(self.record, self.game) if self.game else self.record

    @cached_property
    def renamings(self) -> list[tuple[object, object]]:
        """Each player's name that was changed, with the new one, in order."""
        swaps = [swap for step in self.game.undos for swap in step.swaps] if self.game else []
        return [(swap.old, swap.new) for swap in swaps if swap.path == ("rename", "player")]


def compare(one: Version, other: Version) -> Relation:
    """Return what the first file is to the second. Neither their names nor their times have any say."""
    if one.raw == other.raw:
        return "same"
    if _has_all_new_players(one, other):
        return "parted"
    is_earlier, is_later = descent.includes(other.descent, one.descent), descent.includes(one.descent, other.descent)
    if not (is_earlier or is_later):
        is_earlier, is_later = _steps_lead_back(other, one), _steps_lead_back(one, other)
    if is_earlier and is_later:
        return "same" if _hold_the_same(one, other) else "parted"
    if is_earlier:
        return "earlier"
    return "later" if is_later else "parted"


def _has_all_new_players(one: Version, other: Version) -> bool:
    """Return whether a hand has given one of the files all new players, as when a copy is made into another game."""
    if not set(one.record.setup.players).isdisjoint(other.record.setup.players) or one.renamings or other.renamings:
        return False
    return not (descent.is_as_saved(one.record) and descent.is_as_saved(other.record))


def _hold_the_same(one: Version, other: Version) -> bool:
    mine, theirs = one.record, other.record
    if (mine.setup, mine.details, one_to_a_line(mine.lines)) != (
        theirs.setup,
        theirs.details,
        one_to_a_line(theirs.lines),
    ):
        return False
    return not (mine.result and theirs.result and doubts.differ(mine.result, theirs.result))


# Where the lines of descent do not tell: files of earlier releases, and versions too old to be in the other's line.


def _steps_lead_back(later: Version, earlier: Version) -> bool:
    """Return whether the one file's moves and undo steps show that it has been all that the other is."""
    new, old = later.record, earlier.record
    if later.game is None or earlier.game is None or (new.game, new.started) != (old.game, old.started):
        return False
    if earlier.descent[descent.own_mark(earlier.descent)] != descent.FIRST_VISIT:
        return False  # it has gone back on purpose, which the other's line would show if it knew
    if not all(new.unknown.get(key) == value for key, value in old.unknown.items()):
        return False
    if old.digest and old.digest == new.digest and old.is_sure != new.is_sure:
        return old.is_sure  # the other is this one, changed by hand
    if any(_has_reached(undone, earlier.game) for undone in _redone(later.game) if undone.lines == earlier.game.lines):
        return True
    if any(_has_passed(later.game, undone) for undone in _redone(earlier.game, most=1)):
        return False
    return any(_has_passed(later.game, game) for game in _before_shared_renamings(earlier.game, later.game))


def _redone(game: AnyGame, most: int | None = None) -> Iterator[AnyGame]:
    """Yield the game after each step of redo."""
    with suppress(CompanionError):
        for _ in game.redos[:most]:
            game = game.redo()
            yield game


def _undone(game: AnyGame) -> Iterator[AnyGame]:
    """Yield the game, and then what it was before each of its undo steps."""
    yield game
    with suppress(CompanionError):
        while game.undos:
            game = game.but(lines=game.lines[: game.undos[-1].moves], redos=()).undo()
            yield game


def _before_shared_renamings(game: AnyGame, other: AnyGame) -> Iterator[AnyGame]:
    """Yield the game, and then what it was before each last step that only gave it the names which the other has too."""
    yield game
    if game.setup == other.setup:
        with suppress(CompanionError):
            while game.undos and game.undos[-1].swaps_in("rename") and game.undos[-1].moves == len(game.lines):
                game = game.undo()
                yield game


def _has_passed(game: AnyGame, earlier: AnyGame) -> bool:
    return any(_has_reached(each, earlier) for each in _undone(game))


def _has_reached(game: AnyGame, earlier: AnyGame) -> bool:
    """Return whether the game is the earlier one, with no more than new moves and new rows in its box."""
    from companion.store.box_merge import holds_all

    count = len(earlier.lines)
    if len(game.undos) < len(earlier.undos) or (game.undos and game.undos[-1].moves > count):
        return False
    if (game.setup, game.details, game.lines[:count]) != (earlier.setup, earlier.details, earlier.lines):
        return False
    return game.house == earlier.house and holds_all(game.box, earlier.box)


# Several files at once.


def covering(version: Version, others: Iterable[Version]) -> Version | None:
    """Return the first of the others that is the same as this version, or later."""
    return next((other for other in others if compare(version, other) in ("same", "earlier")), None)


def latest(versions: Sequence[Version]) -> list[Version]:
    """Return the versions that no other is later than. Of those that are the same, the first stands for all."""
    kept = [
        version
        for at, version in enumerate(versions)
        if not covering(version, versions[:at])
        and all(compare(version, each) != "earlier" for each in versions[at + 1 :])
    ]
    return kept or list(versions)


def plainest_first(path: Path, *, has_id: bool) -> tuple[bool, int, str]:
    """Sort files so that, of those which hold the same version, one with an id and a short path stands for all."""
    return not has_id, len(str(path)), str(path)


def agree(one: Version, other: Version) -> bool:
    """Return whether two versions would count alike, once the one has the names that the other has corrected."""
    mine, theirs = one.checked, other.checked
    if (mine.details.counts, mine.is_disputed) != (theirs.details.counts, theirs.is_disputed):
        return False
    return not (
        doubts.differ(mine.result, theirs.result)
        and doubts.differ(_renamed_like(other, mine.result), theirs.result)
        and doubts.differ(mine.result, _renamed_like(one, theirs.result))
    )


def _renamed_like(version: Version, result: Result | None) -> Result | None:
    def name(player: str) -> str:
        for old, new in version.renamings:
            player = str(new) if player == old else player
        return player

    return renamed_result(result, name)


def one_that_counts(parted: Sequence[Version]) -> Version | None:
    """Return the version that stands for a game, the same one in every folder. None if their results differ.

    A version that was never finished gives way to one that is. One whose end was taken back contradicts it.
    """
    if len(parted) == 1:
        return parted[0]
    finished = [each for each in parted if each.checked.result]
    if finished and any(each.record.first_finished and not each.checked.result for each in parted):
        return None
    best = max(
        finished or parted,
        key=lambda each: (len(each.renamings), len(each.record.lines), descent.own_mark(each.descent)),
    )
    return best if all(agree(best, each) for each in finished) else None


# Which files are of one game.


class Identity(NamedTuple):
    """What tells, without the rest of a file, which others may be versions of it."""

    id: str
    has_id: bool
    opening: str
    """A checksum of how it began, by which a file with no id is found again."""


def identity(record: Record) -> Identity:
    import zlib

    players, lines = _beginning(record)
    opening = ascii((record.game, record.started and record.started.timestamp(), players, lines[:2]))
    return Identity(game_id(record), bool(record.id), f"{zlib.crc32(opening.encode()):08x}" if lines else "")


def _beginning(record: Record) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the players and moves. Those of a game that was begun by hand are as they were before any undo step."""
    if record.started is None and record.tables["undo"]:
        with suppress(Unreadable):
            *_, first = _undone(game_of(record))
            return first.setup.players, first.lines
    return record.setup.players, one_to_a_line(record.lines)


def possible_twins(identities: Sequence[Identity]) -> list[list[int]]:
    """Group the positions of the files that may be one game. No file is opened."""
    without_id = {each.opening for each in identities if each.opening and not each.has_id}
    openings = {each.id: each.opening for each in identities if each.opening in without_id}
    groups: dict[str, list[int]] = {}
    for at, each in enumerate(identities):
        groups.setdefault(openings.get(each.id, each.id), []).append(at)
    return list(groups.values())


def by_game(twins: Sequence[Version]) -> list[list[Version]]:
    """Split one group of `possible_twins` into games. A file with no id joins the game that its moves lead to."""
    games = {game_id(each.listed): game_id(each.listed) for each in twins}
    if len(games) > 1:
        in_order = sorted(twins, key=lambda each: (_beginning(each.listed), bool(each.listed.id), game_id(each.listed)))
        for at, version in reversed(list(enumerate(in_order))):
            if not version.listed.id and (
                kin := _kin(version, in_order[at + 1 : at + 2], in_order[max(0, at - 1) : at])
            ):
                games[game_id(version.listed)] = games[game_id(kin.listed)]
    groups: dict[str, list[Version]] = {}
    for each in twins:
        groups.setdefault(games[game_id(each.listed)], []).append(each)
    return list(groups.values())


def _kin(version: Version, longer: Sequence[Version], shorter: Sequence[Version]) -> Version | None:
    """Return the neighbour that has gone on from a file with no id, or the saved game that the file has gone on from."""
    saved = (each for each in shorter if each.listed.id and compare(version, each) == "later")
    return covering(version, longer) or next(saved, None)


def readable_versions(contents: dict[Path, bytes]) -> list[Version]:
    """Return those of the files that are games."""
    found: list[Version] = []
    for path, raw in contents.items():
        with suppress(Unreadable):
            found += filter(None, [Version.of(path, raw)])
    return found


def games_among(versions: Sequence[Version]) -> list[list[Version]]:
    """Group files by game, and keep their order within each."""
    groups = possible_twins([identity(each.listed) for each in versions])
    return [game for group in groups for game in by_game([versions[at] for at in group])]
