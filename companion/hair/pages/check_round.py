"""The round's actions on the stand-alone win check page: phases, Songs, Shows, Flyer rewards and ending the round."""

from functools import partial
from typing import NamedTuple

from companion.conversation.box.answers import save_box_rows, with_box_answers
from companion.conversation.form import NoLongerFits
from companion.conversation.messages import NOT_BOOKED, remark
from companion.conversation.page import Choice, Question, Revision, question_for
from companion.conversation.play.grid_place import GridPlace
from companion.conversation.task import Task, Withdrawn, ask
from companion.core.game import AnyGame
from companion.forms.menus import DismissQuestion, EnterLine, Menu, MenuAction, RunFlow
from companion.forms.steps import Flow, confirm
from companion.hair import check_mode
from companion.hair.board import win_check
from companion.hair.check_mode import PHASES
from companion.hair.forms import check_forms, win_menus
from companion.hair.moves import NEXT, PHASE
from companion.hair.state import RoundPhase, Table


class Phases(NamedTuple):
    """The phases of a round, for the front ends to draw."""

    titles: tuple[str, ...]
    at: int
    """The index of the current phase."""
    chores: tuple[str, ...]
    """What to do on the cardboard in the current phase."""


def phases(table: Table) -> Phases | None:
    """Return the round's phases for display, or None if the players do not track them or the game is over."""
    now = table.state.round_phase
    if now is None or table.state.phase == "over":
        return None
    return Phases(tuple(each.title for each in PHASES.values()), list(PHASES).index(now), PHASES[now].chores)


def stage_of(game: AnyGame) -> tuple[int, RoundPhase | None, bool]:
    """Return the round's number, its phase, and whether the game is over."""
    return game.table.state.round, game.table.state.round_phase, game.result is not None


def _passed(game: AnyGame) -> set[str]:
    return {each.question for each in game.passed}


def ending_menu(game: AnyGame, seat: int | None) -> Menu | None:
    """Return the next end-of-round question for `seat` (None for a shared screen), or None if there is none."""
    return win_menus.question(game.table, _passed(game), seat)


class RoundActions:
    """Books Songs, Shows and Flyer rewards, and ends phases and rounds, for one device. Others may race to do so."""

    def __init__(self, place: GridPlace) -> None:
        self._place = place
        self._opened_at = place.shared.revision

    def extra_choices(self) -> list[Choice]:
        """Return the choices Song, Show, Flyer rewards and those for phases, or [] once the game is over."""
        place = self._place
        if place.game.result:
            return []
        choices = [
            Choice("song", "Song", partial(place.enter_guided, lambda: check_forms.song(place.table, place.seat))),
            Choice("show", "Show", self._play_show),
            Choice("rewards", "Flyer rewards", self._pay_flyer_rewards),
            Choice("phases", "Phases", self._pick_phase),
        ]
        if now := place.table.state.round_phase:
            if following := check_mode.phase_after(now):
                choices.append(Choice("on", f"On to {PHASES[following].title}", partial(self._go_to_phase, following)))
            elif not win_check(place.table).winners:
                choices.append(Choice("on", "Reset is done", self.end))
        return choices

    def _play_show(self) -> Task[None]:
        place = self._place
        begun, rows = yield from ask(lambda: check_forms.which_show(place.table, place.seat))
        if rows:
            yield from save_box_rows(place, rows)
        yield from with_box_answers(place, lambda game: check_forms.need_rows(game.table, begun))

        def the_rest() -> Flow[str]:
            check_forms.need_rows(place.table, begun)  # someone's undo may have taken one back
            return check_forms.show(place.table, begun)

        yield from place.enter_guided(the_rest)

    def _pay_flyer_rewards(self) -> Task[None]:
        """Ask for one Flyer reward after another, until the players say that there are no more or all are paid."""
        place = self._place
        this_round = place.table.state.round

        def question() -> Flow[str]:
            if place.table.state.round != this_round or place.game.result:
                raise NoLongerFits("Someone else has ended the round.")
            return check_forms.flyer_reward(place.table, place.seat)

        if not check_mode.rewards_left(place.table.state):
            all_paid = "Every location has paid its Flyer reward. End the round before the next ones."
            place.say(remark(all_paid, "warning"))
        while check_mode.rewards_left(place.table.state) and (line := (yield from ask(question))):
            yield from place.enter_line(line, place.seen)

    def _pick_phase(self) -> Task[None]:
        yield from self._place.enter_guided(lambda: check_forms.which_phase(self._place.table))
        self._place.say()  # the board shows the phase's chores

    def _go_to_phase(self, phase: RoundPhase) -> Task[None]:
        yield from self._confirm_second_advance(f"Go on to the {PHASES[phase].title} phase now?", ends_round=False)
        yield from self._place.enter_line(PHASE(phase=phase), self._place.seen)
        self._place.say()

    # Ending the round.

    def menu(self) -> Menu | None:
        """Return this device's end-of-round question, or None if there is none. The laptop answers for all bands."""
        return self._place.shared.cached(ending_menu, self._place.seat if self._place.device.IS_PHONE else None)

    def question_for(self, menu: Menu) -> Question:
        question = question_for(menu, lambda index: self.answer(menu.options[index].value))
        play_on = Choice("play_on", "Do not end the round yet", self.cancel_ending)
        return question._replace(choices=[*question.choices, play_on], topic="ending")

    def end(self) -> Task[None]:
        """End the round, or open the questions that must be answered first. If the game is over, show the result."""
        place = self._place
        if place.game.result:
            place.show("signing")
        elif not self.menu():
            yield from self._confirm_second_advance(f"End round {place.table.state.round} now?", ends_round=True)
            with_phones = [
                at for at, name in enumerate(place.players) if place.device.session.connected.phones_of(name)
            ]
            passes = win_menus.passes_to_end_round(place.table, place.seat, with_phones)
            if win_menus.question(place.table, passes, None):
                yield from place.commit(partial(_with_passes, passes), place.seen)
                place.say()
            else:
                yield from self._enter_next(place.seen)
        place.is_done = True

    def answer(self, action: MenuAction) -> Task[None]:
        """Book an answer to a question that comes before the end of the round. The last answer ends the round."""
        place = self._place
        if action == NEXT():
            yield from self._enter_next(place.seen)
            return
        if isinstance(action, DismissQuestion):
            yield from place.commit(lambda game: game.passing(action.question))
        elif isinstance(action, RunFlow):
            yield from place.enter_guided(action.start)
        else:
            yield from place.enter_line(action.line if isinstance(action, EnterLine) else str(action), place.seen)
        place.say()
        if win_menus.is_ending(place.table, _passed(place.game)) and not self.menu():
            yield from self._enter_next(place.shared.revision)

    def cancel_ending(self) -> Task[None]:
        """Cancel ending the round, which closes the end-of-round questions on every device."""
        if any(map(win_menus.is_closing_question, _passed(self._place.game))):
            yield from self._place.commit(partial(_with_passes, []))

    def _enter_next(self, seen: Revision) -> Task[None]:
        place = self._place
        yield from self.cancel_ending()
        yield from place.enter_line(NEXT(), seen)
        place.say()
        if place.game.result:
            place.show_on_all_devices("signing")

    def _confirm_second_advance(self, prompt: str, *, ends_round: bool) -> Task[None]:
        """Ask for confirmation before ending a phase or round straight after the last one, as a likely mistake.

        That is when another device has just ended a round or a phase, or when two rounds would end with no move between.
        """
        place, stage = self._place, stage_of(self._place.game)
        last = place.game.replay.receipts[-1] if place.game.lines else None
        if not (last and last.move and last.move.verb in (NEXT, PHASE)):
            return
        is_from_elsewhere = place.shared.revision != self._opened_at and not place.shared.was_changed_by(place.device)
        if not (is_from_elsewhere or (ends_round and last.move.verb is NEXT)):
            return

        def question() -> Flow[bool]:
            if stage_of(place.game) != stage:
                raise NoLongerFits("Someone else has gone on already.")
            detail = [f"{last.sentence}, and nothing has been entered since."]
            return confirm(prompt, "Yes", "No", detail, default=-1, id="second step")

        if not (yield from ask(question, NOT_BOOKED)):
            raise Withdrawn(NOT_BOOKED)


def _with_passes(passes: list[str], game: AnyGame) -> AnyGame:
    """Return `game` with its passed end-of-round questions replaced by the ids in `passes`."""
    for question in filter(win_menus.is_closing_question, _passed(game)):
        game = game.unpassing(question)
    for question in passes:
        game = game.passing(question)
    return game
