"""The pages of statistics, and the filter that they share with the history."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from functools import partial

from companion.conversation.page import Choice, Controls, Headline, Question
from companion.conversation.place import BaseDevice, Place
from companion.conversation.task import Task, ask
from companion.conversation.visibility import Viewer
from companion.core.blocks import Block, Section, Span, Tabs, Text
from companion.core.text.english import counted, listed
from companion.forms.steps import Flow, Option, ask_text, choose
from companion.games import GAMES
from companion.playlog.filters import NO_FILTER, Filter, places_in, players_in, read_since, read_until
from companion.playlog.stats import TABS, TitleStats, stats_by_title
from companion.playlog.tables import FEW
from companion.store.history import GameSummary, counting_entries
from companion.store.index import index

_DATE_HINT = "such as yesterday, March 2025 or 2025-03-01"


class SharedFilter:
    """The filter that the history and the statistics share, with the choices that change it."""

    def __init__(self, wanted: Filter = NO_FILTER) -> None:
        self.wanted = wanted

    def headline(self, device: BaseDevice, title: str, aside: str = "", mood: str = "plain") -> Headline:
        """Return a page's headline, with the filter after the title or, on a phone, under it."""
        if not self.wanted.is_set:
            return Headline(title, aside, mood)
        if device.IS_PHONE:
            return Headline(title, " · ".join(filter(None, [aside, self.wanted.words()])), mood)
        return Headline(f"{title} · {self.wanted.words()}", aside, mood)

    def choices(self, entries: Sequence[GameSummary], on_change: Callable[[], None]) -> list[Choice]:
        """Return the choices that set and clear the filter. `entries` supply the players and locations to offer."""

        def change() -> Task[None]:
            self.wanted = yield from ask(partial(_changed_filter, self.wanted, entries, date.today()))
            on_change()

        def clear() -> None:
            self.wanted = NO_FILTER
            on_change()

        choices = [Choice("filter", "Filter", change)] if entries else []
        return [*choices, Choice("unfilter", "Clear the filter", clear)] if self.wanted.is_set else choices


def _changed_filter(wanted: Filter, entries: Sequence[GameSummary], today: date) -> Flow[Filter]:
    parts = [
        Option("Game", "game", Filter(game=wanted.game).words()),
        Option("Player", "player", wanted.player or ""),
        Option("Place", "place", wanted.place or ""),
        Option("Since a date", "since", Filter(since=wanted.since).words()),
        Option("Until a date", "until", Filter(until=wanted.until).words()),
    ]
    part = yield from choose("Filter by what?", parts, id="filter")
    if part == "game":
        games: list[Option[str | None]] = [Option(game.title, game.key) for game in GAMES.values()]
        return wanted._replace(game=(yield from choose("Which game?", [*games, Option("Both", None)], id=part)))
    if part == "player":
        return wanted._replace(player=(yield from _pick_name(part, "Games with whom?", players_in(entries), "Anyone")))
    if part == "place":
        places = places_in(entries)
        detail = () if places else ["No game has a place yet. A game's details can give it one."]
        return wanted._replace(place=(yield from _pick_name(part, "Played where?", places, "Anywhere", detail)))
    if part == "until":
        return wanted._replace(until=(yield from _pick_last_day(today)))
    return wanted._replace(since=(yield from _pick_first_day(today)))


def _name_options(counts: Mapping[str, int]) -> list[Option[str]]:
    return [Option(name, name, counted(count, "game")) for name, count in counts.items()]


def _pick_name(
    step: str, prompt: str, counts: Mapping[str, int], any_label: str, detail: Sequence[str] = ()
) -> Flow[str | None]:
    options: list[Option[str | None]] = [*_name_options(counts), Option(any_label, None)]
    return choose(prompt, options, detail=detail, hint="or type a name" if counts else "", id=step)


def _pick_first_day(today: date) -> Flow[date | None]:
    options: list[Option[date | None]] = [
        Option("The last 30 days", today - timedelta(days=29), id="30 days"),
        Option("This month", today.replace(day=1), id="month"),
        Option("This year", today.replace(month=1, day=1), id="year"),
        Option("The last 365 days", today - timedelta(days=364), id="365 days"),
        Option("Any time", None),
    ]
    return ask_text("Since when?", read_since, options, _DATE_HINT, id="since")


def _pick_last_day(today: date) -> Flow[date | None]:
    options: list[Option[date | None]] = [
        Option("The end of last month", today.replace(day=1) - timedelta(days=1), id="month"),
        Option("The end of last year", date(today.year - 1, 12, 31), id="year"),
        Option("Any time", None),
    ]
    return ask_text("Until when?", read_until, options, _DATE_HINT, id="until")


def whose_games(viewer: Viewer) -> list[Block]:
    """Return the line that tells a guest which games they are shown, or [] for anyone else."""
    if not viewer.table:
        return []
    return [Text(Span(f"A past game is shown only if two or more of {listed(viewer.table)} played.", "quiet"))]


def _leader(stats: TitleStats) -> Section:
    """Return a poster that names whoever has won the most of one board game."""
    first, game = stats.players[0], stats.type
    names = [player.name for player in stats.players if player.wins == first.wins]
    wins = counted(first.wins, "win")
    if not first.wins:
        title, detail = "Nobody leads", f"No game of {game.title} has had a winner"
    elif len(names) == 1:
        title, detail = f"{first.name} leads", f"{wins} in {counted(first.plays, 'game')} of {game.title}"
    else:
        title, detail = f"{listed(names)} lead", f"{wins} each in {game.title}"
    return Section(title, [Text(detail)], look="poster", game=game.key)


class StatsPlace(Place):
    """The whole group's statistics in several tabs, or one player's page with a tab for each game."""

    NAME = "stats"
    CONTROLS = Controls(
        help="Every finished game counts, however it was entered, except demos, copies and those that were left out. Each figure"
        f" takes only the games that know it, and is marked where those are fewer than {FEW}. The filter is shared"
        " with the history.",
        keys={"player": "p", "filter": "f", "unfilter": "a"},
        hints={"tabs": "← → or a digit for another tab · ↑ ↓ scroll"},
    )

    def __init__(self, device: BaseDevice, shared_filter: SharedFilter) -> None:
        super().__init__(device)
        self._filter = shared_filter
        self._group_tab = "wins"
        self._player: str | None = None
        """The player whose page is open."""
        self._player_tab = ""
        """The key of the game that the player's page shows."""
        self._read()

    def _read(self) -> None:
        home, wanted = self.device.session.home, self._filter.wanted
        found = index(home, replaying=wanted.allows if TABS[self._group_tab].needs_replay else None)
        self._viewer = Viewer.at(self.device)
        self._entries = self._viewer.games(found.entries)
        self._games = counting_entries(wanted.applied(self._entries))
        self._stats = stats_by_title(wanted.applied(self._entries))
        self._lay_out()

    def _lay_out(self) -> None:
        self._tabs, figures = self._player_page(self._player) if self._player else self._group_page()
        warnings = [warning for stats in self._stats for warning in stats.warnings]
        if warnings and self.device.IS_PHONE:
            warnings = ["The play log marks the games whose result is in doubt. Some of them may not count."]
        if any(entry.is_being_scored for entry in self._entries):
            warnings.append("A game that is being scored is left out until its winner has been revealed.")
        if not figures:
            figures = [Text(""), Text(Span(self._filter.wanted.say_no_games(), "quiet"))]
        tabs = [self._tabs] if self._tabs.labels else []
        cautions = [Text(Span(warning, "warning")) for warning in warnings]
        self._blocks: list[Block] = [*tabs, *cautions, *figures, *whose_games(self._viewer)]

    def _group_page(self) -> tuple[Tabs, list[Block]]:
        labels = {key: tab.label for key, tab in TABS.items()} if self._games else {}
        blocks: list[Block] = []
        for stats in self._stats:
            if stats.players and self._group_tab == "wins":
                blocks.append(_leader(stats))
            blocks += stats.tab_blocks(TABS[self._group_tab])
        return Tabs(labels, self._group_tab), blocks

    def _player_page(self, player: str) -> tuple[Tabs, list[Block]]:
        pages = {stats.type.key: page for stats in self._stats if (page := stats.player_page(player))}
        shown = self._player_tab if self._player_tab in pages else next(iter(pages), "")
        return Tabs({key: GAMES[key].title for key in pages}, shown), pages.get(shown, [])

    def headline(self) -> Headline:
        if self._player:
            return self._filter.headline(self.device, f"{self._player}'s page")._replace(name=self._player)
        return self._filter.headline(self.device, "Statistics", counted(len(self._games), "game"))

    def blocks(self) -> list[Block]:
        if self.tasks.form and self.device.IS_PHONE:  # a tab cannot be picked until the question is answered
            return [block for block in self._blocks if not isinstance(block, Tabs)]
        return self._blocks

    def question(self) -> Question:
        choices = [Choice(tab, label, partial(self._open_tab, tab)) for tab, label in self._tabs.labels.items()]
        if self._games:
            choices.append(Choice("player", "Another player" if self._player else "A player's page", self._pick_player))
        choices += self._filter.choices(self._entries, self._read)
        choices.append(Choice("back", "Back", self.went_back, needs_laptop=True))
        topic = "tabs" if self._tabs.labels else ""
        return Question("", choices, topic, default="back")

    def _open_tab(self, tab: str) -> None:
        if self._player:
            self._player_tab = tab
        else:
            self._group_tab = tab
        if TABS[self._group_tab].needs_replay and any(game.replay_stats is None for game in self._games):
            self._read()
        else:
            self._lay_out()

    def _pick_player(self) -> Task[None]:
        players, filtered = players_in(self._games), self._filter.wanted.player
        default = list(players).index(filtered) if filtered in players else -1
        question = partial(choose, "Whose page?", _name_options(players), default, hint="or type a name", id="page")
        self._player = yield from ask(question)
        self._lay_out()

    def went_back(self) -> None:
        if self._player:
            self._player = None
            self._lay_out()
        else:
            self.leave()


class LeadersPlace(StatsPlace):
    """The statistics of one board game since New Year's Day, which begin with who leads."""

    def __init__(self, device: BaseDevice, game: str) -> None:
        super().__init__(device, SharedFilter(Filter(game, since=date.today().replace(month=1, day=1))))
