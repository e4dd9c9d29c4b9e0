"""Draws a card that is being filled in: a frame with a line for each field, and the button at its foot."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from companion.app.layout import HEAVY, flowed, one_line, panel, wrapped
from companion.app.piece_pictures import draw_piece
from companion.app.styles import DIM, GOOD, KEY, MARKED, WARN
from companion.app.text import Part, fit, tagged, text
from companion.forms.steps import Component, ComponentField, Takes

FOLD, BUTTON = "card fold", "card enter"
"""The ids of the two rows that are not fields. A field's row has the id of its opener."""
FOLD_KEY = "."
_SHORT_VALUE = 3
"""The cells kept free for a number, so that typing it does not push the question to another line."""
_FRAME = "$accent"
_WIDEST_LABEL = 20
"""A longer label pushes only its own value to the right."""


class CardRoom(NamedTuple):
    """The lines that a card has, without its chips."""

    least: int
    """It is filled up to these, so that its rows do not move when a question needs fewer."""
    wanted: int
    """Beyond these, its short fields share lines."""
    most: int
    """Beyond these, the fields that are furthest from the cursor are left out."""


class CardRows(NamedTuple):
    """A card as a terminal shows it. The chips of the row under the cursor are drawn between its two halves."""

    card: Component
    at: str
    """The id of the row under the cursor."""
    is_unfolded: bool
    offered: Sequence[str] = ()
    """The ids of the other rows whose keys work now, because the next answer may enter the card without them."""

    @property
    def fields(self) -> list[ComponentField]:
        """The fields that have a row."""
        return [field for field in self.card.fields if self.is_unfolded or not field.is_folded]

    @property
    def field(self) -> ComponentField | None:
        """The field under the cursor, if it is on one."""
        return next((field for field in self.card.fields if field.opener.id == self.at), None)

    @property
    def ids(self) -> list[str]:
        """The ids of the rows, from the top."""
        fold = [FOLD] if len(self.fields) < len(self.card.fields) else []
        return [*(field.opener.id for field in self.fields), *fold, BUTTON]

    @property
    def has_keys(self) -> bool:
        """Whether the fields' own keys work, as they do while no field is waiting for an answer."""
        return not any(field.is_current for field in self.card.fields)

    def halves(
        self, width: int, room: CardRoom | None, typed: str = "", *, is_marked: bool = False
    ) -> list[list[Content]]:
        """Draw the card above the chips and below them, to suit `room`; with None, whole but packed.

        `typed` is the text in the input line, and `is_marked` says whether Enter would press the button.
        """
        inner, fields = width - 4, self.fields
        at = fields.index(self.field) if self.field else len(fields)
        head = wrapped(self.card.note, inner) if self.card.note else []
        lit = self._lit(self.field, typed, inner) if self.field else []
        foot = self._fold(inner) if FOLD in self.ids else []
        foot += [line for warning in self.card.warnings for line in flowed(("⚠ ", WARN), [(warning, WARN)], inner)]
        button = [] if self.at == BUTTON and not self.card.button.is_barred else [self._button(is_marked=is_marked)]
        fixed = len(head) + len(lit) + len(foot) + len(button) + 2
        before, after = fields[:at], fields[at + 1 :]
        for columns in (1, 2):
            above, below = self._rows(before, inner, columns), self._rows(after, inner, columns)
            if room and len(above) + len(below) <= room.wanted - fixed:
                break
        if room:
            above, below = _nearest(above, below, room.most - fixed)
            foot += [text()] * (room.least - fixed - len(above) - len(below))
        top, bottom = [*head, *above, *lit], [*below, *foot, *button]
        if not lit:  # the chips go under the fold's line, or at the very foot for the button
            moved = 1 if self.at == FOLD else len(bottom)
            top, bottom = [*top, *bottom[:moved]], bottom[moved:]
        framed = panel(self.card.title, [text(" ", line) for line in (*top, *bottom)], width, _FRAME, edges=HEAVY)
        return [framed[: len(top) + 1], framed[len(top) + 1 :]]

    def _label(self, field: ComponentField) -> Content:
        widths = [cell_len(each.label) for each in self.fields]
        width = max((each for each in widths if each <= _WIDEST_LABEL), default=0)
        label = text(field.label)
        return text(label.pad_right(max(0, width - label.cell_length)), "  ")

    def _row(self, field: ComponentField, width: int) -> list[Content]:
        is_offered = field.opener.id in self.offered
        key = (f"{field.opener.key or ' '} ", KEY) if self.has_keys or is_offered else "  "
        empty = ("?", WARN) if field.is_needed else ("–", DIM)
        if is_offered and not field.is_needed:
            empty = (f"optional: press {field.opener.key} now", WARN)
        return flowed(text(key, self._label(field)), [(field.said, "bold") if field.said else empty], width)

    def _rows(self, fields: Sequence[ComponentField], width: int, columns: int) -> list[Content]:
        """Draw fields that the cursor is not on. With two `columns`, two short ones share a line."""
        lines: list[Content] = []
        half = width // 2
        has_gap = False
        for field in fields:
            row = self._row(field, width)
            is_short = columns == 2 and len(row) == 1 and row[0].cell_length < half
            drawn = [tagged(fit(line, half if is_short else width), row=field.opener.id) for line in row]
            if is_short and has_gap:
                lines[-1], has_gap = text(lines[-1], *drawn), False
            else:
                lines += drawn
                has_gap = is_short
        return lines

    def _lit(self, field: ComponentField, typed: str, width: int) -> list[Content]:
        """Draw the field under the cursor, with its value or what is being typed for it, and its question."""
        head = text(("▶ " + self._label(field).plain.rstrip() + " ", MARKED))
        head = fit(head, max(head.cell_length + 1, self._label(field).cell_length + 2))
        value = typed or field.said
        entry = text((value, "bold underline"))
        if field.is_current and field.takes is not Takes.CHOICE:  # a box to type in, unlike an answer that is one key
            entry = text(("[", DIM), entry, " " * (_SHORT_VALUE - cell_len(value)), ("]", DIM), (" Enter", KEY))
        lines = flowed(head, [entry], width) if entry else [head]
        details: list[Part] = [*field.detail] if field.is_current else []
        if field.is_current and field.prompt not in ("", field.label):
            prompt = text((field.prompt, WARN))
            if head.cell_length + entry.cell_length + 2 + prompt.cell_length <= width:
                lines = [text(lines[0], "  " if entry else "", prompt)]
            else:
                details.insert(0, prompt)
        lines += [text("  ", line) for detail in details for line in wrapped(detail, width - 2)]
        if field.picture and field.picture.shape != "card":  # the fields themselves show a card
            lines += [text("  ", line) for line in draw_piece(field.picture, width - 2, is_whole=False)]
        return [tagged(line, row=field.opener.id) for line in lines]

    def _fold(self, width: int) -> list[Content]:
        folded = [
            text((f"{field.opener.key} " if field.opener.id in self.offered else "", KEY), (field.label, DIM))
            for field in self.card.fields
            if field.is_folded
        ]
        field = self.field
        is_taken = field and field.is_current and (field.is_list or FOLD_KEY in [each.key for each in field.options])
        key = "↓" if is_taken else FOLD_KEY
        head = text(("▶ More ", MARKED), " ") if self.at == FOLD else text((key, KEY), " More: ")
        return [tagged(one_line(head, folded, width, ", "), row=FOLD)]

    def _button(self, *, is_marked: bool) -> Content:
        card = self.card
        if card.is_at_last_field and not (is_marked or card.warnings):
            button = text((f"  [ {card.button.label} ]", GOOD), ("  Your last answer presses this", KEY))
        elif card.lacking:
            button = text((f"  [ {card.button.label} ]  Fill in each ? first", DIM))
        elif card.button.is_barred:
            button = text((f"  [ {card.button.label} ]  ✗ not allowed", DIM))
        else:
            button = text((f"  [ {card.button.label} ]", GOOD), ("  Press Enter" if is_marked else "", KEY))
        return tagged(button, row=BUTTON)


def _nearest(above: list[Content], below: list[Content], room: int) -> tuple[list[Content], list[Content]]:
    """Keep the `room` lines that are nearest to the cursor. The last one kept on each side says that there is more."""
    if len(above) + len(below) <= room:
        return above, below
    up = min(len(above), max(1, room // 2, room - len(below)))
    down = min(len(below), max(1, room - up))
    if up < len(above):
        above = [text(("  ↑ more fields above", WARN)), *above[len(above) - up + 1 :]]
    if down < len(below):
        below = [*below[: down - 1], text(("  ↓ more fields below", WARN))]
    return above, below
