"""What a player would want to hear while it can still be helped."""

from companion.core.text.english import counted, listed
from companion.fest.names import genre_name
from companion.fest.state import Player, Table, clock, turns_left


def clashing(table: Table, player: Player, genre: str, slot: int) -> list[str]:
    """The genres of the artists in that time slot with whom one more of this genre would clash, by the table's rule."""
    playing = [board.artists[slot] for board in player.boards if slot in board.artists]
    return [other for other in playing if table.house["clash"] == "any" or other == genre]


def say_clash(player: Player, others: list[str], slot: int) -> str:
    genres = listed(dict.fromkeys(map(genre_name, others)))
    return f"Clash: {player.name} has {genres} in time slot {slot} already, and only one of those artists scores"


def empty_stages(table: Table, seat: int) -> str:
    """A sentence if the player has a stage with no artist and the end is near, and otherwise ""."""
    player = table.state.players[seat]
    stars = [board.stars for board in player.boards if not board.artists]
    if not stars or not _is_near_the_end(table, seat, len(stars)):
        return ""
    vp = [table.box.known(("lineups", str(each), "vp")).at(0) for each in stars]
    if None not in vp and sum(vp) >= 0:
        return ""
    stages = f"an empty {stars[0]}-star stage" if len(stars) == 1 else counted(len(stars), "empty stage")
    cost = "VP" if None in vp else f"{-sum(vp)} VP"
    if table.state.phase == "over":
        return f"{player.name} ends with {stages}, which costs {cost}"
    return f"The end is near, and {player.name} has {stages}, which would cost {cost}"


def _is_near_the_end(table: Table, seat: int, bookings: int) -> bool:
    """One refresh can end the game, or the player is not sure of more turns than the bookings would take."""
    top = table.box.get("master")
    if table.state.phase == "over" or (top is not None and table.state.master >= max(1, top - 1)):
        return True
    now, left = clock(table), turns_left(table)
    return now is not None and left is not None and now.share(left, seat).min <= bookings
