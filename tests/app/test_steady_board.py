"""The board keeps its layout from one question to the next."""

import re
from collections import defaultdict
from itertools import cycle

import pytest
from textual.geometry import Size

from companion.app.screens.table import draw_table, least_height
from companion.app.text import text
from companion.conversation.play.board import table_board
from tests.app.driver import AppHands, using
from tests.app.scenes import SCENES, scene
from tests.conversation.guided import Guided
from tests.conversation.saved_games import saved
from tests.support import Scrap, sample_moves

SIZES = [(80, 24), (120, 40)]
LANDMARKS = {"fest": ("Master", "Project", "Metal", "Money"), "hair": ("Gear", "Lucky 7", "Venue II")}
"""The first and the last fader, a knob and the players' headings; signs at both ends of the Strip."""


def without_log(lines, first=0):
    """By their numbers."""
    books = lines[0].index("╭─ Log") if "╭─ Log" in lines[0] else None
    return {number: line[:books] for number, line in enumerate(lines, first)}


def board_lines(user):
    """Those that are in view, by their lines on the screen."""
    board = user.app.screen.view
    return without_log(board.render().plain.split("\n")[: board.size.height], board.region.y)


def line_of(words, lines):
    """None if they are not in view."""
    return next((number for number, line in lines.items() if re.search(rf"\b{words}\b", line)), None)


class WatchingHands(AppHands):
    """After every answer, they note the screen line on which each of these words stands."""

    def __init__(self, user, words):
        super().__init__(user)
        self.words = words
        self.seen_on = defaultdict(set)

    async def press(self, route):
        await super().press(route)
        if self.user.app.screen.place.NAME == "table":
            lines = board_lines(self.user)
            for words in self.words:
                self.seen_on[words].add(line_of(words, lines))


def unsteady(seen_on):
    """The words that have moved, or have been out of view."""
    assert seen_on
    return {words: lines for words, lines in seen_on.items() if len(lines) > 1 or None in lines}


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize(("game", "moves"), [("fest", None), ("hair", 40)])
async def test_the_faders_and_the_players_stay_on_their_lines_under_every_question(home, game, moves, size):
    """Hair Band's first round has each of its phases. The rest of it is slow by keys, and is walked below."""
    async with using(home, saved(home, game), size=size) as user:
        hands = WatchingHands(user, [*LANDMARKS[game], *user.game.setup.players])
        await Guided(hands).play_turns(sample_moves(game)[:moves])
    assert unsteady(hands.seen_on) == {}


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("name", ["fest", "hair"])
def test_no_table_of_a_sample_game_moves_them_however_many_lines_the_question_leaves(name, size):
    game, window, seen_on = Scrap(name).game, Size(*size), defaultdict(set)
    players = game.setup.players
    for move, spare in zip(sample_moves(name), cycle(range(9)), strict=False):
        game = game.enter([move])
        board = table_board(game, game.table, len(game.lines))
        drawn = draw_table(board, players, window, least_height(board, window) + spare)
        lines = without_log([text(line).plain for line in drawn])
        for words in (*LANDMARKS[name], *players):
            seen_on[words].add(line_of(words, lines))
    assert unsteady(seen_on) == {}


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 40)], ids=str)
async def test_five_players_stay_put_under_a_form_a_refusal_and_a_long_receipt(home, size):
    async with scene(SCENES["fest-five"], home, size) as user:
        hands = WatchingHands(user, [*LANDMARKS["fest"], "Maxi.*", "50 Cent"])
        player = Guided(hands)
        await player.play("build wc 5 2 1 amenity")
        await player.type("build wc 49")
        assert "49" in await user.reads()
    assert unsteady(hands.seen_on) == {}
