"""`stats`: its tables with their bars, and a player's form chart."""

from companion.cli.layout import WIDTH, columns, dotted_line, wrapped
from companion.core.text.panels import Block, FormChart, Panel, bar_text, plotted, say_games

_BAR = 21
_AXIS = 5
_CHART_HEIGHT = 6


def block_lines(block: Block) -> list[str]:
    return _chart_lines(block) if isinstance(block, FormChart) else _panel_lines(block)


def _panel_lines(panel: Panel) -> list[str]:
    table = panel.figures
    lines = [f"{table.title} · {panel.basis}" if panel.basis else table.title]
    if table.rows:
        header, *rows = columns([table.header, *table.rows], table.left)
        lines.append(header)
        for number, row in enumerate(rows):
            bar = f"  {bar_text(panel.bars[number], _BAR)}" if panel.bars else ""
            lines.append(f"{row}{bar}  few" if panel.is_few(number) else f"{row}{bar}")
    return [*lines, *wrapped(panel.note)] if panel.note else lines


def _chart_lines(chart: FormChart) -> list[str]:
    indent = " " * (_AXIS + 2)
    plot = plotted(chart, WIDTH - len(indent), _CHART_HEIGHT)
    rows = [f"{label:>{_AXIS}} │{''.join(cells)}" for label, cells in zip(plot.axis, plot.rows, strict=True)]
    foot = [indent + line for line in ("".join(plot.marks), plot.dates, plot.caption)]
    heading = f"{chart.title} · {say_games(len(chart.points))}"
    return [heading, *dotted_line(chart.facts), *(line.rstrip() for line in (*rows, *foot))]
