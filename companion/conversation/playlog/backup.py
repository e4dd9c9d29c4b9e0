"""The page for making backups, for adding a backup or one game, and for swapping boxes with friends."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from companion.conversation.box.reports import UNCHANGED, undo_items, warning_items
from companion.conversation.box.sharing import DisagreementsPlace, add_box, add_friends_box, share_box
from companion.conversation.messages import remark
from companion.conversation.page import Choice, Controls, Headline, OfferedFile, Question
from companion.conversation.place import BaseDevice, Place
from companion.conversation.playlog.backup_reports import backup_items, backup_warnings, restore_items, say_holdings
from companion.conversation.share.files import offer, where_to_save, which_file
from companion.conversation.task import Act, Task, ask
from companion.core.blocks import Block, Item, Items, Section, Span, Text, plain
from companion.core.errors import Unreadable
from companion.forms.steps import confirm
from companion.games import GAMES
from companion.store import backup, incoming, undo_imports, user_paths
from companion.store.people import read_people
from companion.store.restore import RestorePlan

_JOBS = {
    "Take it with you": {
        "back_up": ("Back up", "all games, boxes and people in one file"),
        "restore": ("Restore", "add a backup or a game; you see it first"),
    },
    "One box": {
        "share": ("Share my box", "a file of your printed numbers, with no names"),
        "add": ("Add a friend's box", "their typing fills the gaps in yours"),
    },
}
"""The backup page's menu, as {heading: {choice id: (label, summary)}}."""
_PHONE_JOBS = {
    "Send or save": {"back_up": _JOBS["Take it with you"]["back_up"], "share": _JOBS["One box"]["share"]},
    "Bring in": {"restore": ("Add a file", "a game, a backup or a friend's box")},
}
_FOLDERS = re.compile(r"\b(?:games|trash|boxes|people)/")


class BackupPlace(Place):
    NAME = "backup"
    CONTROLS = Controls(
        help="A backup is one file with all your games, boxes and people. Restoring it loses no game of yours, and you"
        " see what will change first. A friend's box fills the gaps in yours, and where the two disagree you choose."
        " Both can be undone here, even on another day. One game's file, such as a phone's, is restored like a backup.",
        keys={"back_up": "b", "restore": "r", "share": "s", "add": "f", "open": "o"},
    )

    def __init__(self, device: BaseDevice) -> None:
        super().__init__(device)
        self._home = device.session.home
        self._jobs = _PHONE_JOBS if device.IS_PHONE else _JOBS
        self._arrived: Path | None = None
        """The game that has just been added, if it came alone."""
        self._plan: RestorePlan | None = None
        """The restore that is waiting for confirmation, if any."""
        self._report: Section | None = None
        """The preview or outcome of a backup, a restore or an undo. If set, it is shown instead of the menu."""
        self.resumed()

    def resumed(self) -> None:
        home, people = self._home, 0
        with suppress(Unreadable):
            people = len(read_people(home))
        boxes = [game for game in GAMES if home.box(game).is_file()]
        self._holdings = backup.BackupCounts(len(home.saved()), len(home.trash.saved()), boxes, people)
        self._latest = undo_imports.latest(home)

    def headline(self) -> Headline:
        return Headline("Backup and sharing", mood="between")

    def blocks(self) -> list[Block]:
        if self._report:
            return [self._report]
        holdings = Span(say_holdings(self._holdings), "strong")
        where = "On this device: " if self.device.IS_PHONE else "On this computer: "
        blocks: list[Block] = [Text(""), Text((Span(where, "quiet"), holdings)), Text("")]
        if self.device.IS_PHONE and self.tasks.form:  # its buttons would do nothing
            return blocks
        for heading, jobs in self._jobs.items():
            items = [Item(Span(label, "strong"), note=summary, choice=id_) for id_, (label, summary) in jobs.items()]
            blocks.append(Section(heading, [Items(items)], look="framed"))
        return blocks

    def question(self) -> Question:
        if self._plan:
            choices = [
                Choice("yes", "Add it" if self.device.IS_PHONE else "Restore", partial(self._restore, self._plan)),
                Choice("no", "Cancel", self._cancel),
            ]
            default = "yes" if self.device.IS_PHONE else None
            return Question("Add this to what is here? It can be undone.", choices, "reading", default)
        acts: dict[str, Act] = {
            "back_up": self._offer_backup if self.device.IS_PHONE else self._back_up,
            "restore": self._look_at_file,
            "share": partial(share_box, self),
            "add": partial(add_friends_box, self),
        }
        labels = {id_: label for jobs in self._jobs.values() for id_, (label, _) in jobs.items()}
        choices = [Choice(id_, label, partial(self._do, acts[id_])) for id_, label in labels.items()]
        if self._arrived:
            choices.insert(0, Choice("open", "Open the game", partial(self._open, self._arrived)))
        if self._latest:
            what = self._latest[1].what
            choices.append(Choice("undo", "Undo", partial(self._do, partial(self._undo, what)), what))
        choices.append(Choice("back", "Done", self.leave))
        return Question("What would you like to do?", choices, default="open" if self._arrived else None)

    def went_back(self) -> None:
        if self._plan:
            self._cancel()
        else:
            self.leave()

    def _do(self, act: Act) -> Task[None]:
        self._report = self._arrived = None
        self.say()
        yield from act() or ()
        self.resumed()

    def _show(self, title: str, items: Iterable[Item]) -> None:
        if self.device.IS_PHONE:
            items = [item._replace(label=_FOLDERS.sub("", plain(item.label))) for item in items]
        self._report = Section(title, [Items(list(items))], look="framed")

    @property
    def _log_name(self) -> str:
        return "play log" if self.device.IS_PHONE else "history"

    def _back_up(self) -> Task[None]:
        path = yield from where_to_save("Where shall the backup go?", backup.default_file_name())
        advice = Item("Copy that file to a stick or another computer, in case this one breaks.", mark=UNCHANGED)
        self._show("Backed up", [*backup_items(backup.write_backup(self._home, path)), advice])

    def _offer_backup(self) -> None:
        made, raw = backup.backup_in_memory(self._home)
        offer(self.device, OfferedFile(made.path.name, "application/zip", raw))
        sentences = (f"It holds {say_holdings(made.counts)}.", "Keep it off this device too: send it to yourself.")
        self._show("Your backup", [*map(Item, sentences), *warning_items(backup_warnings(made))])

    def _look_at_file(self) -> Task[None]:
        find = partial(user_paths.found_files, lambda path: incoming.kind_of(path) in ("backup", "game"))
        prompt = "Which game, backup or box?" if self.device.IS_PHONE else "Which backup or game?"
        path = yield from which_file(self.device, prompt, find)
        if incoming.kind_of(path) == "box":
            add_box(self, path)
            return
        plan = RestorePlan(self._home, path)
        if plan.changes_anything:
            self._plan = plan
            self._show(f"{path.name} would bring", restore_items(plan, is_done=False, log=self._log_name))
        else:
            self._show_outcome(f"Nothing new in {path.name}", plan)

    def _cancel(self) -> None:
        self._plan = self._report = None
        self.say(remark("Nothing was restored.", "quiet"))

    def _restore(self, plan: RestorePlan) -> None:
        self._plan = self._report = None
        plan.carry_out()
        self.say(remark("✓ Restored.", "good"))
        self.resumed()
        self._show_outcome(f"Restored from {plan.source.name}", plan)

    def _show_outcome(self, title: str, plan: RestorePlan) -> None:
        self._show(title, restore_items(plan, is_done=True, log=self._log_name))
        if len(plan.games) == 1 and (game := plan.games[0]).record and game.outcome not in ("trash", "deleted"):
            path = game.file or game.existing
            self._arrived = path if path and self._home.holds(path) else None
        if others := [merged.theirs.box for merged in plan.boxes.values() if merged.disagreements]:
            self.device.open(DisagreementsPlace(self.device, others, "The backup's", self.message))

    def _open(self, path: Path) -> None:
        self.device.open_game(self.device.session.games.resume(path))

    def _undo(self, what: str) -> Task[None]:
        if (yield from ask(partial(confirm, f"Take back {what}?", "Take it back", "Leave it", default=-1, id="undo"))):
            undone = undo_imports.undo(self._home)
            self._show(f"Took back {undone.what}", undo_items(undone, names_folder=not self.device.IS_PHONE))
