"""All the statistics at once, as data. The fields are the keys of `stats --json`."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.playlog import patterns, standings
from companion.playlog.career import Career, career
from companion.playlog.sections import Plays
from companion.playlog.standings import HighScore, PlayerStats, Rivalry


class GameStats(NamedTuple):
    plays: int
    invented: int
    """Plays on a box whose numbers are invented."""
    players: list[PlayerStats]
    records: list[HighScore]
    head_to_head: list[Rivalry]
    warnings: list[str]
    seats: Sequence[patterns.Seats] = ()
    rounds: Sequence[patterns.Length] = ()
    minutes: Sequence[patterns.Length] = ()
    points: Sequence[patterns.Source] = ()
    """Fest Season's. The next three are Hair Band's."""
    requirements: Sequence[patterns.Requirement] = ()
    deals: Sequence[patterns.Deal] = ()
    managers: Sequence[patterns.Manager] = ()
    player: Career | None = None
    """The page of the player whom the filter names."""


Stats = dict[str, GameStats]
"""For each of the two games."""


def stats_of(both: Sequence[Plays], player: str | None = None) -> Stats:
    return {plays.game: _game_stats(plays, player) for plays in both}


def _game_stats(plays: Plays, player: str | None) -> GameStats:
    games, measures = plays.games, plays.measures
    return GameStats(
        plays=len(games),
        invented=plays.invented,
        players=standings.players(games, measures),
        records=list(standings.high_scores(games, measures)),
        head_to_head=standings.rivalries(games),
        warnings=plays.warnings,
        seats=patterns.seats(games),
        rounds=patterns.rounds(games, plays.courses),
        minutes=patterns.minutes(games, plays.courses),
        points=patterns.sources(games),
        requirements=patterns.requirements(games, plays.courses),
        deals=patterns.deals(games, plays.courses),
        managers=patterns.managers(games, plays.courses),
        player=career(player, games, measures) if player else None,
    )
