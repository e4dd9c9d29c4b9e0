"""Fest Season's table as plain text."""

from collections.abc import Sequence

from companion.cli.fest.scores import say_why, tally_lines, verdict_lines
from companion.cli.layout import fitted_columns, labelled, meter, wrapped
from companion.core.errors import CompanionError
from companion.core.game import Game
from companion.fest.board import Channel, Fader, Knob, ObjectiveCard, Slot, board, how_near
from companion.fest.finishing import gaps, why_no_result
from companion.fest.rulebook import Unlock
from companion.fest.rules import verdict
from companion.fest.scorepad import sheet_of
from companion.fest.scoring import tally
from companion.fest.state import Festival, Table, chapter

_UNLOCKS: dict[Unlock, str] = {"slots": "time slots", "mud": "mud"}


def moment(table: Table) -> list[str]:
    state = table.state
    if state.phase == "over":
        return ["Game over"] if state.finished else ["Game over", chapter(table)]
    parts = [chapter(table), f"{table.name(state.turn)}'s turn"]
    if near := how_near(table):
        parts.append(near)
    return parts


def table_blocks(table: Table) -> list[list[str]]:
    books = board(table)
    if books.depth == "scorepad":
        return []
    if books.depth == "faders":
        return [_faders(books.faders), labelled([("Players", table.setup.players)], "")]
    return [
        _faders(books.faders),
        _knobs(books.knobs),
        _figures(books.channels),
        *map(_festival, books.channels),
        _objectives(books.objectives, table.setup.players),
    ]


def result_lines(game: Game[Festival]) -> list[str]:
    """A whole game's scores stay hidden while it is being played, and a tracker has none until some are written."""
    table = game.table
    if game.result:
        return verdict_lines(verdict(table))
    has_scores = table.setup.depth != "faders" or bool(table.state.pad)
    if table.state.phase != "over" or not has_scores:
        return []
    scores = tally(sheet_of(table), table.box)
    lines = ["The scores as they stand", *tally_lines(scores, {blank.seat for blank in gaps(table).blanks})]
    if error := why_no_result(table):
        return [*lines, *wrapped(f"No winner yet. {error.message} {error.notation}")]
    is_due = table.state.finished or table.setup.depth == "full"
    if is_due and not any(score.lacking for score in scores):
        lines += _why_no_winner(table)
    return lines


def why_won(table: Table) -> str:
    return say_why(verdict(table).result)


def _why_no_winner(table: Table) -> list[str]:
    try:
        verdict(table)
    except CompanionError as error:
        return [f"No winner yet. {error.message}"]
    return []


def _figure(number: int | None) -> str:
    return "?" if number is None else str(number)


def _faders(faders: Sequence[Fader]) -> list[str]:
    rows = [(f"{fader.title} fader", fader.reading, meter(fader.at, fader.length)) for fader in faders]
    return fitted_columns(rows, left=3)


def _knobs(knobs: Sequence[Knob]) -> list[str]:
    rows = [(knob.genre, _dial(knob), _figure(knob.volume), _figure(knob.vp)) for knob in knobs]
    return fitted_columns([("Genre", "Knob", "Volume", "VP an artist"), *rows], left=2)


def _dial(knob: Knob) -> str:
    return meter(knob.line + 1, knob.lines) or f"{knob.line} up"


def _figures(channels: Sequence[Channel]) -> list[str]:
    """The players side by side."""
    by_player = [_figures_of(channel) for channel in channels]
    rows = [["", *(f"▶ {channel.name}" if channel.is_on_turn else channel.name for channel in channels)]]
    for label in by_player[0]:
        rows.append([label, *(figures[label] for figures in by_player)])
    return fitted_columns(rows)


def _figures_of(channel: Channel) -> dict[str, str]:
    return {
        "money": _figure(channel.money),
        "sponsor income": str(channel.sponsors),
        "hype": f"{channel.hype}/{channel.hype_spaces}" if channel.hype_spaces else str(channel.hype),
        **{token.title: _figure(token.value) for token in channel.tokens},
        "projects in hand": _figure(channel.hand),
        "venue VP": str(channel.venue_vp),
    }


def _festival(channel: Channel) -> list[str]:
    """What a player has booked, built and completed."""
    rows: list[tuple[str, Sequence[str]]] = []
    for number, lineup in enumerate(channel.lineups, 1):
        rows.append((f"Board {number} {'★' * lineup.stars}", [_slot(slot) for slot in lineup.slots]))
    rows.append(("Built", [f"{each.amount} {each.category}" for each in channel.built]))
    rows.append(("Projects", channel.projects))
    rows.append(("Tokens", [f"{token.title} {token.position}" for token in channel.tokens if token.step]))
    rows.append(("Unlocked", [_UNLOCKS[unlock] for unlock in channel.unlocked]))
    lines = labelled(rows, "  ")
    return [channel.name, *lines] if lines else []


def _slot(slot: Slot) -> str:
    if slot.artist:
        return f"{slot.number}: {slot.artist.genre}"
    return f"{slot.number}: locked" if slot.is_locked else f"{slot.number}: -"


def _objectives(cards: Sequence[ObjectiveCard], players: Sequence[str]) -> list[str]:
    if not cards:
        return []
    return ["Objectives", *labelled([(card.name, _objective(card, players)) for card in cards], "  ")]


def _objective(card: ObjectiveCard, players: Sequence[str]) -> list[str]:
    if card.is_counted_at_end:
        by = f" by {card.measure}" if card.measure else ""
        return [f"counted at the end{by}", *(f"{players[seat]} {count}" for seat, count in card.counts)]
    parts = [f"claimed by {marker.name}" for marker in card.markers[:1]]
    parts += [f"then {marker.name}" for marker in card.markers[1:]]
    if card.next_vp is not None:
        parts.append(f"the next claim pays {card.next_vp} VP")
    if card.progress:
        parts += [f"it takes {card.measure}", *(f"{each.name} {each.reading}" for each in card.progress)]
    return parts
