"""The errors that a user can meet. Most say that something cannot be read, is refused, or needs a missing value."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Self


class Breach(NamedTuple):
    """A rule that a move broke: its topic in the rule look-up, what is wrong (`gap`), and what to do instead."""

    rule: str
    gap: str
    way_on: str
    """What the players can do instead, in the game's words and with no full stop."""
    notation: str = ""
    """A sentence on how to type the move that `way_on` suggests. It is shown only where moves are typed."""


class CompanionError(Exception):
    """A failure that is reported to the user as a message, never as a traceback."""

    code = "unreadable"
    status = 2

    def __init__(self, message: str, *, key: str | None = None, move: str | None = None, notation: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.way_on = ""
        """What to do about the error, if the message does not say."""
        self.notation = notation
        """Advice that is shown only where moves are typed."""
        self.key = key
        self.move = move
        self.line: int | None = None
        """The number, from 1, of the line that failed, if several were entered."""
        self.places: tuple[str, ...] = ()
        """Where the error lies, outermost first, such as a file and then a key. The message starts with them."""

    def at(self, place: str) -> Self:
        """Prefix the message with `place`, such as a file name or a key, unless it already starts with it."""
        if self.places[:1] != (place,):
            self.places = (place, *self.places)
            self.message = f"{place}: {self.message}"
            self.args = (self.message,)
        return self

    def __str__(self) -> str:
        advice = " ".join(filter(None, [self.way_on, self.notation]))
        return f"{self.message}\n{advice}" if advice else self.message


class Unreadable(CompanionError):
    """Text or a file that cannot be understood."""


class Unwritable(CompanionError):
    """A file that cannot be saved. Its earlier contents are intact."""

    code = "unwritable"


class Fault(CompanionError):
    """A bug in the companion."""

    code = "fault"

    @classmethod
    def of(cls, error: Exception) -> "Fault":
        return cls(f"Something unexpected went wrong ({error!r:.200}). Saved games are whole.")


class Ambiguous(Unreadable):
    """A move that could mean several things. `choices` has a (label, unambiguous line) pair for each meaning."""

    code = "ambiguous"

    def __init__(self, message: str, choices: Sequence[tuple[str, str]], notation: str = "") -> None:
        """`message` is the question to ask the user, such as whose move it is."""
        super().__init__(message, notation=notation)
        self.choices = choices
        self.position = 0
        """The index of the ambiguous move among those that were entered."""


class Refused(CompanionError):
    """Something that the rules do not allow."""

    code = "refused"
    status = 1

    def __init__(self, message: str, rule: str | None = None) -> None:
        super().__init__(message)
        self.rule = rule
        self.breaches: Sequence[Breach] = ()
        """The broken rules, for a move that could be forced."""

    @classmethod
    def of(cls, breaches: Sequence[Breach]) -> "Refused":
        """Combine broken rules into one error. It lists each distinct problem, and gives the first one's advice."""
        first = breaches[0]
        gaps = " ".join(dict.fromkeys(breach.gap for breach in breaches))
        refusal = cls(gaps, first.rule)
        refusal.breaches = breaches
        refusal.way_on = f"{first.way_on}."
        refusal.notation = first.notation
        return refusal


class StaleChange(Refused):
    """A change that is refused because someone else changed the data after the user last saw it."""


class Missing(CompanionError):
    """A printed value that the box lacks. The caller asks for `key`, then tries again."""

    code = "missing"
    status = 3
    key: str

    def __init__(self, message: str, key: str, game: str | None = None) -> None:
        super().__init__(message, key=key)
        self.game = game
        """The key of the game whose box lacks the value, or None if the value belongs on a score sheet instead."""
        self.part = key
        """The key of the smallest answer that would be enough, such as one value of the row `key`."""
        self.breaches: Sequence[Breach] = ()
        """The rules that the move had already broken when it needed the value."""


@contextmanager
def errors_at(where: object) -> Iterator[None]:
    """Prefix the message of any `Unreadable` raised in the block with `where`, such as a file name."""
    try:
        yield
    except Unreadable as error:
        error.at(str(where))
        raise
