from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from companion.core.errors import Missing, Refused
from companion.core.text.english import printed_name
from companion.core.values import Name, Switch
from companion.forms.fields import FieldQuestion, FilledMove, always, asked, with_own_form
from companion.forms.move_form import any_move, fill, finish
from companion.forms.steps import FormField, Step
from tests.forms.answering import Typed, answer
from tests.support import Scrap, sample_moves


def test_a_correction_is_reached_through_any_move(fest):
    flow = any_move(fest().game.table)
    assert answer(flow, "set", "Simone", "money", Typed("7")).result == "Simone: set money 7"


def test_a_remembered_tile_is_offered_by_its_printed_name(fest):
    table = replace(fest().game.table, named={"book": {"loud-ones": "genre=punk cost=4 hype=3 stars=1"}})
    book = table.verbs["book"]
    printed = Name("artist", printed=printed_name)
    fields = [replace(field, kind=printed) if field.name == "name" else field for field in book.fields]
    (step,) = answer(fill(table, replace(book, fields=fields)("Janis"))).steps
    assert [(option.label, option.value.get("name")) for option in step.options] == [
        ("Another one", None),
        ("Loud Ones", "loud-ones"),
    ]


def test_every_step_of_a_form_carries_its_fields(fest):
    table = fest().game.table
    fields = {
        field.name: field for field in answer(fill(table, table.verbs["book"]("Tarja", genre="punk"))).steps[-1].fields
    }
    assert fields["genre"] == FormField("genre", "genre", "Punk", is_needed=True, is_current=False)
    assert fields["cost"] == FormField("cost", "cost", None, is_needed=True, is_current=True)
    assert not fields["name"].is_needed
    assert "free" not in fields


def test_the_fields_can_be_filled_in_any_order(fest):
    table = fest("Tarja: set money 30").game.table
    backwards = ["field slot", "1", "field stars", "1", "field hype", "2", "field cost", "3"]
    run = answer(fill(table, table.verbs["book"]("Tarja")), *backwards, "genre=punk")
    assert run.steps[-1].line == "Tarja: book punk cost=3 hype=2 stars=1 slot=1"


@pytest.mark.parametrize("game", ["fest", "hair"])
def test_any_field_of_any_move_can_be_picked_first(game):
    table = Scrap(game, *sample_moves(game)[:40]).game.table
    picked = 0
    for verb in table.verbs.values():
        move = verb(table.name(table.state.turn or 0))
        with suppress(Missing, Refused):
            for field in next(iter(answer(fill(table, move)).steps), Step("", id="")).fields:
                steps = answer(fill(table, move), field.id).steps
                is_flipped = isinstance(verb.by_name[field.name].kind, Switch)
                assert is_flipped or steps[-1].field == field.name
                picked += 1
    assert picked > 30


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
