"""The setup: the genres in play, and each player's setup card."""

from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.setup import Setup
from companion.core.text.english import counted
from companion.core.text.matching import checked_names
from companion.fest import rulebook
from companion.fest.rulebook import EXAMPLE_GENRES, GENRES_BY_PLAYERS
from companion.fest.state import Festival, LineupBoard, Play, Player, Table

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


def checklist_figures(table: Table, seat: int | None) -> dict[str, object]:
    """Return the figures that `setup_steps.toml` names. Those of a setup card that is not known are described."""
    genres, all_genres = len(table.setup.genres), max(GENRES_BY_PLAYERS.values())
    money = stage = projects = None
    if seat is not None:
        money, stage, projects = (table.box.get("setup", str(seat + 1), row) for row in _SETUP_CARD_ROWS)
    return {
        "genre_count": genres,
        "all_genres": all_genres,
        "spare_genres": all_genres - genres,
        "artists": genres * rulebook.ARTISTS_PER_GENRE,
        "action_faders": len(rulebook.FADERS),
        "objectives": rulebook.OBJECTIVES,
        "objectives_per_letter": rulebook.OBJECTIVES // 2,
        "stages": sum(rulebook.STAGE_TILES.values()),
        "slots": len(rulebook.SLOTS),
        "cubes": rulebook.CUBES,
        "cardboard_tokens": rulebook.CARDBOARD_TOKENS,
        "money": "the amount on your setup card" if money is None else money,
        "stage": "the stage tile that your setup card shows"
        if stage is None
        else f"the {stage}-star stage that your setup card shows",
        "projects": "as many project cards as your setup card shows"
        if projects is None
        else projects and counted(projects, "project card"),
    }
