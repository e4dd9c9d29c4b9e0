"""Receipts, which hold what a move did as data. The rules write them, and each front end lays them out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

from companion.core.errors import Breach, CompanionError
from companion.core.text.english import capital, counted

if TYPE_CHECKING:
    from companion.core.moves import Move

NoteTone = Literal["book", "change", "chore", "owed", "turn", "tip", "warn"]
"""The category of a note: a step of the calculation (`book`), a changed value, a piece to move (`chore`), something
owed, what comes next (`turn`), a tip, or a warning."""


class FigureChange(NamedTuple):
    """A change that a move made to one value in the game's state, such as a player's money going from 20 to 12."""

    player: str | None
    """The player whose value changed, or None for a shared value, such as a fader."""
    figure: str
    """The value's name for programs, as in the JSON."""
    before: int | str
    after: int | str
    why: str = ""
    """The reason in a few words, such as "ticket price" or "4 × volume 2"."""
    key: str = ""
    """The figure's key in a `set` move, by which its `Wording` is found. A correction has none: it moves no piece."""
    moved: int | None = None
    """How many positions the piece moves up, or how many `item`s are added, unless that is `after` less `before`."""
    item: str = ""
    """The name of the tile, card or token that is added or removed."""
    label: str = ""
    """The value's name for players, unless that is `figure`."""

    @property
    def by(self) -> int | None:
        """The amount added or subtracted, or None if the value is not a number."""
        return self.after - self.before if isinstance(self.before, int) and isinstance(self.after, int) else None


AFFECTS_ACTION = "affects action"
"""The id of a note that a turn's first step gives something that the player should see before they act."""


class Note(NamedTuple):
    """One line of a receipt, which describes one effect of the move."""

    tone: NoteTone
    text: str
    change: FigureChange | None = None
    """The changed figure as data, if the tone is `change`."""
    id: str = ""
    """An id by which a rule can find this note later."""
    instruction: str = ""
    """What the note tells the mover to do. A chore has none if another instruction covers it."""


class NamedTile(NamedTuple):
    """A tile that the user has named, with its printed values in the notation."""

    verb: str
    name: str
    values: str


@dataclass
class Receipt:
    """The record of what one move did: a headline, the changed values, and any broken rules or error."""

    line: str
    move: "Move | None" = None
    headline: str = ""
    """The move as a sentence with no full stop, in the game's own words: "Simone booked a Punk artist"."""
    chapter: str = ""
    """The part of the game that the move was made in, such as "Round 3". The log is grouped by it."""
    notes: list[Note] = field(default_factory=list)
    """The notes, in the order in which things happened."""
    breaches: list[Breach] = field(default_factory=list)
    error: CompanionError | None = None
    """The error that stopped the move from being applied, or None."""
    outcome: str = ""
    """A game's own key for how the move turned out, such as a Song's quality."""
    score: int | None = None
    """The score that decided the `outcome`, if one did."""
    price: int | None = None
    """What the move costs its player in the game's currency, if it has a price."""
    short: int = 0
    """How much of the price the player lacks."""
    lost: dict[str, int] = field(default_factory=dict)
    """How much of the game's currency each player lost by going over the most that one can hold."""
    format: int = 1
    """The earliest file format that can hold the line."""
    unchecked_keys: list[str] = field(default_factory=list)
    """The keys of missing box values that the move did not need, but that the app should still ask for."""
    named_tiles: list[NamedTile] = field(default_factory=list)
    """The tiles that the move names, to be remembered for later games."""
    surprises: tuple[str, ...] = ()
    """For a new move: a warning for each number that is probably a typo. The move is still accepted."""
    ends_game: bool = False
    """Whether the move declared the result, and did nothing else."""
    reopens_game: bool = False
    """For a new move: whether it resumes a finished game, which deletes the move that ended it."""
    buys: dict[str, int] = field(default_factory=dict)
    """The extra cost of each better `outcome` that the player could afford."""
    placed: list[FigureChange] = field(default_factory=list)
    """The tiles, cards and tokens that the move places or removes, where no figure counts them."""
    wordings: "Wordings" = field(default_factory=dict, repr=False)
    explained: dict[str, str] = field(default_factory=dict)
    """For each player to whom a rule matters for the first time, that rule in a sentence."""
    news: tuple[str, ...] = ()
    """What the move has set off for the whole table, such as an income for everyone. Every player is told."""
    proposal: str = ""
    """The move as something that is yet to be done, such as "Book this Punk artist". Only a purchase has one."""

    @property
    def forced(self) -> bool:
        return self.move is not None and self.move.forced

    @property
    def flags(self) -> list[str]:
        """The move's problems as messages: its error, or the rules that it breaks without being forced."""
        if self.error:
            return [self.error.message]
        if self.forced:
            return []
        return [breach.gap for breach in self.breaches]

    @property
    def sentence(self) -> str:
        """The headline, or the line itself if it could not be played."""
        return self.headline or self.line

    @property
    def player(self) -> str | None:
        return self.move.player if self.move else None

    @property
    def changes(self) -> list[FigureChange]:
        return [note.change for note in self.notes if note.change]

    def find(self, id: str) -> list[Note]:
        return [note for note in self.notes if note.id == id]

    def texts(self, tone: NoteTone) -> list[str]:
        return [note.text for note in self.notes if note.tone == tone]


class Reason(NamedTuple):
    """One contribution to a value's change, such as −8 for an artist."""

    by: int | None
    """The amount added or subtracted, or None if the value is not a number."""
    why: str


class NetChange(NamedTuple):
    """The overall change to one value, such as a player's money, with the steps that add up to it."""

    figure: str
    before: int | str
    after: int | str
    steps: tuple[Reason, ...]
    key: str = ""
    moved: int = 0
    item: str = ""

    @property
    def gained(self) -> int:
        return sum(max(0, step.by or 0) for step in self.steps)

    @property
    def lost(self) -> int:
        return sum(max(0, -(step.by or 0)) for step in self.steps)

    @property
    def reasons(self) -> str:
        """The reasons as text, such as "4 × volume 2" for one step and "−8 artist, +4 refresh" for several."""
        if len(self.steps) == 1:
            return self.steps[0].why
        return ", ".join(filter(None, map(_say_reason, self.steps)))

    @property
    def lead_in(self) -> str:
        """The text before the new value, such as "money 20 →", or "money stays" if the shown value is the same."""
        if self.before == self.after and self.moved:
            return f"{self.figure} {'up' if self.moved > 0 else 'down'} {counted(abs(self.moved), 'step')}, still"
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


Wording = Callable[[NetChange], tuple[str, str] | None]
"""Says how to move a piece: in a sentence with no full stop, and in a few words. None means that nothing is moved."""
Wordings = Mapping[str, Wording]
"""A game's `Wording` for each figure's key, up to any dot. Their order is the order of the instructions."""


class Remark(NamedTuple):
    """What a `Wording` returns to tell a player of a change that leaves them nothing to do."""

    text: str
    short: str


class Instruction(NamedTuple):
    """One thing to do with the pieces."""

    text: str
    """The sentence for the player who does it: "Move your hype to 4."."""
    short: str
    """The same in a few words, still with its verb and its piece: "move hype to 4"."""
    why: str = ""
    piece: str = ""
    """The key of the figure that the piece shows, if any."""
    is_remark: bool = False


class ToDo(NamedTuple):
    """The instructions for one player, or for anyone at the table if `player` is None."""

    player: str | None
    instructions: tuple[Instruction, ...]


def instructions_for(changes: Iterable[NetChange], wordings: Wordings) -> tuple[Instruction, ...]:
    """Return an instruction for each piece that has to move, largest first. Other figures follow as they changed."""
    by_piece: dict[str, list[Instruction]] = {piece: [] for piece in wordings}
    figures = []
    for change in changes:
        piece = change.key.partition(".")[0]
        if piece not in wordings:
            figures.append(_as_figure(change))
        elif words := wordings[piece](change):
            why = "" if words[0].endswith(change.reasons) else change.reasons
            by_piece[piece].append(Instruction(f"{words[0]}.", words[1], why, change.key, isinstance(words, Remark)))
    unique = {(each.text, each.why): each for instructions in (*by_piece.values(), figures) for each in instructions}
    return tuple(unique.values())


def _as_figure(change: NetChange) -> Instruction:
    said = f"{change.lead_in} {change.after}"
    return Instruction(f"{capital(said)}.", said, change.reasons)


class OwnerChanges(NamedTuple):
    """The changes to one player's values, or to the shared values if `player` is None."""

    player: str | None
    changes: tuple[NetChange, ...]


class Summary(NamedTuple):
    """One or more receipts, or the effect of an undo, grouped for reading."""

    headlines: tuple[str, ...] = ()
    working: tuple[str, ...] = ()
    owners: tuple[OwnerChanges, ...] = ()
    """The changed values grouped by player, in the order of each player's first change."""
    chores: tuple[str, ...] = ()
    owed: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    """The broken rules, followed by the other warnings."""
    tips: tuple[str, ...] = ()
    next_up: tuple[str, ...] = ()
    """Whose turn it is now, or which phase begins."""
    pieces: tuple[ToDo, ...] = ()
    """The instructions that follow from the changed values."""
    mover: str | None = None
    """The player who made the move, and so moves the shared pieces and does the chores."""
    explained: tuple[tuple[str, str], ...] = ()
    """Each rule that matters to a player for the first time, as (player, sentence)."""
    news: tuple[str, ...] = ()
    """What everyone is told, such as where an undo has left the game: "Back in the Drama phase"."""
    is_record: bool = False
    """Whether no piece is to be moved now, as for a past or a possible move, or a correction to match the table."""
    is_earlier: bool = False
    """Whether other moves have followed, so that the pieces have probably been moved by now."""

    def to_do(self, first: str | None = None) -> list[ToDo]:
        """Return everyone's instructions, chores included: those of the player `first`, the mover's, and the rest."""
        found = dict(self.pieces)
        chores = (Instruction(f"{chore}.", chore) for chore in self.chores)
        found[self.mover] = (*found.get(self.mover, ()), *chores)
        players = dict.fromkeys([*filter(None, [first, self.mover]), *found])
        return [ToDo(player, found[player]) for player in players if found.get(player)]

    def own_to_do(self, player: str | None) -> list[ToDo]:
        """Return the instructions for `player`, by default the mover, and for anyone. With neither, return all."""
        reader = player or self.mover
        return [each for each in self.to_do(player) if not reader or each.player in (reader, None)]

    def rules_for(self, player: str | None) -> list[str]:
        """Return the rules that are explained to `player`, or to anyone if that is None."""
        return list(dict.fromkeys(rule for to, rule in self.explained if player in (None, to)))

    def as_record(self) -> "Summary":
        """Return the summary with the changed figures in place of instructions, as for the log or a preview."""
        pieces = tuple(ToDo(player, tuple(map(_as_figure, changes))) for player, changes in self.owners)
        return self._replace(pieces=pieces, chores=(), explained=(), is_record=True)


def summarize(receipts: Iterable[Receipt]) -> Summary:
    receipts = list(receipts)

    def texts(tone: NoteTone) -> tuple[str, ...]:
        return tuple(text for receipt in receipts for text in receipt.texts(tone))

    notes = [note for receipt in receipts for note in receipt.notes]
    gaps = tuple(breach.gap for receipt in receipts for breach in receipt.breaches)
    mover = receipts[-1].player if receipts else None
    changes = [change for receipt in receipts for change in receipt.changes]
    last_choice = max(
        (at for at, each in enumerate(receipts) if each.move and each.move.verb.name == "take"), default=0
    )
    only_corrects = bool(changes) and not any(change.key for change in changes) and not texts("chore")
    return Summary(
        headlines=_headlines(receipts),
        working=texts("book"),
        owners=by_owner(changes),
        chores=tuple(note.instruction for note in notes if note.instruction),
        owed=tuple(text for receipt in receipts[last_choice:] for text in receipt.texts("owed")),
        warnings=gaps + texts("warn"),
        tips=tuple(note.text for note in notes if note.tone == "tip" and not note.instruction),
        next_up=texts("turn"),
        pieces=_pieces_to_move(receipts, mover),
        mover=mover,
        explained=tuple(each for receipt in receipts for each in receipt.explained.items()),
        news=tuple(each for receipt in receipts for each in receipt.news),
        is_record=only_corrects,
    )


def _headlines(receipts: list[Receipt]) -> tuple[str, ...]:
    """Return the receipts' sentences. One that is repeated is said once, with its count."""
    runs = ((sentence, len(list(run))) for sentence, run in groupby(each.sentence for each in receipts))
    return tuple(sentence + {1: "", 2: " twice"}.get(count, f" {count} times") for sentence, count in runs)


def _pieces_to_move(receipts: list[Receipt], mover: str | None) -> tuple[ToDo, ...]:
    grouped: dict[str | None, dict[tuple[str, str], list[FigureChange]]] = {}
    wordings: Wordings = {}
    for receipt in receipts:
        wordings = receipt.wordings or wordings
        for change in (*receipt.changes, *receipt.placed):
            piece = change.key or change.figure, change.item
            grouped.setdefault(change.player or mover, {}).setdefault(piece, []).append(change)
    return tuple(ToDo(player, instructions_for(map(_net, own.values()), wordings)) for player, own in grouped.items())


def by_owner(changes: Iterable[FigureChange]) -> tuple[OwnerChanges, ...]:
    """Group changes by player, and combine those to the same figure."""
    grouped: dict[str | None, dict[str, list[FigureChange]]] = {}
    for change in changes:
        grouped.setdefault(change.player, {}).setdefault(change.figure, []).append(change)
    return tuple(OwnerChanges(player, tuple(map(_net, figures.values()))) for player, figures in grouped.items())


def _net(changes: list[FigureChange]) -> NetChange:
    """Combine the changes to one value. Consecutive changes with the same reason are added up."""
    steps: list[Reason] = []
    for change in changes:
        by = change.by
        if by and steps and steps[-1].by and change.why and steps[-1].why == change.why:
            by += steps.pop().by or 0
        steps.append(Reason(by, change.why))
    first, moved = changes[0], sum((each.by or 0) if each.moved is None else each.moved for each in changes)
    label = first.label or first.figure
    return NetChange(label, first.before, changes[-1].after, tuple(steps), first.key, moved, first.item)
