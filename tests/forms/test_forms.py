from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from companion.core.errors import Missing, Refused
from companion.core.text.english import printed_name
from companion.core.values import Name
from companion.forms.move_form import any_move, fill
from tests.forms.answering import Typed, answer
from tests.support import Scrap, sample_moves


def test_a_correction_is_reached_through_any_move(fest):
    flow = any_move(fest().game.table)
    assert answer(flow, "Correct the books", "Simone", "money", Typed("7")).result == "Simone: set money 7"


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


def offered(step):
    return step.prompt, [(option.label, option.value) for option in step.options]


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
