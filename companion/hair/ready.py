"""The Talents, Managers and Rockers that the rulebook describes, as far as it does.

None of them acts until its rows are in a game's own box.
"""

from companion.core.values import Stored

Cards = dict[str, dict[str, dict[str, Stored]]]
"""Rows, by group and name."""

WHOLE: Cards = {
    "talents": {"Work & Play": {"at": "party+show", "gives": "awesome:3"}},
    "managers": {"Kat Diamond": {"fee": 1, "die": "any", "fee2": 3, "die2": "stack"}},
    "rockers": {
        "Ronnie Rouge": {"plays": "singer", "ratings": "1/1/1", "talent": True},
        "Mykle Maddox": {"plays": "guitar", "ratings": "1/1/2", "talent": False},
        "Redd Barron": {"plays": "bass", "ratings": "3/1/1", "talent": False},
        "Stacy London": {"plays": "bass", "ratings": "0/0/1", "talent": True, "asset": "gear"},
        "Patty Cakes": {"plays": "drums", "ratings": "1/1/0", "talent": True, "asset": "gear"},
    },
}
IN_PART: Cards = {
    "talents": {"Early To Practice": {}, "Manager Hookup": {"once": True}},
    "managers": {"L.A.": {"die": "stack"}, "The Chuckster": {}},
    "rockers": {
        "Dick Whisky": {"plays": "bass", "ratings": "1/0/3"},
        "Foxxy Pearl": {"plays": "bass", "ratings": "3/1/0"},
    },
    "gear": {"Pyro": {}},
}
