"""Hair Band's part of the play log: how long a game was, and which requirements and Managers win."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.core.blocks import Bar, TableBlock
from companion.core.corrections import SET
from companion.core.game import Game
from companion.core.result import ReplayStats
from companion.core.text.english import printed_name
from companion.core.text.matching import slug, sort_key
from companion.hair.deal import REQUIREMENTS
from companion.hair.state import Strip
from companion.playlog.standings import PlayerResult
from companion.playlog.tables import stats_table
from companion.store.results import winners

MEASURES = ("awesome", "fans", "requirements")
UNITS = {"awesome": "Awesome", "fans": "Fans", "requirements": "requirements"}
DEPTHS_WITH_CORRECTED_RULES = ("full",)
RECAP_TEMPLATE = "hair/recap.html"
RECAP_FILTERS: dict[str, Callable[..., str]] = {}


def replay_stats(game: Game[Strip]) -> ReplayStats:
    """Return each band's met requirements and Manager at the end of a game, and for a whole game its rounds."""
    if game.result is None:
        return ReplayStats()
    strip = game.table.state
    corrections = (each.move for each in game.replay.receipts if each.move and each.move.verb is SET and each.changes)
    return ReplayStats(
        rounds=strip.round if game.setup.depth == "full" else None,
        has_every_turn=all(move["key"] != "round" for move in corrections),
        by_seat=[{"met": list(band.contender.met), "manager": band.manager or ""} for band in strip.bands],
    )


class RequirementCount(NamedTuple):
    """How often winners and other bands had met one requirement of the Record Deal, in the games with a winner."""

    requirement: str
    plays: int
    winners: int
    others: int
    other_bands: int
    """How many bands did not win, whether or not they had met the requirement."""


class WinningSet(NamedTuple):
    """A set of requirements with which bands have won."""

    requirements: tuple[str, ...]
    wins: int


class ManagerCount(NamedTuple):
    """A Manager's statistics: how many games ended with them in a band, and how many of those that band won."""

    name: str
    plays: int
    wins: int


def _requirements(results: Sequence[PlayerResult]) -> tuple[list[RequirementCount], list[WinningSet]]:
    """Count how often bands met each requirement, and won with each set of them, the most frequent first.

    Bands with an unknown Awesome or Fans are left out.
    """
    won: list[tuple[str, ...]] = []
    lost: list[tuple[str, ...]] = []
    for each in results:
        if winners(each.result) and each.has_every_figure and (facts := each.replay_facts):
            (won if each.has_won else lost).append(tuple(facts["met"]))
    by_winners, by_others = (Counter(name for met in bands for name in met) for bands in (won, lost))
    singly = [
        RequirementCount(name, len(won), by_winners[name], by_others[name], len(lost)) for name in REQUIREMENTS if won
    ]
    return sorted(singly, key=lambda each: -each.winners), [WinningSet(*each) for each in Counter(won).most_common()]


def _managers(results: Sequence[PlayerResult]) -> tuple[list[ManagerCount], int]:
    """Return the Managers with the most wins first, and the number of games that name any Manager."""
    names: dict[str, str] = {}
    played, wins = defaultdict(set), Counter[str]()
    for each in results:
        if (facts := each.replay_facts) and facts["manager"]:
            name = names.setdefault(slug(facts["manager"]), printed_name(facts["manager"]))
            played[name].add(each.game.play_id)
            if each.has_won:
                wins[name] += 1
    found = [ManagerCount(name, len(games), wins[name]) for name, games in played.items()]
    found.sort(key=lambda each: (-each.wins, each.plays, sort_key(each.name)))
    return found, len(set().union(*played.values()))


def what_wins(results: Sequence[PlayerResult]) -> dict[str, object]:
    requirements, deals = _requirements(results)
    return {"requirements": requirements, "deals": deals, "managers": _managers(results)[0]}


def what_wins_tables(results: Sequence[PlayerResult]) -> list[TableBlock]:
    requirements, deals = _requirements(results)
    return [_requirements_table(requirements), _deals_table(deals), _managers_table(*_managers(results))]


def _requirements_table(requirements: Sequence[RequirementCount]) -> TableBlock:
    rows, bars, plays = [], [], requirements[0].plays if requirements else 0
    for each in requirements:
        own, theirs = each.winners / plays, each.others / max(1, each.other_bands)
        rows.append((REQUIREMENTS[each.requirement], f"{each.winners} of {plays}", f"{own:.0%}", f"{theirs:.0%}"))
        bars.append(Bar(own, theirs))
    note = (
        "The bar is the winners', and the line marks the other bands'."
        if rows
        else "No game tells what a winner had met."
    )
    header = ("Requirement", "Met by", "Winners", "Others")
    return stats_table("requirements that win", header, rows, plays, bars=bars, note=note, main=2)


def _deals_table(deals: Sequence[WinningSet]) -> TableBlock:
    plays = sum(deal.wins for deal in deals)
    rows = [(" + ".join(REQUIREMENTS[name] for name in met), wins, f"{wins / plays:.0%}") for met, wins in deals]
    bars = [Bar(deal.wins / plays) for deal in deals]
    return stats_table("ways to the Record Deal", ("Signed with", "Wins", "Share"), rows, plays, bars=bars, main=2)


def _managers_table(managers: Sequence[ManagerCount], plays: int) -> TableBlock:
    rows = [(*each, f"{each.wins / each.plays:.0%}") for each in managers]
    row_plays, bars = [each.plays for each in managers], [Bar(each.wins / each.plays) for each in managers]
    note = "" if rows else "No game names a Manager. Only a game with every move can."
    return stats_table("Managers", ("Manager", "Games", "Wins", "Win rate"), rows, plays, row_plays, bars, note, main=3)
