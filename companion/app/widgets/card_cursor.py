"""Moves the cursor over a card, by keys and by clicks."""

from collections.abc import Mapping
from typing import Any

from companion.app.card import BUTTON, FOLD, FOLD_KEY
from companion.app.widgets.question import QuestionView
from companion.conversation.page import Picked, Typed
from companion.forms.steps import Takes

_STEPS = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1}


class CardCursor(QuestionView):
    """Takes the keys that belong to a card itself. Its subclass `Prompt` takes those that answer a field."""

    def take_card_key(self, key: str, character: str | None) -> bool:
        """Act on a key that moves the cursor or opens a field, and return whether it was one."""
        rows, typed = self.rows, self.line.value.strip()
        if rows is None:
            return False
        if key in _STEPS and (not typed or self._is_typing_answer):
            ids = rows.ids
            self._go_to(ids[(ids.index(rows.at) + _STEPS[key]) % len(ids)])
        elif self._resting_at and (key == "escape" or (character and not rows.has_keys)):
            if character in (" ", *filter(None, (chip.key for chip in self.offered))) and self.chips.highlighted:
                self.pick(next((chip for chip in self.offered if chip.key == character), self.chips.highlighted))
            else:
                self._rest_at("")
        elif not character or typed or any(chip.key == character for chip in self.offered):
            return False
        elif character == FOLD_KEY and FOLD in rows.ids and self.question.takes is not Takes.TEXT:
            self._unfold()
        elif character == " " and self._resting_at and rows.field:
            self._open(rows.at)
        elif rows.has_keys and (ids := [each.opener.id for each in rows.card.fields if each.opener.key == character]):
            self._resting_at = ""
            self._open(ids[0])
        elif self._resting_at:  # the key is for the card's buttons, which come back
            self._rest_at("")
            return False
        else:
            return False
        self._host.services.last_answer.forget()
        return True

    @property
    def _is_typing_answer(self) -> bool:
        """Whether the input line holds a field's answer, rather than a search among its options."""
        is_search = self.question.takes is not Takes.NUMBER and len(self.chips.options) > 1
        return self.takes_text and not (is_search or self.chips.highlighted)

    def _card_clicked(self, tags: Mapping[str, Any]) -> None:
        row = tags.get("row")
        if row is None or self.rows is None or not self._keep_typed():
            return
        if row == BUTTON:
            self._press(BUTTON)
        elif row == FOLD:
            self._unfold()
        elif row != self.rows.at or self._resting_at:
            self._resting_at = ""
            self._open(row)

    def _go_to(self, row: str) -> None:
        """Put the cursor on a row. That changes no value, except that typed text answers the field being left."""
        if not self._keep_typed() or self.rows is None:
            return
        field = self.rows._replace(at=row).field
        if field and field.prompt and not field.is_current:
            self._resting_at = ""
            self._open(row)
        else:
            self._rest_at(row)

    def _keep_typed(self) -> bool:
        """Answer the current field with any typed text, without entering the card. Return whether it is done with."""
        typed, field = self.line.value.strip(), self.rows and self.rows.field
        if not (typed and field and self.takes_text):
            self.start_line(None)
            return True
        if not field.is_opened:
            self._open(field.opener.id)
        self._host.send(Typed(typed))
        now = self.rows and self.rows.field
        return self.rows is not None and not (now and now.name == field.name and now.is_opened)

    def _open(self, row: str) -> None:
        self._host.send(Picked(row))

    def _rest_at(self, row: str) -> None:
        self._resting_at = row
        self.ask()

    def _unfold(self) -> None:
        assert self.rows
        self._is_unfolded = True
        self._rest_at(next(field.opener.id for field in self.rows.card.fields if field.is_folded))
