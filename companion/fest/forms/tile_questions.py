"""Two questions about a tile that are quicker than their fields' kinds would make them."""

from companion.core.moves import Move
from companion.core.values import Name
from companion.fest import sums
from companion.fest.box import BENEFITS
from companion.fest.projects import completed_in
from companion.fest.state import Table
from companion.forms.benefit_picker import quick_benefit
from companion.forms.fields import Values
from companion.forms.pickers import ask, picked_or_typed
from companion.forms.steps import Flow, Option


def category(table: Table, move: Move) -> Flow[Values]:
    """A known category takes one key, and shows what it adds to the price. A new one can be typed at once."""
    field = move.verb.by_name["category"]
    prompt, player = f"{move.player} · {field.prompt}", table.state.players[table.seat_of(move.player)]
    options = []
    assert isinstance(field.kind, Name)
    for name in field.kind.known(table):
        surcharge = sums.project_price(0, 0, completed_in(player, name))
        options.append(Option(field.kind.say(name), name, f"+{surcharge}" if surcharge else ""))
    if not options:
        return {"category": (yield from ask(field.kind, prompt, table))}
    return {"category": (yield from picked_or_typed(field.kind, prompt, options, "A new one…", table))}


def venue_benefit(table: Table, move: Move) -> Flow[Values]:
    """One more of what the venue grants."""
    nothing_else: list[Option[tuple[()]]] = []
    benefit = yield from quick_benefit(BENEFITS, "What does the venue grant there?", nothing_else, sums.UNLOCKS)
    return {"gives": (*move["gives"], benefit)} if benefit else {}
