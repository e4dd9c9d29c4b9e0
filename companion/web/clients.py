"""Tracks the browser tabs that have joined. Each has a `Phone` and a view, which is its rendered page as JSON."""

import asyncio
import gc
import html
import json
import secrets
import time
import unicodedata
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import suppress

from starlette.exceptions import HTTPException

from companion.conversation.page import QuestionId, Reply
from companion.conversation.phone import WATCH, WHOLE_TABLE, Phone, Seat
from companion.conversation.session import Session
from companion.core import limits
from companion.core.errors import Fault
from companion.web import assets
from companion.web.drawing import Drawing, draw

PING_SECONDS = 5
SILENCE_SECONDS = 15
"""A phone that has answered no ping for this long counts as asleep, even if its stream is open."""
_JOINS_BETWEEN_GC = 50
"""How often to collect garbage: ended streams leave reference cycles, and the program otherwise collects rarely."""
_FAULT = '<main class="lone"><h1>This page cannot be shown</h1><p role="alert">{}</p><p>Go on at the laptop.</p></main>'


def _write_seat(seat: Seat | None) -> str:
    """Serialise `seat` for the page's URL, such as "player:Axl" or "watch". None gives ""."""
    if seat is None:
        return ""
    return f"player:{seat.name}" if seat.kind == "player" else seat.kind


def read_seat(value: object) -> Seat | None:
    """Parse a seat from the page's URL, such as "player:Axl". Return None if invalid; the user is then asked."""
    kind, _, name = str(value).partition(":")
    if kind == "player" and 0 < len(unicodedata.normalize("NFC", name)) <= limits.NAME:
        return Seat("player", name)
    return {"table": WHOLE_TABLE, "watch": WATCH}.get(str(value))


class Client:
    """One browser tab, with the `Phone` that it shows and the stream that keeps it up to date."""

    def __init__(self, session: Session, seat: Seat | None, here: str) -> None:
        self._here = here
        self.phone = Phone(session, seat)
        self.phone.on_change = self._mark_changed
        self.phone.is_awake = False
        self._run_id = secrets.token_hex(4)
        """A random prefix for question ids, so that an answer from before a server restart is ignored."""
        self._out_of_view: frozenset[str] = frozenset()
        """The parts of the page that the phone has said it does not show, such as another tab."""
        self._count = 0
        self._view: str | None = None
        self._stream_event: asyncio.Event | None = None
        """The event that wakes the open stream, or None if there is no stream."""
        self._is_failing = False
        """Whether recovery from a fault has failed too. It is not tried again until a page has been drawn."""
        self._is_gone = False
        self._heard_at = time.monotonic()

    def view(self) -> str:
        """Return the rendered page as JSON, cached. Its "count" lets the browser discard a view that arrives late."""
        if self._view is None or self._is_failing:
            question, drawn = self._page_or_fault()
            self._count += 1
            view = {
                "version": assets.version(),
                "life": self._run_id,
                "count": self._count,
                "question": question,
                "seat": _write_seat(self.phone.seat),
                **drawn._asdict(),
            }
            self._view = json.dumps(view, ensure_ascii=False)
        return self._view

    def _page_or_fault(self) -> tuple[str, Drawing]:
        """Return the question id and rendered page. After an exception, recover and retry once, else show the error."""
        try:
            return self._page()
        except Exception as error:  # noqa: BLE001 - a fault on one phone must not stop the table
            self._recover(error)
            with suppress(Exception):
                return self._page()
            self._is_failing = True
            return "", Drawing(_FAULT.format(html.escape(str(Fault.of(error)))), {})

    def _page(self) -> tuple[str, Drawing]:
        """Return the current question's id and the drawn page."""
        page = self.phone.page()
        serial, revision = page.question.id
        drawn = draw(self.phone, page, self._here, self._out_of_view)
        self._is_failing = False
        return f"{self._run_id}-{serial}-{revision}", drawn

    def hide_parts(self, parts: frozenset[str]) -> None:
        """Omit the `data-part` elements named in `parts` from later views, since the browser is hiding them."""
        if self._out_of_view - parts:
            self._view = None
        self._out_of_view = parts

    def answer(self, question: str, reply: Reply) -> None:
        """Pass `reply` to the phone if `question` is an id from this client. The caller must send the new view."""
        life, *numbers = question.split("-")
        if life == self._run_id and len(numbers) == 2 and all(each.isdecimal() and len(each) < 12 for each in numbers):
            self._safely(lambda: self.phone.answer(QuestionId(int(numbers[0]), int(numbers[1])), reply))
            self._view = None

    def note_request(self) -> None:
        """Record that this phone has just made a request. It then counts as awake, if its event stream is open."""
        self._heard_at = time.monotonic()
        self._set_awake(self._stream_event is not None)

    def poll(self) -> None:
        """Mark a silent phone as asleep, and let an awake one look for changes to its game's file."""
        if time.monotonic() - self._heard_at > SILENCE_SECONDS:
            self._set_awake(False)
        if self.phone.is_awake:
            self._safely(self.phone.poll)

    def beat(self) -> None:
        """Advance whatever is animated on the phone's page by one step."""
        self._safely(self.phone.beat)

    def _safely(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Exception as error:  # noqa: BLE001 - a fault on one phone must not stop the table
            self._recover(error)

    def _recover(self, error: Exception) -> None:
        """Reset the phone after `error`, unless that already failed: failing phones would wake each other forever."""
        if not self._is_failing:
            with suppress(Exception):
                self.phone.recover(error)

    async def views(self) -> AsyncGenerator[str | None, None]:
        """Yield the view now and after every change, and None whenever it is time for a ping.

        A slow reader skips views. The stream ends when another is opened or the client is removed.
        """
        if self._is_gone:
            return
        self._end_stream()
        news = self._stream_event = asyncio.Event()
        self._set_awake(True)
        news.set()
        try:
            while self._stream_event is news:
                with suppress(TimeoutError):
                    async with asyncio.timeout(PING_SECONDS):
                        await news.wait()
                if self._stream_event is news:
                    view = self.view() if news.is_set() else None
                    news.clear()
                    yield view
        finally:
            if self._stream_event is news:
                self._stream_event = None
                self._set_awake(False)

    def leave(self) -> None:
        self._is_gone = True
        self._end_stream()
        self.phone.close()

    def _end_stream(self) -> None:
        news, self._stream_event = self._stream_event, None
        if news:
            news.set()

    def _set_awake(self, is_awake: bool) -> None:
        if is_awake != self.phone.is_awake:
            self.phone.is_awake = is_awake
            self.phone.session.connected.redraw_all()

    def _mark_changed(self) -> None:
        self._view = None
        if self._stream_event:
            self._stream_event.set()


class Clients:
    """All the clients of one server, up to a limit."""

    def __init__(self, session: Session, most: int) -> None:
        self.session, self._most = session, most
        self._by_id: dict[str, Client] = {}
        """The clients in the order in which they last joined."""
        self._is_closed = False
        self._joins = 0

    def __iter__(self) -> Iterator[Client]:
        return iter(self._by_id.values())

    def join(self, phone_id: str, seat: Seat | None, here: str, earlier_id: str = "") -> Client:
        """Return the client for `phone_id`, creating one at `seat` if needed. `here` is the URL path of its page.

        Each page load has a new id, and sends its tab's previous one as `earlier_id`. A reloaded tab takes over that
        client. If that client is still awake, the tab is a duplicate, and gets a new client at the same seat.
        """
        if self._is_closed:
            raise HTTPException(503, "Phones have been turned off on the laptop.")
        self._joins += 1
        if self._joins % _JOINS_BETWEEN_GC == 0:
            gc.collect()
        if phone_id not in self._by_id and (earlier := self._by_id.get(earlier_id)):
            seat = earlier.phone.seat
            if not earlier.phone.is_awake:
                self._by_id[phone_id] = self._by_id.pop(earlier_id)
        if phone_id not in self._by_id:
            self._make_room()
        client = self._by_id.pop(phone_id, None) or Client(self.session, seat, here)
        self._by_id[phone_id] = client
        return client

    def get(self, phone_id: str) -> Client:
        """Return the client for `phone_id`, and record that it is active. Raise HTTP 409 if it has not joined."""
        if phone_id not in self._by_id:
            raise HTTPException(409, "This phone has to join again.")
        self._by_id[phone_id].note_request()
        return self._by_id[phone_id]

    def _make_room(self) -> None:
        """Remove a sleeping client if the server is full. Refuse the request if all are awake."""
        if len(self._by_id) < self._most:
            return
        sleepers = [phone_id for phone_id, client in self._by_id.items() if not client.phone.is_awake]
        if not sleepers:
            raise HTTPException(503, f"The table is full: {self._most} devices have joined, which is the limit.")
        self._by_id.pop(sleepers[0]).leave()

    def remove_all(self) -> None:
        for phone_id in list(self._by_id):
            self._by_id.pop(phone_id).leave()

    def close(self) -> None:
        self._is_closed = True
        self.remove_all()
