"""One device's questions and replies: which question it was last asked, and whether a reply is still for that one."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.page import Back, Notice, Page, Pasted, Picked, Pointed, QuestionId, Reply, Searching, Typed
from companion.conversation.place import Place
from companion.forms.steps import TWIN


class Shown(NamedTuple):
    """A page, with what its ids stand for."""

    page: Page
    place: Place
    asking: Asking
    choices: dict[str, Offer]
    commands: dict[str, Offer]


class Exchange:
    def __init__(self, *, is_phone: bool) -> None:
        self._is_phone = is_phone
        self._latest: Shown | None = None
        self._serial = 0
        self._answered = 0
        """The serial of the last question that was replied to."""

    def lay_out(self, place: Place, anywhere: Sequence[Offer], notice: Notice | None) -> Shown:
        """The place's page. `anywhere` are the device's own commands."""
        asking = place.asking()
        commands, ways_on = self._usable([*place.commands(), *anywhere]), place.ways_on()
        asking = _apart_from([*commands, *ways_on], asking._replace(offers=self._usable(asking.offers)))
        if (latest := self._latest) and latest.place is place and self._answered != self._serial:
            asking = _with_digits_of(latest.asking, asking)
        if self._is_new_question(place, asking):
            self._serial += 1
            place.unanswered[self._serial] = asking.identity
        page = Page(
            place.headline(),
            place.blocks(),
            place.aside or place.message,
            asking.question(QuestionId(self._serial, place.revision), is_in_form=place.form is not None),
            tuple(offer.choice for offer in commands),
            place.draft,
            tuple(offer.choice for offer in ways_on),
            place.unsaved,
            notice,
            place.players,
            controls=place.CONTROLS,
        )
        by_id = {offer.id: offer for offer in commands}
        choices = {offer.id: offer for offer in (*asking.offers, *ways_on) if offer.id not in by_id}
        self._latest = Shown(page, place, asking, choices, by_id)
        return self._latest

    def _usable(self, offers: Sequence[Offer]) -> list[Offer]:
        return [offer for offer in offers if not (offer.needs_laptop and self._is_phone)]

    def _is_new_question(self, place: Place, asking: Asking) -> bool:
        if self._latest is None or self._answered == self._serial:
            return True
        return place is not self._latest.place or asking.identity != self._latest.asking.identity

    def take(self, question: QuestionId, reply: Reply, shown: Shown) -> None:
        place, offer, is_command = shown.place, None, isinstance(reply, Searching)
        if isinstance(reply, Picked):
            is_command = reply.id in shown.commands
            offer = shown.choices.get(reply.id) or shown.commands.get(reply.id)
        if self._is_repeat(question, reply, place):
            return
        if not (is_command or self._still_fits(question, reply, shown)):
            self._answered = self._serial
            place.turn_down(reply)
        elif offer or not isinstance(reply, Picked):
            self._answered = self._serial
            place.seen = question.revision
            if not is_command:
                place.unanswered.clear()
            place.take(reply, offer, is_command=is_command)

    def _is_repeat(self, question: QuestionId, reply: Reply, place: Place) -> bool:
        """Whether this device has replied to that question already. Text may have waited while commands were run."""
        if isinstance(reply, Typed | Pasted):
            return question.serial not in place.unanswered
        return question.serial not in place.unanswered or question.serial <= self._answered

    def _still_fits(self, question: QuestionId, reply: Reply, shown: Shown) -> bool:
        """Whether a reply means the same for the question now as for the one that it was given to."""
        then, now = shown.place.unanswered[question.serial], shown.asking.identity
        if then == now or (isinstance(reply, Picked) and then.shares_choice(now, reply.id)):
            return True
        return isinstance(reply, Back | Pointed) or shown.place.stands_alone(reply)


def _apart_from(commands: Sequence[Offer], asking: Asking) -> Asking:
    """Rename each option whose id is also a command's, as that of a card called "home" would be."""
    taken = {command.id for command in commands}
    renamed = {offer.id: offer.id + TWIN for offer in asking.offers if offer.is_option and offer.id in taken}
    if not renamed:
        return asking
    offers = [offer._replace(id=renamed.get(offer.id, offer.id)) for offer in asking.offers]
    return asking._replace(offers=offers, default=renamed.get(asking.default or "", asking.default))


def _with_digits_of(shown: Asking, asking: Asking) -> Asking:
    """Where another device takes a choice out of an open list, or adds one, no digit comes to mean something else."""
    digits = {offer.label: offer.shortcut for offer in shown.offers if offer.shortcut.isdecimal()}
    has_moved = any(digits.get(offer.label, offer.shortcut) != offer.shortcut for offer in asking.offers)
    if (
        shown.prompt != asking.prompt
        or not has_moved
        or len({each.label for each in asking.offers}) < len(asking.offers)
    ):
        return asking

    def key(offer: Offer) -> str:
        return digits.get(offer.label, "" if offer.shortcut in digits.values() else offer.shortcut)

    return asking._replace(offers=[offer._replace(shortcut=key(offer)) for offer in asking.offers])
