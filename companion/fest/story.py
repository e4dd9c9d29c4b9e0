"""Builds a Fest Season game's recap: the scores round by round, and a summary of each player's festival."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple

from companion.core.game import Game
from companion.core.story import GameStory, Race, Story, StoryLine, series_by_player
from companion.core.text.english import listed, printed_name
from companion.fest.finishing import gaps, say_blanks
from companion.fest.objectives import claimed_vp
from companion.fest.ranking import standings
from companion.fest.rulebook import TIE_BREAKERS, genre_name
from companion.fest.rules import verdict
from companion.fest.scorepad import scores_of
from companion.fest.scoring import PlayerScore, all_lacking
from companion.fest.state import Festival, Player, Table

LineKind = Literal["stage", "genres", "projects", "objectives"]


class Act(NamedTuple):
    """A booked artist, as the recap lists them. `genre` is spelled as in the game's setup."""

    slot: int
    genre: str
    name: str | None


class Stage(NamedTuple):
    stars: int
    acts: list[Act]
    """The stage's artists, highest time slot first."""


_ArtistNames = Mapping[tuple[str | None, int, int, str], str | None]
"""The name that each artist was booked under, by player, board, slot and genre."""


def tell(game: Game[Festival]) -> GameStory:
    """Return the content of a game's recap. The game may be unfinished, or only a scorepad or a fader tracker."""
    table = game.table
    is_played = game.setup.depth == "full" and not table.state.undealt
    is_scored = is_played or bool(table.state.pad)
    scores = scores_of(table)
    names = _artist_names(game)
    return GameStory(
        headline=_headline(game),
        race=Race("Victory points", _running_scores(game) if is_played else {}),
        standings=standings(scores) if is_scored else [],
        stories=[_festival_story(table, seat, score, names) for seat, score in enumerate(scores)],
        notes=_notes(table, scores) if is_scored else [],
        won_or_lost=verdict(table).won_or_lost if game.result else {},
    )


def _headline(game: Game[Festival]) -> str:
    if game.result is None:
        return "The scores are not all in yet" if game.table.state.phase == "over" else "The season is still on"
    who, total = listed(game.result.winners), game.result.standings[0].total
    if game.result.decided_by == "shared":
        return f"{who} share the victory with {total} VP"
    if game.result.decided_by == "named":
        return f"{who} wins with {total} VP, on a tie-break"
    for breaker in TIE_BREAKERS:
        if breaker.name == game.result.decided_by:
            return f"{who} wins with {total} VP, on a tie-break: {breaker.label}"
    return f"{who} wins with {total} VP"


def _totals(table: Table) -> list[int]:
    return [score.total for score in scores_of(table)]


def _notes(table: Table, scores: list[PlayerScore]) -> list[str]:
    lacking = dict.fromkeys(error.key for error in all_lacking(scores))
    notes = [f"Some points count as 0, because the app does not know {listed(lacking)}."] if lacking else []
    return [*notes, *say_blanks(table, gaps(table).blanks)] if table.state.phase == "over" else notes


def _running_scores(game: Game[Festival]) -> dict[str, list[int]]:
    """Return, by player, the score that they would have had if the game had ended after each round.

    A new round starts when the acting seat is not after the previous one. `state.round` is not used, since it
    misses a round that was started by `set turn`.
    """
    rounds = {0: _totals(game.table_before(1))}
    number = 0
    last_to_act = len(game.setup.players)
    in_open_turn = None
    for receipt, table in game.replay.walk():
        move = receipt.move
        if move is None or receipt.error:
            continue
        seat = table.seat_of(move.player)
        if move.verb.action and not move.values.get("free") and seat != in_open_turn:
            if seat <= last_to_act:
                number += 1
            last_to_act = seat
        in_open_turn = table.state.turn if table.state.turn_open else None
        rounds[number] = _totals(table)
    return series_by_player(game.setup.players, rounds)


def _artist_names(game: Game[Festival]) -> _ArtistNames:
    moves = [receipt.move for receipt in game.replay.receipts if receipt.move and not receipt.error]
    bookings = [move for move in moves if move.verb.name == "book"]
    return {(move.player, move["board"], move["slot"], move["genre"]): move["name"] for move in bookings}


def _festival_story(table: Table, seat: int, score: PlayerScore, names: _ArtistNames) -> Story:
    """Describe one player's stages, genres, projects and objectives."""
    player = table.state.players[seat]
    stages, cards = _stages(player, names), claimed_vp(table.state, seat) | score.end_objectives
    lines = [
        StoryLine(f"{'★' * stars} stage", ", ".join(map(_say_act, acts)) or "empty", "stage") for stars, acts in stages
    ]
    credits: dict[LineKind, list[str]] = {
        "genres": [f"{genre_name(genre)} ({vp} VP)" for genre, vp in Counter(score.genres).most_common() if vp],
        "projects": [_say_projects(category, count) for category, count in Counter(player.projects).items()],
        "objectives": [f"{printed_name(name)} ({vp} VP)" for name, vp in cards.items()],
    }
    lines += [StoryLine(kind.capitalize(), ", ".join(items), kind) for kind, items in credits.items() if items]
    counts = {
        "Artists": len(player.artists),
        "Stages": len(stages),
        "Constructions": sum(player.constructions.values()),
        "Projects": len(player.projects),
    }
    return Story(player.name, lines, counts if stages else {}, stages)


def _stages(player: Player, names: _ArtistNames) -> list[Stage]:
    """Return a player's stages with their artists, the largest stage first."""
    stages = []
    for number, board in enumerate(player.boards, 1):
        bill = sorted(board.artists.items(), reverse=True)
        acts = [Act(slot, genre, names.get((player.name, number, slot, genre))) for slot, genre in bill]
        stages.append(Stage(board.stars, acts))
    return sorted(stages, key=lambda stage: -stage.stars)


def _say_act(act: Act) -> str:
    genre = genre_name(act.genre)
    return f"{act.name} ({genre}, slot {act.slot})" if act.name else f"{genre} (slot {act.slot})"


def _say_projects(category: str, count: int) -> str:
    name = printed_name(category)
    return f"{name} ×{count}" if count > 1 else name
