import pytest

from companion.core.errors import Unreadable, errors_at
from companion.core.toml_keys import Keys


def test_an_error_gathers_its_places_from_the_outside_in_and_each_once():
    with pytest.raises(Unreadable) as raised, errors_at("game.toml"), errors_at("game.toml"), errors_at("rules"):
        Keys({"Rules": 3}, ["rules"]).table("rules")
    assert raised.value.places == ("game.toml", "rules")
    assert raised.value.message.startswith("game.toml: rules: ")


def test_words_that_look_like_a_place_are_none():
    with pytest.raises(Unreadable) as raised, errors_at("Axl"):
        raise Unreadable("Axl: is no name.")
    assert raised.value.message == "Axl: Axl: is no name."
