"""Taking it all with you: a backup and its restore, and boxes to and from friends."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.box.sharing import DisagreementsPlace, add_friends_box, share_box, where_to_save, which_file
from companion.conversation.messages import line, remark
from companion.conversation.page import Headline
from companion.conversation.place import Place
from companion.conversation.playlog import backup_words
from companion.conversation.playlog.backup_words import Item
from companion.conversation.task import Act, Task, ask
from companion.core.blocks import Span
from companion.core.errors import Unreadable
from companion.forms.steps import confirm
from companion.games import GAMES
from companion.store import backup, undo_records
from companion.store.archive import is_backup
from companion.store.paths import found_files
from companion.store.people import read_people
from companion.store.restore import Plan, plan_restore, restore

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice


class Job(NamedTuple):
    choice: str
    """The id to pick."""
    title: str
    summary: str


class Report(NamedTuple):
    title: str
    items: tuple[Item, ...]
    warnings: tuple[str, ...] = ()
    is_done: bool = True


class BackupBoard(NamedTuple):
    holdings: str
    """What the data folder holds."""
    groups: tuple[tuple[str, tuple[Job, ...]], ...]
    """The jobs, under their headings."""
    report: Report | None
    """Of what is about to be done, or just was. It stands in place of the jobs."""


_EVERYTHING = (
    Job("back_up", "Back up", "all games, boxes and people in one file"),
    Job("restore", "Restore", "add a backup to what is here; you see it first"),
)
_BOXES = (
    Job("share", "Share my box", "a file of your printed numbers, with no names"),
    Job("add", "Add a friend's box", "their typing fills the gaps in yours"),
)


class BackupPlace(Place):
    NAME = "backup"

    def __init__(self, device: BaseDevice) -> None:
        super().__init__(device)
        self._home = device.session.home
        self._plan: Plan | None = None
        """A restore that waits for a yes."""
        self._report: Report | None = None
        self.resumed()

    def resumed(self) -> None:
        home = self._home
        try:
            people = len(read_people(home))
        except Unreadable:
            people = 0
        boxes = [game for game in GAMES if home.box(game).is_file()]
        self._holdings = backup_words.say_contents(len(home.saved()), len(home.trash.saved()), boxes, people)
        self._latest = undo_records.latest(home)

    def headline(self) -> Headline:
        return Headline("Backup and sharing", mood="between")

    def board(self) -> BackupBoard:
        return BackupBoard(self._holdings, (("Take it with you", _EVERYTHING), ("One box", _BOXES)), self._report)

    def resting(self) -> Asking:
        if self._plan:
            offers = [Offer("yes", "Restore", partial(self._restore, self._plan)), Offer("no", "Cancel", self._cancel)]
            return Asking("Add this to what is here? It can be undone.", offers, "reading")
        acts: dict[str, Act] = {
            "back_up": self._back_up,
            "restore": self._look_at_backup,
            "share": partial(share_box, self),
            "add": partial(add_friends_box, self),
        }
        offers = [Offer(job.choice, job.title, partial(self._do, acts[job.choice])) for job in (*_EVERYTHING, *_BOXES)]
        if self._latest:
            what = self._latest[1].what
            offers.append(Offer("undo", "Undo", partial(self._do, partial(self._undo, what)), what))
        return Asking("What shall it be?", [*offers, Offer("back", "Done", self.leave)])

    def went_back(self) -> None:
        if self._plan:
            self._cancel()
        else:
            self.leave()

    def _do(self, act: Act) -> Task[None]:
        self._report = None
        self.say()
        yield from act() or ()
        self.resumed()

    def _back_up(self) -> Task[None]:
        path = yield from where_to_save("Where shall the backup go?", backup.usual_name())
        made = backup.write_backup(self._home, path)
        advice = Item("Copy that file to a stick or another computer, so that it outlives this one.", is_change=False)
        items = (Item(backup_words.say_backup(made)), advice)
        self._report = Report("Backed up", items, tuple(backup_words.backup_warnings(made)))

    def _look_at_backup(self) -> Task[None]:
        path = yield from which_file("Which backup?", found_files(".zip", is_backup))
        plan = plan_restore(self._home, path)
        if plan.changes_anything:
            self._plan, self._report = plan, _report(f"{path.name} would bring", plan)._replace(is_done=False)
        else:
            self._report = _report(f"Nothing new in {path.name}", plan)
            self._show_disagreements(plan)

    def _cancel(self) -> None:
        self._plan = self._report = None
        self.say(remark("Nothing was restored.", "quiet"))

    def _restore(self, plan: Plan) -> None:
        self._plan = self._report = None
        restore(self._home, plan)
        self._report = _report(f"Restored from {plan.source.name}", plan)
        self.say(line(Span("✓ Restored.", "good")))
        self.resumed()
        self._show_disagreements(plan)

    def _show_disagreements(self, plan: Plan) -> None:
        if others := [merged.theirs for merged in plan.boxes.values() if merged.disagreements]:
            self.device.open(DisagreementsPlace(self.device, others, "The backup's", self.message))

    def _undo(self, what: str) -> Task[None]:
        if not (yield from ask(partial(confirm, f"Take back {what}?", "Take it back", "Leave it", (), -1))):
            return
        undone = undo_records.undo(self._home)
        self._report = Report(f"Took back {undone.what}", tuple(backup_words.undone_items(undone)))


def _report(title: str, plan: Plan) -> Report:
    items = backup_words.plan_items(plan) or [Item("It holds no game.", is_change=False)]
    return Report(title, tuple(items), tuple(backup_words.plan_warnings(plan)))
