"""Every board that a page can have. Each is defined beside the place that makes it; import this for types only."""

from companion.conversation.box.disagreements import DisagreementsBoard
from companion.conversation.box.rows import BoxBoard
from companion.conversation.box.together import TogetherBoard
from companion.conversation.lookup.rules import RulesBoard
from companion.conversation.lookup.sums import SumsBoard
from companion.conversation.mend.details import DetailsBoard
from companion.conversation.mend.log import LogBoard
from companion.conversation.mend.log_entries import TableBoard
from companion.conversation.mend.match import MatchBoard
from companion.conversation.play.plan import PlanBoard
from companion.conversation.playlog.backup import BackupBoard
from companion.conversation.playlog.history import HistoryBoard
from companion.conversation.playlog.people import PeopleBoard
from companion.conversation.playlog.stats import StatsBoard
from companion.conversation.score.code import CodeBoard
from companion.conversation.start.home import HomeBoard
from companion.conversation.start.phones import PhonesBoard
from companion.conversation.start.seat import SeatBoard
from companion.conversation.start.setup import SetupBoard
from companion.fest.board import TrackerBoard
from companion.fest.pages.scorepad import ScorepadBoard
from companion.fest.pages.scores import ScoresBoard
from companion.hair.pages.check import CheckBoard
from companion.hair.pages.signing import SigningBoard
from companion.playlog.recap import Recap

Board = (
    BackupBoard
    | BoxBoard
    | CheckBoard
    | CodeBoard
    | DetailsBoard
    | DisagreementsBoard
    | HistoryBoard
    | HomeBoard
    | LogBoard
    | MatchBoard
    | PeopleBoard
    | PhonesBoard
    | PlanBoard
    | Recap
    | RulesBoard
    | ScorepadBoard
    | ScoresBoard
    | SeatBoard
    | SetupBoard
    | SigningBoard
    | StatsBoard
    | SumsBoard
    | TableBoard
    | TogetherBoard
    | TrackerBoard
)
