"""The base class of the pages that show a game's result."""

from functools import partial

from companion.conversation.messages import remark
from companion.conversation.page import Choice, Controls, Question
from companion.conversation.place import BaseDevice
from companion.conversation.play.game_place import GamePlace
from companion.conversation.share.files import offer
from companion.conversation.share.game_files import game_file
from companion.conversation.shared_game import SharedGame
from companion.conversation.start.rematch import rematch
from companion.conversation.visibility import Viewer
from companion.core.game import AnyGame
from companion.core.result import Result
from companion.games import announced_result
from companion.playlog.new_records import announcements, records_set_by
from companion.store.games import GameFile
from companion.store.results import with_totals


def _record_sentences(game: AnyGame, file: GameFile, viewer: Viewer) -> tuple[str, ...]:
    if file.record.demo or announced_result(game) is None:
        return ()
    return tuple(announcements(records_set_by(file.home, file.path, viewer.games)))


class ResultPlace(GamePlace):
    HAS_NEWS_FOR_PHONES = False
    CONTROLS = Controls(
        keys={"recap": "r", "leaders": "w", "correct": "c", "home": "h"}, phone_labels={"correct": "Correct"}
    )

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._was_final = self.final is not None

    def follow_game(self) -> None:
        """Leave if the page would give the winner away. A phone also leaves if the game's end is undone."""
        if self.gives_winner_away:
            self.leave()
            self.device.places[-1].brief_message = (
                remark("The totals stay hidden until the winner is shown.", "warning"),
            )
        elif self.device.IS_PHONE and self._was_final and self.final is None:
            self.leave()
        else:
            super().follow_game()

    @property
    def gives_winner_away(self) -> bool:
        """Whether this page would reveal hidden totals while phones are connected. A laptop alone may always look."""
        return self.hides_totals and bool(self.device.session.connected.phones)

    def game_commands(self) -> list[Choice]:
        return []

    @property
    def final(self) -> Result | None:
        """The game's result, or None until it may be announced."""
        return announced_result(self.game)

    def sole_winner(self) -> str:
        """Return the winner's name, or "" if the win is shared or not announced yet."""
        result = self.final
        return result.winners[0] if result and len(result.winners) == 1 else ""

    def new_records(self) -> tuple[str, ...]:
        """Return a sentence for each kind of record that the game has set, once its winner is announced."""
        if self.shared.has_secret_totals:
            return ()
        return self.shared.cached(_record_sentences, self.shared.file, Viewer.at(self.device))

    def other_saved_result(self) -> str:
        """Return a warning if the result saved in the file differs from the one that its moves give, or else ""."""
        file = self.shared.file
        if file.result_differs and file.record.result:
            return f"The result that was saved with this game differs: {with_totals(file.record.result)}."
        return ""

    def question(self) -> Question:
        if self.final is None:
            return Question(
                "The score so far", [Choice("back", "Back to the game", self.leave)], "reading", default="back"
            )
        choices = [
            Choice("recap", "Recap", partial(self.show, "recap")),
            *([Choice("share", "Share")] if self.device.IS_PHONE else []),
            Choice("rematch", "Rematch", lambda: rematch(self.device, self.shared.file.record, self.shared)),
            Choice("correct", "Correct something", self.leave),
            Choice("note", "Details", partial(self.show, "details")),
            Choice("home", "Another game" if self.device.IS_PHONE else "Home", self.device.go_home),
        ]
        if not self.shared.file.record.demo:
            leaders = partial(self.device.show, "leaders", game=self.game_type.key)
            choices.insert(2, Choice("leaders", "Who leads this year?", leaders))
        if self.device.IS_PHONE and not self.shared.file.record.demo:
            hint = "This browser may clear what it has stored"
            choices.insert(0, Choice("save_file", "Save this game as a file", self._save_file, hint, needs_owner=True))
        saved = "It is saved in the play log" if self.device.IS_PHONE else "It is saved in the history"
        prompt = "A demo is not kept" if self.shared.file.record.demo else saved
        if self.device.session.storage_problem:
            prompt = "It is not saved on this device"
        return Question(prompt, choices, "reading")

    def _save_file(self) -> None:
        offer(self.device, game_file(self.shared, self.device))
