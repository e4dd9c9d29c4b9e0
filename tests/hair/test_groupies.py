"""Groupies in the win check. Each is 1 Awesome; a game has four tokens with three players, and two otherwise."""

from itertools import product
from random import Random

import pytest

from companion.hair.band_text import read_contenders
from companion.hair.deal import Contender, cashings, seats_to_ask, win_check
from companion.hair.signing import check
from tests.hair.reading import names_in, notes

ANN, BOB = "Ann awesome=30 fans=250 album", "Bob awesome=29 fans=275 album"


@pytest.mark.parametrize(
    ("bands", "verdicts"),
    [
        ([ANN, f"{BOB} groupies=3", "Cy"], [("Bob", 1, ["Bob"])]),
        (["Ann awesome=28 fans=250 album groupies=2", "Bob"], [("Ann", 2, ["Ann"])]),
        ([f"{ANN} groupies=2", BOB], []),
        ([f"{ANN} kickass", f"{BOB} groupies=2"], []),
        ([ANN, "Bob awesome=29 fans=250 album groupies=2"], [("Bob", 1, ["Ann", "Bob"]), ("Bob", 2, ["Bob"])]),
    ],
)
def test_the_fewest_groupies_are_named(bands, verdicts):
    bands = read_contenders(bands)
    assert [(each.name, each.groupies, each.then.winners) for each in cashings(bands)] == verdicts
    assert len(win_check(bands).warnings) == len(verdicts)


def test_a_rivals_answer_is_named_too(snapshot):
    assert win_check(read_contenders([f"{ANN} groupies=3", f"{BOB} groupies=1", "Cy"])).warnings == snapshot


@pytest.mark.parametrize(
    ("bands", "seats"),
    [
        ([ANN, BOB, "Cy"], [1, 0]),
        ([ANN, f"{BOB} groupies=0", "Cy"], []),
        ([ANN, f"{BOB} groupies=1", "Cy"], [0]),
        (["Ann awesome=26 fans=250 album", "Bob", "Cy"], [0]),
        (["Ann awesome=25 fans=250 album", "Bob", "Cy"], []),
        (["Ann awesome=26 fans=250 album", "Bob groupies=1", "Cy"], []),
        (["Ann awesome=28 fans=250 album", "Bob"], [0]),
        (["Ann awesome=27 fans=250 album", "Bob"], []),
        (["Ann awesome=27 fans=250 album", "Bob", "Cy", "Di"], []),
        (["Ann awesome=29 fans=250", "Bob"], []),
        ([ANN, "Bob awesome=30 fans=250 kickass"], [0, 1]),
    ],
)
def test_who_is_asked_for_groupies(bands, seats):
    assert seats_to_ask(read_contenders(bands)) == seats


def signers(bands, cashed):
    """The rulebook's paragraph on winning, written anew."""
    ranks = {}
    for band, count in zip(bands, cashed, strict=True):
        awesome = band.awesome + count
        met = (awesome >= band.needs_awesome) + (band.fans >= 250) + band.album + band.kickass
        if met >= 3:
            ranks[band.name] = (met, awesome, band.fans)
    return [name for name, rank in ranks.items() if rank == max(ranks.values())]


def close_race(dice):
    return [
        Contender(
            name,
            dice.randint(26, 32),
            dice.choice((225, 250, 250, 275)),
            dice.random() < 0.8,
            dice.random() < 0.3,
            dice.choice((0, 0, 1, 2, 3)),
            dice.choice((28, 30, 30, 32)),
        )
        for name in "ABCD"[: dice.randint(2, 4)]
    ]


def test_the_fewest_are_those_found_by_cashing_one_at_a_time():
    dice = Random(1)
    for bands in (close_race(dice) for _ in range(500)):
        wanted = []
        for seat, band in enumerate(bands):
            verdicts = [signers(bands, [n if each is band else 0 for each in bands]) for n in range(band.groupies + 1)]
            wanted += [(seat, n, verdicts[n]) for n in range(1, len(verdicts)) if verdicts[n] != verdicts[n - 1]]
        assert [(each.seat, each.groupies, each.then.winners) for each in cashings(bands)] == wanted
        assert bool(win_check(bands).warnings) == bool(wanted)


def test_no_groupie_that_went_unasked_can_change_the_verdict():
    dice = Random(2)
    for race in (close_race(dice) for _ in range(300)):
        held = [0] * len(race)
        for _ in range(4 if len(race) == 3 else 2):
            held[dice.randrange(len(race))] += dice.random() < 0.7
        bands = [band._replace(groupies=0, groupies_given=False) for band in race]
        while seats := seats_to_ask(bands):
            bands[seats[0]] = bands[seats[0]]._replace(groupies=held[seats[0]], groupies_given=True)
        for cashed in product(*(range(count + 1) for count in held)):
            known = [count if band.groupies_given else 0 for band, count in zip(bands, cashed, strict=True)]
            assert signers(bands, cashed) == signers(bands, known)


def test_a_win_check_asks_again_in_each_round(hair):
    game = hair("Axl: set awesome 29; set fans 250; set album yes", depth="check")
    assert seats_to_ask(check(game.game.table.state).bands) == [0]
    game.play("Axl: set groupies 0", "next")
    assert notes(game, "warn") == []
    game.play("next")
    assert names_in(game, "warn", "Axl", "Lita", "1") == [["Axl", "1"]]


def test_a_whole_game_knows_its_groupies_and_names_the_fewest(bands):
    game = bands("set awesome 29; set fans 250; set kickass yes; set groupies 2; set phase flyers")
    assert seats_to_ask(check(game.game.table.state).bands) == []
    game.play("next")
    assert names_in(game, "warn", "Axl", "1", "2") == [["Axl", "1"]]


def test_the_command_says_which_groupies_it_was_not_given(cli, snapshot):
    assert cli("hair", "win", ANN, BOB, "Cy").out == snapshot
    data = cli("hair", "win", ANN, f"{BOB} groupies=2", "Cy", "--json").data
    assert (data["winners"], data["groupies_not_given"]) == (["Ann"], ["Ann"])
    assert data["cashing"] == [{"name": "Bob", "groupies": 1, "outcome": "win", "winners": ["Bob"]}]
