"""All that the shared packages know of a game. Each game fills this in, in its `definition.py`."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from companion.core.lazy import Lazy
from companion.core.setup import Depth

if TYPE_CHECKING:
    from companion.core.game import AnyGame
    from companion.core.plans import Planning
    from companion.core.schema import Schema
    from companion.core.table import AnyRules, AnyTable
    from companion.forms.menus import Menu
    from companion.forms.sum_forms import SumForm


class Job(NamedTuple):
    """A way to use the app for a game, as the home page offers it."""

    depth: Depth
    title: str
    summary: str
    place: str
    """The name of the place where it is played."""


WHOLE_GAME = Job("full", "Whole game", "every move", "table")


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


class Scoring(NamedTuple):
    """The final scoring, in a game that has one between its last turn and its result."""

    place: str
    has_begun: Lazy[Callable[[AnyGame], bool]]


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
    rule_texts: Path

    # Forms and pages.
    menus: Lazy[Menus]
    boards: Lazy[Boards]
    planning: Lazy[Planning]
    sums: Lazy[Sequence[SumForm]]
    places: Mapping[str, Lazy[Any]]
    """Its own `Place` classes, by name."""
    result_place: str
    scoring: Scoring | None
    has_genres: bool
    ends_with_result: bool
    """Whether its last move decides it, so that the result is shown at once."""

    # Front ends.
    look: Look
    commands: Lazy[Any]
    """Its group of commands, a `Typer`."""
    report: Lazy[Any]
    """The module that describes its table for `companion show`, a `GameReport`."""

    def job(self, depth: Depth) -> Job:
        return next(job for job in self.jobs if job.depth == depth)
