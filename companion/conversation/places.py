"""The registry of places that both games share, and the commands that open them. Each is imported on first use."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.conversation.page import Choice
from companion.conversation.task import Task
from companion.core.lazy import Lazy
from companion.games import GAMES

if TYPE_CHECKING:
    from companion.conversation.shared_game import SharedGame

HOME, RESULT, SEAT, WAITING = "home", "result", "seat", "waiting"
PLAY, PLAY_LOG, RULES = "to_play", "history", "rules"
TABS = (PLAY, PLAY_LOG, RULES)
"""The ids of the commands that switch between a phone's three tabs. The last two are also their first places' names."""
PLACES: Mapping[str, Lazy[Any]] = {
    HOME: Lazy("companion.conversation.start.home:HomePlace"),
    "setup": Lazy("companion.conversation.start.setup:SetupPlace"),
    RESULT: Lazy("companion.conversation.start.new_result:NewResultPlace"),
    "saved_result": Lazy("companion.conversation.score.saved_result:SavedResultPlace"),
    "phones": Lazy("companion.conversation.start.phones:PhonesPlace"),
    SEAT: Lazy("companion.conversation.start.phones:SeatPlace"),
    WAITING: Lazy("companion.conversation.start.phones:WaitingPlace"),
    "rules": Lazy("companion.conversation.lookup.rules:RulesPlace"),
    "learn": Lazy("companion.conversation.lookup.lesson:LearnPlace"),
    "lesson": Lazy("companion.conversation.lookup.lesson:LessonPlace"),
    "sums": Lazy("companion.conversation.lookup.sums:SumsPlace"),
    "history": Lazy("companion.conversation.playlog.history:HistoryPlace"),
    "unfinished": Lazy("companion.conversation.playlog.history:UnfinishedPlace"),
    "saved_game": Lazy("companion.conversation.playlog.saved_game:SavedGamePlace"),
    "leaders": Lazy("companion.conversation.playlog.stats:LeadersPlace"),
    "people": Lazy("companion.conversation.playlog.people:PeoplePlace"),
    "backup": Lazy("companion.conversation.playlog.backup:BackupPlace"),
    "users_box": Lazy("companion.conversation.box.sharing:UsersBoxPlace"),
    "table": Lazy("companion.conversation.play.table:TablePlace"),
    "plan": Lazy("companion.conversation.play.plan:PlanPlace"),
    "clock": Lazy("companion.conversation.play.clock:ClockPlace"),
    "log": Lazy("companion.conversation.mend.log:LogPlace"),
    "match": Lazy("companion.conversation.mend.match:MatchPlace"),
    "details": Lazy("companion.conversation.mend.details:DetailsPlace"),
    "box": Lazy("companion.conversation.box.rows:BoxPlace"),
    "piece": Lazy("companion.conversation.box.pieces:PiecePlace"),
    "users_piece": Lazy("companion.conversation.box.pieces:UsersPiecePlace"),
    "share": Lazy("companion.conversation.share.share_place:SharePlace"),
    "pack_away": Lazy("companion.conversation.pause.places:PackAwayPlace"),
    "put_back": Lazy("companion.conversation.pause.places:PutBackPlace"),
    "table_setup": Lazy("companion.conversation.start.table_setup:TableSetupPlace"),
    "recap": Lazy("companion.conversation.score.recap:RecapPlace"),
    **{job.place: game.places[job.place] for game in GAMES.values() for job in game.quick_jobs},
}
"""The `Place` classes that `BaseDevice.show` opens by name. Each game adds its own in `GameType.places`."""
WITHOUT_GAME: Mapping[str, Lazy[Any]] = {
    "table_setup": Lazy("companion.conversation.start.table_setup:TableSetupWithoutGamePlace"),
}
"""The classes that replace those in `PLACES` when a place is opened with no game."""
_DONE_TOGETHER = ("pack_away", "put_back", "table_setup")
"""The places whose work is dealt out to the phones, so that a phone that joins meanwhile goes there too."""


def place_commands(show: Callable[[str], None], *, has_server: bool) -> Iterator[Choice]:
    """Yield the commands that open a place from anywhere. Each has its place's name as its id."""
    history = "Every saved game, and the statistics"
    yield Choice("history", "History", partial(show, "history"), history)
    yield Choice("sums", "Calculator", partial(show, "sums"), "A price, a Song, a Show, the turns left and more")
    if has_server:
        yield Choice("phones", "Phones", partial(show, "phones"), needs_laptop=True)


def new_game_commands(show: Callable[..., None], open_demo: Callable[[str], Task[None]]) -> Iterator[Choice]:
    """Yield a command for each job of each game, and one for each game's demo."""
    for key, game in GAMES.items():
        for job in game.jobs:
            label, set_up = f"New: {game.title}, {job.depth_name}", partial(show, "setup", game=key, job=job)
            yield Choice(f"new {key} {job.id}", label, set_up, "Start with the players' names")
        for quick in game.quick_jobs:
            yield Choice(quick.place, f"{game.title}: {quick.title}", partial(show, quick.place), "With no names")
        hint = "A half-played game with made-up numbers"
        yield Choice(f"demo {key}", f"Demo: {game.title}", partial(open_demo, key), hint)


def places_to_join(shared: "SharedGame") -> list[str]:
    """Return the names of the places, bottom first, that a joining phone opens to reach the game's current stage."""
    places = [shared.job.place]
    if joint := next(filter(shared.was_just_opened_for_all, _DONE_TOGETHER), None):
        return [*places, joint]
    scoring = shared.type.scoring
    if scoring and (shared.was_just_opened_for_all(scoring.place) or scoring.has_begun()(shared.game)):
        places = list(dict.fromkeys([*places, scoring.place]))
    return list(dict.fromkeys([*places, shared.type.result_place])) if shared.result else places
