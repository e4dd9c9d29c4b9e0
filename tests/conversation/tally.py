"""Counts what an evening takes: every answer, with its keys, and the printed values that were given."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple


class Stage(Enum):
    SET_UP = "set-up"
    OBJECTIVES = "objectives"
    MOVES = "moves"
    END = "after the last move"


class Answer(NamedTuple):
    """One prompt that was answered, by a pick or by a typed line."""

    stage: Stage
    subject: str
    """The key of a box question, or else a verb and the field that it asked for."""
    keys: int
    is_for_box: bool


class BoxQuestion(NamedTuple):
    stage: Stage
    key: str
    values: int


@dataclass
class Tally:
    answers: list[Answer] = field(default_factory=list)
    box_questions: list[BoxQuestion] = field(default_factory=list)

    @property
    def keys(self):
        return sum(answer.keys for answer in self.answers)

    @property
    def box_keys(self):
        return sum(answer.keys for answer in self.answers if answer.is_for_box)

    @property
    def values(self):
        return sum(question.values for question in self.box_questions)

    def during(self, stage):
        answers = [answer for answer in self.answers if answer.stage is stage]
        return Tally(answers, [question for question in self.box_questions if question.stage is stage])

    def keys_by_subject(self):
        keys = Counter()
        for answer in self.answers:
            keys[answer.subject] += answer.keys
        return keys


class CountingHands:
    """Hands that put each answer on a tally. Their owner keeps `stage` and `subject` up to date."""

    def __init__(self, hands, tally, *, is_for_box=False):
        self.hands, self.user, self.tally, self.is_for_box = hands, hands.user, tally, is_for_box
        self.stage, self.subject = Stage.SET_UP, ""

    @property
    def pressed(self):
        return self.hands.pressed

    @property
    def marked(self):
        return self.hands.marked

    @property
    def chip_keys(self):
        return self.hands.chip_keys

    async def press(self, route):
        step, subject = self.user.step, self.subject
        if step and step.field:
            subject += f": {step.field}"
        self.tally.answers.append(Answer(self.stage, subject, len(route.keys), self.is_for_box))
        await self.hands.press(route)
