"""Gives a card of the box another name, also in the moves of a game that has it."""

from typing import NamedTuple

from companion.core.benefits import Gain
from companion.core.box import Box
from companion.core.game import AnyGame
from companion.core.moves import Move
from companion.core.schema import RowPath
from companion.core.text.english import printed_name
from companion.core.text.matching import slug
from companion.core.values import PLAYER, FreeText, Name, Parsed, Word


class CardRenaming(NamedTuple):
    group: str
    old: str
    new: str

    def rows(self, box: Box) -> dict[RowPath, Parsed]:
        """Return the changes to a box: the card's rows under the new name, and other cards' gains that name it.

        Raise `Unreadable` if the box has a card of the new name.
        """
        box.checked_new_name((self.group, self.old), self.new)
        groups = [self.group, *(row for row, group in box.schema.split_rows.items() if group == self.group)]
        changes: dict[RowPath, Parsed] = {}
        for path, value in box.rows.items():
            renamed = self._in_value(value, is_a_name=False)
            if path[0] in groups and self._is_old(path[1]):
                changes |= {path: None, (path[0], self.new, *path[2:]): renamed}
            elif renamed != value:
                changes[path] = renamed
        return changes

    def game(self, game: AnyGame) -> AnyGame:
        """Return the game with the card renamed, as one step of undo.

        If that would change any figure, as when a correction names the card, the moves and the old card are kept.
        """
        rows, what = self.rows(game.box), f"the renaming of “{printed_name(self.old)}”"
        moves = [receipt.move for receipt in game.replay.receipts]
        renamed = {at: str(new) for at, move in enumerate(moves) if move and (new := self._move(move)) != move}
        after = game.rewritten(what, renamed, rows)
        if self._figures(after, [self.new]) == self._figures(game, [self.old, self.new]):
            return after
        return game.rewritten(what, {}, {path: value for path, value in rows.items() if game.box.own(path) is None})

    def _is_old(self, name: str) -> bool:
        return slug(name) == slug(self.old)

    def _move(self, move: Move) -> Move:
        renamed = {}
        for name, value in move.values.items():
            kind = move.verb.by_name[name].kind
            is_other_text = isinstance(kind, FreeText | Word) and not isinstance(kind, Name)
            if kind is not PLAYER and not is_other_text:
                renamed[name] = self._in_value(value, is_a_name=True)
        return move.but(**renamed)

    def _in_value(self, value: Parsed, *, is_a_name: bool) -> Parsed:
        """Return `value` with the card renamed in its gains, and if text in it `is_a_name`, in that too."""
        if isinstance(value, Gain):
            return value._replace(details=self._in_value(value.details, is_a_name=value.kind == self.group))
        if isinstance(value, tuple):
            items = [self._in_value(item, is_a_name=is_a_name) for item in value]
            return type(value)(*items) if hasattr(value, "_fields") else tuple(items)
        return self.new if is_a_name and isinstance(value, str) and self._is_old(value) else value

    def _figures(self, game: AnyGame, names: list[str]) -> object:
        """Return the game's state as plain data, with `names` blanked out."""
        blanked = set(map(slug, names))

        def plain(data: object) -> object:
            if isinstance(data, dict):
                return {key: plain(each) for key, each in data.items()}
            if isinstance(data, list | tuple):
                return list(map(plain, data))
            return None if isinstance(data, str) and slug(data) in blanked else data

        return plain(game.view())
