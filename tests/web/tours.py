"""Walks through every kind of page that a phone can show, with no browser, and draws each on the way."""

from operator import methodcaller
from typing import NamedTuple

from companion.conversation.page import Back, Picked, Pointed, Searching, Typed, Written
from companion.conversation.phone import WATCH, WHOLE_TABLE, Phone, Seat, StandalonePhone
from companion.conversation.play import timing
from companion.conversation.session import Session
from companion.conversation.shared_game import Author
from companion.core.blocks import walk
from companion.core.clock import Clock
from companion.games import GAMES
from companion.playlog.stats import TABS
from companion.store import boxes
from companion.web.drawing import Drawing, draw
from tests.app.scenes import CROWD, SCENES, Scene, file_of
from tests.conversation.phones import OnPhone
from tests.conversation.saved_games import CARDS, FEST, HAIR, saved
from tests.support import sample_box

LONG = CROWD[0]
ALIKE = ("Christopher Miller", "Christopher Mills", LONG, "Christopher Milton", "Anna-Katharina")
STANDALONE = "a phone with no laptop"
_NO_VOLUME = Scene("hair-cards", [*CARDS[:17], "Axl: set volume 0", "Axl: set fans 0", "set boosts.1 2"])
FOURTH_DIE = Scene("hair-cards", [*CARDS[:16], "Lita: roll 3 5 3 6", *CARDS[16:37]])
BACK = Back()
TICKS = ("tick 0 album", "tick 0 fans", "tick 1 awesome", "tick 1 fans", "tick 1 kickass")


class Show(NamedTuple):
    """A step that sends no reply, and only changes what the page shows."""

    tab: str = "mine"
    opens: str = ""
    """The word "pad" or "details", or the id of a dialog, of the site's notices or of one of its pages that need no Python."""


MENU, PAD, BOARD, OTHERS = Show(opens="menu"), Show(opens="pad"), Show("board"), Show("others")


class Tour(NamedTuple):
    scene: Scene
    seat: Seat | str | None
    steps: tuple = ()
    """Each is a choice's id, a reply, a function that makes one for the phone, or a `Show`."""
    has_history: bool = False


class Visit(NamedTuple):
    name: str
    drawing: Drawing
    show: Show
    kinds: frozenset
    """The page's place, its kinds of block, and the kind of answer that its question takes."""


def tour(scene, seat, *steps, has_history=False):
    return Tour(SCENES[scene] if isinstance(scene, str) else scene, seat, steps, has_history)


def _first_choice(phone):
    return Picked(phone.page().question.choices[0].id)


def _fail_to_store(phone):
    phone.session.storage_problem = (
        "The browser's storage is full. Make room on this device, or save the game as a file."
    )
    return Picked("collect")


def _friends_box(phone):
    """Send a box that disagrees with the phone's own."""
    home = phone.session.home
    friends = home.root.parent / f"{home.root.name}-box.toml"
    own = boxes.change_box(home, "fest", lambda box: box.with_rows({("master",): 7}))
    friends.write_bytes(boxes.dumps(own.with_rows({("master",): 5})))
    return Typed(str(friends))


def _piece(row):
    return Pointed(row), "answer", Pointed(2), BACK


def _first_booking(phone):
    """Book an artist with only the setup cards in the box."""
    cards = {path: value for path, value in sample_box("fest").rows.items() if path[0] == "setup"}
    phone.game.file.answer_by(lambda game: game.with_known_rows(cards), cards)
    phone.changed()
    return Typed("book punk 4 3 1 2")


_AUDITION = (
    *("Velvet Vane", "another", Typed("Gina Gain"), "3", "1", "0", "talent", "enter", "Redd Barron", "another"),
    *("field rock 1", "field hotness 1", "field songwriting 0", "field corners gear", "card enter", "enter", "merch"),
    *("another", BACK, "Riffs", "later", "another", "field second", BACK, BACK, "Sly Sal", "deal", BACK, "another"),
)
_NEW_RESULT = ("result", "fest", Typed(LONG), Typed("Bo"), "totals", Typed("57"), Typed("57"), "shared")
TOURS = {
    "starting": tour("home", None, "new fest full", Typed(LONG), Typed("Bo"), BACK),
    "sums": tour("home", None, "sums", "hair show", "spacewood", "field spend", "0", "6", "4", "2", "yes", "1"),
    "receipts": tour("fest-demo", "Tarja", Typed("book punk 2 1 1 2"), "undo", "redo"),
    "own move": tour(Scene("fest", ["project green 11 gives=build"]), "Janis", Typed("build wc 0 2 1 amenity free")),
    "long receipt": tour(Scene("fest", ["set faders.artist 3"]), "Janis", Typed("book punk 2 3 1 2")),
    "next turn": tour(Scene("fest", ["stage 1", "stage 2", "stage 3"]), "Janis"),
    "earlier money": tour(Scene("fest", ["collect", "Janis: gain money:1"]), "Simone"),
    "earlier money, waiting": tour(Scene("fest", ["stage 1", "Janis: gain money:1"]), "Tarja"),
    "rule-once": tour("hair-options", WHOLE_TABLE, Typed("practice 6"), "undo"),
    "fest": tour("fest-five", None, "player 0", BOARD, OTHERS, MENU, "for 1", "book", "field genre punk", "field cost"),
    "fest-demo": tour(
        "fest-demo", "Tarja", BOARD, "project", "field tile Night Market", "field fee hand", "card enter"
    ),
    "artist card": tour(
        "fest-form", "Janis", "book", "field slot 1 4", "field hype 2", "field genre rock", "field cost 4"
    ),
    "construction card": tour(
        "fest-form",
        "Janis",
        "build",
        "field category wc amenity",
        "field cost 5",
        "reminder gives",
        "field gives money",
    ),
    "project card": tour(
        "fest-form",
        "Janis",
        "project",
        "project",
        "field fee 0",
        Typed("Food"),
        "field gives attendance",
        "field gives hype",
    ),
    "sale card": tour("fest-form", "Janis", "sell", "sell", "field count 1", "field fee -2"),
    "objective card": tour(
        Scene("fest"), "Simone", "objective A2", "field type speed", "field measure artists", "field vp 8"
    ),
    "objective at set-up": tour(Scene("fest"), "Janis", "table_setup", "fill objective B1"),
    "refused": tour("fest-refused", "Janis", "build"),
    "mending": tour("fest-five", LONG, "log", "table", "table", "change"),
    "match": tour("fest-five", LONG, "match", Pointed(0, 1, True)),
    "rules": tour("hair-demo", "Axl", "rules", Searching("groupie"), Searching("tie"), Searching("teach me")),
    "fest-lesson": tour("home", None, "learn", "lesson fest", *["forward"] * 8),
    "hair-lesson": tour("hair-demo", "Axl", "lesson", *["forward"] * 8),
    "details": tour("scorepad-five", LONG, "details", "colour", "teal", Pointed(5), Pointed(7)),
    "printed": tour(
        "fest-question", "Janis", _first_booking, *map(Typed, ["4", "-", "1", "1", "12"]), "field parts.hype.3 ticket"
    ),
    "setup-card": tour("fest-question", "Simone", "setup_cards", "21", "field setup.2.projects"),
    "whole-pieces": tour("fest-demo", "Janis", "box", *(step for row in (0, 2, 4, 7, 9, 11) for step in _piece(row))),
    "blank-piece": tour("fest-question", "Janis", "box", Pointed(4), "answer", "7", Typed("0 1 2")),
    "dice-spaces": tour("hair-demo", "Axl", "box", "answer", Pointed(1)),
    "rows": tour("fest-demo", "Janis", "box"),
    "plan": tour("fest-late", "Janis", "plan", "collect", "keep"),
    "hair": tour("hair-four", LONG, BOARD, OTHERS, "for 3", "song", "6", "scores"),
    "hair-demo": tour("hair-demo", "Axl", BOARD, "song", "5", "scorcher", "card enter"),
    "glance": tour("hair-options", "Axl", "song", "use Kat Diamond 1"),
    "new-round": tour(Scene("hair-cards", CARDS[:46]), "Lita", "tuck practice", "show", "velvet-hall", "4", "flyers:1"),
    "six-dice": tour(Scene("hair-cards", CARDS[:50]), "Lita", OTHERS),
    "band-totals": tour(Scene("hair"), "Axl", "totals", "6", "4", "4", "field plus drums"),
    "show-by-hand": tour(Scene("hair", HAIR[:9]), "Axl", "show", "1", "field fee 2", "field die 4"),
    "refused-die": tour(_NO_VOLUME, "Axl", "show", "another", Typed("Bourbon Bar"), "card enter"),
    "routine-die": tour(Scene("hair-cards", CARDS[:17]), "Axl", "print", "5", "two 1", "two 2"),
    "over-eleven": tour(Scene("hair-cards", [*CARDS[:17], "Axl: set volume 10"]), "Axl", "practice", "1", "raise"),
    "manager gave": tour(
        Scene("hair", [f"{name}: band 4 4 4" for name in ("Axl", "Lita", "Joan")] + ["Axl: tuck 3"]),
        "Axl",
        "manager",
        "1",
    ),
    "boost-tokens": tour(Scene("hair-cards", CARDS[:31]), "Joan", "another"),
    "fourth-die": tour(FOURTH_DIE, "Lita", "pass"),
    "flyer-rewards": tour(Scene("hair-cards", CARDS[:43]), "Joan", "fans:50"),
    "drama": tour("hair-title", "Lita", "show", "another", Typed("Wig Fire"), "lose-fans", "25", "field outcomes or"),
    "audition": tour(Scene("hair-cards"), "Axl", *_AUDITION),
    "new-show": tour(Scene("hair", HAIR[:9]), "Axl", "show", "another", "field rocked reward awesome:2"),
    "rename": tour("hair-options", "Axl", "box", "find", "gear.hairspray", "answer", BACK, "rename"),
    "tracker": tour("tracker", "Janis", "artist"),
    "tracker-five": tour(SCENES["tracker"]._replace(players=ALIKE), WHOLE_TABLE),
    "match-faders": tour(
        SCENES["tracker"]._replace(players=ALIKE), WHOLE_TABLE, "under_way", Written(0, 0, "5"), "match"
    ),
    "refresh": tour(
        Scene("fest", ["set master 3; set faders.construction 3"], depth="faders"), "Janis", "construction"
    ),
    "forecast": tour("fest-five", None, "player 0", "forecast"),
    "clock": tour("fest-five", None, "player 0", "clock", "pause", "clock", "off", "clock"),
    "lengths": tour("tracker-lengths", "Janis", "first_lengths", *map(Typed, "9654")),
    "scorepad": tour("scorepad", "Janis", Pointed(2, 2, True), Pointed(2, 1, True)),
    "pieces": tour("scorepad-four", "Ann", Pointed(7, 2), _first_choice, Pointed(12, 2), "new category"),
    "boards": tour("scorepad-four", "Ann", Pointed(13, 2), "remove 1", "stars 2"),
    "tokens": tour("scorepad", "Tarja", Pointed(5, 4), "switch", Typed("10"), Typed("12")),
    "paper": tour(
        SCENES["scorepad-five"]._replace(players=ALIKE), WHOLE_TABLE, "paper", Typed("12"), "order", "totals"
    ),
    "tie": tour(Scene("fest", depth="scorepad"), WHOLE_TABLE, "scores", "yes", "name_winner"),
    "scorepad-five": tour(SCENES["scorepad-five"]._replace(players=ALIKE), WHOLE_TABLE, "scores", "yes"),
    "scores": tour("scorepad-four", "Ann", "totals", "scores", "yes", "skip", MENU),
    "check": tour("check", "Axl", Written(0, 1, "+"), "end"),
    "check-four": tour("check-four", LONG, Show(opens="details"), Pointed(1, 1, True)),
    "look ahead": tour("check-close", "Axl", "end"),
    "extras": tour("check-four", LONG, "extras", "phases", "reset", "song", "4", "yes", "3", "5", "rockin", "rewards"),
    "table-setup": tour(
        "home",
        None,
        "new fest full",
        Typed(LONG),
        Typed("Bo"),
        Typed("Cy"),
        "start",
        "player 0",
        "table_setup",
        "who_starts",
        "Bo",
        "which_genres",
        "random",
    ),
    "lay-out": tour("home", STANDALONE, "learn", "table_setup hair", "3", "who_starts", "fill spaces", BACK, "done"),
    "pack-away": tour("hair-four", LONG, MENU, "pack_away", "tick seat0.board", "done"),
    "put-back": tour("fest-five", LONG, "pack_away", "done", "put_back", "tick seat0.money", "all"),
    "settle": tour("home", None, "settle", *TICKS, "answer", "1", "yes", Typed("29"), Typed("30"), "0", "250", "275"),
    "signing": tour("signing", "Axl", "recap"),
    "result": tour("home", STANDALONE, *_NEW_RESULT, "open", "total", LONG, Typed("9"), has_history=True),
    "waiting": tour("home", WATCH),
    "share": tour("signing", "Axl", "share", "page", "link"),
    "guest's log": tour("tracker", "Janis", "history", Pointed(1, 0, True), has_history=True),
    "standalone": tour("home", STANDALONE, "demo hair", MENU, has_history=True),
    "site": tour("home", STANDALONE, *(Show(opens=id) for id in ("notices", "install-steps", "rescue", "other-tab"))),
    "unsaved": tour("home", STANDALONE, "demo fest", _fail_to_store),
    "play log": tour("home", STANDALONE, "history", "filter", BACK, Pointed(1, 0, True), "delete", has_history=True),
    "statistics": tour("home", STANDALONE, "history", "stats", *TABS, "player", _first_choice, has_history=True),
    "people": tour("home", STANDALONE, "people", "merge", has_history=True),
    "unfinished": tour("home", STANDALONE, "unfinished", has_history=True),
    "backup": tour("home", STANDALONE, "backup", "restore", _friends_box, has_history=True),
    "own box": tour("home", STANDALONE, "box", _first_choice, _first_choice, has_history=True),
}


def _visit(name, phone, show):
    page = phone.page()
    kinds = {type(phone.places[-1]), page.question.takes, *(type(block) for block in walk(page.blocks))}
    return Visit(name, draw(phone, page), show, frozenset(kinds))


def _session_at(scene, home):
    session = Session(home)
    if scene.game:
        file = file_of(scene, home)
        if timing.has_clock(file.game):
            file.change(lambda game: game.but(clock=Clock(timing.now(), 65), times=(95,) * len(game.lines)))
        session.connected.keep_open(session.games.share(file))
    return session


def visits_of(name, home):
    """Take the tour, and return its first page and the page after each step."""
    scene, seat, steps, has_history = TOURS[name]
    if has_history:
        saved(home, "fest", [*FEST, "finish"])
        saved(home, "fest", [*_fest_game(ALIKE), "! finish"], players=ALIKE)
        saved(home, "hair", HAIR)
        saved(home, "hair", depth="check", players=ALIKE[:4])
    session = _session_at(scene, home)
    phone = StandalonePhone(session) if seat == STANDALONE else OnPhone(session, seat).device
    visits = [_visit(name, phone, Show())]
    for number, step in enumerate(steps, 1):
        page = phone.page()
        if callable(step):
            step = step(phone)
        if isinstance(step, str):
            on_card = page.question.card.options if page.question.card else ()
            offered = [each.id for each in (*page.question.choices, *page.commands, *page.ways_on, *on_card)]
            assert step in offered, f"{name}, step {number}: {step!r} is not among {offered}"
        if not isinstance(step, Show):
            phone.answer(page.question.id, Picked(step) if isinstance(step, str) else step)
        visits.append(_visit(f"{name} {number}", phone, step if isinstance(step, Show) else Show()))
    return visits


def _each(names, moves):
    return [f'"{name}": {moves}' for name in names]


def _fest_game(names):
    """Fill each player's area, and end on a refresh that pays everyone."""
    objectives = [
        'objective "First to 3 artists" speed 8,5,3 measure=artists goal=3',
        'objective "First to 3 kinds of construction" speed 7,4,2 measure=construction-types goal=3',
        'objective "Most attendance" end 9,5,2 measure=attendance',
        'objective "Most genres" end 7,4,2 measure=genres',
    ]
    turns = ["stage 3", "stage 2", "build wc 5 2 1 amenity", "project art 6 0 draw", "book punk 4 3 1 2"]
    forced = [f'! "{name}": {turn}' for turn in turns for name in names]
    return [
        *objectives,
        *forced,
        f"set master 0; set faders.artist {len(names)}",
        f'! "{names[0]}": book metal 4 3 2 3',
    ]


def _hair_game(names):
    """Give each band a Manager, four Talents, an Album's Songs and as much Gear as it can carry."""
    cards = 'hire "Kat Diamond"; talent "Work & Play"; talent "Stage Dive"; talent Encore; talent Riffs'
    gear = "gain gear:synergy,gear:merch,gear:custom-instruments,fans:100"
    songs = "gain song:hit:anthem,song:rockin:ballad,song:b-side:scorcher,song:hit:ballad,song:rockin:anthem"
    bands = _each(names, f"band 7 6 9; album 2 2 1; {cards}; {gear}; {songs}")
    return [*bands, "tuck song; print 6; post 1 1 2 3; practice 3", "! show bourbon-bar 6"]


def _watched_games():
    """Yield every job of both games for every number of players, as a scene whose last line is yet to be entered."""
    for count in range(2, 6):
        names = ALIKE[:count]
        yield Scene("fest", _fest_game(names), players=names)
        yield Scene("fest", ["set master 4", "fader artist; fader project"], depth="faders", players=names)
        yield Scene("fest", ["set master 3", *["fader construction"] * (count + 1)], depth="faders", players=names)
        yield Scene("fest", _each(names, "score tracks 10; score money 23"), depth="scorepad", players=names)
        yield Scene("fest", [*_fest_game(names), "! finish"], players=names)
    yield Scene("fest", [*_each(ALIKE, "total 57"), f'"{LONG}": wins'], depth="result", players=ALIKE)
    for count in range(2, 5):
        names = ALIKE[:count]
        signed = _each(names, "set awesome 31; set fans 250; set album yes")
        yield Scene("hair-cards", _hair_game(names), players=names)
        yield Scene("hair", signed, depth="check", players=names)
        yield Scene("hair", [*_each(names, "set awesome 19; set fans 175"), "next"], depth="check", players=names)
        yield Scene("hair", [*signed[:1], "next"], depth="check", players=names)
    yield from (SCENES[name] for name in ("home", "fest-question", "fest-end", "tracker-lengths", "scorepad-four"))
    yield from (Scene("fest", FEST[:-6]), Scene("hair", HAIR[:201]), Scene("hair-cards", CARDS[:-6]))


def watched_visits(home):
    """Return what a television shows of each game and each demo."""
    visits = []
    for scene in [*_watched_games(), *(Scene(game, is_demo=True) for game in GAMES)]:
        session = _session_at(scene._replace(lines=scene.lines[:-1]), home)
        television = Phone(session, WATCH)
        television.page()
        if scene.lines:
            television.game.commit(
                methodcaller("enter", scene.lines[-1:]), by=Author(Phone(session, WHOLE_TABLE), None), seen=None
            )
        visits.append(_visit(f"watch {len(visits)} {scene.game} {scene.depth}", television, Show()))
    for scene in (Scene("fest", _fest_game(ALIKE), players=ALIKE), SCENES["hair-four"]):
        session = _session_at(scene, home)
        television, host = Phone(session, WATCH), OnPhone(session, LONG)
        host.do("put_back")
        host.pick("deal")
        visits.append(_visit(f"watch put back {scene.game}", television, Show()))
        host.back()
        host.do("table_setup")
        host.pick("deal")
        visits.append(_visit(f"watch set-up {scene.game}", television, Show()))
    for game in GAMES:
        session = Session(home)
        television, host = Phone(session, WATCH), OnPhone(session)
        host.pick("learn")
        host.do(f"lesson {game}")
        host.pick("television")
        while host.place == "lesson":
            visits.append(_visit(f"watch lesson {game} {len(visits)}", television, Show()))
            host.pick("forward")
    return visits
