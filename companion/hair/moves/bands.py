"""The moves that make a band and change it."""

from collections.abc import Sequence
from dataclasses import replace

from companion.core import whose
from companion.core.moves import Field, Move, Verb, flag, lead
from companion.core.text.english import printed_name
from companion.core.values import ListOf, Maybe, Name, Number
from companion.forms.fields import FieldQuestion, When, always, asked, never, with_own_form
from companion.hair import abilities, band, rulebook
from companion.hair.forms import card_forms, field_options
from companion.hair.moves.fields import HELD, NOTE, SMALL, WAY, as_it_is
from companion.hair.rockers import Cast, Rockers
from companion.hair.state import Table
from companion.hair.values import BENEFITS, MANAGER_NAME, ROCKER, TALENT_NAME, WHERE

_SECOND = flag("second", "Paid 1 Volume for a second draw?")


def _in_totals(table: Table, move: Move) -> bool:
    return move["singer"] is None


def _shares(prompt: str, kinds: dict[str, str], kind: Number, *, relevant: When, bare: bool = False) -> Sequence[Field]:
    """A field for each rating or Song type, whose label goes into the prompt."""
    asking = FieldQuestion(ask=always, relevant=relevant)
    return [asked(Field(name, kind, prompt.format(label), bare=bare), asking) for name, label in kinds.items()]


BAND = Verb(
    "band",
    "Create the band",
    "Pick spaces in total, or by Rocker: a name that the box knows, or ratings. An Asset follows a plus, as in `bass=0/0/1+fans:25`. Play starts when all bands are in.",
    band.form,
    whose.named,
    [
        *_shares(
            "{}: the four Rockers' total?",
            rulebook.RATINGS,
            Number(0, rulebook.PICK_SPACES),
            bare=True,
            relevant=_in_totals,
        ),
        *(
            asked(
                Field(name, Cast(), f"{name.capitalize()}:"),
                FieldQuestion(ask=always, relevant=lambda table, move: move["rock"] is None),
            )
            for name in rulebook.ROCKERS
        ),
        asked(
            Field("assets", ListOf(BENEFITS, "Asset"), "The Rockers' Assets", default=()),
            FieldQuestion(relevant=_in_totals),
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
            "How many {}s?",
            rulebook.SONG_TYPES,
            Number(0, rulebook.ALBUM_SONGS),
            relevant=lambda table, move: not move["name"],
        ),
        Field(
            "name",
            Name("Album", lambda table: table.box.names("albums"), printed=printed_name),
            "Whose Album card is it?",
        ),
    ],
)
DEAL = with_own_form(
    Verb(
        "deal",
        "Use the deal's back",
        "The Awesome and Fans on the back of the band's Record Deal card, or the name of a back that the box knows.",
        band.deal,
        whose.named,
        [
            Field("awesome", Number(usual=range(20, 41)), "Awesome that the card asks for?"),
            Field("fans", Number(usual=range(150, 401, 25)), "Fans that the card asks for?"),
            asked(
                Field("name", Name("Record Deal", lambda table: table.box.names("deals")), "Which back?", format=2),
                FieldQuestion(relevant=never),
            ),
        ],
    ),
    card_forms.deal_form,
)
NAME = with_own_form(
    Verb(
        "name",
        "Name the band",
        "The band's name, for the story. With `titles`, the app asks for the title of each of its Songs.",
        band.name_band,
        whose.named,
        [lead("band", Name("band"), "The band's name?"), flag("titles", "Ask for Song titles?")],
        format=2,
    ),
    card_forms.name_form,
)
TALENT = with_own_form(
    Verb(
        "talent",
        "Add a Talent",
        "A Talent. By its name alone it is the box's card, and acts by itself. With `at` it is a reminder, until it is described; with `reminder` it stays one. Without `rocker`, it is that of the first named Rocker who is still due one.",
        band.talent,
        whose.bookkeeping,
        [
            lead("name", TALENT_NAME, "The Talent's name?"),
            Field("at", WHERE, "Where is it only to be pointed out?", printed=True),
            Field("rocker", ROCKER, "Whose Talent is it?"),
            flag("once", "Has it a trash can (one use)?", printed=True),
            replace(NOTE, printed=True),
            asked(
                flag("reminder", "Is it booked by hand, whatever the box says?", format=2),
                FieldQuestion(relevant=never),
            ),
        ],
        known_by="name",
    ),
    card_forms.talent_form,
)
HIRE = with_own_form(
    Verb(
        "hire",
        "Hire a Manager",
        "The band's Manager, or a replacement. `second` pays 1 Volume for a second draw.",
        band.hire,
        whose.owing("manager", otherwise=whose.bookkeeping),
        [lead("name", MANAGER_NAME, "The Manager's name?"), NOTE, _SECOND],
    ),
    card_forms.hire_form,
)
RAISE = Verb(
    "raise",
    "Raise ratings",
    "Spends 11 Volume on 4 pick spaces.",
    band.raise_ratings,
    whose.bookkeeping,
    [
        asked(
            Field(name, Number(0, rulebook.PICK_SPACES), f"How many spaces for {label}?", default=0),
            FieldQuestion(ask=always, offer=field_options.shares(name)),
        )
        for name, label in rulebook.RATINGS.items()
    ],
)
CASH = Verb("cash", "Cash a Groupie", "Discards a Groupie for 1 Awesome.", band.cash, whose.bookkeeping)
DROP = Verb(
    "drop",
    "Return Gear",
    "Returns a Gear token, or discards a Talent.",
    band.drop,
    whose.owing("drop", "talent", otherwise=whose.bookkeeping),
    [lead("gear", HELD, "Which?")],
)
MANAGER = Verb(
    "manager",
    "Use the Manager",
    "Uses the Manager, once a round. With FEE it only pays that. Without, it pays and books the ability that the box describes.",
    abilities.manager,
    whose.bookkeeping,
    [
        asked(
            Field("fee", SMALL, "The fee in Volume?", bare=True),
            FieldQuestion(ask=always, offer=field_options.fees, cheapest=as_it_is),
        ),
        asked(WAY, FieldQuestion(relevant=never)),
    ],
)
USE = Verb(
    "use",
    "Use a card",
    "Uses a described Talent, Gear token or Manager that needs no die. `way` picks among several abilities.",
    abilities.use,
    whose.bookkeeping,
    [
        asked(lead("card", HELD, "Which card?"), FieldQuestion(offer=field_options.free_cards)),
        asked(WAY, FieldQuestion(relevant=never)),
    ],
    format=2,
)
REPLACE = with_own_form(
    Verb(
        "replace",
        "Replace a Rocker",
        "Replaces a Rocker, with their Talent and Asset, by a name or by ratings. `was` is needed after a `band` in totals, or with `assets`, and gives the Asset that is lost; `second` pays for a second draw. `talent` names the Talent that leaves, or `-` none, where the books do not know whose each is.",
        band.replace,
        whose.owing("rocker", *rulebook.ROCKERS, otherwise=whose.bookkeeping),
        [
            lead("rocker", ROCKER, "Who leaves?"),
            lead("ratings", Cast(), "The new Rocker:"),
            asked(Field("was", Rockers(), "The leaving Rocker:"), FieldQuestion(ask=field_options.rocker_unknown)),
            _SECOND,
            Field("talent", Maybe(TALENT_NAME, "none"), "Which Talent leaves too?", format=3),
        ],
    ),
    card_forms.replace_form,
)
