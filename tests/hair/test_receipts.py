"""Every move says what it was, and its changes lead from the books before it to the books after."""

import re

import pytest

from companion.core.errors import CompanionError
from companion.core.receipts import summarize
from companion.core.replay import enter
from companion.core.table import Play
from tests.random_games import steps_of
from tests.support import sample_moves

NOTATION = re.compile(r"=|\w:\w|[a-z]-[a-z]")
COUNTED = {"Volume": "volume", "Awesome": "awesome", "Fans": "fans", "Groupies": "groupies", "Drama cards": "drama"}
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


@pytest.mark.parametrize(
    ("before", "line", "headline"),
    [
        ("", "! Axl: band 4 4 4", "Axl formed a band"),
        ("", "Axl: album anthem=4 ballad=1", "Axl planned an Album of 4 Anthems and 1 Power Ballad"),
        ("", "Axl: deal fans=225", "Axl took a Record Deal card for 30 Awesome and 225 Fans"),
        ("", "talent manager-hookup at=any", "Axl gained the Talent Manager Hookup"),
        ("", "hire kat-diamond", "Axl hired Kat Diamond as Manager"),
        ("hire L.A.", "hire kat", "Axl hired Kat in place of L.A."),
        ("hire kat", "manager 1", "Axl used Kat's ability"),
        ("", "Lita: roll 6 6 6 1", "Lita rolled 6, 6, 6 and 1"),
        ("", "Lita: beast", "Lita rolled three 6s"),
        ("", "tuck print", "Axl tucked a Drama card at Pinkie's Printing"),
        ("", "gear 2 street-team", "Axl got Street Team at the Gear Shop with a 2"),
        ("", "practice 5", "Axl practiced with a 5"),
        ("", "print 1", "Axl printed Flyers with a 1"),
        ("", "party 1", "Axl partied at Lucky 7 with a 1"),
        ("", "song 6 type=ballad", "Axl wrote a Rockin' Power Ballad with a 6"),
        ("", "show bourbon-bar 6 pay", "Axl rocked at Bourbon Bar with a 6"),
        ("", "show 1 2 result=kicked-ass", "Axl kicked ass at Venue I with a 2"),
        ("set flyers.3 Lita,Lita,Lita; print 1", "post 3", "Axl posted a Flyer at Venue III, over Lita's"),
        ("print 1", "post 1 2", "Axl posted 2 Flyers at Venue I and Venue II"),
        ("print 1", "! post 7", "Axl posted no Flyer"),
        ("set flyers.1 Lita", "unpost 1:Lita", "Lita's Flyer came down at Venue I"),
        ("", "! unpost 1", "Axl had no Flyer to take down at Venue I"),
        ("party 1", "boost rock,fans:25", "Axl drew 2 Boost tokens"),
        ("set volume 11", "raise rock=3 hotness=1", "Axl raised ROCK and HOTNESS"),
        ("", "cash", "Axl cashed a Groupie"),
        ("set gear body-guard", "drop body-guard", "Axl returned Body Guard to the bag"),
        ("talent loud at=any", "drop loud", "Axl discarded the Talent Loud"),
        ("", "! drop merch", "Axl had no Merch to return"),
        ("", "replace bass 3/1/0 was=1/0/3", "Axl replaced the bass player"),
        ("gain drama", "Axl: drama dodged", "Axl dodged a Drama card"),
        ("gain drama", "emergency", "Axl spent the Emergency Call"),
        ("", "gain fans:25+groupie,song:hit:anthem", "Axl gained 25 Fans, a Groupie and a Hit! Anthem"),
        ("", "lose volume:5,song", "Axl lost 2 Volume"),
        ("", "lose fans:50", "Axl had nothing to lose"),
        ("", "! pass", "Axl passed without placing a die"),
        ("", "! next", "The Dice phase was cut short"),
        ("set phase drama", "next", "The Drama phase ended"),
        ("set phase flyers", "next", "Round 1 ended with no deal"),
        ("set awesome 30; set fans 250; set album yes; set phase flyers", "next", "Axl signed the Record Deal"),
    ],
)
def test_a_move_has_one_headline(bands, monkeypatch, before, line, headline):
    table = bands(before).game.table if before else bands().game.table
    said = []
    monkeypatch.setattr(Play, "headline", lambda play, sentence: said.append(sentence))
    enter(table, [line])
    assert said == [headline]


def summary(game, line):
    game.play(line)
    return summarize(game.game.entered)


def lines_of(summary):
    return {owner.player: [str(change) for change in owner.changes] for owner in summary.owners}


def test_blackies_show_at_spacewood(bands):
    game = bands(players=("Blackie", "Lita"), box={})
    game.play("set volume 8; set picks.rock 8; set stickers 1,2; set flyers.3 Blackie,Lita,Blackie")
    told = summary(game, "show spacewood 6 pay spend=4")
    assert told.headlines == ("Blackie kicked ass at Spacewood with a 6",)
    assert told.working == ("Performance score 14 (6 die + 4 ROCK + 2 Flyers + 2 Volume)",)
    assert lines_of(told) == {
        "Blackie": [
            "Volume 8 → 0 (−4 pay-to-play, −4 raising the score)",
            "Drama cards 0 → 1 (for a 6)",
            "Awesome 0 → 6 (+1 headliner, +5 Show)",
            "Fans 0 → 25 (Show)",
            "Stickers 2 → 3",
            "Kick Ass at III: no → yes",
        ]
    }
    assert (told.chores, told.tips) == (("Put a Sticker on Venue III",), ())


def test_the_flyer_war_shows_both_bands(bands):
    told = summary(bands("set flyers.2 Lita,Lita,Axl", "print 1"), "post 2")
    assert lines_of(told) == {"Axl": ["Flyers at Venue II 1 → 2"], "Lita": ["Flyers at Venue II 2 → 1"]}


def test_the_manager_is_pointed_out_with_the_third_die_and_a_white_talent_with_the_first(bands):
    game = bands("hire kat; talent loud at=any")
    tips = [summary(game, f"set turn Axl; {line}").tips for line in ("practice 1", "practice 1", "practice 1")]
    assert tips == [("Remember the Talent Loud",), (), ("Manager Kat is unused",)]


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
