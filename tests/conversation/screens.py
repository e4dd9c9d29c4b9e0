"""Counts the screens that a phone shows with an empty box: for Fest Season's turns, and for Hair Band's new cards."""

from companion.core.notation import parse_move
from tests.conversation.answers import Id
from tests.conversation.describing import describe
from tests.conversation.evenings import Host, staged_lines
from tests.conversation.guided import GuidedPlayer, ScreenlessHands, totals
from tests.conversation.phones import Standalone
from tests.conversation.saved_games import saved
from tests.support import PLAYERS, sample_box


class ScreenCounter(Standalone):
    def __init__(self, home, file):
        super().__init__(home, file)
        self.screens = []
        """Each card or question that has come up, with the form that it belongs to."""

    def reply(self, reply):
        super().reply(reply)
        question, form = self.question, self.device.places[-1].tasks.form
        screen = (form, question.card.title if question.card else question.step)
        if form and self.screens[-1:] != [screen]:
            self.screens.append(screen)


async def screens_of_turns(home):
    """Return each turn's verb, and how many screens it took."""
    phone = ScreenCounter(home, saved(home, "fest", empty_box=True))
    host, turns = Host(ScreenlessHands(phone), "fest"), []
    await host.choose(phone.ids.index("setup_cards"))
    for _, line in staged_lines("fest"):
        move, before = parse_move(line, phone.game.table), len(phone.screens)
        await host.enter(line)
        if move.verb.action and not move.values.get("free"):
            turns.append((move.verb.name, len(phone.screens) - before))
    got, expected = totals("fest", phone.game)
    assert got == expected
    return turns


async def screens_of_new_card(home, group, name):
    """Return the screens and the taps of a Rocker or a Show, from "Not listed…" to its button. The name is typed."""
    lines = [*(f"{each}: band 4 4 4" for each in PLAYERS["hair"]), "Axl: tuck 3"] if group == "shows" else []
    phone = ScreenCounter(home, saved(home, "hair", lines, empty_box=True))
    player = GuidedPlayer(ScreenlessHands(phone), mouse=True)
    if lines:
        await player.answer(Id("show"))
    screens, taps = len(phone.screens), len(player.hands.pressed)
    await player.answer(Id("another"))
    phone.type(name)
    await describe(player, sample_box("hair-cards"), group, name)
    return len(phone.screens[screens:-1]), len(player.hands.pressed) - taps  # the last is the card that it leads to
