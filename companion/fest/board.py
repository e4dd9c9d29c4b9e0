"""The view models from which the front ends draw a Fest Season game, with display names and printed values."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.core.receipts import Receipt
from companion.core.setup import Depth
from companion.core.text.english import number_or_unknown, printed_name
from companion.fest import objectives, refresh, rulebook
from companion.fest.box import BENEFITS, GENRE_VP, HYPE, KNOB
from companion.fest.chances import mean, table_chances
from companion.fest.forecast import Forecast, forecast
from companion.fest.rulebook import CONSTRUCTIONS, ActionFader, FaderName, Track, Unlock, genre_name, say_step
from companion.fest.state import (
    LineupBoard,
    Objective,
    Player,
    Table,
    chapter,
    fader_path,
    fader_state,
    volume_if_known,
)


class Fader(NamedTuple):
    name: FaderName
    at: int
    """The number of spaces that the fader has moved above its start."""
    length: int | None
    """The number of spaces above the fader's start, or None if the box does not have it yet."""
    benefits: tuple[str, ...] = ()
    """The benefit on each space above the start, in words, or "" for none. Empty if only the length is known."""
    unknown: frozenset[int] = frozenset()
    """The spaces whose benefit is not in the box yet. The players are asked when the fader gets there."""

    @property
    def title(self) -> str:
        return self.name.title()

    @property
    def reading(self) -> str:
        return f"{self.at}/{self.length or '?'}"

    def benefit_at(self, space: int) -> str:
        return self.benefits[space - 1] if 1 <= space <= len(self.benefits) else ""


class Knob(NamedTuple):
    """A genre's volume knob. `lines`, `volume` and `vp` are None if the box does not have them yet."""

    genre: str
    line: int
    """The line that the knob points to, counted from 0."""
    lines: int | None
    volume: int | None
    vp: int | None
    """The VP for each artist at this volume."""


class Artist(NamedTuple):
    genre: str
    knob: int
    """The index of the artist's genre in `FestBoard.knobs`."""


class Slot(NamedTuple):
    number: int
    artist: Artist | None
    is_locked: bool


class Lineup(NamedTuple):
    """A player's lineup board for one stage, with its time slots from the bottom up."""

    stars: int
    slots: tuple[Slot, ...]

    @property
    def artists(self) -> list[Artist]:
        return [slot.artist for slot in self.slots if slot.artist]


class Token(NamedTuple):
    """A player's position on the amenities, attendance or ticket price track."""

    title: str
    step: int
    value: int | None
    """The number printed beside the token, or None while the box lacks it."""
    steps: int | None
    """The number of steps on the track, if known."""

    @property
    def position(self) -> str:
        """The step in words, such as "2 steps up"."""
        return say_step(self.step)


class Built(NamedTuple):
    category: str
    amount: int


class Channel(NamedTuple):
    """One player's area, drawn as a mixer's channel. `money` and `hand` are None until their setup card is entered."""

    name: str
    seat: int
    is_on_turn: bool
    money: int | None
    sponsors: int
    hype: int
    hype_spaces: int | None
    tokens: tuple[Token, ...]
    hand: int | None
    lineups: tuple[Lineup, ...]
    built: tuple[Built, ...]
    unlocked: tuple[Unlock, ...]
    projects: tuple[str, ...]
    """The category of each completed project."""
    venue_vp: int


class Marker(NamedTuple):
    name: str
    seat: int


class GoalProgress(NamedTuple):
    """How near a player is to a speed objective's goal."""

    name: str
    seat: int
    has: int | None
    """How much of the goal the player has, or None if that is a track value that the box does not have yet."""
    goal: int | None

    @property
    def reading(self) -> str:
        has = number_or_unknown(self.has)
        return has if self.goal is None else f"{has}/{self.goal}"


class ObjectiveCard(NamedTuple):
    name: str
    is_counted_at_end: bool
    markers: tuple[Marker, ...]
    next_vp: int | None
    """The VP that the next player to claim the objective gets, or None if all its places are taken."""
    counts: tuple[tuple[int, int], ...]
    """For an end objective: (seat, count) for each player whose count is known."""
    measure: str = ""
    """What the objective counts or, for a speed objective, its goal. Empty if the players count it themselves."""
    progress: tuple[GoalProgress, ...] = ()
    """For a speed objective that the app counts: the progress of each player who can still claim it."""


class FestBoard(NamedTuple):
    depth: Depth
    faders: tuple[Fader, ...]
    """The master fader, followed by the three action faders."""
    knobs: tuple[Knob, ...]
    channels: tuple[Channel, ...]
    """Each player's area, by seat. Empty in the scorepad and the fader tracker."""
    objectives: tuple[ObjectiveCard, ...]
    money_cap: int


class FaderMove(NamedTuple):
    fader: ActionFader
    player: str


class TrackerBoard(NamedTuple):
    faders: tuple[Fader, ...]
    """The master fader, followed by the three action faders."""
    forecast: Forecast | None
    """The turns left, or None while the box lacks one of the four faders' lengths."""
    last_move: FaderMove | None
    """The latest move, if it moved a fader."""
    move_count: int
    latest_refresh: str
    """The latest refresh and who triggered it, or "". It stays for a round, so that nobody misses their money."""
    own_seat: int | None


def board(table: Table) -> FestBoard:
    state = table.state
    seats = table.seats if table.setup.depth == "full" else ()
    return FestBoard(
        depth=table.setup.depth,
        faders=faders(table),
        knobs=tuple(_knob(table, genre) for genre in table.setup.genres),
        channels=tuple(_channel(table, seat) for seat in seats),
        objectives=tuple(_objective(table, name, card) for name, card in state.objectives.items()),
        money_cap=rulebook.MONEY_CAP,
    )


def tracker_board(table: Table, receipts: Sequence[Receipt], own_seat: int | None = None) -> TrackerBoard:
    """Return what the fader tracker shows, given the receipts of the game's moves so far."""
    move = receipts[-1].move if receipts else None
    last_move = FaderMove(move["fader"], move.player or "") if move and move.verb.name == "fader" else None
    return TrackerBoard(
        faders(table), forecast(table), last_move, len(receipts), _latest_refresh(table, receipts), own_seat
    )


def how_near(table: Table, own_seat: int | None = None) -> str:
    """Return the turns left for `own_seat`, or else the round and the turns left for the player on turn."""
    ahead = forecast(table)
    turns = ahead.in_brief(own_seat) if ahead else ""
    if (
        own_seat is not None
        or table.setup.depth != "full"
        or table.state.phase == "over"
        or (ahead and ahead.is_ending)
    ):
        return turns
    return ", ".join(filter(None, [f"Round {table.state.round}", turns]))


def status_phrases(table: Table) -> list[str]:
    if table.state.phase == "over":
        return ["Game over"] if table.state.finished else ["Game over", chapter(table)]
    ahead = forecast(table)
    return [chapter(table), f"{table.name(table.state.turn)}'s turn", *([ahead.in_brief(None)] if ahead else [])]


def turns_to_go(table: Table) -> tuple[str, float]:
    now = fader_state(table)
    return "game end", mean(table_chances(now)) if now else 0


def _latest_refresh(table: Table, receipts: Sequence[Receipt]) -> str:
    for receipt in reversed(receipts[-len(table.seats) :]):
        if receipt.move and (fader := refresh.refreshed_fader(receipt)):
            return f"{refresh.say_refresh(fader)} ({receipt.move.player})"
    return ""


def faders(table: Table) -> tuple[Fader, ...]:
    master = Fader("master", table.state.master, table.box.get("master"))
    return (master, *(_action_fader(table, name) for name in rulebook.FADERS))


def _action_fader(table: Table, name: ActionFader) -> Fader:
    known = table.box.known(fader_path(table, name))
    spaces = range(1, (known.last or 0) + 1)
    benefits = tuple(BENEFITS.say(each) if each else "" for each in map(known.at, spaces)) if known.values else ()
    unknown = frozenset(spaces if table.setup.depth == "full" else ()).difference(known.values)
    return Fader(name, table.state.faders[name], known.last, benefits, unknown)


def _knob(table: Table, genre: str) -> Knob:
    volume = volume_if_known(table, genre)
    vp = None if volume is None else table.box.known(GENRE_VP).at(volume)
    return Knob(genre_name(genre), table.state.knobs[genre], table.box.known(KNOB).length, volume, vp)


def _channel(table: Table, seat: int) -> Channel:
    player = table.state.players[seat]
    is_dealt = seat not in table.state.undealt
    return Channel(
        name=player.name,
        seat=seat,
        is_on_turn=seat == table.state.turn,
        money=player.money if is_dealt else None,
        sponsors=player.sponsors,
        hype=player.hype,
        hype_spaces=table.box.known(HYPE).last,
        tokens=tuple(_token(table, player, track) for track in rulebook.TRACKS),
        hand=player.hand if is_dealt else None,
        lineups=tuple(_lineup(table, player, each) for each in player.boards),
        built=tuple(Built(CONSTRUCTIONS[name], count) for name, count in player.constructions.items() if count),
        unlocked=tuple(unlock for unlock in rulebook.UNLOCKS if getattr(player, unlock)),
        projects=tuple(map(printed_name, player.projects)),
        venue_vp=player.venue,
    )


def _token(table: Table, player: Player, track: Track) -> Token:
    step, values = getattr(player, track), table.box.known(("tracks", track, "values"))
    return Token(rulebook.TRACKS[track], step, values.at(step), values.length)


def _lineup(table: Table, player: Player, lineup: LineupBoard) -> Lineup:
    slots = []
    for number in rulebook.SLOTS:
        genre = lineup.artists.get(number)
        artist = Artist(genre_name(genre), table.setup.genres.index(genre)) if genre else None
        slots.append(Slot(number, artist, player.is_locked(number)))
    return Lineup(lineup.stars, tuple(slots))


def _objective(table: Table, name: str, card: Objective) -> ObjectiveCard:
    players, is_end = table.setup.players, card.type == "end"
    markers = tuple(Marker(players[seat], seat) for seat in card.claims)
    counts = tuple(sorted(objectives.counts(table, card).items())) if is_end else ()
    shown = ObjectiveCard(printed_name(name), is_end, markers, card.next_vp, counts)
    if not objectives.is_measured(table, card):
        return shown
    measure = objectives.MEASURES[card.measure]
    if is_end and card.measure in rulebook.TRACKS:
        return shown._replace(measure=f"steps up the {measure.many} track")
    seats = [seat for seat in table.seats if card.is_open_to(seat)]
    progress = tuple(
        GoalProgress(players[seat], seat, objectives.progress(table, card, seat), card.goal) for seat in seats
    )
    return shown._replace(measure=measure.many if card.goal is None else measure.say(card.goal), progress=progress)
