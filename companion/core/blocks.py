"""The blocks that pages and reports are made of. The terminal, the phones and the command line each draw them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from companion.core.receipts import Summary

Tone = Literal["plain", "quiet", "strong", "lead", "good", "warning", "bad", "notation"]
"""`lead` is the accent colour. `notation` marks advice that a front end leaves out where no moves are typed."""


class Span(NamedTuple):
    """A run of text in one style. The text is never read as markup."""

    text: str
    tone: Tone = "plain"
    seat: int | None = None
    """Draw the text in the colour of the player in this seat."""
    game: str = ""
    """Draw the text in the colour of the game with this key."""


Words = str | Span | tuple[str | Span, ...]
"""Plain text, one styled run, or several runs on one line."""


def spans(words: Words) -> list[Span]:
    """Return the words as a list of styled runs, leaving out empty ones."""
    parts = (words,) if isinstance(words, str | Span) else words
    runs = [Span(part) if isinstance(part, str) else part for part in parts]
    return [run for run in runs if run.text]


def plain(words: Words) -> str:
    """Return the words' text without its styles."""
    return words if isinstance(words, str) else "".join(span.text for span in spans(words))


class Text(NamedTuple):
    """A paragraph. `Text("")` is an empty line."""

    words: Words
    is_large: bool = False
    """Centre the words, in large letters if they fit."""


class Item(NamedTuple):
    """One entry of a list: a mark, a label, a value and a note in a line, with any details underneath."""

    label: Words
    value: Words = ""
    note: str = ""
    mark: Words = ""
    """A sign or a number in front of the label, such as ✓."""
    details: Sequence[Words] = ()
    choice: str = ""
    """The id of the choice or command that a click on the item picks. A terminal shows its key as the mark."""
    heading: str = ""
    """A heading to draw above the item, which begins a new part of the list."""


class Items(NamedTuple):
    """A list whose values line up."""

    items: Sequence[Item]
    at: int | None = None
    """The index of the item under the cursor, or None if there is no cursor. A page has one cursor at most."""
    is_inline: bool = False
    """Run the labels together as a paragraph, instead of giving each a line."""
    title: str = ""
    """Stands in front of an inline list."""
    is_paged: bool = False
    """Send a phone only the part of the list that is around the cursor."""
    note: str = ""
    """A remark under an inline list."""


class Bar(NamedTuple):
    """A horizontal bar at the end of a table's row."""

    share: float
    """How much of the full length is filled, from 0 to 1."""
    mark: float | None = None
    """Where to draw a reference line, from 0 to 1."""


class TableBlock(NamedTuple):
    """Rows of cells in aligned columns. The title and the header may be empty."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Words]]
    left: int = 1
    """How many columns, from the first, hold words and align left. The others hold figures and align right."""
    aside: Words = ""
    """Follows the title, and is never cut."""
    note: str = ""
    """A remark under the table."""
    bars: Sequence[Bar] = ()
    """One for each row, or none."""
    warnings: Sequence[str] = ()
    """A short warning, or "", to end each row with. The bar of a row with a warning is dimmed."""
    name_columns: int = 0
    """How many columns, from the first, hold names, which must still differ when they are cut to fit."""
    game: str = ""
    """The key of the game whose colour the title and the bars take."""
    at: int | None = None
    """The index of the row under the cursor, or None if there is no cursor."""


class Column(NamedTuple):
    """One value of a `ColumnChart`."""

    label: str
    """Only the first and the last column's labels are drawn."""
    value: int
    mark: str
    """One character to draw under the column."""
    is_highlighted: bool = False


class ColumnChart(NamedTuple):
    """Values as upright columns. If they do not all fit, the last ones are drawn."""

    title: str
    columns: Sequence[Column]
    caption: str
    caption_if_cut: str
    """Replaces the caption when columns are left out. `{count}` stands for the number that are drawn."""
    aside: Words = ""
    facts: Sequence[str] = ()
    """Short phrases to draw between the title and the columns."""
    game: str = ""


class LineChart(NamedTuple):
    """One line for each player, with a value for each round."""

    title: str
    series: Mapping[str, Sequence[int]]
    """Each player's values by their name, in seat order."""


class Meter(NamedTuple):
    """A progress bar."""

    value: int
    most: int
    label: str


class Tabs(NamedTuple):
    """A row of tabs, which stays at the top of the page. Each tab is one of the question's choices."""

    labels: Mapping[str, str]
    """Each tab's label, by the id of its choice."""
    open: str
    """The id of the open tab."""


class LabelledReceipt(NamedTuple):
    """A move's receipt. The label says whether the move is booked, only previewed, or someone else's."""

    label: Span
    summary: "Summary"


class QrCode(NamedTuple):
    link: str


At = tuple[int, int]
"""The row and the column of a cell in a grid. Column 0 holds the rows' labels."""


class GridCell(NamedTuple):
    figure: str
    """Empty while nothing is written in the cell."""
    facts: str = ""
    """What the figure was worked out from."""
    is_met: bool = False
    is_minor: bool = False
    shorter_facts: tuple[str, ...] = ()
    """Ever shorter wordings of `facts`, for a narrow cell."""


class GridRow(NamedTuple):
    label: str
    cells: tuple[GridCell | None, ...]
    """The cells from column 1 on, with None where the row has no cell."""
    is_minor: bool = False


class Grid(NamedTuple):
    """Cells to write in, with a cursor."""

    headings: tuple[str, ...]
    """The columns' headings from column 1 on. A heading that is a player's name takes that player's colour."""
    rows: tuple[GridRow, ...]
    open: tuple[At, ...]
    """The cells that this device can write in, in reading order."""
    cursor: At
    is_done: bool
    """Whether the cursor has passed the last cell."""


class Art(NamedTuple):
    """A board that each front end draws by hand, such as a game's mixing desk. It hides the page's other blocks."""

    board: Any
    """The data to draw."""


class Section(NamedTuple):
    """Blocks under a title."""

    title: str
    blocks: Sequence["Block"] = ()
    aside: str = ""
    """Quieter words after the title."""
    look: Literal["plain", "framed", "poster"] = "plain"
    """A poster is framed, and decorated with its game's scenery."""
    game: str = ""
    """The key of the game whose colour the title and the frame take."""


class SideBySide(NamedTuple):
    """Sections of equal width next to each other. A narrow screen stacks them."""

    sections: Sequence[Section]


Block = (
    Text
    | Items
    | TableBlock
    | ColumnChart
    | LineChart
    | Meter
    | Tabs
    | LabelledReceipt
    | QrCode
    | Grid
    | Art
    | Section
    | SideBySide
)


def are_choices(block: Block) -> bool:
    """Return whether a block is a list of items that pick choices."""
    return isinstance(block, Items) and any(item.choice for item in block.items)


def walk(blocks: Sequence[Block]) -> Iterator[Block]:
    """Yield every block in reading order, including those inside sections."""
    for block in blocks:
        yield block
        if isinstance(block, Section):
            yield from walk(block.blocks)
        elif isinstance(block, SideBySide):
            yield from walk(block.sections)
