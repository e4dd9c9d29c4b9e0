"""The board keeps its layout from one question to the next."""

import re
from collections import defaultdict
from functools import cache
from itertools import accumulate, cycle

import pytest
from textual.geometry import Size

from companion.app.messages import draw_message
from companion.app.screens.table import draw_table, least_height
from companion.conversation.play.board import table_board
from companion.core.blocks import LabelledReceipt, Span
from companion.core.receipts import summarize
from tests.app.driver import AppHands, using
from tests.app.scenes import SCENES, Scene, scene
from tests.conversation.guided import GuidedPlayer
from tests.conversation.saved_games import saved
from tests.support import Scrap, sample_moves

SMALL, LARGE = Size(80, 24), Size(120, 40)
LONG_RECEIPT = 6
LANDMARKS = {"fest": ("Master", "Project", "Metal", "Money"), "hair": ("Gear", "Lucky 7", "Venue II")}
"""The first and the last fader, a knob and the players' headings; signs at both ends of the Strip."""


def without_log(lines, first=0):
    """Returns the lines by their numbers, without the log beside them."""
    books = lines[0].index("╭─ Log") if "╭─ Log" in lines[0] else None
    return {number: line[:books] for number, line in enumerate(lines, first)}


def board_lines(user):
    """Returns the board's lines that are in view, by their numbers on the screen."""
    board = user.app.screen.view
    return without_log(board.render().plain.split("\n")[: board.size.height], board.region.y)


def line_of(words, lines):
    """Returns the number of the first line with these words, or None if they are not in view."""
    return next((number for number, line in lines.items() if re.search(rf"\b{words}\b", line)), None)


class WatchingHands(AppHands):
    """After every answer, they note the screen line of each player's name and of each landmark.

    Nothing may move them. A card or a long receipt may cover the landmarks, and in a tall window the players.
    In a short window the players are covered only if a preview of over 3 lines and a full card leave them no room.
    """

    def __init__(self, user, names, landmarks):
        super().__init__(user)
        self.names, self.landmarks = names, landmarks
        self.seen_on = defaultdict(set)

    async def has_no_room(self):
        if not self.user.question.card or self.user.message.count("\n") < 3:
            return False
        return self.user.question.line and not re.search("┃ {70,}┃", await self.user.sees())

    async def press(self, route):
        await super().press(route)
        if self.user.place == "table":
            lines = {number: line for number, line in board_lines(self.user).items() if "Faders:" not in line}
            kept = () if self.user.app.screen.is_tall or await self.has_no_room() else self.names
            is_crowded = self.user.question.card or self.user.message.count("\n") + 1 >= LONG_RECEIPT
            for words in (*self.names, *self.landmarks):
                number = line_of(words, lines)
                if number or words in kept or not is_crowded:
                    self.seen_on[words].add(number)


def unsteady(seen_on):
    """The words that have moved, or have been out of view."""
    assert seen_on
    return {words: lines for words, lines in seen_on.items() if len(lines) > 1 or None in lines}


@pytest.mark.parametrize(
    ("game", "moves", "size"), [("fest", None, SMALL), ("fest", 14, LARGE), ("hair", 30, SMALL), ("hair", 14, LARGE)]
)
async def test_the_faders_and_the_players_stay_on_their_lines_under_every_question(home, game, moves, size):
    """Hair Band's first round has each of its phases. The later moves are slow by keys, and are drawn below."""
    async with using(home, saved(home, game), size=size) as user:
        hands = WatchingHands(user, user.game.setup.players, LANDMARKS[game])
        await GuidedPlayer(hands).play_turns(sample_moves(game)[:moves])
    assert unsteady(hands.seen_on) == {}


@cache
def after_each_move(name):
    return list(accumulate(sample_moves(name), lambda game, move: game.enter([move]), initial=Scrap(name).game))[1:]


@pytest.mark.parametrize(
    ("name", "window", "stride"), [("fest", SMALL, 1), ("fest", LARGE, 1), ("hair", SMALL, 1), ("hair", LARGE, 5)]
)
def test_every_table_of_a_sample_game_fits_and_stays_put_however_many_lines_the_question_leaves(name, window, stride):
    seen_on = defaultdict(set)
    for game, spare in zip(after_each_move(name)[::stride], cycle(range(9)), strict=False):
        board, players = table_board(game, game.table, len(game.lines)), game.setup.players
        drawn = draw_table(board, players, window, least_height(board, window) + spare)
        assert least_height(board, window) <= window.height - 8
        assert max(line.cell_length for line in drawn) <= window.width
        lines = without_log([line.plain for line in drawn])
        for words in (*LANDMARKS[name], *players):
            seen_on[words].add(line_of(words, lines))
    assert unsteady(seen_on) == {}


@pytest.mark.parametrize("name", ["fest", "hair"])
def test_every_receipt_of_a_sample_game_is_drawn_with_its_headline(name):
    for game in after_each_move(name):
        receipt = draw_message((LabelledReceipt(Span("✓"), summarize(game.entered)),), game.setup.players, 78, 4)
        assert receipt.plain.startswith(f"✓ {game.entered[0].headline}")


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 40)], ids=str)
async def test_five_players_stay_on_their_lines_under_a_refusal_and_a_long_receipt(home, size):
    async with scene(SCENES["fest-five"], home, size) as user:
        hands = WatchingHands(user, ["Money", "Maxi.*", "50 Cent"], [])
        player = GuidedPlayer(hands)
        await player.play("build wc 5 2 1 amenity")
        await player.type("build wc 49")
        assert "49" in user.message
        assert {"Master", "Project"} <= set((await user.reads()).split())
    assert unsteady(hands.seen_on) == {}


async def test_a_card_stays_where_it_is_while_a_number_is_typed(home):
    async with scene(Scene("fest", keys=["1"], empty_box=True), home, SMALL) as user:
        before = dict(enumerate(await user.lines()))
        await user.press("2", "0")
        after = dict(enumerate(await user.lines()))
    assert before != after
    assert line_of("Setup card 1", before) == line_of("Setup card 1", after) is not None
