"""How the games go, whoever plays: seats, lengths, and what wins. The fields are keys of `stats --json`.

Each figure takes only the games that know it, and says how many those are.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from companion.core.text.english import printed_name
from companion.core.text.matching import slug, sort_key
from companion.fest.scoring import CATEGORIES
from companion.hair.deal import REQUIREMENTS
from companion.playlog.player_results import PlayerResult, figures_in, mean, outings_of
from companion.store.doubts import winners
from companion.store.history import GameSummary
from companion.store.replay_stats import ReplayStats

Courses = Mapping[Path, ReplayStats]

_KEPT_TURN_BY_TURN = ("full", "faders")
_SHORTEST_MINUTES = 10
"""A quicker game was copied in afterwards."""


class Seats(NamedTuple):
    players: int
    turn_order: bool
    """False for scorepads and win checks, whose names may have been entered in any order."""
    plays: int
    wins: list[int]
    """By seat."""


def seats(games: Sequence[GameSummary]) -> list[Seats]:
    tables: dict[tuple[int, bool], list[GameSummary]] = {}
    for entry in games:
        tables.setdefault((len(entry.players), entry.depth in _KEPT_TURN_BY_TURN), []).append(entry)
    return [
        Seats(count, is_turn_order, len(played), [_wins_from(seat, played) for seat in range(count)])
        for (count, is_turn_order), played in sorted(tables.items())
    ]


def _wins_from(seat: int, games: Sequence[GameSummary]) -> int:
    return len([entry for entry in games if entry.players[seat] in winners(entry.result)])


class Length(NamedTuple):
    players: int
    plays: int
    median: float
    least: int
    most: int


def rounds(games: Sequence[GameSummary], courses: Courses) -> list[Length]:
    return _lengths(games, lambda entry: courses.get(entry.path, ReplayStats()).rounds)


def minutes(games: Sequence[GameSummary], courses: Courses) -> list[Length]:
    timed = [entry for entry in games if courses.get(entry.path, ReplayStats()).has_every_turn]
    return _lengths(timed, _playing_time)


def _playing_time(entry: GameSummary) -> int | None:
    if entry.depth not in _KEPT_TURN_BY_TURN or entry.minutes is None:
        return None
    return entry.minutes if entry.minutes >= _SHORTEST_MINUTES else None


def _lengths(games: Sequence[GameSummary], length_of: Callable[[GameSummary], int | None]) -> list[Length]:
    known: dict[int, list[int]] = {}
    for entry in games:
        if length := length_of(entry):
            known.setdefault(len(entry.players), []).append(length)
    return [Length(count, len(each), median(each), min(each), max(each)) for count, each in sorted(known.items())]


class Source(NamedTuple):
    """One of Fest Season's categories, with the mean points in it."""

    category: str
    plays: int
    winners: float
    others: float | None
    """None where all have shared every victory."""


def sources(games: Sequence[GameSummary]) -> list[Source]:
    """The category that gives the winners most comes first."""
    outings = [outing for outing in outings_of(games) if outing.standing.categories.keys() >= set(CATEGORIES)]
    won, lost = _parted(outings)
    if not won:
        return []
    plays = len({outing.entry.play_id for outing in won})
    found = [
        Source(category, plays, mean(figures_in(won, category)), mean(figures_in(lost, category)) if lost else None)
        for category in CATEGORIES
    ]
    return sorted(found, key=lambda source: -source.winners)


def _parted(outings: Sequence[PlayerResult]) -> tuple[list[PlayerResult], list[PlayerResult]]:
    """The winners' and the others'."""
    return [each for each in outings if each.has_won], [each for each in outings if not each.has_won]


class Requirement(NamedTuple):
    """One of the Record Deal's four, over the games that had a winner."""

    requirement: str
    plays: int
    winners: int
    """Winning bands that had met it."""
    others: int
    """Other bands that had."""
    other_bands: int


class Deal(NamedTuple):
    """A set of requirements with which bands have won."""

    requirements: tuple[str, ...]
    wins: int


def _requirements_met(games: Sequence[GameSummary], courses: Courses) -> tuple[list[list[str]], list[list[str]]]:
    """Return those of each winning band, and of each band that it beat. A band that lacks a figure is left out."""
    known = [entry for entry in games if winners(entry.result) and courses.get(entry.path, ReplayStats()).requirements]
    won, lost = _parted([outing for outing in outings_of(known) if outing.has_every_figure])

    def met(outing: PlayerResult) -> list[str]:
        return courses[outing.entry.path].requirements.get(outing.name, [])

    return list(map(met, won)), list(map(met, lost))


def requirements(games: Sequence[GameSummary], courses: Courses) -> list[Requirement]:
    won, lost = _requirements_met(games, courses)
    by_winners, by_others = (Counter(name for met in bands for name in met) for bands in (won, lost))
    found = [Requirement(name, len(won), by_winners[name], by_others[name], len(lost)) for name in REQUIREMENTS]
    return sorted(found, key=lambda each: -each.winners) if won else []


def deals(games: Sequence[GameSummary], courses: Courses) -> list[Deal]:
    won, _ = _requirements_met(games, courses)
    return [Deal(met, wins) for met, wins in Counter(map(tuple, won)).most_common()]


class Manager(NamedTuple):
    name: str
    plays: int
    """The games that a band ended with this Manager."""
    wins: int


def managers(games: Sequence[GameSummary], courses: Courses) -> list[Manager]:
    """The most wins first."""
    names: dict[str, str] = {}
    played: dict[str, set[str]] = {}
    wins = Counter[str]()
    for outing in outings_of(with_managers(games, courses)):
        if manager := courses[outing.entry.path].managers.get(outing.name):
            name = names.setdefault(slug(manager), printed_name(manager))
            played.setdefault(name, set()).add(outing.entry.play_id)
            if outing.has_won:
                wins[name] += 1
    found = [Manager(name, len(ids), wins[name]) for name, ids in played.items()]
    return sorted(found, key=lambda each: (-each.wins, each.plays, sort_key(each.name)))


def with_managers(games: Sequence[GameSummary], courses: Courses) -> list[GameSummary]:
    """The games in which any Manager was named."""
    return [entry for entry in games if courses.get(entry.path, ReplayStats()).managers]
