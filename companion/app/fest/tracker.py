"""The fader tracker's screen: four big faders, and the forecast."""

from collections.abc import Sequence

from textual.content import Content

from companion.app.fest.faders import COLOURS, big_fader, fader_widths
from companion.app.layout import beside, large_text, panel, wrapped
from companion.app.screens.page import PageScreen
from companion.app.screens.questions import command_key
from companion.app.styles import BAD, DIM, FAINT, KEY, WARN, seat_hue
from companion.app.text import Part, cut_distinctly, fit, right, tagged, text
from companion.app.widgets.body import Body
from companion.app.widgets.chips import Chip
from companion.conversation.page import Choice
from companion.core.blocks import Bar
from companion.core.text.plots import bar_text
from companion.fest.board import Fader, TrackerBoard
from companion.fest.forecast import ChanceBar, FaderEffect, PlayerTurns
from companion.fest.refresh import PAYOUTS

_TALL = 24
"""The least height, in lines, at which the likeliest number of turns is drawn in large digits."""
_LEAST_FORECAST = 39
_LIKELY_WIDTH = len("Most likely 9 more turns for ")
_DIGITS = dict(
    zip(("undo", "construction", "artist", "project", "scores", "under_way", "lengths"), "0123789", strict=True)
)
"""An alternative digit key for each choice, for keyboards that have no Latin letters."""


class TrackerScreen(PageScreen):
    BINDINGS = [
        command_key("ctrl+s", "scores", "Scorepad", "Open the scorepad, with the names filled in"),
        command_key("ctrl+t", "under_way", "Correct", "Set the faders and the turn as they stand on the table"),
    ]

    def lay_out(self, width: int, height: int) -> Body:
        board: TrackerBoard = self.page.board
        side, height = max(_LEAST_FORECAST, width * 2 // 5), height - 1
        faders = zip(board.faders, fader_widths(board.faders, width - side, frame=2), strict=True)
        top = beside(*(_fader(fader, each, height) for fader, each in faders), _forecast(board, side, height))
        return Body([*top, fit(_refresh(board), width)])

    def least_body_height(self) -> int:
        return 17

    def legend(self) -> list[tuple[Part, str]]:
        return [
            ("◆", "a space with a benefit"),
            ("↺", "a refresh: everyone is paid, and the master fader moves up"),
            ("★", "the game ends with the round in which the master fader gets here"),
            ("1 (1–2)", "a player most likely has 1 more turn, and it can only be 1 or 2"),
        ]

    def chip(self, choice: Choice) -> Chip:
        return super().chip(choice)._replace(other_key="" if choice.is_option else _DIGITS.get(choice.id, ""))


def _fader(fader: Fader, width: int, height: int) -> list[Content]:
    inside, colour = big_fader(fader, width - 2, height - 2), COLOURS[fader.name]
    if fader.name == "master":
        lines = panel(("★", colour), inside, width, colour)
    else:
        lines = panel((fader.title[0], KEY), inside, width, FAINT)
    return [tagged(line, choice=fader.name) for line in lines]


def _forecast(board: TrackerBoard, width: int, height: int) -> list[Content]:
    forecast, inner = board.forecast, width - 3
    if forecast is None:
        return panel("Turns left", [], width, height=height - 2)
    blocks: list[Sequence[Part]] = []
    if not forecast.now.is_over:
        short_names = tuple(cut_distinctly(forecast.names, inner - _LIKELY_WIDTH))
        own = forecast._replace(names=short_names).player(board.own_seat)
        large = large_text(own.figure, f"bold {seat_hue(own.seat)}") if height >= _TALL else []
        last_turn = wrapped((own.last_turn, f"bold {WARN}"), inner) if own.last_turn else []
        blocks.append([*large, *wrapped((own.likely, "bold"), inner), (own.certain, DIM), *last_turn])
        chart = [_bar(bar, seat_hue(own.seat), inner // 2 - 2) for bar in own.bars if own.is_guess]
        players = _players(forecast.players(), inner - inner // 2 if chart else inner - 1)
        blocks.append(beside(chart, players, gap=2) if chart else players)
        blocks.append([_effect(effect) for effect in forecast.effects(own.seat)])
    blocks.append(wrapped((forecast.ending, BAD), inner) if forecast.ending else [])
    blocks = list(filter(None, blocks))
    spare = height - 2 - sum(map(len, blocks))
    lines = []
    for number, block in enumerate(blocks):
        lines += [text(" ", line) for line in block]
        if number < spare:
            lines.append(text(" "))
    return panel(_last_key(board), lines[: height - 2], width, height=height - 2)


def _last_key(board: TrackerBoard) -> Content:
    move = board.last_move
    if move is None:
        return text(("Turns left", DIM))
    return text((f"Move {board.move_count}: ", DIM), (move.fader.title(), KEY), f" by {move.player}")


def _bar(bar: ChanceBar, colour: str, width: int) -> Content:
    drawn = bar_text(Bar(bar.height), width - 8, "█ ")
    return text(right((str(bar.turns), "bold"), 2), " ", (drawn, colour), right((bar.percent, DIM), 5))


def _players(players: Sequence[PlayerTurns], width: int) -> list[Content]:
    """Draw a line for each player: the name, the likeliest number of turns, and the certain range."""
    figures = beside(
        [(f" {each.figure}", "bold") for each in players],
        [(f" ({each.left.span})" if each.is_guess else "", DIM) for each in players],
    )
    room = width - figures[0].cell_length
    names = cut_distinctly([each.name for each in players], room - 1)
    labels = [
        fit((("▶" if each.is_on_turn else " ") + names[each.seat], f"bold {seat_hue(each.seat)}"), room)
        for each in players
    ]
    return beside(labels, figures)


def _effect(effect: FaderEffect) -> Content:
    name = fit((effect.fader.title(), f"bold {COLOURS[effect.fader]}"), 13)
    refresh = ("↺ now", WARN) if effect.steps == 1 else (f"↺ in {effect.steps}", DIM)
    return text(name, fit(f"→ {effect.turns}" if effect.turns else "", 17), refresh)


def _refresh(board: TrackerBoard) -> Content:
    """Draw the latest refresh or, if there has been none for a round, what each refresh pays."""
    if board.latest_refresh:
        return text((f" ↺ {board.latest_refresh} ", f"bold reverse {WARN}"))
    said = f" ↺ Construction pays {PAYOUTS['construction']}; the others pay {PAYOUTS['artist']}"
    return text((said, DIM))
