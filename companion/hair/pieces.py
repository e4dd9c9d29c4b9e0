"""Every component of Hair Band, for packing a paused game away and putting it back."""

from collections.abc import Iterator, Sequence

from companion.core.pieces import Piece, PieceGroup
from companion.core.text.english import capital, counted, listed, printed_name
from companion.hair import rulebook
from companion.hair.deal import REQUIREMENTS
from companion.hair.drama import has_emergency_call
from companion.hair.rulebook import LOCATIONS, RATINGS, ROLES, VENUES
from companion.hair.state import Band, Table
from companion.hair.values import ROCKER_CARD

_AS_PHOTOGRAPHED = "As in the photo."
_UNSEEN = "Pack each pile by itself, without looking or shuffling."
_SUPPLY = (
    Piece("songs", "The three Song piles", "Next to the board, in their old order.", _UNSEEN),
    Piece(
        "cast",
        "Rocker, Manager and Talent piles",
        "Face down next to the board, with any spare Emergency Calls.",
        f"{_UNSEEN} Keep discarded cards out of them.",
    ),
    Piece("drama", "Drama deck and discards", "Next to the board, with the deck face down.", _UNSEEN),
    Piece(
        "bags",
        "Gear bag and Boost bag",
        "Next to the board.",
        "Close them as they are. Put no token from the table or the box into them.",
    ),
)
_GEAR_SHOP = Piece("gear", "Gear Shop tokens", _AS_PHOTOGRAPHED, "Photograph the shop with any dice. Pack its tokens.")
_UNTRACKED = (
    Piece(
        "strip",
        "Dice, Stickers and Boost tokens",
        _AS_PHOTOGRAPHED,
        "Photograph the whole board from above. Pack the Boost tokens that are on it.",
    ),
    Piece("flyers", "Flyers", _AS_PHOTOGRAPHED, "Fan out each stack, and photograph it so that its order shows."),
    Piece(
        "tucked",
        "Tucked Drama card, if any",
        "Face down under the location in the photo.",
        "Photograph where it is, and pack it by itself without looking.",
    ),
    Piece(
        "guitar",
        "Starting Player Guitar",
        "With the player in the photo.",
        "Photograph who has it, and write down whose turn it is.",
    ),
)
"""The parts of the game board that the win check does not know."""


def groups(table: Table) -> Iterator[PieceGroup]:
    is_full = table.setup.depth == "full"
    board = Piece("board", "Game board", f"In the middle, on its side for {len(table.setup.players)} players.")
    on_board = _known_board(table) if is_full else _UNTRACKED
    yield PieceGroup("board", "Game board", [board, *_shows(table), _GEAR_SHOP, *on_board])
    if is_full and (flyers := list(_flyers(table))):
        yield PieceGroup("flyers", "Flyers", flyers)
    if is_full and (dice := list(_placed_dice(table))):
        yield PieceGroup("dice", "Dice on the board", dice)
    yield PieceGroup("supply", "Piles and bags", _SUPPLY)
    for seat, band in enumerate(table.state.bands):
        if not band.has_left:
            own = _known_band(table, seat) if is_full else _checked_band(band)
            yield PieceGroup(f"seat{seat}", band.name, [_band_board(band), *own], seat)


def reminders(table: Table) -> Iterator[str]:
    state = table.state
    if table.setup.depth != "full":
        yield "The figures are those that were last entered. If a photo differs, go by the photo."
    if state.phase == "dice" and state.fourth:
        yield f"{listed(map(table.name, state.fourth))} may place a fourth die."
    for band in state.bands:
        if band.has_left:
            yield f"{band.name} has left the game."
        elif band.used:
            yield f"{band.name} has used {listed(map(printed_name, band.used))} in this round."


# The game board.


def _shows(table: Table) -> Iterator[Piece]:
    for venue in VENUES:
        card = table.state.shows.get(venue) or table.state.on_top.get(venue)
        place = f"Face up, with {printed_name(card)} on top." if card else "Face up, in their old order."
        yield Piece(f"shows{venue}", f"Shows of {LOCATIONS[venue]}", place, "Pack the pile in its order.")


def _known_board(table: Table) -> Iterator[Piece]:
    state = table.state
    if boosts := [f"{count} at {LOCATIONS[key]}" for key, count in state.boosts.items() if count]:
        packing = "Photograph which token is where, and pack them."
        yield Piece("boosts", "Boost tokens on the board", f"As in the photo: {listed(boosts)}.", packing)
    if state.tucked_card_at:
        place = f"Face down under {LOCATIONS[state.tucked_card_at]}."
        yield Piece("tucked", "Tucked Drama card", place, "Pack it by itself, without looking.")
    yield Piece("guitar", "Starting Player Guitar", f"With {table.name(state.start)}.")


def _flyers(table: Table) -> Iterator[Piece]:
    for place, stacks in table.state.flyers.items():
        for number, stack in enumerate(stacks, 1):
            owners = [table.setup.players[seat] for seat in stack]
            said = f"From the bottom: {', '.join(owners)}." if len(owners) > 1 else f"{owners[0]}."
            yield Piece(f"{place}.{number}", f"{rulebook.FLYER_PLACES[place]}, space {number}", said)


def _placed_dice(table: Table) -> Iterator[Piece]:
    for key, name in LOCATIONS.items():
        dice = table.state.dice.get(key, [])
        said = [
            f"{table.name(die.seat)}'s {die.value or 'die'}{'' if die.space else ' (beside or on top)'}" for die in dice
        ]
        if key == "gear" and dice:
            yield Piece(key, name, f"On the spaces in the photo: {listed(said)}.")
        elif not all(die.value for die in dice):
            yield Piece(key, name, f"As in the photo: {listed(said)}.", "Photograph the dice.")
        elif dice:
            yield Piece(key, name, f"From the left: {', '.join(said)}.")


# A band.


def _band_board(band: Band) -> Piece:
    return Piece(
        "board",
        "Band board",
        f"On the side of {band.title}." if band.title else "On the side in the photo.",
        "Photograph it with its knobs, Rating markers and face-up cards.",
    )


def _knobs(band: Band, unknown: Sequence[str] = ()) -> Iterator[Piece]:
    tens, ones = divmod(band.awesome, 10)
    knobs = {
        "volume": ("Volume knob", f"At {band.volume}."),
        "awesome": ("Awesome knobs", f"At {band.awesome}: tens {tens}, ones {ones}."),
        "fans": ("Fans knob", f"At {band.fans}."),
    }
    for key, (name, place) in knobs.items():
        yield Piece(key, name, _AS_PHOTOGRAPHED if key in unknown else place)


def _record_deal(band: Band) -> Piece:
    met = listed(REQUIREMENTS[key] for key in band.contender.met)
    terms = f"The side for {band.deal['awesome']} Awesome and {band.deal['fans']} Fans"
    return Piece("deal", "Record Deal", f"{terms}, with a Flyer on {met}." if met else f"{terms}.")


def _checked_band(band: Band) -> Iterator[Piece]:
    """Yield a band's pieces as the win check knows them. A figure that nobody entered is left to the photo."""
    yield from _knobs(band, [*band.contender.not_given, *([] if "volume" in band.given else ["volume"])])
    entered = [f"{name} {band.rating(key)}" for key, name in RATINGS.items() if f"ratings.{key}" in band.given]
    yield Piece("ratings", "Rating markers", f"As in the photo: {listed(entered)}." if entered else _AS_PHOTOGRAPHED)
    yield _record_deal(band)
    yield Piece(
        "cards",
        "Rockers, Talents, Manager, Gear, Album and Songs",
        "From the band's bag, as in the photo.",
        "Put them in a bag of the band's own, with the Record Deal.",
    )
    groupies = f", with {counted(band.groupies, 'Groupie')}" if band.groupies_given else ""
    packing = "If the band has any, put them in its bag."
    yield Piece("tokens", "Groupies and Emergency Call", f"Those in the band's bag{groupies}.", packing)
    yield _drama_cards("Face down in front of the player, if there are any.")
    yield Piece(
        "dice",
        "Dice in hand, spare Flyers and Stickers",
        "Next to the Band board, with the dice as in the photo.",
        "Photograph any dice that are rolled but not placed.",
    )


def _known_band(table: Table, seat: int) -> Iterator[Piece]:
    band = table.state.bands[seat]
    yield from _knobs(band)
    for key, name in RATINGS.items():
        place = f"Pick space {band.picks[key]} from the left, at {band.rating(key)}."
        yield Piece(key, f"{name} marker", place if band.picks[key] else "Off the board.")
    yield _record_deal(band)
    yield from _cast(table, band)
    album = f"{printed_name(band.album_card)}." if band.album_card else "From the band's bag."
    yield Piece("album", "Album", album)
    if band.songs:
        yield Piece("songs", "Songs", f"{', then '.join(map(str, band.songs))}.")
    if band.gear:
        yield Piece("gear", "Gear", f"On the Band board: {listed(map(printed_name, band.gear))}.")
    if band.groupies:
        yield Piece("groupies", "Groupies", f"{band.groupies} in front of the player.")
    if band.stickers:
        yield Piece("stickers", "Stickers", f"On {listed(LOCATIONS[venue] for venue in band.stickers)}.")
    yield from _in_this_round(table, seat)
    yield Piece(
        "bag",
        "The band's bag",
        "What is left goes next to the Band board: spare dice, Flyers and Stickers.",
        "Pack the Rockers, Talents, Manager, Album, Songs, Record Deal, Gear, knobs, dice and tokens together.",
    )


def _cast(table: Table, band: Band) -> Iterator[Piece]:
    """Yield the band's Rockers with their Talents, and its Manager."""
    for role, title in ROLES.items():
        if role in band.rockers:
            card = " ".join(filter(None, [band.rocker_names.get(role), ROCKER_CARD.say(band.rockers[role])]))
            talents = listed(printed_name(talent.name) for talent in band.talents if talent.rocker == role)
            yield Piece(role, capital(title), f"{card}, over the Talent {talents}." if talents else f"{card}.")
    if len(band.rockers) < len(ROLES):
        yield Piece("rockers", "Other Rockers" if band.rockers else "Rockers", _AS_PHOTOGRAPHED)
    if loose := [printed_name(talent.name) for talent in band.talents if talent.rocker not in band.rockers]:
        yield Piece("talents", "Talents", f"Under the Rockers in the photo: {listed(loose)}.")
    elif band.talents_due:
        yield Piece("talents", "Other Talents", _AS_PHOTOGRAPHED)
    manager = [printed_name(band.manager) or "From the band's bag"]
    if has_emergency_call(table, band):
        manager.append("with the Emergency Call on it")
    if band.manager_used:
        manager.append("already used in this round")
    yield Piece("manager", "Manager", f"{', '.join(manager)}.")


def _in_this_round(table: Table, seat: int) -> Iterator[Piece]:
    """Yield the pieces that a band holds only during a round."""
    band = table.state.bands[seat]
    if table.state.phase == "dice" and band.rolled:
        yield Piece("dice", "Dice in hand", f"Showing {listed(band.rolled)}.")
    elif table.state.phase == "dice" and band.rolled is None and len(band.placed) <= rulebook.DICE:
        yield Piece("dice", "Dice in hand", "As in the photo, if they were rolled.", "If rolled, photograph them.")
    if band.unresolved_drama:
        yield _drama_cards(f"{counted(band.unresolved_drama, 'card')} face down in front of the player.")
    if table.state.owed_by(seat, "boosts"):
        yield Piece(
            "boosts", "Boost tokens just drawn", "In front of the player.", "Pack any that are not entered yet."
        )


def _drama_cards(place: str) -> Piece:
    return Piece("drama", "Drama cards", place, "Pack them without looking, with a name on the bag.")
