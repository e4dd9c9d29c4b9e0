"""How things fail. An entry does so in three ways: the rules refuse it, it cannot be read, or a value is needed first."""

from collections.abc import Sequence
from typing import NamedTuple, Self


class Breach(NamedTuple):
    """A broken rule: its topic in the rule look-up, the gap, and a way on."""

    rule: str
    gap: str
    way_on: str
    """In the game's words, with no full stop."""
    notation: str = ""
    """How to write that way on, for those who type their moves. A whole sentence."""


class CompanionError(Exception):
    """Any failure that is the user's to hear about, never a traceback."""

    code = "unreadable"
    status = 2

    def __init__(self, message: str, *, key: str | None = None, move: str | None = None, notation: str = "") -> None:
        super().__init__(message)
        self.message = message
        """What is wrong."""
        self.way_on = ""
        """What to do about it, where the message does not say."""
        self.notation = notation
        """Advice that only means something where moves are typed."""
        self.key = key
        self.move = move
        self.line: int | None = None
        """Which of several entered lines it is about, from 1."""
        self.places: tuple[str, ...] = ()
        """Where it was met, from the outside in, such as a file and then a key. The message starts with them."""

    def at(self, place: str) -> Self:
        """Adds a place around those that it has, unless that is the outermost already."""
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
    """A file that cannot be saved. What was there before is whole."""

    code = "unwritable"


class Fault(CompanionError):
    """A mistake of the companion's own."""

    code = "fault"

    @classmethod
    def of(cls, error: Exception) -> "Fault":
        return cls(f"Something unexpected went wrong ({error!r:.200}). Saved games are whole.")


class Ambiguous(Unreadable):
    """A move that can be meant in several ways; each of `choices` is a label and the move spelled that way."""

    code = "ambiguous"

    def __init__(self, message: str, choices: Sequence[tuple[str, str]], notation: str = "") -> None:
        """The message is the question to put."""
        super().__init__(message, notation=notation)
        self.choices = choices
        self.position = 0
        """Which of the entered moves it is, from 0."""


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
        """Tells every gap once, with the first breach's rule and way on."""
        first = breaches[0]
        gaps = " ".join(dict.fromkeys(breach.gap for breach in breaches))
        refusal = cls(gaps, first.rule)
        refusal.breaches = breaches
        refusal.way_on = f"{first.way_on}."
        refusal.notation = first.notation
        return refusal


class Overtaken(Refused):
    """A change that depended on what was seen, in a game that someone else has changed since."""


class Missing(CompanionError):
    """A printed value that the box lacks. The caller asks for `key`, then tries again."""

    code = "missing"
    status = 3
    key: str

    def __init__(self, message: str, key: str, game: str | None = None) -> None:
        super().__init__(message, key=key)
        self.game = game
        """Whose box would hold the value; None for a fact that belongs on a sheet."""
        self.part = key
        """The key of no more than is needed, such as one value of the row."""
        self.breaches: Sequence[Breach] = ()
        """The rules that a move had broken already when it came to need the value."""
