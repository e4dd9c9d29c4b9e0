"""Moves the cursor over a card, by keys and by clicks, and offers the chips of the row that it is on."""

from functools import partial
from typing import Protocol

from textual.content import Content
from textual.widgets import Input

from companion.app.card import BUTTON, FOLD, FOLD_KEY, CardRoom, CardRows
from companion.app.screens.questions import QuestionScreen
from companion.app.widgets.chips import Chip, Chips
from companion.conversation.page import Draft, Picked, Question, Typed
from companion.forms.steps import Component, Takes

_STEPS = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1}


class CardView(Protocol):
    """The part of `QuestionView` that a card's cursor uses."""

    offered: list[Chip]
    chips: Chips

    @property
    def line(self) -> Input: ...

    @property
    def question(self) -> Question: ...

    @property
    def takes_text(self) -> bool: ...

    def ask(self) -> None: ...

    def pick(self, chip: Chip) -> None: ...

    def start_line(self, draft: Draft | None) -> None: ...


class CardCursor:
    """Takes the keys that belong to a card itself. `Prompt` takes those that answer a field."""

    rows: CardRows
    """The card as it was last shown."""

    def __init__(self, view: CardView, host: QuestionScreen) -> None:
        self._view, self._host = view, host
        self._resting_at = ""
        """The row that the cursor is on, if that has no question: a switch, the folded fields or the button."""
        self._is_unfolded = False
        self._tallest: dict[str, int] = {}
        """The most lines that the prompt has had, by the card's title."""

    def show(self, card: Component) -> None:
        """Put the cursor on the card's current field, unless the user has moved it off."""
        current = next((field.opener.id for field in card.fields if field.is_current), BUTTON)
        rows = CardRows(card, current, self._is_unfolded)
        if self._resting_at == current or self._resting_at not in rows.ids:
            self._resting_at = ""
        choices = set() if self._resting_at else {choice.id for choice in self._view.question.choices}
        offered = [field.opener.id for field in card.fields if field.opener.id in choices]
        self.rows = rows._replace(at=self._resting_at or current, offered=offered)

    def halves(self, width: int, other_lines: int | None) -> list[list[Content]]:
        """Draw the card in a prompt that has `other_lines` besides; with None, as small as it can be when whole."""
        draw = partial(self.rows.halves, width, typed=self._view.line.value, is_marked=self.is_entered_by_enter)
        if other_lines is None:
            return draw(None)
        title, most = self.rows.card.title, self._host.prompt_room()
        wanted = min(most, self._host.card_room())
        least = min(wanted, self._tallest.get(title, 0))
        halves = draw(CardRoom(least - other_lines, wanted - other_lines, most - other_lines))
        self._tallest[title] = max(least, other_lines + sum(map(len, halves)))
        return halves

    @property
    def hint(self) -> str:
        hint = "" if self._resting_at else self._host.hint()
        if self.rows.at == BUTTON and self.marked_chip(-1) == 0:
            hint = "or Enter"
        return " · ".join(filter(None, [hint, "↑ ↓ other fields"]))

    def chips(self) -> list[Chip]:
        """Return the chips of the row under the cursor."""
        rows = self.rows
        if not self._resting_at:
            held = rows.field.picked if rows.field else ()
            picks = [Picked(id.removeprefix(f"{rows.at} ")) for id in held]
            return [chip._replace(is_held=chip.leads_to in picks) for chip in self._host.chips()]
        if rows.at == FOLD:
            return [Chip("Show these fields", self._unfold)]
        if rows.field:
            return [Chip("Change it", Picked(rows.at))]
        buttons = rows.card.others if rows.card.button.is_barred else (rows.card.button, *rows.card.others)
        return [Chip(each.label, partial(self.press, each.id), each.key, each.hint) for each in buttons]

    def marked_chip(self, usual: int) -> int:
        """Return the index of the chip to mark while nothing is typed, or -1 for none. A field keeps its `usual` one."""
        if self._resting_at or (self.rows.at == BUTTON and self._view.question.default):
            return -1 if self.rows.at == BUTTON and self.rows.card.button.is_barred else 0
        return usual

    @property
    def is_entered_by_enter(self) -> bool:
        """Whether Enter would press the button of a complete card, from a field where nothing is typed or marked."""
        card, field = self.rows.card, self.rows.field
        if not field or self._typed or self._view.chips.highlighted:
            return False
        is_unanswered = field.takes is Takes.NUMBER and not (field.said or field.is_opened)
        is_growing = self._view.question.default == "done"
        is_open = field.is_opened or is_growing or (field.takes is Takes.CHOICE and not field.said)
        if is_unanswered or (is_open and self._host.services.last_answer.was_one_key):
            return False  # an Enter out of habit would leave out what the field asks for
        return not (card.lacking or card.reminders or card.warnings or card.button.is_barred)

    @property
    def is_entered_by_second_enter(self) -> bool:
        """Whether a list on a complete card has items and could grow, so that only a first Enter may be a habit."""
        card, field = self.rows.card, self.rows.field
        is_growing = field is not None and bool(field.said) and self._view.question.default == "done"
        return is_growing and not (card.lacking or card.reminders or card.warnings or card.button.is_barred)

    def take_key(self, key: str, character: str | None) -> bool:
        """Act on a key that moves the cursor or opens a field, and return whether it was one."""
        view, rows = self._view, self.rows
        if key in _STEPS and (not self._typed or self._is_typing_answer):
            ids = rows.ids
            self._go_to(ids[(ids.index(rows.at) + _STEPS[key]) % len(ids)])
        elif self._resting_at and (key == "escape" or (character and not rows.has_keys)):
            if character in (" ", *filter(None, (chip.key for chip in view.offered))) and view.chips.highlighted:
                view.pick(next((chip for chip in view.offered if chip.key == character), view.chips.highlighted))
            else:
                self._rest_at("")
        elif not character or self._typed or any(character in chip.keys for chip in view.offered):
            return False
        elif character == FOLD_KEY and FOLD in rows.ids and view.question.takes is not Takes.TEXT:
            self._unfold()
        elif character == " " and self._resting_at and rows.field:
            self._open(rows.at)
        elif rows.has_keys and (ids := [each.opener.id for each in rows.card.fields if each.opener.key == character]):
            self.press(ids[0])
        elif self._resting_at:  # the key is for the card's buttons, which come back
            self._rest_at("")
            return False
        else:
            return False
        self._host.services.last_answer.forget()
        return True

    def click(self, row: str) -> None:
        if not self._keep_typed():
            return
        if row == FOLD:
            self._unfold()
        elif row == BUTTON or row != self.rows.at or self._resting_at:
            self.press(row)

    def press(self, id: str = BUTTON) -> None:
        """Press a button or open a field, and let the cursor follow the card's next question."""
        self._resting_at = ""
        self._open(id)

    @property
    def _typed(self) -> str:
        return self._view.line.value.strip()

    @property
    def _is_typing_answer(self) -> bool:
        """Whether the input line holds a field's answer, rather than a search among its options."""
        view = self._view
        is_search = view.question.takes is not Takes.NUMBER and len(view.chips.options) > 1
        return view.takes_text and not (is_search or view.chips.highlighted)

    def _go_to(self, row: str) -> None:
        """Put the cursor on a row. That changes no value, except that typed text answers the field being left."""
        if not self._keep_typed():
            return
        field = self.rows._replace(at=row).field
        if field and field.prompt and not field.is_current:
            self.press(row)
        else:
            self._rest_at(row)

    def _keep_typed(self) -> bool:
        """Answer the current field with any typed text, without entering the card. Return whether it is done with."""
        typed, field = self._typed, self.rows.field
        if not (typed and field and self._view.takes_text):
            self._view.start_line(None)
            return True
        if not field.is_opened:
            self._open(field.opener.id)
        self._host.send(Typed(typed))
        now = self.rows.field
        return self._view.question.card is not None and not (now and now.name == field.name and now.is_opened)

    def _open(self, row: str) -> None:
        self._host.send(Picked(row))

    def _rest_at(self, row: str) -> None:
        self._resting_at = row
        self._view.ask()

    def _unfold(self) -> None:
        self._is_unfolded = True
        self._rest_at(next(field.opener.id for field in self.rows.card.fields if field.is_folded))
