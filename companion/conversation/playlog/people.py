"""The page that lists and merges people, and the reports on a merge that the command line prints too."""

from functools import partial

from companion.conversation.messages import line, remark
from companion.conversation.page import Choice, Controls, Headline, Pointed, Question
from companion.conversation.place import BaseDevice, Place
from companion.conversation.task import Task, ask
from companion.conversation.visibility import Viewer
from companion.core.blocks import Block, Span, TableBlock, Text
from companion.core.errors import CompanionError
from companion.core.limits import clamp
from companion.core.text.english import counted
from companion.core.text.matching import fold
from companion.core.text.user_text import checked_text
from companion.forms.steps import Option, Step, Takes, put
from companion.games import GAMES
from companion.playlog.roster import roster, roster_table
from companion.store.people_merge import MergePlan, Renamed, carry_out, plan_merge, plan_undo

_MOST_PAIRS = 3


class PeoplePlace(Place):
    NAME = "people"
    CONTROLS = Controls(
        help="↑ and ↓ pick a person. Merging gives them another name in every game, the trash included: someone else's,"
        " or a new spelling. You see the games first, and a merge can be undone, even after later moves. Games and wins"
        " are those of the statistics; the rest are unfinished, copies, left out or deleted.",
        keys={"merge": "c"},
        hints={"person": "↑ ↓ pick a person", "games": "↑ ↓ scroll"},
    )

    def __init__(self, device: BaseDevice) -> None:
        super().__init__(device)
        self._home = device.session.home
        self._plan: MergePlan | None = None
        """The merge of two people, or its undo, that is waiting for confirmation, if any."""
        self._name = ""
        """The person on whom the cursor is put when the list is shown again."""
        self._read()

    def _read(self) -> None:
        self._roster = roster(self._home, Viewer.at(self.device).games)
        self._show_people()

    def _show_people(self) -> None:
        self._plan, self._table, self._notes = None, roster_table(self._roster.people), self._roster_notes()
        names = [fold(each.name) for each in self._roster.people]
        wanted = [self._name, *(pair.old for pair in self._roster.alike)]
        self._at = next((names.index(fold(name)) for name in wanted if fold(name) in names), 0)

    def _roster_notes(self) -> list[Text]:
        pairs = [f"{old} and {new}" for old, new in self._roster.alike]
        if len(pairs) > _MOST_PAIRS:
            pairs[_MOST_PAIRS:] = [counted(len(pairs) - _MOST_PAIRS, "more pair")]
        notes = [f"Perhaps one person: {' · '.join(pairs)}"] if pairs else []
        if (unread := self._roster.warnings) and self.device.IS_PHONE:
            notes.append(f"{counted(len(unread), 'file')} could not be read.")
        elif unread:
            notes.append(f"Not read: {unread[0]}")
            notes += [f"Not read either: {counted(len(unread) - 1, 'more file')}."] if unread[1:] else []
        return [Text(Span(note, "warning")) for note in notes]

    def _show_plan(self, plan: MergePlan) -> None:
        cautions = merge_cautions(plan, names_files=not self.device.IS_PHONE)
        self._plan, self._table, self._notes, self._at = plan, changes_table(plan), cautions, 0
        self.say()

    def failed(self, error: CompanionError) -> None:
        super().failed(error)
        self._show_people()

    def pointed(self, reply: Pointed) -> None:
        self._at = clamp(reply.row, 0, max(0, len(self._table.rows) - 1))

    def went_back(self) -> None:
        if self._plan:
            self._cancel()
        else:
            self.leave()

    def headline(self) -> Headline:
        if self._plan:
            return Headline(self._table.title, "", "between")
        return Headline("People", counted(len(self._roster.people), "person", "people"), "between")

    def blocks(self) -> list[Block]:
        return [self._table._replace(title="", at=self._at), *self._notes] if self._table.rows else [*self._notes]

    def question(self) -> Question:
        if plan := self._plan:
            yes = Choice("yes", "Undo it" if plan.is_undo else "Merge them", partial(self._carry_out, plan))
            return Question(say_question(plan), [yes, Choice("no", "Leave it", self._cancel)], "games")
        back = Choice("back", "Back", self.leave)
        if not self._roster.people:
            return Question("Nobody has played yet", [back], default="back")
        name = self._roster.people[self._at].name
        choices = [Choice("merge", "Rename or merge", partial(self._merge, name))]
        if merged := self._roster.last_merge:
            label = f"Undo {merged.old} → {merged.new}"
            choices.append(Choice("unmerge", label, lambda: self._show_plan(plan_undo(self._home))))
        return Question(name, [*choices, back], "person", default="merge")

    def _merge(self, old: str) -> Task[None]:
        self._name = old
        self.say()
        alike = [name for pair in self._roster.alike if old in pair for name in pair if name != old]
        others = [each.name for each in self._roster.people if each.name not in (old, *alike)]
        options = [*(Option(name, name, "looks alike") for name in alike), *(Option(name, name) for name in others)]
        prompt, hint = f"Who is {old} really?", "pick one, or type any spelling, then Enter"
        step = Step(prompt, options, checked_text, hint, default=0 if alike else -1, takes=Takes.TEXT, id="new_name")
        self._show_plan(plan_merge(self._home, old, (yield from ask(partial(put, step)))))

    def _cancel(self) -> None:
        self.say(remark("Nothing was changed.", "quiet"))
        self._show_people()

    def _carry_out(self, plan: MergePlan) -> None:
        carry_out(self._home, plan)
        self._name = plan.merge.old if plan.is_undo else plan.merge.new
        self.say(line(Span("✓ ", "good"), say_outcome(plan)))
        self._read()


def changes_table(plan: MergePlan) -> TableBlock:
    """Return a table of the games that a merge, or its undo, will change."""
    old, new, games = plan.merge.old, plan.merge.new, counted(len(plan.changes), "game")
    title = f"{new} becomes {old} again in {games}" if plan.is_undo else f"{old} becomes {new} in {games}"
    return TableBlock(title, ("Date", "Game", "With", ""), list(map(_change_row, plan.changes)), left=4)


def _change_row(change: Renamed) -> tuple[str, ...]:
    game = change.game
    labels = ["in the trash"] if change.is_in_trash else []
    if game.result is None:
        labels.append(game.outcome)
    others = ", ".join(name for name in game.players if name != change.old)
    return game.day, GAMES[game.game].title, others, ", ".join([*labels, *game.labels])


def merge_cautions(plan: MergePlan, *, names_files: bool = True) -> list[Text]:
    """Return warnings about the files and the games that a merge, or its undo, has to leave as they are."""
    warnings = [f"Left as it is: {problem}" for problem in plan.unread.values()]
    if warnings and not names_files:
        warnings = [f"Left as unreadable: {counted(len(warnings), 'file')}."]
    if plan.passed_over:
        warnings.append(f"Left out as gone, unreadable or renamed since: {counted(plan.passed_over, 'game')}.")
    return [Text(Span(warning, "warning")) for warning in warnings]


def say_question(plan: MergePlan) -> str:
    old, new = plan.merge.old, plan.merge.new
    return f"Undo the merge of {old} into {new}?" if plan.is_undo else f"Merge {old} into {new}?"


def say_outcome(plan: MergePlan) -> str:
    old, new, games = plan.merge.old, plan.merge.new, counted(len(plan.changes), "game")
    return f"{old} is back in {games}." if plan.is_undo else f"{old} is now {new} in {games}."
