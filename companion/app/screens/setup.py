"""The form that starts a game, at any depth."""

from collections.abc import Iterable
from functools import partial
from itertools import islice

from textual.content import Content
from textual.widget import Widget

from companion.app.screens.base import Frame
from companion.app.text import DIM, FAINT, Part, fit, hue, text
from companion.app.widgets.rows import Rows
from companion.core.errors import CompanionError
from companion.core.steps import Option, Step, numbered
from companion.core.table import Setup
from companion.core.words import checked_names, fold
from companion.fest.sums import GENRES_BY_PLAYERS
from companion.store.catalog import rules_of
from companion.store.home import Home
from companion.store.recent import saved_games

_GAMES_TO_RECALL = 12


class SetupScreen(Frame):
    GUIDE = (
        "Type each name and press Enter, in turn order; a regular player is one key. ↑ and ↓ go to any line, and typing"
        " replaces it. Enter on the empty line starts."
    )

    def __init__(self, home: Home, game: str, depth: str) -> None:
        super().__init__()
        self._rules, self._depth = rules_of(game), depth
        self._rows = Rows()
        self._players: list[str] = []
        records = [each.record for each in islice(saved_games(home), _GAMES_TO_RECALL) if each.record]
        self._regulars = list({fold(name): name for record in records for name in record.setup.players}.values())
        self._genre_names = list(next((record.setup.genres for record in records if record.setup.genres), ()))

    def heading(self) -> tuple[Part, Part, str]:
        return (
            f"{self._rules.title} · {self._rules.depths[self._depth]} · who plays?",
            "",
            "primary" if self._rules.game == "fest" else "accent",
        )

    def body(self) -> Iterable[Widget]:
        yield self._rows

    @property
    def _seats(self) -> int:
        return self._rules.seats[-1]

    @property
    def _genres(self) -> list[str]:
        """The last game's genres, topped up with the usual ones."""
        if self._rules.game != "fest":
            return []
        from companion.fest.rules import default_genres

        names: dict[str, str] = {}
        for name in (*self._genre_names, *default_genres(self._seats)):
            names.setdefault(fold(name), name)
        return list(names.values())[: GENRES_BY_PLAYERS[max(2, len(self._players))]]

    def _row(self, at: int) -> Content:
        if at >= self._seats:
            return text(fit((f"   Genre {at - self._seats + 1}", DIM), 14), self._genres[at - self._seats])
        label = fit((f" ● Player {at + 1}", f"bold {hue(at)}" if at <= len(self._players) else FAINT), 14)
        if at < len(self._players):
            return text(label, (self._players[at], "bold"), ("  goes first" * (at == 0), DIM))
        return text(label, ("type a name" if at == len(self._players) else "·", DIM))

    def draw(self, at: int | None = None) -> None:
        self._rows.show([self._row(row) for row in range(self._seats + len(self._genres))], at)

    def resting(self) -> Step:
        at, count = self._rows.at, len(self._players)
        can_start = count in self._rules.seats
        options = [Option(f"Start with {count} players", self._start, key="Enter")] * can_start
        if at >= self._seats:
            return Step(
                f"Genre {at - self._seats + 1} is {self._genres[at - self._seats]}",
                options,
                hint="type another name to replace it",
                default=0 if can_start else -1,
            )
        taken = set(map(fold, self._players))
        regulars = self._regulars[:8]
        stand_in = next(name for n in range(min(at, count) + 1, 99) if fold(name := f"Player {n}") not in taken)
        names = numbered(Option(name, partial(self.typed, name)) for name in dict.fromkeys([*regulars, stand_in]))
        options += [each for each in names if fold(each.label) not in taken]  # the others keep their keys
        options += [Option(f"Remove {self._players[at]}", partial(self._remove, at), key="-")] if at < count else []
        question = f"Player {at + 1} is {self._players[at]}" if at < count else f"Player {count + 1}'s name?"
        hint = "type a name, then Enter" + "; Enter alone starts" * can_start
        return Step(question, options, hint=hint, default=0 if can_start else -1)

    def suggestions(self, line: str) -> list[Option]:
        names = (
            [name for name in self._regulars if fold(name).startswith(fold(line))]
            if self._rows.at < self._seats
            else []
        )
        return [Option(name, partial(self.typed, name)) for name in names]

    def typed(self, line: str) -> None:
        if not line.strip():
            return
        at = self._rows.at
        is_player = at < self._seats
        names = list(self._players) if is_player else self._genres
        place = min(at, len(names)) if is_player else at - self._seats
        names[place : place + 1] = [line]
        try:
            checked = list(checked_names(names, "player" if is_player else "genre"))
        except CompanionError as error:
            self.complain(error)
            self.prompt.line.select_all()
            return
        if is_player:
            self._players = checked
        else:
            self._genre_names[: len(checked)] = checked
        self.prompt.line.put("")
        self.say("")
        self.draw(min(len(checked), self._seats - 1) if is_player else at + 1)
        self.prompt.ask()

    def _remove(self, at: int) -> None:
        del self._players[at]
        self.redraw()

    def steer(self, key: str) -> bool:
        if steered := self._rows.steer(key):
            self.prompt.cancel()
            self.prompt.ask()
        return steered

    def on_option_list_option_selected(self) -> None:
        self.prompt.ask()

    def _start(self) -> None:
        self.companion.start(self._rules.game, Setup(tuple(self._players), self._depth, tuple(self._genres)))
