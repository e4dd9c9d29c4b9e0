"""The filter that the history and the statistics share, and the questions that set it."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from functools import partial

from companion.conversation.asking import Offer
from companion.conversation.task import Task, ask
from companion.core.text.english import counted
from companion.forms.steps import Flow, Option, Step, Takes, choose, put
from companion.games import GAMES
from companion.playlog.filters import NO_FILTER, Filter, places_in, players_in, read_since
from companion.store.history import GameSummary


class Filtering:
    def __init__(self) -> None:
        self.wanted = NO_FILTER

    def titled(self, title: str) -> str:
        """A headline that says what is filtered."""
        return f"{title} · {self.wanted.words()}" if self.wanted.is_set else title

    def offers(self, entries: Sequence[GameSummary], on_change: Callable[[], None]) -> list[Offer]:
        """`entries` are all the games, which give the players and places to pick from."""

        def change() -> Task[None]:
            self.wanted = yield from ask(partial(_changed, self.wanted, entries, date.today()))
            on_change()

        def clear() -> None:
            self.wanted = NO_FILTER
            on_change()

        offers = [Offer("filter", "Filter", change)] if entries else []
        if self.wanted.is_set:
            offers.append(Offer("unfilter", "Clear the filter", clear))
        return offers


def _changed(wanted: Filter, entries: Sequence[GameSummary], today: date) -> Flow[Filter]:
    parts = [
        Option("Game", "game", Filter(game=wanted.game).words()),
        Option("Player", "player", wanted.player or ""),
        Option("Place", "place", wanted.place or ""),
        Option("Date", "since", Filter(since=wanted.since).words()),
    ]
    part = yield from choose("Filter by what?", parts)
    if part == "game":
        games: list[Option[str | None]] = [Option(game.title, game.key) for game in GAMES.values()]
        return wanted._replace(game=(yield from choose("Which game?", [*games, Option("Both", None)])))
    if part == "player":
        return wanted._replace(player=(yield from _one_of("Games with whom?", players_in(entries), "Anyone")))
    if part == "place":
        places = places_in(entries)
        detail = () if places else ["No game has a place yet. A game's details can give it one."]
        return wanted._replace(place=(yield from _one_of("Played where?", places, "Anywhere", detail)))
    return wanted._replace(since=(yield from _since(today)))


def named_options(counts: Mapping[str, int]) -> list[Option[str]]:
    """Players or places, each with its number of games."""
    return [Option(name, name, counted(count, "game")) for name, count in counts.items()]


def _one_of(prompt: str, counts: Mapping[str, int], no_matter: str, detail: Sequence[str] = ()) -> Flow[str | None]:
    options: list[Option[str | None]] = [*named_options(counts), Option(no_matter, None)]
    return choose(prompt, options, detail=detail, hint="or type a name" if counts else "")


def _since(today: date) -> Flow[date | None]:
    options: list[Option[date | None]] = [
        Option("The last 30 days", today - timedelta(days=29)),
        Option("This month", today.replace(day=1)),
        Option("This year", today.replace(month=1, day=1)),
        Option("The last 365 days", today - timedelta(days=364)),
        Option("Any time", None),
    ]
    hint = "such as yesterday, March 2025 or 2025-03-01"
    return put(Step("Since when?", options, read_since, hint, default=-1, takes=Takes.TEXT))
