"""Moves and their definitions. A `Verb` and its `Field`s give a move its notation, its form and its manual entry."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from companion.core.text.matching import find
from companion.core.text.quoting import quote, split
from companion.core.values import AnyKind, GameTable, Parsed, Switch, Word

DefaultPlayer = Callable[[GameTable, "Move", str | None], str | None]
"""Picks the player for a move that names none, given the table, the move and the line's previous player."""

_LONGEST_PLACEHOLDER = 8


@dataclass(frozen=True, eq=False)
class Field:
    """The definition of one argument of a move, such as `cost=4`."""

    name: str
    kind: AnyKind
    prompt: str
    required: bool = False
    unless: str = ""
    """The name of another field. If that is given, this required field may be left out."""
    bare: bool = False
    """Whether the value is written without its `name=`."""
    rest: bool = False
    """Whether the field takes all the remaining words that have no `name=`."""
    words: Mapping[str, object] = field(default_factory=dict)
    """Keywords that set the field without `name=`, such as `free` or `night`, each with the value that it sets."""
    default: object = None
    """The value used if the field is left out. It is omitted from the saved line."""
    printed: bool = False
    """Whether the value is printed on the tile, and so is remembered under the tile's name."""
    format: int = 1
    """The earliest file format that has the field."""

    @property
    def id(self) -> str:
        return self.name

    def is_needed(self, values: Mapping[str, object]) -> bool:
        return self.required and self.unless not in values

    @property
    def usage(self) -> str:
        """The field's syntax for a usage message, such as `cost=N`, in brackets if the field is optional."""
        placeholder = self.kind.placeholder
        if self.words and isinstance(self.kind, Switch | Word):
            shape = "|".join(self.words)
        elif self.words:
            shape = f"{self.name}[={placeholder}]"
        elif self.bare:
            shape = f"{self.name.upper()}…" if self.rest else self.name.upper()
        else:
            shape = f"{self.name}={'…' if len(placeholder) > _LONGEST_PLACEHOLDER else placeholder}"
        return shape if self.required else f"[{shape}]"

    def word_for(self, value: object) -> str | None:
        """Return the keyword in `words`, such as `free`, that stands for `value`, or None if there is none."""
        return next((word for word, means in self.words.items() if means == value), None)


def flag(name: str, prompt: str, *, printed: bool = False, format: int = 1) -> Field:
    """Make a yes-or-no field that is set by writing its name."""
    return Field(name, Switch(), prompt, words={name: True}, default=False, printed=printed, format=format)


def lead(name: str, kind: AnyKind, prompt: str, *, rest: bool = False, printed: bool = False) -> Field:
    """Make a required positional field, which is written without `name=`."""
    return Field(name, kind, prompt, required=True, bare=True, rest=rest, printed=printed)


@dataclass(frozen=True, eq=False)
class Verb:
    """The definition of one sort of move. Calling it makes a `Move`."""

    name: str
    title: str
    help: str
    apply: Callable[[Any], object]
    """Applies the move, given its `Play`."""
    default_player: DefaultPlayer
    fields: Sequence[Field] = ()
    action: bool = False
    """Whether the move is a turn's action, as opposed to bookkeeping that takes no turn."""
    known_by: str = ""
    """The name of the field that names the tile. The `printed` fields are remembered under that tile's name."""
    on_table: Callable[[GameTable], Iterable[str]] = lambda table: ()
    """Returns the names of the tiles that are already in play, which a form does not offer again."""
    format: int = 1
    """The earliest file format that has the verb."""

    @property
    def id(self) -> str:
        return self.name

    @cached_property
    def by_name(self) -> dict[str, Field]:
        return {each.name: each for each in self.fields}

    @cached_property
    def by_word(self) -> dict[str, Field]:
        return {word: each for each in self.fields for word in each.words}

    @cached_property
    def later_fields(self) -> list[Field]:
        return [each for each in self.fields if each.format > 1]

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(each.usage for each in self.fields)])

    def __call__(self, player: str | None = None, /, **values: Parsed) -> Move:
        return Move(self, player, values)


@dataclass(frozen=True)
class Move:
    """A verb with its player and values. `move["cost"]` is a value, or the field's default."""

    verb: Verb
    player: str | None
    values: Mapping[str, Parsed]
    forced: bool = False

    def __getitem__(self, name: str) -> Parsed:
        return self.values[name] if name in self.values else self.verb.by_name[name].default

    def but(self, **values: Parsed) -> Move:
        """Return a copy of the move with these values changed. None clears a value."""
        merged = {name: value for name, value in {**self.values, **values}.items() if value is not None}
        return Move(self.verb, self.player, merged, self.forced)

    @property
    def id(self) -> str:
        """The move's notation without its player. It is the id of a menu option for this move."""
        return str(self.by(None))

    def by(self, player: str | None) -> Move:
        """Return a copy of the move that is made by this player."""
        return Move(self.verb, player, self.values, self.forced)

    @property
    def format(self) -> int:
        """The earliest file format that has the move's verb and fields."""
        later = [each.format for each in self.verb.later_fields if self[each.name] not in (None, each.default)]
        return max([self.verb.format, *later])

    @property
    def lacking(self) -> list[Field]:
        """The required fields that have no value yet."""
        return [each for each in self.verb.fields if each.name not in self.values and each.is_needed(self.values)]

    @property
    def takes_a_turn(self) -> bool:
        return self.verb.action and not self.values.get("free")

    @property
    def is_complete(self) -> bool:
        return not self.lacking

    def __str__(self) -> str:
        """Format the move as the line of notation that is saved."""
        parts = []
        if self.forced:
            parts.append("!")
        if self.player:
            parts.append(f"{quote(self.player)}:")
        parts.append(self.verb.name)
        is_in_place = True  # a bare value is only understood while every field before it is written too
        for each in self.verb.fields:
            value = self.values.get(each.name)
            if value is None or (value == each.default and not each.required):
                is_in_place = False
            else:
                parts.append(self._spell(each, value, may_be_bare=each.bare and is_in_place))
        return " ".join(parts)

    def _spell(self, field: Field, value: object, *, may_be_bare: bool) -> str:
        if word := field.word_for(value):
            return word
        text = field.kind.write(value)
        looks_keyed = len(split(text, "=")) > 1
        if may_be_bare and not looks_keyed:
            looks_like_a_word = find(text, self.verb.by_word)
            return quote(text, always=True) if looks_like_a_word else text
        items = [item for item in split(text, " ") if item]
        return f"{field.name}={','.join(items)}"
