"""A data folder's statistics, and the rows of the history's page."""

from types import SimpleNamespace

from companion.core.blocks import TableBlock, plain
from companion.playlog.stats import TABS, stats_by_title
from companion.store.index import index


def titles(home):
    return {each.type.key: each for each in stats_by_title(index(home, replaying=lambda game: True).entries)}


def stats(home):
    """The figures of `stats --json`, by game."""
    return {key: SimpleNamespace(**each.data()) for key, each in titles(home).items()}


def tables(home, game, section):
    return titles(home)[game].tab_blocks(TABS[section])


def rows_of(table):
    return [tuple(map(plain, row)) for row in table.rows]


def first_table(page):
    return next(block for block in page.blocks if isinstance(block, TableBlock))


def outcomes(page):
    """The outcome of each game on the history's page, such as "Ann won"."""
    return [plain(row[-1][1]) for row in first_table(page).rows]
