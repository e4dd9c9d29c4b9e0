"""Sharing the user's box, and adding a friend's. Both are begun from the box itself, and from the backups' place."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.box.reports import (
    BothSides,
    both_sides,
    merge_warnings,
    say_doubt,
    say_merge,
    sharing_warnings,
)
from companion.conversation.messages import Message, line, remark
from companion.conversation.page import Headline, Pointed
from companion.conversation.place import Place
from companion.conversation.playlog.backup_words import undone_items
from companion.conversation.task import Task, ask
from companion.core.blocks import Span
from companion.core.box import Box
from companion.core.errors import Refused, Unreadable
from companion.core.limits import clamp
from companion.core.schema import Path as RowPath
from companion.core.text.english import counted
from companion.forms.steps import Option, Step, Takes, choose, confirm, put
from companion.games import GAMES
from companion.store import box_sharing, boxes, files, paths, undo_records
from companion.store.backup import free_path
from companion.store.box_merge import merge
from companion.store.box_sharing import known_names, shared_box
from companion.store.paths import found_boxes, usual_folders

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice


class DisagreementsBoard(NamedTuple):
    rows: tuple[BothSides, ...]
    at: int
    whose: str
    """The other box, such as "Your friend's"."""


class _Open(NamedTuple):
    theirs: Box
    head: RowPath
    sides: BothSides


class DisagreementsPlace(Place):
    NAME = "disagreements"

    def __init__(self, device: BaseDevice, others: Sequence[Box], whose: str, message: Message = ()) -> None:
        super().__init__(device)
        self._home, self._others, self._whose = device.session.home, others, whose
        self.message = message
        self._taken: list[str] = []
        """The game of each change that was made here."""
        self._at = 0
        self._read()

    def _read(self) -> None:
        merges = [merge(boxes.users_box(self._home, theirs.schema.game), theirs) for theirs in self._others]
        self._open = [
            _Open(merged.theirs, each.head, sides)
            for merged in merges
            for each, sides in zip(merged.disagreements, both_sides(merged), strict=True)
        ]
        self.pointed(Pointed(self._at))

    def pointed(self, reply: Pointed) -> None:
        self._at = clamp(reply.row, 0, max(0, len(self._open) - 1))

    def headline(self) -> Headline:
        return Headline("Where the boxes disagree", counted(len(self._open), "row"), "between")

    def board(self) -> DisagreementsBoard:
        return DisagreementsBoard(tuple(each.sides for each in self._open), self._at, self._whose)

    def resting(self) -> Asking:
        undo = [Offer("undo", "Undo", self._undo)] if self._taken else []
        if not self._open:
            return Asking("The boxes agree now", [*undo, Offer("back", "Done", self.leave)], default="back")
        picked = self._open[self._at]
        offers = [Offer("take", "Take theirs", partial(self._take, [picked]))]
        if len(self._open) > 1:
            offers.append(Offer("take_all", f"Take all {len(self._open)}", partial(self._take, self._open)))
        offers += [*undo, Offer("back", "Done, keep mine", self.leave)]
        return Asking("Look at your cardboard: which is right?", offers, "row")

    def _take(self, chosen: Sequence[_Open]) -> Task[None]:
        question = f"Replace {len(chosen)} rows of your box with theirs?"
        if len(chosen) > 1 and not (yield from ask(partial(confirm, question, "Replace them", "Leave it", (), -1))):
            return
        what = chosen[0].sides.title if len(chosen) == 1 else counted(len(chosen), "row")
        doubts = []
        for theirs in self._others:
            if heads := [each.head for each in chosen if each.theirs is theirs]:
                merged = box_sharing.add_box(self._home, theirs, f"taking “{what}”", heads)[0]
                if merged.box != merged.mine:
                    self._taken.append(theirs.schema.game)
                doubts += [say_doubt(merged.box, doubt) for doubt in merged.box.schema.doubts(merged.box)]
        self.say(line(Span("✓ Taken: ", "good"), what), *(remark(doubt, "warning") for doubt in doubts[:1]))
        self._read()

    def _undo(self) -> None:
        undone = undo_records.undo(self._home, "box", self._taken.pop())
        self.say(remark(f"✓ Took back {undone.what}.", "good"))
        self._read()


def share_box(place: Place, game: str | None = None) -> Task[None]:
    """With no game, it asks which, if there are two boxes."""
    home = place.device.session.home
    games = [key for key in GAMES if game in (None, key) and home.box(key).is_file()]
    if not games:
        raise Refused("Your box is empty so far. It fills as you answer questions in a game.")
    game = games[0]
    if len(games) > 1:
        game = yield from ask(partial(choose, "Share which box?", [Option(GAMES[key].title, key) for key in games]))
    assert game
    name = f"{GAMES[game].title.lower().replace(' ', '-')}-box.toml"
    path = yield from where_to_save("Where shall the box's file go?", name)
    box = boxes.users_box(home, game)
    shared = shared_box(box, known_names(home))
    raw = boxes.dumps(shared.box)
    paths.check_replaceable(path, raw)
    files.write_out(path, raw)
    warnings = sharing_warnings(box, shared)
    if box.invented:
        warnings.append("Its numbers are invented, and it says so.")
    place.say(
        line(Span("✓ Saved ", "good"), files.named(path)),
        remark("Send that file to your friend. It names no player."),
        *(remark(warning, "warning") for warning in warnings),
    )


def add_friends_box(place: Place, game: str | None = None) -> Task[None]:
    """With no game, the file says which it is for."""
    path = yield from which_file("Which file is your friend's box?", found_boxes(game))
    theirs = boxes.read_box(path, game)
    merged, _ = box_sharing.add_box(place.device.session.home, theirs, f"adding {path.name}")
    place.say(
        line(Span("✓ ", "good"), say_merge(merged)), *(remark(each, "warning") for each in merge_warnings(merged))
    )
    if merged.disagreements:
        place.device.open(DisagreementsPlace(place.device, [theirs], "Your friend's", place.message))


def undo_merge(place: Place, game: str) -> None:
    undone = undo_records.undo(place.device.session.home, "box", game)
    said = [item.text for item in undone_items(undone)]
    place.say(line(Span(f"✓ Took back {undone.what}. ", "good"), " ".join(said)))


def _pick_or_type(
    prompt: str, options: Sequence[Option[Path]], read: Callable[[str], Path], hint: str, detail: str
) -> Task[Path]:
    by_label: Mapping[str, Path] = {option.label: option.value for option in reversed(options)}

    def label_or_path(typed: str) -> Path:
        return by_label.get(typed) or read(typed)

    step = Step(prompt, options, label_or_path, hint, [detail], default=0 if options else -1, takes=Takes.TEXT)
    return ask(partial(put, step))


def where_to_save(prompt: str, name: str) -> Task[Path]:
    """A path that is free, in a folder that exists."""

    def read(typed: str) -> Path:
        folder = paths.typed_path(typed)
        with files.writing(folder):
            path = free_path(folder.absolute() / name) if folder.is_dir() else paths.place_for(typed, name)
        if not path.parent.is_dir():
            raise Unreadable(f"There is no folder {files.named(path.parent)}.")
        return path if path.suffix else free_path(path.with_suffix(Path(name).suffix))

    options = [Option(_called(folder), free_path(folder / name)) for folder in usual_folders()]
    detail = "Pick with the arrows and Enter, or drag another folder into this window."
    return _pick_or_type(prompt, options, read, "or type a folder, then Enter", detail)


def which_file(prompt: str, found: Sequence[Path]) -> Task[Path]:
    def read(typed: str) -> Path:
        if not typed.strip():
            raise Unreadable("Drag the file into this window, or type where it is.")
        path = paths.typed_path(typed)
        try:
            path.stat()
        except OSError:
            raise Unreadable(f"There is no file {files.named(path)}.") from None
        return path

    options = [Option(path.name, path, f"in {_called(path.parent)}") for path in found]
    detail = "Pick with the arrows and Enter, or drag another file into this window."
    if not found:
        detail = "None is in Documents, Desktop or Downloads. Drag the file into this window."
    return _pick_or_type(prompt, options, read, "or type where it is, then Enter", detail)


def _called(folder: Path) -> str:
    return "Home folder" if folder == paths.typed_path("~") else folder.name
