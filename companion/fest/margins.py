"""Where a game was won or lost: a sentence for each player."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.core.result import Result, Standing
from companion.core.text.english import listed


class LostTieBreak(NamedTuple):
    """The tie-breaker at which a player dropped out of a tie for first place."""

    label: str
    own: int
    winners: int


def won_or_lost(result: Result, lost_tie_breaks: Mapping[str, LostTieBreak]) -> dict[str, str]:
    """By name, best first. The winner is compared with the runner-up, and every other player with the winner.

    A player with no rivals gets no sentence.
    """
    first, *others = result.standings
    if not others:
        return {}
    sentences = {}
    for player in result.standings:
        if player.name not in result.winners:
            sentences[player.name] = _say_loss(player, first, lost_tie_breaks.get(player.name))
        elif len(result.winners) > 1:
            sentences[player.name] = _say_shared(player, result)
        else:
            sentences[player.name] = _say_win(player, others[0], lost_tie_breaks.get(others[0].name))
    return sentences


def _total(standing: Standing) -> int:
    return sum(standing.categories.values())


def _say_win(winner: Standing, second: Standing, tie_break: LostTieBreak | None) -> str:
    if tie_break:
        figures = f"{tie_break.winners} to {tie_break.own}"
        return f"{winner.name} wins the tie with {second.name} on {tie_break.label} ({figures})."
    margin = _total(winner) - _total(second)
    return f"{winner.name} wins by {margin} VP over {second.name}, {_say_gaps(winner, second, '+')}."


def _say_loss(player: Standing, winner: Standing, tie_break: LostTieBreak | None) -> str:
    if tie_break:
        figures = f"{tie_break.own} to {tie_break.winners}"
        return f"{player.name} loses the tie with {winner.name} on {tie_break.label} ({figures})."
    margin = _total(winner) - _total(player)
    return f"{player.name} is {margin} VP behind {winner.name}, {_say_gaps(winner, player, '−')}."


def _say_shared(player: Standing, result: Result) -> str:
    others = listed(name for name in result.winners if name != player.name)
    return f"{player.name} shares the victory with {others}, level on {player.total} VP and on every tie-break."


def _say_gaps(ahead: Standing, behind: Standing, sign: str) -> str:
    """The category with the widest gap. The next is named too if it is as wide, or if one does not make the margin."""
    gaps = {category: points - behind.categories[category] for category, points in ahead.categories.items()}
    leads = sorted((category for category in gaps if gaps[category] > 0), key=lambda category: -gaps[category])
    named = leads[:2]
    if len(named) == 2 and gaps[named[0]] > gaps[named[1]] and gaps[named[0]] >= sum(gaps.values()):
        named.pop()
    where = listed(f"{category} ({sign}{gaps[category]})" for category in named)
    return f"all in {where}" if named == leads else f"mainly in {where}"
