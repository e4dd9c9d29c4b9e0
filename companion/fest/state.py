"""The state of a Fest Season game, its set-up, and the printed values that its tokens point to."""

from dataclasses import dataclass, field
from typing import Literal, cast

from companion.core import table
from companion.core.box import Box
from companion.core.table import Owed, Setup, State
from companion.fest.box import KNOB
from companion.fest.master_fader import Clock, TurnsLeft
from companion.fest.rulebook import CONSTRUCTIONS, FADERS, TRACKS, ActionFader, Track

_SETUP_CARD_ROWS = ("money", "stage", "projects")


@dataclass
class LineupBoard:
    stars: int
    artists: dict[int, str] = field(default_factory=dict)
    """The genre of the artist in each slot that is taken."""


@dataclass
class Player:
    """One player's festival. Hype and the three tracks are counted in steps above the start, not in printed values."""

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
    boards: list[LineupBoard] = field(default_factory=list)

    @property
    def steps(self) -> dict[str, int]:
        """The position of the player's token on each of the three tracks."""
        return {track: getattr(self, track) for track in TRACKS}

    @property
    def artists(self) -> list[tuple[str, int]]:
        """The genre and the time slot of each artist that the player has booked."""
        return [(genre, slot) for board in self.boards for slot, genre in sorted(board.artists.items())]


@dataclass
class Objective:
    type: Literal["speed", "end"]
    vp: tuple[int, ...]
    claims: tuple[int, ...] = ()
    """The seats that have a marker on this speed objective, first place first."""
    counts: dict[int, int] = field(default_factory=dict)
    """The counts for this end objective that the players have entered, by seat."""
    measure: str = ""
    """What the objective counts, as a key of `MEASURES`. Empty if the players count it themselves."""
    goal: int | None = None
    """The count that completes a speed objective."""


@dataclass
class OwedBenefit(Owed):
    """A choice, a free action or a hype move that a chain of benefits has left for a player to take."""

    id: int = 0
    hype_spaces: frozenset[int] = frozenset()
    """The hype spaces that the chain has already landed on."""
    waits_for: frozenset[int] = frozenset()
    """For a hype move: the ids of the owed benefits that must be settled first."""
    repeats: int = 0
    """How many times in a row taking this benefit has granted the same benefit again."""


@dataclass
class Festival(State):
    players: list[Player] = field(default_factory=list)
    undealt: tuple[int, ...] = ()
    """The seats whose setup card the box does not know yet."""
    round: int = 1
    master: int = 0
    faders: dict[ActionFader, int] = field(default_factory=lambda: dict.fromkeys(FADERS, 0))
    moved: ActionFader | None = None
    """The fader that has been moved in this turn."""
    acted: bool = False
    knobs: dict[str, int] = field(default_factory=dict)
    objectives: dict[str, Objective] = field(default_factory=dict)
    may_discard: tuple[int, ...] = ()
    last_owed_id: int = 0
    corrected_step: int = 0
    """The step that the most recently corrected token stood on before its correction."""
    worth: dict[str, int] = field(default_factory=dict)
    """The VP for each artist of a genre, as written on the scorepad."""
    pad: dict[tuple[int, str], str] = field(default_factory=dict)
    """The text in the scorepad's cells, by seat and row."""
    overridden: dict[object, object] = field(default_factory=dict)
    """In a whole game: the value that the moves gave for each figure that was then overwritten on the scorepad."""
    finished: bool = False
    """Whether the players have declared the scores complete."""
    accepted: frozenset[object] = frozenset()
    """The scorepad's empty cells and conflicts at the time that the scores were declared complete."""
    forced: frozenset[str] = frozenset()
    """The scorepad's conflicts that forced moves have caused."""

    @property
    def last_round(self) -> int:
        """The round of the current turn or, between turns, of the turn that has just ended."""
        is_between_rounds = self.turn == 0 and not self.turn_open
        return max(1, self.round - 1) if is_between_rounds else self.round

    def end_turn(self, last: int | None) -> None:
        """Forget the fader and the action of the current turn, and record `last` as the seat that played it."""
        self.last, self.moved, self.acted, self.turn_open = last, None, False, False


Table = table.Table[Festival]
Play = table.Play[Festival]


def start(setup: Setup, box: Box) -> Festival:
    """Return the state before the first move, with each player's setup card dealt if the box knows it."""
    state = Festival(players=[Player(name) for name in setup.players], knobs=dict.fromkeys(setup.genres, 0))
    if setup.depth == "scorepad":
        state.phase, state.turn = "over", None
    elif setup.depth == "full":
        for seat, player in enumerate(state.players):
            money, stage, projects = (box.get("setup", str(seat + 1), row) for row in _SETUP_CARD_ROWS)
            if None in (money, stage, projects):
                state.undealt += (seat,)
            else:
                player.money, player.hand, player.boards = money, projects, [LineupBoard(stage)]
    return state


def need_setup(play: Play) -> None:
    """Raise `Missing` unless the box knows every player's setup card."""
    for seat in play.state.undealt:
        for row in _SETUP_CARD_ROWS:
            play.box.need("setup", str(seat + 1), row)


def chapter(table: Table) -> str:
    """Name the part of the game that the next move belongs to."""
    if table.state.undealt:
        return "Set-up"
    return "Final scoring" if table.state.phase == "over" else f"Round {table.state.round}"


def track_value(box: Box, player: Player, track: Track) -> int:
    """Return the value printed beside a player's token. Raises `Missing` if the box does not know it."""
    return int(box.need_value(("tracks", track, "values"), getattr(player, track)))


def volume_if_known(table: Table, genre: str) -> int | None:
    return cast(int | None, table.box.known(KNOB).at(table.state.knobs[genre]))


def fader_path(table: Table, fader: ActionFader) -> tuple[str, str, str]:
    """Return the box's key for an action fader's track, which depends on the number of players."""
    return "faders", str(len(table.setup.players)), fader


def fader_length(table: Table, fader: ActionFader) -> int | None:
    return table.box.known(fader_path(table, fader)).last


def waiting_refresh(table: Table) -> ActionFader | None:
    """Return the fader that has reached its last space in this turn, and will be refreshed when the turn ends."""
    moved = table.state.moved
    return moved if moved and table.state.faders[moved] == fader_length(table, moved) else None


def clock(table: Table) -> Clock | None:
    """Return the faders' positions and lengths, or None if the box lacks any of the four lengths."""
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
