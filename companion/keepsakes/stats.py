"""Wins, scores, records and rivalries over the games that count."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from companion.core.result import Result, Standing
from companion.core.text.english import counted, listed
from companion.core.text.matching import fold
from companion.fest.scoring import CATEGORIES
from companion.store.doubts import winners
from companion.store.files import GAMES
from companion.store.history import counting, day, history, is_invented, warnings
from companion.store.home import Home
from companion.store.recent import Saved
from companion.store.record import Record

MEASURES = {"fest": ("total", *CATEGORIES), "hair": ("awesome", "fans", "requirements")}
_OUTRIGHT = ("points", "alone", "shared")


class TextTable(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    left: int = 1
    """So many columns are words, to set flush left. The rest are figures."""


class _Seat(NamedTuple):
    """One player in one game."""

    record: Record
    result: Result
    standing: Standing

    @property
    def figures(self) -> dict[str, int]:
        return {**self.standing.categories, "total": self.standing.total}


def stats(home: Home) -> dict[str, Any]:
    """What `stats --json` prints: a part for each of the two games."""
    games = history(home)
    return {
        game: _of_game(game, [each for each in games if each.record and each.record.game == game]) for game in GAMES
    }


def _of_game(game: str, games: Sequence[Saved]) -> dict[str, Any]:
    """The games come newest first, so a player is spelled as in their latest one."""
    records = counting(games)
    seats = [_Seat(each, each.result, row) for each in records if each.result for row in each.result.standings]
    by_player: dict[str, list[_Seat]] = {}
    for seat in seats:
        by_player.setdefault(fold(seat.standing.name), []).append(seat)
    names = {key: own[0].standing.name for key, own in by_player.items()}
    players = [_player(own, MEASURES[game]) for own in by_player.values()]
    return {
        "plays": len(records),
        "invented": sum(map(is_invented, records)),
        "players": sorted(players, key=lambda each: (-each["wins"], each["plays"], fold(each["name"]))),
        "records": list(_records(seats, MEASURES[game], names)),
        "head_to_head": _head_to_head(records, names),
        "warnings": warnings(games),
    }


def _player(seats: Sequence[_Seat], measures: Sequence[str]) -> dict[str, Any]:
    won = [seat.result for seat in seats if seat.standing.name in winners(seat.result)]
    figures = {name: [seat.figures[name] for seat in seats if name in seat.figures] for name in measures}
    return {
        "name": seats[0].standing.name,
        "plays": len(seats),
        "wins": len(won),
        "shared": sum(len(result.winners) > 1 for result in won),
        "tie_breaks": sum(result.decided_by not in _OUTRIGHT for result in won),
        "best": {name: max(each) for name, each in figures.items() if each},
        "mean": {name: round(sum(each) / len(each), 2) for name, each in figures.items() if each},
    }


def _records(seats: Sequence[_Seat], measures: Sequence[str], names: dict[str, str]) -> Iterator[dict[str, Any]]:
    """The highest figure in each measure, with all who reached it, the earliest first."""
    for measure in measures:
        if best := max((seat.figures[measure] for seat in seats if measure in seat.figures), default=0):
            holders = [
                {
                    "name": names[fold(seat.standing.name)],
                    "date": day(seat.record),
                    "invented": is_invented(seat.record),
                }
                for seat in reversed(seats)
                if seat.figures.get(measure) == best
            ]
            yield {"category": measure, "value": best, "holders": holders}


def _head_to_head(records: Sequence[Record], names: dict[str, str]) -> list[dict[str, Any]]:
    """Who placed ahead of whom, so that a tie-break counts. The one who leads is named first."""
    gaps: dict[tuple[str, str], list[int]] = {}
    for result in filter(None, (record.result for record in records)):
        places = {fold(each.name): each.place for each in result.standings}
        for one, other in combinations(sorted(places), 2):
            gaps.setdefault((one, other), []).append(places[other] - places[one])
    pairs = []
    for (one, other), each in sorted(gaps.items(), key=lambda item: (-len(item[1]), item[0])):
        ahead = {one: sum(gap > 0 for gap in each), other: sum(gap < 0 for gap in each)}
        order = sorted(ahead, key=lambda key: -ahead[key])
        pairs.append(
            {
                "players": [names[key] for key in order],
                "plays": len(each),
                "ahead": [ahead[key] for key in order],
                "level": each.count(0),
            }
        )
    return pairs


def stats_tables(data: dict[str, Any]) -> list[TextTable]:
    """What `stats` gave, for people to read. A game that has no plays has no tables."""
    return [table for game, part in data.items() if part["plays"] for table in _tables(game, part) if table.rows]


def stats_warnings(data: dict[str, Any]) -> list[str]:
    return [warning for part in data.values() for warning in part["warnings"]]


def _tables(game: str, part: dict[str, Any]) -> Iterator[TextTable]:
    title, players, measures = GAMES[game], part["players"], MEASURES[game]
    invented = f" ({part['invented']} with invented numbers)" if part["invented"] else ""
    counts = ("plays", "wins", "shared", "tie_breaks")
    yield TextTable(
        f"{title}: {counted(part['plays'], 'game')}{invented}",
        ("Player", "Plays", "Wins", "Shared", "By tie-break", "Win rate"),
        [
            (each["name"], *(str(each[key]) for key in counts), f"{each['wins'] / each['plays']:.0%}")
            for each in players
        ],
    )
    for which, style in (("best", "d"), ("mean", ".1f")):
        yield TextTable(
            f"{title}: {which} scores",
            ("Player", *map(str.capitalize, measures)),
            [
                (each["name"], *(format(each[which][name], style) if name in each[which] else "-" for name in measures))
                for each in players
            ],
        )
    yield TextTable(
        f"{title}: records",
        ("Category", "Held by", "First set", "Record"),
        [
            (
                each["category"].capitalize(),
                listed(dict.fromkeys(holder["name"] for holder in each["holders"])),
                each["holders"][0]["date"] + " (invented)" * any(holder["invented"] for holder in each["holders"]),
                str(each["value"]),
            )
            for each in part["records"]
        ],
        left=3,
    )
    yield TextTable(
        f"{title}: head to head",
        ("Player", "Rival", "Plays", "Ahead", "Behind", "Level"),
        [
            (*each["players"], *map(str, (each["plays"], *each["ahead"], each["level"])))
            for each in part["head_to_head"]
        ],
        left=2,
    )
