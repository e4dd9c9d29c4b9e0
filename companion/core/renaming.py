"""Rewrites a game's moves and undo history when a player or a genre is renamed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from companion.core.errors import Unreadable
from companion.core.moves import Move
from companion.core.notation import names_a_player, parse_values, split_moves
from companion.core.progress import tracked
from companion.core.setup import Renaming, Setup
from companion.core.table import AnyRules
from companion.core.text.matching import pick
from companion.core.text.quoting import quote, split, tokens, unquote
from companion.core.undo_history import Change
from companion.core.values import PLAIN


class Renamer(NamedTuple):
    """Replaces one player's or genre's name in a game's moves and undo history. `setup` still has the old name."""

    rules: AnyRules
    setup: Setup
    renaming: Renaming

    def steps(self, steps: tuple[Change, ...]) -> tuple[Change, ...]:
        """Replace the name in the undo steps since the last change of seats. Earlier steps had other players."""
        first = max((at + 1 for at, step in enumerate(steps) if step.changes_seats), default=0)
        return (*steps[:first], *map(self._step, steps[first:]))

    def _step(self, step: Change) -> Change:
        player = self.renaming.player
        return step._replace(
            what=self.sentence(step.what) if step.is_take_back else step.what,
            removed=self.lines(step.removed),
            added=self.lines(step.added),
            by=player(step.by),
            removed_by=tuple(map(player, step.removed_by)),
            added_by=tuple(map(player, step.added_by)),
        )

    def sentence(self, text: str) -> str:
        """Replace the player's name in an undo description or a question's id. Renaming Ann leaves Mary Ann alone."""
        if self.renaming.named != "player":
            return text
        names = "|".join(map(re.escape, sorted(self.renaming.among, key=len, reverse=True)))
        return re.sub(rf"(?<= )(?:{names})(?= |'s |$)", lambda found: self.renaming.player(found[0]), text)

    def lines(self, lines: Sequence[str]) -> tuple[str, ...]:
        return tuple(map(self.line, tracked(lines, "Renaming in the moves")))

    def line(self, line: str) -> str:
        """Return a line of moves with the name replaced. Its comment and any unparsable text are left as they are."""
        try:
            texts = split_moves(line)
        except Unreadable:
            return line
        done, rest = "", line
        for text in texts:
            before, _, rest = rest.partition(text)
            done += before + self._move(text)
        return done + rest

    def _move(self, text: str) -> str:
        body = text.lstrip("! \t")
        start = text.removesuffix(body)
        head, *after_colon = split(body, ":", 1)
        if after_colon and names_a_player(head, self.setup.players):
            is_renamed = self.renaming.player(unquote(head)) != unquote(head)
            start += quote(self.renaming.new) if is_renamed else head
            start += body.removeprefix(head).removesuffix(after_colon[0])
            body = after_colon[0]
        return start + self._values(body)

    def _values(self, body: str) -> str:
        """Replace the name in a move's arguments. They are parsed without a table, as undone lines have none."""
        verbs = self.rules.verbs[self.setup.depth]
        name, *words = tokens(body) or [""]
        try:
            verb = verbs[pick(name, verbs, "move")]
            move = Move(verb, None, parse_values(verb, words, PLAIN))
        except Unreadable:
            return body
        renamed = self.rules.renamed(move, self.renaming)
        return body if renamed == move else str(renamed)
