"""Whatever is given one value at a time comes to the same books as the whole box."""

import pytest

from companion.core import partial_rows
from companion.core.box import Box
from companion.core.errors import Missing
from companion.core.look_ahead import look_ahead
from companion.core.schema import Part
from tests.random_games import steps_of
from tests.support import sample_box


def answer(whole, box, key):
    part = partial_rows.part_of(box, key)
    if part is None:
        return {path: whole.get(*path) for path in box.schema.rows_at(key)}
    if (value := partial_rows.value_of(whole, part)) is None:
        part = Part(part.row, None)
        value = partial_rows.value_of(whole, part)
    return {part.path: value}


def learning(game, whole, attempt):
    """The game with all that the attempt needs, and what that gives."""
    for _ in range(100):
        try:
            return game, attempt(game)
        except Missing as missing:
            game = game.with_known_rows(answer(whole, game.box, missing.part))
    raise AssertionError("The questions do not end.")


@pytest.mark.parametrize("seed", range(4))
def test_a_random_game_from_an_empty_box_has_the_same_books_and_no_preview_has_a_wrong_price(seed):
    played = steps_of("fest", seed)[-1]
    empty = Box(played.box.schema)
    game = played.but(
        box=empty.with_rows({at: row for at, row in played.box.rows.items() if at[0] == "setup"}), lines=()
    )
    for line in played.lines:
        ahead = look_ahead(game.table, [line], empty)
        _, game = learning(game, played.box, lambda game, line=line: game.enter([line]))
        assert ahead.price in (None, game.entered[0].price)
    _, result = learning(game, played.box, lambda game: game.rules.result(game.table))
    assert (game.table.state, result) == (played.table.state, played.result)


def test_a_new_end_takes_whole_rows_apart_and_undo_puts_them_together(fest):
    game = fest().game
    longer = game.answer({("last", "ticket"): 9})
    assert longer.box.known(("tracks", "ticket", "vp"))[:3] == (dict(enumerate([0, 2, 4, 7, 10, 14, 18, 24])), 0, 9)
    assert longer.undo().box == sample_box("fest")
