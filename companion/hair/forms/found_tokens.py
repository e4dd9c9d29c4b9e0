"""The fields on a die's card for the Boost tokens that lie at its location."""

from collections.abc import Iterator
from functools import partial

from companion.core.errors import CompanionError
from companion.core.moves import Move
from companion.core.replay import apply
from companion.forms.cards import CardField, Values
from companion.forms.fields import Answers
from companion.forms.steps import Flow, choose, with_id
from companion.hair.flyers import open_postings
from companion.hair.forms import field_options
from companion.hair.forms.field_options import (
    location_of,
)
from companion.hair.forms.pickers import ask_unusual_token, posting_options, token_options
from companion.hair.rulebook import FLYER_SPACES, LOCATIONS, VENUES
from companion.hair.state import Table, band_of
from companion.hair.values import BENEFITS, POSTING


def token_fields(table: Table, move: Move) -> Iterator[CardField]:
    """Yield a field for the tokens, if there are any, and one for the place of any Flyer that they give."""
    location, found = location_of(table, move), move["found"]
    count = table.state.boosts.get(location, 0)
    if count or found:
        said = ", ".join(map(BENEFITS.say, found)) if len(found) <= count else ""  # or they were another venue's
        asking = partial(_ask_tokens, table, band_of(table, move).name, location, count)
        yield CardField("found", "Boost tokens here", said, asking, (), "needed", icon="boosts", is_closed=bool(said))
    flyers = sum(gain.amount for token in found for gain in token[0] if gain.kind == "flyers")
    if flyers and location in VENUES and (move["post"] or _open_postings(table, move)):
        said, asking = ", ".join(map(POSTING.say, move["post"])), partial(_ask_posts, table, move, flyers)
        yield CardField("post", "Flyer", said, asking, (), "needed", icon="flyers", is_closed=bool(said))


def _ask_tokens(table: Table, player: str, location: str, count: int) -> Flow[Values]:
    tokens = []
    for number in range(1, count + 1):
        which = f"token {number} of the {count}" if count > 1 else "the token"
        taking = [f"Take {which} lying at {LOCATIONS[location]}."]
        token = yield from choose(
            "What does it show?", token_options(table, player), detail=taking, id=f"token {number}"
        )
        tokens.append(token or (yield from with_id(f"token {number}", ask_unusual_token())))
    return {"found": tuple(tokens) or None, "post": None}


def _open_postings(table: Table, move: Move) -> Answers:
    """Offer the places for one more Flyer of the tokens, which is posted first since it may add to the score."""
    trial = table.copy()
    try:
        apply(trial, field_options.with_placeholders(trial, move.but(die=move["die"] or 1)))
    except CompanionError:
        return []
    options = posting_options(open_postings(trial, trial.seat_of(move.player)))
    return [each.holding({"post": (*move["post"], each.value)}) for each in options]


def _ask_posts(table: Table, move: Move, count: int) -> Flow[Values]:
    move = move.but(post=None)
    for number in range(min(count, FLYER_SPACES)):
        if options := _open_postings(table, move):
            move = move.but(**(yield from choose("Where does the Flyer go?", options, id=f"post {number}")))
    return {"post": move["post"] or None}
