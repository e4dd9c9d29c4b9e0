"""Hair Band's auditions: the card of a band, the card of a new Rocker, and phones that pick at the same time."""

import pytest

from companion.conversation.page import CLOSE_CARD, Picked
from companion.core.setup import Setup
from companion.hair.box import SCHEMA
from companion.hair.rulebook import ROCKERS
from companion.store import boxes
from companion.store.games import GameFile, new_game
from tests.conversation.evenings import Guest, audition_as_guests
from tests.conversation.guided import ScreenlessHands
from tests.conversation.person import Person
from tests.conversation.phones import joining
from tests.conversation.saved_games import saved
from tests.conversation.screens import screens_of_new_card
from tests.support import PLAYERS

OTHERS = {"guitar": "Mykle Maddox", "bass": "Redd Barron", "drums": "Patty Cakes"}
"""The rulebook's example, which adds up to ROCK 5, HOTNESS 3 and SONGWRITING 3."""


def with_own_box(home):
    game = new_game("hair", Setup(PLAYERS["hair"]), boxes.users_box(home, "hair"))
    return Person.alone(home, GameFile.create(game, home))


@pytest.fixture
def phones(home):
    laptop = Person.alone(home, saved(home, "hair-cards"))
    return joining(laptop, "Axl"), joining(laptop, "Lita")


def test_a_band_of_known_cards_takes_a_key_for_each_card_from_a_whole_box(home):
    """Each pile as large as the rulebook says, and a Talent for all four Rockers."""
    rows = {}
    for plays in ROCKERS:
        for letter in "ABCDEFGHIJKLMN":
            rows |= SCHEMA.parse_answer(f"rockers.Z{plays}{letter}", f"plays={plays} ratings=1/1/1 talent=yes")
    for letter in "ABCDEFGHIJ":
        rows |= SCHEMA.parse_answer(f"talents.Z{letter}", "at=song gives=bonus:1")
        rows |= SCHEMA.parse_answer(f"managers.Z{letter}", "fee=1 die=up")
    boxes.change_box(home, "hair", lambda box: box.with_rows(rows))
    person, keys = with_own_box(home), 0
    while person.question.step != "rockers Lita":
        known = [choice for choice in person.question.choices if choice.id.startswith(("Z", "thunderbone"))]
        person.press((known[-1] if known else person.question.choices[0]).shortcut)
        keys += 1
    axl = person.game.view()["players"][0]
    assert (len(axl["rocker_names"]), len(axl["talents"]), axl["manager"], axl["band"]) == (4, 4, "ZJ", "Thunderbone")
    assert keys == 4 + 4 + 1 + 1


async def test_an_audition_with_two_talents_takes_eight_taps(home):
    laptop = Person.alone(home, saved(home, "hair-cards"))
    guests = {name: Guest(ScreenlessHands(joining(laptop, name)), "hair-cards") for name in PLAYERS["hair"]}
    assert await audition_as_guests(guests) == {"Axl": 8, "Lita": 8, "Joan": 8 + 2}  # Joan picks her deal's back too


@pytest.mark.parametrize(("group", "name"), [("rockers", "Velvet Vane"), ("shows", "tin-roof")])
async def test_a_new_card_is_one_screen_on_a_phone_with_no_laptop(home, group, name):
    screens, _ = await screens_of_new_card(home, group, name)
    assert screens == 1


def test_a_new_rocker_is_one_card_whose_ratings_are_three_keys(home):
    person = with_own_box(home)
    person.pick("another")
    person.type("Vera Volt")
    person.press(*"310", "0")
    assert list(person.card.values()) == ["Vera Volt", "3", "1", "0", "Nothing"]
    person.accept()
    assert "ROCK 3, HOTNESS 1, SONGWRITING 0" in person.question.card.note
    person.pick(*OTHERS.values())
    assert person.figures("picks")[0] == {"rock": 8, "hotness": 4, "songwriting": 3}
    saved_card = boxes.users_box(home, "hair").data["rockers"]["Vera Volt"]
    assert saved_card == {"plays": "singer", "ratings": "3/1/0", "talent": False}


def test_a_rocker_with_no_name_brings_an_asset_and_is_not_remembered(home):
    person = with_own_box(home)
    person.pick("another")
    person.fill(corners="fans", songwriting=1, hotness=0, rock=0)
    person.pick("field corners 25", "card enter")
    person.pick(*OTHERS.values())
    assert (person.figures("fans")[0], person.figures("picks")[0]["songwriting"]) == (25, 4)
    assert boxes.users_box(home, "hair").names("rockers") == sorted(OTHERS.values())
    assert person.game.table.state.bands[0].talents_due == ("singer", "drums")


def test_a_nameless_replacement_is_asked_for_a_talent_although_the_old_one_was_skipped(home):
    person = Person.alone(
        home, saved(home, "hair-cards", ["Axl: band singer=1/1/1 guitar=1/1/1 bass=1/1/1 drums=0/0/1 plus=drums"])
    )
    person.pick("later")
    person.type("Axl: replace drums 1/0/0 plus")
    person.pick("Riffs")
    assert [(each.name, each.rocker) for each in person.game.table.state.bands[0].talents] == [("Riffs", "drums")]


def test_enter_passes_over_a_new_rockers_name(home):
    person = with_own_box(home)
    person.pick("another")
    person.accept()
    person.press(*"310", "0", "y")
    person.pick(*OTHERS.values())
    assert person.figures("picks")[0]["rock"] == 3 + 5
    assert "singer" not in person.figures("rocker_names")[0]


def test_a_band_in_totals_is_asked_once_for_each_token_and_card_that_it_draws(home):
    person = Person.alone(home, saved(home, "hair-cards"))
    person.pick("totals")
    person.fill(rock=6, hotness=4, songwriting=4, plus="drums", assets="gear")
    person.pick("field assets none", "card enter")
    asked = []
    for answer in ("merch", "Riffs", "Sly Sal", "thunderbone"):
        asked.append(person.question.step.split()[0])
        person.pick(answer)
    assert asked == ["owed", "talent", "manager", "album"]
    band = person.game.table.state.bands[0]
    assert (band.gear, [each.rocker for each in band.talents], band.talents_due) == (("merch",), ["drums"], ())


def test_closing_a_new_rockers_card_goes_back_to_the_band(phones):
    axl, _ = phones
    axl.pick("Velvet Vane", "field drums", "field drums Tommy Tom", "field guitar another", "field rock 2")
    assert list(axl.card)[:2] == ["name", "rock"]
    axl.reply(Picked(CLOSE_CARD))
    assert [axl.card[each] for each in ROCKERS] == ["Velvet Vane", "", "", "Tommy Tom"]


@pytest.mark.parametrize("instrument", ["singer", "bass"])
def test_of_two_phones_that_pick_one_rocker_the_later_loses_only_that_rocker(phones, instrument):
    axl, lita = phones
    axls = {"singer": "Velvet Vane", "guitar": "Zack Zipper", "bass": "Lowe Lonnie", "drums": "Tommy Tom"}
    litas = {"singer": "Jett Jaguar", "bass": "Thump Tyler", instrument: axls[instrument]}
    lita.pick(litas["singer"], "field bass", litas["bass"], "field drums", "Sticks Malone", "another")
    lita.type("Gina Gain")
    lita.fill(rock=2, hotness=2, songwriting=0, corners="none")
    lita.pick("card enter")
    axl.pick(*axls.values())
    kept = {**litas, "guitar": "Gina Gain", "drums": "Sticks Malone", instrument: ""}
    assert {each: lita.card[each] for each in ROCKERS} == kept
    assert f"{axls[instrument]} is in Axl's band" in lita.reads
    lita.pick("card enter")
    assert len(lita.game.lines) == 1
    other = {"singer": "Ronnie Rouge", "bass": "Redd Barron"}[instrument]
    lita.pick(f"field {instrument} {other}")
    assert lita.figures("rocker_names")[1] == {**kept, instrument: other}


def test_of_two_phones_that_describe_one_new_rocker_the_later_loses_only_that_rocker(phones):
    for phone, singer, ratings in zip(phones, ("Velvet Vane", "Jett Jaguar"), ("310", "311"), strict=True):
        phone.pick(singer, "another")
        phone.type("Gina Gain")
        phone.press(*ratings, "0", "y")
    axl, lita = phones
    lita.pick("Thump Tyler")
    axl.pick("Redd Barron", "Tommy Tom")
    assert "Gina Gain is in Axl's band" in lita.reads
    lita.pick("Sticks Malone", "Zack Zipper")
    assert list(lita.figures("rocker_names")[1].values()) == [
        "Jett Jaguar",
        "Zack Zipper",
        "Thump Tyler",
        "Sticks Malone",
    ]
    assert lita.game.box.get("rockers", "Gina Gain", "ratings") == (3, 1, 0)


def test_a_typed_rocker_of_another_instrument_cannot_join(phones):
    axl, _ = phones
    axl.pick("another")
    axl.type("Zack Zipper")
    axl.pick("card saved")
    axl.fill(**OTHERS)
    assert (axl.card["singer"], "Zack Zipper is a guitar player" in axl.reads) == ("", True)


def test_a_name_that_is_one_slip_from_a_known_card_is_asked_about(phones):
    axl, _ = phones
    axl.pick("Velvet Vane")
    axl.type("Zack Zippr")
    assert "Zack Zipper" in axl.question.prompt
    axl.pick("yes")
    assert axl.card["guitar"] == "Zack Zipper"


def test_the_bands_name_is_on_its_card_and_the_deals_back_is_offered_with_the_album(home):
    person = with_own_box(home)
    person.pick("Ronnie Rouge", "field band")
    person.type("Wyldfire")
    person.pick("field titles", *OTHERS.values(), "skip", "later", "later", "later", "deal")
    person.pick("field fans 275", "field awesome 28", "card enter")
    assert person.game.lines[1] == "Axl: name Wyldfire titles"
    assert person.game.lines[-1] == "Axl: deal awesome=28 fans=275"
    assert (person.question.step, boxes.users_box(home, "hair").names("deals")) == ("album Axl", ["28-275"])


def test_a_band_that_was_given_in_totals_is_asked_for_the_card_of_a_rocker_who_leaves(home):
    lines = [*(f"{name}: band 4 4 4" for name in PLAYERS["hair"]), "Axl: gain drama; drama at=any loses=rocker:bass"]
    person = Person.alone(home, saved(home, "hair-cards", lines))
    person.pick("bass", "Redd Barron")
    person.press(*"1030", "y", "y")
    assert person.figures("picks")[0] == {"rock": 4 + 3 - 1, "hotness": 4 + 1 - 0, "songwriting": 4 + 1 - 3}
