"""The moves that lead through a round, and those that book a card or settle what is owed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import get_args

from companion.core import whose
from companion.core.benefits import Benefits, Sort
from companion.core.moves import Field, Move, Verb, lead
from companion.core.owed import skip_verb, take_verb
from companion.core.text.english import printed_name
from companion.core.text.matching import VERY_CLOSE, find, nearest
from companion.core.text.quoting import quote, unquote
from companion.core.values import PLAIN, PLAYER, ListOf, Maybe, Name, Reading, Word
from companion.forms.fields import FieldQuestion, Filled, asked, kind_field, option_field, with_own_form
from companion.forms.steps import Flow, confirm
from companion.hair import drama, flyers, gains, rounds, rulebook
from companion.hair.drama import VERDICTS
from companion.hair.forms import field_options
from companion.hair.ledger import OwedKind
from companion.hair.moves.fields import NOTE, POSTING
from companion.hair.state import Table
from companion.hair.values import BENEFITS, CONDITION, DIE, DRAMA_GIVES, LOCATION, LOSES, Sides

_POSTINGS = ListOf(POSTING, "Flyer", joint=" ", least=1)
_TITLE = Name("Drama card", lambda table: table.box.names("drama"), printed=printed_name)
_SONG_TYPES = {kind: Sort(label) for kind, label in rulebook.SONG_TYPES.items()}


class _VerdictOrTitle(Word):
    """Anything that is not dodged or suffered, nor a slip for either, is a card's title."""

    def __init__(self) -> None:
        super().__init__("outcome", VERDICTS)

    def parse(self, raw: str, reading: Reading = PLAIN) -> str:
        is_verdict = find(unquote(raw), VERDICTS, prefix=reading.prefix) or nearest(raw, VERDICTS, VERY_CLOSE)
        return super().parse(raw, reading) if is_verdict else _TITLE.parse(raw, reading)

    def write(self, value: str) -> str:
        return quote(value)

    def say(self, value: str) -> str:
        return value

    def words(self, table: Table | None) -> Sequence[str]:
        return [*VERDICTS, *_TITLE.words(table)]


def _has_no_card(table: Table, move: Move) -> bool:
    return move["card"] is None


def _start_player(table: Table, move: Move, line: str | None) -> str | None:
    return table.name(table.state.start)


def _next_form(table: Table, move: Move) -> Flow[Filled | None]:
    """Asks before Drama cards are left unresolved. After a no, the move is dropped."""
    held = drama.say_unresolved(table.state) if table.state.phase in ("drama", "flyers") else []
    question = confirm("Go on without resolving those cards?", "Yes, skip them", "No, resolve them", held, default=-1)
    return Filled(move) if not held or (yield from question) else None


ROLL = Verb(
    "roll",
    "Enter a roll",
    "The band's four dice. Placed dice are then checked against them.",
    rounds.roll,
    whose.named,
    [lead("dice", ListOf(DIE, "die", joint=" ", labels=["die 1", "die 2", "die 3", "die 4"]), "The roll", rest=True)],
)
BEAST = Verb("beast", "Three 6s", "The Mark of the Beast, where the roll is not entered.", rounds.beast, whose.named)
TUCK = Verb(
    "tuck",
    "Tuck a Drama card",
    "Where the start player tucks the Drama card.",
    rounds.tuck,
    _start_player,
    [lead("location", LOCATION, "Where?")],
)
POST = Verb(
    "post",
    "Post Flyers",
    "Posts owed Flyers, by venue (`7` is Lucky 7). `:BAND` says whose is covered.",
    flyers.post_owed,
    whose.owing("flyers"),
    [lead("places", _POSTINGS, "Where?", rest=True)],
)
UNPOST = Verb(
    "unpost",
    "Take down a Flyer",
    "Takes down one of the band's top Flyers, or with `:BAND` another's. `uncovers` says whose lies under it, or `-` none, where there is a choice.",
    flyers.unpost,
    whose.owing("unpost", otherwise=whose.bookkeeping),
    [
        asked(lead("place", POSTING, "Which Flyer?"), FieldQuestion(offer=field_options.posted)),
        Field("uncovers", Maybe(PLAYER, "nobody"), "Whose Flyer does it uncover?", format=3),
    ],
)
BOOST = Verb(
    "boost",
    "Enter Boost tokens",
    "Owed Boost tokens, one item each.",
    gains.boost,
    whose.owing("boosts"),
    [lead("tokens", ListOf(BENEFITS, "token", least=1), "The tokens", rest=True)],
)
PASS = Verb("pass", "Keep the fourth die", "Declines the fourth die.", rounds.decline, whose.on_turn, action=True)
DRAMA = Verb(
    "drama",
    "Resolve a Drama card",
    "Resolves a Drama card. OUTCOME is the title of one that the box knows, or `dodged` or `suffered`. A card with no name has its condition in `at` and its effects in `loses` and `gives`.",
    drama.drama,
    whose.named,
    [
        asked(Field("outcome", _VerdictOrTitle(), "Did it hit?", bare=True), FieldQuestion(ask=_has_no_card)),
        NOTE,
        Field("card", _TITLE, "Which card?", format=2),
        Field("at", CONDITION, "Its condition?", format=2),
        Field("loses", LOSES, "What does it take away?", format=2),
        Field("gives", DRAMA_GIVES, "What does it give?", format=2),
    ],
)
EMERGENCY = Verb(
    "emergency", "Emergency Call", "Discards a Drama card unresolved, once a game.", drama.emergency, whose.bookkeeping
)
LEAVE = Verb(
    "leave",
    "Leave the game",
    "For a player who has to go. The band is passed over from then on, and cannot sign.",
    rounds.leave,
    whose.named,
    format=2,
)
REJOIN = Verb("rejoin", "Come back", "Takes up a band that had left.", rounds.rejoin, whose.named, format=2)
NEXT = with_own_form(
    Verb(
        "next",
        "Next phase",
        "Ends the Drama phase; ends the Flyers phase, checks for a winner and resets. Its receipt names any band that still held Drama cards.",
        rounds.next_phase,
        whose.nobody,
    ),
    _next_form,
)
_TAKE = take_verb(option_field(Sides({**BENEFITS.gains.sorts, **_SONG_TYPES})), gains.take)
TAKE = replace(_TAKE, apply=partial(flyers.take_if_earned, _TAKE.apply))
SKIP = skip_verb(kind_field(Word("kind", get_args(OwedKind))), gains.skip)
_BENEFITS = [lead("benefits", ListOf(BENEFITS, "item", least=1), "What?", rest=True)]
_LOSSES = Benefits(BENEFITS.gains.sorts, unoffered=("flyers", "boosts"))
GAIN = Verb(
    "gain",
    "Gain something",
    "Books a card's effect, with all that it sets off.",
    gains.gain,
    whose.bookkeeping,
    _BENEFITS,
)
LOSE = Verb(
    "lose",
    "Lose something",
    "Books a loss. It stops at 0; `song` is the latest Song.",
    gains.lose,
    whose.bookkeeping,
    [lead("benefits", ListOf(_LOSSES, "item", least=1), "What?", rest=True)],
)
