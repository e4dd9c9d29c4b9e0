"""Draws a page's blocks for the terminal. Tables, grids and charts are in `figures.py`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, TypeGuard

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size

from companion.app import figures
from companion.app.layout import (
    HEAVY,
    TALL,
    THIN,
    beside,
    flowed,
    large_letters,
    panel,
    split_width,
    with_cursor,
    wrapped,
)
from companion.app.messages import draw_receipt
from companion.app.styles import DIM, FAINT, GOOD, KEY, MARKED, WARN, colour_of
from companion.app.text import Part, centred, fit, joined, meter, styled, tagged, text
from companion.app.widgets.body import Body, scrolling
from companion.core import blocks as kinds
from companion.core.blocks import (
    Block,
    Checklist,
    Grid,
    Item,
    Items,
    Section,
    TableBlock,
    Tabs,
    Text,
    are_choices,
    plain,
    walk,
)
from companion.core.lazy import Lazy
from companion.games import GAMES

_DIAGRAM_LINES: Lazy[Callable[..., list[kinds.Words]]] = Lazy("companion.core.text.diagrams:diagram_lines")
_DRAW_PIECE: Lazy[Callable[..., list[Content]]] = Lazy("companion.app.piece_pictures:draw_piece")
_WIDEST_TEXT = 100
_WIDEST_LABEL = 50
_NARROWEST_VALUE = 16
_CODE_TOO_LARGE = (
    "The code needs {}×{} characters, and this window has {}×{}."
    " Make the text smaller (Ctrl or ⌘, and the minus key) until it appears."
)


def has_cursor(block: Block) -> TypeGuard[Items | Checklist | TableBlock]:
    return isinstance(block, Items | Checklist | TableBlock) and block.at is not None


def page_width(blocks: Sequence[Block], room: int) -> int:
    """Return the width to draw `blocks` at: all of `room`, but at most `_WIDEST_TEXT` if any section has a frame."""
    has_frames = any(isinstance(block, Section) and block.look != "plain" for block in walk(blocks))
    return min(room, _WIDEST_TEXT) if has_frames else room


class BlockDrawer(NamedTuple):
    """Turns blocks into lines of styled text, for one window and one page."""

    window: Size
    players: Sequence[str] = ()
    keys: Mapping[str, str] = {}
    """The keyboard shortcut to show beside each choice, by the choice's id."""
    marked: str = ""
    """The id of the item that Enter would pick."""
    has_colours: bool = True

    def body(self, blocks: Sequence[Block], width: int) -> Body:
        """Lay out a page. If a block has a cursor, only its rows scroll; otherwise everything but the tabs scrolls."""
        for number, block in enumerate(blocks):
            if has_cursor(block) or isinstance(block, Grid):
                rows = self._rows(block, width)
                head = [*self.lines(blocks[:number], width), *rows.head]
                return rows._replace(head=head, foot=[*rows.foot, *self.lines(blocks[number + 1 :], width)])
        tabs = [block for block in blocks if isinstance(block, Tabs)]
        others = [block for block in blocks if not isinstance(block, Tabs)]
        return scrolling(self.lines(others, width), self.lines(tabs, width))

    def lines(self, blocks: Sequence[Block], width: int) -> list[Part]:
        """Return all the lines of these blocks, one block under the other."""
        return [line for block in blocks for line in self._block_lines(block, blocks, width)]

    def _block_lines(self, block: Block, siblings: Sequence[Block], width: int) -> Sequence[Part]:
        narrow, is_tall = min(width, _WIDEST_TEXT), self.window.height >= TALL
        match block:
            case Text(words, is_large=True):
                return _large(styled(words), narrow)
            case Text(words):
                return wrapped(styled(words), narrow) if words else [""]
            case Items(is_inline=True):
                titles = [each.title for each in siblings if isinstance(each, Items) and each.title]
                return _inline(block, max((cell_len(title) + 2 for title in titles), default=0), narrow)
            case Items() | Checklist() | Grid():
                return self._rows(block, width).all_lines()
            case TableBlock():
                return ["", *self._rows(block, width).all_lines()]
            case Section(look="plain"):
                return ["", *([_title(block)] if block.title else []), *self.lines(block.blocks, width)]
            case Section() | kinds.SideBySide():
                sections = [block] if isinstance(block, Section) else block.sections
                has_room = len(siblings) == 1 and not any(isinstance(each, kinds.Diagram) for each in walk(sections))
                frames = self._frames(sections, width, is_roomy=is_tall or has_room)
                return ["", *frames] if is_tall else frames
            case kinds.Meter(value, most, label):
                return ["", text(meter(value, most, width - cell_len(label) - 1, GOOD), " ", (label, "bold"))]
            case Tabs():
                return [fit(text(*_tabs(block)), width).stylize_before("on $surface")]
            case kinds.LabelledReceipt():
                return draw_receipt(block, self.players, width, self.window.height // 3 - 2)
            case kinds.ColumnChart():
                return ["", *figures.column_chart(block, width, 8 if is_tall else 5)]
            case kinds.LineChart():
                return [*figures.line_chart(block, width, max(8, self.window.height // 3))]
            case kinds.QrCode(link):
                return self._qr_code(link, width)
            case kinds.Diagram():
                return ["", *map(styled, _DIAGRAM_LINES()(block, narrow))]
            case kinds.PiecePicture():
                return ["", *_DRAW_PIECE()(block, width)]
            case kinds.Art():
                return []

    def _qr_code(self, link: str, width: int) -> Sequence[Part]:
        """Draw a QR code, or say how large the window must be for it."""
        code = figures.qr_code(link, has_colours=self.has_colours)
        needed = Size(code[0].cell_length + 4, len(code) + 9)
        if self.window.width < needed.width or self.window.height < needed.height:
            return ["", *wrapped((_CODE_TOO_LARGE.format(*needed, *self.window), WARN), width)]
        return code

    def _rows(self, block: Items | Checklist | TableBlock | Grid, width: int) -> Body:
        """Lay out a list, table or grid as a `Body`, whose rows are drawn only when they scroll into view."""
        if isinstance(block, TableBlock):
            return figures.table_rows(block, width)
        if isinstance(block, Grid):
            return figures.plain_grid(block, self.players, width)
        if isinstance(block, Checklist):
            return self._steps(block, width - 1)
        items = block.items
        mark_width = max((cell_len(plain(self._mark(item))) + 1 for item in items if self._mark(item)), default=0)
        label_width = _label_width([item for item in items if item.value or item.note], width - mark_width)

        def draw_row(row: int) -> list[Part]:
            item = items[row]
            lines = self._item(item, mark_width, label_width, width)
            if block.at is not None:
                lines = with_cursor(lines, row, block.at, width)
            return [*_heading(item.heading, width), *lines]

        return Body((), len(items), draw_row, block.at)

    def _steps(self, checklist: Checklist, width: int) -> Body:
        """Lay out a checklist. The step under the cursor is in a frame, and the others are kept short around it."""
        steps, items = checklist.items, checklist.as_items(self.players).items

        def draw_row(row: int) -> list[Part]:
            step, mark = steps[row], styled(items[row].mark)
            if row == checklist.at:
                inside = [text(" ", line) for line in wrapped(step.text, width - 4)]
                lines = panel(text("▶ ", mark, " ", (step.label, "bold")), inside, width, "$text-primary", edges=HEAVY)
            else:
                words = text((step.label, DIM if step.is_ticked else "bold"), "  ", (step.text, DIM))
                is_whole = self.window.height >= TALL and not step.is_ticked
                lines = flowed(text(" ", mark, " "), [words], width) if is_whole else [text(" ", mark, " ", words)]
            return [*_heading(items[row].heading, width), *(tagged(fit(line, width), row=row) for line in lines)]

        return Body((), len(steps), draw_row, checklist.at)

    def _mark(self, item: Item) -> kinds.Words:
        return kinds.Span(f" {self.keys.get(item.choice, '·')} ", "lead") if item.choice else item.mark

    def _item(self, item: Item, mark_width: int, label_width: int, width: int) -> list[Content]:
        head, rest = fit(styled(self._mark(item)), mark_width), styled(item.label)
        if item.is_ticked is not None:
            rest = text("✓ ", rest).stylize_before(GOOD) if item.is_ticked else text(("○ ", DIM), rest)
        elif item.choice:
            rest = rest.stylize_before("bold")
        if item.value or item.note:
            label_room = max(label_width - 1, min(rest.cell_length, width - mark_width - _NARROWEST_VALUE))
            head = text(head, fit(rest, label_room), " ")
            rest = joined(filter(None, [styled(item.value), text((item.note, DIM))]), "  ")
        if item.choice:
            line = fit(text(head, rest), width)
            lines = [
                tagged(text(("▶" + line.plain[1:], MARKED)) if item.choice == self.marked else line, choice=item.choice)
            ]
        else:
            lines = flowed(head, [rest], width) or [head]
        indent = " " * (head.cell_length if item.value else mark_width + 2)
        return lines + [line for detail in item.details for line in flowed(indent, [styled(detail)], width)]

    def _frames(self, sections: Sequence[Section], width: int, *, is_roomy: bool) -> list[Content]:
        """Draw framed sections side by side, all equally high."""
        widths = split_width(width, len(sections))
        insides = [
            list(self._inside(each, room - 2, is_roomy=is_roomy)) for each, room in zip(sections, widths, strict=True)
        ]
        height, frames = max(map(len, insides)), []
        for section, inside, room in zip(sections, insides, widths, strict=True):
            edges = HEAVY if section.game else THIN
            frames.append(panel(_title(section), inside, room, _frame_colour(section), height, edges))
        return beside(*frames)

    def _inside(self, section: Section, width: int, *, is_roomy: bool) -> Iterator[Part]:
        """Yield the lines inside a section's frame. Choices get the full `width`; `is_roomy` adds blank lines."""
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


def _heading(title: str, width: int) -> list[Content]:
    return [text(("── ", FAINT), (title, KEY), (" ".ljust(width - cell_len(title) - 3, "─"), FAINT))] if title else []


def _title(section: Section) -> Content:
    title, style = section.title, KEY
    if section.look != "plain":
        title, style = title.upper() if section.game else title, f"bold {_frame_colour(section)}"
    return text((title, style), (f"  {section.aside}" if section.aside else "", DIM))


def _frame_colour(section: Section) -> str:
    return colour_of(section.game) if section.game else "$text-secondary"


def _label_width(items: Sequence[Item], room: int) -> int:
    """Return the width of a list's label column. It exceeds about half of `room` only if the values still fit."""
    wanted = min(_WIDEST_LABEL, max((cell_len(plain(item.label)) + 2 for item in items), default=0))
    half = room // 2 + 4
    if wanted <= half:
        return wanted
    widest_value = max(cell_len(plain(item.value)) + cell_len(item.note) for item in items)
    return min(wanted, max(half, room - widest_value))


def _inline(block: Items, indent: int, width: int) -> list[Content]:
    """Draw a list's items as one wrapped paragraph, to the right of a title that is `indent` columns wide."""
    lines = flowed(fit((block.title, KEY), indent), [styled(item.label) for item in block.items], width)
    return lines + flowed(" " * indent, [(block.note, DIM)], width) if block.note else lines


def _large(words: Content, width: int) -> list[Content]:
    """Draw `words` centred in large letters, or as ordinary text if a glyph is missing or they would not fit."""
    rows = large_letters(words.plain.replace(",", "  ").rstrip("!'"))
    style = words.spans[0].style if words.spans else ""
    fitting = rows if rows and len(rows[0]) <= width else [words.plain]
    return [centred(Content(row).stylize(style), width) for row in fitting]


def _tabs(tabs: Tabs) -> Iterator[Content]:
    for number, (choice, label) in enumerate(tabs.labels.items(), 1):
        tab = text((f"●{number} {label} ", MARKED)) if choice == tabs.open else text((f" {number} ", KEY), f"{label} ")
        yield tagged(tab, choice=choice)
