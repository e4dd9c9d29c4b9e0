"""Works the conversation as any front end would, with no screen."""

from companion.conversation.device import Device
from companion.conversation.messages import Line
from companion.conversation.page import Back, Pasted, Picked, Pointed, Typed, rows_of
from companion.conversation.play.moves_place import MovesPlace
from companion.conversation.session import Session
from companion.core.blocks import Span


def started_device(session, file=None, *, demo=None, player=None):
    device = Device(session, player)
    device.start(file, demo)
    return device


def as_text(message):
    """A message in plain words, a line for each line or receipt."""
    lines = []
    for item in message or ():
        if isinstance(item, Line):
            lines.append("".join(part.text for part in item.parts if isinstance(part, Span)).strip())
            continue
        summary = item.summary
        to_do = [
            f"{player or 'Table'}: {each.text} {each.why}".strip() for player, own in summary.to_do() for each in own
        ]
        parts = [*summary.headlines, *summary.news, *summary.working, *to_do, *summary.owed, *summary.warnings]
        lines.append(f"{item.label.text} {' · '.join(parts)}".strip())
    return "\n".join(lines)


class AtDevice:
    """What a test may look at behind a page."""

    device: Device

    @property
    def file(self):
        """The game that was opened last. It stays within reach once the device has left it."""
        for place in self.device.places:
            if place.shared:
                self._file = place.shared.file
        return self._file

    @property
    def game(self):
        return self.file.game

    def figures(self, name):
        """One figure of each player, by seat."""
        return [player[name] for player in self.game.view()["players"]]

    @property
    def step(self):
        """The step of guided entry behind the question, whose options say what they hold."""
        place = self.device.places[-1]
        if place.tasks.form:
            return place.tasks.form.step
        return place.menu(place.seat) if isinstance(place, MovesPlace) else None


class Person(AtDevice):
    def __init__(self, session, file=None, player=None):
        self.device = started_device(session, file, player=player)

    @classmethod
    def alone(cls, home, file=None):
        """At the whole table's device, with no other."""
        return cls(Session(home), file)

    @property
    def page(self):
        return self.device.page()

    @property
    def question(self):
        return self.page.question

    @property
    def labels(self):
        return [choice.label for choice in self.question.choices]

    @property
    def ids(self):
        return [choice.id for choice in self.question.choices]

    @property
    def place(self):
        self.device.page()
        return self.device.places[-1].NAME

    @property
    def said(self):
        return as_text(self.page.message)

    @property
    def reads(self):
        """The message and the question."""
        card = self.question.card
        return " ".join([self.said, *self.question.detail, *(card.warnings if card else ()), self.question.prompt])

    def reply(self, reply):
        self.device.answer(self.question.id, reply)

    def choice(self, id):
        """Return the reply that picks one of the question's choices, or a way on from a refusal."""
        on_card = self.question.card.options if self.question.card else ()
        offered = [*self.ids, *(each.id for each in (*self.page.ways_on, *on_card))]
        assert id in offered, f"{id!r} is not among {offered}, for {self.reads!r}"
        return Picked(id)

    def pick(self, *ids):
        for id in ids:
            self.reply(self.choice(id))

    def fill(self, **answers):
        """Tap an answer in each of a card's fields, in the order given. None taps the field itself."""
        self.pick(*(f"field {name}" if id is None else f"field {name} {id}" for name, id in answers.items()))

    @property
    def card(self):
        """What the open card's fields hold, in words."""
        return {field.name: field.said for field in self.question.card.fields}

    def press(self, *shortcuts):
        """Picks choices of guided entry by the keys that it proposes for them."""
        for shortcut in shortcuts:
            found = [choice.id for choice in self.question.choices if choice.shortcut == shortcut]
            if self.question.card and not self.question.field:
                found += [field.opener.id for field in self.question.card.fields if field.opener.key == shortcut]
            assert found, f"None of {self.labels} has the key {shortcut!r}, for {self.reads!r}"
            self.reply(Picked(found[0]))

    def accept(self):
        """Picks the choice that is proposed."""
        assert self.question.default is not None, f"Nothing is proposed for {self.reads!r}"
        self.reply(Picked(self.question.default))

    def do(self, *commands):
        for command in commands:
            assert command in [each.id for each in self.page.commands]
            self.reply(Picked(command))

    def type(self, *texts):
        for text in texts:
            self.reply(Typed(text))

    def paste(self, text):
        self.reply(Pasted(rows_of(text)))

    def point(self, row, column=0):
        self.reply(Pointed(row, column))

    def back(self):
        self.reply(Back())
