"""Counts the screens that a phone shows during each turn of Fest Season's sample game, with an empty box."""

from companion.core.notation import parse_move
from tests.conversation.evenings import Host, staged_lines
from tests.conversation.guided import ScreenlessHands, totals
from tests.conversation.phones import Standalone
from tests.conversation.saved_games import saved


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
