"""No notation reaches a phone: not in a receipt, a refusal, the log, a mend, an undo or a plan."""

import html
import re

import pytest

from companion.web.drawing import draw
from tests.conversation.phones import gathered
from tests.conversation.saved_games import FEST, HAIR

NOTATION = re.compile(
    r"\w=\S|[a-z]:\w|\d:[A-Za-z]|\d:\d\b|@\d|\dx\b|\dx\d|\d,\d|`|(?<![\w.])[a-z_]+\.[a-z\d]+\b|[a-z]_[a-z]|(?<!\S)-\d|\bowe[sd]?\b|Would be"
)
TAG = re.compile(r"<svg.*?</svg>|<[^>]*>", re.DOTALL)
REFUSED = {
    "fest": ["Tarja: collect", "build wc free", "take money:2", "skip book", "project art cost=1 hand fee=1"],
    "hair": ["next", "pass", "Lita: post 1:Axl", "gain song", "boost fans:25", "show spacewood 6", "lose flyers:1"],
}


def check(phone):
    drawn = draw(phone.device, phone.page)
    words = html.unescape(TAG.sub(" ", "".join([drawn.html, *drawn.parts.values()])))
    found = [words[max(0, each.start() - 40) : each.end() + 40] for each in NOTATION.finditer(words)]
    assert not found, found


def one_of_each_verb(game):
    return {receipt.move.verb.name: number for number, receipt in enumerate(game.replay.receipts)}.values()


def walk_the_log(phone, rows):
    phone.do("log")
    for row in rows:
        phone.point(row)
        check(phone)
        for choice in ("change", "delete"):
            phone.pick(choice)
            check(phone)
            while phone.question.is_in_form or phone.place != "log":
                phone.back()


@pytest.mark.parametrize(("game", "seat", "lines"), [("fest", "Janis", FEST[:-7]), ("hair", "Axl", HAIR[:70])])
def test_the_log_and_its_mends(home, game, seat, lines):
    _, phone = gathered(home, [seat], game, lines)
    walk_the_log(phone, one_of_each_verb(phone.game))


@pytest.mark.parametrize(("game", "seat", "lines"), [("fest", "Janis", FEST[:25]), ("hair", "Axl", HAIR[:40])])
def test_receipts_and_undoing_them(home, game, seat, lines):
    laptop, phone = gathered(home, [seat], game)
    for line in lines:
        laptop.type(line)
        check(phone)
    for _ in lines:
        laptop.do("undo")
        check(phone)
    assert phone.game.lines == ()


@pytest.mark.parametrize(("game", "seat", "lines"), [("fest", "Janis", ()), ("hair", "Axl", HAIR[:9])])
def test_refusals_and_plans(home, game, seat, lines):
    _, phone = gathered(home, [seat], game, lines)
    for place in ("table", "plan"):
        if place == "plan":
            phone.do("plan")
        for line in REFUSED[game]:
            phone.type(line)
            check(phone)
    assert len(phone.game.lines) == len(lines)


def test_the_scorepads_shorthand_in_the_log_and_in_an_undo(home):
    cells = ["lineup.metal 2x3", "lineup.punk @1 3", "lineup.rock 2x", "stages 1:2 3:4"]
    lines = ["objective a end 8,5", *(f"Janis: score {cell}" for cell in cells)]
    _, phone = gathered(home, ["Janis"], "fest", lines, "scorepad")
    phone.do("log")
    for row in reversed(range(len(phone.game.lines))):
        phone.point(row)
        phone.pick("delete", "yes")
        check(phone)
    assert phone.game.lines == ()
