"""The moves that make a band and change it."""

from collections.abc import Sequence
from dataclasses import replace

from companion.core import whose
from companion.core.moves import Field, Move, Verb, flag, lead
from companion.core.text.english import printed_name
from companion.core.values import ListOf, Name, Number, Word
from companion.guide.fields import Asking, When, always, asked
from companion.hair import band, sums
from companion.hair.box import BENEFITS, MANAGER_NAME, TALENT_NAME, WHERE
from companion.hair.guide import offers
from companion.hair.moves.fields import HELD, NOTE, SMALL, as_it_is
from companion.hair.rockers import Rockers
from companion.hair.state import Table

ROCKER = Word("Rocker", sums.ROCKERS)
_SECOND = flag("second", "Paid 1 Volume for a second draw?")


def _in_totals(table: Table, move: Move) -> bool:
    return move["singer"] is None


def _shares(prompt: str, kinds: dict[str, str], kind: Number, *, relevant: When, bare: bool = False) -> Sequence[Field]:
    """A field for each rating or Song type, whose label goes into the prompt."""
    asking = Asking(ask=always, relevant=relevant)
    return [asked(Field(name, kind, prompt.format(label), bare=bare), asking) for name, label in kinds.items()]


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
        Field(
            "name",
            Name("Album", lambda table: table.box.names("albums"), printed=printed_name),
            "Whose Album card is it?",
        ),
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
        lead("name", TALENT_NAME, "The Talent's name?"),
        Field("at", WHERE, "Where does it apply (its colour)?", required=True, printed=True),
        asked(Field("rocker", ROCKER, "Whose Talent is it?"), Asking(ask=always)),
        flag("once", "Has it a trash can (one use)?", printed=True),
        replace(NOTE, printed=True),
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
    [lead("name", MANAGER_NAME, "The Manager's name?"), NOTE, _SECOND],
    review=True,
)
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
    [lead("gear", HELD, "Which?")],
)
MANAGER = Verb(
    "manager",
    "Use the Manager",
    "Pays the Manager's fee, once a round.",
    band.manager,
    whose.bookkeeping,
    [asked(lead("fee", SMALL, "The fee in Volume?"), Asking(offer=offers.fees, cheapest=as_it_is))],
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
