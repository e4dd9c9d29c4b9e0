"""Counts what an evening takes: every answer, with its keys, and the printed values that were given."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.conversation.evenings import BoxQuestion, Stage


class Answer(NamedTuple):
    """One prompt that was answered, by a pick or by a typed line."""

    stage: Stage
    subject: str
    """The key of a box question, or else a verb and the field that it asked for."""
    keys: int
    is_for_box: bool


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
    """Hands that note each answer, under whatever their `host` says is being answered."""

    def __init__(self, hands):
        self.hands, self.host, self.answers = hands, None, []

    def __getattr__(self, name):
        return getattr(self.hands, name)

    async def press(self, route):
        host, step = self.host, self.user.step
        subject = f"box {host.box_key}" if host.box_key else host.subject
        if step and step.field:
            subject += f": {step.field}"
        self.answers.append(Answer(host.stage, subject, len(route.keys), is_for_box=bool(host.box_key)))
        await self.hands.press(route)
