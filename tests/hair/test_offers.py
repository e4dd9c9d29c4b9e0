"""A seeded random walk over a round's menus and their forms: no answer that is offered is then refused."""

from functools import partial
from random import Random

import pytest

from companion.conversation.form import Form
from companion.conversation.play.moves_place import AllQuestionsPassed
from companion.core.errors import Ambiguous, CompanionError, Missing, Refused
from companion.core.moves import Move
from companion.core.replay import enter
from companion.forms.menus import EnterLine, RunFlow
from companion.forms.move_form import fill
from companion.forms.teaching import RowsToSave
from companion.hair import moves
from companion.hair.forms.menu import what_now
from tests.conversation.saved_games import CARDS
from tests.random_games import steps_of
from tests.support import Scrap, sample_box

BY_HAND = ("another", "whole_form", "more", "less", "no_name", "bonus", "groupie", "pay")
"""The answers that lead to a value of the player's own, to more Groupies than there are, or to not paying to play."""
OUT_OF_REACH = "✗ To Play is not met"
"""The hint of a Show that is listed only so that picking it says what it needs."""


def games_of(source):
    if source != "cards":
        return steps_of("hair", source)
    scrap = Scrap("hair", *CARDS[:16], box=sample_box("hair-cards"))
    games = []
    for line in CARDS[16:]:
        scrap.play(line)
        games.append(scrap.game)
    return games


def offered(step):
    """Return the answers that a phone draws for a step, without a card's rare fields and the Shows marked ✗."""
    options = step.options
    if card := step.card:
        options = [option for field in card.fields for option in field.options]
        options += [field.opener for field in card.fields if not (field.is_folded or field.options)]
        options += [] if card.lacking else [card.button] * len(card.fields)
    options = [each for each in options if not (each.is_barred or each.hint == OUT_OF_REACH)]
    return [each for each in options if each.id.split()[-1] not in BY_HAND]


def walk(start, dice):
    """Return the line that random answers come to, or "" if they lead to a question that needs typing."""
    form = Form(start)
    form.begin()
    while (step := form.step) and len(form.given) < 15:
        if step.card and step.card.button.is_barred:
            raise Refused(f"{step.card.title}, after {form.given}: {step.card.warnings}")
        if not (options := offered(step)):
            break
        form.pick_on_card(dice.choice(options))
    return "" if form.step else form.result


def actions(table):
    """Yield all that any seat's menu offers, and the gains and losses of the band on turn."""
    for seat in table.seats:
        yield from (each.value for each in what_now(table, AllQuestionsPassed(), seat).options if not each.is_barred)
    yield from (verb(table.name(table.state.turn or 0)) for verb in (moves.GAIN, moves.LOSE))


def line_of(action, table, dice):
    match action:
        case Move():
            return walk(partial(fill, table, action), dice)
        case RunFlow(start):
            return walk(start, dice)
        case EnterLine(line):
            return line
    return ""


@pytest.mark.parametrize("source", [0, 1, "cards"])
def test_no_offered_answer_is_refused(source):
    dice, entered, refused = Random(source), 0, []
    games = [game for game in games_of(source) if game.table.state.phase not in ("setup", "over")]
    for game in dice.sample(games, 50):
        for action in actions(game.table):
            line = ""
            try:
                if line := line_of(action, game.table, dice):
                    entered += len(enter(game.table.copy(), [line]))
            except (Missing, Ambiguous, RowsToSave):
                continue  # these lead to a further question
            except CompanionError as error:
                refused.append(f"{line}: {error}")
    assert not refused, "\n".join(refused)
    assert entered > 100
