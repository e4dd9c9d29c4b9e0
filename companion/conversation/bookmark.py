"""Describes where a phone is, so that its script (`memory.js`) can return there after a reload."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.conversation.page import Page
from companion.conversation.phone import Phone
from companion.conversation.place import Place
from companion.conversation.places import HOME, PLAY, RESULT
from companion.conversation.play.grid_place import GridPlace
from companion.conversation.shared_game import SharedGame

_OPENED_BY_COMMAND = ("sums", "log", "match", "box", "details", "lesson", "pack_away", "put_back", "table_setup")
"""The places that a command of the same name opens."""
_WITH_NO_GAME = (HOME, "setup", "sums", "settle", "learn", "lesson", "table_setup")
"""The places with no game that save nothing until they open one."""

SavedReply = tuple[str, dict[str, object]]
"""The start of `Bookmark.asked` for a question, and the reply to give to it."""


class Bookmark(NamedTuple):
    place: str
    asked: str
    """Identifies the question across restarts: its place's name, a colon and a checksum."""
    state: str = ""
    """Identifies the saved game's content. It is "" where replies are not given again, as on a laptop's guest."""
    way: tuple[SavedReply, ...] = ()
    """The replies that lead from the page that a restart opens to this place and cell."""


def bookmark_of(phone: Phone, page: Page) -> Bookmark:
    names = [place.NAME for place in phone.places]
    places = phone.places[names.index(HOME) :] if HOME in names else phone.places  # a restart opens nothing beneath it
    place, shared = places[-1], places[0].shared
    bookmark = Bookmark(place.NAME, f"{place.NAME}:{_checksum(page, place, shared):08x}")
    if phone.IS_GUEST or phone.tab != PLAY or phone.offered:
        return bookmark
    if place.NAME == RESULT:
        return _at_result(bookmark, place)
    if not _can_repeat_replies(place, shared):
        return bookmark
    return bookmark._replace(state=str(shared.file.checksum) if shared else HOME, way=tuple(_way(places, page)))


def _at_result(bookmark: Bookmark, place: Place) -> Bookmark:
    """Add the way from the home page. A saved result gets a state that no restart has, so that it is not saved again."""
    if (replies := place.replies_so_far()) is None:
        return bookmark._replace(state="saved")
    steps: list[SavedReply] = [(f"{HOME}:", {"pick": RESULT}), *((f"{RESULT}:", reply) for reply in replies)]
    return bookmark._replace(state=HOME, way=tuple(steps))


def _can_repeat_replies(place: Place, shared: SharedGame | None) -> bool:
    """Return whether a reply at `place` saves nothing, as long as the open game `shared` stays as it is."""
    return place.shared is shared if place.shared else place.NAME in _WITH_NO_GAME


def _checksum(page: Page, place: Place, shared: SharedGame | None) -> int:
    """Return a checksum of the question. Any move changes it, except for a cell, since all fill those in at once."""
    question = page.question
    game = shared and (shared.file.path.name, None if question.figure else len(shared.game.lines))
    words = page.headline.text, question.prompt, question.detail, question.line
    answers = place.tasks.form and place.tasks.form.given
    return zlib.crc32(ascii((game, place.device.player, words, answers, question.step, question.figure)).encode())


def _way(places: Sequence[Place], page: Page) -> Iterator[SavedReply]:
    for beneath, place in pairwise(places):
        if place.NAME in _OPENED_BY_COMMAND and _can_repeat_replies(place, places[0].shared):
            yield f"{beneath.NAME}:", {"pick": place.NAME}
            yield from ((f"{place.NAME}:", reply) for reply in place.replies_so_far() or ())
    if page.question.figure and isinstance(place := places[-1], GridPlace):
        yield f"{place.NAME}:", {"point": place.cursor}
