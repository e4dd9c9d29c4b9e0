"""What a band still needs, and who could sign in this round."""

from random import Random

import pytest

from companion.core.errors import Ambiguous, Refused
from companion.hair import planning

TWO_MET = "set kickass yes; set album yes"
LAST_DIE = "set placed 1,1,1"
NO_DICE = "set placed 1,1,1,1"
SCORES_14 = "set stickers 1,2; set picks.rock 12; set volume 4"
"""A 6, ROCK 6 and 2 for the Volume, which kicks ass at Spacewood."""
FOUR_SONGS = "album anthem=4 ballad=1; set songs hit:anthem,hit:anthem,hit:anthem,hit:anthem"
ROWS = {
    "managers.Doc": "at=anytime fee=1 gives=awesome:3",
    "talents.Hype": "at=practice gives=fans:75",
    "talents.Muse": "at=practice gives=song:b-side:ballad",
    "talents.Paste": "at=anytime gives=flyers:2 often=round",
}


@pytest.fixture
def could_sign(bands):
    def for_axl(*lines, **how):
        return planning.dice_to_sign(bands("set groupies 0", *lines, rows=ROWS, **how).game.table, 0) is not None

    return for_axl


def test_what_the_deal_still_takes(bands, snapshot):
    game = bands(
        "Axl: album anthem=2 ballad=1 scorcher=2; set songs hit:anthem,hit:ballad; set fans 250; set awesome 22"
    )
    assert planning.say_needs(game.game.table.state.bands[0]) == snapshot


def test_the_table_is_warned_of_each_band_that_could_sign(bands, snapshot):
    assert planning.say_who_could_sign(bands().game.table) == []
    game = bands(f"Axl: {TWO_MET}; set awesome 28", f"Joan: {TWO_MET}; set fans 250")
    assert [planning.dice_to_sign(game.game.table, seat) for seat in range(3)] == [1, None, 0]
    assert planning.say_who_could_sign(game.game.table) == snapshot


def test_a_fourth_die_is_reckoned_with_only_once_three_are_placed(bands):
    game = bands("Axl: set awesome 30; set fans 250; album anthem=5; set songs hit:anthem")
    assert (planning.dice_to_sign(game.game.table, 0), planning.say_who_could_sign(game.game.table)) == (4, [])
    game.play("Axl: set songs hit:anthem,hit:anthem,hit:anthem,hit:anthem; set placed 1,1,1")
    assert (planning.dice_to_sign(game.game.table, 0), len(planning.say_who_could_sign(game.game.table))) == (1, 1)


def test_a_known_roll_bounds_the_score(could_sign):
    position = f"Axl: set awesome 30; set fans 250; set stickers 1,2; set picks.rock 12; set volume 4; {LAST_DIE}"
    assert [could_sign(f"Axl: roll 1 1 1 {die}", position) for die in (5, 6)] == [False, True]


@pytest.mark.parametrize(
    ("position", "figure", "least"),
    [
        (NO_DICE, "awesome", 30),
        (f"{NO_DICE}; set groupies 2", "awesome", 30 - 2),
        (f"{NO_DICE}; set flyers.1 Axl; set flyers.2 Axl,Lita", "awesome", 30 - 2),
        (f"{NO_DICE}; set flyers.1 Axl; set flyers.2 Axl", "fans", 250 - 50),
        (f"{NO_DICE}; gain flyers:3", "awesome", 30 - 3 * 2),
        (f"{NO_DICE}; gain awesome:5/fans:25", "awesome", 30 - 5),
        (f"{NO_DICE}; hire Doc", "awesome", 30 - 3),
        (f"{NO_DICE}; hire Doc; set manager_used yes", "awesome", 30),
        (f"{NO_DICE}; set picks.rock 8; set picks.hotness 6; set volume 11", "awesome", 30 - 2),
        (LAST_DIE, "awesome", 30 - 3 * 2),  # Flyers
        (f"{LAST_DIE}; {SCORES_14}; set songs hit:ballad,hit:ballad", "awesome", 30 - 1 - 5 - 2),  # Spacewood
        (f"{LAST_DIE}; talent Hype; set flyers.1 Axl", "fans", 250 - 75 - 25),
        ("set phase drama; set flyers.1 Axl; next", "awesome", 30 - 2),
        ("set phase drama; set flyers.1 Axl; next; take fans", "awesome", 30),
    ],
)
def test_the_least_with_which_a_band_with_two_requirements_could_sign(could_sign, position, figure, least):
    short = least - (25 if figure == "fans" else 1)
    assert [could_sign(TWO_MET, position, f"Axl: set {figure} {each}") for each in (least, short)] == [True, False]


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        (LAST_DIE, True),
        (NO_DICE, False),
        (f"{LAST_DIE}; lose song", False),
        (f"{LAST_DIE}; lose song; talent Muse; gain song:hit:anthem", True),
        (f"{LAST_DIE}; song 1", True),
        (f"{LAST_DIE}; lose song; {SCORES_14}", True),
        (f"{LAST_DIE}; lose song; {SCORES_14}; set volume 3", False),
        (f"{LAST_DIE}; lose song; {SCORES_14}; set volume 3; set flyers.3 Axl", True),
        (f"{LAST_DIE}; lose song; {SCORES_14}; set volume 0; set gear custom-instruments", True),
        (f"{LAST_DIE}; lose song; {SCORES_14}; set stickers 1", False),
    ],
)
def test_the_third_requirement_may_be_the_album_or_kicking_ass(could_sign, position, expected):
    assert could_sign(f"Axl: set awesome 30; set fans 250; {FOUR_SONGS}", position) == expected


def test_a_level_of_which_the_box_knows_no_show_is_reckoned_with_the_best_known_one(could_sign):
    position = (
        f"Axl: {TWO_MET}; {LAST_DIE}; set songs hit:anthem,hit:anthem,hit:anthem; set fans 150; set picks.rock 12"
    )
    assert could_sign(position, box={})  # the Bourbon Bar: 25 Fans, and 25 for each Hit


def _position(dice):
    songs = ",".join(f"{dice.choice(('hit', 'rockin'))}:anthem" for _ in range(dice.randint(3, 4)))
    yield f"album anthem=4 ballad=1; set songs {songs}; set kickass {dice.choice(('yes', 'no'))}; set stickers 1,2"
    yield f"set awesome {dice.randint(12, 29)}; set fans {25 * dice.randint(2, 10)}; set volume {dice.randint(4, 11)}"
    yield f"set picks.rock {dice.randint(7, 12)}; set picks.songwriting {dice.randint(7, 12)}"
    yield dice.choice(("hire Doc", "talent Hype", "talent Muse", "talent Paste", "gain gear:merch"))


def _move(dice, table):
    if table.state.owed:
        owed = table.state.owed[0]
        if owed.options:
            return f"{table.name(owed.seat)}: take {table.rules.benefits.write((dice.choice(owed.options),))}"
        return dice.choice((f"post {dice.randint(1, 3)}",) * 5 + ("raise rock=2 songwriting=2", "skip"))
    die, use = dice.randint(3, 6), dice.choice(("", " use=merch"))
    free = ("manager", "use Paste", "cash", "raise rock=2 songwriting=2")
    shows = [f"show {card} {die}{use}" for card in ("bourbon-bar", "velvet-hall", "spacewood")]
    places = (f"song {die}", f"song {die} spend=4", f"print {die}", f"practice {die}", f"gear {die} merch")
    line = dice.choice((*free, *shows, *places, "next"))
    if line == "manager":
        band = table.state.bands[table.state.turn or 0]
        return f"{band.name}: {line}" if band.manager else "next"
    return line


def test_a_band_that_signs_was_warned_of_after_every_move_of_the_round(bands):
    signings = 0
    for seed in range(60):
        dice, players = Random(seed), ("Axl", "Lita")
        lines = [f"{name}: {line}" for name in players for line in _position(dice)]
        game, earlier = bands(*lines, players=players, rows=ROWS).game, []
        while game.table.state.round == 1 and not game.result:
            earlier.append(game)
            game = _after_a_move(dice, game)
        for winner in game.result.winners if game.result else ():
            signings += 1
            for each in earlier:
                assert planning.dice_to_sign(each.table, players.index(winner)) is not None, (seed, each.lines)
    assert signings >= 10


def _after_a_move(dice, game):
    while True:
        try:
            return game.enter([_move(dice, game.table)])
        except (Refused, Ambiguous):
            continue


def test_what_a_band_still_needs_is_said_only_when_it_meets_or_loses_a_requirement(bands):
    game = bands("Axl: set awesome 28")

    def tips(line):
        game.play(line)
        return [tip for tip in game.game.entered[-1].texts("tip") if "still needs" in tip]

    assert tips("Axl: gain awesome:1") == []
    assert "needs 2 of" in tips("Axl: gain awesome:1")[0]
    assert tips("Axl: practice 2") == []
    assert "needs 3 of" in tips("Axl: lose awesome:1")[0]
