"""Starts a rematch: a new game with the same players, seating order and colours."""

import random
from functools import partial

from companion.conversation.messages import remark
from companion.conversation.place import BaseDevice
from companion.conversation.shared_game import SharedGame
from companion.conversation.start.naming import Regulars, named_genres, rotated, who_starts
from companion.conversation.task import Task, ask
from companion.conversation.visibility import Viewer
from companion.core.setup import RESULT_ONLY, Details, Setup
from companion.forms.steps import Flow, confirm
from companion.games import GAMES
from companion.store.game_record import Record


def rematch(device: BaseDevice, record: Record, played: SharedGame | None = None) -> Task[None]:
    """Ask who starts, and open a new game for the players of the saved game `record`.

    `played` is that game if it is still open. The rematch then keeps its location, and a second device that asks for
    one joins it instead of starting another.
    """
    if record.setup.depth == RESULT_ONLY:
        device.show("result", game=record.game, players=record.setup.players)
        return
    if joined := _existing_rematch(played):
        device.open_game(joined)
        return
    session, players = device.session, record.setup.players
    if played:
        players = yield from ask(partial(_returning_players, played))
    picked = yield from ask(partial(who_starts, players))
    job, genres = GAMES[record.game].job(record.setup.depth, record.lines), record.setup.genres
    if (laid := session.laid_tables.get(record.game)) and len(laid.genres) == len(genres):
        genres = laid.genres
    if job.names_genres:
        genres = yield from ask(partial(named_genres, genres, Regulars(session.home, Viewer.at(device)).genres))
    if played is None:
        yield from device.confirm_other_game()
    if joined := _existing_rematch(played):
        device.open_game(joined)
        return
    first = random.randrange(len(players)) if picked is None else picked
    colours = [record.details.colour_of(record.setup.players.index(name)) for name in players]
    setup = Setup(rotated(first, players), record.setup.depth, genres)
    details = Details(
        place=record.details.place if played else "", colours=rotated(first, colours) if any(colours) else ()
    )
    if played and record.demo:
        started = session.games.start_demo_like(played, setup, details)
    else:
        started = session.games.start(record.game, setup, details, job.first_move)
    session.laid_tables.pop(record.game, None)
    if played:
        played.rematch = started
    device.open_game(started)
    if picked is None:
        for each in session.connected.devices:
            if each.game is started:
                each.announce(remark(f"Picked at random: {players[first]} starts.", "good"))
                each.changed()


def _existing_rematch(played: SharedGame | None) -> SharedGame | None:
    """Return the rematch that another device has started already, if there is one."""
    return played.rematch if played and played.rematch and played.rematch.is_in_use else None


def _returning_players(played: SharedGame) -> Flow[tuple[str, ...]]:
    """Return the players for a rematch, asking whether each who left is back unless they are needed to play."""
    players = list(played.game.setup.players)
    for name in played.players_who_left:
        if len(players) - 1 in played.game.rules.seats:
            prompt = f"{name} left the last game early. Are they playing this time?"
            if not (yield from confirm(prompt, "Yes", "No", default=-1, id=f"back {name}")):
                players.remove(name)
    return tuple(players)
