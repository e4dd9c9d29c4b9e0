"""What keeps a game from having a result, and `finish`, by which the table accepts that."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.core.errors import CompanionError, Missing, Unreadable
from companion.core.game import AnyGame
from companion.core.text.english import listed, printed_name
from companion.fest import objectives, rulebook
from companion.fest.scorepad import LINEUP, pad_conflicts, row_name
from companion.fest.scoring import CATEGORIES
from companion.fest.state import Play, Table

_MOST_NAMED = 5


class Blank(NamedTuple):
    """A figure that nobody has given."""

    seat: int
    row: str
    """A row of the scorepad, or the name of an end objective."""
    is_count: bool = False


class Gaps(NamedTuple):
    blanks: list[Blank]
    conflicts: list[str]
    """A sentence for each figure that cannot be true."""
    undeclared: int
    """How many of a whole game's objectives it has not been told of."""


def blanks(table: Table) -> list[Blank]:
    """List the empty cells by seat. A whole game's books fill every cell but the counts that they do not keep."""
    state, found = table.state, []
    end_cards = {name: objectives.counts(table, card) for name, card in state.objectives.items() if card.type == "end"}
    for seat in table.seats:
        if table.setup.depth != "full":
            genres = [] if (seat, "lineup") in state.pad else [LINEUP + genre for genre in table.setup.genres]
            found += [Blank(seat, row) for row in (*genres, *CATEGORIES[1:]) if (seat, row) not in state.pad]
        found += [Blank(seat, name, is_count=True) for name, counts in end_cards.items() if seat not in counts]
    return found


def gaps(table: Table) -> Gaps:
    """Return what is missing or impossible, but for what the table has forced or has accepted with `finish`."""
    state = table.state
    accepted = state.forced | state.accepted if state.finished else state.forced
    has_objectives_on_pad = all((seat, "objectives") in state.pad for seat in table.seats)
    needs_cards = table.setup.depth == "full" and not (state.finished or has_objectives_on_pad)
    return Gaps(
        [blank for blank in blanks(table) if blank not in accepted],
        [conflict for conflict in pad_conflicts(table) if conflict not in accepted],
        max(0, rulebook.OBJECTIVES - len(state.objectives)) if needs_cards else 0,
    )


def why_no_result(table: Table) -> CompanionError | None:
    """Return the error that names the game's gaps, or None if it has none."""
    found = gaps(table)
    if found.conflicts:
        advice = "Correct that with `score`, or enter `! finish` if the table says that it stands."
        return Unreadable(" ".join(found.conflicts), notation=advice)
    if not (sentences := _say_missing(table, found)):
        return None
    missing = Missing(" ".join(sentences), "scores")
    missing.notation = "Enter it with `score`, `count` or `objective`, or enter `finish` to count it as 0."
    return missing


def say_blanks(table: Table, found: Sequence[Blank]) -> list[str]:
    """Return a sentence for each player who has empty cells."""
    sentences = []
    for seat in dict.fromkeys(blank.seat for blank in found):
        labels = [_label(blank) for blank in found if blank.seat == seat]
        if len(labels) > _MOST_NAMED:
            labels[_MOST_NAMED - 1 :] = [f"{len(labels) - _MOST_NAMED + 1} more rows"]
        if _has_empty_column(table, seat):
            sentences.append(f"{table.name(seat)} has no scores at all.")
        else:
            sentences.append(f"{table.name(seat)} has no figure for {listed(labels)}.")
    return sentences


def say_undeclared(table: Table) -> str:
    return f"A game has {rulebook.OBJECTIVES} objectives, and this one has been told of {len(table.state.objectives)}."


def _say_missing(table: Table, found: Gaps) -> list[str]:
    sentences = say_blanks(table, found.blanks)
    return [say_undeclared(table), *sentences] if found.undeclared else sentences


def _label(blank: Blank) -> str:
    return f"objective {printed_name(blank.row)}" if blank.is_count else row_name(blank.row)


def _has_empty_column(table: Table, seat: int) -> bool:
    return table.setup.depth != "full" and all(written != seat for written, _ in table.state.pad)


def finish(play: Play) -> None:
    """End the scoring. The figures that are missing now count as 0; one that goes missing later does not."""
    state, table = play.state, play.table
    if state.phase != "over" and table.setup.depth == "full":
        play.breach("end", "The master fader has not ended the game yet.", "Play on")
    if play.is_new:
        _question_gaps(play, gaps(table))
    state.phase, state.turn, state.finished = "over", None, True
    state.moved, state.acted, state.turn_open = None, False, False
    state.accepted = frozenset([*blanks(table), *pad_conflicts(table)])
    play.receipt.ends_game = True
    play.headline("Finished the scoring")


def _question_gaps(play: Play, found: Gaps) -> None:
    for conflict in found.conflicts:
        play.breach("scoring", conflict, "Correct the scorepad first")
    if sentences := _say_missing(play.table, found):
        play.add_surprises([" ".join([*sentences, "What is missing counts as 0."])])


def is_being_scored(game: AnyGame) -> bool:
    """Return whether the final scoring has begun and its winner is yet to be revealed."""
    state = game.table.state
    if state.finished and game.result:
        return False
    return state.phase == "over" or game.setup.depth == "scorepad" or bool(state.pad)
