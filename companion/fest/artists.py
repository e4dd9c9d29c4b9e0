"""The artist fader's actions: book an artist, collect money."""

from companion.core.errors import Ambiguous, Breach, Unreadable
from companion.core.moves import Move
from companion.core.table import Owed
from companion.core.text.english import counted, listed
from companion.fest import money, sums, turn
from companion.fest.benefits import Chain, settling
from companion.fest.constructions import others_collect_ticket_price
from companion.fest.requirements import unmet
from companion.fest.state import Board, Play, Player, need_setup, printed, volume
from companion.fest.sums import at

ANY_SLOT, NO_NEEDS = "book:any-slot", "book:no-needs"


def book(play: Play) -> None:
    """The order is: pay, place, knob, hype."""
    move, player = play.move, play.state.players[play.seat]
    genre, owed = move["genre"], None
    if move["free"]:
        need_setup(play)
        owed = _free_booking(play, player)
    else:
        turn.begin(play, "artist")
        before = volume(play.table, genre)
        money.pay(
            play, sums.artist_price(move["cost"], before), "this artist", f"{move['cost']} × {genre}'s volume {before}"
        )
    board = _place(play, player, owed.kind if owed else "book")
    knob = play.box.need("knob")
    turns = sums.knob_turns(board.stars, move["slot"])
    line = play.state.knobs[genre]
    play.state.knobs[genre] = max(line, min(line + turns, len(knob) - 1))
    play.note(f"{genre} knob +{play.state.knobs[genre] - line} → volume {at(knob, line + turns)}")
    if faces := move["hype"]:
        multiplier = play.box.need("lineups", str(board.stars), "hype")[move["slot"] - 1]
        with settling(play, owed):
            Chain(play).hype(sums.artist_hype(faces, multiplier), f" ({faces} × {multiplier})")
    play.note("refill the artist market if 3 or fewer are left", "tip")


def _free_booking(play: Play, player: Player) -> Owed | None:
    """Spends a plain booking if that is legal, else the oldest kind that is."""
    using = play.move["using"]
    owed = [each for each in play.state.owed_by(play.seat, using) if each.kind.startswith("book")]
    if not owed:
        play.breach(
            "free-action", f"{play.name} is owed no free {using or 'artist'}.", "Leave out free and give its cost"
        )
        return None
    owed.sort(key=lambda each: each.kind != "book")
    chosen = next((each for each in owed if not _hindrances(play, player, each.kind)), owed[0])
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
    move, slot, found = play.move, play.move["slot"], []
    if not fitting_boards(player, move, kind):
        found.append(_no_room(player, move, kind))
    if kind != ANY_SLOT and slot == sums.LOCKED_SLOT and not player.slots:
        found.append(
            Breach(
                "lineup",
                f"Slot {slot} is locked until {player.name} reaches the lock on the amenities track.",
                "Use a lower slot",
            )
        )
    if kind != ANY_SLOT and move["time"] not in (None, sums.time_of_day(slot)):
        gap = f"This artist plays by {move['time']}, and slot {slot} is a {sums.time_of_day(slot)} slot."
        found.append(Breach("lineup", gap, "Use slot 1 or 2 by day, and 3 or 4 by night"))
    if kind != NO_NEEDS and (gaps := unmet(play.box, player, move["needs"])):
        found.append(Breach("requirements", f"This artist needs {listed(gaps)}.", "Book another artist"))
    return found


def _no_room(player: Player, move: Move, kind: str) -> Breach:
    named = [board for number, board in enumerate(player.boards, 1) if move["board"] in (None, number)]
    if not named:
        return Breach(
            "lineup",
            f"{player.name} has {counted(len(player.boards), 'lineup board')}, and no board {move['board'] or 1}.",
            "Name another board",
        )
    if kind != ANY_SLOT and all(board.stars != move["stars"] for board in named):
        sizes = listed(sorted({f"{board.stars}-star" for board in named}))
        where = f"board {move['board']} is" if move["board"] else f"{player.name} has only"
        return Breach(
            "lineup",
            f"This artist plays a {move['stars']}-star stage, and {where} {sizes}.",
            "Build such a stage first",
        )
    return Breach("lineup", f"Slot {move['slot']} is taken there.", "Use an empty slot")


def _place(play: Play, player: Player, kind: str) -> Board:
    move, slot = play.move, play.move["slot"]
    play.receipt.breaches += _hindrances(play, player, kind)
    numbers = fitting_boards(player, move, kind)
    if len(numbers) > 1 and (move.forced or not play.receipt.breaches):
        choices = [(f"board {n} ({'★' * player.boards[n - 1].stars})", str(move.but(board=n))) for n in numbers]
        raise Ambiguous(
            f"Which of {player.name}'s lineup boards?", choices, f"Add {listed((f'board={n}' for n in numbers), 'or')}."
        )
    if not player.boards:
        raise Unreadable(f"{player.name} has no lineup board. Correct that first, with: set boards {move['stars']}")
    nearest = sorted(
        range(len(player.boards)),
        key=lambda n: (
            n + 1 != move["board"],
            slot in player.boards[n].artists,
            player.boards[n].stars != move["stars"],
        ),
    )
    number = numbers[0] if numbers else nearest[0] + 1
    board = player.boards[number - 1]
    board.artists[slot] = move["genre"]
    play.infer(board=number)
    play.note(f"{move['name'] or move['genre']} → board {number} ({'★' * board.stars}), slot {slot}")
    return board


def collect(play: Play) -> None:
    turn.begin(play, "artist")
    player = play.state.players[play.seat]
    attendance, ticket = printed(play.box, player, "attendance"), printed(play.box, player, "ticket")
    money.earn(play, player, sums.collected(attendance, ticket), sums.collect_working(attendance, ticket))
    others_collect_ticket_price(play)
    play.chore("refill the artist market")
