"""Draws the bottom of every screen: the question, its chips and the input line. A ▶ marks what Enter would submit."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Input, Static

from companion.app.layout import stacked, wrapped
from companion.app.screens.questions import QuestionScreen
from companion.app.styles import WARN
from companion.app.text import Part, text
from companion.app.widgets.body import Body, BodyView
from companion.app.widgets.chips import Chip, Chips, draw_choice_grid
from companion.app.widgets.clock import ClockView
from companion.conversation.page import Back, ClockFace, Completion, Draft, Picked, Question, QuestionId, Typed
from companion.core import limits
from companion.core.lazy import Lazy
from companion.core.text.matching import fold
from companion.core.text.user_text import cited, printable
from companion.forms.steps import Takes, narrowed

if TYPE_CHECKING:
    from companion.app.widgets.card_cursor import CardCursor

_CARD_CURSOR: Lazy[type["CardCursor"]] = Lazy("companion.app.widgets.card_cursor:CardCursor")
_BADGES = {Takes.CHOICE: "Press a key", Takes.NUMBER: "Type a number", Takes.TEXT: "Type text"}
_LINE_MARK = "Then Enter ▶"
_LINE_MARGINS = 6
"""The cells of the input line's row that are padding."""


@lru_cache(maxsize=2)  # asked several times for each key
def height_of(words: str, width: int) -> int:
    return len(wrapped(Content(words), width)) if words else 0


class TextLines(Static):
    """A text widget that is cheap to update: it asks for a new layout only if its words have changed."""

    lines = Content()

    def __init__(self, clicked: Callable[[Mapping[str, Any]], None] = lambda tags: None, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._clicked = clicked

    def on_click(self, event: events.Click) -> None:
        self._clicked(event.style.meta)

    def show(self, content: Content) -> None:
        self.update(content, layout=content.plain != self.lines.plain)
        self.lines = content


class InputLine(Input):
    """The text input. It passes each key and paste to the prompt first, so that fast typing is handled in order."""

    def __init__(self, offer: Callable[[events.Key], bool], pasted: Callable[[str], None]) -> None:
        super().__init__(compact=True, select_on_focus=False, max_length=limits.LINE, classes="-idle")
        self.cursor_blink = False
        self._offer, self._pasted = offer, pasted

    async def on_key(self, event: events.Key) -> None:
        if not self._offer(event):
            bound = None if event.is_printable else self.screen.active_bindings.get(event.key)
            if bound is None or bound.node is not self:
                return
            await self.run_action(bound.binding.action)
        event.stop()
        event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        self._pasted(event.text)

    def action_paste(self) -> None:
        self._pasted(self.app.clipboard)

    def validate_value(self, value: str) -> str:
        """Replace control characters, so that input cannot send escape codes to the terminal."""
        return printable(value)

    def put(self, text: str, *, selected: bool = False) -> None:
        """Set the text without posting `Input.Changed`. With `selected`, the next key replaces it."""
        with self.prevent(Input.Changed):
            self.value = text
        self.cursor_position = len(text)
        if selected:
            self.select_all()


class QuestionView(VerticalGroup):
    """Draws the question, or the card that it is a part of. Its subclass `Prompt` takes the keys and pastes."""

    def __init__(self, host: QuestionScreen) -> None:
        super().__init__()
        self._host = host
        self.offered: list[Chip] = []
        """The question's chips while nothing is typed."""
        self._back = Chip("Back", self.back, "Esc")
        self._begun_for = host.page.question.id
        self._offered_for = ""
        """The text that was in the input line when the chips were last chosen."""
        self._warning = ""
        """A warning about the latest key."""
        self._question = TextLines()
        self.card: CardCursor | None = None
        """The card that is being filled in, if there is one."""
        self._card_halves = [TextLines(self._card_clicked, classes="card") for _ in range(2)]
        self._card_lines = 0
        self._badge = TextLines(classes="takes")
        self._choice_grid = BodyView(self._draw_grid, self._grid_clicked, classes="grid")
        self.chips = Chips(self.pick, self._room_for_chips)
        self.line = InputLine(self.take_key, self.take_paste)
        self.clock = ClockView(self._clock_face, self._room_beside_hint, partial(host.action_pick, "clock"))

    def compose(self) -> ComposeResult:
        top, bottom = self._card_halves
        yield from (self._question, top, self._choice_grid, self.chips, bottom)
        yield HorizontalGroup(self._badge, self.line, self.clock)

    def _clock_face(self) -> ClockFace | None:
        """Return the page's clock, or None while typed text needs its room."""
        return None if self.line.value else self._host.page.headline.clock

    def _room_beside_hint(self) -> int:
        return self.app.size.width - _LINE_MARGINS - len(_BADGES[self.question.takes] + self.line.placeholder)

    def _draw_grid(self, width: int, height: int) -> Body:
        return Body(draw_choice_grid(self.question, width))

    def _grid_clicked(self, tags: Mapping[str, Any]) -> None:
        if "choice" in tags:
            self._host.send(Picked(tags["choice"]))

    @property
    def _grid_height(self) -> int:
        """The height of the grid of choices. It is 0 while a move is being typed, to make room for the preview."""
        return len(self.question.grid) + 1 if self.question.grid and not self.line.value.strip() else 0

    def take_key(self, event: events.Key) -> bool:
        """Act on a key. Return False for a key that should edit the input line."""
        raise NotImplementedError

    def take_paste(self, pasted: str) -> None:
        raise NotImplementedError

    @property
    def question(self) -> Question:
        return self._host.page.question

    @property
    def typed_for(self) -> QuestionId:
        """The id of the question that was showing when the user began typing the current text."""
        return self._begun_for if self.line.value else self.question.id

    @property
    def _other_lines(self) -> int:
        """The number of lines that are neither the chips' nor a card's: the question, its grid and the input line."""
        return height_of(self._question.lines.plain, self.app.size.width - 2) + self._grid_height + 1

    @property
    def line_count(self) -> int:
        return self._other_lines + self._card_lines + self.chips.row_count

    def _room_for_chips(self) -> int:
        return self._host.prompt_room() - self._other_lines - self._card_lines

    @property
    def takes_text(self) -> bool:
        """Whether typed text can be submitted as an answer, rather than only filtering the choices."""
        return self.question.reads_text if self.question.is_in_form else self._host.takes_text

    def start_line(self, draft: Draft | None) -> None:
        """Empty the input line, or put a draft in it. The next key replaces a draft that was refused or withdrawn."""
        self.line.put(draft.text if draft else "", selected=draft is not None and draft.why != "to edit")
        self._typing_begins()

    def _typing_begins(self) -> None:
        self._begun_for = self.question.id

    def ask(self) -> None:
        """Show the page's question."""
        question = self.question
        detail: list[Part] = [(line, WARN if line.startswith("⚠") else "") for line in question.detail]
        if question.card:
            self.card = self.card or _CARD_CURSOR()(self, self._host)
            self.card.show(question.card)
        else:
            self.card = None
            detail.append((self._host.prompt_text(), WARN if question.is_in_form else "bold"))
        self._question.show(stacked(detail))
        self._question.display = bool(self._question.lines)
        self.set_class(self.card is not None, "-card")
        self._choice_grid.redraw()
        for widget in (self._badge, self.line):
            widget.set_class(question.takes is not Takes.CHOICE, "-typed")
        usual_hint = (
            "or use the arrows and Enter" if self._host.page.headline.clock else "or use the arrows and Enter, or click"
        )
        self._hint(self.card.hint if self.card else self._host.hint() or usual_hint)
        self.offered, self._warning = self.card.chips() if self.card else self._host.chips(), ""
        self._offer()

    # The card.

    def _card_clicked(self, tags: Mapping[str, Any]) -> None:
        if self.card and "row" in tags:
            self.card.click(tags["row"])

    def _draw_card(self, other_lines: int | None) -> None:
        halves = self.card.halves(self.app.size.width - 2, other_lines) if self.card else [[], []]
        self._card_lines = sum(map(len, halves))
        if other_lines is not None:
            for widget, lines in zip(self._card_halves, halves, strict=True):
                widget.show(stacked(lines))

    # The chips.

    def _hint(self, hint: str) -> None:
        gap = "" if self.question.takes is Takes.CHOICE else " "  # clear of the cursor
        if not (gap or hint.startswith("or ")):  # it does not go on from "Press a key"
            gap = "· "
        self.line.placeholder = gap + printable(hint)
        if self._room_beside_hint() < 0 and " · " in hint:
            self.line.placeholder = gap + printable(hint.rpartition(" · ")[0])

    def _matching_options(self, typed: str) -> list[Chip]:
        """Return the form's options that match `typed`. Return [] outside a form, or if letters are only shortcuts."""
        has_letter_keys = any(
            chip.key.isalpha() and len(chip.key) == 1 and not chip.unshown_key for chip in self.offered
        )
        if not (self.question.is_in_form and typed[0].isalpha()) or (has_letter_keys and not self.takes_text):
            return []
        found = narrowed(self.offered, typed)
        if self.question.takes is Takes.NUMBER:  # a stray o or e must not find "none"
            return [chip for chip in found if fold(chip.label).startswith(fold(typed))]
        return found

    def _can_read(self, typed: str) -> bool:
        return self._host.services.device.can_read(typed)

    def _offer(self) -> None:
        """Show the chips that match the typed text. Highlight the first, unless the text is itself a valid answer."""
        question, typed = self.question, self.line.value.strip()
        self._offered_for = self.line.value
        self._choice_grid.styles.height = self._grid_height
        self._choice_grid.display = self._grid_height > 0
        chips, at = self.offered, -1
        if not typed:
            drawn_elsewhere = [Picked(choice.id) for choice in question.row_heads.values()]
            drawn_elsewhere += map(Picked, self.card.rows.offered if self.card else ())
            chips = [chip for chip in chips if chip.leads_to not in drawn_elsewhere]
            marked = Picked(self._host.marked_choice() or "")
            at = next((number for number, chip in enumerate(chips) if chip.leads_to == marked), -1)
            at = self.card.marked_chip(at) if self.card else at
        elif not question.is_in_form and (suggested := self._host.suggestions(self.line.value)) is not None:
            chips = suggested
        elif (found := self._matching_options(typed)) or self.takes_text:
            chips = [chip._replace(key="", other_key="") for chip in narrowed(chips, typed)]
            at = 0 if found and not self._can_read(typed) else -1
        self._draw_card(other_lines=None)
        self.chips.show([*chips, self._back] if question.is_in_form else chips, at)
        self.line.set_class(question.takes is Takes.CHOICE and not self.line.value, "-idle")
        self.clock.tick()
        self.preview()

    def _sync_chips_with_line(self) -> None:
        """Update the chips if the input line has changed."""
        if self.line.value != self._offered_for:
            self._host.line_changed(self.line.value)
            self._offer()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._sync_chips_with_line()

    def _has_preview(self, chip: Chip) -> bool:
        return any(choice.line and Picked(choice.id) == chip.leads_to for choice in self.question.choices)

    def preview(self) -> None:
        """Show what Enter would do."""
        chip, typed, draft = self.chips.highlighted, self.line.value, self._host.page.draft
        card_room = self._host.card_room() if self.card else 0
        self._draw_card(self._other_lines + self.chips.row_count)
        is_line_marked = bool(typed.strip()) and not chip and self.takes_text
        self._badge.show(text(_LINE_MARK if is_line_marked else _BADGES[self.question.takes]))
        if draft and draft.why != "to edit" and typed == draft.text:
            self._host.preview(None, self._warning)  # the message says why it is back on the line
        elif typed.strip() and not (chip or is_line_marked):
            self._host.preview(None, f"{cited(typed.strip())} is not one of the answers here. Esc clears it.")
        elif chip and isinstance(chip.leads_to, Picked) and self._has_preview(chip):
            self._host.preview(chip.leads_to, self._warning)
        else:
            self._host.preview(Typed(typed), self._warning)
        if self.card and self._host.card_room() != card_room:  # the new preview has another height
            self._draw_card(self._other_lines + self.chips.row_count)

    def _warn(self, warning: str) -> None:
        self._warning = warning
        self.preview()

    def pick(self, chip: Chip) -> None:
        if isinstance(chip.leads_to, Completion):
            if not self.line.value:
                self._typing_begins()
            self.line.put(chip.leads_to.text)
            self._offer()
        elif callable(chip.leads_to):
            chip.leads_to()
        else:
            self._host.send(chip.leads_to)

    def back(self) -> None:
        """Clear the input line or, if it is empty, go back one step."""
        if typed := self.line.value:
            self._clear(f"Cleared {cited(typed)}; it was not entered.")
        else:
            self._host.send(Back())

    def _clear(self, warning: str = "") -> None:
        self.start_line(None)
        self._warning = warning
        self._offer()
