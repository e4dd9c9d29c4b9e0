"""A list to pick from. Its screen steers it, while the keys go to the typed line."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option


class Rows(OptionList, can_focus=False):
    def __init__(self) -> None:
        super().__init__(markup=False, compact=True)

    def show(self, rows: Sequence[Content | Option], at: int) -> None:
        with self.prevent(OptionList.OptionHighlighted):
            self.set_options(rows)
        self.point_at(at)
        self.call_after_refresh(self.scroll_to_highlight)

    def point_at(self, at: int) -> None:
        with self.prevent(OptionList.OptionHighlighted):
            self.highlighted = at if self.option_count else None

    def on_resize(self) -> None:
        self.call_after_refresh(self.scroll_to_highlight)

    def step_for(self, key: str) -> int | None:
        """How many rows a key moves by; None for a key that does not."""
        page, every = max(1, self.size.height - 1), self.option_count
        return {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -every, "end": every}.get(key)
