"""The setup: the genres in play, and each player's setup card."""

from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.setup import Setup
from companion.core.text.matching import checked_names
from companion.fest.rulebook import EXAMPLE_GENRES, GENRES_BY_PLAYERS
from companion.fest.state import Festival, LineupBoard, Play, Player

_SETUP_CARD_ROWS = ("money", "stage", "projects")


def default_genres(players: int) -> tuple[str, ...]:
    """Return the default genres for this many players: the rulebook's five examples, then "Genre 6" and so on."""
    count, named = GENRES_BY_PLAYERS[players], EXAMPLE_GENRES
    return (*named[:count], *(f"Genre {number}" for number in range(len(named) + 1, count + 1)))


def with_genres(setup: Setup) -> Setup:
    """Return `setup` with its genres validated, or with the default genres if it has none."""
    players = len(setup.players)
    genres = checked_names(setup.genres, "genre") or default_genres(players)
    if len(genres) != GENRES_BY_PLAYERS[players]:
        raise Unreadable(f"{players} players use {GENRES_BY_PLAYERS[players]} genres, not {len(genres)}.")
    return setup._replace(genres=genres)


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
