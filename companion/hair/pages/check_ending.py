"""Ends a round or a phase of the win check by itself, on which several devices may tap at once."""

from collections.abc import Callable
from functools import partial

from companion.conversation.form import NoLongerFits
from companion.conversation.messages import NOT_BOOKED
from companion.conversation.page import Choice, Question, Revision, question_for
from companion.conversation.play.entry import MoveInput
from companion.conversation.play.game_place import GamePlace
from companion.conversation.task import Task, Withdrawn, ask
from companion.core.game import AnyGame
from companion.forms.menus import Guided, Menu, MenuAction, Passed, Spelled
from companion.forms.steps import Flow, confirm
from companion.hair.check_mode import PHASES
from companion.hair.forms import win_menus
from companion.hair.moves import NEXT, PHASE
from companion.hair.state import RoundPhase


class RoundEnding:
    """One device's part in ending the round."""

    def __init__(self, place: GamePlace) -> None:
        self._place = place
        self._opened_at = place.shared.revision

    def question(self) -> Menu | None:
        """Returns this device's question while the round is being ended. The laptop answers for the whole table."""
        place = self._place
        return win_menus.question(place.table, self._passed, place.seat if place.device.IS_PHONE else None)

    def waits_for(self, seat: int) -> bool:
        question = win_menus.question(self._place.table, self._passed, seat)
        return question is not None and not question.waits_for

    @property
    def _passed(self) -> set[str]:
        return {each.question for each in self._place.game.passed}

    def asking(self, question: Menu) -> Question:
        asking = question_for(question, lambda index: self.answer(question.options[index].value))
        play_on = Choice("play_on", "Do not end the round yet", self.call_off)
        return asking._replace(choices=[*asking.choices, play_on], topic="ending")

    def begin(self) -> Task[None]:
        """Ends the round, or else opens the questions that have to be answered first."""
        place = self._place
        if self.question():
            return
        yield from self._confirm_second_step(f"End round {place.table.state.round} now?", ends_round=True)
        passes = win_menus.passes_to_begin(place.table, place.seat, self._seats_with_phones())
        if win_menus.question(place.table, passes, None):
            yield from place.commit(partial(_with_passes, passes), place.seen)
            place.say()
        else:
            yield from self._end(place.seen)

    def _seats_with_phones(self) -> list[int]:
        phones_of = self._place.device.session.connected.phones_of
        return [seat for seat, name in enumerate(self._place.players) if phones_of(name)]

    def answer(self, deed: MenuAction) -> Task[None]:
        """Books an answer. The last one ends the round."""
        place = self._place
        if deed == NEXT():
            yield from self._end(place.seen)
            return
        if isinstance(deed, Passed):
            yield from place.commit(lambda game: game.passing(deed.question))
        elif isinstance(deed, Guided):
            yield from place.enter_guided(deed.start)
        else:
            yield from place.enter(MoveInput(deed.line if isinstance(deed, Spelled) else str(deed), place.seen))
        place.say()
        if win_menus.is_ending(place.table, self._passed) and not self.question():
            yield from self._end(place.shared.revision)

    def call_off(self) -> Task[None]:
        if any(map(win_menus.is_own_pass, self._passed)):
            yield from self._place.commit(partial(_with_passes, []))

    def _end(self, seen: Revision) -> Task[None]:
        place = self._place
        yield from self.call_off()
        yield from place.enter(MoveInput(str(NEXT()), seen))
        place.say()
        if place.game.result:
            place.gather_at("signing")

    def go_to_phase(self, phase: RoundPhase) -> Task[None]:
        yield from self._confirm_second_step(f"Go on to the {PHASES[phase].title} phase now?", ends_round=False)
        yield from self._place.enter(MoveInput(str(PHASE(phase=phase)), self._place.seen))
        self._place.say()

    def _confirm_second_step(self, prompt: str, *, ends_round: bool) -> Task[None]:
        """Asks if the last move was another device's end of a round or phase, or if two rounds would end in a row."""
        place, by = self._place, self._place.shared.changed_by
        last = next((each for each in place.game.replay.receipts[-1:] if each.move), None)
        if not (last and last.move and last.move.verb in (NEXT, PHASE)):
            return
        is_from_elsewhere = place.shared.revision != self._opened_at and not (by and by.device is place.device)
        if not is_from_elsewhere and not (ends_round and last.move.verb is NEXT):
            return
        stage = partial(stage_of, place)
        detail = [f"{last.sentence}, and nothing has been entered since."]
        if not (yield from ask(partial(_confirm_while, stage, stage(), prompt, detail), NOT_BOOKED)):
            raise Withdrawn(NOT_BOOKED)


def stage_of(place: GamePlace) -> tuple[int, RoundPhase | None, bool]:
    """Returns the round, its phase, and whether it has ended the game."""
    return place.table.state.round, place.table.state.round_phase, place.game.result is not None


def _confirm_while(stage: Callable[[], object], asked_at: object, prompt: str, detail: list[str]) -> Flow[bool]:
    if stage() != asked_at:
        raise NoLongerFits("Someone else has gone on already.")
    return confirm(prompt, "Yes", "No", detail, default=-1)


def _with_passes(passes: list[str], game: AnyGame) -> AnyGame:
    """Returns the game with these passes in place of those of any earlier try at ending a round."""
    for each in game.passed:
        if win_menus.is_own_pass(each.question):
            game = game.unpassing(each.question)
    for question in passes:
        game = game.passing(question)
    return game
