"""The rules of a game of which only the result is known: the players' totals, or just the winner."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from companion.core import default_player, limits
from companion.core.bounds import Bound, Bounds
from companion.core.errors import Missing, Refused
from companion.core.game import AnyGame
from companion.core.moves import Verb, flag, lead
from companion.core.result import Result, Standing, Totals
from companion.core.setup import RESULT_ONLY, RESULT_ONLY_NAME, Setup
from companion.core.story import GameStory, Race, Story
from companion.core.table import AnyRules, Play, Rules, State, Table
from companion.core.text.english import listed
from companion.core.values import Maybe, Number


@dataclass
class ResultState(State):
    """What is known of a game: each player's total or None, in the order of entry, and the winners who were named."""

    scoring: Totals = field(kw_only=True)
    totals: dict[str, int | None] = field(kw_only=True)
    named: list[str] = field(default_factory=list)


def total_kind(scoring: Totals) -> Number:
    return Number(-limits.NUMBER if scoring.may_be_negative else 0)


def possible_winners(totals: Mapping[str, int | None], scoring: Totals) -> list[str]:
    """Return the players whom the totals do not rule out as the winner."""
    highest = max((total for total in totals.values() if total is not None), default=None)
    return [name for name, total in totals.items() if total in (None, highest) or not scoring.decide_winner]


def _winners(known: ResultState) -> list[str]:
    """Return the named winners, or else the one player whom the totals leave. Return [] if that is open."""
    possible = possible_winners(known.totals, known.scoring)
    return [name for name in possible if name in known.named or len(possible) == 1]


def _total(play: Play[ResultState]) -> None:
    known, total = play.state, None if play.move["total"] == "" else play.move["total"]
    known.totals[play.name] = total
    play.headline(f"{play.name}'s {known.scoring.name} is {'not known' if total is None else total}")
    possible = possible_winners(known.totals, known.scoring)
    if beaten := [name for name in known.named if name not in possible]:
        known.named = []
        play.note(f"By the totals, {listed(beaten)} did not win after all.", "warn")


def _wins(play: Play[ResultState]) -> None:
    known = play.state
    play.headline(f"{play.name} won too" if play.move["too"] else f"{play.name} won")
    if play.name in possible_winners(known.totals, known.scoring):
        known.named = [*known.named, play.name] if play.move["too"] else [play.name]
        return
    totals = {name: total for name, total in known.totals.items() if total is not None}
    best = max(totals, key=totals.__getitem__)
    error = Refused(f"{play.name} cannot have won with {totals[play.name]}, since {best} has {totals[best]}.")
    error.way_on = "Correct the totals or the winner."
    raise error


def _place(name: str, known: ResultState, winners: Sequence[str]) -> int | None:
    """Return a player's place, or None if the order of those who did not win is unknown."""
    if name in winners:
        return 1
    others = [total for other, total in known.totals.items() if other not in winners and other != name]
    own, given = known.totals[name], [total for total in others if total is not None]
    if others and (own is None or given != others or not known.scoring.decide_winner):
        return None
    return 1 + len(winners) + sum(total > (own or 0) for total in given)


def _decided_by(known: ResultState, winners: Sequence[str]) -> str:
    if len(winners) > 1:
        return known.scoring.joint_outcome
    if None in known.totals.values() or not known.scoring.decide_winner:
        return "unknown"
    return "points" if len(possible_winners(known.totals, known.scoring)) == 1 else "named"


def _result(table: Table[ResultState]) -> Result:
    known, category = table.state, table.state.scoring.category
    if not (winners := _winners(known)):
        possible = listed(possible_winners(known.totals, known.scoring), "or")
        raise Missing(f"The winner is not known: it could be {possible}.", "winner")
    standings = [
        Standing(name, _place(name, known, winners), total, {category: total} if category and total is not None else {})
        for name, total in known.totals.items()
    ]
    standings.sort(key=lambda each: each.place or len(known.totals))
    return Result(tuple(winners), _decided_by(known, winners), tuple(standings))


def _start(scoring: Totals, setup: Setup, box: object) -> ResultState:
    return ResultState("over", None, scoring=scoring, totals=dict.fromkeys(setup.players))


def _figures(table: Table[ResultState]) -> dict[str, str | None]:
    known = table.state
    return {f"{name} {known.scoring.name}": str(total) for name, total in known.totals.items() if total is not None}


def _view(table: Table[ResultState]) -> dict[str, object]:
    return {"players": [{"name": name, "total": total} for name, total in table.state.totals.items()]}


WINS = Verb(
    "wins",
    "Name the winner",
    "Names the winner, or with `too` one more winner.",
    _wins,
    default_player.named,
    [flag("too", "Besides those already named?")],
)


@cache
def rules_for_result(rules: AnyRules, scoring: Totals) -> Rules[ResultState]:
    """Return the rules for keeping only a result of the board game that has these full `rules`."""
    total_field = lead("total", Maybe(total_kind(scoring), "not known"), "Which total?")
    total = Verb("total", "Give a total", "Sets a player's total.", _total, default_player.named, [total_field])
    usual = Bound(f"a player's {scoring.name}", scoring.usual_most)
    return Rules(
        game=rules.game,
        title=rules.title,
        seats=rules.seats,
        depths={RESULT_ONLY: RESULT_ONLY_NAME},
        verbs={RESULT_ONLY: {verb.name: verb for verb in (total, WINS)}},
        schema=rules.schema,
        benefits=rules.benefits,
        house_rules=rules.house_rules,
        set_up=lambda setup: setup._replace(genres=()),
        start=partial(_start, scoring),
        after_move=lambda play: None,
        view=_view,
        settings=lambda table, seat: (),
        figures=_figures,
        result=_result,
        chapter=lambda table: "Result",
        say_owed=rules.say_owed,
        owed_sentence=rules.owed_sentence,
        bounds=lambda table: Bounds({"total": usual}, {}, {}),
        renamed=lambda move, renaming: move,
    )


def winner_moves(winners: Sequence[str]) -> list[str]:
    return [str(WINS(name, too=number > 0)) for number, name in enumerate(winners)]


def with_result(game: AnyGame, totals: Mapping[str, int | None], winners: Sequence[str]) -> AnyGame:
    """Return a new game with its result. Raise `Refused` if a winner contradicts the totals, `Missing` with none."""
    lines = [str(game.table.verbs["total"](name, total=total)) for name, total in totals.items() if total is not None]
    entered = game.enter([*lines, *winner_moves(winners)]) if lines or winners else game
    _result(entered.table)
    return entered


def tell(game: AnyGame) -> GameStory:
    """Return the little that a recap can tell of a result."""
    result = game.result
    if result is None:
        headline = "The winner is not known"
    elif len(result.winners) > 1:
        headline = f"{listed(result.winners)} {'tied' if result.decided_by == 'tie' else 'share the win'}"
    else:
        headline = f"{result.winners[0]} wins{' on a tie-break' if result.decided_by == 'named' else ''}"
    return GameStory(headline, Race("", {}), [], [Story(name, [], {}) for name in game.setup.players])
