"""The construction fader's actions: build a construction, build a stage."""

from companion.core.table import Owed, check_room
from companion.fest import ledger, turn
from companion.fest.benefits import Chain, grant, settling
from companion.fest.rulebook import CONSTRUCTIONS, STAGE_TILES, say_tile
from companion.fest.state import Board, Play, need_setup, printed


def build(play: Play) -> None:
    move, player = play.move, play.state.players[play.seat]
    construction = say_tile(f"{CONSTRUCTIONS[move['category']]} construction", move["name"], is_free=move["free"])
    play.headline(f"{play.name} built {construction}")
    owed = None
    if move["free"]:
        need_setup(play)
        owed = _spend_free_construction(play)
    else:
        turn.begin(play, "construction")
        ledger.pay(play, move["cost"], "this construction", why="construction")
    player.constructions[move["category"]] += 1
    ledger.add_venue_vp(play, player, move["vp"])
    ledger.add_sponsors(play, player, move["sponsor"])
    with settling(play, owed):
        if move["amenity"]:
            Chain(play).climb("amenities", 1)
        grant(play, move["gives"], source="venue")


def _spend_free_construction(play: Play) -> Owed | None:
    owed = play.state.owed_by(play.seat, "build")
    if not owed:
        no_free_action(play, "free construction")
        return None
    play.state.settle(owed[0], 1)
    return owed[0]


def no_free_action(play: Play, action: str) -> None:
    """The breach of taking a free action that is not owed."""
    gap = f"{play.name} is owed no {action}."
    play.breach("free-action", gap, "Pay for it, as the turn's action", "Leave out free and give its cost.")


def stage(play: Play) -> None:
    stars, players = play.move["stars"], play.state.players
    play.headline(f"{play.name} built a {stars}-star stage")
    turn.begin(play, "construction")
    check_room(players[play.seat].boards, "stages for one player")
    players[play.seat].boards.append(Board(stars))
    play.chore(turn.REFILLS["construction"])
    play.chore(f"Give {play.name} a {stars}-star lineup board")
    sizes_built = [board.stars for player in players for board in player.boards]
    if sizes_built.count(stars) > STAGE_TILES[stars]:
        play.note(f"The game has only {STAGE_TILES[stars]} such stages", "warn")
    grant(play, play.move["gives"], source="venue")
    others_collect_ticket_price(play)


def others_collect_ticket_price(play: Play) -> None:
    others = [player for seat, player in enumerate(play.state.players) if seat != play.seat]
    ledger.collect_each(play, "ticket price", [(player, printed(play.box, player, "ticket")) for player in others])
