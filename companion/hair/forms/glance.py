"""A band's options at a glance: what each die in its hand would earn at each open location."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.core.moves import Move
from companion.core.text.english import printed_name
from companion.forms.menus import Guided, MenuAction
from companion.forms.steps import Flow, GridPosition, Option
from companion.forms.teaching import pick_card, teaching
from companion.hair import moves, sums
from companion.hair.forms import offers
from companion.hair.forms.cast import described_anew
from companion.hair.forms.earnings import earnings, say_drama
from companion.hair.kinds import SHOW_CARD
from companion.hair.state import Band, Table

_MOST_SHOWS = 3
"""With more known Shows than this that could be on top, the table is asked which is."""


def cells(table: Table, band: Band) -> list[Option[MenuAction]]:
    """Empty until the band's roll is in."""
    if not band.rolled:
        return []
    faces = sorted(set(band.rolled))
    found: list[Option[MenuAction]] = []
    for verb in moves.PLACEMENTS[:-1]:
        is_full = offers.is_full(table, verb.name)
        if band.groupies or not is_full:
            found += _row(table, sums.LOCATIONS[verb.name], verb(band.name).but(groupie=is_full or None), faces)
    return [*found, *_shows(table, band, faces)]


def _row(table: Table, title: str, move: Move, faces: Sequence[int]) -> list[Option[MenuAction]]:
    """What every die brings is said once, beside the row's title."""
    by_die = {face: earnings(table, move.but(die=face)) for face in faces}
    shared = [extra for extra in by_die[faces[0]].extras if all(extra in each.extras for each in by_die.values())]
    notes = ["Groupie", *shared] if move["groupie"] else list(shared)
    drama = {face: max(0, earned.drama - (1 if face == 6 else 0)) for face, earned in by_die.items()}
    shared_drama = min(drama.values())
    notes += say_drama(shared_drama)
    row: list[Option[MenuAction]] = []
    for face, earned in by_die.items():
        mark = "↑" + "/".join(map(str, earned.buys)) if earned.buys else ""
        cell = GridPosition(title, str(face), " ".join(notes), "+Drama" if face == 6 else "", mark)
        placement, extras = move.but(die=face), [extra for extra in earned.extras if extra not in shared]
        own = " ".join([*extras, *say_drama(drama[face] - shared_drama)])
        line = str(placement) if placement.is_complete else ""
        row.append(Option(earned.main or "?", placement, own, line=line, cell=cell))
    return row


def _shows(table: Table, band: Band, faces: Sequence[int]) -> Iterator[Option[MenuAction]]:
    state, bare = table.state, moves.SHOW(band.name)
    playable = [bare.but(**option.value) for option in offers.cards(table, bare)]
    by_venue: dict[str, list[Move]] = {}
    for venue in (move["card"] for move in playable if move["card"] in sums.VENUES):
        on_top = state.shows.get(venue) or state.on_top.get(venue)
        here = [move for move in playable if move["card"] != venue and offers.location_of(table, move) == venue]
        by_venue[venue] = [move for move in here if (move["card"] == on_top if on_top else _may_be_on_top(table, move))]
    known = {*state.shows, *state.on_top}
    are_few = sum(len(here) for venue, here in by_venue.items() if venue not in known) <= _MOST_SHOWS
    for venue, here in by_venue.items():
        if venue in known or (here and are_few) or table.is_what_if:
            for move in here:
                name = printed_name(move["card"])
                yield from _row(table, name if venue in known else f"If {name}", move, faces)
        else:
            asking = Guided(partial(_which_is_on_top, table, venue))
            yield Option("Which Show is on top?", asking, cell=GridPosition(sums.LOCATIONS[venue], ""))


def _may_be_on_top(table: Table, move: Move) -> bool:
    """Of the Shows whose grades can be worked out."""
    is_known = all(table.box.get("shows", move["card"], row) is not None for row in ("play", "tests", "rocked"))
    return is_known and move["card"] not in table.state.put_under.values()


def _which_is_on_top(table: Table, venue: str) -> Flow[str]:
    box = table.box
    names = [name for name in box.names("shows") if box.get("shows", name, "level") in (None, int(venue))]
    prompt = f"Which Show is on top at {sums.LOCATIONS[venue]}?"
    card = yield from pick_card(SHOW_CARD, prompt, [Option(printed_name(name), name) for name in names])
    if box.get("shows", card, "level") is None:
        return teaching(moves.SHOWING(card=card), {("shows", card, "level"): int(venue)})
    return teaching(moves.SHOWING(card=card), (yield from described_anew(box, "shows", card)))
