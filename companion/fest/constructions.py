"""The construction fader's actions: build a construction, build a stage."""

from companion.core.table import check_room
from companion.fest import ledger, turn
from companion.fest.benefits import Chain, grant, refuse_free_action, settling
from companion.fest.refresh import refill_market
from companion.fest.rulebook import CONSTRUCTIONS, STAGE_TILES, say_tile
from companion.fest.setup import need_setup
from companion.fest.state import LineupBoard, Play


def build(play: Play) -> None:
    """Pay for a construction or use a free one, and take what the tile and its space in the venue grant."""
    move, player = play.move, play.state.players[play.seat]
    construction = say_tile(f"{CONSTRUCTIONS[move['category']]} construction", move["name"], is_free=move["free"])
    play.headline(f"{play.name} built {construction}")
    play.receipt.proposal = f"Build this {CONSTRUCTIONS[move['category']]} construction"
    need_setup(play)
    owed = None
    if not move["free"]:
        turn.begin(play)
        ledger.pay(play, move["cost"], "this construction", why="construction")
    elif owed := next(iter(play.state.owed_by(play.seat, "build")), None):
        play.state.settle(owed, 1)
    else:
        refuse_free_action(play, "build")
    player.constructions[move["category"]] += 1
    play.place(f"constructions.{move['category']}", "")
    play.explain("construction")
    ledger.add(play, player, "venue", move["vp"])
    ledger.add(play, player, "sponsors", move["sponsor"], "construction")
    with settling(play, owed):
        if move["amenity"]:
            Chain(play).climb("amenities", 1, "amenity tile")
        grant(play, move["gives"], "tile's place")


def stage(play: Play) -> None:
    stars, players = play.move["stars"], play.state.players
    play.headline(f"{play.name} built a {stars}-star stage")
    turn.begin(play)
    check_room(players[play.seat].boards, "stages for one player")
    players[play.seat].boards.append(LineupBoard(stars))
    refill_market(play)
    play.place("boards", str(stars))
    play.note(f"Give {play.name} a {stars}-star lineup board", "chore")
    play.explain("stage")
    if [board.stars for player in players for board in player.boards].count(stars) > STAGE_TILES[stars]:
        play.note(f"The game has only {STAGE_TILES[stars]} such stages", "warn")
    grant(play, play.move["gives"], "tile's place")
    ledger.pay_others_ticket_price(play)
