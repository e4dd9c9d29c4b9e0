"""A card acts on no move from before it was described, and what is entered by hand is booked."""

import pytest

from companion.hair.box import SCHEMA
from companion.store.boxes import read_box
from tests.hair.reading import names_in, score_of
from tests.support import EXAMPLES

RIFFS, FANS = "at=song gives=bonus:2", "at=song gives=fans:25"
SONG = "Axl: song 4 type=anthem"
"""On the first space that is 7, and with Riffs 9: Rockin', for 2 Awesome."""


def describe(scrap, rows, key="talents.Riffs"):
    scrap.game = scrap.game.answer(SCHEMA.parse_answer(key, rows))
    return scrap


def fans_after(scrap, game):
    scrap.game = game
    assert scrap.view["flagged"] == []
    return scrap.player("Axl").fans


@pytest.fixture
def late(bands):
    """Move 5 is a Song from before Riffs was described, and move 7 one from after."""
    game = describe(bands("Axl: talent Riffs at=song", SONG), FANS)
    game.play("set turn Axl", SONG)
    return game


def test_a_talent_that_is_described_late_acts_from_then_on(late):
    assert (late.player("Axl").fans, late.game.lines[4], late.game.lines[6]) == (25, SONG, f"{SONG} acts=Riffs")


def test_undo_and_redo_pass_through_the_description(late):
    game, seen = late.game, []
    for step in ("undo", "undo", "undo", "redo", "redo", "redo"):
        game = getattr(game, step)()
        seen.append(fans_after(late, game))
    assert seen == [0, 0, 0, 0, 0, 25]


@pytest.mark.parametrize(
    ("number", "line", "insert", "fans"),
    [
        (5, "Axl: song 5 type=ballad", False, 25),
        (7, "Axl: song 5 type=ballad", False, 25),
        (7, "Axl: practice 1", False, 0),
        (5, f"{SONG} acts=Riffs", False, 50),
        (5, f"{SONG}; set turn Axl", True, 25),
        (4, "Axl: talent Riffs at=any", False, 25),
    ],
)
def test_a_mended_move_has_the_talent_only_from_where_it_first_acted(late, number, line, insert, fans):
    assert fans_after(late, late.game.edit(number, line, insert=insert)) == fans


def test_a_correction_of_the_card_reaches_only_the_moves_that_it_acted_on(late):
    assert describe(late, "gives=fans:75").player("Axl").fans == 75


def test_a_card_of_which_the_box_has_only_some_rows_is_still_a_reminder(bands):
    game = describe(bands("talent Riffs at=song"), "at=song")
    game.play(SONG)
    assert ["Riffs"] in names_in(game, "tip", "Riffs")
    describe(game, "gives=fans:25").play("set turn Axl", SONG)
    assert game.player("Axl").fans == 25


def test_two_deeds_that_were_rewarded_by_hand_are_not_rewarded_again(bands):
    game = bands("talent Riffs at=party", "show tin-roof 1 pay", "set turn Axl; party 1; skip; Axl: gain fans:25")
    describe(game, "at=party+show gives=fans:25").play("set turn Axl; party 1")
    assert game.player("Axl").fans == 25


@pytest.mark.parametrize("entry", ["talent Riffs at=song", "set talents Riffs"])
def test_a_talent_that_is_entered_as_a_reminder_stays_one_though_the_box_has_it(bands, entry):
    assert bands(entry, SONG, "Axl: gain fans:25", rows={"talents.Riffs": FANS}).player("Axl").fans == 25


@pytest.mark.parametrize(
    ("rows", "extra", "score"),
    [(RIFFS, "bonus=2", 11), (f"{RIFFS} once=yes", "use=Riffs bonus=2", 11), (RIFFS, "bonus=1", 10)],
)
def test_a_bonus_by_hand_comes_on_top_of_the_talents(bands, rows, extra, score):
    game = bands("talent Riffs", rows={"talents.Riffs": rows})
    assert score_of(game, f"{SONG} {extra}") == score


def test_a_gain_a_loss_and_an_amount_by_hand_come_on_top_of_the_talents(bands):
    assert bands("talent Riffs", SONG, "Axl: gain fans:25", rows={"talents.Riffs": FANS}).player("Axl").fans == 50
    game = bands("talent Riffs", SONG, "Axl: lose volume:1", rows={"talents.Riffs": "at=song loses=volume:1"})
    assert game.player("Axl").volume == 2 - 1 - 1
    game = bands("talent Riffs; practice 1 bonus=1", rows={"talents.Riffs": "at=practice gives=volume:1"})
    assert game.player("Axl").volume == 2 + 3 + 1 + 1 + 1  # the chart, the first space, the Talent and the hand


def test_a_managers_fans_by_hand_are_not_taken_for_famous_faces(bands):
    box = read_box(EXAMPLES / "hair-cards-box.toml")
    game = bands('talent "Famous Face"; hire "Mona Payola"', "party 1", "boost awesome:1,awesome:1,awesome:1", box=box)
    game.play("Axl: manager 2", "Axl: gain fans:25")
    assert (game.player("Axl").fans, game.game.surprises) == (50, [])


@pytest.mark.parametrize(
    ("lines", "by_hand", "card"),
    [
        (SONG, "gain fans:25", "Riffs"),
        ("hire Doc; manager", "gain awesome", "Doc"),
        ("gain drama; drama Flood", "lose volume:1", "Flood"),
    ],
)
def test_booking_by_hand_what_a_card_has_just_booked_is_asked_about(bands, lines, by_hand, card):
    rows = {"talents.Riffs": FANS, "managers.Doc": "fee=1 gives=awesome:1", "drama.Flood": "at=any loses=volume:1"}
    (surprise,) = bands("talent Riffs", lines, f"Axl: {by_hand}", rows=rows).game.surprises
    assert card in surprise


def test_describing_a_manager_or_a_drama_card_changes_no_earlier_move(bands):
    game = bands("hire Doc; manager 1; gain fans:50,drama; drama suffered note=Flood; lose fans:25")
    describe(describe(game, "fee=1 gives=fans:50", "managers.Doc"), "at=any loses=fans:25", "drama.Flood")
    assert (game.player("Axl").fans, game.player("Axl").volume) == (25, 1)
