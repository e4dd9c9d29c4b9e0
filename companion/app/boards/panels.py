"""The statistics' tables with their bars, and a player's form chart. Neither needs its colours to be read."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from textual.content import Content

from companion.app.text import DIM, FAINT, GOOD, WARN, Part, fit, flowed, joined, right, text, told_apart, wrapped
from companion.core.text.panels import FEW, WIN, Bar, FormChart, Panel, bar_text, plotted, say_games

_FEW_MARK = " few"
_SHORTEST_BAR, _LONGEST_BAR = 11, 41
_NARROWEST_NAME, _WIDEST_NAME = 14, 48
_SIGNS = "▆·┃"
_AXIS = 5


def _heading(title: str, basis: str, plays: int, colour: str, width: int) -> Content:
    """The title gives way to the count of games."""
    tail = text((" · ", FAINT), (basis, WARN if plays < FEW else DIM)) if basis else text()
    return text(fit((title, f"bold {colour}"), width - tail.cell_length).rstrip(), tail)


def panel_lines(panel: Panel, width: int, colour: str) -> Iterator[Part]:
    yield _heading(panel.figures.title, panel.basis, panel.plays, colour, width)
    if panel.figures.rows:
        yield from _table(panel, width, colour)
    if panel.note:
        yield from wrapped((panel.note, DIM), width)


def _table(panel: Panel, width: int, colour: str) -> Iterator[Part]:
    table = panel.figures
    if any(map(panel.is_few, range(len(table.rows)))):
        width -= len(_FEW_MARK)
    widths, gap = _widths(panel, width - _SHORTEST_BAR - 2 if panel.bars else width)
    bar_width = min(_LONGEST_BAR, width - sum(widths) - len(gap) * (len(widths) - 1) - 2)
    if bar_width % 2 == 0:
        bar_width -= 1  # so that a mark can stand in the very middle

    def lined_up(cells: Sequence[Part]) -> Content:
        return joined(
            (fit(c, widths[at]) if at < table.left else right(c, widths[at]) for at, c in enumerate(cells)), gap
        )

    yield lined_up([(title, DIM) for title in table.header])
    for number, (label, *cells) in enumerate(_with_names_told_apart(panel, widths)):
        is_few = panel.is_few(number)
        row = lined_up([(label, "bold"), *map(_with_stars, cells)])
        if panel.bars:
            row = text(row, "  ", _bar(panel.bars[number], bar_width, DIM if is_few else colour))
        yield text(row, (_FEW_MARK, WARN)) if is_few else row


def _with_names_told_apart(panel: Panel, widths: Sequence[int]) -> list[tuple[str, ...]]:
    """A name is cut alike in every column that it stands in."""
    rows, count = panel.figures.rows, panel.name_columns
    names = list(dict.fromkeys(name for row in rows for name in row[:count]))
    cut = dict(zip(names, told_apart(names, max(widths[:count], default=0)), strict=True))
    return [(*(cut[name] for name in row[:count]), *row[count:]) for row in rows]


def _widths(panel: Panel, room: int) -> tuple[list[int], str]:
    """Each column's width, and the gap between two. Long names give way, then headings, and never a figure."""
    table = panel.figures
    needed = [max(text(cell).cell_length for cell in column) for column in zip(*table.rows, strict=True)]
    widths = [min(_WIDEST_NAME, max(cells, len(title))) for cells, title in zip(needed, table.header, strict=True)]
    least = [min(cells, _NARROWEST_NAME) if at < table.left else cells for at, cells in enumerate(needed)]
    with_headings = [max(cells, len(title)) for cells, title in zip(least, table.header, strict=True)]
    gap = "  " if sum(with_headings) + 2 * (len(widths) - 1) <= room else " "
    for floor in (with_headings, least):
        while sum(widths) + len(gap) * (len(widths) - 1) > room:
            spare = [at for at, cells in enumerate(widths) if cells > floor[at]]
            if not spare:
                break
            widths[max(spare, key=widths.__getitem__)] -= 1
    return widths, gap


def _with_stars(cell: str) -> Content:
    return joined(cell.split(WIN), (WIN, GOOD))


def _bar(bar: Bar, width: int, colour: str) -> Content:
    styles = dict(zip(_SIGNS, (colour, FAINT, "$foreground"), strict=True))
    return text(*(("".join(run), styles[sign]) for sign, run in groupby(bar_text(bar, width, _SIGNS))))


def chart_lines(chart: FormChart, width: int, height: int, colour: str) -> Iterator[Part]:
    indent = " " * (_AXIS + 2)
    plot = plotted(chart, width - len(indent), height)
    has_won = [point.mark == WIN for point in plot.points]

    def coloured(cells: Sequence[str], otherwise: str) -> Content:
        return text(*((cell, GOOD if won else otherwise) for cell, won in zip(cells, has_won, strict=True)))

    yield _heading(chart.title, say_games(len(chart.points)), len(chart.points), colour, width)
    yield from flowed("", chart.facts, width)
    for label, cells in zip(plot.axis, plot.rows, strict=True):
        yield text(right((label, DIM), _AXIS), (" ┤" if label else " │", FAINT), coloured(cells, f"{colour} 55%"))
    yield text(indent, coloured(plot.marks, ""))
    yield indent + plot.dates, DIM
    yield indent + plot.caption, DIM
