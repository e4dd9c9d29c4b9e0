"""What a phone sends, read into the conversation's replies. A phone sends answers, never state."""

import json
import re
import unicodedata
from collections.abc import Mapping

from companion.conversation.page import Back, Picked, Pointed, Reply, Searching, Typed, Written
from companion.conversation.seats import WATCH, WHOLE_TABLE, Seat
from companion.core import limits
from companion.web.limits import TurnedAway

_PHONE_ID = re.compile(r"[0-9a-f]{16,64}")
_LINE_BREAKS = re.compile(r"[\r\n\t]")


def _unreadable(what: str) -> TurnedAway:
    return TurnedAway(400, f"The laptop could not read {what}. Reload the page.")


def read_body(raw: bytes) -> Mapping[str, object]:
    try:
        body = json.loads(raw)
        json.dumps(body, ensure_ascii=False).encode()  # half of a surrogate pair is no text
    except (ValueError, RecursionError):
        raise _unreadable("the request") from None
    if not isinstance(body, dict):
        raise _unreadable("the request")
    return body


def read_phone_id(value: object) -> str:
    if not (isinstance(value, str) and _PHONE_ID.fullmatch(value)):
        raise _unreadable("which phone this is")
    return value


def read_question(value: object) -> str:
    if not isinstance(value, str):
        raise _unreadable("which question is answered")
    return value


def read_parts(value: object) -> frozenset[str]:
    if not (isinstance(value, list) and all(isinstance(each, str) for each in value)):
        raise _unreadable("what is in view")
    return frozenset(value)


def read_reply(value: object) -> Reply:
    match value:
        case {"pick": str(choice)}:
            return Picked(choice)
        case {"write": [row, column, str(text)]}:
            return Written(_index(row), _index(column), _one_line(text))
        case {"point": [row, column]}:
            return Pointed(_index(row), _index(column), is_tap=True)
        case {"text": str(text)}:
            return Typed(_one_line(text))
        case {"search": str(text)}:
            return Searching(_one_line(text))
        case {"back": True}:
            return Back()
    raise _unreadable("the answer")


def _index(value: object) -> int:
    if type(value) is not int or not 0 <= value <= limits.KEYS:
        raise _unreadable("which row or column that is")
    return value


def _one_line(text: str) -> str:
    if "\0" in text:
        raise TurnedAway(400, "The text holds a NUL character, which no name or figure can have.")
    return _LINE_BREAKS.sub(" ", text)


def write_seat(seat: Seat | None) -> str:
    """As the page keeps it in its address, to find it again."""
    if seat is None:
        return ""
    return f"player:{seat.name}" if seat.kind == "player" else seat.kind


def read_seat(value: object) -> Seat | None:
    """None for anything that is no seat, so that the phone is simply asked."""
    if not isinstance(value, str):
        return None
    kind, _, name = value.partition(":")
    if kind == "player" and 0 < len(unicodedata.normalize("NFC", name)) <= limits.NAME:
        return Seat("player", name)
    return {"table": WHOLE_TABLE, "watch": WATCH}.get(value)
