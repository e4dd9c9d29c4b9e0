"""What can be done with one game of the history, and the page that a phone opens to show that game."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.conversation.messages import Advice, Line, line
from companion.conversation.page import Choice, Controls, Headline, Question
from companion.conversation.place import BaseDevice, Place
from companion.conversation.start.home import resume
from companion.conversation.start.rematch import rematch
from companion.conversation.task import Task, ask
from companion.conversation.visibility import Viewer
from companion.core.blocks import Block, Section, Span, Text
from companion.core.errors import Unreadable
from companion.core.setup import say_place_and_note, with_default_colours
from companion.core.text.english import capital, listed
from companion.forms.steps import confirm
from companion.games import GAMES
from companion.playlog.recap import recap_blocks, recap_of_file
from companion.store import trash
from companion.store.game_record import Saved
from companion.store.games import GameFile, copy_game
from companion.store.history import GameSummary
from companion.store.index import index


class GameActions:
    """The choices for a saved game. A guest can only resume an unfinished one, or start a rematch."""

    def __init__(self, place: Place, on_done: Callable[[Line], None]) -> None:
        """`on_done` gets the message to show after a change to the list of games."""
        self._place, self._device, self._home = place, place.device, place.device.session.home
        self._on_done = on_done

    def choices(self, game: GameSummary | Saved) -> list[Choice]:
        delete = Choice("delete", "Delete", partial(self._delete, game), needs_owner=True)
        if isinstance(game, Saved):
            return [delete]
        device, path = self._device, game.path
        opened, is_past = partial(device.session.games.resume, path), game.result is not None
        choices = [
            Choice("open", "Open" if is_past else "Resume", partial(resume, device, path), needs_owner=is_past),
            Choice("recap", "Recap", lambda: device.show("recap", opened()), needs_laptop=True),
            Choice("share", "Share", lambda: device.show("share", opened()), needs_owner=True),
            Choice("rematch", "Rematch", lambda: rematch(device, GameFile(path, self._home).record)),
            Choice("details", "Details", lambda: device.show("details", opened()), needs_owner=True),
            Choice("copy", "Copy", partial(self._copy, path), needs_owner=True),
        ]
        if not device.IS_PHONE:  # the recap leads to it
            choices = [choice for choice in choices if choice.id != "share"]
        if game.is_being_scored:
            choices = [choice for choice in choices if choice.id not in ("recap", "share", "copy")]
        if game.diverged_files:
            choices.insert(1, Choice("keep", "Keep this version", partial(self._keep, path), needs_owner=True))
        if game.is_disputed:
            choices.append(
                Choice("accept", "Use the result of its moves", partial(self._accept, path), needs_owner=True)
            )
        return [*choices, delete]

    def _done(self, text: str, *advice: Advice) -> None:
        self._on_done(line(Span(text, "good"), *advice))

    def _copy(self, path: Path) -> None:
        copy_game(self._home, path)
        self._done("Copied.")

    def _confirm(self, step: str, question: str, detail: str, yes: str) -> Task[bool]:
        self._place.say()
        return ask(partial(confirm, question, yes, "Leave it", [detail], -1, id=step))

    def _delete(self, game: GameSummary | Saved) -> Task[None]:
        has_rivals = isinstance(game, GameSummary) and game.diverged_files
        question = "Delete this version of the game?" if has_rivals else "Delete this game?"
        detail = "It goes to the trash, from which you can restore it."
        if (yield from self._confirm("delete", question, detail, "Delete it")):
            trash.delete_game(self._home, game.path)
            self._done("Deleted.", Advice.RESTORE)

    def _keep(self, path: Path) -> Task[None]:
        detail = "Any other goes to the trash."
        if (yield from self._confirm("keep", "Keep this version of the game?", detail, "Keep it")):
            trash.keep_version(self._home, path)
            self._done("Kept. The other version is in the trash.")

    def _accept(self, path: Path) -> Task[None]:
        detail = "That replaces its saved result."
        if (yield from self._confirm("accept", "Use the result that the game's moves give?", detail, "Accept")):
            GameFile(path, self._home).accept()
            self._done("The game now has the result of its moves.")


class SavedGamePlace(Place):
    """One saved game's recap and choices. It only reads the file, so no other device follows."""

    NAME = "saved_game"
    CONTROLS = Controls(phone_foot=("details", "copy", "delete"))

    def __init__(self, device: BaseDevice, path: Path) -> None:
        super().__init__(device)
        self._path = path
        self._actions = GameActions(self, self._return_to_list)
        self._read()

    def _read(self) -> None:
        home = self.device.session.home
        entry = index(home).entry_for(self._path)
        if not (visible := Viewer.at(self.device).games([entry] if entry else [])):
            raise Unreadable("That game is no longer in the play log.")
        self._game = game = visible[0]
        file = GameFile(game.path, home)
        self._colours = file.game.details.colours
        if game.result or not (game.is_being_scored or self.device.IS_GUEST):
            poster, *rest = recap_blocks(recap_of_file(file)._replace(note=game.note), has_poster=True)
        else:
            poster = Section(capital(game.outcome), [Text(listed(game.players))], look="poster", game=game.game)
            rest = [Text(say_place_and_note(game.place, game.note))]
        warning = [Text(Span(game.short_warning, "warning"))] if game.short_warning else []
        self._blocks: list[Block] = [poster, *warning, *rest]

    def resumed(self) -> None:
        try:
            self._read()
        except Unreadable as error:
            self.failed(error)

    @property
    def colours(self) -> tuple[str, ...]:
        return with_default_colours(self._colours, len(self._game.players))

    def headline(self) -> Headline:
        game_type = GAMES[self._game.game]
        about = (self._game.day, game_type.depth_name(self._game.depth), *self._game.labels)
        return Headline(game_type.title, " · ".join(filter(None, about)))

    def blocks(self) -> list[Block]:
        return self._blocks

    def question(self) -> Question:
        return Question("", self._actions.choices(self._game), "reading", None if self._game.result else "open")

    def _return_to_list(self, message: Line) -> None:
        self.leave()
        self.device.close_deleted_games()
        self.device.places[-1].say(message)
