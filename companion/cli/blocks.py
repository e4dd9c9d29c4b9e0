"""Draws blocks as lines of plain text, 80 columns wide. Text is wrapped and never cut off."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

import typer
from rich.cells import cell_len, chop_cells

from companion.cli.output import is_terminal, print_raw
from companion.core.blocks import (
    Bar,
    Block,
    Checklist,
    ColumnChart,
    Diagram,
    Grid,
    Item,
    Items,
    LabelledReceipt,
    LineChart,
    Meter,
    PiecePicture,
    QrCode,
    Section,
    SideBySide,
    TableBlock,
    Tabs,
    Text,
    Words,
    plain,
    spans,
)
from companion.core.lazy import Lazy
from companion.core.text.plots import bar_text, plot
from companion.core.text.qr_codes import LOWER_HALF, qr_cells, qr_lines

if TYPE_CHECKING:
    from companion.core.receipts import Summary

_DIAGRAM_LINES: Lazy[Callable[..., list[Words]]] = Lazy("companion.core.text.diagrams:diagram_lines")
_WIDTH = 80
RECEIPT_INDENT = 5
_GAP = "  "
_DOT = " · "
_LONGEST_LABEL = 16
_NARROWEST_COLUMN = 8
_SHORT_WORD = 11
_BAR = 21
_AXIS = 5
_CHART_HEIGHT = 6
_ONE_COLUMN_EACH = re.compile("[ -~·×→−]*")
_QR_COLOURS = {True: 16, False: 231}  # black and white in any theme


def labelled(rows: Iterable[tuple[str, Iterable[str]]]) -> Items:
    """Build a list from (label, phrases) pairs, joining each label's phrases with " · ". Omit labels with none."""
    items = (Item(label, _DOT.join(phrases)) for label, phrases in rows)
    return Items([item for item in items if item.value])


def figures_table(figures: Mapping[str, Mapping[str, str]], title: str = "") -> TableBlock:
    """Build a table with a column for each player, from `figures` of the form {player: {row label: value}}."""
    labels = next(iter(figures.values()))
    return TableBlock(title, ("", *figures), [(label, *(own[label] for own in figures.values())) for label in labels])


def draw(blocks: Iterable[Block | str], *, indent: int = 0, width: int = _WIDTH) -> list[str]:
    """Render `blocks` as lines of plain text. A `str` among them becomes one line, and is not wrapped.

    Tables, charts and titled sections have an empty line before and after them.
    """
    lines: list[str] = []
    follows_figure = False
    for block in blocks:
        drawn = _block_lines(block, width - indent)
        if not drawn:
            continue
        is_figure = _stands_apart(block)
        if (is_figure or follows_figure) and lines and lines[-1] and drawn[0]:
            lines.append("")
        lines += drawn
        follows_figure = is_figure
    return [" " * indent + line if line else "" for line in lines] if indent else lines


def _stands_apart(block: Block | str) -> bool:
    if isinstance(block, Section):
        return bool(block.title)
    return isinstance(block, TableBlock | ColumnChart | LineChart | Grid | SideBySide)


def _block_lines(block: Block | str, width: int) -> list[str]:
    match block:
        case str():
            return [block]
        case Text():
            return _wrapped_words(block.words, width)
        case Items(is_inline=True):
            phrases = [block.title, *(plain(item.label) for item in block.items), block.note]
            return _wrapped(_DOT.join(filter(None, phrases)), width)
        case Items():
            return list(_item_lines(block.items, width))
        case Checklist():
            return list(_item_lines(block.as_items().items, width))
        case TableBlock():
            return _table_lines(block, width)
        case ColumnChart():
            return _chart_lines(block, width)
        case LineChart():
            rounds = enumerate(zip(*block.series.values(), strict=True))
            rows = [(str(number or "start"), *map(str, values)) for number, values in rounds]
            return _table_lines(TableBlock(block.title, ("", *block.series), rows), width)
        case Grid():
            cells = [(row.label, *(cell.figure if cell else "" for cell in row.cells)) for row in block.rows]
            return _table_lines(TableBlock("", ("", *block.headings), cells), width)
        case PiecePicture():
            drawn = [(at.label, *(space.value if space else "" for space in at.spaces)) for at in block.positions]
            return _table_lines(TableBlock(block.title, ("", *block.headings), drawn), width)
        case Meter():
            return [bar_text(Bar(block.value / (block.most or 1)), _BAR) + _GAP + block.label]
        case Tabs():
            return [block.labels[block.open]]
        case Diagram():
            return [plain(line).rstrip() for line in _DIAGRAM_LINES()(block, width)]
        case QrCode():
            return qr_lines(block.link)
        case LabelledReceipt():
            return receipt_lines(block.label.text, _DOT.join(block.summary.headlines), receipt_details(block.summary))
        case Section():
            body = draw(block.blocks, indent=len(_GAP), width=width)
            is_blank = block.blocks and not body
            return [] if is_blank else [*_title_lines(block.title, block.aside, width), *body]
        case SideBySide():
            return draw(block.sections, width=width)
    return []  # `Art`, which each game's own commands draw


def receipt_lines(mark: int | str, headline: Words, details: Iterable[Block | str]) -> list[str]:
    """Format a move: `mark` (its number, + or −) and `headline`, with `details` indented below."""
    return _hanging(f"{mark:>{RECEIPT_INDENT - 2}}  ", headline, _WIDTH) + draw(details, indent=RECEIPT_INDENT)


def receipt_details(summary: "Summary") -> list[Block]:
    """Return a receipt's body as blocks: its arithmetic, what to do with the pieces, and any warnings and tips."""
    blocks: list[Block] = [Text(news) for news in summary.news]
    if summary.working:
        blocks.append(Text(_DOT.join(summary.working)))
    blocks.append(changed_figures(summary) if summary.is_record else _instructions(summary))
    marked = {"": summary.owed, "Warning:": summary.warnings, "Rule:": summary.rules_for(None), "Tip:": summary.tips}
    marked["Next:"] = summary.next_up
    return blocks + [Items([Item(text, mark=mark) for text in texts]) for mark, texts in marked.items() if texts]


def _instructions(summary: "Summary") -> Items:
    """List the instructions one to a line, with each player's name before their first."""
    items = []
    for player, instructions in summary.to_do():
        for number, each in enumerate(instructions):
            words = f"{each.text.removesuffix('.')} ({each.why})." if each.why else each.text
            items.append(Item("" if number else player or "Table", words))
    return Items(items)


def changed_figures(summary: "Summary") -> Items:
    """List the values that a receipt changed: one item for each player, then one for the shared values."""
    owners = sorted(summary.owners, key=lambda owner: owner.player is None)
    return labelled((owner.player or "Table", map(str, owner.changes)) for owner in owners)


def print_qr_code(link: str) -> None:
    """Print `link` as a QR code. A colour terminal gets black on white in any theme, with no gaps between lines."""
    if not is_terminal(sys.stdout) or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        lines = qr_lines(link)
    else:
        lines = [
            "".join(typer.style(LOWER_HALF, fg=_QR_COLOURS[lower], bg=_QR_COLOURS[upper]) for upper, lower in row)
            for row in qr_cells(link)
        ]
    print_raw("".join(f"{line}\n" for line in lines))


def _title_lines(title: str, aside: Words, width: int) -> list[str]:
    heading = _DOT.join(filter(None, (title, plain(aside))))
    return _wrapped(heading, width) if heading else []


def _item_lines(items: Sequence[Item], width: int) -> Iterator[str]:
    """Yield a list's lines, with the values aligned in a column. An overlong label goes above its value."""
    mark_width = max((_width(plain(item.mark)) for item in items), default=0)
    label_widths = (_width(plain(item.label)) for item in items if item.value)
    label_width = max((each for each in label_widths if each <= _LONGEST_LABEL), default=0)
    for index, item in enumerate(items):
        if item.heading:
            yield from ("", item.heading) if index else (item.heading,)
        start = _aligned(plain(item.mark), mark_width, is_left=False) + " " if mark_width else ""
        indent = " " * _width(start)
        label, words = plain(item.label), item.value or item.label
        if item.value and _width(label) > label_width:
            yield from _hanging(start, item.label, width)
            start = indent + " " * label_width + _GAP
        elif item.value:
            start += _aligned(label, label_width) + _GAP
        yield from _hanging(start, (*spans(words), f" ({item.note})") if item.note else words, width)
        for detail in item.details:
            yield from _hanging(indent or _GAP, detail, width)


def _table_lines(table: TableBlock, width: int) -> list[str]:
    """Render a table with aligned columns. A cell that is too wide wraps onto further lines."""
    lines = _title_lines(table.title, table.aside, width)
    if table.rows:
        header = [list(table.header)] if table.header else []
        rows = [[plain(cell) for cell in row] for row in table.rows]
        widths = _column_widths(header + rows, width)
        lines += [line.rstrip() for row in header for line in _row_lines(row, widths, table.left)]
        for row, bar, warning in zip_longest(rows, table.bars, table.warnings):
            first, *others = _row_lines(row, widths, table.left)
            first = _GAP.join(filter(None, (first, bar and bar_text(bar, _BAR), warning)))
            lines += [line.rstrip() for line in (first, *others)]
    return lines + _wrapped(table.note, width) if table.note else lines


def _column_widths(rows: Sequence[Sequence[str]], width: int) -> list[int]:
    """Return each column's width, narrowing the widest until the table fits or short words would have to break."""
    columns = list(zip(*rows, strict=True))
    widths = [min(width, max(map(_width, column))) for column in columns]
    if (excess := sum(widths) + len(_GAP) * (len(widths) - 1) - width) <= 0:
        return widths
    words = ({_width(word) for cell in column for word in cell.split()} for column in columns)
    least = [max([_NARROWEST_COLUMN, *(each for each in column if each <= _SHORT_WORD)]) for column in words]
    for _ in range(excess):
        if too_wide := [at for at, each in enumerate(widths) if each > least[at]]:
            widths[max(too_wide, key=widths.__getitem__)] -= 1
    return widths


def _row_lines(row: Sequence[str], widths: Sequence[int], left: int) -> Iterator[str]:
    for cells in zip_longest(*map(_wrapped, row, widths), fillvalue=""):
        yield _GAP.join(_aligned(cell, widths[at], is_left=at < left) for at, cell in enumerate(cells))


def _chart_lines(chart: ColumnChart, width: int) -> list[str]:
    indent = " " * (_AXIS + 2)
    plotted = plot(chart, width - len(indent), _CHART_HEIGHT)
    lines = _title_lines(chart.title, chart.aside, width) + _title_lines(_DOT.join(chart.facts), "", width)
    lines += [f"{label:>{_AXIS}} │{''.join(cells)}" for label, cells in zip(plotted.axis, plotted.rows, strict=True)]
    lines += [indent + line for line in ("".join(plotted.marks), plotted.labels, plotted.caption)]
    return [line.rstrip() for line in lines]


def _wrapped(text: str, width: int) -> list[str]:
    """Wrap `text` to `width`, breaking at a " · " if possible, else at a space, else within a word."""
    if _width(text) <= width:
        return [text]
    lines = []
    for part in _packed(text.split(_DOT), _DOT, width):
        lines += _packed([piece for word in part.split(" ") for piece in chop_cells(word, width)], " ", width)
    return lines or [""]


def _wrapped_words(words: Words, width: int) -> list[str]:
    """Wrap `words` to `width`, unless they contain move notation, which stays on one line for copying."""
    if not isinstance(words, str) and any(span.tone == "notation" for span in spans(words)):
        return [plain(words)]
    return _wrapped(plain(words), width)


def _hanging(start: str, words: Words, width: int) -> list[str]:
    """Wrap `words` to `width` after the prefix `start`, indenting the later lines to match."""
    indent = " " * _width(start)
    first, *others = _wrapped_words(words, width - len(indent))
    return [start + first, *(indent + line for line in others)]


def _packed(items: Sequence[str], joint: str, width: int) -> list[str]:
    """Join items into lines, with as many on each line as fit and at least one."""
    lines = list(items[:1])
    for item in items[1:]:
        longer = lines[-1] + joint + item
        if _width(longer) <= width:
            lines[-1] = longer
        else:
            lines.append(item)
    return lines


def _aligned(text: str, width: int, *, is_left: bool = True) -> str:
    space = " " * (width - _width(text))
    return text + space if is_left else space + text


def _width(text: str) -> int:
    """Return the width of `text` in terminal columns, with a fast path for common single-width characters."""
    return len(text) if _ONE_COLUMN_EACH.fullmatch(text) else cell_len(text)
