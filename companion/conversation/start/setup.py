"""The form that starts a game, at any depth."""

from functools import partial
from itertools import count
from string import ascii_uppercase

from companion.conversation.checklist import Ticks, TicksByList
from companion.conversation.messages import remark
from companion.conversation.page import Choice, Controls, Headline, Pasted, Pointed, Question, Suggestion, Typed
from companion.conversation.place import BaseDevice, Place
from companion.conversation.session import LaidTable
from companion.conversation.start.naming import (
    Regulars,
    is_unnamed,
    known_spelling,
    named_genres,
    unique_names,
    which_colour,
)
from companion.conversation.task import Task, ask
from companion.conversation.visibility import Viewer
from companion.core.blocks import Block, Item, Items, Span
from companion.core.errors import Unreadable
from companion.core.limits import clamp
from companion.core.setup import Details, Setup, with_default_colours
from companion.core.setup_changes import recoloured
from companion.core.text.english import counted, listed
from companion.core.text.matching import checked_names, fold
from companion.core.text.user_text import cited
from companion.forms.steps import Takes, confirm
from companion.game_type import Job
from companion.games import GAMES


class SetupPlace(Place):
    """The page that starts a new game: it asks for the players' names and, in Fest Season, the genres."""

    NAME = "setup"
    CONTROLS = Controls(
        help="Type each name and press Enter, in turn order, or paste them all. Tab completes a regular player's name. ↑ and ↓"
        " go to any line, and typing replaces it. Enter on the empty line starts. Ctrl+O gives a player the colour of"
        " their pieces, which is remembered, and Ctrl+F lets the player on this line go first.",
        keys={"remove": "Del", "colour": "Ctrl+O", "first": "Ctrl+F"},
        hints={"genre": "another name, then Enter, to replace it", "player": "a name, then Enter"},
        typing="names",
    )

    def __init__(self, device: BaseDevice, game: str, job: Job) -> None:
        super().__init__(device)
        self._game_type, self._job = GAMES[game], job
        self._player_counts = GAMES[game].rules().seats
        self._seats = self._player_counts[-1]
        self._players: list[str] = []
        self._at = 0
        self._is_just_filled = False
        """Whether the last seat was just filled. The cursor stays on it, so another name must not overwrite it."""
        self._colours: list[str] = []
        self._regulars = Regulars(device.session.home, Viewer.at(device))
        self._laid = device.session.laid_tables.get(game, LaidTable(0))
        self._genre_names = [*self._laid.genres, *self._regulars.genres]
        if self._laid.first:
            self.say(remark(f"{self._laid.first} starts, so give that name first.", "good"))

    def _genres(self) -> list[str]:
        """Return the genres for the new game: those typed or recently used, filled up with the defaults."""
        if not self._job.names_genres:
            return []
        in_play = len(self._usual_genres(max(self._player_counts[0], len(self._players))))
        return unique_names([*self._genre_names, *self._usual_genres(self._seats)])[:in_play]

    def _usual_genres(self, players: int) -> tuple[str, ...]:
        return self._game_type.rules().checked_setup(Setup(tuple(ascii_uppercase[:players]), self._job.depth)).genres

    def _rows(self) -> list[int]:
        """Return the indexes of the visible rows, seats first and then genres. A phone shows only one empty seat."""
        seats = min(self._seats, len(self._players) + 1) if self.device.IS_PHONE else self._seats
        return [*range(seats), *range(self._seats, self._seats + len(self._genres()))]

    def _point_at(self, row: int) -> None:
        self._at = clamp(row, 0, self._seats + len(self._genres()) - 1)

    def headline(self) -> Headline:
        return Headline(f"{self._game_type.title} · who is playing?", self._job.title, self._game_type.key)

    def blocks(self) -> list[Block]:
        rows, genres = self._rows(), self._genres()
        items = [self._seat_item(row) for row in rows if row < self._seats]
        items[0] = items[0]._replace(heading="Players, clockwise round the table")
        on_phone = f"You use {len(genres)} of the box's kinds of music. Tap one to swap it"
        heading = on_phone if self.device.IS_PHONE else "Kinds of music in this game"
        for number, genre in enumerate(genres, 1):
            name = Span("not named yet", "warning") if is_unnamed(genre) else Span(genre, "strong")
            items.append(Item(Span(f"Genre {number}", "quiet"), name, heading=heading if number == 1 else ""))
        return [Items(items, rows.index(self._at if self._at in rows else len(self._players)))]

    def _seat_item(self, seat: int) -> Item:
        label, dot = Span(f"Player {seat + 1}", "quiet"), Span("●", seat=seat)
        if seat >= len(self._players):
            return Item(label, note="type a name", mark=dot) if seat == len(self._players) else Item(label, note="·")
        notes = filter(None, [self._colours[seat], "goes first" if seat == 0 else ""])
        return Item(label, Span(self._players[seat], "strong", seat), ", ".join(notes), dot)

    @property
    def colours(self) -> tuple[str, ...]:
        return with_default_colours(self._colours, self._seats)

    def question(self) -> Question:
        choices, default = [], None
        if len(self._players) in self._player_counts:
            choices, default = [Choice("start", f"Start with {len(self._players)} players", self._start)], "start"
        if self._at >= self._seats:
            number = self._at - self._seats
            genre = self._genres()[number]
            prompt = (
                "Take a genre label from the box, and type its name"
                if is_unnamed(genre)
                else f"Keep {genre}, or type the name on another genre label"
            )
            return Question(prompt, choices, "genre", default, Takes.TEXT)
        for name in self._names_to_offer():
            hint = "" if name in self._regulars.names else "add with no name"
            choices.append(Choice(f"name {name}", name, partial(self._take, [name]), hint))
        if self._players:
            seat = min(self._at, len(self._players) - 1)
            choices.append(Choice("colour", f"Pick {self._players[seat]}'s colour", partial(self._pick_colour, seat)))
        if self._at < len(self._players):
            choices.append(Choice("remove", f"Remove {self._players[self._at]}", self._remove))
            if self._at:
                choices.append(Choice("first", f"{self._players[self._at]} starts", self._go_first))
        return Question(self._seat_prompt(), choices, "player", default, Takes.TEXT)

    def _seat_prompt(self) -> str:
        if self._is_just_filled:
            return f"{self._seats} is the most players that this game takes"
        if self._at < len(self._players):
            return f"Keep {self._players[self._at]}, or type another name"
        if len(self._players) in self._player_counts:
            return "Anyone else? Type the next name, or start"
        return f"Who sits to the left of {self._players[-1]}?" if self._players else "Who goes first? Type a name"

    def _is_free(self, name: str) -> bool:
        return fold(name) not in map(fold, self._players)

    def _names_to_offer(self) -> list[str]:
        """Return recent players who are not seated yet, and a placeholder such as "Player 2" to avoid typing."""
        stand_ins = (f"Player {number}" for number in count(min(self._at, len(self._players)) + 1))
        names = [*self._regulars.offered(self._players), next(filter(self._is_free, stand_ins))]
        return list(filter(self._is_free, dict.fromkeys(names)))

    def suggestions(self, text: str) -> list[Suggestion]:
        if self._at >= self._seats:
            return []
        names = [name for name in self._regulars.names if fold(name).startswith(fold(text)) and self._is_free(name)]
        return [Suggestion(name, Typed(name)) for name in names]

    def pointed(self, reply: Pointed) -> None:
        self._is_just_filled = False
        rows = self._rows()
        self._point_at(rows[clamp(reply.row, 0, len(rows) - 1)])

    def typed(self, reply: Typed) -> Task[None]:
        if reply.text.strip():
            yield from self._take_checking_typos([reply.text])

    def pasted(self, reply: Pasted) -> Task[None]:
        """Enter each pasted line or cell as a name, starting at the cursor's row."""
        names = [reply.typed.strip(), *(name for row in reply.rows for name in row)]
        return self._take_checking_typos([name for name in names if name])

    def _take_checking_typos(self, names: list[str]) -> Task[None]:
        """Enter `names`, first asking "Did you mean…?" for each that looks like a typo for a recent player."""
        others = [name for seat, name in enumerate(self._players) if seat != self._at]
        if self._at < self._seats and not self._is_just_filled:
            for at, name in enumerate(names):
                names[at] = known_spelling(name, self._regulars.names)
                names[at] = yield from self._regulars.ask_if_typo(names[at], [*others, *names])
        self._take(names)

    def _take(self, new: list[str]) -> None:
        """Validate the `new` player or genre names and enter them from the cursor's row on: all of them, or none."""
        if self._is_just_filled:
            raise Unreadable(f"{self._game_type.title} takes at most {self._seats} players.")
        if self._at < self._seats:
            self._seat(_with_names(self._players, min(self._at, len(self._players)), new, self._seats, "player"))
            self._is_just_filled = len(self._players) == self._seats
            self._point_at(min(len(self._players), self._seats - 1))
        else:
            genres = self._genres()
            self._genre_names[: len(genres)] = _with_names(genres, self._at - self._seats, new, len(genres), "genre")
            self._point_at(self._at + len(new))
        self.say()
        if len(new) == 1 and "," in new[0]:
            self.say(remark(f"{cited(new[0])} counts as one name. Type one name at a time.", "warning"))

    def _seat(self, players: list[str]) -> None:
        """Set the list of players. Existing ones keep their colours, and new ones get their last colour if free."""
        colours = {name: colour for name, colour in zip(self._players, self._colours, strict=True) if name in players}
        for name in players:
            colours.setdefault(name, self._regulars.colour_of(name, self._game_type.key, colours.values()))
        self._players, self._colours = players, [colours[name] for name in players]
        self.unsaved = ", ".join(players)

    def _remove(self) -> None:
        self._seat([name for seat, name in enumerate(self._players) if seat != self._at])
        self._is_just_filled = False

    def _go_first(self) -> None:
        self._seat([*self._players[self._at :], *self._players[: self._at]])
        self._at, self._is_just_filled = 0, False

    def _pick_colour(self, seat: int) -> Task[None]:
        colour = yield from ask(partial(which_colour, self._players, self._colours, seat))
        self._colours = list(recoloured(self._colours, seat, colour))

    def went_back(self) -> Task[None]:
        prompt = f"Leave without starting a game for {listed(self._players)}?"
        question = partial(confirm, prompt, "Yes, leave", "No, stay", default=1, id="leave")
        if not self._players or (yield from ask(question)):
            self.leave()

    def _start(self) -> Task[None]:
        genres = yield from ask(partial(named_genres, self._genres(), self._regulars.genres))
        self._genre_names[: len(genres)] = genres
        yield from self.device.confirm_other_game()
        details = Details(colours=tuple(self._colours) if any(self._colours) else ())
        if not self._job.names_genres:
            genres = tuple(f"Genre {number}" for number, _ in enumerate(self._usual_genres(len(self._players)), 1))
        setup = Setup(tuple(self._players), self._job.depth, genres)
        started = self.device.session.games.start(self._game_type.key, setup, details, self._job.first_move)
        self._regulars.remember(self._game_type.key, dict(zip(self._players, self._colours, strict=True)))
        self.device.session.laid_tables.pop(self._game_type.key, None)
        started.state_of(TicksByList)["table_setup"] = Ticks(self._laid.ticked)
        self.device.open_game(started)


def _with_names(names: list[str], at: int, new: list[str], room: int, what: str) -> list[str]:
    """Return `names` with `new` written over them from index `at`. Raise if that makes more than `room` names."""
    changed = [*names[:at], *new, *names[at + len(new) :]]
    if len(changed) > room:
        raise Unreadable(f"There is room for {counted(room - at, what)} from here on, not {len(new)}.")
    return list(checked_names(changed, what, is_new=True))
