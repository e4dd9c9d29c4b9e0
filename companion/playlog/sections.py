"""The statistics in sections, as the app and the command line show them. Each is worked out only when it is wanted."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Literal

from companion.core.text.panels import Block, Panel
from companion.games import GAMES
from companion.playlog import pattern_panels, patterns, standings, standings_panels
from companion.playlog.career import career
from companion.playlog.filters import NO_FILTER, Filter
from companion.playlog.measures import MEASURES
from companion.store.history import GameSummary, counting_entries, warnings_of
from companion.store.home import Home
from companion.store.index import Index
from companion.store.replay_stats import courses

Section = Literal["wins", "records", "scores", "rivals", "seats", "length", "winning"]
SECTIONS: dict[Section, str] = {
    "wins": "Wins",
    "records": "Records",
    "scores": "Scores",
    "rivals": "Rivals",
    "seats": "Seats",
    "length": "Length",
    "winning": "What wins",
}


class Plays:
    """The plays of one of the two games that fit a filter."""

    def __init__(self, home: Home, listed: Index, game: str, wanted: Filter = NO_FILTER) -> None:
        self._home, self._listed = home, listed
        self.game, self.title, self.measures = game, GAMES[game].title, MEASURES[game]
        own = [entry for entry in listed.entries if entry.game == game]
        self.games: list[GameSummary] = wanted.applied(counting_entries(own))
        """Those that count, newest first."""
        self.warnings = warnings_of(wanted.applied(own))

    @property
    def invented(self) -> int:
        return len([entry for entry in self.games if entry.is_invented])

    @cached_property
    def courses(self) -> patterns.Courses:
        """This replays whichever games have not been replayed before."""
        return courses(self._home, self._listed, self.games)

    def panels(self, section: Section) -> list[Panel]:
        panels = _PANELS[section](self) if self.games else ()
        return [panel for panel in panels if panel.figures.rows or panel.note]

    def every_panel(self) -> list[Block]:
        return [panel for section in SECTIONS for panel in self.panels(section)]

    def page_of(self, player: str) -> list[Block]:
        found = career(player, self.games, self.measures)
        invented = sum(entry.is_invented for entry in Filter(player=player).applied(self.games))
        return standings_panels.career_blocks(self.title, found, self.measures, invented) if found else []


def plays_of(home: Home, listed: Index, wanted: Filter = NO_FILTER) -> list[Plays]:
    """For each of the two games."""
    return [Plays(home, listed, game, wanted) for game in GAMES]


def _wins(plays: Plays) -> Iterator[Panel]:
    players = standings.players(plays.games, measures=())
    yield standings_panels.wins_panel(plays.title, len(plays.games), plays.invented, players)
    yield standings_panels.form_panel(plays.title, len(plays.games), players)


def _records(plays: Plays) -> Iterator[Panel]:
    records = list(standings.high_scores(plays.games, plays.measures))
    yield standings_panels.records_panel(plays.title, len(plays.games), records)


def _scores(plays: Plays) -> Iterator[Panel]:
    players = standings.players(plays.games, plays.measures)
    yield from standings_panels.score_panels(plays.title, len(plays.games), players, plays.measures)


def _rivals(plays: Plays) -> Iterator[Panel]:
    yield standings_panels.rivalries_panel(plays.title, len(plays.games), standings.rivalries(plays.games))


def _seats(plays: Plays) -> Iterator[Panel]:
    yield from pattern_panels.seat_panels(plays.title, patterns.seats(plays.games))


def _length(plays: Plays) -> Iterator[Panel]:
    rounds, minutes = patterns.rounds(plays.games, plays.courses), patterns.minutes(plays.games, plays.courses)
    yield from pattern_panels.length_panels(plays.title, rounds, minutes)


def _winning(plays: Plays) -> Iterator[Panel]:
    title, games = plays.title, plays.games
    if plays.game == "fest":
        yield pattern_panels.sources_panel(title, patterns.sources(games))
        return
    yield pattern_panels.requirements_panel(title, patterns.requirements(games, plays.courses))
    yield pattern_panels.deals_panel(title, patterns.deals(games, plays.courses))
    with_managers = patterns.with_managers(games, plays.courses)
    yield pattern_panels.managers_panel(title, len(with_managers), patterns.managers(games, plays.courses))


_PANELS: dict[Section, Callable[[Plays], Iterator[Panel]]] = {
    "wins": _wins,
    "records": _records,
    "scores": _scores,
    "rivals": _rivals,
    "seats": _seats,
    "length": _length,
    "winning": _winning,
}
