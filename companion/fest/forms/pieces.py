"""A scorepad cell as pieces of cardboard: tokens, project cards and lineup boards. `scoring.py` gives their points."""

from collections.abc import Sequence
from itertools import count
from typing import Literal, NamedTuple

from companion.core.text.english import capital, counted, printed_name
from companion.core.text.matching import fold
from companion.core.text.quoting import quote
from companion.fest.moves import CATEGORY
from companion.fest.rulebook import SLOTS, STAGE_TILES, TRACKS
from companion.fest.score_text import is_unnamed, unnamed_category
from companion.fest.scoring import PlayerScore
from companion.fest.state import Table

PIECE_ROWS = ("tracks", "projects", "stages")
NEW_CATEGORY = "new category"
_MOST_KNOWN_CATEGORIES = 12
_UNFINISHED = {
    "tracks": "Give the VP beside all three tokens, or type the points.",
    "stages": "Say how many artists are on that board, or take it back.",
}


class ScoredPiece(NamedTuple):
    """A piece that a player has, or could add."""

    kind: Literal["token", "card", "board"]
    label: str
    name: str = ""
    """A token's track, or a card's category."""
    figure: int | None = None
    """The VP beside a token, or the number of artists on a board. None until it is given."""
    stars: int = 0
    colour: int = 0
    """A number that is the same for pieces of one track or one category."""

    @property
    def answer(self) -> str:
        """What sets the piece apart from the others that are offered with it."""
        if self.figure is None:
            return self.label
        return str(self.figure) if self.kind == "token" else counted(self.figure, "artist")


Pieces = tuple[ScoredPiece, ...]


class Tray(NamedTuple):
    """The pieces that are laid in one cell, and those that could come next."""

    row: str
    laid: Pieces
    points: str
    """What the laid pieces score, or "" while that is not known."""
    asks: str
    offered: dict[str, ScoredPiece]
    """The pieces to pick from, by id. Empty where a token's VP has to be typed, since the box lacks its track."""

    @property
    def unfinished(self) -> str:
        """A sentence on what the laid pieces lack, or "" if they can be scored."""
        return "" if is_complete(self.row, self.laid) else _UNFINISHED[self.row]

    def with_piece(self, piece: ScoredPiece) -> Pieces:
        """Return the laid pieces and `piece`. It replaces a board with no figure, and a fourth token starts anew."""
        if self.row == "tracks":
            return (*self.laid[: len(self.laid) % len(TRACKS)], piece)
        return (*(self.laid[:-1] if self.unfinished else self.laid), piece)

    def without(self, index: int) -> Pieces:
        """Return the laid pieces without one. Tokens are given in order, so the later ones go with it."""
        return self.laid[:index] if self.row == "tracks" else self.laid[:index] + self.laid[index + 1 :]


def is_complete(row: str, pieces: Pieces) -> bool:
    if row == "tracks":
        return len(pieces) in (0, len(TRACKS))
    return row == "projects" or all(board.figure is not None for board in pieces)


def cell_text(row: str, pieces: Pieces) -> str:
    """Write complete pieces as a scorepad cell takes them, such as `10 7 14`, `food art` or `3:4 1:2`."""
    if row == "projects":
        return " ".join(quote(card.name) for card in pieces)
    if row == "stages":
        return " ".join(f"{board.stars}:{board.figure}" for board in pieces)
    return " ".join(str(each.figure) for each in pieces)


def token(number: int, vp: int) -> ScoredPiece:
    """Return the token on a track, counted from 0, with the VP beside it."""
    track, label = list(TRACKS.items())[number]
    return ScoredPiece("token", f"{capital(label)}: {vp} VP", track, vp, colour=number)


def _board(stars: int, artists: int | None = None) -> ScoredPiece:
    label = counted(stars, "star") if artists is None else f"{counted(stars, 'star')}, {counted(artists, 'artist')}"
    return ScoredPiece("board", label, figure=artists, stars=stars)


def tray_of(table: Table, scores: Sequence[PlayerScore], seat: int, row: str, unsaved: Pieces | None) -> Tray:
    """Return a player's tray for one of the `PIECE_ROWS`. `unsaved` pieces take the place of those on the scorepad."""
    score = scores[seat]
    if row == "projects":
        tray = _cards(table, scores, score)
    elif row == "stages":
        boards = tuple(_board(*board) for board in score.column.boards or ())
        tray = _boards(boards if unsaved is None else unsaved)
    else:
        tokens = tuple(token(*each) for each in enumerate(score.tokens))
        tray = _tokens(table, tokens if unsaved is None else unsaved)
    is_scored = tray.laid and not tray.unfinished and row not in score.lacking
    return tray._replace(points=str(score.categories[row])) if is_scored else tray


def _tokens(table: Table, laid: Pieces) -> Tray:
    number = len(laid) % len(TRACKS)
    track, label = list(TRACKS.items())[number]
    printed = table.box.get("tracks", track, "vp") or ()
    offered = {f"vp {vp}": token(number, vp) for vp in printed}
    return Tray("tracks", laid, "", f"how many VP are to the right of your {label} token?", offered)


def _boards(laid: Pieces) -> Tray:
    if is_complete("stages", laid):
        offered = {f"stars {stars}": _board(stars) for stars in STAGE_TILES}
        return Tray("stages", laid, "", "add each lineup board, even an empty one", offered)
    stars = laid[-1].stars
    offered = {f"artists {artists}": _board(stars, artists) for artists in range(len(SLOTS) + 1)}
    return Tray("stages", laid, "", f"how many artists are on this {stars}-star board?", offered)


def _cards(table: Table, scores: Sequence[PlayerScore], score: PlayerScore) -> Tray:
    """Offer the categories that the box or the table has named, the player's own, and one more with no name."""
    own = [] if "projects" in score.column.points else score.column.projects or []
    on_table = [name for each in scores for name in each.column.projects or ()]
    named = {fold(name): name for name in (*CATEGORY.known(table), *on_table) if not is_unnamed(name)}
    names = dict(list(named.items())[:_MOST_KNOWN_CATEGORIES]) | {fold(name): name for name in own}
    cards = {
        key: ScoredPiece("card", printed_name(name), name, colour=at) for at, (key, name) in enumerate(names.items())
    }
    new = next(name for name in map(unnamed_category, count(1)) if fold(name) not in names)
    offered = {f"category {card.name}": card for card in cards.values()}
    offered[NEW_CATEGORY] = ScoredPiece("card", "Another category" if cards else "First card", new, colour=len(cards))
    return Tray("projects", tuple(cards[fold(name)] for name in own), "", "add each completed project", offered)
