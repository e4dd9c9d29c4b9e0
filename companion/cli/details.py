"""The commands that correct a game's names, seats and details. `undo` takes back each of them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.options import AsJson, BoxPath, HouseRules, WhichGame, group, house_rules, to_write
from companion.cli.output import JsonObject, checks, emit, print_lines, warn
from companion.cli.user_files import GamePath, opened
from companion.core.errors import Unreadable
from companion.core.text.english import listed
from companion.core.text.quoting import split, unquote
from companion.core.text.user_text import cited
from companion.games import GAMES

if TYPE_CHECKING:
    from companion.core.changes import Named
    from companion.core.game import AnyGame, Operation
    from companion.store.games import GameFile

commands = group()
Genres = Annotated[str | None, typer.Option("--genres", help="Fest Season's genres, with commas between.")]


def genre_list(genres: str | None) -> tuple[str, ...]:
    return () if genres is None else tuple(map(unquote, split(genres, ",")))


def _depth_help() -> str:
    depths = {key: [job.depth for job in game.jobs] for key, game in GAMES.items()}
    return " ".join(f"For {key}: {listed(own, 'or')}." for key, own in depths.items())


DepthName = Annotated[str, typer.Option(help=_depth_help())]


@commands.command(epilog="\b\nExample: companion new fest Janis Simone --genres metal,punk,rock,pop")
def new(
    game: WhichGame,
    names: Annotated[
        list[str], typer.Argument(metavar="NAME…", help="The players, in turn order.", show_default=False)
    ],
    file: Annotated[
        Path | None, typer.Option(help="Where to save it. Default: the data folder.", callback=to_write)
    ] = None,
    box: BoxPath = None,
    genres: Genres = None,
    faders_only: Annotated[bool, typer.Option("--faders-only", help="Track only Fest Season's faders.")] = False,
    depth: DepthName = "full",
    rule: HouseRules = None,
    date: Annotated[str | None, typer.Option(metavar="D", help="When it was played, if not today.")] = None,
    place: Annotated[str, typer.Option(metavar="P", help="Where it was played.", show_default=False)] = "",
    as_json: AsJson = False,
) -> None:
    """Create a game, and print its file's path."""
    from companion.conversation.start.naming import Regulars, is_unnamed
    from companion.core.amending import checked_details
    from companion.core.setup import Details
    from companion.core.table import Setup
    from companion.core.text.dates import read_date
    from companion.core.text.matching import pick
    from companion.store import boxes
    from companion.store.games import GameFile, new_game
    from companion.store.home import Home

    if faders_only and depth not in ("full", "faders"):
        raise Unreadable("Give --faders-only or --depth, not both.")
    home, rules = Home.default(), GAMES[game.value].rules()
    chosen_depth = pick("faders" if faders_only else depth, rules.depths, f"{rules.title} depth")
    setup = rules.checked_setup(Setup(tuple(names), chosen_depth, genre_list(genres)))
    regulars = Regulars(home)
    colours: list[str] = []
    for name in setup.players:
        colours.append(regulars.colour_of(name, game.value, colours))
    given = Details(None if date is None else read_date(date), place, colours=tuple(colours))
    own_box, details = boxes.chosen_box(home, game.value, box), checked_details(given, setup.players)
    created = GameFile.create(new_game(game.value, setup, own_box, house_rules(rule), details), home, file)
    doubts = [
        f"{name} is new. Did you mean {regular}? `companion rename` can change it."
        for name in setup.players
        if (regular := regulars.meant_by(name, setup.players))
    ]
    if unnamed := list(filter(is_unnamed, setup.genres)):
        doubts.append(f"Not named yet: {listed(unnamed)}. Use --genres, or `companion rename`.")
    data = {"file": str(created.path), "needs": created.game.view()["needs"], "warnings": doubts}
    emit(as_json, data, [str(created.path)])
    if doubts and not as_json:
        warn("\n".join(checks(doubts)))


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
