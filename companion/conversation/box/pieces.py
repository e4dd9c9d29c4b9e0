"""The page that fills in one piece of cardboard on its picture, in an open game's box or in the user's own."""

from collections.abc import Callable
from functools import partial

from companion.conversation.box.answers import AnsweredElsewhere, save_box_rows
from companion.conversation.form import Form
from companion.conversation.mend.mending import mend
from companion.conversation.messages import UNCHANGED
from companion.conversation.page import Choice, Controls, Headline, Pointed, Question, Revision, Typed, question_for
from companion.conversation.place import BaseDevice, Place
from companion.conversation.play.file_place import FilePlace
from companion.conversation.shared_game import SharedGame
from companion.conversation.start.first_game import has_anyone_moved
from companion.conversation.task import Task, confirm_or_withdraw, finish
from companion.core.blocks import Block
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.game import AnyGame
from companion.core.limits import clamp
from companion.core.schema import PrintedPiece, Schema
from companion.forms.box_questions import ask_value, doubts_about
from companion.forms.piece_pictures import is_known, piece_pictures, say_value, value_keys
from companion.forms.steps import Flow
from companion.forms.teaching import Rows
from companion.games import GAMES
from companion.store import boxes


def pieces_to_fill(place: FilePlace) -> list[tuple[PrintedPiece, bool]]:
    """Return the game's pieces, each with whether the game's box or the user's has all of its values."""
    box, lender = place.game.box, place.shared.file.lender
    return [(piece, is_known(box, piece) or is_known(lender, piece)) for piece in box.schema.pieces(len(place.players))]


def filled_in_by(shared: SharedGame) -> dict[str, list[str]]:
    """Return who has each piece's page open, by the piece's id."""
    names: dict[str, list[str]] = {}
    for place in shared.state_of(_OpenPieces):
        names.setdefault(place.piece.id, []).append(place.device.label)
    return names


def keep_in_game(place: FilePlace, rows: Rows, *, is_new: bool) -> Task[None]:
    """Save values that no move has asked for. If they correct others, or alter past moves, show what changes first."""

    def answered(game: AnyGame) -> AnyGame:
        return game.checked_successor(game.answer(rows))

    def commit(seen: Revision | None) -> AnyGame:
        return place.shared.commit(answered, rows=rows, by=place.author, seen=seen)

    game, is_under_way = place.game, has_anyone_moved(place.game)
    if is_new and (
        not is_under_way or game.replay.missing or game.with_known_rows(rows).table.state == game.table.state
    ):
        yield from save_box_rows(place, rows)
    elif is_under_way and game.answer(rows).latest:
        yield from mend(place, answered, commit)
    else:
        yield from place.save(partial(commit, None))


def _piece(schema: Schema, players: int, id: str) -> PrintedPiece:
    return next(piece for piece in schema.pieces(players) if piece.id == id)


class _PiecePlace(Place):
    """Asks for the lit space of a piece, saves the answer at once, and lights the next space that is empty."""

    NAME = "piece"
    CONTROLS = Controls(
        help="Copy what is printed on the lit space. Each answer is saved at once, so you can stop whenever you like."
        " ↑ and ↓, or a click, pick another space. Several values can be typed in one line with spaces between:"
        " 0 2 4 7, or - money:2 amenities/attendance, where - is nothing and / is a choice.",
        phone_foot=("back",),
    )
    piece: PrintedPiece
    _picked = ""
    """The key of the space that the user has picked, if any."""
    _answered = ""
    """The key of the space that was answered last here."""

    @property
    def box(self) -> Box:
        raise NotImplementedError

    def keep(self, rows: Rows, *, is_new: bool) -> Task[None] | None:
        """Save the answered `rows`. `is_new` is True if they fill in unknown values rather than correct known ones."""
        raise NotImplementedError

    @property
    def _lit(self) -> str:
        """The key of the space that is asked for, or "" if all are filled in and none is picked."""
        keys = value_keys(self.box, self.piece)
        if self._picked in keys:
            return self._picked
        start = keys.index(self._answered) if self._answered in keys else 0
        return next((key for key in (*keys[start:], *keys[:start]) if not say_value(self.box, key)), "")

    def blocks(self) -> list[Block]:
        return [*piece_pictures(self.box, self.piece, self._lit)]

    def question(self) -> Question:
        if not self._lit:
            detail = ["Compare it with the real piece. To change a value, pick it above."]
            finished = Choice("next", "Done", self.leave)
            return Question("✓ This piece is filled in.", [finished], default="next", detail=detail)
        step = next(ask_value(self.box, self._lit))
        question = question_for(step, lambda index: self._answer(lambda form: form.pick(index)))
        stop = Choice("back", "Stop for now", self.leave)
        return question._replace(choices=[*question.choices, stop], hint=f"{step.hint} · ↑ ↓ other spaces")

    def pointed(self, reply: Pointed) -> None:
        keys = value_keys(self.box, self.piece)
        self._picked = keys[clamp(reply.row, 0, len(keys) - 1)]

    def typed(self, reply: Typed) -> Task[None]:
        def give(form: Form[Rows]) -> None:
            if not (form.step and form.step.read):
                raise Unreadable("Pick one of the answers.")
            form.type(reply.text, form.step.read(reply.text.strip()))

        if not self._lit:
            raise Unreadable("Pick a space on the picture first.")
        return self._answer(give)

    def _answer(self, give: Callable[[Form[Rows]], None]) -> Task[None]:
        """Start the lit space's questions, let `give` answer the first, ask any others, and save the answer."""
        key = self._lit
        was = say_value(self.box, key)

        def questions() -> Flow[Rows]:
            if say_value(self.box, key) != was:
                raise AnsweredElsewhere
            return ask_value(self.box, key)

        form = Form(questions)
        form.begin()
        give(form)
        self.say()
        rows = yield from finish(form)
        if doubts := doubts_about(self.box, rows):
            prompt, detail = "That looks like a slip. Is it really printed so?", [f"⚠ {each}" for each in doubts]
            yield from confirm_or_withdraw(prompt, detail, id="slip", yes="Yes, keep it", if_dropped=UNCHANGED)
        is_new = all(self.box.own(path) is None for path in rows) and not was
        yield from self.keep(rows, is_new=is_new) or ()
        self._picked, self._answered = "", key


class _OpenPieces(list["PiecePlace"]):
    """The pages of an open game's pieces, on all devices."""


class PiecePlace(_PiecePlace, FilePlace):
    """A piece of an open game. An answer goes in the user's box too."""

    HAS_NEWS_FOR_PHONES = False
    SURVIVES_SEAT_CHANGES = True

    def __init__(self, device: BaseDevice, shared: SharedGame, piece: str) -> None:
        super().__init__(device, shared)
        self.piece = _piece(self.box.schema, len(self.players), piece)

    @property
    def box(self) -> Box:
        return self.game.box

    def opened(self) -> Task[None]:
        """Show the others who is here, and copy what the user's box knows of the piece."""
        self.shared.state_of(_OpenPieces).append(self)
        self.shared.redraw_all()
        if self._with_users_values(self.game) is not self.game:
            yield from self.commit(self._with_users_values)

    def _with_users_values(self, game: AnyGame) -> AnyGame:
        for key in self.piece.keys:
            if not is_known(game.box, self.piece._replace(keys=(key,))):
                game = game.borrow(key, self.shared.file.lender) or game
        return game

    def closed(self) -> None:
        self.tasks.drop_all()
        self.shared.state_of(_OpenPieces).remove(self)
        super().closed()
        self.shared.redraw_all()

    def follow_seats(self) -> None:
        """Follow a change in the number of players, which gives some pieces other rows."""
        pieces = self.box.schema.pieces(len(self.players))
        self.piece = next((piece for piece in pieces if piece.id == self.piece.id), self.piece)

    def headline(self) -> Headline:
        return Headline(self.piece.title, self.headline_aside(), self.game_type.key)

    def keep(self, rows: Rows, *, is_new: bool) -> Task[None]:
        return keep_in_game(self, rows, is_new=is_new)


class UsersPiecePlace(_PiecePlace):
    """A piece in the user's own box, which new games copy their values from."""

    def __init__(self, device: BaseDevice, game: str, players: int, piece: str) -> None:
        super().__init__(device)
        self._game, self._box = game, boxes.users_box(device.session.home, game)
        self.piece = _piece(self._box.schema, players, piece)

    @property
    def box(self) -> Box:
        return self._box

    def headline(self) -> Headline:
        return Headline(self.piece.title, "made-up numbers" if self.box.invented else GAMES[self._game].title)

    def keep(self, rows: Rows, *, is_new: bool) -> None:
        self._box = boxes.change_box(self.device.session.home, self._game, partial(Box.with_rows, rows=rows))
