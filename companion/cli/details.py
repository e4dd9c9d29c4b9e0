"""The commands that correct a game's names, seats and details. `undo` takes back each of them."""

from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.games import opened
from companion.cli.options import AsJson, GamePath, Genres, genre_list, group
from companion.cli.output import JsonObject, checks, emit, print_lines
from companion.core.errors import Unreadable
from companion.core.text.user_text import cited

if TYPE_CHECKING:
    from companion.core.game import AnyGame, Operation
    from companion.core.renaming import Named
    from companion.store.games import GameFile

commands = group("")


@commands.command(epilog='\b\nExample: companion rename game.toml "Genre 6" Jazz')
def rename(
    file: GamePath,
    old: Annotated[str, typer.Argument(metavar="OLD", help="A player or a genre.", show_default=False)],
    new: Annotated[str, typer.Argument(metavar="NEW", show_default=False)],
    is_player: Annotated[
        bool | None,
        typer.Option("--player/--genre", help="Which is meant, if both have that name.", show_default=False),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Rename a player or a genre, in every move and in the result."""
    from companion.core import amending

    sorts: dict[bool | None, Named] = {True: "player", False: "genre"}
    _amend(opened(file), lambda game: amending.rename(game, old, new, sorts.get(is_player)), as_json)


@commands.command(epilog="\b\nExample: companion seats game.toml Simone Janis Stevie")
def seats(
    file: GamePath,
    names: Annotated[
        list[str], typer.Argument(metavar="NAME…", help="All the players, in their new order.", show_default=False)
    ],
    genres: Genres = None,
    as_json: AsJson = False,
) -> None:
    """Reorder, add or drop players. A dropped player's moves go too."""
    from companion.core import amending

    _amend(opened(file), lambda game: amending.reseat(game, names, genre_list(genres) or None), as_json)


@commands.command(epilog='\b\nExample: companion details game.toml --date "1 March 2025" --place "The Cabin"')
def details(
    file: GamePath,
    date: Annotated[
        str | None, typer.Option(metavar="D", help='When it was played, such as yesterday. "" clears it.')
    ] = None,
    place: Annotated[str | None, typer.Option(metavar="P", help='Where it was played. "" clears it.')] = None,
    note: Annotated[str | None, typer.Option(metavar="N", help='A note. "" clears it.')] = None,
    counts: Annotated[
        bool | None,
        typer.Option("--counts/--no-counts", help="Whether statistics and exports take it.", show_default=False),
    ] = None,
    colour: Annotated[
        list[str] | None,
        typer.Option("--colour", "--color", metavar="NAME=COLOUR", help="The colour of a player's pieces."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Set a game's date, place, note or colours, or leave it out."""
    from companion.core import amending
    from companion.core.text.dates import read_date

    saved = opened(file)
    day = read_date(date) if date and date.strip() else None

    def change(game: "AnyGame") -> "AnyGame":
        old = game.details
        new = old._replace(
            date=old.date if date is None else day,
            place=old.place if place is None else place,
            note=old.note if note is None else note,
            counts=old.counts if counts is None else counts,
            colours=_colours(game, colour or []),
        )
        return amending.with_details(game, new)

    if saved.preview(change).details == saved.game.details:
        _print(saved, [], as_json)
        return
    _amend(saved, change, as_json)
    if colour and not saved.record.demo:
        from companion.conversation.start.naming import Regulars

        colours = dict(zip(saved.game.setup.players, saved.game.details.colours, strict=False))
        Regulars(saved.home).remember(saved.record.game, colours)


def _colours(game: "AnyGame", given: list[str]) -> tuple[str, ...]:
    from companion.core.amending import with_colour

    for each in given:
        name, sign, colour = each.rpartition("=")
        if not sign:
            raise Unreadable(f"Write the colour {cited(each)} as NAME=COLOUR, such as {game.setup.players[0]}=red.")
        game = with_colour(game, name, colour)
    return game.details.colours


def _amend(saved: "GameFile", change: "Operation", as_json: bool) -> None:
    from companion.conversation.mend.reports import report_change

    after = saved.change(change)
    report = report_change(saved.before, after)
    changes = [*report.differences, *(f"Taken out: {receipt.line}" for receipt in report.removed)]
    _print(saved, changes, as_json)
    if report.removed and not as_json:
        print_lines(["companion undo brings them back."])


def _print(saved: "GameFile", changes: list[str], as_json: bool) -> None:
    """What has changed or, if nothing has, how it all stands."""
    from companion.cli.reports.status import warnings_of
    from companion.core.amending import say_details
    from companion.store import history

    setup, details = saved.game.setup, saved.game.details
    day = history.day(history.dated(saved.record, saved.path))
    colours = {name: details.colour_of(seat) or None for seat, name in enumerate(setup.players)}
    data: JsonObject = {
        "file": str(saved.path),
        "players": list(setup.players),
        "genres": list(setup.genres),
        "colours": colours,
        "date": day,
        "place": details.place or None,
        "note": details.note or None,
        "counts": details.counts,
        "changes": changes,
        "warnings": warnings_of(saved),
    }
    players = ", ".join(f"{name} ({colour})" if colour else name for name, colour in colours.items())
    facts = {"Players": players, "Genres": ", ".join(setup.genres), **say_details(details), "Date": day}
    standing = [f"{label}: {value}" for label, value in facts.items() if value]
    emit(as_json, data, [*(changes or standing), *checks(warnings_of(saved))])
