"""The construction fader's actions: build a construction, build a stage."""

from companion.core.limits import NUMBER, held
from companion.core.table import check_room
from companion.fest import money, turn
from companion.fest.benefits import Chain, grant, settling
from companion.fest.state import Board, Play, need_setup, printed
from companion.fest.sums import CONSTRUCTIONS, STAGE_TILES


def build(play: Play) -> None:
    move, player = play.move, play.state.players[play.seat]
    owed = None
    if move["free"]:
        need_setup(play)
        if owed := next(iter(play.state.owed_by(play.seat, "build")), None):
            play.state.settle(owed, 1)
        else:
            play.breach("free-action", f"{play.name} is owed no free construction.", "Leave out free and give its cost")
    else:
        turn.begin(play, "construction")
        money.pay(play, move["cost"], "this construction")
    player.constructions[move["category"]] += 1
    player.venue = held(player.venue + move["vp"], -NUMBER)
    play.note(f"{play.name} builds {CONSTRUCTIONS[move['category']]}" + (f", {move['vp']} VP" if move["vp"] else ""))
    with settling(play, owed):
        if move["sponsor"]:
            player.sponsors = held(player.sponsors + move["sponsor"])
            play.note(f"sponsor income +{move['sponsor']} → {player.sponsors}")
        if move["amenity"]:
            Chain(play).climb("amenities", 1)
        grant(play, move["gives"])
    play.note("refill the construction market if 3 or fewer are left", "tip")


def stage(play: Play) -> None:
    turn.begin(play, "construction")
    stars, players = play.move["stars"], play.state.players
    check_room(players[play.seat].boards, "stages for one player")
    players[play.seat].boards.append(Board(stars))
    play.chore(f"refill the construction market; {play.name} takes a {stars}-star stage and its lineup board")
    if sum(board.stars == stars for player in players for board in player.boards) > STAGE_TILES[stars]:
        play.note(f"the game has only {STAGE_TILES[stars]} such stages", "warn")
    grant(play, play.move["gives"])
    others_collect_ticket_price(play)


def others_collect_ticket_price(play: Play) -> None:
    others = [player for seat, player in enumerate(play.state.players) if seat != play.seat]
    money.collect_each(play, "ticket price", [(player, printed(play.box, player, "ticket")) for player in others])
