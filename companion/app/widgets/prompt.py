"""Turns key presses into replies. A key picks a choice, goes into the input line, or is ignored with a warning."""

import re

from textual import events
from textual.message import Message
from textual.timer import Timer

from companion.app import keys
from companion.app.keys import latin
from companion.app.screens.questions import QuestionScreen
from companion.app.widgets.chips import Chip
from companion.app.widgets.question import QuestionView
from companion.conversation.page import Completion, Picked, Typed, rows_of
from companion.core import limits
from companion.core.text.user_text import cited
from companion.forms.steps import Takes

_ARROWS = ("left", "right", "up", "down")
_NON_EDITING_KEYS = ("up", "down", "pageup", "pagedown", "tab", "shift+tab")
_FUNCTION_KEY = re.compile(r"f\d+")
_AFTER_WORD = " :"
"""The characters that can end the first word of a move: a space after a verb, a colon after a name."""
_DELAY_SECONDS = 0.4


def _now() -> float:
    """Return the current time on the clock that Textual uses for key events."""
    return Message().time


def _picks_nothing(typed: str) -> str:
    return f"{cited(typed)} is not one of the answers here."


class Prompt(QuestionView):
    """The question at the foot of a screen, which gets every key and paste."""

    def __init__(self, host: QuestionScreen) -> None:
        super().__init__(host)
        self._last_answer = host.services.last_answer
        self._dropped = ""
        """The keys that were ignored since the last accepted one."""
        self._delay_timer: Timer | None = None
        """The timer that delays a shortcut, in case its key is a typo inside a word."""
        self.refused = ""
        """A refused number that is still in the input line. The next number's digits must not be appended to it."""
        self._asked_at = 0.0
        self._ignores_until = 0.0
        """Keys pressed before this time are ignored, as they were meant for other questions."""

    def ask(self) -> None:
        self._asked_at, self._dropped = _now(), ""
        super().ask()

    def take_key(self, event: events.Key) -> bool:
        character = event.character if event.is_printable else None
        if self._delay_timer:
            self._end_delay(is_typo=event.key != "enter" and self._confirms_typing(character))
        if not self.screen.is_active or event.time < self._ignores_until:
            return True
        if self._warning:
            self._warn("")
        if not self.line.value.startswith(self.refused):
            self.refused = ""
        if character and character.isdecimal() and self.refused:
            self._warn(f"{cited(self.refused)} was refused, and takes no more digits.")
            return True
        if self.card and not (character and keys.last_letters(self._dropped)):  # a word's letters open no field
            self._sync_chips_with_line()
            if self.card.take_key(event.key, character):
                return True
        if character:
            return self._handle_character(character)
        if event.key not in ("enter", "tab"):
            self.refused = ""
        self._sync_chips_with_line()
        dropped, self._dropped = self._dropped, ""
        if event.key == "enter":
            self._enter(dropped, is_typed_ahead=event.time < self._asked_at)
            return True
        self._last_answer.forget()
        return self._handle_control_key(event.key)

    # Characters.

    def _chip_for(self, key: str) -> Chip | None:
        return next((chip for chip in self.offered if key in chip.keys), None)

    def _handle_character(self, character: str) -> bool:
        """Act on a printable key. Return False if the character should go in the input line."""
        kept = "" if self.line.selected_text == self.line.value else self.line.value
        if not kept:
            self._typing_begins()
        if self.question.takes is Takes.TEXT:
            return False
        before, chip = kept or keys.last_letters(self._dropped), self._chip_for(latin(character))
        is_figure = self.question.takes.is_typed(character)
        if before and (chip or is_figure or character in _AFTER_WORD) and self._is_in_word(before, character):
            if not kept:
                self.line.put(before)
        elif chip and self._should_delay_shortcut(kept, character, chip):
            self._delay_timer = self.set_timer(_DELAY_SECONDS, self._end_delay)
        elif chip:
            self._pick_by_key(chip, character, kept)
            return True
        elif kept and is_figure:
            self._clear(_picks_nothing(kept))
        elif not kept and self._handle_screen_key(character):
            return True
        elif not (kept or self._could_begin(character)):
            self._drop(character)
            return True
        self._dropped = ""
        return False

    def _could_begin(self, typed: str) -> bool:
        """Return whether this text is the start of a typed answer, or of a search."""
        question = self.question
        if not question.is_in_form:
            return self._host.could_begin(typed)
        if question.takes.is_typed(typed[0]) or self._matching_options(typed):
            return True
        if question.takes is Takes.NUMBER:
            return self._can_read(typed)
        is_word = question.reads_text and (typed[0].isalpha() or typed[0] == '"')
        return is_word and (len(typed) == 1 or self._can_read(typed))

    def _is_in_word(self, before: str, character: str) -> bool:
        """Return whether `character` continues the text `before`, rather than being a shortcut or a new answer."""
        question, words = self.question, keys.first_words(self._host.page)
        if character in _AFTER_WORD and words:
            return True
        if self._could_begin(before + character) or self._last_answer.rest_of_word.startswith(
            (before + character).lower()
        ):
            return True
        if question.is_in_form and question.reads_text and question.takes is Takes.CHOICE:
            return len(before) > 1
        is_pressed_again = before.isalnum() and before.endswith(character) and question.takes is Takes.CHOICE
        return not is_pressed_again and keys.is_inside_move(before, character, words)

    def _should_delay_shortcut(self, kept: str, character: str, chip: Chip) -> bool:
        """Return whether to delay `chip`'s shortcut, since `character` may be a typo after a move's first letter."""
        if len(kept) != 1 or self.question.is_in_form:
            return False
        return self._has_preview(chip) or keys.is_near_miss(kept, character, keys.first_words(self._host.page))

    def _pick_by_key(self, chip: Chip, character: str, stray: str) -> None:
        """Pick `chip` by its shortcut. If the input line held text (`stray`), warn that it was discarded."""
        self.start_line(None)
        self._last_answer.answered(latin(character), chip.label)
        self.pick(chip)
        if stray and self.screen.is_active:
            self._warn(_picks_nothing(stray))

    def _confirms_typing(self, character: str | None) -> bool:
        """Return whether `character`, pressed after a delayed shortcut, shows that the user is typing a move."""
        if character is None or character in _AFTER_WORD:
            return True
        return keys.is_typo_in_move(self.line.value[:1], character, keys.first_words(self._host.page))

    def _end_delay(self, *, is_typo: bool = False) -> None:
        """Run the shortcut that was delayed, or with `is_typo` leave its key in the input line as a typo."""
        held, self._delay_timer = self._delay_timer, None
        if held is None:
            return
        held.stop()
        letter, key = self.line.value[:1], self.line.value[1:]
        is_still_asked = self.screen.is_active and self.typed_for == self.question.id
        if key and is_still_asked and not is_typo and (chip := self._chip_for(latin(key))):
            self._pick_by_key(chip, key, letter)

    def _handle_screen_key(self, character: str) -> bool:
        """Handle a key that is no chip's shortcut as help, navigation or an ignored space. Return False otherwise."""
        if character == "?":
            self._host.action_help()
        elif not self.question.is_in_form and self._host.navigate(latin(character)):
            self._last_answer.answered(character)
        else:
            return character == " "
        return True

    def _drop(self, character: str) -> None:
        marked = self._host.marked_choice()
        self._last_answer.was_one_key = True
        self._dropped = (self._dropped + character)[-limits.NAME :]
        self._warn(_picks_nothing(character))
        if self._host.marked_choice() != marked:
            self._offer()

    # Other keys.

    def _handle_control_key(self, key: str) -> bool:
        """Handle a non-printing key other than Enter. Return False if it should edit the input line."""
        is_empty = not self.line.value
        may_navigate = not self.question.is_in_form and (is_empty or key in _NON_EDITING_KEYS)
        if key == "escape":
            self.back()
        elif key.startswith("ctrl+") or _FUNCTION_KEY.fullmatch(key):
            return self._host.shortcut(key)
        elif key == "delete" and is_empty and (chip := self._chip_for("Del")):
            self.pick(chip)
        elif may_navigate and self._host.navigate(key):
            return True
        elif key in _ARROWS and (is_empty or key in ("up", "down")):
            self._move_mark(key)
        elif key == "tab":
            self._tab()
        else:
            return False
        return True

    def _move_mark(self, key: str) -> None:
        self.chips.move(key)
        self.preview()

    def _tab(self) -> None:
        """Handle Tab: complete the typed text, or else submit it. With no text, highlight the next chip."""
        chips = [chip for chip in self.chips.options if chip is not self._back]
        completions = [chip for chip in chips if isinstance(chip.leads_to, Completion)]
        first = Completion(chips[0].label) if chips else None
        if not self.line.value:
            self._move_mark("right")
        elif completions:
            self.pick(completions[0])
        elif self.question.takes is Takes.TEXT and first and first.text != self.line.value:
            self.pick(Chip("", first))
        elif self.question.takes is not Takes.CHOICE:
            self._enter()

    def _enter(self, dropped: str = "", *, is_typed_ahead: bool = False) -> None:
        """Handle Enter: pick the highlighted chip or send the text. `dropped` holds the keys ignored just before."""
        last, typed = self._last_answer, self.line.value
        rest, last.rest_of_word = last.rest_of_word, ""
        is_spelt_out = bool(rest) and (typed or dropped).lower() == rest and self.question.takes is not Takes.TEXT
        if is_spelt_out:
            self._clear()
        elif self.card and dropped:  # they were meant as an answer, so the Enter after them must not enter the card
            self._drop_answer(dropped, is_typed_ahead=is_typed_ahead)
        elif self.card and self.card.is_entered_by_enter:
            last.forget()
            self.card.press()
        elif chip := self.chips.highlighted:
            last.forget()
            self.pick(chip)
        elif typed.strip() and self.takes_text:
            last.forget()
            self._host.send(Typed(typed))
        elif not self.question.is_in_form and self._host.pick_marked_item():
            last.forget()
        elif unused := typed.strip() or dropped:
            self._drop_answer(unused, is_typed_ahead=is_typed_ahead)
        elif self.card and self.card.is_entered_by_second_enter:
            last.forget()
            self._hint("Is that all? Then press Enter again.")
            self.preview()
        else:
            self._hint(self._way_to_answer())

    def _way_to_answer(self) -> str:
        usual = [chip for chip in self.offered if chip.key and chip.leads_to == Picked(self.question.default or "")]
        if usual:
            return f"Nothing is picked. Press {usual[0].key} for “{usual[0].label}”."
        return "Nothing is typed yet." if self.question.takes is Takes.NUMBER else "Nothing is picked. Use ← and →."

    def _drop_answer(self, unused: str, *, is_typed_ahead: bool) -> None:
        """Discard the invalid answer `unused` with a warning. If it was typed ahead, ignore the queued keys too."""
        self.app.bell()
        if is_typed_ahead:
            self._ignores_until = _now()
            self._clear(f"{cited(unused)} was typed before this question came, and was dropped with the keys after it.")
        else:
            self._clear(_picks_nothing(unused))

    # Pastes.

    def take_paste(self, pasted: str) -> None:
        """Put pasted text in the input line, where it waits for Enter. It never counts as a key."""
        self._last_answer.forget()
        rows = rows_of(pasted)
        cells = [cell for row in rows for cell in row]
        joined = " ".join(filter(None, cells))
        if not self.line.value:
            self._typing_begins()
        if not joined:
            return
        if not (self.takes_text or self._matching_options(joined)):
            self._warn("The paste was not taken: this question takes no text.")
        elif len(cells) > 1 and not self.question.is_in_form:
            self._host.pasted(rows, self.line.value)
        elif len(self.line.value) + len(joined) > limits.LINE:
            self._warn(f"The paste was not taken: a line holds {limits.LINE:,} characters at most.")
        else:
            self.line.replace(joined, *self.line.selection)
