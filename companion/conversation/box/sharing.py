"""The user's own box: listing it, sharing it, adding a friend's, and settling the rows on which two boxes disagree."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from companion.conversation.box import reports
from companion.conversation.box.rows import BoxList
from companion.conversation.messages import Message, line, remark
from companion.conversation.page import Choice, Controls, Headline, OfferedFile, Pointed, Question
from companion.conversation.place import BaseDevice, Place
from companion.conversation.share.files import TOML, hand_over, which_file
from companion.conversation.task import Act, Task, ask
from companion.core.blocks import Block, Items, Span, plain
from companion.core.box import Box
from companion.core.card_renaming import CardRenaming
from companion.core.errors import Refused, Unreadable
from companion.core.limits import clamp
from companion.core.text.english import counted
from companion.forms.box_questions import say_doubt
from companion.forms.steps import Option, choose, confirm
from companion.forms.teaching import Rows
from companion.games import GAMES
from companion.store import (
    box_sharing,
    boxes,
    undo_imports,
    user_paths,
)


class UsersBoxPlace(BoxList):
    """The page that lists and edits the user's own box, which new games copy their values from."""

    def __init__(self, device: BaseDevice, game: str, players: int) -> None:
        super().__init__(device)
        self._home, self._game, self.player_count = device.session.home, game, players
        self._read()

    def _read(self) -> None:
        self._box = boxes.users_box(self._home, self._game)
        self._has_merged = undo_imports.latest(self._home, "box", self._game) is not None

    def resumed(self) -> None:
        with suppress(Unreadable):
            self._read()

    @property
    def box(self) -> Box:
        return self._box

    def keep(self, rows: Rows, *, is_new: bool) -> None:
        self._box = boxes.change_box(self._home, self._game, lambda box: box.with_rows(rows))

    def show_piece(self, piece: str) -> None:
        self.device.show("users_piece", game=self._game, players=self.player_count, piece=piece)

    def rename(self, renaming: CardRenaming) -> None:
        self._box = boxes.change_box(self._home, self._game, lambda box: box.with_rows(renaming.rows(box)))

    def headline(self) -> Headline:
        aside = "made-up numbers" if self.box.invented else ""
        return Headline(f"Your {GAMES[self._game].title} box · {self.player_count} players", aside)

    def question(self) -> Question:
        row, choices = self.rows[self.at], []
        paths = self.box.schema.rows_at(row.key) if row.is_named_card else ()
        if own := [path for path in paths if self.box.own(path) is not None]:
            choices.append(Choice("forget", "Forget it", partial(self._forget, row.title, dict.fromkeys(own))))
        if self.box.rows:
            choices.append(self._file_choice("share", "Share…", partial(share_box, self, self._game)))
        choices.append(self._file_choice("friend", "Add a friend's…", partial(add_friends_box, self, self._game)))
        if self._has_merged:
            choices.append(self._file_choice("undo_merge", "Undo adding", self._undo_merge))
        return super().question().with_before_last(*choices)

    def _file_choice(self, id_: str, label: str, act: Act) -> Choice:
        """Return a choice, hidden from guests, that runs `act` and then reloads the box."""

        def task() -> Task[None]:
            self.say()
            yield from act() or ()
            self._read()

        return Choice(id_, label, task, needs_owner=True)

    def _undo_merge(self) -> None:
        undone = undo_imports.undo(self._home, "box", self._game)
        items = reports.undo_items(undone, names_folder=not self.device.IS_PHONE)
        outcome = " ".join(plain(item.label) for item in items)
        self.say(line(Span(f"✓ Took back {undone.what}. ", "good"), outcome))

    def _forget(self, title: str, rows: Rows) -> Task[None]:
        detail = ["Games that have the card keep it."]
        if (yield from ask(partial(confirm, f"Forget “{title}”?", "Yes", "No", detail, default=1, id="forget"))):
            self.keep(rows, is_new=False)


def share_box(place: Place, game: str | None = None) -> Task[None]:
    """Hand over the user's box as a file for a friend, without players' names."""
    home = place.device.session.home
    options = [Option(GAMES[key].title, key) for key in GAMES if game in (None, key) and home.box(key).is_file()]
    if not options:
        raise Refused("Your box is empty so far. It fills as you answer questions in a game.")
    key = options[0].value
    if len(options) > 1:
        key = yield from ask(partial(choose, "Share which box?", options, id="game"))
    name = f"{GAMES[key].title.lower().replace(' ', '-')}-box.toml"
    shared = box_sharing.shared_box(boxes.users_box(home, key), box_sharing.known_names(home))
    yield from hand_over(place, OfferedFile(name, TOML, boxes.dumps(shared.box)), "Where shall the box's file go?")
    warnings = list(reports.sharing_warnings(shared))
    if shared.box.invented:
        warnings.append("Its numbers are made up, and it says so.")
    place.say(
        *place.message,
        remark("Send that file to your friend. It names no player."),
        *(remark(warning, "warning") for warning in warnings),
    )


def add_friends_box(place: Place, game: str | None = None) -> Task[None]:
    """Ask for a friend's box file, and add it to the user's box."""
    find = partial(user_paths.found_boxes, game)
    add_box(place, (yield from which_file(place.device, "Which file is your friend's box?", find)), game)


def add_box(place: Place, path: Path, game: str | None = None) -> None:
    """Add the box in a file to the user's box, and show where the two disagree."""
    theirs = boxes.read_box(path, game)
    merged, _ = box_sharing.save_merge(place.device.session.home, theirs, f"adding {path.name}")
    warnings = [remark(warning, "warning") for warning in reports.merge_warnings(merged)]
    place.say(line(Span("✓ ", "good"), reports.say_merge(merged)), *warnings)
    if merged.disagreements:
        place.device.open(DisagreementsPlace(place.device, [theirs], "Your friend's", place.message))


class DisagreementsPlace(Place):
    """The page that lists conflicts between the user's boxes and imported ones, and lets the user take either value."""

    NAME = "disagreements"
    CONTROLS = Controls(
        help="Everything else has been added already. On these pieces and cards the two boxes say different things, and"
        " yours stays unless you take theirs. A card is taken whole. Games that you have begun keep their own numbers.",
        keys={"take": "1", "take_all": "2"},
        hints={"row": "↑ ↓ pick one"},
    )

    def __init__(self, device: BaseDevice, others: Sequence[Box], whose: str, message: Message = ()) -> None:
        super().__init__(device)
        self._home, self._others, self._whose = device.session.home, others, whose
        self.message = message
        self._changed: list[str] = []
        """A stack of the games whose boxes were changed on this page, one key per change, for Undo."""
        self._at = 0
        self._read()

    def _read(self) -> None:
        merges = [box_sharing.merge_with_users_box(self._home, theirs) for theirs in self._others]
        self._open = [(merged.theirs.box, each.key) for merged in merges for each in merged.disagreements]
        sides = [each for merged in merges for each in reports.both_sides(merged)]
        self._items = reports.disagreement_items(sides, self._whose)
        self.pointed(Pointed(self._at))

    def pointed(self, reply: Pointed) -> None:
        self._at = clamp(reply.row, 0, max(0, len(self._open) - 1))

    def headline(self) -> Headline:
        return Headline("Where the boxes disagree", counted(len(self._open), "row"), "between")

    def blocks(self) -> list[Block]:
        return [Items(self._items, self._at)]

    def question(self) -> Question:
        undo = [Choice("undo", "Undo", self._undo)] if self._changed else []
        if not self._open:
            return Question("The boxes agree now", [*undo, Choice("back", "Done", self.leave)], default="back")
        title = plain(self._items[self._at].label)
        choices = [Choice("take", "Take theirs", partial(self._take, slice(self._at, self._at + 1), title))]
        if len(self._open) > 1:
            choices.append(Choice("take_all", f"Take all {len(self._open)}", self._take_all))
        choices += [*undo, Choice("back", "Done, keep mine", self.leave)]
        return Question("Look at your cardboard: which is right?", choices, "row")

    def _take_all(self) -> Task[None]:
        rows = counted(len(self._open), "row")
        question = f"Replace {rows} of your box with theirs?"
        if (yield from ask(partial(confirm, question, "Replace them", "Leave it", default=-1, id="take_all"))):
            self._take(slice(None), rows)

    def _take(self, chosen: slice, title: str) -> None:
        doubts = []
        for theirs in self._others:
            if keys := [key for box, key in self._open[chosen] if box is theirs]:
                merged, _ = box_sharing.save_merge(self._home, theirs, f"taking “{title}”", keys)
                if merged.changes_box:
                    self._changed.append(theirs.schema.game)
                doubts += [say_doubt(merged.box, doubt) for doubt in merged.box.schema.doubts(merged.box)]
        self.say(line(Span("✓ Taken: ", "good"), title), *(remark(doubt, "warning") for doubt in doubts[:1]))
        self._read()

    def _undo(self) -> None:
        undone = undo_imports.undo(self._home, "box", self._changed.pop())
        self.say(remark(f"✓ Took back {undone.what}.", "good"))
        self._read()
