"""Draws a page's blocks for the terminal. Tables, grids and charts are in `figures.py`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple, TypeGuard

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size

from companion.app.messages import draw_receipt
from companion.app.text import (
    DIM,
    FAINT,
    GOOD,
    HEAVY,
    KEY,
    LIGHT,
    MARKED,
    TALL,
    Part,
    beside,
    centred,
    colour_of,
    fit,
    flowed,
    joined,
    letters,
    meter,
    panel,
    shares,
    styled,
    tagged,
    text,
    with_cursor,
    wrapped,
)
from companion.app.widgets.body import Body, scrolling
from companion.core import blocks as kinds
from companion.core.blocks import Block, Grid, Item, Items, Section, TableBlock, Tabs, Text, are_choices, plain
from companion.core.lazy import Lazy
from companion.games import GAMES

if TYPE_CHECKING:
    from companion.app.figures import FigureDrawer

_FIGURE_DRAWER: Lazy[type["FigureDrawer"]] = Lazy("companion.app.figures:FigureDrawer")
_WIDEST_TEXT = 100
_WIDEST_LABEL = 50
_INLINE_TITLE = 15


def has_cursor(block: Block) -> TypeGuard[Items | TableBlock]:
    return isinstance(block, Items | TableBlock) and block.at is not None


class BlockDrawer(NamedTuple):
    window: Size
    players: Sequence[str] = ()
    keys: Mapping[str, str] = {}
    """The key to show for a choice, by its id."""
    marked: str = ""
    """The id of the item that Enter would pick."""
    has_colours: bool = True

    def body(self, blocks: Sequence[Block], width: int) -> Body:
        """Lay out a page. If one block has a cursor, only that block scrolls; otherwise all but the tabs do."""
        for number, block in enumerate(blocks):
            if has_cursor(block) or isinstance(block, Grid):
                rows = self._rows(block, width)
                head = [*self.lines(blocks[:number], width), *rows.head]
                return rows._replace(head=head, foot=[*rows.foot, *self.lines(blocks[number + 1 :], width)])
        tabs = [block for block in blocks if isinstance(block, Tabs)]
        others = [block for block in blocks if not isinstance(block, Tabs)]
        return scrolling(self.lines(others, width), self.lines(tabs, width))

    def lines(self, blocks: Sequence[Block], width: int) -> list[Part]:
        is_roomy = self.window.height >= TALL or len(blocks) == 1
        return [line for block in blocks for line in self._lines(block, width, is_roomy=is_roomy)]

    def _lines(self, block: Block, width: int, *, is_roomy: bool) -> Sequence[Part]:
        narrow = min(width, _WIDEST_TEXT)
        match block:
            case Text(words, is_large=True):
                return _large(styled(words), narrow)
            case Text(words):
                return wrapped(styled(words), narrow) if words else [""]
            case Items(items, is_inline=True):
                title = (f"{block.title:<{_INLINE_TITLE}} " if block.title else "", KEY)
                return flowed(title, [styled(item.label) for item in items], narrow)
            case Items() | Grid():
                return self._rows(block, width).all_lines()
            case Section(look="plain"):
                return ["", *([_title(block, block.title)] if block.title else []), *self.lines(block.blocks, width)]
            case Section() | kinds.SideBySide():
                sections = [block] if isinstance(block, Section) else block.sections
                frames = self._frames(sections, narrow, is_roomy=is_roomy)
                gap = [""] if self.window.height >= TALL else []
                return [*gap, *(text(" " * ((width - narrow) // 2), line) for line in frames)]
            case kinds.Meter(value, most, label):
                return ["", text(meter(value, most, width - cell_len(label) - 1, GOOD), " ", (label, "bold")), ""]
            case Tabs():
                return [fit(text(*_tabs(block)), width).stylize_before("on $surface")]
            case kinds.LabelledReceipt():
                return draw_receipt(block, self.players, width, self.window.height // 3 - 2)
            case kinds.Art():
                return []
            case _:
                return self._figures.lines(block, width)

    @property
    def _figures(self) -> "FigureDrawer":
        return _FIGURE_DRAWER()(self.window, self.players, self.has_colours)

    def _rows(self, block: Items | TableBlock | Grid, width: int) -> Body:
        if not isinstance(block, Items):
            return self._figures.rows(block, width)
        items = block.items
        mark_width = max((cell_len(plain(self._mark(item))) + 1 for item in items if self._mark(item)), default=0)
        labels = (cell_len(plain(item.label)) + 2 for item in items if item.value or item.note)
        label_width = min(max(labels, default=0), _WIDEST_LABEL, width // 2 + 3)

        def draw_row(row: int) -> list[Part]:
            item = items[row]
            lines = self._item(item, mark_width, label_width, width, is_one_line=block.at is not None)
            if block.at is not None:
                lines = with_cursor(lines, row, block.at, width)
            heading = text(("── ", FAINT), (item.heading, KEY), (" " + "─" * 24, FAINT))
            return [heading, *lines] if item.heading else [*lines]

        return Body((), len(items), draw_row, block.at)

    def _mark(self, item: Item) -> kinds.Words:
        return kinds.Span(f" {self.keys.get(item.choice, '·')} ", "lead") if item.choice else item.mark

    def _item(self, item: Item, mark_width: int, label_width: int, width: int, *, is_one_line: bool) -> list[Content]:
        head, rest = fit(styled(self._mark(item)), mark_width), styled(item.label)
        if item.choice:
            rest = rest.stylize_before("bold")
        if item.value or item.note:
            head = text(head, fit(rest, label_width - 1), " ")
            rest = joined(filter(None, [styled(item.value), text((item.note, DIM))]), "  ")
        if item.choice:
            line = fit(text(head, rest), width)
            lines = [
                tagged(text(("▶" + line.plain[1:], MARKED)) if item.choice == self.marked else line, choice=item.choice)
            ]
        else:
            lines = [text(head, rest)] if is_one_line else flowed(head, [rest], width)
        indent = " " * (head.cell_length if item.value else mark_width + 2)
        return lines + [line for detail in item.details for line in flowed(indent, [styled(detail)], width)]

    def _frames(self, sections: Sequence[Section], width: int, *, is_roomy: bool) -> list[Content]:
        """Draw framed sections side by side, all equally high."""
        widths = shares(width, len(sections))
        insides = [
            list(self._inside(each, room - 2, is_roomy=is_roomy)) for each, room in zip(sections, widths, strict=True)
        ]
        height, frames = max(map(len, insides)), []
        for section, inside, room in zip(sections, insides, widths, strict=True):
            if section.game:
                title = _title(section, section.title.upper())
                frames.append(panel(title, inside, room, colour_of(section.game), height, HEAVY))
            else:
                frames.append(panel(_title(section, section.title), inside, room, FAINT, height, LIGHT))
        return beside(*frames)

    def _inside(self, section: Section, width: int, *, is_roomy: bool) -> Iterator[Part]:
        """Yield the lines inside a frame. Choices reach to its edges, and stand apart if there is room."""
        gap = [""] if is_roomy else []
        if section.look == "poster":
            yield (GAMES[section.game].look.frieze * width)[:width], colour_of(section.game)
        yield from gap
        for has_choices, blocks in groupby(section.blocks, are_choices):
            if has_choices:
                for line in self.lines(list(blocks), width):
                    yield line
                    yield from gap
            else:
                yield from (text(" ", line) for line in self.lines(list(blocks), width - 2))
                yield from gap


def _title(section: Section, title: str) -> Content:
    style = f"bold {colour_of(section.game)}" if section.game else KEY
    return text((title, style), (f"  {section.aside}" if section.aside else "", DIM))


def _large(words: Content, width: int) -> list[Content]:
    """Centre the words, in large letters if there are such letters and they fit."""
    rows = letters(words.plain.replace(",", "  ").rstrip("!'"))
    style = words.spans[0].style if words.spans else ""
    fitting = rows if rows and len(rows[0]) <= width else [words.plain]
    return [centred(Content(row).stylize(style), width) for row in fitting]


def _tabs(tabs: Tabs) -> Iterator[Content]:
    for number, (choice, label) in enumerate(tabs.labels.items(), 1):
        tab = text((f"●{number} {label} ", MARKED)) if choice == tabs.open else text((f" {number} ", KEY), f"{label} ")
        yield tagged(tab, choice=choice)
