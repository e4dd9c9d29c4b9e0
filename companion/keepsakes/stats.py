"""Wins, scores, records and rivalries over the games that count. The fields are the keys of `stats --json`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from companion.core.result import Result, Standing
from companion.core.text.english import counted, listed
from companion.core.text.matching import fold
from companion.core.text.text_table import TextTable as TextTable
from companion.keepsakes.measures import MEASURES, figures_of
from companion.store.doubts import winners
from companion.store.files import GAMES
from companion.store.history import counting, day, history, is_invented, warnings
from companion.store.home import Home
from companion.store.recent import Saved
from companion.store.record import Record

_WITHOUT_TIE_BREAK = ("points", "alone", "shared")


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


class GameStats(NamedTuple):
    plays: int
    invented: int
    """Plays on a box whose numbers are invented."""
    players: list[PlayerStats]
    records: list[HighScore]
    head_to_head: list[Rivalry]
    warnings: list[str]


Stats = dict[str, GameStats]
"""For each of the two games."""


class _Outing(NamedTuple):
    """One player in one game."""

    record: Record
    result: Result
    standing: Standing


def stats(home: Home) -> Stats:
    games: dict[str, list[Saved]] = {game: [] for game in GAMES}
    for saved in history(home):
        if saved.record:
            games[saved.record.game].append(saved)
    return {game: _game_stats(saved, MEASURES[game]) for game, saved in games.items()}


def _game_stats(games: Sequence[Saved], measures: Sequence[str]) -> GameStats:
    """The games come newest first, so a player is spelled as in their latest one."""
    records = counting(games)
    outings = list(_outings(records))
    by_player: dict[str, list[_Outing]] = {}
    for outing in outings:
        by_player.setdefault(fold(outing.standing.name), []).append(outing)
    spellings = {key: own[0].standing.name for key, own in by_player.items()}
    players = [_player_stats(own, measures) for own in by_player.values()]
    return GameStats(
        plays=len(records),
        invented=len([record for record in records if is_invented(record)]),
        players=sorted(players, key=lambda player: (-player.wins, player.plays, fold(player.name))),
        records=list(_high_scores(outings, measures, spellings)),
        head_to_head=_rivalries(records, spellings),
        warnings=warnings(games),
    )


def _outings(records: Sequence[Record]) -> Iterator[_Outing]:
    for record in records:
        if record.result:
            for standing in record.result.standings:
                yield _Outing(record, record.result, standing)


def _figures_in(outings: Sequence[_Outing], measure: str) -> list[int]:
    """A result that was written by hand may lack a measure."""
    figures = [figures_of(outing.standing).get(measure) for outing in outings]
    return [figure for figure in figures if figure is not None]


def _player_stats(outings: Sequence[_Outing], measures: Sequence[str]) -> PlayerStats:
    won = [outing.result for outing in outings if outing.standing.name in winners(outing.result)]
    best, mean = {}, {}
    for measure in measures:
        if figures := _figures_in(outings, measure):
            best[measure] = max(figures)
            mean[measure] = round(sum(figures) / len(figures), 2)
    return PlayerStats(
        name=outings[0].standing.name,
        plays=len(outings),
        wins=len(won),
        shared=len([result for result in won if len(result.winners) > 1]),
        tie_breaks=len([result for result in won if result.decided_by not in _WITHOUT_TIE_BREAK]),
        best=best,
        mean=mean,
    )


def _high_scores(
    outings: Sequence[_Outing], measures: Sequence[str], spellings: Mapping[str, str]
) -> Iterator[HighScore]:
    """The highest figure in each measure, unless that is 0, with all who reached it."""
    for measure in measures:
        best = max(_figures_in(outings, measure), default=0)
        if best == 0:
            continue
        holders = [
            Holder(spellings[fold(standing.name)], day(record), is_invented(record))
            for record, _, standing in reversed(outings)
            if figures_of(standing).get(measure) == best
        ]
        yield HighScore(measure, best, holders)


def _rivalries(records: Sequence[Record], spellings: Mapping[str, str]) -> list[Rivalry]:
    """Who placed ahead of whom, so that a tie-break counts. The pairs who have played most come first."""
    leads: dict[tuple[str, str], list[int]] = {}
    for record in records:
        standings = record.result.standings if record.result else ()
        places = {fold(standing.name): standing.place for standing in standings}
        for one, other in combinations(sorted(places), 2):
            leads.setdefault((one, other), []).append(places[other] - places[one])
    pairs = sorted(leads, key=lambda pair: (-len(leads[pair]), pair))
    return [_rivalry(spellings[one], spellings[other], leads[one, other]) for one, other in pairs]


def _rivalry(one: str, other: str, leads: list[int]) -> Rivalry:
    """`leads` has, for each game, by how many places the one was ahead of the other."""
    ahead = len([lead for lead in leads if lead > 0])
    behind = len([lead for lead in leads if lead < 0])
    if behind > ahead:
        return Rivalry((other, one), len(leads), (behind, ahead), leads.count(0))
    return Rivalry((one, other), len(leads), (ahead, behind), leads.count(0))


def stats_warnings(data: Stats) -> list[str]:
    """What must be said with the figures."""
    return [warning for part in data.values() for warning in part.warnings]


def stats_tables(data: Stats) -> list[TextTable]:
    """The statistics for people to read. A table with no rows is left out."""
    tables = []
    for game, part in data.items():
        title, measures = GAMES[game], MEASURES[game]
        header = ("Player", *map(str.capitalize, measures))
        best = [_score_row(player.name, player.best, measures, "d") for player in part.players]
        mean = [_score_row(player.name, player.mean, measures, ".1f") for player in part.players]
        tables += [
            _wins_table(title, part),
            TextTable(f"{title}: best scores", header, best),
            TextTable(f"{title}: mean scores", header, mean),
            _records_table(title, part.records),
            _rivalries_table(title, part.head_to_head),
        ]
    return [table for table in tables if table.rows]


def _wins_table(title: str, part: GameStats) -> TextTable:
    heading = f"{title}: {counted(part.plays, 'game')}"
    if part.invented:
        heading += f" ({part.invented} with invented numbers)"
    rows = []
    for player in part.players:
        counts = (player.plays, player.wins, player.shared, player.tie_breaks)
        rows.append((player.name, *map(str, counts), f"{player.wins / player.plays:.0%}"))
    return TextTable(heading, ("Player", "Plays", "Wins", "Shared", "By tie-break", "Win rate"), rows)


def _score_row(name: str, figures: Mapping[str, float], measures: Sequence[str], style: str) -> tuple[str, ...]:
    cells = [format(figures[measure], style) if measure in figures else "-" for measure in measures]
    return (name, *cells)


def _records_table(title: str, records: Sequence[HighScore]) -> TextTable:
    rows: list[tuple[str, ...]] = []
    for category, value, holders in records:
        names = dict.fromkeys(holder.name for holder in holders)
        first_set = holders[0].date
        if any(holder.invented for holder in holders):
            first_set += " (invented)"
        rows.append((category.capitalize(), listed(names), first_set, str(value)))
    return TextTable(f"{title}: records", ("Category", "Held by", "First set", "Record"), rows, left=3)


def _rivalries_table(title: str, rivalries: Sequence[Rivalry]) -> TextTable:
    rows = []
    for rivalry in rivalries:
        counts = (rivalry.plays, *rivalry.ahead, rivalry.level)
        rows.append((*rivalry.players, *map(str, counts)))
    return TextTable(f"{title}: head to head", ("Player", "Rival", "Plays", "Ahead", "Behind", "Level"), rows, left=2)
