"""Fest Season's part of a plan: whose turn it is taken to be, and what it does to the player's own score."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.core.errors import Missing
from companion.core.plans import ScoreChange, Sums
from companion.core.receipts import Receipt
from companion.core.replay import attempt
from companion.core.text.english import capital, counted, listed, printed_name
from companion.fest import ledger, moves, objectives, rulebook, turn
from companion.fest.forms.field_options import open_slots, ready
from companion.fest.projects import completed_in
from companion.fest.rulebook import genre_name, say_step
from companion.fest.scorepad import sheet_of
from companion.fest.scoring import CATEGORIES, Column, Sheet, tally
from companion.fest.state import Play, Player, Table, fader_length, volume_if_known, waiting_refresh

__all__ = ["CURRENCY", "POINTS", "give_turn", "glance", "outlook", "score_change"]

CURRENCY, POINTS = "money", "VP"


def give_turn(play: Play) -> list[str]:
    state, assumptions = play.state, []
    if state.phase == "over" or state.undealt:
        return []
    under_way = play.table.name(state.turn)
    turn.close_other_turn(play)
    if play.receipt.outcome == turn.REFRESH:
        assumptions.append(f"Worked out after the refresh that {under_way}'s turn brings")
    if state.turn is None:
        return assumptions
    top = play.box.get("master")
    if top is not None and state.master >= top and play.seat < state.turn:
        assumptions.append(f"{play.name} has no turn left in this game")
    state.turn, state.last = play.seat, None
    return assumptions


def score_change(before: Table, after: Table, seat: int) -> ScoreChange:
    """What is the same on both sides is left out, so that only the printed values of what changes are needed."""
    sheets = sheet_of(before), sheet_of(after)
    _leave_out_what_stays(*sheets, seat)
    old, new = (tally(sheet, after.box)[seat] for sheet in sheets)
    unknown = {*old.unknown, *new.unknown}
    changes = {each: new.categories[each] - old.categories[each] for each in CATEGORIES if each not in unknown}
    return ScoreChange({each: vp for each, vp in changes.items() if vp}, [*old.lacking, *new.lacking])


def _leave_out_what_stays(before: Sheet, after: Sheet, seat: int) -> None:
    old, new = before.columns[seat], after.columns[seat]
    changed = {genre for genre, _ in Counter(new.slots) - Counter(old.slots) | Counter(old.slots) - Counter(new.slots)}
    changed |= {genre for genre, line in after.volumes.items() if line != before.volumes[genre]}
    if changed and after.clash == "any":  # one genre's artist can take another's place
        changed = set(after.volumes)
    before.columns[seat], after.columns[seat] = _only_changes(old, new, changed), _only_changes(new, old, changed)


def _only_changes(column: Column, other: Column, genres: set[str]) -> Column:
    return replace(
        column,
        slots=[artist for artist in column.slots if artist[0] in genres],
        steps=None if column.steps == other.steps else column.steps,
        projects=None if column.projects == other.projects else column.projects,
        boards=list((Counter(column.boards or ()) - Counter(other.boards or ())).elements()),
    )


def outlook(after: Table, receipts: Sequence[Receipt]) -> list[str]:
    state, lines = after.state, []
    moves = [receipt.move for receipt in receipts if receipt.move]
    is_unmet = any(breach.rule == "requirements" for receipt in receipts for breach in receipt.breaches)
    if any(move.values.get("needs") for move in moves) and not is_unmet:
        lines.append("Its requirements are met")
    if not any(move.verb.action for move in moves):
        return lines
    lines.append(_say_refresh(after, receipts))
    top = after.box.get("master")
    master = state.master + 1 if waiting_refresh(after) else state.master
    is_last_seats = state.acted and state.turn == len(state.players) - 1
    if state.phase == "over" or (is_last_seats and top is not None and master >= top):
        lines.append("It is the game's last turn")
    return lines


def _say_refresh(after: Table, receipts: Sequence[Receipt]) -> str:
    state, top = after.state, after.box.get("master")
    if waiting_refresh(after):
        triggers_end = state.master + 1 == top
    elif any(receipt.outcome == turn.REFRESH for receipt in receipts):
        triggers_end = any(map(turn.has_raised_master, receipts)) and state.master == top
    else:
        return "No refresh"
    return "Brings a refresh, which triggers the end of the game" if triggers_end else "Brings a refresh"


_NOT_KNOWN = "not known yet"


def glance(table: Table, seat: int) -> list[Sums]:
    """`table` is one on which it is the player's turn."""
    player = table.state.players[seat]
    headings = [
        _artists(table, player),
        _projects(table, player),
        _income(table, player),
        _lowest_track(table, player),
        _objectives(table, seat),
    ]
    return [heading for heading in headings if heading.items]


def _artists(table: Table, player: Player) -> Sums:
    """The fader's benefit comes before the price."""
    in_hand, player = player.money, ready(table, moves.BOOK(player.name))
    purse = f"{in_hand} money" + (f" and the fader's {player.money - in_hand}" if player.money != in_hand else "")
    items = []
    for genre in table.setup.genres:
        volume = volume_if_known(table, genre)
        items.append(f"{genre_name(genre)} {rulebook.dearest_artist(player.money, volume) if volume else '?'}")
    if not open_slots(player):
        items.append("but no free slot")
    return Sums("Dearest artist", tuple(items), f"The highest printed cost within {purse}")


def _projects(table: Table, player: Player) -> Sums:
    items = [
        f"{printed_name(category)} +{rulebook.project_price(0, 0, completed_in(player, category))}"
        for category in moves.CATEGORY.known(table)
        if completed_in(player, category)
    ]
    items.append("any other +0" if items else "every category +0")
    return Sums("Project prices", tuple(items), "On top of the card's cost and its market position")


def _income(table: Table, player: Player) -> Sums:
    collecting = attempt(table, moves.COLLECT(player.name))
    items = [f"Collect {_NOT_KNOWN if collecting.error else f'+{ledger.earned(collecting, player.name)}'}"]
    if player.name in collecting.lost:
        items[0] += f" (it stops at {rulebook.MONEY_CAP})"
    for fader in rulebook.FADERS:
        try:
            pays = f"+{turn.income(table.box, player, fader)}"
        except Missing:
            pays = _NOT_KNOWN
        length = fader_length(table, fader)
        when = f" in {counted(max(1, length - table.state.faders[fader]), 'move')}" if length else ""
        items.append(f"{fader} refresh {pays}{when}")
    return Sums("Income", tuple(items))


def _lowest_track(table: Table, player: Player) -> Sums:
    """By VP where the box knows all three, and otherwise by steps."""
    steps = {label: getattr(player, track) for track, label in rulebook.TRACKS.items()}
    vp = {label: table.box.known(("tracks", track, "vp")).at(steps[label]) for track, label in rulebook.TRACKS.items()}
    is_known = None not in vp.values()
    figures = vp if is_known else steps
    least = min(figures.values())
    lowest = [label for label, figure in figures.items() if figure == least]
    ahead = min((label for label in figures if label not in lowest), key=figures.__getitem__, default=None)
    items = [f"{capital(listed(lowest))}: {f'{least} VP' if is_known else say_step(least)}"]
    if ahead is None:
        items.append("all three are level")
    elif is_known:
        items.append(f"holds back {figures[ahead] - least} VP, since {ahead} would score {figures[ahead]}")
    else:
        items.append(f"{counted(figures[ahead] - least, 'step')} behind {ahead}")
    return Sums("Lowest track", tuple(items))


def _objectives(table: Table, seat: int) -> Sums:
    items = []
    for name, card in table.state.objectives.items():
        if objectives.is_measured(table, card) and objectives.is_open_to(card, seat):
            has = objectives.progress(table, card, seat)
            items.append(f"{printed_name(name)}: {_NOT_KNOWN if has is None else f'has {has}'}")
    return Sums("Objectives", tuple(items))
