"""The definitions of Fest Season's moves: each verb's fields, prompts and rule function."""

from collections.abc import Iterable
from functools import partial

from companion.core import default_player
from companion.core.corrections import SET
from companion.core.limits import NUMBER
from companion.core.moves import DefaultPlayer, Field, Move, Verb, flag, lead
from companion.core.owed import skip_verb, take_verb
from companion.core.setup import Depth
from companion.core.text.english import printed_name
from companion.core.text.matching import slug
from companion.core.values import SIGNED, Kind, ListOf, Maybe, Name, Number, Word
from companion.fest import artists, benefits, constructions, finishing, objectives, projects, rulebook, scorepad, turn
from companion.fest.box import BENEFITS
from companion.fest.forms import cells, move_cards
from companion.fest.forms import field_options as options
from companion.fest.objectives import MEASURES
from companion.fest.requirements import NEEDS
from companion.fest.rulebook import SLOT, STARS, genre_name
from companion.fest.state import Table
from companion.forms.fields import FieldQuestion, always, asked, kind_field, option_field, with_layout


def _categories(table: Table) -> Iterable[str]:
    played = (category for player in table.state.players for category in player.projects)
    return {slug(name): name for name in (*table.named.get("category", ()), *played)}.values()


def _free_or_on_turn(kind: str) -> DefaultPlayer:
    """Return a function that picks who makes a move: whoever is owed `kind` if it is free, else the player on turn."""
    owing = default_player.owing(kind)

    def whose_action(table: Table, move: Move, line: str | None) -> str | None:
        return owing(table, move, line) if move["free"] else default_player.on_turn(table, move, line)

    return whose_action


def _discarding(table: Table, move: Move, line: str | None) -> str:
    return default_player.one_of(table, move, table.state.may_discard or table.seats)


def _is_paid(table: Table, move: Move) -> bool:
    return not move.values.get("free")


GENRE = Name("genre", lambda table: table.setup.genres, closed=True, printed=genre_name)
OBJECTIVE = Name("objective", lambda table: table.state.objectives, closed=True, printed=printed_name)
CATEGORY = Name("category", _categories, printed=printed_name)
_BENEFIT_LIST = ListOf(BENEFITS, "benefit")
_CONSTRUCTION = Word("category", rulebook.CONSTRUCTIONS)
_MEASURE = Word("measure", {key: measure.many for key, measure in MEASURES.items()})
_PLACES = ListOf(Number(-NUMBER, usual=range(16)), "place", least=1)
_TIMES = {"day": "day", "night": "night"}
_COUNT = Number(usual=range(10))
_FREE_ACTIONS = {kind: benefits.say_free_action(kind) for kind in benefits.FREE_ACTIONS}
_FREE_BOOKINGS = {kind: label for kind, label in _FREE_ACTIONS.items() if kind != "build"}

_OBJECTIVE_KINDS = (
    "Speed: a fixed goal, such as one of each construction. End of game: who has most."
    " The objectives sheet in the box explains each card."
)

_NAME = Field("name", Name("tile", printed=printed_name), "Its name, to pick it by from now on")
_FREE = flag("free", "Is it a free action?")
_TIME = Field("time", Word("time", _TIMES), "Does the tile show day or night?", words=_TIMES, printed=True)
_NEEDS = Field("needs", NEEDS, "What does it require?", default=(), printed=True)
_FEE = asked(
    Field("fee", Number(-NUMBER, usual=options.FEES), "Does its space cost or pay money?", default=0),
    FieldQuestion(
        ask=always,
        offer=options.fees,
        hint="2 to pay 2, -2 to get 2, 0 for nothing; then Enter",
        note="For a market card, pick what is printed at its space.",
        cheapest=options.cheapest,
    ),
)
_VENUE_GIVES = asked(
    Field("gives", _BENEFIT_LIST, "Pick each one.", default=()),
    FieldQuestion(
        ask=always,
        is_optional=True,
        question=options.venue_benefit,
        reminder="It covers or surrounds a benefit…",
        note="Yes, if it covers a circle of your colour, or if each arrow of an obstruction (a hexagon that you cannot build on) now points at a tile.",
    ),
)


def _cost(prompt: str, *, unless: str = "") -> Field:
    cost = Field("cost", Number(), prompt, required=True, unless=unless, printed=True)
    return asked(cost, FieldQuestion(relevant=_is_paid, offer=options.costs, cheapest=options.cheapest))


def _if_printed(name: str, kind: Number, prompt: str) -> Field:
    """Make the field for a small number that only some tiles show."""
    question = FieldQuestion(ask=always, is_optional=True, offer=partial(options.few, name), open_ended=True)
    return asked(Field(name, kind, prompt, default=0, printed=True), question)


def _keeps_books(table: Table, move: Move) -> bool:
    return table.setup.depth == "full"


def _has_goal(table: Table, move: Move) -> bool:
    return move["type"] == "speed" and bool(move["measure"])


FADER = Verb(
    "fader",
    "Move a fader",
    "Moves the fader and takes its benefit. Each action implies it. With faders only, it is the whole turn.",
    turn.fader,
    default_player.on_turn,
    [lead("fader", Word("fader", rulebook.FADERS), "Which fader?")],
    action=True,
)
BUILD = Verb(
    "build",
    "Build a construction",
    "Builds a construction. `gives` is what the venue grants for the space.",
    constructions.build,
    _free_or_on_turn("build"),
    [
        asked(
            lead(
                "category", _CONSTRUCTION, "Which type is the tile, and does it show the ! of an amenity?", printed=True
            ),
            FieldQuestion(offer=options.constructions, note="An amenity shows a ! on its tile."),
        ),
        _cost("What cost is printed on the tile?", unless="free"),
        _if_printed("vp", Number(-NUMBER, usual=range(10)), "How many VP (victory points) does the tile show?"),
        _if_printed("sponsor", _COUNT, "How much sponsor income does the tile show?"),
        flag("amenity", "Is it an amenity (the ! icon)?", printed=True),
        _VENUE_GIVES,
        _FREE,
        _NAME,
    ],
    action=True,
    known_by="name",
)
BUILD = with_layout(BUILD, move_cards.BUILD)
STAGE = Verb(
    "stage",
    "Build a stage",
    "Builds a stage. The others collect their ticket price.",
    constructions.stage,
    default_player.on_turn,
    [
        asked(lead("stars", STARS, "How many stars does the stage have?"), FieldQuestion(offer=options.sizes)),
        _VENUE_GIVES,
    ],
    action=True,
)
STAGE = with_layout(STAGE, move_cards.STAGE)
BOOK = Verb(
    "book",
    "Book an artist",
    "Books an artist. Slots count from the bottom; `board` is needed only where two fit; `using` picks the free booking.",
    artists.book,
    _free_or_on_turn("book"),
    [
        asked(lead("genre", GENRE, "Which genre?", printed=True), FieldQuestion(offer=options.genres)),
        _cost("What cost is printed on the tile?", unless="free"),
        asked(
            Field("hype", _COUNT, "How many hype faces (smileys) does the tile show?", required=True, printed=True),
            FieldQuestion(offer=options.faces, open_ended=True),
        ),
        asked(
            Field("stars", STARS, "How many stars does the tile show?", required=True, printed=True),
            FieldQuestion(offer=options.stars),
        ),
        asked(
            Field("slot", SLOT, "Which time slot, counted from the bottom?", required=True),
            FieldQuestion(
                offer=options.slots,
                note="Match the tile's stars, and its day or night. Check any requirement icons yourself (see your player aid).",
            ),
        ),
        Field("board", Number(1, usual=range(1, 10)), "Which lineup board?"),
        _TIME,
        _NEEDS,
        _FREE,
        Field("using", Word("booking", _FREE_BOOKINGS), "Which free booking?"),
        _NAME,
    ],
    action=True,
    known_by="name",
)
BOOK = with_layout(BOOK, move_cards.BOOK)
COLLECT = Verb(
    "collect",
    "Collect money",
    "Collects attendance plus ticket price, 5 at least. The others collect their ticket price.",
    artists.collect,
    default_player.on_turn,
    action=True,
)
PROJECT = Verb(
    "project",
    "Complete a project",
    "Completes a project. `fee` is its market position's cost, and an income is negative.",
    projects.project,
    default_player.on_turn,
    [
        asked(
            lead("category", CATEGORY, "Which category icon does the card show?", printed=True),
            FieldQuestion(question=options.category),
        ),
        _cost("What cost is printed on the card?"),
        _FEE,
        asked(
            Field("gives", _BENEFIT_LIST, "Which benefits does it show? Add each one.", default=(), printed=True),
            FieldQuestion(
                ask=always, is_optional=True, usual_items=[options.HYPE_CHOICE], reminder="Add its benefits…"
            ),
        ),
        flag("hand", "From the hand?"),
        _NEEDS,
        _NAME,
    ],
    action=True,
    known_by="name",
)
PROJECT = with_layout(PROJECT, move_cards.PROJECT)
SELL = Verb(
    "sell",
    "Sell projects",
    "Takes a project from the market, then discards so many for 5 each.",
    projects.sell,
    default_player.on_turn,
    [
        asked(
            lead("count", _COUNT, "How many projects do you sell? The one just taken may be among them."),
            FieldQuestion(offer=options.sales),
        ),
        _FEE,
    ],
    action=True,
)
SELL = with_layout(SELL, move_cards.SELL)
DISCARD = Verb(
    "discard",
    "Sell on another's turn",
    "Discards projects for 4 each, after another player's sale.",
    projects.discard,
    _discarding,
    [lead("count", _COUNT, "How many projects do you sell?")],
)
DECLARE = Verb(
    "objective",
    "Add an objective",
    "Declares an objective card, at any time, with the VP of its places from the left. With a `measure` the app"
    " counts it, and with a `goal` too it offers a speed card's claim. With a `place`, a card that is entered already is refused.",
    objectives.declare,
    default_player.nobody,
    [
        asked(
            lead("id", Name("objective", OBJECTIVE.known, printed=printed_name), "A short name for the objective?"),
            FieldQuestion(question=options.objective_name, proposal=options.proposed_name, keys_for_all=True),
        ),
        asked(
            lead(
                "type", Word("type", {"speed": "speed", "end": "end of game"}), "Which kind is the card?", printed=True
            ),
            FieldQuestion(offer=options.objective_types, note=_OBJECTIVE_KINDS),
        ),
        lead("vp", _PLACES, "Points for 1st place, 2nd place and so on? Enter each.", rest=True, printed=True),
        asked(
            Field("measure", _MEASURE, "What does it count?", printed=True),
            FieldQuestion(ask=_keeps_books, relevant=_keeps_books, question=options.measure, is_optional=True),
        ),
        asked(
            Field("goal", options.GOAL, "How many does it ask for?", printed=True),
            FieldQuestion(ask=always, relevant=_has_goal),
        ),
        Field("place", Word("place", objectives.PLACES), "Which of the four cards is it?"),
    ],
    known_by="id",
    on_table=OBJECTIVE.known,
)
DECLARE = with_layout(DECLARE, move_cards.OBJECTIVE)
CLAIM = Verb(
    "claim",
    "Claim an objective",
    "A speed objective is done.",
    objectives.claim,
    default_player.bookkeeping,
    [asked(lead("id", OBJECTIVE, "Which objective?"), FieldQuestion(offer=options.claims))],
)
COUNT = Verb(
    "count",
    "Count an end objective",
    "The player's count in an end objective, in place of the app's. `-` clears it.",
    objectives.count,
    default_player.named,
    [
        lead("id", OBJECTIVE, "Which objective?"),
        lead("count", Maybe(Number(), "clear it"), "How many of what the card counts?"),
    ],
)
TAKE = take_verb(option_field(BENEFITS), benefits.take)
SKIP = skip_verb(kind_field(Word("kind", {"choice": "choice", "hype": "hype", **_FREE_ACTIONS})), benefits.skip)
_BENEFITS = [lead("benefits", ListOf(BENEFITS, "benefit", least=1, joint=","), "What is it?", rest=True)]
GAIN = Verb(
    "gain",
    "Gain something",
    "Enters a card's effect, with all that it sets off.",
    benefits.gain,
    default_player.bookkeeping,
    _BENEFITS,
)
LOSE = Verb(
    "lose", "Lose something", "Enters a loss. It stops at 0.", benefits.lose, default_player.bookkeeping, _BENEFITS
)
SCORE = Verb(
    "score",
    "Write on the scorepad",
    "Writes a cell of the scorepad, in place of what the game says until a later move changes that. `-` clears it.",
    scorepad.score,
    default_player.named,
    [
        lead("row", Name("row", scorepad.rows, closed=True, printed=scorepad.row_name), "Which row?"),
        asked(
            lead("value", Kind(), "What goes in the cell?", rest=True),
            FieldQuestion(relevant=lambda table, move: bool(move["row"]), question=cells.ask_value),
        ),
    ],
)
WORTH = Verb(
    "worth",
    "Set a genre's VP",
    "Writes a genre's VP for each artist on the scorepad.",
    scorepad.worth,
    default_player.nobody,
    [lead("genre", GENRE, "Which genre?"), lead("vp", Maybe(SIGNED, "clear it"), "VP for each artist?")],
)
PAPER = Verb(
    "paper",
    "Copy the paper pad",
    "Makes the scorepad's pages ask only for points, as the paper pad holds them, until `paper off`."
    " A `score` move reads as ever, so the Money row's points are `4vp`.",
    scorepad.paper,
    default_player.nobody,
    [flag("off", "Let the scorepad count again?")],
    format=3,
)
WINS = Verb(
    "wins",
    "Name a tie's winner",
    "Settles a tie for first place with no tie-breakers. It counts only while the player is in that tie.",
    finishing.name_winner,
    default_player.named,
    format=3,
)
FINISH = Verb(
    "finish",
    "Finish scoring",
    "Says that the scores are complete: a cell or a count that is empty by then is 0.",
    finishing.finish,
    default_player.nobody,
)

_PAD = (DECLARE, COUNT, SCORE, WORTH, WINS, FINISH)
_ACTIONS = (BUILD, STAGE, BOOK, COLLECT, PROJECT, SELL)
VERBS: dict[Depth, dict[str, Verb]] = {
    "full": {verb.name: verb for verb in (*_ACTIONS, DISCARD, FADER, TAKE, SKIP, CLAIM, GAIN, LOSE, SET, *_PAD)},
    "faders": {verb.name: verb for verb in (FADER, SET, *_PAD, PAPER)},
    "scorepad": {verb.name: verb for verb in (*_PAD, PAPER)},
}
