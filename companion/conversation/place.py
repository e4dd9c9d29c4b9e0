"""`Place`, the base class of screens such as the home page or the log, and `BaseDevice`, which has a stack of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from companion.conversation.form import NoLongerFits
from companion.conversation.messages import Line, Message, error_message, remark
from companion.conversation.page import (
    Back,
    Choice,
    Controls,
    Draft,
    Headline,
    Notice,
    OfferedFile,
    Pasted,
    Picked,
    Pointed,
    Question,
    Reply,
    Revision,
    Suggestion,
    Typed,
)
from companion.conversation.places import HOME, PLACES, WITHOUT_GAME
from companion.conversation.session import Session
from companion.conversation.task import Task, TaskRunner, Withdrawn
from companion.core.blocks import Block, LabelledReceipt
from companion.core.errors import CompanionError

if TYPE_CHECKING:
    from companion.conversation.shared_game import SharedGame

_RECEIPT_NUMBERS = count(1)


class Place:
    """The base class of all places. A subclass gives at least `NAME`, `headline` and `question`."""

    NAME = ""
    """Front ends pick the place's screen or template by this name."""
    CONTROLS = Controls()
    LISTS_GAMES = False
    """Whether the place lists games to open. It then stays in the stack beneath an opened game."""
    IS_A_JOB = False
    """Whether this is a main screen for playing or scoring a game, unlike the log or the box."""
    STAYS_ON_TOP = False
    """Whether the laptop keeps showing this place when the phones switch it to another game."""
    ALWAYS_REOPENS = False
    """Whether a device that is already here reopens the place when another device sends everyone to it."""
    AFTER_CLOSING = ""
    """What to do next when someone else's change has closed a form here."""

    def __init__(self, device: BaseDevice, shared: SharedGame | None = None) -> None:
        self.device = device
        self.shared = shared
        """The open game that the place shows, if it shows one."""
        self.tasks = TaskRunner(lambda: shared and shared.game, self._task_failed, device.session.lock_timeout)
        self.message: Message = ()
        """Shown under the blocks until it is replaced."""
        self.receipt_number = 0
        self.brief_message: Message = ()
        """A temporary message, shown instead of `message` until the next reply."""
        self.draft: Draft | None = None
        self.ways_on: Sequence[Choice] = ()
        """The choices for a move that was just refused. They last until the next answer."""
        self.unsaved = ""
        """Describes what would be lost if the place closed now, apart from the text that its tasks hold."""
        self.seen: Revision = shared.revision if shared else 0
        """The game's revision on the page to which the person last replied."""
        self.rule: tuple[str | None, str] = (None, "")
        """The game's key and the search word with which the Rules command opens the rule look-up."""
        self.shows_totals = False
        """Whether the person has asked here to see the totals before the reveal."""

    # The page.

    @property
    def colours(self) -> tuple[str, ...]:
        """The players' colours by seat, or () if the place has no players."""
        return self.shared.colours if self.shared else ()

    @property
    def holds_up_play(self) -> bool:
        """Whether the whole table is busy here, so that no phone should call its player to take a turn."""
        return False

    def headline(self) -> Headline:
        raise NotImplementedError

    def blocks(self) -> Sequence[Block]:
        """Return what the page shows between its headline and its question."""
        return []

    def shown_message(self) -> Message:
        return self.brief_message or self.message

    def question(self) -> Question:
        """Return the question to ask while no form is open."""
        raise NotImplementedError

    def commands(self) -> list[Choice]:
        """Return the choices that are on offer whatever the question is."""
        game, word = self.rule
        return [Choice("rules", "Rules", partial(self.device.show, "rules", game=game, word=word))]

    def suggestions(self, text: str) -> Sequence[Suggestion] | None:
        """Return autocomplete suggestions for `text` outside a form, or None if it should just filter the choices."""
        return None

    def preview(self, text: str, *, is_typed: bool = False) -> Message | None:
        """Return a preview of the moves in `text` without saving them, or None if this place has none to show."""
        return None

    def replies_so_far(self) -> list[dict[str, object]] | None:
        """Return the replies that would bring a new place to this one's state, or None if it has just saved its work."""
        return []

    # Coming and going.

    def opened(self) -> Task[None] | None:
        """Hook called once when the place is opened. It may return a task to run."""
        return None

    def resumed(self) -> None:
        """Hook called when the place is on top of the stack again, to reload whatever may have changed."""

    def closed(self) -> None:
        """Hook called when the place is removed from the stack, to release its resources."""

    def follow_game(self) -> None:
        """Hook called before each page is built, to react to changes since the last one. It may close the place."""

    def follow_seats(self) -> None:
        """Hook called on every open place before each page is built, to react to changed seats or names."""

    # Replies.

    def take(self, reply: Reply) -> Task[None] | None:
        """Dispatch a reply, other than `Picked`, to its handler method. It is called only while no form is open."""
        match reply:
            case Typed():
                return self.typed(reply)
            case Pointed():
                return self.pointed(reply)
            case Back():
                return self.went_back()
            case Pasted():
                return self.pasted(reply)
        return None

    def pasted(self, reply: Pasted) -> Task[None] | None:
        """Handle a paste while no form is open."""
        self.draft = Draft(reply.typed + " ".join(cell for row in reply.rows for cell in row if cell), "to edit")
        return None

    def typed(self, reply: Typed) -> Task[None] | None:
        """Handle typed text while no form is open."""
        self.draft = Draft(reply.text, "to edit")
        return None

    def pointed(self, reply: Pointed) -> Task[None] | None:
        """Move the cursor, if the place has one."""
        return None

    def went_back(self) -> Task[None] | None:
        """Handle `Back` while no form is open."""
        self.leave()
        return None

    def interrupt_form(self, reply: Pointed | Picked) -> bool:
        """Return whether `reply`, a cursor move or a command, is allowed during a form. A cursor move cancels it."""
        if isinstance(reply, Pointed):
            self.tasks.drop_all()
        return True

    def failed(self, error: CompanionError) -> None:
        """Show the error that has ended a task."""
        self.say(*error_message(error))

    def say(self, *lines: Line | LabelledReceipt) -> None:
        """Set the message that the page shows above its question. With no lines, clear it."""
        receipts = (item for item in lines if isinstance(item, LabelledReceipt))
        if any(all(receipt is not said for said in self.message) for receipt in receipts):
            self.receipt_number = next(_RECEIPT_NUMBERS)
        self.message = lines

    def leave(self) -> None:
        self.device.leave()

    def _task_failed(self, error: CompanionError, held: str) -> None:
        if isinstance(error, Withdrawn):
            self.say(remark(error.message, "quiet"))
        elif isinstance(error, NoLongerFits):
            closed = f"The open question was closed, and nothing of it is saved. {error.message} {self.AFTER_CLOSING}"
            self.brief_message = (remark(closed.rstrip(), "warning"), *self.message)
        else:
            self.failed(error)
        if held:
            self.draft = Draft(held, "withdrawn" if isinstance(error, Withdrawn | NoLongerFits) else "refused")


class BaseDevice:
    """The part of a device that places use: who holds it, and its stack of places. `Device` adds pages and replies."""

    IS_PHONE = False
    IS_GUEST = False
    """Whether the data folder is someone else's, as it is for a phone that has joined a laptop."""

    def __init__(self, session: Session, holder: str | None = None) -> None:
        self.session = session
        self.holder = holder
        """The player whose device this is, or None if it is the whole table's."""
        self.acts_for: str | None = None
        """The player for whom the holder is temporarily answering, or None."""
        self.places: list[Place] = []
        """The open places, with the current one last."""
        self.is_awake = True
        """False for a phone whose page is hidden, or that has lost its connection."""
        self.on_change: Callable[[], None] = lambda: None
        """Set by the front end. It is called when someone else's change has made the page out of date."""
        self.is_being_typed_on: Callable[[], bool] = lambda: False
        """Set by the front end. While it returns True, phones cannot switch this device to another page."""
        self.offered: dict[str, OfferedFile] = {}
        """The files that the last reply has made for a phone to share or download, by id."""
        self._notice: Notice | None = None
        self._is_out_of_date = True
        self._is_answering = False

    @property
    def player(self) -> str | None:
        """The player that this device currently answers for, or None if it answers for everyone."""
        return self.acts_for or self.holder

    @property
    def label(self) -> str:
        """The device's name in the list of those who have joined."""
        return self.holder or "The whole table"

    @property
    def only_watches(self) -> bool:
        return False

    @property
    def game(self) -> SharedGame | None:
        """The topmost open game in the stack of places."""
        return next((place.shared for place in reversed(self.places) if place.shared), None)

    def has_asked_for_totals(self, shared: SharedGame) -> bool:
        return any(place.shows_totals for place in self.places if place.shared is shared)

    def act_for(self, player: str | None) -> None:
        """Start answering for `player`, or for the holder again if None. Switching drops any open form."""
        if player != self.acts_for:
            self.acts_for = player
            for place in self.places:
                place.tasks.drop_all()
                place.ways_on = ()
            self._is_out_of_date = True

    # Navigation.

    def show(self, name: str, shared: SharedGame | None = None, **arguments: object) -> None:
        """Open the place called `name` on top of the stack. The other arguments go to its constructor."""
        self.open(self._make(name, shared, **arguments))

    def open(self, place: Place) -> None:
        self.places.append(place)
        place.tasks.run(place.opened)
        self._is_out_of_date = True

    def leave(self) -> None:
        """Close the current place and return to the previous one, or home. If that changes the game, phones follow."""
        connected, left = self.session.connected, self.game
        self._pop()
        if not self.places:
            self.go_home()
            return
        self.places[-1].resumed()
        if (shared := self.game) and shared is not left and left is connected.latest:
            connected.lead_to_game(shared, self)

    def go_home(self) -> None:
        self._pop_until(lambda place: place.NAME == HOME)
        if self.places:
            self.places[-1].resumed()
        else:
            self.show(HOME)

    def open_game(self, shared: SharedGame) -> None:
        """Switch to the game `shared`. Phones follow, unless it is finished and they are in the middle of another."""
        connected = self.session.connected
        self._change_game(shared)
        if not (shared.result and connected.is_under_way_without(self)):
            connected.lead_to_game(shared, self)

    def close_deleted_games(self) -> None:
        """Close the places of any game whose file has gone, and put the home page at the bottom of the stack."""
        if gone := [place for place in self.places if place.shared and not place.shared.file.path.exists()]:
            for place in gone:
                self.places.remove(place)
                place.closed()
            if all(place.NAME != HOME for place in self.places):
                self.places.insert(0, self._make(HOME, None))
            self.changed()

    def confirm_other_game(self) -> Task[None]:
        """Hook for `Phone` to confirm before switching everyone to another game. The host's laptop never asks."""
        yield from ()

    def follow_to_game(self, shared: SharedGame) -> None:
        """Open the game that another device has gone to, unless something is being entered here."""
        if shared is self.game:
            return
        top = self.places[-1]
        if self._is_free_to_follow():
            self._change_game(shared)
            if top.STAYS_ON_TOP:
                self.show(top.NAME)
        else:
            self.notify("The phones have gone on to another game. The home screen can resume it.")
        self.changed()

    def follow_to_place(self, name: str, shared: SharedGame) -> None:
        """Open the place that another device has gone to, unless something is being entered here."""

        def is_job(place: Place) -> bool:
            return place.IS_A_JOB and place.shared is shared

        is_there = name == self.places[-1].NAME and not self.places[-1].ALWAYS_REOPENS
        if is_there or shared is not self.game or not any(map(is_job, self.places)):
            return
        if self._is_free_to_follow():
            self._pop_until(is_job)
            self.act_for(None)
            if name != self.places[-1].NAME:
                self.show(name, shared)
        else:
            self.notify("The phones have gone on. This screen stays, since something is being entered here.")
        self.changed()

    def _is_free_to_follow(self) -> bool:
        place = self._caught_up_place()
        return not (place.tasks.form or place.tasks.held or place.unsaved or self.is_being_typed_on())

    def _make(self, name: str, shared: SharedGame | None, **arguments: object) -> Place:
        classes = {**PLACES, **shared.type.places} if shared else {**PLACES, **WITHOUT_GAME}
        place_class: Callable[..., Place] = classes[name]()
        return place_class(self, shared, **arguments) if shared else place_class(self, **arguments)

    def _change_game(self, shared: SharedGame) -> None:
        place = self._make(shared.job.place, shared)
        self._pop_until(lambda each: each.LISTS_GAMES)
        self.open(place)

    def _pop(self) -> None:
        self.places.pop().closed()
        self._is_out_of_date = True

    def _pop_until(self, stays: Callable[[Place], bool]) -> None:
        while self.places and not stays(self.places[-1]):
            self._pop()

    # Keeping up with changes.

    def announce(self, *lines: Line | LabelledReceipt) -> None:
        """Show a message on every open place, so that it outlasts the top one. Game lists beneath are skipped."""
        for place in self.places:
            if place is self.places[-1] or not place.LISTS_GAMES:
                place.say(*lines)

    def notify(self, text: str, *, is_warning: bool = False) -> None:
        """Show a toast with the next page."""
        self._notice = Notice(self._notice.number + 1 if self._notice else 1, text, is_warning)

    def changed(self) -> None:
        """Mark the cached page as out of date and call `on_change`, unless a reply is being handled right now."""
        self._is_out_of_date = True
        if not self._is_answering:
            self.on_change()

    def _caught_up_place(self) -> Place:
        """Update the top place and its form, and return the place. If it closes itself, repeat with the next one."""
        self._follow_seats()
        while True:
            place = self.places[-1]
            place.follow_game()
            place.tasks.follow_game()
            if place is self.places[-1]:
                return place

    def _follow_seats(self) -> None:
        for place in list(self.places):
            place.follow_seats()
