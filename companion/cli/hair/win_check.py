"""Hair Band's win check as blocks, for `hair win` and `show`."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from companion.cli.blocks import draw
from companion.cli.options import one_file
from companion.cli.output import emit, warning_lines
from companion.core.blocks import Block, TableBlock, Text
from companion.core.errors import Missing
from companion.core.lazy import Lazy
from companion.core.text.english import listed
from companion.hair import deal, usual_ranges
from companion.hair.band_text import read_contenders
from companion.hair.deal import REQUIREMENTS, Contender, WinCheck

_CHECK_OF_FILE: Lazy[Callable[[Path], WinCheck]] = Lazy("companion.cli.hair.report:check_of_file")


def print_win_check(bands: list[str], as_json: bool) -> None:
    """Print the win check for `bands`: either descriptions such as "Axl fans=250 ...", or one saved game's path."""
    if len(bands) == 1 and _names_a_file(bands[0]):
        check, surprises = _CHECK_OF_FILE()(one_file(Path(bands[0]))), []
    else:
        check = deal.win_check(read_contenders(bands))
        surprises = list(usual_ranges.surprises_in(check.bands))
    if not check.is_final and (deciding := deal.deciding_figures(check.bands)):
        seat, (key, *_) = next(iter(deciding.items()))
        missing = Missing(" ".join(deal.say_deciding_figures(check.bands)), f"{check.bands[seat].name}.{key}")
        missing.way_on = "Give the figure, even if it is 0."
        raise missing
    emit(as_json, {**check.view(), "surprises": surprises}, draw(win_check_blocks(check, surprises)))


def _names_a_file(word: str) -> bool:
    return word.lower().endswith(".toml") or ("=" not in word and os.path.isfile(word))  # noqa: PTH113 - Path's may raise


def win_check_blocks(check: WinCheck, surprises: Sequence[str] = (), title: str = "") -> list[Block]:
    """Return a table of the requirements that each band has and lacks, then the reasoning and the outcome."""
    doubts = [*check.warnings, *deal.say_deciding_figures(check.bands), *deal.say_unknown_groupies(check.bands)]
    lines = [*check.steps, *doubts, *warning_lines(surprises), check.headline]
    return [TableBlock(title, ("", "met", "has", "lacks"), list(map(_row, check.bands)), left=4), *map(Text, lines)]


def _row(band: Contender) -> list[str]:
    has, lacks = ", ".join(REQUIREMENTS[key] for key in band.met), ", ".join(band.lacks)
    return [band.name, f"{len(band.met)} of {len(REQUIREMENTS)}", has or "-", lacks or "-"]


def say_why(check: WinCheck) -> str:
    """Return why the winners won, such as the tie-break that decided it. `check` must have a winner or a tie."""
    winner = next(band for band in check.bands if band.name in check.winners)
    if check.decided_by == "alone":
        return f"the only band with {len(winner.met)} goals: {listed([REQUIREMENTS[key] for key in winner.met])}"
    level = [band for band in check.bands if len(band.met) >= deal.TO_WIN]
    level_on: list[str] = []
    for key, (rule, measure) in deal.TIE_BREAKERS.items():
        if key == check.decided_by:
            reason = f"{rule}: " + ", ".join(f"{band.name} {measure(band)}" for band in level)
            return f"level on {listed(level_on)}, {reason}" if level_on else reason
        level = [band for band in level if measure(band) == measure(winner)]
        level_on.append(f"{measure(winner)} {REQUIREMENTS.get(key, key)}")
    return f"level on {listed(level_on)}"
