"""A change to a game as data, from which it can be undone and made again."""

from __future__ import annotations

from typing import Literal, NamedTuple

from companion.core.setup import Setup
from companion.core.text.matching import find
from companion.core.text.quoting import quote, split, unquote


class Swap(NamedTuple):
    """A value before and after. The path starts with what it is part of:

    - `box` or `rules`: a row or a house rule, as a file holds it;
    - `details` or `setup`: a field of those;
    - `rename`: the name of a `player` or a `genre`, wherever it stands.
    """

    path: tuple[str, ...]
    old: object
    new: object


class Change(NamedTuple):
    """One step of undo: lines replaced from `start`, and values swapped. The game has `moves` lines after it."""

    what: str
    moves: int
    start: int = 0
    removed: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    swaps: tuple[Swap, ...] = ()
    by: str = ""
    """The player on whose own device it was made. Empty for the whole table."""
    removed_by: tuple[str, ...] = ()
    """Who had entered each of the removed lines. Like `added_by`, it is empty where no player had."""
    added_by: tuple[str, ...] = ()
    is_take_back: bool = False
    """It reverses one player's change, after which others had moved."""

    @property
    def inverse(self) -> Change:
        swaps = tuple(Swap(path, new, old) for path, old, new in self.swaps)
        moves = self.moves - len(self.added) + len(self.removed)
        return self._replace(
            moves=moves,
            removed=self.added,
            added=self.removed,
            swaps=swaps,
            removed_by=self.added_by,
            added_by=self.removed_by,
        )

    def swaps_in(self, group: str) -> list[Swap]:
        return [swap for swap in self.swaps if swap.path[0] == group]

    def shifted(self, count: int) -> int:
        """Where the point after so many moves lies once the change is made."""
        if count <= self.start:
            return count
        return max(self.start, count + len(self.added) - len(self.removed))

    @property
    def changes_seats(self) -> bool:
        return bool(self.swaps_in("setup"))

    @property
    def is_amendment(self) -> bool:
        """It changes a name, the seats or the details."""
        return any(swap.path[0] in ("rename", "setup", "details") for swap in self.swaps)

    @property
    def is_one_new_move(self) -> bool:
        return len(self.added) == 1 and not self.removed and self.start == self.moves - 1


class Pass(NamedTuple):
    """A question of the table's that was answered without a move, once so many moves had been made."""

    question: str
    after: int


class KeptPlan(NamedTuple):
    """A move that a player means to make, kept once so many moves had been made."""

    player: str
    line: str
    after: int
    is_private: bool = False
    """It was kept on the player's own phone."""


Named = Literal["player", "genre"]


def names_in(setup: Setup, named: Named) -> tuple[str, ...]:
    return setup.players if named == "player" else setup.genres


class Renaming(NamedTuple):
    named: Named
    old: str
    new: str
    among: tuple[str, ...]
    """All the players or genres, the old name included. They decide what a loose spelling means."""

    @classmethod
    def of(cls, swap: Swap, setup: Setup) -> Renaming:
        named: Named = "player" if swap.path[1] == "player" else "genre"
        return cls(named, str(swap.old), str(swap.new), names_in(setup, named))

    def player(self, name: str) -> str:
        return self._name(name) if self.named == "player" else name

    def genre(self, name: str) -> str:
        return self._name(name) if self.named == "genre" else name

    def _name(self, name: str) -> str:
        return self.new if find(name, self.among) == self.old else name

    def words(self, raw: str) -> str:
        """A value in notation that is a name, or a list of them."""
        words = [word for word in split(raw, ", ") if word]
        renamed = [word if word == "-" else self._word(word) for word in words]
        return raw if renamed == words else ",".join(renamed)

    def _word(self, word: str) -> str:
        return quote(self.new) if find(unquote(word), self.among) == self.old else word
