"""A move asks on one card for the values that it needs, and for no others."""

from functools import cache

import pytest

from companion.conversation.page import Typed
from companion.core import partial_rows
from companion.core.box import Box
from companion.core.look_ahead import look_ahead
from companion.core.schema import Part
from companion.store.boxes import users_box
from companion.store.games import GameFile
from tests.conversation.box_rows import lit, open_piece, tap_space
from tests.conversation.person import Person, as_text
from tests.conversation.saved_games import FEST, saved
from tests.support import sample_box

BOOKING = "book punk cost=4 hype=3 stars=1 slot=2"
SAMPLE = sample_box("fest")
CARDS = {path: value for path, value in SAMPLE.rows.items() if path[0] == "setup"}


def with_only_the_cards(home, players=()):
    file = saved(home, "fest", players=players, empty_box=True)
    file.answer_by(lambda game: game.with_known_rows(CARDS), CARDS)
    return Person.alone(home, file)


@cache
def sample_answers(players):
    """Return the sample box's answer to each question about one value, by the question's id."""
    answers = {"master": "5"}
    for row in SAMPLE.schema.in_series.values():
        if row.path[0] != "faders" or row.path[1] == str(players):
            for position in (None, *SAMPLE.known(row.path).values):
                part = Part(row, position)
                answers[".".join(part.path)] = part.kind.write(partial_rows.value_of(SAMPLE, part))
    answers.pop("", None)  # a row of fixed length is never asked where it ends
    return answers


def answer_all(person):
    """Answer the box's questions from the sample box, and return their ids."""
    answers, asked = sample_answers(len(person.game.setup.players)), []
    while (step := person.question.field) in answers:
        asked.append(step)
        person.type(answers[step])
    return asked


def ahead(person, line):
    return look_ahead(person.game.table, [line], Box(SAMPLE.schema))


def preview(person, text):
    return as_text(person.device.preview(Typed(text)))


@pytest.fixture
def person(home):
    return with_only_the_cards(home)


def tap_through(person, **answers):
    """Tap the answers of the card's fields as they appear, and return what was lit for each."""
    seen = []
    for taps in answers.values():
        seen.append(lit(person))
        person.pick(*(f"field {person.question.field} {tap}" for tap in taps.split()))
    return seen


def test_a_first_booking_asks_for_six_values_on_one_card_and_saves_them_only_with_its_button(person, home):
    person.type(BOOKING)
    seen = tap_through(person, length="4", space="none", knob="same", slot="1", hype="12", lands="money 3")
    assert seen == [[], ["1"], ["1 up"], ["Slot 2, day"], [], ["3"]]
    assert person.card == {
        "faders.3.artist": "4",
        "parts.faders.3.artist.1": "nothing",
        "parts.knob.1": "1",
        "parts.lineups.1.hype.2": "1",
        "last.hype": "12",
        "parts.hype.3": "3 money",
    }
    assert (" 4" in person.question.card.button.label, person.game.box.rows) == (True, CARDS)
    person.pick("card enter")
    assert person.figures("money") == [20 - 4 + 3, 21, 22]
    assert users_box(home, "fest").data["parts"]["hype"] == {"3": "money:3"}


def test_values_that_rest_on_no_answer_have_their_rows_from_the_start_and_are_taken_in_any_order(person):
    person.type(BOOKING)
    assert list(person.card) == [
        "faders.3.artist",
        "parts.faders.3.artist.1",
        "parts.knob.1",
        "parts.lineups.1.hype.2",
        "last.hype",
    ]
    person.fill(**{"parts.lineups.1.hype.2": None})
    person.type("2")
    assert person.card["parts.lineups.1.hype.2"] == "2"
    assert "parts.hype.6" in person.card, "3 faces times 2"
    for answer in ("4", "-", "1", "12", "-"):
        person.type(answer)
    assert person.figures("hype")[0] == 6


def test_an_answer_that_is_changed_takes_away_the_fields_that_it_led_to(person):
    person.type(BOOKING)
    tap_through(person, length="4", space="none", knob="same", slot="1", hype="12", lands="money 3")
    person.fill(**{"parts.lineups.1.hype.2": 2})
    assert (list(person.card)[-2:], lit(person)) == (["last.hype", "parts.hype.6"], ["6"])
    person.type("-")
    assert (person.figures("hype")[0], person.game.box.data["parts"]["hype"]) == (6, {"6": "-"})


def test_a_card_goes_on_without_a_value_that_someone_else_has_entered(person):
    other = Person(person.device.session, person.file)
    person.type("gain hype:2")
    open_piece(other, "hype")
    other.type("4")
    assert list(person.card) == ["parts.hype.2"]
    other.type("- money:2")
    person.pick("yes")
    assert person.figures("money")[0] == 22


def test_a_price_that_the_answers_make_too_high_is_refused_and_the_answers_are_kept(person):
    person.type("set knobs.punk 3; fader artist", "4", "-", "book punk 9 0 1 1", "3")
    assert ("force" in [each.id for each in person.page.ways_on], person.figures("money")[0]) == (True, 20)
    assert person.game.box.known(("knob",)).at(3) == 3


def test_a_preview_shows_the_move_and_its_price(person):
    found = ahead(person, BOOKING)
    assert found.price == 4
    assert all(part in preview(person, BOOKING) for part in (found.headline, " 4"))


def test_a_price_that_rests_on_an_unknown_value_is_not_shown(person):
    person.type("set knobs.punk 3")
    assert ahead(person, BOOKING).price is None


def test_the_sample_game_needs_few_values(person, home):
    values = 3 * 3  # the setup cards
    waited = []
    for line in FEST:
        person.type(line)
        values += len(answer_all(person))
        if "book_plan" in person.ids:
            waited.append(line)
            person.pick("book_plan")
            values += len(answer_all(person))
    assert waited == [FEST[5]]  # the project fader's first space turns out to give a project
    assert len(person.game.lines) == len(FEST) + 1
    person.device.show("scorepad", person.device.session.games.share(person.file))
    at_the_end = len(answer_all(person))
    assert person.game.result == saved(home, "fest", FEST).game.result
    assert 0 < at_the_end <= 25
    assert values + at_the_end <= 85


def test_a_move_that_is_refused_anyway_asks_nothing(person):
    person.type("Simone: collect")
    assert ("force" in [each.id for each in person.page.ways_on], person.question.is_in_form) == (True, False)


def test_the_rest_of_a_piece_makes_its_row_whole(person, home):
    person.type("gain hype:2", "4", "money:2")
    open_piece(person, "hype")
    person.press("-", "3", "/", "4", "5")
    assert users_box(home, "fest").data["hype"] == ["-", "money:2", "amenities:1", "attendance:1/ticket:1"]
    assert not {"parts", "last"} & users_box(home, "fest").data.keys()
    assert home.box("fest").read_text().count("format = 1") == 1


def test_a_track_can_end_before_the_step_that_is_asked_for(person):
    person.type("gain amenities:3", "-", "money:2")
    person.pick("no_such")
    assert (person.figures("amenities")[0], person.figures("money")[0]) == (2, 22)
    assert "stops at the top" in person.said


def test_a_value_that_breaks_the_rows_order_waits_for_the_button(person):
    person.type("set knobs.punk 1; set knobs.rock 2; fader artist", "4", "-")
    person.type("book punk cost=1 hype=0 stars=1 slot=1", "3", "2")
    assert ("2 comes after 3" in person.question.card.warnings[0], person.question.default) == (True, None)


def test_another_number_of_players_is_asked_only_for_the_start_and_the_new_spaces(person, home):
    person.type("collect")
    answer_all(person)
    four = Person.alone(home, GameFile.create(_fresh(home, ("Ann", "Bo", "Cy", "Di")), home))
    four.type("collect")
    assert answer_all(four) == [
        "faders.4.artist",
        "parts.faders.4.artist.1",
    ]
    four.type("collect")  # space 2 of five is space 1 of four
    assert (answer_all(four), len(four.game.lines)) == ([], 2)


def _fresh(home, players):
    game = saved(home, "fest", players=players, empty_box=True).game
    return game.but(box=users_box(home, "fest"))


def test_one_value_can_be_changed_and_undone(person):
    person.type("gain hype:2", "4", "money:2")
    change_value(person, "hype", "2", "money:5")
    assert person.figures("money")[0] == 25
    leave_the_box(person)
    person.do("undo")
    assert person.figures("money")[0] == 22


def test_a_step_is_never_shown_as_a_value(person):
    person.type("gain amenities:2", "-", "-")
    assert "up 2 steps" in person.said
    token = person.page.board.books.channels[0].tokens[0]
    assert (token.value, token.position) == (None, "2 steps up")


def test_the_command_line_asks_for_the_whole_row_and_takes_it_over_its_parts(person, cli, home):
    person.type("gain hype:2", "4", "money:2")
    assert "format = 2" in person.file.path.read_text()
    failed = cli("move", person.file.path, "gain hype:1", "--json")
    assert (failed.status, failed.data["key"]) == (3, "hype")
    assert cli("box", "set", "fest", "hype", "-", "money:2", "money:4", "-").status == 0
    assert cli("move", person.file.path, "gain hype:1").status == 0
    assert cli("show", person.file.path, "--json").data["players"][0]["money"] == 26
    assert "parts" not in users_box(home, "fest").data


def change_value(person, piece, label, text):
    """With no `label`, the piece's length is changed."""
    open_piece(person, piece)
    tap_space(person, label) if label else person.point(0)
    person.type(text)


def leave_the_box(person):
    person.back()
    person.back()


def test_a_correction_that_lands_an_earlier_move_on_an_unknown_space_asks_for_that_space(person):
    person.type(BOOKING)
    answer_all(person)
    change_value(person, "lineup1", "Slot 2, day", "3")
    assert answer_all(person) == [
        "parts.hype.9",
        "parts.tracks.ticket.benefits.1",
    ]
    assert (person.figures("hype")[0], person.figures("ticket")[0], person.game.replay.flagged) == (9, 1, [])


def test_the_table_offers_to_answer_what_a_correction_from_the_command_line_left_lacking(person, cli):
    person.type("gain hype:2", "12", "-")
    cli("box", "set", "fest", "last.hype", "1", "--force", "--file", person.file.path)
    person.device.poll()
    person.pick("lacking")
    person.type("money:4")
    assert (person.figures("money")[0], person.game.replay.flagged) == (24, [])


def test_a_column_that_is_too_short_is_doubted_and_can_be_undone(person, cli):
    person.type("gain ticket:4", "-", "-", "-", "money:5")
    assert "ends at position 2" in cli("box", "set", "fest", "tracks.ticket.vp", "0", "2", "4").err
    change_value(person, "ticket", "", "2")
    person.pick("yes")
    leave_the_box(person)
    assert (person.figures("ticket")[0], person.figures("money")[0]) == (2, 20)
    person.do("undo")
    assert (person.figures("ticket")[0], person.figures("money")[0]) == (4, 25)


def test_a_changed_length_is_undone_after_the_row_has_become_whole(person, home):
    person.type("gain hype:1", "5", "money:2")
    change_value(person, "hype", "", "2")
    person.pick("none")
    leave_the_box(person)
    assert person.game.box.data["hype"] == ["money:2", "-"]
    person.do("undo")
    for box in (person.game.box, users_box(home, "fest")):
        assert (box.known(("hype",)).last, len(box.known(("hype",)).values)) == (5, 2)


def test_a_faders_length_that_was_too_high_can_be_lowered_whatever_other_starts_know(home):
    three_players = {path: row for path, row in SAMPLE.rows.items() if path[:2] == ("faders", "3")}
    person = with_only_the_cards(home, ("Ann", "Bo"))
    person.file.answer_by(lambda game: game.with_known_rows(three_players), three_players)
    person.type("fader artist", "5")
    person.fill(**{"faders.2.artist": 3})
    person.pick("card enter")
    assert person.figures("money")[0] == 22  # the first of three spaces is the second of four
    assert "format = 2" in person.file.path.read_text()


def test_a_length_does_not_take_the_place_of_the_spaces_in_the_users_box(person, home, cli):
    person.type("fader artist", "5", "-")
    cli("box", "set", "fest", "faders.3.artist", "-", "money:2", "-", "hype:1")
    change_value(person, "artist", "", "4")
    assert users_box(home, "fest").data["faders"]["3"]["artist"] == ["-", "money:2", "-", "hype:1"]


def test_a_claim_on_a_track_needs_the_printed_value_on_the_command_line_too(person, cli):
    assert (
        "tracks.attendance.values" in cli("move", person.file.path, "objective a speed 8 measure=attendance goal=5").out
    )
    assert cli("move", person.file.path, "claim a", "--json").data["key"] == "tracks.attendance.values"


def test_a_booking_can_be_filled_in_before_the_setup_cards(home):
    person = Person.alone(home, saved(home, "fest", empty_box=True))
    person.pick("any_move", "book", "Janis", "punk")
    person.type("0")
    assert person.question.field == "hype"
