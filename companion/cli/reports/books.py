"""`show` and `accept`: the books as they stand."""

from collections.abc import Iterator
from typing import Protocol, cast

from companion.cli.layout import dotted_line, paragraphs, wrapped
from companion.cli.output import JsonObject, checks
from companion.cli.reports.status import caution_lines, owed_lines, result_data, state_data, warnings_of
from companion.core.game import AnyGame
from companion.core.result import Result
from companion.core.table import AnyTable
from companion.core.text.english import counted, listed
from companion.games import GAMES
from companion.store.doubts import names_with_totals
from companion.store.games import GameFile


class Drawing(Protocol):
    """What `fest_table.py` and `hair_table.py` each have."""

    def moment(self, table: AnyTable) -> list[str]:
        """The round, whose turn it is, and how near the end is."""

    def table_blocks(self, table: AnyTable) -> list[list[str]]:
        """All that lies on the table."""

    def result_lines(self, game: AnyGame) -> list[str]:
        """The scores or the win check, where there are any to show, and the winner."""

    def why_won(self, table: AnyTable) -> str:
        """For a table that has a result."""


def _drawing(game: AnyGame) -> Drawing:
    return cast(Drawing, GAMES[game.rules.game].report())


def books_data(file: GameFile) -> JsonObject:
    game = file.game
    return {
        **state_data(game),
        "stored_result": result_data(file.record.result),
        "why_won": _drawing(game).why_won(game.table) if game.result else None,
    }


def books_lines(file: GameFile) -> list[str]:
    """Within 80 columns, and with the file's warnings."""
    game, drawing = file.game, _drawing(file.game)
    title = f"{game.rules.title}, {game.rules.depths[game.setup.depth]}, after {counted(len(game.lines), 'move')}"
    head = [title, *dotted_line(drawing.moment(game.table)), *owed_lines(game)]
    lines = paragraphs([head, *drawing.table_blocks(game.table), drawing.result_lines(game), list(_foot(file))])
    return [part for line in lines for part in wrapped(line)]


def _foot(file: GameFile) -> Iterator[str]:
    if file.result_differs and file.record.result:
        yield f"The file stores another result: {_with_totals(file.record.result)}"
    if needs := file.game.view()["needs"]:
        yield f"The box still lacks: {', '.join(needs)}"
    yield from caution_lines(file.game)
    yield from checks(warnings_of(file))


def _with_totals(result: Result) -> str:
    totals = ", ".join(names_with_totals(result))
    return f"{listed(result.winners)} ({totals})"
