"""Each player's own menu: what is done at the same time is open to all, and nobody's question is closed by another."""

from random import Random

import pytest

from companion.conversation.form import Form
from companion.core.moves import Move
from companion.core.replay import attempt, enter
from companion.forms.menus import AnyMove, DismissQuestion, EnterLine, RunFlow
from companion.hair.forms import win_menus
from companion.hair.forms.menu import what_now
from tests.random_games import steps_of

NEAR_A_DEAL = (
    "Axl: set awesome 30; set fans 250; set album yes",
    "Lita: set awesome 29; set fans 275; set album yes",
    "Joan: set groupies 0",
)


def choices(menu):
    return [option for option in menu.options if not isinstance(option.value, AnyMove)]


class Phones:
    """A game that is played from the seats' menus."""

    def __init__(self, game, auditioned=True):
        self.game = game
        self.passed = set()
        if auditioned:
            self.passed = {f"{what} {name}" for what in ("manager", "album") for name in game.game.setup.players}

    def menu(self, name):
        table = self.game.game.table
        return what_now(table, self.passed, table.seat_of(name) if name else None)

    @property
    def questions(self):
        """For each seat, its question's id, or the players that it waits for."""
        return [self.menu(name).waits_for or self.menu(name).id for name in self.game.game.setup.players]

    def ids(self, name):
        return [option.id for option in choices(self.menu(name))]

    def tap(self, name, id):
        (deed,) = [option.value for option in self.menu(name).options if option.id == id]
        if isinstance(deed, DismissQuestion):
            self.passed.add(deed.question)
        else:
            self.game.play(deed.line if isinstance(deed, EnterLine) else str(deed))


def test_auditions_go_in_any_order_and_the_first_to_finish_waits(hair):
    phones = Phones(hair("Joan: band 4 4 4"), auditioned=False)
    phones.tap("Joan", "later")
    phones.tap("Joan", "thunderbone")
    assert phones.questions == ["rockers Axl", "rockers Lita", ("Axl", "Lita")]
    phones.game.play("Lita: band 4 4 4", "Axl: band 4 4 4")
    phones.tap("Axl", "later")
    phones.tap("Axl", "later")
    assert phones.questions[0] == ("Lita",)


def test_three_sixes_hold_nobody_up_and_can_be_reported_until_the_band_places_a_die(bands):
    phones = Phones(bands())
    assert phones.questions == ["tuck 1", *[("Axl",)] * 2]
    phones.tap("Axl", "tuck party")
    phones.game.play("Axl: practice 2")
    assert phones.questions == [("Lita",), "turn Lita", ("Lita",)]
    assert ["beast" in phones.ids(name) for name in ("Axl", "Lita", "Joan")] == [False, True, True]
    phones.tap("Joan", "beast")
    assert phones.game.player("Joan").awesome == 3
    assert phones.ids("Joan") == ["roll"]


def test_a_band_that_enters_its_rolls_is_asked_again_and_holds_nobody_up(bands):
    phones = Phones(bands("Joan: roll 1 2 3 4", "set phase flyers; next"))
    assert phones.questions == [("Lita",), "tuck 2", "roll 2 Joan"]


def test_drama_is_resolved_at_the_same_time_and_each_card_is_a_new_question(bands):
    phones = Phones(bands("Axl: gain drama", "Joan: gain drama:2", "set phase drama"))
    assert phones.questions == ["drama Axl 1", ("Axl", "Joan"), "drama Joan 1"]
    assert "next" not in phones.ids("Axl") + phones.ids("Joan")
    phones.tap("Joan", "print")
    assert phones.questions[2] == "drama Joan 2"
    phones.tap("Joan", "emergency")
    phones.game.play("Axl: set gear merch; drama suffered; lose gear")
    assert phones.questions == ["owed Axl drop", *[("Axl",)] * 2]
    phones.tap("Axl", "drop merch")
    phones.tap("Lita", "next")
    assert phones.game.view["phase"] == "flyers"


def test_flyer_rewards_are_taken_in_any_order(bands):
    phones = Phones(bands("set flyers.1 Axl; set flyers.2 Joan; set phase drama; next"))
    assert phones.questions[1] == ("Axl", "Joan")
    phones.tap("Joan", "fans:25")
    phones.tap("Axl", "awesome:2")
    assert phones.questions == ["win_check"] * 3


@pytest.mark.parametrize(("id", "gains"), [("awesome:4", (4, 0)), ("awesome:2+fans:25", (2, 25)), ("fans:50", (0, 50))])
def test_two_flyer_rewards_are_one_answer(bands, id, gains):
    phones = Phones(bands("set flyers.1 Joan; set flyers.2 Joan; set phase drama; next"))
    phones.tap("Joan", id)
    joan = phones.game.player("Joan")
    assert ((joan.awesome, joan.fans), phones.questions) == (gains, ["win_check"] * 3)


def test_two_flyers_at_once_are_offered_only_where_both_fit(bands):
    phones = Phones(bands("set flyers.1 Lita,Lita,Joan; set flyers.2 Joan,Joan", "Axl: print 3"))
    assert [id for id in phones.ids("Axl") if id.startswith("two")] == ["two 1:Lita", "two 3"]
    phones.tap("Axl", "two 1:Lita")
    assert not [id for id in phones.ids("Axl") if id.startswith("two")], "one Flyer of the three is left"


def test_a_band_that_kept_its_groupie_can_still_answer_a_rivals(bands):
    phones = Phones(bands(*NEAR_A_DEAL, "set phase flyers"))
    assert phones.questions[2] == ("Axl", "Lita")
    phones.tap("Axl", "done")
    assert phones.questions[0] == ("Lita",)
    phones.tap("Lita", "cash Lita 1")
    assert phones.questions[1] == ("Axl",)
    phones.tap("Axl", "cash Axl 1")
    phones.tap("Joan", "next")
    assert phones.game.game.result.winners == ("Axl",)


def test_an_album_that_could_decide_is_asked_for_before_the_check(bands):
    songs = "hit:anthem,hit:anthem,hit:ballad,hit:scorcher,hit:scorcher"
    phones = Phones(bands(f"Lita: set awesome 30; set fans 250; set songs {songs}", "set phase flyers"))
    assert phones.questions[0] == ("Lita",)
    assert "later" not in phones.ids("Lita")
    assert phones.menu(None).id == "album Lita"
    phones.tap("Lita", "thunderbone")
    phones.tap("Axl", "next")
    assert phones.game.game.result.winners == ("Lita",)


def test_a_seat_cashes_no_others_groupies(hair):
    game = hair(*NEAR_A_DEAL, "Axl: set groupies 1", "Lita: set groupies 1", depth="check")

    def step(flow, seat):
        return next(flow(game.game.table, seat))

    assert [option.id for option in step(win_menus.cash, 0).options] == ["cash Axl 1"]
    assert not step(win_menus.cash, 2).options


def finished(start, dice):
    """The line that a guided flow comes to, with random answers that force nothing and keep to the same player."""
    walk = Form(start)
    walk.begin()
    while walk.step:
        options = [option for option in walk.step.options if option.key not in ("!", "@", "<")]
        ends = [option for option in options if option.key in ("y", ".")]
        walk.pick(walk.step.options.index(dice.choice(ends or options)))
    return walk.result


def check_seat(table, passed, seat, dice):
    """Returns the seat's menu, each of whose moves is its own or the table's, and legal."""
    menu = what_now(table, passed, seat)
    assert (menu.id == "waiting") == ({option.id for option in choices(menu)} <= {"beast", "roll"})
    for deed in (option.value for option in choices(menu) if not option.is_barred):
        if isinstance(deed, Move):
            assert deed.player in (table.name(seat), None)
            if deed.is_complete and deed.verb.name not in ("band", "album", "raise"):
                receipt = attempt(table, deed.but(fee=1) if deed.verb.name == "manager" else deed)  # its form asks
                assert not receipt.breaches and not receipt.error, str(deed)
        elif isinstance(deed, RunFlow) and menu.id.endswith(" boosts") and dice.random() < 0.1:
            (receipt,) = enter(table, [finished(deed.start, dice)])
            assert receipt.move.player == table.name(seat)
    return menu


@pytest.mark.parametrize("seed", range(3), ids=["2 players", "3 players", "4 players"])
def test_at_every_move_of_a_game_some_seat_can_go_on_and_none_can_go_wrong(seed):
    dice, passed = Random(seed), set()
    for game in steps_of("hair", seed):
        table = game.table
        while True:
            menus = [check_seat(table, passed, seat, dice) for seat in table.seats]
            busy = [name for name, menu in zip(game.setup.players, menus, strict=True) if menu.id != "waiting"]
            assert busy
            for menu in menus:
                if menu.id == "waiting":
                    assert set(menu.waits_for) <= set(busy), menu.prompt
            deeds = [option.value for menu in menus for option in menu.options]
            if any(isinstance(deed, Move) and deed.verb.name == "next" for deed in deeds):
                assert not table.state.owed
            passes = [deed.question for deed in deeds if isinstance(deed, DismissQuestion)]
            if not passes:
                break
            passed.add(dice.choice(passes))
