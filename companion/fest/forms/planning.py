"""Fest Season's part of a plan: whose turn it is taken to be, and what it does to the player's own score."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.core.plans import ScoreChange
from companion.core.receipts import Receipt
from companion.fest import turn
from companion.fest.forms.glance import glance
from companion.fest.pad import sheet_of
from companion.fest.scoring import CATEGORIES, Column, Sheet, tally
from companion.fest.state import Play, Table, waiting_refresh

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
