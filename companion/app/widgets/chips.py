"""Draws a question's choices, as chips (small buttons with a shortcut key) or as a grid."""

from collections.abc import Callable, Sequence
from operator import add
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from companion.app.layout import sign_of_more, split_width, stacked
from companion.app.styles import DIM, GOOD, KEY, MARKED, WARN
from companion.app.text import fit, joined, tagged, text
from companion.conversation.page import Choice, Completion, Page, Picked, Question, Reply
from companion.forms.steps import GridPosition

_COLUMN = 36
"""The least width of a column of chips that say what they do."""
_FEWEST_ROWS = 3
_WAY_ON_KEYS = {"rules": "Ctrl+G", "forget": "Esc"}
_LEGEND = "↑2: pay 2 Volume for better"
_Row = Sequence[tuple[GridPosition, Choice]]


class Chip(NamedTuple):
    """A small button with a keyboard shortcut."""

    label: str
    leads_to: Reply | Completion | Callable[[], object]
    """What picking the chip does: a reply to send, text to put in the input line, or a callback."""
    key: str = ""
    """The key that picks the chip while nothing is typed."""
    hint: str = ""
    other_key: str = ""
    """A second key, such as a digit for keyboards that have no Latin letters."""
    is_barred: bool = False
    is_held: bool = False
    """Whether the chip is the answer that its field on a card has now."""
    unshown_key: str = ""
    """A further key that picks the chip, such as 0 beside the n of "none"."""

    @property
    def keys(self) -> tuple[str, ...]:
        return self.key, self.other_key, self.unshown_key

    @property
    def is_explained(self) -> bool:
        """Whether the hint is a phrase, and not just a price or a word."""
        return self.hint.count(" ") >= 2

    @property
    def has_unclear_key(self) -> bool:
        """Whether the key could be read as a part of the label, as in "1 2 Flyers" and "a WC"."""
        key, after = self.key, self.label.lower()
        is_number = key.isdecimal() and after.lstrip("+−")[:1].isdecimal() and key != after
        return is_number or (key == "a" and not after.startswith("a"))


def keypad(typed: str, signs: str = "") -> list[Chip]:
    """Return an on-screen keypad: chips that append a digit or one of `signs` to `typed`, and a backspace."""
    chips = [Chip(sign, Completion(typed + sign)) for sign in "0123456789" + signs]
    if typed:
        chips.append(Chip("⌫", Completion(typed[:-1])))
    return chips


def refusal_chips(page: Page, typed: str) -> list[Chip]:
    """Return chips for what the user can do about a refused entry, or [] if `typed` is no longer that entry."""
    if page.draft is None or typed != page.draft.text:
        return []
    return [Chip(way.label, Picked(way.id), _WAY_ON_KEYS.get(way.id, "")) for way in page.ways_on]


def with_tab_key(suggestions: list[Chip] | None) -> list[Chip] | None:
    """Return the suggestions with Tab as the key of the first."""
    return suggestions and [suggestions[0]._replace(key="Tab"), *suggestions[1:]]


class Chips(Widget):
    """Chips in wrapped rows. If they do not all fit, those around the highlighted one are shown, and the rest counted.

    If several chips say what they do, they stand in columns where there is room.
    """

    ALLOW_SELECT = False

    def __init__(self, pick: Callable[[Chip], None], room: Callable[[], int] | None = None) -> None:
        """Make an empty set of chips for at most `room()` lines. Without `room`, it is a footer of only one row."""
        super().__init__(classes="" if room else "footer")
        self._pick, self._room = pick, room
        self.options: Sequence[Chip] = ()
        self._gap = " " if room else ""
        self.at = -1
        self._widths: list[int] = []
        self._first = 0
        """The first row in view."""
        self._height = 0
        self._has_brackets = False

    def show(self, options: Sequence[Chip], at: int = -1) -> None:
        self.options, self.at, self._first = options, min(at, len(options) - 1), 0
        self._has_brackets = any(chip.has_unclear_key for chip in options)
        own = [self._chip(number).cell_length for number in range(len(options))]
        self._widths = own
        if self._are_explained:
            hinted = next((at for at, chip in enumerate(options) if not chip.hint), len(options))
            self._widths = _in_columns(own, hinted, self._width)
            if len(self._rows(self._width)) > self.row_count:
                self._widths = own
        before, self._height = self._height, self.row_count
        self.refresh(layout=self._height != before or not self.size.width)

    @property
    def _are_explained(self) -> bool:
        return sum(chip.is_explained for chip in self.options) > 2

    def on_resize(self) -> None:
        if self._are_explained:
            self.show(self.options, self.at)

    @property
    def row_count(self) -> int:
        """The number of lines that the chips take."""
        return self._height_for(self._width)

    @property
    def _width(self) -> int:
        """The width that the next layout will give the chips, inside the prompt's padding and their own."""
        return self.app.size.width - 2 - self.styles.gutter.width

    def _height_for(self, width: int) -> int:
        return max(1, min(len(self._rows(width)), max(_FEWEST_ROWS, self._room()))) if self._room else 1

    @property
    def highlighted(self) -> Chip | None:
        return self.options[self.at] if self.at >= 0 else None

    def move(self, key: str) -> None:
        """Move the highlight by an arrow key."""
        if not self.options:
            return
        rows = self._rows(self.size.width)
        if self.at < 0:
            self.at = 0 if key in ("right", "down") else len(self.options) - 1
        elif key in ("left", "right") or len(rows) == 1:
            self.at = (self.at + (1 if key in ("right", "down") else -1)) % len(self.options)
        else:
            row = next(number for number, chips in enumerate(rows) if self.at in chips)
            target = rows[(row + (1 if key == "down" else -1)) % len(rows)]
            self.at = target[min(rows[row].index(self.at), len(target) - 1)]
        self.refresh()

    def _chip(self, number: int) -> Content:
        option, is_at = self.options[number], number == self.at
        label = text(option.label, (" ✓" if option.is_held else "", GOOD))
        key = ""
        if option.other_key:
            key = f"{option.key}/{option.other_key} "
        elif option.key not in ("", option.label):
            key = f"{option.key}) " if self._has_brackets and option.key != "Esc" else f"{option.key} "
        hint = f" {option.hint}" if option.hint else ""
        is_amount = option.hint[:1].isdecimal() and (option.label.isdecimal() or " " in option.hint)
        if is_amount or option.hint[:1].isalpha():
            hint = f":{hint}"
        if option.is_barred:
            label, hint = label.stylize(DIM), f" ✗ {option.hint}".rstrip()
        if is_at:
            return text("▶", key, label, hint, " ")
        return text(" ", (key, KEY), label.stylize(KEY) if option.key and not key else label, (hint, DIM), " ")

    def _rows(self, width: int) -> list[list[int]]:
        rows: list[list[int]] = []
        used = width
        for number, cells in enumerate(self._widths):
            if used + cells > width or not rows:
                rows.append([])
                used = 0
            rows[-1].append(number)
            used += cells + len(self._gap)
        return rows

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._height_for(width)

    def _drawn(self, number: int) -> Content:
        chip = tagged(fit(self._chip(number), min(self._widths[number], self.size.width)), chip=number)
        if number == self.at:
            return chip.stylize(MARKED)
        return chip.stylize_before("on $panel") if self._room else chip

    def render(self) -> Content:
        rows, height = self._rows(self.size.width), self.size.height
        if self._room and len(rows) > height > 1:
            height -= 1
        if self.at >= 0:
            at = next(number for number, chips in enumerate(rows) if self.at in chips)
            self._first = max(at - height + 1, min(self._first, at))
        self._first = max(0, min(self._first, len(rows) - height))
        shown = rows[self._first : self._first + height]
        lines = [joined(map(self._drawn, row), self._gap) for row in shown]
        if shown and height < self.size.height:
            lines.append(sign_of_more(shown[0][0], len(self.options) - shown[-1][-1] - 1))
        return stacked(lines)

    def on_click(self, event: events.Click) -> None:
        if (number := event.style.meta.get("chip")) is not None and number < len(self.options):
            self._pick(self.options[number])
        elif lines := event.style.meta.get("scroll"):
            self._first, self.at = self._first + lines * (self.size.height - 1), -1
            self.refresh()

    def on_mouse_scroll_down(self) -> None:
        if self._room:
            self.move("down")

    def on_mouse_scroll_up(self) -> None:
        if self._room:
            self.move("up")


def _in_columns(widths: list[int], count: int, room: int) -> list[int]:
    """Widen the first `count` chips so that they stand in columns, up to the first row that would be too wide."""
    across = max(1, room // _COLUMN)
    columns, done = [0] * across, 0
    while done + across <= count:
        wider = list(map(max, columns, widths[done : done + across]))
        if sum(wider) + across - 1 > room:
            break
        columns, done = wider, done + across
    columns = list(map(add, columns, split_width(room - sum(columns) - across + 1, across)))
    return [*columns * (done // across), *widths[done:]]


def _title(row: _Row, head: Choice | None) -> Content:
    cell, _ = row[0]
    title = text((cell.row, "bold"), (f" {cell.row_note}" if cell.row_note else "", DIM))
    return tagged(text((f"{head.shortcut} ", KEY), title), choice=head.id) if head else title


def _cell(cell: GridPosition, choice: Choice, *, with_hint: bool) -> Content:
    hint = f" {choice.hint}" if choice.hint and with_hint else ""
    return text(" ", choice.label, (hint, DIM), (f" ↑{cell.mark}" if cell.mark else "", WARN), " ")


def draw_choice_grid(question: Question, width: int) -> list[Content]:
    """Draw a grid of choices. If it is too wide, the hints are left out, and then the rows' titles are cut."""
    rows, row_heads = list(question.grid.values()), question.row_heads
    if not rows:
        return []
    full_rows = [row for row in rows if row[0][0].column]
    heads = [text(" ", (cell.column, KEY), (f" {cell.column_note}", DIM)) for cell, _ in (full_rows or [[]])[0]]
    has_marks = any(cell.mark for row in rows for cell, _ in row)
    corner = text((_LEGEND if has_marks else "With the die…", DIM))
    titles = [corner, *(_title(row, row_heads.get(row[0][1].part)) for row in rows)]
    title_width = max(title.cell_length for title in titles) + 1
    for with_hint in (True, False):
        cells = [[_cell(*each, with_hint=with_hint) for each in row] for row in full_rows]
        widths = [max(each.cell_length for each in column) for column in zip(heads, *cells, strict=True)]
        if title_width + sum(widths) + len(widths) <= width:
            break
    title_width = max(1, min(title_width, width - sum(widths) - len(widths)))
    lines = [text(fit(corner, title_width), *(text(" ", fit(*each)) for each in zip(heads, widths, strict=True)))]
    for title, row in zip(titles[1:], rows, strict=True):
        line = [fit(title, title_width)]
        for at, (cell, choice) in enumerate(row):
            drawn = _cell(cell, choice, with_hint=with_hint)
            drawn = fit(drawn, widths[at]) if cell.column else drawn
            line.append(text(" ", tagged(drawn.stylize_before("on $panel"), choice=choice.id)))
        lines.append(text(*line))
    return lines
