"""A list to pick from, steered by its screen while the keys go to the typed line."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import OptionList


class Rows(OptionList, can_focus=False):
    def __init__(self) -> None:
        super().__init__(markup=False, compact=True)

    def show(self, rows: Sequence[Content], at: int | None = None) -> None:
        at = self.at if at is None else at
        with self.prevent(OptionList.OptionHighlighted):
            self.set_options(rows)
            self.highlighted = max(0, min(at, len(rows) - 1)) if rows else None
        self.call_after_refresh(self.scroll_to_highlight)

    @property
    def at(self) -> int:
        return self.highlighted or 0

    def steer(self, key: str) -> bool:
        page = max(1, self.size.height - 1)
        steps = {
            "up": -1,
            "down": 1,
            "pageup": -page,
            "pagedown": page,
            "home": -self.option_count,
            "end": self.option_count,
        }
        if key in steps and self.option_count:
            with self.prevent(OptionList.OptionHighlighted):
                self.highlighted = max(0, min(self.at + steps[key], self.option_count - 1))
        return key in steps
