"""Answers the box's questions from a sample box, each row in whichever way takes the fewest keys."""

from copy import copy
from functools import partial

from companion.conversation.page import Picked, question_for
from companion.core import partial_rows
from companion.core.benefits import Benefits
from companion.core.values import ListOf, Maybe, Switch
from companion.fest.box import CLASH
from companion.forms.box_cards import ask_needed, has_own_interview, interview
from companion.hair.box import EMERGENCY
from tests.conversation.describing import FILLERS, describe
from tests.conversation.guided import GuidedPlayer, Label, ScreenlessHands, answers, gain_answers

HOUSE_RULES = {("rules", "clash"): CLASH.default, ("rules", "emergency"): EMERGENCY.default}


def asked_key(user):
    """The key of the box question that is open, or None."""
    form = user.device.places[-1].tasks.form
    if form is None or form._flow.gi_code not in (ask_needed.__code__, interview.__code__):
        return None
    key = form._flow.gi_frame.f_locals.get("key")
    return key if key and has_own_interview(user.game.box, key) else user.question.field


def right_answer(sample, path, kind):
    """Where the sample box is silent, a house rule is the usual one and a card shows nothing."""
    value = sample.get(*path)
    if value is not None:
        return value
    if isinstance(kind, Maybe):
        return kind.nothing
    if isinstance(kind, Switch):
        return False
    return HOUSE_RULES[path]


def picks(kind, value):
    """What to answer, step by step, to build a row's value."""
    if isinstance(kind, Maybe):
        return [value] if value == kind.nothing else picks(kind.kind, value)
    if isinstance(kind, Benefits):
        return picks(ListOf(kind, least=1, most=1), (value,))
    if not isinstance(kind, ListOf):
        return [value]
    steps = [step for item in value for step in answers(kind.item, item) or [Label("Nothing")]]
    ends_unasked = len(value) == kind.most and not isinstance(kind.item, Benefits)
    return steps if ends_unasked else [*steps, Label("Done")]


async def pick_items(guided, kind, value):
    for each in picks(kind, value):
        await guided.answer(each)


async def type_whole(guided, kind, value):
    await guided.type(kind.write(value))


def ways_to_give(guided, kind, value):
    """Typing is no way where the step reads no text, or takes the first character as a key."""
    ways = [pick_items]
    if guided.user.question.reads_text and kind.write(value)[0] not in guided.hands.chip_keys:
        ways.append(type_whole)
    return ways


class Rehearsal:
    """A copy of the open form, on which a way of answering is tried at no cost."""

    def __init__(self, form):
        self.form = copy(form)
        self.form._answers = list(form._answers)
        self.form.run_again()

    @property
    def step(self):
        return self.form.step

    @property
    def question(self):
        return question_for(self.step, self.form.pick)._replace(is_in_form=True)

    def reply(self, reply):
        if isinstance(reply, Picked):
            self.form.pick([option.id for option in self.step.options].index(reply.id))
        else:
            self.form.type(reply.text, self.step.read(reply.text))


async def keys_of(guided, way):
    hands = ScreenlessHands(Rehearsal(guided.user.device.places[-1].tasks.form))
    await way(GuidedPlayer(hands))
    return len(hands.pressed)


async def give_value(guided, kind, value):
    ways = [partial(way, kind=kind, value=value) for way in ways_to_give(guided, kind, value)]
    keys = [await keys_of(guided, way) for way in ways]
    await ways[keys.index(min(keys))](guided)


def count_values(path, kind, value):
    """Each item of a list is one printed value, and so is any other row. A house rule is not printed."""
    if path in HOUSE_RULES:
        return 0
    return len(value) if isinstance(kind, ListOf) else 1


def quick_picks(kind, value):
    """What to answer to build the benefit on one space."""
    if not value:
        return [Label("Nothing")]
    gains = [gain for bundle in value for gain in bundle]
    steps = [step for gain in gains for step in gain_answers(kind.gains, gain)]
    if len(gains) == len(value):
        return steps if len(gains) == 1 else [Label("A choice…"), *steps]
    return [Label("Other…"), *picks(kind, value)]


async def give_one_value(guided, part, sample):
    value = partial_rows.value_of(sample, part)
    if value is None:
        await guided.answer(Label(part.series.no_such))
    elif isinstance(part.kind, Benefits) and guided.offers(part.kind.say(value)):
        await guided.answer(Label(part.kind.say(value)))
    elif isinstance(part.kind, Benefits):
        for each in quick_picks(part.kind, value):
            await guided.answer(each)
    elif (same := guided.find(lambda option: (option.id, option.value) == ("same", value))) is not None:
        await guided.choose(same)
    else:
        await guided.answer(value)


async def answer_box_question(guided, key, sample):
    """Gives the value or the card that is asked for. Returns how many values that was."""
    box = guided.user.game.box
    if part := partial_rows.part_of(box, key):
        await give_one_value(guided, part, sample)
        return 1
    (group, *card), _ = box.schema.locate(key)
    if group in FILLERS:
        return await describe(guided, sample, group, card[0])
    path, kind = box.schema.locate(key)[0], box.schema.row(key).kind
    value = right_answer(sample, path, kind)
    await give_value(guided, kind, value)
    return count_values(path, kind, value)
