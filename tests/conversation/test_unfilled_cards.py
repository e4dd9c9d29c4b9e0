"""A card that is not filled in yet has done nothing wrong, so it previews no refusal and no advice on notation."""

from contextlib import suppress

import pytest

from companion.conversation.page import Picked, Typed
from companion.core.errors import Refused
from companion.forms.move_card import move_card
from tests.conversation.person import Person
from tests.conversation.saved_games import HAIR, saved
from tests.conversation.test_cards import at_turn


def previews(person):
    replies = [Typed(""), *(Picked(id) for id in person.ids)]
    return [preview for reply in replies if (preview := person.device.preview(reply))]


@pytest.mark.parametrize(("game", "lines"), [("fest", []), ("hair", []), ("hair", HAIR[:9])])
def test_no_card_of_any_move_previews_or_warns_while_it_lacks_answers(home, game, lines):
    table = Person.alone(home, saved(home, game, lines)).game.table
    steps = []
    for verb in table.verbs.values():
        with suppress(Refused):  # such as a claim in a game with no objective, which opens no card
            steps.append(next(move_card(table, verb(table.name(0)))))
    unfilled = [step for step in steps if step.card.lacking]
    assert len(unfilled) > 10
    for step in unfilled:
        assert (step.line, step.card.warnings) == ("", ()), step.card.title
        if len(step.card.lacking) > 1:
            assert not any(option.line for option in step.options), step.card.title


def test_a_band_by_its_totals_asks_for_its_extras_and_not_for_its_rockers(home):
    person = Person.alone(home, saved(home, "hair", []))
    person.pick("totals")
    assert list(person.card) == ["rock", "hotness", "songwriting", "plus", "assets", "by"]
    for total in "644":
        assert not previews(person)
        person.type(total)
    assert (person.game.lines, person.question.field) == ((), "plus")
    person.pick("done", "done")
    assert person.game.lines == ("Axl: band 6 4 4",)


def test_a_show_by_hand_asks_for_its_fee_and_gives_its_score_before_its_result(home):
    person = at_turn(home)
    person.pick("show", "1")
    for field, answer in [("fee", "2"), ("die", "4")]:
        assert (person.question.field, previews(person)) == (field, [])
        person.pick(answer)
    assert person.question.card.note.startswith("Score 6 (4 die + 2 ROCK) or 6 (4 die + 2 HOTNESS)")
    assert (person.card["fee"], person.card["result"], previews(person)) == ("Pay 2 Volume", "", [])


def test_a_band_that_has_enough_to_play_pays_nothing(home):
    person = at_turn(home)
    person.pick("show", "1")
    person.fill(fee=0, die=4, spend=0, result="sucked", reward="done")
    person.pick("card enter")
    assert person.game.table.state.bands[0].volume == 2
    assert person.game.lines[-1].startswith("Axl: show 1 4 result=sucked")


def test_gear_that_is_used_up_says_so_before_it_is_picked(home):
    person = at_turn(home, "Axl: gain gear:producer")
    person.pick("song")
    (use,) = (field for field in person.question.card.fields if field.name == "use")
    assert [option.hint for option in use.options] == ["+4 to the die's total, then it is used up"]


def test_tokens_that_lie_at_lucky_7_are_counted_once(home):
    person = at_turn(home, "set boosts.party 1")
    person.type("party 2")  # 2 for the die, 1 for the first space, and the 1 that lies there
    notes = person.game.replay.receipts[-1].notes
    assert [note.text for note in notes if note.tone == "owed"] == ["Axl has to draw 4 Boost tokens"]


def test_the_keys_that_add_to_a_reward_name_it_and_are_under_no_unrelated_question(home):
    person = at_turn(home)
    person.pick("show", "field card another")
    person.type("Rats Nest")
    person.pick(next(each.id for each in person.question.card.options if each.id.startswith("field rocked reward ")))
    assert "ROCKED reward: add more…" in person.labels
    person.fill(level=1)
    assert not [label for label in person.labels if "and also" in label]
