"""`RULES`, which puts Hair Band's parts together for the core, and the game's state as JSON."""

from companion.core.errors import Unreadable
from companion.core.moves import Move
from companion.core.result import Result
from companion.core.setup import Renaming, Setup
from companion.core.table import Rules
from companion.core.text.matching import fold
from companion.hair import box, corrections, deal, moves, rounds, rulebook, signing, state, usual_ranges
from companion.hair.check_mode import PHASES
from companion.hair.definition import HAIR_BAND
from companion.hair.instructions import EXPLANATIONS, WORDINGS
from companion.hair.ledger import say_owed
from companion.hair.state import Band, Strip, Table
from companion.hair.values import BENEFITS, ROCKER_CARD, Posting

_SET_TO_PLAYERS = ("turn", "start", "flyers", "dice")


def _renamed(move: Move, renaming: Renaming) -> Move:
    """Return a move with a player's new name wherever its values hold the old one."""
    values = {field: _with_postings(value, renaming) for field, value in move.values.items()}
    if move.verb.name == "set" and "value" in values and fold(move["key"] or "").partition(".")[0] in _SET_TO_PLAYERS:
        values["value"] = renaming.words(move["value"])
    if values.get("uncovers"):
        values["uncovers"] = renaming.player(move["uncovers"])
    return move.but(**values)


def _with_postings(value: object, renaming: Renaming) -> object:
    if isinstance(value, Posting):
        return value._replace(over=renaming.player(value.over)) if value.over else value
    if isinstance(value, tuple) and any(isinstance(item, Posting) for item in value):
        return tuple(_with_postings(item, renaming) for item in value)
    return value


def _set_up(setup: Setup) -> Setup:
    if setup.genres:
        raise Unreadable("Hair Band has no genres.")
    return setup


def _band_view(band: Band) -> dict[str, object]:
    plain = ("name", "volume", "awesome", "fans", "groupies", "drama", "kickass", "emergency", "manager_used")
    return {
        **{key: getattr(band, key) for key in plain},
        "picks": dict(band.picks),
        "ratings": {name: band.rating(name) for name in band.picks},
        "songs": [{"quality": song.quality, "type": song.type} for song in band.songs],
        "album": band.has_album,
        "album_needs": dict(band.album) or None,
        "deal": dict(band.deal),
        "met": band.contender.met,
        "gear": list(band.gear),
        "stickers": [int(venue) for venue in band.stickers],
        "placed": list(band.placed),
        "rockers": {name: ROCKER_CARD.write(rocker) for name, rocker in band.rockers.items()},
        "rocker_names": dict(band.rocker_names),
        "band": band.title or None,
        "talents": [talent.name for talent in band.talents],
        "manager": band.manager or None,
        "left": band.has_left,
    }


def _view(table: Table) -> dict[str, object]:
    strip, players = table.state, list(map(_band_view, table.state.bands))
    view: dict[str, object] = {
        "round": strip.round,
        "start": table.name(strip.start),
        "tucked": strip.tucked_card_at,
        "flyers": {place: sorted(table.setup.players[seat] for seat in strip.tops(place)) for place in strip.flyers},
        "boosts": dict(strip.boosts),
        "dice": {key: [table.name(die.seat) for die in strip.dice.get(key, ())] for key in rulebook.LOCATIONS},
        "players": players,
    }
    if table.setup.depth != "full":
        view["round_phase"] = strip.round_phase
        for band, player in zip(strip.bands, players, strict=True):
            player.update(given=list(band.given), not_given=list(band.contender.not_given))
    return view


def _figures(table: Table) -> dict[str, str]:
    """Return the values that have no `set` key, as text by label, so that a comparison of two tables shows them."""
    figures = {}
    if table.state.round_phase:
        figures["Phase"] = PHASES[table.state.round_phase].title
    for band in table.state.bands:
        figures[f"{band.name} requirements met"] = str(len(band.contender.met))
        figures[band.name] = "has left" if band.has_left else "playing"
        if band.rolled:
            figures[f"{band.name} dice in hand"] = " ".join(map(str, band.rolled))
        if band.resolved:
            figures[f"{band.name} Drama cards resolved"] = str(band.resolved)
    return figures


def _result(table: Table) -> Result | None:
    check = signing.check(table.state)
    if table.state.phase != "over" or not check.winners:
        return None
    standings = sorted(deal.standings(check), key=lambda each: each.place or 0)
    return Result(tuple(check.winners), check.decided_by or "tie", tuple(standings))


RULES: Rules[Strip] = Rules(
    game="hair",
    title="Hair Band",
    seats=range(2, 5),
    depths=HAIR_BAND.depths,
    verbs=moves.VERBS,
    schema=box.SCHEMA,
    benefits=BENEFITS,
    house_rules={"emergency": box.EMERGENCY},
    set_up=_set_up,
    start=state.start,
    after_move=rounds.after_move,
    view=_view,
    settings=corrections.settings,
    figures=_figures,
    result=_result,
    chapter=rounds.chapter,
    say_owed=say_owed,
    owed_sentence="{name} has to {what}",
    bounds=lambda table: usual_ranges.BOUNDS,
    renamed=_renamed,
    wordings=WORDINGS,
    markers=("awesome", "fans", "volume", "picks", "tops", "kickass"),
    outdated_by=dict.fromkeys(("drama", "emergency"), ("drama", "drawn", "hidden")),
    explanations=EXPLANATIONS,
    price_rule="volume",
    leave_verb="leave",
    phase_titles={"setup": "Forming bands", "dice": "Dice phase", "drama": "Drama phase", "flyers": "Flyers phase"},
    depths_kept_by_hand=("check",),
)
