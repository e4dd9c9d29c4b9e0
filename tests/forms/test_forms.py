from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from companion.core.corrections import SET
from companion.core.errors import Missing, Refused
from companion.core.notation import parse_move
from companion.forms.fields import FieldQuestion, FilledMove, always, asked, with_own_form
from companion.forms.move_card import move_card
from companion.forms.move_form import any_move, fill, finish
from tests.forms.answering import Typed, answer
from tests.support import Scrap, sample_moves


def test_a_correction_is_reached_through_any_move(fest):
    flow = any_move(fest().game.table)
    assert answer(flow, "set", "Simone", "money", Typed("7")).result == "Simone: set money 7"


def test_a_remembered_tile_is_offered_by_its_printed_name(fest):
    table = replace(fest().game.table, named={"book": {"loud-ones": "genre=punk cost=4 hype=3 stars=1"}})
    (step,) = answer(fill(table, table.verbs["book"]("Janis"))).steps
    assert [(option.label, option.value.get("name")) for option in step.options] == [
        ("A new one", None),
        ("Loud Ones", "loud-ones"),
    ]


def test_the_fields_can_be_filled_in_any_order(fest):
    table = fest().game.table
    backwards = ["field slot 1 1", "field hype 2", "field cost 3", "field genre punk", "card enter"]
    run = answer(fill(table, table.verbs["book"]("Janis")), *backwards)
    assert run.result == "Janis: book punk cost=3 hype=2 stars=1 slot=1 board=1"


@pytest.mark.parametrize("game", ["fest", "hair"])
def test_any_taps_on_the_card_of_any_move_give_a_move_that_can_be_read(game):
    played, entered = Scrap(game, *sample_moves(game)[:40]).game, 0
    for seed in range(4):
        dice = Random(seed)
        table = played.table_before(dice.randint(15, 40))
        for verb in (verb for verb in table.verbs.values() if verb is not SET):
            flow, value = move_card(table, verb(table.name(table.state.turn or 0))), None
            try:
                for _ in range(12):
                    card = flow.send(value).card
                    is_done = not card.lacking and dice.random() < 0.5
                    value = dice.choice([card.button, *card.others] if is_done else card.options).value
            except StopIteration as done:
                assert parse_move(str(done.value), table).is_complete
                entered += 1
            except (Missing, Refused):
                continue
    assert entered > 20


def test_a_field_that_an_own_form_leaves_empty_is_still_asked_for(hair):
    def own_steps(table, move):
        yield from ()
        return FilledMove(move.but(name="Doc"))

    table = hair().game.table
    hire = table.verbs["hire"]
    fields = [asked(field, FieldQuestion(ask=always)) if field.name == "note" else field for field in hire.fields]
    verb = with_own_form(replace(hire, fields=fields), own_steps)
    assert answer(fill(table, verb("Axl")), Typed("calls")).result == "Axl: hire Doc note=calls"


def test_a_field_that_a_hand_written_flow_leaves_empty_is_still_asked_for(hair):
    table, rows = hair().game.table, {("managers", "Doc", "at"): "any"}
    hire = table.verbs["hire"]
    fields = [asked(field, FieldQuestion(ask=always)) if field.name == "note" else field for field in hire.fields]
    line = answer(finish(table, replace(hire, fields=fields)("Axl", name="Doc"), rows), Typed("calls")).result
    assert (line, line.rows) == ("Axl: hire Doc note=calls", rows)


def offered(step):
    return step.id, [(option.id, option.value) for option in step.options]


@pytest.mark.parametrize("game", ["fest", "hair"])
def test_a_form_offers_equal_options_when_it_is_run_again_and_changes_nothing(game):
    """The second run is given the first run's answers, on a table of its own."""
    played = Scrap(game, *sample_moves(game)[:40]).game
    for seed in range(60):
        dice = Random(seed)
        number = dice.randint(1, 40)
        table, other = played.table_before(number), played.table_before(number)
        verb = table.verbs["set"] if seed % 3 == 0 else None
        first, second = any_move(table, verb), any_move(other, verb)
        value = None
        with suppress(Missing, Refused):
            for _ in range(25):
                try:
                    step = first.send(value)
                except StopIteration as done:
                    with pytest.raises(StopIteration) as again:
                        second.send(value)
                    assert again.value.value == done.value
                    break
                assert offered(second.send(value)) == offered(step)
                if not step.options:
                    break
                value = dice.choice(step.options).value
        assert table.state == played.table_before(number).state
