"""A laptop, phones, a tablet and a watcher tap at random on what their pages offer, late and twice."""

import html
import json
import random
import re
from collections import Counter

import pytest

from companion.conversation.page import CLOSE_CARD, Back, Picked, Typed
from companion.conversation.phone import WATCH, WHOLE_TABLE
from companion.forms.steps import Takes
from companion.web.drawing import draw
from companion.web.replies import read_reply
from tests.conversation.person import as_text
from tests.conversation.phones import TRIO, columns, gathered, joining, on_disk
from tests.conversation.saved_games import FEST, HAIR

TAPS = 56
BUTTON = re.compile(r"<button[^>]*>")
REPLY = re.compile(r'data-reply="([^"]*)"')
MENU = re.compile(r'<dialog id="menu".*?</dialog>', re.DOTALL)
KEYBOARD = re.compile(
    r"then Enter|just Enter|\bEsc\b|Ctrl|\bTab\b|\bkeys?\b|\b[Pp]ress\b|\b[Cc]lick|[Tt]yped|\w=\w|@\d|! in front|`"
)
LEADS_AWAY = ("home", "rematch", "seat", "plan", "new ", "demo ", "resume ")


def buttons(markup):
    tags = [tag for tag in BUTTON.findall(markup) if " disabled" not in tag]
    return [read_reply(json.loads(html.unescape(found[1]))) for found in map(REPLY.search, tags) if found]


def figure(dice):
    return Typed(dice.choice(["0", "0", "1", "1", "2", "3", "25", "-2", "4+3", "900"]))


def offered_by_phone(person, dice):
    """What can be tapped: in answer to the question, and anywhere else."""
    page = person.page
    drawn = draw(person.device, page)
    markup = "".join([drawn.html, *drawn.parts.values()])
    words = [as_text(without_notation(page.message)), page.question.prompt, *page.question.detail]
    words += [f"{each.label} {each.hint}" for each in (*page.question.choices, *page.commands, *page.ways_on)]
    assert not KEYBOARD.search(" ".join(words)), words
    assert str(person.device.session.home.root) not in markup
    every, in_view = buttons(markup), buttons(MENU.sub("", markup))
    on_card = page.question.card.options if page.question.card else ()
    ids = [each.id for each in (*page.question.choices, *page.ways_on, *on_card)]
    ids += [CLOSE_CARD] if on_card else []
    assert {each.id for each in every if isinstance(each, Picked)} <= {*ids, *(each.id for each in page.commands)}
    answers = [each for each in in_view if isinstance(each, Picked) and each.id in ids]
    if re.search(r'<form class="pad', markup):
        answers += [figure(dice) for _ in range(3)]
    if re.search(r'<form class="line', markup):
        answers.append(Typed(dice.choice(["Di", "Ed", "<b>Flo</b>", "3"])))
    is_stuck = not (answers or Back() in in_view or page.question.waits_for or person.device.only_watches)
    assert not is_stuck, page.question
    return answers, every


def without_notation(message):
    def spoken(item):
        parts = getattr(item, "parts", None)
        return item._replace(parts=[p for p in parts if getattr(p, "tone", "") != "notation"]) if parts else item

    return [spoken(item) for item in message]


def offered_by_laptop(person, dice):
    page = person.page
    answers = [Picked(each.id) for each in page.question.choices if each.id not in ("recap", "history", "box")]
    if page.question.takes is Takes.NUMBER:
        answers += [figure(dice) for _ in range(3)]
    commands = [Picked(each.id) for each in page.commands if each.id in ("undo", "redo", "log", "scores", "end_round")]
    return answers, [*commands, *([Back()] if page.question.is_in_form or len(person.device.places) > 1 else [])]


def random_reply(person, dice):
    offered = offered_by_phone if person.device.IS_PHONE else offered_by_laptop
    answers, others = offered(person, dice)
    onwards = [Picked(each.id) for each in person.question.choices if each.shortcut == "y" or each.id == "winner"]
    if (onwards := [each for each in onwards if each in answers]) and dice.random() < 0.6:
        return onwards[0]
    if not person.device.places[-1].IS_A_JOB and Back() in others and dice.random() < 0.15:
        return Back()
    replies = answers if dice.random() < 0.8 else others
    if dice.random() < 0.8:
        replies = [each for each in replies if not getattr(each, "id", "").startswith(LEADS_AWAY)]
    return dice.choice(replies) if replies else None


def come_and_go(laptop, people, dice):
    person = dice.choice(people[1:])
    luck = dice.random()
    if luck < 0.6:
        person.device.is_awake = not person.device.is_awake
    else:
        person.device.close()
        people[people.index(person)] = joining(laptop, person.device.seat if luck < 0.9 else None)


def play(home, dice, job, taps):
    """Returns how many taps changed a game, by place."""
    game, lines, depth, more = JOBS[job]
    laptop = gathered(home, [], game, lines, depth, **more)[0]
    first, second, _ = laptop.page.players
    people = [laptop, *(joining(laptop, seat) for seat in (first, second, WHOLE_TABLE, WATCH))]
    connected, on_the_way, changes = laptop.device.session.connected, [], Counter()
    for _ in range(taps):
        person = dice.choice([each for each in people if dice.random() < 0.3 or not each.question.waits_for] or people)
        if reply := random_reply(person, dice):
            on_the_way.append((person, person.question.id, reply))
        while on_the_way and dice.random() < 0.85:
            person, question, reply = on_the_way.pop(dice.randrange(len(on_the_way)))
            if person in people and (place := deliver(person, question, reply, dice)):
                changes[place] += 1
        if dice.random() < 0.08:
            come_and_go(laptop, people, dice)
        for phone in connected.phones:
            phone.beat()
            assert phone.game is connected.game
    assert on_disk(people[1]).lines == people[1].game.lines
    return changes


def deliver(person, question, reply, dice):
    """Returns the place, if the game changed."""
    place, shared, watches = person.place, person.device.game, person.device.only_watches
    before = shared and shared.game
    person.device.answer(question, reply)
    after = shared and shared.game
    assert not watches or after is before
    if dice.random() < 0.3:
        person.device.answer(question, reply)
        assert (shared and shared.game) is after, "A double tap counted twice."
    return None if after is before else place


CLOSE = ["Ann: set awesome 30; set fans 250; set album yes", "Bob: set awesome 29; set fans 275; set album yes"]
JOBS = {
    "fest": ("fest", FEST[:22], "full", {}),
    "first fest": ("fest", (), "full", {"empty_box": True}),
    "end of fest": ("fest", FEST[:-7], "full", {}),
    "tracker": ("fest", (), "faders", {}),
    "scorepad": ("fest", (), "scorepad", {"empty_box": True}),
    "tie": ("fest", columns(Ann=5, Bob=5, Cy=5), "scorepad", {"players": TRIO, "empty_box": True}),
    "first hair": ("hair", (), "full", {"empty_box": True}),
    "hair": ("hair", HAIR[:20], "full", {}),
    "end of hair": ("hair", HAIR[:-3], "full", {}),
    "check": ("hair", CLOSE, "check", {"players": TRIO}),
}


@pytest.mark.parametrize("job", ["fest", "tracker", "tie", "hair", "check"])
def test_every_page_is_drawn_in_a_phones_words_and_has_a_way_on(home, job):
    assert play(home, random.Random(job), job, TAPS).total() >= 2
