"""The artist fader's actions: book an artist, collect money."""

from collections.abc import Iterable

from companion.core.errors import Ambiguous, Breach, Unreadable
from companion.core.moves import Move
from companion.core.table import Owed
from companion.core.text.english import capital, counted, listed
from companion.fest import ledger, rulebook, turn
from companion.fest.benefits import Chain, FreeAction, say_free_action, settling
from companion.fest.box import KNOB
from companion.fest.constructions import no_free_action, others_collect_ticket_price
from companion.fest.requirements import unmet
from companion.fest.rulebook import genre_name, say_tile
from companion.fest.state import Board, Play, Player, Table, clock, need_setup, printed, turns_left, volume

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
    _turn_knob(play, move["genre"], rulebook.knob_turns(stars, slot))
    hype = 0
    if faces:
        multiplier = play.box.need_value(("lineups", str(stars), "hype"), slot)
        hype = rulebook.artist_hype(faces, multiplier)
        working.append(f"hype {faces} × {multiplier}")
    play.note(" · ".join([f"Board {number} ({stars}-star), slot {slot}", *working]))
    with settling(play, owed):
        Chain(play).hype(hype, "artist")


def _pay(play: Play) -> str:
    """Pays for the artist, and returns the sum in words."""
    cost, genre = play.move["cost"], play.move["genre"]
    loudness = volume(play.table, genre)
    working = f"{cost} × {genre_name(genre)}'s volume {loudness}"
    ledger.pay(play, rulebook.artist_price(cost, loudness), "this artist", working, why="artist")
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
    ledger.record(play, None, f"{genre_name(genre)} volume", was, now, why)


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
    if kind != ANY_SLOT and slot == rulebook.LOCKED_SLOT and not player.slots:
        gap = f"Slot {slot} is locked until {player.name} reaches the lock on the amenities track."
        found.append(Breach("lineup", gap, "Use a lower slot"))
    if kind != ANY_SLOT and move["time"] not in (None, rulebook.time_of_day(slot)):
        gap = f"This artist plays by {move['time']}, and slot {slot} is a {rulebook.time_of_day(slot)} slot."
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
    if others := clashing(play.table, player, move["genre"], slot):
        play.note(say_clash(player, others, slot), "warn")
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
    play.note(capital(rulebook.collect_working(attendance, ticket)))
    ledger.earn(play, player, rulebook.collected(attendance, ticket), "collected")
    others_collect_ticket_price(play)
    play.chore(turn.REFILLS["artist"])


def warn_of_empty_stages(play: Play) -> None:
    """The player who has acted hears it. So does everyone else with a turn to come, when the master fader has moved."""
    if not play.move.verb.action or play.move.verb.name == "fader":
        return
    state, seats = play.state, [play.seat]
    if state.phase != "over" and turn.has_raised_master(play.receipt):
        is_last_round = state.master >= play.box.need("master")
        seats += [seat for seat in play.table.seats if seat > play.seat or not is_last_round]
    if warning := say_empty_stages(play.table, seats):
        play.note(warning, "warn")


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
