"""The first screen: each job is one key away."""

from collections.abc import Iterable, Mapping

from textual.content import Content
from textual.widget import Widget

from companion.app.boards.banner import colour_of
from companion.app.keys import SHARED_KEYS
from companion.app.screens.frame import Frame
from companion.app.text import BAD, DIM, HEAVY, KEY, Part, beside, big, centred, fit, panel, shares, tagged, text
from companion.app.widgets.chips import Chip
from companion.app.widgets.picture import Picture
from companion.conversation.page import Back, Picked, Reply
from companion.conversation.start.home import HomeBoard, LatestGame, Shelf

_COMMAND_KEYS = {
    "new fest scorepad": "1",
    "new fest faders": "2",
    "new fest full": "3",
    "new hair check": "4",
    "new hair full": "5",
    "demo fest": "6",
    "demo hair": "7",
    "resume 1": "r",
    "resume 2": "s",
    "resume 3": "t",
}
_FRIEZES = {"fest": "▂▄▆█▆▃▅▇▄▂▃▆█▇▄▂▅▃▆▄▂▄▇█▅▃▂▄▆▃▅▇▄▂", "hair": "★ · "}


class HomeScreen(Frame):
    GUIDE = (
        "Press the key beside what you want, or click it. The scorepad, the fader tracker and the win check need no"
        " preparation. Everything is saved as you go, and can be resumed from here."
    )
    KEYS = {
        **_COMMAND_KEYS,
        "phones": "p",
        "history": "8",
        "people": "e",
        "box": "9",
        "sums": "0",
        "rules": "l",
        "backup": "b",
    }
    _at: int | None = None
    """Which of the picture's lines the arrows have gone to."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" and super().check_action(action, parameters)

    def body(self) -> Iterable[Widget]:
        yield Picture(self._picture, self._clicked, classes="board")

    def draw(self) -> None:
        super().draw()
        if self.board_as(HomeBoard).has_unchecked_results:
            self.call_after_refresh(self._check_results)

    def _check_results(self) -> None:
        if self.shows_the_device and self.board_as(HomeBoard).has_unchecked_results:
            self.send(Picked("check_results"))

    def _commands(self) -> list[str]:
        """Those of the picture's lines, in the order in which the arrows go through them."""
        board = self.board_as(HomeBoard)
        starts = [start.command for shelf in board.shelves for start in shelf.starts]
        return [*starts, *(game.command for game in board.latest)]

    def _marked(self) -> str:
        """What Enter picks: at first the game that was just left, or else the first job."""
        commands = self._commands()
        if self._at is None:
            return self.board_as(HomeBoard).opened_last or commands[0]
        return commands[min(self._at, len(commands) - 1)]

    def _line(self, command: str, title: str, tail: Part, width: int) -> Content:
        key = _COMMAND_KEYS[command]
        if command == self._marked() and self.prompt.chips.at < 0 and not self.page.question.is_in_form:
            line = fit(text("▶", key, "  ", fit(title, 15), text(tail).plain), width)
            return tagged(line.stylize("bold reverse $text-primary"), command=command)
        return tagged(fit(text(" ", (key, KEY), "  ", fit((title, "bold"), 15), tail), width), command=command)

    def _shelf(self, shelf: Shelf, width: int, gap: list[Content]) -> list[Content]:
        colour = f"$text-{colour_of(shelf.game.key)}"
        lines = [text(((_FRIEZES[shelf.game.key] * width)[: width - 2], colour)), *gap]
        for start in shelf.starts:
            lines += [self._line(start.command, start.title, (start.summary, DIM), width - 2), *gap]
        return panel((shelf.game.title.upper(), f"bold {colour}"), lines, width, colour, 10 if gap else 5, HEAVY)

    def _picture(self, width: int, height: int) -> list[Part]:
        board, inner = self.board_as(HomeBoard), min(width - 2, 110)
        gap = [text()] if height >= 26 else []
        title = beside(big("Table ", "$text-primary"), big("Companion", "$text-accent"))
        lines = [centred(row, inner) for row in title]
        if gap:
            lines += [centred(("keeps the books while you play with the cardboard", DIM), inner), *gap]
        widths = shares(inner, len(board.shelves))
        lines += beside(*(self._shelf(shelf, each, gap) for shelf, each in zip(board.shelves, widths, strict=True)))
        latest: list[Part] = [self._line(game.command, game.verb, _about(game), inner - 2) for game in board.latest]
        lines += panel("Latest games", latest or [(" Your games will be listed here.", DIM)], inner)
        margin = " " * ((width - inner) // 2)
        return [*[""] * max(0, (height - len(lines)) // 2), *(text(margin, line) for line in lines)]

    def chips(self) -> list[Chip]:
        if self.page.question.is_in_form:
            return super().chips()
        return [*super().chips(), Chip("Quit", self.companion.ask_to_close, SHARED_KEYS["quit"])]

    def send(self, reply: Reply) -> None:
        if isinstance(reply, Back) and not self.page.question.is_in_form:
            self.show_message(("Ctrl+Q closes the app.", DIM))
        else:
            super().send(reply)
            if not self.shows_the_device:
                self._at = None

    def steer(self, key: str) -> bool:
        """Left and right are the chips', but take the mark off the picture."""
        if keyed := [command for command in self._commands() if _COMMAND_KEYS[command] == key]:
            self.send(Picked(keyed[0]))
        elif key in ("up", "down"):
            if self.prompt.chips.at < 0:
                commands = self._commands()
                self._at = (commands.index(self._marked()) + (1 if key == "down" else -1)) % len(commands)
            self.redraw()
        else:
            self.draw()
            return False
        return True

    def take_own_mark(self) -> bool:
        self.send(Picked(self._marked()))
        return True

    def _clicked(self, meta: Mapping[str, object]) -> None:
        if "command" in meta:
            self.send(Picked(str(meta["command"])))


def _about(game: LatestGame) -> Content:
    if not game.progress:
        return text((game.title, BAD))
    return text(game.title, (f" {game.progress} · ", DIM), ", ".join(game.players))
