"""`companion plan`. The figures are worked out by hand from the sample boxes."""

import pytest

from tests.conversation.saved_games import HAIR, saved

BOOKING = "book punk cost=4 hype=3 stars=1 slot=2"


@pytest.fixture
def plan(cli, home):
    def worked_out(line, *lines, game="fest", **how):
        file = saved(home, game, lines, **how)
        before = file.path.read_bytes()
        result = cli("plan", file.path, line, "--json")
        assert file.path.read_bytes() == before
        return result

    return worked_out


def sums(result):
    assert result.status == 0
    return tuple(result.data[key] for key in ("allowed", "price", "short", "vp"))


def changes(result):
    return [(each["player"], each["figure"], each["from"], each["to"]) for each in result.data["changes"]]


def test_a_move_out_of_turn_is_worked_out_as_if_it_were_that_players_turn(plan):
    result = plan(f"Simone: {BOOKING}")
    # Lineup +2 at volume 2; the stage goes from -2 to 0; money 21 - 4 + 3 stays at 4 VP.
    assert sums(result) == (True, 4, 0, 4)
    assert result.data["warnings"] == []
    assert ("Simone", "hype", 0, 3) in changes(result)


def test_a_price_that_cannot_be_paid_says_how_much_is_lacking_after_the_faders_benefit(plan):
    result = plan("Tarja: book punk cost=13 hype=0 stars=2 slot=1", BOOKING)
    assert sums(result)[:3] == (False, 26, 26 - (22 + 2))
    assert result.data["warnings"] == result.data["refusals"] != []


def test_requirements_are_told_either_way(plan, wording):
    met, unmet = (plan(f"{BOOKING} needs={needs}").data for needs in ("ticket:2", "wc"))
    assert (met["allowed"], unmet["allowed"]) == (True, False)
    wording(*met["outlook"], *unmet["refusals"])


@pytest.mark.parametrize(("master", "fader"), [(0, 0), (0, 3), (4, 3), (5, 3)])
def test_it_says_whether_a_refresh_or_the_end_comes_of_it(plan, master, fader, wording):
    wording(*plan("Simone: collect", f"set master {master}; set faders.artist {fader}").data["outlook"])


def test_a_refresh_that_waits_for_a_free_action_is_told_too(plan, wording):
    wording(*plan("project art 1 gives=build", "set faders.project 4").data["outlook"])


def test_a_turn_under_way_is_ended_first(plan, wording):
    result = plan("Tarja: build wc 5", "set faders.project 4; Tarja: set sponsors 3", "project art 1 gives=build")
    assert ("Tarja", "money", 25, 20) in changes(result)
    wording(*result.data["warnings"])


def test_a_player_with_no_turn_left_is_told_and_a_game_that_is_over_allows_nothing(plan, wording):
    wording(*plan("Janis: collect", "set master 5; set turn Tarja").data["warnings"])
    wording(*plan("Janis: collect", "set phase over").data["refusals"])


def test_another_players_artists_gain_from_the_knob_but_only_ones_own_score_is_told(plan, cli, home, wording):
    assert sums(plan(f"Simone: {BOOKING}", "set lineups.1.1 punk")) == (True, 4, 0, 4)
    text = cli("plan", saved(home, "fest", ["set lineups.1.1 punk"]).path, f"Simone: {BOOKING}").out
    assert "Janis" not in text
    wording(text)


def test_only_the_values_of_what_changes_are_needed_for_the_score(plan, cli):
    for key, values in {"setup.1": "20 1 1", "setup.2": "21 1 1", "faders.2.construction": "- - -"}.items():
        cli("box", "set", "fest", key, *values.split())
    fresh = {"empty_box": True, "players": ("Ann", "Bo")}
    assert sums(plan("Bo: build wc 5 vp=3", **fresh)) == (True, 5, 0, 3 - 1)
    cli("box", "set", "fest", "tracks.ticket.values", "2", "3")
    result = plan("Bo: stage 2", **fresh)
    assert (sums(result), result.data["needs"]) == ((True, 0, 0, None), ["lineups.2.vp"])
    lacking = plan("Bo: collect", **fresh)
    assert (lacking.status, lacking.data["key"]) == (3, "faders.2.artist")


@pytest.mark.parametrize("line", ["", "Nobody: collect", "book", "bok punk"])
def test_a_line_that_cannot_be_read_exits_2(plan, line):
    assert plan(line).status == 2


def test_hair_band_prices_are_in_volume_and_its_points_are_awesome(plan, wording):
    auditions = [line for line in HAIR[:12] if line.split()[1] in ("band", "album", "deal")]
    result = plan("Lita: song 4 spend=6", *auditions, "Lita: set volume 4", game="hair")
    assert sums(result)[:3] == (False, 6, 2)
    wording(*result.data["refusals"])
    assert sums(plan("Joan: gain awesome:3", *auditions, game="hair")) == (True, 0, 0, 3)
    assert sums(plan("Joan: song 4", *auditions, game="hair"))[0] is True


@pytest.mark.parametrize("move", ["collect", "project art 1 gives=build"])
def test_the_last_turn_is_told_even_while_something_is_owed(plan, move, wording):
    wording(*plan(f"Tarja: {move}", "set master 5").data["outlook"])


def test_what_a_band_would_still_need_is_printed_as_one_sentence(cli, home):
    long_name = "Lita" * 4
    file = saved(home, "hair", players=(long_name, "Joan"))
    line = f"{long_name}: gain awesome:3"
    (needs,) = cli("plan", file.path, line, "--json").data["outlook"]
    assert needs in cli("plan", file.path, line).out
