"""Talents and Gear that the box describes, and every word of their vocabulary."""

import pytest

from companion.core.errors import Ambiguous
from companion.hair.board import board
from companion.hair.dice_moves import SONG
from companion.hair.forms.field_options import earnings
from tests.checks import asked, owed, refusal
from tests.hair.reading import names_in, notes, score_of

NEW_ROUND = "set phase flyers; next; set turn Axl"
TIN_ROOF, BOURBON_BAR = "show tin-roof 2 pay", "show bourbon-bar 2 pay"


@pytest.fixture
def holding(bands):
    """Axl has the Talent X, 8 Volume and no Boost tokens to find."""
    return lambda rows, *lines: bands("Axl: talent X; set volume 8", *lines, rows={"talents.X": rows})


def again(game, line):
    """Axl moves once more, and gives up what he then owes."""
    game.play("set turn Axl", f"Axl: {line}")
    while game.view["owed"]:
        game.play("Axl: skip")


def test_a_talent_of_2_makes_a_4_and_songwriting_2_a_score_of_8(holding):
    game = holding("at=song gives=bonus:2", "set dice.song Lita")
    assert earnings(game.game.table, SONG("Axl", die=4)).buys == (2, 8)
    assert score_of(game, "song 4 type=anthem") == 8
    assert (game.game.entered[0].buys, len(notes(game, "tip"))) == ({"rockin": 2, "hit": 8}, 1)  # and no reminder


@pytest.mark.parametrize(
    ("rows", "line", "score"),
    [
        ("at=song gives=songwriting:2", "song 1", 1 + 2 + 1 + 2),
        ("at=any gives=bonus:1", "song 1", 1 + 2 + 1 + 1),
        ("at=any gives=rock:3", "song 1", 1 + 2 + 1),
        ("at=any gives=rock:3", TIN_ROOF, 2 + 2 + 3),
        ("at=show gives=bonus:2 tests=rock", TIN_ROOF, 2 + 2 + 2),
        ("at=show gives=bonus:2 tests=rock", BOURBON_BAR, 2 + 2),
        ("at=1 gives=hotness:1", BOURBON_BAR, 2 + 2 + 1),
        ("at=2 gives=bonus:2", BOURBON_BAR, 2 + 2),
    ],
)
def test_a_bonus_adds_to_the_score_that_it_fits_and_moves_no_marker(holding, rows, line, score):
    game = holding(rows)
    assert score_of(game, line) == score
    assert list(game.player("Axl").picks.values()) == [4, 4, 4]


@pytest.mark.parametrize(
    ("at", "rating", "line"),
    [("practice", "rock", "practice 1"), ("song", "rock", "song 1"), ("show", "songwriting", TIN_ROOF)],
)
def test_a_rating_that_no_score_there_tests_moves_its_marker(holding, at, rating, line):
    assert holding(f"at={at} gives={rating}:1", "set volume 2", line).player("Axl").picks[rating] == 5


def test_gear_that_needs_no_die_moves_a_marker(bands):
    axl = bands("gain gear:coach; use coach", rows={"gear.coach": "at=anytime gives=rock:2 once=yes"}).player("Axl")
    assert (axl.picks["rock"], axl.gear) == (6, [])


@pytest.mark.parametrize(("at", "kind", "count"), [("print", "flyers", 1 + 1 + 2), ("party", "boosts", 2 + 1 + 2)])
def test_a_bonus_adds_to_a_locations_amount(holding, at, kind, count):
    assert owed(holding(f"at={at} gives=bonus:2", f"{at} 1")) == [("Axl", kind, count)]


def test_a_white_bonus_adds_only_to_scores(holding):
    assert holding("at=any gives=bonus:2", "set volume 0; practice 1").player("Axl").volume == 3 + 1


@pytest.mark.parametrize(
    ("effect", "figure", "value"),
    [
        ("gives=volume:2", "volume", 10),
        ("gives=awesome:2", "awesome", 7),
        ("gives=fans:50", "fans", 150),
        ("gives=groupie", "groupies", 2),
        ("gives=drama", "drama", 1),
        ("gives=gear:synergy", "gear", ["merch", "synergy"]),
        ("gives=song:hit:ballad", "songs", [{"quality": "hit", "type": "ballad"}]),
        ("gives=awesome:1+lose-fans:25", "fans", 75),
        ("loses=awesome:9", "awesome", 0),
        ("loses=volume:3", "volume", 5),
        ("loses=groupie", "groupies", 0),
        ("loses=hotness:1", "picks", {"rock": 4, "hotness": 3, "songwriting": 4}),
    ],
)
def test_what_a_card_gives_and_takes(holding, effect, figure, value):
    game = holding(f"at=gear {effect}", "Axl: set awesome 5; set fans 100", "gear 1 merch")
    assert getattr(game.player("Axl"), figure) == value


@pytest.mark.parametrize(
    ("effect", "kind", "count", "settling"),
    [
        ("gives=flyers:2", "flyers", 2, "post 1 2"),
        ("gives=boosts:1", "boosts", 1, "boost awesome:1"),
        ("gives=gear", "gear", 1, "gain gear:roadie"),
        ("gives=awesome:2/fans:25", "choice", 1, "take fans"),
        ("loses=gear", "drop", 1, "drop merch"),
        ("loses=flyers:2", "unpost", 1, "unpost 3"),
        ("loses=talent", "talent", 1, "drop X"),
        ("loses=manager", "manager", 1, "hire Doc"),
        ("loses=rocker", "rocker", 1, "replace bass 1/1/1 was=1/1/1 talent=-"),
        ("loses=rocker:drums", "drums", 1, "replace drums 1/1/1 was=1/1/1 talent=X"),
    ],
)
def test_what_the_player_must_pick_or_draw_is_owed_until_it_is_entered(holding, effect, kind, count, settling):
    game = holding(f"at=gear {effect}", "Axl: hire Kat; set flyers.3 Axl", "gear 1 merch")
    assert (owed(game), game.view["turn"]) == ([("Axl", kind, count)], "Axl")
    game.play(settling)
    assert (owed(game), game.view["turn"]) == ([], "Lita")


@pytest.mark.parametrize(("often", "awesome"), [("always", [1, 2, 3]), ("round", [1, 1, 2])])
def test_how_often_a_card_works(holding, often, awesome):
    game, seen = holding(f"at=song gives=awesome:1 often={often}"), []
    for line in ("song 1", "song 1", f"{NEW_ROUND}; song 1"):
        again(game, line)
        seen.append(game.player("Axl").awesome)
    assert seen == awesome


@pytest.mark.parametrize(
    ("terms", "volume", "talents"),
    [("once=yes", 8, []), ("often=once", 8, []), ("optional=yes", 8, ["X"]), ("fee=3", 5, ["X"])],
)
def test_an_optional_card_works_only_where_the_move_names_it(holding, terms, volume, talents):
    game = holding(f"at=song gives=bonus:3 {terms}")
    assert (score_of(game, "song 1 type=anthem"), names_in(game, "tip", "X")) == (4, [["X"]])
    assert score_of(game, "set turn Axl", "song 1 type=anthem use=X") == 6
    assert (game.player("Axl").volume, game.player("Axl").talents) == (volume, talents)


def test_a_card_is_refused_without_its_fee_elsewhere_and_a_second_time(holding):
    game = holding("at=song gives=bonus:3 fee=3 often=round")
    refusal(game, "practice 1 use=X", "gear")
    refusal(game, "song 1 use=X spend=6", "volume")
    again(game, "song 1 use=X")
    game.play("Axl: set volume 8")
    refusal(game, "set turn Axl; song 1 use=X", "gear")


def test_a_choice_with_a_bonus_is_made_before_the_score(holding):
    rows = "at=song gives=bonus:2/fans:25"
    with pytest.raises(Ambiguous):
        holding(rows, "song 1 use=X")
    for way, score, fans in ((1, 6, 0), (2, 4, 25)):
        game = holding(rows)
        assert score_of(game, f"song 1 use=X way={way}") == score
        assert game.player("Axl").fans == fans
    refusal(holding(rows), "song 1 use=X way=3", "talents")


@pytest.mark.parametrize(
    ("change", "allowed"), [("any", [1, 2, 4, 5]), ("up", [4]), ("down", [2]), ("step", [2, 4]), ("3:5", [5])]
)
def test_what_a_rolled_3_can_be_turned_into(holding, change, allowed):
    for face in (1, 2, 4, 5):
        game, line = holding(f"at=any die={change}", "Axl: roll 3 6 3 6"), f"gear {face} merch was=3 use=X"
        if face in allowed:
            game.play(line)
            assert game.player("Axl").placed == [face]
        else:
            refusal(game, line, "talents")


def test_a_card_for_after_a_show_cannot_qualify_the_band(holding):
    game = holding("at=after-show gives=fans:50")
    refusal(game, "show bourbon-bar 2", "pay-to-play")
    game.play(BOURBON_BAR)
    assert game.player("Axl").fans == 50


def test_a_card_for_any_time_is_used_without_a_die_or_a_turn(holding):
    game = holding("at=anytime gives=awesome:2 fee=1 often=round", "gear 1 merch", "Axl: use X")
    assert (game.player("Axl").awesome, game.player("Axl").volume, game.view["turn"]) == (2, 7, "Lita")
    refusal(game, "Axl: use X", "gear")
    refusal(game, "Lita: use X", "gear")
    refusal(holding("at=song gives=awesome:2"), "use X", "talents")


@pytest.mark.parametrize("lines", [("party 1", TIN_ROOF), (TIN_ROOF, "party 1")])
def test_work_and_play_pays_3_for_a_party_and_a_show_in_one_round(holding, lines):
    game, seen = holding("at=party+show gives=awesome:3"), []
    for line in (*lines, "party 1", f"{NEW_ROUND}; party 1"):
        again(game, line)
        seen.append(game.player("Axl").awesome)
    show = 1 + 1  # the headliner, who sucked
    assert seen == [show if lines[0] == TIN_ROOF else 0, show + 3, show + 3, show + 3]


def test_the_rulebooks_talent_acts_only_once_the_games_box_has_it(bands, snapshot):
    game = bands()
    key = asked(game.play, 'talent "Work & Play"')
    game.game = game.game.borrow(key, game.game.box)
    game.play('talent "Work & Play"')
    assert notes(game, "book") == snapshot
    assert game.game.borrow('talents."Manager Hookup"', game.game.box) is None


@pytest.mark.parametrize(
    ("gear", "line", "figure", "value", "is_kept"),
    [
        ("synergy", "practice 1", "volume", 2 + 3 + 1 + 1, True),
        ("producer", "song 2 type=anthem use=producer", "awesome", 2, False),  # 2 + 2 + 1 + 4 is Rockin'
        ("body-guard", "party 1", "awesome", 1, True),
        ("merch", f"{TIN_ROOF} use=merch", "fans", 50, False),
        ("custom-instruments", "show tin-roof 3 pay; take fans", "fans", 25, True),  # 3 + 2 + 2 rocks
        ("custom-instruments", "show bourbon-bar 5 pay", "awesome", 1 + 1, True),  # 5 + 2 HOTNESS sucks
        ("roadie", "Axl: roll 1 1 1 1; practice 5 was=1 use=roadie", "volume", 2 + 5 + 1, True),
    ],
)
def test_the_rulebooks_gear(bands, gear, line, figure, value, is_kept):
    axl = bands(f"gain gear:{gear}", line).player("Axl")
    assert (getattr(axl, figure), gear in axl.gear) == (value, is_kept)


def test_the_street_team_makes_one_more_flyer(bands):
    assert owed(bands("gain gear:street-team", "print 3")) == [("Axl", "flyers", 2 + 1 + 1)]


def test_what_is_not_applied_is_to_be_remembered(bands, snapshot):
    rows = {"talents.X": 'at=song gives=note:"pick any title"'}
    game = bands("set volume 8; talent X; talent Y at=song note=+2", "song 2", rows=rows)
    assert (score_of(game), game.game.entered[-1].texts("tip")) == (5, snapshot)


def test_a_talent_leaves_with_its_rocker(bands):
    game = bands("talent X rocker=bass", rows={"talents.X": "at=song gives=bonus:2"})
    game.play("replace bass 1/1/1 was=1/1/1")
    assert ["X"] in names_in(game, "chore", "X")
    assert score_of(game, "song 1") == 4


def test_the_board_shows_the_talents_and_the_manager(bands, snapshot):
    rows = {"talents.X": "at=gear gives=awesome:1 often=round", "managers.Doc": "fee=2 gives=fans:25"}
    game = bands("Axl: talent X; talent Y at=song note=hum; hire Doc", "gear 1 merch", rows=rows)
    axl = board(game.game.table).bands[0]
    assert (axl.talents, axl.manager) == (("X", "Y"), "Doc")
    assert [(card.name, card.is_used) for card in axl.cards[1:]] == [("X", True), ("Y", False), ("Doc", False)]
    assert axl.cards[1:] == snapshot
