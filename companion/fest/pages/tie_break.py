"""Fest Season's tie-break: each of the tied is asked on their own phone, and for the rest, whoever wants the winner."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from companion.conversation.box.answers import with_box_answers
from companion.conversation.form import NoLongerFits
from companion.conversation.play.entry import MoveInput
from companion.conversation.play.game_place import GamePlace
from companion.conversation.task import Task, Withdrawn, ask
from companion.core.errors import Missing
from companion.core.text.english import listed
from companion.fest import moves
from companion.fest.ranking import TieNeeds
from companion.fest.rules import settled_verdict
from companion.fest.score_checks import possible_answers
from companion.fest.scorepad import sheet_of
from companion.forms import pickers
from companion.forms.steps import Flow, with_detail


class TieBreaks(list["TieBreak"]):
    """The tie-breaks of all the scorepads that are open on one game."""


class TieBreak:
    """One scorepad's part in it."""

    def __init__(self, place: GamePlace, reveal: Callable[[], Task[None]]) -> None:
        """`reveal` is called at the scorepad where the last answer is given."""
        self._place, self._reveal = place, reveal
        self._asks_about: str | None = None
        """The player whose fact is being asked for here."""
        place.shared.state_of(TieBreaks).append(self)

    def close(self) -> None:
        self._place.shared.state_of(TieBreaks).remove(self)

    @property
    def awaited(self) -> tuple[str, ...]:
        """The tied who are being asked at other scorepads."""
        return self._still_needed({each._asks_about for each in self._others() if each._asks_about})

    def is_asking(self, player: str) -> bool:
        """Return whether this scorepad has a question for that player that the winner still depends on."""
        return self._asks_about == player and bool(self._still_needed({player}))

    def _still_needed(self, asked: set[str]) -> tuple[str, ...]:
        try:
            tie = self._open_tie() if asked else None
        except Missing:
            return ()
        return tuple(name for name in tie.lacking if name in asked) if tie else ()

    def settle(self, *, stands_in: bool = False) -> Task[None]:
        """Asks whatever the winner still depends on. With `stands_in`, also for those who are asked on their phones."""
        place = self._place
        while tie := (yield from with_box_answers(place, self._open_tie)):
            on_phones = self._call_on(tie)
            here = [name for name in tie.lacking if stands_in or name not in on_phones]
            if not here:
                place.say()
                return
            yield from self._ask(tie, next((name for name in here if name == place.device.player), here[0]))
        yield from self._reveal()

    def _others(self) -> list[TieBreak]:
        return [each for each in self._place.shared.state_of(TieBreaks) if each is not self]

    def _call_on(self, tie: TieNeeds) -> list[str]:
        """Puts the question on the other phones of the tied, and returns the players whose phones are awake."""
        self._bring_back(tie)
        return [name for name in tie.lacking for each in self._others() if each._take_call(tie, name)]

    def _bring_back(self, tie: TieNeeds) -> None:
        """Open the scorepad on each phone of the tied that has gone back from it to the table."""
        shared = self._place.shared
        at_a_scorepad = [each._place.device for each in shared.state_of(TieBreaks)]
        for phone in self._place.device.session.connected.phones:
            if phone.holder in tie.lacking and phone not in at_a_scorepad:
                phone.follow_to_place("scorepad", shared)

    def _take_call(self, tie: TieNeeds, name: str) -> bool:
        """The question waits under any other page. A phone that sleeps has it when it wakes, but nobody waits for that."""
        place, device = self._place, self._place.device
        if not (device.IS_PHONE and device.holder == name):
            return False
        place.follow_game()
        place.tasks.follow_game()
        if self._asks_about is None:
            place.tasks.run(partial(self._answer_call, tie, name))
        return device.is_awake and self._asks_about == name

    def _answer_call(self, tie: TieNeeds, name: str) -> Task[None]:
        yield from self._ask(tie, name)
        yield from self.settle()

    def _ask(self, tie: TieNeeds, name: str) -> Task[None]:
        place = self._place
        place.say()
        self._set_asked(name)
        try:
            fact = yield from ask(partial(self._question, tie, name))
            yield from place.enter(MoveInput(str(moves.SCORE(name, row=tie.breaker.fact, value=str(fact))), None))
        except NoLongerFits as error:
            raise Withdrawn(error.message) from None
        finally:
            self._set_asked(None)
        place.seen = (
            place.shared.revision
        )  # the tied answer at the same time, so the last has not seen the others' answers

    def _set_asked(self, name: str | None) -> None:
        self._asks_about = name
        self._place.shared.tell_all()

    def _open_tie(self) -> TieNeeds | None:
        try:
            settled_verdict(self._place.table)
        except TieNeeds as tie:
            return tie
        return None

    def _question(self, tie: TieNeeds, name: str) -> Flow[int]:
        """One player's fact at a time, so that each answer is booked as it is given."""
        now, table = self._open_tie(), self._place.table
        if now is None or now.breaker != tie.breaker or name not in now.lacking:
            raise NoLongerFits(f"The tie-break no longer needs {name}'s {tie.breaker.label}.")
        possible = possible_answers(sheet_of(table), table.box, table.seat_of(name), tie.breaker.fact)
        detail = [f"A tie for first place: {listed(tie.tied)}."]
        if possible.low:
            detail.append(f"{name}'s scores show at least {possible.low}.")
        return with_detail(detail, pickers.ask(possible, f"Tie-break: {name}'s {tie.breaker.label}?"))
