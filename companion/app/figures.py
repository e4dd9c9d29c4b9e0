"""Draws tables, grids, charts and QR codes for the terminal. All of them are readable without colour."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len
from textual.content import Content

from companion.app.layout import flowed, split_width, with_cursor, wrapped
from companion.app.styles import DIM, FAINT, GOOD, KEY, MARKED, WARN, colour_of, seat_hue
from companion.app.text import Part, cut_distinctly, fit, joined, right, styled, tagged, text
from companion.app.widgets.body import Body
from companion.core.blocks import Bar, ColumnChart, Grid, LineChart, TableBlock, Words, plain
from companion.core.text.plots import bar_text, plot
from companion.core.text.qr_codes import qr_cells, qr_lines

DrawnCell = Part | list[Content]
"""The rendered content of a grid cell: one line, or a list of lines."""

_SHORTEST_BAR, _LONGEST_BAR = 11, 41
_NARROWEST_NAME, _WIDEST_NAME = 14, 48
_BAR_SIGNS = "▆·┃"
_PLAYER_MARKS = "●■▲◆✚"
_AXIS = 7


def plain_grid(grid: Grid, players: Sequence[str], width: int) -> Body:
    """Lay out a grid in the default style: each cell shows just its value."""
    rows: list[list[DrawnCell]] = [[""]]
    for name in grid.headings:
        rows[0].append((f" {name}", f"bold {seat_hue(players.index(name))}" if name in players else ""))
    for row in grid.rows:
        cells = [(f" {cell.figure}", DIM if cell.is_minor else "bold") if cell else "" for cell in row.cells]
        rows.append([f" {row.label}", *cells])
    labels = 22 if len(grid.headings) > 1 else 36
    return draw_grid(grid, [labels, *split_width(width - labels, len(grid.headings))], rows)


def draw_grid(
    grid: Grid, widths: Sequence[int], rows: Sequence[Sequence[DrawnCell]], room: int = 0, in_view: Sequence[int] = ()
) -> Body:
    """Lay out already rendered cells as a striped grid, and highlight the cursor's cell.

    `rows[0]` holds the headings. Rows grow to fill `room` lines. If `rows` omits some of the grid's rows, `in_view`
    gives the indexes of those that it has.
    """
    heading, *drawn = rows
    numbers = dict(enumerate(in_view or range(len(grid.rows))))
    cursor = grid.cursor if grid.open and not grid.is_done else None
    least = max(1, min(3, room // len(rows)))

    def draw_row(row: int) -> list[Content]:
        height = max([least, *(len(cell) for cell in drawn[row] if isinstance(cell, list))])
        cells = []
        for column, (cell, width) in enumerate(zip(drawn[row], widths, strict=True)):
            at, lines = (numbers.get(row), column), _cell_lines(cell, width, height)
            if at == cursor:
                lines[(height - 1) // 2] = text("▶", lines[(height - 1) // 2][1:])
                lines = [text((line.plain, MARKED)) for line in lines]
            cells.append([tagged(line, cell=at) for line in lines] if at in grid.open else lines)
        lines = [text(*parts) for parts in zip(*cells, strict=True)]
        return lines if row % 2 else [line.stylize_before("on $surface") for line in lines]

    head = text(*(_cell_lines(cell, width, 1)[0] for cell, width in zip(heading, widths, strict=True)))
    at = next((row for row, number in numbers.items() if cursor and number == cursor[0]), None)
    return Body([head.stylize_before("bold on $panel")], len(drawn), draw_row, at)


def _cell_lines(cell: DrawnCell, width: int, height: int) -> list[Content]:
    lines: list[Part] = [*cell] if isinstance(cell, list) else [cell]
    lines = [*[""] * ((height - len(lines)) // 2), *lines, *[""] * height]
    return [fit(line, width) for line in lines[:height]]


def _heading(title: str, aside: Words, game: str, width: int) -> Content:
    tail = text((" · ", FAINT), styled(aside)) if aside else text()
    return text(fit((title, f"bold {colour_of(game)}" if game else KEY), width - tail.cell_length).rstrip(), tail)


def table_rows(table: TableBlock, width: int) -> Body:
    """Lay out a table as scrolling rows, with its title and header fixed above and its note below."""
    head: list[Part] = [_heading(table.title, table.aside, table.game, width)] if table.title else []
    foot = wrapped((table.note, DIM), width) if table.note else []
    if not table.rows:
        return Body(head, foot=foot)
    room = width - max((cell_len(warning) + 1 for warning in table.warnings if warning), default=0)
    widths, gap = _column_widths(table, room - _SHORTEST_BAR - 2 if table.bars else room)
    bar_width = min(_LONGEST_BAR, room - sum(widths) - len(gap) * (len(widths) - 1) - 2)
    if bar_width % 2 == 0:
        bar_width -= 1  # so that a mark can stand in the very middle
    names = list(dict.fromkeys(plain(name) for row in table.rows for name in row[: table.name_columns]))
    cut_names = dict(zip(names, cut_distinctly(names, max(widths[: table.name_columns], default=0)), strict=True))

    def lined_up(cells: Sequence[Part]) -> Content:
        aligned = (fit(c, widths[at]) if at < table.left else right(c, widths[at]) for at, c in enumerate(cells))
        return joined(aligned, gap)

    def draw_row(row: int) -> list[Content]:
        cells, warning = table.rows[row], table.warnings[row] if table.warnings else ""
        named = [(cut_names[plain(name)], "" if at else "bold") for at, name in enumerate(cells[: table.name_columns])]
        line = lined_up([*named, *map(styled, cells[table.name_columns :])])
        if table.bars:
            line = text(line, "  ", _bar(table.bars[row], bar_width, DIM if warning else colour_of(table.game)))
        line = text(line, (f" {warning}" if warning else "", WARN))
        return [line] if table.at is None else with_cursor([line], row, table.at, width)

    if any(table.header):
        head.append(lined_up([(title, DIM) for title in table.header]))
    return Body(head, len(table.rows), draw_row, table.at, foot)


def _column_widths(table: TableBlock, room: int) -> tuple[list[int], str]:
    """Return the column widths and the separator that fit `room`. Text shrinks first, then headings, never numbers."""
    needed = [max(map(cell_len, map(plain, column))) for column in zip(*table.rows, strict=True)]
    headings = [cell_len(title) for title in table.header] or [0] * len(needed)
    widths = [*(min(_WIDEST_NAME, cells) for cells in needed[:-1]), needed[-1]]
    widths = list(map(max, widths, headings))
    least = [min(cells, _NARROWEST_NAME) if at < table.left else cells for at, cells in enumerate(needed)]
    with_headings = list(map(max, least, headings))
    gap = "  " if sum(with_headings) + 2 * (len(widths) - 1) <= room else " "
    for floor in (with_headings, least):
        while sum(widths) + len(gap) * (len(widths) - 1) > room:
            spare = [at for at, cells in enumerate(widths) if cells > floor[at]]
            if not spare:
                break
            widths[max(spare, key=widths.__getitem__)] -= 1
    return widths, gap


def _bar(bar: Bar, width: int, colour: str) -> Content:
    styles = dict(zip(_BAR_SIGNS, (colour, FAINT, "$foreground"), strict=True))
    return text(*(("".join(run), styles[sign]) for sign, run in groupby(bar_text(bar, width, _BAR_SIGNS))))


def _axis(label: str) -> Content:
    return text(right((label, DIM), _AXIS - 2), (" ┤" if label else " │", FAINT))


def column_chart(chart: ColumnChart, width: int, height: int) -> Iterator[Part]:
    indent, plotted = " " * _AXIS, plot(chart, width - _AXIS, height)

    def coloured(cells: Sequence[str], usual: str) -> Content:
        styles = [GOOD if column.is_highlighted else usual for column in plotted.columns]
        return text(*zip(cells, styles, strict=True))

    yield _heading(chart.title, chart.aside, chart.game, width)
    yield from flowed("", chart.facts, width)
    for label, cells in zip(plotted.axis, plotted.rows, strict=True):
        yield text(_axis(label), coloured(cells, f"{colour_of(chart.game)} 55%"))
    yield text(indent, coloured(plotted.marks, ""))
    yield indent + plotted.labels, DIM
    yield indent + plotted.caption, DIM


def _value_at(values: Sequence[int], rounds_played: float) -> float:
    """Interpolate linearly between per-round `values`: 1.5 rounds gives halfway from `values[1]` to `values[2]`."""
    before = min(int(rounds_played), len(values) - 1)
    after = min(before + 1, len(values) - 1)
    return values[before] + (values[after] - values[before]) * (rounds_played - before)


def line_chart(chart: LineChart, width: int, height: int) -> Iterator[Part]:
    series = chart.series.values()
    low, high = min(0, *map(min, series)), max(1, *map(max, series))
    rounds, columns = max(1, max(map(len, series)) - 1), width - _AXIS

    def row_of(value: float) -> int:
        return round((high - value) * (height - 1) / (high - low))

    def column_of(rounds_played: int) -> int:
        return round(rounds_played * (columns - 1) / rounds)

    canvas = [[(" ", "")] * columns for _ in range(height)]
    for seat, values in enumerate(series):
        for column in range(column_of(len(values) - 1) + 1):
            canvas[row_of(_value_at(values, column * rounds / (columns - 1)))][column] = ("·", seat_hue(seat))
    for seat, values in enumerate(series):
        for rounds_played, value in enumerate(values):
            row, column = row_of(value), column_of(rounds_played)
            while column and canvas[row][column][0] in _PLAYER_MARKS:  # beside another player's mark, not over it
                column -= 1
            canvas[row][column] = (_PLAYER_MARKS[seat], seat_hue(seat))

    middle = height // 2
    labels = {0: high, middle: round(high - (high - low) * middle / (height - 1)), height - 1: low}
    yield chart.title, KEY
    yield from (text(_axis(str(labels.get(row, ""))), *cells) for row, cells in enumerate(canvas))
    yield text(("      └" + "─" * (columns - 10), FAINT), right((f"round {rounds}", DIM), 10))
    legend = [(f"{_PLAYER_MARKS[seat]} {name}", f"bold {seat_hue(seat)}") for seat, name in enumerate(chart.series)]
    yield text(" " * _AXIS, joined((fit(name, columns // len(legend) - 2).rstrip() for name in legend), "  "))


@lru_cache(maxsize=4)  # the phones' screen is redrawn at every key
def qr_code(link: str, *, has_colours: bool) -> list[Content]:
    """Draw `link` as a QR code, two squares to a character, black on white whatever the theme."""
    if not has_colours:
        return [text(line) for line in qr_lines(link)]
    ink = {True: "#000000", False: "#ffffff"}
    return [text(*(("▄", f"{ink[lower]} on {ink[upper]}") for upper, lower in row)) for row in qr_cells(link)]
