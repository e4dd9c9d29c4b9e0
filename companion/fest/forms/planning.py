"""Fest Season's support for what-if plans: their effects, and the prices and incomes that help to make one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.core.errors import Missing
from companion.core.plans import FigureList, ScoreChange
from companion.core.receipts import Receipt
from companion.core.replay import attempt
from companion.core.text.english import capital, counted, listed, printed_name
from companion.fest import ledger, moves, objectives, turn
from companion.fest.artists import open_slots
from companion.fest.forms.field_options import player_after_fader
from companion.fest.projects import price_for
from companion.fest.refresh import REFRESH, has_raised_master, income, waiting_refresh
from companion.fest.rulebook import FADERS, MONEY_CAP, TRACKS, genre_name, say_step
from companion.fest.scorepad import sheet_of
from companion.fest.scoring import CATEGORIES, SheetColumn, all_lacking, tally
from companion.fest.state import Play, Player, Table, fader_length, is_master_at_top, volume_if_known

CURRENCY, POINTS = "money", "VP"
_NOT_KNOWN = "not known yet"


def give_turn(play: Play) -> list[str]:
    """Skip ahead to the planning player's turn, and return notes on what that assumes, such as a refresh first."""
    state, assumptions = play.state, []
    if state.phase == "over" or state.undealt:
        return []
    under_way = play.table.name(state.turn)
    turn.close_other_turn(play)
    if play.receipt.outcome == REFRESH:
        assumptions.append(f"Worked out after the refresh that {under_way}'s turn brings")
    if state.turn is None:
        return assumptions
    if is_master_at_top(play.table) and play.seat < state.turn:
        assumptions.append(f"{play.name} has no turn left in this game")
    state.turn, state.last = play.seat, None
    return assumptions


def score_change(before: Table, after: Table, seat: int) -> ScoreChange:
    """Return the change in a player's score. Only what differs is scored, so that fewer printed values are needed."""
    old_sheet, new_sheet = sheet_of(before), sheet_of(after)
    old, new = old_sheet.columns[seat], new_sheet.columns[seat]
    genres = {genre for genre, _ in Counter(new.slots) - Counter(old.slots) | Counter(old.slots) - Counter(new.slots)}
    genres |= {genre for genre, line in new_sheet.volumes.items() if line != old_sheet.volumes[genre]}
    if genres and new_sheet.clash == "any":  # one genre's artist can take another's place
        genres = set(new_sheet.volumes)
    old_sheet.columns[seat], new_sheet.columns[seat] = _difference(old, new, genres), _difference(new, old, genres)
    was, now = tally(old_sheet)[seat], tally(new_sheet)[seat]
    known = [each for each in CATEGORIES if each not in was.lacking | now.lacking]
    changes = {each: vp for each in known if (vp := now.categories[each] - was.categories[each])}
    return ScoreChange(changes, all_lacking([was, now]))


def _difference(column: SheetColumn, other: SheetColumn, genres: set[str]) -> SheetColumn:
    """Return `column` without the tracks, projects and stages it shares with `other`, and only `genres`' artists."""
    return replace(
        column,
        slots=[artist for artist in column.slots if artist[0] in genres],
        steps=None if column.steps == other.steps else column.steps,
        projects=None if column.projects == other.projects else column.projects,
        boards=list((Counter(column.boards or ()) - Counter(other.boards or ())).elements()),
    )


def outlook(after: Table, receipts: Sequence[Receipt]) -> list[str]:
    """Say whether the planned moves meet their requirements, bring a refresh, or end the game."""
    state, top, lines = after.state, after.box.get("master"), []
    planned = [receipt.move for receipt in receipts if receipt.move]
    is_unmet = any(breach.rule == "requirements" for receipt in receipts for breach in receipt.breaches)
    if any(move.values.get("needs") for move in planned) and not is_unmet:
        lines.append("Its requirements are met")
    if not any(move.verb.action for move in planned):
        return lines
    is_waiting = bool(waiting_refresh(after))
    master = state.master + 1 if is_waiting else state.master
    if not is_waiting and all(receipt.outcome != REFRESH for receipt in receipts):
        lines.append("No fader reaches its top")
    elif master == top and (is_waiting or any(map(has_raised_master, receipts))):
        lines.append("The fader reaches its top, which triggers the end of the game")
    else:
        lines.append("The fader reaches its top, so all get income")
    is_last_seat = state.acted and state.turn == len(state.players) - 1
    if state.phase == "over" or (is_last_seat and top is not None and master >= top):
        lines.append("It is the game's last turn")
    return lines


def glance(table: Table, seat: int) -> list[FigureList]:
    """Return a player's planning aids: affordable artists, surcharges, income and so on. They show no other score."""
    player = table.state.players[seat]
    headings = [
        _affordable_artists(table, player),
        FigureList(
            "Extra cost of a project", _surcharges(table, player), "For a category that you have completed before"
        ),
        FigureList("Income", tuple(_incomes(table, player))),
        FigureList("Lowest track", _lowest_track(table, player), "Only the lowest of your three tracks scores"),
        FigureList("Objectives", tuple(_progress(table, seat))),
    ]
    return [heading for heading in headings if heading.items]


def _affordable_artists(table: Table, player: Player) -> FigureList:
    booking, items = player_after_fader(table, moves.BOOK(player.name)), []
    for genre in table.setup.genres:
        volume = volume_if_known(table, genre)
        items.append(f"{genre_name(genre)} up to {booking.money // volume if volume else '?'}")
    if not open_slots(booking):
        items.append("but no time slot is free")
    note = f"By the cost on the tile, with {player.money} money"
    if booking.money != player.money:
        note = f"By the cost on the tile, with {player.money} money and {booking.money - player.money} from the fader"
    return FigureList("Artists that you can afford", tuple(items), note)


def _surcharges(table: Table, player: Player) -> tuple[str, ...]:
    items = [
        f"{printed_name(name)} {extra}" for name in moves.CATEGORY.known(table) if (extra := price_for(player, name))
    ]
    return *items, "any other 0" if items else "0 for every category"


def _incomes(table: Table, player: Player) -> Iterator[str]:
    collecting = attempt(table, moves.COLLECT(player.name))
    pays = _NOT_KNOWN if collecting.error else str(ledger.earned(collecting, player.name))
    yield (
        f"Collect money: {pays} (money stops at {MONEY_CAP})"
        if player.name in collecting.lost
        else f"Collect money: {pays}"
    )
    for fader in FADERS:
        try:
            pays = str(income(table.box, player, fader))
        except Missing:
            pays = _NOT_KNOWN
        if length := fader_length(table, fader):
            yield f"{capital(fader)} refresh: you get {pays}, in {counted(max(1, length - table.state.faders[fader]), 'move')}"
        else:
            yield f"{capital(fader)} refresh: you get {pays}"


def _lowest_track(table: Table, player: Player) -> tuple[str, str]:
    """Return two texts: the player's lowest track, and how far it trails the next (in VP if known, else in steps)."""
    steps = {label: player.steps[track] for track, label in TRACKS.items()}
    vp = {label: table.box.known(("tracks", track, "vp")).at(steps[label]) for track, label in TRACKS.items()}
    is_in_vp = None not in vp.values()
    figures = vp if is_in_vp else steps
    least = min(figures.values())
    lowest = [label for label, figure in figures.items() if figure == least]
    ahead = min((label for label in figures if label not in lowest), key=figures.__getitem__, default=None)
    heading = f"{capital(listed(lowest))}: {f'{least} VP' if is_in_vp else say_step(least)}"
    if ahead is None:
        return heading, "all three are equal"
    if is_in_vp:
        return heading, f"{figures[ahead] - least} VP behind {ahead}, which shows {figures[ahead]}"
    return heading, f"{counted(figures[ahead] - least, 'step')} behind {ahead}"


def _progress(table: Table, seat: int) -> Iterator[str]:
    for name, card in table.state.objectives.items():
        if objectives.is_measured(table, card) and card.is_open_to(seat):
            has = objectives.progress(table, card, seat)
            yield f"{printed_name(name)}: {_NOT_KNOWN}" if has is None else f"{printed_name(name)}: has {has}"
