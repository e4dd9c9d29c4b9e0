"""Another game for the same players, in the same seats and colours."""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.conversation.messages import remark
from companion.conversation.start.naming import Regulars, named_genres
from companion.conversation.task import Task, ask
from companion.core.setup import Details, Setup
from companion.forms.steps import Flow, Option, choose, confirm
from companion.store.record import Record

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice
    from companion.conversation.shared_game import SharedGame


def rematch(device: BaseDevice, record: Record, played: SharedGame | None = None) -> Task[None]:
    """`played` is the game, if the table is still at it. Its place is then kept, and one rematch serves every device."""
    if joined := _under_way(played):
        device.open_game(joined)
        return
    session, players = device.session, record.setup.players
    if played:
        players = yield from ask(partial(_still_here, played))
    picked = yield from ask(partial(_who_starts, players))
    genres = yield from ask(partial(named_genres, record.setup.genres, Regulars(session.home).genres))
    if played is None:
        yield from device.confirm_other_game()
    if joined := _under_way(played):
        device.open_game(joined)
        return
    first = random.randrange(len(players)) if picked is None else picked
    colours = [record.details.colour_of(record.setup.players.index(name)) for name in players]
    setup = Setup(_from(first, players), record.setup.depth, genres)
    details = Details(
        place=record.details.place if played else "", colours=_from(first, colours) if any(colours) else ()
    )
    if played and record.demo:
        started = session.games.start_demo_like(played, setup, details)
    else:
        started = session.games.start(record.game, setup, details)
    if played:
        played.rematch = started
    device.open_game(started)
    if picked is None:
        for each in session.connected.devices:
            if each.game is started:
                each.announce(remark(f"The lot fell on {players[first]}, who starts.", "good"))
                each.changed()


def _under_way(played: SharedGame | None) -> SharedGame | None:
    return played.rematch if played and played.rematch and played.rematch.is_in_use else None


def _still_here(played: SharedGame) -> Flow[tuple[str, ...]]:
    """Asks about each player who left the game, as long as the others are enough."""
    players = list(played.game.setup.players)
    for name in played.players_who_left:
        if len(players) - 1 in played.game.rules.seats:
            is_back = yield from confirm(f"{name} had to leave. Back for this one?", "Yes", "No", default=-1)
            if not is_back:
                players.remove(name)
    return tuple(players)


def _who_starts(players: Sequence[str]) -> Flow[int | None]:
    options = [Option[int | None](name, seat) for seat, name in enumerate(players)]
    return choose("Who starts?", [*options, Option("Pick at random", None)])


def _from(first: int, by_seat: Sequence[str]) -> tuple[str, ...]:
    """Everyone keeps their neighbours."""
    return (*by_seat[first:], *by_seat[:first])
