"""Hair Band's win check, for `hair win` and `show`."""

from collections.abc import Sequence

from companion.cli.layout import fitted_columns
from companion.cli.output import checks
from companion.core.text.english import listed
from companion.hair.deal import (
    REQUIREMENTS,
    TIE_BREAKERS,
    TO_WIN,
    Check,
    Contender,
    open_questions,
    say_deciding_figures,
)


def win_check_lines(check: Check, surprises: Sequence[str] = ()) -> list[str]:
    """What each band has and lacks, how the check was decided, and its outcome."""
    rows = [["", "met", "has", "lacks"], *map(_row, check.bands)]
    return [
        *fitted_columns(rows, left=4),
        "",
        *check.steps,
        *check.warnings,
        *say_deciding_figures(check.bands),
        *open_questions(check.bands),
        *checks(surprises),
        check.headline,
    ]


def _row(band: Contender) -> list[str]:
    has, lacks = ", ".join(_met(band)), ", ".join(band.missing.values())
    return [band.name, f"{len(band.met)} of {len(REQUIREMENTS)}", has or "-", lacks or "-"]


def _met(band: Contender) -> list[str]:
    return [REQUIREMENTS[key] for key in band.met]


def say_why(check: Check) -> str:
    """What put the winners first, for a check that has any."""
    winner = next(band for band in check.bands if band.name in check.winners)
    if check.decided_by == "alone":
        return f"the only band with {len(winner.met)} requirements: {listed(_met(winner))}"
    level = [band for band in check.bands if len(band.met) >= TO_WIN]
    level_on: list[str] = []
    for key, (rule, measure) in TIE_BREAKERS.items():
        if key == check.decided_by:
            reason = f"{rule}: " + ", ".join(f"{band.name} {measure(band)}" for band in level)
            return f"level on {listed(level_on)}, {reason}" if level_on else reason
        level = [band for band in level if measure(band) == measure(winner)]
        level_on.append(f"{measure(winner)} {REQUIREMENTS.get(key, key)}")
    return f"level on {listed(level_on)}"
