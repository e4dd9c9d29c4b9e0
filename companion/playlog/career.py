"""One player's figures in one of the two games: form, streaks and rivals. The fields are keys of `stats --json`."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.core.text.matching import fold
from companion.playlog.player_results import Streaks, by_player, figures_in, mean, outings_of
from companion.playlog.standings import Rivalry, Showing, player_stats, rivalries, showings
from companion.store.history import GameSummary


class Rival(NamedTuple):
    name: str
    plays: int
    ahead: int
    """The games in which the player placed ahead of this rival."""
    behind: int
    level: int


class Career(NamedTuple):
    name: str
    plays: int
    wins: int
    even_share: float
    """The wins that they would have if every player at each of their tables had the same chance."""
    form: list[Showing]
    """Every game, the earliest first."""
    streaks: Streaks
    rivals: list[Rival]
    """The most often met first."""
    best: dict[str, int]
    mean: dict[str, float]
    rivals_mean: dict[str, float]
    """Of the others in the same games."""


def career(name: str, games: Sequence[GameSummary], measures: Sequence[str]) -> Career | None:
    """None for a player who is in none of the games, which come newest first."""
    own = by_player(outings_of(games)).get(fold(name))
    if own is None:
        return None
    played = [outing.entry for outing in own]
    others = [outing for outing in outings_of(played) if fold(outing.name) != fold(name)]
    figures = player_stats(own, measures)
    return Career(
        name=figures.name,
        plays=figures.plays,
        wins=figures.wins,
        even_share=round(sum(1 / len(outing.result.standings) for outing in own), 2),
        form=showings(own),
        streaks=figures.streaks,
        rivals=[_rival_of(figures.name, each) for each in rivalries(played) if figures.name in each.players],
        best=figures.best,
        mean=figures.mean,
        rivals_mean={measure: mean(theirs) for measure in measures if (theirs := figures_in(others, measure))},
    )


def _rival_of(name: str, rivalry: Rivalry) -> Rival:
    own = rivalry.players.index(name)
    other = 1 - own
    return Rival(rivalry.players[other], rivalry.plays, rivalry.ahead[own], rivalry.ahead[other], rivalry.level)
