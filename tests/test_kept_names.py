"""A script that was written against the first release's Python names still runs."""

from companion.core.box import Box
from companion.core.game import Game
from companion.core.table import Setup
from companion.fest.rules import RULES as FEST
from companion.fest.rules import default_genres, verdict
from companion.hair.rules import RULES as HAIR
from companion.store.games import AnyGame, GameFile, game_of, new_game
from companion.store.home import Home
from tests.support import sample_box


def test_a_game_is_made_played_saved_and_read_again(tmp_path):
    home = Home(tmp_path)
    game: AnyGame = new_game("fest", Setup(("Ann", "Bo"), "scorepad", default_genres(2)), Box(FEST.schema), None)
    file = GameFile.create(game, home, None, demo=False)
    file.change(lambda game: game.enter(["Ann: score tracks 7"], force=False, prefix=False))
    assert verdict(game_of(GameFile(file.path, home).record).table).result.winners == ("Ann",)


def test_a_game_takes_its_arguments_in_the_same_order_and_has_its_old_methods():
    named = {"gear": {}}
    game = Game(HAIR, Setup(("Ann", "Bo"), "check"), Box(HAIR.schema), HAIR.checked_house({}), ("next",), (), (), named)
    assert (game.named, game.view()["round"], game.rules.depths["check"]) == (named, 2, "win check")
    assert game.knowing({("rules", "emergency"): "off"}).house == {"emergency": "off"}
    assert game.supplied(sample_box("hair")).lines == ("next",)
