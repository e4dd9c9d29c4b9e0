"""What the two games' result screens share."""

from collections.abc import Iterator
from functools import partial

from companion.app.screens.base import Page
from companion.app.screens.game import GameScreen
from companion.app.text import WARN, Part, wrapped
from companion.core.result import Result
from companion.guide.steps import Option, Step


class ResultScreen(Page, GameScreen):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("undo", "redo", "log", "box")

    @property
    def final(self) -> Result | None:
        """A festival's result is announced only once the checklist and the scorepad are through."""
        return self.game.result if getattr(self.table.state, "finished", True) else None

    def stored_result(self, width: int) -> Iterator[Part]:
        """Both results are shown, where replay gives another than the file holds."""
        if self.file.result_differs and (stored := self.file.record.result):
            totals = ", ".join(f"{each.name} {each.total}" for each in stored.standings)
            yield from wrapped(
                (
                    f"The result that was saved with this game differs: {', '.join(stored.winners)} won ({totals}).",
                    WARN,
                ),
                width,
            )

    def resting(self) -> Step:
        if self.final is None:
            return Step("As it stands", [Option("Back to the game", self.action_back)], hint="↑ ↓ scroll")
        options = [
            Option("Recap and keepsakes", partial(self.companion.show, "recap", self.file), key="r"),
            Option("Rematch", partial(self.companion.start, self.game.rules.game, self.game.setup, self.file), key="m"),
            Option("Correct something", self.action_back, key="c"),
            Option("Home", self.companion.go_home, key="h"),
        ]
        return Step(
            "It is saved in the history" if not self.file.record.demo else "A demo is not kept",
            options,
            hint="↑ ↓ scroll",
            default=-1,
        )
