"""Which games the history, the statistics and an export are to take."""

import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.core.text.dates import read_date, say_date
from companion.core.text.matching import fold, pick, spellings
from companion.games import GAMES
from companion.store.history import GameSummary


class Filter(NamedTuple):
    """A game must fit all that is given."""

    game: str | None = None
    player: str | None = None
    place: str | None = None
    since: datetime.date | None = None
    """The first day that is taken."""

    @property
    def is_set(self) -> bool:
        return any(self)

    def allows(self, entry: GameSummary) -> bool:
        if self.game and entry.game != self.game:
            return False
        if self.player and fold(self.player) not in map(fold, entry.players):
            return False
        if self.place and fold(entry.place) != fold(self.place):
            return False
        return self.since is None or entry.day >= self.since.isoformat()

    def applied(self, entries: Iterable[GameSummary]) -> list[GameSummary]:
        return [entry for entry in entries if self.allows(entry)]

    def words(self) -> str:
        """Such as "Fest Season with Janis at The Cellar since 1 March 2025"."""
        parts = [
            self.game and GAMES[self.game].title,
            self.player and f"with {self.player}",
            self.place and f"at {self.place}",
            self.since and f"since {say_date(self.since)}",
        ]
        return " ".join(part for part in parts if part)


NO_FILTER = Filter()


def read_filter(
    entries: Sequence[GameSummary], game: str | None, player: str | None, place: str | None, since: str | None
) -> Filter:
    """From what a person has typed. Raises `Unreadable` for a player or a place that none of the games has."""
    return Filter(
        None if game is None else _read_game(game),
        None if player is None else pick(player, players_in(entries), "player"),
        None if place is None else pick(place, places_in(entries), "place"),
        None if since is None else read_since(since),
    )


def _read_game(text: str) -> str:
    """By its key or its title."""
    titles = {game.title: game.key for game in GAMES.values()}
    return titles[pick(text, titles, "game", prefix=True)]


def read_since(text: str) -> datetime.date:
    return read_date(text, may_be_period=True)


def players_in(entries: Iterable[GameSummary]) -> dict[str, int]:
    """How many of the games each has been in, the most first."""
    return _tally([name for entry in entries for name in entry.players])


def places_in(entries: Iterable[GameSummary]) -> dict[str, int]:
    """How many of the games were played at each, the most first."""
    return _tally([entry.place for entry in entries if entry.place])


def _tally(names: Sequence[str]) -> dict[str, int]:
    """Each name is spelled as it first comes, which among games is as in the latest."""
    spelled = spellings(names)
    return {spelled[key]: count for key, count in Counter(map(fold, names)).most_common()}
