"""A figure far outside what the game can produce is asked about, and booked all the same."""

import shlex

import pytest

from companion import games
from companion.core.bounds import printed_surprises
from companion.core.corrections import all_settings, correction
from companion.core.replay import attempt
from companion.core.schema import dotted
from companion.core.values import Number
from companion.fest.score_checks import surprises_in
from companion.fest.scorepad import scores_of
from companion.fest.scoring import Sheet, SheetColumn
from tests.random_games import steps_of
from tests.support import EXAMPLES, Scrap, sample_box, sample_moves

GAMES = [*(("fest", seed) for seed in range(12)), *(("hair", seed) for seed in range(6))]


def surprises(game, line):
    return [surprise for receipt in game.game.enter([line]).entered for surprise in receipt.surprises]


def test_a_surprise_neither_refuses_nor_flags_and_is_not_replayed(fest):
    game = fest("Simone: score venue 300", depth="scorepad")
    (surprise,) = game.game.surprises
    assert all(fact in surprise for fact in ("300", "Simone", "99"))
    assert (game.view["flagged"], game.game.replay.receipts[0].surprises) == ([], ())


@pytest.mark.parametrize("box", [None, {}], ids=["sample box", "no box"])
@pytest.mark.parametrize(
    ("line", "meant", "typed"),
    [
        *((f"score {row} N", 12, 120) for row in ("objectives", "venue", "projects", "stages")),
        ("score lineup N", 30, 300),
        ("score lineup.punk N", 12, 120),
        ("score lineup.punk 2xN", 3, 30),
        ("score venue 8+N-3", 15, 150),
        ("score venue N", 5, -50),
        ("score stages N", -4, -40),
        ("score artists N", 6, 66),
        ("worth punk N", 5, 50),
        ("objective a2 end N,5,2", 8, 80),
        ("count a1 N", 7, 77),
    ],
)
def test_a_slip_on_the_scorepad(fest, box, line, meant, typed):
    game = fest("objective a1 end 8,5", depth="scorepad", box=box)
    assert surprises(game, "Janis: " + line.replace("N", str(meant))) == []
    assert len(surprises(game, "Janis: " + line.replace("N", str(typed)))) == 1


@pytest.mark.parametrize("cell", ["tracks {}", "tracks 7 {} 14", "attendance {}", "amenities {}"])
def test_a_slip_on_a_track_that_the_box_lacks(fest, cell):
    game = fest(depth="scorepad", box={})
    assert [len(surprises(game, f"Janis: score {cell.format(figure)}")) for figure in (10, 100)] == [0, 1]


@pytest.mark.parametrize(
    ("name", "line", "meant", "typed"),
    [
        ("fest", "build wc cost=1 vp=N", 2, 20),
        ("fest", "build wc cost=1 sponsor=N", 1, 11),
        ("fest", "book punk cost=1 hype=N stars=1 slot=1", 3, 33),
        ("fest", "project art cost=1 fee=N", -2, -20),
        ("fest", "project art cost=1 gives=hype:1/money:N", 5, 50),
        ("fest", "! project art cost=N", 14, 140),
        ("fest", "! project art cost=1 needs=attendance:N", 4, 40),
        ("fest", "lose money:N", 3, 30),
        ("fest", "set sponsors N", 9, 99),
        ("fest", "set constructions.wc N", 2, 22),
        ("hair", "set awesome N", 30, 300),
        ("hair", "set fans N", 250, 2500),
        ("hair", "set deal.awesome N", 28, 2),
        ("hair", "set round N", 3, 33),
        ("hair", "deal fans=N", 250, 25),
        ("hair", "gain fans:N", 25, 250),
        ("hair", "lose awesome:N", 2, 22),
        ("hair", "band singer=1/1/1+volume:N guitar=1/1/1 bass=1/1/1 drums=1/1/1", 2, 20),
        ("hair", "! Axl: song 3 bonus=N", 4, 40),
        ("hair", "! Axl: show 1 3 result=rocked reward=awesome:N", 4, 44),
    ],
)
def test_a_slip_in_a_move_or_a_correction(name, line, meant, typed):
    game = Scrap(name)
    if name == "hair":
        line = line if line.startswith("!") else f"Axl: {line}"
    assert surprises(game, line.replace("N", str(meant))) == []
    (surprise,) = surprises(game, line.replace("N", str(typed)))
    assert str(typed) in surprise.split()


@pytest.mark.parametrize("name", ["fest", "hair"])
def test_every_wide_number_has_a_bound(name):
    table = Scrap(name, box={}).game.table if name == "hair" else Scrap(name, "objective a end 3").game.table
    bounds = games.GAMES[name].rules().bounds(table)
    for verb in table.verbs.values():
        for field in verb.fields:
            if isinstance(field.kind, Number) and field.kind.high > 12:
                assert field.name in bounds.fields or f"{verb.name}.{field.name}" in bounds.fields, field.name
    for seat, setting in all_settings(table):
        if isinstance(setting.kind, Number):
            receipt = attempt(table, correction(table, seat, setting, 2500))
            assert receipt.breaches or receipt.surprises, setting.key


@pytest.mark.parametrize("name", ["fest", "hair"])
def test_the_samples_hold_no_surprise(name):
    assert [each.surprises for each in Scrap(name, *sample_moves(name)).game.entered if each.surprises] == []


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_ordinary_play_holds_no_surprise(name, seed):
    """Neither the moves, nor a correction by one step at the end, nor the final scores typed on a pad."""
    steps = steps_of(name, seed)
    assert [each.surprises for game in steps for each in game.entered if each.surprises] == []
    table = steps[-1].table
    for seat, setting in all_settings(table):
        if isinstance(setting.kind, Number) and setting.key != "groupies":
            assert not attempt(
                table, correction(table, seat, setting, setting.value + setting.kind.usual.step)
            ).surprises
    if name == "fest":
        columns = [SheetColumn(each.name, each.categories, each.genres) for each in scores_of(table)]
        assert list(surprises_in(Sheet(table.box, columns))) == []


@pytest.mark.parametrize(
    ("line", "meant", "typed"),
    [
        ("fest artist --cost N --volume 2", 6, 66),
        ("fest artist --cost 6 --volume N", 2, 22),
        ("fest project --cost 14 --same N", 1, 11),
        ("fest collect --attendance N --ticket 3", 5, 50),
        ("hair song --die 4 --rating 3 --spend N", 2, 20),
        ("hair show spacewood --die 4 --rating 3 --setlist N", 3, 30),
        ("hair win 'Axl awesome=N' Lita", 30, 300),
        ("hair win 'Axl needs=fans:N' Lita", 250, 25),
    ],
)
def test_a_slip_in_a_one_off_sum(cli, line, meant, typed):
    assert cli(*shlex.split(line.replace("N", str(meant))), "--json").data["surprises"] == []
    done = cli(*shlex.split(line.replace("N", str(typed))))
    assert (done.status, done.out.count(f"Check: {typed} is ")) == (0, 1)


def test_a_slip_on_a_sheet(cli, tmp_path):
    sheet, box = EXAMPLES / "fest-sheet.toml", EXAMPLES / "fest-box.toml"
    assert cli("fest", "score", sheet, "--box", box, "--json").data["surprises"] == []
    (tmp_path / "s.toml").write_text(sheet.read_text("utf-8").replace("lineup = 17", "lineup = 170"), "utf-8")
    assert (
        "Check: 170 is more than expected for Tarja's lineup"
        in cli("fest", "score", tmp_path / "s.toml", "--box", box).out
    )


def test_move_and_edit_print_a_surprise(cli, tmp_path):
    file = tmp_path / "pad.toml"
    cli("new", "fest", "Ann", "Bob", "--depth", "scorepad", "--file", file)
    assert "Check: 300 is far more" in cli("move", file, "Bob: score venue 300").out
    assert len(cli("edit", file, 1, "Bob: score venue 400", "--json").data["surprises"]) == 1


@pytest.mark.parametrize("game", ["fest", "hair"])
def test_no_row_of_a_sample_box_is_far_out(game):
    box = sample_box(game)
    assert box.rows
    assert not [
        path for path, value in box.rows.items() if printed_surprises(box.schema.locate(dotted(path))[1].kind, value)
    ]
