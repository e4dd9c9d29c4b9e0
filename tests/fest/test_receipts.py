"""Headlines, changes and chores. The changes must lead from the books before a move to the books after it."""

from collections import defaultdict
from itertools import groupby

import pytest

from companion.core.errors import Refused, Unreadable
from companion.core.receipts import summarize
from companion.fest.moves import VERBS
from companion.fest.state import volume_if_known
from tests.fest.facts import mentions
from tests.random_games import steps_of
from tests.support import sample_moves

TRACKS = {"amenities": "amenities", "attendance": "attendance", "ticket": "ticket price"}
PRINTED_GENRES = ("Metal", "Punk", "Alternative", "Rock", "Hip Hop", "Pop", "Jazz", "Folk")


def summary(game, line):
    game.play(line)
    return summarize(game.game.entered)


def instructions(found):
    return [each.text for each in found.to_do()[0].instructions]


def test_a_sale_says_where_each_project_comes_from_and_goes(fest):
    sale = "Take the project that you chose from the market into your hand. Put 2 projects from your hand on the discard pile."
    assert sale in instructions(summary(fest("set hand 1; set faders.project 1"), "sell 2"))


def test_the_market_is_filled_once_and_before_the_stage_is_placed(fest):
    for game in (fest(), fest("set faders.construction 3")):
        said = instructions(summary(game, "stage 1"))
        (filling,) = [at for at, each in enumerate(said) if "construction market" in each]
        assert "1-star stage" in said[filling + 1]


def test_a_refresh_is_news_even_if_it_pays_nobody(fest):
    (news,) = summary(fest("set faders.artist 3"), "collect").news
    assert mentions(news, "Refresh", "nobody")


def test_refilling_a_low_market_is_an_instruction_and_no_tip(fest):
    found = summary(fest(), "build wc 5")
    assert mentions(instructions(found)[-1], "construction market", 3)
    assert found.tips == ()


def changes(found, player):
    """Return each of a player's changed figures as its first value, its last, and the steps between."""
    (owner,) = [owner for owner in found.owners if owner.player == player]
    return [(each.before, each.after, *(step.by for step in each.steps)) for each in owner.changes]


def wording(found):
    owners = [f"{owner.player}: {' · '.join(map(str, owner.changes))}" for owner in found.owners]
    return [*found.headlines, *found.working, *owners, *found.chores, *found.warnings, *found.tips, *found.next_up]


def books(table):
    """Every figure, as the cardboard shows it."""
    state, box = table.state, table.box
    figures = {(None, "master fader"): state.master}
    figures |= {(None, f"{fader} fader"): space for fader, space in state.faders.items()}
    for genre, line in zip(PRINTED_GENRES, state.knobs.values(), strict=False):
        figures[None, f"{genre} volume"] = box.get("knob")[line]
    for player in state.players:
        own = {
            "money": player.money,
            "sponsor income": player.sponsors,
            "projects in hand": player.hand,
            "hype": player.hype,
            "venue VP": player.venue,
            "top time slots": "unlocked" if player.slots else "locked",
            "mud": "unlocked" if player.mud else "locked",
        }
        own |= {label: box.get("tracks", track, "values")[getattr(player, track)] for track, label in TRACKS.items()}
        figures |= {(player.name, figure): value for figure, value in own.items()}
    return figures


def check_receipts(replay):
    figures, volumes = books(replay.table_after(0)), defaultdict(lambda: 1)
    for receipt, table in replay.walk():
        assert receipt.headline[0].isupper()
        assert not set(receipt.headline) & set("=_!."), receipt.headline
        chores = receipt.texts("chore")
        assert all(chore[0].isupper() for chore in chores)
        assert len(set(chores)) == len(chores)
        for change in receipt.changes:
            assert figures[change.player, change.figure] == change.before, (receipt.line, change)
            figures[change.player, change.figure] = change.after
        assert figures == books(table), receipt.line
        if receipt.move.verb.name == "book" and receipt.price:
            paid = next(each for each in receipt.changes if (each.figure, each.why) == ("money", "artist"))
            assert receipt.price == receipt.move["cost"] * volumes[receipt.move["genre"]]
            assert paid.after == max(0, paid.before - receipt.price)
        volumes = {genre: volume_if_known(table, genre) for genre in table.setup.genres}


@pytest.mark.parametrize("seed", range(24))
def test_a_random_games_receipts_are_its_books(seed):
    check_receipts(steps_of("fest", seed)[-1].replay)


def test_the_sample_games_receipts_are_its_books(fest):
    check_receipts(fest(*sample_moves("fest")).game.replay)


def test_the_receipts_of_losses_and_forced_moves_are_the_books(fest):
    game = fest(
        "gain attendance:2,hype:3,sponsor:2,draw,money:40",
        "lose attendance,mud,hype:9,sponsor,draw:5,money:3",
        "! Simone: book punk cost=30 hype=1 stars=1 slot=4",
        "! Simone: stage 1 gives=build",
        "! Janis: sell 7",
    )
    check_receipts(game.game.replay)


def test_a_booking_with_a_refresh(fest, snapshot):
    game = fest("set faders.artist 3; set turn Simone", "Janis: set sponsors 2", "Simone: set sponsors 4; set hype 3")
    game.play("set knobs.punk 2")  # volume 2, and the next line is 3
    found = summary(game, "book punk cost=4 hype=1 stars=1 slot=2")
    assert changes(found, None) == [(3, 0, -3), (2, 3, 1), (0, 1, 1)]  # the fader, the volume, the master fader
    assert changes(found, "Simone") == [(3, 5, 1, 1), (1, 2, 1), (21, 17, -8, 4), (1, 2, 1)]
    assert changes(found, "Janis") == [(20, 22, 2)]
    assert (len(found.chores), found.tips) == (1, ())
    assert wording(found) == snapshot


def test_a_refresh_that_waited_for_a_choice_sends_the_fader_back_from_its_end(fest):
    game = fest("set faders.construction 3", "build wc cost=2 gives=money:1/draw")
    assert changes(summary(game, "take draw"), None) == [(4, 0, -4), (0, 1, 1)]


def test_the_project_refresh_takes_the_place_of_the_refill(fest, snapshot):
    found = summary(fest("set faders.project 4"), "project food cost=14 fee=1")
    assert len(found.chores) == 1
    assert wording(found) == snapshot


def test_a_sale_tells_only_those_with_a_hand_to_discard(fest):
    found = summary(fest("Simone: set hand 0; set faders.project 1"), "sell 2 fee=-2")
    assert changes(found, "Janis") == [(20, 32, 2, 10), (1, 0, 1, -2)]
    assert mentions(*found.tips, "Tarja", 4) and not mentions(*found.tips, "Simone")
    assert summary(fest("Simone: set hand 0", "Tarja: set hand 0"), "sell 0").tips == ()


def test_money_that_does_not_fit_is_told_once(fest, snapshot):
    found = summary(fest("set money 48", "Simone: set money 50"), "collect")
    assert mentions(*found.warnings, 50, "Janis", 3, "Simone", 2)
    assert [owner.player for owner in found.owners] == [None, "Janis", "Tarja"]
    assert wording(found) == snapshot


@pytest.mark.parametrize(
    ("before", "line", "player", "values"),
    [
        ("set hype 0", "lose money:24", "Janis", [(20, 0)]),
        ("set hype 0", "gain ticket", "Janis", [(2, 3)]),  # two steps show a 3
        ("set ticket 2", "lose ticket", "Janis", [(3, 3)]),
        ("set attendance 1", "gain attendance", "Janis", [(2, 3), ("locked", "unlocked")]),
        ("set knobs.rock 1", "book rock cost=0 hype=0 stars=1 slot=1", None, [(0, 1), (2, 2)]),
    ],
)
def test_changes_are_in_printed_values(fest, snapshot, before, line, player, values):
    found = summary(fest(before), line)
    assert [each[:2] for each in changes(found, player)] == values
    assert wording(found) == snapshot


def test_hype_goes_to_the_last_space_and_then_to_the_start(fest):
    assert changes(summary(fest("set hype 10"), "gain hype:5"), "Janis")[0] == (10, 0, 2, -12)


EVERY_VERB = [
    "build photo cost=1",
    "gain build; build wc free name=big-loo",
    "stage 3",
    "book hip-hop cost=1 hype=0 stars=1 slot=1",
    "book alternative cost=1 hype=0 stars=1 slot=1",
    "collect",
    "project art cost=1 name=fairground",
    "sell 2",
    "sell 0",
    "sell 0; Tarja: discard 1",
    "fader artist",
    "fader artist; ! fader project",
    "gain money:2/draw; take money",
    "gain build; skip",
    "objective a1 speed 8,5",
    "objective a1 speed 8,5; objective a1 end 9",
    "objective a1 speed 8,5; claim a1",
    "objective a1 speed 8,5; claim a1; ! claim a1",
    "objective a2 end 9; Simone: count a2 3",
    "gain money:2,hype:1",
    "lose money:3",
    "set money 12",
    "Janis: score venue 8+5-3",
    "Janis: score lineup.hip-hop -",
    "worth punk 5",
    "Janis: set money 20; Simone: set money 20; Janis: score stages 9; Simone: score stages 9; Simone: wins",
    "set phase over; finish",
]


def test_every_verb_has_a_headline(fest, snapshot):
    receipts = {line: fest(line).game.entered[-1] for line in EVERY_VERB}
    assert {receipt.move.verb.name for receipt in receipts.values()} == set(VERBS["full"])
    assert {line: receipt.headline for line, receipt in receipts.items()} == snapshot


def test_chapters(fest, snapshot):
    game = fest("set master 4; set faders.artist 0", "collect", "collect", "collect", "collect", "collect", "collect")
    game.play("finish")
    chapters = [receipt.chapter for receipt in game.game.replay.receipts[2:]]
    assert [len(list(moves)) for _, moves in groupby(chapters)] == [3, 3, 1]
    assert [fest("worth punk 1", box={}).game.entered[0].chapter, *dict.fromkeys(chapters)] == snapshot


@pytest.mark.parametrize(
    ("line", "notation"),
    [
        ("build wc free", "out free"),
        ("book punk hype=1 stars=1 slot=1 free using=book:any-slot", "out free"),
        ("project food cost=1 fee=1 hand", "fee"),
        ("objective a2 end 9; claim a2", "count a2"),
        ("objective a1 speed 9; Janis: count a1 1", "claim a1"),
        ("lose build", "skip"),
    ],
)
def test_what_to_type_is_kept_apart_from_a_refusal(fest, line, notation):
    with pytest.raises((Refused, Unreadable)) as refusal:
        fest(line)
    assert notation in refusal.value.notation
    in_the_games_words = refusal.value.message + refusal.value.way_on
    assert notation not in in_the_games_words
    assert "book:" not in in_the_games_words


@pytest.mark.parametrize(
    ("lines", "markets"),
    [
        (["build wc 5"], ["construction"]),
        (["book punk 4 3 1 2"], ["artist"]),
        (["set faders.artist 3", "book punk 4 3 1 2"], []),  # the refresh refills it anyway
        (["collect"], []),
    ],
)
def test_a_market_is_remembered_when_a_tile_has_left_it(fest, lines, markets):
    tips = fest(*lines).game.entered[-1].texts("tip")
    assert all(mentions(tip, market, 3) for tip, market in zip(tips, markets, strict=True))


@pytest.mark.parametrize(
    ("line", "waits"),
    [
        ("build wc 5", False),
        ("build wc 5 gives=build", True),
        ("project art 5", False),
        ("project art 5 gives=book", True),
    ],
)
def test_a_market_is_refilled_only_once_the_turn_is_over(fest, line, waits):
    assert instructions(summary(fest(), line))[-1].startswith("Only after your turn") == waits
