"""The records that a game has set, against the games that were played before it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from companion.core.text.english import counted, listed
from companion.core.text.matching import fold
from companion.playlog.measures import MEASURES, UNITS
from companion.playlog.player_results import PlayerResult, by_player, figures_in, outings_of, streaks
from companion.store.history import GameSummary, counting_entries
from companion.store.home import Home
from companion.store.index import index

_GAMES_BEFORE_A_PERSONAL_BEST = 3
_SHORTEST_STREAK = 3


class NewRecord(NamedTuple):
    """The fields are the keys of `records` in `move --json`."""

    kind: Literal["record", "streak", "personal best"]
    category: str
    """A measure, or "wins" for a streak."""
    names: tuple[str, ...]
    value: int
    previous: int
    plays: int
    """The earlier games that it is judged against."""


def records_set_by(home: Home, path: Path) -> list[NewRecord]:
    """None for a game that is not in the statistics."""
    listed = index(home)
    game = listed.entry_for(path)
    if game is None or not game.counts:
        return []
    others = [each for each in counting_entries(listed.entries) if each.game == game.game and each is not game]
    return new_records(game, [each for each in others if each.order <= game.order])


def new_records(game: GameSummary, earlier: Sequence[GameSummary]) -> list[NewRecord]:
    """A record must be beaten, and not only equalled. The earlier games come newest first."""
    now, before, measures = outings_of([game]), outings_of(earlier), MEASURES[game.game]
    highs = [record for measure in measures if (record := _high_score(now, before, measure, len(earlier)))]
    told = {name for record in highs if record.category == measures[0] for name in record.names}
    careers = by_player(before)
    bests = _personal_bests([outing for outing in now if outing.name not in told], careers, measures[0])
    return [*highs, *_longest_streak(now, careers, len(earlier)), *bests]


def _high_score(
    now: Sequence[PlayerResult], before: Sequence[PlayerResult], measure: str, plays: int
) -> NewRecord | None:
    value, previous = max(figures_in(now, measure), default=0), max(figures_in(before, measure), default=None)
    if previous is None or value <= max(previous, 0):
        return None
    names = tuple(outing.name for outing in now if outing.figure(measure) == value)
    return NewRecord("record", measure, names, value, previous, plays)


def _longest_streak(
    now: Sequence[PlayerResult], careers: dict[str, list[PlayerResult]], plays: int
) -> Iterator[NewRecord]:
    previous = max((streaks(own).longest for own in careers.values()), default=0)
    names = tuple(each.name for each in now if streaks([each, *careers.get(fold(each.name), ())]).wins > previous)
    if names and previous + 1 >= _SHORTEST_STREAK:
        yield NewRecord("streak", "wins", names, previous + 1, previous, plays)


def _personal_bests(
    now: Sequence[PlayerResult], careers: dict[str, list[PlayerResult]], measure: str
) -> Iterator[NewRecord]:
    for outing in now:
        value, figures = outing.figure(measure) or 0, figures_in(careers.get(fold(outing.name), ()), measure)
        if len(figures) >= _GAMES_BEFORE_A_PERSONAL_BEST and value > max(0, *figures):
            yield NewRecord("personal best", measure, (outing.name,), value, max(figures), len(figures))


def announcements(records: Sequence[NewRecord]) -> list[str]:
    """A sentence for each kind of record, the greatest first."""
    sentences = []
    if highs := [record for record in records if record.kind == "record"]:
        title = "New record" if len(highs) == 1 else "New records"
        scores = "; ".join(f"{_score(each)} by {listed(each.names)} (was {each.previous})" for each in highs)
        sentences.append(f"{title}: {scores}, against {counted(highs[0].plays, 'earlier game')}.")
    for record in records:
        if record.kind == "streak":
            wins = f"{record.value} wins in a row by {listed(record.names)} (was {record.previous})"
            sentences.append(f"Longest streak: {wins}, against {counted(record.plays, 'earlier game')}.")
    if bests := [record for record in records if record.kind == "personal best"]:
        title = "Personal best" if len(bests) == 1 else "Personal bests"
        scores = "; ".join(
            f"{_score(each)} by {each.names[0]} (was {each.previous} in {each.plays} games)" for each in bests
        )
        sentences.append(f"{title}: {scores}.")
    return sentences


def _score(record: NewRecord) -> str:
    """Such as "52 VP", "20 for Lineup" and "325 Fans"."""
    return f"{record.value} {UNITS.get(record.category, f'for {record.category.capitalize()}')}"
