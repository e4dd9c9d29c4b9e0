"""The artist fader's actions: book an artist, collect money."""

from companion.core.errors import Ambiguous, Breach, Unreadable
from companion.core.moves import Move
from companion.core.table import Owed
from companion.core.text.english import capital, counted, listed
from companion.fest import changes, money, sums, turn, warnings
from companion.fest.benefits import Chain, FreeAction, say_free_action, settling
from companion.fest.box import KNOB
from companion.fest.constructions import no_free_action, others_collect_ticket_price
from companion.fest.names import genre_name, say_tile
from companion.fest.requirements import unmet
from companion.fest.state import Board, Play, Player, need_setup, printed, volume

ANY_SLOT: FreeAction = "book:any-slot"
NO_NEEDS: FreeAction = "book:no-needs"


def book(play: Play) -> None:
    """The order is: pay, place, knob, hype."""
    move, player = play.move, play.state.players[play.seat]
    artist = say_tile(f"{genre_name(move['genre'])} artist", move["name"], is_free=move["free"])
    play.headline(f"{play.name} booked {artist}")
    owed, working = None, []
    if move["free"]:
        need_setup(play)
        owed = _spend_free_booking(play, player)
    else:
        turn.begin(play, "artist")
        working.append(_pay(play))
    number = _place(play, player, owed.kind if owed else "book")
    stars, slot, faces = player.boards[number - 1].stars, move["slot"], move["hype"]
    _turn_knob(play, move["genre"], sums.knob_turns(stars, slot))
    hype = 0
    if faces:
        multiplier = play.box.need_value(("lineups", str(stars), "hype"), slot)
        hype = sums.artist_hype(faces, multiplier)
        working.append(f"hype {faces} × {multiplier}")
    play.note(" · ".join([f"Board {number} ({stars}-star), slot {slot}", *working]))
    with settling(play, owed):
        Chain(play).hype(hype, "artist")


def _pay(play: Play) -> str:
    """Pays for the artist, and returns the sum in words."""
    cost, genre = play.move["cost"], play.move["genre"]
    loudness = volume(play.table, genre)
    working = f"{cost} × {genre_name(genre)}'s volume {loudness}"
    money.pay(play, sums.artist_price(cost, loudness), "this artist", working, why="artist")
    return f"cost {cost} × volume {loudness}"


def _turn_knob(play: Play, genre: str, turns: int) -> None:
    """The change is in volumes. Where those do not show how far the knob turns, the lines are given."""
    before = play.state.knobs[genre]
    after = play.box.reach(KNOB, before + turns)
    if after <= before:
        return
    was = volume(play.table, genre)
    play.state.knobs[genre] = after
    now = volume(play.table, genre)
    is_one_clear_step = after == before + 1 and now != was
    why = "" if is_one_clear_step else f"knob +{after - before}"
    changes.record(play, None, f"{genre_name(genre)} volume", was, now, why)


def _spend_free_booking(play: Play, player: Player) -> Owed | None:
    """Spend a plain booking if that is legal, or else the kind that is. A new move is asked about if several are."""
    using = play.move["using"]
    owed = [each for each in play.state.owed_by(play.seat, using) if each.kind.startswith("book")]
    if not owed:
        no_free_action(play, say_free_action(using or "book"))
        return None
    owed.sort(key=lambda each: each.kind != "book")
    legal = [each for each in owed if not _hindrances(play, player, each.kind)]
    chosen = (legal or owed)[0]
    kinds = list(dict.fromkeys(each.kind for each in legal))
    if play.is_new and chosen.kind != "book" and len(kinds) > 1:
        choices = [(capital(say_free_action(kind)), str(play.move.but(using=kind))) for kind in kinds]
        spellings = listed([f"using={kind}" for kind in kinds], "or")
        raise Ambiguous(f"Which free booking does {player.name} use?", choices, f"Add {spellings}.")
    play.state.settle(chosen, 1)
    if chosen.kind != "book":
        play.infer(using=chosen.kind)
    return chosen


def fitting_boards(player: Player, move: Move, kind: str) -> list[int]:
    """The numbers, from 1, of the boards on which the artist's slot is open to it."""
    return [
        number
        for number, board in enumerate(player.boards, 1)
        if move["board"] in (None, number)
        and move["slot"] not in board.artists
        and (kind == ANY_SLOT or board.stars == move["stars"])
    ]


def _hindrances(play: Play, player: Player, kind: str) -> list[Breach]:
    """Every rule that this kind of booking would break."""
    move, slot = play.move, play.move["slot"]
    found = []
    if not fitting_boards(player, move, kind):
        found.append(_no_room(player, move, kind))
    if kind != ANY_SLOT and slot == sums.LOCKED_SLOT and not player.slots:
        gap = f"Slot {slot} is locked until {player.name} reaches the lock on the amenities track."
        found.append(Breach("lineup", gap, "Use a lower slot"))
    if kind != ANY_SLOT and move["time"] not in (None, sums.time_of_day(slot)):
        gap = f"This artist plays by {move['time']}, and slot {slot} is a {sums.time_of_day(slot)} slot."
        found.append(Breach("lineup", gap, "Use slot 1 or 2 by day, and 3 or 4 by night"))
    if kind != NO_NEEDS and (gaps := unmet(play.box, player, move["needs"])):
        found.append(Breach("requirements", f"This artist needs {listed(gaps)}.", "Book another artist"))
    return found


def _no_room(player: Player, move: Move, kind: str) -> Breach:
    named = [board for number, board in enumerate(player.boards, 1) if move["board"] in (None, number)]
    if not named:
        gap = f"{player.name} has {counted(len(player.boards), 'lineup board')}, and no board {move['board'] or 1}."
        return Breach("lineup", gap, "Use another board")
    if kind != ANY_SLOT and all(board.stars != move["stars"] for board in named):
        sizes = listed(sorted({f"{board.stars}-star" for board in named}))
        where = f"board {move['board']} is" if move["board"] else f"{player.name} has only"
        gap = f"This artist plays a {move['stars']}-star stage, and {where} {sizes}."
        return Breach("lineup", gap, "Build such a stage first")
    return Breach("lineup", f"Slot {move['slot']} is taken there.", "Use an empty slot")


def _place(play: Play, player: Player, kind: str) -> int:
    """Puts the artist on a lineup board, and returns that board's number."""
    move = play.move
    play.receipt.breaches += _hindrances(play, player, kind)
    numbers = fitting_boards(player, move, kind)
    if len(numbers) > 1 and (move.forced or not play.receipt.breaches):
        raise _which_board(player, move, numbers)
    if not player.boards:
        lack = f"{player.name} has no lineup board. Correct that first."
        raise Unreadable(lack, notation=f"Write set boards {move['stars']}.")
    number = numbers[0] if numbers else _nearest_board(player.boards, move)
    artists, slot = player.boards[number - 1].artists, move["slot"]
    artists.pop(slot, None)  # only a forced booking finds its slot taken
    if others := warnings.clashing(play.table, player, move["genre"], slot):
        play.note(warnings.say_clash(player, others, slot), "warn")
    artists[slot] = move["genre"]
    play.infer(board=number)
    return number


def _which_board(player: Player, move: Move, numbers: list[int]) -> Ambiguous:
    choices = [
        (f"board {number} ({'★' * player.boards[number - 1].stars})", str(move.but(board=number))) for number in numbers
    ]
    spellings = listed([f"board={number}" for number in numbers], "or")
    return Ambiguous(f"Which of {player.name}'s lineup boards?", choices, f"Add {spellings}.")


def _nearest_board(boards: list[Board], move: Move) -> int:
    """For an artist who fits nowhere: the board that was named, else one with the slot empty, else one of that size."""

    def misfit(number: int) -> tuple[bool, bool, bool]:
        board = boards[number - 1]
        return number != move["board"], move["slot"] in board.artists, board.stars != move["stars"]

    return min(range(1, len(boards) + 1), key=misfit)


def collect(play: Play) -> None:
    play.headline(f"{play.name} collected money")
    turn.begin(play, "artist")
    player = play.state.players[play.seat]
    attendance, ticket = printed(play.box, player, "attendance"), printed(play.box, player, "ticket")
    play.note(capital(sums.collect_working(attendance, ticket)))
    money.earn(play, player, sums.collected(attendance, ticket), "collected")
    others_collect_ticket_price(play)
    play.chore(turn.REFILLS["artist"])
