"""Hair Band's cards at the table: described once, picked by name, and offered at their moment."""

import re

import pytest

from companion.conversation.box.answers import save_box_rows
from companion.core.box import Box
from companion.core.setup import Setup
from companion.hair.box import SCHEMA
from companion.store import boxes
from companion.store.games import GameFile, new_game
from tests.conversation.box_rows import point_at
from tests.conversation.describing import describe
from tests.conversation.guided import GuidedPlayer, ScreenlessHands
from tests.conversation.person import Person
from tests.conversation.saved_games import saved
from tests.support import PLAYERS

BANDS = [f"{name}: band 4 4 4" for name in PLAYERS["hair"]]
"""Every rating is 2, and each band has 2 Volume."""
WITH_A_PLUS = [*BANDS[1:], f"{BANDS[0]} plus=singer"]


def at_turn(home, *lines):
    """Axl's first die, with the sample's cards in the box."""
    return Person.alone(home, saved(home, "hair-cards", [*BANDS, *lines, "Axl: tuck 3"]))


def with_own_box(home, *lines):
    """At a new game with the user's box."""
    game = new_game("hair", Setup(PLAYERS["hair"]), boxes.users_box(home, "hair"))
    return Person.alone(home, GameFile.create(game.enter(lines) if lines else game, home))


def hints(person):
    return {choice.id: choice.hint for choice in person.question.choices}


def numbers_in(text):
    return [int(each) for each in re.findall(r"\d+", text)]


def at_drama(home, *lines):
    """Axl has partied, and holds one card."""
    lines = [*BANDS, "Axl: party 1; skip; gain drama", *lines, "set phase drama"]
    return Person.alone(home, saved(home, "hair-cards", lines))


@pytest.mark.parametrize(
    ("key", "rows"),
    [
        ("gear.Keg", "at=party gives=boosts:2 once=yes"),
        ("gear.Dolly", "at=any gives=- die=1:6"),
        ("talents.Riffs", "at=song gives=bonus:2"),
        ("talents.Spandex", "at=show gives=bonus:1 tests=hotness"),
        ("talents.Both", "at=print+show gives=awesome:2/fans:25"),
        ("talents.Hangover", "at=party gives=awesome:2+lose-volume:1 often=round"),
        ("talents.Busker", "at=anytime gives=fans:25 fee=3"),
        ("talents.Nudge", "at=any gives=- die=step"),
        ("managers.Doc", "fee=2 at=after-show gives=fans:25+groupie fee2=1 gives2=- die2=stack at2=any"),
    ],
)
async def test_the_picker_builds_the_rows_that_box_set_takes(home, key, rows):
    wanted = Box(SCHEMA).with_rows(SCHEMA.parse_answer(key, rows))
    group, name = key.split(".")
    person = with_own_box(home, *BANDS)
    person.do("box")
    person.pick("add", group)
    person.type(name)
    await describe(GuidedPlayer(ScreenlessHands(person)), wanted, group, name)
    for box in (person.game.box, boxes.users_box(home, "hair")):
        assert [box.get(*path) for path in SCHEMA.rows_at(key)] == [wanted.get(*path) for path in SCHEMA.rows_at(key)]


def test_a_talent_that_is_described_at_the_audition_counts_before_volume_is_asked_for(home):
    person = Person.alone(home, saved(home, "hair", [*WITH_A_PLUS, "Axl: set volume 8"]))
    person.pick("another")
    person.type("Riffs")
    person.pick("song", "bonus")
    person.type("2")
    assert (person.card["effect"], person.card["at"]) == ("+2 to the die's total", "Sundown Sound")
    person.pick("enter")
    person.type("tuck 3; Lita: set placed 1; ! Lita: song 1 type=anthem; set turn Axl")
    person.pick("song")
    assert (hints(person)["4"], hints(person)["5"]) == ("B-Side", "Rockin'")  # 4 or 5, SONGWRITING 2, and 2
    person.pick("4")
    assert [choice.label for choice in person.question.choices if choice.id in ("2", "8")] == ["Rockin'", "Hit!"]


def test_a_card_that_was_described_wrongly_is_corrected_in_the_box_with_what_that_changes(home):
    person = at_turn(home, "Axl: talent Riffs")
    person.type("song 4 type=anthem")
    person.do("box")
    point_at(person, "talents.Riffs")
    person.pick("answer", "field effect again", "bonus")
    person.type("1")
    person.pick("enter")
    assert person.figures("songs")[0] == [{"quality": "b-side", "type": "anthem"}]  # 4 + 2 + the first space + 1


def test_a_card_of_one_use_is_offered_with_the_die_and_may_be_kept(home):
    person = at_turn(home, 'Axl: talent "Stage Dive"; set fans 25')
    person.pick("show", "tin-roof", "3")
    person.pick("card enter")
    assert person.figures("talents")[0] == ["Stage Dive"]
    person.do("undo")
    person.pick("show", "tin-roof", "3", "use Stage Dive")
    assert person.game.replay.receipts[-1].score == 3 + 2 + 3  # with ROCK 2, and 7 rocks
    assert (person.figures("talents")[0], person.figures("awesome")[0]) == ([], 1 + 2)


def test_a_manager_who_changes_a_die_is_offered_with_the_dice_and_takes_the_fee(home):
    person = at_turn(home, 'Axl: hire "Kat Diamond"; roll 1 1 2 2')
    person.pick("practice", "use Kat Diamond 1", "1", "5")
    assert person.figures("volume")[0] == 2 - 1 + 5 + 1
    assert person.game.table.state.bands[0].rolled == (1, 2, 2)


def test_a_card_that_needs_no_die_is_in_the_turns_menu_while_it_can_be_paid(home):
    person = at_turn(home, 'Axl: hire "Mona Payola"')
    assert numbers_in(hints(person)["use Mona Payola"]) == [2, 25]
    person.pick("use Mona Payola")
    assert (person.figures("fans")[0], person.figures("volume")[0]) == (25, 0)
    assert "use Mona Payola" not in person.ids


def test_a_reminder_is_brought_up_before_volume_and_can_be_described_there_with_its_trash_can(home):
    person = at_turn(home, "Axl: talent Hooks at=song once")
    person.pick("song", "4")
    assert [line for field in person.question.card.fields for line in field.detail if "Hooks" in line]
    person.pick("describe Hooks", "bonus")
    person.type("2")
    person.pick("enter", "use Hooks")
    assert "Rockin'" in person.question.card.button.label  # 4 + 2 + the first space + 2
    person.pick("anthem")
    assert person.figures("talents")[0] == []


def test_an_album_that_cannot_be_is_not_saved(home):
    person = with_own_box(home, *BANDS)
    person.pick("later", "another")
    person.type("Foo")
    person.press("1", "1", "1")
    assert list(map(numbers_in, person.question.card.warnings)) == [[3, 5]]
    person.pick("card enter")
    assert (person.card["name"], person.game.box.names("albums")) == ("Foo", ["thunderbone"])


def test_a_managers_abilities_are_corrected_one_at_a_time_and_the_second_can_go(home):
    person = with_own_box(home, *BANDS, "Axl: tuck 3")
    person.do("box")
    person.pick("add", "managers")
    person.type("Kat Diamond")
    person.pick("field at", "party", "enter")
    assert [person.game.box.get("managers", "Kat Diamond", row) for row in ("at", "at2")] == ["party", "any"]
    point_at(person, 'managers."Kat Diamond"')
    person.pick("answer", "field second", "enter")
    assert [person.game.box.get("managers", "Kat Diamond", row) for row in ("at", "die2")] == ["party", None]


def test_a_show_by_its_result_is_asked_for_that_and_its_reward(home):
    person = at_turn(home)
    person.pick("show", "1", "0", "3")
    assert person.question.card.lacking == ("Result", "Reward")


def test_a_drama_card_that_the_band_dodged_takes_one_key(home):
    person = at_drama(home)
    assert hints(person)["party"] == hints(person)["any"] != hints(person)["show"]
    person.pick("show")
    assert person.game.lines[-1] == "Axl: drama dodged at=show"


def test_a_new_drama_card_is_entered_whole_and_is_picked_by_its_title_in_a_later_game(home):
    drama = [*BANDS, "Axl: gain drama; set phase drama"]
    person = with_own_box(home, *drama, "Axl: set fans 50; set awesome 4")
    person.pick("any")
    person.type("Hotel Trashed")
    person.pick("lose-fans")
    person.type("25")
    person.press("+", "1")
    person.type("3")
    person.accept()
    assert (person.figures("fans")[0], person.figures("awesome")[0]) == (25, 1)
    later = with_own_box(home, *drama, "Axl: set awesome 2")
    later.pick("card Hotel Trashed")
    assert (later.figures("fans")[0], later.figures("awesome")[0]) == (0, 0)
    assert later.game.lines[-1] == 'Axl: drama card="Hotel Trashed"'


def test_the_emergency_call_is_offered_once_the_card_is_known_to_hit(home):
    person = at_drama(home)
    person.pick("any", "emergency")
    assert (person.figures("emergency")[0], person.figures("drama")[0]) == (False, 0)


def test_a_rocker_who_leaves_over_drama_is_replaced_by_name_and_the_new_talent_is_asked_for(home):
    band = 'Axl: band singer="Velvet Vane" guitar="Zack Zipper" bass="Redd Barron" drums="Tommy Tom"; talent Riffs'
    lines = [band, *BANDS[1:], "Axl: gain drama", "set phase drama"]
    person = Person.alone(home, saved(home, "hair-cards", lines))
    person.pick("any", "Solo Career", "drums", "Sticks Malone", "enter")
    assert person.question.step == "talent Axl Sticks Malone"
    person.pick("Encore")
    assert person.figures("talents")[0] == ["Encore"]


def test_song_titles_are_asked_only_of_a_band_that_wants_them(home):
    person = at_turn(home, "Axl: name Wyldfire titles")
    person.pick("song", "1", "anthem")
    person.type("[b]Neon[/b] Nights")
    person.pick("song", "1", "anthem")
    assert [receipt.move["title"] for receipt in person.game.replay.receipts[-2:]] == ["[b]Neon[/b] Nights", None]


def test_an_album_card_that_a_band_holds_is_not_offered_to_the_next(home):
    person = Person.alone(home, saved(home, "hair-cards", BANDS))
    person.pick("later", "Neon Tiger", "later")
    assert ("Hot Lava" in person.ids, "Neon Tiger" in person.ids) == (True, False)


def test_a_card_is_found_in_the_users_box_and_forgotten(home):
    boxes.change_box(home, "hair", lambda box: box.with_rows(SCHEMA.parse_answer("rockers.Typo", "ratings=1/1/1")))
    person = Person.alone(home)
    person.pick("box", "hair", "3", "find", "rockers.Typo", "forget", "yes")
    assert list(boxes.users_box(home, "hair").names("rockers")) == []


def test_unresolved_drama_cards_are_skipped_only_after_a_question(home):
    person = at_drama(home)
    person.pick("next")
    assert ("Axl" in person.reads, person.question.default) == (True, None)
    person.pick("no")
    assert person.game.view()["phase"] == "drama"
    person.pick("next", "yes", "next")
    assert person.game.view()["round"] == 2


@pytest.mark.parametrize(("answer", "fans"), [("saved", 100), ("enter", 75)])
@pytest.mark.parametrize("way", [["another"], []])
def test_a_drama_card_whose_title_the_box_has_under_another_condition_is_asked_about(home, way, answer, fans):
    person = at_drama(home, "Axl: set fans 100")
    person.pick("party", *way)
    person.type("Wrong Date")
    assert ("if you printed" in person.reads, person.question.default) == (True, None)
    person.pick(answer)
    assert (person.figures("fans")[0], person.game.entered[0].outcome == "dodged") == (fans, fans == 100)


def test_a_talent_that_is_entered_again_as_a_new_one_can_be_described_again(home):
    person = with_own_box(home, *WITH_A_PLUS)
    for first, amount in (("party", "25"), ("field effect again", "50")):
        person.pick("another")
        person.type("Famous")
        person.pick(first, "fans", amount, "enter")
        if first == "party":
            person.do("undo")
    person.type("Axl: party 1")
    assert person.figures("fans")[0] == 50
    assert boxes.users_box(home, "hair").get("talents", "Famous", "gives") == person.game.box.get(
        "talents", "Famous", "gives"
    )


@pytest.mark.parametrize(("answer", "fans"), [("no", 25), ("yes", 50)])
def test_a_new_description_that_changes_earlier_moves_is_asked_about(home, answer, fans):
    person = with_own_box(home, *WITH_A_PLUS)
    person.pick("another")
    person.type("Famous")
    person.pick("party", "fans", "25", "enter")
    person.type("Axl: party 1; boost rock,rock,rock")
    rows = SCHEMA.parse_answer("talents.Famous", "at=party gives=fans:50")
    place = person.device.places[-1]
    place.tasks.run(lambda: save_box_rows(place, rows))
    person.device.changed()
    assert "+25 Fans" in person.question.detail[0]
    person.pick(answer)
    assert person.figures("fans")[0] == fans


def test_a_new_show_is_one_card_which_a_phone_fills_in_any_order(home):
    person = with_own_box(home, *BANDS, "Axl: tuck 3")
    person.type("show Attic 4 pay")
    person.fill(counts="hit", each="fans:25", kicked=11, rocked=6, tests="rock", volume=2, songs=0, fans=50, level=1)
    person.fill(**{"sucked reward": "nothing", "rocked reward": "awesome:2", "kicked-ass reward": "awesome:3"})
    person.pick("field kicked-ass reward and", "field kicked-ass reward fans:25", "card enter")
    printed = "1 fans:50/volume:2 rock 6 11 - awesome:2 awesome:3+fans:25 hit=fans:25"
    rows = SCHEMA.parse_answer("shows.Attic", printed.replace("hit=", "setlist=hit="))
    assert {path: boxes.users_box(home, "hair").get(*path) for path in rows} == rows
    assert (person.figures("awesome")[0], person.figures("volume")[0]) == (1 + 2, 0)  # headliner, and 4 + 2 rocks


def test_a_show_that_was_known_in_part_asks_only_for_the_rest_and_its_rewards_become_one_row(home):
    rows = SCHEMA.parse_answer("shows.Attic", "level=1 play=- tests=rock rocked=6 kicked=9 setlist=-")
    rows |= SCHEMA.parse_answer("rewards.Attic.sucked", "awesome:1")
    boxes.change_box(home, "hair", lambda box: box.with_rows(rows))
    person = with_own_box(home, *BANDS, "Axl: tuck 3")
    person.type("show Attic 4")
    person.press("2", "3", "y")
    box = boxes.users_box(home, "hair")
    assert (box.data["shows"]["Attic"]["rewards"], "rewards" in box.data) == ([f"awesome:{n}" for n in "123"], False)


def test_a_show_whose_scores_are_the_wrong_way_round_is_doubted(home):
    person = at_turn(home)
    person.do("box")
    point_at(person, "shows.tin-roof")
    person.pick("answer", "field rocked 12")
    assert (list(map(numbers_in, person.question.card.warnings)), person.question.default) == ([[11, 12]], None)


@pytest.mark.parametrize(
    ("answers", "line"),
    [
        (["lose-fans", "25"], "Axl: lose fans:25"),
        (["gains", "volume", "2"], "Axl: gain volume:2"),
        (["lose-manager", "Sly Sal"], 'Axl: hire "Sly Sal"'),
    ],
)
def test_a_further_effect_has_the_answers_of_a_drama_card(home, answers, line):
    person = at_drama(home)
    person.pick("any", "no_name")
    on_the_card = person.ids
    person.pick("nothing", "enter", "another", "Axl")
    assert person.ids == [each for each in on_the_card if each not in ("note", "lose-flyers", "lose-talent")]
    person.pick(*answers)
    assert person.game.lines[-1] == line


def test_a_new_manager_may_have_cost_a_second_draw(home):
    person = at_drama(home, 'Axl: hire "Sly Sal"; drama at=any loses=manager')
    person.pick("hire", "field second", "field manager Mona Payola", "card enter")
    assert (person.figures("manager")[0], person.figures("volume")[0]) == ("Mona Payola", 2 - 1)


@pytest.mark.parametrize(("answers", "fans"), [(["nothing"], 0), (["fans", "50"], 50)])
def test_a_manager_who_was_not_entered_is_asked_what_they_gave(home, answers, fans):
    person = at_turn(home)
    person.pick("manager", "1", *answers)
    assert (person.figures("volume")[0], person.figures("fans")[0]) == (2 - 1, fans)
    assert person.question.step == "turn Axl"
    person.do("undo")
    assert (person.figures("volume")[0], person.figures("fans")[0]) == (2, 0)


def test_a_band_is_told_at_set_up_and_with_its_first_die_how_to_enter_what_a_talent_gives(home):
    person = with_own_box(home, *WITH_A_PLUS)
    assert "Gain something" in person.step.detail[0]
    dice = Person.alone(home, saved(home, "hair-cards", WITH_A_PLUS)).game.enter(
        [f"{name}: practice 1" for name in PLAYERS["hair"]]
    )
    told = [any("Gain something" in note.text for note in each.notes) for each in dice.entered]
    assert told == [True, False, False]
