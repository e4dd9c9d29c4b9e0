"""The kinds of screen that several places share: one to read, a list, one on a game, and one whose typed text is booked."""

from collections.abc import Callable, Iterable

from textual.widget import Widget
from textual.widgets import OptionList, Static

from companion.app.screens.frame import Frame, command_key
from companion.app.text import WARN, Part, stacked
from companion.app.widgets.rows import Rows
from companion.conversation.page import Back, Page, Pointed, Reply, Typed
from companion.conversation.place import Place


class ReadingScreen(Frame):
    """Lines of text, which scroll."""

    HINTS = {"reading": "↑ ↓ scroll"}

    def lines(self, width: int) -> Iterable[Part]:
        return ()

    def body(self) -> Iterable[Widget]:
        from textual.containers import VerticalScroll

        self._text = Static()
        self._scroll = VerticalScroll(self._text, classes="page", can_focus=False)
        yield self._scroll

    def draw(self) -> None:
        self._text.styles.padding = (0, 0, 0, (self.app.size.width - self.span) // 2)
        self._text.update(stacked(self.lines(self.span - 4)))

    def steer(self, key: str) -> bool:
        steps = {"up": -2, "down": 2, "pageup": -self._scroll.size.height, "pagedown": self._scroll.size.height}
        if key in steps:
            self._scroll.scroll_relative(y=steps[key], animate=False)
        return key in steps


class OverlayScreen(ReadingScreen):
    """A screen of the app's own, which lies on a place's screen until it is answered."""

    @property
    def shows_the_device(self) -> bool:
        return False

    def send(self, reply: Reply) -> None:
        if self.is_active:
            self.app.pop_screen()
            self.closed_by(reply)

    def closed_by(self, reply: Reply) -> None:
        """Acts on the answer."""

    def unfinished(self) -> list[str]:
        return []


class ListScreen(Frame):
    """Rows, of which one is picked."""

    def __init__(self, place: Place, page: Page) -> None:
        super().__init__(place, page)
        self.rows = Rows()

    @property
    def at(self) -> int:
        """The row that the page has picked."""
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        yield self.rows

    def point_at(self, row: int) -> None:
        self.leaving(lambda: self.send(Pointed(row)))

    def steer(self, key: str) -> bool:
        step = self.rows.step_for(key)
        if step is not None:
            self.point_at(self.at + step)
        return step is not None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.point_at(self.row_of(event.option_index))

    def row_of(self, index: int) -> int:
        """The page's row that a line of the list stands for."""
        return index


class GameScreen(Frame):
    BINDINGS = [
        command_key("ctrl+z", "undo", "Undo", "Take back the latest change"),
        command_key("ctrl+y", "redo", "Redo", "Make the change that was undone again"),
        command_key("ctrl+l", "log", "Log", "Every move; change, insert or delete any of them"),
        command_key("ctrl+b", "box", "Box", "The cards and printed numbers of your copy, and the house rules"),
    ]

    def action_pick(self, command: str) -> None:
        """Undo clears the typed line first."""
        if command == "undo" and self.prompt.line.value:
            self.prompt.back()
        elif command == "redo" and self.prompt.line.value:
            self.show_message(("Finish what you have begun first, or press Esc.", WARN))
        else:
            super().action_pick(command)


class FillingScreen(Frame):
    """However a cell or a row is left, what is typed in it is taken first, or the user is told."""

    _then: Callable[[], object] | None = None
    """What waits for the typed text to be taken, which may need questions of its own."""

    @property
    def takes_text(self) -> bool:
        return True

    def marked(self) -> str | None:
        """After a single key, an Enter out of habit must not pass over a cell or start the game."""
        marked = super().marked()
        return None if self.habit.is_due and marked in ("next", "start") else marked

    def leaving(self, then: Callable[[], object]) -> None:
        typed = self.prompt.line.value.strip()
        if self.page.question.is_in_form and (typed or self.page.unsaved):
            self.show_message(("Answer the question below first, or press Esc.", WARN))
        elif typed:
            self._then = then
            self.send(Typed(typed, moves_on=False))
        else:
            then()

    def send(self, reply: Reply) -> None:
        super().send(reply)
        if self._then and not self.page.question.is_in_form:
            then, self._then = self._then, None
            if self.page.draft is None and not isinstance(reply, Back):
                then()
