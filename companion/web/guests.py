"""The phones that have joined, and the view that each was last drawn. It knows nothing of HTTP."""

import asyncio
import gc
import html
import json
import secrets
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress

from companion.conversation.page import QuestionId, Reply
from companion.conversation.phone import Phone
from companion.conversation.score.downloads import Downloads, find_downloads
from companion.conversation.seats import Seat
from companion.conversation.session import Session
from companion.core.errors import Fault
from companion.web import assets
from companion.web.drawing import Drawing, draw
from companion.web.limits import TurnedAway
from companion.web.taps import write_seat

PING_SECONDS = 5
SILENCE_SECONDS = 15
"""A phone answers the pings. One that has said nothing for so long counts as asleep, though its stream is open."""
_JOINS_BETWEEN_SWEEPS = 50
"""An ended stream and a phone that has left are cycles of garbage, for which the program otherwise rarely looks."""
_FAULT = '<main class="lone"><h1>This page cannot be shown</h1><p role="alert">{}</p><p>Go on at the laptop.</p></main>'


class Guest:
    """One page in one browser."""

    def __init__(self, session: Session, seat: Seat | None, here: str) -> None:
        self._here = here
        self.phone = Phone(session, seat)
        self.phone.on_change = self._wake
        self.phone.is_awake = False
        self._life = secrets.token_hex(4)
        """Part of every question's id, so that an answer from before a restart fits no question after it."""
        self._out_of_view: frozenset[str] = frozenset()
        """The parts of the page that the phone has said it does not show, such as another tab."""
        self._count = 0
        self._view: str | None = None
        self._news: asyncio.Event | None = None
        """Wakes the one stream that is open."""
        self._is_failing = False
        """Going back to the table has not got round a fault. It is not tried again until a page has been drawn."""
        self._is_gone = False
        self._heard_at = time.monotonic()

    def view(self) -> str:
        """The page as JSON. Of two views, the one with the higher count is the later."""
        if self._view is None or self._is_failing:
            question, drawn = self._page_or_fault()
            self._count += 1
            view = {
                "version": assets.version(),
                "life": self._life,
                "count": self._count,
                "question": question,
                "seat": write_seat(self.phone.seat),
                **drawn._asdict(),
            }
            self._view = json.dumps(view, ensure_ascii=False)
        return self._view

    def _page_or_fault(self) -> tuple[str, Drawing]:
        """After a fault the phone goes back to the table. If that cannot be drawn either, the fault is all it shows."""
        try:
            return self._page()
        except Exception as error:  # noqa: BLE001 - a fault on one phone must not stop the table
            self._recover(error)
            with suppress(Exception):
                return self._page()
            self._is_failing = True
            return "", Drawing(_FAULT.format(html.escape(str(Fault.of(error)))), {})

    def _page(self) -> tuple[str, Drawing]:
        """The question's id, and the page."""
        page = self.phone.page()
        serial, revision = page.question.id
        drawn = draw(self.phone, page, self._here, self._out_of_view)
        self._is_failing = False
        return f"{self._life}-{serial}-{revision}", drawn

    def look_away_from(self, parts: frozenset[str]) -> None:
        if self._out_of_view - parts:
            self._view = None
        self._out_of_view = parts

    def answer(self, question: str, reply: Reply) -> None:
        """The new view goes back with the answer, so the stream is not woken for it."""
        life, *numbers = question.split("-")
        if life == self._life and len(numbers) == 2 and all(each.isdecimal() and len(each) < 12 for each in numbers):
            self._safely(lambda: self.phone.answer(QuestionId(int(numbers[0]), int(numbers[1])), reply))
            self._view = None

    def heard(self) -> None:
        """Note that a request has come from this phone."""
        self._heard_at = time.monotonic()
        self._set_awake(self._news is not None)

    def poll(self) -> None:
        if time.monotonic() - self._heard_at > SILENCE_SECONDS:
            self._set_awake(False)
        if self.phone.is_awake:
            self._safely(self.phone.poll)

    def beat(self) -> None:
        self._safely(self.phone.beat)

    def _safely(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Exception as error:  # noqa: BLE001 - a fault on one phone must not stop the table
            self._recover(error)

    def _recover(self, error: Exception) -> None:
        """It wakes the other phones, so two with a lasting fault would otherwise wake each other without end."""
        if not self._is_failing:
            with suppress(Exception):
                self.phone.recover(error)

    async def views(self) -> AsyncGenerator[str | None, None]:
        """The view now and after every change, or None where nothing has happened for a while.

        A slow reader only misses the views in between. It ends once another is opened, or the guest is sent away.
        """
        if self._is_gone:
            return
        self._end_stream()
        news = self._news = asyncio.Event()
        self._set_awake(True)
        news.set()
        try:
            while self._news is news:
                with suppress(TimeoutError):
                    async with asyncio.timeout(PING_SECONDS):
                        await news.wait()
                if self._news is news:
                    view = self.view() if news.is_set() else None
                    news.clear()
                    yield view
        finally:
            if self._news is news:
                self._news = None
                self._set_awake(False)

    def leave(self) -> None:
        self._is_gone = True
        self._end_stream()
        self.phone.close()

    def _end_stream(self) -> None:
        news, self._news = self._news, None
        if news:
            news.set()

    def _set_awake(self, is_awake: bool) -> None:
        if is_awake != self.phone.is_awake:
            self.phone.is_awake = is_awake
            self.phone.session.connected.tell_all()

    def _wake(self) -> None:
        self._view = None
        if self._news:
            self._news.set()


class Guests:
    def __init__(self, session: Session, most: int) -> None:
        self._evening, self._most = session, most
        self._by_id: dict[str, Guest] = {}
        """The one that joined longest ago comes first."""
        self._is_closed = False
        self._joins = 0

    def __len__(self) -> int:
        return len(self._by_id)

    def join(self, phone_id: str, seat: Seat | None, here: str, earlier_id: str = "") -> Guest:
        """Return the guest of that id, or a new one at that seat, whose page has the path `here`.

        Each load of the page has a new id, and names its tab's earlier one. It goes on as that guest after a reload.
        If that guest is still there, the tab was duplicated, and only takes the same seat.
        """
        if self._is_closed:
            raise TurnedAway(503, "Phones have been turned off on the laptop.")
        self._joins += 1
        if self._joins % _JOINS_BETWEEN_SWEEPS == 0:
            gc.collect()
        if phone_id not in self._by_id and (earlier := self._by_id.get(earlier_id)):
            seat = earlier.phone.seat
            if not earlier.phone.is_awake:
                self._by_id[phone_id] = self._by_id.pop(earlier_id)
        if phone_id not in self._by_id:
            self._make_room()
        guest = self._by_id.pop(phone_id, None) or Guest(self._evening, seat, here)
        self._by_id[phone_id] = guest
        return guest

    def get(self, phone_id: str) -> Guest:
        """Return the guest that a request comes from."""
        if phone_id not in self._by_id:
            raise TurnedAway(409, "This phone has to join again.")
        self._by_id[phone_id].heard()
        return self._by_id[phone_id]

    def downloads(self, game_id: str | None) -> Downloads | None:
        return find_downloads(self._evening.connected, game_id)

    def _make_room(self) -> None:
        """A phone that sleeps gives up its place. It takes its seat again when it wakes."""
        if len(self._by_id) < self._most:
            return
        sleepers = [phone_id for phone_id, guest in self._by_id.items() if not guest.phone.is_awake]
        if not sleepers:
            raise TurnedAway(503, f"The table is full: {self._most} devices have joined, which is the limit.")
        self._send_away(sleepers[0])

    def _send_away(self, phone_id: str) -> None:
        self._by_id.pop(phone_id).leave()

    def send_all_away(self) -> None:
        for phone_id in list(self._by_id):
            self._send_away(phone_id)

    def close(self) -> None:
        self._is_closed = True
        self.send_all_away()

    def poll(self) -> None:
        for guest in self._by_id.values():
            guest.poll()

    def beat(self) -> None:
        for guest in self._by_id.values():
            guest.beat()
