"""The state of a Fest Season game, and look-ups of the printed values at its tokens' and faders' positions."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, cast

from companion.core import table
from companion.core.box import Box
from companion.core.schema import RowPath
from companion.core.table import Owed, State
from companion.fest.box import KNOB
from companion.fest.master_fader import NO_PICKS, FaderState, Picks
from companion.fest.rulebook import (
    ALL_FADERS,
    CONSTRUCTIONS,
    FADERS,
    LOCKED_SLOT,
    TRACKS,
    ActionFader,
    FaderName,
    Track,
)


@dataclass
class LineupBoard:
    stars: int
    artists: dict[int, str] = field(default_factory=dict)
    """The genre of the artist in each slot that is taken."""


@dataclass
class Player:
    """One player's state. `hype` and the three tracks are steps above the start, not printed values."""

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

    @property
    def stages(self) -> list[tuple[int, int]]:
        """The stars of each lineup board, and the number of artists on it."""
        return [(board.stars, len(board.artists)) for board in self.boards]

    def is_locked(self, slot: int) -> bool:
        return slot == LOCKED_SLOT and not self.slots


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
    place: str = ""
    """The card's place on the main board, as a key of `PLACES`, if it was entered for one."""

    @property
    def next_vp(self) -> int | None:
        """The VP that the next player to claim the objective gets, or None if all its places are taken."""
        return next(iter(self.vp[len(self.claims) :]), None)

    def is_open_to(self, seat: int) -> bool:
        """Return whether this is a speed objective that `seat` has not claimed and that still has a free place."""
        return self.type == "speed" and seat not in self.claims and self.next_vp is not None


@dataclass
class OwedBenefit(Owed):
    """A benefit that a player has earned but not yet taken: a choice, a free action or postponed hype."""

    id: int = 0
    hype_spaces: frozenset[int] = frozenset()
    """The hype spaces that have already paid in the `Chain` that gave this benefit, and cannot pay again."""
    waits_for: frozenset[int] = frozenset()
    """For postponed hype: the ids of the owed benefits that must be taken or given up first."""
    repeats: int = 0
    """How many times in a row taking this benefit has granted the same benefit again."""


class NamedWinner(NamedTuple):
    """The player who won a tie for first place, by the table's word."""

    name: str
    among: frozenset[str]
    """The players who were tied then. The naming settles no tie with anyone else."""


@dataclass
class Festival(State):
    players: list[Player] = field(default_factory=list)
    undealt: tuple[int, ...] = ()
    """The seats whose setup card has not been entered in the box yet."""
    round: int = 1
    master: int = 0
    faders: dict[ActionFader, int] = field(default_factory=lambda: dict.fromkeys(FADERS, 0))
    moved: ActionFader | None = None
    """The fader that has been moved in this turn."""
    picks: Picks = NO_PICKS
    """The table's habits. Only the forecast reads them."""
    acted: bool = False
    knobs: dict[str, int] = field(default_factory=dict)
    objectives: dict[str, Objective] = field(default_factory=dict)
    may_discard: tuple[int, ...] = ()
    """The seats that can still discard projects after the latest sale."""
    last_owed_id: int = 0
    step_before_correction: int = 0
    """The previous step of the track token that a `set` move last corrected."""
    worth: dict[str, int] = field(default_factory=dict)
    """The VP for each artist of a genre, as written on the scorepad."""
    pad: dict[tuple[int, str], str] = field(default_factory=dict)
    """The text in the scorepad's cells, by seat and row."""
    is_paper: bool = False
    """Whether the scorepad is a copy of the paper pad, so that its pages ask only for points."""
    named_winner: NamedWinner | None = None
    overridden: dict[object, object] = field(default_factory=dict)
    """In a whole game: for each manually entered score, the value that the moves gave when it was entered."""
    finished: bool = False
    """Whether the players have declared the scores complete."""
    accepted: frozenset[object] = frozenset()
    """The empty cells and conflict messages that `finish` accepted, which no longer block the result."""
    forced: frozenset[str] = frozenset()
    """The messages of the scorepad conflicts that the players accepted by forcing a move."""

    @property
    def last_round(self) -> int:
        """The round of the current turn or, between turns, of the turn that has just ended."""
        is_between_rounds = self.turn == 0 and not self.turn_open
        return max(1, self.round - 1) if is_between_rounds else self.round

    def end_turn(self, last: int | None) -> None:
        """Reset the per-turn state, and record `last` as the seat that has just played."""
        self.last, self.moved, self.acted, self.turn_open = last, None, False, False


Table = table.Table[Festival]
Play = table.Play[Festival]


def chapter(table: Table) -> str:
    """Return the log heading for the next move: "Set-up", "Round 3" or "Final scoring"."""
    if table.state.undealt:
        return "Set-up"
    return "Final scoring" if table.state.phase == "over" else f"Round {table.state.round}"


def track_value(box: Box, player: Player, track: Track) -> int:
    """Return the value printed beside a player's token. Raises `Missing` if the box does not know it."""
    return int(box.need_value(("tracks", track, "values"), getattr(player, track)))


def volume_if_known(table: Table, genre: str) -> int | None:
    return cast(int | None, table.box.known(KNOB).at(table.state.knobs[genre]))


def fader_path(table: Table, fader: FaderName) -> RowPath:
    """Return the path of a fader's row in the box. For an action fader, it depends on the number of players."""
    return ("master",) if fader == "master" else ("faders", str(len(table.setup.players)), fader)


def fader_length(table: Table, fader: FaderName) -> int | None:
    """Return the number of spaces above a fader's start, or None if the box does not know it."""
    return table.box.get("master") if fader == "master" else table.box.known(fader_path(table, fader)).last


def unknown_faders(table: Table) -> list[str]:
    """Return the box keys, such as "faders.3.artist", of the faders that are missing from the box."""
    paths = (fader_path(table, fader) for fader in ALL_FADERS)
    return [".".join(path) for path in paths if table.box.get(*path) is None]


def is_master_at_top(table: Table) -> bool:
    top = fader_length(table, "master")
    return top is not None and table.state.master >= top


def fader_state(table: Table) -> FaderState | None:
    """Return the faders' positions and lengths, or None if the box lacks any of the four lengths."""
    state, known = table.state, [length for fader in ALL_FADERS if (length := fader_length(table, fader))]
    if len(known) < len(ALL_FADERS):
        return None
    to_go, positions, lengths = known[0] - state.master, tuple(state.faders.values()), tuple(known[1:])
    has_moved, is_over = bool(state.moved), state.phase == "over"
    return FaderState(len(state.players), state.turn or 0, to_go, positions, lengths, has_moved, is_over, state.picks)
