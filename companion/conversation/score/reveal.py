"""The reveal of Fest Season's scores, which every device at the game sees at the same pace."""

from collections.abc import Callable

BEAT_SECONDS = 1.1
"""How long a front end leaves between beats."""


class Reveal:
    def __init__(self, categories: int, on_change: Callable[[], None]) -> None:
        self.shown: int | None = 0
        """How many categories are shown; None once the winner is too."""
        self._audience: list[object] = []
        self._categories = categories
        self._on_change = on_change

    def join(self, member: object, *, keeps_time: bool) -> None:
        """One whose beat never pauses goes to the front."""
        self._audience.insert(0 if keeps_time else len(self._audience), member)

    def beat(self, by: object) -> None:
        """Every member of the audience may beat time, and only the first one's beat counts."""
        if self.shown is None or self._audience[:1] != [by]:
            return
        self.shown = self.shown + 1 if self.shown < self._categories else None
        self._on_change()

    def skip(self) -> None:
        self.shown = None
        self._on_change()

    def leave(self, member: object) -> None:
        self._audience.remove(member)
        if not self._audience and self.shown is not None:
            self.skip()
