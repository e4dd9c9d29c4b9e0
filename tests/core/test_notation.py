import pytest

from companion.core.errors import Ambiguous, Refused, Unreadable

PUNK = "Janis: book punk cost=4 hype=3 stars=1 slot=2 board=1"


@pytest.mark.parametrize(
    "line",
    [
        "book punk 4 3 1 2",
        "JANIS : Book slot=2 stars=1 Hype = 3 cost=+4 genre=PUNK",
        'book "punk" hype=3 4 1 2  # loud; very',
        " ; book\tpunk 4 3 1 2 ;",
    ],
)
def test_many_spellings_are_saved_as_one(fest, line):
    assert fest(line).game.lines == (PUNK,)


def test_a_prefix_will_do_only_where_it_is_allowed_and_unique(fest):
    game = fest().game
    assert game.enter(["j: bo pu c=4 h=3 st=1 sl=2"], prefix=True).lines == (PUNK,)
    with pytest.raises(Unreadable, match=r"build.*book"):
        game.enter(["b punk"], prefix=True)
    with pytest.raises(Unreadable, match="'coll'"):
        game.enter(["coll"])


def test_an_exact_name_beats_a_prefix(fest):
    game = fest(players=["Joan", "Jo"]).game
    assert game.enter(["jo: gain money"], prefix=True).lines == ("Jo: gain money",)


@pytest.mark.parametrize(
    ("line", "fact"),
    [
        ("colect", "'collect'"),
        ("Janice: collect", "'Janis'"),
        ("build wc cots=3", "'cost'"),
        ("build wc cost=3 amenty", "'amenity'"),
        ("build wc cost=3 cost=4", "cost"),
        ("build wc", "cost=N"),
        ("build wc cost=", "cost="),
        ("build wc cost=10000", "9,999"),
        ("build wc cost=" + "0" * 90 + "5", "9,999"),
        ("book punk 4 3 1 0", "slot: '0'"),
        ("collect 3", "'3'"),
        ('project "food cost=3', "food cost=3"),
        (f"project {'x' * 41} cost=3", " 40 "),
        ("project a\x1bb cost=3", "a�b"),
        ("gain " + "money," * 400, "2,000"),
    ],
)
def test_what_cannot_be_read_names_what_is_wrong(fest, line, fact):
    with pytest.raises(Unreadable) as failure:
        fest(line)
    assert fact in failure.value.message


def test_a_comment_alone_is_no_move(fest):
    with pytest.raises(Unreadable):
        fest("# nothing")


def test_bookkeeping_stays_with_its_line_and_is_unclear_between_turns(fest):
    game = fest("collect; gain money:1")
    assert game.game.lines[-1] == "Janis: gain money:1"
    with pytest.raises(Ambiguous) as question:
        game.play("gain money:1")
    assert [name for name, _ in question.value.choices] == ["Janis", "Simone", "Tarja"]


def test_force_is_saved_and_not_flagged(fest):
    with pytest.raises(Refused) as raised:
        fest("Tarja: collect")
    assert raised.value.rule == "turn"
    game = fest("!Tarja: collect")
    assert (game.game.lines, game.view["flagged"]) == (("! Tarja: collect",), [])


def test_gear_with_a_number_for_a_name_is_not_saved_as_an_amount(hair):
    assert hair('!Axl: gain gear:"7"', rows={"gear.7": "any -"}).player("Axl").gear == ["7"]


def test_a_value_with_an_equals_sign_keeps_its_key(fest):
    game = fest("Janis: set projects value=a=b")
    assert (game.view["flagged"], game.player("Janis").projects) == ([], ["a=b"])
    assert fest("Janis: score projects value=a=b").view["flagged"] == []


@pytest.mark.parametrize(
    ("line", "saved"),
    [
        ("book iron slot=2", "book punk cost=4 hype=3 stars=1 slot=2 board=1 name=Iron"),
        ("book Iron 2", "book punk cost=4 hype=3 stars=1 slot=2 board=1 name=Iron"),
        ("book name=Iron cost=1 slot=2", "book punk cost=1 hype=3 stars=1 slot=2 board=1 name=Iron"),
        ("book Iron rock 1 0 1 2", "book rock cost=1 hype=0 stars=1 slot=2 board=1 name=Iron"),
        ("book rock 1 0 1 2 name=Iron", "book rock cost=1 hype=0 stars=1 slot=2 board=1 name=Iron"),
        ("book metal 1 0 1 2", "book metal cost=1 hype=0 stars=1 slot=2 board=1"),
        ("project Burgers -1", "project food cost=6 fee=-1 name=Burgers"),
        ("project art cost=2 name=Burgers", "project art cost=2 name=Burgers"),
        ("objective end", "objective end speed 8,5"),
        ("objective end end 3 1", "objective end end 3,1"),
    ],
)
def test_a_remembered_name_stands_for_what_is_printed(fest, line, saved):
    named = {
        "book": {"Iron": "genre=punk cost=4 hype=3 stars=1", "Metal": "genre=rock cost=9 hype=9 stars=3"},
        "project": {"Burgers": "category=food cost=6"},
        "objective": {"end": "type=speed vp=8,5"},
    }
    assert fest(line, box={**fest().game.box.data, "named": named}).game.lines[0].removeprefix("Janis: ") == saved
