"""The statistics, a section at a time, and each player's own page."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.page import Headline
from companion.conversation.place import Place
from companion.conversation.playlog.filtering import Filtering, named_options
from companion.conversation.task import Task, ask
from companion.core.text.english import counted
from companion.core.text.panels import Block
from companion.forms.steps import choose
from companion.game_type import GameType
from companion.games import GAMES
from companion.playlog.filters import players_in
from companion.playlog.sections import SECTIONS, Section, plays_of
from companion.store.history import without_secret
from companion.store.index import index

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice


class Tab(NamedTuple):
    choice: str
    """The id of the choice that opens it."""
    label: str
    is_open: bool


class Shown(NamedTuple):
    game: GameType
    block: Block


class StatsBoard(NamedTuple):
    tabs: tuple[Tab, ...]
    """The sections or, on a player's page, the games that they have played."""
    blocks: tuple[Shown, ...]
    warnings: tuple[str, ...]
    if_empty: str


class StatsPlace(Place):
    NAME = "stats"

    def __init__(self, device: BaseDevice, filtering: Filtering | None = None) -> None:
        super().__init__(device)
        self._filtering = filtering or Filtering()
        listed = index(device.session.home)
        self._listed = listed._replace(entries=without_secret(listed.entries, device.session.connected.secret_play))
        self._has_secret = any(entry.is_being_scored for entry in self._listed.entries)
        self._section: Section = "wins"
        self._player: str | None = None
        """Whose page is open."""
        self._game = ""
        """Which game it shows."""
        self._filter()

    def _filter(self) -> None:
        self._both = plays_of(self.device.session.home, self._listed, self._filtering.wanted)
        self._games = [entry for plays in self._both for entry in plays.games]
        self._draw_up()

    def _draw_up(self) -> None:
        tabs, blocks = self._player_page(self._player) if self._player else self._open_section()
        warnings = [warning for plays in self._both for warning in plays.warnings]
        if self._has_secret:
            warnings.append("A game that is being scored is left out until its winner has been revealed.")
        is_filtered = self._filtering.wanted.is_set
        if_empty = "No finished game fits the filter." if is_filtered else "No game has been finished yet."
        self._board = StatsBoard(tuple(tabs) if self._games else (), tuple(blocks), tuple(warnings), if_empty)

    def _open_section(self) -> tuple[list[Tab], list[Shown]]:
        tabs = [Tab(key, title, key == self._section) for key, title in SECTIONS.items()]
        return tabs, [Shown(GAMES[plays.game], panel) for plays in self._both for panel in plays.panels(self._section)]

    def _player_page(self, player: str) -> tuple[list[Tab], list[Shown]]:
        pages = {plays: page for plays in self._both if (page := plays.page_of(player))}
        shown = next((plays for plays in pages if plays.game == self._game), next(iter(pages), None))
        tabs = [Tab(plays.game, plays.title, plays is shown) for plays in pages]
        return tabs, [Shown(GAMES[shown.game], block) for block in pages[shown]] if shown else []

    def headline(self) -> Headline:
        if self._player:
            return Headline(self._filtering.titled(f"{self._player}'s page"), name=self._player)
        return Headline(self._filtering.titled("Statistics"), counted(len(self._games), "game"))

    def board(self) -> StatsBoard:
        return self._board

    def resting(self) -> Asking:
        offers = [Offer(tab.choice, tab.label, partial(self._open_tab, tab.choice)) for tab in self._board.tabs]
        if self._games:
            offers.append(Offer("player", "Another player" if self._player else "A player's page", self._pick_player))
        offers += self._filtering.offers(self._listed.entries, self._filter)
        offers.append(Offer("back", "Back", self.went_back))
        return Asking("", offers, "tabs" if self._board.tabs else "", default="back")

    def _open_tab(self, choice: str) -> None:
        if self._player:
            self._game = choice
        else:
            self._section = next(key for key in SECTIONS if key == choice)
        self._draw_up()

    def _pick_player(self) -> Task[None]:
        """The player whom the filter names is proposed."""
        players = players_in(sorted(self._games, key=lambda entry: entry.order, reverse=True))
        options, filtered = named_options(players), self._filtering.wanted.player
        default = list(players).index(filtered) if filtered in players else -1
        self._player = yield from ask(partial(choose, "Whose page?", options, default, hint="or type a name"))
        self._draw_up()

    def went_back(self) -> None:
        if self._player:
            self._player = None
            self._draw_up()
        else:
            self.leave()
