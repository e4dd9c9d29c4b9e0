"""What a move comes to, as data. The rules write it, and each front end lays it out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from companion.core.errors import Breach, CompanionError

if TYPE_CHECKING:
    from companion.core.moves import Move

Tone = Literal["book", "change", "chore", "owed", "turn", "tip", "warn"]
"""What a note is: working behind the headline, a figure that changed, something to do with the cardboard, something
owed, what comes next, a tip, or a warning."""


class FigureChange(NamedTuple):
    """One figure of the books that a move changed."""

    player: str | None
    """None for a figure of the table's, such as a fader."""
    figure: str
    before: int | str
    after: int | str
    why: str = ""
    """A few words, such as "ticket price" or "4 × volume 2"."""


class Note(NamedTuple):
    """One thing that a move did, in words."""

    tone: Tone
    text: str
    change: FigureChange | None = None
    """The same as data, where the tone is `change`."""


class NamedTile(NamedTuple):
    """A tile that the user has named, with its printed values in the notation."""

    verb: str
    name: str
    values: str


@dataclass
class Receipt:
    """What one line of a game came to."""

    line: str
    move: Move | None = None
    headline: str = ""
    """The move as a sentence with no full stop, in the game's own words: "Simone booked a Punk artist"."""
    chapter: str = ""
    """The part of the game that the move was made in, such as "Round 3". The log is grouped by it."""
    notes: list[Note] = field(default_factory=list)
    """In the order in which things happened."""
    breaches: list[Breach] = field(default_factory=list)
    error: CompanionError | None = None
    """Why the line did nothing."""
    outcome: str = ""
    """The key of a Song's quality or of a Show's result, or that a refresh came of it, where the move has one."""
    price: int | None = None
    """What the move costs its player, in the game's own currency, where it has a price."""
    short: int = 0
    """How much of the price the player lacks."""
    lost: dict[str, int] = field(default_factory=dict)
    """By player, how much of that currency did not fit under its limit."""
    format: int = 1
    """The earliest file format that can hold the line."""
    unchecked_keys: list[str] = field(default_factory=list)
    """Box keys that the move could do without, but that the app should ask about."""
    named_tiles: list[NamedTile] = field(default_factory=list)
    """What is worth remembering for later games."""
    surprises: tuple[str, ...] = ()
    """For a new move: a sentence for each figure that is probably a slip. They neither refuse it nor flag it."""
    ends_game: bool = False
    """The move declared the result, and did nothing else."""
    reopens_game: bool = False
    """For a new move: it takes the latest move that ended the game out of the log."""
    buys: dict[str, int] = field(default_factory=dict)
    """For each better `outcome` that the player could pay for, how much more that would take."""

    @property
    def forced(self) -> bool:
        return self.move is not None and self.move.forced

    @property
    def flags(self) -> list[str]:
        if self.error:
            return [self.error.message]
        if self.forced:
            return []
        return [breach.gap for breach in self.breaches]

    @property
    def sentence(self) -> str:
        """The headline. A line that could not be played has none, and stands for itself."""
        return self.headline or self.line

    @property
    def changes(self) -> list[FigureChange]:
        return [note.change for note in self.notes if note.change]

    def texts(self, tone: Tone) -> list[str]:
        return [note.text for note in self.notes if note.tone == tone]


class Reason(NamedTuple):
    """One of the reasons for which a figure moved."""

    by: int | None
    """None for a figure that is no number."""
    why: str


class NetChange(NamedTuple):
    """All that one figure did, from its first value to its last."""

    figure: str
    before: int | str
    after: int | str
    steps: tuple[Reason, ...]

    @property
    def reasons(self) -> str:
        """Such as "4 × volume 2" for one step, and "−8 artist, +4 refresh" for several."""
        if len(self.steps) == 1:
            return self.steps[0].why
        return ", ".join(filter(None, map(_say_reason, self.steps)))

    @property
    def lead_in(self) -> str:
        """What comes before the new value. A token can climb a step of its track and keep its printed value."""
        if self.before == self.after:
            return f"{self.figure} stays"
        is_in_words = str(self.before)[:1].isalpha()
        return f"{self.figure}: {self.before} →" if is_in_words else f"{self.figure} {self.before} →"

    def __str__(self) -> str:
        moved = f"{self.lead_in} {self.after}"
        return f"{moved} ({self.reasons})" if self.reasons else moved


def _say_reason(step: Reason) -> str:
    if step.by is None:
        return step.why
    sign = "−" if step.by < 0 else "+"
    return f"{sign}{abs(step.by)} {step.why}".rstrip()


class Owner(NamedTuple):
    """A player, or with None the table, and the figures of theirs that changed."""

    player: str | None
    changes: tuple[NetChange, ...]


class Summary(NamedTuple):
    """One or more receipts, sorted for reading."""

    headlines: tuple[str, ...]
    working: tuple[str, ...]
    owners: tuple[Owner, ...]
    """In the order of their first change."""
    chores: tuple[str, ...]
    owed: tuple[str, ...]
    warnings: tuple[str, ...]
    """What the rules would say against the moves comes first."""
    tips: tuple[str, ...]
    next_up: tuple[str, ...]
    """Whose turn it is now, or which phase begins."""


def summarize(receipts: Iterable[Receipt]) -> Summary:
    receipts = list(receipts)

    def texts(tone: Tone) -> tuple[str, ...]:
        return tuple(text for receipt in receipts for text in receipt.texts(tone))

    gaps = tuple(breach.gap for receipt in receipts for breach in receipt.breaches)
    return Summary(
        headlines=tuple(receipt.sentence for receipt in receipts),
        working=texts("book"),
        owners=_by_owner(change for receipt in receipts for change in receipt.changes),
        chores=texts("chore"),
        owed=texts("owed"),
        warnings=gaps + texts("warn"),
        tips=texts("tip"),
        next_up=texts("turn"),
    )


def _by_owner(changes: Iterable[FigureChange]) -> tuple[Owner, ...]:
    grouped: dict[str | None, dict[str, list[FigureChange]]] = {}
    for change in changes:
        grouped.setdefault(change.player, {}).setdefault(change.figure, []).append(change)
    return tuple(Owner(player, tuple(map(_net, figures.values()))) for player, figures in grouped.items())


def _net(changes: list[FigureChange]) -> NetChange:
    """Changes in a row that have the same reason are added up."""
    steps: list[Reason] = []
    for change in changes:
        by = _difference(change)
        if by and steps and steps[-1].by and change.why and steps[-1].why == change.why:
            by += steps.pop().by or 0
        steps.append(Reason(by, change.why))
    return NetChange(changes[0].figure, changes[0].before, changes[-1].after, tuple(steps))


def _difference(change: FigureChange) -> int | None:
    if isinstance(change.before, int) and isinstance(change.after, int):
        return change.after - change.before
    return None
