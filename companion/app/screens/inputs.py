"""The screens that handle typing in their own way: a search, a list of names and a grid of cells."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from textual.binding import Binding
from textual.content import Content

from companion.app.screens.page import PageScreen
from companion.app.styles import DIM, WARN
from companion.app.text import text
from companion.app.widgets.chips import Chip, refusal_chips, with_tab_key
from companion.conversation.page import Back, Picked, Pointed, Reply, Searching, Typed
from companion.core.blocks import At, Grid
from companion.core.text.user_text import cited

_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class SearchScreen(PageScreen):
    """Shows the results of a search while its text is being typed."""

    def line_changed(self, typed: str) -> None:
        if typed.strip():
            self.page = self.services.device.answer(self.page.question.id, Searching(typed))
            self.view.top = 0
            self.view.redraw()

    def unfinished(self) -> list[str]:
        return []

    def chips(self) -> list[Chip]:
        """Return the chips of Back and the suggested choices. The others are in the body, and suggested by typing."""
        return [self.chip(each) for each in self.page.question.choices if each.id == "back" or each.is_suggested]

    def marked_choice(self) -> str | None:
        """Preselect the first suggested choice, which only opens a page, or else Back."""
        return next((each.id for each in self.page.question.choices if each.is_suggested), super().marked_choice())


class EntryScreen(PageScreen):
    """The base class for grids and lists of names. It submits the typed text before the cursor moves elsewhere."""

    takes_text = True
    _then: Callable[[], object] | None = None
    """The callback to run once the typed text is accepted, which may first take follow-up questions."""

    def marked_choice(self) -> str | None:
        """Return the preselected choice, or None if a habitual Enter would then skip a cell, end a list or start the game."""
        marked = super().marked_choice()
        return None if self.services.last_answer.was_one_key and marked in ("next", "start", "done") else marked

    def finish_typing(self, then: Callable[[], object]) -> None:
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


class NamesScreen(EntryScreen):
    """The screen for entering names. Letters are always text here, so shortcuts use Ctrl. Tab completes a name."""

    def hint(self) -> str:
        question = self.page.question
        if question.topic == "player" and question.default:
            how_to_start = "Enter alone starts" if self.marked_choice() else "Tab and Enter start"
            return f"{super().hint()}; {how_to_start}"
        return super().hint()

    def message(self) -> Content:
        if self.page.draft and self.prompt.line.value:
            return text(super().message(), (" Esc clears this line.", DIM))
        return super().message()

    def suggestions(self, typed: str) -> list[Chip] | None:
        return with_tab_key(super().suggestions(typed))

    def shortcut(self, key: str) -> bool:
        choices = {keys.lower(): choice for choice, keys in self.page.controls.keys.items()}
        if key not in choices or self.page.question.is_in_form:
            return super().shortcut(key)
        self.finish_typing(partial(self.send, Picked(choices[key])))
        return True

    def navigate(self, key: str) -> bool:
        typed = self.prompt.line.value.strip()
        if key != "tab" or not typed:
            return super().navigate(key)
        self.prompt.pick((self.suggestions(typed) or [Chip(typed, Typed(typed))])[0])
        return True


class GridScreen(EntryScreen):
    """The screen for filling in a grid of numbers. Words are accepted too if the question's topic is "words"."""

    BINDINGS = [Binding("ctrl+s", "save")]

    @property
    def grid(self) -> Grid:
        """The page's grid, taken from its `board` if it has one, and otherwise from its blocks."""
        blocks = [self.page.board.grid] if self.page.board else self.page.blocks
        return next(block for block in blocks if isinstance(block, Grid))

    def prompt_text(self) -> str:
        question = self.page.question
        if question.topic == "done":
            return f"{question.prompt} · To change a figure, use the arrows or click it"
        return question.prompt

    @property
    def types_letters(self) -> bool:
        return self.page.question.topic == "words"

    def could_begin(self, typed: str) -> bool:
        is_word = self.page.question.topic == "words" and (typed[0].isalnum() or typed[0] in '-"')
        return is_word or super().could_begin(typed)

    def suggestions(self, typed: str) -> list[Chip] | None:
        return refusal_chips(self.page, typed) or self.number_pad(typed)

    def number_pad(self, typed: str) -> list[Chip] | None:
        """Return on-screen keypad chips that add to `typed`, or None to filter the usual chips by `typed` instead."""
        return []

    @property
    def _is_refused(self) -> bool:
        draft = self.page.draft
        return draft is not None and draft.why == "refused" and not self.page.question.is_in_form

    def answered(self) -> None:
        """Deselect a refused value and ring the bell, so that values typed ahead do not land in the wrong cells."""
        if self._is_refused and self.prompt.line.selected_text:
            self.prompt.line.put(self.prompt.line.value)
            self.prompt.refused = self.prompt.line.value
            self.app.bell()

    def message(self) -> Content:
        if self._is_refused and self.prompt.line.value:
            return text(super().message(), (" Correct it, or press Esc to clear it.", DIM))
        return super().message()

    def pasted(self, rows: list[list[str]], typed: str) -> None:
        if typed.strip():
            not_taken = f"The paste was not taken: {cited(typed.strip())} is not entered yet. Press Enter or Esc first."
            self.show_message((not_taken, WARN))
        else:
            super().pasted(rows, "")

    def navigate(self, key: str) -> bool:
        """Move the grid's cursor with an arrow or Tab. After a refusal, Up and Down move among the chips instead."""
        typed = self.prompt.line.value
        if key in ("up", "down") and refusal_chips(self.page, typed):
            return False
        if key == "tab" and any(choice.id == "next" for choice in self.page.question.choices):
            self.send(Typed(typed.strip()) if typed.strip() else Picked("next"))
        elif key in (*_ARROWS, "tab", "shift+tab"):
            self.finish_typing(lambda: self.send(Pointed(*_cell_after(key, self.grid))))
        else:
            return super().navigate(key)
        return True

    def clicked(self, tags: Mapping[str, Any]) -> None:
        if "cell" in tags:
            row, column = tags["cell"]
            self.finish_typing(partial(self.send, Pointed(row, column, is_tap=True)))

    def action_save(self) -> None:
        """Submit the typed value, for people who press Ctrl+S out of habit."""
        self.finish_typing(lambda: None)


def _cell_after(key: str, grid: Grid) -> At:
    """Return the cell that an arrow or Tab moves the cursor to. In a finished grid, return the cursor's own cell."""
    if grid.is_done:
        return grid.cursor
    if key == "tab":
        return min((at for at in grid.open if at > grid.cursor), default=grid.cursor)
    if key == "shift+tab":
        return max((at for at in grid.open if at < grid.cursor), default=grid.cursor)
    (row, column), (down, across) = grid.cursor, _ARROWS[key]
    if down:
        ahead = [at for at in grid.open if (at[0] - row) * down > 0]
    else:
        ahead = [at for at in grid.open if at[0] == row and (at[1] - column) * across > 0]
    return min(ahead, key=lambda at: (abs(at[0] - row), abs(at[1] - column)), default=grid.cursor)
