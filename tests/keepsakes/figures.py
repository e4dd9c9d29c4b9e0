"""A data folder's statistics, as `stats --json` works them out."""

from companion.keepsakes.filters import NO_FILTER
from companion.keepsakes.sections import plays_of
from companion.keepsakes.stats import stats_of
from companion.store.index import index


def stats(home, wanted=NO_FILTER):
    return stats_of(plays_of(home, index(home), wanted), wanted.player)
