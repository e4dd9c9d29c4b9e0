"""Builds the set-up checklist from a game's `setup_steps.toml`, with only the steps and figures that apply.

The file has parts, each with an `id`, a `title` and steps. A part with `is_for_each_player` is repeated for each seat.
"""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from string import ascii_uppercase
from typing import Any, NamedTuple

from companion.conversation.start.naming import is_unnamed
from companion.core.blocks import CheckButton, CheckItem, CheckPart
from companion.core.game import AnyGame
from companion.core.setup import Setup
from companion.core.text.english import listed, printed_name
from companion.game_type import WHOLE_GAME
from companion.games import GAMES
from companion.store.boxes import users_box
from companion.store.games import new_game
from companion.store.home import Home


class SetupStep(NamedTuple):
    """One step, with the keys that it has in the file. Names in braces in its texts stand for figures."""

    id: str
    label: str
    text: str
    players: Sequence[int] = ()
    """The numbers of players for which the step applies. Empty means all."""
    only_if: Sequence[str] = ()
    """The figures that must all be set for the step to apply."""
    unless: Sequence[str] = ()
    """The figures of which none may be set."""
    pieces: Sequence[str] = ()
    """The ids of the pieces with printed values that the step lays out."""
    decides: str = ""
    """What the players choose in this step: "who_starts" or "which_genres"."""

    def applies(self, figures: Mapping[str, object]) -> bool:
        is_for_count = not self.players or figures["players"] in self.players
        is_ruled_out = any(figures[name] for name in self.unless)
        return is_for_count and all(figures[name] for name in self.only_if) and not is_ruled_out

    def filled_in(self, part: str, figures: Mapping[str, object]) -> "SetupStep":
        label, text, *pieces = (each.format_map(figures) for each in (self.label, self.text, *self.pieces))
        return self._replace(id=f"{part}.{self.id}", label=label, text=text, pieces=pieces)


class SetupPart(NamedTuple):
    title: str
    steps: Sequence[SetupStep]
    seat: int | None = None

    def as_check_part(self, buttons: Mapping[str, CheckButton]) -> CheckPart:
        """Convert the part, giving each step those of the `buttons` whose keys are its decision or its pieces."""

        def item(step: SetupStep) -> CheckItem:
            own = tuple(buttons[key] for key in (step.decides, *step.pieces) if key in buttons)
            return CheckItem(step.id, step.label, step.text, buttons=own)

        return CheckPart(self.title, list(map(item, self.steps)), self.seat)


def stand_in_game(home: Home, key: str, players: int) -> AnyGame:
    """Return an unsaved game for this many unnamed players. Raise `Unreadable` if the game does not take so many."""
    GAMES[key].rules().check_player_count(players)
    return new_game(key, Setup(tuple(ascii_uppercase[:players])), users_box(home, key))


def steps_for_game(game: AnyGame, is_by_seat: bool) -> list[SetupPart]:
    """Return the checklist with the game's first player and genres, and a part for each seat or else one for all."""
    genres = () if any(map(is_unnamed, game.setup.genres)) else game.setup.genres
    seats = game.table.seats if is_by_seat else [None]
    return list(_parts(game, seats, game.setup.players[0], genres, is_in_app=game.setup.depth == WHOLE_GAME.depth))


def steps_without_names(game: AnyGame, first: str = "", genres: Sequence[str] = ()) -> list[SetupPart]:
    """Return the checklist for a `stand_in_game`, with one part for all players. `first` describes who starts."""
    return list(_parts(game, [None], first, genres))


def _parts(
    game: AnyGame, seats: Sequence[int | None], first: str, genres: Sequence[str], *, is_in_app: bool = False
) -> Iterator[SetupPart]:
    """Yield the parts. With `is_in_app` every move is entered, so the app's own questions finish the set-up."""
    key = game.rules.game
    common = {
        "players": len(game.setup.players),
        "first": first,
        "genres": listed(map(printed_name, genres)) if genres else "",
        "in_app": is_in_app,
    }
    common["your_genres"] = common["genres"] or f"your {len(game.setup.genres)} genres"
    for part in _read(key):
        for seat in seats if part.get("is_for_each_player") else [None]:
            own = GAMES[key].setup_figures()(game.table, seat)
            figures = {**common, **own, "seat": 0 if seat is None else seat + 1}
            title = part["title"] if seat is None else game.setup.players[seat]
            id = part["id"] if seat is None else f"{part['id']} {title}"  # so that ticks follow a change of seats
            steps = [SetupStep(**fields) for fields in part["step"]]
            yield SetupPart(title, [step.filled_in(id, figures) for step in steps if step.applies(figures)], seat)


@cache
def _read(key: str) -> Any:
    return tomllib.loads(GAMES[key].setup_steps.read_text(encoding="utf-8"))["part"]
