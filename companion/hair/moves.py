"""Every Hair Band move, defined once."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.core import whose
from companion.core.benefits import Benefits, Sort
from companion.core.corrections import SET
from companion.core.moves import Field, Move, Verb, flag, lead
from companion.core.owed import skip_verb, take_verb
from companion.core.values import Digit, ListOf, Name, Number, Text, Word
from companion.guide.choices_owed import kind_field, option_field
from companion.guide.fields import Asking, When, always, asked
from companion.hair import band, dice, flyers, gains, rounds, shows, sums
from companion.hair.box import BENEFITS, GEAR, LOCATION, SONG_TYPE, WHERE
from companion.hair.guide import offers
from companion.hair.rockers import Rockers
from companion.hair.state import Play, Table

DIE = Digit(1, 6)
ROCKER = Word("Rocker", sums.ROCKERS)
_SMALL = Number(usual=range(10))
_POSTINGS = ListOf(flyers.Postings(), "Flyer", joint=" ", least=1)
_TOKENS = ListOf(BENEFITS, "token")
_HELD = Name(
    "Gear",
    lambda table: dict.fromkeys(
        name for band in table.state.bands for name in (*band.gear, *(each.name for each in band.talents))
    ),
    picked=True,
)
_NOTE = Field("note", Text(), "What does it do?")
_SECOND = flag("second", "Paid 1 Volume for a second draw?")


def _as_it_is(table: Table, move: Move) -> Move:
    return move


_SPEND = asked(
    Field("spend", Number(usual=range(0, 10, 2)), "Spend how much Volume on the score?", default=0),
    Asking(
        ask=always,
        offer=offers.spends,
        closing=lambda table, move: move.verb.name == "song" or not offers.in_a_hurry(table, move),
        cheapest=_as_it_is,
    ),
)


def _placement(name: str, title: str, summary: str, apply: Callable[[Play], None], *own: Field) -> Verb:
    """A location's own fields, and those of any placement."""
    die = asked(lead("die", DIE, "Which die?"), Asking(offer=offers.dice, open_ended=True))
    own = (own[0], die, *own[1:]) if name == "show" else (die, *own)
    common = [
        asked(
            Field("found", _TOKENS, "The Boost tokens that waited there", default=()),
            Asking(relevant=offers.boosts_wait, early=offers.found),
        ),
        asked(
            Field("post", ListOf(_POSTINGS.item, "Flyer"), "Where do their Flyers go?", default=()),
            Asking(relevant=offers.flyers_found),
        ),
        Field("bonus", Number(-9999, usual=range(10)), "A card's bonus to the score or amount?", default=0),
        asked(
            Field("use", ListOf(_HELD, "Gear"), "Use which one-use Gear or Talent?", default=()),
            Asking(relevant=offers.can_use, offer=offers.usable),
        ),
        asked(Field("was", DIE, "What was the die as rolled?"), Asking(relevant=offers.has_rolled)),
        asked(flag("groupie", "Spend a Groupie?"), Asking(relevant=offers.has_groupie)),
        asked(
            Field("stack", Number(1, 9), "Stack on which space?", words={"stack": 1}),
            Asking(relevant=offers.is_occupied),
        ),
    ]
    return Verb(name, title, summary, apply, whose.on_turn, [*own, *common], action=True, review=True)


def _start_player(table: Table, move: Move, line: str | None) -> str | None:
    return table.name(table.state.start)


def _in_totals(table: Table, move: Move) -> bool:
    return move["singer"] is None


def _shares(prompt: str, kinds: dict[str, str], kind: Number, *, relevant: When, bare: bool = False) -> Sequence[Field]:
    asking = Asking(ask=always, relevant=relevant)
    return [asked(Field(name, kind, prompt.format(label), bare=bare), asking) for name, label in kinds.items()]


GEAR_SHOP = _placement(
    "gear", "Get Gear", "Takes a Gear token at the Gear Shop.", dice.gear_shop, lead("name", GEAR, "Which Gear?")
)
PRACTICE = _placement("practice", "Practice", "Gains Volume at the Practice Space.", dice.practice)
PRINT = _placement(
    "print", "Print Flyers", "Makes Flyers at Pinkie's Printing, which are then owed.", dice.print_flyers
)
PARTY = _placement("party", "Party", "Draws Boost tokens at Lucky 7, which are then owed.", dice.party)
SONG = _placement(
    "song",
    "Write a Song",
    "Writes a Song at Sundown Sound. Without `type`, the type is an owed choice. `search` costs 2 Volume.",
    dice.song,
    Field("type", SONG_TYPE, "Which type is the Song?"),
    _SPEND,
    flag("search", "Search the pile for 2 Volume?"),
)
SHOW = _placement(
    "show",
    "Perform a Show",
    "Performs a Show; `pay` is pay-to-play. In a hurry, CARD is the venue's number, with `result`, `reward` and any `fee` paid.",
    shows.show,
    asked(
        lead("card", Name("Show", lambda table: [*table.box.names("shows"), *sums.VENUES]), "Which Show?"),
        Asking(offer=offers.cards),
    ),
    _SPEND,
    asked(flag("pay", "Pay to play?"), Asking(relevant=lambda table, move: not offers.in_a_hurry(table, move))),
    asked(
        Field("result", Word("result", sums.RESULTS), "How did it go?"), Asking(ask=always, relevant=offers.in_a_hurry)
    ),
    asked(
        Field("reward", ListOf(BENEFITS, "reward"), "The reward, with the setlist bonus", default=()),
        Asking(ask=always, relevant=offers.in_a_hurry),
    ),
    asked(
        Field("fee", _SMALL, "Volume paid to play?", default=0), Asking(relevant=offers.in_a_hurry, cheapest=_as_it_is)
    ),
)
BAND = Verb(
    "band",
    "Create the band",
    "Pick spaces in total, or by Rocker. A Rocker's Asset follows a plus, as in `bass=0/0/1+fans:25`. Play starts when all bands are in.",
    band.form,
    whose.named,
    [
        *_shares(
            "{}: the four Rockers' total?", sums.RATINGS, Number(0, sums.PICK_SPACES), bare=True, relevant=_in_totals
        ),
        *(
            asked(
                Field(name, Rockers(), f"{name.capitalize()}:"),
                Asking(ask=always, relevant=lambda table, move: move["rock"] is None),
            )
            for name in sums.ROCKERS
        ),
        asked(
            Field("assets", ListOf(BENEFITS, "Asset"), "The Rockers' Assets", default=()), Asking(relevant=_in_totals)
        ),
    ],
    review=True,
)
ALBUM = Verb(
    "album",
    "Enter the Album",
    "The Song types on the band's Album card, or the name of an Album that the box knows.",
    band.album,
    whose.named,
    [
        *_shares(
            "How many {}s?", sums.SONG_TYPES, Number(0, sums.ALBUM_SONGS), relevant=lambda table, move: not move["name"]
        ),
        Field("name", Name("Album", lambda table: table.box.names("albums")), "Whose Album card is it?"),
    ],
)
DEAL = Verb(
    "deal",
    "Use the deal's back",
    "The Awesome and Fans on the back of the band's Record Deal card.",
    band.deal,
    whose.named,
    [
        asked(Field("awesome", Number(usual=range(20, 41)), "Awesome that the card asks for?"), Asking(ask=always)),
        asked(Field("fans", Number(usual=range(150, 401, 25)), "Fans that the card asks for?"), Asking(ask=always)),
    ],
)
TALENT = Verb(
    "talent",
    "Add a Talent",
    "A Talent card, which the receipts then point out wherever it applies.",
    band.talent,
    whose.bookkeeping,
    [
        lead("name", Name("Talent"), "The Talent's name?"),
        Field("at", WHERE, "Where does it apply (its colour)?", required=True, printed=True),
        asked(Field("rocker", ROCKER, "Whose Talent is it?"), Asking(ask=always)),
        flag("once", "Has it a trash can (one use)?", printed=True),
        replace(_NOTE, printed=True),
    ],
    review=True,
    known_by="name",
)
HIRE = Verb(
    "hire",
    "Hire a Manager",
    "The band's Manager, or a replacement. `second` pays 1 Volume for a second draw.",
    band.hire,
    whose.bookkeeping,
    [lead("name", Name("Manager"), "The Manager's name?"), _NOTE, _SECOND],
    review=True,
)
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
    flyers.post,
    whose.owing("flyers"),
    [lead("places", _POSTINGS, "Where?", rest=True)],
)
UNPOST = Verb(
    "unpost",
    "Take down a Flyer",
    "Takes down one of the band's top Flyers, or with `:BAND` another's.",
    flyers.unpost,
    whose.bookkeeping,
    [asked(lead("place", _POSTINGS.item, "Which Flyer?"), Asking(offer=offers.posted))],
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
RAISE = Verb(
    "raise",
    "Raise ratings",
    "Spends 11 Volume on 4 pick spaces.",
    band.raise_ratings,
    whose.bookkeeping,
    [
        asked(
            Field(name, Number(0, sums.PICK_SPACES), f"How many spaces for {label}?", default=0),
            Asking(ask=always, offer=offers.shares(name)),
        )
        for name, label in sums.RATINGS.items()
    ],
)
CASH = Verb("cash", "Cash a Groupie", "Discards a Groupie for 1 Awesome.", band.cash, whose.bookkeeping)
DROP = Verb(
    "drop",
    "Return Gear",
    "Returns a Gear token, or discards a Talent.",
    band.drop,
    whose.owing("drop", otherwise=whose.bookkeeping),
    [lead("gear", _HELD, "Which?")],
)
MANAGER = Verb(
    "manager",
    "Use the Manager",
    "Pays the Manager's fee, once a round.",
    band.manager,
    whose.bookkeeping,
    [asked(lead("fee", _SMALL, "The fee in Volume?"), Asking(offer=offers.fees, cheapest=_as_it_is))],
)
DRAMA = Verb(
    "drama",
    "Resolve a Drama card",
    "Ticks off a Drama card. What it costs is booked with `lose`, `replace` and the like.",
    rounds.drama,
    whose.named,
    [lead("outcome", Word("outcome", ("dodged", "suffered")), "Did it hit?"), _NOTE],
)
EMERGENCY = Verb(
    "emergency", "Emergency Call", "Discards a Drama card unresolved, once a game.", rounds.emergency, whose.bookkeeping
)
REPLACE = Verb(
    "replace",
    "Replace a Rocker",
    "Replaces a Rocker, with their Talent and Asset. `was` is needed after a `band` in totals; `second` pays for a second draw.",
    band.replace,
    whose.bookkeeping,
    [
        lead("rocker", ROCKER, "Who leaves?"),
        lead("ratings", Rockers(), "The new Rocker:"),
        asked(Field("was", Rockers(), "The leaving Rocker:"), Asking(ask=offers.rocker_unknown)),
        _SECOND,
    ],
    review=True,
)
NEXT = Verb(
    "next",
    "Next phase",
    "Ends the Drama phase; ends the Flyers phase, checks for a winner and resets.",
    rounds.next_phase,
    whose.nobody,
)
TAKE = take_verb(
    option_field(Benefits({**BENEFITS.gains.sorts, **{kind: Sort(label) for kind, label in sums.SONG_TYPES.items()}})),
    gains.take,
)
SKIP = skip_verb(kind_field(Word("kind", ("choice", "flyers", "boosts", "drop", "volume"))), gains.skip)
_BENEFITS = [lead("benefits", ListOf(BENEFITS, "item", least=1), "What?", rest=True)]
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
    _BENEFITS,
)

PLACEMENTS = (GEAR_SHOP, PRACTICE, PRINT, PARTY, SONG, SHOW)
_FULL = (
    GAIN,
    LOSE,
    MANAGER,
    CASH,
    RAISE,
    REPLACE,
    HIRE,
    TALENT,
    UNPOST,
    SET,
    DROP,
    DRAMA,
    EMERGENCY,
    ROLL,
    BEAST,
    TUCK,
)
VERBS = {
    "full": {verb.name: verb for verb in (*_FULL, *PLACEMENTS, PASS, POST, BOOST, TAKE, SKIP, NEXT, BAND, ALBUM, DEAL)},
    "check": {verb.name: verb for verb in (SET, CASH, DEAL, NEXT)},
}
