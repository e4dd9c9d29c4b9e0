"""The books of a Fest Season table."""

from dataclasses import dataclass, field
from typing import Literal, cast

from companion.core import table
from companion.core.box import Box
from companion.core.table import Owed, Setup, State
from companion.fest.box import KNOB
from companion.fest.master_fader import Clock, TurnsLeft
from companion.fest.rulebook import CONSTRUCTIONS, FADERS, ActionFader, Track


@dataclass
class Board:
    """A lineup board: its stars, and the genre of the artist in each slot that is taken."""

    stars: int
    artists: dict[int, str] = field(default_factory=dict)


@dataclass
class Player:
    """Hype and the three tracks are counted in spaces above the start."""

    name: str
    money: int = 0
    sponsors: int = 0
    hand: int = 0
    hype: int = 0
    amenities: int = 0
    attendance: int = 0
    ticket: int = 0
    slots: bool = False
    mud: bool = False
    venue: int = 0
    constructions: dict[str, int] = field(default_factory=lambda: dict.fromkeys(CONSTRUCTIONS, 0))
    projects: tuple[str, ...] = ()
    boards: list[Board] = field(default_factory=list)


@dataclass
class Objective:
    type: Literal["speed", "end"]
    vp: tuple[int, ...]
    claims: tuple[int, ...] = ()
    counts: dict[int, int] = field(default_factory=dict)
    """Those that were given by hand."""
    measure: str = ""
    """What the books count it by, as a key of `MEASURES`."""
    goal: int | None = None
    """For a speed card, how much of its measure completes it."""


@dataclass
class Link(Owed):
    """Something owed in a chain of benefits."""

    id: int = 0
    met: frozenset[int] = frozenset()
    """The hype spaces that the chain has landed on."""
    waits_for: frozenset[int] = frozenset()
    """For hype that was written after something owed: the ids that come first."""
    repeats: int = 0
    """How many times in a row settling this same thing has made it owed again."""


@dataclass
class Festival(State):
    players: list[Player] = field(default_factory=list)
    undealt: tuple[int, ...] = ()
    """Seats whose setup card the box lacks."""
    master: int = 0
    faders: dict[ActionFader, int] = field(default_factory=lambda: dict.fromkeys(FADERS, 0))
    moved: ActionFader | None = None
    """This turn's fader."""
    acted: bool = False
    knobs: dict[str, int] = field(default_factory=dict)
    objectives: dict[str, Objective] = field(default_factory=dict)
    may_discard: tuple[int, ...] = ()
    links: int = 0
    """How many ids have been given out."""
    worth: dict[str, int] = field(default_factory=dict)
    """VP for each artist of a genre, as written on the scorepad."""
    pad: dict[tuple[int, str], str] = field(default_factory=dict)
    """What is written in the scorepad's cells, by seat and row."""
    finished: bool = False
    """The table has said that the scores are complete."""
    accepted: frozenset[object] = frozenset()
    """The empty cells and the conflicts that the scorepad had when it said so."""
    forced: frozenset[str] = frozenset()
    """The conflicts that came of forced moves."""
    overridden: dict[str, object] = field(default_factory=dict)
    """In a whole game, what the books held under each figure that is written over them."""
    corrected_step: int = 0
    """Where the token that was corrected last stood before that."""
    round: int = 1
    """Goes up each time that the turn comes back to the first player."""

    @property
    def last_round(self) -> int:
        """The round of the turn that is under way or, between turns, of the one before."""
        is_between_rounds = self.turn == 0 and not self.turn_open
        return max(1, self.round - 1) if is_between_rounds else self.round


Table = table.Table[Festival]
Play = table.Play[Festival]


def start(setup: Setup, box: Box) -> Festival:
    state = Festival(players=[Player(name) for name in setup.players], knobs=dict.fromkeys(setup.genres, 0))
    if setup.depth == "scorepad":
        state.phase, state.turn = "over", None
    elif setup.depth == "full":
        for seat, player in enumerate(state.players):
            money, stage, projects = (box.get("setup", str(seat + 1), row) for row in ("money", "stage", "projects"))
            if None in (money, stage, projects):
                state.undealt += (seat,)
            else:
                player.money, player.hand, player.boards = money, projects, [Board(stage)]
    return state


def need_setup(play: Play) -> None:
    """Nothing can be booked for a player before every setup card is known."""
    for seat in play.state.undealt:
        for row in ("money", "stage", "projects"):
            play.box.need("setup", str(seat + 1), row)


def chapter(table: Table) -> str:
    """The part of the game that the next move is made in."""
    if table.state.undealt:
        return "Set-up"
    if table.state.phase == "over":
        return "Final scoring"
    return f"Round {table.state.round}"


def printed(box: Box, player: Player, track: Track) -> int:
    """The value beside a player's token."""
    return int(box.need_value(("tracks", track, "values"), getattr(player, track)))


def printed_if_known(box: Box, player: Player, track: Track) -> int | None:
    return cast(int | None, box.known(("tracks", track, "values")).at(getattr(player, track)))


def volume(table: Table, genre: str) -> int:
    return int(table.box.need_value(KNOB, table.state.knobs[genre]))


def volume_if_known(table: Table, genre: str) -> int | None:
    return cast(int | None, table.box.known(KNOB).at(table.state.knobs[genre]))


def fader_path(table: Table, fader: ActionFader) -> tuple[str, str, str]:
    return "faders", str(len(table.setup.players)), fader


def fader_length(table: Table, fader: ActionFader) -> int | None:
    return table.box.known(fader_path(table, fader)).last


def waiting_refresh(table: Table) -> ActionFader | None:
    """This turn's fader, if it stands at its end. Its refresh waits until the turn is over."""
    moved = table.state.moved
    return moved if moved and table.state.faders[moved] == fader_length(table, moved) else None


def clock(table: Table) -> Clock | None:
    """None while the box lacks one of the four lengths."""
    state, top = table.state, table.box.get("master")
    lengths = tuple(filter(None, (fader_length(table, fader) for fader in FADERS)))
    if top is None or len(lengths) < len(FADERS):
        return None
    return Clock(len(state.players), state.turn or 0, top - state.master, tuple(state.faders.values()), lengths)


def turns_left(table: Table) -> TurnsLeft | None:
    if table.state.phase == "over":
        return TurnsLeft(0, 0)
    if (now := clock(table)) is None:
        return None
    return now.after_moving() if table.state.moved else now.turns_left()
