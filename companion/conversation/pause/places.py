"""The pages "Pack away" and "Put pieces back"."""

from companion.conversation.checklist import ChecklistPlace
from companion.conversation.messages import remark
from companion.conversation.pause.lists import game_status, pack_away_list, put_back_list
from companion.conversation.play.file_place import LAST_MOVE
from companion.conversation.shared_game import PACKED_AWAY
from companion.conversation.task import Task
from companion.core.blocks import CheckPart, Text


class PackAwayPlace(ChecklistPlace):
    NAME = "pack_away"
    HEADING = "pack away"
    CONTROLS = ChecklistPlace.CONTROLS._replace(phone_title="Pack away")
    PROMPT = "Tick what you have photographed or packed"
    ALL_TICKED = "That is all. The rest can go in the box."
    DONE = "It is packed"

    def parts(self) -> list[CheckPart]:
        return self.shared.cached(pack_away_list)

    def lead_in(self) -> list[Text]:
        return [
            Text(
                "The game is saved, but the app does not know these pieces. Take the photos first, then pack in small bags."
            )
        ]

    def finish(self) -> Task[None]:
        """Note in the file that the game is packed away, so that "Put pieces back" is offered when it is resumed."""
        game = yield from self.commit(lambda game: game.passing(PACKED_AWAY))
        self.own_actions.forget(game.passed[-1])
        self.shared.paused_at = len(game.lines)
        super().finish()
        self.device.announce(remark("✓ Packed away. Next time, resume this game and pick “Put pieces back”.", "good"))
        self.shared.redraw_all()


class PutBackPlace(ChecklistPlace):
    NAME = "put_back"
    HEADING = "put back"
    CONTROLS = ChecklistPlace.CONTROLS._replace(phone_title="Put pieces back")
    PROMPT = "Tick each piece once it is in place"
    ALL_TICKED = "Everything is in place."
    DONE = "Play on"

    def parts(self) -> list[CheckPart]:
        return self.shared.cached(put_back_list)

    def lead_in(self) -> list[Text]:
        return self.shared.cached(game_status).blocks()

    def finish(self) -> None:
        if self.is_all_ticked:
            self.shared.paused_at = None
        super().finish()
        if self.game.lines and not self.shared.has_secret_totals:
            self.device.announce(*self.last_move(LAST_MOVE))
