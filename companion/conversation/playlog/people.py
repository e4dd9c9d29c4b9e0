"""Everyone who has played: make two spellings one person, and take that back."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.messages import line, remark
from companion.conversation.page import Headline, Pointed
from companion.conversation.place import Place
from companion.conversation.task import Task, ask
from companion.core.blocks import Span
from companion.core.errors import CompanionError
from companion.core.limits import clamp
from companion.core.text.english import counted
from companion.core.text.matching import fold
from companion.core.text.text_table import TextTable
from companion.core.text.user_text import checked_text
from companion.forms.steps import Flow, Option, Step, Takes, put
from companion.games import GAMES
from companion.playlog.roster import roster, roster_table
from companion.store import history, people_merge
from companion.store.people_merge import MergePlan, Renamed, plan_merge, plan_undo

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice

_MOST_PAIRS = 3


class PeopleBoard(NamedTuple):
    listing: TextTable
    """The people, or the games that are about to change. The same object until the list is another."""
    at: int
    notes: tuple[str, ...]


class PeoplePlace(Place):
    NAME = "people"

    def __init__(self, device: BaseDevice) -> None:
        super().__init__(device)
        self._home = device.session.home
        self._plan: MergePlan | None = None
        """What waits for a yes."""
        self._name = ""
        """Whom the list is at."""
        self._read()

    def _read(self) -> None:
        self._roster = roster(self._home, self.device.session.connected.secret_play)
        self._show_people()

    def _show_people(self) -> None:
        self._plan, self._listing = None, roster_table(self._roster.people)
        names = [fold(each.name) for each in self._roster.people]
        wanted = [self._name, *(pair.old for pair in self._roster.alike)]
        self._at = next((names.index(fold(name)) for name in wanted if fold(name) in names), 0)

    def _show_plan(self, plan: MergePlan) -> None:
        self._plan, self._listing, self._at = plan, changes_table(plan), 0
        self.say()

    def failed(self, error: CompanionError) -> None:
        super().failed(error)
        self._show_people()

    def pointed(self, reply: Pointed) -> None:
        self._at = clamp(reply.row, 0, max(0, len(self._listing.rows) - 1))

    def went_back(self) -> None:
        if self._plan:
            self._leave_it()
        else:
            self.leave()

    def headline(self) -> Headline:
        if self._plan:
            return Headline(self._listing.title, "", "between")
        return Headline("People", counted(len(self._roster.people), "person", "people"), "between")

    def board(self) -> PeopleBoard:
        notes = cautions(self._plan) if self._plan else self._notes()
        return PeopleBoard(self._listing, self._at, tuple(notes))

    def _notes(self) -> list[str]:
        pairs = [f"{old} and {new}" for old, new in self._roster.alike]
        if len(pairs) > _MOST_PAIRS:
            pairs[_MOST_PAIRS:] = [counted(len(pairs) - _MOST_PAIRS, "more pair")]
        notes = [f"Perhaps one person: {' · '.join(pairs)}"] if pairs else []
        if warnings := self._roster.warnings:
            more = f" So it is with {counted(len(warnings) - 1, 'more file')}." if warnings[1:] else ""
            notes.append(f"Not read: {warnings[0]}{more}")
        return notes

    def resting(self) -> Asking:
        if plan := self._plan:
            yes = Offer("yes", "Undo it" if plan.is_undo else "Merge them", partial(self._carry_out, plan))
            return Asking(question(plan), [yes, Offer("no", "Leave it", self._leave_it)], "games")
        if not self._roster.people:
            return Asking("Nobody has played yet", [Offer("back", "Back", self.leave)], default="back")
        name = self._roster.people[self._at].name
        offers = [Offer("merge", "Merge or respell", partial(self._merge, name))]
        if merged := self._roster.last_merge:
            offers.append(Offer("unmerge", f"Undo {merged.old} → {merged.new}", self._undo))
        return Asking(name, [*offers, Offer("back", "Back", self.leave)], "person", default="merge")

    def _merge(self, old: str) -> Task[None]:
        self._name = old
        self.say()
        new = yield from ask(partial(self._into_whom, old))
        self._show_plan(plan_merge(self._home, old, new))

    def _into_whom(self, old: str) -> Flow[str]:
        alike = [name for pair in self._roster.alike if old in pair for name in pair if name != old]
        others = [each.name for each in self._roster.people if each.name not in (old, *alike)]
        options = [*(Option(name, name, "looks alike") for name in alike), *(Option(name, name) for name in others)]
        hint = "pick one, or type any spelling, then Enter"
        default = 0 if alike else -1
        return put(Step(f"Who is {old} really?", options, checked_text, hint, default=default, takes=Takes.TEXT))

    def _undo(self) -> None:
        self._show_plan(plan_undo(self._home))

    def _leave_it(self) -> None:
        self.say(remark("Nothing was changed.", "quiet"))
        self._show_people()

    def _carry_out(self, plan: MergePlan) -> None:
        people_merge.carry_out(self._home, plan)
        self._name = plan.merge.old if plan.is_undo else plan.merge.new
        self.say(line(Span("✓ ", "good"), outcome(plan)))
        self._read()


def changes_table(plan: MergePlan) -> TextTable:
    """A row for each game that will change."""
    old, new = plan.merge.old, plan.merge.new
    change = f"{new} becomes {old} again" if plan.is_undo else f"{old} becomes {new}"
    title = f"{change} in {counted(len(plan.changes), 'game')}"
    return TextTable(title, ("Date", "Game", "With", ""), [_row(each) for each in plan.changes], left=4)


def _row(change: Renamed) -> tuple[str, ...]:
    record = change.game.record
    others = [name for name in record.setup.players if name != change.old]
    labels = history.labels(record)
    if record.result is None and not record.is_being_scored:
        labels.insert(0, "unfinished")
    if change.game.is_in_trash:
        labels.insert(0, "in the trash")
    return history.day(record), GAMES[record.game].title, ", ".join(others), ", ".join(labels)


def cautions(plan: MergePlan) -> list[str]:
    """What the plan leaves out."""
    said = [f"Left as it is: {each.problem}" for each in plan.unread]
    if plan.passed_over:
        games = counted(plan.passed_over, "game of the merge is", "games of the merge are")
        said.append(f"{games} gone, unreadable or renamed since, and left out.")
    return said


def question(plan: MergePlan) -> str:
    old, new = plan.merge.old, plan.merge.new
    return f"Undo the merge of {old} into {new}?" if plan.is_undo else f"Merge {old} into {new}?"


def outcome(plan: MergePlan) -> str:
    old, new, games = plan.merge.old, plan.merge.new, counted(len(plan.changes), "game")
    return f"{old} is back in {games}." if plan.is_undo else f"{old} is now {new} in {games}."
