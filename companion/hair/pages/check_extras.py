"""What the win check offers to a table that wants more: a Song, a Show, the Flyer rewards and the round's phases."""

from functools import partial
from typing import NamedTuple

from companion.conversation.box.answers import with_box_answers
from companion.conversation.form import NoLongerFits
from companion.conversation.messages import remark
from companion.conversation.page import Choice
from companion.conversation.play.entry import MoveInput
from companion.conversation.play.game_place import GamePlace
from companion.conversation.task import Act, Task, ask
from companion.forms.steps import Flow
from companion.hair import check_mode
from companion.hair.board import win_check
from companion.hair.check_mode import PHASES
from companion.hair.forms import check_forms
from companion.hair.pages.check_ending import RoundEnding
from companion.hair.state import Table


class Phases(NamedTuple):
    """The round, for a table that follows its phases."""

    titles: tuple[str, ...]
    at: int
    chores: tuple[str, ...]
    """Of the phase that the table is in."""


def phases(table: Table) -> Phases | None:
    now = table.state.round_phase
    if now is None or table.state.phase == "over":
        return None
    return Phases(tuple(each.title for each in PHASES.values()), list(PHASES).index(now), PHASES[now].chores)


def offers(place: GamePlace, ending: RoundEnding, end_round: Act) -> list[Choice]:
    """A signed deal leaves none: a figure that was wrong is changed in its cell."""
    if place.game.result:
        return []
    found = [
        Choice("song", "Song", partial(place.enter_guided, lambda: check_forms.song(place.table, place.seat))),
        Choice("show", "Show", partial(_show, place)),
        Choice("rewards", "Flyer rewards", partial(_flyer_rewards, place)),
        Choice("phases", "Phases", partial(_pick_phase, place)),
    ]
    if now := place.table.state.round_phase:
        if following := check_mode.following(now):
            found.append(Choice("on", f"On to {PHASES[following].title}", partial(ending.go_to_phase, following)))
        elif not win_check(place.table).winners:
            found.append(Choice("on", "Reset is done", end_round))
    return found


def _show(place: GamePlace) -> Task[None]:
    begun = yield from ask(lambda: check_forms.which_show(place.table, place.seat))
    yield from with_box_answers(place, lambda: check_forms.need_rows(place.table, begun))

    def the_rest() -> Flow[str]:
        check_forms.need_rows(place.table, begun)  # someone's undo may have taken one back
        return check_forms.show(place.table, begun)

    yield from place.enter_guided(the_rest)


def _flyer_rewards(place: GamePlace) -> Task[None]:
    """One after another, until the table says that there are no more or every location has paid."""
    this_round = place.table.state.round

    def question() -> Flow[str]:
        if place.table.state.round != this_round or place.game.result:
            raise NoLongerFits("Someone else has ended the round.")
        return check_forms.flyer_reward(place.table, place.seat)

    if not check_mode.rewards_left(place.table.state):
        place.say(remark("Every location has paid its Flyer reward. End the round before the next ones.", "warning"))
    while check_mode.rewards_left(place.table.state) and (line := (yield from ask(question))):
        yield from place.enter(MoveInput(line, place.seen))


def _pick_phase(place: GamePlace) -> Task[None]:
    """The board has the phase's chores, so its receipt is not left up."""
    yield from place.enter_guided(lambda: check_forms.which_phase(place.table))
    place.say()
