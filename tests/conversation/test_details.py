"""Correcting names, seats and details, and what set-up and a rematch ask."""

from datetime import date, timedelta

from companion.conversation.session import Session
from companion.core import setup_changes
from companion.core.blocks import plain
from companion.core.setup import Details
from companion.store.games import GameFile
from companion.store.index import index
from companion.store.people import read_people
from tests.conversation.person import Person
from tests.conversation.phones import TRIO, at_scorepad, columns, gathered, on_disk, places
from tests.conversation.reading import cursor, is_error, items, texts
from tests.conversation.saved_games import FEST, HAIR, TURNS, saved
from tests.fest.facts import mentions


def at_row(person, label):
    if person.place != "details":
        person.do("details")
    person.point(next(at for at, row in enumerate(items(person)) if label in (plain(row.label), plain(row.value))))


def test_a_phone_renames_its_player_and_keeps_its_seat(home):
    laptop, janis, simone = gathered(home, ["Janis", "Simone"], "fest", TURNS)
    at_row(janis, "Janis")
    janis.pick("change")
    janis.type("Jan [b]")
    assert on_disk(laptop).lines[0].startswith('"Jan [b]": build')
    assert (janis.device.holder, janis.place) == ("Jan [b]", "details")
    *news, reminder = simone.page.message
    assert news == list(laptop.page.message) and mentions(laptop.said, "Janis", "Janis", "Jan [b]")
    assert [(each.player, len(each.instructions)) for each in reminder.summary.pieces] == [("Simone", 1)]
    assert laptop.page.players == simone.page.players == ("Jan [b]", "Simone", "Tarja")
    janis.back()
    assert janis.cue
    janis.do("undo")
    assert (janis.page.players[0], janis.device.holder) == ("Janis", "Janis")


def test_a_player_takes_back_a_move_from_before_a_renaming(home):
    laptop, ann = at_scorepad(home, ["Ann"], ["Ann: score money 5"])
    at_row(laptop, "Ann")
    laptop.pick("change")
    laptop.type("Anna")
    ann.do("undo")
    ann.pick("yes")
    assert (on_disk(laptop).lines, laptop.page.players[0]) == ((), "Anna")


def test_an_open_game_follows_a_renaming_by_another_program(home, snapshot):
    laptop, simone = gathered(home, ["Simone"], "fest", FEST)
    winners = laptop.game.result.winners
    GameFile(laptop.file.path, home).change(lambda game: setup_changes.rename(game, "Simone", "Mona"))
    laptop.device.poll()
    assert laptop.said == snapshot
    assert (simone.page.players[1], simone.device.holder) == ("Mona", "Mona")
    (listed,) = index(home).entries
    assert GameFile(listed.path, home).record.is_result_trusted
    assert listed.result.winners == tuple(name.replace("Simone", "Mona") for name in winners)


def test_a_latecomer_joins_a_scorepad_and_new_genres_are_named(home):
    laptop, ann = at_scorepad(home, ["Ann"], ["Ann: score money 5"])
    at_row(laptop, "+ Add a player")
    laptop.accept()
    laptop.type("Di", "Genre 9")
    assert (is_error(laptop), laptop.question.step) == (True, "genre 5")
    laptop.type("Jazz", "Folk")
    assert laptop.game.setup == ((*TRIO, "Di"), "scorepad", (*laptop.game.setup.genres[:5], "Jazz", "Folk"))
    assert ann.page.board.grid.headings[1:] == (*TRIO, "Di")
    laptop.back()
    assert (laptop.place, laptop.page.board.grid.headings[-1]) == ("scorepad", "Di")


def test_dropping_a_player_is_confirmed_and_can_be_undone(home):
    laptop, bob = at_scorepad(home, ["Bob"], ["Bob: score money 5", "Cy: score money 9"])
    at_row(laptop, "Bob")
    laptop.pick("drop", "metal")
    assert mentions(laptop.question.prompt, 1) and len(laptop.question.detail) == 1
    laptop.pick("yes")
    assert (on_disk(laptop).lines, bob.place, bob.labels[:2]) == (("Cy: score money 9",), "seat", ["Ann", "Cy"])
    laptop.do("undo")
    assert (on_disk(laptop).setup.players, len(on_disk(laptop).lines)) == (TRIO, 2)


def test_seats_move_until_the_first_turn_and_a_phone_stays_with_its_player(home):
    laptop, simone = gathered(home, ["Simone"], "fest")
    at_row(laptop, "Simone")
    laptop.pick("earlier")
    assert (laptop.page.players, cursor(laptop)) == (("Simone", "Janis", "Tarja"), 0)
    assert simone.cue
    laptop.back()
    laptop.type("collect")
    at_row(laptop, "Janis")
    assert laptop.ids == ["change", "colour", "back"]


def test_a_band_leaves_and_comes_back_from_its_phone(home):
    laptop, lita = gathered(home, ["Lita"], "hair", HAIR[:30])
    at_row(laptop, "Lita")
    laptop.pick("leave")
    assert (laptop.figures("left"), lita.question.step) == ([False, True, False], "absent Lita")
    assert lita.cue == ""
    lita.pick("rejoin")
    assert laptop.figures("left") == [False] * 3


def test_last_years_pad_gets_its_date_place_and_note_and_can_be_left_out(home):
    (laptop,) = at_scorepad(home, [], [*columns(Ann=9, Bob=5, Cy=1), "finish"])
    at_row(laptop, "Date")
    laptop.accept()
    laptop.type("1/3/2025")
    assert mentions(laptop.said, "3 January 2025", "1 March 2025")
    laptop.type("1 March 2025")
    for label, text in (("Place", "The Cabin"), ("Note", "Rain")):
        at_row(laptop, label)
        laptop.accept()
        laptop.type(text)
    assert on_disk(laptop).details == Details(date(2025, 3, 1), "The Cabin", "Rain")
    assert [entry.day for entry in index(home).entries if entry.counts] == ["2025-03-01"]
    at_row(laptop, "Counted")
    laptop.accept()
    assert [entry.counts for entry in index(home).entries] == [False]
    laptop.do("undo")
    assert [entry.counts for entry in index(home).entries] == [True]
    at_row(laptop, "Date")
    laptop.accept()
    laptop.pick("yesterday")
    assert on_disk(laptop).details.date == date.today() - timedelta(days=1)


def at_set_up(home, command, *names):
    person = Person.alone(home)
    person.do(command)
    person.type(*names)
    return person


def test_set_up_asks_for_each_unnamed_genre_and_offers_them_next_time(home):
    person = at_set_up(home, "new fest scorepad", *TRIO, "Di")
    person.pick("start")
    assert (person.question.step, home.saved()) == ("genre 5", [])
    person.type("punk")
    assert (is_error(person), person.question.step) == (True, "genre 5")
    person.type("Jazz", "Folk")
    assert person.game.setup.genres[5:] == ("Jazz", "Folk")
    person = at_set_up(home, "new fest scorepad", *TRIO, "Di")
    person.pick("start")
    assert person.game.setup.genres[5:] == ("Jazz", "Folk")


def test_colours_are_remembered_by_person_and_game(home):
    person = at_set_up(home, "new hair check", "Ann", "Bob")
    person.pick("colour", "green", "start")
    assert (person.game.details.colours, person.page.colours, person.game.format) == (
        ("", "green"),
        ("red", "green"),
        1,
    )
    assert items(at_set_up(home, "new hair full", "Cy", "bob"))[1].note == "green"
    assert items(at_set_up(home, "new fest full", "Cy", "Bob"))[1].note == ""


def test_a_name_one_slip_from_a_regulars_is_asked_about(home):
    saved(home, "fest")
    person = at_set_up(home, "new hair check", "Simnoe")
    assert person.question.step == "meant Simone"
    person.pick("yes")
    person.type("Tarjo")
    person.pick("no")
    person.type("Simona")  # Simone has a seat, so this is someone else
    assert person.page.unsaved == "Simone, Tarjo, Simona"


def test_a_rematch_asks_who_starts_and_keeps_neighbours_colours_and_place(home):
    file = saved(home, "hair", HAIR)
    played = Details(date(2025, 3, 1), "The Cabin", "Rain", False, ("red", "", "blue"))
    file.change(lambda game: setup_changes.with_details(game, played))
    person = Person(Session(home), file)
    person.do("scores")
    person.pick("rematch")
    assert person.ids == ["Axl", "Lita", "Joan", "random"]
    person.pick("Joan")
    assert person.game.setup.players == ("Joan", "Axl", "Lita")
    assert person.game.details == Details(place="The Cabin", colours=("blue", "red", ""))


def test_the_lot_is_told_to_everyone(home, monkeypatch):
    monkeypatch.setattr("random.randrange", lambda count: count - 2)
    everyone = _, axl, _ = gathered(home, ["Axl", "Joan"], "hair", HAIR)
    axl.pick("rematch", "random")
    assert places(*everyone) == ["table"] * 3
    assert all(mentions(person.said, "Lita") for person in everyone)
    assert axl.page.players == ("Lita", "Joan", "Axl")


def test_the_receipt_of_a_change_stays_with_its_game(home):
    saved(home, "fest", TURNS)
    person = Person.alone(home)
    person.do("resume 1", "details")
    person.accept()
    person.type("Joplin")
    person.pick("back")
    assert mentions(person.said, "Janis", "Joplin")
    person.do("home")
    assert person.said == ""


def test_a_rematch_asks_about_a_player_who_left(home, snapshot):
    moves = [f"{name}: band 4 4 4" for name in ("Axl", "Lita", "Joan")]
    moves += ["practice 1", "Axl: set awesome 40; set fans 250; set album yes"]
    person = Person(Session(home), saved(home, "hair", [*moves, "Lita: leave", "set phase drama; next; next"]))
    person.do("scores")
    person.pick("recap")
    assert next(text for text in texts(person) if mentions(text, "Lita")) == snapshot
    person.back()
    person.pick("rematch", "no")
    assert person.ids == ["Axl", "Joan", "random"]


def test_a_phone_opens_the_details_at_its_own_player(home):
    _, lita = gathered(home, ["Lita"], "hair")
    lita.do("details")
    assert cursor(lita) == 1


def test_a_colour_is_remembered_under_the_corrected_name(home):
    file = saved(home, "hair")
    file.change(lambda game: setup_changes.with_colour(game, "Axl", "blue"))
    person = Person(Session(home), file)
    person.do("details")
    person.pick("change")
    person.type("Ozzy")
    assert read_people(home)["ozzy"].colours == {"hair": "blue"}


def test_a_regular_who_is_typed_without_capitals_keeps_their_spelling(home):
    saved(home, "hair")
    person = Person.alone(home)
    person.do("new hair check")
    person.type("axl", "LITA", "doro")
    assert person.page.unsaved == "Axl, LITA, doro"


def test_a_tie_is_nobodys_win_on_the_home_screen(home, snapshot):
    level = [f"{name}: set awesome 30; set fans 250; set album yes; set groupies 0" for name in ("Axl", "Lita")]
    saved(home, "hair", [*level, "next"], "check", ("Axl", "Lita"))
    latest = items(Person.alone(home))[-1]
    assert (latest.label, plain(latest.value)) == snapshot


def test_a_move_that_a_renaming_cuts_short_is_not_lost_in_silence(home):
    laptop, phone = gathered(home, ["Simone"], "fest")
    laptop.pick("book", "metal")
    phone.do("details")
    phone.pick("change")
    phone.type("Mona")
    assert (laptop.page.notice.is_warning, laptop.question.is_in_form) == (True, False)
    assert phone.page.notice is None
