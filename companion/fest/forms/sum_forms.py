"""The inputs that each of Fest Season's calculators asks for."""

from collections.abc import Iterator

from companion.core.limits import NUMBER
from companion.core.result import Calculation
from companion.core.values import Digit, Number
from companion.fest import calculators, rulebook
from companion.fest.box import LENGTH
from companion.fest.master_fader import FaderState
from companion.forms.sum_forms import BoxLoader, CalculatorInput, Figures, SumForm

_FEW = Number(usual=range(6))


def _artist(figures: Figures, box: BoxLoader) -> Iterator[CalculatorInput]:
    yield CalculatorInput("cost", "Cost", "The cost on the artist's tile?", Number(usual=range(1, 11)))
    yield CalculatorInput("volume", "Volume", "The genre's volume, before this booking?", Number(1, usual=range(1, 7)))
    yield CalculatorInput("hype", "Hype faces", "How many hype faces are on the tile?", _FEW)
    if figures.get("hype") != 0:
        yield CalculatorInput("multiplier", "Multiplier", "The time slot's multiplier?", Number(1, usual=range(1, 6)))


def _project(figures: Figures, box: BoxLoader) -> Iterator[CalculatorInput]:
    yield CalculatorInput("cost", "Cost", "The cost on the project's card?", Number())
    fee = Number(-NUMBER, usual=range(-3, 4))
    yield CalculatorInput("fee", "Market space", "What does its market space cost? If it pays you, put a minus.", fee)
    yield CalculatorInput("same", "Projects you have of its category", "Completed projects of the same category?", _FEW)


def _collect(figures: Figures, box: BoxLoader) -> Iterator[CalculatorInput]:
    yield CalculatorInput("attendance", "Attendance", "The value on the attendance track?", Number(usual=range(12)))
    yield CalculatorInput("ticket", "Ticket price", "The ticket price?", Number(usual=range(12)))


def _turns(figures: Figures, box: BoxLoader) -> Iterator[CalculatorInput]:
    yield CalculatorInput("players", "Players", "How many play?", Digit(min(rulebook.PLAYERS), max(rulebook.PLAYERS)))
    players = figures.get("players", max(rulebook.PLAYERS))
    yield CalculatorInput(
        "seat", "Whose turn (the first player is 1)", "Whose turn is it? The first player is 1.", Digit(1, players)
    )
    length = Number(1, LENGTH.high, range(1, 13))
    yield CalculatorInput(
        "top", "Master fader: spaces above its start", "The master fader: how many spaces above its start?", length
    )
    yield CalculatorInput(
        "master",
        "Master fader: spaces moved",
        "The master fader: how many has it moved?",
        Number(0, figures.get("top", LENGTH.high), range(13)),
    )
    for fader in rulebook.FADERS:
        name = fader.capitalize()
        yield CalculatorInput(
            f"{fader} length",
            f"{name} fader: spaces above its start",
            f"The {fader} fader: how many spaces above its start?",
            length,
        )
        position = Number(0, figures.get(f"{fader} length", LENGTH.high) - 1, range(13))
        yield CalculatorInput(
            fader, f"{name} fader: spaces moved", f"The {fader} fader: how many has it moved?", position
        )


def _calculate_turns(figures: Figures, box: BoxLoader) -> Calculation:
    positions = tuple(figures[fader] for fader in rulebook.FADERS)
    lengths = tuple(figures[f"{fader} length"] for fader in rulebook.FADERS)
    fader_state = FaderState(
        figures["players"], figures["seat"] - 1, figures["top"] - figures["master"], positions, lengths
    )
    return calculators.turns(fader_state)


FORMS = (
    SumForm(
        "artist",
        "Artist",
        "price and hype",
        "The price is the tile's cost × the genre's volume. The hype is its faces × the time slot's multiplier.",
        _artist,
        lambda figures, _: calculators.artist(**figures),
    ),
    SumForm(
        "project",
        "Project",
        "its whole price",
        f"The card's cost, its market position's, and {rulebook.REPEAT_SURCHARGE} for each completed one of its category.",
        _project,
        lambda figures, _: calculators.project(**figures),
    ),
    SumForm(
        "collect",
        "Collect Money",
        "what it pays",
        f"Attendance + ticket price, and never under {rulebook.LEAST_COLLECTED}.",
        _collect,
        lambda figures, _: calculators.collect(**figures),
    ),
    SumForm(
        "turns",
        "Turns left",
        "until the end",
        "Each fader that reaches its end moves the master fader. With that at the top, the round is played out.",
        _turns,
        _calculate_turns,
    ),
)
