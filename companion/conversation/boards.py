"""Every board that a page can have. Each is defined beside the place that makes it; import this for types only."""

from companion.conversation.log_entries import TableBoard
from companion.conversation.places.backup import BackupBoard
from companion.conversation.places.box import BoxBoard
from companion.conversation.places.check import CheckBoard
from companion.conversation.places.code import CodeBoard
from companion.conversation.places.details import DetailsBoard
from companion.conversation.places.disagreements import DisagreementsBoard
from companion.conversation.places.history import HistoryBoard
from companion.conversation.places.home import HomeBoard
from companion.conversation.places.log import LogBoard
from companion.conversation.places.match import MatchBoard
from companion.conversation.places.people import PeopleBoard
from companion.conversation.places.phones import PhonesBoard
from companion.conversation.places.plan import PlanBoard
from companion.conversation.places.rules import RulesBoard
from companion.conversation.places.scorepad import ScorepadBoard
from companion.conversation.places.scores import ScoresBoard
from companion.conversation.places.seat import SeatBoard
from companion.conversation.places.setup import SetupBoard
from companion.conversation.places.signing import SigningBoard
from companion.conversation.places.stats import StatsBoard
from companion.conversation.places.sums import SumsBoard
from companion.conversation.places.together import TogetherBoard
from companion.fest.board import TrackerBoard
from companion.keepsakes.recap import Recap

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
