"""`Phone`, which joins a laptop by QR code, takes a seat and follows the shared game, and `StandalonePhone`."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from companion.conversation.messages import NOT_BOOKED, Advice, Line, error_message, remark
from companion.conversation.page import Back, Choice, OfferedFile, Page, Picked, QuestionId, Reply, Revision, Typed
from companion.conversation.places import HOME, RESULT, SEAT, WAITING, places_to_join
from companion.conversation.play.file_place import FilePlace
from companion.conversation.session import Session
from companion.conversation.shared_game import SharedGame
from companion.conversation.tabs import TabbedDevice
from companion.conversation.task import Task, Withdrawn, ask
from companion.conversation.visibility import game_before
from companion.core.blocks import LabelledReceipt, Span
from companion.core.errors import Fault
from companion.core.setup_changes import renamed_names
from companion.core.text.matching import find
from companion.forms.steps import Takes, confirm
from companion.games import GAMES
from companion.store.files import named


class Seat(NamedTuple):
    """Whom a phone is for: one player, the whole table, or people who only watch."""

    kind: Literal["player", "table", "watch"]
    name: str = ""
    """The player's name if `kind` is "player", and otherwise ""."""

    @property
    def label(self) -> str:
        return {"player": self.name, "table": "The whole table", "watch": "Watching"}[self.kind]


WHOLE_TABLE = Seat("table")
WATCH = Seat("watch")


class Phone(TabbedDevice):
    """The device behind one browser tab."""

    IS_PHONE = True
    IS_GUEST = True

    def __init__(self, session: Session, seat: Seat | None = None) -> None:
        """Connect to the session. `seat` is a returning phone's previous seat, kept if the open game has it."""
        super().__init__(session)
        self._sit(seat)
        self._last_name = self.holder
        """The holder's last player name, kept through a game that they sit out so that they are seated in the next."""
        self._names: dict[Path, str | None] = {}
        """The holder's name in each earlier game, by file, to restore the seat if that game is reopened."""
        self._players: tuple[str, ...] = ()
        """The players' names as of the last change, kept to detect a rename."""
        self._has_acted = False
        """Whether the player in `acts_for` has been asked anything yet."""
        self._watched: Revision = 0
        """The game's revision when the phone last synchronized its places with the other devices."""
        session.connected.devices.append(self)
        self._join()

    def close(self) -> None:
        self.session.connected.devices.remove(self)
        self._leave_all()
        self.session.connected.redraw_all()

    # The seat.

    def _sit(self, seat: Seat | None) -> None:
        self.seat = seat
        """None until a seat is picked."""
        self.holder = seat.name if seat and seat.kind == "player" else None

    def take_seat(self, seat: Seat | None) -> None:
        self._sit(seat)
        self._last_name = self.holder
        self._join()

    @property
    def label(self) -> str:
        return self.seat.label if self.seat else "Someone with no seat yet"

    @property
    def only_watches(self) -> bool:
        return self.seat == WATCH and all(place.NAME != SEAT for place in self.places)

    def changed(self) -> None:
        """Mark the page as out of date. If the holder was renamed, take the new name at once, even while asleep."""
        if (shared := self.game) and shared.game.setup.players != self._players:
            renamed = renamed_names(self._players, shared.game.setup.players)
            self._players = shared.game.setup.players
            if self.holder in renamed:
                self._sit(Seat("player", renamed[self.holder]))
                self._last_name = self.holder
        super().changed()

    def act_for(self, player: str | None) -> None:
        """Answer for `player`, until they have nothing more to answer or all devices move to another place."""
        self._has_acted = False
        super().act_for(player)

    # What the server calls.

    @property
    def without_phones(self) -> tuple[str, ...]:
        """The open game's players who have no phone, so that someone else has to act for them."""
        return tuple(name for name in self.page().players if not self.session.connected.phones_of(name))

    @property
    def asleep(self) -> tuple[str, ...]:
        """The open game's players who have a phone, but none that is awake."""
        phones = {name: self.session.connected.phones_of(name) for name in self.page().players}
        return tuple(name for name, own in phones.items() if own and not any(phone.is_awake for phone in own))

    @property
    def place_name(self) -> str:
        return self.places[-1].NAME

    @property
    def can_go_back(self) -> bool:
        """Whether `Back` leads anywhere. It does on every page but the first that a phone can show."""
        is_first = self.place_name == HOME or (self.place_name == SEAT and self.seat is None) or self.only_watches
        return self.page().question.is_in_form or not is_first

    @property
    def game_key(self) -> str:
        """The key of the open game, or "" if none is open."""
        return self.game.type.key if self.game else ""

    @property
    def is_in_game(self) -> bool:
        """Whether a game is being played here: it is open, its winner is not yet shown, and the user has not left it."""
        if self.game is None or any(place.NAME == HOME for place in self.places):
            return False
        return self.game.is_revealing or not self.game.result

    @property
    def cue(self) -> str:
        """The banner text, such as "Your turn", shown on every page while the holder has to act. Otherwise ""."""
        job = next((place for place in reversed(self.places) if place.IS_A_JOB), None)
        if not (isinstance(job, FilePlace) and self.holder) or self.place_name == SEAT or self._is_play_held_up():
            return ""
        return "" if self.acts_for and job.cue(self.acts_for) else job.cue(self.holder)

    def _is_play_held_up(self) -> bool:
        return any(place.holds_up_play for place in self.places)

    def page(self) -> Page:
        if self.only_watches:
            self._follow_table()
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
        self._notice, self.offered = None, {}
        if isinstance(reply, Back) and self.page().ways_on:  # a refusal's choices are a step of their own
            reply = Picked("forget")
        return super().answer(question, reply)

    def offered_file(self, id: str) -> OfferedFile | None:
        """Return the file that the page offers under `id`, or None if it no longer does."""
        return self.offered.get(id)

    def beat(self) -> None:
        """Advance the reveal of the scores, if one is running. Call it every `BEAT_SECONDS`."""
        if (shared := self.game) and shared.reveal:
            shared.reveal.beat(self)

    def recover(self, error: Exception) -> None:
        """Rejoin the current game after an unexpected `error`, and show the error. Any open form is dropped."""
        self._join()
        self.announce(*error_message(Fault.of(error)))

    # Navigation.

    def confirm_other_game(self) -> Task[None]:
        """Confirm before switching all devices away from a game in progress. Raise `Withdrawn` on a no."""
        if not self.session.connected.is_under_way_without(self):
            return
        prompt = "The table is in the middle of a game. Take everyone to another?"
        if not (yield from ask(partial(confirm, prompt, "Yes, everyone", "No, play on", default=-1, id="other game"))):
            self._join()
            raise Withdrawn(NOT_BOOKED)

    def open_game(self, shared: SharedGame) -> None:
        self._go_to(shared)
        self.session.connected.lead_to_game(shared, self)

    def follow_to_game(self, shared: SharedGame) -> None:
        if shared is not self.game:
            self._go_to(shared)
            recap = " The recap of the game before is under Share, in the Menu." if game_before(shared, self) else ""
            self.announce(remark(f"The table has gone on to this game.{recap}", "quiet"))
            self.changed()

    def follow_to_place(self, name: str, shared: SharedGame) -> None:
        if self.place_name != SEAT:
            self._watched = shared.revision
            super().follow_to_place(name, shared)

    def _follow_seats(self) -> None:
        """Update the places after a change of seats, and ask for a seat if the holder is no longer in the game."""
        super()._follow_seats()
        if (shared := self.game) and self.holder and self.holder not in shared.game.setup.players:
            self._go_to(shared)

    def _is_free_to_follow(self) -> bool:
        return True

    def _join(self) -> None:
        """Open the session's current game, or else the home page (the waiting page on a phone that only watches)."""
        if shared := self.session.connected.game:
            self._go_to(shared)
        else:
            self._leave_all()
            self.show(WAITING if self.seat == WATCH else HOME)
        self.session.connected.redraw_all()

    def _go_to(self, shared: SharedGame) -> None:
        """Open `shared` at its current stage, or open the seat picker if the phone has no seat in that game."""
        if left := self.game:
            self._names[left.file.path] = self.holder
        self._leave_all()
        self.acts_for, self._watched, self._players = None, shared.revision, shared.game.setup.players
        if self.holder or self.seat is None:
            wanted = self._names.get(shared.file.path) or self._last_name
            name = find(wanted, self._players) if wanted else None
            self._sit(Seat("player", name) if name else None)
            self._last_name = name or self._last_name
        for place in places_to_join(shared) if self.seat else [SEAT]:
            self.show(place, shared)

    def _follow_table(self) -> None:
        """Keep a watch-only phone at the game's current stage, as after the end is undone. It has no navigation."""
        shared = self.game
        if shared and shared.revision != self._watched:
            self._watched = shared.revision
            if places_to_join(shared) != [place.NAME for place in self.places]:
                self._go_to(shared)

    # The page.

    def _page_as_shown(self, page: Page) -> Page:
        return _without_folders(page, self._folders())

    def _folders(self) -> set[Path]:
        """Return the folders that a message may name."""
        home = self.session.home
        games = [place.shared.file.path.parent for place in self.places if place.shared]
        return {home.root, home.games, home.trash.root, *(home.box(game).parent for game in GAMES), *games}

    def _commands(self) -> list[Choice]:
        shared, is_picking_seat = self.game, self.place_name == SEAT
        commands = []
        if shared and not is_picking_seat:
            commands.append(Choice("seat", "Change seat", partial(self.show, SEAT, shared)))
        elif self.only_watches:
            commands.append(Choice("seat", "Stop watching", partial(self.take_seat, None)))
        if self.only_watches or is_picking_seat:
            return commands
        if shared and (self.acts_for or not self.places[-1].IS_A_JOB):
            commands.append(Choice("to_question", "Answer", self._go_to_question))
        if shared and self.holder and self.places[-1].IS_A_JOB:
            commands += [
                Choice(f"for {seat}", name, partial(self.act_for, None if name == self.holder else name))
                for seat, name in enumerate(shared.game.setup.players)
                if name != self.player
            ]
        return [*commands, *super()._commands()]

    def _go_to_question(self) -> None:
        self.act_for(None)
        self._switch_to_play()
        while len(self.places) > 1 and not self.places[-1].IS_A_JOB:
            self.places[-1].tasks.drop_all()
            self.leave()


class StandalonePhone(Phone):
    """A phone with no laptop. It runs the program itself, keeps its own data folder, and answers for the whole table."""

    IS_GUEST = False

    def __init__(self, session: Session) -> None:
        self._picked = Path()
        """The temporary copy of the file that was picked last."""
        super().__init__(session, WHOLE_TABLE)

    def answer(self, question: QuestionId, reply: Reply) -> Page:
        if isinstance(reply, Typed) and self.page().question.takes is Takes.FILE:
            self._picked = Path(reply.text)
        super().answer(question, reply)
        if not self.places[-1].shared:
            self._follow_files()
        return self.page()

    def _follow_files(self) -> None:
        """Reload the game beneath this page, which a restore may have changed. Close it if its file is gone."""
        self.close_deleted_games()
        for place in list(self.places):
            if place.shared:
                place.shared.poll()

    def _folders(self) -> set[Path]:
        return {*super()._folders(), self._picked.parent}

    def _commands(self) -> list[Choice]:
        return [command for command in super()._commands() if command.id != "seat"]

    def game_to_reopen(self) -> Path | None:
        """Return the file of the game that a reload should come back to, or None if it should open the home page."""
        return None if any(place.NAME in (HOME, RESULT) for place in self.places) else self.game_to_resume()

    def _page_as_shown(self, page: Page) -> Page:
        page = super()._page_as_shown(page)
        page = page._replace(message=tuple(map(_with_own_advice, page.message)))
        return page._replace(message=tuple(map(_as_unsaved, page.message))) if self.session.storage_problem else page


def _with_own_advice(item: Line | LabelledReceipt) -> Line | LabelledReceipt:
    """Return a part of a message with Share in place of the advice to save in another folder."""
    share = Span(" The game is still here: Share, in the Menu, can save it as a file.")
    if isinstance(item, LabelledReceipt):
        return item
    return Line(tuple(share if part is Advice.SAVE_ELSEWHERE else part for part in item.parts))


def _as_unsaved(item: Line | LabelledReceipt) -> Line | LabelledReceipt:
    """Return a part of a message with "Not saved" in front, if it tells of a change that was just made."""
    if isinstance(item, LabelledReceipt):
        return item._replace(label=Span("Not saved", "warning")) if item.label.text[:1] in ("", "✓") else item
    match item.parts:
        case (Span(text=text), *rest) if text.startswith("✓"):
            return Line((Span(text.replace("✓", "Not saved:"), "warning"), *rest))
    return item


def _without_folders(page: Page, folders: Iterable[Path]) -> Page:
    """Return the page with these folders cut from any path in its texts, so that phones do not learn the laptop's."""
    if not (page.notice or any(isinstance(item, Line) for item in page.message)):
        return page
    starts = sorted((named(folder) + os.sep for folder in folders if folder.name), key=len, reverse=True)

    def cut(text: str) -> str:
        for start in starts:
            text = text.replace(start, "")
        return text

    def cut_part(part: Span | Advice) -> Span | Advice:
        return part._replace(text=cut(part.text)) if isinstance(part, Span) else part

    def cut_line(item: Line | LabelledReceipt) -> Line | LabelledReceipt:
        return Line(tuple(map(cut_part, item.parts))) if isinstance(item, Line) else item

    notice = page.notice._replace(text=cut(page.notice.text)) if page.notice else None
    return page._replace(message=tuple(map(cut_line, page.message)), notice=notice)
