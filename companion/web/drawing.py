"""Draws a phone's page as HTML. `page.html` draws any page of blocks, and a game's own pages have templates."""

import json
import zlib
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from companion.conversation.bookmark import bookmark_of
from companion.conversation.messages import Advice, Line, Message
from companion.conversation.page import CLOSE_CARD, Choice, Page, Question, Typed
from companion.conversation.phone import Phone
from companion.conversation.play import timing
from companion.core.blocks import SKETCHED_SPACES, TURNS_PAGE, Items, LabelledReceipt, Tabs, are_choices, spans, walk
from companion.core.text.english import listed, ordinal
from companion.forms.steps import KEYS_ONLY, LIST, Takes
from companion.games import GAMES
from companion.playlog.race_chart import race_chart
from companion.web.menu import menu_of

_ADVICE = {
    Advice.FORCE: "",
    Advice.GO_BACK: " Or go back.",
    Advice.SAVE_ELSEWHERE: " The game is still here: the laptop's Menu can save it elsewhere.",
    Advice.RESTORE: "",
    Advice.WHAT_IF: "tap “What if…”",
    Advice.PHONES: "open Phones on the laptop",
    Advice.SCORE: "open the Menu, and tap Score",
}
_TEMPLATES = {name: template for game in GAMES.values() for name, template in game.look.templates.items()}
_PAGE_LENGTH = 40
_MANY_ORDERS = 5
_DICE_FIELDS = ("die", "dice", "was")


class Drawing(NamedTuple):
    html: str
    parts: dict[str, str]
    """The HTML for each element that has a `data-part`, by that name."""


class Answers(NamedTuple):
    """A question's choices, grouped by the kind of button that shows them."""

    own_row: Sequence[Choice]
    """Choices that come and go, such as a list's Done. They get a row apart, so that the other buttons do not move."""
    seats: Sequence[Choice]
    any_move: Choice | None
    """The last choice in the menu of moves, which opens the list of all the other moves."""
    numbers: Sequence[Choice]
    are_dice: bool
    others: Sequence[Choice]


@cache
def templates() -> Environment:
    """Return the Jinja environment for phones. It also loads the recap's templates, to share their artwork."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader("companion.web"), PackageLoader("companion.playlog")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "ordinal": ordinal,
        "listed": listed,
        "json": json.dumps,
        "advice": _ADVICE.__getitem__,
        "said_key": _said_key,
        "spans": spans,
        "kind": lambda block: type(block).__name__,
        "page_in_view": _page_in_view,
        "race_chart": race_chart,
    }
    environment.globals |= {
        "once": _once,
        "TURNS_PAGE": TURNS_PAGE,
        "SKETCHED_SPACES": SKETCHED_SPACES,
        "CLOSE_CARD": CLOSE_CARD,
    }
    environment.tests |= {
        "choices": are_choices,
        "line": lambda item: isinstance(item, Line),
        "advice": lambda part: isinstance(part, Advice),
    }
    return environment


@lru_cache(maxsize=512)
def _once(macro: Callable[..., str], *arguments: Hashable) -> str:
    """Call a Jinja macro, caching its HTML. Most of a page is the same on every phone and from move to move."""
    return macro(*arguments)


def _template(phone: Phone, page: Page) -> str:
    """Return the name of the template that draws the page."""
    if page.controls.typing == "moves" and page.board and page.board.depth == "full":
        return "table.html"
    return _TEMPLATES.get(phone.place_name, "page.html")


def _page_in_view(block: Items) -> range:
    """Return the indexes of the items on a paged list's current page. Pages count from the end, so the last is full."""
    count = len(block.items)
    if not block.is_paged or not count:
        return range(count)
    stop = count - (count - 1 - (block.at or 0)) // _PAGE_LENGTH * _PAGE_LENGTH
    return range(max(0, stop - _PAGE_LENGTH), stop)


def _foot(page: Page) -> list[Choice]:
    """Return the choices and commands to draw as links under the question. A form's options are never among them."""
    choices = {choice.id: choice for choice in (*page.question.choices, *page.commands) if not choice.is_option}
    return [_with_phone_label(choice, page) for choice in choices.values() if choice.id in page.controls.phone_foot]


def _drawn_in_blocks(page: Page) -> Iterator[str]:
    """Yield the ids of the choices that the page's blocks have buttons for."""
    for block in walk(page.blocks):
        if isinstance(block, Items):
            yield from (item.choice for item in block.items if item.choice)
        elif isinstance(block, Tabs):
            yield from block.labels


def draw(phone: Phone, page: Page, out_of_view: Container[str] = ()) -> Drawing:
    """Render `page` as HTML, omitting the `data-part` elements in `out_of_view`."""
    commands = {command.id: command for command in page.commands}
    question, players = page.question, page.players
    mine = players.index(phone.player) if phone.player in players else None
    parts: dict[str, str] = {}

    def part(name: str, caller: Callable[[], str]) -> str:
        if name not in out_of_view:
            parts[name] = caller()
        return ""

    message, answers, name = _message(phone, page), _answers(page), _template(phone, page)
    template = templates().get_template(name)
    html = template.render(
        part=part,
        phone=phone,
        page=page,
        board=page.board,
        question=question,
        commands=commands,
        menu=menu_of(page, phone),
        cue=phone.cue,
        timing=timing,
        bookmark=bookmark_of(phone, page)._asdict(),
        answers=answers,
        foot=_foot(page),
        art_template=GAMES[phone.game_key].look.art_template if phone.game_key else "",
        message=message,
        contents=_contents(phone, page, message, is_table=name == "table.html"),
        mine=mine,
        watches=phone.only_watches,
        takes=question.takes.value,
        game=phone.game_key,
    )
    return Drawing(html, parts)


def _contents(phone: Phone, page: Page, message: Message, *, is_table: bool) -> list[str]:
    """Return the classes that tell the style sheets what the page holds, by which they share out its height."""
    question = page.question
    receipts = [item.summary for item in message if isinstance(item, LabelledReceipt)]
    spelled_out = [each for summary in receipts if not summary.is_record for each in summary.own_to_do(phone.player)]
    orders = sum(len(each.instructions) for each in spelled_out)
    is_asked = not (phone.only_watches or page.ways_on or question.is_in_form or question.figure)
    has_parts = is_table and any(choice.part not in ("", LIST, "seat") for choice in question.choices)
    is_mover = orders > 1 and any(summary.mover == phone.player and not summary.is_record for summary in receipts)
    held = {
        "has-actions": is_asked and (has_parts or question.grid),
        "has-grid": is_asked and question.grid,
        "has-orders": orders,
        "several-orders": orders > 1,
        "asks-after-orders": is_asked and is_mover and not (has_parts or question.grid or question.waits_for),
        "many-orders": orders >= _MANY_ORDERS,
        "has-rule": any(summary.rules_for(phone.player) for summary in receipts),
        "has-remark": len(receipts) < len(message),
        "has-offers": not phone.only_watches and any(command.is_suggested for command in page.commands),
        "two-banners": phone.acts_for or phone.session.storage_problem,
        "is-waiting": question.waits_for,
        "is-reading": question.topic == "reading",
    }
    return [name for name, is_held in held.items() if is_held]


def _said_key(message: Message) -> int:
    """Return a checksum for `data-key`. When it changes, the script recreates the element, scrolled to its top."""
    return zlib.crc32(repr(message).encode())


def _message(phone: Phone, page: Page) -> Message:
    """Return the page's message. A form previews its move in place of an older receipt. A card needs no preview."""
    preview = phone.preview(Typed("")) if page.question.is_in_form and not page.question.card else None
    said = page.message
    if page.question.is_in_form:
        said = tuple(item for item in said if not isinstance(item, LabelledReceipt))
    return (*said, *(preview or ()))


def _answers(page: Page) -> Answers:
    """Group the choices for the question's panel by kind of button, skipping those that are drawn elsewhere."""
    question, elsewhere = page.question, {*_drawn_in_blocks(page), *page.controls.phone_foot}
    shown = [
        choice for choice in question.choices if not choice.cell and (choice.is_option or choice.id not in elsewhere)
    ]
    apart = (LIST, KEYS_ONLY, "seat", *question.row_heads)
    choices = [_with_phone_label(choice, page) for choice in shown if choice.part not in apart]
    any_move = choices.pop() if question.topic == "menu" else None
    numbers = [choice for choice in choices if _is_number(choice, question)]
    return Answers(
        own_row=[choice for choice in shown if choice.part == LIST],
        seats=[choice for choice in shown if choice.part == "seat"],
        any_move=any_move,
        numbers=numbers,
        are_dice=question.field in _DICE_FIELDS and question.takes is Takes.CHOICE,
        others=[each for each in choices if each not in numbers],
    )


def _with_phone_label(choice: Choice, page: Page) -> Choice:
    """Return `choice` with its label for phones. Phones show no shortcuts, so a slot's label gains its number."""
    if not choice.is_option:
        return choice._replace(label=page.controls.phone_labels.get(choice.id, choice.label))
    if page.question.field == "slot" and choice.shortcut.isdecimal() and not choice.label.isdecimal():
        return choice._replace(label=f"Slot {choice.shortcut}, {choice.label}")
    return choice


def _is_number(choice: Choice, question: Question) -> bool:
    """Return whether `choice` is a number, or a numeric question's zero, and so is drawn as a small keypad button."""
    is_none = question.takes is Takes.NUMBER and choice.id == "0"
    return is_none or (question.takes is not Takes.TEXT and choice.label.lstrip("-").isdecimal())
