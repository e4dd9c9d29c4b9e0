"""The screen of any page that is made of blocks."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from textual.widget import Widget

from companion.app.blocks import BlockDrawer, has_cursor
from companion.app.screens.kinds import GameScreen
from companion.app.widgets.body import Body, BodyView
from companion.app.widgets.chips import Chip
from companion.conversation.page import Page, Picked, Pointed, Reply
from companion.conversation.place import Place
from companion.core.blocks import Items, Tabs


class PageScreen(GameScreen):
    def __init__(self, place: Place, page: Page) -> None:
        super().__init__(place, page)
        self.view = BodyView(self.lay_out, self.clicked)

    def body(self) -> Iterable[Widget]:
        yield self.view

    def draw(self) -> None:
        self.view.redraw()

    @property
    def drawer(self) -> BlockDrawer:
        keys = {
            **self.controls.keys,
            **{chip.leads_to.id: chip.key for chip in self.prompt.offered if isinstance(chip.leads_to, Picked)},
        }
        return BlockDrawer(self.app.size, self.page.players, keys, has_colours=not self.app.no_color)

    def lay_out(self, width: int, height: int) -> Body:
        return self.drawer.body(self.page.blocks, self.span - 2)._replace(margin=(width - self.span) // 2 + 1)

    @property
    def _tabs(self) -> Tabs:
        return next((block for block in self.page.blocks if isinstance(block, Tabs)), Tabs({}, ""))

    def chips(self) -> list[Chip]:
        tabs = [] if self.page.question.is_in_form else [Picked(choice) for choice in self._tabs.labels]
        return [chip for chip in super().chips() if chip.leads_to not in tabs]

    def clicked(self, tags: Mapping[str, Any]) -> None:
        if "row" in tags:
            self.leaving(partial(self.send, Pointed(tags["row"])))
        elif "choice" in tags and not self.page.question.is_in_form:
            self.send(Picked(tags["choice"]))

    def answered(self, reply: Reply) -> None:
        if self._tabs.labels:
            self.view.top = 0

    def steer(self, key: str) -> bool:
        tabs = list(self._tabs.labels)
        picks = {self.controls.keys.get(command.id): command.id for command in self.page.commands}
        if tabs:
            at = tabs.index(self._tabs.open)
            picks |= {"left": tabs[at - 1], "right": tabs[(at + 1) % len(tabs)]}
            picks |= {str(number): tab for number, tab in enumerate(tabs, 1)}
        if key in picks:
            self.send(Picked(picks[key]))
            return True
        page = max(1, self.view.size.height - 1)
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        if listed := next(filter(has_cursor, self.page.blocks), None):
            count = len(listed.items if isinstance(listed, Items) else listed.rows)
            steps |= {"home": -count, "end": count}
            if key in steps:
                self.leaving(partial(self.send, Pointed(max(0, min(count - 1, (listed.at or 0) + steps[key])))))
        elif key in steps:
            self.view.shift(steps[key] * (2 if key in ("up", "down") else 1))
        return key in steps
