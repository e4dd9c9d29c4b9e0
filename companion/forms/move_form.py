"""Guided entry of any move: a move that is whole is booked at once, and any other is filled in on its card."""

from companion.core import default_player
from companion.core.corrections import SET
from companion.core.errors import Ambiguous, Missing
from companion.core.moves import Field, Move, Verb
from companion.core.table import AnyTable
from companion.core.values import PLAYER
from companion.forms.correcting import correct_any_setting
from companion.forms.fields import ask_field, is_asked, layout_of, own_form, question_of
from companion.forms.move_card import move_card, objections, remembered_tiles
from companion.forms.pickers import ask
from companion.forms.steps import Flow, Option, choose, confirm
from companion.forms.teaching import Rows


class MissingInForm(Missing):
    """Raised to pause a form while the user is asked for a missing box value. The form restarts from `so_far`."""

    def __init__(self, missing: Missing, so_far: Move) -> None:
        super().__init__(missing.message, missing.key, missing.game)
        self.part, self.so_far = missing.part, so_far


class LineWithRows(str):
    """A move's line that also carries `rows` to save in the box before the move is entered."""

    rows: Rows


def with_rows(line: str, rows: Rows | None) -> str:
    """Return `line` with any `rows` attached, to be saved in the box before it is entered."""
    if not rows:
        return line
    teaching = LineWithRows(line)
    teaching.rows = rows
    return teaching


def any_move(table: AnyTable, verb: Verb | None = None) -> Flow[str]:
    """Ask for a verb unless one is given, then for the player and the fields. Return the move's line."""
    if verb is None:
        options = [Option(each.title, each) for each in table.verbs.values()]
        verb = yield from choose("Which move?", options, hint="or type to search", id="verb")
    if verb is SET:
        return (yield from correct_any_setting(table))
    player = None
    if verb.default_player is not default_player.nobody:
        player = yield from ask(PLAYER, f"{verb.title}: who?", table, id="player")
    return (yield from fill(table, verb(player), shows_all=True))


def fill(table: AnyTable, move: Move, *, shows_all: bool = False) -> Flow[str]:
    """Ask for what a move lacks and return its line, or "" if the verb's `OwnForm` cancels it.

    A move that one answer makes whole is asked just that, unless its verb has a `CardLayout`, or `shows_all` wants its
    optional fields shown too. A move that the rules refuse always comes to its card, which says why.
    """
    if form := own_form(move.verb):
        filled = yield from form(table, move)
        return "" if filled is None else (yield from finish(table, filled.move, filled.rows))
    empty = _empty_fields(table, move)
    others = [each for each in move.verb.fields if each not in empty and question_of(each).relevant(table, move)]
    has_card = layout_of(move.verb) or remembered_tiles(table, move) or len(empty) > 1 or (shows_all and others)
    if empty and not has_card:
        move = yield from ask_field(table, move, empty[0])
        has_card = _empty_fields(table, move)
    if has_card or objections(table, move):
        move = yield from move_card(table, move, shows_all=shows_all)
    return str(move)


def finish(table: AnyTable, move: Move, rows: Rows | None = None) -> Flow[str]:
    """Ask in turn for the fields that a custom flow left empty, and return the move's line.

    `rows` are attached to the line, to be saved in the box before the move is entered.
    """
    for field in move.verb.fields:
        if field in _empty_fields(table, move):
            move = yield from ask_field(table, move, field)
    return with_rows(str(move), rows)


def amend(table: AnyTable, move: Move) -> Flow[str]:
    """Show the card of a move that is filled in already, and return the line that is entered."""
    return str((yield from move_card(table, move, is_new=False)))


def _empty_fields(table: AnyTable, move: Move) -> list[Field]:
    return [field for field in move.verb.fields if field.name not in move.values and is_asked(table, move, field)]


def fill_if_insisted(reason: str, table: AnyTable, move: Move) -> Flow[str]:
    """Show `reason`, why the rules forbid `move`. Run its form if the players insist, and otherwise return ""."""
    if (yield from confirm(reason, "Do it anyway", "Choose another action", default=1, id="despite")):
        return (yield from fill(table, move))
    return ""


def which_meaning(error: Ambiguous) -> Flow[str]:
    """Ask which meaning of an ambiguous move was intended, and return the line for that meaning."""
    return choose(error.message, [Option(label, line, line=line) for label, line in error.choices], id="meaning")
