"""The fader tracker's picture: four big faders, and all that follows from them."""

from collections.abc import Sequence

from textual.content import Content

from companion.app.boards.faders import COLOURS, Fader, faders_of, span, standing
from companion.app.text import (
    BAD,
    DIM,
    FAINT,
    KEY,
    WARN,
    Part,
    beside,
    big,
    centred,
    fit,
    hue,
    panel,
    right,
    shares,
    tagged,
    text,
    wrapped,
)
from companion.core.receipts import Receipt
from companion.core.text.english import listed
from companion.fest.state import Table, clock, turns_left
from companion.fest.turn import INCOME

_REFILLS = {"construction": "refill constructions", "artist": "refill artists", "project": "discard marked projects"}


def tracker(table: Table, receipts: Sequence[Receipt], width: int, height: int) -> list[Content]:
    side = max(34, width // 3)
    faders = zip(faders_of(table), shares(width - side, 4), strict=True)
    return beside(*(_fader(fader, each, height) for fader, each in faders), _facts(table, receipts, side, height))


def _fader(fader: Fader, width: int, height: int) -> list[Content]:
    inner, colour, is_tall = width - 2, COLOURS[fader.name], height >= 24
    count = (
        [*big(fader.at, f"bold {colour}"), text((f"of {fader.length or '?'}", DIM))]
        if is_tall
        else [text((fader.reading, "bold"))]
    )
    name = fader.name.title() if len(fader.name) <= inner else "Constr."
    foot = [*count, text((name, f"bold {colour}"))]
    track = standing(fader, inner, max(2, height - 2 - len(foot)), labels=inner > 18 and bool(fader.benefits))
    title = ("★", colour) if fader.name == "master" else (fader.name[0].upper(), KEY)
    lines = panel(
        title, [*track, *(centred(line, inner) for line in foot)], width, colour if fader.name == "master" else FAINT
    )
    return [tagged(line, fader=fader.name) for line in lines]


def _facts(table: Table, receipts: Sequence[Receipt], width: int, height: int) -> list[Content]:
    state, now, left, inner = table.state, clock(table), turns_left(table), width - 3
    if now is None or left is None:
        return panel("Turns left", [], width, height=height - 2)
    last = receipts[-1].move if receipts else None
    key = (
        text((last["fader"][0].upper(), KEY), f" by {last.player}")
        if last and last.verb.name == "fader"
        else text("none")
    )
    players = [
        text(
            fit((f"{'▶' if seat == state.turn else ' '} {name}", f"bold {hue(seat)}"), inner - 7),
            right((span(*now.share(left, seat)), "bold"), 6),
        )
        for seat, name in enumerate(table.setup.players)
    ]
    if state.phase == "over":
        ending: Part = ("The game is over.", BAD)
    elif now.to_go <= 0:
        ending = (f"Last turns: {listed(table.setup.players[now.seat :])}", BAD)
    elif enders := now.enders():
        ending = (f"{listed(enders, 'or').capitalize()} would end the game with this round.", BAD)
    else:
        ending = ("No fader can end the game now.", DIM)
    refreshes = [
        line
        for fader, steps in sorted(zip(INCOME, now.steps, strict=True), key=lambda each: each[1])
        for line in wrapped(text((f"{fader.title()} in {steps}: ", f"bold {COLOURS[fader]}"), (f"all collect {INCOME[fader]}; {_REFILLS[fader]}", WARN if steps == 1 else DIM)), inner)
    ] * (state.phase != "over")  # fmt: skip
    blocks: list[Sequence[Part]] = [
        [text(("Last key ", DIM), key, (f" (#{len(receipts)})" * bool(receipts), DIM))],
        *[big(span(*left), "bold")] * (height >= 24),
        players,
        wrapped(ending, inner),
        refreshes,
    ]
    gap = [""] * (sum(map(len, blocks)) + len(blocks) <= height - 1)
    lines = [text(" ", line) for block in blocks for line in (*block, *gap)]
    return panel("Turns left, least–most", lines[: height - 2], width, height=height - 2)
