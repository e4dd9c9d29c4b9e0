"""The line that is typed into."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input

from companion.core import limits
from companion.core.text.user_text import printable


class Line(Input):
    """Offers every key and paste to the prompt first, and at once, so that no fast key overtakes an Enter."""

    def __init__(self, offer: Callable[[events.Key], bool], pasted: Callable[[str], None]) -> None:
        super().__init__(compact=True, select_on_focus=False, max_length=limits.LINE, classes="-idle")
        self.cursor_blink = False
        self._offer, self._pasted = offer, pasted

    async def on_key(self, event: events.Key) -> None:
        if not self._offer(event):
            bound = None if event.is_printable else self.screen.active_bindings.get(event.key)
            if bound is None or bound.node is not self:
                return
            await self.run_action(bound.binding.action)
        event.stop()
        event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        self._pasted(event.text)

    def action_paste(self) -> None:
        self._pasted(self.app.clipboard)

    def validate_value(self, value: str) -> str:
        """However text gets here, nothing in it can steer the terminal."""
        return printable(value)

    def put(self, text: str, *, selected: bool = False) -> None:
        """Sets the text without it counting as typed. Selected text is replaced by the next key."""
        with self.prevent(Input.Changed):
            self.value = text
        self.cursor_position = len(text)
        if selected:
            self.select_all()
