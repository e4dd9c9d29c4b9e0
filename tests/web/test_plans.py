"""A plan on a phone's page."""

import re

import pytest

from companion.web.drawing import draw
from tests.conversation.phones import gathered


@pytest.mark.parametrize(("player", "money"), [("Simone", "21"), ("Tarja", "22")])
def test_a_plan_leads_with_the_figures_of_the_player_who_would_make_it(home, player, money):
    _, phone = gathered(home, ["Simone"], "fest")
    phone.pick("plan")
    phone.type(f"{player}: collect")
    html = str(draw(phone.device, phone.page))
    assert re.findall(r'class="receipt">.*?<b>(\w+) .*?<p>money (\d+)', html, re.DOTALL) == [(player, money)]
