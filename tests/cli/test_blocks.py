"""Blocks as lines of text, and the progress bar."""

import io
import sys

import pytest
from rich.cells import cell_len

from companion.cli.blocks import draw
from companion.core import progress
from companion.core.blocks import Bar, Item, Items, LineChart, Section, Span, TableBlock, Text


def test_values_line_up_and_a_long_label_stands_above_its_value():
    items = [
        Item("a", "1", mark="✓", heading="Top"),
        Item("李李", "2", note="new", details=["more"]),
        Item("x" * 17, "3"),
    ]
    assert draw([Items(items)]) == ["Top", "✓ a     1", "  李李  2 (new)", "  more", "  " + "x" * 17, "        3"]


def test_a_table_aligns_words_left_and_figures_right_and_stands_apart():
    table = TableBlock(
        "Wins", ("", "n"), [("Axl", "10"), ("Jo", "2")], aside="12 games", warnings=("", "few"), note="Note"
    )
    lines = ["Before", "", "Wins · 12 games", "      n", "Axl  10", "Jo    2  few", "Note", "", "After"]
    assert draw([Text("Before"), table, "After"]) == lines


def test_bars_begin_in_one_column_whatever_a_row_ends_with():
    lines = draw([TableBlock("", (), [("Axl", "long"), ("Jo", "")], left=2, bars=[Bar(1), Bar(0.5)])])
    assert [(line.index("■"), line.count("■")) for line in lines] == [(11, 21), (11, 10)]


def test_a_line_chart_is_a_table_with_a_row_for_each_round():
    assert [line.split()[1:] for line in draw([LineChart("", {"A": [0, 3], "B": [1, 2]})])[1:]] == [
        ["0", "1"],
        ["3", "2"],
    ]


def test_wide_text_is_wrapped_within_80_columns_and_loses_nothing():
    name = "李" * 60
    lines = draw([Section(name, [Text(name), Items([Item(name, name)]), TableBlock("", (name, name), [(name, "1")])])])
    assert max(map(cell_len, lines)) <= 80
    assert "".join(lines).count("李") == 7 * 60


def test_a_string_and_notation_stay_on_one_line():
    long = "word " * 30 + "end"
    assert draw([long, Text(Span(long, "notation"))]) == [long, long]


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_is_drawn_and_erased_on_a_terminal_only(cli, game, monkeypatch, is_terminal):
    stderr = io.StringIO()
    stderr.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stderr)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    assert cli("show", game, "--json").data["moves"] == 1
    if is_terminal:
        *bars, last, after = stderr.getvalue().split("\r")
        assert (any("0/1 " in bar for bar in bars), last, after) == (True, " " * len(bars[0]), "")
    else:
        assert stderr.getvalue() == ""
