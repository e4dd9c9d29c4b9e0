"""An objective is described once, picked by its name afterwards, and offers its own claim."""

from companion.conversation.session import Session
from companion.store.boxes import change_box
from tests.conversation.person import Person
from tests.conversation.saved_games import FEST, saved

TWO_STAGES = 'objective "First to 2 stages" speed 10 6 measure=stages goal=2'


def test_a_card_is_described_by_its_measure_and_takes_two_keys_in_the_next_game(home):
    person = Person.alone(home, saved(home, "fest"))
    person.pick("objective type=end", "attendance")
    person.type("9 5 2")
    assert person.game.lines == ('objective "Most attendance" end 9,5,2 measure=attendance',)
    later = Person.alone(home, saved(home, "fest"))
    later.press("0", "1")
    assert later.game.lines == person.game.lines


def test_each_of_the_games_24_cards_gets_a_key(home):
    cards = {("named", "objective", f"Card {letter}"): "type=end vp=5" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"}
    change_box(home, "fest", lambda box: box.with_rows(cards))
    person = Person.alone(home, saved(home, "fest"))
    person.press("0")
    assert len({choice.shortcut for choice in person.question.choices} - {""}) == 1 + 24


def test_only_a_card_that_the_books_cannot_count_is_asked_at_the_end(home):
    cards = ["objective a2 end 9 5 measure=attendance", "objective layout end 7 4"]
    person = Person.alone(home, saved(home, "fest", [*cards, "set phase over"]))
    person.pick("yes")
    for name in person.game.setup.players:
        assert person.question.step == f"count {name} layout"
        person.type("1")
    assert person.question.step == "venues"


def test_the_claim_is_offered_when_it_is_met_and_the_next_turn_waits_for_it(home):
    session, file = Session(home), saved(home, "fest", [TWO_STAGES])
    janis, simone = Person(session, file, "Janis"), Person(session, file, "Simone")
    janis.type("stage 1")
    assert (simone.question.step, simone.question.waits_for) == ("waiting", ("Janis",))
    janis.pick('claim "First to 2 stages"')
    assert janis.game.view()["objectives"] == {"First to 2 stages": ["Janis"]}
    assert simone.question.step == "turn Simone"


def test_a_claim_that_is_put_off_stays_in_the_menu(home):
    person = Person.alone(home, saved(home, "fest", [TWO_STAGES, "stage 1"]))
    person.pick("not_now")
    assert [each.line for each in person.question.choices if each.id.endswith(": claim")] == [
        'Janis: claim "First to 2 stages"'
    ]


def test_a_speed_card_on_a_track_asks_for_the_value_that_it_waits_for(home):
    file = saved(home, "fest", ["objective a speed 8 measure=amenities goal=2"])
    file.change(lambda game: game.with_known_rows({("tracks", "amenities", "values"): None}))
    person = Person.alone(home, file)
    person.type("gain amenities:2")
    assert person.question.field == "parts.tracks.amenities.values.2"
    person.type("2", "0")
    assert person.question.step == "claim Janis a"


def test_the_venues_are_confirmed_together_or_one_by_one(home):
    person = Person.alone(home, saved(home, "fest", FEST))
    person.pick("yes")
    assert all(venue in person.question.prompt for venue in ("Janis 8", "Simone 8", "Tarja 4"))
    person.pick("no", "yes", "no")
    person.type("9")
    assert person.figures("venue") == [8, 9, 4]


def test_a_card_that_is_counted_by_hand_takes_a_typed_name(home):
    person = Person.alone(home, saved(home, "fest"))
    person.pick("objective type=end", "by_hand")
    person.fill(id=None)
    person.type("Most next to a stage", "9 5")
    assert person.game.lines == ('objective "Most next to a stage" end 9,5',)


def at_phones(home, lines=()):
    session, file = Session(home), saved(home, "fest", lines)
    return [Person(session, file, name) for name in ("Janis", "Simone", "Tarja")]


def offered(person):
    return [choice.id for choice in person.question.choices if choice.id.startswith("objective")]


def describe(person, measure):
    person.pick("field type end", f"field measure {measure}", "field vp 9")


def test_missing_cards_are_dealt_round_the_seats_and_offered_only_while_waiting(home):
    phones = at_phones(home)
    assert list(map(offered, phones)) == [[], ["objective A2"], ["objective B1"]]
    phones[0].type("collect")
    assert list(map(offered, phones)) == [["objective A1"], [], ["objective B1"]]


def test_after_the_first_round_anybody_is_offered_a_card_that_is_left(home):
    cards = [f"objective {name} end 5" for name in ("a1", "a2", "b1")]
    assert list(map(offered, at_phones(home, [*cards, *["collect"] * 3]))) == [[], ["objective B2"], ["objective B2"]]


def test_a_card_holds_nobody_up_and_outlasts_the_round(home):
    janis, simone, tarja = at_phones(home, ["collect", "collect"])
    simone.pick("objective A2")
    describe(simone, "money")
    tarja.type("collect")
    janis.type("collect")
    simone.pick("card enter")
    assert simone.game.lines[-1] == 'objective "Most money" end 9 measure=money place=A2'
    assert simone.game.format == 3


def test_two_cards_at_once_are_both_kept_and_one_card_twice_is_refused(home):
    janis, simone, tarja = at_phones(home)
    janis.do("table_setup")
    janis.do("fill objective A2")
    simone.pick("objective A2")
    tarja.pick("objective B1")
    for person, measure in ((janis, "stages"), (simone, "money"), (tarja, "artists")):
        describe(person, measure)
    for person in (simone, tarja, janis):
        person.pick("card enter")
    assert list(janis.game.table.state.objectives) == ["Most money", "Most artists"]
    assert janis.question.card.warnings == ("This card is entered already, as “Most money”.",)


def test_a_card_is_not_copied_into_a_second_place(home):
    _, simone, _ = at_phones(home, ["objective mine end 9 measure=money place=A1"])
    simone.pick("objective A2")
    describe(simone, "money")
    assert simone.question.card.button.is_barred


def test_a_card_does_not_replace_another_of_the_same_name(home):
    _, simone, _ = at_phones(home, ["objective mine end 9 place=A1"])
    simone.type("objective mine end 4 place=A2")
    assert simone.game.table.state.objectives["mine"].vp == (9,)


def test_the_checklist_takes_a_card_and_still_lets_the_table_pick_who_starts(home):
    person = Person.alone(home, saved(home, "fest"))
    person.do("table_setup")
    person.do("fill objective B2")
    describe(person, "money")
    person.pick("card enter")
    assert person.game.table.state.objectives["Most money"].place == "B2"
    assert "who_starts" in [command.id for command in person.device.page().commands]
    person.do("fill objective B2")
    assert person.device.places[-1].NAME == "mend"


def test_the_checklist_opens_no_second_card_over_one_that_is_unsaved(home):
    person = Person.alone(home, saved(home, "fest"))
    person.do("table_setup")
    person.do("fill objective A1")
    person.fill(type="speed")
    person.do("fill objective B1")
    assert "not saved" in person.said
    assert person.card["type"] == "Speed"
    assert "first A card" in person.question.card.note
