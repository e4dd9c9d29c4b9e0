"""`GameType`, the interface between shared code and a game. Each game builds one in its `definition.py`."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from companion.core.lazy import Lazy
from companion.core.setup import RESULT_ONLY, RESULT_ONLY_NAME, Depth

if TYPE_CHECKING:
    from companion.core.blocks import TableBlock
    from companion.core.game import AnyGame
    from companion.core.moves import Move
    from companion.core.pieces import PieceGroup
    from companion.core.plans import Planning
    from companion.core.result import Calculation, ReplayStats, Totals
    from companion.core.schema import Schema
    from companion.core.story import GameStory
    from companion.core.table import AnyRules, AnyTable
    from companion.forms.menus import Menu, SetupCard
    from companion.forms.sum_forms import SumForm


class Job(NamedTuple):
    """One of a game's entries on the home page, such as the scorepad or the whole game."""

    depth: Depth
    title: str
    summary: str
    depth_name: str
    """Names the depth after the game's title, as in "Hair Band, win check"."""
    place: str
    """The name of the `Place` that opens for this job."""
    correct_instead: Lazy[Callable[..., Any]] | None = None
    """A task that may correct a move when its player presses Undo after others have moved. See `play/undo.py`."""
    is_entered_during_play: bool = False
    """Whether the game is entered turn by turn. Otherwise it is opened when it is nearly over."""
    is_only_final_scores: bool = False
    """Whether only the final scoring is entered, so that the game has no duration and no statistics of play."""
    first_move: str = ""
    """A verb that begins each game of this job, which sets it apart from an earlier job of the same depth."""
    key: str = ""
    """The job's key on the terminal's home page. A job with none gets the next digit."""
    names_genres: bool = True
    """Whether the set-up asks for the genres' names. Otherwise they are numbered."""

    @property
    def id(self) -> str:
        return self.first_move or self.depth


WHOLE_GAME = Job("full", "Whole game", "guides every turn", "every move", "table", is_entered_during_play=True)
_RESULT = Job(RESULT_ONLY, "Result", "totals or winner", RESULT_ONLY_NAME, "saved_result", is_only_final_scores=True)


class QuickJob(NamedTuple):
    """An entry on the home page that needs no names, and opens no game."""

    place: str
    """The name of the `Place` that opens, which is also the id of the command that opens it."""
    title: str
    summary: str
    key: str
    """Its key on the terminal's home screen."""


class Menus(Protocol):
    """The interface of a game's module that builds its menus of moves."""

    EXAMPLE_MOVE: str
    EXAMPLE_CORRECTION: str

    def what_now(self, table: AnyTable, passed: Container[str], seat: int | None = None) -> Menu:
        """Return the menu of what `seat` (None for everyone) can do now. `passed` has the dismissed questions' ids."""


class Boards(Protocol):
    """The interface of a game's module that turns its state into data for the front ends to draw."""

    def board(self, table: AnyTable) -> Any: ...

    def how_near(self, table: AnyTable, own_seat: int | None = None) -> str:
        """Return a short phrase on how close the game is to its end, for the player in `own_seat` or for everyone."""

    def turns_to_go(self, table: AnyTable) -> tuple[str, float]:
        """Return the words for the next end that can be foreseen, and the turns until then, or 0 if they are unknown."""

    def status_phrases(self, table: AnyTable) -> list[str]:
        """Return the status line's phrases: the round, whose turn it is and how near the end is."""


class Pieces(Protocol):
    """The interface of a game's module that lists its components, for packing a game away and putting it back."""

    def groups(self, table: AnyTable) -> Iterator[PieceGroup]:
        """Yield every component in play, beginning with the main board. None may say what is hidden."""

    def reminders(self, table: AnyTable) -> Iterator[str]:
        """Yield a sentence for each fact about the present turn that no piece shows."""


class PlayLog(Protocol):
    """The interface of a game's module that supplies its part of the statistics, the exports and the recap."""

    MEASURES: Sequence[str]
    """The names of the scores by which players are compared. The standings show the first."""
    UNITS: Mapping[str, str]
    """The unit of each measure that has one, such as "VP"."""
    DEPTHS_WITH_CORRECTED_RULES: Sequence[Depth]
    """The depths whose rules were fixed after the first release, so that its games may replay to a different result."""
    RECAP_TEMPLATE: str
    """The path of the recap's template, relative to `playlog/templates`."""
    RECAP_FILTERS: Mapping[str, Callable[..., str]]

    def replay_stats(self, game: AnyGame) -> ReplayStats:
        """Return the statistics that need a replay. If they change, raise `store.game_record.REPLAY_STATS_VERSION`."""

    def what_wins(self, results: Sequence[Any]) -> dict[str, object]:
        """Return the game's own statistics from a list of `PlayerResult`, by their keys in `stats --json`."""

    def what_wins_tables(self, results: Sequence[Any]) -> list[TableBlock]:
        """Return the game's own statistics as tables, for the tab "Winning"."""


class Scoring(NamedTuple):
    """The hooks for a game that has a final scoring phase between its last turn and its result."""

    place: str
    has_begun: Lazy[Callable[[AnyGame], bool]]
    is_under_way: Lazy[Callable[[AnyGame], bool]]
    """Returns whether scoring is in progress, so that showing the totals would give away the winner."""
    how: str
    """One sentence on what is added up."""
    score_file: Lazy[Callable[..., tuple[Calculation, bool]]]
    """Scores a file, given its path and the user's `Home`. Returns the result and whether the demo box was used."""


class Look(NamedTuple):
    """The colours, templates and screens with which a game is drawn. Template paths are relative to `web/templates`."""

    colour: str
    """One of the app's theme colours, such as "accent"."""
    frieze: str
    """Characters that the app repeats along the top of the game's poster."""
    table_art: Lazy[Any]
    """The `TableArt` module that draws the game's board in the app."""
    screens: Mapping[str, Lazy[Any]]
    """The app's screens for its own places, by the place's name."""
    templates: Mapping[str, str]
    """The phones' templates for its own places, by the place's name."""
    art_template: str
    """The template whose macros draw the game's board on a phone."""
    scene_template: str
    """The template for the picture behind the game's title on a phone."""
    style_sheet: str
    """A file in `web/static`."""


class GameType(NamedTuple):
    """Everything that shared code needs from one game: its rules, menus, pages, commands and look."""

    key: str
    """Names the game in files and on the command line."""
    title: str
    jobs: tuple[Job, ...]
    quick_jobs: tuple[QuickJob, ...]

    # Rules and files.
    rules: Lazy[AnyRules]
    schema: Lazy[Schema]
    """The definition of the rows that the game's box can hold."""
    categories: Lazy[Sequence[str]]
    """The names of the scores that a result holds for each player, besides the total."""
    main_category: str
    """If a stored result lacks this category, its total of 0 is read as "not entered"."""
    totals: Totals
    rule_texts: Path
    lesson: Path
    lesson_figures: Lazy[Callable[[], Mapping[str, object]]]
    """Returns the figures that the lesson's texts name in braces."""
    setup_steps: Path
    setup_figures: Lazy[Callable[[AnyTable, int | None], Mapping[str, object]]]
    """Returns the figures that the `setup_steps` name, for one seat or for any player."""
    demo: Path
    """The folder with the demo's box, moves and players."""
    story: Lazy[Callable[[AnyGame], GameStory]]
    playlog: Lazy[PlayLog]
    rule_question: str
    """An example of what the rule look-up can be asked."""
    demo_tip: tuple[str, str]
    """The demo's tip for the first move: what to try, and what to pick to do it."""

    # Forms and pages.
    menus: Lazy[Menus]
    boards: Lazy[Boards]
    pieces: Lazy[Pieces]
    planning: Lazy[Planning]
    sums: Lazy[Sequence[SumForm]]
    places: Mapping[str, Lazy[Any]]
    """The game's own `Place` classes, by name."""
    first_step: Lazy[Callable[[AnyTable, Move], Move | None]] | None
    """Returns the part of a move that comes first, as a move. A choice that it gives is made before the rest."""
    forecast_place: str | None
    """The name of the place that says how many turns a whole game has left, if that can be worked out."""
    result_place: str
    scoring: Scoring | None
    players_who_left: Lazy[Callable[[AnyTable], list[str]]] | None
    """Names the players who have left in mid-game. None if the rules have no way to leave."""
    ends_with_result: bool
    """Whether the last move decides the winner, so that the result is shown at once, with no final scoring."""

    # Front ends.
    look: Look
    commands: Lazy[Any]
    """The `Typer` with the game's own commands, such as `companion fest artist`."""
    report: Lazy[Any]
    """The `GameReport` module that describes the game's state for `companion show`."""
    setup_cards: Lazy[Callable[[AnyTable], Sequence[SetupCard]]] | None = None
    """Returns the cards that are laid out at set-up and entered as moves, if the game has any."""

    @property
    def depths(self) -> dict[Depth, str]:
        """The name of each of the game's depths."""
        return {job.depth: job.depth_name for job in reversed(self.jobs)}

    def at_depth(self, depth: Depth) -> GameType:
        """Return the type of a game at this depth. One with only a result has no play, scoring or pages of its own."""
        if depth != RESULT_ONLY:
            return self
        return self._replace(
            jobs=(_RESULT,),
            story=Lazy("companion.core.result_only:tell"),
            report=Lazy("companion.cli.result"),
            result_place=_RESULT.place,
            scoring=None,
            players_who_left=None,
            ends_with_result=True,
        )

    def depth_name(self, depth: Depth) -> str:
        """Return a depth's name, or "" for one that the game does not have."""
        return self.at_depth(depth).depths.get(depth, "")

    def is_entered_during_play(self, depth: Depth) -> bool:
        return any(job.depth == depth and job.is_entered_during_play for job in self.jobs)

    def is_only_final_scores(self, depth: Depth) -> bool:
        return any(job.depth == depth and job.is_only_final_scores for job in (*self.jobs, _RESULT))

    def job(self, depth: Depth, lines: Sequence[str] = ()) -> Job:
        """Return the job of a game with this depth, which may depend on the first of its `lines`."""
        jobs = [job for job in self.jobs if job.depth == depth]
        return next((job for job in jobs if job.first_move in lines[:1]), jobs[0])
