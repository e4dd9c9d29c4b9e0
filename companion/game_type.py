"""All that the shared packages know of a game. Each game fills this in, in its `definition.py`."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from companion.core.lazy import Lazy
from companion.core.setup import Depth

if TYPE_CHECKING:
    from companion.core.blocks import TableBlock
    from companion.core.game import AnyGame
    from companion.core.plans import Planning
    from companion.core.result import Calculation, ReplayStats
    from companion.core.schema import Schema
    from companion.core.story import GameStory
    from companion.core.table import AnyRules, AnyTable
    from companion.forms.menus import Menu
    from companion.forms.sum_forms import SumForm


class Job(NamedTuple):
    """A way to use the app for a game, as the home page offers it."""

    depth: Depth
    title: str
    summary: str
    depth_name: str
    """Names the depth after the game's title, as in "Hair Band, win check"."""
    place: str
    """The name of the place where the job is done."""
    correct_instead: Lazy[Callable[..., Any]] | None = None
    """A task that may correct a move when its player presses Undo after others have moved. See `play/undo.py`."""
    is_entered_during_play: bool = False
    """Whether the game is entered turn by turn. Otherwise it is opened when it is nearly over."""
    is_only_final_scores: bool = False
    """Whether the moves are just a final scoring, so that they tell no playing time and no statistics of play."""


WHOLE_GAME = Job("full", "Whole game", "every move", "every move", "table", is_entered_during_play=True)


class Menus(Protocol):
    """A game's menus of moves."""

    EXAMPLE_MOVE: str
    EXAMPLE_CORRECTION: str

    def what_now(self, table: AnyTable, passed: Container[str], seat: int | None = None) -> Menu:
        """Return what a seat, or with None the whole table, can do now."""


class Boards(Protocol):
    """A game's board, as data for the front ends to draw."""

    def board(self, table: AnyTable) -> Any: ...

    def how_near(self, table: AnyTable) -> str:
        """Say how near the end of the game is."""


class PlayLog(Protocol):
    """A game's part of the statistics, the exports and the recap's web page."""

    MEASURES: Sequence[str]
    """The figures by which players are compared. The first is the one that the standings show."""
    UNITS: Mapping[str, str]
    """The unit of each measure that has one, such as "VP"."""
    DEPTHS_WITH_CORRECTED_RULES: Sequence[Depth]
    """The depths at which the first release's games may replay to another result today."""
    RECAP_TEMPLATE: str
    """The recap's template, named from `playlog/templates`."""
    RECAP_FILTERS: Mapping[str, Callable[..., str]]

    def replay_stats(self, game: AnyGame) -> ReplayStats:
        """Return what only a replay tells. After a change to this, raise `store.game_record.REPLAY_STATS_VERSION`."""

    def what_wins(self, results: Sequence[Any]) -> dict[str, object]:
        """Return the game's own statistics from a list of `PlayerResult`, by their keys in `stats --json`."""

    def what_wins_tables(self, results: Sequence[Any]) -> list[TableBlock]:
        """Return the game's own statistics as tables, for the tab "What wins"."""


class Scoring(NamedTuple):
    """The final scoring, in a game that has one between its last turn and its result."""

    place: str
    has_begun: Lazy[Callable[[AnyGame], bool]]
    is_under_way: Lazy[Callable[[AnyGame], bool]]
    """Tells whether the totals would give away a winner who is yet to be revealed."""
    how: str
    """One sentence on what is added up."""
    score_file: Lazy[Callable[..., tuple[Calculation, bool]]]
    """Scores the file at a path, given the user's `Home`. It also returns whether the box was invented."""


class Look(NamedTuple):
    """How the app and the phones draw a game. Templates are named from `web/templates`."""

    colour: str
    """One of the app's theme colours, such as "accent"."""
    frieze: str
    """Characters that the app repeats along the top of the game's poster."""
    table_art: Lazy[Any]
    """The module that draws its table in the app, a `TableArt`."""
    screens: Mapping[str, Lazy[Any]]
    """The app's screens for its own places, by the place's name."""
    templates: Mapping[str, str]
    """The phones' templates for its own places, by the place's name."""
    art_template: str
    """The macros that draw its table on a phone."""
    scene_template: str
    """The picture behind its title on a phone."""
    style_sheet: str
    """A file in `web/static`."""


class GameType(NamedTuple):
    key: str
    """Names the game in files and on the command line."""
    title: str
    jobs: tuple[Job, ...]

    # Rules and files.
    rules: Lazy[AnyRules]
    schema: Lazy[Schema]
    """The rows of its box."""
    categories: Lazy[Sequence[str]]
    """The figures that a result holds for each player, beside the total."""
    main_category: str
    """The category without which a stored total of 0 means that nobody gave the total."""
    rule_texts: Path
    demo: Path
    """The folder with the demo's box, moves and players."""
    story: Lazy[Callable[[AnyGame], GameStory]]
    playlog: Lazy[PlayLog]
    rule_question: str
    """An example of what the rule look-up can be asked."""
    demo_tip: tuple[str, str]
    """A card to try in the demo's first move, and how to play that card."""

    # Forms and pages.
    menus: Lazy[Menus]
    boards: Lazy[Boards]
    planning: Lazy[Planning]
    sums: Lazy[Sequence[SumForm]]
    places: Mapping[str, Lazy[Any]]
    """Its own `Place` classes, by name."""
    result_place: str
    scoring: Scoring | None
    players_who_left: Lazy[Callable[[AnyTable], list[str]]] | None
    """Names the players who have left in mid-game. None if the rules have no way to leave."""
    ends_with_result: bool
    """Whether its last move decides it, so that the result is shown at once."""

    # Front ends.
    look: Look
    commands: Lazy[Any]
    """Its group of commands, a `Typer`."""
    report: Lazy[Any]
    """The module that describes its table for `companion show`, a `GameReport`."""

    @property
    def depths(self) -> dict[Depth, str]:
        """The name of each of the game's depths."""
        return {job.depth: job.depth_name for job in reversed(self.jobs)}

    def is_entered_during_play(self, depth: Depth) -> bool:
        return any(job.depth == depth and job.is_entered_during_play for job in self.jobs)

    def is_only_final_scores(self, depth: Depth) -> bool:
        return any(job.depth == depth and job.is_only_final_scores for job in self.jobs)

    def job(self, depth: Depth) -> Job:
        return next(job for job in self.jobs if job.depth == depth)
