"""The app's screens in telling states, for the snapshots and for the manual's pictures."""

from contextlib import asynccontextmanager
from typing import NamedTuple

from companion.conversation.phone import WATCH, WHOLE_TABLE, Phone, Seat
from companion.conversation.session import Address
from companion.store.demo import demo_game
from tests.app.driver import using
from tests.conversation.saved_games import CARDS, FEST, HAIR, saved

CROWD = ("Maximiliana Featherstonehaugh-Cholmondly", "初音ミク", "[/] :smile: [b]", 'Zoë "Z" O;Neil', "50 Cent")
HYPE_ROW = 9
"""The row of the hype track in Fest Season's box for two players."""


class Scene(NamedTuple):
    game: str | None
    lines: list[str] = []
    keys: list[str] = []
    depth: str = "full"
    players: tuple[str, ...] = ()
    empty_box: bool = False
    seats: tuple[Seat, ...] = ()
    """Of the phones that have joined."""
    is_demo: bool = False
    """It is the game's demo, and `lines` follow the demo's own."""
    taken_back: int = 0
    """How many of the demo's own moves are left out, from its end."""


class FakeServer(NamedTuple):
    """Gives fixed addresses of the longest kind, and listens at none of them."""

    addresses: tuple[Address, ...] = (
        Address("http://192.168.100.100:48711/Zm9yLXRoZS1waWN0dXJlcw", "wlan0"),
        Address("http://172.17.0.1:48711/Zm9yLXRoZS1waWN0dXJlcw", "docker0"),
    )
    warnings: tuple[str, ...] = ()

    def close(self):
        pass


def file_of(what, home):
    if not what.is_demo:
        return saved(home, what.game, what.lines, what.depth, what.players, what.empty_box)
    file = demo_game(what.game, home.root)
    if what.taken_back:
        file.change(lambda game: game.rewind(len(game.lines) - what.taken_back))
    if what.lines:
        file.change(lambda game: game.enter(what.lines))
    return file


@asynccontextmanager
async def scene(what, home, size):
    file = what.game and file_of(what, home)
    async with using(home, file, size=size) as user:
        user.device.session.make_server = FakeServer
        for seat in what.seats:
            Phone(user.device.session, seat)
        await user.wait()
        if what.keys:
            await user.paint()  # whatever is not drawn again after the keys then shows
        for key in what.keys:
            await user.press(key)
        yield user


_CLOSE = [
    "Axl: set awesome 24; set fans 200; set album yes",
    "Lita: set awesome 31; set fans 250",
    "Joan: set awesome 9; set fans 50",
]
_PAD = [
    "worth metal 3; worth punk 5; worth alternative 2; worth rock 3; worth hip-hop 1",
    "Janis: score lineup.metal 3x; score lineup.punk 2x; score lineup.rock 1x; score tracks 10; score objectives 8+5",
    "Simone: score lineup.metal 1x; score lineup.punk 2x; score lineup.alternative @3 3 1; score tracks 7",
    "Tarja: score lineup.punk 1x; score lineup.rock 4x; score tracks 14; Simone: score objectives 8",
    "Janis: score money 23; Simone: score money 20; Tarja: score money 49",
]
_FOUR_AT_THE_END = [
    'objective "Most attendance" end 9,5,2; objective "Most constructions" end 7,4,2',
    'Ann: count "Most attendance" 6; count "Most constructions" 4; Bob: count "Most attendance" 12',
    "worth metal 3; worth punk 5; worth alternative 2; worth rock 3",
    "Ann: score lineup.metal @2 2 2; score lineup.punk 2x; score tracks 10 7 14; score objectives 8+5; score money 23",
    "Ann: score projects food food art; score stages 3:4 1:1 1:1; score venue 4",
    "Bob: score lineup.punk @1 3 4; score lineup.rock 1x; score tracks 7; score venue 9; score money 49",
    "Cy: score lineup.alternative @3 3 1; score tracks 14; score venue 2; score stages 7+1-2; score money 8",
    "Di: score lineup.rock 12vp; score tracks 4; score objectives 10; score projects 6; score money 15",
]
_QUARTET = ("Ann", "Bob", "Cy", "Di")
_CHECK = [
    "Axl: set awesome 31; set fans 250; set album yes; set groupies 2",
    "Lita: set awesome 32; set fans 275; set kickass yes",
    "Joan: set awesome 27; set fans 300; set album yes",
]
_AMPS = [
    "Axl: set awesome 12; set fans 100; set volume 5; set ratings.rock 4; set ratings.songwriting 3",
    "Lita: set awesome 17; set fans 75; set volume 8; set ratings.hotness 3",
]
_FIVE = [
    "objective a1 speed 8,5,3",
    "book punk 4 3 1 2",
    "stage 3",
    "build wc 5 2 1 amenity",
    "project art 6 0 draw",
    "sell 1",
    "stage 2",
]
_FOUR = [
    *(
        f'"{name}": band 7 6 9; album 2 2 1; gain gear:synergy,gear:merch,gear:custom-instruments,fans:100'
        for name in (each.replace('"', '\\"') for each in CROWD[:4])
    ),
    "tuck song; print 6; post 1 1 2 7; practice 3; show bourbon-bar 6",
]
_SEATS = tuple(Seat("player", name) for name in CROWD)
_TRIO = tuple(Seat("player", name) for name in ("Janis", "Simone", "Tarja"))

_RACE = [
    'objective "First to 2 artists" speed 8 5 measure=artists goal=2',
    'objective "First to 2 stages" speed 7 4 measure=stages goal=2',
    'objective "Most attendance" end 9 5 2 measure=attendance',
    "stage 1",
    'Ann: claim "First to 2 stages"',
]
_SETUP_CARDS = ["1", *[*"20", "enter", "1", "1", "enter"] * 3]
_BOOKING = "book punk 4 3 1 2"

SCENES = {
    "home": Scene(None),
    "setup": Scene(None, keys=["3", *"Janis", "enter", *"Simone", "enter"]),
    "fest-demo": Scene("fest", is_demo=True),
    "fest": Scene("fest", keys=[*'project "Night Market" hand'], is_demo=True),
    "fest-late": Scene("fest", FEST[:42], [*"book punk cost=3 hype=2 stars=1 slot=3"]),
    "fest-five": Scene("fest", _FIVE, players=CROWD),
    "fest-refresh": Scene("fest", [*FEST[:4], "set faders.artist 3"], [*"book punk 4 3 1 2", "enter"]),
    "fest-five-refresh": Scene("fest", ["set faders.artist 5"], [*"book punk 4 3 1 2", "enter"], players=CROWD),
    "fest-owed": Scene("fest", FEST[:13]),
    "fest-form": Scene("fest", FEST[:4], [*"32", *"4", "enter", *"32"]),
    "fest-number": Scene("fest", FEST[:4], [*"11", *"40", "enter"]),
    "fest-closing": Scene("fest", FEST[:4], [*"1a", "6", "enter", "2", "enter", "1"]),
    "fest-refused": Scene("fest", FEST[:4], [*"build wc 40", "enter"]),
    "fest-question": Scene("fest", keys=["1"], empty_box=True),
    "fest-end": Scene("fest", FEST, ["1"] * 2),
    "fest-race": Scene("fest", _RACE, players=_QUARTET),
    "fest-plan": Scene("fest", FEST[:10], ["*", "@", "1", *"book punk 6 3 1 3", "enter"]),
    "scores": Scene("fest", FEST, ["ctrl+s"]),
    "scores-five": Scene("fest", _FIVE, ["ctrl+s"], players=CROWD),
    "log": Scene("fest", FEST[:30], ["ctrl+l", "up", "up", "up", "up", "x"]),
    "log-hair": Scene("hair", HAIR[:60], ["ctrl+l", *"33", "enter"]),
    "log-notation": Scene("hair", HAIR[:60], ["ctrl+l", "[", "w"]),
    "match": Scene("fest", _FIVE, ["ctrl+t"], players=CROWD),
    "details": Scene("fest", _FIVE, ["ctrl+p", *"details", "enter"], players=CROWD),
    "people": Scene("fest", _FIVE, ["escape", "e"], players=CROWD),
    "player": Scene("fest", [*FEST, "finish"], ["escape", "escape", *"8sp1"]),
    "box": Scene("fest", keys=["ctrl+b"]),
    "help": Scene("fest", keys=["?"]),
    "rules": Scene("hair", keys=["ctrl+g", *"groupie"]),
    "hair-demo": Scene("hair", is_demo=True),
    "hair": Scene("hair", keys=[*"song 5 type=scorcher"], is_demo=True),
    "hair-glance": Scene("hair", ["Axl: roll 2 4 5 6"], is_demo=True, taken_back=6),
    "hair-late": Scene("hair", HAIR[:201], [*"song 6 type=anthem"]),
    "hair-options": Scene("hair-cards", [*CARDS[:77], "Axl: roll 2 4 5 6", *CARDS[77:79]]),
    "hair-describe": Scene("hair", HAIR[:9], [*"talent Riffs", "enter", *"512", "enter"]),
    "hair-title": Scene("hair-cards", CARDS[:67], ["6"]),
    "hair-four": Scene("hair", _FOUR, players=CROWD[:4]),
    "hair-drama": Scene("hair", HAIR[:24]),
    "hair-card": Scene(
        "hair", HAIR[:9], [*"show roxy 4 pay", "enter", *"125", "enter", "1", "enter", "2", "enter", "1"]
    ),
    "signing": Scene("hair", HAIR, ["1"]),
    "recap": Scene("hair", HAIR, ["2"]),
    "stats": Scene("fest", [*FEST, "finish"], ["escape", "escape", "8", "s"]),
    "tracker": Scene("fest", ["set master 4"], [*"capccpa"], "faders"),
    "tracker-five": Scene("fest", ["set master 4"], [*"caccc"], "faders", CROWD),
    "match_faders": Scene("fest", keys=["w", "2", "up"], depth="faders"),
    "forecast": Scene("fest", FEST[:10], ["ctrl+f"]),
    "tracker-lengths": Scene("fest", keys=["5", "enter", "4", "enter", "4", "enter"], depth="faders", empty_box=True),
    "scorepad": Scene("fest", _PAD, depth="scorepad", empty_box=True),
    "scorepad-five": Scene(
        "fest", keys=[*"3", "enter", *"2", "enter"], depth="scorepad", players=CROWD, empty_box=True
    ),
    "scorepad-four": Scene("fest", _FOUR_AT_THE_END, ["left"], "scorepad", _QUARTET),
    "scorepad-totals": Scene("fest", _PAD, ["*"], "scorepad", empty_box=True),
    "scores-final": Scene("fest", _FOUR_AT_THE_END, ["ctrl+s", "y", "x"], "scorepad", _QUARTET),
    "check": Scene("hair", _CHECK, depth="check", empty_box=True),
    "check-groupies": Scene("hair", _CHECK, ["ctrl+s"], depth="check", empty_box=True),
    "check-song": Scene("hair", _AMPS, [*"w14y"], depth="check", empty_box=True),
    "check-phases": Scene("hair", _AMPS, [*"p4"], depth="check", empty_box=True),
    "sums": Scene(None, keys=["0"]),
    "sums-show": Scene(None, keys=[*"072642y1", "enter"]),
    "settle": Scene(None, keys=[*"w123568", "enter", *"31", "enter", *"25", "enter"]),
    "check-close": Scene("hair", _CLOSE, depth="check"),
    "check-ahead": Scene("hair", _CLOSE, ["="], depth="check"),
    "check-four": Scene("hair", depth="check", players=CROWD[:4], empty_box=True),
    "phones": Scene(None, keys=["p"]),
    "phones-two": Scene("fest", keys=["ctrl+n"], seats=_TRIO[:2]),
    "phones-five": Scene("fest", keys=["ctrl+n"], players=CROWD, seats=(*_SEATS, WHOLE_TABLE, WATCH)),
    "table_setup": Scene("fest", keys=["&", "enter", "enter", "enter"], empty_box=True),
    "piece": Scene("fest", keys=["ctrl+b", *["down"] * 4, "enter", "down", "down"]),
    "printed": Scene("fest", keys=[*_SETUP_CARDS, *_BOOKING, "enter", "4", "enter", "-"], empty_box=True),
    "put_back": Scene("fest", FEST[:33], ["ctrl+p", *"put", "enter", "enter"]),
    "pack_away": Scene("hair", HAIR[:40], ["ctrl+p", *"pack", "enter", "enter"]),
    "scorepad-hidden": Scene("fest", _PAD[:3], depth="scorepad", empty_box=True, seats=_TRIO),
}
