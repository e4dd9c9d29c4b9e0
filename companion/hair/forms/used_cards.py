"""The fields on a die's card for the Gear, Talents and Manager that a band uses on the die."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from companion.core.moves import Move
from companion.core.text.english import printed_name
from companion.core.text.matching import slug
from companion.forms.cards import CardField, Values
from companion.forms.fields import ask_field
from companion.forms.steps import KEYS_ONLY, Flow, Option, choose, keyed
from companion.forms.teaching import RowsToSave
from companion.hair.abilities import Use
from companion.hair.effects import faces_after, is_described
from companion.hair.forms import field_options
from companion.hair.forms.describing import describe_card
from companion.hair.forms.field_options import can_pay, changes, location_of, optional_uses, rivals_spaces
from companion.hair.rulebook import FACES
from companion.hair.shows import is_by_hand
from companion.hair.state import Table, Talent, band_of

_DIE_CHANGER_KEYS = "cdeghijk"
_Answer = Option[Values | Talent | None]
"""An answer of the field of cards. It holds values for the move, a Talent to describe, or None to ask for a bonus."""


class UsedCards:
    """The cards that a band may choose to use on the die of one move, and the questions about them."""

    def __init__(self, table: Table, move: Move) -> None:
        self._table, self._move, self._band = table, move, band_of(table, move)
        uses = optional_uses(table, move.but(use=None, manager=None, way=None))
        self._uses = [use for use in uses if self._is_used(use) or use.effect.fee <= self._band.volume]
        self._turning = [use for use in self._uses if use.effect.turns_die and self._is_used(use)]
        self.turns_die = bool(self._turning)
        self.may_change_die = any(use.effect.die for use in self._uses)

    def _is_used(self, use: Use) -> bool:
        move = self._move
        if use.is_manager:
            return bool(move["manager"] == (use.way or 1))
        return slug(use.name) in map(slug, move["use"]) and use.way in (None, move["way"])

    def faces(self) -> Sequence[int]:
        """Return what the placed die can show: a die in hand, or what the cards that are used can make of one."""
        move = self._move
        rolled = [move["was"]] if move["was"] else sorted(set(self._band.rolled or FACES))
        if len(self._turning) == 1 and len(move["use"]) + (1 if move["manager"] else 0) == 1:
            return faces_after(self._turning[0].effect.die, rolled)
        return FACES if self._turning or move["was"] else rolled

    def die_changers(self) -> list[Option[Values]]:
        """Return an option for each card that could change or stack the die."""
        uses = [use for use in self._uses if not self._is_used(use) and self._can_change_die(use)]
        return [replace(self._switch(use), key=key) for use, key in zip(uses, _DIE_CHANGER_KEYS, strict=False)]

    def _can_change_die(self, use: Use) -> bool:
        if use.effect.stacks:
            return bool(rivals_spaces(self._table, self._move))
        return bool(faces_after(use.effect.die, self._band.rolled or FACES))

    def _switch(self, use: Use) -> Option[Values]:
        """Return the option that uses a card, or that no longer uses it if the move does."""
        table, move = self._table, self._move
        if not self._is_used(use):
            after = use.added_to(move)
        elif use.is_manager:
            after = move.but(manager=None)
        else:
            after = move.but(use=tuple(name for name in move["use"] if slug(name) != slug(use.name)) or None, way=None)
        if use.effect.die or (use.is_manager and move["manager"]):
            is_turned = self._band.rolled and UsedCards(table, after).turns_die
            after = after.but(stack=None, was=(move["was"] or move["die"]) if is_turned else None)
            after = after.but(die=move["die"] if move["die"] in UsedCards(table, after).faces() else None)
        is_barred = not (self._is_used(use) or can_pay(table, after))
        return Option(use.title, changes(move, after), use.effect.hint, is_barred=is_barred, id=use.id)

    # What a card that changes the die needs to know.

    def die_fields(self) -> Iterator[CardField]:
        """Yield the fields for the rival's die under a stacked die, and for a turned die's number as it was rolled."""
        move = self._move
        if self._must_stack():
            said = f"on space {move['stack']}" if move["stack"] else ""
            yield CardField("stack", "Stack on", said, self._ask_stack, [str(move["stack"])], "needed")
        if self.turns_die and self._band.rolled and not move["was"]:
            yield CardField("was", "You rolled", "", self._ask_was, need="needed", icon="die")

    def _ask_was(self) -> Flow[Values]:
        rolled = sorted(set(self._band.rolled or ()))
        faces = [face for face in rolled if UsedCards(self._table, self._move.but(was=face)).faces()]
        options = [Option[Values](str(face), {"was": face}, key=str(face), id=str(face)) for face in faces]
        return choose("Which of the rolled dice is changed?", options, id="was")

    def _must_stack(self) -> bool:
        table, move = self._table, self._move
        if any(use.effect.stacks and self._is_used(use) for use in self._uses):
            return True
        is_full = field_options.is_full(table, location_of(table, move))
        return is_full and not move["groupie"] and bool(field_options.stacking_uses(table, move))

    def _ask_stack(self) -> Flow[Values]:
        table, move, options = self._table, self._move, []
        stacking = [use for use in self._uses if use.effect.stacks]
        used = move if any(map(self._is_used, stacking)) else stacking[0].added_to(move)
        for space, seat in rivals_spaces(table, move).items():
            stacked = changes(move, used.but(stack=space, groupie=None))
            options.append(Option(f"{table.name(seat)}'s die", stacked, f"space {space}", str(space), id=str(space)))
        return choose("On top of which die?", options, id="stack")

    # The choice of cards.

    def use_field(self) -> Iterator[CardField]:
        """Yield the field of the cards that the band may use. The cursor stops there if one adds to what it gets."""
        move, reminders = self._move, dict(field_options.reminders(self._table, self._move))
        options = [*self._use_options(), *self._reminder_options(reminders)]
        if not options:
            return
        used = [*(use.id for use in self._uses if self._is_used(use)), *(f"use {name}" for name in move["use"])]
        said = ", ".join(option.label for option in options if option.id in used)
        detail = [f"Remember {printed_name(name)}: {note}" for name, note in reminders.items()]
        adding = [use.id for use in self._uses if self._adds(use)]
        can_add = any(option.id in adding and not option.is_barred for option in options)
        is_asked = can_add or (reminders and "bonus" not in move.values)
        is_only_answer = len(options) == 1 and len(self._uses) == 1
        is_whole = move.verb.name != "song" and is_only_answer and not self._has_second()
        asking = partial(self._ask_use, options, detail)
        field = CardField("use", "Gear or ability", said, asking, used, "asked" if is_asked else "optional")
        yield field._replace(icon="talent", ends_card="by_answer" if is_whole else "never")

    def _adds(self, use: Use) -> bool:
        """Return whether a card adds to what the die gets here."""
        effect, verb = use.effect, self._move.verb.name
        if effect.die or effect.needs_no_die:
            return False
        return bool(effect.rewards or (verb != "gear" and any(map(effect.bonus, self._ratings_tested()))))

    def _ratings_tested(self) -> Sequence[str | None]:
        """Return the rating that the die is added to, if any. A Show whose card is not copied may test either."""
        move = self._move
        if move.verb.name != "show":
            return ["songwriting" if move.verb.name == "song" else None]
        if is_by_hand(move):
            return ["rock", "hotness"]
        return [self._table.box.get("shows", move["card"] or "", "tests")]

    def _has_second(self) -> bool:
        """Return whether the band has another copy of its one usable card."""
        return self._uses[0] in optional_uses(self._table, self._uses[0].added_to(self._move))

    def _use_options(self) -> Iterator[_Answer]:
        for use in self._uses:
            if self._adds(use) or self._is_used(use) or self._can_change_die(use):
                yield self._switch(use)
            if self._is_used(use) and not use.is_manager and use in optional_uses(self._table, self._move):
                yield Option(f"A second {use.title}", use.added_to(self._move).values, id=f"second {use.id}")

    def _reminder_options(self, reminders: dict[str, str]) -> Iterator[_Answer]:
        """Yield the ways to count the cards that the box does not know: use one up, describe it, or add its bonus."""
        used = self._move["use"]
        for talent in (talent for talent in self._band.talents if talent.name in reminders):
            if talent.once:
                others = tuple(name for name in used if name != talent.name)
                using = others if talent.name in used else (*others, talent.name)
                yield Option(printed_name(talent.name), {"use": using or None}, id=f"use {talent.name}")
            if not is_described(self._table.box, "talents", talent.name):
                yield Option(f"Describe {printed_name(talent.name)}…", talent, id=f"describe {talent.name}")
        if reminders:
            yield Option("Add a bonus…", None, key="b", id="bonus")

    def _ask_use(self, options: Sequence[_Answer], detail: Sequence[str]) -> Flow[Values]:
        table, move = self._table, self._move
        none = Option[Values]("None", {}, key="0", part=KEYS_ONLY, id="as_it_is")
        answer = yield from choose("Do you use one with this die?", keyed([none, *options]), detail=detail, id="use")
        if isinstance(answer, Talent):
            card, given = ("talents", answer.name), {"at": answer.at, "once": answer.once or None}
            rows = yield from describe_card(table.box, card, given, answer.note or "")
            raise RowsToSave(rows, move.but(type=None) if move.verb.name == "song" else move)  # the pile may change
        if answer is None:
            return (yield from ask_field(table, move, move.verb.by_name["bonus"])).values
        return answer
