"""A move is defined once, as a verb and its fields. Its parser, spelling, completion, form and reference follow."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from companion.core.text.matching import find
from companion.core.text.quoting import quote, split
from companion.core.values import Kind, Switch, Word

if TYPE_CHECKING:
    from companion.core.table import AnyPlay, AnyTable

Whose = Callable[["AnyTable", "Move", str | None], str | None]
"""Works out who makes a move that names nobody, given the player of the line so far."""


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    kind: Kind
    prompt: str
    required: bool = False
    unless: str = ""
    """Another field whose presence makes a required one optional."""
    bare: bool = False
    """Written without its `key=`."""
    rest: bool = False
    """Takes all the remaining bare values."""
    words: Mapping[str, object] = field(default_factory=dict)
    """Words that set the field by themselves, such as `free` or `night`."""
    default: object = None
    """What leaving the field out means; such a value is not written."""
    printed: bool = False
    """Printed on the tile, and so remembered with the tile's name."""

    def is_needed(self, values: Mapping[str, object]) -> bool:
        return self.required and self.unless not in values

    @property
    def usage(self) -> str:
        if isinstance(self.kind, Switch | Word) and self.words:
            text = "|".join(self.words)
        elif self.words:
            text = f"{self.name}[={self.kind.placeholder}]"
        elif self.bare:
            text = self.name.upper() + ("…" if self.rest else "")
        else:
            text = f"{self.name}={self.kind.placeholder if len(self.kind.placeholder) < 9 else '…'}"
        return text if self.required else f"[{text}]"


def flag(name: str, prompt: str, *, printed: bool = False) -> Field:
    """A field that is there or not."""
    return Field(name, Switch(), prompt, words={name: True}, default=False, printed=printed)


def lead(name: str, kind: Kind, prompt: str, *, rest: bool = False, printed: bool = False) -> Field:
    """A required field that is written without its key."""
    return Field(name, kind, prompt, required=True, bare=True, rest=rest, printed=printed)


@dataclass(frozen=True, eq=False)
class Verb:
    name: str
    title: str
    help: str
    apply: Callable[[AnyPlay], object]
    whose: Whose
    fields: Sequence[Field] = ()
    action: bool = False
    """Takes a turn."""
    review: bool = False
    """Guided entry shows the filled-in form before it enters the move."""
    known_by: str = ""
    """The field that holds a name under which the printed fields are remembered."""
    on_table: Callable[[AnyTable], Iterable[str]] = lambda table: ()
    """The remembered names that are in this game already, and so are not offered again."""

    @cached_property
    def by_name(self) -> dict[str, Field]:
        return {each.name: each for each in self.fields}

    @cached_property
    def by_word(self) -> dict[str, Field]:
        return {word: each for each in self.fields for word in each.words}

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(each.usage for each in self.fields)])

    def __call__(self, player: str | None = None, /, **values: Any) -> Move:
        return Move(self, player, values)


@dataclass(frozen=True)
class Move:
    verb: Verb
    player: str | None
    values: Mapping[str, Any]
    forced: bool = False

    def __getitem__(self, name: str) -> Any:
        return self.values[name] if name in self.values else self.verb.by_name[name].default

    def but(self, **values: Any) -> Move:
        """The move with these values changed; None clears one."""
        merged = {name: value for name, value in {**self.values, **values}.items() if value is not None}
        return Move(self.verb, self.player, merged, self.forced)

    def by(self, player: str | None) -> Move:
        return replace(self, player=player)

    @property
    def is_complete(self) -> bool:
        return all(each.name in self.values for each in self.verb.fields if each.is_needed(self.values))

    def __str__(self) -> str:
        """The one spelling that is saved."""
        parts = ["!"] * self.forced + ([f"{quote(self.player)}:"] if self.player else []) + [self.verb.name]
        in_place = True  # a bare value is only understood while every field before it is written too
        for each in self.verb.fields:
            value = self.values.get(each.name)
            if value is None or (value == each.default and not each.required):
                in_place = False
            elif word := next((word for word, means in each.words.items() if means == value), None):
                parts.append(word)
            elif each.bare and in_place and len(split(text := each.kind.write(value), "=")) == 1:
                parts.append(quote(text, always=True) if find(text, self.verb.by_word) else text)
            else:
                items = split(each.kind.write(value), " ")
                parts.append(f"{each.name}={','.join(filter(None, items))}")
        return " ".join(parts)
