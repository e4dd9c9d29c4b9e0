"""Everything in Fest Season's books that can be corrected."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.core import limits
from companion.core.corrections import Setting, attribute, entry, position
from companion.core.values import PLAYER, ListOf, Maybe, Name, Number, Switch, Word
from companion.fest import moves, sums
from companion.fest.state import Board, Festival, Objective, Player, Table, fader_length

_COUNT = Number(usual=range(10))
_PHASE = Word("phase", ("play", "over"))
_ARTIST = Maybe(moves.GENRE, "empty")


def settings(table: Table, seat: int | None) -> list[Setting]:
    if seat is None:
        return list(_table(table))
    return list(_player(table, seat)) if table.setup.depth == "full" and not table.state.undealt else []


def _give_turn(state: Festival, seat: int | None) -> None:
    if seat != state.turn:
        state.last, state.moved, state.acted, state.turn_open = None, None, False, False
    state.turn, state.phase = seat, "over" if seat is None else "play"
    state.finished = state.finished and seat is None


def _table(table: Table) -> Iterator[Setting]:
    state, top = table.state, table.box.get("master")
    turn = Maybe(PLAYER, "nobody")
    yield Setting(
        "turn",
        "turn",
        turn,
        table.name(state.turn) or "",
        lambda name: _give_turn(state, table.seat_of(name) if name else None),
    )
    yield Setting(
        "phase",
        "phase",
        _PHASE,
        state.phase,
        lambda phase: _give_turn(state, None if phase == "over" else state.turn or 0),
    )
    yield attribute(state, "master", "master fader", position(top and range(top + 1)))
    for fader in sums.FADERS:
        length = fader_length(table, fader)
        yield entry(
            state.faders,
            "faders",
            fader,
            f"{fader} fader",
            position(range(length + (state.moved == fader)) if length else None),
        )
    if table.setup.depth != "full":
        return
    knob = table.box.get("knob") or ()
    for genre, line in state.knobs.items():
        yield entry(state.knobs, "knobs", genre, f"{genre} volume", position(knob), _steps(knob))
        if knob:
            volume = Number(knob[0], knob[-1])
            yield Setting(
                f"volumes.{genre}",
                f"{genre} volume",
                volume,
                knob[min(line, len(knob) - 1)],
                partial(_set_volume, state, genre, knob),
                derived=True,
            )
    for name, card in state.objectives.items():
        if card.type == "speed":
            markers = tuple(table.setup.players[seat] for seat in card.claims)
            yield Setting(
                f"objectives.{name}",
                f"markers on {name}",
                ListOf(PLAYER, "place"),
                markers,
                partial(_set_claims, table, card),
            )


def _steps(values: Sequence[int]) -> list[str]:
    """Printed values, with a mark on each repeat so that every step can be told apart."""
    return [f"{value}{'+' * values[:at].count(value)}" for at, value in enumerate(values)]


def _set_volume(state: Festival, genre: str, knob: Sequence[int], volume: int) -> None:
    state.knobs[genre] = next(line for line, printed in enumerate(knob) if printed >= volume)


def _set_claims(table: Table, card: Objective, names: Sequence[str]) -> None:
    card.claims = tuple(dict.fromkeys(map(table.seat_of, names)))


def _player(table: Table, seat: int) -> Iterator[Setting]:
    player, hype = table.state.players[seat], table.box.get("hype")
    yield attribute(player, "money", "money", Number(0, sums.MONEY_CAP, range(sums.MONEY_CAP + 1)))
    yield attribute(player, "sponsors", "sponsor income", Number())
    yield attribute(player, "hand", "projects in hand", _COUNT)
    yield attribute(player, "hype", "hype", position(hype))
    for track, label in sums.TRACKS.items():
        values = table.box.get("tracks", track, "values") or ()
        yield attribute(
            player, track, label, position(values or table.box.get("tracks", track, "benefits")), _steps(values)
        )
    yield attribute(player, "slots", "time slots unlocked", Switch())
    yield attribute(player, "mud", "mud unlocked", Switch())
    yield attribute(player, "venue", "venue VP", Number(-limits.NUMBER))
    for category, label in sums.CONSTRUCTIONS.items():
        yield entry(player.constructions, "constructions", category, f"{label} built", _COUNT)
    categories = moves.PROJECT.fields[0].kind
    assert isinstance(categories, Name)
    yield attribute(player, "projects", "completed projects", ListOf(categories, "project"))
    stars = tuple(board.stars for board in player.boards)
    yield Setting("boards", "stages' stars", ListOf(moves.STARS, "stage", least=1), stars, partial(_set_boards, player))
    for number, board in enumerate(player.boards[: limits.ITEMS], 1):
        for slot in sums.SLOTS:
            artist = board.artists.get(slot, "")
            yield Setting(
                f"lineups.{number}.{slot}",
                f"board {number}, slot {slot}",
                _ARTIST,
                artist,
                partial(_set_artist, board, slot),
            )
    for name, card in table.state.objectives.items():
        if card.type == "end":
            yield Setting(
                f"counts.{name}",
                f"count for {name}",
                Number(),
                card.counts.get(seat, 0),
                partial(card.counts.__setitem__, seat),
            )


def _set_boards(player: Player, stars: Sequence[int]) -> None:
    artists = [board.artists for board in player.boards]
    player.boards = [Board(size, artists[at] if at < len(artists) else {}) for at, size in enumerate(stars)]


def _set_artist(board: Board, slot: int, genre: str) -> None:
    board.artists.pop(slot, None)
    if genre:
        board.artists[slot] = genre
