"""The page that lists a box's pieces, cards and house rules, where the user picks one to enter or correct."""

from functools import partial
from typing import NamedTuple

from companion.conversation.box.answers import ask_for_card
from companion.conversation.box.pieces import keep_in_game
from companion.conversation.messages import remark
from companion.conversation.page import Choice, Controls, Pointed, Question
from companion.conversation.place import BaseDevice, Place
from companion.conversation.play.game_place import GamePlace
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task, ask
from companion.core.blocks import Block, Item, Items, Span
from companion.core.box import Box
from companion.core.card_renaming import CardRenaming
from companion.core.limits import clamp
from companion.core.progress import tracked
from companion.core.schema import PrintedPiece, RowPath, dotted
from companion.core.text.english import printed_name
from companion.core.values import Word
from companion.forms import pickers
from companion.forms.box_questions import say_answer
from companion.forms.piece_pictures import is_known, say_value, value_keys
from companion.forms.steps import Option, Step, put
from companion.forms.teaching import Interview, RenamedRows, Rows, other_name
from companion.store.box_merge import RULES

_IN_PART_SAID = "known in part"
_KNOWN, _IN_PART, _UNKNOWN = Span("✓", "good"), Span("◐", "warning"), Span("?", "warning")


class BoxRow(NamedTuple):
    """One entry in the list of a box: a piece, a card or a house rule, with its values as text (None if unknown)."""

    key: str
    """The id of the piece, or else the key of the card or the house rule."""
    title: str
    where: str
    answer: str | None
    so_far: str
    """A description of the known part of an incomplete piece or card, or else ""."""
    is_named_card: bool = False
    is_piece: bool = False

    @classmethod
    def of(cls, box: Box, key: str) -> "BoxRow":
        answer, card = say_answer(box, key), box.schema.card(box.schema.locate(key)[0])
        is_named_card = bool(card and card.noun)
        is_begun = answer is None and any(box.own(path) is not None for path in box.schema.rows_at(key))
        return cls(key, *box.schema.question(key), answer, _IN_PART_SAID if is_begun else "", is_named_card)

    @classmethod
    def of_piece(cls, box: Box, piece: PrintedPiece) -> "BoxRow":
        if is_known(box, piece):
            return cls(piece.id, piece.title, "", "filled in", "", is_piece=True)
        is_begun = any(say_value(box, key) for key in value_keys(box, piece))
        return cls(piece.id, piece.title, "", None, _IN_PART_SAID if is_begun else "", is_piece=True)

    def item(self) -> Item:
        if self.answer:
            return Item(self.title, self.answer, mark=_KNOWN)
        if self.so_far:
            return Item(self.title, self.so_far, mark=_IN_PART)
        return Item(self.title, Span("not known yet", "quiet"), mark=_UNKNOWN)


class BoxList(Place):
    """The base class of pages that list a box. A subclass provides the box, and saves the answers."""

    NAME = "box"
    CONTROLS = Controls(
        help="The rulebooks leave out most printed numbers, so the app reads them from your own copy. Pick a piece to"
        " fill it in on its picture, or to change it. Whatever you leave out is asked for when a move first needs it.",
        keys={"rename": "r", "find": "/", "add": "+", "share": "s", "friend": "f"},
        hints={"row": "↑ ↓ pick one"},
        phone_title="The box",
    )
    player_count: int
    _cursor = 0
    _cached_listing: tuple[Box, list[BoxRow], list[Item]] | None = None

    @property
    def box(self) -> Box:
        raise NotImplementedError

    def keep(self, rows: Rows, *, is_new: bool) -> Task[None] | None:
        """Save the answered `rows`. `is_new` is True if they fill in unknown values rather than correct known ones."""
        raise NotImplementedError

    def rename(self, renaming: CardRenaming) -> Task[None] | None:
        raise NotImplementedError

    def show_piece(self, piece: str) -> None:
        raise NotImplementedError

    def _listing(self) -> tuple[Box, list[BoxRow], list[Item]]:
        """Return the box, its `BoxRow`s and their list items, cached until the box changes."""
        box = self.box
        if self._cached_listing is None or self._cached_listing[0] is not box:
            pieces = box.schema.pieces(self.player_count)
            on_pieces = {key for piece in pieces for key in piece.keys}
            keys = [key for key in box.schema.questions(box, self.player_count) if key not in on_pieces]
            rows = [BoxRow.of_piece(box, piece) for piece in pieces]
            rows += [BoxRow.of(box, key) for key in tracked(keys, "Reading the box")]
            self._cached_listing = box, rows, [row.item() for row in rows]
        return self._cached_listing

    @property
    def rows(self) -> list[BoxRow]:
        return self._listing()[1]

    def ask_row(self, key: str) -> Task[None]:
        """Ask for the card or the house rule `key`, and save the answer."""
        is_new = say_answer(self.box, key) is None and self.box.schema.locate(key)[0][0] != RULES
        rows = yield from ask_for_card(lambda: self.box, key)
        if rows:
            yield from self.keep(rows, is_new=is_new) or ()
        if isinstance(rows, RenamedRows):
            yield from self._rename(self.box.schema.locate(key)[0], rows.new_name)

    def _rename(self, card: RowPath, name: str = "") -> Task[None]:
        """Give a card another `name`, or else the one that the user is asked for."""
        name = name or (yield from ask(lambda: other_name(self.box, card)))
        yield from self.rename(CardRenaming(card[0], card[1], name)) or ()
        self.say(remark(f"✓ “{printed_name(card[1])}” is now called “{printed_name(name)}”.", "good"))
        self._point_at((card[0], name))

    def _point_at(self, card: RowPath) -> None:
        self._cursor = next((at for at, row in enumerate(self.rows) if row.key == dotted(card)), self._cursor)

    @property
    def at(self) -> int:
        return clamp(self._cursor, 0, len(self.rows) - 1)

    def blocks(self) -> list[Block]:
        return [Items(self._listing()[2], self.at)]

    def pointed(self, reply: Pointed) -> None:
        self._cursor = reply.row

    def question(self) -> Question:
        row = self.rows[self.at]
        act = partial(self.show_piece, row.key) if row.is_piece else partial(self.ask_row, row.key)
        choices = [Choice("answer", "See or change it" if row.answer else "Fill it in", act)]
        if row.is_named_card and self.box.can_rename(card := self.box.schema.locate(row.key)[0]):
            choices.append(Choice("rename", "Rename it…", partial(self._rename, card)))
        if any(card.noun for card in self.box.schema.cards):
            choices += [Choice("find", "Find a card…", self._find), Choice("add", "A new card…", self._add)]
        choices.append(Choice("back", "Done", self.leave))
        return Question(
            row.title, choices, "row", default="answer", detail=[] if row.is_piece else [row.answer or row.where]
        )

    def _find(self) -> Task[None]:
        options = [Option(row.title, at, id=row.key) for at, row in enumerate(self.rows)]
        step = Step("Which card?", options, hint="type a part of its name", default=-1, id="find")
        self._cursor = yield from ask(partial(put, step))

    def _add(self) -> Task[None]:
        nouns = {card.path[0]: card.noun for card in self.box.schema.cards if card.noun}
        group = yield from ask(partial(pickers.ask, Word("card", nouns), "What sort of card?", id="sort"))
        describe: Interview = self.box.schema.interviews[group]()
        if rows := (yield from ask(lambda: describe(self.box, (group, "")))):
            card = next(iter(rows))[:2]
            yield from self.keep(rows, is_new=say_answer(self.box, dotted(card)) is None) or ()
            self._point_at(card)


class BoxPlace(BoxList, GamePlace):
    """The page that lists and edits an open game's box. A change replays the game and updates the user's box."""

    HEADING = "the box and house rules"

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self.player_count = len(self.players)

    @property
    def box(self) -> Box:
        return self.game.box

    def keep(self, rows: Rows, *, is_new: bool) -> Task[None]:
        return keep_in_game(self, rows, is_new=is_new)

    def rename(self, renaming: CardRenaming) -> Task[None]:
        """Rename a card in the game and in the user's box, where it keeps its own values if those differ."""
        rows = {} if self.box.invented else renaming.rows(self.shared.file.lender) or renaming.rows(self.box)
        yield from self.save(partial(self.shared.commit, renaming.game, rows=rows, by=self.author, seen=self.seen))

    def show_piece(self, piece: str) -> None:
        self.show("piece", piece=piece)
