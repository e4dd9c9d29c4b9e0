"""Two to five devices answer at random, late and twice. The file holds what was confirmed, once, and nothing else."""

import random
from typing import NamedTuple

import pytest

from companion.conversation.page import Back, Picked, Pointed, Typed
from companion.conversation.session import Session
from companion.core.blocks import LabelledReceipt
from companion.forms.steps import Takes
from companion.store.games import GameFile
from tests.conversation.person import Person, as_text
from tests.conversation.reading import grid_of
from tests.conversation.saved_games import HAIR, saved

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")
TAPS = 120
SHUNNED = ("any_move", "player", "field by", "whole_box", "story", "scores", "to_scorepad", "plan", "winner")
"""Choices that act for another player or lead away from the game."""


class Tap(NamedTuple):
    person: Person
    question: object
    reply: object


def random_reply(page, dice):
    question, grid = page.question, grid_of(page)
    choices = [choice for choice in question.choices if choice.id not in SHUNNED]
    if question.step == "meant fader":  # the ledger follows a removal, and no correction
        choices = choices[-1:]
    onwards = [choice for choice in choices if choice.shortcut in ("y", ".")]
    luck = dice.random()
    if question.is_in_form and luck < 0.05:
        return Back()
    if not question.is_in_form and luck < 0.08:
        return Picked("undo")
    if grid and not question.is_in_form and (grid.is_done or luck < 0.2):
        return Pointed(*dice.choice(grid.open))
    if onwards and luck < 0.8:  # a yes, or the end of a list
        return Picked(onwards[0].id)
    if question.takes is Takes.NUMBER and luck < 0.75:
        return Typed(str(dice.randrange(4)))
    if question.takes is Takes.TEXT and not choices:
        return Typed(f"Card {dice.randrange(9)}")
    return Picked(dice.choice(choices).id) if choices else None


class Ledger:
    """What the file must hold, worked out from what each person was told."""

    def __init__(self, game):
        self.moves = [(line, "") for line in game.lines]
        """Each line, and who entered it."""
        self.earlier = [self.moves[:count] for count in range(len(self.moves))]
        """What each undo in turn goes back to, the latest last."""
        self.booked = 0
        self.made_on = {}
        """For each device, the very moves that were entered on it."""
        self.own = []

    def check(self, device, page, before, after):
        """`before` and `after` are the games on the disk."""
        player, self.own = device.player or "", self.made_on.setdefault(device, [])
        if after.lines == before.lines:
            return
        if len(after.redos) > len(before.redos):
            assert page.message[0].label.tone == "warning", "An undo went untold."
            had_reopened_the_game = after.redos[-1].removed and after.redos[-1].added
            if player and not had_reopened_the_game:
                assert self.earlier[-1] == self._without_latest_of(player)
            self.moves = self.earlier.pop()
        elif len(after.lines) < len(before.lines):
            assert as_text(page.message).startswith("✓")
            left = self._without_latest_of(player)
            gone = next(move for move in self.moves if not any(move is each for each in left))
            self.own[:] = [move for move in self.own if move is not gone]  # even if the table brings it back
            self._change_to(left)
        elif after.lines[: len(before.lines)] != before.lines:
            assert before.result and page.message
            assert self.moves[-1][0] == "next"
            self._change_to([*self.moves[:-1], *((line, player) for line in after.lines[len(self.moves) - 1 :])])
        else:
            self._book(player, after.replay.receipts[len(self.moves) :], page)
        authors = after.entered_by or [""] * len(after.lines)
        assert list(zip(after.lines, authors, strict=True)) == self.moves

    def _change_to(self, moves):
        self.earlier.append(self.moves)
        self.moves = moves

    def _without_latest_of(self, player):
        """Without the latest move that was entered on the device or, with none, that is its player's."""
        here = [at for own in self.own for at, move in enumerate(self.moves) if move is own]
        authors = [by or line.lstrip("! ").partition(":")[0] for line, by in self.moves]
        at = here[-1] if here else max(at for at, author in enumerate(authors) if author == player)
        return self.moves[:at] + self.moves[at + 1 :]

    def _book(self, player, receipts, page):
        shown = [item for item in page.message if isinstance(item, LabelledReceipt)]
        if player and shown and shown[-1].label.tone == "quiet":  # what others' moves have left this player to do
            assert [each.player for each in shown.pop().summary.pieces] == [player]
        confirmed = [item.summary.headlines for item in shown]
        is_win_check = hasattr(page.board, "check")  # it shows a new figure in its cell, and may ask about any band
        shows_pieces, is_paper = getattr(page.board, "tray", None), getattr(page.board, "is_paper", False)
        assert is_win_check or shows_pieces or confirmed == [tuple(receipt.headline for receipt in receipts)]
        for receipt in receipts:
            assert not receipt.flags
            assert not player or is_win_check or is_paper or receipt.move.player in (player, None)
            self.own.append((receipt.line, player))
            self._change_to([*self.moves, self.own[-1]])
        self.booked += 1


def play(home, dice, file, devices):
    players = file.game.setup.players
    seats = [None, *dice.sample([None, *players, players[0]], devices - 1)]
    session = Session(home)
    people = [Person(session, GameFile(file.path, home), seat) for seat in seats]
    ledger, on_the_way, sent = Ledger(file.game), [], []
    for _ in range(TAPS):
        with_a_question = [each for each in people if not each.question.waits_for]
        person = dice.choice(with_a_question if dice.random() < 0.7 else people)
        if reply := random_reply(person.page, dice):
            on_the_way.append(Tap(person, person.question.id, reply))
        while on_the_way and dice.random() < 0.6:
            tap = on_the_way.pop(dice.randrange(len(on_the_way)))
            for _ in range(dice.choice([1, 1, 2])):
                deliver(tap, file, ledger, sent)
        if sent and dice.random() < 0.1:
            deliver(dice.choice(sent), file, ledger, sent)
    return ledger


def deliver(tap, disk, ledger, sent):
    """`disk` is a reader of the file that no device knows of."""
    before, revision = disk.game, tap.person.question.id.revision
    replies = [each.reply for each in sent if each.person is tap.person and each.question.serial == tap.question.serial]
    if isinstance(tap.reply, Typed) and replies[:1] == [Picked("undo")]:  # text may wait while a command is run
        replies = [reply for reply in replies if isinstance(reply, Typed)]
    page = tap.person.device.answer(tap.question, tap.reply)
    has_changed = disk.refresh()
    assert not (has_changed and replies), "A question was answered twice."
    if disk.game.lines != before.lines and tap.question.revision != revision:
        new = disk.game.replay.receipts[len(before.lines) :]
        assert tap.reply != Picked("undo"), "An undo was taken on a game that had changed."
        is_cell = isinstance(tap.reply, Typed) and grid_of(page) is not None
        assert is_cell or all(each.move.player and each.move.verb.name != "fader" for each in new)
    ledger.check(tap.person.device, page, before, disk.game)
    sent.append(tap)


JOBS = {
    "fest": ("fest", (), "full", NAMES),
    "tracker": ("fest", (), "faders", NAMES[:4]),
    "scorepad": ("fest", (), "scorepad", NAMES),
    "auditions": ("hair", (), "full", NAMES[:4]),
    "drama": ("hair", HAIR[:20], "full", ()),
    "check": ("hair", (), "check", NAMES[:4]),
}
DEVICES = {"fest": [4], "tracker": [3], "scorepad": [4], "auditions": [5], "drama": [2, 4], "check": [3, 5]}


@pytest.mark.parametrize(("job", "devices"), [(job, count) for job in JOBS for count in DEVICES[job]])
def test_the_file_holds_each_confirmed_change_once_for_the_right_player_and_nothing_else(home, job, devices):
    game, lines, depth, players = JOBS[job]
    ledger = play(home, random.Random(f"{job} {devices}"), saved(home, game, lines, depth, players), devices)
    assert ledger.booked >= 3
