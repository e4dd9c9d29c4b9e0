"""Defines the verbs that place no die, with their fields and prompts. `VERBS` lists all verbs for each depth."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.core import default_player
from companion.core.benefits import Benefits, GainType
from companion.core.corrections import SET
from companion.core.moves import Field, Move, Verb, flag, lead
from companion.core.owed import skip_verb, take_verb
from companion.core.setup import Depth
from companion.core.text.matching import VERY_CLOSE, find, nearest
from companion.core.text.quoting import quote, unquote
from companion.core.values import PLAIN, PLAYER, FreeText, ListOf, Maybe, Name, Number, Reading, Word
from companion.forms.fields import (
    CardLayout,
    FieldQuestion,
    FilledMove,
    always,
    asked,
    kind_field,
    never,
    option_field,
    with_layout,
    with_own_form,
)
from companion.forms.steps import Flow, confirm
from companion.hair import abilities, band, check_mode, drama, flyers, gains, rockers, rounds, shows, talents, values
from companion.hair.dice_moves import HELD_CARD, PERFORM, PLACEMENTS, WAY, WRITE, shown_if
from companion.hair.effects import CONDITION, DRAMA_GIVES, LOSES, Outcomes
from companion.hair.forms import card_forms, field_options, rocker_forms
from companion.hair.ledger import OWED_KINDS
from companion.hair.rulebook import ALBUM_SONGS, MAX_VOLUME, PICK_SPACES, RAISE_SPACES, RATINGS, ROCKERS, SONG_TYPES
from companion.hair.state import Table
from companion.hair.values import BENEFITS, DRAMA_CARD, GAINS, INSTRUMENT, POSTING, ROCKER_OR_NAME, VERDICTS

_PICKS, _ALBUM_COUNT = Number(0, PICK_SPACES), Number(0, ALBUM_SONGS)
_NOTE = Field("note", FreeText(), "What does it do?")
_SECOND_DRAW = flag("second", "Paid 1 Volume for a second draw?")

# Creating a band.

_IN_TOTALS = FieldQuestion(ask=always, relevant=lambda table, move: move["singer"] is None)
_BY_ROCKER = FieldQuestion(ask=always, relevant=lambda table, move: not _IN_TOTALS.relevant(table, move))
_ASK_ASSETS = "Does a Rocker show a picture at the top right?"
_ASSETS = Benefits(
    GAINS | {"gear": GAINS["gear"]._replace(plain="I will draw it next")},
    unoffered=GAINS.keys() - values.ASSETS.types.keys(),
    offers_choice=False,
)
_ASK_PLUS = "Who has a + at the bottom left?"
_TOTALS = [Field(key, _PICKS, f"Add up your four Rockers' {label}.", bare=True) for key, label in RATINGS.items()]
BAND = Verb(
    "band",
    "Create the band",
    "Pick spaces in total, or by Rocker: a name that the box knows, or ratings. An Asset follows a plus, as in `bass=0/0/1+fans:25`. `plus` lists the Rockers without a name who get a Talent. Play starts when all bands are in.",
    rockers.form_band,
    default_player.named,
    [
        *(asked(total, _IN_TOTALS) for total in _TOTALS),
        *(asked(Field(key, ROCKER_OR_NAME, f"{key.capitalize()}:"), _BY_ROCKER) for key in ROCKERS),
        asked(Field("plus", ListOf(INSTRUMENT, "Rocker"), _ASK_PLUS, default=(), format=3), _IN_TOTALS),
        asked(Field("assets", ListOf(_ASSETS, "Asset"), _ASK_ASSETS, default=()), _IN_TOTALS),
    ],
)
BAND = with_layout(
    BAND,
    CardLayout(
        {
            **{key: f"Total {label}" for key, label in RATINGS.items()},
            **{key: key.capitalize() for key in ROCKERS},
            "plus": "Rockers with a +",
            "assets": "Other extras",
        },
        lambda table, move: "Form the band",
        lambda table, move: "Read all four Rocker cards.",
    ),
)
_UNNAMED = FieldQuestion(ask=always, relevant=lambda table, move: not move["name"])
ALBUM = Verb(
    "album",
    "Enter the Album",
    "The Song types on the band's Album card, or the name of an Album that the box knows.",
    band.album,
    default_player.named,
    [
        *(asked(Field(key, _ALBUM_COUNT, f"How many {name}s?"), _UNNAMED) for key, name in SONG_TYPES.items()),
        Field("name", values.ALBUM_NAME, "Whose Album card is it?"),
    ],
)
_BACK = Name("Record Deal", lambda table: table.box.names("deals"))
DEAL = Verb(
    "deal",
    "Turn the Record Deal over",
    "The Awesome and Fans on the back of the band's Record Deal card, or the name of a back that the box knows.",
    band.deal,
    default_player.named,
    [
        Field("awesome", values.DEAL_AWESOME, "Awesome that the card asks for?"),
        Field("fans", values.DEAL_FANS, "Fans that the card asks for?"),
        shown_if(never, Field("name", _BACK, "Which back?", format=2)),
    ],
)
DEAL = with_own_form(DEAL, card_forms.deal_form)
NAME = Verb(
    "name",
    "Name the band",
    "The band's name, for the story. With `titles`, the app asks for the title of each of its Songs.",
    band.name_band,
    default_player.named,
    [lead("band", Name("band"), "The band's name?"), flag("titles", "Ask for Song titles?")],
    format=2,
)
NAME = with_own_form(NAME, card_forms.name_form)
TALENT = Verb(
    "talent",
    "Add a Talent",
    "A Talent. By its name alone it is the box's card, and acts by itself. With `at` it is a reminder, until it is described; with `reminder` it stays one. Without `rocker`, it is that of the first named Rocker who is still due one.",
    talents.talent,
    default_player.bookkeeping,
    [
        lead("name", values.TALENT_NAME, "The Talent's name?"),
        Field("at", values.WHERE, "At which location should the app remind you of it?", printed=True),
        Field("rocker", INSTRUMENT, "Whose Talent is it?"),
        flag("once", "Does it show a trash can (one use)?", printed=True),
        replace(_NOTE, printed=True),
        shown_if(never, flag("reminder", "Is it entered by hand, whatever the box says?", format=2)),
    ],
    known_by="name",
)
TALENT = with_own_form(TALENT, card_forms.talent_form)
HIRE = Verb(
    "hire",
    "Hire a Manager",
    "The band's Manager, or a replacement. `second` pays 1 Volume for a second draw.",
    band.hire,
    default_player.owing("manager", otherwise=default_player.bookkeeping),
    [lead("name", values.MANAGER_NAME, "The Manager's name?"), _NOTE, _SECOND_DRAW],
)
HIRE = with_own_form(HIRE, card_forms.hire_form)

# At any time.

_SHARES = [
    Field(key, _PICKS, f"How many spaces does the {label} marker move?", default=0) for key, label in RATINGS.items()
]
RAISE = Verb(
    "raise",
    "Raise ratings",
    "Spends 11 Volume on 4 pick spaces.",
    band.raise_ratings,
    default_player.bookkeeping,
    [asked(each, FieldQuestion(ask=always, offer=partial(field_options.shares, each.name))) for each in _SHARES],
)
RAISE = with_layout(
    RAISE,
    CardLayout(
        {key: f"Spaces for {label}" for key, label in RATINGS.items()},
        lambda table, move: f"Raise them for {MAX_VOLUME} Volume",
        lambda table, move: (
            f"Move your markers {RAISE_SPACES} small spaces in all. Reaching a rating of 5 earns 1 Awesome."
        ),
    ),
)
CASH = Verb("cash", "Trade a Groupie", "Discards a Groupie for 1 Awesome.", band.cash, default_player.bookkeeping)
DROP = Verb(
    "drop",
    "Return Gear",
    "Returns a Gear token, or discards a Talent.",
    band.drop,
    default_player.owing("drop", "talent", otherwise=default_player.bookkeeping),
    [lead("gear", HELD_CARD, "Which Gear or Talent goes?")],
)
_ASK_FEE = FieldQuestion(ask=always, offer=field_options.fees, cheapest=field_options.as_it_is)
MANAGER = Verb(
    "manager",
    "Use the Manager",
    "Uses the Manager, once a round. With FEE it pays that, and gains what `gives` says. Without, it pays and applies the ability that the box describes.",
    abilities.manager,
    default_player.bookkeeping,
    [
        asked(Field("fee", values.SMALL, "How much Volume does the Manager cost?", bare=True), _ASK_FEE),
        WAY,
        Field("gives", DRAMA_GIVES, "What did the Manager give?", format=3),
    ],
)
MANAGER = with_own_form(MANAGER, card_forms.manager_form)
USE = Verb(
    "use",
    "Use a card",
    "Uses a described Talent, Gear token or Manager that needs no die. `way` picks among several abilities.",
    abilities.use_card,
    default_player.bookkeeping,
    [asked(lead("card", HELD_CARD, "Which card?"), FieldQuestion(offer=field_options.cards_without_a_die)), WAY],
    format=2,
)
REPLACE = Verb(
    "replace",
    "Replace a Rocker",
    "Replaces a Rocker, with their Talent and Asset, by a name or by ratings. `was` is needed after a `band` in totals, or with `assets`, and gives the Asset that is lost; `second` pays for a second draw. `talent` names the Talent that leaves, or `-` none, where the app does not know whose each is. `plus` gives a Rocker without a name a Talent.",
    rockers.replace,
    default_player.owing("rocker", *ROCKERS, otherwise=default_player.bookkeeping),
    [
        lead("rocker", INSTRUMENT, "Who leaves?"),
        lead("ratings", ROCKER_OR_NAME, "The new Rocker:"),
        asked(Field("was", values.ROCKER_CARD, "The leaving Rocker:"), FieldQuestion(ask=field_options.lacks_rocker)),
        _SECOND_DRAW,
        Field("talent", Maybe(values.TALENT_NAME, "none"), "Which Talent leaves too?", format=3),
        flag("plus", "Has the new Rocker a + at the bottom left?", format=3),
    ],
)
REPLACE = with_own_form(REPLACE, rocker_forms.replace_form)
UNPOST = Verb(
    "unpost",
    "Take down a Flyer",
    "Takes down one of the band's top Flyers, or with `:BAND` another's. `uncovers` says whose lies under it, or `-` none, where there is a choice.",
    flyers.unpost,
    default_player.owing("unpost", otherwise=default_player.bookkeeping),
    [
        asked(lead("place", POSTING, "Which Flyer?"), FieldQuestion(offer=field_options.top_flyers)),
        Field("uncovers", Maybe(PLAYER, "nobody"), "Whose Flyer does it uncover?", format=3),
    ],
)
_GAINS = lead("benefits", ListOf(values.GAINED, "item", least=1), "What does the band get?", rest=True)
_LOST = Benefits(GAINS, unoffered=("flyers", "boosts"), offers_choice=False)
_LOSSES = lead("benefits", ListOf(_LOST, "item", least=1), "What does the band lose?", rest=True)
GAIN = Verb(
    "gain",
    "Gain something",
    "Enters a card's effect, with all that it sets off.",
    gains.gain,
    default_player.bookkeeping,
    [_GAINS],
)
LOSE = Verb(
    "lose",
    "Lose something",
    "Enters a loss. It stops at 0; `song` is the latest Song.",
    gains.lose,
    default_player.bookkeeping,
    [_LOSSES],
)
SHOWING = Verb(
    "showing",
    "Say which Show is on top",
    "Says which Show card is on top at its venue, for the options at a glance. It changes no figure.",
    shows.showing,
    default_player.nobody,
    [lead("card", values.SHOW_CARD, "Which Show?")],
    format=2,
)
LEAVE = Verb(
    "leave",
    "Leave the game",
    "For a player who has to go. The band is passed over from then on, and cannot sign.",
    rounds.leave,
    default_player.named,
    format=2,
)
REJOIN = Verb(
    "rejoin", "Rejoin the game", "Takes up a band that had left.", rounds.rejoin, default_player.named, format=2
)

# In a round.


class _VerdictOrTitle(Word):
    """The value type for `dodged`, `suffered` or a Drama card's title. A typo of the first two is an error."""

    def parse(self, raw: str, reading: Reading = PLAIN) -> str:
        is_verdict = find(unquote(raw), VERDICTS, prefix=reading.prefix) or nearest(raw, VERDICTS, VERY_CLOSE)
        return super().parse(raw, reading) if is_verdict else DRAMA_CARD.parse(raw, reading)

    def write(self, value: str) -> str:
        return quote(value)

    def say(self, value: str) -> str:
        return value

    def words(self, table: Table | None) -> Sequence[str]:
        return [*VERDICTS, *DRAMA_CARD.words(table)]


def _next_form(table: Table, move: Move) -> Flow[FilledMove | None]:
    """Ask for confirmation before a phase ends with Drama cards unresolved."""
    held = drama.say_unresolved(table.state) if table.state.phase in ("drama", "flyers") else []
    prompt = "Go on without turning those cards over?"
    question = confirm(prompt, "Yes, skip them", "No, go back to them", held, default=-1, id="skip_drama")
    return FilledMove(move) if not held or (yield from question) else None


_FOUR_DICE = ListOf(values.DIE, "die", joint=" ", labels=["die 1", "die 2", "die 3", "die 4"])
ROLL = Verb(
    "roll",
    "Enter a roll",
    "The band's four dice. Placed dice are then checked against them.",
    rounds.roll,
    default_player.named,
    [lead("dice", _FOUR_DICE, "What do the four dice show?", rest=True)],
)
BEAST = Verb(
    "beast", "Three 6s", "The Mark of the Beast, where the roll is not entered.", rounds.beast, default_player.named
)
TUCK = Verb(
    "tuck",
    "Hide a Drama card",
    "Where the start player tucks the Drama card.",
    rounds.tuck,
    lambda table, move, line: table.name(table.state.start),
    [lead("location", values.LOCATION, "Under which location?")],
)
POST = Verb(
    "post",
    "Post Flyers",
    "Posts owed Flyers, by venue (`7` is Lucky 7). `:BAND` says whose is covered.",
    flyers.post,
    default_player.owing("flyers"),
    [lead("places", ListOf(POSTING, "Flyer", joint=" ", least=1), "Where do the Flyers go?", rest=True)],
)
_TOKENS = [lead("tokens", ListOf(BENEFITS, "token", least=1), "What do the tokens show?", rest=True)]
BOOST = Verb(
    "boost",
    "Enter Boost tokens",
    "Owed Boost tokens, one item each.",
    gains.boost,
    default_player.owing("boosts"),
    _TOKENS,
)
PASS = Verb(
    "pass", "Place no fourth die", "Declines the fourth die.", rounds.decline, default_player.on_turn, action=True
)
_TAKE = take_verb(option_field(Outcomes(GAINS | {key: GainType(name) for key, name in SONG_TYPES.items()})), gains.take)
TAKE = replace(_TAKE, apply=partial(flyers.take_if_earned, _TAKE.apply))
SKIP = skip_verb(kind_field(Word("kind", OWED_KINDS)), gains.skip)
_OUTCOME = Field("outcome", _VerdictOrTitle("outcome", VERDICTS), "Does the card apply to the band?", bare=True)
DRAMA = Verb(
    "drama",
    "Resolve a Drama card",
    "Resolves a Drama card. OUTCOME is the title of one that the box knows, or `dodged` or `suffered`. A card with no name has its condition in `at` and its effects in `loses` and `gives`.",
    drama.drama,
    default_player.named,
    [
        asked(_OUTCOME, FieldQuestion(ask=lambda table, move: move["card"] is None and move["at"] is None)),
        _NOTE,
        Field("card", DRAMA_CARD, "Which card?", format=2),
        Field("at", CONDITION, "What does the top of the card say?", format=2),
        Field("loses", LOSES, "What does it take away?", format=2),
        Field("gives", DRAMA_GIVES, "What does it give?", format=2),
    ],
)
EMERGENCY = Verb(
    "emergency",
    "Emergency Call",
    "Discards a Drama card unresolved, once a game.",
    drama.emergency,
    default_player.bookkeeping,
)
NEXT = Verb(
    "next",
    "Next phase",
    "Ends the Drama phase; ends the Flyers phase, checks for a winner and resets. Its receipt names any band that still held Drama cards.",
    rounds.next_phase,
    default_player.nobody,
)
NEXT = with_own_form(NEXT, _next_form)

# Only in check mode.

REWARD_SIDE = Word("reward", {kind: BENEFITS.say((side,)) for kind, side in check_mode.REWARDS.items()})
FLYER_REWARD = Verb(
    "reward",
    "Take a Flyer reward",
    "Enters the reward for the most Flyers at one location: 2 Awesome or 25 Fans.",
    check_mode.flyer_reward,
    default_player.named,
    [lead("side", REWARD_SIDE, "Which reward?")],
    format=2,
)
_PHASE = Word("phase", {**{key: each.title for key, each in check_mode.PHASES.items()}, check_mode.OFF: "None"})
PHASE = Verb(
    "phase",
    "Go to a phase",
    "Marks the phase that the table is in, and lists its chores. It changes no figure, and `next` still ends the whole round.",
    check_mode.go_to_phase,
    default_player.nobody,
    [lead("phase", _PHASE, "Which phase?")],
    format=2,
)

_AT_ANY_TIME = (GAIN, LOSE, MANAGER, CASH, RAISE, REPLACE, HIRE, TALENT, UNPOST, SET, DROP)
_IN_A_ROUND = (DRAMA, EMERGENCY, ROLL, BEAST, TUCK, *PLACEMENTS, PASS, POST, BOOST, TAKE, SKIP, NEXT)
_AT_SET_UP = (BAND, ALBUM, DEAL, NAME)
VERBS: dict[Depth, dict[str, Verb]] = {
    "full": {verb.name: verb for verb in (*_AT_ANY_TIME, *_IN_A_ROUND, *_AT_SET_UP, USE, SHOWING, LEAVE, REJOIN)},
    "check": {verb.name: verb for verb in (SET, CASH, DEAL, NEXT, WRITE, PERFORM, FLYER_REWARD, PHASE)},
}
