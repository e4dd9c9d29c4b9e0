"""The cards of Fest Season's moves: the order and labels of their fields, and the buttons with their live prices."""

from companion.core.moves import Move
from companion.core.text.english import listed, printed_name
from companion.fest import rulebook
from companion.fest.forms.field_options import earnings, player_after_fader
from companion.fest.objectives import PLACES
from companion.fest.projects import price_for
from companion.fest.state import Table, volume_if_known
from companion.forms.fields import CardLayout

_NAME = "Name it for next time"
_VENUE = "Does its place earn a benefit?"


def _purse(table: Table, move: Move) -> str:
    if move.values.get("free"):
        return "This one is free"
    return f"{player_after_fader(table, move).money} money to spend"


def _build_note(table: Table, move: Move) -> str:
    ground = "hexagon" if player_after_fader(table, move).mud else "grass hexagon"
    return f"{_purse(table, move)}. Copy a market tile. It needs an empty {ground}; some must touch a stage (see your player aid)."


def _venue_hint(move: Move) -> str:
    return "" if move["gives"] else "no benefit there"


def _build_button(table: Table, move: Move) -> str:
    if move["free"]:
        return "Build it for free"
    return "Build it" if move["cost"] is None else f"Build it for {move['cost']}"


def _book_button(table: Table, move: Move) -> str:
    if move["free"]:
        return "Book it for free"
    volume = volume_if_known(table, move["genre"]) if move["genre"] else None
    if volume is None or move["cost"] is None:
        return "Book it"
    return f"Book it for {rulebook.artist_price(move['cost'], volume)}"


def _project_button(table: Table, move: Move) -> str:
    if move["category"] is None or move["cost"] is None:
        return "Complete it"
    price = price_for(table.state.players[table.seat_of(move.player)], move["category"], move["cost"], move["fee"])
    return f"Complete it for {price}" if price >= 0 else f"Complete it and get {-price}"


def _sell_button(table: Table, move: Move) -> str:
    if move["count"] == 0:
        return "Take it and sell none"
    earned = earnings(table, move) if move.is_complete else None
    return "Sell them" if earned is None else f"Sell {move['count']} for {earned}"


def _objective_note(table: Table, move: Move) -> str:
    card = f"the {PLACES[move['place']]}, counted from the left" if move["place"] else "an objective card"
    entered = listed(f"“{printed_name(name)}”" for name in table.state.objectives) if table.state.objectives else ""
    return f"Copy {card}. Entered so far: {entered}." if entered else f"Copy {card}."


BUILD = CardLayout(
    {"category": "Type", "cost": "Cost", "vp": "Points", "sponsor": "Sponsor", "gives": _VENUE, "name": _NAME},
    _build_button,
    _build_note,
    _venue_hint,
)
STAGE = CardLayout(
    {"stars": "Size", "gives": _VENUE},
    lambda table, move: "Build it for free",
    lambda table, move: "Artists need a stage with exactly their stars. Take any shape, and cover a stage mark.",
    _venue_hint,
)
BOOK = CardLayout(
    {
        "genre": "Genre",
        "cost": "Cost on tile",
        "hype": "Hype smileys",
        "stars": "Its stars",
        "slot": "Slot, from the bottom",
        "time": "Day or night",
        "needs": "Requirements",
        "name": _NAME,
    },
    _book_button,
    lambda table, move: f"{_purse(table, move)}. Copy a tile from the artist market.",
)
PROJECT = CardLayout(
    {
        "fee": "Where is it? In the market, what does its space show?",
        "category": "Category",
        "cost": "Cost",
        "gives": "Benefits",
        "needs": "Requirements",
        "name": _NAME,
    },
    _project_button,
    lambda table, move: f"{_purse(table, move)}. Check its requirement icons yourself.",
    lambda move: "" if move["gives"] else "with no benefit",
)
SELL = CardLayout(
    {"count": "How many do you sell?", "fee": "The card that you take"},
    _sell_button,
    lambda table, move: "Take one market project. Then sell any in your hand, that one too.",
)
OBJECTIVE = CardLayout(
    {
        "type": "Kind of objective",
        "measure": "What does it count?",
        "goal": "Which number does it ask for?",
        "vp": "Its points",
        "id": "Name",
    },
    lambda table, move: "Add it",
    _objective_note,
)
