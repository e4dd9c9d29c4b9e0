"""A card is filled in any order, from a terminal or from a phone, and outlasts other people's moves."""

from companion.conversation.form import Form
from companion.core.values import Number
from companion.forms.cards import Card, CardField, fill_card
from companion.forms.pickers import number
from companion.forms.steps import Option, choose


def ask_colour(colours):
    return {"colour": (yield from choose("Colour?", [Option(each, each) for each in colours], id="colour"))}


def ask_cost():
    return {"cost": (yield from number(Number(0, 9, range(5)), "Cost?", id="cost"))}


def ask_gift():
    kind = yield from choose("Gift?", [Option("Money", "money")], id="gift")
    return {"gift": f"{(yield from number(Number(0, 9, range(5)), 'How much?', id='amount'))} {kind}"}


def flip(values):
    yield from ()
    return {"free": not values.get("free")}


def tile(colours=("red", "blue")):
    def make(values):
        def said(name):
            return str(values.get(name, ""))

        is_dear = values.get("cost", 0) > 3
        fields = [
            CardField("colour", "Colour", said("colour"), lambda: ask_colour(colours), [said("colour")], "needed"),
            CardField("cost", "Cost", said("cost"), ask_cost, need="needed", ends_card="by_enter"),
            CardField("gift", "Gift", said("gift"), ask_gift),
            CardField("free", "Free", "Yes" if values.get("free") else "", lambda: flip(values), need="rare"),
        ]
        force = [Option("Anyway", {"forced": True}, id="force")] if is_dear else []
        return Card("Tile", fields, f"Buy for {said('cost')}", "", ["Too dear."] * is_dear, force, is_dear)

    form = Form(lambda: fill_card(make, id=""))
    form.begin()
    return form


def tap(form, *ids):
    for id in ids:
        form.pick_on_card(next(option for option in form.step.card.options if option.id == id))


def held(form):
    return {field.name: field.said for field in form.step.card.fields if field.said}


def test_a_phone_fills_the_fields_in_any_order_and_only_the_button_enters_them():
    form = tile()
    tap(form, "field cost 3", "field colour blue", "field cost 2")
    assert form.step.card.button.label == "Buy for 2"
    assert form.step.card.fields[0].picked == {"field colour blue"}
    tap(form, "card enter")
    assert form.result == {"cost": 2, "colour": "blue"}


def test_a_terminal_goes_from_field_to_field_and_the_last_number_enters_the_card():
    form = tile()
    form.pick(0)
    assert form.step.id == "cost"
    form.type("3", 3)
    assert form.result == {"colour": "red", "cost": 3}


def test_the_button_does_not_enter_a_card_with_an_empty_or_half_answered_field():
    form = tile()
    tap(form, "field cost 3", "card enter")
    assert form.step.card.lacking == ("Colour",)
    tap(form, "field gift money", "field colour red", "card enter")
    assert (form.step.id, form.step.card.lacking) == ("amount", ("Gift",))
    tap(form, "field gift 2", "card enter")
    assert form.result["gift"] == "2 money"


def test_a_folded_switch_is_flipped_by_one_tap_and_then_stays_in_view():
    form = tile()
    assert form.step.card.fields[3].is_folded
    tap(form, "field free")
    assert held(form) == {"free": "Yes"}
    assert not form.step.card.fields[3].is_folded


def test_a_refused_card_is_entered_only_in_its_other_way():
    form = tile()
    form.pick(0)
    form.type("4", 4)
    tap(form, "card enter")
    assert (form.step.default, form.step.card.warnings) == (-1, ("Too dear.",))
    tap(form, "card force")
    assert form.result == {"colour": "red", "cost": 4, "forced": True}


def test_an_answer_that_someone_else_has_taken_is_the_only_one_lost():
    colours = ["red", "blue"]
    form = tile(colours)
    tap(form, "field colour red", "field cost 2")
    colours.remove("red")
    form.follow()
    assert held(form) == {"cost": "2"}
    assert form.lost == ["⚠ “red” is no longer possible."]


def test_back_takes_back_the_latest_answer():
    form = tile()
    tap(form, "field cost 2", "field colour red")
    form.back()
    assert held(form) == {"cost": "2"}
