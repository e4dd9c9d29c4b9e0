import pytest

from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.games import GAMES


def answered(game, key, answer):
    box = Box(GAMES[game].schema())
    return {path[-1]: box.stored(path, value) for path, value in box.schema.parse_answer(key, answer).items()}


@pytest.mark.parametrize("answer", ["20 1 2", "projects=2 20 1", "Stage=1 projects = 2 money=20"])
def test_a_card_takes_its_values_in_order_or_by_key(answer):
    assert answered("fest", "setup.1", answer) == {"money": 20, "stage": 1, "projects": 2}


@pytest.mark.parametrize("rewards", ["- awesome:2 fans:25", "-,awesome:2,fans:25"])
def test_a_list_on_a_card_takes_as_many_words_as_it_has_items(rewards):
    card = answered("hair", "shows.Attic", f"level=1 play=songs:1 tests=rock 7 11 {rewards} hit=fans:25")
    assert (card["kicked"], card["rewards"], card["setlist"]) == (11, ["-", "awesome:2", "fans:25"], "hit=fans:25")


@pytest.mark.parametrize(
    ("key", "answer", "facts"),
    [
        ("setup.1", "20 1 2 3", "money stage projects"),
        ("setup.1", "mony=20", "'money'"),
        ("setup.1", "20 4 1", "setup.1.stage: '4'.* 1 .* 3"),
        ("lineups.1.hype", "1 1 2", "4 .* 3"),
        ("tracks.tiket.vp", "1", "'ticket'"),
        ("tracks", "1", "ticket"),
        ("master.top", "1", "'top'"),
    ],
)
def test_a_wrong_answer_names_what_is_wrong(key, answer, facts):
    with pytest.raises(Unreadable, match=facts):
        answered("fest", key, answer)


def test_one_of_a_thing_is_said_in_the_singular():
    (row,) = GAMES["hair"].schema().rows_at("shows.roxy.play").values()
    assert row.kind.say(row.kind.parse("songs:1/songs:2")) == "1 Song or 2 Songs"
