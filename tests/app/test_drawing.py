"""The table and the receipt can be drawn after every move of the sample games."""

import pytest
from textual.geometry import Size

from companion.app.messages import draw_message
from companion.app.screens.table import draw_table
from companion.app.text import cut_distinctly, text
from companion.conversation.play.board import table_board
from companion.core.blocks import LabelledReceipt, Span
from companion.core.receipts import summarize
from tests.support import Scrap, sample_moves


@pytest.mark.parametrize("name", ["fest", "hair"])
def test_every_table_of_a_sample_game_fits_the_smallest_window_with_all_its_players(name):
    game = Scrap(name).game
    players, window = game.setup.players, Size(80, 24)
    for line in sample_moves(name):
        game = game.enter([line])
        board = [text(part) for part in draw_table(table_board(game, game.table, len(game.lines)), players, window, 16)]
        assert max(row.cell_length for row in board) <= 80
        assert all(any(player in row.plain for row in board[:16]) for player in players)
        receipt = draw_message((LabelledReceipt(Span("✓"), summarize(game.entered)),), players, 78, 4)
        assert receipt.plain.startswith(f"✓ {game.entered[0].headline}")


@pytest.mark.parametrize(
    ("labels", "cut"),
    [
        (["Most attendance", "Most constructions"], ["Most attendance", "Most constructi…"]),
        (["Most constructions in mud", "Most constructions in a row"], ["…mud", "…a row"]),
        (["Mostconstructions1", "Mostconstructions2"], ["…ructions1", "…ructions2"]),
    ],
)
def test_labels_that_are_cut_can_still_be_cut_distinctly(labels, cut):
    assert cut_distinctly(labels, 16) == cut
