"""The form that starts a game, at any depth."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from textual.content import Content
from textual.widget import Widget

from companion.app.screens.base import Frame
from companion.app.text import DIM, FAINT, WARN, Part, fit, hue, text
from companion.app.widgets.rows import Rows
from companion.core.errors import CompanionError, Unreadable
from companion.core.table import Setup
from companion.core.text.english import counted, listed
from companion.core.text.matching import checked_names, fold
from companion.core.text.user_text import cited
from companion.fest.sums import GENRES_BY_PLAYERS
from companion.guide.pickers import confirm
from companion.guide.steps import Option, Step, Takes
from companion.store.catalog import rules_of
from companion.store.home import Home
from companion.store.recent import saved_games

_GAMES_TO_RECALL = 12


class SetupScreen(Frame):
    GUIDE = (
        "Type each name and press Enter, in turn order, or paste them all. Tab completes a regular player's name. ↑ and ↓"
        " go to any line, and typing replaces it. Enter on the empty line starts."
    )

    def __init__(self, home: Home, game: str, depth: str) -> None:
        super().__init__()
        self._rules, self._depth = rules_of(game), depth
        self._rows = Rows()
        self._players: list[str] = []
        self._is_just_filled = False
        """The highlight is on the last seat only because there is no next one."""
        self._at = 0
        """The row that typed text is for. A click moves the highlight before the screen hears of it."""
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
        self._at = self._rows.at

    def resting(self) -> Step:
        at, count = self._rows.at, len(self._players)
        can_start = count in self._rules.seats
        options = [Option(f"Start with {count} players", self._start, key="Enter")] * can_start
        if at >= self._seats:
            return Step(
                f"Genre {at - self._seats + 1} is {self._genres[at - self._seats]}",
                options,
                hint="another name, then Enter, to replace it",
                default=0 if can_start else -1,
                takes=Takes.TEXT,
            )
        taken = set(map(fold, self._players))
        regulars = self._regulars[:8]
        stand_in = next(name for n in range(min(at, count) + 1, 99) if fold(name := f"Player {n}") not in taken)
        names = [name for name in dict.fromkeys([*regulars, stand_in]) if fold(name) not in taken]
        options += [Option(name, partial(self.typed, name)) for name in names]
        if at < count:
            options.append(Option(f"Remove {self._players[at]}", partial(self._remove, at), key="Del"))
        question = f"Player {at + 1} is {self._players[at]}" if at < count else f"Player {count + 1}'s name?"
        if self._is_just_filled:
            question = "Every seat is taken"
        hint = "a name, then Enter; Enter alone starts" if can_start else "a name, then Enter"
        return Step(question, options, hint=hint, default=0 if can_start else -1, takes=Takes.TEXT)

    def _completions(self, line: str) -> list[str]:
        taken = set(map(fold, self._players))
        names = self._regulars if self._at < self._seats else []
        return [name for name in names if fold(name).startswith(fold(line)) and fold(name) not in taken]

    def suggestions(self, line: str) -> list[Option]:
        names = self._completions(line)
        return [Option(name, partial(self.typed, name), key="" if at else "Tab") for at, name in enumerate(names)]

    def typed(self, line: str) -> None:
        if line.strip():
            self._take([line])

    def pasted(self, rows: list[list[str]]) -> None:
        """A name to a line or a cell, from the highlighted row on."""
        names = [name for row in rows for name in row if name]
        if typed := self.prompt.line.value.strip():
            names.insert(0, typed)
        self._take(names)

    def _take(self, new: list[str]) -> bool:
        """Puts names in the form from the current row on: all of them, or none."""
        is_player = self._at < self._seats
        names = list(self._players) if is_player else self._genres
        room, what = (self._seats, "player") if is_player else (len(names), "genre")
        place = min(self._at, len(names)) if is_player else self._at - self._seats
        names[place : place + len(new)] = new
        try:
            if self._is_just_filled:
                raise Unreadable(f"{self._rules.title} has {room} seats, and all are taken. Esc clears this name.")
            if len(names) > room:
                raise Unreadable(f"There is room for {counted(room - place, what)} from here on, not {len(new)}.")
            checked = list(checked_names(names, what))
        except CompanionError as error:
            self.complain(error)
            self.prompt.line.select_all()
            self.draw(self._at)
            return False
        if is_player:
            self._players = checked
        else:
            self._genre_names[: len(checked)] = checked
        self.prompt.line.put("")
        self._is_just_filled = is_player and len(checked) == room
        self.say((f"{cited(new[0])} is taken as one name.", WARN) if len(new) == 1 and "," in new[0] else "")
        self.draw(self._next_player_row() if is_player else self._at + len(new))
        self.prompt.ask()
        return True

    def _next_player_row(self) -> int:
        return min(len(self._players), self._seats - 1)

    def _remove(self, at: int) -> None:
        del self._players[at]
        self._is_just_filled = False
        self.redraw()

    def leaving(self, then: Callable[[], object]) -> None:
        if not self.prompt.line.value.strip() or self._take([self.prompt.line.value]):
            then()

    def unbooked(self) -> str:
        return ", ".join(filter(None, [*self._players, super().unbooked()]))

    def steer(self, key: str) -> bool:
        typed, at = self.prompt.line.value.strip(), self._at
        if key == "tab" and typed:
            self._take(self._completions(typed)[:1] or [typed])
        elif key == "delete" and at < len(self._players):
            self._remove(at)
        elif self._rows.steer(key):
            self._go_to(self._rows.at)
        else:
            return False
        return True

    def on_option_list_option_selected(self) -> None:
        self._go_to(self._rows.at)

    def _go_to(self, row: int) -> None:
        def go() -> None:
            self._is_just_filled = False
            self.draw(row)

        self.leaving(go)
        self.prompt.ask()

    def action_back(self) -> None:
        def answered(leave: bool) -> None:
            if leave:
                self.companion.leave()

        if not self._players:
            super().action_back()
            return
        question = f"Leave, and forget {listed(self._players)}?"
        self.prompt.run(partial(confirm, question, "Yes, leave", "No, go on", (), 1), answered)

    def _start(self) -> None:
        self.companion.start(self._rules.game, Setup(tuple(self._players), self._depth, tuple(self._genres)))
