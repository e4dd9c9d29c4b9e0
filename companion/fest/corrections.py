"""The values of a Fest Season game that players can correct with the `set` move."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from companion.core import limits
from companion.core.corrections import SET, attribute, entry, position
from companion.core.partial_rows import KnownRow
from companion.core.table import Setting
from companion.core.text.english import printed_name
from companion.core.values import PLAYER, ListOf, Maybe, Number, Switch, Word
from companion.fest import ledger, moves, objectives, rulebook
from companion.fest.box import HYPE, KNOB
from companion.fest.rulebook import FADERS, MONEY_CAP, SLOTS, TRACKS, Track, Unlock, genre_name, say_line, say_step
from companion.fest.state import Festival, LineupBoard, Objective, Play, Table, fader_length

_WITH_UNLOCKS = "tokens."
"""A key prefix: a saved `set tokens.amenities 3` also updates the unlocks, while `set amenities 3` does not."""
_COUNT = Number(usual=range(10))
_PHASE = Word("phase", ("play", "over"))
_ARTIST = Maybe(moves.GENRE, "empty")
_STEPS_OFFERED = 10
"""How many steps to offer, counting up from the token's, when correcting a track of unknown length."""


def settings(table: Table, seat: int | None) -> list[Setting]:
    """Return the values that `set` can correct for a player or, if `seat` is None, the shared ones such as faders.

    Players have such values only in a whole game, once the setup cards are entered.
    """
    is_full = table.setup.depth == "full"
    if seat is None:
        return [*_turn_and_fader_settings(table), *(_knob_and_marker_settings(table) if is_full else ())]
    return list(_player_settings(table, seat)) if is_full and not table.state.undealt else []


def _turn_and_fader_settings(table: Table) -> Iterator[Setting]:
    state, top = table.state, table.box.get("master")

    def set_turn(seat: int | None) -> None:
        if seat != state.turn:
            state.end_turn(None)
        state.turn = seat
        if seat is None:
            state.phase = "over"
        else:
            state.phase, state.finished = "play", False

    def set_player(name: str) -> None:
        set_turn(table.seat_of(name) if name else None)

    yield Setting("turn", "turn", Maybe(PLAYER, "nobody"), table.name(state.turn) or "", set_player)
    yield Setting("phase", "phase", _PHASE, state.phase, lambda to: set_turn(None if to == "over" else state.turn or 0))
    spaces_up = position(range(top + 1) if top else None)
    yield Setting("master", "master fader", spaces_up, state.master, partial(_set_master, state, top))
    for fader in FADERS:
        spaces = None
        if length := fader_length(table, fader):
            # Only this turn's fader can stand at its end, until its refresh.
            spaces = range(length + 1) if state.moved == fader else range(length)
        yield entry(state.faders, "faders", fader, f"{fader} fader", position(spaces))


def _set_master(state: Festival, top: int | None, master: int) -> None:
    """Set the master fader's position. Between two rounds, also end or reopen the game to match it."""
    state.master = master
    if top is None or state.finished or state.turn_open or state.last != len(state.players) - 1:
        return
    if state.phase == "over" and master < top:
        state.phase, state.turn, state.round = "play", 0, state.round + 1
    elif state.phase != "over" and master >= top:
        state.phase, state.turn, state.round = "over", None, state.round - 1


def _knob_and_marker_settings(table: Table) -> Iterator[Setting]:
    state, known, volumes = table.state, table.box.known(KNOB), table.box.get(*KNOB)

    def set_volume(genre: str, volume: int) -> None:
        state.knobs[genre] = next(line for line, printed in enumerate(volumes) if printed >= volume)

    def set_claims(card: Objective, names: Sequence[str]) -> None:
        card.claims = tuple(dict.fromkeys(map(table.seat_of, names)))

    for genre, line in state.knobs.items():
        label = f"{genre_name(genre)} volume"
        yield entry(state.knobs, "knobs", genre, label, _positions(known), _step_labels(known, line, say_line))
        if volumes:
            kind, put = Number(volumes[0], volumes[-1]), partial(set_volume, genre)
            yield Setting(f"volumes.{genre}", label, kind, known.at(line), put, derived=True)
    for name, card in state.objectives.items():
        if card.type == "speed":
            label, markers = f"markers on {printed_name(name)}", tuple(map(table.name, card.claims))
            yield Setting(f"objectives.{name}", label, ListOf(PLAYER, "place"), markers, partial(set_claims, card))


def _positions(row: KnownRow) -> Number:
    return position(range(row.length) if row.length else None)


def _step_labels(row: KnownRow, now: int, say_unknown: Callable[[int], str]) -> list[str]:
    """Return a distinct label for each step of a track: its printed value, with + for repeats, as in 2, 2+, 3."""
    values = [row.values.get(step) for step in range(row.length or now + _STEPS_OFFERED)]
    return [
        say_unknown(step) if value is None else f"{value}{'+' * values[:step].count(value)}"
        for step, value in enumerate(values)
    ]


def _player_settings(table: Table, seat: int) -> Iterator[Setting]:
    player = table.state.players[seat]

    def set_token(track: Track, step: int) -> None:
        table.state.step_before_correction = getattr(player, track)
        setattr(player, track, step)

    def set_boards(stars: Sequence[int]) -> None:
        artists = (board.artists for board in player.boards)
        player.boards = [LineupBoard(size, next(artists, {})) for size in stars]

    yield attribute(player, "money", "money", Number(0, MONEY_CAP, range(MONEY_CAP + 1)))
    yield attribute(player, "sponsors", ledger.LABELS["sponsors"], Number())
    yield attribute(player, "hand", ledger.LABELS["hand"], _COUNT)
    yield attribute(player, "hype", "hype", _positions(table.box.known(HYPE)))
    for track, label in TRACKS.items():
        row, step = table.box.known(("tracks", track, "values")), getattr(player, track)
        token = Setting(
            track, label, _positions(row), step, partial(set_token, track), _step_labels(row, step, say_step)
        )
        yield token
        yield token._replace(key=_WITH_UNLOCKS + track, derived=True)
    yield attribute(player, "slots", "time slots unlocked", Switch())
    yield attribute(player, "mud", "mud unlocked", Switch())
    yield attribute(player, "venue", ledger.LABELS["venue"], Number(-limits.NUMBER))
    for category, label in rulebook.CONSTRUCTIONS.items():
        yield entry(player.constructions, "constructions", category, f"{label} built", _COUNT)
    yield attribute(player, "projects", "completed projects", ListOf(moves.CATEGORY, "project"))
    stars = tuple(board.stars for board in player.boards)
    yield Setting("boards", "stages' stars", ListOf(rulebook.STARS, "stage", least=1), stars, set_boards)
    for number, board in enumerate(player.boards[: limits.ITEMS], 1):
        for slot in SLOTS:
            artist, put = board.artists.get(slot, ""), partial(_set_artist, board, slot)
            yield Setting(f"lineups.{number}.{slot}", f"board {number}, slot {slot}", _ARTIST, artist, put)
    for name, card in table.state.objectives.items():
        if card.type == "end":
            label = f"steps for {printed_name(name)}" if card.measure in TRACKS else f"count for {printed_name(name)}"
            count = objectives.counts(table, card).get(seat, 0)
            yield Setting(f"counts.{name}", label, Number(), count, partial(card.counts.__setitem__, seat))


def _set_artist(board: LineupBoard, slot: int, genre: str) -> None:
    board.artists.pop(slot, None)
    if genre:
        board.artists[slot] = genre


def update_unlocks(play: Play) -> None:
    """After a `set` move on a track, lock or unlock the top time slots or the mud to match the token's new step."""
    key = play.move["key"] if play.move.verb is SET else ""
    track = key.removeprefix(_WITH_UNLOCKS)
    if track not in TRACKS or not (play.is_new or key != track):
        return
    player = play.state.players[play.seat]
    unlocked_at: dict[Unlock, int] = {}
    for step, benefit in sorted(play.box.known(("tracks", track, "benefits")).values.items()):
        for gain in benefit[0] if step and len(benefit) == 1 else ():
            if gain.kind in rulebook.UNLOCKS:
                unlocked_at.setdefault(gain.kind, step)
    for unlock, step in unlocked_at.items():
        is_reached = getattr(player, track) >= step
        if (is_reached or play.state.step_before_correction >= step) and getattr(player, unlock) != is_reached:
            ledger.set_unlocked(play, player, unlock, is_unlocked=is_reached)
            play.infer(key=_WITH_UNLOCKS + track)
    if play.move["key"] != track:
        play.receipt.format = 3
