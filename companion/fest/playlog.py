"""Fest Season's part of the play log: how long a game was, and where the winners get their points."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.core.blocks import Bar, TableBlock
from companion.core.corrections import SET
from companion.core.game import Game
from companion.core.result import ReplayStats
from companion.fest.rulebook import genre_name, time_of_day
from companion.fest.scoring import CATEGORIES
from companion.fest.state import Festival, is_master_at_top
from companion.playlog.standings import PlayerResult, means
from companion.playlog.tables import stats_table

MEASURES = ("total", *CATEGORIES)
UNITS = {"total": "VP"}
DEPTHS_WITH_CORRECTED_RULES = ()
RECAP_TEMPLATE = "fest/recap.html"
RECAP_FILTERS = {"time_of_day": time_of_day, "printed_genre": genre_name}


def replay_stats(game: Game[Festival]) -> ReplayStats:
    """Count the rounds, unless turns were skipped or the scoring began before the master fader reached its end."""
    state = game.table.state
    if game.result is None and state.phase != "over":
        return ReplayStats()
    is_whole = _has_every_turn(game)
    return ReplayStats(state.last_round if is_master_at_top(game.table) and is_whole else None, is_whole)


def _has_every_turn(game: Game[Festival]) -> bool:
    """Return whether no correction or forced move has changed the number of turns.

    Corrections that only move a space from one action fader to another leave that number as it was.
    """
    spaces = 0
    for receipt in game.replay.receipts:
        if any(breach.rule == "turn" for breach in receipt.breaches):
            return False
        if receipt.move and receipt.move.verb is SET and receipt.changes:
            key, change = receipt.move["key"], receipt.changes[0]
            if key in ("master", "turn"):
                return False
            if key.startswith("faders."):
                spaces += int(change.after) - int(change.before)
    return spaces == 0


class CategoryMeans(NamedTuple):
    """The mean VP of the winners and of the other players in one scoring category."""

    category: str
    plays: int
    winners: float
    others: float | None
    """None if all the players have shared every victory."""


def _category_means(results: Sequence[PlayerResult]) -> list[CategoryMeans]:
    """Compare winners and others in each category, starting with the one that gives the winners most."""
    known = [each for each in results if each.figures.keys() >= set(CATEGORIES)]
    won = [each for each in known if each.has_won]
    winners, others = means(won, MEASURES), means((each for each in known if not each.has_won), MEASURES)
    plays = len({each.game.play_id for each in won})
    found = [CategoryMeans(name, plays, winners[name], others.get(name)) for name in CATEGORIES if won]
    return sorted(found, key=lambda each: -each.winners)


def what_wins(results: Sequence[PlayerResult]) -> dict[str, object]:
    return {"points": _category_means(results)}


def what_wins_tables(results: Sequence[PlayerResult]) -> list[TableBlock]:
    categories = _category_means(results)
    gained = sum(max(0, each.winners) for each in categories) or 1
    most = max([1, *(max(each.winners, each.others or 0) for each in categories)])
    rows, bars = [], []
    for category, _, winners, others in categories:
        against = ("-", "-") if others is None else (f"{others:z.1f}", f"{winners - others:+z.1f}")
        share = f"{winners / gained:.0%}" if winners > 0 else "-"
        rows.append((category.capitalize(), f"{winners:z.1f}", share, *against))
        bars.append(Bar(winners / most, None if others is None else others / most))
    header, plays = ("Category", "Winners", "Share", "Others", "Edge"), categories[0].plays if categories else 0
    note = "Mean VP. The bar is the winners', and the line marks the others'." if rows else "No result has categories."
    return [stats_table("where winners get their points", header, rows, plays, bars=bars, note=note)]
