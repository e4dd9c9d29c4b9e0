"""Headlines, changes and chores. The changes must lead from the books before a move to the books after it."""

import re

import pytest

from companion.core.errors import Refused, Unreadable
from companion.core.receipts import summarize
from companion.fest.moves import VERBS
from tests.random_games import steps_of
from tests.support import sample_moves

TRACKS = {"amenities": "amenities", "attendance": "attendance", "ticket": "ticket price"}
PRINTED_GENRES = ("Metal", "Punk", "Alternative", "Rock", "Hip Hop", "Pop", "Jazz", "Folk")


def summary(game, line):
    game.play(line)
    return summarize(game.game.entered)


def lines(found):
    return {owner.player: " · ".join(map(str, owner.changes)) for owner in found.owners}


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
    figures = books(replay.table_after(0))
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
        if price := re.search(r"cost ([1-9]\d*) × volume (\d+)", " ".join(receipt.texts("book"))):
            paid = next(each for each in receipt.changes if (each.figure, each.why) == ("money", "artist"))
            assert paid.after == max(0, paid.before - int(price[1]) * int(price[2]))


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


def test_a_booking_with_a_refresh(fest):
    game = fest("set faders.artist 3; set turn Simone", "Janis: set sponsors 2", "Simone: set sponsors 4; set hype 3")
    game.play("set knobs.punk 2")  # volume 2, and the next line is 3
    found = summary(game, "book punk cost=4 hype=1 stars=1 slot=2")
    assert found.headlines == ("Simone booked a Punk artist",)
    assert found.working == ("Board 1 (1-star), slot 2 · cost 4 × volume 2 · hype 1 × 1",)
    assert lines(found) == {
        None: "artist fader 3 → 0 (refresh) · Punk volume 2 → 3 · master fader 0 → 1",
        "Simone": "hype 3 → 5 (+1 fader, +1 artist) · attendance 1 → 2 (hype) · money 21 → 17 (−8 artist, +4 refresh)"
        " · projects in hand 1 → 2 (hype)",
        "Janis": "money 20 → 22 (refresh)",
    }
    assert (found.chores, found.tips, found.next_up) == (("Refill the artist market",), (), ("Tarja's turn",))


def test_a_refresh_that_waited_for_a_choice_sends_the_fader_back_from_its_end(fest):
    game = fest("set faders.construction 3", "build wc cost=2 gives=money:1/draw")
    assert lines(summary(game, "take draw"))[None] == "construction fader 4 → 0 (refresh) · master fader 0 → 1"


def test_the_project_refresh_takes_the_place_of_the_refill(fest):
    found = summary(fest("set faders.project 4"), "project food cost=14 fee=1")
    assert found.working == ("Cost 14 + 1 for its position",)
    assert found.chores == ("Discard the marked projects, then slide and refill the market",)


def test_a_sale_tells_only_those_with_a_hand_to_discard(fest):
    found = summary(fest("Simone: set hand 0; set faders.project 1"), "sell 2 fee=-2")
    assert lines(found)["Janis"] == "money 20 → 32 (+2 position, +10 sale) · projects in hand 1 → 0 (+1 taken, −2 sold)"
    assert found.tips == ("Tarja may discard projects for 4 each",)
    assert summary(fest("Simone: set hand 0", "Tarja: set hand 0"), "sell 0").tips == ()


def test_money_that_does_not_fit_is_told_once(fest):
    found = summary(fest("set money 48", "Simone: set money 50"), "collect")
    assert found.working == ("Attendance 1 + ticket price 2, but never under 5",)
    assert found.warnings == ("Money stops at 50: Janis loses 3 and Simone loses 2",)
    assert lines(found) == {
        None: "artist fader 0 → 1",
        "Janis": "money 48 → 50 (collected)",
        "Tarja": "money 22 → 24 (ticket price)",
    }


@pytest.mark.parametrize(
    ("before", "line", "player", "changes"),
    [
        ("set hype 0", "lose money:24", "Janis", "money 20 → 0"),
        ("set hype 0", "gain ticket", "Janis", "ticket price 2 → 3 (up 1 step)"),  # two steps show a 3
        ("set ticket 2", "lose ticket", "Janis", "ticket price stays 3 (down 1 step)"),
        ("set attendance 1", "gain attendance", "Janis", "attendance 2 → 3 · mud: locked → unlocked (take the token)"),
        (
            "set knobs.rock 1",
            "book rock cost=0 hype=0 stars=1 slot=1",
            None,
            "artist fader 0 → 1 · Rock volume stays 2 (knob +1)",
        ),
    ],
)
def test_changes_are_in_printed_values(fest, before, line, player, changes):
    assert lines(summary(fest(before), line))[player] == changes


def test_hype_goes_to_the_last_space_and_then_to_the_start(fest):
    assert lines(summary(fest("set hype 10"), "gain hype:5"))["Janis"].startswith("hype 10 → 0 (+2, −12 restart)")


HEADLINES = [
    ("build photo cost=1", "Janis built a Photo Op construction"),
    ("gain build; build wc free name=big-loo", "Janis built Big Loo, a free WC construction"),
    ("stage 3", "Janis built a 3-star stage"),
    ("book hip-hop cost=1 hype=0 stars=1 slot=1", "Janis booked a Hip Hop artist"),
    ("book alternative cost=1 hype=0 stars=1 slot=1", "Janis booked an Alternative artist"),
    ("collect", "Janis collected money"),
    ("project art cost=1 name=fairground", "Janis completed Fairground, an Art project"),
    ("sell 2", "Janis took a project and sold 2"),
    ("sell 0", "Janis took a project and sold none"),
    ("sell 0; Tarja: discard 1", "Tarja discarded 1 project"),
    ("fader artist", "Janis moved the artist fader"),
    ("fader artist; ! fader project", "Janis had moved the artist fader already"),
    ("gain money:2/draw; take money", "Janis took 2 money"),
    ("gain build; skip", "Janis gave up"),
    ("objective a1 speed 8,5", "Added the speed objective A1: 8, 5 VP"),
    ("objective a1 speed 8,5; objective a1 end 9", "Corrected the end objective A1: 9 VP"),
    ("objective a1 speed 8,5; claim a1", "Janis claimed A1: 1st place, 8 VP"),
    ("objective a1 speed 8,5; claim a1; ! claim a1", "Janis could not claim A1"),
    ("objective a2 end 9; Simone: count a2 3", "Simone counted 3 for A2"),
    ("gain money:2,hype:1", "Janis gained 2 money and 1 hype"),
    ("lose money:3", "Janis lost 3 money"),
    ("set money 12", "Corrected Janis's money"),
    ("Janis: score venue 8+5-3", "Wrote down Janis's venue: 8+5-3 = 10"),
    ("Janis: score lineup.hip-hop -", "Cleared Janis's Hip Hop on the scorepad"),
    ("worth punk 5", "Wrote down 5 VP for each Punk artist"),
    ("set phase over; finish", "Finished the scoring"),
]


def test_every_verb_has_a_headline(fest):
    seen = set()
    for line, headline in HEADLINES:
        receipt = fest(line).game.entered[-1]
        assert receipt.headline.startswith(headline)
        seen.add(receipt.move.verb.name)
    assert seen == set(VERBS["full"])


def test_chapters(fest):
    game = fest("set master 4; set faders.artist 0", "collect", "collect", "collect", "collect", "collect", "collect")
    game.play("finish")
    chapters = [receipt.chapter for receipt in game.game.replay.receipts[2:]]
    assert chapters == [*["Round 1"] * 3, *["Round 2"] * 3, "Final scoring"]
    assert fest("worth punk 1", box={}).game.entered[0].chapter == "Set-up"


@pytest.mark.parametrize(
    ("line", "notation"),
    [
        ("build wc free", "Leave out free"),
        ("book punk hype=1 stars=1 slot=1 free using=book:any-slot", "Leave out free"),
        ("project food cost=1 fee=1 hand", "Leave out fee"),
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
    ("lines", "tips"),
    [
        (["build wc 5"], ["Refill the construction market if 3 or fewer are left"]),
        (["book punk 4 3 1 2"], ["Refill the artist market if 3 or fewer are left"]),
        (["set faders.artist 3", "book punk 4 3 1 2"], []),  # the refresh refills it anyway
        (["collect"], []),
    ],
)
def test_a_market_is_remembered_when_a_tile_has_left_it(fest, lines, tips):
    assert fest(*lines).game.entered[-1].texts("tip") == tips
