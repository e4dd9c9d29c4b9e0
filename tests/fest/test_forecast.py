from collections import Counter
from itertools import product

import pytest

from companion.core.receipts import summarize
from companion.fest.board import how_near, tracker_board
from companion.fest.chances import MOST_TURNS, chances_of, percent, table_chances
from companion.fest.forecast import Forecast, forecast, say_odds
from companion.fest.master_fader import NO_PICKS, FaderState
from companion.fest.refresh import refreshed_fader
from companion.fest.rulebook import FADERS
from tests.fest.facts import mentions
from tests.support import EXAMPLES

NAMES = ("Ann", "Bob", "Cy")
BARE = ("fest", "turns", "--players", "3", "--seat", "2", "--master", "3", "--top", "8", "--faders", "1,3,0")


def every_way(players, seat, to_go, positions, lengths, urn, learns):
    """Yield the length and the chance of every run of picks. A pick that is drawn from the urn adds one like it."""
    for fader in range(3):
        chance = urn[fader] / sum(urn)
        after = [(at + (each == fader)) % lengths[each] for each, at in enumerate(positions)]
        left = to_go - (after[fader] == 0)
        if left <= 0 and seat == players - 1:
            yield 1, chance
            continue
        fuller = [count + (learns and each == fader) for each, count in enumerate(urn)]
        for turns, rest in every_way(players, (seat + 1) % players, left, after, lengths, fuller, learns):
            yield turns + 1, chance * rest


@pytest.mark.parametrize("picks", [NO_PICKS, (6.5, 0, 1.25)])
@pytest.mark.parametrize(("players", "lengths"), [(2, (1, 1, 1)), (2, (2, 3, 2)), (2, (3, 1, 2)), (3, (2, 2, 2))])
def test_the_chances_agree_with_trying_every_run_of_picks(players, lengths, picks):
    for seat, to_go, positions in product(range(players), range(3), product(*map(range, lengths))):
        now, expected = FaderState(players, seat, to_go, positions, lengths, picks=picks), Counter()
        for turns, chance in every_way(*now[:5], [count + 3 for count in picks], any(picks)):
            expected[turns] += chance
        assert dict(table_chances(now)) == pytest.approx(expected), now


@pytest.mark.parametrize("picks", [NO_PICKS, (20, 0, 0)])
@pytest.mark.parametrize(("to_go", "lengths"), [(8, (4, 5, 4)), (1, (60, 60, 60)), (60, (1, 3, 2)), (3, (60, 1, 9))])
def test_the_chances_add_up_and_span_the_certain_range(to_go, lengths, picks):
    now = FaderState(4, 1, to_go, (0, 0, 0), lengths, picks=picks)
    for seat in range(4):
        turns, chances = zip(*chances_of(now, seat), strict=True)
        assert sum(chances) == pytest.approx(1)
        assert ((turns[0], turns[-1]), list(turns)) == (now.turns_of(seat), sorted(set(turns)))


def test_bare_positions_on_the_command_line(cli):
    second = cli(*BARE, "--lengths", "4,5,4", "--json").data["players"][1]
    chances = {each["turns"]: round(each["chance"], 3) for each in second["chances"]}
    assert chances == {6: 0.009, 7: 0.359, 8: 0.540, 9: 0.092}
    assert (second["min"], second["max"]) == (6, 10)  # ten has less than one chance in a million


def test_a_very_long_game_has_only_its_range(cli):
    data = cli(*BARE, "--lengths", "60,60,60", "--json").data
    assert data["max"] > MOST_TURNS and [each["chances"] for each in data["players"]] == [None] * 3
    ahead = Forecast(FaderState(3, 0, 60, (0, 0, 0), (60, 60, 60)), NAMES)
    own = ahead.player()
    assert (own.figure, own.bars, own.last_turn) == (own.left.span, [], "")
    assert [each.turns for each in ahead.effects(0)] == [""] * 3


def test_a_saved_game_is_forecast_from_its_picks(cli, tmp_path):
    def chance_of_last_turn(*moves):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.toml"
        cli("new", "fest", *NAMES, "--depth", "faders", "--file", path, "--box", EXAMPLES / "fest-box.toml")
        cli("move", path, "; ".join([*moves, "set master 4; set faders.artist 3; set faders.project 0; set turn Cy"]))
        return cli("fest", "turns", path, "--json").data["players"][2]["chances"][0]

    assert chance_of_last_turn() == {"turns": 1, "chance": pytest.approx(1 / 3)}
    assert chance_of_last_turn(*["fader artist"] * 6)["chance"] > 0.5
    assert chance_of_last_turn(*["fader project"] * 6)["chance"] < 0.25


@pytest.mark.parametrize("depth", ["faders", "full"])
@pytest.mark.parametrize("fader", FADERS)
def test_what_a_fader_would_do_is_what_it_then_does(fest, depth, fader):
    game = fest("set master 3; set faders.artist 3", depth=depth)
    promised = chances_of(forecast(game.game.table).now.moving(fader), 0)
    game.play(f"fader {fader}")
    has_ended = depth == "faders"
    after = chances_of(forecast(game.game.table).now, 0)
    assert [(turns + has_ended, chance) for turns, chance in after] == list(promised)


def test_a_whole_games_actions_count_as_picks_once(fest):
    assert fest("fader artist", "collect").game.table.state.picks == (0, 1, 0)


def test_near_the_end_each_player_hears_of_their_own_last_turn():
    ahead = Forecast(FaderState(3, 2, 1, (3, 0, 0), (4, 9, 9)), NAMES)
    ann, _, cy = ahead.players(own_seat=2)
    assert cy.last_turn == "1 in 3 chance that this is your last turn"
    assert ann.last_turn == "1 in 3 chance that Ann's last turn is over"
    assert [each.turns for each in ahead.effects(2)] == ["last turn 100%", "last turn 0%", "last turn 0%"]


def test_the_header_says_whose_each_figure_is(fest):
    table = fest("set turn Simone", depth="faders").game.table
    ahead = forecast(table)
    assert mentions(how_near(table), f"about {ahead.player().figure} turns left for Simone")
    assert mentions(how_near(table, 0), f"{ahead.player(0).figure} turns left for you")
    assert ahead.player(0).figure != ahead.player().figure


@pytest.mark.parametrize(
    ("chance", "odds"), [(0.34, "1 in 3"), (0.41, "2 in 5"), (0.05, "1 in 20"), (0.999, "99 in 100")]
)
def test_odds(chance, odds):
    assert say_odds(chance) == odds


def test_only_what_is_certain_is_0_or_100_percent():
    assert list(map(percent, (0, 0.001, 0.5, 0.999, 1))) == ["0%", "<1%", "50%", ">99%", "100%"]


@pytest.mark.parametrize("depth", ["faders", "full"])
def test_a_refresh_is_named_with_what_everyone_collects(fest, depth):
    game = fest("set faders.artist 3", "fader artist" if depth == "faders" else "set sponsors 1; collect", depth=depth)
    receipt = game.game.replay.receipts[-1]
    assert refreshed_fader(receipt) == "artist"
    assert mentions(" ".join((*summarize([receipt]).news, *summarize([receipt]).chores)), "Refresh", "artist", "income")


def test_the_tracker_shows_a_refresh_for_a_round(fest):
    game, shown = fest("set faders.construction 3", depth="faders"), []
    for fader in ("construction", "project", "project", "project"):
        game.play(f"fader {fader}")
        shown.append(tracker_board(game.game.table, game.game.replay.receipts).latest_refresh)
    assert all(mentions(each, "Refresh", "construction", "ticket price", "Janis") for each in shown[:3])
    assert shown[3] == ""
