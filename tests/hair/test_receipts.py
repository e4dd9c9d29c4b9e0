"""Every move says what it was, and its changes lead from the books before it to the books after."""

import re

import pytest

from companion.core.errors import CompanionError
from companion.core.receipts import summarize
from companion.core.replay import enter
from companion.core.table import Play
from companion.hair.forms.menu import what_now
from companion.hair.planning import glance
from tests.hair.reading import names_in, score_of
from tests.random_games import steps_of
from tests.support import sample_box, sample_moves

NOTATION = re.compile(r"=|\w:\w|[a-z]-[a-z]")
COUNTED = {"Volume": "volume", "Awesome": "awesome", "Fans": "fans", "Groupies": "groupies", "Drama cards": "drama"}
PLACED = {"Axl": "1,1,1", "Lita": "5,5", "Joan": "5,5,5"}
PLACES = {"1": "Venue I", "2": "Venue II", "3": "Venue III", "7": "Lucky 7"}


def books(table):
    figures = {}
    for seat, band in enumerate(table.state.bands):
        own = {label: getattr(band, key) for label, key in COUNTED.items()}
        own |= {f"{rating.upper()} picks": picks for rating, picks in band.picks.items()}
        own |= {"Songs": len(band.songs), "Gear": len(band.gear), "Stickers": len(band.stickers)}
        own |= {"Awesome to reach": band.deal["awesome"], "Fans to reach": band.deal["fans"]}
        own |= {f"Flyers at {name}": table.state.tops(place).count(seat) for place, name in PLACES.items()}
        own["Kick Ass at III"] = "yes" if band.kickass else "no"
        figures |= {(band.name, label): value for label, value in own.items()}
    return figures


def check_receipts(game):
    start = game.replay.table_after(0)
    figures, round_ = books(start), 1
    for receipt, table in game.replay.walk():
        assert receipt.headline[0].isupper(), receipt.line
        assert not receipt.headline.endswith(".") and len(receipt.headline) <= 78, receipt.headline
        assert not NOTATION.search(receipt.headline), receipt.headline
        assert all(chore[0].isupper() for chore in receipt.texts("chore"))
        for change in receipt.changes:
            assert figures[change.player, change.figure] == change.before, receipt.line
            figures[change.player, change.figure] = change.after
        if table.state.round != round_:  # Drama cards last one round
            figures |= {key: 0 for key in figures if key[1] == "Drama cards"}
            round_ = table.state.round
        assert figures == books(table), receipt.line
        for working in receipt.texts("book"):
            if found := re.fullmatch(r"\w+ score (\d+) \((.*)\)", working):
                assert int(found[1]) == sum(map(int, re.findall(r"\d+", found[2])))
                assert found[2].startswith(f"{receipt.move['die']} die")


@pytest.mark.parametrize("seed", range(6))
def test_a_random_games_receipts_are_its_books(seed):
    check_receipts(steps_of("hair", seed)[-1])


def test_the_sample_games_receipts_are_its_books(hair):
    check_receipts(hair(*sample_moves("hair")).game)


def test_what_a_forced_move_throws_away_is_on_its_receipt(bands):
    game = bands("gain volume:12", "print 1", "! Lita: practice 1", "Joan: gain volume:11", "! next")
    check_receipts(game.game)
    assert [game.player(name).volume for name in ("Axl", "Joan")] == [11, 11]


MOVES = [
    ("", "! Axl: band 4 4 4"),
    ("", "Axl: album anthem=4 ballad=1"),
    ("", "Axl: deal fans=225"),
    ("", "talent manager-hookup at=any"),
    ("", "hire kat-diamond"),
    ("hire L.A.", "hire kat"),
    ("hire kat", "manager 1"),
    ("", "Lita: roll 6 6 6 1"),
    ("", "Lita: beast"),
    ("", "tuck print"),
    ("", "gear 2 street-team"),
    ("", "practice 5"),
    ("", "print 1"),
    ("", "party 1"),
    ("", "song 6 type=ballad"),
    ("", "show bourbon-bar 6 pay"),
    ("", "show 1 2 result=kicked-ass"),
    ("set flyers.3 Lita,Lita,Lita; print 1", "post 3"),
    ("print 1", "post 1 2"),
    ("print 1", "! post 7"),
    ("set flyers.1 Lita", "unpost 1:Lita"),
    ("", "! unpost 1"),
    ("party 1", "boost rock,fans:25"),
    ("set volume 11", "raise rock=3 hotness=1"),
    ("", "cash"),
    ("set gear body-guard", "drop body-guard"),
    ("talent loud at=any", "drop loud"),
    ("", "! drop merch"),
    ("", "replace bass 3/1/0 was=1/0/3"),
    ("gain drama", "Axl: drama dodged"),
    ("gain drama", "emergency"),
    ("", "gain fans:25+groupie,song:hit:anthem"),
    ("", "lose volume:5,song"),
    ("", "lose fans:50"),
    ("", "! pass"),
    ("", "! next"),
    ("set phase drama", "next"),
    ("set phase flyers", "next"),
    ("set awesome 30; set fans 250; set album yes; set phase flyers", "next"),
]
"""Each kind of move, after the line that prepares it."""


def test_a_move_has_one_headline(bands, monkeypatch, snapshot):
    start, said, headlines = bands().game, [], []
    monkeypatch.setattr(Play, "headline", lambda play, sentence: said.append(sentence))
    for before, line in MOVES:
        table = start.enter([before]).table if before else start.table
        said.clear()
        enter(table, [line])
        (headline,) = said
        headlines.append(f"{line} → {headline}")
    assert headlines == snapshot


def summary(game, line):
    game.play(line)
    return summarize(game.game.entered)


@pytest.mark.parametrize(
    ("line", "figure", "label"),
    [
        ("gain rock", "ROCK picks", "ROCK marker"),
        ("set picks.hotness 1", "HOTNESS picks", "HOTNESS marker"),
        ("set boosts.gear 2", "Boosts at Gear Shop", "Boost tokens at Gear Shop"),
        ("set kickass yes", "Kick Ass at III", "Kick Ass at level III"),
        ("set rockers.drums 1/2/3", "drums", "drummer"),
    ],
)
def test_a_figure_has_one_name_for_programs_and_another_for_players(bands, line, figure, label):
    game = bands()
    (owner,) = summary(game, line).owners
    assert (game.game.entered[0].changes[0].figure, owner.changes[0].figure) == (figure, label)


def first_instruction(told):
    return told.to_do()[0].instructions[0]


def test_nobody_is_told_to_turn_the_volume_knob_past_its_top(bands):
    text = first_instruction(summary(bands("set volume 10"), "practice 1")).text
    assert re.findall(r"\d+", text) == ["14", "11"]


def test_a_talents_gain_names_the_talent(bands):
    game = bands("talent loud", rows={"talents.loud.at": "party", "talents.loud.gives": "awesome:3"})
    assert first_instruction(summary(game, "party 1")).why == "Loud"


def sentences(told, player):
    return [(each.text, each.why) for each in dict(told.to_do())[player]]


def test_each_drama_card_has_a_sentence_that_says_where_it_comes_from(bands):
    told = summary(bands("tuck print"), "print 6")
    assert sentences(told, "Axl") == [
        ("Take a Drama card from the deck, face down, for a 6.", ""),
        ("Take the Drama card, unseen, from under Pinkie's Printing.", ""),
    ]


def test_a_hidden_card_that_nobody_took_is_not_counted_with_the_fourth_dies(bands):
    game = bands("tuck 3", *(f"{name}: set placed {dice}" for name, dice in PLACED.items()), "set turn Lita")
    game.play("Lita: gear 5 merch")
    cards = [text for text, _ in sentences(summary(game, "Axl: practice 1"), "Axl") if "Drama" in text]
    assert cards == [
        "Take a Drama card from the deck, face down, for the fourth die.",
        "Take the Drama card, unseen, from under Venue III: nobody went there.",
    ]


@pytest.mark.parametrize(
    ("before", "named"), [("set fans 0", "any Talent"), ("talent loud at=any rocker=drums", "Talent Loud")]
)
def test_a_leaving_rockers_talent_is_discarded_once_whether_entered_or_not(bands, before, named):
    told = summary(bands(before), "replace drums 1/1/0 was=1/1/1")
    (chore,) = [chore for chore in told.chores if "Talent" in chore]
    assert chore.startswith("Discard") and named in chore


def test_a_talent_that_was_never_entered_can_be_lost(hair):
    game = hair("Axl: band 4 4 4 plus=drums", "Axl: gain drama")
    assert any("Talent" in chore for chore in summary(game, "Axl: drama at=any loses=talent").chores)


def test_a_card_that_changes_a_die_says_to_turn_it(bands):
    game = bands("gain gear:roadie", box=sample_box("hair-cards"))
    assert "Turn the die that you placed to 6" in summary(game, "practice 6 use=roadie").chores


def test_a_shows_choice_is_not_taken_for_a_flyer_reward(bands):
    game = bands("show 1 2 result=rocked reward=awesome:2/fans:25")
    assert "Flyers" not in what_now(game.game.table, ()).prompt


def test_a_plan_says_that_its_goals_are_what_is_missing(bands):
    _, goals = glance(bands("set awesome 12; set fans 50").game.table, 0)
    assert {"18 more Awesome", "200 more Fans"} < set(goals[1])


def test_gear_that_comes_or_leaves_with_a_rocker_says_so(bands):
    game = bands()
    (drawing,) = summary(game, "replace drums 1/1/0+gear was=1/1/1").owed
    game.play("gain gear:merch")
    (returning,) = summary(game, "replace drums 1/1/1").owed
    assert ("comes with the drummer" in drawing, "leaves with the drummer" in returning) == (True, True)


def lines_of(summary):
    return {owner.player: [str(change) for change in owner.changes] for owner in summary.owners}


def test_blackies_show_at_spacewood(bands, snapshot):
    game = bands(players=("Blackie", "Lita"), box={})
    game.play("set volume 8; set picks.rock 8; set stickers 1,2; set flyers.3 Blackie,Lita,Blackie")
    told = summary(game, "show spacewood 6 pay spend=4")
    assert score_of(game) == 14
    assert (told.headlines, told.working, lines_of(told), told.chores, told.tips) == snapshot


def test_the_flyer_war_shows_both_bands(bands):
    told = summary(bands("set flyers.2 Lita,Lita,Axl", "print 1"), "post 2")
    changes = [(owner.player, each.before, each.after) for owner in told.owners for each in owner.changes]
    assert changes == [("Axl", 1, 2), ("Lita", 2, 1)]


def test_the_manager_is_pointed_out_with_the_third_die_and_a_white_talent_with_the_first(bands):
    game = bands("hire kat; talent loud at=any")
    for named in ([["Loud"]], [], [["Kat"]]):
        game.play("set turn Axl; practice 1")
        assert names_in(game, "tip", "Loud", "Kat") == named


def test_the_log_has_a_chapter_for_the_set_up_and_for_each_round(bands):
    game = bands("set phase flyers", "next", "practice 1").game
    assert [each.chapter for each in game.replay.receipts] == ["Set-up"] * 3 + ["Round 1"] * 2 + ["Round 2"]


@pytest.mark.parametrize(
    ("before", "line", "notation"),
    [
        ("set fans 0", "show bourbon-bar 1", "Add pay"),
        ("set fans 0", "show bourbon-bar 1 fee=1", "pay in place of fee"),
        ("Axl: roll 1 1 1 1", "practice 2", "was=N"),
        ("set dice.gear Lita,Lita,Lita", "gear 1 merch", "add groupie"),
        ("set fans 0", "replace bass 1/1/1", "was=1/0/3"),
        ("set fans 0", "gain song", "song:rockin:anthem"),
    ],
)
def test_what_to_type_is_kept_apart_from_the_refusal(bands, before, line, notation):
    with pytest.raises(CompanionError) as raised:
        bands(before).play(line)
    error = raised.value
    assert notation in error.notation
    assert notation not in error.message + error.way_on
    assert not NOTATION.search(error.message + error.way_on)
