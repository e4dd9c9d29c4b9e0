"""Describes a game's result in words, and checks a stored result against the moves."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from companion.core.result import Result
from companion.core.text.english import listed
from companion.games import GAMES, type_of
from companion.store.game_record import Record

if TYPE_CHECKING:
    from companion.core.game import AnyGame

_MOST_LISTED = 5


def winners(result: Result | None) -> tuple[str, ...]:
    """Return the names of the players who won. A shared victory counts for each of them, and a tie for nobody."""
    if result is None or result.decided_by == "tie":
        return ()
    return result.winners


def outcome(result: Result | None) -> str:
    """Return a game's outcome in a few words, such as "Simone won"."""
    if result is None:
        return "unfinished"
    names = listed(result.winners)
    if not winners(result):
        return f"{names} tied"
    if len(result.winners) > 1:
        return f"{names} shared the win"
    return f"{names} won"


def names_with_totals(result: Result) -> tuple[str, ...]:
    """Return each player with their total, best first, such as "Simone 48". A total that nobody gave is "?"."""
    if result.decided_by == "unknown" and all(each.total is None for each in result.standings):
        return tuple(each.name for each in result.standings)
    return tuple(f"{each.name} {'?' if each.total is None else each.total}" for each in result.standings)


def with_totals(result: Result) -> str:
    """Return the outcome with everyone's totals, such as "Simone won (Simone 48, Janis 36)"."""
    totals = ", ".join(names_with_totals(result))
    return f"{outcome(result)} ({totals})" if totals else outcome(result)


def differ(one: Result | None, other: Result | None) -> bool:
    """Return whether two results contradict each other. An unknown total equals 0, as earlier releases stored it."""
    if one is None or other is None:
        return one != other
    mine, theirs = ({each.name: each for each in result.standings} for result in (one, other))
    if (one.winners, one.decided_by, mine.keys()) != (other.winners, other.decided_by, theirs.keys()):
        return True
    has_every_figure = all(mine[name].categories.keys() == theirs[name].categories.keys() for name in mine)
    for name, standing in mine.items():
        _, place, total, categories = theirs[name]
        if (standing.total or 0) != (total or 0) or (has_every_figure and standing.place != place):
            return True
        if any(categories.get(category, points) != points for category, points in standing.categories.items()):
            return True
    return False


def overturned(saved: Result | None, replayed: Result | None) -> Result | None:
    """Return `saved` if `replayed` is None or has different winners. Return None if the winners match."""
    if saved and replayed and set(winners(saved)) == set(winners(replayed)):
        return None
    return saved


def is_being_scored(game: AnyGame) -> bool:
    """Return whether the game's totals would give away a winner who is yet to be revealed."""
    scoring = type_of(game).scoring
    return bool(scoring and scoring.is_under_way()(game))


def stands(record: Record, game: AnyGame) -> bool:
    """Return whether to trust the saved result even if a replay gives another: true if the file was not edited.

    The first release's files have no digest to prove that. They are trusted if the replay agrees, or if a rule fix can
    explain the difference: the replay gives no result, or the rules for the game's depth have been fixed since.
    """
    if record.is_result_trusted:
        return True
    if record.digest or record.versions or record.disputed or not (record.id and record.result):
        return False
    firsts = {each.name for each in record.result.standings if each.place == 1}
    if set(record.result.winners) != firsts or not _names_only_players(record.result, record.setup.players):
        return False
    return _has_corrected_rules(record) or game.result is None or not differ(record.result, game.result)


def _has_corrected_rules(record: Record) -> bool:
    return record.setup.depth in GAMES[record.game].playlog().DEPTHS_WITH_CORRECTED_RULES


def checked(record: Record, game: AnyGame) -> Record:
    """Check the saved result against the moves. Return the record with the result to show, and any warning."""
    if record.is_being_scored or record.is_result_trusted:
        return record
    if stands(record, game):
        flagged = say_flagged(game.replay.flagged) if game.replay.flagged else ""
        return replace(record, doubt=say_stands(record, game) if differ(record.result, game.result) else flagged)
    if _is_old_and_unfinished(record) and game.result:
        doubt = (
            f"An earlier release saved this game as unfinished. By today's rules: {with_totals(game.result)}. It counts"
            " once you accept that in the history or with `companion accept`; if it is wrong, mend the moves."
        )
        return replace(record, result=game.result, doubt=doubt, is_disputed=True)
    return checked_by_moves(record, game)


def standing_result(record: Record, game: AnyGame) -> Result | None:
    """Return the saved result if it is trusted although a replay gives a different one, or else None."""
    listed = checked(record, game)
    return listed.result if not listed.is_disputed and differ(listed.result, game.result) else None


def _is_old_and_unfinished(record: Record) -> bool:
    """Return whether an earlier release saved the game with no result, under rules that were corrected since."""
    if record.versions or not _has_corrected_rules(record):
        return False
    return bool(record.id and record.started) and not (record.finished or record.result)


def checked_by_moves(record: Record, game: AnyGame) -> Record:
    """Put the replay's result in the record. If the winners differ, keep the saved result and mark it as disputed."""
    replayed = game.result
    contradicted = overturned(record.disputed or record.result, replayed)
    if contradicted and replayed:
        result: Result | None = contradicted
    elif replayed is None and record.result and _names_only_players(record.result, record.setup.players):
        result = record.result
    else:
        result = replayed
    is_disputed = result is not None and bool(contradicted or any(each.error for each in game.replay.receipts))
    doubts = []
    if (saved := contradicted or record.result) and differ(saved, replayed):
        doubts.append(_say_both(saved, replayed))
    if (replayed or contradicted) and game.replay.flagged:
        doubts.append(say_flagged(game.replay.flagged))
    if is_disputed and replayed:
        doubts.append(
            "It counts in no statistics or exports until the moves are mended, or accepted in the history or with"
            " `companion accept`."
        )
    elif is_disputed:
        doubts.append("It counts in no statistics or exports until the moves are mended.")
    return replace(record, result=result, doubt=" ".join(doubts), is_disputed=is_disputed)


def say_stands(record: Record, game: AnyGame) -> str:
    """Return the message that the saved result is used although a replay now gives a different one."""
    assert record.result
    reason = "The saved result counts, since an earlier release may have read the rules otherwise."
    text = f"{_say_both(record.result, game.result)} {reason}"
    return f"{text} `companion accept` takes the new one." if game.result else text


def _say_both(saved: Result, replayed: Result | None) -> str:
    if replayed is None:
        return f"The saved result is: {with_totals(saved)}. The moves come to no result."
    return f"The saved result is: {with_totals(saved)}. By the moves: {with_totals(replayed)}."


def _names_only_players(result: Result, players: tuple[str, ...]) -> bool:
    """Return whether every name in the result is one of the players."""
    return all(each.name in players for each in result.standings)


def say_flagged(flagged: list[int]) -> str:
    """Return a warning that the result may be wrong, because the moves with these numbers are flagged."""
    if len(flagged) == 1:
        return f"Move {flagged[0]} does not fit the rules, so the figures may be wrong."
    numbers = [str(number) for number in flagged[:_MOST_LISTED]]
    if len(flagged) > _MOST_LISTED:
        numbers.append(f"{len(flagged) - _MOST_LISTED} more")
    return f"Moves {listed(numbers)} do not fit the rules, so the figures may be wrong."
