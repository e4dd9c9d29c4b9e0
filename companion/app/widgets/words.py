"""Text that is given again at every key, and mostly stays the same."""

from textual.content import Content
from textual.widgets import Static


class Words(Static):
    _plain: str | None = None

    def show(self, content: Content) -> None:
        """The same words take the same room, so the screen is laid out again only for other words."""
        self.update(content, layout=content.plain != self._plain)
        self._plain = content.plain
