"""Draws a question's choices, as chips (small buttons with a shortcut key) or as a grid."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from companion.app.layout import stacked
from companion.app.styles import DIM, KEY, MARKED, WARN
from companion.app.text import cut, fit, joined, tagged, text
from companion.conversation.page import Choice, Completion, Page, Picked, Reply
from companion.forms.steps import GridPosition

_WIDEST_LABEL = 44
_WAY_ON_KEYS = {"rules": "Ctrl+G", "forget": "Esc"}
_LEGEND = "↑ Volume for a better grade"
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
    """Chips in wrapped rows. If there are more rows than fit, those around the highlighted chip are shown."""

    ALLOW_SELECT = False

    def __init__(self, pick: Callable[[Chip], None], *, is_footer: bool = False) -> None:
        """Make an empty set of chips. A footer has only one row, and leaves out the chips that do not fit."""
        super().__init__(classes="footer" if is_footer else "")
        self._pick, self._is_footer = pick, is_footer
        self.options: Sequence[Chip] = ()
        self._gap = "" if is_footer else " "
        self.at = -1
        self._widths: list[int] = []

    def show(self, options: Sequence[Chip], at: int = -1) -> None:
        rows = len(self._rows(self.size.width))
        self.options, self.at = options, min(at, len(options) - 1)
        self._widths = [self._chip(number).cell_length for number in range(len(options))]
        self.refresh(layout=len(self._rows(self.size.width)) != rows or not self.size.width)

    @property
    def row_count(self) -> int:
        return max(1, len(self._rows(self.size.width or self.app.size.width)))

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
        label = cut(option.label, _WIDEST_LABEL)
        key = ""
        if option.other_key:
            key = f"{option.key}/{option.other_key} "
        elif option.key not in ("", option.label):
            key = f"{option.key} "
        hint = f" {option.hint}" if option.hint else ""
        if option.is_barred:
            label, hint = label.stylize(DIM), f" ✗{hint}"
        if is_at:
            return text("▶", key, label, hint, " ").stylize(MARKED)
        chip = text(" ", (key, KEY), label.stylize(KEY) if option.key and not key else label, (hint, DIM), " ")
        return chip if self._is_footer else chip.stylize_before("on $panel")

    def _rows(self, width: int) -> list[list[int]]:
        rows: list[list[int]] = []
        used = width
        for number, cells in enumerate(self._widths):
            if used + cells > width:
                rows.append([])
                used = 0
            rows[-1].append(number)
            used += cells + len(self._gap)
        return rows

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1 if self._is_footer else max(1, min(len(self._rows(width)), max(5, viewport.height // 6)))

    def render(self) -> Content:
        rows, height = self._rows(self.size.width), self.size.height
        at = next((number for number, chips in enumerate(rows) if self.at in chips), 0)
        first = max(0, min(at - height + 2, len(rows) - height, at))
        return stacked(
            joined((tagged(self._chip(n), chip=n) for n in row), self._gap) for row in rows[first : first + height]
        )

    def on_click(self, event: events.Click) -> None:
        if (number := event.style.meta.get("chip")) is not None and number < len(self.options):
            self._pick(self.options[number])

    def on_mouse_scroll_down(self) -> None:
        if not self._is_footer:
            self.move("down")

    def on_mouse_scroll_up(self) -> None:
        if not self._is_footer:
            self.move("up")


def _title(row: _Row) -> Content:
    cell, _ = row[0]
    return text((cell.row, "bold"), (f" {cell.row_note}" if cell.row_note else "", DIM))


def _cell(cell: GridPosition, choice: Choice, *, with_hint: bool) -> Content:
    hint = f" {choice.hint}" if choice.hint and with_hint else ""
    return text(" ", choice.label, (hint, DIM), (f" {cell.mark}" if cell.mark else "", WARN), " ")


def draw_choice_grid(rows: Sequence[_Row], width: int) -> list[Content]:
    """Draw a grid of choices. If it is too wide, the hints are left out, and then the rows' titles are cut."""
    if not rows:
        return []
    full_rows = [row for row in rows if row[0][0].column]
    heads = [text(" ", (cell.column, KEY), (f" {cell.column_note}", DIM)) for cell, _ in (full_rows or [[]])[0]]
    has_marks = any(cell.mark for row in rows for cell, _ in row)
    corner = text((_LEGEND if has_marks else "With the die…", DIM))
    titles = [corner, *(_title(row) for row in rows)]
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
