"""Hair Band's described cards on the command line and in files."""

import tomllib

import pytest

BANDS = "Axl: band 4 4 4; Lita: band 4 4 4"
CARDS = (
    "talents.Riffs at=song gives=bonus:2",
    "talents.Wail at=song gives=bonus:3 once=yes",
    "talents.Work at=party+show gives=awesome:3",
    "managers.Doc fee=1 gives=fans:25",
    "drama.Flood at=party loses=fans:25",
)
BY_HAND = (
    BANDS,
    "Axl: talent Riffs at=song note=+2; talent Work at=party; hire Doc",
    "Lita: talent Wail at=song once; set talents Wail,Work",
    "Axl: song 4 type=anthem bonus=2",
    "Lita: song 4 type=ballad use=Wail bonus=3",
    "Axl: party 6; boost volume:1,volume:1,fans:25,fans:25",
    "Lita: party 1; boost volume:1,volume:1",
    "Axl: manager 1; gain fans:25; show 1 2 result=sucked reward=awesome:1; gain awesome:3",
    "Lita: show 1 2 result=sucked reward=awesome:1; gain awesome:3; pass",
    "Axl: drama suffered note=Flood; lose fans:25",
)
"""In the notation of format 1, with every effect booked by hand."""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.toml"


@pytest.fixture
def start(cli, path):
    def started(cards, *lines):
        for card in cards:
            assert cli("box", "set", "hair", *card.split()).status == 0
        cli("new", "hair", "Axl", "Lita", "--file", path)
        assert cli("move", path, *lines).err == ""

    return started


@pytest.fixture
def books(cli, path):
    def read(*keys):
        shown = cli("show", path, "--json").data
        assert shown["flagged"] == []
        return [tuple(band[key] for key in keys) for band in shown["players"]]

    return read


def format_of(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))["format"]


def test_a_talent_is_taught_once_and_the_plan_and_the_move_agree(cli, start, path, wording):
    start(CARDS[:1], BANDS, "Axl: talent Riffs; set start Lita", "Lita: song 1 type=anthem")
    wording(*(cli(command, path, "Axl: song 4 type=anthem").out for command in ("plan", "move")))
    assert cli("plan", path, "Axl: song 4 spend=2", "--json").data["vp"] == 2


@pytest.mark.parametrize(("cards", "file_format"), [((), 1), (CARDS, 2)])
def test_a_script_that_books_by_hand_counts_nothing_twice(start, books, path, cards, file_format):
    start(cards, *BY_HAND)
    assert books("awesome", "fans", "volume") == [(2 + 1 + 1 + 3, 50 + 25 - 25, 2 + 2 - 1), (2 + 1 + 3, 0, 2 + 2)]
    assert format_of(path) == file_format


@pytest.mark.parametrize("in_game", [False, True])
def test_describing_the_cards_afterwards_changes_no_saved_game(cli, start, books, path, in_game):
    start((), *BY_HAND)
    for card in CARDS:
        assert cli("box", "set", "hair", *card.split(), *(["--file", path] if in_game else [])).status == 0
    assert cli("edit", path, 8, "Axl: song 5 type=anthem bonus=1").status == 0
    assert books("awesome", "fans") == [(7, 50), (6, 0)]
    assert format_of(path) == (2 if in_game else 1)


def test_a_held_talent_acts_once_the_games_own_box_describes_it(cli, start, books, path):
    song, card = "set turn Axl; song 1 type=anthem", ("box", "set", "hair", "talents.Hype", "at=song", "gives=fans:25")
    start((), BANDS, "Axl: talent Hype at=song")
    cli(*card)
    cli("move", path, song)
    assert books("fans")[0] == (0,)
    cli(*card, "--file", path)
    cli("move", path, song)
    assert books("fans")[0] == (25,)
    cli("box", "set", "hair", "talents.Hype.gives", "fans:100")
    assert books("fans")[0] == (25,)


def test_the_rulebooks_cards_need_no_description(start, books, path):
    rockers = 'singer="Ronnie Rouge" guitar="Mykle Maddox" bass="Stacy London"+gear:merch drums=1/1/1'
    band = f'Axl: band {rockers}; talent "work & play"; hire kat-diamond'
    start((), band, "Lita: band 4 4 4", "Axl: party 1 manager; skip; set turn Axl; show 1 2 result=sucked")
    assert books("awesome", "volume")[0] == (1 + 3, 2 - 1)


@pytest.mark.parametrize(
    "line",
    [
        "Axl: name Thunderbone",
        "Axl: song 1 title=Sleet",
        "Axl: gain drama; drama at=any loses=volume:1",
        "Axl: talent X at=song reminder",
        "Axl: replace bass 1/1/1+gear was=1/1/1",
        'Axl: talent "Work & Play"',
        "showing spacewood",
    ],
)
def test_a_game_that_uses_something_new_is_saved_as_format_2(start, path, line):
    start((), BANDS, line)
    assert format_of(path) == 2


BAD_ROWS = [
    ("talents.X.at", "moon"),
    ("talents.X.at", "party+any"),
    ("talents.X.gives", "fans:30"),
    ("talents.X.gives", "song"),
    ("talents.X.often", "twice"),
    ("talents.X.die", "7:1"),
    ("talents.X.die", "3:3"),
    ("managers.X.fee2", "12"),
    ("drama.X.gives", "bonus:2"),
    ("drama.X.loses", "boosts:1"),
    ("rockers.X.ratings", "4/0/0"),
    ("rockers.X.plays", "flute"),
    ("rockers.X.asset", "awesome:2"),
    ("rewards.X.rocked", "fans:30"),
]


@pytest.mark.parametrize(("key", "value"), BAD_ROWS)
def test_a_bad_row_is_named_with_its_cause(cli, home, tmp_path, key, value, wording):
    file = tmp_path / "box.toml"
    file.write_text(f'format = 2\ngame = "hair"\n{key} = "{value}"\n', encoding="utf-8")
    failed = [cli("box", "set", "hair", key, value), cli("box", "import", file)]
    assert [(each.status, key in each.err) for each in failed] == [(2, True)] * 2
    wording(*(each.err.strip() for each in failed))
    assert not home.box("hair").exists()


@pytest.mark.parametrize(
    "card",
    [
        "talents.X at=anytime gives=bonus:2",
        "talents.X at=after-show die=up",
        "talents.X at=gear gives=bonus:2",
        "managers.X at=song gives=bonus:2 tests=rock",
        "rockers.X ratings=111 asset=fans:30",
        "deals.X awesome=30 fans=260",
        "talents.X at=song gives=bonus:2 colour=red",
        "managers.L.A. fee=2 die=stack",
    ],
)
def test_a_card_that_could_not_work_is_turned_down(cli, card, wording):
    result = cli("box", "set", "hair", *card.split())
    assert result.status == 2
    wording(result.err)
