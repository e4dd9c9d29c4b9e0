"""A device that has joined by the code. It has a seat, goes where the table goes, and is kept from the laptop's files."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from companion.conversation.asking import Offer
from companion.conversation.connected_devices import places_to_join
from companion.conversation.device import Device
from companion.conversation.folders import without_folders
from companion.conversation.messages import NOT_BOOKED, complaint, remark
from companion.conversation.page import Page, Picked, QuestionId, Reply, Revision
from companion.conversation.score.downloads import Downloads, downloads_of, last_downloads_of
from companion.conversation.seats import WATCH, Seat
from companion.conversation.session import Session
from companion.conversation.shared_game import SharedGame
from companion.conversation.start.home import HomePlace
from companion.conversation.start.seat import SeatPlace, WaitingPlace
from companion.conversation.task import Task, Withdrawn, ask
from companion.core.amending import renamed_names
from companion.core.errors import Fault
from companion.core.text.matching import find
from companion.forms.steps import confirm


class Phone(Device):
    IS_PHONE = True

    def __init__(self, session: Session, seat: Seat | None = None) -> None:
        """It joins the table at once. `seat` is the one that it had before, and is kept if the game has it."""
        super().__init__(session)
        self.seat = seat
        """None until one is picked."""
        self._last_name = self.holder
        """Its player's name, kept through a game that does not have that player."""
        self._names: dict[Path, str | None] = {}
        """Its player in each game that it has left, for when the table comes back to that game."""
        self._players: tuple[str, ...] = ()
        """Those of its game, as they were named at the last change."""
        self._has_acted = False
        self._watched: Revision = 0
        session.connected.devices.append(self)
        self._join()

    def close(self) -> None:
        self.session.connected.devices.remove(self)
        self._leave_all()
        self.session.connected.tell_all()

    # Who it is for.

    @property
    def holder(self) -> str | None:
        return self.seat.name if self.seat and self.seat.kind == "player" else None

    @property
    def called(self) -> str:
        return self.seat.label if self.seat else "Someone with no seat yet"

    @property
    def only_watches(self) -> bool:
        return self.seat == WATCH and not any(isinstance(place, SeatPlace) for place in self.places)

    @property
    def without_phones(self) -> tuple[str, ...]:
        """The open game's players for whom someone else has to act."""
        return tuple(name for name in self.places[-1].players if not self.session.connected.phones_of(name))

    @property
    def asleep(self) -> tuple[str, ...]:
        """The players who have phones, of which none is in sight and in reach."""
        phones = {name: self.session.connected.phones_of(name) for name in self.places[-1].players}
        return tuple(name for name, own in phones.items() if own and not any(phone.is_awake for phone in own))

    def take_seat(self, seat: Seat | None) -> None:
        self.seat = seat
        self._last_name = self.holder
        self._join()

    def changed(self) -> None:
        """The seat follows a renaming at once, also while the phone sleeps."""
        if (shared := self.game) and shared.game.setup.players != self._players:
            renamed = renamed_names(self._players, shared.game.setup.players)
            self._players = shared.game.setup.players
            if self.holder and self.holder in renamed:
                self.seat = Seat("player", renamed[self.holder])
                self._last_name = self.holder
        super().changed()

    def act_for(self, player: str | None) -> None:
        """Until that player has to wait again, or the table goes on to something else."""
        self._has_acted = False
        super().act_for(player)

    # What a front end calls.

    @property
    def place_name(self) -> str:
        return self.places[-1].NAME

    @property
    def can_go_back(self) -> bool:
        place = self.places[-1]
        return not self.only_watches and (place.form is not None or place.has_step_back or len(self.places) > 1)

    @property
    def _is_picking_seat(self) -> bool:
        return isinstance(self.places[-1], SeatPlace)

    @property
    def game_key(self) -> str:
        """Empty while no game is open."""
        return self.game.game.rules.game if self.game else ""

    @property
    def downloads(self) -> Downloads | None:
        return downloads_of(shared) if (shared := self.game) else None

    @property
    def last_downloads(self) -> Downloads | None:
        """Somebody's tap on Rematch does not take them from the others."""
        return last_downloads_of(self.session.connected)

    @property
    def cue(self) -> str:
        """A few words for a banner on every page, while the table waits for this phone's own player."""
        job = next((place for place in reversed(self.places) if place.IS_A_JOB), None)
        if not (job and self.holder) or self._is_picking_seat or (self.acts_for and job.cue(self.acts_for)):
            return ""
        return job.cue(self.holder)

    def page(self) -> Page:
        if self.only_watches:
            self._keep_up()
        page = super().page()
        if self.acts_for and not page.question.waits_for:
            self._has_acted = True
        elif self.acts_for and self._has_acted:
            self.act_for(None)
            return super().page()
        return page

    def answer(self, question: QuestionId, reply: Reply) -> Page:
        if self.only_watches and reply != Picked("seat"):
            return self.page()
        self._notice = None
        return super().answer(question, reply)

    def beat(self) -> None:
        """Call it every `reveal.BEAT_SECONDS`."""
        for place in self.places:
            place.beat()

    def recover(self, error: Exception) -> None:
        """After a fault of the companion's own: back to the table, with what was half answered dropped."""
        self._join()
        self.announce(*complaint(Fault.of(error)))

    # Getting about.

    def confirm_other_game(self) -> Task[None]:
        """One player's stray tap must not take everyone from their game."""
        if not self.session.connected.is_under_way_without(self):
            return
        question = "The table is in the middle of a game. Take everyone to another?"
        if not (yield from ask(partial(confirm, question, "Yes, everyone", "No, play on", default=-1))):
            self._join()
            raise Withdrawn(NOT_BOOKED)

    def open_game(self, shared: SharedGame) -> None:
        self._go_to(shared)
        self.session.connected.lead_to_game(shared, self)

    def follow_to_game(self, shared: SharedGame) -> None:
        if shared is not self.game:
            self._go_to(shared)
            recap = " The recap of the game before is in the Menu." if self.last_downloads else ""
            self.announce(remark(f"The table has gone on to this game.{recap}", "quiet"))
            self.changed()

    def follow_to_place(self, name: str, shared: SharedGame) -> None:
        if not self._is_picking_seat:
            self._watched = shared.revision
            super().follow_to_place(name, shared)

    def leave(self) -> None:
        """A phone does not back out of the table's game."""
        if len(self.places) > 1:
            super().leave()

    def go_home(self) -> None:
        """The game stays open beneath, to go back to."""
        if any(isinstance(place, HomePlace) for place in self.places):
            super().go_home()
        else:
            self.open(HomePlace(self))

    def _follow_seats(self) -> None:
        """A phone whose player is no longer in the game is asked again whose it is."""
        super()._follow_seats()
        if (shared := self.game) and self.holder and self.holder not in shared.game.setup.players:
            self._go_to(shared)

    def _is_free_to_follow(self) -> bool:
        return True

    def _join(self) -> None:
        if shared := self.session.connected.game:
            self._go_to(shared)
        else:
            self._leave_all()
            self.open(WaitingPlace(self) if self.seat == WATCH else HomePlace(self))
        self.session.connected.tell_all()

    def _go_to(self, shared: SharedGame) -> None:
        """To where the table is in that game, by way of the seats unless the phone has one there."""
        if left := self.game:
            self._names[left.file.path] = self.holder
        self._leave_all()
        self.acts_for, self._watched, self._players = None, shared.revision, shared.game.setup.players
        if self.holder or self.seat is None:
            wanted = self._names.get(shared.file.path) or self._last_name
            name = find(wanted, self._players) if wanted else None
            self.seat, self._last_name = Seat("player", name) if name else None, name or self._last_name
        if self.seat is None:
            self.open(SeatPlace(self, shared))
            return
        for place in places_to_join(shared):
            self.show(place, shared)

    def _keep_up(self) -> None:
        """A screen that only watches cannot be taken back by hand, as when the end of a game is undone."""
        shared = self.game
        if shared and shared.revision != self._watched:
            self._watched = shared.revision
            if places_to_join(shared) != [place.NAME for place in self.places]:
                self._go_to(shared)

    def _leave_all(self) -> None:
        self._pop_until(lambda place: False)

    def _as_shown(self, page: Page) -> Page:
        """It names the game's players also where the place has none, as in the rules."""
        home = self.session.home
        if shared := self.game:
            page = page._replace(players=shared.game.setup.players)
        files = [place.open_game.file for place in self.places if place.open_game]
        return without_folders(page, {home.root, home.games, *(file.path.parent for file in files)})

    def _commands(self) -> list[Offer]:
        shared, offers = self.game, []
        if shared and not self._is_picking_seat:
            offers.append(Offer("seat", "Change seat", lambda: self.open(SeatPlace(self, shared))))
        elif self.only_watches:
            offers.append(Offer("seat", "Stop watching", partial(self.take_seat, None)))
        if self.only_watches or self._is_picking_seat:
            return offers
        if shared and (self.acts_for or not self.places[-1].IS_A_JOB):
            offers.append(Offer("to_question", "Answer", self._go_to_question))
        return [*offers, *self._acting_offers(), *super()._commands()]

    def _go_to_question(self) -> None:
        self.act_for(None)
        while len(self.places) > 1 and not self.places[-1].IS_A_JOB:
            self.places[-1].drop_tasks()
            self.leave()

    def _acting_offers(self) -> list[Offer]:
        place = self.places[-1]
        if not (self.holder and place.IS_A_JOB):
            return []
        return [
            Offer(f"for {seat}", name, partial(self.act_for, None if name == self.holder else name))
            for seat, name in enumerate(place.players)
            if name != self.player
        ]
