"""The artist fader's actions (book an artist, collect money), and the rules of the lineup boards."""

from companion.core.errors import Ambiguous, Breach, Unreadable
from companion.core.moves import Move
from companion.core.receipts import FigureChange
from companion.core.table import Owed
from companion.core.text.english import capital, counted, listed
from companion.fest import ledger, rulebook, turn
from companion.fest.benefits import ANY_SLOT, NO_NEEDS, Chain, refuse_free_action, say_free_action, settling
from companion.fest.box import KNOB
from companion.fest.refresh import has_raised_master, refill_market
from companion.fest.requirements import unmet_requirements
from companion.fest.rulebook import LOCKED_SLOT, SLOTS, genre_name, say_tile, time_of_day
from companion.fest.setup import need_setup
from companion.fest.state import Play, Player, Table, fader_state, is_master_at_top, track_value


def book(play: Play) -> None:
    """Pay for an artist, place them on a lineup board, turn up their genre's volume, and move the hype token."""
    move, player = play.move, play.state.players[play.seat]
    genre, slot, faces = move["genre"], move["slot"], move["hype"]
    play.headline(f"{play.name} booked {say_tile(f'{genre_name(genre)} artist', move['name'], is_free=move['free'])}")
    play.receipt.proposal = f"Book this {genre_name(genre)} artist"
    need_setup(play)
    owed, working, hype = None, [], 0
    if move["free"]:
        owed = _spend_free_booking(play, player)
    else:
        turn.begin(play)
        cost, volume = move["cost"], play.box.need_value(KNOB, play.state.knobs[genre])
        price = rulebook.artist_price(cost, volume)
        ledger.pay(play, price, "this artist", f"{cost} × {genre_name(genre)}'s volume {volume}", why="artist")
        working.append(f"cost {cost} × volume {volume}")
    number = _place(play, player, owed.kind if owed else "book")
    stars = player.boards[number - 1].stars
    is_only = [board.stars for board in player.boards].count(stars) == 1
    play.place(f"lineups.{number}.{slot}{f'.{stars}' if is_only else ''}", genre_name(genre))
    is_headliner = (stars, slot) == (3, LOCKED_SLOT)
    _turn_knob(play, genre, 2 if is_headliner else 1)
    if faces:
        multiplier = play.box.need_value(("lineups", str(stars), "hype"), slot)
        hype = rulebook.artist_hype(faces, multiplier)
        working.append(f"hype {faces} × {multiplier}")
    if working:
        play.note(" · ".join(working))
    if hype:
        with settling(play, owed):
            Chain(play).hype(hype, "artist")


def collect(play: Play) -> None:
    """Pay the player their attendance plus ticket price, and the others their ticket price."""
    play.headline(f"{play.name} collected money")
    turn.begin(play)
    player = play.state.players[play.seat]
    attendance, ticket = track_value(play.box, player, "attendance"), track_value(play.box, player, "ticket")
    play.note(capital(rulebook.collect_working(attendance, ticket)))
    ledger.earn(play, player, rulebook.collected(attendance, ticket), "collected")
    play.explain("collect")
    ledger.pay_others_ticket_price(play)
    refill_market(play)


def _turn_knob(play: Play, genre: str, lines: int) -> None:
    """Turn a genre's volume knob up by `lines`, stopping at its top, and record the volume change on the receipt."""
    before = play.state.knobs[genre]
    after = play.box.reach(KNOB, before + lines)
    if after > before:
        play.state.knobs[genre] = after
        was, now = play.box.need_value(KNOB, before), play.box.need_value(KNOB, after)
        figure = f"{genre_name(genre)} volume"
        ledger.record(play, FigureChange(None, figure, was, now, key=f"knobs.{genre}", moved=after - before))
        play.explain("volume")
    else:
        play.note(f"The {genre_name(genre)} knob is at its top already")


def _spend_free_booking(play: Play, player: Player) -> Owed | None:
    """Use up and return one of the player's free bookings. If they have none, record a breach and return None.

    An ordinary one is used first. Raises `Ambiguous` if only special ones allow this artist, and several kinds do.
    """
    using = play.move["using"]
    owed = [each for each in play.state.owed_by(play.seat, using) if each.family == "book"]
    if not owed:
        refuse_free_action(play, using or "book")
        return None
    owed.sort(key=lambda each: each.kind != "book")
    legal = [each for each in owed if not _breaches(play, player, each.kind)]
    chosen, kinds = (legal or owed)[0], list(dict.fromkeys(each.kind for each in legal))
    if chosen.kind != "book":
        if play.is_new and len(kinds) > 1:
            choices = [(capital(say_free_action(kind)), str(play.move.but(using=kind))) for kind in kinds]
            spellings = listed([f"using={kind}" for kind in kinds], "or")
            raise Ambiguous(f"Which free booking does {player.name} use?", choices, f"Add {spellings}.")
        play.infer(using=chosen.kind)
    play.state.settle(chosen, 1)
    return chosen


def open_slots(player: Player, *, any_slot: bool = False) -> list[tuple[int, int]]:
    """Return (board number, slot) for each of the player's empty time slots. `any_slot` includes locked slots."""
    slots = [slot for slot in SLOTS if any_slot or not player.is_locked(slot)]
    boards = enumerate(player.boards, 1)
    return [(number, slot) for number, board in boards for slot in slots if slot not in board.artists]


def _fitting_boards(player: Player, move: Move, kind: str) -> list[int]:
    """Return the numbers of the lineup boards that match the artist's stars and have the chosen slot empty."""
    return [
        number
        for number, slot in open_slots(player, any_slot=True)
        if slot == move["slot"]
        and move["board"] in (None, number)
        and (kind == ANY_SLOT or player.boards[number - 1].stars == move["stars"])
    ]


def _breaches(play: Play, player: Player, kind: str) -> list[Breach]:
    """Return the rules that this booking would break. `kind` is "book", or a free booking that waives a rule."""
    found = slot_breaches(player, play.move, kind)
    if kind != NO_NEEDS and (gaps := unmet_requirements(play.box, player, play.move["needs"])):
        found.append(Breach("requirements", f"This artist needs {listed(gaps)}.", "Book another artist"))
    return found


def slot_breaches(player: Player, move: Move, kind: str) -> list[Breach]:
    """Return the rules broken by putting the artist in the chosen slot. A `kind` of `ANY_SLOT` waives some."""
    slot = move["slot"]
    found = [] if _fitting_boards(player, move, kind) else [_no_room(player, move, kind)]
    if kind != ANY_SLOT and player.is_locked(slot):
        gap = f"Slot {slot} is locked until {player.name} reaches the lock on the amenities track."
        found.append(Breach("lineup", gap, "Use a lower slot"))
    if kind != ANY_SLOT and move["time"] not in (None, time_of_day(slot)):
        gap = f"This artist plays by {move['time']}, and slot {slot} is a {time_of_day(slot)} slot."
        found.append(Breach("lineup", gap, "Use slot 1 or 2 by day, and 3 or 4 by night"))
    return found


def _no_room(player: Player, move: Move, kind: str) -> Breach:
    """Explain why none of the player's lineup boards can take the artist."""
    sizes = {board.stars for number, board in enumerate(player.boards, 1) if move["board"] in (None, number)}
    if not sizes:
        gap = f"{player.name} has {counted(len(player.boards), 'lineup board')}, and no board {move['board'] or 1}."
        return Breach("lineup", gap, "Use another board")
    if kind == ANY_SLOT or move["stars"] in sizes:
        return Breach("lineup", f"Slot {move['slot']} is taken there.", "Use an empty slot")
    built = listed(f"{stars}-star" for stars in sorted(sizes))
    if move["board"]:
        gap = f"This artist plays a {move['stars']}-star stage, and board {move['board']} is {built}."
    else:
        gap = f"This artist plays a {move['stars']}-star stage, and {player.name} has only {built} stages."
    return Breach("lineup", gap, "Build such a stage first")


def _place(play: Play, player: Player, kind: str) -> int:
    """Put the artist on a lineup board and return its number. If none fits, record a breach and use the closest."""
    move, slot = play.move, play.move["slot"]
    play.receipt.breaches += _breaches(play, player, kind)
    boards, fitting = dict(enumerate(player.boards, 1)), _fitting_boards(player, move, kind)
    if len(fitting) > 1 and (move.forced or not play.receipt.breaches):
        choices = [(f"board {each} ({'★' * boards[each].stars})", str(move.but(board=each))) for each in fitting]
        spellings = listed([f"board={each}" for each in fitting], "or")
        raise Ambiguous(f"Which of {player.name}'s lineup boards?", choices, f"Add {spellings}.")
    if not boards:
        lack = f"{player.name} has no lineup board. Correct that first."
        raise Unreadable(lack, notation=f"Write set boards {move['stars']}.")

    def misfit(number: int) -> tuple[bool, bool, bool]:
        return number != move["board"], slot in boards[number].artists, boards[number].stars != move["stars"]

    number = fitting[0] if fitting else min(boards, key=misfit)
    boards[number].artists.pop(slot, None)  # only a forced booking finds its slot taken
    if others := clashing_genres(play.table, player, move["genre"], slot):
        genres = listed(dict.fromkeys(map(genre_name, others)))
        play.note(f"{player.name} has {genres} in time slot {slot} already, and only one of them will score", "warn")
    boards[number].artists[slot] = move["genre"]
    play.infer(board=number)
    return number


def clashing_genres(table: Table, player: Player, genre: str, slot: int) -> list[str]:
    """Return the genres of the player's artists that a new artist in this time slot would clash with."""
    return [other for other, at in player.artists if at == slot and (table.house["clash"] == "any" or other == genre)]


def warn_of_empty_stages(play: Play) -> None:
    """After an action, warn the player if an empty stage is about to cost them VP.

    If the action raised the master fader, also warn everyone else who still has a turn to play.
    """
    if not play.move.verb.action or play.move.verb.name == "fader":
        return
    table, state, seats = play.table, play.state, [play.seat]
    if state.phase != "over" and has_raised_master(play.receipt):
        is_last_round = is_master_at_top(table)
        seats += [seat for seat in table.seats if seat > play.seat or (seat < play.seat and not is_last_round)]
    names = []
    for player in (state.players[seat] for seat in seats if risks_empty_stage(table, seat)):
        vp = _empty_stages_vp(table, player)
        names.append(player.name if vp is None else f"{player.name} (−{-vp} VP)")
    if names:
        when = "" if state.phase == "over" else " when the game ends"
        play.note(f"An empty stage loses points{when}: {listed(names)}", "warn")


def risks_empty_stage(table: Table, seat: int) -> bool:
    """Return whether a player has empty stages that cost VP, and the game may end before they can be filled."""
    state, top = table.state, table.box.get("master")
    empty = [board for board in state.players[seat].boards if not board.artists]
    vp = _empty_stages_vp(table, state.players[seat])
    if vp is not None and vp >= 0:
        return False
    if state.phase == "over" or (top is not None and state.master >= max(1, top - 1)):
        return True
    now = fader_state(table)
    return now is not None and now.turns_of(seat).min <= len(empty)


def _empty_stages_vp(table: Table, player: Player) -> int | None:
    vp = [table.box.known(("lineups", str(board.stars), "vp")).at(0) for board in player.boards if not board.artists]
    return None if None in vp else sum(vp)
