"""The page for editing a game's players, genres, date, location and note, during the game or after it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from companion.conversation.mend.reports import say_differences
from companion.conversation.messages import line
from companion.conversation.page import Choice, Controls, Draft, Pointed, Question, Revision
from companion.conversation.place import BaseDevice
from companion.conversation.play.game_place import GamePlace
from companion.conversation.shared_game import OVERTAKEN, SharedGame
from companion.conversation.start.naming import (
    Regulars,
    known_spelling,
    named_genres,
    new_name,
    which_colour,
    which_day,
)
from companion.conversation.task import Task, ask, confirm_or_withdraw
from companion.conversation.visibility import Viewer
from companion.core import limits, setup_changes
from companion.core.blocks import Block, Item, Items, Span
from companion.core.errors import StaleChange
from companion.core.game import AnyGame, Operation
from companion.core.setup import Details, NameKind
from companion.core.text.dates import say_date
from companion.core.text.english import counted, listed
from companion.core.text.user_text import checked_text
from companion.forms.steps import Flow, Option, ask_text, choose
from companion.store import history

_MOST_MOVES_NAMED = 3


class _Row(NamedTuple):
    """One row of the details page: its list item, and the prompt and choices shown while it is selected."""

    item: Item
    prompt: str
    choices: list[Choice]


def _row(label: str, value: str, *choices: Choice, note: str = "", seat: int | None = None) -> _Row:
    mark = "" if seat is None else Span("●", seat=seat)
    item = Item(Span(label, "quiet"), Span(value, "strong", seat) if value else Span("·", "quiet"), note, mark)
    return _Row(item, f"{label}: {value}" if value else label, list(choices))


_change = partial(Choice, "change")


class DetailsPlace(GamePlace):
    NAME = "details"
    HEADING = "players and details"
    SURVIVES_SEAT_CHANGES = True
    CONTROLS = Controls(
        help="↑ and ↓ pick a line, and Enter changes it. A new name goes through every move and the result. Seats can change"
        " until the first turn, and at any time in a scorepad or a win check. Undo takes back any of it.",
        keys={"change": "c", "colour": "o", "earlier": "<", "later": ">", "leave": "-"},
        hints={"row": "↑ ↓ pick a line"},
    )

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._regulars = Regulars(shared.file.home, Viewer.at(device))
        self._at = self.seat or 0

    def _rows(self) -> list[_Row]:
        rows = [
            _row(f"Player {seat + 1}", name, *self._player_choices(seat, name), note=self._note(seat), seat=seat)
            for seat, name in enumerate(self.players)
        ]
        if not setup_changes.has_fixed_seats(self.game) and len(self.players) + 1 in self.game.rules.seats:
            rows.append(
                _Row(Item(Span("+ Add a player", "quiet")), "Add a player", [_change("Add a player", self._add)])
            )
        genres = [
            _row(f"Genre {number}", name, _change("Rename", partial(self._rename, "genre", name)))
            for number, name in enumerate(self.game.setup.genres, 1)
        ]
        return [*rows, *self._detail_rows(), *genres]

    def _detail_rows(self) -> list[_Row]:
        place, note, counts = self.game.details.place, self.game.details.note, self.game.details.counts
        played = self.game.details.date or history.played_at(
            history.dated(self.shared.file.record, self.shared.file.path)
        )
        change_note = _change("Change the note" if note else "Write a note", self._change_note)
        flip = partial(self._change_details, lambda details: details._replace(counts=not counts))
        change_counts = _change("Leave this game out" if counts else "Count this game", flip)
        return [
            _row("Date", say_date(played) if played else "", _change("Change the date", self._change_date)),
            _row("Place", place, _change("Change the place" if place else "Add the place", self._change_place)),
            *([] if self.hides_note else [_row("Note", note, change_note)._replace(prompt="Note")]),
            _row("Counted", "yes" if counts else "no", change_counts, note="in the statistics and exports"),
        ]

    def _note(self, seat: int) -> str:
        notes = [self.game.details.colour_of(seat), "has left" if self._has_left(seat) else ""]
        return ", ".join(filter(None, notes))

    def _has_left(self, seat: int) -> bool:
        return self.players[seat] in self.shared.players_who_left

    def blocks(self) -> list[Block]:
        rows = self._rows()
        return [Items([row.item for row in rows], min(self._at, len(rows) - 1))]

    def pointed(self, reply: Pointed) -> Task[None] | None:
        """Move the cursor. A tap on a row that has only one choice also picks that choice."""
        self._at = limits.clamp(reply.row, 0, len(self._rows()) - 1)
        choices = self._rows()[self._at].choices
        act = choices[0].act if reply.is_tap and len(choices) == 1 else None
        return act() if act else None

    def question(self) -> Question:
        rows = self._rows()
        row = rows[min(self._at, len(rows) - 1)]
        is_fixed = self._at < len(self.players) and setup_changes.has_fixed_seats(self.game)
        detail = ["The first turn has fixed the seats."] if is_fixed else []
        return Question(row.prompt, [*row.choices, Choice("back", "Done", self.leave)], "row", "change", detail=detail)

    def _player_choices(self, seat: int, name: str) -> list[Choice]:
        choices = [
            _change("Rename", partial(self._rename, "player", name)),
            Choice("colour", "Colour", partial(self._change_colour, seat)),
        ]
        if not setup_changes.has_fixed_seats(self.game):
            if seat > 0:
                choices.append(Choice("earlier", "Move up", partial(self._move, seat, seat - 1)))
            if seat < len(self.players) - 1:
                choices.append(Choice("later", "Move down", partial(self._move, seat, seat + 1)))
            if len(self.players) - 1 in self.game.rules.seats:
                choices.append(Choice("drop", "Remove", partial(self._drop, name)))
        elif "leave" in self.table.verbs and self.table.state.phase != "over":
            verb, label = ("rejoin", "Comes back") if self._has_left(seat) else ("leave", "Has to leave")
            move = self.table.verbs[verb](name)
            choices.append(Choice("leave", label, lambda: self.enter_line(move, self.seen)))
        return choices

    def _amend(self, change: Operation, seen: Revision | None = None) -> Task[None]:
        after = yield from self.commit(change, seen)
        self.tasks.hold("")
        said = say_differences(list(setup_changes.amendments(self.shared.file.before, after)))
        self.device.announce(line(Span("✓ ", "good"), said))

    # Names.

    def _rename(self, named: NameKind, old: str) -> Task[None]:
        names = self.players if named == "player" else self.game.setup.genres
        others = [name for name in names if name != old]
        unused_genres = [genre for genre in self._regulars.genres if genre not in names]
        known = self._regulars.offered(names) if named == "player" else unused_genres
        new = yield from ask(partial(new_name, f"What should {old} be called?", named, others, known))
        if named == "player":
            new = yield from self._regulars.ask_if_typo(new, names)
        if new != old:
            yield from self._amend(lambda game: setup_changes.rename(game, old, new, named))
            self._remember_colours()

    # Seats.

    def _move(self, seat: int, to: int) -> Task[None]:
        players = list(self.players)
        players[seat], players[to] = players[to], players[seat]
        yield from self._reseat(players, self.game.setup.genres, self.players)
        self._at = to

    def _add(self) -> Task[None]:
        seated = self.players
        name = yield from ask(partial(new_name, "Who joins?", "player", seated, self._regulars.offered(seated)))
        players = (*seated, (yield from self._regulars.ask_if_typo(known_spelling(name, self._regulars.names), seated)))
        in_play, usual = self.game.setup.genres, setup_changes.usual_genres(self.game, players)
        stand_ins = [f"Genre {number}" for number in range(len(in_play) + 1, len(usual) + 1)]
        known = [*self._regulars.genres, *usual]
        genres = yield from ask(partial(named_genres, [*in_play, *stand_ins], known, first=len(in_play)))
        yield from self._reseat(players, genres, seated)

    def _drop(self, name: str) -> Task[None]:
        seated = self.players
        players = tuple(each for each in seated if each != name)
        genres = yield from ask(partial(_genres_that_stay, self.game, players))
        yield from self._reseat(players, genres, seated)

    def _reseat(self, players: Sequence[str], genres: Sequence[str], seated: Sequence[str]) -> Task[None]:
        """Set the players and genres, confirming if that drops a move or a player. Fail if `seated` is out of date."""

        def change(game: AnyGame) -> AnyGame:
            if game.setup.players != seated:
                raise StaleChange(OVERTAKEN)
            return setup_changes.reseat(game, players, genres)

        seen = self.shared.revision
        confirm = partial(confirm_or_withdraw, yes="Yes, do it", no="No, leave it", id="reseat")
        if dropped := setup_changes.dropped_moves(self.game, self.shared.preview(change)):
            prompt = f"That takes {counted(len(dropped), 'move')} out, which Undo can bring back. Go ahead?"
            yield from confirm(prompt, [receipt.sentence for receipt in dropped[:_MOST_MOVES_NAMED]])
        elif gone := [name for name in seated if name not in players]:
            yield from confirm(f"Take {listed(gone)} out of this game?")
        yield from self._amend(change, seen)

    # Details.

    def _change_details(self, change: Callable[[Details], Details]) -> Task[None]:
        return self._amend(lambda game: setup_changes.with_details(game, change(game.details)))

    def _change_colour(self, seat: int) -> Task[None]:
        name = self.players[seat]
        colour = yield from ask(partial(which_colour, self.players, _colours(self.game), seat))
        yield from self._amend(lambda game: setup_changes.with_colour(game, name, colour))
        self._remember_colours()

    def _remember_colours(self) -> None:
        self._regulars.remember(self.game_type.key, dict(zip(self.players, _colours(self.game), strict=True)))

    def _change_date(self) -> Task[None]:
        day = yield from ask(partial(which_day, is_given=self.game.details.date is not None))
        yield from self._change_details(lambda details: details._replace(date=day))

    def _change_place(self) -> Task[None]:
        now = self.game.details.place
        options = [Option(place, place) for place in self._regulars.places if place != now]
        place = yield from self._ask_text("Where was it played?", "place", limits.NAME, now, options)
        place = known_spelling(place, [each for each in self._regulars.places if each != now])
        yield from self._change_details(lambda details: details._replace(place=place))

    def _change_note(self) -> Task[None]:
        now = self.game.details.note
        self.draft = Draft(now, "to edit") if now else None
        note = yield from self._ask_text("A note on this game?", "note", limits.NOTE, now, [])
        yield from self._change_details(lambda details: details._replace(note=note))

    def _ask_text(self, prompt: str, what: str, most: int, now: str, options: list[Option[str]]) -> Task[str]:
        clearing = [Option(f"No {what}", "")] if now else []
        read = partial(checked_text, what=what, most=most)
        return ask(partial(ask_text, prompt, read, [*options, *clearing], id=what))


def _colours(game: AnyGame) -> list[str]:
    return [game.details.colour_of(seat) for seat in game.table.seats]


def _genres_that_stay(game: AnyGame, players: tuple[str, ...]) -> Flow[list[str]]:
    """Ask which genres to drop until their number suits the smaller group `players`, and return the rest."""
    genres, unused = list(game.setup.genres), setup_changes.unused_genres(game)
    while len(genres) > (wanted := len(setup_changes.usual_genres(game, players))):
        options = [Option(genre, genre, "" if genre in unused else "has figures") for genre in genres]
        prompt = f"{len(players)} players use {wanted} genres, not {len(genres)}. Which one goes?"
        genres.remove((yield from choose(prompt, options, id="genre to drop")))
    return genres
