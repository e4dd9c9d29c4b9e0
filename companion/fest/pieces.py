"""Every component of Fest Season, for packing a paused game away and putting it back."""

from collections.abc import Iterator

from companion.core.pieces import Piece, PieceGroup
from companion.core.text.english import capital, counted, listed, ordinal
from companion.fest import rulebook
from companion.fest.board import Channel, Fader, FestBoard, Knob, Lineup, ObjectiveCard, Token, board
from companion.fest.rulebook import Unlock
from companion.fest.state import Table

_AS_PHOTOGRAPHED = "As in the photo."
_UNLOCKS: dict[Unlock, tuple[str, str]] = {
    "slots": ("Time slots token", "On the lock of the amenities track."),
    "mud": ("Terrain token", "On the shovel of the attendance track."),
}
"""The name of each unlock token, and where it lies until it is earned."""
_MARKETS = (
    Piece(
        "constructions",
        "Construction market",
        "As in the photo, with its bag at hand.",
        "Photograph it. Keep its tiles apart from those in the bag.",
    ),
    Piece(
        "artists",
        "Artist market",
        "As in the photo, with its bag at hand.",
        "Photograph it. Keep its tiles, and the unused genres, out of the bag.",
    ),
    Piece("projects", "Project market", _AS_PHOTOGRAPHED, "Photograph it, and pack its cards."),
    Piece(
        "deck",
        "Project deck and discards",
        "Below the market: the deck face down on the left, the discards on the right.",
        "Pack each pile by itself, without looking or shuffling.",
    ),
    Piece("stages", "Spare stages and lineup boards", "Near the construction market, sorted by stars."),
)
_UNTRACKED = (
    Piece(
        "knobs",
        "Genre labels and knobs",
        _AS_PHOTOGRAPHED,
        "Photograph them from above, so that each knob's line can be read.",
    ),
    Piece("tracks", "Cubes and unlock tokens on the tracks", _AS_PHOTOGRAPHED, "Photograph the three tracks."),
    Piece("objectives", "Objectives and their cubes", _AS_PHOTOGRAPHED, "Photograph them, and pack the four cards."),
)
"""The parts of the main board that the fader tracker does not know."""
_MODULES = Piece(
    "modules",
    "Events or other modules, if you use any",
    _AS_PHOTOGRAPHED,
    "Photograph and pack their pieces. The app knows none of them.",
)


def groups(table: Table) -> Iterator[PieceGroup]:
    shown = board(table)
    yield PieceGroup("faders", "Main board and faders", list(_main_board(table, shown)))
    if shown.depth == "full":
        yield PieceGroup("knobs", "Genre labels and knobs", list(map(_knob, shown.knobs)))
        yield PieceGroup("objectives", "Objectives", list(_objectives(shown)))
    else:
        yield PieceGroup("rest", "The rest of the main board", _UNTRACKED)
    yield PieceGroup("markets", "Markets", (*_MARKETS, _MODULES))
    for seat, name in enumerate(table.setup.players):
        is_known = shown.depth == "full" and seat not in table.state.undealt
        own = _known_pieces(shown.channels[seat]) if is_known else _unknown_pieces()
        yield PieceGroup(f"seat{seat}", name, [*own, _spares(seat)], seat)


def reminders(table: Table) -> Iterator[str]:
    state = table.state
    if state.moved and not state.acted:
        yield f"{table.name(state.turn)} has moved the {state.moved} fader, and has yet to take its action."
    if sellers := [table.name(seat) for seat in state.may_discard if state.players[seat].hand]:
        yield f"{listed(sellers)} may still discard projects for the last sale."


def _main_board(table: Table, shown: FestBoard) -> Iterator[Piece]:
    yield Piece("board", "Main board", "In the middle, with the objectives sheet and the scorepad nearby.")
    yield _fader(shown.faders[0], "the lowest space")
    for fader in shown.faders[1:]:
        yield _fader(fader, f"the start for {len(table.setup.players)} players")


def _fader(fader: Fader, start: str) -> Piece:
    place = f"{counted(fader.at, 'space')} above {start}." if fader.at else f"On {start}."
    return Piece(fader.name, f"{fader.title} fader", place)


def _knob(knob: Knob) -> Piece:
    place = capital(rulebook.say_line(knob.line))
    return Piece(knob.genre, knob.genre, f"{place}." if knob.volume is None else f"{place}, at volume {knob.volume}.")


def _objectives(shown: FestBoard) -> Iterator[Piece]:
    yield from map(_objective, shown.objectives)
    if len(shown.objectives) < rulebook.OBJECTIVES:
        name = "The other objectives" if shown.objectives else "The four objectives"
        yield Piece("cards", name, _AS_PHOTOGRAPHED, "Photograph them with any cubes, and pack all four cards.")
    else:
        yield Piece("cards", "Objective cards", "The others stay in the box.", "Pack the four in play by themselves.")


def _objective(card: ObjectiveCard) -> Piece:
    cubes = ", then ".join(marker.name for marker in card.markers)
    place = f"Face up, with cubes from the left: {cubes}." if cubes else "Face up, with no cubes."
    return Piece(f"card {card.name}", card.name, place)


def _unknown_pieces() -> Iterator[Piece]:
    yield Piece(
        "board",
        "Player board",
        "As in the photo: venue, money, hype, sponsor counter and unlock tokens.",
        "Photograph it with the venue, money, hype, sponsor counter and unlock tokens. Pack its tiles.",
    )
    yield Piece("lineup", "Lineup boards and artists", _AS_PHOTOGRAPHED, "Photograph and pack them.")
    yield _completed_projects("From their bag, face up.")
    yield _hand("From their bag, hidden from the others.")


def _known_pieces(channel: Channel) -> Iterator[Piece]:
    built = listed(f"{each.amount} {each.category}" for each in channel.built)
    yield Piece(
        "board",
        "Player board and venue",
        f"As in the photo. Built: {built}." if built else _AS_PHOTOGRAPHED,
        "Photograph it with the lineup boards beside it. Pack the venue's tiles, the boards and their artists.",
    )
    yield Piece("money", "Money (small cylinder)", f"On {channel.money}.")
    yield Piece("hype", "Hype (big cylinder)", _steps_up(channel.hype) + ".")
    yield Piece("sponsors", "Sponsor counter", f"At {channel.sponsors} on the money track.")
    yield from map(_cube, rulebook.TRACKS, channel.tokens)
    for unlock, (name, start) in _UNLOCKS.items():
        yield Piece(unlock, name, "On the player board." if unlock in channel.unlocked else start)
    for number, lineup in enumerate(channel.lineups, 1):
        yield Piece(f"lineup{number}", f"{ordinal(number)} lineup board {'★' * lineup.stars}", _artists(lineup))
    if channel.projects:
        yield _completed_projects(f"From their bag, face up: {listed(channel.projects)}.")
    if channel.hand:
        yield _hand(f"{counted(channel.hand, 'card')} from their bag, hidden from the others.")


def _steps_up(steps: int) -> str:
    return rulebook.say_step(steps) if steps else "On the lowest step"


def _cube(track: str, token: Token) -> Piece:
    place = _steps_up(token.step) if token.value is None else f"{_steps_up(token.step)}, at {token.value}"
    return Piece(track, f"{capital(token.title)} cube", f"{place}.")


def _artists(lineup: Lineup) -> str:
    if not lineup.artists:
        return "No artists."
    return f"From the bottom: {', '.join(slot.artist.genre if slot.artist else 'empty' for slot in lineup.slots)}."


def _completed_projects(place: str) -> Piece:
    return Piece("projects", "Completed projects", place, "Pack them apart from the cards in hand.")


def _hand(place: str) -> Piece:
    return Piece("hand", "Projects in hand", place, "Pack them face down, with a name on the bag. Take no photo.")


def _spares(seat: int) -> Piece:
    name = "Spare cubes, action reminders and player aid"
    return Piece("spares", name, "Beside the player board" + (", with setup card 1." if seat == 0 else "."))
