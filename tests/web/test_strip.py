"""The Strip has the rulebook's colours, each with a sign of its own."""

import re

from companion.hair.board import board
from companion.web import assets
from companion.web.drawing import draw
from tests.conversation.phones import gathered
from tests.conversation.saved_games import HAIR

IN_THE_RULEBOOK = ["", "yellow", "purple", "blue", "green", "red", "red", "red"]
"""From the Gear Shop, for which it names no colour, to Venue III."""


def test_a_phone_lights_each_location_and_its_button_in_the_rulebooks_colour(home):
    _, axl = gathered(home, ["Axl"], "hair", HAIR[:9])
    drawn = draw(axl.device, axl.page)
    assert re.findall(r'<li class="lit-(\w*)"', drawn.parts["board"]) == IN_THE_RULEBOOK
    buttons = dict(re.findall(r'<div class="dice-row lit-(\w+)" [^>]*data-key="(\w+)', drawn.html))
    assert buttons == {"yellow": "practice", "purple": "print", "blue": "party", "green": "song", "red": "show"}
    assert all(f".lit-{colour} " in assets.by_name()["phone.css"].text for colour in buttons)


def test_each_colour_has_a_sign_that_no_other_has(hair):
    signs = {(location.colour, location.symbol) for location in board(hair().game.table).locations}
    assert len(signs) == len(dict(signs)) == len({symbol for _, symbol in signs}) == 6


def test_under_the_grid_of_a_roll_there_are_no_buttons_for_the_locations(home):
    _, axl = gathered(home, ["Axl"], "hair", [*HAIR[:9], "Axl: roll 1 2 3 4"])
    under_the_grid = draw(axl.device, axl.page).html.partition("</table>")[2]
    assert 'data-key="cash' in under_the_grid
    assert 'class="lit-' not in under_the_grid
