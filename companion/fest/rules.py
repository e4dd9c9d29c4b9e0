"""Assembles `RULES`, the object through which `core` sets up, replays and scores a Fest Season game."""

from typing import Any

from companion.core.moves import Move
from companion.core.partial_rows import is_blank
from companion.core.result import Result
from companion.core.setup import NameKind, Renaming
from companion.core.table import Rules
from companion.core.text.english import printed_name
from companion.core.text.matching import fold
from companion.fest import artists, corrections, ledger, objectives, refresh, rulebook, scorepad, setup, state, turn
from companion.fest.benefits import say_owed
from companion.fest.box import BENEFITS, CLASH, KNOB, SCHEMA
from companion.fest.definition import FEST_SEASON
from companion.fest.finishing import gaps
from companion.fest.instructions import EXPLANATIONS, UNDOING, WORDINGS
from companion.fest.master_fader import TurnsLeft
from companion.fest.moves import VERBS
from companion.fest.objectives import card_name
from companion.fest.ranking import Verdict, judge
from companion.fest.rulebook import genre_name
from companion.fest.scorepad import sheet_of
from companion.fest.scoring import clash_matters
from companion.fest.state import Festival, Play, Player, Table, fader_state, unknown_faders, volume_if_known
from companion.fest.usual_ranges import bounds

_FIGURES = ("money", "sponsors", "hand", "hype", *rulebook.TRACKS, *rulebook.UNLOCKS, "venue")
_GENRE_KEY_PREFIXES = ("lineup", "knobs", "volumes")
"""The prefixes of the scorepad rows and `set` keys that end in a genre, as in `knobs.punk`."""
_NAME_KIND_BY_KEY: dict[str, NameKind] = {"turn": "player", "objectives": "player", "lineups": "genre"}
"""For each `set` key whose value contains names: whether those are players or genres."""


def verdict(table: Table) -> Verdict:
    """Return the scores and the winner as the game stands. Raises `Missing` for a value that they depend on."""
    if table.state.undealt:
        raise table.box.missing(f"setup.{table.state.undealt[0] + 1}")
    return judge(sheet_of(table))


def settled_verdict(table: Table) -> Verdict:
    """Like `verdict`, but also raise `Missing` if the scores depend on a clash rule that has not been chosen."""
    if table.box.get("rules", "clash") is None and clash_matters(sheet_of(table)):
        raise table.box.missing("rules.clash")
    return verdict(table)


def _result(table: Table) -> Result | None:
    if table.state.phase != "over" or not (table.state.finished or table.setup.depth == "full"):
        return None
    result = verdict(table).result  # first, so that the printed values which it lacks are borrowed or asked for
    return None if any(gaps(table)) else result


def _after_move(play: Play) -> None:
    """End the turn if it is done, and add the reminders and warnings that any move can bring."""
    turn.end_if_done(play)
    refresh.remind_of_low_market(play)
    if play.table.setup.depth == "full":
        corrections.update_unlocks(play)
        ledger.warn_of_lost_money(play)
        scorepad.clear_stale_overrides(play)
        artists.warn_of_empty_stages(play)
        if play.is_new:
            objectives.check_speed_objectives(play)


def _figures(table: Table) -> dict[str, str | None]:
    """Return the scorepad's cells and the objectives as {label: text}, to show what editing a move would change."""
    state = table.state
    found: dict[str, str | None] = {}
    for (seat, row), text in state.pad.items():
        found[f"{table.name(seat)} {scorepad.row_name(row)} on the scorepad"] = scorepad.say_written(row, text)
    for genre, vp in state.worth.items():
        found[f"VP for each {genre_name(genre)} artist"] = str(vp)
    for key, card in state.objectives.items():
        name = printed_name(key)
        found[f"objective {name}"] = f"{', '.join(map(str, card.vp))} VP ({card.type})"
        if card.measure:
            found[f"what {name} measures"] = card_name(card.measure, card.goal)
        if table.setup.depth != "full":
            found |= {f"{table.name(seat)} count for {name}": str(count) for seat, count in card.counts.items()}
    return found


def _totals(table: Table) -> dict[str, str | None]:
    """Return totals such as {"Janis total": "52"}. Values are None until the game ends or the scorepad is begun."""
    is_shown = table.state.phase == "over" or table.state.pad
    return {f"{score.name} total": score.reading if is_shown else None for score in scorepad.scores_of(table)}


def _renamed(move: Move, renaming: Renaming) -> Move:
    """Return `move` with a renamed player or genre updated in all its fields."""
    values = dict(move.values)
    if "genre" in values:
        values["genre"] = renaming.genre(values["genre"])
    for field in values.keys() & {"row", "key"}:
        group, dot, rest = values[field].partition(".")
        if fold(group) in _GENRE_KEY_PREFIXES:
            values[field] = group + dot + renaming.genre(rest)
        if "value" in values and field == "key" and _NAME_KIND_BY_KEY.get(fold(group)) == renaming.named:
            values["value"] = renaming.words(values["value"])
    return move.but(**values)


def _view(table: Table) -> dict[str, Any]:
    """Return Fest Season's part of `show --json`."""
    state, left = table.state, _turns_left(table)
    speed_cards = {name: card for name, card in state.objectives.items() if card.type == "speed"}
    return {
        "master": state.master,
        "faders": dict(state.faders),
        "turns_left": left._asdict() if left else {"min": None, "max": None},
        "knobs": dict(state.knobs),
        "volumes": _volumes(table),
        "objectives": {name: list(map(table.name, card.claims)) for name, card in speed_cards.items()},
        "players": [_player_view(table, seat, player) for seat, player in enumerate(state.players)],
        "needs": _missing_keys(table),
    }


def _turns_left(table: Table) -> TurnsLeft | None:
    if now := fader_state(table):
        return now.turns_left()
    return TurnsLeft(0, 0) if table.state.phase == "over" else None


def _volumes(table: Table) -> dict[str, int | None]:
    """Return each genre's volume, or None where unknown. All are None if the box has no knob values at all."""
    if table.setup.depth != "full" or is_blank(table.box, table.box.schema.in_series[KNOB]):
        return dict.fromkeys(table.state.knobs)
    return {genre: volume_if_known(table, genre) for genre in table.state.knobs}


def _missing_keys(table: Table) -> list[str]:
    """Return the missing box keys that cause null values in `show --json`."""
    keys = [f"setup.{seat + 1}" for seat in table.state.undealt]
    if _turns_left(table) is None:
        keys += unknown_faders(table)
    if table.setup.depth == "full" and None in _volumes(table).values() and table.box.get(*KNOB) is None:
        keys.append("knob")
    return keys


def _player_view(table: Table, seat: int, player: Player) -> dict[str, Any]:
    books = {key: getattr(player, key) for key in _FIGURES}
    cards = table.state.objectives.items()
    books |= {
        "constructions": dict(player.constructions),
        "projects": list(player.projects),
        "boards": [board.stars for board in player.boards],
        "lineups": {
            str(number): {str(slot): board.artists.get(slot) for slot in rulebook.SLOTS}
            for number, board in enumerate(player.boards, 1)
        },
        "counts": {name: objectives.counts(table, card).get(seat) for name, card in cards if card.type == "end"},
        "progress": {
            name: objectives.progress(table, card, seat)
            for name, card in cards
            if card.type == "speed" and card.measure
        },
    }
    if table.setup.depth != "full":
        books = dict.fromkeys(books)
    elif seat in table.state.undealt:
        books |= dict.fromkeys(("money", "hand", "boards", "lineups"))
    return {"name": player.name, **books}


RULES: Rules[Festival] = Rules(
    game=FEST_SEASON.key,
    title=FEST_SEASON.title,
    seats=rulebook.PLAYERS,
    depths=FEST_SEASON.depths,
    verbs=VERBS,
    schema=SCHEMA,
    benefits=BENEFITS,
    house_rules={"clash": CLASH},
    set_up=setup.with_genres,
    start=setup.start,
    after_move=_after_move,
    view=_view,
    settings=corrections.settings,
    figures=_figures,
    totals=_totals,
    result=_result,
    chapter=state.chapter,
    say_owed=say_owed,
    owed_sentence="{name} gets {what}",
    bounds=lambda table: bounds(table.box),
    renamed=_renamed,
    wordings=WORDINGS,
    markers=("money", "hype", "sponsors", "venue", "faders"),
    undoing=UNDOING,
    explanations=EXPLANATIONS,
    price_rule="money",
)
