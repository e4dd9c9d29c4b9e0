"""Counts each player's taps in each job, in a real browser. Run: python -m benchmarks.taps (needs Chromium)

Every player has a phone, and nothing is typed. The tap on one's name is counted.
"""

import asyncio
import statistics
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks.scorepads import COLUMNS, PAPER, PAPER_TOTALS, WORTH
from companion.conversation.session import Session
from companion.core.notation import parse_move
from companion.store.home import Home
from tests.conversation.answers import Id
from tests.conversation.evenings import Guest, audition_as_guests, pass_questions, play_as_guests, rematch_after
from tests.conversation.guided import GuidedPlayer, remember_categories, totals
from tests.conversation.person import AtDevice
from tests.conversation.saved_games import saved
from tests.support import PLAYERS, sample_moves
from tests.web.browser import MENU, Button, cell, chromium, phones_at, sending, serving

AWESOME, FANS, ALBUM, KICK_ASS = range(4)
"""The rows of a win check."""
BANDS = {"Axl": (31, 250, ALBUM), "Lita": (28, 275, KICK_ASS), "Joan": (27, 200, ALBUM)}


class Player(AtDevice):
    """The guided player's hands on one phone."""

    def __init__(self, handset, device):
        self.handset, self.device, self.user, self.pressed = handset, device, self, []

    @property
    def question(self):
        return self.device.page().question

    async def tap(self, id):
        self.pressed.append(id)
        await self.handset.tap(Button(f"#sheet {sending(pick=id).selector}"))

    async def unfold(self):
        self.pressed.append("unfold")
        await self.handset.tap(Button("#sheet .cardboard summary"))

    async def click(self, number):
        self.pressed.append(number)
        button = Button(f"#sheet {sending(pick=self.question.choices[number].id).selector}")
        await self.handset.page.wait_for_function(
            "prompt => document.getElementById('prompt').textContent === prompt", arg=self.question.prompt
        )
        await self.handset.tap(button)


@asynccontextmanager
async def table(browser, job, game, depth, after_sample=None):
    """With `after_sample`, the game is the rematch of a first evening with that sample."""
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        file = await rematch_after(home, after_sample) if after_sample else saved(home, game, depth=depth)
        session = Session(home)
        remember_categories(home, game)
        session.connected.keep_open(session.games.share(file))
        async with serving(session) as server:
            phones = {name: await browser.scan(server.addresses[0].url, name) for name in PLAYERS[game]}
            yield {name: Player(phone, session.connected.phones_of(name)[0]) for name, phone in phones.items()}
            print(f"{job}: " + ", ".join(f"{name} {phone.taps}" for name, phone in phones.items()))
            await browser.put_phones_away()


async def scorepad(browser):
    """Janis gives each genre's VP. A 0 is passed over."""
    async with table(browser, "scorepad", "fest", "scorepad") as players:
        for name, column in COLUMNS.items():
            phone = players[name].handset
            for row, figure in enumerate(column):
                if name == "Janis" and row < len(WORTH):
                    await phone.dial(WORTH[row])
                await phone.dial(figure or "")
        await phone.tap("winner")
        await phone.has(".topic-revealing")
        assert players[name].game.result.standings[0].total == 67


async def paper_pad(browser):
    """Janis copies all 33 cells, column by column. The others only take their seats."""
    async with table(browser, "paper pad", "fest", "scorepad") as players:
        phone = players["Janis"].handset
        await phone.tap("paper")
        for column in PAPER.values():
            for points in column:
                await phone.dial(points or "")
        await phone.tap("winner")
        await phone.has(".topic-revealing")
        assert {each.name: each.total for each in players["Janis"].game.result.standings} == PAPER_TOTALS


async def pieces(browser):
    """Janis counts three tokens, four projects and three boards, with the box known. The other rows are left out."""
    async with table(browser, "pieces", "fest", "scorepad") as players:
        phone = players["Janis"].handset
        await phone.tap(cell(5, 2), "switch", "vp 10", "vp 7", "vp 14", cell(8, 2))
        await phone.tap("category food", "category food", "category art", "category media", "next")
        await phone.tap("stars 3", "artists 4", "stars 1", "artists 2", "stars 1", "artists 0", "next")
        await phone.has(".topic-cell")
        assert list(players["Janis"].game.table.state.pad.values()) == ["10 7 14", "food food art media", "3:4 1:2 1:0"]


async def tracker(browser):
    async with table(browser, "fader tracker", "fest", "faders") as players:
        janis, turn = players["Janis"], 0
        while janis.game.table.state.phase != "over":
            phone = players[PLAYERS["fest"][turn % 3]].handset
            await phone.has("#cue")
            await phone.tap(("construction", "artist", "project", "artist")[turn % 4])
            turn += 1
        print(f"  over {turn} turns")


async def nudge(browser):
    async with table(browser, "a nudge", "fest", "faders") as players:
        await players["Janis"].handset.tap("artist", "clock", "nudge")
        print("  with one tap for Janis's own turn")
        assert players["Janis"].game.clock.is_nudged


async def missed_tap(browser):
    """Janis has moved the artist fader and not tapped it. Simone matches the faders."""
    async with table(browser, "a missed tap", "fest", "faders") as players:
        simone = players["Simone"]
        await simone.handset.tap("under_way", sending(write=[2, 0, "1"]), sending(write=[4, 0, "2"]), "match")
        assert simone.game.lines == ("set turn Simone", "set faders.artist 1")


async def win_check(browser):
    """One check, of figures that are all entered now."""
    async with table(browser, "win check", "hair", "check") as players:
        for column, (name, (awesome, fans, done)) in enumerate(BANDS.items(), 1):
            phone = players[name].handset
            for row, figure in ((AWESOME, awesome), (FANS, fans)):
                await phone.tap(cell(row, column))
                await phone.dial(figure)
            await phone.tap(sending(write=[done, column, "yes"]))
        await phone.tap("end")
        while asked := [
            each for each in players.values() if each.question.topic == "ending" and not each.question.waits_for
        ]:
            await asked[0].handset.tap("yes" if any(each.id == "yes" for each in asked[0].question.choices) else "0")
        assert players[name].game.result.winners == ("Axl",)


async def pause(browser):
    """Janis has a new game packed away and put back. Everyone ticks their whole share."""
    async with table(browser, "pack away and put back", "fest", "full") as players:
        phones = [player.handset for player in players.values()]
        for opening in ((MENU, "pack_away", "deal"), (Button("#sheet [data-key=put_back]"),)):
            before = phones[0].taps
            await phones[0].tap(*opening)
            opened, shares = phones[0].taps - before, []
            for player in players.values():
                boxes = [each.id for each in player.device.page().commands if each.id.startswith("tick ")]
                await player.handset.tap(*boxes)
                shares.append(len(boxes))
            print(f"  {player.device.place_name}: {opened} taps to deal it out, {shares} to tick, 1 to end it")
            await phones[0].tap("done")


async def settle(browser):
    """One phone, from the home page."""
    clear = ("tick 0 awesome", "tick 0 album", "tick 0 fans")
    level = (*clear, "tick 1 awesome", "tick 1 fans", "tick 1 kickass", "answer", "36", "30")
    for case, taps in (("one band alone", clear), ("two bands level", level)):
        with tempfile.TemporaryDirectory() as folder:
            async with phones_at(browser, Home(Path(folder)), None, None) as (phone,):
                await phone.tap("settle", *taps)
                await phone.sees("Band A would sign", "#prompt")
                print(f"settle it now, {case}: {phone.taps}")
                await browser.put_phones_away()


class OnPhone(GuidedPlayer):
    def __init__(self, players, name):
        super().__init__(players[name], mouse=True)
        self.players = players

    async def start(self, move):
        while True:
            await pass_questions(self.players, self.user)
            before = len(self.hands.pressed)
            if await super().start(move):
                return True
            if len(self.hands.pressed) == before:
                return False

    async def enter_offered(self, objectives):
        """The sample names each objective after its place."""
        for line in objectives:
            move = parse_move(line, self.user.game.table)
            if self.offers(Id(id := f"objective {move['id'].upper()}")):
                await self.hands.tap(id)
                await self.form(move)


async def whole_game(browser, game, unit):
    """The sample game with the box known. A move that is nobody's is entered by the first player.

    An objective is entered by whoever is offered it, as soon as they are.
    """
    async with table(browser, f"whole game of {game}", game, "full") as players:
        first, turns = players[PLAYERS[game][0]], []
        objectives = [line for line in sample_moves(game) if line.startswith("objective ")]
        lines = [line for line in sample_moves(game) if line not in objectives]
        while lines:
            for name in players:
                await OnPhone(players, name).enter_offered(objectives)
            move = parse_move(lines[0], first.game.table)
            player = OnPhone(players, move.player or PLAYERS[game][0])
            before = len(player.user.pressed)
            await player.play_next(lines, player.play)
            if move.verb.action and not move.values.get("free") and move.verb.name not in ("fader", "pass"):
                turns.append(len(player.user.pressed) - before)
        got, expected = totals(game, first.game)
        assert got == expected, f"The game on phones differs from the sample:\n{got}\n{expected}"
        print(f"  median {statistics.median(turns):g} taps for {unit}, without what it owes, over {len(turns)}")


async def auditions(browser):
    """Each band has two Talents. Joan also turns her Record Deal card over."""
    async with table(browser, "auditions with the Rockers known", "hair", "full", "hair-cards") as players:
        taps = await audition_as_guests({name: Guest(player, "hair-cards") for name, player in players.items()})
        print(f"  without taking the seat: {taps}")


async def second_evening(browser):
    """Hair Band's game with described cards, from the auditions to the winner. Nobody enters a roll."""
    async with table(browser, "hair with described cards, second evening", "hair", "full", "hair-cards") as players:
        routine = await play_as_guests({name: Guest(player, "hair-cards") for name, player in players.items()})
        print(f"  at most {max(routine)} taps for a routine die, over {len(routine)}")


async def main():
    async with chromium(paints=False) as browser:
        await scorepad(browser)
        await paper_pad(browser)
        await pieces(browser)
        await tracker(browser)
        await missed_tap(browser)
        await nudge(browser)
        await win_check(browser)
        await pause(browser)
        await settle(browser)
        await whole_game(browser, "fest", "an action")
        await whole_game(browser, "hair", "a placement")
        await auditions(browser)
        await second_evening(browser)


if __name__ == "__main__":
    asyncio.run(main())
