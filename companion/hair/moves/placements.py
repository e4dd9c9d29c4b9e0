"""The six moves that place a die."""

from collections.abc import Callable, Sequence

from companion.core import whose
from companion.core.moves import Field, Verb, flag, lead
from companion.core.values import ListOf, Name, Number, Word
from companion.forms.fields import FieldQuestion, always, asked, never, with_own_form
from companion.hair import dice, rulebook, shows
from companion.hair.forms import field_options, placing
from companion.hair.moves.fields import HELD, POSTING, SHOW_OR_VENUE, SMALL, WAY, as_it_is, by_hand, worked_out
from companion.hair.state import Play
from companion.hair.values import BENEFITS, DIE, GEAR, SHOW_CARD, SONG_TYPE, TALENT_NAME

_TOKENS = ListOf(BENEFITS, "token")
_SPEND = asked(
    Field("spend", Number(usual=range(0, 10, 2)), "Spend how much Volume on the score?", default=0),
    FieldQuestion(offer=field_options.spends, cheapest=as_it_is),
)


def _placement(
    name: str, title: str, summary: str, apply: Callable[[Play], None], *own: Field, last: Sequence[Field] = ()
) -> Verb:
    """A move with a location's own fields, and then those of any placement. A Show's card comes before the die."""
    die = asked(lead("die", DIE, "Which die?"), FieldQuestion(offer=field_options.dice, open_ended=True))
    own = (own[0], die, *own[1:]) if name == "show" else (die, *own)
    common = [
        asked(
            Field("found", _TOKENS, "The Boost tokens that waited there", default=()),
            FieldQuestion(relevant=field_options.boosts_wait),
        ),
        asked(
            Field("post", ListOf(POSTING, "Flyer"), "Where do their Flyers go?", default=()),
            FieldQuestion(relevant=field_options.flyers_found),
        ),
        Field("bonus", Number(-9999, usual=range(10)), "A card's bonus to the score or amount?", default=0),
        asked(
            Field("use", ListOf(HELD, "Gear"), "Use which Gear or Talent?", default=()),
            FieldQuestion(relevant=field_options.can_use, offer=field_options.usable),
        ),
        asked(Field("was", DIE, "What was the die as rolled?"), FieldQuestion(relevant=field_options.has_rolled)),
        asked(flag("groupie", "Spend a Groupie?"), FieldQuestion(relevant=field_options.has_groupie)),
        asked(
            Field("stack", Number(1, 9), "Stack on which space?", words={"stack": 1}),
            FieldQuestion(relevant=field_options.is_occupied),
        ),
        asked(
            Field("manager", Number(1, 9), "Which of the Manager's abilities?", words={"manager": 1}, format=2),
            FieldQuestion(relevant=field_options.has_ability, offer=field_options.abilities),
        ),
        asked(WAY, FieldQuestion(relevant=never)),
        asked(
            Field(
                "acts",
                ListOf(TALENT_NAME, "Talent"),
                "Which Talents that were described late act?",
                default=(),
                format=2,
            ),
            FieldQuestion(relevant=never),
        ),
        *last,
    ]
    return with_own_form(Verb(name, title, summary, apply, whose.on_turn, [*own, *common], action=True), placing.place)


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
    last=[Field("title", Name("Song"), "The Song's title?", format=2)],
)
SHOW = _placement(
    "show",
    "Perform a Show",
    "Performs a Show; `pay` is pay-to-play. In a hurry, CARD is the venue's number, with `result`, `reward` and any `fee` paid.",
    shows.show,
    asked(lead("card", SHOW_OR_VENUE, "Which Show?"), FieldQuestion(offer=field_options.cards)),
    _SPEND,
    asked(flag("pay", "Pay to play?"), FieldQuestion(relevant=worked_out)),
    asked(
        Field("result", Word("result", rulebook.RESULTS), "How did it go?"), FieldQuestion(ask=always, relevant=by_hand)
    ),
    asked(
        Field("reward", ListOf(BENEFITS, "reward"), "The reward, with the setlist bonus", default=()),
        FieldQuestion(ask=always, relevant=by_hand),
    ),
    asked(Field("fee", SMALL, "Volume paid to play?", default=0), FieldQuestion(relevant=by_hand, cheapest=as_it_is)),
)
PLACEMENTS = (GEAR_SHOP, PRACTICE, PRINT, PARTY, SONG, SHOW)
SHOWING = Verb(
    "showing",
    "Say which Show is on top",
    "Says which Show card is on top at its venue, for the options at a glance. It changes no figure.",
    shows.showing,
    whose.nobody,
    [lead("card", SHOW_CARD, "Which Show?")],
    format=2,
)
