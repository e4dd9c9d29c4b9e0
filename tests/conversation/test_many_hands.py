"""Several devices at one game: what happens when their replies cross."""

import pytest

from companion.conversation.page import Pasted, Picked, Typed
from companion.conversation.session import Session
from companion.core.errors import StaleChange, Unwritable
from companion.store.games import GameFile
from tests.conversation.box_rows import open_piece
from tests.conversation.person import Person
from tests.conversation.phones import columns, steps
from tests.conversation.reading import grid_of, is_error, shows_last_move, was_too_late
from tests.conversation.saved_games import FEST, HAIR, saved
from tests.fest.facts import mentions

DRAMA = HAIR[:24]
"""Axl and Lita each hold one Drama card."""


@pytest.fixture
def at_table(home):
    """Saves a game, and gives a person for each name; None is the whole table."""

    def seat(names, game, lines=(), depth="full", **more):
        session, path = Session(home), saved(home, game, lines, depth, **more).path
        return [Person(session, GameFile(path, home), name) for name in names]

    return seat


def stored(person):
    return GameFile(person.file.path, person.file.home).game


def test_two_taps_on_end_round_end_one_round(at_table):
    axl, lita = at_table(["Axl", "Lita"], "hair", depth="check")
    seen = lita.question.id
    axl.pick("end")
    lita.device.answer(seen, Picked("end_round"))
    assert (stored(lita).lines, lita.question.is_in_form) == (("next",), True)


def test_a_double_tap_is_one_answer_and_gets_no_complaint(at_table):
    (table,) = at_table([None], "fest", depth="faders")
    seen = table.question.id
    for _ in range(2):
        table.device.answer(seen, Picked("artist"))
    assert stored(table).lines == ("Janis: fader artist",)
    assert shows_last_move(table) and not was_too_late(table)


def test_a_late_tap_does_not_answer_the_next_players_question(at_table):
    table, janis = at_table([None, "Janis"], "fest", depth="faders")
    seen = table.question.id
    janis.pick("artist")
    table.device.answer(seen, Picked("artist"))
    assert stored(table).lines == ("Janis: fader artist",)
    assert was_too_late(table)


def test_a_revision_is_not_the_count_of_moves(at_table):
    one, other = at_table([None, None], "fest", ["collect"])
    seen = one.question.id
    other.do("undo")
    other.type("stage 1")
    one.device.answer(seen, Picked("undo"))
    assert stored(one).lines == ("Janis: stage 1",)


def test_cells_are_booked_whatever_others_have_done(at_table):
    janis, simone = at_table(["Janis", "Simone"], "fest", depth="scorepad")
    janis.point(5, 2)
    simone.point(5, 3)
    seen = janis.question.id
    simone.type("7")
    janis.device.answer(seen, Typed("10"))
    assert stored(janis).lines == ("Simone: score tracks 7", "Janis: score tracks 10")


def test_a_knob_is_turned_from_the_figure_as_it_is_by_then(at_table):
    table, axl, lita = at_table([None, "Axl", "Lita"], "hair", depth="check")
    seen = axl.question.id
    lita.pick("more")
    axl.device.answer(seen, Picked("more"))
    seen = axl.question.id
    table.type("20")
    axl.device.answer(seen, Picked("more"))
    assert stored(axl).lines == (
        "Lita: set awesome 1",
        "Axl: set awesome 1",
        "Axl: set awesome 20",
        "Axl: set awesome 21",
    )


def test_a_seat_goes_down_its_own_column_and_is_then_told_whom_it_waits_for(at_table):
    janis, simone = at_table(["Janis", "Simone"], "fest", depth="scorepad", empty_box=True)
    janis.type("3")
    simone.point(0, 2)
    simone.point(0, 3)
    assert mentions(simone.question.prompt, "Simone", "Metal", 3)
    simone.type("2")
    while not simone.page.board.grid.is_done:
        assert not any(mentions(simone.question.prompt, name) for name in ("Janis", "Tarja"))
        simone.pick("next")
    assert simone.question.waits_for == ("Janis", "Tarja")
    assert stored(simone).lines == ("worth metal 3", "Simone: score lineup.metal 2x")


def test_each_of_the_tied_is_asked_for_their_own_fact(at_table):
    lines = columns(Janis=5, Simone=5, Tarja=0)
    janis, simone = at_table(["Janis", "Simone"], "fest", lines, "scorepad", empty_box=True)
    for person in (janis, simone):
        person.pick("winner")
    assert steps(janis, simone) == ["tie Janis artists", "tie Simone artists"]
    simone.type("4")
    janis.type("3")
    assert stored(janis).result.winners == ("Simone",)
    assert not simone.question.is_in_form


def test_each_seat_has_its_own_question_in_any_order(at_table):
    table, axl, lita, joan = at_table([None, "Axl", "Lita", "Joan"], "hair", DRAMA)
    assert steps(table, axl, lita) == ["drama Axl 1", "drama Axl 1", "drama Lita 1"]
    assert joan.question.waits_for == ("Axl", "Lita")
    lita.pick("print")
    assert lita.question.waits_for == ("Axl",)
    assert stored(lita).lines[-1] == "Lita: drama dodged at=print"


def test_a_passed_question_goes_from_every_device(at_table):
    table, simone = at_table([None, "Simone"], "fest", ["sell 0"])
    assert table.question.step == "discard Simone"
    simone.pick("0")
    assert table.question.step == "discard Tarja"


def test_a_form_outlives_a_move_by_someone_else(at_table):
    janis, simone = at_table(["Janis", "Simone"], "fest")
    janis.pick("build", "wc")
    janis.type("7")
    seen = janis.question.id
    simone.type("Simone: gain money:2")
    assert shows_last_move(janis, by="Simone")
    janis.device.answer(seen, Picked("2"))
    janis.pick("0", "none")
    assert stored(janis).lines == ("Simone: gain money:2", "Janis: build wc cost=7 vp=2")


def test_a_form_outlives_a_move_from_another_program(at_table, cli, snapshot):
    (table,) = at_table([None], "fest")
    table.pick("build", "wc")
    cli("move", table.file.path, "Tarja: gain money:2")
    table.device.poll()
    assert shows_last_move(table) and table.page.message[0].label.text == snapshot
    table.type("7")
    table.press("0", "n", "n")
    assert stored(table).lines[-1] == "Janis: build wc cost=7"


def test_the_tables_form_for_one_seat_outlives_another_seats_answer(at_table):
    table, lita = at_table([None, "Lita"], "hair", DRAMA)
    table.pick("practice", "no_name", "lose-volume")
    lita.pick("print")
    table.type("2")
    table.pick("enter")
    assert stored(table).lines[-2:] == ("Lita: drama dodged at=print", "Axl: drama at=practice loses=volume:2")


def test_a_form_closes_with_the_reason_once_its_move_was_made_elsewhere(at_table, snapshot):
    table, janis = at_table([None, "Janis"], "fest")
    table.pick("build", "wc")
    janis.pick("collect")
    assert not table.question.is_in_form
    assert table.said.splitlines()[0] == snapshot
    assert shows_last_move(table, by="Janis")


def test_a_form_that_has_slept_through_its_turn_is_not_carried_into_the_next_round(at_table):
    table, janis = at_table([None, "Janis"], "fest")
    janis.pick("build", "wc")
    table.type("collect", "stage 1", "build water 6")
    assert (janis.question.step, janis.question.is_in_form) == ("turn Janis", False)


def test_a_card_says_that_its_slot_was_taken_meanwhile(at_table):
    janis, table = at_table(["Janis", None], "fest")
    janis.pick("book", "punk")
    janis.type("4")
    janis.pick("1")
    janis.pick("1 1")
    table.type("Janis: set lineups.1.1 rock")
    janis.pick("card enter")
    assert (janis.card["slot"], len(stored(janis).lines)) == ("slot 1", 1)
    assert mentions(janis.question.card.warnings[0], 1, "taken")


def test_a_form_that_names_nobody_is_not_carried_into_the_next_phase(at_table):
    one, other = at_table([None, None], "hair", DRAMA)
    one.do("move next")
    seen, yes = one.question.id, one.choice("yes")
    other.pick("next", "yes")
    one.device.answer(seen, yes)
    assert stored(one).lines[len(DRAMA) :] == ("next",)


def test_a_mends_report_follows_later_moves_and_a_yes_counts_only_for_the_one_seen(at_table):
    table, simone = at_table([None, "Simone"], "fest", ["build wc 5"])
    table.do("log")
    table.pick("delete")
    seen, yes = table.question.id, table.choice("yes")
    assert "⚑" not in table.reads
    simone.type("Simone: collect")
    table.device.answer(seen, yes)
    assert mentions(table.question.detail[-2], "⚑", 2)
    assert len(stored(table).lines) == 2
    table.pick("yes")
    assert stored(table).lines == ("Simone: collect",)


def test_a_box_question_is_asked_of_whoever_met_it_and_goes_once_answered(at_table):
    janis, simone, table = at_table(["Janis", "Simone", None], "fest")
    table.file.change(lambda game: game.with_known_rows({("faders", "3", "artist"): None}))
    janis.type("collect")
    open_piece(table, "artist")
    assert [person.question.is_in_form for person in (janis, simone)] == [True, False]
    table.type("4")
    assert janis.question.step == "answered_elsewhere"
    assert stored(janis).lines == ()
    janis.pick("yes")
    assert stored(janis).lines == ("Janis: collect",)


def test_undo_takes_back_ones_own_cell_and_asks_first_if_others_have_moved(at_table):
    janis, simone, tarja = at_table(["Janis", "Simone", "Tarja"], "fest", depth="scorepad")
    janis.point(5, 2)
    janis.type("10", "8")
    simone.point(5, 3)
    simone.type("7")
    tarja.do("undo")
    assert is_error(tarja) and mentions(tarja.said, "Tarja")
    janis.do("undo")
    assert janis.question.step == "go ahead" and mentions(janis.question.prompt, "Janis", 8)
    janis.pick("yes")
    assert stored(janis).lines == ("Janis: score tracks 10", "Simone: score tracks 7")
    janis.do("undo")
    janis.pick("yes")
    assert stored(janis).lines == ("Simone: score tracks 7",)
    janis.do("undo")
    assert is_error(janis) and stored(janis).lines == ("Simone: score tracks 7",)


def test_ones_own_latest_change_is_undone_and_redone_at_once_by_nobody_else(at_table):
    janis, simone = at_table(["Janis", "Simone"], "fest", depth="faders")
    janis.pick("artist")
    janis.do("undo")
    assert (janis.question.is_in_form, stored(janis).lines) == (False, ())
    simone.do("redo")
    assert is_error(simone) and stored(simone).lines == ()
    janis.do("redo")
    assert (stored(janis).lines, stored(janis).entered_by) == (("Janis: fader artist",), ("Janis",))


def test_a_change_is_its_makers_though_it_names_another_player_and_outlasts_a_restart(at_table, home):
    janis, table = at_table(["Janis", None], "fest")
    janis.type("Simone: gain money:2")
    table.type("Tarja: gain money:1")
    session = Session(home)
    janis, simone, tarja = (
        Person(session, GameFile(table.file.path, home), name) for name in ("Janis", "Simone", "Tarja")
    )
    simone.do("undo")
    assert is_error(simone) and len(stored(simone).lines) == 2
    tarja.do("undo")  # entered for her on the whole table's device
    tarja.pick("yes")
    janis.do("undo")
    janis.pick("yes")
    assert mentions(janis.said, "Simone", 2)
    assert stored(janis).lines == ()


def test_ones_own_mend_is_taken_back_and_the_table_can_undo_that(at_table, snapshot):
    janis, simone, table = at_table(["Janis", "Simone", None], "fest", ["build wc 5"])
    janis.do("amend")
    janis.back()
    janis.type("build wc 6")
    simone.type("Simone: collect")
    janis.do("undo")
    assert janis.question.prompt == snapshot
    janis.pick("yes")
    assert (stored(janis).lines, stored(janis).entered_by) == (
        ("Janis: build wc cost=5", "Simone: collect"),
        ("", "Simone"),
    )
    table.do("undo")
    assert (stored(janis).lines[0], stored(janis).entered_by) == ("Janis: build wc cost=6", ("Janis", "Simone"))


def test_authors_are_forgotten_once_a_hand_has_changed_the_moves(at_table):
    (janis,) = at_table(["Janis"], "fest")
    janis.type("Simone: gain money:2")
    path = janis.file.path
    assert 'entered_by = "1"' in path.read_text()
    path.write_text(path.read_text().replace("money:2", "money:3"))
    assert (stored(janis).lines, stored(janis).entered_by) == (("Simone: gain money:3",), ())


def test_a_game_on_one_device_stores_no_authors(at_table):
    (table,) = at_table([None], "fest", FEST[:6])
    table.do("undo")
    table.do("log")
    table.pick("delete", "yes")
    assert "by" not in table.file.path.read_text().split("\n", 1)[1]


def test_a_device_hears_of_others_changes_until_it_leaves_the_game(at_table):
    one, other = at_table([None, None], "fest", depth="faders")
    heard = []
    one.device.on_change = lambda: heard.append(one.page.headline.name)
    one.pick("artist")
    other.pick("artist")
    one.back()
    other.pick("artist")
    assert heard == ["Tarja"]


def test_a_device_that_changes_hands_drops_its_form_and_gets_the_new_seats_question(at_table):
    (phone,) = at_table(["Axl"], "hair", DRAMA)
    phone.pick("practice")
    seen, first = phone.question.id, phone.question.choices[0].id
    phone.device.act_for("Lita")
    phone.device.answer(seen, Picked(first))
    assert (phone.question.step, stored(phone).lines[-1]) == ("drama Lita 1", "Joan: pass")


def test_a_revision_is_checked_again_under_the_files_lock(at_table, cli):
    (table,) = at_table([None], "fest", depth="faders")
    place = table.device.places[-1]
    cli("move", table.file.path, "fader artist")
    with pytest.raises(StaleChange):
        place.shared.commit(lambda game: game.enter(["fader project"]), by=place.author, seen=place.shared.revision)
    assert stored(table).lines == ("Janis: fader artist",)
    assert table.page.headline.name == "Simone"


@pytest.mark.parametrize("typed", ["50", "+25"])
def test_a_figure_typed_for_a_cell_that_the_cursor_has_left_is_handed_back(at_table, cli, typed):
    (table,) = at_table([None], "hair", depth="check")
    table.point(1, 2)
    begun_for = table.question.id
    cli("move", table.file.path, "next")
    table.device.answer(begun_for, Typed(typed))
    assert (stored(table).lines, table.page.draft.text) == (("next",), typed)
    assert was_too_late(table)


def test_a_typed_move_waits_through_a_look_at_the_rules_and_another_question(at_table):
    table, lita = at_table([None, "Lita"], "hair", DRAMA)
    begun_for = table.question.id
    table.do("rules")
    table.back()
    lita.type("Axl: drama dodged")
    for _ in range(2):
        table.device.answer(begun_for, Typed("Joan: gain fans:25"))
    assert stored(table).lines[len(DRAMA) :] == ("Axl: drama dodged", "Joan: gain fans:25")


def test_only_the_entry_that_was_just_refused_can_be_forced(at_table):
    (table,) = at_table([None], "hair", HAIR[:9])
    table.do("match")
    fans = [row.label for row in grid_of(table.page).rows].index("Fans")
    table.point(fans, 1)
    table.type("30")
    assert "force" in [way.id for way in table.page.ways_on]
    table.point(fans, 2)
    table.type("abc")
    assert table.page.ways_on == ()


def test_a_failed_save_is_named_as_unsaved_and_asked_about_anew_once_someone_has_moved(at_table, monkeypatch):
    def full(path, raw):
        raise Unwritable("The disk is full.")

    table, janis = at_table([None, "Janis"], "fest", depth="faders")
    with monkeypatch.context() as patch:
        patch.setattr("companion.store.toml_files.write", full)
        table.pick("artist")
    assert table.page.unsaved and table.question.step == "save again"
    janis.pick("artist")
    assert table.question.step == "still needed"
    table.back()
    assert (table.page.unsaved, stored(table).lines) == ("", ("Janis: fader artist",))


def test_everyone_who_picks_the_rematch_is_in_the_same_game(at_table):
    people = at_table(["Axl", "Lita"], "hair", HAIR)
    finished = people[0].file.path
    for person in people:
        person.do("scores")
        person.pick("rematch")
        if person is people[0]:
            person.pick("Lita")
    assert finished != people[0].file.path == people[1].file.path


@pytest.mark.parametrize("rows", [[], [[]], [["", ""]]])
@pytest.mark.parametrize("depth", ["full", "scorepad"])
def test_an_empty_paste_does_nothing(at_table, depth, rows):
    (table,) = at_table([None], "fest", depth=depth)
    table.reply(Pasted(rows))
    assert (table.question.is_in_form, table.said) == (False, "")


def test_a_files_trouble_is_told_until_it_is_mended(at_table):
    (table,) = at_table([None], "fest")
    path, whole = table.file.path, table.file.path.read_bytes()
    path.write_bytes(whole[:200])
    table.device.poll()
    assert path.name in table.said
    path.write_bytes(whole)
    table.device.poll()
    assert table.said == ""


def test_another_move_from_the_commands_replaces_the_form(at_table):
    (table,) = at_table([None], "fest")
    table.pick("build", "wc")
    table.do("move collect")
    table.pick("Janis")
    assert (stored(table).lines, table.question.is_in_form) == (("Janis: collect",), False)


def at_the_cost_of_an_artist(at_table):
    """Janis has 20 money, and has said that a Punk artist costs 12."""
    janis, table = at_table(["Janis", None], "fest")
    janis.pick("book", "punk")
    janis.type("12")
    return janis, table


def test_a_cards_refusal_comes_and_goes_with_the_money(at_table):
    janis, table = at_the_cost_of_an_artist(at_table)
    table.type("Janis: lose money:9")
    assert mentions(janis.question.card.warnings[0], "Janis", 11)
    table.type("Janis: gain money:9")
    assert (janis.card["cost"], janis.question.card.warnings) == ("12", ())


def test_a_corrected_price_stands_when_the_money_returns(at_table):
    janis, table = at_the_cost_of_an_artist(at_table)
    table.type("Janis: lose money:9")
    janis.type("5")
    table.type("Janis: gain money:9")
    janis.pick("1", "1 1", "enter")
    assert stored(janis).lines[-1].startswith("Janis: book punk cost=5 ")


def test_a_form_that_can_no_longer_be_paid_says_so(at_table):
    janis, table = at_the_cost_of_an_artist(at_table)
    janis.pick("1")
    table.type("Janis: lose money:9")
    assert mentions(janis.question.card.warnings[0], "Janis", 11, 12) and janis.card["hype"] == "☺"


def test_another_devices_undo_is_told_as_one(at_table, snapshot):
    one, other = at_table([None, None], "fest", ["collect"])
    other.do("undo")
    assert one.said == snapshot
