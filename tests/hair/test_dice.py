import pytest

from tests.checks import each, owed, refusal

TWO = ("Axl", "Lita")
ROOMY = {"spaces.2": "9 9 9 9", "spaces.3": "9 9 9 9"}


def songs(*dice):
    return [f"song {die} type=anthem" for die in dice]


def test_axls_15_against_litas_6(bands):
    game = bands(*songs(5, 1, 5, 2, 5, 3), players=TWO, rows=ROOMY)
    assert game.view["turn"] == "Lita"
    refusal(game, "Axl: practice 1", "turn")
    game.play("practice 4")
    assert (each(game, "drama"), game.view["phase"], game.view["turn"]) == ([0, 1], "drama", None)


@pytest.mark.parametrize(("fourth", "cards"), [("pass", 0), ("practice 6", 2)])
def test_a_leftover_6_may_stay_off_the_board(bands, fourth, cards):
    game = bands(*songs(5, 1, 5, 2, 5, 3), fourth, players=TWO, rows=ROOMY)
    assert (game.player("Lita").drama, game.view["phase"]) == (cards, "drama")


def test_all_who_tie_for_lowest_may_place_a_fourth_in_turn_order(bands):
    game = bands("set start Joan", *songs(1, 2, 1, 1, 2, 1, 1, 2, 1), rows=ROOMY)
    assert game.view["turn"] == "Joan"
    game.play("pass")
    assert game.view["turn"] == "Lita"
    game.play("practice 1")
    assert game.view["phase"] == "drama"


def test_only_the_fourth_die_can_be_passed(bands):
    refusal(bands(), "pass", "fourth-die")


def test_the_dice_count_as_placed_and_not_as_rolled(bands):
    game = bands("Axl: roll 1 1 1 1; Lita: roll 6 2 2 2", players=TWO, rows=ROOMY)
    game.play("song 6 was=1 type=anthem", "song 1 was=6 type=anthem", *songs(1, 2, 1, 2))
    assert (each(game, "drama"), game.view["turn"]) == ([1, 0], "Lita")


def test_a_rolled_die_is_placed_once(bands):
    game = bands("Axl: roll 1 2 3 4")
    refusal(game, "practice 5", "dice")
    refusal(game, "Axl: roll 5 5 5 5", "dice")
    game.play(*songs(1, 1, 1))
    refusal(game, "practice 1", "dice")


@pytest.mark.parametrize(("roll", "awesome"), [("6 6 5 5", 0), ("6 1 6 6", 3), ("6 6 6 6", 3)])
def test_the_mark_of_the_beast_pays_once(bands, roll, awesome):
    game = bands(f"Lita: roll {roll}")
    assert game.player("Lita").awesome == awesome
    refusal(game, "Lita: beast", "beast")


def test_the_first_die_at_the_tucked_location_takes_the_card(bands):
    game = bands("tuck practice", "song 1 type=anthem", "practice 1", "practice 1")
    assert each(game, "drama") == [0, 1, 0]


@pytest.mark.parametrize(("tuck", "cards"), [(["tuck 3"], 1), (["tuck song"], 1), ([], 0)])
def test_a_tucked_card_that_nobody_takes_goes_to_the_start_player(bands, tuck, cards):
    game = bands("set start Lita", *tuck, *songs(1, 2, 1, 2, 1, 2), "pass", players=TWO, rows=ROOMY)
    assert each(game, "drama") == [0, cards]


def test_the_start_player_tucks_one_card_before_the_dice(bands):
    refusal(bands(), "Lita: tuck gear", "tuck")
    refusal(bands("tuck song"), "tuck gear", "tuck")
    refusal(bands("practice 1"), "tuck gear", "tuck")


def test_a_band_may_visit_a_location_twice_until_it_is_full(bands):
    game = bands("practice 1", "song 1 type=anthem", "practice 1", players=TWO)
    assert game.player("Axl").volume == 2 + 4 + 3
    refusal(game, "practice 1", "full")


def test_unknown_dice_spaces_are_wondered_about_and_refuse_nothing(bands):
    game = bands(*songs(1, 1, 1, 1, 1), box={})
    assert (len(game.view["dice"]["song"]), game.game.entered[-1].unchecked_keys) == (5, ["spaces.3"])


def test_a_groupie_opens_a_full_location_and_gets_no_bonus(bands):
    game = bands("practice 1", rows={"spaces.3.practice": "2"})
    refusal(game, "practice 1 groupie", "groupie")
    game.play("practice 1", "practice 1 groupie", "Axl: cash")
    assert (each(game, "volume"), each(game, "groupies"), each(game, "awesome")) == ([6, 5, 5], [0, 1, 0], [1, 0, 0])
    refusal(game, "practice 1 groupie", "groupie")
    refusal(game, "Axl: cash", "groupie")


@pytest.mark.parametrize(("stack", "volume"), [("stack", 6), ("stack=2", 5)])
def test_a_stacked_die_takes_the_bonus_of_the_space_that_it_covers(bands, stack, volume):
    assert bands("practice 1", "practice 1", f"practice 1 {stack}").player("Joan").volume == volume


def test_a_die_is_stacked_only_on_a_rivals(bands):
    refusal(bands(), "practice 1 stack", "manager")
    refusal(bands("practice 1", "set turn Axl"), "practice 1 stack", "manager")


def test_a_forced_die_closes_the_open_turn(bands):
    game = bands("print 1")
    refusal(game, "Lita: practice 1", "owed")
    game.play("! Lita: practice 1")
    assert (owed(game), game.view["turn"], game.view["flagged"]) == ([], "Joan", [])
