"""Deferred imports, so that each command, game and screen is loaded only when it is used."""

from functools import cached_property
from pkgutil import resolve_name
from typing import Generic, TypeVar, cast

T = TypeVar("T", covariant=True)


class Lazy(Generic[T]):
    """A deferred import of a module, or of a name in one. Calling it does the import and returns the value."""

    def __init__(self, target: str) -> None:
        """Write `target` out in full, as "package.module:NAME", so that a search and the architecture test find it."""
        self.target = target

    def __call__(self) -> T:
        return self._value

    @cached_property
    def _value(self) -> T:
        return cast(T, resolve_name(self.target))
