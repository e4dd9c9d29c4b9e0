"""What other people's moves leave a player to do stays on that player's phone until they act."""

import pytest

from companion.core.blocks import LabelledReceipt
from companion.core.receipts import summarize
from tests.conversation.phones import gathered, joining
from tests.fest.facts import mentions
from tests.support import PLAYERS, sample_moves

MARKERS = ("money", "hype", "sponsors", "awesome", "fans", "volume", "picks", "tops")


def told(phone):
    """The instructions that a phone spells out for its own player."""
    summaries = [item.summary for item in phone.page.message if isinstance(item, LabelledReceipt)]
    return [each.text for summary in summaries if not summary.is_record for each in own(summary, phone.device.holder)]


def own(summary, player):
    return dict(summary.to_do()).get(player, ())


def enter(laptop, line):
    return laptop.device.game.commit(lambda game: game.enter([line]), by=laptop.device.places[-1].author, seen=None)


@pytest.mark.parametrize("game", PLAYERS)
def test_each_phone_keeps_its_instructions_through_a_sample_game(home, game):
    laptop, *phones = gathered(home, PLAYERS[game], game)
    due, outlasted = {name: {} for name in PLAYERS[game]}, 0
    for number, line in enumerate(sample_moves(game)):
        (receipt,) = enter(laptop, line).entered
        for name, phone in zip(PLAYERS[game], phones, strict=True):
            if receipt.player == name:
                due[name] = {}
                continue
            new = own(summarize([receipt]), name)
            for at, each in enumerate(new):
                due[name][each.piece if each.piece.startswith(MARKERS) else (number, at)] = each.text
            assert sorted(told(phone)) == sorted(due[name].values()), (line, name)
            outlasted += len(due[name]) > len(new)
    assert outlasted > 5


def test_a_move_of_the_last_round_is_not_recalled(home):
    bands = [f"{name}: band 4 4 4" for name in PLAYERS["hair"]]
    laptop, lita = gathered(home, ["Lita"], "hair", [*bands, "Lita: gain drama", "set phase drama"])

    def recalled():
        return [item for item in lita.page.message if isinstance(item, LabelledReceipt) and item.summary.is_earlier]

    for line in ("Lita: drama dodged", "next"):
        enter(laptop, line)
    assert recalled()
    for line in ("next", "Axl: roll 1 2 3 4"):
        enter(laptop, line)
    assert not recalled()


def test_a_claim_leaves_the_steps_of_its_turn_in_view(home):
    laptop, janis = gathered(home, ["Janis"], "fest", ["objective a1 speed 5 3", "Janis: set money 20"])
    enter(laptop, "Janis: build wc 5")
    steps = told(janis)
    enter(laptop, "Janis: claim a1")
    (claim, *kept) = told(janis)
    assert kept == steps
    assert mentions(steps[0], "Pay", 5) and mentions(steps[-1], "construction market")
    assert mentions(claim, "cube")
    enter(laptop, "Simone: build wc 5")
    assert told(janis) == []


def test_a_fader_that_goes_back_to_its_start_is_no_longer_to_be_moved_up(home):
    laptop, janis = gathered(home, ["Janis"], "fest", ["set faders.project 4", "Janis: set money 20"])
    enter(laptop, "Janis: project art 5 gives=amenities/attendance")
    assert any(mentions(each, "project fader", "up") for each in told(janis))
    enter(laptop, "Janis: take amenities")
    (step,) = (each for each in told(janis) if "project fader" in each)
    assert mentions(step, "start")


def test_money_outlasts_any_number_of_moves_a_refusal_a_form_and_a_reload(home):
    laptop, tarja = gathered(home, ["Tarja"], "fest", ["Tarja: set money 10"])
    enter(laptop, "Janis: collect")
    (take,) = told(tarja)
    assert mentions(take, "money", laptop.game.table.state.players[2].money)
    for number in range(30):
        enter(laptop, f"Janis: {'lose' if number % 2 else 'gain'} money:1")
    tarja.type("nonsense")
    assert told(tarja) == told(joining(laptop, "Tarja")) == [take]
    tarja.do("log")
    tarja.back()
    assert told(tarja) == [take]


def test_what_an_undo_takes_back_stays_through_the_next_move(home):
    laptop, tarja = gathered(home, ["Tarja"], "fest", ["Tarja: set money 10"])
    laptop.type("collect")
    assert told(tarja)
    laptop.do("undo")
    assert told(tarja) == ["Move your money to 10."]
    laptop.type("build wc 5")
    assert told(tarja) == ["Move your money to 10."]


def test_the_setup_cards_ask_nobody_to_place_a_second_stage(home):
    objective = "objective a1 speed 5 3"
    laptop, janis, simone = gathered(home, ["Janis", "Simone"], "fest", [objective], empty_box=True)
    card = {"money": 20, "stage": 1, "projects": 1}
    rows = {("setup", seat, row): value for seat in "123" for row, value in card.items()}
    assert told(simone) == []
    janis.device.game.commit(lambda game: game.answer(rows), by=janis.device.places[-1].author, seen=None)
    assert (laptop.game.table.state.undealt, told(simone)) == ((), [])


def test_declining_a_sale_clears_what_was_left_to_do(home):
    laptop, tarja = gathered(home, ["Tarja"], "fest", ["Tarja: set hand 2"])
    laptop.type("collect")
    laptop.type("sell 1 fee=0")
    assert told(tarja)
    tarja.pick(tarja.ids[0])
    assert (len(laptop.game.passed), told(tarja)) == (1, [])


def test_a_reminder_to_take_a_drama_card_ends_when_its_player_turns_one_over(home):
    lines = sample_moves("hair-by-hand")
    laptop, *phones = gathered(home, PLAYERS["hair"], "hair-cards")
    by_name, was_reminded = dict(zip(PLAYERS["hair"], phones, strict=True)), 0

    def taking(name):
        return [text for text in told(by_name[name]) if text.startswith("Take") and "Drama" in text]

    for line in lines:
        before = {name: taking(name) for name in by_name}
        (receipt,) = enter(laptop, line).entered
        if receipt.move.verb.name == "drama":
            was_reminded += bool(before[receipt.player])
            assert taking(receipt.player) == [], line
    assert was_reminded


def test_every_boost_token_of_a_turn_keeps_its_instruction_to_the_last(home):
    laptop, axl = gathered(home, ["Axl"], "hair", [*(f"{name}: band 6 4 4" for name in PLAYERS["hair"]), "tuck gear"])
    for line in ("party 1", "boost rock:1", "boost fans:25", "boost volume:2"):
        enter(laptop, f"Axl: {line}")
    for words in ("ROCK marker", "Fans", "Volume", "bag"):
        assert any(words in each for each in told(axl)), words


def test_moves_that_were_entered_together_are_not_told_twice(home):
    _, janis = gathered(home, ["Janis"], "fest")
    janis.type("fader artist; gain hype:1; collect")
    assert not [item for item in janis.page.message if item.summary.is_earlier]


def test_an_action_keeps_the_steps_of_the_faders_move_before_it(home):
    _, janis = gathered(home, ["Janis"], "fest")
    janis.type("fader project", "sell 0")
    assert any(mentions(each, "project fader", "up") for each in told(janis))
