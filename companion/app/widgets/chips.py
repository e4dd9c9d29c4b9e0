"""A wrapped row of options, each one key or one click away."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from companion.app.text import DIM, KEY, fit, joined, stacked, tagged, text
from companion.conversation.page import Completion, Reply

_WIDEST_LABEL = 44


class Chip(NamedTuple):
    label: str
    leads_to: Reply | Completion | Callable[[], object]
    """A reply to send, text to put on the line, or something that the app does by itself."""
    key: str = ""
    """The one key that picks it while nothing is typed."""
    hint: str = ""
    other_key: str = ""
    """A second key, such as a digit for keyboards that have no Latin letters."""
    is_barred: bool = False


def keypad(typed: str, signs: str = "") -> list[Chip]:
    """Chips that type, so that any figure can be entered with the mouse."""
    chips = [Chip(sign, Completion(typed + sign)) for sign in "0123456789" + signs]
    if typed:
        chips.append(Chip("⌫", Completion(typed[:-1])))
    return chips


class Chips(Widget):
    """Where the options need more rows than there is room for, it shows the rows around the highlighted one."""

    ALLOW_SELECT = False

    def __init__(self, pick: Callable[[Chip], None], *, plain: bool = False) -> None:
        """`plain` chips stay on one row, and those that do not fit are left out."""
        super().__init__(classes="plain" if plain else "")
        self._pick, self._plain = pick, plain
        self.options: Sequence[Chip] = ()
        self._gap = "" if plain else " "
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
        """Follows an arrow key."""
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
        label = text(option.label)
        label = fit(label, _WIDEST_LABEL) if label.cell_length > _WIDEST_LABEL else label
        key = ""
        if option.other_key:
            key = f"{option.key}/{option.other_key} "
        elif option.key not in ("", option.label):
            key = f"{option.key} "
        hint = f" {option.hint}" if option.hint else ""
        if option.is_barred:
            label, hint = label.stylize(DIM), f" ✗{hint}"
        if is_at:
            return text("▶", key, label, hint, " ").stylize("bold reverse $text-primary")
        chip = text(" ", (key, KEY), label.stylize(KEY) if option.key == option.label else label, (hint, DIM), " ")
        return chip if self._plain else chip.stylize_before("on $panel")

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
        return 1 if self._plain else max(1, min(len(self._rows(width)), max(5, viewport.height // 6)))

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
        if not self._plain:
            self.move("down")

    def on_mouse_scroll_up(self) -> None:
        if not self._plain:
            self.move("up")
