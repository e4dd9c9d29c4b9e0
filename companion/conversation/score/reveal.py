"""The reveal of the final scores, one category at a time, which every device sees at the same pace."""

from collections.abc import Callable

BEAT_SECONDS = 1.1
"""The delay between two steps of the reveal. Front ends call `Reveal.beat` at this interval."""


class Reveal:
    """The progress of a reveal, and the devices that are watching it."""

    def __init__(self, categories: int, on_change: Callable[[], None]) -> None:
        self.shown: int | None = 0
        """How many categories are shown, or None once the winner is shown too."""
        self._audience: list[object] = []
        self._categories = categories
        self._on_change = on_change

    def join(self, member: object, *, sets_pace: bool) -> None:
        """Add a watcher. The first sets the pace, but one with `sets_pace` (its timer never pauses) takes over."""
        self._audience.insert(0 if sets_pace else len(self._audience), member)

    def beat(self, by: object) -> None:
        """Show the next category or the winner, if `by` is the watcher who sets the pace."""
        if self.shown is None or self._audience[:1] != [by]:
            return
        self.shown = self.shown + 1 if self.shown < self._categories else None
        self._on_change()

    def skip(self) -> None:
        self.shown = None
        self._on_change()

    def leave(self, member: object) -> None:
        """Remove a watcher. The reveal ends when the last one has left."""
        self._audience.remove(member)
        if not self._audience and self.shown is not None:
            self.skip()
