"""Draws a phone's page as HTML. Each place has a template of its name."""

import json
import re
import zlib
from collections.abc import Callable, Container, Hashable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from companion.conversation.messages import Advice, Line, Message
from companion.conversation.page import Choice, Page, Question, Typed
from companion.conversation.phone import Phone
from companion.core.blocks import Items, LabelledReceipt, Tabs, are_choices, spans, walk
from companion.core.text.english import listed, ordinal
from companion.forms.steps import LIST, Takes
from companion.games import GAMES

_ADVICE = {
    Advice.FORCE: "",
    Advice.GO_BACK: " Or go back.",
    Advice.STOP_ASKING: " You can stop at any time.",
    Advice.SAVE_ELSEWHERE: " The game is still here: the laptop's Menu can save it elsewhere.",
    Advice.RESTORE: "",
    Advice.WHAT_IF: "tap “What if…”",
    Advice.PHONES: "open Phones on the laptop",
    Advice.SCORE: "open the Menu, and tap Score",
}
_MENU = {
    "plan": "",
    "log": "The log",
    "rules": "Look up a rule",
    "sums": "",
    "amend": "Change my last turn",
    "match": "Correct a figure",
    "under_way": "Set the faders",
    "details": "",
    "scores": "",
    "redo": "Redo",
    "stop": "",
    "seat": "",
    "home": "Another game",
}
"""The commands that the menu has, in order, with any words of its own for them."""
_LONGER_LABELS = {
    "objective": "Rank an end objective",
    "lengths": "Change the lengths",
    "under_way": "The game has already begun",
}
_TEMPLATES = {
    **{name: template for game in GAMES.values() for name, template in game.look.templates.items()},
}
_PAGE_LENGTH = 40
_DRAWING = re.compile(r"[─━│┃┌┏└┗■]|\S {3}")
_DICE_FIELDS = ("die", "dice", "was")


class Drawing(NamedTuple):
    html: str
    parts: dict[str, str]
    """What goes in each element that has a `data-part`."""


class Answers(NamedTuple):
    """A question's choices, sorted by how they are drawn."""

    numbers: list[Choice]
    are_dice: bool
    others: list[Choice]
    any_move: Choice | None
    """The last choice of a menu, which leads to every other move."""
    booking: Choice | None = None
    """In a filled-in form, the choice that enters it. The others change it."""
    seats: tuple[Choice, ...] = ()
    for_list: tuple[Choice, ...] = ()
    """They come and go as a list grows, so they have a row of their own and the items' buttons stay where they are."""


@cache
def templates() -> Environment:
    """With the recap's own, whose scenes and players' marks the phones share."""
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
    }
    environment.globals["once"] = _once
    environment.tests |= {
        "choices": are_choices,
        "line": lambda item: isinstance(item, Line),
        "drawn": lambda line: bool(_DRAWING.search(line)),
        "advice": lambda part: isinstance(part, Advice),
    }
    return environment


@lru_cache(maxsize=512)
def _once(macro: Callable[..., str], *arguments: Hashable) -> str:
    """A piece of a page is often the same on every phone, and most pieces outlast a move."""
    return macro(*arguments)


def _template(phone: Phone, page: Page) -> str:
    """Return the name of the template that draws the page."""
    if phone.place_name in ("table", "mend") and page.board.depth == "full":
        return "table.html"
    return _TEMPLATES.get(phone.place_name, "page.html")


def _page_in_view(block: Items) -> range:
    """Return the indexes of the items to send. Pages are counted from the end, so that the latest items are together."""
    count = len(block.items)
    if not block.is_paged:
        return range(count)
    stop = count - (count - 1 - (block.at or 0)) // _PAGE_LENGTH * _PAGE_LENGTH
    return range(max(0, stop - _PAGE_LENGTH), stop)


def _foot(page: Page) -> list[Choice]:
    """Return the choices and commands to draw as links under the question. A form's options are never among them."""
    choices = (*page.question.choices, *page.commands)
    return [choice for choice in choices if choice.id in page.controls.phone_foot and not choice.is_option]


def _drawn_in_blocks(page: Page) -> Iterator[str]:
    """Yield the ids of the choices that the page's blocks have buttons for."""
    for block in walk(page.blocks):
        if isinstance(block, Items):
            yield from (item.choice for item in block.items if item.choice)
        elif isinstance(block, Tabs):
            yield from block.labels


def draw(phone: Phone, page: Page, here: str, out_of_view: Container[str] = ()) -> Drawing:
    """`here` is the path of the page, which its links begin with. Parts that are out of view are left out."""
    commands = {command.id: command for command in page.commands}
    question, players = page.question, page.players
    mine = players.index(phone.player) if phone.player in players else None
    parts: dict[str, str] = {}

    def part(name: str, caller: Callable[[], str]) -> str:
        if name not in out_of_view:
            parts[name] = caller()
        return ""

    html = (
        templates()
        .get_template(_template(phone, page))
        .render(
            part=part,
            phone=phone,
            page=page,
            board=page.board,
            question=question,
            commands=commands,
            menu=_menu(commands, only_watches=phone.only_watches),
            others=tuple(
                seat for seat, name in enumerate(players) if f"for {seat}" in commands and name != phone.holder
            ),
            cue=phone.cue,
            here=here,
            answers=_sorted_answers(question, {*_drawn_in_blocks(page), *page.controls.phone_foot}),
            foot=_foot(page),
            art_template=GAMES[phone.game_key].look.art_template if phone.game_key else "",
            message=_message(phone, page),
            mine=mine,
            watches=phone.only_watches,
            takes=question.takes.value,
            game=phone.game_key,
        )
    )
    return Drawing(html, parts)


def _menu(commands: Mapping[str, Choice], *, only_watches: bool) -> tuple[tuple[str, str], ...]:
    wanted = ["seat"] if only_watches else _MENU
    return tuple((each, _MENU[each] or commands[each].label) for each in wanted if each in commands)


def _said_key(message: Message) -> int:
    """Another message is another element, which is scrolled to its top."""
    return zlib.crc32(repr(message).encode())


def _message(phone: Phone, page: Page) -> Message:
    """Within a form, the move so far takes the place of an older receipt."""
    preview = phone.preview(Typed("")) if page.question.is_in_form else None
    said = page.message
    if page.question.is_in_form:
        said = tuple(item for item in said if not isinstance(item, LabelledReceipt))
    return (*said, *(preview or ()))


def _sorted_answers(question: Question, drawn_elsewhere: Container[str]) -> Answers:
    choices = [choice for choice in question.choices if choice.is_option or choice.id not in drawn_elsewhere]
    loose = [choice for choice in choices if choice.part != LIST and not choice.cell]
    choices, any_move = [_in_own_words(choice, question) for choice in loose], None
    for_list = tuple(choice for choice in question.choices if choice.part == LIST)
    if question.topic == "menu":
        any_move = choices.pop()
    if question.default and choices and choices[0].id == "enter":
        return Answers([], False, choices[1:], any_move, booking=choices[0])
    are_dice = question.field in _DICE_FIELDS and question.takes is Takes.CHOICE
    if question.takes is Takes.TEXT:
        return Answers([], False, choices, any_move, for_list=for_list)
    if seats := tuple(choice for choice in choices if choice.part == "seat"):
        return Answers([], False, choices[len(seats) :], any_move, seats=seats)
    numbers = [choice for choice in choices if _is_number(choice, question)]
    return Answers(
        numbers, are_dice, [choice for choice in choices if choice not in numbers], any_move, for_list=for_list
    )


def _in_own_words(choice: Choice, question: Question) -> Choice:
    """A phone has no keys to show, and a slot's key is its number."""
    if question.field == "slot" and choice.shortcut.isdecimal() and choice.label != choice.shortcut:
        return choice._replace(label=f"Slot {choice.shortcut}, {choice.label}")
    if choice.id in _LONGER_LABELS and not choice.is_option:
        return choice._replace(label=_LONGER_LABELS[choice.id])
    return choice


def _is_number(choice: Choice, question: Question) -> bool:
    return choice.label.lstrip("-").isdecimal() or (question.takes is Takes.NUMBER and choice.id == "0")
