"""The board as data."""

from companion.fest.board import Artist, FaderMove, Knob, Marker, ObjectiveCard, board, how_near, tracker_board
from companion.fest.rulebook import genre_name
from tests.fest.facts import mentions


def test_the_board_is_in_printed_values_and_names(fest):
    game = fest("objective a1 speed 8,5", "book hip-hop cost=4 hype=0 stars=1 slot=2", "Janis: claim a1")
    shown = board(game.game.table)
    janis = shown.channels[0]
    assert shown.knobs[4] == Knob("Hip Hop", line=1, lines=8, volume=2, vp=2)
    assert shown.faders[2][:4] == ("artist", 1, 4, ("", "2 money", "", "1 hype"))
    assert shown.objectives == (ObjectiveCard("A1", False, (Marker("Janis", 0),), 5, counts=()),)
    assert (janis.money, [token.value for token in janis.tokens]) == (16, [0, 1, 2])
    assert [slot.artist for slot in janis.lineups[0].slots] == [None, Artist("Hip Hop", 4), None, None]
    assert [channel.is_on_turn for channel in shown.channels] == [False, True, False]


def test_what_the_box_lacks_is_none(fest):
    table = fest(box={}).game.table
    shown = board(table)
    assert (shown.channels[0].money, shown.channels[0].tokens[0].value, shown.faders[0].length) == (None, None, None)
    assert (tracker_board(table, []).forecast, how_near(table)) == (None, "Round 1")


def test_the_tracker_near_the_end(fest, snapshot):
    game = fest("set master 4; set faders.artist 2", "fader artist", depth="faders")
    shown = tracker_board(game.game.table, game.game.replay.receipts)
    assert (shown.last_move, shown.move_count) == (FaderMove("artist", "Janis"), 3)
    assert shown.forecast.is_ending and mentions(shown.forecast.ending.lower(), "artist")
    assert [each.steps for each in shown.forecast.effects(0)] == [4, 1, 5]
    game.play("fader artist")
    assert mentions(how_near(game.game.table), 1) and how_near(game.game.table) == snapshot


def test_a_genre_takes_the_rulebooks_spelling_unless_it_has_its_own():
    assert list(map(genre_name, ["hip hop/rap", "nu-metal", "PUNK"])) == ["Hip Hop/Rap", "Nu Metal", "PUNK"]
