"""Questions about players' names, colours, genres and dates, shared by the set-up, rematch and details pages."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from companion.conversation.task import Task, ask
from companion.conversation.visibility import OWNER, Viewer
from companion.core.errors import CompanionError
from companion.core.setup import COLOURS, Month
from companion.core.text.dates import read_day_or_month
from companion.core.text.english import capital, listed
from companion.core.text.matching import checked_names, fold, spellings
from companion.forms.steps import Flow, Option, ask_text, choose, confirm
from companion.store import people
from companion.store.home import Home
from companion.store.recent import latest_games

_GAMES_TO_RECALL = 12
_MOST_OFFERED = 8


class Regulars:
    """The players, locations and genres of recent games, newest first, to suggest. Unreadable files are skipped."""

    def __init__(self, home: Home, viewer: Viewer = OWNER) -> None:
        self._home = home
        records = [saved.record for saved in latest_games(home, _GAMES_TO_RECALL) if saved.record]
        records = [record for record in records if viewer.may_list(record.setup.players, is_finished=True)]
        setups = [record.setup for record in records]
        self.places = unique_names(record.details.place for record in records if record.details.place)
        self._people: people.People = {}
        with suppress(CompanionError):
            self._people = people.read_people(home)
        known = self._people if viewer.table is None else {}
        self.names = list(people.everyone((name for setup in setups for name in setup.players), known).values())
        self.genres = unique_names(genre for setup in setups for genre in setup.genres if not is_unnamed(genre))

    def offered(self, seated: Sequence[str]) -> list[str]:
        return [name for name in self.names[:_MOST_OFFERED] if fold(name) not in map(fold, seated)]

    def meant_by(self, name: str, seated: Sequence[str]) -> str | None:
        """Return the recent player, not in `seated`, whose name is one typo away from `name`, or None."""
        meant = people.suggested_name(name, self.names, self._people)
        return meant if meant and fold(meant) not in map(fold, seated) else None

    def ask_if_typo(self, name: str, seated: Sequence[str]) -> Task[str]:
        """Return `name`, or a recent player's similar name if the user confirms that it was a typo for that."""
        if not (regular := self.meant_by(name, seated)):
            return name
        yes, no = f"Yes, {regular}", f"No, {name.strip()} is new"
        question = partial(confirm, f"Did you mean {regular}?", yes, no, default=-1, id=f"meant {regular}")
        return regular if (yield from ask(question)) else name

    def colour_of(self, name: str, game: str, taken: Iterable[str]) -> str:
        """Return the colour that the player last had in this game, or "" if there is none or it is taken."""
        person = self._people.get(fold(name))
        colour = person.colours.get(game, "") if person else ""
        return "" if colour in taken else colour

    def remember(self, game: str, colours: Mapping[str, str]) -> None:
        with suppress(CompanionError):
            people.remember_colours(self._home, game, {name: colour for name, colour in colours.items() if colour})


def unique_names(names: Iterable[str]) -> list[str]:
    """Return the names without repeats, each in its first spelling."""
    return list(spellings(names).values())


def known_spelling(typed: str, known: Iterable[str]) -> str:
    """Return the spelling in `known` of a name typed in lower case ("axl" gives "Axl"), or else `typed` itself."""
    return next((name for name in known if typed.islower() and fold(name) == fold(typed.strip())), typed)


def is_unnamed(genre: str) -> bool:
    """Return whether a genre's name is a placeholder, such as "Genre 6"."""
    word, _, number = fold(genre).partition(" ")
    return word == "genre" and number.isdecimal()


def new_name(prompt: str, what: str, others: Sequence[str], offered: Sequence[str] = ()) -> Flow[str]:
    """Ask for a name that differs from the `others`. `what` is "player" or "genre"."""

    def read(text: str) -> str:
        return checked_names([*others, text], what, is_new=True)[-1]

    return ask_text(prompt, read, [Option(name, name) for name in offered[:_MOST_OFFERED]], id="name")


def named_genres(genres: Sequence[str], known: Sequence[str], first: int = 0) -> Flow[tuple[str, ...]]:
    """Ask for a real name for each placeholder genre from index `first` on, and return all the genres."""
    named = list(genres)
    for at, genre in enumerate(genres):
        if at >= first and is_unnamed(genre):
            named[at] = yield from _genre_name(at, named, known)
    return tuple(named)


def _genre_name(at: int, genres: Sequence[str], known: Sequence[str]) -> Flow[str]:
    others = [genre for genre in genres if not is_unnamed(genre)]
    free = [name for name in unique_names(known) if not is_unnamed(name) and fold(name) not in map(fold, others)]
    prompt = f"You play with {len(genres)} genres (kinds of music). Take another genre label, and type its name."
    return _label_name(prompt, others, [Option(name, name) for name in free[:_MOST_OFFERED]], id=f"genre {at}")


def _label_name(prompt: str, others: Sequence[str], options: Sequence[Option[str]], *, id: str) -> Flow[str]:
    """Ask for the name on a genre's label, which must differ from the `others`."""

    def read(text: str) -> str:
        name = checked_names([*others, text], "genre", is_new=True)[-1]
        if is_unnamed(name):
            raise CompanionError("Type the kind of music that is printed on the label.")
        return name

    hint, detail = "its name, then Enter", [f"So far: {listed(others)}."]
    return ask_text(prompt, read, options, hint, detail, id=id)


def genres_to_draw_from(genres: Sequence[str], known: Sequence[str], in_box: int) -> Flow[Sequence[str]]:
    """Ask how to change the `genres` in play. Return those among which to draw, with no spare one if chosen by hand."""
    swaps = [
        Option[int | None](f"Swap {genre} for another", at, id=f"swap {at}")
        for at, genre in enumerate(genres)
        if not is_unnamed(genre)
    ]
    options = [Option[int | None](f"Pick {len(genres)} at random", None, id="random"), *swaps]
    at = yield from choose("Which genres do you want?", options, id="genres")
    if at is not None:
        others = [name for name in known if fold(name) != fold(genres[at])]
        return (yield from named_genres([*genres[:at], f"Genre {at + 1}", *genres[at + 1 :]], others))
    pool = [name for name in unique_names([*genres, *known]) if not is_unnamed(name)][:in_box]
    while len(pool) < in_box:
        prompt = f"The box has {in_box} genre labels, and the app knows {len(pool)}. Type the name on another."
        enough = [Option(f"Just pick among these {len(pool)}", "", id="enough")] if len(pool) > len(genres) else []
        if not (name := (yield from _label_name(prompt, pool, enough, id=f"label {len(pool)}"))):
            break
        pool = [*pool, name]
    return pool


def which_colour(players: Sequence[str], colours: Sequence[str], seat: int) -> Flow[str]:
    owners = {colour: name for name, colour in zip(players, colours, strict=True) if name != players[seat]}
    options = [
        Option(capital(colour), colour, f"swap with {owners[colour]}" if colour in owners else "") for colour in COLOURS
    ]
    if colours[seat]:
        options.append(Option("No colour", "", id="none"))
    return choose(f"Which colour are {players[seat]}'s pieces?", options, id=f"colour {seat}")


def which_day(*, is_given: bool) -> Flow[date | Month | None]:
    today = date.today()
    options = [
        Option[date | Month | None]("Today", today, id="today"),
        Option[date | Month | None]("Yesterday", today - timedelta(days=1), id="yesterday"),
    ]
    if is_given:
        options.append(Option("The day it was entered", None))
    hint, detail = "such as Friday or 1 March 2025, then Enter", ["A month will do, such as March 2025."]
    return ask_text("When was it played?", read_day_or_month, options, hint, detail, id="date")


def who_starts(players: Sequence[str]) -> Flow[int | None]:
    options = [Option[int | None](name, seat, id=name) for seat, name in enumerate(players)]
    return choose("Who starts?", [*options, Option("Pick at random", None, id="random")], id="first")


def rotated(first: int, by_seat: Sequence[str]) -> tuple[str, ...]:
    """Rotate the list `by_seat` so that seat `first` comes first, which keeps the seating order."""
    return (*by_seat[first:], *by_seat[:first])
