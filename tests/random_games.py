"""Seeded random games on random boxes. Moves are proposed blindly, and only those that the rules accept are kept."""

from collections import deque
from functools import cache
from random import Random

from companion.core.box import Box
from companion.core.errors import Ambiguous, Refused
from companion.core.setup import Setup
from companion.games import GAMES
from companion.store.games import new_game
from tests.support import GENRES

NAMES = {"fest": ("Janis", "Simone", "Tarja", "Stevie", "Joan"), "hair": ("Axl", "Lita", "Joan", "Ozzy")}
FADERS = ("construction", "artist", "project")
TRACKS = ("amenities", "attendance", "ticket")
CATEGORIES = ("food", "green", "art", "safety", "media")
CONSTRUCTIONS = ("wc", "water", "consumable", "photo", "service")
FEST_BENEFITS = (
    *TRACKS,
    *("money:2", "money:7", "hype:1", "hype:3", "sponsor:2", "draw", "build", "book", "book:any-slot"),
    *("book:no-needs", "amenities/attendance", "hype:1/hype:2", "ticket+money:3", "attendance:2"),
)
TYPES = ("anthem", "ballad", "scorcher")
RATINGS = ("rock", "hotness", "songwriting")
TOKENS = ("volume:2", "volume:3", "awesome:1", "awesome:2", "fans:25", "fans:50", "flyers:1", "groupie", *RATINGS)
LOCATIONS = ("gear", "practice", "print", "party", "song", "1", "2", "3")


def random_game(game, seed, players=None):
    """A whole game of `fest` or `hair`, played to its result. Without `players`, seeds cycle through the counts."""
    if players is None:
        return steps_of(game, seed)[-1]
    return deque(random_steps(game, seed, players), maxlen=1)[0]


@cache
def steps_of(game, seed):
    """`random_steps`, played once for all the tests that read them."""
    return list(random_steps(game, seed))


def random_steps(game, seed, players=None):
    """The same game as it starts, and after each entry."""
    dice = Random(f"{game} {seed}")
    players = players or 2 + seed % (len(NAMES[game]) - 1)
    genres = GENRES[: {2: 4, 3: 5, 4: 7, 5: 8}[players]] if game == "fest" else ()
    box = Box(GAMES[game].schema(), {"invented": True, **(_fest_box if game == "fest" else _hair_box)(dice, players)})
    house = {"clash": dice.choice(("genre", "any"))} if game == "fest" else None
    now = new_game(game, Setup(NAMES[game][:players], "full", genres), box, house)
    yield now
    opening, propose, closing = _PLAYS[game]
    for line in opening(dice, now):
        yield (now := now.enter([line]))
    for _ in range(5000):
        if now.table.state.phase == "over":
            break
        if following := _entered(dice, now, propose(dice, now.table)):
            yield (now := following)
    else:
        raise AssertionError(f"The {game} game of seed {seed} is stuck after: {now.lines[-5:]}")
    for line in closing(dice, now):
        yield (now := now.enter([line]))


def _entered(dice, game, line):
    try:
        return game.enter([line])
    except Ambiguous as question:
        return _entered(dice, game, dice.choice(question.choices)[1])
    except Refused:
        return None


def _maybe(dice, chance, text):
    return f" {text}" if dice.random() < chance else ""


def _rising(dice, first, count, steps):
    values = [first]
    while len(values) < count:
        values.append(values[-1] + dice.choice(steps))
    return values


def _fest_box(dice, players):
    def benefits(count, chance):
        return [dice.choice(FEST_BENEFITS) if dice.random() < chance else "-" for _ in range(count)]

    tracks = {}
    for track, unlock in zip(TRACKS, ("slots", "mud", "-"), strict=True):
        steps = dice.randint(4, 10)
        tracks[track] = {
            "values": _rising(dice, dice.randint(0, 2), steps, (0, 1, 1, 2)),
            "vp": _rising(dice, dice.randint(-3, 0), steps, (1, 2, 4)),
            "benefits": ["-", unlock, *benefits(steps - 2, 0.5)],
        }
    knob = _rising(dice, 1, dice.randint(3, 9), (0, 1))
    return {
        "master": dice.randint(2, 6),
        "faders": {str(players): {fader: benefits(dice.randint(2, 7), 0.4) for fader in FADERS}},
        "hype": benefits(dice.randint(5, 15), 1),
        "knob": knob,
        "genre_vp": _rising(dice, 1, knob[-1], (1, 2)),
        "project_sets": _rising(dice, 1, len(CATEGORIES), (2, 3, 4)),
        "tracks": tracks,
        "lineups": {
            str(stars): {"hype": _rising(dice, 1, 4, (0, 1)), "vp": _rising(dice, -stars, 5, (1, 2, 3))}
            for stars in (1, 2, 3)
        },
        "setup": {
            str(seat + 1): {"money": dice.randint(12, 35), "stage": dice.randint(1, 3), "projects": dice.randint(0, 3)}
            for seat in range(players)
        },
    }


def _fest_opening(dice, game):
    for name, kind in (("a1", "speed"), ("a2", "end"), ("b1", "speed"), ("b2", "end")):
        places = sorted(dice.sample(range(1, 12), dice.randint(2, 4)), reverse=True)
        yield f"objective {name} {kind} {','.join(map(str, places))}"


def _fest_closing(dice, game):
    return [f"{name}: count {card} {dice.randint(0, 3)}" for card in ("a2", "b2") for name in game.setup.players]


def _fest_move(dice, table):
    state = table.state
    name, player = table.name(state.turn), state.players[state.turn]
    gives = "gives=" + ",".join(dice.choices(FEST_BENEFITS, k=dice.randint(1, 2)))
    needs = _maybe(dice, 0.15, f"needs={dice.choice((*CONSTRUCTIONS, 'attendance:3'))}")
    build = f"build {dice.choice(CONSTRUCTIONS)} vp={dice.randint(0, 3)} sponsor={dice.randint(0, 2)}"
    build += _maybe(dice, 0.4, "amenity") + _maybe(dice, 0.2, gives)
    book = f"book {dice.choice(table.setup.genres)} hype={dice.randint(0, 3)} stars={dice.choice(player.boards).stars}"
    book += f" slot={dice.randint(1, 4)}{needs}"
    if state.owed and (state.acted or dice.random() < 0.5):
        owed = dice.choice(state.owed)
        if owed.options:
            return f"take {table.rules.benefits.write((dice.choice(owed.options),))}"
        if dice.random() < 0.15:
            return f"skip {owed.kind}"
        return f"{build} free" if owed.kind == "build" else f"{book} free"
    if state.may_discard and dice.random() < 0.5:
        return f"{table.name(dice.choice(state.may_discard))}: discard {dice.randint(0, 2)}"
    source = dice.choice(("hand", f"fee={dice.randint(-2, 2)}", "fee=0"))
    return dice.choice(
        [
            *[f"{build} cost={dice.randint(2, 12)}"] * 3,
            *[f"{book} cost={dice.randint(1, 6)}"] * 6,
            *[f"project {dice.choice(CATEGORIES)} cost={dice.randint(3, 14)} {gives} {source}{needs}"] * 4,
            f"stage {dice.randint(1, 3)}" + _maybe(dice, 0.2, gives),
            "collect",
            f"sell {dice.randint(0, 3)} fee={dice.randint(-2, 2)}",
            f"fader {dice.choice(FADERS)}",
            f"{name}: claim {dice.choice(('a1', 'b1'))}",
        ]
    )


def _hair_box(dice, players):
    shows = {}
    for level in (1, 2, 3):
        for name in ("club", "hall"):
            rocked = dice.randint(4, 7) + level
            shows[f"{name}-{level}"] = {
                "level": level,
                "tests": dice.choice(RATINGS[:2]),
                "play": f"fans:{25 * dice.randint(1, 2 * level)}/songs:{level}/volume:{dice.randint(1, 4)}",
                "rocked": rocked,
                "kicked": rocked + dice.randint(1, 4),
                "rewards": ["awesome:1", dice.choice(("awesome:3", "awesome:2/fans:25")), "awesome:4+fans:50"],
                "setlist": f"{dice.choice((*TYPES, 'hit', 'rockin'))}={dice.choice(('awesome:1', 'fans:25'))}",
            }
    return {
        "spaces": {str(players): {place: dice.randint(players - 1, 4) for place in LOCATIONS[1:5]}},
        "shows": shows,
        "gear": {
            "pyro": {"at": "show", "gives": f"bonus:{dice.randint(1, 4)}", "once": True},
            "van": {"at": dice.choice(LOCATIONS[:5]), "gives": dice.choice(TOKENS[:6])},
        },
    }


def _rocker(dice):
    asset = _maybe(dice, 0.15, dice.choice(("+fans:25", "+volume:2"))).strip()
    return "/".join(str(dice.randint(0, 3)) for _ in RATINGS) + asset


def _hair_opening(dice, game):
    for name in game.setup.players:
        counts = dice.sample((2, 2, 1), 3)
        yield f"{name}: album " + " ".join(f"{kind}={count}" for kind, count in zip(TYPES, counts, strict=True))
        if dice.random() < 0.3:
            yield f"{name}: deal awesome={dice.randint(26, 34)} fans={25 * dice.randint(8, 12)}"
        yield f"{name}: band " + " ".join(f"{each}={_rocker(dice)}" for each in ("singer", "guitar", "bass", "drums"))


def _hair_settle(dice, table, owed):
    band = table.state.bands[owed.seat]
    if owed.options:
        return f"take {table.rules.benefits.write((dice.choice(owed.options),))}"
    if owed.kind == "boosts":
        return "boost " + ",".join(dice.choices(TOKENS, k=owed.count))
    if owed.kind == "drop":
        return f"drop {dice.choice(band.gear)}"
    if dice.random() < 0.1:
        return f"skip {owed.kind}"
    return f"post {dice.choice(list(table.state.flyers))}" if owed.kind == "flyers" else _raise(dice)


def _raise(dice):
    shares = dice.choices(RATINGS, k=4)
    return "raise " + " ".join(f"{rating}={shares.count(rating)}" for rating in RATINGS)


def _hair_move(dice, table):
    state = table.state
    if state.owed:
        owed = dice.choice(state.owed)
        return f"{table.name(owed.seat)}: {_hair_settle(dice, table, owed)}"
    if state.phase != "dice":
        struck = [band.name for band in state.bands if band.resolved < band.drama and state.phase == "drama"]
        if not struck or dice.random() < 0.4:
            return "next"
        loss = dice.choice(("volume:3", "awesome:2", "fans:50", "song", "gear", "rock:2"))
        effect = dice.choice((f"lose {loss}", f"replace bass {_rocker(dice)}"))
        return f"{dice.choice(struck)}: " + dice.choice(("emergency", "drama dodged", f"drama suffered; {effect}"))
    band = state.bands[state.turn]
    if not state.dice and not state.tucked and dice.random() < 0.7:
        return f"tuck {dice.choice(LOCATIONS)}"
    if band.rolled is None and not band.placed and dice.random() < 0.3:
        return f"{band.name}: roll " + " ".join(str(dice.randint(1, 6)) for _ in range(4))
    if len(band.placed) == 3 and dice.random() < 0.3:
        return "pass"
    if dice.random() < 0.06:
        return f"{band.name}: " + dice.choice(("cash", "manager 1", _raise(dice)))
    die, spend = dice.choice(band.rolled or range(1, 7)), _maybe(dice, 0.3, f"spend={dice.choice((2, 4))}")
    level = str(min(3, len(band.stickers) + 1) if dice.random() < 0.8 else 1)
    card = state.shows.get(level) or f"{dice.choice(('club', 'hall'))}-{level}"
    location, line = dice.choice(
        [
            ("gear", f"gear {die} {dice.choice(table.box.names('gear'))}"),
            ("practice", f"practice {die}"),
            ("print", f"print {die}"),
            ("party", f"party {die}"),
            *[("song", f"song {die}{spend}" + _maybe(dice, 0.7, f"type={dice.choice(TYPES)}"))] * 2,
            *[(level, f"show {card} {die}{spend}" + _maybe(dice, 0.3, "pay"))] * 4,
        ]
    )
    if state.boosts[location]:
        line += _maybe(dice, 0.6, "found=" + ",".join(dice.choices(TOKENS, k=state.boosts[location])))
    if band.gear:
        line += _maybe(dice, 0.1, f"use={dice.choice(band.gear)}")
    may_use_groupie = band.groupies > 0 and location in state.dice
    return line + _maybe(dice, 0.2 if may_use_groupie else 0, "groupie")


_PLAYS = {
    "fest": (_fest_opening, _fest_move, _fest_closing),
    "hair": (_hair_opening, _hair_move, lambda dice, game: ()),
}
