"""One screen or one phone: who holds it, where it is, and which question it was last asked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from companion.conversation.asking import Offer
from companion.conversation.exchange import Exchange, Shown
from companion.conversation.messages import LabelledReceipt, Line, Message
from companion.conversation.page import (
    Notice,
    Page,
    Picked,
    QuestionId,
    Reply,
    Suggestion,
    Typed,
)
from companion.conversation.place import Place
from companion.conversation.results import announced_result
from companion.conversation.session import Session
from companion.conversation.start.home import HomePlace
from companion.conversation.task import Task
from companion.core.errors import CompanionError
from companion.core.lazy import Lazy
from companion.core.setup import DEPTH_TITLES, Depth
from companion.games import GAMES

if TYPE_CHECKING:
    from companion.conversation.play.file_place import FilePlace
    from companion.conversation.shared_game import SharedGame
    from companion.store.games import GameFile

_GAME_PLACES: dict[str, Lazy[Callable[[Device, SharedGame], FilePlace]]] = {
    "table": Lazy("companion.conversation.play.table:TablePlace"),
    "log": Lazy("companion.conversation.mend.log:LogPlace"),
    "box": Lazy("companion.conversation.box.rows:BoxPlace"),
    "match": Lazy("companion.conversation.mend.match:MatchPlace"),
    "recap": Lazy("companion.conversation.score.recap:RecapPlace"),
    "together": Lazy("companion.conversation.box.rows:TogetherPlace"),
    "plan": Lazy("companion.conversation.play.plan:PlanPlace"),
    "details": Lazy("companion.conversation.mend.details:DetailsPlace"),
}


class Device:
    IS_PHONE = False

    def __init__(self, session: Session, player: str | None = None) -> None:
        """With no player, the device is the whole table's. Call `start` before the first `page`."""
        self.session = session
        self._player = player
        self.acts_for: str | None = None
        """Another player, whose questions are being answered here."""
        self.places: list[Place] = []
        """The places that lead here, the current one last."""
        self.on_change: Callable[[], None] = lambda: None
        """Called when someone else's change has made the page out of date."""
        self.is_being_typed_on: Callable[[], bool] = lambda: False
        """A front end that holds typed text says so, and the device is then not taken anywhere by the phones."""
        self.is_awake = True
        """False for a phone whose page is out of sight or out of reach."""
        self._exchange = Exchange(is_phone=self.IS_PHONE)
        self._shown: Shown | None = None
        self._is_out_of_date = True
        self._is_answering = False
        self._notice: Notice | None = None

    # What a front end calls.

    @property
    def player(self) -> str | None:
        """Whose questions are asked here."""
        return self.acts_for or self.holder

    @property
    def holder(self) -> str | None:
        """Whose changes they are."""
        return self._player

    @property
    def called(self) -> str:
        return self.holder or "The whole table"

    @property
    def only_watches(self) -> bool:
        return False

    @property
    def game(self) -> SharedGame | None:
        return next((place.open_game for place in reversed(self.places) if place.open_game), None)

    @property
    def colours(self) -> tuple[str, ...]:
        """Those of the game that is open, or is being set up."""
        return next((place.colours for place in reversed(self.places) if place.colours or place.players), ())

    def has_asked_for_totals(self, shared: SharedGame) -> bool:
        return any(place.shows_totals for place in self.places if place.open_game is shared)

    def sit(self, player: str | None) -> None:
        """Gives the device to another player, or with None to the whole table. What was half answered is dropped."""
        self._player = player
        self._change_hands()

    def act_for(self, player: str | None) -> None:
        """With None, the device is its holder's own once more."""
        if player != self.acts_for:
            self.acts_for = player
            self._change_hands()

    def _change_hands(self) -> None:
        for place in self.places:
            place.drop_tasks()
            place.changed_hands()
        self._is_out_of_date = True

    def page(self) -> Page:
        return self._current().page

    def answer(self, question: QuestionId, reply: Reply) -> Page:
        """Acts on a reply to that question. A second reply to it does nothing, so a double tap is harmless."""
        self._is_answering = True
        try:
            self.poll()
            self._exchange.take(question, reply, self._current())
        finally:
            self._is_answering, self._is_out_of_date = False, True
        return self.page()

    def preview(self, reply: Picked | Typed) -> Message | None:
        """What the reply would book, or why it would not. None where there is nothing to tell."""
        shown = self._current()
        if isinstance(reply, Typed):
            return shown.place.preview_typed(reply.text)
        offer = shown.choices.get(reply.id)
        return shown.place.preview_line(offer.line) if offer else None

    def suggestions(self, text: str) -> Sequence[Suggestion] | None:
        """What to offer for half-typed text. With None, the text only narrows the question's choices."""
        place = self._current().place
        return None if place.form else place.suggestions(text)

    def can_read(self, text: str) -> bool:
        """Return whether the open form's question would take this text as its answer."""
        form = self._current().place.form
        if not (form and form.step and form.step.read):
            return False
        try:
            form.step.read(text.strip())
        except CompanionError:
            return False
        return True

    def poll(self) -> None:
        """Looks for changes by other programs. Call it every so often."""
        self.places[-1].poll()

    def game_to_resume(self) -> Path | None:
        """The file of the game that is open, unless it is a demo."""
        return next((place.saved_at for place in reversed(self.places) if place.saved_at), None)

    # Getting about. A place calls these, and so does whoever starts the device.

    def start(self, file: GameFile | None = None, demo: str | None = None) -> None:
        """Goes to the first place: a demo, a saved game, or else the home page."""
        self.session.connected.devices.append(self)
        if demo:
            self.open_demo(demo)
        elif file:
            self.open_game(self.session.share(file))
        else:
            self.go_home()

    def open(self, place: Place) -> None:
        self.places.append(place)
        self._arrive_at(place)

    def _arrive_at(self, place: Place) -> None:
        place.seen = place.revision
        place.run(place.opened)
        self._is_out_of_date = True

    def leave(self) -> None:
        """Back to the place before. Under the last one is always the home page. Phones that came along go back too."""
        connected, left = self.session.connected, self.game
        self._pop()
        if self.places:
            self.places[-1].resumed()
            if (shared := self.game) and shared is not left and left is connected.latest:
                connected.lead_to_game(shared, self)
        else:
            self.go_home()

    def go_home(self) -> None:
        self._pop_until(lambda place: isinstance(place, HomePlace))
        if self.places:
            self.places[-1].resumed()
        else:
            self.open(HomePlace(self))

    def open_game(self, shared: SharedGame) -> None:
        """Goes to where a game of its depth is played, in place of any other game.

        The phones come along, unless they are in the middle of a game and this one is over.
        """
        connected = self.session.connected
        self._change_game(shared)
        if not (announced_result(shared.game) and connected.is_under_way_without(self)):
            connected.lead_to_game(shared, self)

    def _change_game(self, shared: SharedGame) -> None:
        job = GAMES[shared.game.rules.game].job(shared.game.setup.depth)
        place = self._place_called(job.place, shared)
        self._pop_until(lambda each: each.LISTS_GAMES)
        self.open(place)

    def show(self, name: str, shared: SharedGame) -> None:
        """Opens one of a game's places on top."""
        self.open(self._place_called(name, shared))

    def set_up(self, game: str, depth: Depth) -> None:
        from companion.conversation.start.setup import SetupPlace

        self.open(SetupPlace(self, game, depth))

    def open_demo(self, game: str) -> None:
        self.open_game(self.session.demo(game))

    def confirm_other_game(self) -> Task[None]:
        """Comes before `open_game` where that is a person's choice. The laptop is the host's, and is not asked."""
        yield from ()

    def _go_to_demo(self, game: str) -> Task[None]:
        yield from self.confirm_other_game()
        self.open_demo(game)

    def open_history(self) -> None:
        from companion.conversation.playlog.history import HistoryPlace

        self.open(HistoryPlace(self))

    def open_sums(self) -> None:
        from companion.conversation.lookup.sums import SumsPlace

        self.open(SumsPlace(self))

    def open_phones(self) -> None:
        from companion.conversation.start.phones import PhonesPlace

        self.open(PhonesPlace(self, self.session.start_server()))

    def look_up_rule(self, game: str | None, word: str) -> None:
        from companion.conversation.lookup.rules import RulesPlace

        self.open(RulesPlace(self, game, word))

    # Following the rest of the gathering.

    def follow_to_game(self, shared: SharedGame) -> None:
        """The code stays in view for those who have yet to scan it."""
        if shared is self.game:
            return
        shows_code = self.places[-1].SHOWS_CODE
        if self._is_free_to_follow():
            self._change_game(shared)
            if shows_code:
                self.open_phones()
        else:
            self.notify("The phones have gone on to another game. The home screen can resume it.")
        self.changed()

    def follow_to_place(self, name: str, shared: SharedGame) -> None:
        def is_job(place: Place) -> bool:
            return place.IS_A_JOB and place.open_game is shared

        if shared is not self.game or not any(map(is_job, self.places)):
            return
        is_there = name == self.places[-1].NAME and not self.places[-1].BEGINS_ANEW
        if is_there:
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
        return not (place.form or place.unsaved or self.is_being_typed_on())

    # Telling.

    def announce(self, *lines: Line | LabelledReceipt) -> None:
        """Says something at every open place, so that it outlasts the one on top, but not at a list of games beneath."""
        for place in self.places:
            if place is self.places[-1] or not place.LISTS_GAMES:
                place.say(*lines)

    def notify(self, text: str, *, is_warning: bool = False) -> None:
        self._notice = Notice(self._notice.number + 1 if self._notice else 1, text, is_warning)

    def changed(self) -> None:
        """A place calls this when its game has changed."""
        self._is_out_of_date = True
        if not self._is_answering:
            self.on_change()

    def _place_called(self, name: str, shared: SharedGame) -> FilePlace:
        return self._places_of(shared)[name]()(self, shared)

    def _places_of(self, shared: SharedGame) -> dict[str, Lazy[Callable[[Device, SharedGame], FilePlace]]]:
        return {**_GAME_PLACES, **GAMES[shared.game.rules.game].places}

    def _pop(self) -> None:
        self.places.pop().closed()
        self._is_out_of_date = True

    def _pop_until(self, stays: Callable[[Place], bool]) -> None:
        while self.places and not stays(self.places[-1]):
            self._pop()

    def _current(self) -> Shown:
        if self._shown is None or self._is_out_of_date:
            place = self._caught_up_place()
            shown = self._exchange.lay_out(place, self._commands(), self._notice)
            page = self._as_shown(shown.page._replace(colours=self.colours))
            self._shown, self._is_out_of_date = shown._replace(page=page), False
        return self._shown

    def _caught_up_place(self) -> Place:
        """The current place. One that no longer makes sense leaves as it catches up."""
        if any(place.is_outdated for place in self.places):
            self._follow_seats()
        while True:
            place = self.places[-1]
            place.catch_up()
            if place is self.places[-1]:
                return place

    def _follow_seats(self) -> None:
        """Makes the places of a game again, for its new seats or names. A mend that was open is dropped."""
        from companion.core.amending import renamed_names

        outdated = [cast("FilePlace", place) for place in self.places if place.is_outdated]
        self.act_for(None)
        renamed = renamed_names(outdated[0].setup.players, outdated[0].players)
        self._player = renamed.get(self._player or "", self._player)
        if any(old.form for old in outdated):
            self.notify(
                "The names or seats have changed. The open question was closed, and nothing of it is booked.",
                is_warning=True,
            )
        for old in outdated:
            at = self.places.index(old)
            old.drop_tasks()
            if old.NAME in self._places_of(old.shared):
                self.places[at] = new = self._place_called(old.NAME, old.shared)
                self._arrive_at(new)
                new.take_over_from(old)
            else:
                del self.places[at]
            old.closed()

    def _as_shown(self, page: Page) -> Page:
        return page

    def _commands(self) -> list[Offer]:
        """What can be picked anywhere."""
        offers = [
            Offer("home", "Home", self.go_home, "The first screen"),
            Offer("history", "History", self.open_history, "Every saved game, and the statistics", needs_laptop=True),
        ]
        if self.places[-1].NAME != "sums":
            offers.append(Offer("sums", "Sums", self.open_sums, "A price, a Song, a Show, the turns left and more"))
        if self.session.make_server and not self.places[-1].SHOWS_CODE:
            offers.append(Offer("phones", "Phones", self.open_phones, needs_laptop=True))
        for game in GAMES.values():
            for job in game.jobs:
                label = f"New: {game.title}, {DEPTH_TITLES[job.depth]}"
                set_up = partial(self.set_up, game.key, job.depth)
                offers.append(Offer(f"new {game.key} {job.depth}", label, set_up, "Start with the players' names"))
            demo = partial(self._go_to_demo, game.key)
            offers.append(
                Offer(f"demo {game.key}", f"Demo: {game.title}", demo, "A half-played game with invented numbers")
            )
        return offers
