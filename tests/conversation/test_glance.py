"""A band's options at a glance."""

from companion.conversation.page import Picked
from companion.hair.rulebook import DEEDS
from tests.conversation.person import Person
from tests.conversation.phones import gathered
from tests.conversation.saved_games import saved
from tests.conversation.test_cards import BANDS, at_turn

ROLL = "Axl: roll 1 4 4 6"


def cells(person):
    return {(cell.row, cell.column): choice for row in person.question.grid.values() for cell, choice in row}


def test_each_die_shows_what_it_earns_at_each_location_with_the_bands_cards(home):
    grid = cells(at_turn(home, "Axl: talent Riffs; talent Metronome; set volume 4", ROLL))
    assert [grid["Practice Space", die].label for die in "146"] == ["+5 Volume", "+6 Volume", "+7 Volume"]
    assert [grid["Pinkie's Printing", die].label for die in "146"] == ["2 Flyers", "3 Flyers", "4 Flyers"]
    songs = [grid["Sundown Sound", die] for die in "146"]  # the die, SONGWRITING 2, the first space and Riffs
    assert [(song.label, song.cell.mark) for song in songs] == [("B-Side", ""), ("Rockin'", ""), ("Rockin'", "2")]
    assert songs[2].cell.column_note == "+Drama"


def test_a_location_that_is_closed_to_the_band_has_no_row(home):
    lines = ["Axl: set groupies 0", ROLL, "Axl: tuck 3", "! Lita: print 1; skip; ! Joan: print 1; skip; set turn Axl"]
    person = Person.alone(home, saved(home, "hair-cards", [*BANDS, *lines]))
    assert "No space is free at Pinkie's Printing." in person.question.detail
    rows = {row for row, _ in cells(person)}
    assert rows == {"Gear Shop", "Practice Space", "Lucky 7", "Sundown Sound", "Bourbon Bar", "Tin Roof"}


def test_picking_a_cell_books_it_on_a_phone(home):
    _, axl = gathered(home, ["Axl"], "hair-cards", [*BANDS, ROLL, "Axl: tuck 3"])
    axl.reply(Picked(cells(axl)["Practice Space", "4"].id))
    assert axl.game.lines[-1] == "Axl: practice 4"


def test_without_a_roll_a_phone_has_all_six_dice_at_each_location_and_one_tap_places_one(home):
    _, axl = gathered(home, ["Axl"], "hair-cards", [*BANDS, "Axl: tuck 3"])
    grid = cells(axl)
    assert [grid["Practice Space", die].label for die in "123456"] == [f"+{n} Volume" for n in (4, 4, 5, 5, 6, 6)]
    assert len(grid) == 6 * 6
    axl.reply(Picked(grid["Practice Space", "3"].id))
    assert axl.game.lines[-1] == "Axl: practice 3"


def test_a_die_at_the_venues_waits_for_its_show_card(home):
    _, axl = gathered(home, ["Axl"], "hair-cards", [*BANDS, "Axl: tuck 3"])
    axl.reply(Picked(cells(axl)["Venues", "2"].id))
    assert axl.question.card.lacking == ("Show card",)
    axl.pick("field card tin-roof")
    assert axl.game.lines[-1] == "Axl: show tin-roof 2 pay"


def test_the_locations_are_the_titles_of_the_rows_and_keep_their_keys(home):
    heads = at_turn(home, ROLL).question.row_heads
    assert {id: choice.shortcut for id, choice in heads.items()} == dict(zip(DEEDS, "123456", strict=True))


def test_a_roll_that_is_begun_while_waiting_outlives_the_start_of_the_turn(home):
    _, axl, lita = gathered(home, ["Axl", "Lita"], "hair-cards", [*BANDS, "Axl: tuck 3"])
    lita.pick("roll", "1", "2")
    axl.pick("practice", "2")
    lita.pick("3", "4")
    assert lita.game.lines[-1] == "Lita: roll 1 2 3 4"


def test_a_terminal_has_no_grid_without_a_roll_and_the_roll_takes_five_keys(home):
    person = at_turn(home)
    assert not person.question.grid
    person.press(*"/1446")
    assert {die for _, die in cells(person)} == {"1", "4", "6"}


def test_the_show_on_top_is_asked_for_where_the_box_knows_none(home):
    person = Person.alone(
        home, saved(home, "hair", [*BANDS, "Axl: set stickers 1", ROLL, "Axl: tuck 3"], empty_box=True)
    )
    assert cells(person)["Venue II", ""].id == "showing 2"


def test_those_who_wait_are_warned_of_a_band_that_could_sign(home):
    near = "Joan: set kickass yes; set fans 250; set awesome 28"
    _, lita = gathered(home, ["Lita"], "hair-cards", [*BANDS, near, "Axl: tuck 3"])
    assert "⚠ At best, could win this round: Joan (in 1 turn)" in lita.reads


def test_the_drama_for_a_fourth_die_stands_beside_each_location(home):
    lines = [
        *BANDS,
        "Axl: roll 1 1 1 4",
        "Axl: tuck 3",
        "Axl: practice 1",
        "Lita: gear 5 synergy",
        "Joan: gear 5 merch",
    ]
    lines += ["Axl: practice 1", "Lita: song 5 type=anthem", "Joan: song 5 type=anthem"]
    lines += ["Axl: party 1; skip", "Lita: print 5; skip", "Joan: print 5; skip"]
    grid = cells(Person.alone(home, saved(home, "hair-cards", lines)))
    assert grid["Practice Space", "4"].cell.row_note == "+Drama"


def test_a_show_that_went_under_its_pile_two_rounds_ago_is_not_offered_as_on_top(home):
    lines = [*BANDS, "Axl: set fans 200"]
    for card in ("bourbon-bar", "tin-roof"):
        lines += ["set turn Axl", f"Axl: show {card} 1", "set phase flyers", "next"]
    lines += ["set turn Axl", ROLL, "Joan: tuck 3"]
    rows = {row for row, _ in cells(Person.alone(home, saved(home, "hair-cards", lines)))}
    assert "Venue I" in rows and not rows & {"Bourbon Bar", "Tin Roof"}


def test_a_plan_does_not_ask_which_show_is_on_top(home):
    lines = [*BANDS, "Axl: set stickers 1", ROLL, "Axl: tuck 3"]
    person = Person.alone(home, saved(home, "hair", lines, empty_box=True))
    person.pick("plan")
    assert "showing 2" not in person.ids


def test_a_show_is_on_top_for_the_round_in_which_it_is_played_and_then_goes_under(home):
    person = at_turn(home, "Lita: roll 1 2 3 4")
    person.type("show tin-roof 3 pay")
    assert [row for row in person.question.grid if "Roof" in row or "Bar" in row] == ["Tin Roof"]
    person.pick("show")
    assert person.ids[0] == "tin-roof"
    person.back()
    person.type("set phase drama; ! next; ! next; Lita: roll 1 2 3 4; tuck 3")
    assert [row for row in person.question.grid if "Roof" in row or "Bar" in row] == ["Bourbon Bar"]
