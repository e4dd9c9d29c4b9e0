"""Every saved game: reopen it, copy it, delete it with a way back."""

import json
from collections.abc import Callable, Iterable
from functools import partial

from textual.content import Content
from textual.widget import Widget

from companion.app.screens.base import Frame
from companion.app.screens.home import DEPTHS
from companion.app.text import BAD, DIM, GOOD, WARN, Part, fit, text
from companion.app.widgets.rows import Rows
from companion.core.errors import CompanionError
from companion.core.text.english import counted
from companion.guide.steps import Option, Step
from companion.keepsakes import exports
from companion.keepsakes.folder import keep
from companion.store import history
from companion.store.doubts import outcome
from companion.store.files import GAMES
from companion.store.recent import Saved


class HistoryScreen(Frame):
    LISTS_GAMES = True
    GUIDE = (
        "↑ and ↓ pick a game. A copy is for trying something out, and never counts in the statistics. A deleted game"
        " goes to the trash, from which it can be restored."
    )

    def __init__(self) -> None:
        super().__init__()
        self._rows = Rows()
        self._games: list[Saved] = []
        self._in_trash = False

    def body(self) -> Iterable[Widget]:
        yield self._rows

    def heading(self) -> tuple[Part, Part, str]:
        return "Trash" if self._in_trash else "History", counted(len(self._games), "game"), "secondary"

    def redraw(self) -> None:
        self._games = (history.trashed if self._in_trash else history.history)(self.companion.home)
        self._rows.show([_row(saved) for saved in self._games])
        super().redraw()
        self._show_doubt()

    def _show_doubt(self) -> None:
        """Under whatever was said last, what speaks against the picked game's result."""
        record = self._games[self._rows.at].record if self._games else None
        if record and record.doubt:
            self.show_message(text(self.said, " " if self.said else "", (record.doubt, WARN)))
        else:
            self.show_message(self.said)

    def preview(self, line: str) -> None:
        self._show_doubt()

    def resting(self) -> Step:
        flip = Option("Back to the history" if self._in_trash else "Trash", self._flip, key="t")
        if not self._games:
            return Step(
                "The trash is empty" if self._in_trash else "No game has been saved yet",
                [flip, Option("Back", self.action_back, key="Esc")],
            )
        home, (path, record, problem) = self.companion.home, self._games[self._rows.at]
        if self._in_trash:
            return Step(
                path.name,
                [Option("Restore", partial(self._do, "Restored.", partial(history.restore_game, home, path))), flip],
            )
        delete = Option(
            "Delete",
            partial(self._do, "Deleted. The trash (t) can restore it.", partial(history.delete_game, home, path)),
            key="d",
        )
        own = [
            Option("Open", partial(self.companion.resume, path)),
            Option("Recap", partial(self.companion.resume, path, "recap"), key="r"),
            Option("Rematch", partial(self.companion.start, record.game, record.setup), key="m"),
            Option("Copy", partial(self._do, "Copied.", partial(history.copy_game, home, path)), key="c"),
        ] if record else []  # fmt: skip
        if record and record.is_disputed:
            accept = partial(self._do, "The game now counts by its moves.", partial(history.accept_game, home, path))
            own.append(Option("Accept the moves' result", accept, key="a"))
        shared = [Option("Stats", self._stats, key="s"), Option("Export all", self._export, key="e"), flip]
        return Step(problem or path.name, [*own, delete, *shared], hint="↑ ↓ pick a game", default=0 if record else -1)

    def _do(self, done: str, deed: Callable[[], object]) -> None:
        try:
            deed()
            self.say((done, GOOD))
        except CompanionError as error:
            self.complain(error)
        self.redraw()

    def _flip(self) -> None:
        self._in_trash = not self._in_trash
        self.say("")
        self.redraw()

    def _stats(self) -> None:
        from companion.app.screens.stats import StatsScreen

        self.app.push_screen(StatsScreen())

    def _export(self) -> None:
        home, doubts = self.companion.home, len(history.warnings(self._games))
        caution = (
            f" {counted(doubts, 'game is', 'games are')} marked here; a disputed one is left out." if doubts else ""
        )
        if not (records := history.counting(self._games)):
            self.say((f"No finished game counts yet.{caution}", WARN))
            return
        try:
            sheet = keep(home, "games.csv", exports.csv_text(records).encode("utf-8-sig"))
            other = keep(home, "games-semicolons.csv", exports.csv_text(records, semicolons=True).encode("utf-8-sig"))
            plays = keep(home, "games.bgsplay", json.dumps(exports.bgsplay(records), indent=2).encode())
        except CompanionError as error:
            self.complain(error)
            return
        saved = f"{sheet}, {other.name} (if Excel shows one column) and {plays.name} (for BG Stats)."
        self.say(text(("✓ Saved ", GOOD), saved, (caution, WARN)))

    def steer(self, key: str) -> bool:
        if steered := self._rows.steer(key):
            self.prompt.ask()
            self._show_doubt()
        return steered

    def on_option_list_option_selected(self) -> None:
        self.prompt.ask()
        self._show_doubt()


def _row(saved: Saved) -> Content:
    path, record, _ = saved
    if record is None:
        return text(("⚑ cannot be read  ", BAD), path.name)
    result, marks = record.result, "".join(f"{label} · " for label in history.labels(record))
    players = [f"{each.name} {each.total}" for each in result.standings] if result else record.setup.players
    return text(
        fit((history.day(record), DIM), 11),
        fit((GAMES[record.game], "$text-primary" if record.game == "fest" else "$text-accent"), 12),
        fit((DEPTHS.get(record.setup.depth, ""), DIM), 14),
        (marks, WARN),
        (outcome(result), "bold" if result else DIM),
        f" · {', '.join(players)}",
    )
