"""A described card is renamed, and every game that has it comes to the same result."""

import pytest

from companion.core.box import Box
from companion.core.card_renaming import CardRenaming
from companion.core.setup import Setup
from companion.hair.box import SCHEMA
from companion.store import boxes
from companion.store.games import GameFile, new_game
from tests.conversation.box_rows import point_at
from tests.conversation.person import Person
from tests.conversation.phones import joining
from tests.support import PLAYERS, Scrap, sample_box, sample_moves

BANDS = [f"{name}: band 4 4 4" for name in PLAYERS["hair"]]
RIFS = SCHEMA.parse_answer("talents.Rifs", "at=song gives=bonus:2")


def remember(home, rows):
    boxes.change_box(home, "hair", lambda box: box.with_rows(rows))


def game_with_rifs(home, *lines):
    """Axl has written a Song of 4 + SONGWRITING 2 + the first space + 2, which is Rockin'."""
    remember(home, RIFS)
    game = new_game("hair", Setup(PLAYERS["hair"]), boxes.users_box(home, "hair"))
    return GameFile.create(game.enter([*BANDS, "Axl: talent Rifs", "Axl: song 4 type=anthem", *lines]), home)


def rename_in_game(person, key, name):
    person.do("box")
    point_at(person, key)
    person.pick("rename")
    person.type(name)


@pytest.mark.parametrize(
    ("group", "name"),
    [
        ("shows", "tin-roof"),
        ("gear", "hairspray"),
        ("talents", "Riffs"),
        ("managers", "Sly Sal"),
        ("drama", "Wig Slip"),
        ("rockers", "Lowe Lonnie"),
        ("albums", "Hot Lava"),
    ],
)
def test_a_whole_game_has_the_new_name_and_the_same_result(group, name):
    before = Scrap("hair", *sample_moves("hair-cards"), box=sample_box("hair-cards")).game
    after = CardRenaming(group, name, "New Name").game(before)
    assert (after.result, after.replay.flagged, after.replay.missing) == (before.result, [], [])
    assert [name in line for line in before.lines] == ["New Name" in line for line in after.lines]
    assert (name in after.box.names(group), "New Name" in after.box.names(group)) == (False, True)
    assert (after.undo().lines, after.undo().box) == (before.lines, before.box)


def test_renaming_in_a_game_reaches_the_users_box_and_is_undone_there_too(home):
    person = Person.alone(home, game_with_rifs(home))
    rename_in_game(person, "talents.Rifs", "Riffs")
    assert (person.figures("talents")[0], person.figures("awesome")[0]) == (["Riffs"], 2)
    assert boxes.users_box(home, "hair").data["talents"] == {"Riffs": {"at": "song", "gives": "bonus:2"}}
    reopened = Person.alone(home, GameFile(person.file.path, home))
    reopened.do("undo")
    assert (reopened.figures("talents")[0], boxes.users_box(home, "hair").names("talents")) == (["Rifs"], ["Rifs"])


def test_a_card_is_renamed_and_corrected_on_the_card_itself_and_an_old_game_keeps_its_own(home):
    old = game_with_rifs(home)
    person = Person.alone(home)
    person.pick("box", "hair", "3", "find", "talents.Rifs", "answer", "field name")
    person.type("Riffs")
    person.pick("field once", "enter")
    assert boxes.users_box(home, "hair").data["talents"] == {"Riffs": {"at": "song", "gives": "bonus:2", "once": True}}
    game = GameFile(old.path, home).game
    assert (game.view(), game.box.names("talents")) == (old.game.view(), ["Rifs"])


@pytest.mark.parametrize("is_in_game", [True, False])
def test_the_name_of_another_card_is_refused(home, is_in_game):
    other = SCHEMA.parse_answer("talents.Hooks", "at=party gives=fans:25")
    remember(home, other if is_in_game else {})
    person = Person.alone(home, game_with_rifs(home))
    remember(home, other)
    before = boxes.users_box(home, "hair")
    rename_in_game(person, "talents.Rifs", "hooks")
    assert "already" in person.reads
    assert (boxes.users_box(home, "hair"), person.figures("talents")[0]) == (before, ["Rifs"])


def test_a_game_whose_moves_cannot_follow_keeps_the_old_card_too(home):
    remember(home, SCHEMA.parse_answer("gear.Kegg", "at=party gives=boosts:1"))
    person = Person.alone(home, game_with_rifs(home, "Lita: set gear Kegg,roadie"))
    before = person.game.view()
    rename_in_game(person, "gear.Kegg", "Keg")
    assert (person.game.view(), person.game.box.data["gear"].keys()) == (before, {"Kegg", "Keg"})
    assert list(boxes.users_box(home, "hair").data["gear"]) == ["Keg"]


def test_the_moves_keep_their_authors_when_a_phone_renames_their_card(home):
    laptop = Person.alone(home, game_with_rifs(home))
    lita, joan = joining(laptop, "Lita"), joining(laptop, "Joan")
    lita.pick("practice", "1")
    authors = laptop.game.entered_by
    rename_in_game(joan, "talents.Rifs", "Riffs")
    assert (laptop.figures("talents")[0], laptop.game.entered_by) == (["Riffs"], authors)


def test_a_shows_single_rewards_and_a_card_that_gives_the_gear_follow():
    box = Box(SCHEMA, {"shows": {"Atic": {"level": 1}}, "rewards": {"Atic": {"sucked": "awesome:1"}}})
    assert box.with_rows(CardRenaming("shows", "Atic", "Attic").rows(box)).data["rewards"].keys() == {"Attic"}
    box = Box(SCHEMA, {"gear": {"Kegg": {"at": "party"}}, "drama": {"Gift": {"gives": "gear:Kegg"}}})
    assert box.with_rows(CardRenaming("gear", "Kegg", "Keg").rows(box)).data["drama"]["Gift"] == {"gives": "gear:Keg"}
