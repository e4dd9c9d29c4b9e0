"""The moves that only a win check by itself has: a Song, a Show, a Flyer reward and the round's phases."""

from dataclasses import replace

from companion.core import whose
from companion.core.moves import Field, Verb, flag, lead
from companion.core.values import ListOf, Number, Word
from companion.forms.fields import FieldQuestion, always, asked
from companion.hair import booked_sums, check_mode, rulebook
from companion.hair.forms import figures
from companion.hair.moves.fields import SHOW_OR_VENUE, SMALL, by_hand, worked_out
from companion.hair.values import BENEFITS, DIE, REWARD

_DIE = lead("die", DIE, figures.ASK_DIE)
_RATING = Field("rating", figures.RATING, "The tested rating's white number, where the books do not have it?")
_VOLUME = Field(
    "volume", Number(usual=range(rulebook.MAX_VOLUME + 1)), "The Volume before, where the books do not have it?"
)
_SPEND = Field("spend", Number(usual=figures.SPEND.usual), figures.ASK_SPEND, default=0)
_BONUS = Field("bonus", figures.BONUS, figures.ASK_BONUS, default=0)


def _with_a_card(field: Field) -> Field:
    return asked(field, FieldQuestion(relevant=worked_out))


WRITE = Verb(
    "write",
    "Write a Song",
    "Books a Song's Awesome and the Volume spent. `rating` and `volume` are remembered. `search` costs 2 Volume.",
    booked_sums.write,
    whose.named,
    [
        _DIE,
        flag("first", figures.ASK_FIRST),
        _RATING,
        _VOLUME,
        _SPEND,
        _BONUS,
        flag("search", "Search the pile for 2 Volume?"),
    ],
    review=True,
)
PERFORM = Verb(
    "perform",
    "Perform a Show",
    "Books a Show's rewards and the Volume spent. By hand, CARD is the venue's number, with `result` and `reward` and no die.",
    booked_sums.perform,
    whose.named,
    [
        lead("card", SHOW_OR_VENUE, "Which Show?"),
        _with_a_card(replace(_DIE, unless="result")),
        flag("headliner", figures.ASK_HEADLINER),
        _with_a_card(Field("flyers", figures.FLYERS, figures.ASK_FLYERS, default=0)),
        _with_a_card(Field("setlist", figures.SONGS, "How many Songs earn the setlist bonus?", default=0)),
        _with_a_card(_RATING),
        _VOLUME,
        _SPEND,
        _with_a_card(_BONUS),
        Field("fee", SMALL, "Volume paid to play?", default=0),
        asked(
            Field("result", Word("result", rulebook.RESULTS), "How did it go?"),
            FieldQuestion(ask=always, relevant=by_hand),
        ),
        asked(
            Field("reward", ListOf(REWARD, "reward"), "The reward, with the setlist bonus", default=()),
            FieldQuestion(ask=always, relevant=by_hand),
        ),
        _with_a_card(Field("take", ListOf(REWARD, "side"), "The side taken of each choice", default=())),
    ],
    review=True,
)
_SIDE = Word("reward", {kind: BENEFITS.say((side,)) for kind, side in check_mode.REWARDS.items()})
FLYER_REWARD = Verb(
    "reward",
    "Take a Flyer reward",
    "Books the reward for the most Flyers at one location: 2 Awesome or 25 Fans.",
    check_mode.flyer_reward,
    whose.named,
    [lead("side", _SIDE, "Which reward?")],
)
_PHASE = Word("phase", {**{key: each.title for key, each in check_mode.PHASES.items()}, check_mode.OFF: "None"})
PHASE = Verb(
    "phase",
    "Go to a phase",
    "Marks the phase that the table is in, and lists its chores. It changes no figure, and `next` still ends the whole round.",
    check_mode.go_to_phase,
    whose.nobody,
    [lead("phase", _PHASE, "Which phase?")],
)
