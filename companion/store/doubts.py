"""Whether a finished game's result can be believed, and what to say where it cannot."""

from dataclasses import replace

from companion.core.game import AnyGame
from companion.core.result import Result
from companion.core.text.english import listed
from companion.store.record import Record

_MOST_LISTED = 5


def winners(result: Result | None) -> tuple[str, ...]:
    """Fest Season's players can share a victory, but a tie in Hair Band is nobody's win."""
    return result.winners if result and result.decided_by != "tie" else ()


def outcome(result: Result | None) -> str:
    if result is None:
        return "unfinished"
    ending = "tied" if not winners(result) else "shared the win" if result.winners[1:] else "won"
    return f"{listed(result.winners)} {ending}"


def with_totals(result: Result) -> str:
    totals = ", ".join(f"{each.name} {each.total}" for each in result.standings)
    return f"{outcome(result)} ({totals})" if totals else outcome(result)


def overturned(saved: Result | None, replayed: Result | None) -> Result | None:
    """The saved result, if the moves no longer give its winners."""
    if saved and replayed and set(winners(saved)) == set(winners(replayed)):
        return None
    return saved


def checked(record: Record, game: AnyGame) -> Record:
    """The record with the result to list, and with what speaks against it.

    Where the file and its moves name different winners, the file's is listed, and neither counts.
    """
    result, doubts = game.result, []
    saved = overturned(record.disputed or record.result, result)
    if saved and result:
        doubts.append(
            f"The saved result is: {with_totals(saved)}. By the moves: {with_totals(result)}. It counts in no"
            " statistics or exports until the moves are mended, or accepted in the history or with `companion accept`."
        )
    elif saved:
        doubts.append(f"The saved result is: {with_totals(saved)}. The moves come to no result.")
    elif record.result and result and record.result != result:
        doubts.append(f"The saved result is: {with_totals(record.result)}. By the moves: {with_totals(result)}.")
    if (result or saved) and (flagged := game.replay.flagged):
        doubts.append(say_flagged(flagged))
    is_disputed = bool(saved and result)
    if is_disputed:
        result = saved
    elif result is None and record.result and _is_of(record.result, record.setup.players):
        result = record.result
    return replace(record, result=result, doubt=" ".join(doubts), is_disputed=is_disputed)


def _is_of(result: Result, players: tuple[str, ...]) -> bool:
    return all(each.name in players for each in result.standings)


def say_flagged(flagged: list[int]) -> str:
    if len(flagged) == 1:
        return f"Move {flagged[0]} is flagged, so the figures may be wrong."
    numbers = [str(number) for number in flagged[:_MOST_LISTED]]
    if len(flagged) > _MOST_LISTED:
        numbers.append(f"{len(flagged) - _MOST_LISTED} more")
    return f"Moves {listed(numbers)} are flagged, so the figures may be wrong."
