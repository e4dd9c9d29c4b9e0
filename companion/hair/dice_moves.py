"""The notation and the questions of the moves that place a die, in a whole game and in check mode."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.core import default_player
from companion.core.moves import Field, Verb, flag, lead
from companion.core.text.english import printed_name
from companion.core.values import ListOf, Name, Number, Word
from companion.forms.fields import FieldQuestion, Offer, When, always, asked, never, with_own_form
from companion.hair import dice, shows, songs, values
from companion.hair.forms import field_options, pickers
from companion.hair.forms.field_options import as_it_is, by_hand, with_a_card
from companion.hair.forms.placing import placement_form
from companion.hair.rulebook import RESULTS, VENUES
from companion.hair.state import Play, Table
from companion.hair.values import BENEFITS, DIE, REWARD, SMALL


def shown_if(relevant: When, field: Field) -> Field:
    """Return a copy of `field` that a form shows only if `relevant(table, move)` is true."""
    return asked(field, FieldQuestion(relevant=relevant))


def _shown_if_offered(offer: Offer, field: Field) -> Field:
    return asked(field, FieldQuestion(relevant=lambda table, move: bool(offer(table, move)), offer=offer))


def _held_names(table: Table) -> list[str]:
    names = (name for band in table.state.bands for name in (*band.gear, *(talent.name for talent in band.talents)))
    return list(dict.fromkeys(names))


HELD_CARD = Name("Gear", _held_names, picked=True, printed=printed_name)
"""The type of a field that names a Gear token or a Talent. It suggests the ones that any band holds."""
WAY = shown_if(never, Field("way", Number(1, 9), "In which of its ways is the card used?", format=2))

_SHOW_OR_VENUE = Name("Show", lambda table: [*table.box.names("shows"), *VENUES], printed=values.show_name)
_CARD = lead("card", _SHOW_OR_VENUE, "Which Show?")
_BY_HAND = FieldQuestion(ask=always, relevant=by_hand)
_RESULT = asked(Field("result", Word("result", RESULTS), "Which result does the card give for your score?"), _BY_HAND)
_REWARD = Field(
    "reward", ListOf(values.GAINED, "reward"), "What is its reward? Add any bonus for your Songs.", default=()
)
_FEE = Field("fee", SMALL, "How much Volume was paid to play?", default=0)
_SEARCH = flag("search", "Search the pile for 2 Volume?")

# A whole game.

_DIE = asked(lead("die", DIE, "Which die?"), FieldQuestion(offer=field_options.dice, open_ended=True))
_SPEND = asked(
    Field("spend", Number(usual=range(0, 10, 2)), "Spend how much Volume on the score?", default=0),
    FieldQuestion(offer=field_options.spends, cheapest=as_it_is),
)
_FOUND = Field("found", ListOf(BENEFITS, "token"), "The Boost tokens that waited there", default=())
_POST = Field("post", ListOf(values.POSTING, "Flyer"), "Where do their Flyers go?", default=())
_USE = Field("use", ListOf(HELD_CARD, "Gear"), "Use which Gear or Talent?", default=())
_MANAGER = Field("manager", Number(1, 9), "Which of the Manager's abilities?", words={"manager": 1}, format=2)
_TALENTS = ListOf(values.TALENT_NAME, "Talent")
_OF_ANY_DIE = (
    shown_if(field_options.boosts_wait, _FOUND),
    shown_if(field_options.has_found_flyers, _POST),
    Field("bonus", pickers.BONUS, "How much does a card add to the score or the reward?", default=0),
    _shown_if_offered(field_options.usable_cards, _USE),
    shown_if(field_options.has_rolled, Field("was", DIE, "Which number did the die show before it was changed?")),
    shown_if(field_options.can_spend_groupie, flag("groupie", "Spend a Groupie?")),
    shown_if(field_options.has_rivals_die, Field("stack", Number(1, 9), "Stack on which space?", words={"stack": 1})),
    _shown_if_offered(field_options.abilities, _MANAGER),
    WAY,
    shown_if(never, Field("acts", _TALENTS, "Which Talents that were described late act?", default=(), format=2)),
)


def _placement(
    name: str, title: str, help: str, apply: Callable[[Play], None], *first: Field, last: Sequence[Field] = ()
) -> Verb:
    """Define a verb that places a die. Its fields are `first`, then those common to all dice, then `last`."""
    verb = Verb(name, title, help, apply, default_player.on_turn, [*first, *_OF_ANY_DIE, *last], action=True)
    return with_own_form(verb, placement_form)


_GEAR = lead("name", values.GEAR, "Which Gear?")
GEAR_SHOP = _placement("gear", "Get Gear", "Takes a Gear token at the Gear Shop.", dice.gear_shop, _DIE, _GEAR)
PRACTICE = _placement("practice", "Practice", "Gains Volume at the Practice Space.", dice.practice, _DIE)
PRINT = _placement(
    "print", "Print Flyers", "Makes Flyers at Pinkie's Printing, which are then owed.", dice.print_flyers, _DIE
)
PARTY = _placement("party", "Party", "Draws Boost tokens at Lucky 7, which are then owed.", dice.party, _DIE)
SONG = _placement(
    "song",
    "Write a Song",
    "Writes a Song at Sundown Sound. Without `type`, the type is an owed choice. `search` costs 2 Volume.",
    songs.song,
    _DIE,
    Field("type", values.SONG_TYPE, "Which type is the Song?"),
    _SPEND,
    _SEARCH,
    last=[Field("title", Name("Song"), "The Song's title?", format=2)],
)
SHOW = _placement(
    "show",
    "Perform a Show",
    "Performs a Show; `pay` is pay-to-play. In a hurry, CARD is the venue's number, with `result`, `reward` and any `fee` paid.",
    shows.show,
    asked(_CARD, FieldQuestion(offer=field_options.playable_shows)),
    _DIE,
    _SPEND,
    shown_if(with_a_card, flag("pay", "Pay to play?")),
    _RESULT,
    asked(_REWARD, _BY_HAND),
    asked(_FEE, FieldQuestion(relevant=by_hand, cheapest=as_it_is)),
)
PLACEMENTS = (GEAR_SHOP, PRACTICE, PRINT, PARTY, SONG, SHOW)

# Check mode, where the move states all that the board would show.

_STATED_DIE = lead("die", DIE, pickers.ASK_DIE)
_RATING = Field("rating", pickers.RATING, "The tested rating's white number, if the app does not have it?")
_VOLUME = Field("volume", values.VOLUME, "The Volume before, if the app does not have it?")
_STATED_SPEND = Field("spend", Number(usual=pickers.SPEND.usual), pickers.ASK_SPEND, default=0)
_BONUS = Field("bonus", pickers.BONUS, pickers.ASK_BONUS, default=0)
WRITE = Verb(
    "write",
    "Write a Song",
    "Enters a Song's Awesome and the Volume spent. `rating` and `volume` are remembered. `search` costs 2 Volume.",
    songs.write,
    default_player.named,
    [_STATED_DIE, flag("first", pickers.ASK_FIRST), _RATING, _VOLUME, _STATED_SPEND, _BONUS, _SEARCH],
    format=2,
)
PERFORM = Verb(
    "perform",
    "Perform a Show",
    "Enters a Show's rewards and the Volume spent. By hand, CARD is the venue's number, with `result` and `reward` and no die.",
    shows.perform,
    default_player.named,
    [
        _CARD,
        shown_if(with_a_card, replace(_STATED_DIE, unless="result")),
        flag("headliner", pickers.ASK_HEADLINER),
        shown_if(with_a_card, Field("flyers", pickers.FLYERS, pickers.ASK_FLYERS, default=0)),
        shown_if(with_a_card, Field("setlist", pickers.SONGS, "How many Songs earn the setlist bonus?", default=0)),
        shown_if(with_a_card, _RATING),
        _VOLUME,
        _STATED_SPEND,
        shown_if(with_a_card, _BONUS),
        _FEE,
        _RESULT,
        asked(replace(_REWARD, kind=ListOf(REWARD, "reward")), _BY_HAND),
        shown_if(with_a_card, Field("take", ListOf(REWARD, "side"), "The side taken of each choice", default=())),
    ],
    format=2,
)
