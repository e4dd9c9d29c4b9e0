"""What a player would want to hear while it can still be helped."""

from collections.abc import Iterable

from companion.core.text.english import listed
from companion.fest.names import genre_name
from companion.fest.state import Player, Table, clock, turns_left


def clashing(table: Table, player: Player, genre: str, slot: int) -> list[str]:
    """The genres of the artists in that time slot with whom one more of this genre would clash, by the table's rule."""
    playing = [board.artists[slot] for board in player.boards if slot in board.artists]
    return [other for other in playing if table.house["clash"] == "any" or other == genre]


def say_clash(player: Player, others: list[str], slot: int) -> str:
    genres = listed(dict.fromkeys(map(genre_name, others)))
    return f"Clash: {player.name} has {genres} in time slot {slot} already, and only one will score"


def say_empty_stages(table: Table, seats: Iterable[int]) -> str:
    """One sentence for those of these players who stand to lose VP by an empty stage, or else ""."""
    names = []
    for seat in dict.fromkeys(seats):
        if has_empty_stage_to_fear(table, seat):
            vp = _empty_stages_vp(table, table.state.players[seat])
            names.append(table.setup.players[seat] + ("" if vp is None else f" (−{-vp} VP)"))
    if not names:
        return ""
    when = "The game ends" if table.state.phase == "over" else "The end is near"
    return f"{when}, and {listed(names)} {'has' if len(names) == 1 else 'have'} an empty stage"


def has_empty_stage_to_fear(table: Table, seat: int) -> bool:
    player = table.state.players[seat]
    empty = [board for board in player.boards if not board.artists]
    if not empty or not _is_near_the_end(table, seat, len(empty)):
        return False
    vp = _empty_stages_vp(table, player)
    return vp is None or vp < 0


def _empty_stages_vp(table: Table, player: Player) -> int | None:
    vp = [table.box.known(("lineups", str(board.stars), "vp")).at(0) for board in player.boards if not board.artists]
    return None if None in vp else sum(vp)


def _is_near_the_end(table: Table, seat: int, bookings: int) -> bool:
    """One refresh can end the game, or the player is not sure of more turns than the bookings would take."""
    top = table.box.get("master")
    if table.state.phase == "over" or (top is not None and table.state.master >= max(1, top - 1)):
        return True
    now, left = clock(table), turns_left(table)
    return now is not None and left is not None and now.share(left, seat).min <= bookings
