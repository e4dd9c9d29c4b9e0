"""The card of any move, made from its verb's fields."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import cast

from companion.core.errors import Ambiguous, Missing
from companion.core.moves import Field, Move
from companion.core.notation import recall
from companion.core.replay import attempt
from companion.core.table import AnyTable
from companion.core.text.matching import find
from companion.core.values import PLAYER, ListOf, Switch
from companion.forms.cards import Card, CardField, FieldNeed, Unfinished, Values, fill_card
from companion.forms.fields import (
    Answers,
    ask_values,
    is_asked,
    layout_of,
    only_answer,
    question_of,
    takes_a_number,
    tried_answers,
    why_unpayable,
)
from companion.forms.list_picker import grows_by_item, one_more
from companion.forms.pickers import ask
from companion.forms.steps import KEYS_ONLY, Flow, Option, choose, keyed, value_id, with_id

_PLAYER, _TILE, _FORCED = "by", "tile", "forced"
"""The names of a card's values that are no fields of its move."""
FORCE = Option[Values]("Enter it anyway", {_FORCED: True}, "if all agree", key="!", id="force")
_CLEAR = Option("Clear it", None, key="x", id="leave_out")
_MOST_TILES_DRAWN = 8
"""Until the first field of the card, such as the genre, narrows them."""


def move_card(table: AnyTable, move: Move, *, is_new: bool = True, shows_all: bool = False) -> Flow[Move]:
    """Show a move's card, and return the move as it is entered. Unless it `is_new`, it counts as filled in already.

    `shows_all` is for a user who wants the rare fields, so that the last number's Enter must not enter the card.
    """
    card = MoveCard(table, move, is_new, shows_all)
    return card.move_for((yield from fill_card(card.make, move.values, id="move")))


def objections(table: AnyTable, move: Move) -> list[str]:
    """Return why the rules refuse a whole move. A plan may break any rule."""
    return [] if table.is_what_if else [breach.gap for breach in attempt(table, move).breaches]


def remembered_tiles(table: AnyTable, move: Move) -> Answers:
    """Offer the tiles that the user has named before and that fit the move, newest first, with their printed values."""
    verb = move.verb
    printed = [field.name for field in verb.fields if field.printed]
    if not (printed and verb.known_by):
        return []
    name_field, options = verb.by_name[verb.known_by], []
    for name in reversed(list(table.named.get(verb.name, ()))):
        values = recall(verb, name, table)
        fits = printed[0] in values and move.values.get(printed[0]) in (None, values[printed[0]])
        if fits and not find(name, verb.on_table(table)):
            said = " · ".join(verb.by_name[key].kind.say(values[key]) for key in printed[:2] if key in values)
            tile: Values = {**dict.fromkeys(printed), **values, verb.known_by: name, _TILE: name}
            hint = said if question_of(name_field).keys_for_all else ""
            options.append(Option(name_field.kind.say(name), tile, hint, id=name))
    return options


class MoveCard:
    """Makes a move's card for the values so far. A game may override `card_fields`, for fields of its own."""

    def __init__(self, table: AnyTable, start: Move, is_new: bool, shows_all: bool) -> None:
        self._table, self._start, self._is_new, self._shows_all = table, start, is_new, shows_all
        self._verb, self._layout = start.verb, layout_of(start.verb)
        names = self._layout.labels if self._layout else [field.name for field in start.verb.fields]
        self._fields = [start.verb.by_name[name] for name in names]

    def move_for(self, values: Values) -> Move:
        """Return the move for a card's values, with every field that has only one possible answer filled in."""
        given = {name: value for name, value in values.items() if name in self._verb.by_name}
        move = self._verb(cast(str | None, values.get(_PLAYER, self._start.player))).but(**given)
        for field in self._fields:
            if field.name not in move.values and self._is_asked(move, field, values):
                move = move.but(**only_answer(self._table, move, field))
        return replace(move, forced=_FORCED in values)

    def make(self, values: Values) -> Card:
        table, verb, move = self._table, self._verb, self.move_for(values)
        fields = self.card_fields(move, values)
        is_whole = move.is_complete and not any(field.is_lacking for field in fields)
        unpayable = (gap for field in verb.fields if (gap := why_unpayable(table, move, field)))
        warnings = objections(table, move) if is_whole else list(islice(unpayable, 1))
        error = attempt(table, move).error if is_whole and not table.is_what_if else None
        can_be_forced = bool(warnings)
        if error and not isinstance(error, Missing | Ambiguous):  # those are asked about after the button
            warnings, can_be_forced = [error.message], False
        button = self._layout.button(table, move) if self._layout else "Enter it"
        return Card(
            verb.title,
            fields,
            "Work it out" if table.is_what_if else button,
            str(move) if move.is_complete else "",
            warnings,
            [replace(FORCE, line=str(replace(move, forced=True)))] if can_be_forced else [],
            is_barred=bool(warnings),
            icon=verb.name,
            note=" · ".join(filter(None, [move.player, self._layout and self._layout.note(table, move)])),
            hint=self._layout.hint(move) if self._layout else "",
        )

    def shown_fields(self, move: Move) -> list[Field]:
        table = self._table
        return [each for each in self._fields if each.name in move.values or question_of(each).relevant(table, move)]

    def card_fields(self, move: Move, values: Values) -> list[CardField]:
        shown = self.shown_fields(move)
        if values.get(_TILE):  # it has its name
            shown = [each for each in shown if each.name != self._verb.known_by]
        fields = [*self._tile_field(move, values), *(self.card_field(move, each, values) for each in shown)]
        if move.player:
            fields.append(CardField(_PLAYER, "Another player", "", self._ask_player, need="rare", key="@"))
        return fields

    def _is_asked(self, move: Move, field: Field, values: Values) -> bool:
        """Return whether the user is to answer a field. A value that a remembered tile lacks is not printed on it."""
        if field.is_needed(move.values):
            return question_of(field).relevant(self._table, move)
        is_known = not self._is_new or (field.printed and values.get(_TILE))
        return not is_known and is_asked(self._table, move, field)

    def card_field(self, move: Move, field: Field, values: Values) -> CardField:
        table, question = self._table, question_of(field)
        is_to_answer, value = self._is_asked(move, field, values), move[field.name]
        is_needed = is_to_answer and (field.is_needed(move.values) or not question.is_optional)
        is_usual = is_asked(table, move, field)
        options = tried_answers(table, move, field)
        has_value = field.name in move.values or (
            is_usual and not (is_needed or question.reminder) and value is not None
        )
        picked = [option for option in options if has_value and _is_given(option.value, move)]
        said = ""
        if field.name in move.values or (has_value and not is_to_answer):
            said = picked[0].label if picked and self._layout else field.kind.say(value)
        is_typed = takes_a_number(field, options) or isinstance(field.kind, ListOf)
        return CardField(
            field.name,
            self._layout.labels[field.name] if self._layout else field.prompt,
            said,
            partial(self._ask, move, field, options, is_needed=is_needed),
            [option.id for option in picked[:1]] or ([value_id(value)] if has_value else []),
            _need(is_needed=is_needed, is_to_answer=is_to_answer, is_usual=is_usual),
            is_closed=bool(field.printed and values.get(_TILE) and said),
            is_list=_grows(field, options) and not (field.printed and values.get(_TILE)),
            ends_card="by_enter" if is_typed and not self._shows_all else "never",
            reminder=question.reminder,
        )

    def _ask(self, move: Move, field: Field, options: Answers, *, is_needed: bool) -> Flow[Values]:
        """Ask for a field on the card. A switch is flipped without a question, and a list grows by one item.

        The cursor stays at a price that cannot be paid, which may be a slip.
        """
        table, name, kind, question = self._table, field.name, field.kind, question_of(field)
        if isinstance(kind, Switch):
            return {name: None if move[name] else True}
        if _grows(field, options):
            assert isinstance(kind, ListOf)
            adding = one_more(kind, field.prompt, move[name] or (), table, question.usual_items, is_needed)
            items, is_done = yield from with_id(name, adding)
            values = {name: items if items or (is_done and is_needed) else None}
            return values if is_done else Unfinished(values)
        can_be_cleared = name in move.values and not is_needed and not is_asked(table, move, field)
        extras = [_CLEAR] if can_be_cleared else []
        takes_others = bool(question.offer) and not self._layout
        answer = yield from ask_values(table, move, field, field.prompt, options, extras, takes_others=takes_others)
        return Unfinished(answer) if why_unpayable(table, move.but(**answer), field) else answer

    def _ask_player(self) -> Flow[Values]:
        return {_PLAYER: (yield from ask(PLAYER, "Whose move is it?", self._table, id="player"))}

    def _tile_field(self, move: Move, values: Values) -> list[CardField]:
        """Return the field that offers the remembered tiles in a list, or [] if there is none to offer."""
        tile = cast(str, values.get(_TILE) or "")
        is_open = self._is_new and self._verb.known_by not in self._start.values
        tiles = remembered_tiles(self._table, self._start if tile else move) if is_open else []
        if not tiles:
            return []
        said = next((option.label for option in tiles if option.id == tile), "")
        is_narrowed = any(field.printed and field.name in move.values for field in self._fields[:1])
        asking = partial(self._ask_tile, tiles, tile, len(tiles) if is_narrowed else _MOST_TILES_DRAWN)
        has_keys = question_of(self._verb.by_name[self._verb.known_by]).keys_for_all
        field = CardField(_TILE, "Seen before", said, asking, [tile], "asked", "by_enter" if has_keys else "never")
        return [field._replace(icon="log", is_closed=bool(tile))]

    def _ask_tile(self, tiles: Sequence[Option[Values]], picked: str, most_drawn: int) -> Flow[Values]:
        """Ask for a remembered tile. A phone draws the newest, and a terminal can search all of them."""
        blank = {**dict.fromkeys(tiles[0].value), **self._start.values} if picked else {}
        options: Answers = [Option("A new one", blank, key="0", part="" if picked else KEYS_ONLY, id="another")]
        for number, option in enumerate(tiles):
            is_drawn = number < most_drawn or option.id == picked
            options.append(option if is_drawn else replace(option, part=KEYS_ONLY))
        prompt = "Is it one that you have entered before?"
        if question_of(self._verb.by_name[self._verb.known_by]).keys_for_all:
            return choose(prompt, keyed(options), id=_TILE)
        return choose(prompt, options, hint="or type to search", id=_TILE)


def _need(*, is_needed: bool, is_to_answer: bool, is_usual: bool) -> FieldNeed:
    if is_to_answer:
        return "needed" if is_needed else "asked"
    return "optional" if is_usual else "rare"


def _grows(field: Field, options: Answers) -> bool:
    """Return whether a field is a list that each answer adds one item to."""
    return grows_by_item(field.kind) and not (question_of(field).question or options)


def _is_given(values: Values, move: Move) -> bool:
    """Return whether the move has all of these values. None stands for a field's default."""
    return all(
        move[name] == (move.verb.by_name[name].default if value is None else value) for name, value in values.items()
    )
