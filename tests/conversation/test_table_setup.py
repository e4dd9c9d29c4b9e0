"""The set-up checklist, with a game and without one, and its offer on a first game."""

import re

import pytest

from companion.conversation.bookmark import bookmark_of
from companion.conversation.phone import WATCH
from companion.conversation.start.setup_steps import stand_in_game, steps_for_game, steps_without_names
from companion.games import GAMES
from tests.conversation.person import Person
from tests.conversation.phones import TRIO, Standalone, gathered, on_disk, places
from tests.conversation.saved_games import TURNS, saved
from tests.conversation.test_checklists import checklist, ids, tick_all, ticked

OTHER_LABELS = ("Polka", "Ska", "Soul")


def steps(home, game, players):
    parts = steps_without_names(stand_in_game(home, game, players))
    return {step.id: step.text for part in parts for step in part.steps}


def text(person, id):
    return next(item.text for item in checklist(person).items if item.id == id)


def figures(sentence):
    return [int(figure) for figure in re.findall(r"\d+", sentence)]


def offered(person):
    return [command.id for command in person.page.commands if command.is_suggested]


def without_game(home, game, players):
    person = Standalone(home)
    person.device.show("table_setup", game=game)
    person.pick(str(players))
    return person


@pytest.fixture
def last_by_chance(monkeypatch):
    monkeypatch.setattr("random.randrange", lambda count: count - 1)
    monkeypatch.setattr("random.sample", lambda pool, count: list(pool)[-count:])


@pytest.mark.parametrize(("game", "players"), [(key, n) for key, game in GAMES.items() for n in game.rules().seats])
def test_each_step_comes_once_whatever_is_known(home, game, players):
    played = saved(home, game, players=tuple("ABCDE"[:players])).game
    tracked = played.but(setup=played.setup._replace(depth=GAMES[game].jobs[0].depth))
    lists = [steps_without_names(played), steps_without_names(played, "Ann", ["Ska"]), steps_for_game(tracked, False)]
    plain, *others = ([step.id for part in parts for step in part.steps] for parts in lists)
    assert len(plain) == len(set(plain))
    assert others == [plain, plain]


@pytest.mark.parametrize(("players", "genres"), [(2, 4), (3, 5), (4, 7), (5, 8)])
def test_fest_season_has_the_rulebooks_genres_and_markets(home, players, genres):
    texts = steps(home, "fest", players)
    assert figures(texts["choices.genres"])[0] == genres
    assert figures(texts["markets.artists"])[0] == 10 * genres
    assert figures(texts["board.faders"]) == [players]
    assert (4 in figures(texts["markets.constructions"])) == (players < 4)


@pytest.mark.parametrize(("players", "set_aside"), [(2, 2), (3, 3), (4, 2)])
def test_hair_band_has_the_boards_side_and_only_three_players_get_a_groupie(home, players, set_aside):
    texts = steps(home, "hair", players)
    assert figures(texts["board.board"]) == [players]
    assert figures(texts["board.boosts"]) == [4, set_aside]
    assert ("seat.groupie" in texts) == (players == 3)


def test_emergency_calls_are_laid_out_only_if_the_table_plays_with_them(home):
    game = saved(home, "hair").game
    lists = [steps_for_game(game.answer({("rules", "emergency"): setting}), False) for setting in ("on", "off")]
    assert ["seat.emergency" in [step.id for step in parts[-1].steps] for parts in lists] == [True, False]


def test_a_phone_has_the_common_steps_its_own_and_those_of_players_without_one(home):
    _, janis, _ = gathered(home, ["Janis", "Simone"], "fest")
    janis.do("table_setup")
    assert [part.seat for part in checklist(janis).parts] == [None, None, None, None, 0, 2]
    assert figures(text(janis, "seat Tarja.markers"))[0] == janis.game.box.get("setup", "3", "money")
    assert janis.cue == ""


def test_one_screen_has_one_part_for_all_players(home):
    alone = Standalone(home, saved(home, "hair"))
    alone.do("table_setup")
    assert {id.split(".")[0] for id in ids(alone)} == {"board", "cards", "seat"}


def test_a_whole_game_leaves_the_band_to_the_audition_so_that_nobody_draws_twice(home):
    in_game = steps_for_game(saved(home, "hair").game, False)[-1].steps
    assert {id for id in steps(home, "hair", 3) if id.startswith("seat.")} - {step.id for step in in_game} == {
        "seat.rockers",
        "seat.manager",
        "seat.extras",
        "seat.ratings",
    }


def test_the_list_is_shared_out_and_ends_for_all_but_someone_who_is_reading_on(home):
    laptop, janis, simone, television = gathered(home, ["Janis", "Simone", WATCH], "fest")
    simone.do("table_setup", "rules")
    janis.do("table_setup")
    janis.pick("deal")
    assert places(laptop, janis, simone, television) == ["table_setup", "table_setup", "rules", "table_setup"]
    tick_all(laptop)
    laptop.pick("done")
    assert places(laptop, janis, simone) == ["table", "table", "rules"]
    assert offered(janis) == ["lesson"]


def test_the_game_starts_with_the_player_who_was_drawn(home, last_by_chance):
    laptop, janis, tarja = gathered(home, ["Janis", "Tarja"], "fest")
    janis.do("table_setup", "tick board.board", "tick seat Janis.card", "tick seat Janis.colour", "who_starts")
    janis.pick("random")
    assert on_disk(laptop).setup.players == ("Tarja", "Janis", "Simone")
    assert ticked(janis) == ["board.board", "seat Janis.colour"]  # the setup card is another now
    assert tarja.ids[0] == "build"


def test_a_tick_stays_with_the_ticked_step_when_the_same_player_starts(home):
    _, janis = gathered(home, ["Janis"], "hair", players=("Janis", "Bo"))
    janis.do("table_setup", "tick seat Janis.board", "who_starts")
    janis.pick("Janis")
    assert (ticked(janis), on_disk(janis).undos) == (["seat Janis.board"], ())


def test_the_game_has_the_genres_that_were_drawn_from_all_eight(home, last_by_chance):
    alone = Standalone(home, saved(home, "fest", players=("Ann", "Bob")))
    alone.do("table_setup", "which_genres")
    alone.pick("random")
    alone.type("punk")
    assert alone.page.draft.why == "refused"
    while alone.question.is_in_form:
        alone.type(OTHER_LABELS[int(alone.question.step.split()[-1]) - 5])
    assert on_disk(alone).setup.genres[1:] == OTHER_LABELS
    assert "Polka" in text(alone, "markets.artists")


def test_one_genre_is_swapped_by_hand(home):
    alone = Standalone(home, saved(home, "fest"))
    first, _, *rest = alone.game.setup.genres
    alone.do("table_setup", "which_genres")
    alone.pick("swap 1")
    alone.type("Ska")
    assert on_disk(alone).setup.genres == (first, "Ska", *rest)


def test_a_draw_that_a_move_has_overtaken_changes_nothing(home):
    laptop, tarja = gathered(home, ["Tarja"], "fest")
    tarja.do("table_setup", "who_starts")
    laptop.type("set money 3")
    tarja.pick("Tarja")
    assert on_disk(laptop).setup.players[0] == "Janis"
    assert not any(item.buttons for item in checklist(tarja).parts[0].items)


def test_with_no_game_the_next_one_takes_over_the_genres_and_the_ticks(home, last_by_chance):
    person = without_game(home, "fest", 2)
    person.do("who_starts", "which_genres")
    person.pick("random", "enough")
    person.do("tick tracks.knobs")
    assert figures(text(person, "choices.first")) == [1]
    person.pick("done")
    person.type("Ann", "Bob")
    person.pick("start")
    assert on_disk(person).setup.genres == ("Punk", "Alternative", "Rock", "Hip Hop/Rap")
    person.do("table_setup")
    assert ticked(person) == ["tracks.knobs"]
    assert person.device.session.laid_tables == {}


def test_a_rematch_takes_over_the_genres_too(home):
    saved(home, "fest")
    person = without_game(home, "fest", 3)
    person.do("which_genres")
    person.pick("swap 0")
    person.type("Ska")
    person.do("home")
    person.pick("rematch", "Janis")
    assert on_disk(person).setup.genres[0] == "Ska"


def test_with_no_game_back_asks_for_the_number_of_players_again(home):
    person = without_game(home, "hair", 3)
    assert "seat.groupie" in ids(person)
    person.back()
    person.point(2)
    assert person.ids == ["2", "3", "4"]
    person.pick("4")
    assert "seat.groupie" not in ids(person)
    person.back()
    person.back()
    assert (person.place, home.saved()) == ("home", [])


def buttons(person):
    return {button.command: button for item in checklist(person).items for button in item.buttons}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seats", [[], ["Ann"]])
def test_every_piece_with_printed_values_is_on_one_step(home, game, seats):
    laptop, *_ = gathered(home, seats, game, players=TRIO, empty_box=True)
    laptop.do("table_setup")
    on_steps = [button.command for item in checklist(laptop).items for button in item.buttons]
    wanted = [f"fill {piece.id}" for piece in GAMES[game].schema().pieces(3)]
    wanted += [f"fill objective {place}" for place in ("A1", "A2", "B1", "B2") if game == "fest"]
    assert {command for command in on_steps if command.startswith("fill ")} == set(wanted)


def test_pieces_are_filled_in_side_by_side_and_the_list_shows_who_is_at_which(home):
    laptop, ann, bob = gathered(home, ["Ann", "Bob"], "fest", players=TRIO, empty_box=True)
    laptop.do("table_setup")
    ann.do("table_setup", "fill master")
    bob.do("table_setup", "fill hype")
    assert ("Ann" in buttons(laptop)["fill master"].note, "Bob" in buttons(laptop)["fill hype"].note) == (True, True)
    laptop.pick("deal")
    assert (places(ann, bob), ann.cue) == (["piece", "piece"], "")
    ann.type("6")
    ann.back()
    assert (ann.place, on_disk(ann).box.get("master")) == ("table_setup", 6)
    assert [command for command, button in buttons(laptop).items() if button.is_done] == ["fill master"]


def test_a_piece_that_is_filled_in_with_no_game_is_known_to_the_next(home):
    person = without_game(home, "fest", 2)
    person.do("fill master")
    person.type("6")
    person.back()
    assert buttons(person)["fill master"].is_done
    assert ids(person)[checklist(person).at] == "board.master"
    person.pick("done")
    person.type("Ann", "Bob")
    person.pick("start")
    assert on_disk(person).box.get("master") == 6


def test_a_damaged_box_leaves_the_steps_to_tick(home):
    alone = Standalone(home, saved(home, "hair"))
    home.box("hair").parent.mkdir(exist_ok=True)
    home.box("hair").write_text("[")
    alone.do("table_setup", "tick board.board")
    assert ticked(alone) == ["board.board"]


def test_laying_the_table_is_no_part_of_the_first_turns_time(home, monkeypatch):
    person = Standalone(home)
    person.do("new fest full")
    person.type("Ann", "Bob")
    person.pick("start")
    person.do("table_setup")
    later = person.game.clock.since + 300
    monkeypatch.setattr("companion.conversation.play.timing.now", lambda: later)
    person.pick("done")
    assert (person.place, on_disk(person).clock.since) == ("table", later)


def test_a_reload_leads_back_to_the_ticks(home):
    alone = Standalone(home, saved(home, "hair"))
    alone.do("table_setup", "tick cards.songs")
    way = bookmark_of(alone.device, alone.page).way
    assert [reply["pick"] for _, reply in way] == ["table_setup", "tick cards.songs"]


@pytest.mark.parametrize(("earlier", "is_offered"), [(None, True), ("hair", True), ("fest", False)])
@pytest.mark.parametrize("file_name", [None, "friday.toml"])
def test_only_a_first_game_of_its_kind_has_the_offer(home, earlier, is_offered, file_name):
    if earlier:
        path = saved(home, earlier).path
        path.rename(path.with_name(file_name or path.name))
    person = Person.alone(home, saved(home, "fest"))
    assert offered(person) == (["table_setup", "lesson"] if is_offered else [])
    assert ("table_setup" in person.ids) != is_offered
    person.do("table_setup")
    assert person.place == "table_setup"


def test_playing_on_declines_the_offer(home):
    laptop, janis = gathered(home, ["Janis"], "fest")
    laptop.type("set money 30")
    assert (offered(laptop), offered(janis)) == ([], ["table_setup", "lesson"])
    laptop.type(TURNS[0])
    assert offered(janis) == []
