"""Everything in Fest Season's books that can be corrected."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from companion.core import limits
from companion.core.box import Box
from companion.core.corrections import SET, attribute, entry, position
from companion.core.parts import Known
from companion.core.table import Setting
from companion.core.text.english import printed_name
from companion.core.values import PLAYER, ListOf, Maybe, Number, Switch, Word
from companion.fest import ledger, moves, objectives, rulebook
from companion.fest.box import HYPE, KNOB
from companion.fest.rulebook import TRACKS, UNLOCKS, Track, Unlock, genre_name, say_line, say_step
from companion.fest.state import Board, Festival, Objective, Play, Player, Table, fader_length

_COUNT = Number(usual=range(10))
_PHASE = Word("phase", ("play", "over"))
_ARTIST = Maybe(moves.GENRE, "empty")
_STEPS_OFFERED = 10
"""Above a token, on a track whose end is not known."""


def settings(table: Table, seat: int | None) -> list[Setting]:
    """A seat's own figures, or with None the table's. Players have figures only in a full game that has been dealt."""
    is_full = table.setup.depth == "full"
    if seat is None:
        shared = [*_turn_settings(table), *_fader_settings(table)]
        if is_full:
            shared += [*_knob_settings(table), *_marker_settings(table)]
        return shared
    if not is_full or table.state.undealt:
        return []
    player = table.state.players[seat]
    return [*_player_settings(table, player), *_lineup_settings(player), *_count_settings(table, seat)]


def _turn_settings(table: Table) -> Iterator[Setting]:
    state = table.state

    def set_turn(name: str) -> None:
        _give_turn(state, table.seat_of(name) if name else None)

    def set_phase(phase: str) -> None:
        _give_turn(state, None if phase == "over" else state.turn or 0)

    yield Setting("turn", "turn", Maybe(PLAYER, "nobody"), table.name(state.turn) or "", set_turn)
    yield Setting("phase", "phase", _PHASE, state.phase, set_phase)


def _give_turn(state: Festival, seat: int | None) -> None:
    """Nobody's turn is the end of the game."""
    if seat != state.turn:
        state.last, state.moved, state.acted, state.turn_open = None, None, False, False
    state.turn = seat
    if seat is None:
        state.phase = "over"
    else:
        state.phase, state.finished = "play", False


def _fader_settings(table: Table) -> Iterator[Setting]:
    state, top = table.state, table.box.get("master")
    spaces_up = position(range(top + 1) if top else None)
    yield Setting("master", "master fader", spaces_up, state.master, partial(_set_master, state, top))
    for fader in rulebook.FADERS:
        spaces = None
        if length := fader_length(table, fader):
            # Only this turn's fader can stand at its end, until its refresh.
            spaces = range(length + 1) if state.moved == fader else range(length)
        yield entry(state.faders, "faders", fader, f"{fader} fader", position(spaces))


def _set_master(state: Festival, top: int | None, master: int) -> None:
    """Move the master fader. Right after the last seat's turn, its place decides whether the game is over."""
    state.master, last_seat = master, len(state.players) - 1
    if top is None or state.finished or state.turn_open or state.last != last_seat:
        return
    if state.phase == "over" and master < top:
        state.phase, state.turn, state.round = "play", 0, state.round + 1
    elif state.phase != "over" and master >= top:
        state.phase, state.turn, state.round = "over", None, state.round - 1


def _knob_settings(table: Table) -> Iterator[Setting]:
    """Each knob by its line and, where the box knows them, by its volume too."""
    state, known, knob = table.state, table.box.known(KNOB), table.box.get(*KNOB)
    for genre, line in state.knobs.items():
        label = f"{genre_name(genre)} volume"
        yield entry(state.knobs, "knobs", genre, label, _positions(known), _steps(known, line, say_line))
        if knob:
            put = partial(_set_volume, state, genre, knob)
            yield Setting(
                f"volumes.{genre}", label, Number(knob[0], knob[-1]), rulebook.at(knob, line), put, derived=True
            )


def _marker_settings(table: Table) -> Iterator[Setting]:
    for name, card in table.state.objectives.items():
        if card.type == "speed":
            markers = tuple(table.setup.players[seat] for seat in card.claims)
            label, put = f"markers on {printed_name(name)}", partial(_set_claims, table, card)
            yield Setting(f"objectives.{name}", label, ListOf(PLAYER, "place"), markers, put)


def _positions(row: Known) -> Number:
    return position(range(row.length) if row.length else None)


def _steps(row: Known, now: int, in_words: Callable[[int], str]) -> list[str]:
    """Printed values, with a mark on each repeat so that every step can be told apart. An unknown one is in words."""
    values = [row.values.get(step) for step in range(row.length or now + _STEPS_OFFERED)]
    return [
        in_words(step) if value is None else f"{value}{'+' * values[:step].count(value)}"
        for step, value in enumerate(values)
    ]


def _set_volume(state: Festival, genre: str, knob: Sequence[int], volume: int) -> None:
    state.knobs[genre] = next(line for line, printed in enumerate(knob) if printed >= volume)


def _set_claims(table: Table, card: Objective, names: Sequence[str]) -> None:
    card.claims = tuple(dict.fromkeys(map(table.seat_of, names)))


def _player_settings(table: Table, player: Player) -> Iterator[Setting]:
    yield attribute(player, "money", "money", Number(0, rulebook.MONEY_CAP, range(rulebook.MONEY_CAP + 1)))
    yield attribute(player, "sponsors", "sponsor income", Number())
    yield attribute(player, "hand", "projects in hand", _COUNT)
    yield attribute(player, "hype", "hype", _positions(table.box.known(HYPE)))
    for track, label in rulebook.TRACKS.items():
        values, step = table.box.known(("tracks", track, "values")), getattr(player, track)
        put = partial(_set_token, table.state, player, track)
        token = Setting(track, label, _positions(values), step, put, _steps(values, step, say_step))
        yield token
        yield token._replace(key=TOKENS + track, derived=True)
    yield attribute(player, "slots", "time slots unlocked", Switch())
    yield attribute(player, "mud", "mud unlocked", Switch())
    yield attribute(player, "venue", "venue VP", Number(-limits.NUMBER))
    for category, label in rulebook.CONSTRUCTIONS.items():
        yield entry(player.constructions, "constructions", category, f"{label} built", _COUNT)
    yield attribute(player, "projects", "completed projects", ListOf(moves.CATEGORY, "project"))


def _set_token(state: Festival, player: Player, track: rulebook.Track, step: int) -> None:
    state.corrected_step = getattr(player, track)
    setattr(player, track, step)


def _lineup_settings(player: Player) -> Iterator[Setting]:
    stars = tuple(board.stars for board in player.boards)
    yield Setting("boards", "stages' stars", ListOf(moves.STARS, "stage", least=1), stars, partial(_set_boards, player))
    for number, board in enumerate(player.boards[: limits.ITEMS], 1):
        for slot in rulebook.SLOTS:
            artist, put = board.artists.get(slot, ""), partial(_set_artist, board, slot)
            yield Setting(f"lineups.{number}.{slot}", f"board {number}, slot {slot}", _ARTIST, artist, put)


def _count_settings(table: Table, seat: int) -> Iterator[Setting]:
    for name, card in table.state.objectives.items():
        if card.type == "end":
            count, put = objectives.counts(table, card).get(seat, 0), partial(card.counts.__setitem__, seat)
            unit = "steps" if card.measure in rulebook.TRACKS else "count"
            yield Setting(f"counts.{name}", f"{unit} for {printed_name(name)}", Number(), count, put)


def _set_boards(player: Player, stars: Sequence[int]) -> None:
    artists = [board.artists for board in player.boards]
    player.boards = [Board(size, artists[at] if at < len(artists) else {}) for at, size in enumerate(stars)]


def _set_artist(board: Board, slot: int, genre: str) -> None:
    board.artists.pop(slot, None)
    if genre:
        board.artists[slot] = genre


TOKENS = "tokens."


def follow_correction(play: Play) -> None:
    """Unlock what the corrected token has reached, and lock again what it has gone back over."""
    if play.move.verb is not SET:
        return
    key = play.move["key"]
    track = key.removeprefix(TOKENS)
    if track not in TRACKS or not (play.is_new or key.startswith(TOKENS)):
        return
    player = play.state.players[play.seat]
    for unlock, step in _unlock_steps(play.box, track).items():
        is_reached = getattr(player, track) >= step
        if (is_reached or play.state.corrected_step >= step) and getattr(player, unlock) != is_reached:
            ledger.set_unlocked(play, player, unlock, is_unlocked=is_reached)
            play.infer(key=TOKENS + track)
    if play.move["key"].startswith(TOKENS):
        play.receipt.format = 3


def _unlock_steps(box: Box, track: Track) -> dict[Unlock, int]:
    """Return the lowest step of a track that is known to give each unlock, with no choice."""
    steps: dict[Unlock, int] = {}
    for step, benefit in sorted(box.known(("tracks", track, "benefits")).values.items()):
        for gain in benefit[0] if step and len(benefit) == 1 else ():
            if gain.kind in UNLOCKS:
                steps.setdefault(gain.kind, step)
    return steps
