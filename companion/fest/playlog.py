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
    """Return the game's length for the statistics. `rounds` is None if turns are missing or play stopped early."""
    state = game.table.state
    if game.result is None and state.phase != "over":
        return ReplayStats()
    is_whole = _has_every_turn(game)
    return ReplayStats(state.last_round if is_master_at_top(game.table) and is_whole else None, is_whole)


def _has_every_turn(game: Game[Festival]) -> bool:
    """Return whether every turn was entered, that is, no correction or forced move skipped or added one.

    Corrections that raise one action fader and lower another by the same amount cancel out.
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
    """The mean VP of the players who did not win, or None if there were none."""


def _category_means(results: Sequence[PlayerResult]) -> list[CategoryMeans]:
    """Return the winners' and the others' mean VP in each category, sorted by the winners' mean, highest first."""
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
    header, plays = ("Category", "Winners", "Share", "Others", "Lead"), categories[0].plays if categories else 0
    note = (
        "Average VP. The bar is the winners', and the line marks the others'." if rows else "No result has categories."
    )
    return [stats_table("where winners get their points", header, rows, plays, bars=bars, note=note, main=1)]
