"""The one list of games and depths, and where each is played."""

from __future__ import annotations

from collections.abc import Container
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, cast

from companion.core.depths import Depth
from companion.store.files import GAMES as TITLES

if TYPE_CHECKING:
    from companion.conversation.page import Mood
    from companion.core.plans import Planning
    from companion.core.table import AnyTable
    from companion.core.topics import Topic
    from companion.fest.board import FestBoard
    from companion.guide.menus import Menu
    from companion.guide.sum_forms import SumForm
    from companion.hair.board import HairBoard

GamePlaceName = Literal[
    "table",
    "tracker",
    "scorepad",
    "check",
    "log",
    "box",
    "match",
    "scores",
    "signing",
    "recap",
    "together",
    "plan",
    "details",
]
"""The places that need nothing but a game. Each is a module of `places`."""


class Job(NamedTuple):
    """A game at one depth."""

    depth: Depth
    title: str
    summary: str
    place: GamePlaceName


class GameInfo(NamedTuple):
    key: str
    mood: Mood
    jobs: tuple[Job, ...]
    result_place: GamePlaceName
    has_genres: bool = False
    ends_with_result: bool = False
    """Its last move decides it, so the result is shown at once."""

    @property
    def title(self) -> str:
        return TITLES[self.key]

    def job(self, depth: Depth) -> Job:
        return next(job for job in self.jobs if job.depth == depth)


_WHOLE_GAME = Job("full", "Whole game", "every move", "table")
_SCOREPAD = Job("scorepad", "Scorepad", "add up a game", "scorepad")
_TRACKER = Job("faders", "Fader tracker", "turns to go", "tracker")
_WIN_CHECK = Job("check", "Win check", "who gets signed?", "check")

GAMES = {
    "fest": GameInfo("fest", "fest", (_SCOREPAD, _TRACKER, _WHOLE_GAME), "scores", has_genres=True),
    "hair": GameInfo("hair", "hair", (_WIN_CHECK, _WHOLE_GAME), "signing", ends_with_result=True),
}


class Menus(Protocol):
    """What each game's `guide/menu.py` has."""

    EXAMPLE_MOVE: str
    EXAMPLE_CORRECTION: str

    def what_now(self, table: AnyTable, passed: Container[str], seat: int | None = None) -> Menu: ...


class Boards(Protocol):
    """What each game's `board.py` has."""

    def board(self, table: AnyTable) -> FestBoard | HairBoard: ...

    def how_near(self, table: AnyTable) -> str: ...


# A game's modules are imported only when they are wanted, which keeps the first paint quick.


def menus_of(game: str) -> Menus:
    return cast(Menus, import_module(f"companion.{game}.guide.menu"))


def boards_of(game: str) -> Boards:
    return cast(Boards, import_module(f"companion.{game}.board"))


def planning_of(game: str) -> Planning:
    return cast("Planning", import_module(f"companion.{game}.guide.planning"))


def chapters_of(game: str) -> dict[str, tuple[Topic, ...]]:
    """The topics of the rule look-up, under their headings."""
    return dict(import_module(f"companion.{game}.topics").CHAPTERS)


def sum_forms_of(game: str) -> list[SumForm]:
    return list(import_module(f"companion.{game}.guide.sum_forms").FORMS)
