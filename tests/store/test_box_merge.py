"""Adding one box to another, taking the other's side, and taking it all back."""

import tomllib

import pytest

from companion.conversation.box.reports import both_sides
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.games import GAMES
from companion.store.box_merge import Entries, merge, with_theirs
from companion.store.boxes import read_box
from companion.store.undo_imports import three_way_merge
from tests.support import EXAMPLES, ROOT


def box(game, text):
    return Box(GAMES[game].schema(), tomllib.loads(text))


AGREEING = [
    ("fest", "master = 5", "master = 5\nknob = [1, 2]", "master = 5\nknob = [1, 2]"),
    ("fest", "parts.hype.1 = 'draw'", "parts.hype.3 = '-'", "parts.hype = {1 = 'draw', 3 = '-'}"),
    ("fest", "parts.hype.1 = 'draw'", "parts.hype.2 = '-'\nlast.hype = 2", "hype = ['draw', '-']"),
    ("fest", "parts.hype.2 = 'draw'\nlast.hype = 2", "hype = ['-', 'draw']", "hype = ['-', 'draw']"),
    ("fest", "hype = ['-', 'draw']", "parts.hype.2 = 'draw'\nlast.hype = 2", "hype = ['-', 'draw']"),
    ("fest", "last.knob = 1", "knob = [1, 2]", "knob = [1, 2]"),
    ("fest", "faders.2.artist = 2", "faders.2.artist = ['-', 'draw']", "faders.2.artist = ['-', 'draw']"),
    ("fest", "faders.2.artist = ['-', 'draw']", "faders.2.artist = 2", "faders.2.artist = ['-', 'draw']"),
    ("fest", "hype = ['draw']", "hype = ['draw:1']", "hype = ['draw']"),
    ("fest", "setup.1.money = 20", "setup.1 = {money = 20, stage = 1}", "setup.1 = {money = 20, stage = 1}"),
    ("fest", "", "rules.clash = 'genre'", "rules.clash = 'genre'"),
    ("fest", "bought = 2024", "shelf = 'top'", "bought = 2024\nshelf = 'top'"),
    (
        "fest",
        "named.build.Tent = 'cost=4 vp=1'",
        "named.build = {tent = 'vp=1 cost=4', Bar = 'cost=6'}",
        "named.build = {Tent = 'cost=4 vp=1', Bar = 'cost=6'}",
    ),
    ("hair", "shows.Roxy.level = 2", "shows.roxy = {level = 2, rocked = 9}", "shows.Roxy = {level = 2, rocked = 9}"),
    (
        "hair",
        "rewards.roxy.sucked = 'awesome:1'",
        "rewards.roxy = {rocked = 'awesome:2', kicked-ass = 'awesome:3'}",
        "shows.roxy.rewards = ['awesome:1', 'awesome:2', 'awesome:3']",
    ),
    (
        "hair",
        "talents.Riffs = {at = 'song', gives = 'bonus:2'}",
        "talents.riffs = {at = 'song', gives = 'bonus:2', once = false}",
        "talents.Riffs = {at = 'song', gives = 'bonus:2'}",
    ),
]


@pytest.mark.parametrize(("game", "mine", "theirs", "both"), AGREEING)
def test_what_agrees_is_joined_once_and_can_be_taken_back(game, mine, theirs, both):
    mine, theirs, both = (box(game, text) for text in (mine, theirs, both))
    merged = merge(mine, theirs)
    assert (merged.box.data, merged.disagreements, bool(merged.added)) == (both.data, [], both != mine)
    again = merge(both, theirs)
    assert (again.box.data, again.added) == (both.data, [])
    assert three_way_merge(both, both, mine)[0].data == mine.data


DISAGREEING = [
    ("fest", "master = 5", "master = 6", ("master", "5", "6"), None),
    (
        "fest",
        "hype = ['-', 'money:2', '-']",
        "parts.hype.2 = 'money:3'",
        ("hype", "Hype space 2: 2 money", "Hype space 2: 3 money"),
        "hype = ['-', 'money:3', '-']",
    ),
    (
        "fest",
        "parts.knob.1 = 2",
        "knob = [1, 3, 4]",
        ("knob", "Knob, 1 line up: 2", "Knob, 1 line up: 3"),
        None,
    ),
    ("fest", "parts.genre_vp.3 = 4", "genre_vp = [1, 2]", ("genre_vp", "?, ?, 4, …", "1, 2"), None),
    ("fest", "faders.2.artist = 3", "faders.2.artist = 2", ("faders.2.artist", "?, ?, ?", "?, ?"), None),
    (
        "fest",
        "",
        "rules.clash = 'any'",
        ("rules.clash", "not settled, so only the same genre clashes", "any two artists clash"),
        None,
    ),
    ("fest", "bought = 2024", "bought = 2025", ("bought", "2024", "2025"), None),
    (
        "fest",
        "named.build.Tent = 'cost=4'",
        "named.build.Tent = 'cost=5'",
        ("named.build.Tent", "cost=4", "cost=5"),
        None,
    ),
    (
        "hair",
        "shows.roxy = {level = 2, rocked = 8}",
        "shows.roxy = {level = 2, rocked = 9, kicked = 13}",
        ("shows.roxy", "ROCKED: 8", "ROCKED: 9"),
        None,
    ),
    (
        "hair",
        "rewards.roxy.rocked = 'awesome:3'",
        "shows.roxy.rewards = ['awesome:1', 'awesome:2', 'awesome:4']",
        ("shows.roxy", "reward if it ROCKED: 3 Awesome", "reward if it ROCKED: 2 Awesome"),
        None,
    ),
    (
        "hair",
        "talents.Riffs = {at = 'any', gives = 'volume:1'}",
        "talents.Riffs = {at = 'any', gives = 'volume:1', fee = 2}",
        ("talents.Riffs", "works at: anywhere · gives: 1 Volume", "works at: anywhere · gives: 1 Volume · fee: 2"),
        None,
    ),
]


@pytest.mark.parametrize(("game", "mine", "theirs", "said", "taken"), DISAGREEING)
def test_where_they_disagree_all_of_mine_stays_until_theirs_is_taken(game, mine, theirs, said, taken):
    mine, theirs, taken = (box(game, text) for text in (mine, theirs, taken or theirs))
    merged = merge(mine, theirs)
    assert (merged.box.data, merged.added) == (mine.data, [])
    assert [(each.key, each.mine, each.theirs) for each in both_sides(merged)] == [said]
    assert with_theirs(mine, merged.theirs, [merged.disagreements[0].key]).data == taken.data
    assert merge(taken, theirs).disagreements == []


@pytest.mark.parametrize(
    ("game", "mine", "theirs", "key", "says"),
    [
        ("fest", "tracks.ticket.values = [1, 2, 3]", "tracks.ticket.vp = [0, 1]", "tracks.ticket.vp", "0, 1"),
        ("fest", "knob = [1, 3]", "genre_vp = [1, 2]", "genre_vp", "goes to volume 3"),
        ("hair", "shows.roxy.rocked = 9", "shows.roxy.kicked = 8", "shows.roxy", "(8) must be higher"),
    ],
)
def test_a_row_that_cannot_stand_beside_mine_is_not_added(game, mine, theirs, key, says):
    merged = merge(box(game, mine), box(game, theirs))
    (sides,) = both_sides(merged)
    assert (merged.box, sides.key) == (box(game, mine), key)
    assert says in sides.theirs


def test_a_column_in_part_is_taken_with_the_length_of_its_track():
    mine = box("fest", "last.ticket = 3\nparts.tracks.ticket.vp.1 = 2")
    theirs = box("fest", "tracks.ticket.values = [1, 2, 3]\nparts.tracks.ticket.vp.2 = 5")
    taken = with_theirs(mine, Entries(theirs), [("tracks", "ticket", "vp")])
    assert taken == box("fest", "last.ticket = 2\nparts.tracks.ticket.vp.2 = 5")


def test_ones_own_backup_settles_a_house_rule():
    merged = merge(box("fest", "master = 5"), box("fest", "rules.clash = 'any'"), takes_rules=True)
    assert merged.box.data == {"master": 5, "rules": {"clash": "any"}}


def test_invented_numbers_go_only_where_they_are_labelled():
    invented, real = box("fest", "invented = true\nknob = [1, 2]"), box("fest", "master = 5")
    with pytest.raises(Unreadable, match="invented numbers"):
        merge(real, invented)
    assert merge(box("fest", ""), invented).box == invented
    assert merge(invented, real).box.data == {"invented": True, "knob": [1, 2], "master": 5}


@pytest.mark.parametrize(
    "path", [*sorted(EXAMPLES.glob("*-box.toml")), *sorted(ROOT.glob("tests/fixtures/*/*-box.toml"))], ids=str
)
def test_a_whole_box_goes_whole_into_an_empty_one_and_adds_nothing_to_itself(path):
    theirs = read_box(path)
    assert merge(Box(theirs.schema), theirs, takes_rules=True).box.data == theirs.data
    assert merge(theirs, theirs)[2:] == (theirs, [], [])


def test_taking_a_merge_back_keeps_what_was_answered_since():
    before = box("fest", "parts.hype.1 = '-'")
    after = box("fest", "master = 5\nknob = [1, 2]\nparts.hype = {1 = '-', 2 = 'draw'}\nsetup.1.money = 20")
    now = after.with_stored({("master",): 6, ("parts", "hype", "4"): "build", ("setup", "1", "stage"): 2})
    undone, kept = three_way_merge(now, after, before)
    assert undone == box("fest", "master = 6\nparts.hype = {1 = '-', 4 = 'build'}\nsetup.1 = {money = 20, stage = 2}")
    assert kept == [("master",), ("setup", "1")]


def test_of_many_cards_only_those_that_contradict_mine_are_left_out():
    mine = box("hair", "shows = {a.rocked = 9, b.rocked = 5, c.rocked = 9}")
    merged = merge(mine, box("hair", "shows = {a.kicked = 8, B.kicked = 8, C.kicked = 7, d.kicked = 7}"))
    assert ([key[1] for key in merged.added], [each.key[1] for each in merged.disagreements]) == (
        ["B", "d"],
        ["a", "C"],
    )
    assert [merged.box.own(("shows", name, "kicked")) for name in "abcd"] == [None, 8, None, 7]


def test_a_note_under_the_name_of_a_group_never_takes_the_place_of_my_cards():
    mine = box("hair", "talents.Riffs = {at = 'song', gives = 'bonus:2'}")
    merged = merge(mine, box("hair", "talents = 'in the lid'\nshelf = 'top'"))
    assert (merged.box.data, [each.key for each in merged.disagreements]) == (
        {**mine.data, "shelf": "top"},
        [("talents",)],
    )


def test_the_box_is_rebuilt_no_more_often_for_many_cards_than_for_few(monkeypatch):
    def rebuilds(cards):
        mine = box("hair", "\n".join(f"shows.s{each}.rocked = {8 + each % 2}" for each in range(cards)))
        theirs = box("hair", "\n".join(f"shows.s{each}.kicked = 9\nnote{each} = 1" for each in range(2 * cards)))
        calls, with_stored = [], Box.with_stored
        with monkeypatch.context() as patch:
            patch.setattr(Box, "with_stored", lambda *arguments: calls.append(1) or with_stored(*arguments))
            merged = merge(mine, theirs)
            with_theirs(merged.box, merged.theirs, [each.key for each in merged.disagreements])
        assert len(merged.disagreements) == cards // 2
        return len(calls)

    assert rebuilds(40) == rebuilds(4)
