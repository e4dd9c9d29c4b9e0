"""What every report on a game has: its state, what is still open, and the file's warnings."""

from collections.abc import Iterator

from companion.cli.output import INVENTED, JsonObject
from companion.conversation.box.reports import corrections
from companion.core.game import AnyGame
from companion.core.result import Result
from companion.core.text.english import listed
from companion.store.games import GameFile
from companion.store.record import result_table


def result_data(result: Result | None) -> JsonObject | None:
    return result_table(result) if result else None


def state_data(game: AnyGame) -> JsonObject:
    return {**game.view(), "result": result_data(game.result)}


def warnings_of(file: GameFile) -> list[str]:
    way_on = "To correct this game too, open it in the app, or repeat `companion box set` with --file."
    corrected = [f"{each.sentence} {way_on}" for each in corrections(file)]
    return [*file.warnings, *corrected, *filter(None, [file.notice])]


def owed_lines(game: AnyGame) -> list[str]:
    table = game.table
    return [f"{table.name(owed.seat)} owes: {game.rules.say_owed(owed)}" for owed in table.state.owed]


def caution_lines(game: AnyGame) -> Iterator[str]:
    """Why the figures may not be the real ones."""
    if flagged := game.replay.flagged:
        yield f"Flagged: move {listed(flagged)}. The log says why."
    if game.box.invented:
        yield INVENTED
