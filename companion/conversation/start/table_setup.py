"""The set-up checklist's pages: one for an open game, and one for a table that has no game yet."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from companion.conversation.box.pieces import filled_in_by, pieces_to_fill
from companion.conversation.checklist import BaseChecklistPlace, ChecklistPlace, Ticks
from companion.conversation.mend.log import MendPlace
from companion.conversation.messages import remark
from companion.conversation.page import Choice, Headline, Pointed, Question
from companion.conversation.place import BaseDevice
from companion.conversation.play import timing
from companion.conversation.play.game_place import GamePlace
from companion.conversation.session import LaidTable
from companion.conversation.start.first_game import FirstGameOffer, guides_on_offer, has_anyone_moved
from companion.conversation.start.naming import Regulars, genres_to_draw_from, rotated, who_starts
from companion.conversation.start.setup_steps import (
    SetupPart,
    stand_in_game,
    steps_for_game,
    steps_without_names,
)
from companion.conversation.task import Act, Task, ask
from companion.conversation.visibility import Viewer
from companion.core.blocks import Block, CheckButton, CheckItem, Checklist, CheckPart, Section, Span, Text
from companion.core.errors import Unreadable
from companion.core.game import AnyGame
from companion.core.schema import PrintedPiece
from companion.core.setup import Setup
from companion.core.setup_changes import reseat, usual_genres
from companion.core.text.english import listed, ordinal, printed_name
from companion.forms.menus import SetupCard
from companion.forms.piece_pictures import is_known
from companion.game_type import WHOLE_GAME
from companion.games import GAMES
from companion.store.boxes import users_box

_WHY_FILL_IN = (
    "“Fill it in” copies a piece's printed values into the app. If you skip one, the app asks when it needs it."
)


def _piece_button(id: str, title: str, held_by: Sequence[str], *, is_done: bool) -> CheckButton:
    note = f"Being filled in: {listed(held_by)}" if held_by else "Fill it in"
    return CheckButton(f"fill {id}", title, "✓ Filled in" if is_done else note, is_done)


class _SetupList(BaseChecklistPlace):
    """The base class of both pages. It puts a button on each step that has something to decide or to fill in."""

    NAME = "table_setup"
    CONTROLS = ChecklistPlace.CONTROLS._replace(phone_title="Set up the table")
    PROMPT = "Tick each step once it is done"
    ALL_TICKED = "The table is ready."
    _parts: Sequence[CheckPart] = ()

    def steps(self) -> Sequence[SetupPart]:
        raise NotImplementedError

    def decisions(self) -> list[Choice]:
        """Return the choices that decide something now. Each has a step's `decides` as its id."""
        raise NotImplementedError

    def printed_pieces(self) -> list[tuple[PrintedPiece, bool]]:
        """Return the pieces whose printed values the app needs, each with whether it has them all."""
        raise NotImplementedError

    def open_piece(self, piece: str) -> None:
        raise NotImplementedError

    def pieces_in_hand(self) -> Mapping[str, Sequence[str]]:
        """Return who is filling in each piece now, by the piece's id."""
        return {}

    def card_buttons(self) -> Iterator[tuple[str, CheckButton, Act]]:
        """Yield the id, the button and the act of each card that is entered as a move."""
        yield from ()

    def follow_game(self) -> None:
        """Build the list, once for each page."""
        super().follow_game()
        steps, in_hand = self.steps(), self.pieces_in_hand()
        buttons = {each.id: CheckButton(each.id, each.label, each.hint) for each in self.decisions()}
        self._acts = {each.id: each.act for each in self.decisions()}
        self._has_blanks = False
        with suppress(Unreadable):  # a damaged box is reported by whatever needs a value from it
            for piece, is_done in self.printed_pieces():
                buttons[piece.id] = _piece_button(piece.id, piece.title, in_hand.get(piece.id, ()), is_done=is_done)
                self._acts[buttons[piece.id].command] = partial(self.open_piece, piece.id)
                self._has_blanks |= not is_done
        for id, button, act in self.card_buttons():
            buttons[id], self._acts[button.command] = button, act
        self._parts = [part.as_check_part(buttons) for part in steps]

    def parts(self) -> Sequence[CheckPart]:
        return self._parts

    def lead_in(self) -> list[Text]:
        return [Text(Span(_WHY_FILL_IN, "quiet"))] if self._has_blanks else []

    def commands(self) -> list[Choice]:
        buttons = [(item, button) for item in Checklist(self.parts_in_view()).items for button in item.buttons]
        press = self._ask_to_finish_card if self.tasks.form else self._press
        return [
            *super().commands(),
            *(Choice(each.command, each.label, partial(press, item, each)) for item, each in buttons),
        ]

    def _ask_to_finish_card(self, item: CheckItem, button: CheckButton) -> None:
        self.say(remark(f"The open card is not saved yet. Finish or close it before “{button.label}”.", "warning"))

    def _press(self, item: CheckItem, button: CheckButton) -> Task[None] | None:
        self.point_at(item)
        act = self._acts[button.command]
        return act() if act else None

    def ask_for_genres(self, game: AnyGame, genres: Sequence[str]) -> Task[tuple[str, ...]]:
        """Ask which genres to play with instead of `genres`, offering those that the app knows of."""
        most_players = tuple(map(str, range(game.rules.seats[-1])))
        in_box = usual_genres(game, most_players)
        recent = Regulars(self.device.session.home, Viewer.at(self.device)).genres
        pool = yield from ask(partial(genres_to_draw_from, genres, [*recent, *in_box], len(in_box)))
        return tuple(pool[at] for at in sorted(random.sample(range(len(pool)), len(genres))))


class TableSetupPlace(_SetupList, ChecklistPlace, GamePlace):
    """The checklist of an open game, which can change its first player and its genres until a player has moved."""

    HEADING = "set up the table"
    DONE = "To the game"
    SURVIVES_SEAT_CHANGES = True
    _card_in_hand = ""
    """The id of the card that is being filled in here, if any."""

    def moment(self) -> None:
        """Keep the ticks for as long as the game is open."""

    @property
    def holds_up_play(self) -> bool:
        return not has_anyone_moved(self.game)

    def game_commands(self) -> list[Choice]:
        return []

    def card_buttons(self) -> Iterator[tuple[str, CheckButton, Act]]:
        cards = self.game_type.setup_cards
        for card in cards()(self.table) if cards and self.game.setup.depth == WHOLE_GAME.depth else ():
            others = [place for place in self.ticks.places if isinstance(place, TableSetupPlace)]
            held_by = [place.device.label for place in others if place._card_in_hand == card.id]
            button = _piece_button(card.id, card.title, held_by, is_done=bool(card.name))
            if card.name:
                button = button._replace(note=f"✓ {printed_name(card.name)}")
            yield card.id, button, partial(self._open_card, card)

    def _open_card(self, card: SetupCard) -> Task[None]:
        """Ask for a card that is missing, or else open the move that entered it, to be corrected."""
        for number, receipt in reversed(list(enumerate(self.game.replay.receipts, 1))):
            if (move := receipt.move) and move.verb is card.move.verb and move[move.verb.known_by] == card.name:
                self.device.open(MendPlace(self.device, self.shared, number))
                return
        self._card_in_hand = card.id
        self.redraw_all()
        try:
            yield from self.enter_setup_card(card.move)
        finally:
            self._card_in_hand = ""
            self.redraw_all()

    def booked(self, game: AnyGame) -> None:
        """Keep a list that is shared out open for late phones and for the television, as a card is no turn."""
        if self.ticks.is_dealt and self.holds_up_play:
            self.shared.opened_for_all_at[self.NAME] = len(game.lines)

    def steps(self) -> list[SetupPart]:
        """Return the list, with a part for each player only if players have phones of their own."""
        return self.shared.cached(steps_for_game, any(map(self._has_phone, self.table.seats)))

    def printed_pieces(self) -> list[tuple[PrintedPiece, bool]]:
        return pieces_to_fill(self) if self.game.setup.depth == WHOLE_GAME.depth else []

    def open_piece(self, piece: str) -> None:
        self.device.show("piece", self.shared, piece=piece)

    def pieces_in_hand(self) -> Mapping[str, Sequence[str]]:
        return filled_in_by(self.shared)

    def _has_phone(self, seat: int) -> bool:
        return bool(self.device.session.connected.phones_of(self.players[seat]))

    def parts_in_view(self) -> list[CheckPart]:
        """On a player's phone, leave out the parts that others tick on theirs, until the list is shared out."""
        parts = super().parts_in_view()
        if self.seat is None or self.ticks.is_dealt:
            return parts
        return [part for part in parts if part.seat is None or part.seat == self.seat or not self._has_phone(part.seat)]

    def decisions(self) -> list[Choice]:
        if not self.holds_up_play:
            return []
        return [
            Choice("who_starts", "Change who starts", self._pick_first, "or pick at random"),
            Choice("which_genres", "Change the genres", self._pick_genres, "or pick at random"),
        ]

    def _pick_first(self) -> Task[None]:
        players, seen = self.players, self.shared.revision
        picked = yield from ask(partial(who_starts, players))
        first = random.randrange(len(players)) if picked is None else picked
        said = f"Picked at random: {players[first]} starts." if picked is None else f"{players[first]} starts."
        yield from self._change(self.game.setup._replace(players=rotated(first, players)), seen, said)

    def _pick_genres(self) -> Task[None]:
        seen = self.shared.revision
        self.say()
        genres = yield from self.ask_for_genres(self.game, self.game.setup.genres)
        yield from self._change(self.game.setup._replace(genres=genres), seen, f"You play with {listed(genres)}.")

    def _change(self, setup: Setup, seen: int, said: str) -> Task[None]:
        if setup != self.game.setup:
            yield from self.commit(lambda game: reseat(game, setup.players, setup.genres), seen)
        self.say(remark(said, "good"))

    def question(self) -> Question:
        """Once a first game's table is ready, lead a terminal on to the lesson. A phone's game page does that."""
        question = super().question()
        if self.device.IS_PHONE or not self.is_all_ticked or "lesson" not in guides_on_offer(self):
            return question
        onward = Choice("forward", "Next: how to play", self._go_to_lesson)
        return question._replace(choices=[onward, *question.choices], default=onward.id)

    def _go_to_lesson(self) -> Task[None]:
        yield from self.finish()
        self.device.show("lesson", game=self.game_type.key)

    def finish(self) -> Task[None]:
        """Close the list, and start the first turn's clock anew, since laying the table is no part of that turn."""
        if self.game.clock.since and self.holds_up_play:
            yield from self.save(
                partial(self.shared.set_clock, lambda clock: clock.restarted(timing.now()), self.author)
            )
        offer = self.shared.state_of(FirstGameOffer)
        offer.is_table_laid = self.is_all_ticked
        if not (self.ticks.ticked and self.shown().left):  # a list that is half done stays on offer
            offer.closed_on(self.device).add(self.NAME)
        super().finish()


class TableSetupWithoutGamePlace(_SetupList):
    """The checklist with no game. It asks for the number of players, and hands its choices to the next new game."""

    DONE = "Start the game"

    def __init__(self, device: BaseDevice, game: str) -> None:
        super().__init__(device)
        self._game_type, self.rule = GAMES[game], (game, "")
        self._stand_in: AnyGame | None = None
        """None until the number of players is known."""
        self._laid, self.ticks = LaidTable(0), Ticks()

    def headline(self) -> Headline:
        players = f"{self._laid.players} players" if self._stand_in else ""
        return Headline(f"{self._game_type.title} · set up the table", players, self._game_type.key)

    def _lay_for(self, players: int) -> None:
        """Show the list for this many players, with the ticks and choices that any device has made on it so far."""
        session, key = self.device.session, self._game_type.key
        self._stand_in = stand_in_game(session.home, key, players)
        if key not in session.laid_tables or session.laid_tables[key].players != players:
            session.laid_tables[key] = LaidTable(players)
        self._laid = session.laid_tables[key]
        self.ticks = Ticks(self._laid.ticked)

    def steps(self) -> list[SetupPart]:
        return steps_without_names(self._stand_in, self._laid.first, self._laid.genres) if self._stand_in else []

    def printed_pieces(self) -> list[tuple[PrintedPiece, bool]]:
        box = users_box(self.device.session.home, self._game_type.key)
        return (
            [(piece, is_known(box, piece)) for piece in box.schema.pieces(self._laid.players)] if self._stand_in else []
        )

    def open_piece(self, piece: str) -> None:
        self.device.show("users_piece", game=self._game_type.key, players=self._laid.players, piece=piece)

    def resumed(self) -> None:
        """Show the other devices what has been filled in here."""
        self.redraw_all()

    def decisions(self) -> list[Choice]:
        if self._stand_in is None:
            return []
        return [
            Choice("who_starts", "Pick who starts", self._pick_first, "at random"),
            Choice(
                "which_genres", "Pick the genres", partial(self._pick_genres, self._stand_in), "by hand or at random"
            ),
        ]

    def _pick_first(self) -> None:
        self._laid.first = "Whoever pressed the button"
        if seats_on := random.randrange(self._laid.players):
            self._laid.first = f"The {ordinal(seats_on)} player to the left of whoever pressed the button"
        self.say(remark(f"Picked at random. {self._laid.first} starts.", "good"))
        self.redraw_all()

    def _pick_genres(self, game: AnyGame) -> Task[None]:
        self._laid.genres = yield from self.ask_for_genres(game, self._laid.genres or game.setup.genres)
        self.say(remark(f"You play with {listed(self._laid.genres)}.", "good"))
        self.redraw_all()

    def blocks(self) -> list[Block]:
        if self._stand_in:
            return super().blocks()
        about = Text("Open the box. A list to tick off says what each piece is, and where it goes.")
        return [Section(self._game_type.title, [about], look="poster", game=self._game_type.key)]

    def pointed(self, reply: Pointed) -> None:
        if self._stand_in:
            super().pointed(reply)

    def question(self) -> Question:
        if self._stand_in:
            return super().question()
        counts = [
            Choice(str(count), f"{count} players", partial(self._lay_for, count), shortcut=str(count))
            for count in self._game_type.rules().seats
        ]
        return Question("How many of you are playing?", counts, "players")

    def went_back(self) -> None:
        if self._stand_in is None:
            self.leave()
        self._stand_in = None

    def finish(self) -> None:
        self.device.show("setup", game=self._game_type.key, job=WHOLE_GAME)
