"""A recap as one web page that needs no other file, no network and no script."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined

from companion.core.setup import SHADES
from companion.core.story import StoryLine
from companion.core.text.english import ordinal
from companion.fest.rulebook import genre_name, time_of_day
from companion.playlog.race_chart import chart_of
from companion.playlog.recap import Recap

_TWO_WORDS_IN_BRACKETS = re.compile(r"\((\S+) (\S+)\)")


def recap_html(recap: Recap) -> str:
    """Each player keeps the colour and the mark that they had at the table."""
    template = _templates().get_template(f"{recap.game}.html")
    return template.render(
        recap=recap,
        chart=chart_of(recap.race) if recap.race.series else None,
        looks={name: number for number, name in enumerate(recap.colours)},
        shades=SHADES,
    )


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("companion.playlog"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {
        "ordinal": ordinal,
        "time_of_day": time_of_day,
        "printed_genre": genre_name,
        "by_label": _by_label,
        "unbroken_brackets": _unbroken_brackets,
    }
    return templates


def _by_label(lines: Sequence[StoryLine]) -> list[tuple[str, list[StoryLine]]]:
    return [(label, list(same)) for label, same in groupby(lines, key=lambda line: line.label)]


def _unbroken_brackets(text: str) -> str:
    """Keeps a short aside, such as (8 VP), on one line."""
    return _TWO_WORDS_IN_BRACKETS.sub("(\\1\N{NO-BREAK SPACE}\\2)", text)
