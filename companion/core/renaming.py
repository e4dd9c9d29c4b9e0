"""Another name for a player or a genre, in every move, step of undo, plan and passed question of a game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from companion.core.changes import Change, Renaming
from companion.core.errors import Unreadable
from companion.core.moves import Move
from companion.core.notation import names_a_player, parse_values, split_moves
from companion.core.text.matching import pick
from companion.core.text.quoting import quote, split, tokens, unquote
from companion.core.values import PLAIN

if TYPE_CHECKING:
    from companion.core.game import AnyGame


def renamed_parts(game: AnyGame, renaming: Renaming) -> dict[str, object]:
    """The fields of a game that hold names, with the new one."""
    setup = game.setup
    return {
        "setup": setup._replace(
            players=tuple(map(renaming.player, setup.players)), genres=tuple(map(renaming.genre, setup.genres))
        ),
        "lines": _lines(game, game.lines, renaming),
        "undos": _steps(game, game.undos, renaming),
        "redos": _steps(game, game.redos, renaming),
        "entered_by": tuple(map(renaming.player, game.entered_by)),
        "passed": tuple(each._replace(question=_in_words(each.question, renaming)) for each in game.passed),
        "plans": tuple(
            each._replace(player=renaming.player(each.player), line=renamed_line(game, each.line, renaming))
            for each in game.plans
        ),
    }


def _steps(game: AnyGame, steps: tuple[Change, ...], renaming: Renaming) -> tuple[Change, ...]:
    """Steps beyond a change of seats stay as they are. They are about other players, and are only reached through it."""
    first = max((at + 1 for at, step in enumerate(steps) if step.changes_seats), default=0)
    return (*steps[:first], *(_step(game, step, renaming) for step in steps[first:]))


def _step(game: AnyGame, step: Change, renaming: Renaming) -> Change:
    return step._replace(
        what=_in_words(step.what, renaming) if step.is_take_back else step.what,
        removed=_lines(game, step.removed, renaming),
        added=_lines(game, step.added, renaming),
        by=renaming.player(step.by),
        removed_by=tuple(map(renaming.player, step.removed_by)),
        added_by=tuple(map(renaming.player, step.added_by)),
    )


def _in_words(text: str, renaming: Renaming) -> str:
    """The longest name is looked for first, so that a new name for Ann leaves Mary Ann alone."""
    if renaming.named != "player":
        return text
    names = "|".join(map(re.escape, sorted(renaming.among, key=len, reverse=True)))
    return re.sub(rf"(?<= )(?:{names})(?= |'s |$)", lambda found: renaming.player(found[0]), text)


def _lines(game: AnyGame, lines: Iterable[str], renaming: Renaming) -> tuple[str, ...]:
    return tuple(renamed_line(game, line, renaming) for line in lines)


def renamed_line(game: AnyGame, line: str, renaming: Renaming) -> str:
    """Only the name changes. A comment stays, and so does whatever cannot be read."""
    try:
        texts = split_moves(line)
    except Unreadable:
        return line
    done, rest = "", line
    for text in texts:
        before, _, rest = rest.partition(text)
        done += before + "".join(_renamed_move(game, text, renaming))
    return done + rest


def _renamed_move(game: AnyGame, text: str, renaming: Renaming) -> Iterator[str]:
    body = text.lstrip("! \t")
    yield text.removesuffix(body)
    head, *after_colon = split(body, ":", 1)
    if after_colon and names_a_player(head, game.setup.players):
        is_meant = renaming.player(unquote(head)) != unquote(head)
        yield (quote(renaming.new) if is_meant else head) + body.removeprefix(head).removesuffix(after_colon[0])
        body = after_colon[0]
    yield _renamed_values(game, body, renaming)


def _renamed_values(game: AnyGame, body: str, renaming: Renaming) -> str:
    """The move is read with no table, since a line in a step of undo has none."""
    verbs = game.rules.verbs[game.setup.depth]
    name, *words = tokens(body) or [""]
    try:
        verb = verbs[pick(name, verbs, "move")]
        move = Move(verb, None, parse_values(verb, words, PLAIN))
    except Unreadable:
        return body
    renamed = game.rules.renamed(move, renaming)
    return body if renamed == move else str(renamed)
