"""How the players compare: wins, scores, records and rivalries. The fields are keys of `stats --json`.

Games come newest first, so a player is spelled as in their latest one.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from companion.core.text.matching import fold, sort_key, spellings
from companion.playlog.player_results import PlayerResult, Streaks, by_player, figures_in, mean, outings_of, streaks
from companion.store.history import GameSummary

_WITHOUT_TIE_BREAK = ("points", "alone", "shared")
_RECENT = 10


class Showing(NamedTuple):
    """How a player did in one game."""

    date: str
    total: int | None
    place: int
    players: int
    won: bool


class PlayerStats(NamedTuple):
    name: str
    plays: int
    wins: int
    shared: int
    """Wins that were shared."""
    tie_breaks: int
    """Wins that took a tie-break."""
    best: dict[str, int]
    mean: dict[str, float]
    streaks: Streaks = Streaks(0, 0, 0, None)
    recent: Sequence[Showing] = ()
    """Their last ten games, the earliest first."""


class Holder(NamedTuple):
    """A player who reached a high score, and the game in which they did."""

    name: str
    date: str
    invented: bool


class HighScore(NamedTuple):
    category: str
    value: int
    holders: list[Holder]
    """The earliest first."""


class Rivalry(NamedTuple):
    """Two players' games together. The one who was ahead more often comes first."""

    players: tuple[str, str]
    plays: int
    ahead: tuple[int, int]
    level: int


def players(games: Sequence[GameSummary], measures: Sequence[str]) -> list[PlayerStats]:
    """The most wins first."""
    found = [player_stats(own, measures) for own in by_player(outings_of(games)).values()]
    return sorted(found, key=lambda player: (-player.wins, player.plays, sort_key(player.name)))


def player_stats(own: Sequence[PlayerResult], measures: Sequence[str]) -> PlayerStats:
    won = [outing.result for outing in own if outing.has_won]
    scored = {measure: figures for measure in measures if (figures := figures_in(own, measure))}
    return PlayerStats(
        name=own[0].name,
        plays=len(own),
        wins=len(won),
        shared=len([result for result in won if len(result.winners) > 1]),
        tie_breaks=len([result for result in won if result.decided_by not in _WITHOUT_TIE_BREAK]),
        best={measure: max(figures) for measure, figures in scored.items()},
        mean={measure: mean(figures) for measure, figures in scored.items()},
        streaks=streaks(own),
        recent=showings(own[:_RECENT]),
    )


def showings(own: Sequence[PlayerResult]) -> list[Showing]:
    """The earliest first."""
    return [
        Showing(entry.day, standing.total, standing.place, len(result.standings), has_won)
        for entry, result, standing, has_won in reversed(own)
    ]


def high_scores(games: Sequence[GameSummary], measures: Sequence[str]) -> Iterator[HighScore]:
    """The highest figure in each measure, unless that is 0, with all who reached it."""
    outings = outings_of(games)
    spelled = spellings(outing.name for outing in outings)
    for measure in measures:
        best = max(figures_in(outings, measure), default=0)
        if best == 0:
            continue
        holders = [
            Holder(spelled[fold(outing.name)], outing.entry.day, outing.entry.is_invented)
            for outing in reversed(outings)
            if outing.figure(measure) == best
        ]
        yield HighScore(measure, best, holders)


def rivalries(games: Sequence[GameSummary]) -> list[Rivalry]:
    """Count who placed ahead of whom. The pairs who have played most come first.

    Two players who both lost a game are compared only if all their figures were given.
    """
    spelled = spellings(outing.name for outing in outings_of(games))
    leads: dict[tuple[str, str], list[int]] = {}
    for entry in games:
        outings = sorted(outings_of([entry]), key=lambda outing: sort_key(outing.name))
        unknown = {outing.name for outing in outings if not outing.has_every_figure}
        for one, other in combinations(outings, 2):
            if one.has_won or other.has_won or unknown.isdisjoint((one.name, other.name)):
                lead = other.standing.place - one.standing.place
                leads.setdefault((fold(one.name), fold(other.name)), []).append(lead)
    pairs = sorted(leads, key=lambda pair: (-len(leads[pair]), *map(sort_key, pair)))
    return [_rivalry(spelled[one], spelled[other], leads[one, other]) for one, other in pairs]


def _rivalry(one: str, other: str, leads: list[int]) -> Rivalry:
    """`leads` has, for each game, by how many places the one was ahead of the other."""
    ahead = len([lead for lead in leads if lead > 0])
    behind = len([lead for lead in leads if lead < 0])
    if behind > ahead:
        return Rivalry((other, one), len(leads), (behind, ahead), leads.count(0))
    return Rivalry((one, other), len(leads), (ahead, behind), leads.count(0))
