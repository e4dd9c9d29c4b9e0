"""A data folder's statistics, as `stats --json` works them out."""

from companion.playlog.filters import NO_FILTER
from companion.playlog.sections import plays_of
from companion.playlog.stats import stats_of
from companion.store.index import index


def stats(home, wanted=NO_FILTER):
    return stats_of(plays_of(home, index(home), wanted), wanted.player)
