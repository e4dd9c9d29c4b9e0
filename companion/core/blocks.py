"""The blocks that pages and reports are made of. The terminal, the phones and the command line each draw them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from companion.core.receipts import Summary
    from companion.core.schema import PieceShape

Tone = Literal["plain", "quiet", "strong", "lead", "good", "warning", "bad", "notation"]
"""A text style. `lead` is the accent colour. `notation` marks typing advice, hidden where moves cannot be typed."""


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
    """Convert any form of `Words` to a list of `Span`s, leaving out empty ones."""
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
    link: str = ""
    """An address that a phone opens, where a terminal picks `choice`."""
    is_ticked: bool | None = None
    """Whether the item is ticked, if `choice` ticks and unticks it."""


class Items(NamedTuple):
    """A vertical list of `Item`s, with their values aligned in a column."""

    items: Sequence[Item]
    at: int | None = None
    """The index of the item under the cursor, or None if there is no cursor. A page has one cursor at most."""
    is_inline: bool = False
    """Run the labels together as a paragraph, instead of giving each a line."""
    title: str = ""
    """A label in front of an inline list."""
    is_paged: bool = False
    """Send a phone only the part of the list that is around the cursor."""
    note: str = ""
    """A remark under an inline list."""


TURNS_PAGE = 1
"""The column that a phone points at when it only turns the page of a long table, and picks no row."""


class CheckButton(NamedTuple):
    """A button under a checklist's item, such as one that fills in a piece's printed values."""

    command: str
    label: str
    note: str
    """What it does, or how far its work has come."""
    is_done: bool = False

    @property
    def span(self) -> Span:
        return Span(f" [{self.label}: {self.note}]", "good" if self.is_done else "lead")


class CheckItem(NamedTuple):
    """One line of a `Checklist`: a thing, and what to do with it."""

    id: str
    label: str
    text: str
    is_ticked: bool = False
    buttons: tuple[CheckButton, ...] = ()

    @property
    def command(self) -> str:
        """The id of the page's command that ticks the item or, if it is ticked, unticks it."""
        return f"{'untick' if self.is_ticked else 'tick'} {self.id}"


class CheckPart(NamedTuple):
    """The items of a `Checklist` that are under one title, and are one person's job."""

    title: str
    items: Sequence[CheckItem]
    seat: int | None = None
    """The player whom the items are about, or None if they are common."""
    helper: int | None = None
    """The seat to which the part is dealt, if the list is dealt out."""


class Checklist(NamedTuple):
    """A list of things to do, each with a box to tick."""

    parts: Sequence[CheckPart]
    at: int | None = None
    """The index in `items` of the item under a terminal's cursor, or None if there is no cursor."""
    is_read_only: bool = False
    """Show only how far each part has come, as on a television."""

    @property
    def items(self) -> list[CheckItem]:
        return [item for part in self.parts for item in part.items]

    @property
    def left(self) -> int:
        """The number of items that are not ticked."""
        return sum(not item.is_ticked for item in self.items)

    def as_items(self, players: Sequence[str] = ()) -> Items:
        """Convert the list to text, with each part's title, and its helper's name, as a heading."""
        rows = []
        for part in self.parts:
            heading = part.title
            if part.helper is not None and part.helper != part.seat:
                heading += f" · for {players[part.helper]}"
            for item in part.items:
                mark = Span("[✓]", "good") if item.is_ticked else Span("[ ]")
                label = Span(item.label, "quiet" if item.is_ticked else "strong")
                text = Span(item.text, "quiet" if item.is_ticked else "plain")
                rows.append(
                    Item((label, ": ", text, *(each.span for each in item.buttons)), mark=mark, heading=heading)
                )
                heading = ""
        return Items(rows, self.at)


class Bar(NamedTuple):
    """A horizontal bar at the end of a table's row."""

    share: float
    """How much of the full length is filled, from 0 to 1."""
    mark: float | None = None
    """Where to draw a reference line, from 0 to 1."""
    label: str = ""
    """What the bar stands for, such as "40% won", for a screen that does not draw it beside its column."""


class TableBlock(NamedTuple):
    """Rows of cells in aligned columns. The title and the header may be empty."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Words]]
    left: int = 1
    """The number of leading columns that are left-aligned text. The rest are right-aligned numbers."""
    aside: Words = ""
    """Extra text after the title. It is never truncated."""
    note: str = ""
    """A remark under the table."""
    bars: Sequence[Bar] = ()
    """A bar for each row, or empty for a table without bars."""
    warnings: Sequence[str] = ()
    """A short warning, or "", to end each row with. The bar of a row with a warning is dimmed."""
    name_columns: int = 0
    """The number of leading columns that hold names, which are truncated only in ways that keep them distinct."""
    game: str = ""
    """The key of the game whose colour the title and the bars take."""
    at: int | None = None
    """The index of the row under the cursor, or None if there is no cursor."""
    main_column: int | None = None
    """The column that a phone shows large, since it draws each row as a card."""


class Column(NamedTuple):
    """One value of a `ColumnChart`."""

    label: str
    """Only the first and the last column's labels are drawn."""
    value: int
    mark: str
    """One character to draw under the column."""
    is_highlighted: bool = False


class ColumnChart(NamedTuple):
    """A vertical bar chart. If the columns do not all fit, only the last ones are drawn."""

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
    """A chart with a line for each player, showing a value round by round."""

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
    player: str | None = None
    """Whose figures a phone puts first when the receipt is among a page's blocks. None treats all players alike."""
    is_mend: bool = False
    """Whether it is the difference that an edit or an undo has made."""


class QrCode(NamedTuple):
    link: str


At = tuple[int, int]
"""The row and the column of a cell in a grid. Column 0 holds the rows' labels."""


class GridCell(NamedTuple):
    figure: str
    """The cell's value as text, or "" if it has not been filled in."""
    facts: str = ""
    """A short description of the inputs from which the value was calculated."""
    is_met: bool = False
    is_minor: bool = False
    shorter_facts: tuple[str, ...] = ()
    """Alternatives to `facts` for a narrow cell, from longest to shortest."""


class GridRow(NamedTuple):
    label: str
    cells: tuple[GridCell | None, ...]
    """The cells from column 1 on, with None where the row has no cell."""
    is_minor: bool = False


class Grid(NamedTuple):
    """An editable grid of values with a cursor, like a small spreadsheet."""

    headings: tuple[str, ...]
    """The columns' headings from column 1 on. A heading that is a player's name takes that player's colour."""
    rows: tuple[GridRow, ...]
    open: tuple[At, ...]
    """The cells that this device can write in, in reading order."""
    cursor: At
    is_done: bool
    """Whether the cursor has passed the last cell."""


SKETCHED_SPACES = 5
"""The number of spaces of a fader or a track in a `Diagram`, which shows no printed values."""


class Shape(NamedTuple):
    """One thing in a `Diagram`, with words beneath it."""

    kind: Literal["pictogram", "sign", "number", "knob", "die", "fader", "track", "board"] = "pictogram"
    figure: str = ""
    """What a sign, a number, a knob or a die shows."""
    label: str = ""
    note: str = ""
    lines: tuple[str, ...] = ()
    """A board's rows from the top down, or a pictogram's drawing in characters."""
    icon: str = ""
    """The name of a pictogram's icon on a phone."""
    at: int = 0
    """The space of a fader's handle or a track's cube, from 0 at the bottom."""
    colour: str = ""
    """The colour that the rulebook gives the thing, if any."""
    is_lit: bool = False


class Diagram(NamedTuple):
    """A picture made of rows of shapes."""

    rows: tuple[tuple[Shape, ...], ...]
    caption: str = ""


class Space(NamedTuple):
    """One printed value in a `PiecePicture`."""

    value: str
    """What is printed there, in words, or "" while that is not known."""
    is_lit: bool = False
    number: int | None = None
    """The row that a `Pointed` reply names to pick the space, or None if it cannot be picked."""
    icon: str = ""


class Position(NamedTuple):
    """One place along a piece, such as a step of a track, with a space for each column of its `PiecePicture`."""

    label: str
    spaces: Sequence[Space | None]

    @property
    def is_lit(self) -> bool:
        return any(space and space.is_lit for space in self.spaces)


class PiecePicture(NamedTuple):
    """A plain drawing of a piece of cardboard, with the values that are printed on it."""

    shape: "PieceShape"
    title: str
    headings: Sequence[str]
    """What each column holds."""
    positions: Sequence[Position]
    end: Space | None = None
    """How far the piece goes, if the user has to count that."""
    end_label: str = ""

    @property
    def spaces(self) -> list[Space]:
        return [space for space in (self.end, *(each for at in self.positions for each in at.spaces)) if space]

    def around_lit(self, most: int) -> range:
        """Return the indexes of at most `most` positions next to each other, among them the lit one."""
        lit = next((at for at, position in enumerate(self.positions) if position.is_lit), 0)
        start = max(0, min(lit - most // 2, len(self.positions) - most))
        return range(start, min(start + most, len(self.positions)))


class Art(NamedTuple):
    """A picture with its own drawing code in each front end, such as the mixing desk. It hides the other blocks."""

    board: Any
    """The data to draw."""


class Section(NamedTuple):
    """Blocks under a title."""

    title: str
    blocks: Sequence["Block"] = ()
    aside: str = ""
    """Extra text after the title, in a fainter style."""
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
    | Checklist
    | TableBlock
    | ColumnChart
    | LineChart
    | Meter
    | Tabs
    | LabelledReceipt
    | QrCode
    | Grid
    | Diagram
    | PiecePicture
    | Art
    | Section
    | SideBySide
)


def are_choices(block: Block) -> bool:
    """Return whether `block` is a list with at least one clickable item."""
    return isinstance(block, Items) and any(item.choice for item in block.items)


def walk(blocks: Sequence[Block]) -> Iterator[Block]:
    """Yield every block in reading order, including those inside sections."""
    for block in blocks:
        yield block
        if isinstance(block, Section):
            yield from walk(block.blocks)
        elif isinstance(block, SideBySide):
            yield from walk(block.sections)
