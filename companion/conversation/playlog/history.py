"""The history: the list of saved games, from which a game is opened, copied, exported, deleted or restored."""

from functools import partial
from pathlib import Path

from companion.conversation.messages import Line, remark
from companion.conversation.page import Choice, Controls, Headline, Pointed, Question
from companion.conversation.place import BaseDevice, Place
from companion.conversation.playlog.saved_game import GameActions, SavedGamePlace
from companion.conversation.playlog.stats import SharedFilter, StatsPlace, whose_games
from companion.conversation.share.export import export_games
from companion.conversation.start.home import resume
from companion.conversation.task import Task
from companion.conversation.visibility import Viewer
from companion.core.blocks import TURNS_PAGE, Block, Span, TableBlock, Text, Words
from companion.core.errors import CompanionError
from companion.core.limits import clamp
from companion.core.setup import say_place_and_note
from companion.core.text.english import counted
from companion.playlog.tables import history_row
from companion.store import trash
from companion.store.game_record import Saved
from companion.store.history import GameSummary
from companion.store.index import index, trash_index


class HistoryPlace(Place):
    """The list of games. The laptop offers a game's choices under the list, and a phone on the game's own page."""

    NAME = "history"
    LISTS_GAMES = True
    LISTS_DAMAGED = True
    CONTROLS = Controls(
        help="↑ and ↓ pick a game. A copy is for trying something out, and never counts in the statistics. A deleted"
        " game goes to the trash, from which it can be restored. The filter holds for the statistics and the export too.",
        keys={
            "recap": "r",
            "copy": "+",
            "accept": "!",
            "stats": "s",
            "export": "e",
            "filter": "f",
            "unfilter": "a",
            "trash": "t",
            "restore": "r",
        },
        hints={"game": "↑ ↓ pick a game"},
        phone_labels={"stats": "Statistics"},
        phone_foot=("export", "trash"),
    )

    def __init__(self, device: BaseDevice) -> None:
        super().__init__(device)
        self._home = device.session.home
        self._is_trash = False
        self._at = 0
        self._filter = SharedFilter()
        self._actions = GameActions(self, self._done)
        self._read()

    def _read(self) -> None:
        found = trash_index(self._home) if self._is_trash else index(self._home)
        self._viewer = Viewer.at(self.device)
        self._visible = self._viewer.games(found.entries)
        self._entries = self._visible if self._is_trash else self._wanted(self._visible)
        damaged = found.damaged if self.LISTS_DAMAGED and not self.device.IS_GUEST else []
        self._listed: list[GameSummary | Saved] = [*self._entries, *damaged]
        self._rows = list(map(self._row, self._listed))
        self._at = min(self._at, max(0, len(self._listed) - 1))

    def _wanted(self, entries: list[GameSummary]) -> list[GameSummary]:
        return self._filter.wanted.applied(entries)

    def _row(self, game: GameSummary | Saved) -> tuple[Words, ...]:
        if isinstance(game, Saved):
            name = "A damaged game" if self.device.IS_PHONE else game.path.name
            return "", "", "", (Span("⚑ cannot be read  ", "bad"), name)
        *cells, outcome = history_row(game)
        return *cells, (*outcome, Span(f" · at {game.place}", "quiet")) if game.place else outcome

    @property
    def _picked(self) -> GameSummary | Saved | None:
        """The game or the damaged file under the cursor."""
        return self._listed[self._at] if self._listed else None

    def _filtered(self) -> None:
        self._at = 0
        self._done()

    def resumed(self) -> None:
        self._read()

    def failed(self, error: CompanionError) -> None:
        super().failed(error)
        self._read()

    def pointed(self, reply: Pointed) -> Task[None] | None:
        """Move the cursor. On a phone, open the game's page too, unless the tap only turns the list's page."""
        if self.tasks.form:  # a question about one game must not come to stand under another
            return None
        self._at = clamp(reply.row, 0, max(0, len(self._listed) - 1))
        is_opening = self.device.IS_PHONE and reply.column != TURNS_PAGE and not self._is_trash
        if is_opening and isinstance(self._picked, GameSummary):
            self.say()
            return self._open(self._picked)
        return None

    def _open(self, game: GameSummary) -> Task[None] | None:
        self.device.open(SavedGamePlace(self.device, game.path))
        return None

    def went_back(self) -> None:
        if self._is_trash and self.device.IS_PHONE:
            self._flip()
        else:
            self.leave()

    def headline(self) -> Headline:
        count = counted(len(self._listed), "game")
        if self._is_trash:
            return Headline("Trash", count, "between")
        if self._filter.wanted.is_set:
            count = f"{len(self._entries)} of {counted(len(self._visible), 'game')}"
        return self._filter.headline(self.device, "Play log" if self.device.IS_PHONE else "History", count, "between")

    def blocks(self) -> list[Block]:
        picked = self._picked
        blocks: list[Block] = [TableBlock("", (), self._rows, left=4, at=self._at)] if picked else []
        if self.device.IS_PHONE:
            return [*whose_games(self._viewer), *blocks]
        if isinstance(picked, GameSummary):
            if about := say_place_and_note(picked.place, picked.note):
                blocks.append(Text(about))
            if picked.warning and not self._is_trash:
                blocks.append(Text(Span(picked.warning, "warning")))
        return blocks

    def question(self) -> Question:
        picked, is_phone = self._picked, self.device.IS_PHONE
        if self._is_trash:
            return self._trash_question(picked)
        if picked is None:
            return self._empty_question()
        if is_phone and isinstance(picked, GameSummary):
            return self._phone_question()
        choices = [*self._actions.choices(picked), *self._list_choices()]
        if isinstance(picked, Saved):
            return Question("This game cannot be read" if is_phone else picked.problem, choices, "game")
        return Question(picked.path.name, choices, "game", default="open")

    def _phone_question(self) -> Question:
        return Question("", self._list_choices(), "reading", default="stats")

    def _list_choices(self) -> list[Choice]:
        export = "Export these" if self._filter.wanted.is_set else "Export all"
        return [
            Choice("stats", "Stats", lambda: self.device.open(StatsPlace(self.device, self._filter))),
            Choice("export", export, self._export, needs_owner=True),
            *self._filter.choices(self._visible, self._filtered),
            Choice("trash", "Trash", self._flip, needs_owner=True),
        ]

    def _empty_question(self) -> Question:
        choices = [choice for choice in self._list_choices() if choice.id not in ("stats", "export")]
        choices.append(Choice("back", "Back", self.leave, needs_laptop=True))
        if self._filter.wanted.is_set:
            return Question("No game fits the filter", choices, default="unfilter")
        return Question("No game has been saved yet", choices, default=None if self.device.IS_PHONE else "trash")

    def _trash_question(self, picked: GameSummary | Saved | None) -> Question:
        is_phone = self.device.IS_PHONE
        flip = Choice("trash", "Back to the play log" if is_phone else "Back to the history", self._flip)
        if picked is None:
            choices = [flip, Choice("back", "Back", self.leave, needs_laptop=True)]
            return Question("The trash is empty", choices, default="trash")
        restore = Choice("restore", "Restore", partial(self._restore, picked.path))
        prompt = "Restore the marked game?" if is_phone else picked.path.name
        return Question(prompt, [restore, flip], default="restore")

    def _done(self, *message: Line) -> None:
        """Show the message, or clear the last one, and reload the list of games."""
        self.say(*message)
        self._read()

    def _flip(self) -> None:
        self._is_trash = not self._is_trash
        self._done()

    def _restore(self, path: Path) -> None:
        trash.restore_game(self._home, path)
        self._done(remark("Restored.", "good"))

    def _export(self) -> Task[None]:
        self._read()
        return export_games(self, self._entries)


class UnfinishedPlace(HistoryPlace):
    """The history's unfinished games alone, so that any of them can be resumed."""

    NAME = "unfinished"
    LISTS_DAMAGED = False
    CONTROLS = HistoryPlace.CONTROLS._replace(help="↑ and ↓ pick a game, and Enter resumes it.")

    def _wanted(self, entries: list[GameSummary]) -> list[GameSummary]:
        return [entry for entry in entries if entry.result is None]

    def headline(self) -> Headline:
        return Headline("Unfinished games", counted(len(self._entries), "game"), "between")

    def _open(self, game: GameSummary) -> Task[None]:
        return resume(self.device, game.path)

    def _phone_question(self) -> Question:
        return Question("Tap a game to go on with it")

    def _list_choices(self) -> list[Choice]:
        return []

    def _empty_question(self) -> Question:
        return Question("No game is unfinished", [Choice("back", "Back", self.leave)], default="back")
